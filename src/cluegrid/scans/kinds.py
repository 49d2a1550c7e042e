"""Which files are no text, and what comes of them. Nothing here needs the extra."""

import re
from typing import NamedTuple

Pages = int | range | None

MOST_SCAN_BYTES = 30 << 20
MOST_PIXELS = 60_000_000
MOST_PAGES, MOST_PAGES_READ = 2_000, 10

_SIGNATURE = re.compile(rb"(?P<picture>\x89PNG\r\n|\xff\xd8\xff|RIFF....WEBP)|\s{0,64}(?P<pdf>%PDF-\d)", re.S)


class Recognised(NamedTuple):
    """`if_unsettled` are reasons not to state that the puzzle is open or contradictory."""

    text: str
    doubts: tuple[str, ...]
    warnings: tuple[str, ...]
    if_unsettled: tuple[str, ...]


def kind_of(data: bytes) -> str | None:
    """ "picture" or "pdf", by its content."""
    match = _SIGNATURE.match(data)
    return match and match.lastgroup
