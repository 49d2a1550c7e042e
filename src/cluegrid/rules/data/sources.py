"""Finds a table's file and its header, and gives DuckDB its rows as text: from CSV, a workbook or Parquet."""

import csv
import glob
import mmap
import re
import shutil
import unicodedata
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path

from cluegrid.errors import InputError, closest
from cluegrid.files import encoding_of
from cluegrid.rules.data.database import Database
from cluegrid.rules.data.sql import CSV_OPTIONS, text_literal
from cluegrid.rules.data.workbooks import Workbook
from cluegrid.rules.faults import DataError, raise_all
from cluegrid.rules.language.schema import Column

SUFFIXES = (".csv", ".xlsx", ".parquet")
SPACES = " \t\x1a\xa0\u3000\ufeff"
_HEADER_WITHIN = 50  # rows
_FIRST_ROWS = 100  # that show how the file spells its cells
_TO_15_DIGITS = "regexp_replace(printf('%.15g', CAST({0} AS DOUBLE)), '\\.[0-9]{{3}}$', '{1}')"


def _heading(text: object) -> str:
    return re.sub(r"[\s_\ufeff-]", "", unicodedata.normalize("NFKC", str(text)).casefold())


class Source:
    """`indices` says where each of the `columns` is. `sql` gives cells c0, c1, …, each row's `line`, and
    whether the row is `ragged`: then DuckDB may have split the file wrongly, and `rewrite` must do it."""

    def __init__(
        self, path: Path, columns: list[Column], encoding: str | None, database: Database, name: str
    ) -> None:
        self.path, self.columns, self.database = path, columns, database
        self.declared_encoding = encoding
        self.copy = database.scratch / f"{name}.csv"
        self.format = path.suffix.lower() if path.suffix.lower() in SUFFIXES else ".csv"
        self.wanted = [_heading(column.header) for column in columns]
        self.book = Workbook(path) if self.format == ".xlsx" else None
        self.part = ""
        self._find_header()
        self.has_decimal_points = self.part != ";"  # semicolons come with decimal commas
        self.indices = [[*map(_heading, self.header)].index(heading) for heading in self.wanted]
        self.shift = self.book.first_column(self.part) if self.book else 0  # empty columns that are left out
        with closing(self._rows(self.part)) as rows:
            self.first_rows = [row for _, row in islice(rows, self.header_row, self.header_row + _FIRST_ROWS)]
        self.is_rewritten = False
        self.file, self.skipped = self._readable()

    def first_cells(self, at: int) -> list[str]:
        return [*dict.fromkeys(row[at] for row in self.first_rows if at < len(row) and row[at].strip())]

    def _find_header(self) -> None:
        candidates: list[tuple[int, str, int, list[str]]] = []
        for part in (
            [*self.book.sheets]
            if self.book
            else [",", ";", "\t", "|", "，"]
            if self.format == ".csv"
            else [""]
        ):
            with closing(self._rows(part)) as rows:
                fits = [
                    (len({*self.wanted} & {*map(_heading, row)}), part, number, row)
                    for number, row in islice(rows, _HEADER_WITHIN)
                ]
            candidates.append(max(fits, key=lambda fit: fit[0], default=(0, part, 0, [])))
            if not self.book and candidates[-1][0] == len({*self.wanted}):
                break
        _, self.part, self.header_row, self.header = max(candidates, key=lambda candidate: candidate[0])
        self._check_header()
        full = [part for fit, part, _, _ in candidates if fit == len({*self.wanted})]
        if len(full) > 1:
            raise DataError(
                f"{self.path}: the sheets {' and '.join(full[:2])} both look like the table: keep one"
            )

    @cached_property
    def encoding(self) -> str:
        with self._reading(), self.path.open("rb") as stream:
            try:
                return self.declared_encoding or encoding_of(stream)
            except InputError as error:
                raise DataError(f"{self.path}: {error.message}") from None

    def _check_header(self) -> None:
        headings = [*map(_heading, self.header)]
        for column, heading in zip(self.columns, self.wanted, strict=True):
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
                    else f" (it needs {', '.join(c.header for c in self.columns)})"
                )
                raise DataError(f'{self.path}: the header has no column "{column.header}"{advice}')

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.filename is None or Path(error.filename) != self.path:
                raise
            raise DataError(f"{self.path} can't be read: {(error.strerror or '').lower()}") from None
        except UnicodeError:
            fault = (
                f"it is not in {self.declared_encoding}, as its table says"
                if self.declared_encoding
                else "its encoding is mixed or unknown: save it as UTF-8"
            )
            raise DataError(f"{self.path}: {fault}") from None

    def _rows(self, part: str) -> Generator[tuple[int, list[str]], None, None]:
        """Each with its number in the file. Of Parquet, only the header."""
        if self.book:
            yield from ((number, [*map(str, row)]) for number, row in enumerate(self.book.rows(part), 1))
        elif self.format == ".parquet":
            yield 0, [name for name, *_ in self._parquet_columns]
        else:
            with self._reading():
                yield from self._csv(part)

    def _csv(self, delimiter: str) -> Iterator[tuple[int, list[str]]]:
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
                if delimiter == self.part:  # and not one that is only being tried
                    raise DataError(f"{self.path}, row {number}: not valid CSV: {error}", number) from None

    @cached_property
    def _parquet_columns(self) -> list[tuple[str, ...]]:
        try:
            return self.database.rows(
                f"DESCRIBE FROM read_parquet({_path_sql(self.path)}, hive_partitioning = false)"
            )
        except self.database.errors.Error as error:
            raise self.bad_parquet(error) from None

    def bad_parquet(self, error: Exception) -> DataError:
        return DataError(f"{self.path} is not Parquet that can be read: {str(error).splitlines()[0]}")

    def _readable(self) -> tuple[Path, int]:
        """The file as DuckDB can take it, and how many lines come before its rows."""
        if self.book:
            if any(column.blank is not None for column in self.columns):
                self.book.check_formulas(self.part, [index + self.shift for index in self.indices])
            self.paddings = self.book.paddings(self.part)
            self._write(
                (number, *row)
                for number, row in islice(enumerate(self.book.rows(self.part), 1), self.header_row, None)
            )
            self.book.sheets.clear()
            return self.copy, 0
        if self.format == ".parquet" or (self.header_row == 1 and self.encoding.startswith("utf-8")):
            return self.path, 1
        self.database.progress(f"reading {self.path.name}", None)
        with (
            self._reading(),
            self.path.open(encoding=self.encoding, newline="") as rows,
            self.copy.open("w", encoding="utf-8", newline="") as copy,
        ):
            for _ in range(self.header_row - 1):
                rows.readline()
            shutil.copyfileobj(rows, copy, 1 << 20)
        return self.copy, 1

    def _write(self, rows: Iterable[Iterable[object]]) -> None:
        self.database.progress(f"reading {self.path.name}", None)
        with self.copy.open("w", encoding="utf-8", newline="", errors="replace") as stream:
            csv.writer(stream).writerows(rows)
        self.is_rewritten, self.file, self.skipped = True, self.copy, 0

    def rewrite(self) -> bool:
        """Splits the rows in Python, which takes more files and can name a fault. False if that's no help."""
        if self.is_rewritten or self.format != ".csv":
            return False
        faults: list[DataError] = []
        self._write(self._whole_rows(faults))
        raise_all(faults)
        return True

    def _whole_rows(self, faults: list[DataError]) -> Iterator[list[object]]:
        width, last = len(self.header), max(self.indices)
        for number, row in self._rows(self.part):
            if number <= self.header_row or (len(row) != width and not "".join(row).strip(SPACES)):
                continue
            if len(row) != width and (len(row) <= last or "".join(row[width:]).strip()):
                faults.append(
                    DataError(
                        f"{self.path}, row {number}: {len(row)} cells, but the header has {width}", number
                    )
                )
            yield [number, *row] if len(row) == width else [number, *row[:width], *[""] * (width - len(row))]

    def sql(self, numbered: bool) -> str:
        cells = [f"c{at}" for at in range(len(self.header))]
        if self.format == ".parquet":
            columns = ", ".join(f"{self._parquet_cell(at)} AS c{at}" for at in range(len(cells)))
            rows = f"read_parquet({_path_sql(self.path)}, hive_partitioning = false)"
            return (
                f"(SELECT {columns}, {f'#{len(cells) + 1}' if numbered else '0'} AS line, false AS ragged "
                f"FROM {rows}{' WITH ORDINALITY' * numbered})"
            )
        if numbered and not self.is_rewritten and self._has_empty_lines:  # DuckDB does not count those
            self.rewrite()
        # No cell is null but those that a row lacks.
        options = (
            f"{_path_sql(self.file)}, {CSV_OPTIONS}, quote = '\"', escape = '\"', "
            f"nullstr = {text_literal(chr(2))}"
        )
        if self.is_rewritten:
            types = ", ".join(["'line': 'BIGINT'", *(f"'{cell}': 'VARCHAR'" for cell in cells)])
            shown = (
                ", ".join(f"{self._sheet_cell(at)} AS c{at}" for at in range(len(cells)))
                if self.book
                else ", ".join(cells)
            )
            return (
                f"(SELECT {shown}, line, false AS ragged FROM read_csv({options}, header = false, "
                f"new_line = '\\r\\n', columns = {{{types}}}))"
            )
        types = ", ".join(f"'{cell}': 'VARCHAR'" for cell in (*cells, "spare"))
        rows = (
            f"read_csv({options}, header = true, delim = {text_literal(self.part)}, null_padding = true, "
            f"columns = {{{types}}})"
        )
        # A line break in a column that is passed over may be a stray quote that took in rows.
        broken = "".join(
            f" OR contains({cell}, chr(10))" for at, cell in enumerate(cells) if at not in self.indices
        )
        ragged = f"({cells[-1]} IS NULL OR spare <> ''{broken}) IS true"
        line = f"ordinality + {self.header_row}" if numbered else "0"
        if numbered:  # one thread counts the lines, and would do all the later work too
            rows = f"(WITH counted AS MATERIALIZED (FROM {rows} WITH ORDINALITY) FROM counted)"
        return f"(SELECT *, {line} AS line, {ragged} AS ragged FROM {rows})"

    @cached_property
    def _has_empty_lines(self) -> bool:
        with self.file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
            end = len(data) - len(data[-1000:]) + len(data[-1000:].rstrip())
            return "\n" in "".join(self.header) or any(
                data.find(gap, 0, end) >= 0 for gap in (b"\n\n", b"\n\r", b"\r\r")
            )

    def _is_amount(self, at: int) -> bool:
        return any(
            index == at and c.value.kind == "number"
            for index, c in zip(self.indices, self.columns, strict=True)
        )

    def _sheet_cell(self, at: int) -> str:
        """As the spreadsheet shows it: to 15 digits, and with the zeros that a format such as 00000 adds."""
        if at not in self.indices:
            return f"c{at}"
        shown = _TO_15_DIGITS.format(f"c{at}", "\\00" if self._is_amount(at) else "\\0")
        if not self._is_amount(at) and (width := self.paddings.get(at + self.shift)):
            shown = f"lpad({shown}, CAST(greatest({width}, length({shown})) AS INTEGER), '0')"
        is_number = (
            f"regexp_full_match(c{at}, '-?(0|[1-9][0-9]*)(\\.(0|[0-9]*[1-9])|(\\.[0-9]+)?e[-+][0-9]+)')"
        )
        return f"CASE WHEN {is_number} THEN {shown} ELSE c{at} END"

    def _parquet_cell(self, at: int) -> str:
        """For a typed number, a fourth place keeps its point from looking like a mark of thousands."""
        kind, cell = self._parquet_columns[at][1].partition("(")[0], f"CAST(#{at + 1} AS VARCHAR)"
        if self._is_amount(at) and kind in ("DOUBLE", "FLOAT", "DECIMAL"):
            cell = (
                f"regexp_replace({cell}, '\\.[0-9]{{3}}$', '\\00')"
                if kind == "DECIMAL"
                else _TO_15_DIGITS.format(cell, "\\00")
            )
        return f"coalesce({cell}, '')"


def _path_sql(path: Path) -> str:
    return text_literal(glob.escape(str(path.resolve())))


def file_of(name: str, folder: Path) -> Path | None:
    if not folder.is_dir():
        raise DataError(f"{folder} is not a folder")
    found = sorted(
        path for path in folder.iterdir() if path.name.lower() in [name.lower() + s for s in SUFFIXES]
    )
    if len(found) > 1:
        raise DataError(f"{folder} has both {found[0].name} and {found[1].name}: keep one")
    return found[0] if found else None
