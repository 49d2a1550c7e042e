"""The small language that rules compile to, and that both SQL and Z3 are made from.

Its only numbers are integers: a decimal is counted in its last place, a date in days from 1970, and a
time in microseconds. Equal terms are one object, so a repeated subexpression is computed once.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any, Literal, TypeAlias
from weakref import WeakValueDictionary

Plain: TypeAlias = Decimal | bool | str | date | datetime

EPOCH = datetime(1970, 1, 1)
Kind = Literal["number", "bool", "text", "date", "datetime"]
DAY = 86_400_000_000
YEARS = range(1900, 3000)
NO_END = date(YEARS.stop, 1, 1)  # what an empty date may stand for: later than any that can be written


@dataclass(frozen=True, eq=False)
class Term:
    """`stages` are those of the inputs that it depends on: account, total, period, or a table's."""

    op: str
    args: tuple["Term", ...]
    data: Any
    stages: frozenset[str]


@dataclass(frozen=True, slots=True)
class Typed:
    """A term with its kind.

    A number is `term` / 10^`places` / `divisor`, which is positive. Text may have known `choices`.
    """

    kind: Kind
    term: Term
    places: int = 0
    divisor: Term | None = None
    choices: tuple[str, ...] | None = None

    def plain(self, stored: Any) -> Plain:
        if self.kind == "number":
            return decimal_of(stored, self.places)
        if self.kind == "date":
            return EPOCH.date() + timedelta(days=stored)
        return EPOCH + timedelta(microseconds=stored) if self.kind == "datetime" else stored


_MADE: WeakValueDictionary[object, Term] = WeakValueDictionary()


def term(op: str, *given: Term | int | str, data: Any = None) -> Term:
    args = tuple(each if isinstance(each, Term) else term("constant", data=each) for each in given)
    if op in ("and", "or") and len(args) < 2:
        return args[0] if args else constant(op == "and")
    if op == "*" and all(each.op == "constant" for each in args):
        return constant(args[0].data * args[1].data)
    if op == "*" and constant(1) in args:
        return args[args[0] is constant(1)]
    stages = frozenset([data[0]]) if op == "input" else frozenset().union(*(each.stages for each in args))
    return _MADE.setdefault((op, args, type(data), data), Term(op, args, data, stages))


def constant(value: int | str) -> Term:
    return term("constant", data=value)


def given(stage: str, name: str, declaration: str = "") -> Term:
    """With its declaration, so that two rule files share an input only if they mean the same by it."""
    return term("input", data=(stage, name, declaration))


def decimal_of(stored: int, places: int) -> Decimal:
    """By way of text, since arithmetic would round to the context's precision."""
    return Decimal(f"{stored}e-{places}")


def days(day: date) -> int:
    return day.toordinal() - EPOCH.toordinal()


def in_order(roots: Iterable[Term], known: Container[Term] = ()) -> list[Term]:
    """Each term under the roots once, after its arguments; none of the `known`, nor what is under them."""
    found: dict[Term, None] = {}
    waiting = [(root, False) for root in reversed([*roots])]
    while waiting:
        each, is_ready = waiting.pop()
        if is_ready:
            found[each] = None
        elif each not in found and each not in known:
            waiting += [(each, True), *((arg, False) for arg in reversed(each.args))]
    return list(found)


def shown(value: Plain) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (NO_END, datetime(YEARS.stop, 1, 1)):
        return "no end"
    return format(value, "f") if isinstance(value, Decimal) else str(value)
