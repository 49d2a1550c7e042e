"""What an expression can ask of whole tables: a value that is looked up, a running total, a total."""

import ast
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from cluegrid.errors import unknown_name
from cluegrid.rules.faults import RuleError
from cluegrid.rules.language.arithmetic import whole
from cluegrid.rules.language.expressions import Expression, alike, like
from cluegrid.rules.language.schema import Band, Column, Table
from cluegrid.rules.language.terms import DAY, Term, Typed, constant, given, term

Joining = Literal["sum", "max", "min", "count_distinct"]


class Key(NamedTuple):
    """How one value is matched. The columns are multiplied by their factors, to be on the value's footing."""

    how: Literal["exact", "prefix", "band"]
    column: Term
    shown: Typed  # of any value for it
    factor: int = 1
    high: Term | None = None
    high_factor: int = 1
    includes_high: bool = False


class Lookup(NamedTuple):
    """The data of a "row" term, whose value is the row's number: 0 for none, and below 0 for two."""

    table: str
    keys: tuple[Key, ...]


def lookup(expression: Expression, call: ast.Call) -> Typed:
    match call.args:
        case [ast.Attribute(ast.Name(name), wanted)]:
            table = expression.scope.tables.get(name)
        case _:
            raise RuleError(
                "write a lookup as in lookup(prices.rate, plan=plan), with a table, its column and the keys"
            )
    if table is None:
        raise RuleError(unknown_name("lookup table", name, expression.scope.tables).message)
    given_keys = {str(keyword.arg): keyword.value for keyword in call.keywords}
    default = given_keys.pop("default", None)
    for column in (wanted, *given_keys):
        if column not in table.columns:
            raise RuleError(f"{name}: {unknown_name('column', column, table.columns).message}")
    bands = {band.low.name: band for band in table.bands}
    for needed in (*bands, *([table.prefix.name] if table.prefix else [])):
        if needed not in given_keys:
            raise RuleError(f'a lookup in {name} needs a value for "{needed}", as in {needed}=…')
    order = sorted(given_keys, key=lambda column: [*bands].index(column) if column in bands else -1)
    keyed = [
        _keyed(expression, given_keys[each], table.columns[each], bands.get(each), table) for each in order
    ]
    row = term("row", *(value for value, _ in keyed), data=Lookup(name, tuple(key for _, key in keyed)))
    result = table.columns[wanted].value
    found = like(result, term("cell", row, data=result.term))
    if default is None:
        return found
    (fallback, own), pattern = alike([expression.value(default), found])
    return like(pattern, term("if", term("==", row, 0), fallback, own))


def _keyed(
    expression: Expression, node: ast.expr, column: Column, band: Band | None, table: Table
) -> tuple[Term, Key]:
    own, high = column.value, band and band.high and band.high.value
    value = Typed("date", expression.day(node)) if own.kind == "date" else expression.value(node)
    if (own.kind, value.kind) == ("datetime", "date"):
        value = Typed("datetime", term("*", value.term, DAY))
    if own.choices and value.term.op == "constant" and value.term.data not in own.choices:
        raise RuleError(unknown_name("choice", value.term.data, own.choices).message)
    (aligned, *_), pattern = alike([value, own, *([high] if high else [])])
    shown, factor = like(pattern, own.term), 10 ** (pattern.places - own.places)
    if band is None:
        return aligned, Key("prefix" if column is table.prefix else "exact", own.term, shown, factor)
    high_factor = 10 ** (pattern.places - high.places) if high else 1
    return aligned, Key(
        "band", own.term, shown, factor, high.term if high else None, high_factor, band.includes_high
    )


def running(table: Table, counts: Term, expression: Expression, call: ast.Call) -> Typed:
    """Over the account's earlier records for which `counts` holds: by time, tie-break, then row."""
    name = expression.words(call.func)
    options = _options(call, "per")
    if name == "sum_before" and len(call.args) == 1:
        expression.of_kind("number", call.args[0])
        amount = expression.value(call.args[0])
    elif name == "count_before" and len(call.args) < 2:
        amount = whole(
            term("if", expression.of_kind("bool", call.args[0]).term, 1, 0) if call.args else constant(1)
        )
    else:
        raise RuleError("a running total is sum_before(amount), count_before(condition) or count_before()")
    per = options.get("per")
    groups = [
        expression.value(each).term
        for each in (per.elts if isinstance(per, ast.Tuple) else [per] if per else [])
    ]
    assert table.date is not None
    order = [each.value.term for each in (table.date, *table.tie_break)]
    return like(amount, term("before", term("if", counts, amount.term, 0), *groups, *order, data=len(groups)))


@dataclass(frozen=True, slots=True)
class Total:
    """`how` joins `each` over a table's records for which `counts` holds. Of none, it is `default`."""

    formula: str
    table: str
    how: Joining
    each: Typed
    counts: Term
    default: Term
    typed: Typed

    @property
    def needed(self) -> Term:
        """Null for a record that should count, but can't be computed."""
        return term("or", term("not", self.counts), term("==", self.each.term, self.each.term))


def total(name: str, expression: Expression, table: Table, counts: Term) -> Total:
    call = expression.tree
    if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)):
        raise RuleError(_TOTALS)
    how, options = call.func.id, _options(call, "where", "default")
    args = [
        each
        for each in call.args
        if not (how == "count" and expression.words(each) == table.name and table.name not in table.columns)
    ]
    if "where" in options:
        counts = term("and", counts, expression.of_kind("bool", options["where"]).term)
    if how == "count" and len(args) < 2:
        how, each = (
            "sum",
            whole(term("if", expression.of_kind("bool", args[0]).term, 1, 0) if args else constant(1)),
        )
    elif how in ("sum", "max", "min", "count_distinct") and len(args) == 1:
        each = expression.value(args[0])
    else:
        raise RuleError(_TOTALS)
    kinds = {"sum": ("number",), "count_distinct": (each.kind,)}.get(how, ("number", "date", "datetime"))
    if each.kind not in kinds:
        expression.of_kind("number", args[0])
    result, default = whole(each.term) if how == "count_distinct" else each, constant(0)
    if "default" in options and how in ("max", "min"):
        fallback = expression.value(options["default"])
        if not fallback.term.stages <= {"account", "period"}:
            raise RuleError("a default stands for no records, so it can't use one")
        (own, default), result = alike([each, fallback])
        each = like(result, own)
    elif "default" in options or result.kind != "number":
        raise RuleError('only max and min take "default=", and those of dates need it')
    meaning = repr((table.name, how, id(each.term), id(counts), id(default)))
    return Total(
        expression.words(call),
        table.name,
        cast(Joining, how),
        each,
        counts,
        default,
        like(result, given("total", name, meaning)),
    )


_TOTALS = "a total is sum(amount), count(condition), count(), max(value), min(value) or count_distinct(value)"


def _options(call: ast.Call, *allowed: str) -> dict[str, ast.expr]:
    for keyword in call.keywords:
        if keyword.arg not in allowed:
            listed = " and ".join(f"{each}=" for each in allowed)
            raise RuleError(f'there is no "{keyword.arg}=" here, only {listed}; to compare, write ==')
    return {str(keyword.arg): keyword.value for keyword in call.keywords}
