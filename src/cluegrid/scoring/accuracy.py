"""Compares the final table of a model's reply with the solution."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cluegrid.errors import InputError
from cluegrid.model.clues import scales_in, values_in
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.solution import Rows, Solution
from cluegrid.scoring.alignment import last_answer
from cluegrid.scoring.columns import Column
from cluegrid.scoring.places import is_position_heading
from cluegrid.scoring.replies import said_in, tables_in
from cluegrid.scoring.strict import strict_table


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
            self.columns = [_column(name, values) for name, values in zip(header, columns, strict=True)][
                first:
            ]
        except (ValueError, TypeError, AttributeError, LookupError, StopIteration):
            raise InputError(
                'a solution should be {"header": […], "rows": [[…], …]}, as in a record'
            ) from None


def _column(name: str, cells: tuple[str | None, ...]) -> Column:
    values = [cell for cell in cells if cell is not None]
    return Column(name, values, shared=len({*values}) < len(values))


def marked(reply: str, key: Key, puzzle: Puzzle | None, strict: bool = False) -> ReplyScore:
    table, surplus = (strict_table(reply, key.header, key.rows), 0) if strict else _last_table(reply, key)
    right, total = max(_compared(rows, key) for rows in _alignments(table, key))
    total += surplus * len(key.header)
    clues = (_clues_matched(table, puzzle), len(puzzle.clues)) if puzzle else (None, None)
    return ReplyScore(right / max(total, 1), right == total > 0, *clues)


def _last_table(reply: str, key: Key) -> tuple[Rows, int]:
    """With how many rows it had too many. It counts even if an earlier one was fuller."""
    size = len(key.rows)
    table: Rows = [[None] * len(key.header) for _ in key.rows]
    match = last_answer(tables_in(said_in(reply)), key.columns, size, key.symmetry != "any order")
    if match is None:
        return table, 0
    for slot, row in zip(match.slots, match.rows, strict=True):
        if slot is not None and slot < size:
            table[slot] = [match.value(row, category) for category in range(len(key.header))]
    return table, max(0, len(match.rows) - size)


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
    grid, size = grid_of(puzzle), puzzle.size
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
