"""A person's answer as a `Solution`; or an error that names the cell at fault."""

from cluegrid.errors import InputError, UnknownNameError, closest
from cluegrid.model.category import Shared
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution
from cluegrid.scoring.alignment import BLANKS, Match, last_answer, matched
from cluegrid.scoring.columns import Column, plain
from cluegrid.scoring.replies import said_in, tables_in
from cluegrid.scoring.tables import Row, json_table, plain_table


def solution_in(text: str, grid: Grid) -> Solution:
    match = _match_in(text.lstrip("\ufeff"), grid)
    if len(match.rows) != grid.size:
        raise InputError(f"the answer has {len(match.rows)} rows of values, but the puzzle needs {grid.size}")
    places = []
    for column, place in zip(match.columns, match.chosen, strict=True):
        if place is None:
            raise InputError(
                f'the answer has no column for "{column.name}" ({", ".join(column.values[:3])}, …)'
            )
        places.append(place)
    if match.misplaced:
        raise match.misplaced[0]
    _check_no_rival(match, places)
    rows = [match.rows[match.slots.index(slot)] for slot in range(grid.size)]
    filled = [*zip(match.columns, places, strict=True)]
    slots = [slot for column, place in filled if not column.shared for slot in _slots(column, rows, place)]
    levels = [_levels(column, rows, place) for column, place in filled if column.shared]
    if grid.arrangement == "none":  # as in every solution, the anchor's order is the order of rows
        anchor = slots[grid.anchor * grid.size : (grid.anchor + 1) * grid.size]
        slots = [anchor.index(slot) for slot in slots]
        levels = [[column[row] for row in anchor] for column in levels]
    return Solution(grid, tuple(slots), tuple(level for column in levels for level in column))


def _match_in(text: str, grid: Grid) -> Match:
    """A whole file of JSON; else the last table, as in a model's reply; else CSV."""
    columns = [
        Column(each.name, each.named, isinstance(each, Shared), len(each.values) - len(each.named))
        for each in grid.listed
    ]
    shape, fault = (columns, grid.size, grid.arrangement != "none"), None
    if text.lstrip().startswith(("{", "[")):
        try:
            return matched(json_table(text), *shape)
        except InputError as error:
            fault = error
    if found := last_answer(tables_in(said_in(text)), *shape):
        return found
    if fault:
        raise fault
    return matched(plain_table(text), *shape)


def _check_no_rival(match: Match, places: list[int]) -> None:
    """A second column of one category must say the same as the first."""
    for category, (column, place) in enumerate(zip(match.columns, places, strict=True)):
        for row in match.rows:
            for other in match.rivals(row, category):
                where = f"row {row.line}, columns {place + 1} and {other + 1}"
                raise InputError(f'{where}: two values of "{column.name}" in one row', row.line, other + 1)


def _slots(column: Column, rows: list[Row], place: int) -> list[int]:
    values = [column.value_of(row.at(place)) for row in rows]
    strangers = 0
    for slot, (row, value) in enumerate(zip(rows, values, strict=True)):
        if value is not None and values.index(value) < slot:
            raise _at(row, place, f'"{row.at(place)}" is also in row {rows[values.index(value)].line}')
        strangers += value is None
        if strangers > column.unnamed:
            missing = [each for each in column.values if each not in values]
            if row.at(place).lower() in BLANKS:
                raise _at(row, place, f'the cell is empty; "{column.name}" lacks {", ".join(missing)}')
            raise _unknown(column, row, place, missing, f"; it lacks {', '.join(missing)}")
    return [*map(values.index, column.values), *(slot for slot, value in enumerate(values) if value is None)]


def _levels(column: Column, rows: list[Row], place: int) -> list[int]:
    """Groups with no names may be called anything."""
    levels, named, groups = [], len(column.values), dict[str, int]()
    for row in rows:
        value = column.value_of(row.at(place))
        if value is None and row.at(place).lower() in BLANKS:
            raise _at(row, place, f'the cell is empty, but needs a value of "{column.name}"')
        levels.append(
            column.values.index(value)
            if value
            else groups.setdefault(plain(row.at(place)), named + len(groups))
        )
        if len(groups) > column.unnamed:
            raise _unknown(column, row, place, [], f", which has {named + column.unnamed}")
    return levels


def _unknown(column: Column, row: Row, place: int, missing: list[str], otherwise: str) -> InputError:
    guess = closest(row.at(place), missing) or closest(row.at(place), column.values)
    hint = f'; did you mean "{guess}"?' if guess else otherwise
    return _at(row, place, f'"{row.at(place)}" is not a value of "{column.name}"{hint}', UnknownNameError)


def _at(row: Row, place: int, message: str, kind: type[InputError] = InputError) -> InputError:
    return kind(f"row {row.line}, column {place + 1}: {message}", row.line, place + 1)
