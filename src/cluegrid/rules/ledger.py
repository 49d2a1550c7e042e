"""One rule file on one period's data, in DuckDB: one pass over the records, then the bills."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any, TypeVar

from cluegrid.errors import InputError
from cluegrid.rules.blaming import FAULTS, fault_in, why_not
from cluegrid.rules.database import Database
from cluegrid.rules.faults import NoWinnerError
from cluegrid.rules.loading import Checker, hoped
from cluegrid.rules.rulebook import PERIOD, PathLike, Rulebook
from cluegrid.rules.schema import Table
from cluegrid.rules.sources import Source
from cluegrid.rules.sql import Query, column_name, literal
from cluegrid.rules.terms import YEARS, Term, days, in_order, shown

T = TypeVar("T")


def days_of(period: str) -> range:
    match = re.fullmatch(r"(\d{4})[-/.年]?(\d\d?)月?", str(period).strip())
    if not match or not 1 <= int(match[2]) <= 12 or int(match[1]) not in YEARS:
        raise InputError(f'the period "{period}" should be a month, such as 2026-03')
    first = date(int(match[1]), int(match[2]), 1)
    return range(days(first), days((first + timedelta(days=31)).replace(day=1)))


class Ledger:
    """After `settle`, `records` and `bills` are queries to which more terms can be added."""

    def __init__(
        self, book: Rulebook, data: PathLike, period: str, database: Database, name: str = "t"
    ) -> None:
        self.book, self.database, self.name = book, database, name
        self.period = days_of(period)
        self.sources = {name: Source(table, Path(data)) for name, table in book.tables.items()}
        self.warnings = book.warnings()
        self.integer = "BIGINT"
        accounts = Checker(self.sources[book.accounts.name], None, self.period)
        self.keys = accounts.keys
        self._store(accounts, f"{name}_accounts")
        self.lookups: dict[str, tuple[str, list[str]]] = {}
        for at, table in enumerate(t for t in book.tables.values() if t not in (book.accounts, book.records)):
            if not self._store_unaided(table, f"{name}_{at}"):
                checker = Checker(self.sources[table.name], self.keys, self.period)
                self._store(checker, f"{name}_{at}")
                self.warnings += checker.strangers
            self.lookups[table.name] = self._with_decoys(table, f"{name}_{at}")

    def _with_decoys(self, table: Table, name: str) -> tuple[str, list[str]]:
        """Each row also with an id's leading zeros changed. A match with only that is worth a warning."""
        columns = [column_name(column.value.term) for column in table.columns.values()]
        ids = [
            n
            for n, c in zip(columns, table.columns.values(), strict=True)
            if c.type == "id" and c.name != table.account
        ]
        parts = [f"SELECT *, true AS is_real FROM {name}"] + [
            f"SELECT * REPLACE ({changed} AS {each}), false FROM {name} WHERE ltrim({each}, '0') != ''"
            for each in ids
            for changed in (f"ltrim({each}, '0')", f"'0' || {each}")
        ]
        every = " UNION ALL ".join(parts)
        rows = f"SELECT {', '.join(columns)}, bool_or(is_real) AS is_real FROM ({every}) GROUP BY ALL"
        self.database.rows(f"CREATE TABLE {name}_lookup AS {rows}")
        return f"{name}_lookup", columns

    def _checked(self, checker: Checker, name: str) -> str:
        doing = f"checking {checker.source.path.name}"
        return checker.checked(
            self.database.scratch / f"{name}.csv", lambda: self.database.progress(doing, None)
        )

    def _store(self, checker: Checker, name: str) -> None:
        self.database.rows(f"CREATE OR REPLACE TABLE {name} AS FROM {self._checked(checker, name)}")

    def _store_unaided(self, table: Table, name: str) -> bool:
        if (typed := hoped(self.sources[table.name])) is None:
            return False
        odd = [f"{column_name(column.value.term)} IS NULL" for column in table.columns.values()]
        if table.account:
            owner, key = column_name(table.columns[table.account].value.term), column_name(self.book.key.term)
            odd.append(f"{owner} NOT IN (SELECT {key} FROM {self.name}_accounts)")
        try:
            self.database.rows(f"CREATE TABLE {name} AS FROM {typed}")
            return not self.database.rows(f"SELECT 1 FROM {name} WHERE {' OR '.join(odd)} LIMIT 1")
        except self.database.errors.Error:
            return False

    def settle(self, numbered: bool = False, account: str | None = None) -> None:
        """With `numbered`, each record knows its row. With an `account`, only that one is billed."""
        source, errors = self.sources[self.book.records.name], self.database.errors
        self.only = "true"
        typed = None if numbered and account is None else hoped(source)
        try:
            is_plain = typed is not None and self._total(typed)
        except errors.Error:
            is_plain = False  # the careful way will say what is wrong, or cope with it
        self.only = only = "true" if account is None else f"account = {self.keys[account]}"
        if numbered or not is_plain:
            checker = Checker(source, self.keys, self.period, account if is_plain else None)
            clean = self._checked(checker, f"{self.name}_records")
            if not self._widening(lambda: self._total(clean)):
                self._raise_first("record", self.records([]), self.in_period)
        self._widening(lambda: self._raise_first("bill", self.bills(), only))
        bills = self.bills()
        bills.add(value.typed.term for value in self.book.values["bill"].values())
        for table, missed in bills.near_misses:
            self._warn_of_zeros(table, bills, missed)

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
                "a number in the rules' arithmetic grew past 38 digits: round a part of it"
            ) from None

    def _inputs(self, table: Table) -> dict[Term, str]:
        integer = self.integer
        inputs = {PERIOD.term: literal(self.period.start, integer)}
        for column in table.columns.values():
            name = column_name(column.value.term)
            inputs[column.value.term] = (
                f"CAST({name} AS {integer})" if column.value.kind == "number" else name
            )
        return inputs

    def records(self, wanted: list[Term]) -> Query:
        """What depends on the account alone is computed once for each account, before the join."""
        book = self.book
        roots = [book.day["record"], *wanted, *(value.typed.term for value in book.values["record"].values())]
        terms = in_order(roots)
        known = self._inputs(book.accounts)
        accounts = Query(
            f"(SELECT * RENAME (line AS account) FROM {self.name}_accounts)",
            known,
            self.integer,
            self.lookups,
            "a",
        )
        accounts.add(
            each for each in terms if each.stages <= {"account", "period"} and "account" in each.stages
        )
        owner = column_name(book.records.columns[book.records.account or ""].value.term)
        key = column_name(book.key.term)
        joined = f"(SELECT * FROM {self.typed} r LEFT JOIN {accounts.sql} a ON {owner} = {key})"
        query = Query(
            joined,
            accounts.known | self._inputs(book.records),
            self.integer,
            self.lookups,
            "r",
        )
        query.near_misses += accounts.near_misses
        day = query.add(roots)[0]
        self.in_period = f"({day} >= {self.period.start} AND {day} < {self.period.stop} AND {self.only})"
        return query

    def _total(self, typed: str) -> bool:
        """False if some record has a bad cell, no account, or no value."""
        book, self.typed = self.book, typed
        amounts = [total.each.term for total in book.totals.values()]
        query = self.records(amounts)
        needed = ["account", *query.add([*amounts, *(v.typed.term for v in book.values["record"].values())])]
        unread = " OR ".join(f"{column_name(c.value.term)} IS NULL" for c in book.records.columns.values())
        failed = f"{unread} OR ({self.in_period} AND ({' OR '.join(f'{each} IS NULL' for each in needed)}))"
        sums = "".join(f", sum({query.known[each]}) AS t{at}" for at, each in enumerate(amounts))
        sums += "".join(f", bool_or({missed}) AS m{at}" for at, (_, missed) in enumerate(query.near_misses))
        self.database.rows(
            f"CREATE OR REPLACE TABLE {self.name}_totals AS "
            f"SELECT CASE WHEN {self.in_period} THEN account END AS owner, "
            f"count(*) AS records, bool_or({failed}) AS failed{sums} FROM {query.sql} GROUP BY owner",
            "billing",
        )
        counts = "count(*) FILTER (failed), sum(records) FILTER (owner IS NOT NULL), sum(records)"
        [(failures, inside, every)] = self.database.rows(f"SELECT {counts} FROM {self.name}_totals")
        self.inside, self.outside = inside or 0, (every or 0) - (inside or 0)
        for at, (table, _) in enumerate(query.near_misses if not failures else ()):
            self._warn_of_zeros(table, self.bills(), f"m{at}")
        return not failures

    def _warn_of_zeros(self, table: str, bills: Query, missed: str) -> None:
        key = column_name(self.book.key.term)
        [(count, first)] = self.database.rows(f"SELECT count(*), min({key}) FROM {bills.sql} WHERE {missed}")
        warning = (
            f"some ids would be in {table} but for leading zeros, which may have been lost "
            f'(accounts: {count:,}, such as "{first}")'
        )
        self.warnings += [warning] * (count > 0 and warning not in self.warnings)

    def bills(self) -> Query:
        book, integer = self.book, self.integer
        known = self._inputs(book.accounts)
        known |= {
            t.typed.term: f"CAST(coalesce(t{at}, 0) AS {integer})"
            for at, t in enumerate(book.totals.values())
        }
        joined = f"{self.name}_accounts LEFT JOIN {self.name}_totals ON line = owner"
        return Query(f"(SELECT *, line AS account FROM {joined})", known, integer, self.lookups, "b")

    def fetch(
        self, query: Query, terms: list[Term], where: str, most: int | None = None
    ) -> list[tuple[int, dict[Term, Any]]]:
        """Each row's number in its file, and its values, in that order."""
        columns, limit = ", ".join(query.add(terms)), f" LIMIT {most}" if most else ""
        with self.overflowing():
            rows = self.database.rows(
                f"SELECT line, {columns} FROM {query.sql} WHERE {where} ORDER BY line{limit}"
            )
        return [(line, dict(zip(terms, cells, strict=True))) for line, *cells in rows]

    def _raise_first(self, stage: str, query: Query, where: str) -> None:
        book = self.book
        values = list(book.values[stage].values())
        totals = book.totals if stage == "record" else {}
        needed = [*(value.typed.term for value in values), *(total.each.term for total in totals.values())]
        columns = query.add(needed)
        failed = " OR ".join(["false", *(f"{each} IS NULL" for each in columns)])
        # Counting each value makes DuckDB compute it, so that an overflow shows here and not later.
        counts = "".join(f", count({each})" for each in columns)
        if not self.database.rows(f"SELECT bool_or({failed}){counts} FROM {query.sql} WHERE {where}")[0][0]:
            return
        table = book.records if stage == "record" else book.accounts
        tables = dict.fromkeys((table.name, book.accounts.name))
        cells = {name: c.value for each in tables for name, c in book.tables[each].columns.items()}
        cells |= {name: total.typed for name, total in book.totals.items() if stage == "bill"}
        wanted = [
            *needed,
            *(each.term for each in cells.values()),
            *(r.wins for v in values for r in v.rules),
        ]
        risky = [each for each in in_order(needed) if each.op in FAULTS]
        [(line, row)] = self.fetch(
            query,
            [*wanted, *risky, *(arg for each in risky for arg in each.args)],
            f"{where} AND ({failed})",
            1,
        )
        reasons = [why_not(value, row) for value in values if row[value.typed.term] is None]
        reasons += [
            f"the total {name} {fault_in(total.each.term, row)}"
            for name, total in totals.items()
            if row[total.each.term] is None
        ]
        told = ", ".join(f"{name} = {shown(each.plain(row[each.term]))}" for name, each in cells.items())
        raise NoWinnerError(f"{self.sources[table.name].path}, row {line}: {reasons[0]}\n  {told}")
