"""Puts a page's lines in reading order."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby, pairwise
from typing import NamedTuple

from cluegrid.model.deadline import check_deadline
from cluegrid.scans.pieces import Piece, line_height, rows_of

Block = list[Piece]  # lines of one column, from the top
_PAGE_NUMBER = re.compile(r"\W*(?:page |第)? ?\d{1,4}(?: ?(?:/|of) ?\d{1,4})? ?页?[^\w.]*", re.I)


class _Split(NamedTuple):
    above: list[Piece]
    left: list[Piece]
    right: list[Piece]
    below: list[Piece]


def without_furniture(pieces: list[Piece]) -> list[Piece]:
    """Running heads and page numbers."""
    rows = rows_of(pieces)
    if len(rows) < 3:
        return pieces
    span = max(each.right for each in pieces) - min(each.left for each in pieces)
    if len(rows[0]) == len(rows[1]) == 1 and rows[1][0].top < rows[0][0].bottom + rows[0][0].height / 2:
        rows[:2] = [sorted(rows[0] + rows[1], key=lambda each: each.left)]  # a photo slants them
    for at in (0, -1):
        row = rows[at]
        is_number = (at or len(row) == 1) and any(_PAGE_NUMBER.fullmatch(each.text) for each in row)
        is_spread = len(row) == 2 and row[1].left - row[0].right > span / 4
        if (is_number or is_spread) and not any(each.is_item or each.is_ended for each in row):
            del rows[at]
    return [piece for row in rows for piece in row]


def blocks_of(pieces: list[Piece], deadline: float) -> list[Block]:
    check_deadline(deadline)
    if not pieces:
        return []
    split = max(_splits(pieces), key=lambda each: len(each.right), default=None)
    if split is None:
        return [[line for row in rows_of(pieces) for line in _lines(row)]]
    left, after = _without_what_follows(split.left, split.right)
    parts = split.above, left, split.right, after + split.below
    return [block for part in parts for block in blocks_of(part, deadline)]


def _lines(row: list[Piece]) -> list[Piece]:
    """Items side by side get a line each; a table's cells are set off by tabs."""
    if all(each.is_item for each in row):
        return row
    return [reduce(lambda a, b: a.joined(b, None if a.is_prose or a.is_ended else "\t"), row)]


def _splits(pieces: list[Piece]) -> Iterator[_Split]:
    """Each run of rows that has a gutter with sentences on both sides."""
    rows, height = rows_of(pieces), line_height(pieces)
    edges = {round(each.left / height): each.left for each in sorted(pieces, key=lambda each: -each.left)}
    for edge in edges.values():
        gutter, start = edge - height / 4, 0
        for is_crossed, run in groupby(rows, lambda row, x=gutter: any(p.left < x < p.right for p in row)):  # type: ignore[misc]
            band = [*run]
            inside = [piece for row in band for piece in row]
            left, right = [p for p in inside if p.left < gutter], [p for p in inside if p.left >= gutter]
            if not is_crossed and _are_columns(left, right):
                above, below = rows[:start], rows[start + len(band) :]
                yield _Split(
                    [p for row in above for p in row], left, right, [p for row in below for p in row]
                )
            start += len(band)


def _are_columns(left: list[Piece], right: list[Piece]) -> bool:
    def is_text(side: list[Piece]) -> bool:
        return 3 * sum(each.is_prose and not each.text.endswith((":", "：")) for each in side) > len(side)

    return is_text(left) and is_text(right) and right[0].top < left[-1].bottom


def _without_what_follows(left: list[Piece], right: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """Where numbered clues run on in the right column, a question under both belongs after both."""
    number = next((each.number for each in right if each.number), None)
    last = next(
        (each for each in left[::-1] if number and each.number and abs(each.number - number) < 100), None
    )
    if last is None:
        return left, []
    own = left[left.index(last) :]
    for before, piece in pairwise(own):
        is_hanging = piece.left > last.left + last.height / 2
        is_new = before.is_ended or piece.text.endswith(("?", "？")) or piece.text[0] == "@"
        if is_new and not is_hanging and piece.top > right[-1].centre[1]:
            return left[: left.index(piece)], left[left.index(piece) :]
    return left, []
