"""Turns a source into SQL for its typed rows, in one of two ways.

`checked` reads every cell in Python: it takes every spelling, and names every fault. `hoped` lets DuckDB
read the file itself, which is several times faster, and takes only the plainest spellings: any other
makes a null, and the caller then falls back on `checked`.
"""

import csv
from collections.abc import Callable, Container
from functools import lru_cache, partial
from pathlib import Path

from cluegrid.rules.cells import NO, YES, BadCellError, CellReader
from cluegrid.rules.faults import DataError
from cluegrid.rules.schema import Column
from cluegrid.rules.sources import Source
from cluegrid.rules.sql import CSV_OPTIONS, column_name, literal, text_literal
from cluegrid.rules.terms import DAY, YEARS

_MOST_FAULTS = 10
_TYPES = {"text": "VARCHAR", "bool": "BOOLEAN"}


class Checker:
    """For the accounts, `owners` is None and the keys are gathered in `keys`.

    With `only`, the file is known to be sound, and the rows of other accounts are passed over.
    """

    def __init__(
        self, source: Source, owners: Container[str] | None, period: range, only: str | None = None
    ) -> None:
        self.only = only
        self.source, self.owners, self.period = source, owners, period
        self.columns = list(source.table.columns.values())
        self.names = list(source.table.columns)
        self.keys: dict[str, int] = {}
        self.faults: list[DataError] = []
        self.strangers: list[str] = []  # in a lookup table, they are only warned of
        self.readers = [
            lru_cache(1 << 16)(
                partial(_read, CellReader(column, partial(self._column, index), source.has_decimal_points))
            )
            for column, index in zip(self.columns, source.indices, strict=True)
        ]

    def checked(self, clean: Path, progress: Callable[[], None]) -> str:
        """Writes the typed rows to `clean`, and gives SQL that reads them, with their numbers as `line`."""
        with clean.open("w", encoding="utf-8", newline="", errors="replace") as stream:
            writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
            for number, row in self.source.rows():
                if (self.only is None or self.only in "".join(row)) and (values := self._typed(number, row)):
                    writer.writerow([*values, number])
                if len(self.faults) > _MOST_FAULTS:
                    break
                if number % 20_000 == 0:
                    progress()
        if self.faults:
            lines = [fault.message for fault in self.faults[:_MOST_FAULTS]] + ["and more"] * (
                len(self.faults) > _MOST_FAULTS
            )
            raise DataError("\n".join(lines), self.faults[0].line, self.faults[0].column)
        types = ", ".join(
            f"'{column_name(c.value.term)}': '{_TYPES.get(c.value.kind, 'BIGINT')}'" for c in self.columns
        )
        options = f"{CSV_OPTIONS}, header = false, allow_quoted_nulls = false"
        return f"read_csv({text_literal(str(clean))}, {options}, columns = {{{types}, 'line': 'BIGINT'}})"

    def _column(self, index: int) -> set[str]:
        return {row[index].strip().partition(":")[0] for _, row in self.source.rows() if index < len(row)}

    def _typed(self, number: int, row: list[str]) -> list[int | str | None] | None:
        source, width = self.source, len(self.source.header)
        if len(row) != width and (len(row) <= max(source.indices) or "".join(row[width:]).strip()):
            self.faults.append(
                DataError(
                    f"{source.path}, row {number}: {len(row)} cells, but the header has {width}", number
                )
            )
            return None
        try:
            values = [read(row[index]) for read, index in zip(self.readers, source.indices, strict=True)]
        except BadCellError:
            self._name_bad_cells(number, row)
            return None
        if None in values:
            self._fill_blanks(number, values)
        if source.table.account and None not in values:
            self._check_account(number, values)
        return values

    def _fault(self, number: int, at: int, words: str) -> DataError:
        index = self.source.indices[at]
        where = f'{self.source.path}, row {number}, column {index + 1} "{self.source.header[index].strip()}"'
        return DataError(f"{where}: {words}", number, index + 1)

    def _name_bad_cells(self, number: int, row: list[str]) -> None:
        for at, index in enumerate(self.source.indices):
            try:
                self.readers[at](row[index])
            except BadCellError as error:
                self.faults.append(self._fault(number, at, f'"{row[index].strip()[:60]}" {error}'))

    def _fill_blanks(self, number: int, values: list[int | str | None]) -> None:
        for at, column in enumerate(self.columns):
            if values[at] is not None:
                continue
            if column.blank is None or any(
                values[self.names.index(n)] not in c for n, c in column.blank_if.items()
            ):
                self.faults.append(self._fault(number, at, "the cell is empty"))
            else:
                values[at] = self.readers[at](column.blank) if column.blank else ""

    def _check_account(self, number: int, values: list[int | str | None]) -> None:
        table = self.source.table
        at = self.names.index(table.account or "")
        key = str(values[at])
        if self.owners is None:
            if self.keys.setdefault(key, number) != number:
                self.faults.append(self._fault(number, at, f'"{key}" is also in row {self.keys[key]}'))
        elif key not in self.owners:
            lost = any("0" * zeros + key in self.owners for zeros in (1, 2, 3))
            fault = self._fault(
                number, at, f'there is no account "{key}"' + ": its leading zeros seem lost" * lost
            )
            if table.date is None:
                self.faults += [fault] * lost
                self.strangers += [fault.message] * (len(self.strangers) < _MOST_FAULTS)
            elif (
                int(values[self.names.index(table.date)] or 0)
                // (DAY if table.columns[table.date].type == "datetime" else 1)
                in self.period
            ):
                self.faults.append(fault)


def _read(reader: CellReader, cell: str) -> int | str | None:
    text = cell.strip()
    return reader.read(text) if text else None


def hoped(source: Source) -> str | None:
    table, raw = source.table, source.as_it_is()
    if raw is None or (
        not source.has_decimal_points and any(c.value.places > 2 for c in table.columns.values())
    ):
        return None
    cells = {name: f"c{index}" for name, index in zip(table.columns, source.indices, strict=True)}
    typed: list[str] = []
    for name, column in table.columns.items():
        plain = cells[name] if name == table.account else _plain(column, cells[name])  # the join checks it
        if column.blank is not None:
            allowed = [
                f"{cells[other]} IN ({', '.join(map(text_literal, c))})"
                for other, c in column.blank_if.items()
            ]
            stored = CellReader(column, lambda: ()).read(column.blank)
            stands_for = literal(bool(stored) if column.type == "bool" else stored, "BIGINT")
            is_blank = " AND ".join([f"{cells[name]} IS NULL", *allowed])
            plain = f"CASE WHEN {is_blank} THEN {stands_for} ELSE {plain} END"
        if not typed:  # a line break in a column that is passed over may be a stray quote that took in rows
            spare = [
                f"contains(c{at}, chr(10))" for at in range(len(source.header)) if at not in source.indices
            ]
            plain = (
                f"CASE WHEN {' OR '.join(spare)} THEN NULL ELSE {plain} END"
                if spare and source.format == ".csv"
                else plain
            )
        typed.append(f"{plain} AS {column_name(column.value.term)}")
    return f"(SELECT {', '.join(typed)}, 0 AS line FROM {raw})"


def _plain(column: Column, cell: str) -> str:
    """Null for all that `CellReader` might read in another way."""
    places = column.value.places
    if column.type == "bool":
        yes, no = (
            ", ".join(f"'{form}'" for w in words[:3] for form in {w, w.title(), w.upper()})
            for words in (YES, NO)
        )
        return f"CASE WHEN {cell} IN ({no}) THEN false WHEN {cell} IN ({yes}) THEN true END"
    if column.type == "choice":
        choices = ", ".join(map(text_literal, column.value.choices or ()))
        return f"CASE WHEN {cell} IN ({choices}) THEN {cell} END"
    if column.value.kind == "text":
        pattern = r"\+?[0-9A-Za-z_-]+" if column.type == "id" else r"[^\pZ\pC\pM]([^\pC\pM]*[^\pZ\pC\pM])?"
        return f"CASE WHEN regexp_full_match({cell}, '{pattern}') THEN {cell} END"
    if column.value.kind == "number":
        pattern = "-?" * (column.type != "count") + "[0-9]{1,9}" + rf"(\.[0-9]{{1,{places}}})?" * bool(places)
        number = (
            f"CAST({cell} AS DECIMAL(18, {places})) * CAST({10**places} AS DECIMAL(19, 0))"
            if places
            else cell
        )
        return f"CASE WHEN regexp_full_match({cell}, '{pattern}') THEN CAST({number} AS BIGINT) END"
    shapes = " OR ".join(
        f"{cell} LIKE '{shape}'" for shape in ("____-__-_____:__:__", "____-__-_____:__", "____-__-__")
    )
    moment = f"TRY_CAST({cell} AS TIMESTAMP)"
    stored = (
        f"epoch_us({moment})" if column.type == "datetime" else f"CAST({moment} AS DATE) - DATE '1970-01-01'"
    )
    in_range = f"{cell} >= '{YEARS.start}' AND {cell} < '{YEARS.stop}' AND {cell} NOT LIKE '___________24%'"
    return f"CASE WHEN ({shapes}) AND {in_range} THEN {stored} END"
