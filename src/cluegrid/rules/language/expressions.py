"""Type-checks an expression in Python's syntax, and turns it into a term. Nothing is ever evaluated."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from functools import reduce
from itertools import pairwise

from cluegrid.errors import unknown_name
from cluegrid.rules.faults import RuleError
from cluegrid.rules.language import arithmetic
from cluegrid.rules.language.arithmetic import MOST_PLACES, ROUNDINGS, aligned, floor_of, remainder, whole
from cluegrid.rules.language.schema import Table
from cluegrid.rules.language.terms import DAY, YEARS, Kind, Term, Typed, constant, days, term

_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_PARTS_OF_DAY: dict[str, Callable[[Term], Term]] = {
    "year": lambda day: term("quotient", term("month", day), 12),
    "month": lambda day: term("+", remainder(term("month", day), 12), 1),
    "day": lambda day: term("day", day),
    "weekday": lambda day: term("+", remainder(term("+", day, 3), 7), 1),
}
_PARTS_OF_TIME = {"hour": (DAY // 24, 24), "minute": (DAY // 1440, 60)}
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_SLIPS = {
    r"(?<![\w.])[\d.]+%": "% is the remainder; write 10 percent as 0.10",
    r"\d{4}-\d\d-\d\d": "write a date as date('2026-03-01')",
}
_OTHER_FUNCTIONS = (
    "min",
    "max",
    "abs",
    "int",
    "len",
    "date",
    "months_between",
    "days_between",
    "add_days",
    "add_months",
)
_TOTALS = ("sum", "count", "count_distinct")
_KINDS = {
    "number": "a number",
    "bool": "a condition",
    "text": "text",
    "date": "a date",
    "datetime": "a date and time",
}


@dataclass(frozen=True, slots=True)
class Scope:
    """`name` gives what a name, or `table.column`, stands for. `functions` need more than values."""

    name: Callable[[str], Typed]
    tables: dict[str, Table]
    functions: Mapping[str, Callable[["Expression", ast.Call], Typed]]


def alike(values: list[Typed]) -> tuple[list[Term], Typed]:
    """The terms of values of one kind, on one footing, and a `Typed` for any of them."""
    kinds = [*dict.fromkeys(value.kind for value in values)]
    if len(kinds) > 1:
        advice = ": take the day of the time with date(…)" if {*kinds} == {"date", "datetime"} else ""
        raise RuleError(f"{_KINDS[kinds[0]]} and {_KINDS[kinds[1]]} don't mix{advice}")
    if kinds == ["number"]:
        tops, places, divisor = aligned(*values)
        return tops, Typed("number", tops[0], places, divisor)
    is_closed = all(value.choices is not None for value in values)
    choices = tuple(dict.fromkeys(c for value in values for c in value.choices or ())) if is_closed else None
    return [value.term for value in values], Typed(kinds[0], values[0].term, choices=choices)


def like(pattern: Typed, value: Term) -> Typed:
    return Typed(pattern.kind, value, pattern.places, pattern.divisor, pattern.choices)


class Expression:
    def __init__(self, source: str, scope: Scope) -> None:
        code = _QUOTED.sub("''", source)
        for slip, advice in _SLIPS.items():
            if re.search(slip, code):
                raise RuleError(f'in "{source[:200]}": {advice}')
        tidy = re.sub(rf"({_QUOTED.pattern})|[\xa0\u3000]", lambda match: match[1] or " ", source)
        self.source, self.scope = f"(\n{unicodedata.normalize('NFC', tidy)}\n)", scope
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self.source, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            if re.search("[^=!<>]=[^=]", code) and "sum_before" not in code and "lookup" not in code:
                raise RuleError(f'in "{source[:200]}": to compare, write ==') from None
            raise RuleError(
                f'"{source[:200]}" is not an expression: {getattr(error, "msg", "too deep")}'
            ) from None

    def value(self, node: ast.expr | None = None) -> Typed:
        """With no fraction left in it."""
        found = self.typed(node or self.tree)
        if found.divisor:
            raise RuleError("it divides, so it must say how to round, as in round_half_up(…, 2)")
        return found

    def conditions(self) -> list[tuple[str, Term]]:
        """The parts that "and" joins, each with its own words."""
        tree = self.tree
        parts = tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
        return [(self.words(part), self.of_kind("bool", part).term) for part in parts]

    def words(self, node: ast.expr) -> str:
        return " ".join((ast.get_source_segment(self.source, node) or "").split())

    def of_kind(self, kind: Kind, node: ast.expr) -> Typed:
        found = self.typed(node)
        if found.kind != kind:
            raise RuleError(f'"{self.words(node)}" is {_KINDS[found.kind]}, where {_KINDS[kind]} is needed')
        return found

    def typed(self, node: ast.expr) -> Typed:
        match node:
            case ast.Constant(bool(truth)):
                return Typed("bool", constant(truth))
            case ast.Name("true" | "false" as truth):
                return Typed("bool", constant(truth == "true"))
            case ast.Constant(str(text)):
                return Typed("text", constant(text), choices=(text,))
            case ast.Constant(int() | float()) if re.fullmatch(r"[\d_]{0,24}\.?\d{0,18}", self.words(node)):
                return arithmetic.number(
                    Decimal(self.words(node).replace("_", ""))
                )  # never by way of a float
            case ast.Name(name):
                return self.scope.name(name)
            case ast.Attribute(ast.Name(table), column):
                return self.scope.name(f"{table}.{column}")
            case ast.UnaryOp(ast.Not(), inner):
                return Typed("bool", term("not", self.of_kind("bool", inner).term))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, inner):
                return arithmetic.multiply(
                    whole(constant(-1 if isinstance(sign, ast.USub) else 1)), self.of_kind("number", inner)
                )
            case ast.BoolOp(join, parts):
                terms = [self.of_kind("bool", part).term for part in parts]
                return Typed("bool", term("and" if isinstance(join, ast.And) else "or", *terms))
            case ast.BinOp(
                left, ast.Add() | ast.Sub() | ast.Mult() | ast.Div() | ast.FloorDiv() | ast.Mod() as op, right
            ):
                return self._calculated(op, self.of_kind("number", left), self.of_kind("number", right))
            case ast.Compare(first, ops, others):
                links = zip(ops, pairwise([first, *others]), strict=True)
                return Typed("bool", term("and", *(self._compared(op, *ends) for op, ends in links)))
            case ast.IfExp(test, yes, no):
                terms, pattern = alike([self.typed(yes), self.typed(no)])
                return like(pattern, term("if", self.of_kind("bool", test).term, *terms))
            case ast.Subscript(text, part):
                return Typed("text", term("slice", self.of_kind("text", text).term, data=self._span(part)))
            case ast.Call(ast.Name(name)) if name in self.scope.functions:
                return self.scope.functions[name](self, node)
            case ast.Call(ast.Name(name), _, [keyword, *_]) if name not in _TOTALS:
                self._known(name)
                raise RuleError(f'{name} takes no "{keyword.arg}="; to compare, write ==')
            case ast.Call(ast.Name(name), args):
                return self._called(name, args)
            case ast.Call(ast.Attribute(text, "isdigit"), [], []):
                return Typed("bool", term("isdigit", self.of_kind("text", text).term))
            case ast.Call(ast.Attribute(text, "startswith" | "endswith" as test), [ends], []):
                subject, options = (
                    self.of_kind("text", text).term,
                    ends.elts if isinstance(ends, ast.Tuple) else [ends],
                )
                return Typed(
                    "bool",
                    term("or", *(term(test, subject, self.of_kind("text", end).term) for end in options)),
                )
        raise RuleError(f'"{self.words(node)}" is not something that a rule can say')

    def _calculated(self, op: ast.operator, a: Typed, b: Typed) -> Typed:
        if isinstance(op, ast.Add | ast.Sub):
            return arithmetic.add("+" if isinstance(op, ast.Add) else "-", a, b)
        if not isinstance(op, ast.Mult) and b.term is constant(0):
            raise RuleError("it divides by zero")
        result = arithmetic.multiply(a, b) if isinstance(op, ast.Mult) else arithmetic.divide(a, b)
        if result.places > MOST_PLACES:
            raise RuleError(f"it has more than {MOST_PLACES} decimal places: round a part of it")
        if isinstance(op, ast.Mult | ast.Div):
            return result
        times = arithmetic.rounded("floor", result)
        return (
            times if isinstance(op, ast.FloorDiv) else arithmetic.add("-", a, arithmetic.multiply(times, b))
        )

    def _compared(self, op: ast.cmpop, left: ast.expr, right: ast.expr) -> Term:
        if isinstance(op, ast.In | ast.NotIn):
            member = self._member(left, right)
            return member if isinstance(op, ast.In) else term("not", member)
        sides = [self.typed(left), self.typed(right)]
        terms, pattern = alike(sides)
        sign = _COMPARISONS.get(type(op))
        if sign is None or (pattern.kind in ("text", "bool") and sign not in ("==", "!=")):
            raise RuleError(f"{_KINDS[pattern.kind]} can't be compared in that way")
        for known, other in (sides, sides[::-1]):
            if (
                known.choices
                and known.term.op != "constant"
                and other.term.op == "constant"
                and other.term.data not in known.choices
            ):
                raise RuleError(unknown_name("choice", other.term.data, known.choices).message)
        return term(sign, *terms)

    def _member(self, item: ast.expr, group: ast.expr) -> Term:
        if isinstance(group, ast.Tuple | ast.List | ast.Set):
            return term("or", *(self._compared(ast.Eq(), item, option) for option in group.elts))
        name = self.words(group)
        if not isinstance(group, ast.Name) or group.id not in self.scope.tables:
            unknown = unknown_name("lookup table", name, self.scope.tables).message
            raise RuleError(f'"in" takes a list or a table, but {unknown}')
        columns = [column.value for column in self.scope.tables[group.id].columns.values()]
        parts = item.elts if isinstance(item, ast.Tuple) else [item]
        if len(parts) != len(columns):
            raise RuleError(f'"in {name}" needs one value for each of its {len(columns)} columns')
        values = [self.value(part) for part in parts]
        if any(value.places > column.places for value, column in zip(values, columns, strict=True)):
            raise RuleError(f'a value has more decimal places than its column in "{name}"')
        return term(
            "listed",
            *(alike([*pair])[0][0] for pair in zip(values, columns, strict=True)),
            data=(group.id, tuple(column.term for column in columns)),
        )

    def _span(self, part: ast.expr) -> tuple[int | None, int | None]:
        if not isinstance(part, ast.Slice):
            at = self._integer(part)
            return at, at + 1 or None
        if part.step:
            raise RuleError("a slice can't have a step")
        start, stop = (None if end is None else self._integer(end) for end in (part.lower, part.upper))
        return start, stop

    def _integer(self, node: ast.expr) -> int:
        if not re.fullmatch(r"-?[0-9]{1,4}", self.words(node)):
            raise RuleError(f'"{self.words(node)}" must be a plain whole number')
        return int(self.words(node))

    def day(self, node: ast.expr) -> Term:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            try:
                if (day := date.fromisoformat(node.value)).year in YEARS:
                    return constant(days(day))
            except ValueError:
                pass
            raise RuleError(f'"{node.value}" is not a date such as 2026-03-01')
        found = self.typed(node)
        return (
            floor_of(found.term, constant(DAY))
            if found.kind == "datetime"
            else self.of_kind("date", node).term
        )

    def _called(self, name: str, args: list[ast.expr]) -> Typed:
        match name, args:
            case _, [value, *more] if name in ROUNDINGS and len(more) < 2:
                places = self._integer(more[0]) if more else 0
                if not 0 <= places <= MOST_PLACES:
                    raise RuleError(f"{name} rounds to from 0 to {MOST_PLACES} places")
                return arithmetic.rounded(name, self.of_kind("number", value), places)
            case "round", _:
                raise RuleError("say which way a half goes: round_half_up or round_half_even")
            case "min" | "max", [_, _, *_]:
                terms, pattern = alike([*map(self.typed, args)])
                if pattern.kind not in ("text", "bool"):
                    sign = "<" if name == "min" else ">"
                    return like(pattern, reduce(lambda a, b: term("if", term(sign, a, b), a, b), terms))
            case "abs", [value]:
                return arithmetic.absolute(self.of_kind("number", value))
            case "int" | "len", [text]:
                return whole(term(name, self.of_kind("text", text).term))
            case "date", [value]:
                return Typed("date", self.day(value))
            case _, [value] if name in _PARTS_OF_DAY:
                return whole(_PARTS_OF_DAY[name](self.day(value)))
            case _, [value] if name in _PARTS_OF_TIME:
                unit, cycle = _PARTS_OF_TIME[name]
                return whole(remainder(floor_of(self.of_kind("datetime", value).term, constant(unit)), cycle))
            case "days_between", [first, last]:
                return whole(term("-", self.day(last), self.day(first)))
            case "months_between", [first, last]:
                return whole(term("-", term("month", self.day(last)), term("month", self.day(first))))
            case "add_days" | "add_months", [start, number]:
                count = self.value(number)
                if count.kind != "number" or count.places:
                    raise RuleError(f"{name} takes a date and a whole number")
                return Typed("date", term("+" if name == "add_days" else name, self.day(start), count.term))
            case "min" | "max", [_]:
                raise RuleError(f"{name} of one value is a total: put it under [totals]")
        self._known(name)
        raise RuleError(f"{name} can't take these arguments")

    def _known(self, name: str) -> None:
        known = (*ROUNDINGS, *_PARTS_OF_DAY, *_PARTS_OF_TIME, *_OTHER_FUNCTIONS, *self.scope.functions)
        if name in _TOTALS:
            raise RuleError(f"{name} is a total: give it a name of its own under [totals]")
        if name not in known:
            guess = get_close_matches(name.lower(), known, 1, 0.75)
            advice = (
                f'did you mean "{guess[0]}"?' if guess else f"the functions are {', '.join(sorted(known))}"
            )
            raise RuleError(f'there is no function "{name}"; {advice}')
