"""Rule files on one period's data, in DuckDB: one pass over each table of records, then the bills."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from cluegrid.errors import unknown_name
from cluegrid.rules.data import integrity
from cluegrid.rules.data.blame import fault_in, why_not
from cluegrid.rules.data.database import Database
from cluegrid.rules.data.loader import Loader
from cluegrid.rules.data.lookups import Lookups
from cluegrid.rules.data.sources import file_of
from cluegrid.rules.data.sql import Query, column_name, literal, text_literal
from cluegrid.rules.faults import DataError, NoWinnerError, raise_all
from cluegrid.rules.language import periods
from cluegrid.rules.language.calls import Total
from cluegrid.rules.language.rulebook import PathLike, Rulebook, Stage
from cluegrid.rules.language.schema import Table
from cluegrid.rules.language.terms import Term, in_order, shown, term

T = TypeVar("T")
_JOININGS = {"sum": "sum({})", "max": "max({})", "min": "min({})", "count_distinct": "count(DISTINCT {})"}


class Ledger:
    """Several `books` share each pass, and each term that they have in common.

    After `settle`, `records` and `bills` give queries to which more terms can be added.
    """

    def __init__(
        self,
        books: list[Rulebook],
        data: PathLike,
        period: str,
        database: Database,
        files: Mapping[str, PathLike] | None,
    ) -> None:
        self.books, self.database = books, database
        self.period = periods.days_of(period)
        self.warnings = [warning for book in books for warning in book.warnings(self.period)]
        self.integer = "BIGINT"
        self.inside = self.outside = 0
        self.loaders = self._loaders(Path(data), files or {})
        self.lookups = Lookups(database, self.loaders)
        self.accounts, self.key = self.loaders[books[0].accounts.name], column_name(books[0].key.value.term)
        self.totals = {total.typed.term: total for book in books for total in book.totals.values()}
        self.accounts.store()
        integrity.check_unique(self.accounts, self.accounts.stored, self.accounts.stored, (books[0].key,))
        self.warnings += integrity.total_rows(self.accounts)
        for loader in self.loaders.values():
            if loader.table.role == "lookup":
                self._store_lookup(loader)
            for table in loader.tables if loader.table.role != "records" else ():
                if table.unique:
                    integrity.check_unique(loader, loader.stored, loader.stored, table.unique)

    def _loaders(self, folder: Path, files: Mapping[str, PathLike]) -> dict[str, Loader]:
        declared: dict[str, list[Table]] = {}
        for table in (table for book in self.books for table in book.tables.values()):
            declared.setdefault(table.name, []).append(table)
        for name in files.keys() - declared.keys():
            raise unknown_name("table", name, declared)
        loaders = {}
        for at, (name, tables) in enumerate(declared.items()):
            path = Path(files[name]) if name in files else file_of(name, folder)
            if path is None:
                absent = f"{folder} has no {name}.csv, {name}.xlsx or {name}.parquet"
                if not all(table.is_optional for table in tables):
                    raise DataError(absent)
                self.warnings.append(f"{absent}, so that table is empty")
            loaders[name] = Loader(tables, path, self.database, f"t{at}")
        return loaders

    def _store_lookup(self, loader: Loader) -> None:
        loader.store()
        if loader.path and not self.database.rows(f"SELECT 1 FROM {loader.stored} LIMIT 1"):
            self.warnings.append(f"{loader.path} has no rows, so nothing is ever found in it")
        found = integrity.strangers(loader, loader.stored, self.accounts) if loader.table.account else []
        raise_all([fault for fault, is_lost in found if is_lost])
        self.warnings += [fault.message for fault, _ in found]

    def account(self, key: str) -> int:
        """Its row among the accounts."""
        rows = f"SELECT {self.key}, line FROM {self.accounts.stored} WHERE"
        for _, line in self.database.rows(f"{rows} {self.key} = {text_literal(key)}"):
            return int(line)
        others = self.database.rows(f"{rows} left({self.key}, 1) IN ('0', {text_literal(key[:1])})")
        raise unknown_name("account", key, (other for other, _ in others))

    def stages_of(self, table: str) -> list[tuple[Rulebook, Stage]]:
        return [
            (book, stage)
            for book in self.books
            for stage in book.stages.values()
            if stage.table.name == table
        ]

    def settle(self) -> None:
        for loader in self.loaders.values():
            if loader.table.role == "records":
                self._settle_records(loader)
        for book in self.books:
            self._widening(partial(self._raise_first, book, "bill"))
        bills = self.bills()
        bills.add(value.typed.term for book in self.books for value in book.values["bill"].values())
        for table, missed in bills.near_misses:
            self._warn_of_zeros(table, bills.sql, missed)
        self.warnings += [warning for loader in self.loaders.values() for warning in loader.warnings]
        self.warnings = [*dict.fromkeys(self.warnings)]

    def _settle_records(self, loader: Loader) -> None:
        loader.learn_from_the_start()
        while True:
            is_odd, has_strangers, has_failed = loader.patiently(
                lambda: self._widening(partial(self._total, loader))
            )
            if is_odd:
                loader.learn()
            elif not (has_strangers and loader.learn_accounts()):
                break
        if has_strangers:
            query, inside = self._inside(loader, numbered=True)
            raise_all(
                [
                    fault
                    for fault, _ in integrity.strangers(
                        loader, f"(FROM {query.sql} WHERE {inside})", self.accounts
                    )
                ]
            )
        for unique in {
            tuple(each.name for each in table.unique): table.unique for table in loader.tables if table.unique
        }.values():
            integrity.check_unique(loader, loader.sql(), loader.sql(numbered=True), unique)
        for book, stage in self.stages_of(loader.table.name) if has_failed else ():
            self._raise_first(book, stage.name)
        counts = "sum(inside), sum(records), bit_xor(mix) = 0"
        [(inside, every, is_doubled)] = self.database.rows(f"SELECT {counts} FROM {loader.stored}")
        self.inside, self.outside = self.inside + (inside or 0), self.outside + (every or 0) - (inside or 0)
        if is_doubled and every > 2:
            self.warnings.append(f"{loader.path}: every record is there twice, and is billed twice")
        if not inside and loader.table.name == self.books[0].records.name:
            self.warnings.append(f"no record of {loader.table.name} is in the period")

    def _widening(self, work: Callable[[], T]) -> T:
        """64 bits are faster, and DuckDB says when they are too few."""
        with suppress(self.database.errors.OutOfRangeException, self.database.errors.ConversionException):
            return work()
        self.integer = "HUGEINT"
        with self.overflowing():
            return work()

    @contextmanager
    def overflowing(self) -> Iterator[None]:
        try:
            yield
        except (self.database.errors.OutOfRangeException, self.database.errors.ConversionException):
            raise NoWinnerError(
                "a number in the rules' arithmetic grew past 38 digits, or a date out of range: "
                "round a part of it"
            ) from None

    def _inputs(self, loader: Loader) -> dict[Term, str]:
        inputs = {
            periods.FIRST: literal(self.period[0], self.integer),
            periods.LAST: literal(self.period[-1], self.integer),
        }
        for column in loader.columns:
            name = column_name(column.value.term)
            inputs[column.value.term] = (
                f"CAST({name} AS {self.integer})" if column.value.kind == "number" else name
            )
        return inputs

    def _query(self, rows: str, known: dict[Term, str], prefix: str) -> Query:
        return Query(rows, known, self.integer, partial(self.lookups.join, self.integer), prefix)

    def records(
        self, table: str, wanted: list[Term], numbered: bool = False, account: int | None = None
    ) -> Query:
        """With the `wanted` terms; what depends on the account alone is computed before the join."""
        loader, terms = self.loaders[table], in_order(wanted)
        accounts = self._query(
            f"(SELECT * EXCLUDE (odd) RENAME (line AS account) FROM {self.accounts.stored})",
            self._inputs(self.accounts),
            "a",
        )
        accounts.add(
            each for each in terms if each.stages <= {"account", "period"} and "account" in each.stages
        )
        assert loader.table.account is not None
        rows, owner = (
            loader.sql(numbered or any(each.op == "before" for each in terms)),
            column_name(loader.table.account.value.term),
        )
        joined = (
            f"(FROM {rows} r LEFT JOIN {accounts.sql} a ON {owner} = {self.key} "
            f"WHERE {account is None} OR account = {account or 0})"
        )
        query = self._query(joined, accounts.known | self._inputs(loader), "r")
        query.near_misses += accounts.near_misses
        query.add(wanted)
        return query

    def _inside(
        self, loader: Loader, numbered: bool = False, more: list[Term] | None = None
    ) -> tuple[Query, str]:
        """The records, and SQL for whether one is in the period."""
        inside = term("or", *dict.fromkeys(stage.counts for _, stage in self.stages_of(loader.table.name)))
        query = self.records(loader.table.name, [inside, *(more or [])], numbered)
        return query, query.known[inside]

    def _total(self, loader: Loader) -> tuple[bool, bool, bool]:
        """Whether some record is odd, has no account, or has no value."""
        totals = [total for total in self.totals.values() if total.table == loader.table.name]
        values = [
            (stage.counts, value.typed.term)
            for book, stage in self.stages_of(loader.table.name)
            for value in book.values[stage.name].values()
        ]
        needed = [*dict.fromkeys([*values, *((total.counts, total.each.term) for total in totals)])]
        query, inside = self._inside(loader, more=[each for pair in needed for each in pair])
        known = query.known
        failed = " OR ".join(
            [
                "false",
                *(
                    f"({known[counts]} IS NOT false AND {known[each]} IS NULL) OR {known[counts]} IS NULL"
                    for counts, each in needed
                ),
            ]
        )
        sums = [f"{_joined(total, known)} AS {column_name(total.typed.term)}" for total in totals]
        sums += [
            f"bool_or({missed} AND {inside}) AS m{at}" for at, (_, missed) in enumerate(query.near_misses)
        ]
        mix = (
            f"bit_xor(hash({', '.join(column_name(column.value.term) for column in loader.columns)})) AS mix"
        )
        counts = (
            f"count(*) AS records, count_if({inside}) AS inside, bool_or(odd) AS odd, "
            f"bool_or({failed}) AS failed"
        )
        self.database.rows(
            f"CREATE OR REPLACE TABLE {loader.stored} AS SELECT "
            f"{', '.join(['account AS owner', counts, mix, *sums])} FROM {query.sql} GROUP BY owner",
            f"billing {loader.table.name}",
        )
        [flags] = self.database.rows(
            "SELECT bool_or(odd), bool_or(owner IS NULL AND inside > 0), bool_or(failed) "
            f"FROM {loader.stored}"
        )
        for at, (table, _) in enumerate(() if any(flags) else query.near_misses):
            self._warn_of_zeros(
                table, f"{self.accounts.stored} JOIN {loader.stored} ON line = owner", f"m{at}"
            )
        return bool(flags[0]), bool(flags[1]), bool(flags[2])

    def _warn_of_zeros(self, table: str, rows: str, missed: str) -> None:
        [(count, first)] = self.database.rows(f"SELECT count(*), min({self.key}) FROM {rows} WHERE {missed}")
        warning = f"some ids would be in {table} but for leading zeros, which may have been lost"
        self.warnings += [f'{warning} (accounts: {count:,}, such as "{first}")'] * (count > 0)

    def bills(self) -> Query:
        dated = [loader for loader in self.loaders.values() if loader.table.role == "records"]
        joins = "".join(f" LEFT JOIN {loader.stored} ON line = {loader.stored}.owner" for loader in dated)
        columns = ", ".join(["s.*", "line AS account", *map(column_name, self.totals)])
        query = self._query(
            f"(SELECT {columns} FROM {self.accounts.stored} s{joins})", self._inputs(self.accounts), "b"
        )
        for each, total in self.totals.items():
            [default] = query.add([total.default])
            query.known[each] = f"CAST(coalesce({column_name(each)}, {default}) AS {self.integer})"
        return query

    def rows_of(
        self, book: Rulebook, stage: str, wanted: list[Term], account: int | None = None
    ) -> tuple[Query, str]:
        """A stage's rows with their lines and the `wanted` terms, and SQL for which of them count."""
        if stage == "bill":
            query = self.bills()
            query.add(wanted)
            return query, "true" if account is None else f"account = {account}"
        own = book.stages[stage]
        query = self.records(own.table.name, [own.counts, *wanted], numbered=True, account=account)
        return query, query.known[own.counts]

    def fetch(
        self, query: Query, terms: list[Term], where: str, most: int | None = None
    ) -> list[tuple[int, dict[Term, Any]]]:
        """Each row's number in its file, and its values, in that order."""
        return [
            (line, dict(zip(terms, cells, strict=True)))
            for line, *cells in self.cells(query, terms, where, most)
        ]

    def cells(
        self, query: Query, terms: list[Term], where: str = "true", most: int | None = None
    ) -> list[tuple[Any, ...]]:
        columns, limit = ", ".join(query.add(terms)), f" LIMIT {most}" if most else ""
        with self.overflowing():
            return self.database.rows(
                f"SELECT line, {columns} FROM {query.sql} WHERE {where} ORDER BY line{limit}"
            )

    def _raise_first(self, book: Rulebook, stage: str) -> None:
        values = [*book.values[stage].values()]
        table = book.stages[stage].table if stage in book.stages else book.accounts
        totals = {name: total for name, total in book.totals.items() if total.table == table.name}
        needed = [*(value.typed.term for value in values), *(total.needed for total in totals.values())]
        needed += [total.default for total in book.totals.values() if stage == "bill" and total.default.args]
        query, where = self.rows_of(book, stage, needed)
        columns = [query.known[each] for each in needed]
        failed = " OR ".join(["false", *(f"{each} IS NULL" for each in columns)])
        # Counting each value makes DuckDB compute it, so that an overflow shows here and not later.
        counts = "".join(f", count({each})" for each in columns)
        if not self.database.rows(f"SELECT bool_or({failed}){counts} FROM {query.sql} WHERE {where}")[0][0]:
            return
        cells = {name: c.value for each in (table, book.accounts) for name, c in each.columns.items()}
        cells |= {name: total.typed for name, total in book.totals.items() if stage == "bill"}
        wanted = [*in_order(needed), *(each.term for each in cells.values())]
        [(line, row)] = self.fetch(query, wanted, f"{where} AND ({failed})", 1)
        reasons = [why_not(value, row) for value in values if row[value.typed.term] is None]
        reasons += [
            f"the total {name} {fault_in(total.needed, row)}"
            for name, total in totals.items()
            if row[total.needed] is None
        ]
        reasons += [f"the default of a total {fault_in(each, row)}" for each in needed if row[each] is None]
        told = ", ".join(
            f"{name} = {shown(each.plain(row[each.term]))}"
            for name, each in cells.items()
            if row[each.term] is not None
        )
        raise NoWinnerError(f"{self.loaders[table.name].path}, row {line}: {reasons[0]}\n  {told}")


def _joined(total: Total, known: dict[Term, str]) -> str:
    return _JOININGS[total.how].format(f"CASE WHEN {known[total.counts]} THEN {known[total.each.term]} END")
