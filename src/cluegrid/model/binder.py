"""Checks a clue against a grid, and puts it in the one form that everything else expects."""

from typing import Final

from cluegrid.errors import InputError, UnknownNameError, unknown_name
from cluegrid.model.category import POSITION, Number, Ref, exact
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar
from cluegrid.model.expansion import Expander
from cluegrid.model.forms import (
    HONEST,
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
from cluegrid.model.limits import MAX_NESTING, check_nesting
from cluegrid.model.predicate import Predicate

_COMPARISONS: Final = ("in", "<", "<=", ">", ">=")
_QUANTIFIERS: Final = ("every", "some", "no", "exactly", "at least", "at most")


def bind(clue: Clue, grid: Grid) -> Clue:
    return Binder(grid).clue(clue, 0)


class Binder:
    """A form comes back as `Sugar`; but within a quantifier as it is, for the quantifier to expand."""

    def __init__(self, grid: Grid) -> None:
        self.grid: Final = grid
        self.scope: Final[list[Ref]] = []
        self.expander: Final = Expander(grid)

    def clues(self, clues: tuple[object, ...], ids: tuple[str, ...]) -> tuple[Clue, ...]:
        bound: list[Clue] = []
        try:
            for clue in clues:
                bound.append(self.clue(clue, 0))
        except InputError as error:
            raise type(error)(f"clue {ids[len(bound)]}: {error.message}") from None
        return tuple(bound)

    def clue(self, clue: object, depth: int) -> Clue:
        if depth > MAX_NESTING:
            check_nesting(depth)
        if isinstance(clue, Same):
            return self.same(self.value(clue.a, True), self.value(clue.b, True))
        if isinstance(clue, Gap):
            return self.gap(clue)
        if isinstance(clue, At):
            return self.at(clue)
        if isinstance(clue, Not):
            inner = self.clue(clue.clue, depth + 1)
            return inner.clue if isinstance(inner, Not) else Not(inner)
        if isinstance(clue, Count):
            if not 0 <= clue.low <= clue.high:
                raise InputError(f"between {clue.low} and {clue.high} clues can't hold")
            return Count(clue.low, clue.high, tuple([self.clue(part, depth + 1) for part in clue.clues]))
        if isinstance(clue, Relation):
            return self.relation(clue)
        if isinstance(clue, Sugar):
            is_ready = clue.grid is self.grid and not self.scope
            return clue if is_ready else self.clue(clue.form, depth)
        if isinstance(clue, Predicate):
            return self.relation(clue.tabulated(self.grid))
        return self.sugared(self.form(clue, depth + 1))

    def sugared(self, form: Clue) -> Clue:
        return form if self.scope else Sugar(form, self.expander.expand(form), self.grid)

    def form(self, clue: object, depth: int) -> Clue:
        if isinstance(clue, Says):
            if HONEST not in self.grid.members and HONEST not in self.grid.cells:
                raise UnknownNameError(f'"says" needs the value "{HONEST}": declare it with @flag {HONEST}')
            return Says(self.value(clue.speaker), self.part(clue.claim, depth))
        if isinstance(clue, Linear):
            amounts = checked_amounts(clue.comparison, clue.amounts)
            if self.grid.arrangement == "circle" and is_gap_in_seats(clue):
                raise InputError("on a circle a gap in seats wraps around, which a sum doesn't: use adjacent")
            return Linear(self.total(clue.total, depth), clue.comparison, amounts, clue.absolute)
        if isinstance(clue, Iff):
            return Iff(self.part(clue.a, depth), self.part(clue.b, depth))
        if isinstance(clue, Quantified):
            if clue.quantifier not in _QUANTIFIERS:
                raise unknown_name("quantifier", clue.quantifier, _QUANTIFIERS)
            if clue.number < 0:
                raise InputError(f"{clue.quantifier} {clue.number} can't hold")
            return Quantified(clue.quantifier, clue.number, self.each(clue.each, depth))
        if isinstance(clue, Namesake):
            first, second = self.grid.category(clue.first), self.grid.category(clue.second)
            if set(first.named).isdisjoint(second.named):
                raise InputError(f'"{first.name}" and "{second.name}" have no value in common')
            return Namesake(self.value(clue.a), clue.first, self.value(clue.b), clue.second)
        raise InputError(f"{clue!r} is not a clue")

    def part(self, clue: Clue, depth: int, name: str = "") -> Clue:
        """A part of a form is expanded with it."""
        self.scope.append(variable(name))
        try:
            return self.clue(clue, depth)
        finally:
            self.scope.pop()

    def each(self, each: Each, depth: int) -> Each:
        over = each.over or self.grid.names
        if over in self.grid.hidden:
            self.check_numbered(over)
        if over in self.grid.columns and None in self.grid.category(over).values:
            raise InputError(f'a quantifier can\'t run over "{over}", since some of its values have no name')
        self.expander.range_of(over)
        if not (each.name.isidentifier() and each.name.isascii()):
            raise InputError(f'"{each.name}" is no name for a variable: use a letter, such as x')
        return Each(each.name, each.over, self.part(each.body, depth, each.name))

    def total(self, total: Sum, depth: int) -> Sum:
        terms = [(self.term(term, depth), plain(times)) for term, times in total.terms]
        return Sum(tuple(terms), plain(total.constant))

    def term(self, term: Term, depth: int) -> Term:
        if isinstance(term, Place):
            self.check_numbered(term.scale)
            return Place(self.value(term.value), term.scale, term.in_ranks)
        assert isinstance(term, Total)
        if term.weight is not None:
            self.check_numbered(term.weight.scale)
            if term.weight.value != variable(term.each.name):
                raise InputError("a sum adds up the places of its variable, as in sum(price(x): x = red)")
        return Total(self.each(term.each, depth), term.weight)

    def value(self, value: Ref, any_group: bool = False) -> Ref:
        if isinstance(value, str) and value in self.grid.cells:
            return value
        if is_variable(value):
            if value not in self.scope:
                raise UnknownNameError("a variable stands outside its quantifier")
            return value
        value = self.grid.resolve(value)
        if not any_group and value in self.grid.members:
            category, name = self.grid.qualified(value)
            if name not in self.grid.category(category).values:
                raise InputError(f'a group of "{category}" that has no name can only follow = or !=')
        return value

    def is_group(self, value: Ref) -> bool:
        return len(self.grid.shared) > 0 and value in self.grid.members

    def same(self, a: Ref, b: Ref) -> Clue:
        if self.is_group(b) or self.is_group(a):
            a, b = (a, b) if self.is_group(b) else (b, a)
            layer, level = self.grid.members[b]
            return self.placed(At(a, (level + 1,), self.grid.shared[layer].name))
        if isinstance(b, int):
            return Same(b, a) if is_variable(a) else At(a, (b,))
        return At(b, (a,)) if isinstance(a, int) and not is_variable(b) else Same(a, b)

    def placed(self, at: At) -> Clue:
        return self.sugared(at) if self.is_group(at.value) else at

    def at(self, at: At) -> Clue:
        if not self.grid.is_shared(at.scale):
            self.check_numbered(at.scale)
        for rank in at.ranks:
            self.grid.check_rank(rank, at.scale)
        ranks = at.ranks if len(at.ranks) < 2 else tuple(sorted(set(at.ranks)))
        return self.placed(At(self.value(at.value), ranks, at.scale))

    def check_numbered(self, scale: str) -> None:
        if scale != POSITION or self.grid.arrangement == "none":
            self.grid.numbers(scale)
            if scale in self.grid.hidden:
                raise InputError(f'the hidden scale "{scale}" has no numbers: it can only be compared')

    def gap(self, gap: Gap) -> Clue:
        grid, scale = self.grid, gap.scale
        amounts = checked_amounts(gap.comparison, gap.amounts)
        is_level = len(amounts) == 1 and amounts[0] == 0
        is_equality = is_level and gap.comparison == "in" and scale != POSITION
        if is_equality and scale in grid.columns and grid.category(scale).numbers is None:
            return self.same(self.value(gap.a), self.value(gap.b))
        if not (is_level and scale in grid.hidden) and not (is_equality and grid.is_shared(scale)):
            self.check_numbered(scale)
        if scale == POSITION and grid.arrangement == "circle" and gap.comparison != "in":
            raise InputError("a circle has no before or after: give the number of seats")
        units = gap.units and scale != POSITION and not is_level
        bound = Gap(self.value(gap.a), self.value(gap.b), gap.comparison, amounts, scale, units)
        is_form = (
            self.is_group(bound.a) or self.is_group(bound.b) or (is_equality and grid.none_rank(scale) > 0)
        )
        return self.sugared(bound) if is_form else bound

    def relation(self, relation: Relation) -> Clue:
        self.check_numbered(relation.scale)
        label, allowed = relation.label, relation.allowed
        if not relation.values or {len(ranks) for ranks in allowed} - {len(relation.values)}:
            raise InputError(f'the relation "{label}" needs values, and a rank for each')
        for rank in {rank for ranks in allowed for rank in ranks}:
            self.grid.check_rank(rank, relation.scale)
        values = tuple([self.expander.entity(self.value(value)) for value in relation.values])
        return Relation(label, values, allowed, relation.scale)


def is_gap_in_seats(clue: Linear) -> bool:
    terms = clue.total.terms
    seats = [times for term, times in terms if isinstance(term, Place) and term.scale == POSITION]
    return len(terms) == 2 and sorted(seats) == [-1, 1] and not (clue.absolute and clue.total.constant)


def plain(number: Number) -> Number:
    return number if isinstance(number, int) else exact(number)


def checked_amounts(comparison: str, amounts: tuple[object, ...]) -> tuple[Number, ...]:
    """In rising order, each once."""
    found: list[Number] = []
    in_order = True
    for amount in amounts:
        number = amount if isinstance(amount, int) else exact(amount)  # type: ignore[arg-type]
        in_order = in_order and not (found and found[-1] >= number)
        found.append(number)
    if not in_order:
        found = sorted(set(found))
    if comparison != "in" and (comparison not in _COMPARISONS or len(found) != 1):
        raise InputError('a gap is "in" some amounts, or <, <=, > or >= one amount')
    return tuple(found)
