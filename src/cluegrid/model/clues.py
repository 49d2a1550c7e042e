"""The clue tree. `holds` is the one definition of truth, and owes nothing to the engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cluegrid.model.category import POSITION, Number, Ref
from cluegrid.model.solution import Solution

Comparison: TypeAlias = Literal["in", "<", "<=", ">", ">="]


class Clue:
    """A condition on a solution. Join clues with `&`, `|` and `~`."""

    __slots__ = ()

    def holds(self, solution: Solution) -> bool:
        raise NotImplementedError

    def __bool__(self) -> bool:
        raise TypeError("join clues with &, | and ~: Python's and, or and not would drop one")

    def __and__(self, other: "Clue") -> "Clue":
        return all_of(self, other)

    def __or__(self, other: "Clue") -> "Clue":
        return any_of(self, other)

    def __invert__(self) -> "Clue":
        return self.clue if isinstance(self, Not) else Not(self)


@dataclass(frozen=True, slots=True)
class Same(Clue):
    """Two values belong to one entity."""

    a: Ref
    b: Ref

    def holds(self, solution: Solution) -> bool:
        return solution.together(self.a, self.b)


@dataclass(frozen=True, slots=True)
class At(Clue):
    """A value's rank on a scale is one of these."""

    value: Ref
    ranks: tuple[int, ...]
    scale: str = POSITION

    def holds(self, solution: Solution) -> bool:
        return solution.rank(self.value, self.scale) in self.ranks


@dataclass(frozen=True, slots=True)
class Gap(Clue):
    """The place of `a` less the place of `b` is "in" the amounts, or compares so with the one.

    Places are ranks or, with `units`, the scale's numbers. On a circle the gap wraps around.
    """

    a: Ref
    b: Ref
    comparison: Comparison
    amounts: tuple[Number, ...]
    scale: str = POSITION
    units: bool = False

    def holds(self, solution: Solution) -> bool:
        grid = solution._grid
        a, b = solution.rank(self.a, self.scale), solution.rank(self.b, self.scale)
        if self.scale == POSITION and grid.arrangement == "circle":
            return any((a - b - amount) % grid.size == 0 for amount in self.amounts)
        numbers = grid.numbers(self.scale)
        return self.accepts(numbers[a - 1] - numbers[b - 1] if self.units else a - b)

    def accepts(self, gap: Number) -> bool:
        match self.comparison:
            case "in":
                return gap in self.amounts
            case "<":
                return gap < self.amounts[0]
            case "<=":
                return gap <= self.amounts[0]
            case ">":
                return gap > self.amounts[0]
            case ">=":
                return gap >= self.amounts[0]


@dataclass(frozen=True, slots=True)
class Relation(Clue):
    """The ranks of some values on a scale form one of the allowed tuples."""

    label: str
    values: tuple[Ref, ...]
    allowed: frozenset[tuple[int, ...]]
    scale: str = POSITION

    def holds(self, solution: Solution) -> bool:
        return tuple(solution.rank(value, self.scale) for value in self.values) in self.allowed


@dataclass(frozen=True, slots=True)
class Not(Clue):
    clue: Clue

    def holds(self, solution: Solution) -> bool:
        return not self.clue.holds(solution)


@dataclass(frozen=True, slots=True)
class Count(Clue):
    """Between `low` and `high` of the clues hold."""

    low: int
    high: int
    clues: tuple[Clue, ...]

    def holds(self, solution: Solution) -> bool:
        return self.low <= sum(clue.holds(solution) for clue in self.clues) <= self.high


def is_and(clue: Clue) -> bool:
    return isinstance(clue, Count) and clue.low == clue.high == len(clue.clues)


def is_or(clue: Clue) -> bool:
    return isinstance(clue, Count) and clue.low == 1 and clue.high == len(clue.clues)


def conjuncts(clue: Clue) -> tuple[Clue, ...]:
    return clue.clues if isinstance(clue, Count) and is_and(clue) else (clue,)


def all_of(*clues: Clue) -> Clue:
    """Every one of the clues holds."""
    parts = tuple(dict.fromkeys(part for clue in clues for part in conjuncts(clue)))
    return parts[0] if len(parts) == 1 else Count(len(parts), len(parts), parts)


def any_of(*clues: Clue) -> Clue:
    """At least one of the clues holds."""
    parts = tuple(p for c in clues for p in (c.clues if isinstance(c, Count) and is_or(c) else [c]))
    return parts[0] if len(parts) == 1 else Count(1, max(1, len(parts)), parts)


def leaves(clue: Clue) -> Iterator[Clue]:
    if isinstance(clue, Not):
        yield from leaves(clue.clue)
    elif isinstance(clue, Count):
        for part in clue.clues:
            yield from leaves(part)
    else:
        yield clue


def values_in(clue: Clue) -> Iterator[Ref]:
    for leaf in leaves(clue):
        if isinstance(leaf, Same | Gap):
            yield from (leaf.a, leaf.b)
        elif isinstance(leaf, At):
            yield leaf.value
        elif isinstance(leaf, Relation):
            yield from leaf.values
