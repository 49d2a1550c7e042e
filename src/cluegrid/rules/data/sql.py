"""Terms as DuckDB's SQL. No word of a user's is ever part of it: names are made up, and text is in hex."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from cluegrid.errors import need
from cluegrid.rules.language.terms import Term, in_order

CSV_OPTIONS = "auto_detect = false, hive_partitioning = false, buffer_size = 4000000"
_SETTINGS = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "memory_limit": "600MB",
}
_OPTIMIZERS = {"unused_columns", "column_lifetime", "expression_rewriter", "top_n"}
_DATE = "(DATE '1970-01-01' + CAST({0} AS INTEGER))"
_FORMS = {
    "not": "(NOT {0})",
    "if": "CASE WHEN {0} THEN {1} WHEN NOT {0} THEN {2} END",
    "quotient": "({0} // {1})",
    "nonzero": "NULLIF({0}, 0)",
    "month": f"(12 * year({_DATE}) + month({_DATE}) - 1)",
    "day": f"day({_DATE})",
    "add_months": f"(CAST({_DATE} + to_months(CAST({{1}} AS INTEGER)) AS DATE) - DATE '1970-01-01')",
    "len": "length({0})",
    "isdigit": "regexp_full_match({0}, '[0-9]+')",
    "int": "CASE WHEN regexp_full_match({0}, '[0-9]+') THEN CAST({0} AS {integer}) END",
    "startswith": "starts_with({0}, {1})",
    "endswith": "ends_with({0}, {1})",
}
_INFIX = {"and": "AND", "or": "OR", "==": "="} | {
    sign: sign for sign in ("+", "-", "*", "!=", "<", "<=", ">", ">=")
}
_REPEATS_ITS_FIRST = ("if", "month", "int", "slice", "pick")
_JOINED = ("listed", "row")
_DEEPEST = 40  # operations in one expression


def connect(**settings: object) -> Any:
    database = need("duckdb", "rules").connect(config=_SETTINGS | settings)
    # The queries are already planned. Other optimizers undo the layers, which repeats work exponentially, or
    # take a CSV file for small and hash all of its records.
    others = {name for (name,) in database.execute("FROM duckdb_optimizers()").fetchall()} - _OPTIMIZERS
    database.execute(
        f"SET disabled_optimizers = '{','.join(sorted(others))}'; SET enable_progress_bar_print = false"
    )
    return database


def text_literal(text: str) -> str:
    return f"decode(from_hex('{text.encode(errors='replace').hex()}'))"


def literal(value: object, integer: str) -> str:
    if isinstance(value, str):
        return text_literal(value)
    return str(value) if isinstance(value, bool) else f"CAST('{value}' AS {integer})"


def column_name(source: Term) -> str:
    return "c" + hashlib.sha256(repr(source.data).encode()).hexdigest()[:12]


class Join(NamedTuple):
    """What a lookup adds to a layer: its `clauses`, its own `value`, and `more` columns."""

    clauses: str
    value: str
    more: list[str]


class Query:
    """Adds columns to a source, in layers, so that each term is computed once.

    `known` has the SQL for the terms so far. `join` makes a lookup, from its term, its name and its keys.
    `near_misses` has, for each `in` made, its table and SQL for whether it hit a row only by changed zeros.
    """

    def __init__(
        self,
        source: str,
        known: dict[Term, str],
        integer: str,
        join: Callable[[Term, str, list[str]], Join],
        prefix: str,
    ) -> None:
        self.sql = source
        self.known = dict(known)
        self.integer = integer
        self.join = join
        self.prefix = prefix
        self.near_misses: list[tuple[str, str]] = []

    def add(self, wanted: Iterable[Term]) -> list[str]:
        """The SQL for each term, over the columns of `sql`."""
        roots = list(wanted)
        terms = in_order(roots, self.known)
        uses = Counter(arg for each in terms for arg in each.args) + Counter(roots * 2)
        for each in terms:
            uses.update(
                each.args
                if each.op in (*_JOINED, "sole", "before")
                else each.args[: each.op in _REPEATS_ITS_FIRST]
            )
        levels, depths = Counter[Term](), Counter[Term]()
        layers: dict[int, list[Join]] = {}
        for each in terms:
            levels[each] = max((levels[arg] for arg in each.args), default=0)
            depths[each] = 1 + max((depths[arg] for arg in each.args), default=0)
            name, args = f"{self.prefix}{len(self.known)}", [self.known[arg] for arg in each.args]
            made = self.join(each, name, args) if each.op in _JOINED else Join("", self._text(each, args), [])
            text = made.value
            if each.op in (*_JOINED, "before") or (each.args and (uses[each] > 1 or depths[each] > _DEEPEST)):
                layers.setdefault(levels[each], []).append(made._replace(value=f"{text} AS {name}"))
                levels[each], depths[each], text = levels[each] + 1, 0, name
            self.near_misses += [(each.data[0], f"{name}_real IS false")] if each.op == "listed" else []
            self.known[each] = text
        for _, layer in sorted(layers.items()):
            columns = ", ".join(column for each in layer for column in (each.value, *each.more))
            self.sql = f"(SELECT s.*, {columns} FROM {self.sql} s{''.join(each.clauses for each in layer)})"
        return [self.known[root] for root in roots]

    def _text(self, each: Term, args: list[str]) -> str:
        if each.op in _INFIX:
            return "(" + f" {_INFIX[each.op]} ".join(args) + ")"
        match each.op:
            case "constant":
                return literal(each.data, self.integer)
            case "cell":
                return f"{args[0]}_{column_name(each.data)}"
            case "before":
                groups, order = args[1 : 1 + each.data], args[1 + each.data :]
                window = f"PARTITION BY {', '.join(['account', *groups])} ORDER BY {', '.join(order)}, line"
                return (
                    f"CAST(sum({args[0]}) OVER ({window} ROWS UNBOUNDED PRECEDING) - {args[0]} AS "
                    f"{self.integer})"
                )
            case "slice":
                start, stop = (
                    default
                    if end is None
                    else str(end)
                    if end >= 0
                    else f"greatest(length({args[0]}) - {-end}, 0)"
                    for end, default in zip(each.data, ("0", f"length({args[0]})"), strict=True)
                )
                return f"substr({args[0]}, {start} + 1, greatest({stop} - {start}, 0))"
            case "sole":
                count = _sum([f"CAST({arg} AS INTEGER)" for arg in args])
                branches = " ".join(f"WHEN {arg} THEN {at}" for at, arg in enumerate(args))
                return f"CASE WHEN {count} = 1 THEN CASE {branches} END END"
            case "pick":
                branches = " ".join(f"WHEN {args[0]} = {at} THEN {arg}" for at, arg in enumerate(args[1:]))
                return f"CASE {branches} END"
        return _FORMS[each.op].format(*args, integer=self.integer)


def _sum(parts: list[str]) -> str:
    """Balanced, since the parser limits depth."""
    half = len(parts) // 2
    return f"({_sum(parts[:half])} + {_sum(parts[half:])})" if half else parts[0]
