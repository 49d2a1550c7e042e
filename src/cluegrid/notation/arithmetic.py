"""Sums of places, and the clue that a comparison of two sums means."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from cluegrid.errors import NotationError
from cluegrid.model.builders import Predicate
from cluegrid.model.category import POSITION, Number, Ref, exact
from cluegrid.model.clues import At, Clue, Comparison, Gap
from cluegrid.model.grid import Grid

TESTS: dict[str, Callable[[Number, Number], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass
class Sum:
    """Multiples of some values' places, plus a constant. `measures` has each (scale, in ranks)."""

    terms: list[tuple[Ref, Number]] = field(default_factory=list)
    constant: Number = 0
    measures: set[tuple[str, bool]] = field(default_factory=set)
    absolute: bool = False

    def plus(self, other: "Sum", factor: Number = 1) -> "Sum":
        if (self.absolute and other.terms) or other.absolute:
            raise NotationError("|…| can only stand alone, on the left, compared with a number")
        terms = self.terms + [(value, times * factor) for value, times in other.terms]
        constant = exact(self.constant + other.constant * factor)
        return Sum(terms, constant, self.measures | other.measures)

    def times(self, other: "Sum") -> "Sum":
        if self.terms and other.terms:
            raise NotationError("one side of * must be a number")
        varying, factor = (self, other.constant) if self.terms else (other, self.constant)
        return Sum().plus(varying, factor)


def compare(left: Sum, comparison: Comparison, amounts: list[Number], grid: Grid, label: str) -> Clue:
    """The clue that `left` is "in" the amounts, or compares so with the one amount."""
    if not left.terms:
        raise NotationError("the comparison names no value")
    scale, in_ranks = _measure(left, grid)
    numbers = grid.numbers(scale)
    rank_of = {number: rank for rank, number in enumerate(numbers, 1)}

    def accepts(*places: Number) -> bool:
        parts = zip(left.terms, places, strict=True)
        total = left.constant + sum(t * (rank_of[p] if in_ranks else p) for (_, t), p in parts)
        total = max(total, -total) if left.absolute else total
        return total in amounts if comparison == "in" else TESTS[comparison](total, amounts[0])

    values = [value for value, _ in left.terms]
    if len(values) == 1 and scale not in grid.hidden:
        return At(values[0], tuple(rank_of[n] for n in numbers if accepts(n)), scale)
    factors = [times for _, times in left.terms]
    if factors not in ([1, -1], [-1, 1]) or (left.absolute and left.constant):
        return Predicate(label, tuple(values), accepts, scale)
    a, b = values[:: int(factors[0])]
    if not left.absolute:
        gaps = tuple(exact(amount - left.constant) for amount in amounts)
        return Gap(a, b, comparison, gaps, scale, not in_ranks)
    distances = [amount for amount in amounts if amount >= 0]
    if comparison != "in":
        possible = _distances(grid, scale, in_ranks)
        distances = [each for each in possible if TESTS[comparison](each, amounts[0])]
    return Gap(a, b, "in", (*distances, *(-each for each in distances)), scale, not in_ranks)


def _distances(grid: Grid, scale: str, in_ranks: bool) -> list[Number]:
    if scale == POSITION and grid.arrangement == "circle":
        return [*range(grid.size // 2 + 1)]
    if in_ranks:
        return [*range(grid.size)]
    numbers = grid.numbers(scale)
    return sorted({exact(a - b) for a in numbers for b in numbers if a >= b})


def _measure(total: Sum, grid: Grid) -> tuple[str, bool]:
    if len(total.measures) > 1:
        raise NotationError("one comparison can't mix scales, or ranks with units")
    if total.measures:
        return next(iter(total.measures))
    if grid.arrangement != "none":
        return POSITION, False
    scales = [c.name for c in grid.categories if c.numbers] + list(grid.hidden)
    if len(scales) != 1:
        raise NotationError("this puzzle has no positions: name a scale, as in age(Ann)")
    return scales[0], False
