"""Compares the final table of a model's reply with the solution."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cluegrid.errors import InputError
from cluegrid.model.clues import scales_in, values_in
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Rows, Solution
from cluegrid.scoring.places import is_position_heading, place_in
from cluegrid.scoring.replies import Found, tables_in

Cells = list[dict[str, str]]

_ORNAMENT = re.compile(
    r"</?[a-z]+>|\\?t?ext(?:bf)?\{|\}|[✓✔✅\ufe0f]|\((?:from |by )?(?:clues?|线索)[\d, ]*\)"
)


@dataclass(frozen=True, slots=True)
class ReplyScore:
    """`cell_accuracy` is from 0 to 1. The two counts of clues are None unless the puzzle was given."""

    cell_accuracy: float
    solved: bool
    clues_matched: int | None = None
    clues_total: int | None = None


class Key:
    """A solution as a data set stores it, or as ZebraLogic does, with a first column of house numbers."""

    def __init__(self, stored: object) -> None:
        try:
            data: Any = json.loads(stored) if isinstance(stored, str | bytes) else stored
            data = data.get("solution", data) if isinstance(data, Mapping) else {"rows": data}
            if "rows" not in data:  # {"House 1": {"Name": …}}
                data = {
                    "header": [*next(iter(data.values()))],
                    "rows": [row.values() for row in data.values()],
                }
            rows: Rows = [[None if cell is None else str(cell) for cell in row] for row in data["rows"]]
            header = [*map(str, data["header"] if "header" in data else range(len(rows[0])))]
            columns = [*zip(*rows, strict=True)]
            counted = tuple(str(n + 1) for n in range(len(rows)))
            first = "symmetry" not in data and columns[0] == counted and is_position_heading(header[0])
            self.symmetry = str(data.get("symmetry", "fixed"))
            self.header, self.rows = header[first:], [row[first:] for row in rows]
            self.spellings = [_spellings(values) for _, values in zip(header, columns, strict=True)][first:]
            self.known = {spelling for column in self.spellings for spelling in column}
            self.names = {spelling for spelling in self.known if not spelling[:1].isdigit()}
        except (ValueError, TypeError, AttributeError, LookupError, StopIteration):
            raise InputError(
                'a solution should be {"header": […], "rows": [[…], …]}, as in a record'
            ) from None


def marked(reply: str, key: Key, puzzle: Puzzle | None) -> ReplyScore:
    """The last whole table counts, so that a check or a recap after the answer does no harm."""
    table: Rows = [[None] * len(key.header) for _ in key.rows]
    best, surplus = (0, 0), 0
    for found in tables_in(reply):
        candidate, rows = _table_from(found, key)
        shape = (sum(map(any, zip(*candidate, strict=True))), min(rows, len(key.rows)))
        if shape > best:
            table, best, surplus = candidate, shape, max(0, rows - len(key.rows))
    right, total = max(_compared(rows, key) for rows in _alignments(table, key))
    total += surplus * len(key.header)
    clues = (_clues_matched(table, puzzle), len(puzzle.clues)) if puzzle else (None, None)
    return ReplyScore(right / max(total, 1), right == total > 0, *clues)


def _plain(text: str) -> str:
    """Without case, width, spaces, emphasis, an article or a closing full stop."""
    text = _ORNAMENT.sub("", unicodedata.normalize("NFKC", text[:300]).casefold())
    text = text.replace("’", "'").strip("*_`\"'.。 \t")
    return "".join(re.sub(r"^(?:the|an?) (?=\S)|\\(?=\$)", "", text).replace("_", " ").split())


def _spellings(values: tuple[str | None, ...]) -> dict[str, str]:
    """A measure may go without its unit, or with the unit cut short."""
    named = [value for value in values if value is not None]
    bare = {match[1]: value for value in named if (match := re.fullmatch(r"\D{0,3}?(\d[\d.]*)\D*", value))}
    cut = {
        _plain(value)[:end]: value
        for n, value in bare.items()
        for end in range(len(n) + 1, len(value))
        if value.startswith(n)
    }
    return (cut | bare if len(bare) == len(named) else {}) | {_plain(value): value for value in named}


def _table_from(found: Found, key: Key) -> tuple[Rows, int]:
    """With how many rows it had. Fewer than two with the puzzle's values are an aside, or the form echoed."""
    known = key.known
    rows = [
        (label, {heading: _plain(cell) for heading, cell in cells.items()}) for label, cells in found.rows
    ]
    rows = [
        ("", {"": _plain(label)} | cells) if _plain(label) in key.names else (label, cells)
        for label, cells in rows
    ]
    rows = [(label, cells) for label, cells in rows if not known.isdisjoint(cells.values())]
    if len(rows) < min(2, len(key.rows)):
        return [], 0
    if _is_sideways([cells for _, cells in rows], key):
        rows = _turned(rows, known)
    headings = _headings([cells for _, cells in rows], key)
    table: Rows = [[None] * len(key.header) for _ in key.rows]
    slots = range(len(rows)) if key.symmetry == "any order" else _slots(rows, headings, len(table))
    for slot, (_, cells) in zip(slots, rows, strict=True):
        if 0 <= slot < len(table):
            spare = [
                cell for heading, cell in cells.items() if heading not in headings and not cell.isdigit()
            ]
            pairs = zip(headings, key.spellings, strict=True)
            table[slot] = [
                _sole(None if h is None else cells.get(h), spare, spellings) for h, spellings in pairs
            ]
    return table, len(rows)


def _sole(cell: str | None, spare: list[str], spellings: dict[str, str]) -> str | None:
    """Nothing, if a spare cell of the row offers a second value."""
    value = spellings.get(cell or "")
    return value if all(spellings.get(other, value) == value for other in spare) else None


def _is_sideways(rows: Cells, key: Key) -> bool:
    """Whether rows hold several values of one category, more than values of several."""
    across = sum(max(len(column.keys() & cells.values()) for column in key.spellings) for cells in rows)
    return across > sum(
        sum(not column.keys().isdisjoint(cells.values()) for column in key.spellings) for cells in rows
    )


def _turned(rows: list[tuple[str, dict[str, str]]], known: set[str]) -> list[tuple[str, dict[str, str]]]:
    turned: dict[str, dict[str, str]] = {}
    for at, (label, cells) in enumerate(rows):
        first = next(iter(cells.values()))
        for heading, cell in cells.items():
            turned.setdefault(heading, {})[label or (first if first not in known else str(at))] = cell
    kept = [(heading, cells) for heading, cells in turned.items() if not known.isdisjoint(cells.values())]
    return [("" if "0" in turned and len(turned) > 1 and h.isdigit() else h, cells) for h, cells in kept]


def _headings(rows: Cells, key: Key) -> list[str | None]:
    """One column for each category: by its name, or else by its values, wherever they stand."""
    columns: dict[str, set[str]] = {}
    for cells in rows:
        for heading, cell in cells.items():
            columns.setdefault(heading, set()).add(cell)
    by_name = {_plain(heading): heading for heading in columns}
    chosen = [None if name.isdigit() else by_name.get(_plain(name)) for name in key.header]
    for at, spellings in enumerate(key.spellings):
        fits = {h: len(cells & spellings.keys()) for h, cells in columns.items() if h not in chosen}
        best = max(fits, key=fits.__getitem__, default=None)
        chosen[at] = best if chosen[at] is None and best is not None and fits[best] else chosen[at]
    return chosen


def _slots(rows: list[tuple[str, dict[str, str]]], used: list[str | None], size: int) -> list[int]:
    """By the rows' labels, or a column of places under any heading, or else their order. -1 for no place."""
    spare = sorted(
        (h for h in rows[0][1] if h not in used), key=lambda heading: not is_position_heading(heading)
    )
    columns = [[label for label, _ in rows], *([cells.get(h, "") for _, cells in rows] for h in spare)]
    for heading, column in zip(["", *spare], columns, strict=True):
        places = [place_in(text, size) for text in column]
        numbered = sum(
            place is not None or text[:1].isdigit() for place, text in zip(places, column, strict=True)
        )
        is_other = heading and not is_position_heading(heading) and heading != next(iter(rows[0][1]))
        if 2 * numbered > len(rows) and not is_other and 0 not in places:
            return [(place or 0) - 1 for place in places]
    return [*range(len(rows))]


def _alignments(table: Rows, key: Key) -> list[Rows]:
    """The reply's rows in the solution's order, where their own order is free."""
    if key.symmetry == "fixed":
        return [table]
    leads = [row[0] for row in table]
    if key.symmetry == "any order":
        return [[table[leads.index(row[0])] if row[0] in leads else [None] * len(row) for row in key.rows]]
    at = leads.index(key.rows[0][0]) if key.rows[0][0] in leads else 0
    turned = table[at:] + table[:at]
    return [turned, turned[:1] + turned[:0:-1]] if key.symmetry == "reflection" else [turned]


def _compared(table: Rows, key: Key) -> tuple[int, int]:
    """Where rows are matched by their first cells, those are free, and don't count."""
    first = key.symmetry == "any order" and len(key.header) > 1
    pairs = [
        (given, true)
        for row, true_row in zip(table, key.rows, strict=True)
        for given, true in zip(row[first:], true_row[first:], strict=True)
        if true is not None
    ]
    return sum(given == true for given, true in pairs), len(pairs)


def _clues_matched(table: Rows, puzzle: Puzzle) -> int:
    """A clue counts only if the reply places each of its values, and all of its scale, exactly once."""
    grid, size = puzzle._grid, puzzle.size
    slots: list[int] = []
    placed: list[bool] = []
    columns = [*zip(*table, strict=True)]
    for category, column in zip(grid.categories, columns, strict=False):
        once = {value: slot for slot, value in enumerate(column) if value and column.count(value) == 1}
        free = (slot for slot in range(size) if slot not in once.values())
        slots += [once[value] if value in once else next(free) for value in category.values]
        placed += [value in once for value in category.values]
    shared = [*zip(grid.shared, columns[len(grid.categories) :], strict=False)]
    unfilled = {each.name for each, column in shared if not set(column) <= set(each.named)}
    levels = [
        0 if each.name in unfilled else each.values.index(cell) for each, column in shared for cell in column
    ]
    broken = puzzle.matches(Solution(grid, tuple(slots), tuple(levels))).broken
    matched = 0
    for name, clue in zip(puzzle.ids, puzzle.clues, strict=True):
        scales = scales_in(clue) & grid.columns.keys()
        needed = [*values_in(clue), *(value for scale in scales for value in grid.refs(scale))]
        is_judged = name not in broken and unfilled.isdisjoint(scales_in(clue))
        matched += is_judged and all(isinstance(v, int) or placed[grid.cells[v]] for v in needed)
    return matched
