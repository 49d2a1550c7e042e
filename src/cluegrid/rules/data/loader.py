"""Turns a source into SQL for its typed rows.

The SQL starts by hoping for the plainest file, and marks a row `odd` if it is anything else. `learn` then
makes the SQL take more, until no row is odd or the faults can be named. So a plain file is read just once.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from cluegrid.rules.data.database import Database
from cluegrid.rules.data.sources import SPACES, Source
from cluegrid.rules.data.spellings import TYPES, Spelling
from cluegrid.rules.data.sql import column_name, literal, text_literal
from cluegrid.rules.faults import MOST_FAULTS, DataError, raise_all
from cluegrid.rules.language.cells import BadCellError, CellReader
from cluegrid.rules.language.schema import Column, Table

T = TypeVar("T")
_SAMPLE = 2_000  # rows


class Loader:
    """Its `columns` are those of all the `tables`, which are one table as each rule file declares it."""

    def __init__(self, tables: list[Table], path: Path | None, database: Database, name: str) -> None:
        self.tables, self.table, self.database, self.stored = tables, tables[0], database, name
        self.columns = [*{c.value.term: c for table in tables for c in table.columns.values()}.values()]
        self.warnings: list[str] = []
        self.path = path
        self.source = Source(path, self.columns, tables[-1].encoding, database, name) if path else None
        self.spellings = [
            Spelling(column, f"c{at}", source.has_decimal_points, source.first_cells(at), database)
            for source in filter(None, [self.source])
            for column, at in zip(self.columns, source.indices, strict=True)
        ]
        self.skips_rows = False

    def sql(self, numbered: bool = False) -> str:
        if self.source is None:
            empty = (
                f"CAST(NULL AS {TYPES.get(c.value.kind, 'BIGINT')}) AS {column_name(c.value.term)}"
                for c in self.columns
            )
            return f"(SELECT {', '.join(empty)}, 0 AS line, false AS odd WHERE false)"
        names = ", ".join(each.name for each in self.spellings)
        return f"(SELECT {names}, line, ragged OR {self._is_unread} AS odd FROM {self._typed(numbered)})"

    def _cells(self, numbered: bool, most: int | None = None) -> str:
        assert self.source is not None
        rows = self.source.sql(numbered)
        rows = f"(FROM {rows} LIMIT {most})" if most else rows
        rows = f"(FROM {rows} WHERE NOT ({self._is_empty} OR {self._is_header}))" if self.skips_rows else rows
        for layer in range(2):
            parts = [part for each in self.spellings for part in each.parts()[layer : layer + 1]]
            rows = f"(SELECT *, {', '.join(parts)} FROM {rows})" if parts else rows
        return rows

    def _typed(self, numbered: bool, most: int | None = None) -> str:
        """With the cells, and each column's value: as it is written, and then with blanks filled in."""
        is_dated = self.table.role == "records"
        read = (
            f"{each.value(is_dated and each.column is self.table.account)} AS {each.name}_read"
            for each in self.spellings
        )
        joins = "".join(each.joins() for each in self.spellings)
        rows = f"(SELECT s.*, {', '.join(read)} FROM {self._cells(numbered, most)} s{joins})"
        return (
            f"(SELECT *, {', '.join(f'{_filled(each)} AS {each.name}' for each in self.spellings)} "
            f"FROM {rows})"
        )

    @property
    def _is_unread(self) -> str:
        return " OR ".join(f"{each.name} IS NULL" for each in self.spellings)

    @property
    def _is_empty(self) -> str:
        assert self.source is not None
        cells = [f"c{at}" for at in range(len(self.source.header))]
        is_empty = f"trim(concat({', '.join(cells)}), {text_literal(SPACES)}) = ''"
        return f"CASE WHEN left(c0, 1) BETWEEN '!' AND '~' THEN false ELSE {is_empty} END"

    @property
    def _is_header(self) -> str:
        """A file that was pasted below another may bring its byte-order mark."""
        assert self.source is not None
        header = self.source.header
        tests = (
            f"suffix(c{at}, {text_literal(header[at].lstrip(chr(0xFEFF)))})"
            for at in sorted(self.source.indices, reverse=True)
        )
        return f"({' AND '.join(tests)}) IS true"

    def patiently(self, work: Callable[[], T]) -> T:
        """If DuckDB can't split the file, Python does, and the work is done again."""
        errors = self.database.errors
        try:
            return work()
        except errors.Error as error:
            kinds = (errors.InvalidInputException, errors.NotImplementedException, errors.IOException)
            if not isinstance(error, kinds) and "CSV Error" not in str(error):  # some have no kind
                raise
            if self.source and "No space" not in str(error) and self.source.rewrite():
                return work()
            if self.source and self.source.format == ".parquet":
                raise self.source.bad_parquet(error) from None
            raise

    def _rows(self, sql: Callable[[], str]) -> list[tuple[Any, ...]]:
        return self.patiently(lambda: self.database.rows(sql(), f"reading {self.path and self.path.name}"))

    def store(self) -> None:
        """As a table of the name `stored`."""
        while True:
            self._rows(lambda: f"CREATE OR REPLACE TABLE {self.stored} AS FROM {self.sql(numbered=True)}")
            if not self.database.rows(f"SELECT 1 FROM {self.stored} WHERE odd LIMIT 1"):
                return
            self.learn()

    def learn_from_the_start(self) -> None:
        if self.source:
            self._learnt(_SAMPLE)

    def learn(self) -> None:
        """After some row was odd. It raises if there is nothing more to learn."""
        if not self._learnt(None):
            self._raise_faults()

    def learn_accounts(self) -> bool:
        """After a record's account was not found. False if its spelling is not the cause."""
        own = [each for each in self.spellings if each.column is self.table.account and not each.has_learnt]
        if own:
            self._gather(own)
        return bool(own)

    def _learnt(self, most: int | None) -> bool:
        assert self.source is not None
        # Only Python sees a quotation mark that follows a space, and counts the lines within a cell.
        quoted = " OR ".join(
            [
                "ragged",
                *(
                    f"starts_with(ltrim({each.raw}), '\"') OR contains({each.raw}, chr(10))"
                    for each in self.spellings
                    if each.kind == "text" or each.has_learnt
                ),
            ]
        )
        is_skipped = f"({self._is_empty} OR {self._is_header})"
        odd = [f"bool_or({each.name} IS NULL AND NOT {is_skipped})" for each in self.spellings]
        found = f"bool_or({is_skipped}), bool_or(({quoted}) AND NOT {is_skipped}), {', '.join(odd)}"
        [(has_skipped, is_ragged, *are_odd)] = self._rows(
            lambda: f"SELECT {found} FROM {self._typed(False, most)} WHERE ragged OR {self._is_unread}"
        )
        if is_ragged and self.source.rewrite():
            return self._learnt(most) or True
        if has_skipped:
            self.skips_rows = True
            self._check_repeated_header()
        unread = [each for each, is_odd in zip(self.spellings, are_odd, strict=True) if is_odd]
        fresh = [each for each in unread if not each.has_learnt]
        left = fresh or [each for each in unread if each.by_cell is None]
        if left:
            self._gather(left)
        return bool(has_skipped or left)

    def _gather(self, spellings: list[Spelling]) -> None:
        """A column's patterns first, if it has such; then the cells that are still unread."""
        by_pattern = [each for each in spellings if each.has_patterns and not each.has_learnt]
        for each in spellings:
            each.has_learnt = True
        keys = [
            each.pattern if each in by_pattern else f"CASE WHEN {each.name}_read IS NULL THEN {each.cell} END"
            for each in spellings
        ]
        named = ", ".join(f"{key} AS k{at}" for at, key in enumerate(keys))
        sets = ", ".join(f"(k{at})" for at in range(len(keys)))
        rows = self._rows(
            lambda: (
                f"SELECT {sets} FROM (SELECT {named} FROM {self._typed(False)}) GROUP BY "
                f"GROUPING SETS ({sets})"
            )
        )
        for at, each in enumerate(spellings):
            (each.learn_patterns if each in by_pattern else each.learn_cells)(
                [row[at] for row in rows if row[at]]
            )
            if len(each.currencies) > 1:
                signs = " and ".join(sorted(each.currencies))
                raise DataError(
                    f'{self.path}, column "{each.column.header}": it has amounts in both {signs}, '
                    "and none is converted"
                )

    def _check_repeated_header(self) -> None:
        """An export may repeat it on every page; but rows that come again below it were pasted twice."""
        source = self.source
        assert source is not None
        if not self._rows(lambda: f"SELECT 1 FROM {source.sql(False)} WHERE {self._is_header} LIMIT 1"):
            return
        lines = sorted(
            line
            for (line,) in self._rows(lambda: f"SELECT line FROM {source.sql(True)} WHERE {self._is_header}")
        )
        cells = ", ".join(f"c{at}" for at in range(len(source.header)))
        rows = (
            f"(SELECT hash({cells}) AS cells, line, {self._is_header} AS is_header FROM {source.sql(True)} "
            f"WHERE NOT {self._is_empty})"
        )
        parts = f"(SELECT *, count(*) FILTER (is_header) OVER (ORDER BY line) AS part FROM {rows})"
        twice = self._rows(
            lambda: (
                f"SELECT min(line), max(line) FROM {parts} WHERE NOT is_header "
                "GROUP BY cells HAVING min(part) < max(part) ORDER BY 2 LIMIT 1"
            )
        )
        for first, again in twice:
            start = max(line for line in lines if line < again)
            raise DataError(
                f"{self.path}, row {again}: it repeats row {first}, below the header's copy in row {start}. "
                "Was the export pasted twice?",
                again,
            )
        self.warnings.append(
            f"{self.path}, row {lines[0]}: the header comes again; the rows above and below it all count"
        )

    def fault(self, line: int, column: Column, words: str) -> DataError:
        assert self.source is not None
        index = self.source.indices[[each.value.term for each in self.columns].index(column.value.term)]
        number = index + self.source.shift + 1
        return DataError(
            f'{self.path}, row {line}, column {number} "{self.source.header[index].strip()}": {words}',
            line,
            number,
        )

    def _raise_faults(self) -> None:
        cells = ", ".join(f"CASE WHEN {each.name} IS NULL THEN {each.raw} END" for each in self.spellings)
        rows = self._rows(
            lambda: (
                f"SELECT line, {cells} FROM {self._typed(True)} WHERE {self._is_unread} "
                f"ORDER BY line LIMIT {MOST_FAULTS + 1}"
            )
        )
        faults = [
            self.fault(line, each.column, _complaint(each.reader, cell.strip()))
            for line, *unread in rows
            for each, cell in zip(self.spellings, unread, strict=True)
            if cell is not None
        ]
        raise_all(faults or [DataError(f"{self.path}: some of its rows can't be read")])


def _filled(spelling: Spelling) -> str:
    column, value = spelling.column, spelling.checked(f"{spelling.name}_read")
    if column.blank is None:
        return value
    stored = CellReader(column, lambda: ()).read(column.blank)
    allowed = [
        f"{column_name(other)}_read IN ({', '.join(map(text_literal, choices))})"
        for other, choices in column.blank_if.items()
    ]
    is_blank = " AND ".join([f"{spelling.cell} = ''", *allowed])
    return (
        f"CASE WHEN {is_blank} THEN {literal(bool(stored) if column.type == 'bool' else stored, 'BIGINT')} "
        f"ELSE {value} END"
    )


def _complaint(reader: CellReader, cell: str) -> str:
    try:
        return (
            f'"{cell[:60]}" can\'t be read' if cell and reader.read(cell) is not None else "the cell is empty"
        )
    except BadCellError as error:
        return f'"{cell[:60]}" {error}'
