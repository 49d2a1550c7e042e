"""Matches a table's columns to a puzzle's categories, and its rows to places. Every scorer uses this."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cluegrid.errors import InputError
from cluegrid.scoring.columns import Column, plain
from cluegrid.scoring.places import slots_of
from cluegrid.scoring.tables import Row, Table

BLANKS = ("", "?", "-", "null", "___", "...", "…")


@dataclass(slots=True)
class Match:
    """For each category its place among the cells, in `chosen`; and for each row its place, in `slots`."""

    columns: list[Column]
    rows: list[Row]
    headings: Row
    chosen: list[int | None]
    spare: list[int]
    slots: list[int | None]
    misplaced: list[InputError]

    def rivals(self, row: Row, category: int) -> Iterator[int]:
        """The spare cells of a row that offer another value of a category."""
        column, own = self.columns[category], self.chosen[category]
        value = None if own is None else column.value_of(row.at(own))
        for other in self.spare:
            key = plain(row.at(other))
            if not key.isdigit() and column.spelt.get(key, value) != value:
                yield other

    def value(self, row: Row, category: int) -> str | None:
        """Nothing, if the row offers two."""
        own = self.chosen[category]
        if own is None or any(True for _ in self.rivals(row, category)):
            return None
        return self.columns[category].value_of(row.at(own))

    @property
    def is_an_answer(self) -> bool:
        """Not a check of one category, a remark on one row, or the empty form."""
        filled = [
            any(row.at(own) not in BLANKS for row in self.rows) for own in self.chosen if own is not None
        ]
        is_whole_row = sum(filled) == len(self.columns) > 1 and any(self.headings.cells)
        return sum(filled) >= min(2, len(self.columns)) and (len(self.rows) > 1 or is_whole_row)


def last_answer(tables: Iterable[Table], columns: list[Column], size: int, is_placed: bool) -> Match | None:
    """Of tables that come the last one first."""
    return next(
        (found for table in tables if (found := matched(table, columns, size, is_placed)).is_an_answer), None
    )


def matched(table: Table, columns: list[Column], size: int, is_placed: bool) -> Match:
    """Columns are known by what they hold, so they may come in any order, with or without a header."""
    if _is_sideways(table, columns):
        table = _transposed(table)
    headings, rows = _body(table, columns, size)
    width = max((len(row.cells) for row in rows), default=0)
    chosen = _chosen(rows, headings, columns, width)
    spare = [at for at in range(width) if at not in chosen]
    slots, faults = slots_of(rows, spare, headings, size) if is_placed else ([*range(len(rows))], [])
    return Match(columns, rows, headings, chosen, spare, [*slots], faults)


def _is_sideways(table: Table, columns: list[Column]) -> bool:
    """Whether rows hold several values of one category, more than values of several."""
    across = mixed = 0
    for row in table.rows:
        keys = {*map(plain, row.cells)}
        held = [len(column.spelt.keys() & keys) for column in columns if not column.shared]
        across, mixed = across + max(held, default=0), mixed + sum(map(bool, held))
    leads = columns[0].spelt.keys()
    is_led_by_headings = len(leads & {*map(plain, table.headings or ())}) > 1
    return (across > mixed and not _runs_down(table, columns[0])) or is_led_by_headings


def _runs_down(table: Table, column: Column) -> bool:
    """Then a row with several values of one category is a hedge, and no category's own row."""
    return sum(not column.spelt.keys().isdisjoint(map(plain, row.cells)) for row in table.rows) > 1 and all(
        len(column.spelt.keys() & {*map(plain, row.cells)}) < 2 for row in table.rows
    )


def _transposed(table: Table) -> Table:
    rows = [row for row in (Row(0, table.headings or []), *table.rows[:200]) if sum(map(bool, row.cells)) > 1]
    width = max((len(row.cells) for row in rows), default=0)
    return Table([Row(column + 1, [row.at(column) for row in rows]) for column in range(width)])


def _body(table: Table, columns: list[Column], size: int) -> tuple[Row, list[Row]]:
    """The header, and the rows of values: titles before them and notes after them hold none."""
    rows, headings = table.rows, Row(0, table.headings or [])
    known = {key for column in columns if not column.shared for key in column.spellings}
    holding = [at for at, row in enumerate(rows) if not known.isdisjoint(map(plain, row.cells))]
    if not holding:
        is_headed = {*map(plain, headings.cells)} >= {plain(column.name) for column in columns}
        return headings, rows if is_headed else []
    start, end = holding[0], holding[-1] + 1
    narrowest = max(2, min(sum(map(bool, rows[at].cells)) for at in holding))
    while end < len(rows) and (end - start < size or sum(map(bool, rows[end].cells)) >= narrowest):
        end += 1
    if table.headings is not None:
        return headings, rows[:end]
    is_header = start > 0 and any(
        plain(cell) == plain(each.name) for cell in rows[start - 1].cells for each in columns
    )
    start = start if is_header else max(0, min(start, end - size))
    return rows[start - 1] if start else headings, rows[start:end]


def _chosen(rows: list[Row], headings: Row, columns: list[Column], width: int) -> list[int | None]:
    """Shared categories may have the same values, or none by name, so there a heading counts for more."""
    fits = []
    for place in range(width):
        cells, heading = [plain(row.at(place)) for row in rows], plain(headings.at(place))
        is_index = cells == [str(number) for number in range(1, len(cells) + 1)]
        for index, column in enumerate(columns):
            fit = sum((cell in column.spellings) + (cell in column.spelt) for cell in cells) - is_index / 2
            is_headed = bool(heading) and heading == plain(column.name)
            if column.shared:
                fit = min(fit, len(cells)) + bool(column.unnamed) / 4 + 3 * len(cells) * is_headed
            fits.append((-fit - 0.75 * is_headed, abs(index - place), index, place))
    chosen: dict[int, int] = {}
    for fit, _, index, place in sorted(fits):
        if fit < 0 and index not in chosen and place not in chosen.values():
            chosen[index] = place
    return [chosen.get(index) for index in range(len(columns))]
