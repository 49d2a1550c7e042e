"""Joins a query to a lookup table. Each join gives a record one row at most, from an index made for it."""

from itertools import count

from cluegrid.rules.data.database import Database
from cluegrid.rules.data.loader import Loader
from cluegrid.rules.data.sql import Join, column_name
from cluegrid.rules.language.calls import Key, Lookup
from cluegrid.rules.language.cells import LARGEST
from cluegrid.rules.language.terms import Term

_MOST_TRIED = 24  # bands for one key that are tried in turn; more are searched
_PAIR = 1 << 31  # two rows' numbers are kept as one: -(first * _PAIR + last)


def rows_in(stored: int) -> tuple[int, int]:
    return divmod(-stored, _PAIR)


class Lookups:
    def __init__(self, database: Database, loaders: dict[str, Loader]) -> None:
        self.database, self.loaders = database, loaders
        self.indexes: dict[object, tuple[str, list[int], bool]] = {}
        self.names = (f"index{number}" for number in count())

    def join(self, integer: str, each: Term, name: str, values: list[str]) -> Join:
        is_known = " AND ".join(["true", *(f"{value} IS NOT NULL" for value in values)])
        if each.op == "listed":
            return self._membership(each.data, name, values, is_known)
        lookup: Lookup = each.data
        if lookup not in self.indexes:
            self.indexes[lookup] = self._indexed(lookup)
        index, lengths, is_searched = self.indexes[lookup]
        parts = [f"{name}j{length}" for length in lengths]
        clauses = ""
        for part, length in zip(parts, lengths, strict=True):
            tests = [
                _test(key, at, value, part, length, is_searched)
                for at, (key, value) in enumerate(zip(lookup.keys, values, strict=True))
            ]
            rows = f"(FROM {index} WHERE size = {length})"
            clauses += f" {'ASOF ' * is_searched}LEFT JOIN {rows} {part} ON {' AND '.join(tests) or 'true'}"

        def first(column: str, otherwise: str) -> str:
            branches = " ".join(f"WHEN {part}.found <> 0 THEN {part}.{column}" for part in parts)
            return f"CASE {branches} ELSE {otherwise} END"

        cells = []
        for column in self.loaders[lookup.table].columns:
            cell = first(own := column_name(column.value.term), "NULL")
            cells.append(
                f"CAST({cell} AS {integer}) AS {name}_{own}"
                if column.value.kind == "number"
                else f"{cell} AS {name}_{own}"
            )
        return Join(clauses, f"CASE WHEN {is_known} THEN {first('found', '0')} END", cells)

    def _indexed(self, lookup: Lookup) -> tuple[str, list[int], bool]:
        """Its name, the lengths of its prefixes from the longest, and whether it has too many bands to try.

        Each key's bands are cut where any starts or ends, so that no two pieces overlap.
        """
        loader, name = self.loaders[lookup.table], next(self.names)
        keys, columns = [*enumerate(lookup.keys)], [column_name(each.value.term) for each in loader.columns]
        bands = [(at, key) for at, key in keys if key.how == "band"]
        group = ", ".join(["size", *(f"k{at}" for at, key in keys if key.how != "band")])
        size = next((f"length({column_name(key.column)})" for _, key in keys if key.how == "prefix"), "0")
        ends = [f"{_scaled(key.column, key.factor)} AS k{at}" for at, key in keys]
        ends += [
            f"{_scaled(key.high, key.high_factor)} + {int(key.includes_high)} AS h{at}"
            for at, key in bands
            if key.high
        ]
        rows = f"(SELECT {', '.join(['*', f'{size} AS size', *ends])} FROM {loader.stored})"
        joined, tests = f"(SELECT DISTINCT {group} FROM {rows})", ["true"]
        for at, key in bands:
            points = " UNION ".join(
                f"SELECT DISTINCT {group}, {end}{at} AS from{at} FROM {rows}"
                for end in "kh"[: 1 + bool(key.high)]
            )
            following = f"lead(from{at}, 1, {9 * LARGEST}) OVER (PARTITION BY {group} ORDER BY from{at})"
            joined += f" JOIN (SELECT *, {following} AS to{at} FROM ({points})) USING ({group})"
            is_alone = len(bands) == 1 and not key.high
            tests += [
                f"r.k{at} {'=' if is_alone else '<='} from{at}",
                *[f"from{at} < r.h{at}"] * bool(key.high),
            ]
        piece = ", ".join(
            [
                *(f"p.{each}" for each in group.split(", ")),
                *(f"p.{end}{at}" for at, _ in bands for end in ("from", "to")),
            ]
        )
        tests += [f"r.{each} = p.{each}" for each in group.split(", ")]
        latest = ", ".join([*(f"r.k{at} DESC" for at, key in bands if not key.high), "r.size"])
        fitting = (
            f"SELECT {piece}, line, {', '.join(columns)} FROM (FROM {joined}) p LEFT JOIN {rows} r "
            f"ON {' AND '.join(tests)} "
            f"QUALIFY rank() OVER (PARTITION BY {piece} ORDER BY {latest}) = 1"
        )
        found = (
            "CASE count(line) WHEN 0 THEN 0 WHEN 1 THEN min(line) "
            f"ELSE -(min(line) * {_PAIR} + max(line)) END"
        )
        values = ", ".join(
            f"CASE WHEN count(line) = 1 THEN any_value({each}) END AS {each}" for each in columns
        )
        self.database.rows(
            f"CREATE TABLE {name} AS SELECT {piece}, {found} AS found, {values} FROM ({fitting}) p "
            f"GROUP BY {piece}"
        )
        sizes = self.database.rows(
            f"SELECT size, max(pieces) FROM (SELECT size, count(*) AS pieces FROM {name} GROUP BY {group}) "
            "GROUP BY size"
        )
        is_searched = len(bands) == 1 and max((most for _, most in sizes), default=0) > _MOST_TRIED
        return name, sorted((size for size, _ in sizes), reverse=True) or [0], is_searched

    def _membership(
        self, listed: tuple[str, tuple[Term, ...]], name: str, values: list[str], is_known: str
    ) -> Join:
        if listed not in self.indexes:
            self.indexes[listed] = self._with_decoys(*listed), [], False
        tests = " AND ".join(
            f"{value} = {name}j.{column_name(column)}"
            for value, column in zip(values, listed[1], strict=True)
        )
        clause = f" LEFT JOIN {self.indexes[listed][0]} {name}j ON {tests}"
        return Join(
            clause,
            f"CASE WHEN {is_known} THEN {name}j.is_real IS true END",
            [f"{name}j.is_real AS {name}_real"],
        )

    def _with_decoys(self, table: str, terms: tuple[Term, ...]) -> str:
        """Each row also with an id's leading zeros changed. A match with only that is worth a warning."""
        loader, name = self.loaders[table], next(self.names)
        owner = loader.table.account and loader.table.account.name
        ids = [
            column_name(c.value.term)
            for c in loader.columns
            if c.value.term in terms and c.type == "id" and c.name != owner
        ]
        parts = [f"SELECT *, true AS is_real FROM {loader.stored}"] + [
            f"SELECT * REPLACE ({changed} AS {each}), false FROM {loader.stored} WHERE ltrim({each}, "
            "'0') != ''"
            for each in ids
            for changed in (f"ltrim({each}, '0')", f"'0' || {each}")
        ]
        columns = ", ".join(map(column_name, terms))
        self.database.rows(
            f"CREATE TABLE {name} AS SELECT {columns}, bool_or(is_real) AS is_real "
            f"FROM ({' UNION ALL '.join(parts)}) GROUP BY ALL"
        )
        return name


def _scaled(column: Term, factor: int) -> str:
    """So that "no end" stays within 64 bits."""
    name = column_name(column)
    return name if factor == 1 else f"least({name}, {8 * LARGEST // factor}) * {factor}"


def _test(key: Key, at: int, value: str, part: str, length: int, is_searched: bool) -> str:
    if key.how == "band":
        return f"{value} >= {part}.from{at}" + f" AND {value} < {part}.to{at}" * (not is_searched)
    return f"left({value}, {length}) = {part}.k{at}" if key.how == "prefix" else f"{value} = {part}.k{at}"
