"""Matches the cells of an answer to a puzzle's values."""

import re
import unicodedata
from collections import Counter

from cluegrid.errors import InputError, UnknownNameError, closest
from cluegrid.model.category import Category, Shared, is_flag
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution
from cluegrid.scoring.places import in_position_order
from cluegrid.scoring.tables import Table, cell_of, table_in

_BLANKS = ("", "?", "-", "null")
_YES, _NO = ("yes", "true", "✓", "√", "是"), ("no", "false", "✗", "×", "否")


def solution_in(text: str, grid: Grid) -> Solution:
    """Columns are known by what they hold, so they may come in any order, with or without a header."""
    table = table_in(text)
    if _is_sideways(table, grid):
        table = _transposed(table)
    headings, table = _body(table, grid)
    if len(table) != grid.size:
        raise InputError(f"the answer has {len(table)} rows of values, but the puzzle needs {grid.size}")
    columns = _columns(table, headings, grid)
    spare = [column for column in range(max(len(row) for _, row in table)) if column not in columns]
    if grid.arrangement != "none":
        table = in_position_order(table, spare, headings)
    _check_no_rival(table, grid, columns, spare)
    slots = [
        slot
        for category, column in zip(grid.categories, columns, strict=False)
        for slot in _slots(category, table, column)
    ]
    shared = zip(grid.shared, columns[len(grid.categories) :], strict=False)
    levels = [_levels(category, table, column) for category, column in shared]
    if grid.arrangement == "none":  # as in every solution, the anchor's order is the order of rows
        anchor = slots[grid.anchor * grid.size : (grid.anchor + 1) * grid.size]
        slots = [anchor.index(slot) for slot in slots]
        levels = [[column[row] for row in anchor] for column in levels]
    return Solution(grid, tuple(slots), tuple(level for column in levels for level in column))


def _key(text: str) -> str:
    """Without case, width or spaces, nor the quote and the .0 that a spreadsheet adds."""
    key = "".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split()).lstrip("'")
    return re.sub(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+$", "", key)


def _keys(category: Category | Shared) -> dict[str, int]:
    keys = {_key(value): index for index, value in enumerate(category.named)}
    if is_flag(category):
        return dict.fromkeys(_YES, 0) | dict.fromkeys(_NO, 1) | keys
    bare = {
        _key(re.sub(r"[^\d.,]", "", value)): i for i, value in enumerate(category.named) if category.numbers
    }
    return (bare if len(bare) == len(keys) and "" not in bare else {}) | keys


def _body(table: Table, grid: Grid) -> tuple[list[str], Table]:
    """The header, and the rows of values: titles before them and notes after them hold none."""
    known = {key for category in grid.categories for key in _keys(category)}
    holding = [at for at, (_, row) in enumerate(table) if any(_key(cell) in known for cell in row)]
    if not holding:
        return [], []
    start, end = holding[0], holding[-1] + 1
    narrowest = max(2, min(sum(map(bool, table[at][1])) for at in holding))
    while end < len(table) and (end - start < grid.size or sum(map(bool, table[end][1])) >= narrowest):
        end += 1
    start = max(0, min(start, end - grid.size))
    return table[start - 1][1] if start else [], table[start:end]


def _is_sideways(table: Table, grid: Grid) -> bool:
    """Whether each row holds one category."""
    keys = _keys(grid.categories[0])
    across = max((sum(_key(cell) in keys for cell in row) for _, row in table), default=0)
    down = max(
        (
            sum(_key(cell_of(row, at)) in keys for _, row in table)
            for at in range(max((len(r) for _, r in table), default=0))
        ),
        default=0,
    )
    return across > down and across > 1


def _transposed(table: Table) -> Table:
    rows = [row for _, row in table if sum(map(bool, row)) > 1]
    return [(column + 1, [cell_of(row, column) for row in rows]) for column in range(max(map(len, rows)))]


def _columns(table: Table, headings: list[str], grid: Grid) -> list[int]:
    """Shared categories may have the same values, or none by name, so there a heading counts too."""
    width = max(len(row) for _, row in table)
    fits = []
    for index, category in enumerate(grid.listed):
        keys, listed = _keys(category), set(map(_key, category.named))
        for column in range(width):
            cells = [_key(cell_of(row, column)) for _, row in table]
            is_index = cells == [str(number) for number in range(1, len(cells) + 1)]
            fit = sum((cell in keys) + (cell in listed) for cell in cells) - is_index / 2
            if isinstance(category, Shared):
                is_headed = _key(cell_of(headings, column)) == _key(category.name)
                fit = min(fit, len(cells)) + (None in category.values) / 4 + 3 * len(cells) * is_headed
            fits.append((-fit, abs(index - column), index, column))
    chosen: dict[int, int] = {}
    for fit, _, index, column in sorted(fits):
        if fit < 0 and index not in chosen and column not in chosen.values():
            chosen[index] = column
    for index, category in enumerate(grid.listed):
        if index not in chosen:
            raise InputError(
                f'the answer has no column for "{category.name}" ({", ".join(category.named[:3])}, …)'
            )
    return [chosen[index] for index in range(len(grid.listed))]


def _check_no_rival(table: Table, grid: Grid, columns: list[int], spare: list[int]) -> None:
    """A second column of one category must say the same as the first."""
    for category, column in zip(grid.listed, columns, strict=True):
        listed = {key for key in map(_key, category.named) if not key.isdigit()}
        for line, row in table:
            for other in spare:
                text = cell_of(row, other)
                if _key(text) in listed and _key(text) != _key(cell_of(row, column)):
                    where = f"row {line}, columns {column + 1} and {other + 1}"
                    raise InputError(f'{where}: two values of "{category.name}" in one row', line, other + 1)


def _slots(category: Category, table: Table, column: int) -> list[int]:
    keys, size = _keys(category), len(category.values)
    slots: dict[int, int] = {}
    strangers: Counter[str] = Counter()
    for slot, (line, row) in enumerate(table):
        text = cell_of(row, column)
        where = f"row {line}, column {column + 1}"
        index = keys.get(_key(text))
        if index in slots and index is not None:
            raise InputError(f'{where}: "{text}" is also in row {table[slots[index]][0]}', line, column + 1)
        if index is not None:
            slots[index] = slot
            continue
        strangers[text] += 1
        if strangers.total() > size - len(category.named):
            used = {keys.get(_key(cell_of(other, column))) for _, other in table}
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


def _levels(category: Shared, table: Table, column: int) -> list[int]:
    """Groups with no names may be called anything."""
    keys, levels = _keys(category), []
    unnamed = iter(range(len(category.named), len(category.values)))
    for line, row in table:
        text, where = cell_of(row, column), f"row {line}, column {column + 1}"
        if _key(text) not in keys:
            if text.lower() in _BLANKS:
                raise InputError(
                    f'{where}: the cell is empty, but needs a value of "{category.name}"', line, column + 1
                )
            if (level := next(unnamed, None)) is None:
                guess = closest(text, category.named)
                hint = f'; did you mean "{guess}"?' if guess else f", which has {len(category.values)}"
                raise UnknownNameError(
                    f'{where}: "{text}" is not a value of "{category.name}"{hint}', line, column + 1
                )
            keys[_key(text)] = level
        levels.append(keys[_key(text)])
    return levels
