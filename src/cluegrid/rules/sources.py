"""Finds a table's file, and gives its rows as text: from CSV, a workbook or Parquet."""

import csv
import glob
import re
import unicodedata
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from datetime import datetime
from functools import cached_property
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from cluegrid.errors import InputError, closest, need
from cluegrid.files import encoding_of
from cluegrid.rules.faults import DataError
from cluegrid.rules.schema import Table
from cluegrid.rules.sql import CSV_OPTIONS, connect, text_literal

Rows = Iterator[tuple[int, list[str]]]
"""Each row with its number in the file."""

_SUFFIXES = (".csv", ".xlsx", ".parquet")
_HEADER_WITHIN = 50  # rows


def _heading(text: str) -> str:
    return re.sub(r"[\s_\ufeff-]", "", unicodedata.normalize("NFKC", text).casefold())


class Source:
    """`indices` says where each declared column is, and `header_row` is the number of the header."""

    def __init__(self, table: Table, folder: Path) -> None:
        self.table = table
        self.path = _file_of(table.name, folder)
        self.format = self.path.suffix.lower()
        self.wanted = [_heading(column.header) for column in table.columns.values()]
        self.indices: list[int] = []
        self.header: list[str] = []
        candidates: list[tuple[int, str, int, list[str]]] = []
        for part in self._parts():
            with closing(self._read(part)) as rows:
                fits = [(self._fit(row), part, number, row) for number, row in islice(rows, _HEADER_WITHIN)]
            candidates.append(max(fits, key=lambda fit: fit[0], default=(0, part, 0, [])))
        _, self.part, self.header_row, self.header = max(candidates, key=lambda candidate: candidate[0])
        self._check_header()
        full = [part for fit, part, _, _ in candidates if fit == len(self.wanted)]
        if self.format == ".xlsx" and len(full) > 1:
            raise DataError(
                f"{self.path}: the sheets {' and '.join(full[:2])} both look like the table: keep one"
            )
        self.has_decimal_points = self.part != ";"  # semicolons come with decimal commas
        self.indices = [[*map(_heading, self.header)].index(heading) for heading in self.wanted]

    def rows(self) -> Rows:
        """Those below the header that neither repeat it nor are empty."""
        for number, row in self._read(self.part):
            if (
                number > self.header_row
                and row != self.header
                and "".join(row).strip(" \t\x1a\xa0\u3000\ufeff")
            ):
                yield number, row

    def as_it_is(self) -> str | None:
        """SQL for the rows as text columns c0, c1, …, if DuckDB might read the file unaided."""
        names = [f"c{n}" for n in range(len(self.header))]
        if self.format == ".parquet":
            columns = ", ".join(f"CAST(#{n} AS VARCHAR) AS {name}" for n, name in enumerate(names, 1))
            return f"(SELECT {columns} FROM {self._parquet_sql})"
        if self.format != ".csv" or self.header_row != 1 or not self.encoding.startswith("utf-8"):
            return None
        columns = ", ".join(f"'{name}': 'VARCHAR'" for name in names)
        options = f"delim = {text_literal(self.part)}, quote = '\"', escape = '\"'"
        return f"read_csv({self._path_sql}, {CSV_OPTIONS}, header = true, {options}, columns = {{{columns}}})"

    @property
    def _path_sql(self) -> str:
        return text_literal(glob.escape(str(self.path.resolve())))

    @property
    def _parquet_sql(self) -> str:
        return f"read_parquet({self._path_sql}, hive_partitioning = false)"

    @cached_property
    def encoding(self) -> str:
        with self.path.open("rb") as stream:
            try:
                return encoding_of(stream)
            except InputError as error:
                raise DataError(f"{self.path}: {error.message}") from None

    def _fit(self, row: list[str]) -> int:
        return len({*self.wanted} & {*map(_heading, row)})

    def _check_header(self) -> None:
        headings = [*map(_heading, self.header)]
        for column, heading in zip(self.table.columns.values(), self.wanted, strict=True):
            if headings.count(heading) > 1:
                raise DataError(
                    f'{self.path}, row {self.header_row}: there are two columns "{column.header}"',
                    self.header_row,
                )
            if heading not in headings:
                guess = closest(column.header, (h for h in self.header if _heading(h) not in self.wanted))
                advice = (
                    f'; is it "{guess}"?'
                    if guess
                    else f" (it needs {', '.join(c.header for c in self.table.columns.values())})"
                )
                raise DataError(f'{self.path}: the header has no column "{column.header}"{advice}')

    def _parts(self) -> list[str]:
        """The ways to read the file: its separators, or its sheets."""
        if self.format != ".xlsx":
            return [",", ";", "\t", "|", "，"] if self.format == ".csv" else [""]
        with closing(self._workbook()) as book:
            return [sheet.title for sheet in book.worksheets]

    def _read(self, part: str) -> Generator[tuple[int, list[str]], None, None]:
        reader = {".csv": self._csv, ".xlsx": self._sheet, ".parquet": self._parquet}[self.format]
        try:
            yield from reader(part)
        except OSError as error:
            raise DataError(f"{self.path} can't be read: {(error.strerror or '').lower()}") from None
        except UnicodeError:
            raise DataError(f"{self.path}: its encoding is mixed or unknown: save it as UTF-8") from None

    def _csv(self, delimiter: str) -> Rows:
        with self.path.open(encoding=self.encoding, newline="") as stream:
            reader, number = csv.reader(stream, delimiter=delimiter, skipinitialspace=delimiter != "\t"), 1
            try:
                for row in reader:
                    if reader.line_num > number and any(
                        cell.count(delimiter) >= len(row) - 1 and "\n" in cell for cell in row
                    ):
                        raise csv.Error("a quotation mark is not closed, and takes in the next rows")
                    yield number, row
                    number = reader.line_num + 1
            except csv.Error as error:
                if delimiter == getattr(self, "part", None):  # and not one that is only being tried
                    raise DataError(f"{self.path}, row {number}: not valid CSV: {error}", number) from None

    def _workbook(self, results: bool = True) -> Any:
        openpyxl = need("openpyxl", "rules")
        try:
            with warnings.catch_warnings(action="ignore"):
                return openpyxl.load_workbook(self.path, read_only=True, data_only=results)
        except Exception as error:  # openpyxl has no base class for a damaged file
            raise DataError(f"{self.path} is not a workbook that can be read: {error}") from None

    @property
    def _numeric(self) -> set[int]:
        columns = zip(self.indices, self.table.columns.values(), strict=False)
        return {index for index, column in columns if column.value.kind == "number"}

    def _sheet(self, title: str) -> Rows:
        numeric = self._numeric
        may_be_blank = self.indices and any(
            column.blank is not None for column in self.table.columns.values()
        )
        formulas = self._cells(title, results=False) if may_be_blank else repeat(())
        for number, (cells, written) in enumerate(
            zip(self._cells(title, results=True), formulas, strict=False), 1
        ):
            for at, (cell, formula) in enumerate(zip(cells, written, strict=False)):
                if (
                    formula.data_type == "f"
                    and cell.value is None
                    and cell.data_type == "n"
                    and at in self.indices
                ):
                    where = f"{self.path}, row {number}, column {at + 1}"
                    raise DataError(
                        f"{where}: the formula has no saved result: open and save the workbook", number
                    )
            row = [_cell_text(cell, at in numeric) for at, cell in enumerate(cells)]
            yield number, row + [""] * (len(self.header) - len(row))

    def _cells(self, title: str, results: bool) -> Iterator[Any]:
        with closing(self._workbook(results)) as book:
            book[title].reset_dimensions()  # some programs write them wrongly, and rows would be lost
            yield from book[title].iter_rows()

    def _parquet(self, _: str) -> Rows:
        source = self._parquet_sql
        with closing(connect()) as database:
            try:
                names, types, *_more = zip(
                    *database.execute(f"DESCRIBE FROM {source}").fetchall(), strict=True
                )
                yield 0, list(names)
                spell = [
                    _SPELLINGS.get(kind.partition("(")[0], str) if at in self._numeric else str
                    for at, kind in enumerate(types)
                ]
                found = database.execute(f"SELECT CAST(COLUMNS(*) AS VARCHAR) FROM {source}")
                rows = (row for batch in iter(lambda: found.fetchmany(2_000), []) for row in batch)
                for number, row in enumerate(rows, 1):
                    yield number, [how(cell) if cell else "" for how, cell in zip(spell, row, strict=True)]
            except need("duckdb", "rules").Error as error:
                reason = str(error).splitlines()[0]
                raise DataError(f"{self.path} is not Parquet that can be read: {reason}") from None


def _beyond_doubt(number: str) -> str:
    """For a typed number: a fourth place keeps its point from looking like a mark of thousands."""
    return number + "0" if re.search(r"\.\d{3}$", number) else number


def _to_15_digits(number: str | float) -> str:
    return _beyond_doubt(format(float(number), ".15g"))


_SPELLINGS: dict[str, Callable[[str], str]] = {
    "DECIMAL": _beyond_doubt,
    "DOUBLE": _to_15_digits,
    "FLOAT": _to_15_digits,
}


def _cell_text(cell: Any, is_amount: bool) -> str:
    """As the spreadsheet shows it: to 15 digits, and with the zeros that a format such as 00000 adds."""
    value = cell.value
    if isinstance(value, bool | datetime) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if is_amount:
        return _to_15_digits(value)
    text = format(value, ".15g")
    return text.zfill(len(cell.number_format)) if re.fullmatch("0+", cell.number_format or "") else text


def _file_of(name: str, folder: Path) -> Path:
    if not folder.is_dir():
        raise DataError(f"{folder} is not a folder")
    found = sorted(
        path for path in folder.iterdir() if path.name.lower() in [name.lower() + s for s in _SUFFIXES]
    )
    if not found:
        raise DataError(f"{folder} has no {name}.csv, {name}.xlsx or {name}.parquet")
    if len(found) > 1:
        raise DataError(f"{folder} has both {found[0].name} and {found[1].name}: keep one")
    return found[0]
