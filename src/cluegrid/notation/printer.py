"""Prints one clue or question in the notation."""

from collections.abc import Iterable

from cluegrid.errors import InputError
from cluegrid.model.category import POSITION, Number, Ref, is_flag, show_number
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, is_and, is_or
from cluegrid.model.forms import (
    Each,
    Iff,
    Linear,
    Namesake,
    Place,
    Quantified,
    Says,
    Sum,
    Term,
    Total,
    is_variable,
    variable,
)
from cluegrid.model.grid import Grid
from cluegrid.model.question import (
    CHOOSING,
    COUNTING,
    LISTING,
    Option,
    Question,
    is_listing,
    lone_place,
    measure_of,
    sums_in,
    survey_of,
)
from cluegrid.notation.arithmetic import Scope
from cluegrid.notation.parser import Notation
from cluegrid.notation.scanner import quoted, show_name


def show_clue(clue: Clue, grid: Grid) -> str:
    return _Printer(grid, {}).clue(clue)


def show_value(value: Ref) -> str:
    if isinstance(value, tuple):
        return ".".join(map(show_name, value))
    return str(value) if isinstance(value, int) else show_name(value)


def show_option(option: Option, grid: Grid) -> str:
    if option is None:
        return "otherwise"
    if isinstance(option, Clue):
        return show_clue(option, grid)
    return show_number(option) if isinstance(option, Number) else _braced(map(show_value, option))


def show_question(question: Question, grid: Grid) -> str:
    printer, mode = _Printer(grid, {}), question.mode
    without = ", ".join(
        name if name.isascii() and name.isalnum() else quoted(name) for name in question.without
    )
    if question.subject is not None and question.category is not None:
        words = [printer.place(Place(question.subject, question.category))]
    elif question.category is not None:
        asked = f"x: determined {printer.scale(question.category)}(x)"
        words = [f"all {asked}" if is_listing(question) else f"count({asked})"]
    elif mode in LISTING or mode in COUNTING:
        asked = printer.each(survey_of(question), f"{mode.split()[1]} ")
        words = [f"all {asked}" if mode in LISTING else f"count({asked})"]
    elif question.about is not None:
        total = printer.total(measure_of(question))
        words = [
            f"{mode} {total}" if mode != "count" else total + " + 0" * bool(lone_place(measure_of(question)))
        ]
    else:
        words = [{"replaces": f"replaces {without}", "count solutions": "count(solutions)"}.get(mode, mode)]
    if question.options or mode in CHOOSING:
        options = question.options.items()
        words.append(_braced(f"{show_name(label)}: {show_option(option, grid)}" for label, option in options))
    if without and mode != "replaces":
        words.append(f"without {without}")
    if question.premise is not None:
        words.append(f"given {printer.clue(question.premise)}")
    for most in sums_in(question.most):
        word, amount = ("min", Sum(()).plus(most, -1)) if most.terms[0][1] < 0 else ("max", most)
        words.append(f"given {word} {printer.total(amount)}")
    return f"{' '.join(words)}: {quoted(question.text)}"


def _braced(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def _written(clue: Clue) -> Clue:
    return clue.form if isinstance(clue, Sugar) else clue


def _is_infix(clue: Clue) -> bool:
    return isinstance(clue, Count) and len(clue.clues) > 1 and (is_and(clue) or is_or(clue))


class _Printer:
    def __init__(self, grid: Grid, scope: Scope) -> None:
        self.grid = grid
        self.scope = scope

    def clue(self, clue: Clue) -> str:
        denied = isinstance(clue, Not)
        inner = _written(clue.clue if isinstance(clue, Not) else clue)
        equals, member = ("!=", "not in") if denied else ("=", "in")
        match inner:
            case Same(a, b):
                return f"{self.value(a)} {equals} {self.value(b)}"
            case At():
                return self.at(inner, denied)
            case Gap(comparison="in"):
                return self.exact_gap(inner, equals, member)
            case Linear(total, "in", (amount,), False):
                return self.balanced(total, equals, amount)
            case Namesake(a, first, b, second):
                return f"{self.place(Place(a, first))} {equals} {self.place(Place(b, second))}"
            case _ if denied:
                return f"not ({self.clue(inner)})"
            case Gap(comparison=comparison, amounts=(amount,)):
                left, right = self.ends(inner)
                if amount == 0:
                    return f"{left} {comparison} {right}"
                return f"{left} - {right} {comparison} {show_number(amount)}"
            case Relation():
                return self.relation(inner)
            case Linear():
                return self.linear(inner)
            case Quantified(quantifier, number, each):
                counted = "" if quantifier in ("every", "some", "no") else f" {number}"
                return f"{quantifier}{counted} {self.each(each)}"
            case Iff(first, second):
                return f"{self.part(first)} iff {self.part(second)}"
            case Says(speaker, claim):
                return f"{self.value(speaker)} says {self.clue(claim)}"
        assert isinstance(inner, Count)
        return self.count(inner)

    def part(self, clue: Clue) -> str:
        is_loose = _is_infix(clue) or isinstance(_written(clue), Quantified | Iff | Says)
        return f"({self.clue(clue)})" if is_loose else self.clue(clue)

    def value(self, value: Ref) -> str:
        if isinstance(value, str) and not self.scope:
            return show_name(value)
        if isinstance(value, tuple) and is_variable(value):
            return value[1]
        first = value[0] if isinstance(value, tuple) else value
        shown = show_value(value)
        return (
            quoted(first) + shown[len(first) :] if isinstance(first, str) and first in self.scope else shown
        )

    def each(self, each: Each, lead: str = "") -> str:
        over = "" if each.over is None else f" in {self.scale(each.over)}"
        return f"{each.name}{over}: {lead}{self.inside(each).clue(each.body)}"

    def inside(self, each: Each) -> "_Printer":
        return _Printer(self.grid, self.scope | {each.name: each.over})

    def scale(self, scale: str) -> str:
        return (
            scale
            if scale == POSITION
            else quoted(scale)
            if scale.lower() in ("count", "sum")
            else show_name(scale)
        )

    def place(self, place: Place) -> str:
        if place.in_ranks and place.scale != POSITION:
            return f"rank({show_name(place.scale)}, {self.value(place.value)})"
        return f"{self.scale(place.scale)}({self.value(place.value)})"

    def is_entity(self, value: Ref) -> bool:
        """Whether, standing alone, it would be taken for its position."""
        if isinstance(value, tuple) and is_variable(value):
            return self.scope[value[1]] is None
        return not isinstance(value, int)

    def at(self, at: At, denied: bool) -> str:
        grid, ranks = self.grid, at.ranks
        is_shared = grid.is_shared(at.scale)
        if is_shared and is_flag(grid.category(at.scale)) and ranks == (2,):
            ranks, denied = (1,), not denied
        equals, member = ("!=", "not in") if denied else ("=", "in")
        if not is_shared and (not ranks or not self.is_entity(at.value)):
            return f"{self.place(Place(at.value, at.scale, True))} {member} {_braced(map(str, ranks))}"
        places = [self.value(grid.refs(at.scale)[rank - 1]) for rank in ranks]
        rest = f"{equals} {places[0]}" if len(places) == 1 else f"{member} {_braced(places)}"
        return f"{self.value(at.value)} {rest}"

    def ends(self, gap: Gap) -> tuple[str, str]:
        in_ranks = not gap.units and gap.amounts != (0,)
        if gap.scale == POSITION and gap.a in self.grid.cells and gap.b in self.grid.cells:
            return self.value(gap.a), self.value(gap.b)
        a, b = (self.place(Place(end, gap.scale, in_ranks)) for end in (gap.a, gap.b))
        if gap.scale == POSITION and not (gap.a in self.grid.members and gap.b in self.grid.members):
            return self.value(gap.a) if self.is_entity(gap.a) else a, self.value(gap.b) if self.is_entity(
                gap.b
            ) else b
        return a, self.value(gap.b) if gap.b in self.grid.members and self.grid.own_rank(
            gap.b, gap.scale
        ) else b

    def exact_gap(self, gap: Gap, equals: str, member: str) -> str:
        a, b = self.ends(gap)
        amounts = gap.amounts
        if len(amounts) == 2 and amounts[0] == -amounts[1]:
            return f"|{a} - {b}| {equals} {show_number(amounts[1])}"
        if len(amounts) != 1:
            return f"{a} - {b} {member} {_braced(map(show_number, amounts))}"
        size = show_number(max(amounts[0], -amounts[0]))
        if gap.scale != POSITION:
            step = f" {'+' if amounts[0] > 0 else '-'} {size}" if amounts[0] else ""
            return f"{a} {equals} {b}{step}"
        if amounts[0] == 0:
            return f"{a} - {b} {equals} 0"
        low, high = (b, a) if amounts[0] > 0 else (a, b)
        return f"{low} + {size} {equals} {high}"

    def relation(self, relation: Relation) -> str:
        try:
            if not self.scope and Notation(self.grid).clue(relation.label) == relation:
                return relation.label  # it came from a sum, which reads better than its table
        except InputError:
            pass
        values = ", ".join(map(self.value, relation.values))
        allowed = _braced(f"({', '.join(map(str, ranks))})" for ranks in sorted(relation.allowed))
        return f"relation {quoted(relation.label)} of {self.scale(relation.scale)}({values}) in {allowed}"

    def count(self, count: Count) -> str:
        if _is_infix(count):
            return (" and " if is_and(count) else " or ").join(map(self.part, count.clues))
        parts = [self.clue(part) for part in count.clues]
        if is_and(count) and not parts:
            quantity = "all"
        elif count.low == count.high:
            quantity = f"exactly {count.low}"
        elif count.high == len(parts):
            quantity = f"at least {count.low}"
        elif count.low == 0:
            quantity = f"at most {count.high}"
        else:
            quantity = f"between {count.low} and {count.high}"
        return f"{quantity} of ({', '.join(parts)})"

    def linear(self, linear: Linear) -> str:
        amounts = [*map(show_number, linear.amounts)]
        if linear.comparison != "in" and not linear.absolute:
            return self.balanced(linear.total, linear.comparison, linear.amounts[0])
        total = f"|{self.total(linear.total)}|" if linear.absolute else self.total(linear.total)
        if len(amounts) != 1:
            return f"{total} in {_braced(amounts)}"
        return f"{total} {'=' if linear.comparison == 'in' else linear.comparison} {amounts[0]}"

    def balanced(self, total: Sum, sign: str, amount: Number) -> str:
        """What is taken away goes to the other side."""
        left = tuple((term, times) for term, times in total.terms if times >= 0)
        right = tuple((term, -times) for term, times in total.terms if times < 0)
        return f"{self.total(Sum(left))} {sign} {self.total(Sum(right, amount - total.constant))}"

    def total(self, total: Sum) -> str:
        parts = [(self.term(term), times) for term, times in total.terms]
        parts += [("", total.constant)] if total.constant or not parts else []
        text = ""
        for term, times in parts:
            size = show_number(max(times, -times))
            shown = term if term and size == "1" else f"{size} * {term}" if term else size
            text += (" - " if times < 0 else " + ") + shown
        return text[3:] if text[1] == "+" else f"-{text[3:]}"

    def term(self, term: Term) -> str:
        if isinstance(term, Place):
            return self.place(term)
        assert isinstance(term, Total)
        each, inside = term.each, self.inside(term.each)
        if term.weight is not None:
            test = "" if each.body == Count(0, 0, ()) else f": {inside.clue(each.body)}"
            return f"sum({inside.place(term.weight)}{test})"
        own = variable(each.name)
        match each.body:
            case At(value, (rank,), scale) if (
                value == own and each.over is None and self.grid.is_shared(scale)
            ):
                category = self.grid.category(scale)
                if is_flag(category) and rank == 2:
                    return f"count(not {self.value(self.grid.refs(scale)[0])})"
                return f"count({self.value(self.grid.refs(scale)[rank - 1])})"
            case Same(value, other) if value == own != other and each.over is None and is_variable(other):
                if "count" not in (category.name for category in self.grid.declared):
                    return f"count({self.value(other)})"
        return f"count({self.each(each)})"
