"""The staircase pencil grid, as SVG."""

from html import escape
from itertools import accumulate, pairwise

from cluegrid.files import printable
from cluegrid.language.messages import say
from cluegrid.model.category import is_flag, labels_of
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.rendering.labels import is_wide, short_labels

CELL = 18
_FONT, _BAND, _PAD, _LONGEST = 11, 18, 5, 22
_STROKES = {"o": "m4 9l4 5l6-10", "x": "m5 5l8 8m0-8l-8 8"}

Group = tuple[str, list[str]]


def groups_of(puzzle: Puzzle) -> list[Group]:
    listed = [(c.name, [value or "?" for value in c.values]) for c in grid_of(puzzle).categories]
    if puzzle.arrangement == "none":
        return listed
    heading = say(language_of(puzzle), "sheet_seat" if puzzle.arrangement == "circle" else "sheet_position")
    return [(heading, [str(place + 1) for place in range(puzzle.size)]), *listed]


def staircase_svg(puzzle: Puzzle, marks: tuple[str, ...] = ()) -> tuple[str, int, int]:
    """The picture, its width and its height.

    Each pair of one-to-one categories meets in a square block, and each meets a shared one in a rectangle.
    `marks` are the first block's rows, with "o" for a tick and "x" for a cross.
    """
    groups, block, grid = groups_of(puzzle), CELL * puzzle.size, grid_of(puzzle)
    shared = [
        (category.name, [*labels_of(category)][: 1 if is_flag(category) else None])
        for category in grid.shared[: grid.shown]
    ]
    groups, shared = _shortened(groups), _shortened(shared)
    across, down = [*shared, *groups[1:]], [groups[0], *groups[: 0 if shared else 1 : -1]]
    left, top = (_BAND + _room(side) for side in (down, across))
    edges = [*accumulate((CELL * len(values) for _, values in across), initial=left)]
    width, height = edges[-1] + 2, top + block * len(down) + 2
    parts = []
    for (name, values), (x, end) in zip(across, pairwise(edges), strict=True):
        parts += [_box(x, 1, end - x, _BAND, "#eee"), _box(x, 1, end - x, top - 1)]
        if values != [name]:
            parts.append(_text((x + end) / 2, _BAND / 2 + 1, name, "middle", room=end - x))
        parts += [_upright(x + CELL * (n + 0.5), top - _PAD, value) for n, value in enumerate(values)]
    for at, (name, values) in enumerate(down):
        y = top + at * block
        parts += [_box(1, y, _BAND, block, "#eee"), _box(1, y, left - 1, block)]
        parts.append(_sideways_heading(_BAND / 2 + 1, y + block / 2, name, block))
        parts += [_text(left - _PAD, y + CELL * (n + 0.5), value, "end") for n, value in enumerate(values)]
        met = edges[: len(edges) - at]
        lines = "".join(f"M{left} {y + CELL * n}h{met[-1] - left}" for n in range(1, puzzle.size))
        lines += "".join(f"M{x} {y}v{block}" for x in range(left + CELL, met[-1], CELL))
        parts.append(f'<path d="{lines}" stroke="#999" stroke-width=".5"/>')
        parts += [_box(x, y, end - x, block) for x, end in pairwise(met)]
    for row, line in enumerate(marks):
        strokes = (
            f"M{left + CELL * column} {top + CELL * row}{_STROKES[mark]}"
            for column, mark in enumerate(line)
            if mark in _STROKES
        )
        parts.append(f'<path d="{"".join(strokes)}" fill="none" stroke="#222" stroke-width="1.2"/>')
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" font-family="Libertinus Serif, Georgia, serif" font-size="{_FONT}" role="img" '
        f'aria-label="{say(language_of(puzzle), "sheet_grid")}">'
        '<rect width="100%" height="100%" fill="#fff"/>'
    )
    return f"{opening}{''.join(parts)}</svg>", width, height


def _shortened(groups: list[Group]) -> list[Group]:
    names = short_labels([name for name, _ in groups], _LONGEST)
    return [(name, short_labels(values, _LONGEST)) for name, (_, values) in zip(names, groups, strict=True)]


def _width(text: str) -> float:
    return _FONT * sum(1 if is_wide(c) else 0.72 if c.isupper() or c in "mw" else 0.55 for c in text)


def _room(groups: list[Group]) -> int:
    return 2 * _PAD + round(max((_width(v) for _, values in groups for v in values), default=0))


def _box(x: float, y: float, width: float, height: float, fill: str = "none") -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" stroke="#222"/>'


def _text(x: float, y: float, text: str, anchor: str, room: float = 0, turned: bool = False) -> str:
    """With `room`, a heading: bold, and smaller if it must be."""
    style = f' font-weight="bold" font-size="{_FONT * min(1, (room - 6) / _width(text)):.1f}"' if room else ""
    turn = f' transform="rotate(-90 {x:g} {y:g})"' if turned else ""
    words = escape(printable(text))
    return f'<text x="{x:g}" y="{y + 3.6:g}" text-anchor="{anchor}"{style}{turn}>{words}</text>'


def _upright(x: float, bottom: float, text: str) -> str:
    """Chinese characters are stacked; other words lie on their side."""
    if not all(map(is_wide, text)):
        return _text(x, bottom, text, "start", turned=True)
    stacked = enumerate(reversed(text))
    return "".join(_text(x, bottom - _FONT * (n + 0.5), character, "middle") for n, character in stacked)


def _sideways_heading(x: float, middle: float, text: str, room: float) -> str:
    if not all(map(is_wide, text)) or _width(text) > room - 6:
        return _text(x, middle, text, "middle", room, turned=True)
    first = middle - _FONT * (len(text) - 1) / 2
    return "".join(_text(x, first + _FONT * n, character, "middle", room) for n, character in enumerate(text))
