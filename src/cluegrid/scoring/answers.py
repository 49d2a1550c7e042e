"""Matches the cells of an answer to a puzzle's values."""

import re
import unicodedata
from collections import Counter

from cluegrid.errors import InputError, UnknownNameError, closest
from cluegrid.model.category import Category
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution
from cluegrid.scoring.tables import Table, table_in

_BLANKS = ("", "?", "-", "null")


def solution_in(text: str, grid: Grid) -> Solution:
    """Columns are known by what they hold, so they may come in any order, with or without a header."""
    table = _without_headings(table_in(text), grid)
    if len(table) == len(grid.categories) != grid.size or _is_sideways(table, grid):
        table = _transposed(table, grid)
    if len(table) != grid.size:
        raise InputError(f"the answer has {len(table)} rows of values, but the puzzle needs {grid.size}")
    columns = _columns(table, grid)
    table = _in_position_order(table, set(columns))
    slots = [
        slot
        for category, column in zip(grid.categories, columns, strict=True)
        for slot in _slots(category, table, column)
    ]
    if grid.arrangement == "none":  # as in every solution, the anchor's order is the order of rows
        anchor = slots[grid.anchor * grid.size : (grid.anchor + 1) * grid.size]
        slots = [anchor.index(slot) for slot in slots]
    return Solution(grid, tuple(slots))


def _key(text: str) -> str:
    """Without case, width or spaces, nor the quote and the .0 that a spreadsheet adds."""
    key = "".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split()).lstrip("'")
    return re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+$", "", key)


def _keys(category: Category) -> dict[str, int]:
    keys = {_key(value): index for index, value in enumerate(category.named)}
    bare = {
        _key(re.sub(r"[^\d.,]", "", value)): i for i, value in enumerate(category.named) if category.numbers
    }
    return (bare if len(bare) == len(keys) and "" not in bare else {}) | keys


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _without_headings(table: Table, grid: Grid) -> Table:
    """Titles, headers and notes are the rows that hold no value, where there are rows to spare."""
    known = {_key(value) for category in grid.categories for value in category.named}
    known |= {key for category in grid.categories for key in _keys(category)}
    counts = [sum(_key(cell) in known for cell in row) for _, row in table]
    spare = sorted(range(len(table)), key=lambda at: (counts[at], 0 < at < len(table) - 1))
    dropped = {
        at
        for at in spare[
            : max(
                0,
                len(table)
                - min(
                    grid.size,
                    len(grid.categories)
                    if any(n >= grid.size > len(grid.categories) for n in counts)
                    else grid.size,
                ),
            )
        ]
        if not counts[at]
    }
    return [row for at, row in enumerate(table) if at not in dropped]


def _is_sideways(table: Table, grid: Grid) -> bool:
    """Whether each row holds one category."""
    keys = _keys(grid.categories[0])
    across = max((sum(_key(cell) in keys for cell in row) for _, row in table), default=0)
    down = max(
        (
            sum(_key(_cell(row, at)) in keys for _, row in table)
            for at in range(max((len(r) for _, r in table), default=0))
        ),
        default=0,
    )
    return across > down and across > 1


def _transposed(table: Table, grid: Grid) -> Table:
    if not _is_sideways(table, grid):
        return table
    width = max(len(row) for _, row in table)
    turned = [(column + 1, [_cell(row, column) for _, row in table]) for column in range(width)]
    return _without_headings(turned, grid)


def _columns(table: Table, grid: Grid) -> list[int]:
    width = max(len(row) for _, row in table)
    fits = []
    for index, category in enumerate(grid.categories):
        keys, listed = _keys(category), set(map(_key, category.named))
        for column in range(width):
            cells = [_key(_cell(row, column)) for _, row in table]
            is_index = cells == [str(number) for number in range(1, len(cells) + 1)]
            fit = sum((cell in keys) + (cell in listed) for cell in cells) - is_index / 2
            fits.append((-fit, abs(index - column), index, column))
    chosen: dict[int, int] = {}
    for fit, _, index, column in sorted(fits):
        if fit < 0 and index not in chosen and column not in chosen.values():
            chosen[index] = column
    for index, category in enumerate(grid.categories):
        if index not in chosen:
            raise InputError(
                f'the answer has no column for "{category.name}" ({", ".join(category.named[:3])}, …)'
            )
    return [chosen[index] for index in range(len(grid.categories))]


def _in_position_order(table: Table, used: set[int]) -> Table:
    for column in range(max(len(row) for _, row in table)):
        found = [re.fullmatch(r"\D*(\d{1,2})(?:\.0)?\D*", _cell(row, column)) for _, row in table]
        numbers = [int(match[1]) for match in found if match]
        if column not in used and sorted(numbers) == [*range(1, len(table) + 1)]:
            return [row for _, row in sorted(zip(numbers, table, strict=True))]
    return table


def _slots(category: Category, table: Table, column: int) -> list[int]:
    keys, size = _keys(category), len(category.values)
    slots: dict[int, int] = {}
    strangers: Counter[str] = Counter()
    for slot, (line, row) in enumerate(table):
        text = _cell(row, column)
        where = f"row {line}, column {column + 1}"
        index = keys.get(_key(text))
        if index in slots and index is not None:
            raise InputError(f'{where}: "{text}" is also in row {table[slots[index]][0]}', line, column + 1)
        if index is not None:
            slots[index] = slot
            continue
        strangers[text] += 1
        if strangers.total() > size - len(category.named):
            used = {keys.get(_key(_cell(other, column))) for _, other in table}
            missing = [value for at, value in enumerate(category.named) if at not in used]
            if text.lower() in _BLANKS:
                raise InputError(
                    f'{where}: the cell is empty; "{category.name}" lacks {", ".join(missing)}',
                    line,
                    column + 1,
                )
            guess = closest(text, missing) or closest(text, category.named)
            hint = f'; did you mean "{guess}"?' if guess else f"; it lacks {', '.join(missing)}"
            raise UnknownNameError(
                f'{where}: "{text}" is not a value of "{category.name}"{hint}', line, column + 1
            )
    named = [slots[index] for index in range(len(category.named))]
    return named + [slot for slot in range(size) if slot not in named]
