"""The staircase pencil grid, as SVG."""

import re
from html import escape
from unicodedata import east_asian_width

from cluegrid.language.messages import say
from cluegrid.model.puzzle import Puzzle, language_of

CELL = 18
_FONT, _BAND, _PAD, _LONGEST = 11, 18, 5, 22
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Group = tuple[str, list[str]]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def groups_of(puzzle: Puzzle) -> list[Group]:
    listed = [(c.name, [value or "?" for value in c.values]) for c in puzzle.categories]
    if puzzle.arrangement == "none":
        return listed
    heading = say(language_of(puzzle), "sheet_seat" if puzzle.arrangement == "circle" else "sheet_position")
    return [(heading, [str(place + 1) for place in range(puzzle.size)]), *listed]


def staircase_svg(puzzle: Puzzle) -> tuple[str, int, int]:
    """The picture, its width and its height. Each pair of categories meets in one block."""
    groups, block = groups_of(puzzle), CELL * puzzle.size
    across, down = groups[1:], [groups[0], *groups[:1:-1]]
    left, top = (_BAND + _room(side) for side in (down, across))
    width, height = left + block * len(across) + 2, top + block * len(down) + 2
    parts = []
    for at, (name, values) in enumerate(across):
        x = left + at * block
        parts += [_box(x, 1, block, _BAND, "#eee"), _box(x, 1, block, top - 1)]
        parts.append(_text(x + block / 2, _BAND / 2 + 1, name, "middle", room=block))
        parts += [_upright(x + CELL * (n + 0.5), top - _PAD, value) for n, value in enumerate(values)]
    for at, (name, values) in enumerate(down):
        y = top + at * block
        parts += [_box(1, y, _BAND, block, "#eee"), _box(1, y, left - 1, block)]
        parts.append(_sideways_heading(_BAND / 2 + 1, y + block / 2, name, block))
        parts += [_text(left - _PAD, y + CELL * (n + 0.5), value, "end") for n, value in enumerate(values)]
        blocks = len(across) - at
        lines = "".join(f"M{left} {y + CELL * n}h{block * blocks}" for n in range(1, puzzle.size))
        lines += "".join(f"M{left + CELL * n} {y}v{block}" for n in range(1, puzzle.size * blocks))
        parts.append(f'<path d="{lines}" stroke="#999" stroke-width=".5"/>')
        parts += [_box(left + n * block, y, block, block) for n in range(blocks)]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="Libertinus Serif, Georgia, serif" font-size="{_FONT}" role="img" '
        f'aria-label="{say(language_of(puzzle), "sheet_grid")}">'
        '<rect width="100%" height="100%" fill="#fff"/>'
    )
    return f"{opening}{''.join(parts)}</svg>", width, height


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _width(text: str) -> float:
    return _FONT * sum(1 if _is_wide(c) else 0.72 if c.isupper() or c in "mw" else 0.55 for c in text)


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _room(groups: list[Group]) -> int:
    return 2 * _PAD + round(max((_width(_short(v)) for _, values in groups for v in values), default=0))


def _box(x: float, y: float, width: float, height: float, fill: str = "none") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" stroke="#222"/>'


def _text(x: float, y: float, text: str, anchor: str, room: float = 0, turned: bool = False) -> str:
    """With `room`, a heading: bold, and smaller if it must be."""
    text = _short(text)
    style = f' font-weight="bold" font-size="{_FONT * min(1, (room - 6) / _width(text)):.1f}"' if room else ""
    turn = f' transform="rotate(-90 {x:g} {y:g})"' if turned else ""
    words = escape(printable(text))
    return f'<text x="{x:g}" y="{y + 3.6:g}" text-anchor="{anchor}"{style}{turn}>{words}</text>'


def _upright(x: float, bottom: float, text: str) -> str:
    """Chinese characters are stacked; other words lie on their side."""
    if not all(map(_is_wide, text)):
        return _text(x, bottom, text, "start", turned=True)
    stacked = enumerate(reversed(_short(text)))
    return "".join(_text(x, bottom - _FONT * (n + 0.5), character, "middle") for n, character in stacked)


def _sideways_heading(x: float, middle: float, text: str, room: float) -> str:
    if not all(map(_is_wide, text)) or _width(text) > room - 6:
        return _text(x, middle, text, "middle", room, turned=True)
    first = middle - _FONT * (len(text) - 1) / 2
    return "".join(_text(x, first + _FONT * n, character, "middle", room) for n, character in enumerate(text))
