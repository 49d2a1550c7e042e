"""Finds pencil grids and blank tables on a page, and leaves out their labels."""

import re
from typing import Any

import cv2
import numpy as np
from PIL.Image import Image

from cluegrid.scans.pieces import Piece, line_height, with_neighbours_joined

Outline = Any  # a contour of OpenCV's
_LABELS_LEFT, _LABELS_ABOVE = 9, 6  # how far outside its lines a grid's labels may lie, in lines of text
_MARKS = re.compile(r"[XxOo0Vv\W]+")  # in pencil
_LEAST_BLANK = 0.3  # of its cells; a fuller table says something, and is kept


def without_grids(pieces: list[Piece], picture: Image) -> list[Piece]:
    """Also joins what is left into lines."""
    height = line_height(pieces)
    grids = [cells for ruled in _ruled_areas(picture, height) if (cells := _if_blank(ruled, pieces))]
    outside = [each for each in pieces if not any(_holds(cell, each) for cells in grids for cell in cells)]
    zones = [cv2.boundingRect(np.concatenate(cells)) for cells in grids]
    kept: list[Piece] = []
    lines = with_neighbours_joined(each for each in outside if each.is_upright)
    for piece in lines:
        is_near = any(_is_near(piece, zone, height) and not _is_cut_off(piece, zone, lines) for zone in zones)
        if not is_near or piece.is_prose or any(_is_under(piece, each) for each in kept):
            kept.append(piece)
    return kept


def _ruled_areas(picture: Image, height: float) -> list[list[Outline]]:
    """The cells of each: they are holes in one large blot of ink, however the page is tilted."""
    grey = np.asarray(picture.convert("L"))
    grey = 255 - grey if np.median(grey) < 100 else grey
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    ink = cv2.adaptiveThreshold(
        smooth, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, int(height) | 3, 8
    )
    outlines, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes: dict[int, list[Outline]] = {}
    for index, outline in enumerate(outlines):
        if (blot := int(tree[0][index][3])) >= 0 and cv2.contourArea(outline) > height**2 / 3:
            holes.setdefault(blot, []).append(cv2.convexHull(outline))
    return [cells for cells in holes.values() if len(cells) >= 4]


def _if_blank(cells: list[Outline], pieces: list[Piece]) -> list[Outline]:
    """Without the cells that hold sentences, as a frame round the page does."""
    own, blank = [], []
    for cell in cells:
        held = [each for each in pieces if _holds(cell, each)]
        if not any(each.is_prose and each.is_ended and len(each.text) > 6 for each in held):
            own.append(cell)
            blank += [cell] * all(_MARKS.fullmatch(each.text) for each in held)
    # By area too, since blur may hide the fine lines.
    area, whole = (sum(map(cv2.contourArea, some)) for some in (blank, own))
    return own if len(blank) >= _LEAST_BLANK * len(own) or area >= _LEAST_BLANK * whole else []


def _holds(cell: Outline, piece: Piece) -> bool:
    """Or nearly: labels that were read as one may have their centre on a line."""
    return bool(cv2.pointPolygonTest(cell, piece.centre, True) >= -min(piece.height, piece.width) / 5)


def _is_near(piece: Piece, zone: Any, height: float) -> bool:
    left, top, width, depth = zone
    x, y = piece.centre
    is_within = left - _LABELS_LEFT * height < piece.left and x < left + width
    return bool(is_within and top - _LABELS_ABOVE * height * (x > left) < y < top + depth)


def _is_cut_off(piece: Piece, zone: Any, lines: list[Piece]) -> bool:
    """A sentence lies between it and the grid below."""
    x, y = piece.centre
    return any(
        each.is_prose and each.is_ended and y < each.top < zone[1] and each.left < x < each.right
        for each in lines
    )


def _is_under(piece: Piece, other: Piece) -> bool:
    """As the next line of a paragraph is."""
    size = min(piece.height, other.height)
    return other.centre[1] < piece.top < other.bottom + 0.8 * size and abs(piece.left - other.left) < 2 * size
