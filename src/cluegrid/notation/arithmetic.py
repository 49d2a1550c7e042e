"""The sides of a comparison, and the clue that comparing two of them means."""

from dataclasses import dataclass

from cluegrid.errors import NotationError
from cluegrid.model.category import POSITION, Number, Ref, exact
from cluegrid.model.clues import At, Clue, Comparison, Gap, compares
from cluegrid.model.forms import Linear, Place, Sum, Term, is_variable
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_COMBINATIONS
from cluegrid.model.predicate import Predicate

BARE = ""  # the scale of a value that stands alone, until the comparison decides it
Scope = dict[str, str | None]
"""Each variable, with the category that it runs over."""


@dataclass(frozen=True, slots=True)
class Side:
    total: Sum
    absolute: bool = False

    @classmethod
    def of(cls, term: Term) -> "Side":
        return cls(Sum(((term, 1),)))

    @property
    def number(self) -> Number | None:
        return None if self.total.terms or self.absolute else exact(self.total.constant)

    @property
    def place(self) -> Place | None:
        """The one place that is all of it."""
        terms = self.total.terms
        is_alone = len(terms) == 1 and terms[0][1] == 1 and not (self.total.constant or self.absolute)
        return terms[0][0] if is_alone and isinstance(terms[0][0], Place) else None

    @property
    def value(self) -> Ref | None:
        """The one bare value that is all of it."""
        return self.place.value if self.place and self.place.scale == BARE else None

    def plus(self, other: "Side", factor: Number = 1) -> "Side":
        if (self.absolute and other.total.terms) or other.absolute:
            raise NotationError("|…| can only stand alone, on the left, compared with a number")
        return Side(self.total.plus(other.total, factor))

    def times(self, other: "Side") -> "Side":
        if self.total.terms and other.total.terms:
            raise NotationError("one side of * must be a number")
        varying, factor = (self, other) if self.total.terms else (other, self)
        return Side(Sum(())).plus(varying, factor.total.constant)


def own_scale(value: Ref, grid: Grid, scope: Scope) -> str | None:
    """The scale of which a shared value, or a variable, is one of the values."""
    if isinstance(value, tuple) and is_variable(value):
        name = scope[value[1]]
    else:
        name = grid.qualified(value)[0] if value in grid.members else None
    return name if name and (name == POSITION or grid.category(name).numbers) else None


def on_scales(total: Sum, is_exact: bool, grid: Grid, scope: Scope) -> Sum:
    """With a scale for each bare value."""
    places = [term for term, _ in total.terms if isinstance(term, Place)]
    bare = [place.value for place in places if place.scale == BARE]
    if not bare:
        return total
    measures = {(place.scale, place.in_ranks) for place in places if place.scale != BARE}
    if len(measures) > 1:
        raise NotationError("where a comparison mixes scales, name the scale of each value, as in age(Ann)")
    owns = [own_scale(value, grid, scope) for value in bare]
    scale, in_ranks = measures.pop() if measures else (_default_scale(owns, is_exact, grid), False)
    terms = (
        (Place(term.value, scale, in_ranks) if isinstance(term, Place) else term, times)
        for term, times in total.terms
    )
    return Sum(tuple(terms), total.constant)


def _default_scale(owns: list[str | None], is_exact: bool, grid: Grid) -> str:
    named = {scale for scale in owns if scale}
    is_placed = grid.arrangement != "none"
    if len(named) == 1 and (None not in owns or not (is_placed and is_exact)):
        return named.pop()
    if is_placed:
        return POSITION
    scales = [each.name for each in grid.declared if each.numbers] + list(grid.hidden)
    if len(scales) != 1:
        raise NotationError("this puzzle has no positions: name a scale, as in age(Ann)")
    return scales[0]


def compare(
    left: Side, comparison: Comparison, amounts: list[Number], grid: Grid, scope: Scope, label: str
) -> Clue:
    """The clue that `left` is "in" the amounts, or compares so with the one amount."""
    if not left.total.terms:
        raise NotationError("the comparison names no value")
    total = on_scales(left.total, comparison == "in", grid, scope)
    linear = Linear(total, comparison, tuple(amounts), left.absolute)
    places = [term for term, _ in total.terms if isinstance(term, Place)]
    if len(places) < len(total.terms) or len({(place.scale, place.in_ranks) for place in places}) > 1:
        return linear
    scale, in_ranks = places[0].scale, places[0].in_ranks
    numbers = grid.numbers(scale)
    rank_of = {number: rank for rank, number in enumerate(numbers, 1)}
    values, factors = [place.value for place in places], [times for _, times in total.terms]

    def accepts(*places: Number) -> bool:
        parts = zip(factors, places, strict=True)
        found = total.constant + sum(times * (rank_of[p] if in_ranks else p) for times, p in parts)
        return compares(max(found, -found) if left.absolute else found, comparison, linear.amounts)

    if len(values) == 1 and scale not in grid.hidden:
        return At(values[0], tuple(rank_of[n] for n in numbers if accepts(n)), scale)
    if factors not in ([1, -1], [-1, 1]) or (left.absolute and total.constant):
        is_small = len(numbers) ** len(values) <= MAX_COMBINATIONS
        are_entities = not any(is_variable(value) or value in grid.members for value in values)
        return Predicate(label, tuple(values), accepts, scale) if is_small and are_entities else linear
    a, b = values[:: int(factors[0])]
    if not left.absolute:
        gaps = tuple(exact(amount - total.constant) for amount in amounts)
        return Gap(a, b, comparison, gaps, scale, not in_ranks)
    distances = [amount for amount in amounts if amount >= 0]
    if comparison != "in":
        possible = _distances(grid, scale, in_ranks)
        distances = [each for each in possible if compares(each, comparison, linear.amounts)]
    return Gap(a, b, "in", (*distances, *(-each for each in distances)), scale, not in_ranks)


def _distances(grid: Grid, scale: str, in_ranks: bool) -> list[Number]:
    if scale == POSITION and grid.arrangement == "circle":
        return [*range(grid.size // 2 + 1)]
    if in_ranks:
        return [*range(grid.width(scale))]
    numbers = grid.numbers(scale)
    return sorted({exact(a - b) for a in numbers for b in numbers if a >= b})
