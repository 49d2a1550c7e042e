"""SQL for a column's values. The plainest spelling, and that of the first rows, are read outright.

About the others `CellReader` is asked: once for each way of writing a number, each hour, and each other cell.
"""

import csv
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Literal

from cluegrid.rules.data.database import Database
from cluegrid.rules.data.sources import SPACES
from cluegrid.rules.data.sql import CSV_OPTIONS, column_name, text_literal
from cluegrid.rules.language.cells import NO, YES, BadCellError, CellReader, currency_of
from cluegrid.rules.language.schema import Column
from cluegrid.rules.language.terms import DAY, EPOCH, NO_END, YEARS, Kind, days

TYPES = {"text": "VARCHAR", "bool": "BOOLEAN"}
_MINUTE = DAY // 1440
_TIME = "^([^:]*):([0-5][0-9])(?::([0-5][0-9])(?:[.,]([0-9]{1,9}))?)?([^0-9:.,].*)?$"
_TIME_PARTS = ["head", "minute", "second", "part", "tail"]
_DAYS = [
    *(
        mark.join(parts)
        for parts in (("%Y", "%m", "%d"), ("%d", "%m", "%Y"), ("%m", "%d", "%Y"))
        for mark in "-/."
    ),
    "%Y年%m月%d日",
]
_CLOCKS = (" %H:%M:%S", "", " %H:%M", "T%H:%M:%S", " %I:%M:%S %p", " %I:%M %p")


class Spelling:
    """Until it `has_learnt`, it gives null for any cell that is not plain."""

    def __init__(
        self, column: Column, cell: str, has_points: bool, first: list[str], database: Database
    ) -> None:
        self.column, self.database = column, database
        self.has_points = column.point == "." if column.point else has_points
        self.name, self.raw = column_name(column.value.term), cell
        self.kind = column.value.kind
        self.has_learnt = False
        self.by_pattern: str | None = None
        self.by_cell: str | None = None
        self.patterns: list[str] = []
        self.currencies: set[str] = set()
        self.reader = CellReader(column, lambda: self.patterns, has_points)
        self.known: dict[str, int | str] = {}
        reader = CellReader(column, lambda: first, has_points)
        for each in first if self.kind in ("date", "datetime") or column.type in ("bool", "choice") else ():
            with suppress(BadCellError):
                self.known[each] = reader.read(each.strip())
        self.forms = _forms(self.known, self.kind) if self.kind in ("date", "datetime") else []

    @property
    def has_patterns(self) -> bool:
        return self.kind in ("number", "date", "datetime")

    @property
    def cell(self) -> str:
        """Its name in the layer that `parts` makes."""
        return f"{self.name}_cell" if self.has_learnt else self.raw

    def parts(self) -> list[str]:
        if not self.has_learnt:
            return []
        is_padded = (
            f"NOT (left({self.raw}, 1) BETWEEN '!' AND '~' AND right({self.raw}, 1) BETWEEN '!' AND '~')"
        )
        cell = f"CASE WHEN {is_padded} THEN trim({self.raw}, {text_literal(SPACES)}) ELSE {self.raw} END"
        time = f"regexp_extract({self.cell}, '{_TIME}', {_TIME_PARTS}) AS {self.name}_time"
        return [f"{cell} AS {self.cell}", *[time] * (self.kind in ("date", "datetime"))]

    @property
    def pattern(self) -> str:
        """A number with its digits above 1 made 1, or a time at its full hour."""
        if self.kind == "number":
            return f"translate({self.cell}, '23456789', '11111111')"
        time = f"{self.name}_time"
        return f"CASE WHEN {time}.minute = '' THEN {self.cell} ELSE {time}.head || ':00' || {time}.tail END"

    def joins(self) -> str:
        keys = ((self.by_pattern, self.pattern), (self.by_cell, self.cell))
        return "".join(f" LEFT JOIN {table} ON {key} = {table}.spelt" for table, key in keys if table)

    def value(self, is_checked_later: bool = False) -> str:
        """An account's cell `is_checked_later`, by finding the account."""
        if not self.has_learnt:
            return f"NULLIF({self.raw}, '')" if is_checked_later else self._plain()
        ways = [] if self.has_patterns else [self._plain()]
        if (table := self.by_pattern) and self.kind == "number":
            digits = f"TRY_CAST(regexp_replace({self.cell}, '[^0-9]', '', 'g') AS BIGINT)"
            ways.append(f"{digits} // {table}.divisor * {table}.meant")
        elif table:
            minute, second, part = (f"{self.name}_time.{each}" for each in ("minute", "second", "part"))
            seconds = (
                f"60 * coalesce(TRY_CAST({minute} AS BIGINT), 0) + coalesce(TRY_CAST({second} AS BIGINT), 0)"
            )
            micro = f"CASE WHEN {part} = '' THEN 0 ELSE CAST(rpad({part}, 6, '0') AS BIGINT) END"
            ways.append(f"{table}.meant" + f" + 1000000 * ({seconds}) + {micro}" * (self.kind == "datetime"))
        return f"coalesce({', '.join([*ways, *[f'{self.by_cell}.meant'] * bool(self.by_cell), 'NULL'])})"

    def _plain(self) -> str:
        """Null for all that `CellReader` might read in another way."""
        column, cell, places = self.column, self.cell, self.column.value.places
        if column.type in ("bool", "choice"):
            usual: dict[str, int | str] = {each: each for each in column.value.choices or ()}
            usual = usual or {each: int(each in YES) for each in (*YES[:3], *NO[:3])}
            spelt: dict[int | str, list[str]] = {}
            for each, meant in {**self.known, **usual}.items():
                spelt.setdefault(meant, []).append(text_literal(each))
            branches = " ".join(
                f"WHEN {cell} IN ({', '.join(cells)}) "
                f"THEN {text_literal(meant) if isinstance(meant, str) else bool(meant)}"
                for meant, cells in spelt.items()
            )
            return f"CASE {branches} END"
        if self.kind == "text":
            pattern = (
                r"\+?[0-9A-Za-z_-]+" if column.type == "id" else r"[^\pZ\pC\pM\x22]([^\pC\pM]*[^\pZ\pC\pM])?"
            )
            return f"CASE WHEN regexp_full_match({cell}, '{pattern}') THEN {cell} END"
        if self.kind == "number" and not places:
            number = f"TRY_CAST({cell} AS {'UINTEGER' if column.type == 'count' else 'INTEGER'})"
            return f"CASE WHEN CAST({number} AS VARCHAR) = {cell} THEN CAST({number} AS BIGINT) END"
        if self.kind == "number":
            # Up to 15 digits come back whole from a float, and it is several times faster than a decimal.
            fraction = places if self.has_points else min(places, 2)
            pattern = rf"-?[0-9]{{1,{min(9, 15 - places)}}}(\.[0-9]{{1,{fraction}}})?"
            number = f"CAST(CAST({cell} AS DOUBLE) * {10**places} AS BIGINT)"
            return f"CASE WHEN regexp_full_match({cell}, '{pattern}') THEN {number} END"
        moment = f"try_strptime({cell}, {self.forms})"
        return (
            f"epoch_us({moment})"
            if self.kind == "datetime"
            else f"CAST({moment} AS DATE) - DATE '1970-01-01'"
        )

    def checked(self, value: str) -> str:
        """SQL takes any year, and an "infinity"."""
        if self.has_learnt or self.kind not in ("date", "datetime"):
            return value
        unit = DAY if self.kind == "datetime" else 1
        first, stop = unit * days(NO_END.replace(year=YEARS.start)), unit * days(NO_END)
        return f"CASE WHEN {value} >= {first} AND {value} < {stop} THEN {value} END"

    def learn_patterns(self, patterns: list[str]) -> None:
        self.patterns = patterns
        self.currencies = {sign for each in patterns if self.kind == "number" and (sign := currency_of(each))}
        rows = []
        for pattern in patterns:
            with suppress(BadCellError):
                rows += self._factor(pattern) if self.kind == "number" else self._hour(pattern)
        self.by_pattern = self._stored("pattern", rows, "BIGINT")

    def _factor(self, pattern: str) -> list[tuple[str, int, int]]:
        """By which the digits alone give the value. An exponent's digits would mislead."""
        digits = re.sub("[^0-9]", "", pattern)
        if not digits or re.search(r"[^\W01元]", pattern):
            return []
        factor = Fraction(int(self.reader.read(pattern)), int(digits) or 1)
        return [(pattern, factor.numerator, factor.denominator)]

    def _hour(self, pattern: str) -> list[tuple[str, int, int]]:
        """Not one within which the day or a zone's clocks change."""
        start, end = (int(self.reader.read(each)) for each in (pattern, pattern.replace(":00", ":59", 1)))
        return (
            [(pattern, start, 1)]
            if end - start == 59 * _MINUTE * (self.kind == "datetime" and ":00" in pattern)
            else []
        )

    def learn_cells(self, cells: Iterable[str]) -> None:
        rows: list[tuple[str, int | str, int]] = []
        for cell in cells:
            with suppress(BadCellError):
                rows += [(cell, self.reader.read(cell.strip()), 1)] if cell.strip() else []
        self.by_cell = self._stored("cells", rows, TYPES.get(self.kind, "BIGINT"))

    def _stored(
        self, kind: Literal["pattern", "cells"], rows: Iterable[tuple[str, int | str, int]], meant: str
    ) -> str:
        name = f"{self.name}_{kind}"
        path = self.database.scratch / f"{name}.csv"
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
        options = (
            f"{CSV_OPTIONS}, header = false, "
            f"columns = {{'spelt': 'VARCHAR', 'meant': '{meant}', 'divisor': 'BIGINT'}}"
        )
        self.database.rows(
            f"CREATE OR REPLACE TABLE {name} AS FROM read_csv({text_literal(str(path))}, {options})"
        )
        return name


def _forms(known: dict[str, int | str], kind: Kind) -> list[str]:
    """ISO's, after the one other that gives the `known` cells their values. 3/3/2026 alone would fit two."""
    unit = timedelta(microseconds=1) if kind == "datetime" else timedelta(days=1)

    def fits(form: str) -> bool:
        try:
            return all(
                (datetime.strptime(cell, form) - EPOCH) // unit == meant for cell, meant in known.items()
            )
        except ValueError:
            return False

    fitting = [day + clock for day in _DAYS for clock in _CLOCKS if fits(day + clock)]
    return [*dict.fromkeys([*fitting * (len(fitting) == 1), *(_DAYS[0] + clock for clock in _CLOCKS[:4])])]
