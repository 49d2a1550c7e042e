"""Text where it lies on a page, and how pieces of it make lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

FIRST_LETTER = 1_001  # the `number` of A, so that no letter follows a number
_MARKER = re.compile(r"[(（]?(\d{1,3}|[A-Ha-h])(?:[)）、．]|\.(?!\d+ ))|([①-⑳])|[•●▪■◆·*–-] |[•●▪■◆]")
_ENDED = re.compile(r"[.!?。！？;；:：…][\"'”’)）」]*$")
_WORD = re.compile(r"[\u3400-\u9fff]{1,2}|[^\s\u3400-\u9fff]+")
_WIDE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True, slots=True)
class Piece:
    """A run of words, in the pixels of an upright page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    confidence: float = 1.0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def is_upright(self) -> bool:
        return len(self.text) < 3 or self.height < 1.2 * self.width

    @property
    def is_ended(self) -> bool:
        return _ENDED.search(self.text) is not None

    @property
    def is_item(self) -> bool:
        """It starts with a number, a letter or a bullet, and goes on."""
        marker = _MARKER.match(self.text)
        return marker is not None and marker.end() < len(self.text)

    @property
    def number(self) -> int | None:
        marker = _MARKER.match(self.text)
        if marker is None or not self.is_item or not (label := marker[1] or marker[2]):
            return None
        return (
            int(label) if label.isdecimal() else 1 + (ord(label) - ord("①") if marker[2] else _letter(label))
        )

    @property
    def is_prose(self) -> bool:
        """As against a label."""
        words = len(_WORD.findall(self.text))
        is_listing = re.search(r"[,:]\D|[，、：]", self.text) is not None
        return self.is_item or is_listing or words > 4 or (words > 1 and self.is_ended)

    def is_level_with(self, other: "Piece") -> bool:
        return abs(self.centre[1] - other.centre[1]) < 0.5 * min(self.height, other.height)

    def joined(self, other: "Piece", between: str | None = None) -> "Piece":
        if between is None:
            between = "" if _WIDE.match(self.text[-1]) or _WIDE.match(other.text) else " "
        return Piece(
            self.text + between + other.text,
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
            min(self.confidence, other.confidence),
        )


def _letter(label: str) -> int:
    return FIRST_LETTER - 1 + ord(label.upper()) - ord("A")


def line_height(pieces: Iterable[Piece]) -> float:
    return max(1.0, median(each.height for each in pieces for _ in each.text))


def rows_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """From the top, each from the left."""
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda each: each.centre[1]):
        if rows and any(piece.is_level_with(each) and _are_apart(piece, each) for each in rows[-1]):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda each: each.left) for row in rows]


def _are_apart(a: Piece, b: Piece) -> bool:
    return min(a.right, b.right) - max(a.left, b.left) < max(a.height, b.height)


def with_neighbours_joined(pieces: Iterable[Piece]) -> list[Piece]:
    """The words of a line, and a clue's number with its clue."""
    joined: list[Piece] = []
    for row in rows_of(pieces):
        joined.append(row[0])
        for piece in row[1:]:
            last = joined[-1]
            gap = (piece.left - last.right) / max(last.height, piece.height)
            is_lone_marker = _MARKER.fullmatch(last.text) is not None
            if (
                gap < 4
                if is_lone_marker
                else gap < 0.6 and not (piece.is_item or _MARKER.fullmatch(piece.text))
            ):
                joined[-1] = last.joined(piece, " " if is_lone_marker else None)
            else:
                joined.append(piece)
    return joined
