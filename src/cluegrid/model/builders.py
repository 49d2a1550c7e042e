"""Named ways to make a clue."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from cluegrid.model.category import POSITION, Numeric, Ref, exact
from cluegrid.model.clues import At, Clue, Count, Gap, Relation, Same, any_of
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_COMBINATIONS, check_limit
from cluegrid.model.solution import Solution


def fixed(value: Ref, *ranks: int, scale: str = POSITION) -> Clue:
    """The value is at this position, or at one of these, counted from 1."""
    return At(value, ranks, scale)


def bound(a: Ref, b: Ref) -> Clue:
    """The two values belong to one entity."""
    return Same(a, b)


def adjacent(a: Ref, b: Ref, offset: int | None = None, *, scale: str = POSITION) -> Clue:
    """`b` is `offset` places after `a` (1: directly right, -1: directly left), or on either side."""
    return Gap(b, a, "in", (-1, 1) if offset is None else (offset,), scale)


def before(a: Ref, b: Ref, *, by: Numeric | None = None, scale: str = POSITION) -> Clue:
    """`a` is lower on the scale than `b`: anywhere, or `by` exactly so many of its units."""
    if by is None:
        return Gap(a, b, "<", (0,), scale)
    return Gap(b, a, "in", (exact(by),), scale, units=True)


def exactly(count: int, *clues: Clue) -> Clue:
    """So many of the clues hold."""
    return Count(count, count, clues)


def between(low: int, high: int, *clues: Clue) -> Clue:
    """From `low` to `high` of the clues hold."""
    return Count(low, high, clues)


def implies(condition: Clue, consequence: Clue) -> Clue:
    """If the first holds, so does the second."""
    return any_of(~condition, consequence)


def where(
    predicate: Callable[..., object], *values: Ref, scale: str = POSITION, label: str | None = None
) -> Clue:
    """The predicate accepts the values' numbers on the scale (their positions, by default)."""
    return Predicate(label or getattr(predicate, "__name__", "relation"), values, predicate, scale)


@dataclass(frozen=True, slots=True)
class Predicate(Clue):
    """A relation that waits for a puzzle to say which places there are."""

    label: str
    values: tuple[Ref, ...]
    accepts: Callable[..., object]
    scale: str

    def holds(self, solution: Solution) -> bool:
        numbers = solution._grid.numbers(self.scale)
        return bool(self.accepts(*(numbers[solution.rank(v, self.scale) - 1] for v in self.values)))

    def tabulated(self, grid: Grid) -> Relation:
        numbers = grid.numbers(self.scale)
        combinations = grid.size ** len(self.values)
        check_limit(combinations, MAX_COMBINATIONS, "combinations of places in one relation")
        allowed = frozenset(
            ranks
            for ranks in product(range(1, grid.size + 1), repeat=len(self.values))
            if self.accepts(*(numbers[rank - 1] for rank in ranks))
        )
        return Relation(self.label, self.values, allowed, self.scale)
