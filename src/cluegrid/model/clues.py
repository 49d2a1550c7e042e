"""The core of the clue tree. `holds` is the one definition of truth, and owes nothing to the engine."""

from collections.abc import Callable
from typing import ClassVar, Final, Literal, TypeAlias

from mypy_extensions import mypyc_attr

from cluegrid.model.category import POSITION, Number, Ref
from cluegrid.model.grid import Grid
from cluegrid.model.record import Record
from cluegrid.model.solution import Solution

Comparison: TypeAlias = Literal["in", "<", "<=", ">", ">="]
Renaming: TypeAlias = Callable[[Ref], Ref]


@mypyc_attr(allow_interpreted_subclasses=True)
class Clue(Record):
    """A condition on a solution. Join clues with `&`, `|` and `~`."""

    def holds(self, solution: Solution) -> bool:
        raise NotImplementedError

    def _renamed(self, rename: Renaming) -> "Clue":
        """The same clue about other values."""
        return self

    def __bool__(self) -> bool:
        raise TypeError("join clues with &, | and ~: Python's and, or and not would drop one")

    def __and__(self, other: "Clue") -> "Clue":
        return conjunction((self, other))

    def __or__(self, other: "Clue") -> "Clue":
        return disjunction((self, other))

    def __invert__(self) -> "Clue":
        return self.clue if isinstance(self, Not) else Not(self)


class Same(Clue):
    """Two values belong to one entity."""

    __match_args__: ClassVar = ("a", "b")

    def __init__(self, a: Ref, b: Ref) -> None:
        self.a: Final = a
        self.b: Final = b

    def _fields(self) -> tuple[object, ...]:
        return self.a, self.b

    def _renamed(self, rename: Renaming) -> Clue:
        return Same(rename(self.a), rename(self.b))

    def holds(self, solution: Solution) -> bool:
        return solution.together(self.a, self.b)


class At(Clue):
    """A value's rank on a scale, or among a shared category's values, is one of these."""

    __match_args__: ClassVar = ("value", "ranks", "scale")

    def __init__(self, value: Ref, ranks: tuple[int, ...], scale: str = POSITION) -> None:
        self.value: Final = value
        self.ranks: Final = ranks
        self.scale: Final = scale

    def _fields(self) -> tuple[object, ...]:
        return self.value, self.ranks, self.scale

    def _renamed(self, rename: Renaming) -> Clue:
        return At(rename(self.value), self.ranks, self.scale)

    def holds(self, solution: Solution) -> bool:
        return solution.rank(self.value, self.scale) in self.ranks


class Gap(Clue):
    """The place of `a` less the place of `b` is "in" the amounts, or compares so with the one.

    Places are ranks or, with `units`, the scale's numbers. On a circle the gap wraps around. A shared
    value of another category stands for some entity that has it.
    """

    __match_args__: ClassVar = ("a", "b", "comparison", "amounts", "scale", "units")

    def __init__(
        self,
        a: Ref,
        b: Ref,
        comparison: Comparison,
        amounts: tuple[Number, ...],
        scale: str = POSITION,
        units: bool = False,
    ) -> None:
        self.a: Final = a
        self.b: Final = b
        self.comparison: Final = comparison
        self.amounts: Final = amounts
        self.scale: Final = scale
        self.units: Final = units

    def _fields(self) -> tuple[object, ...]:
        return self.a, self.b, self.comparison, self.amounts, self.scale, self.units

    def _renamed(self, rename: Renaming) -> Clue:
        return self.between(rename(self.a), rename(self.b))

    def between(self, a: Ref, b: Ref) -> "Gap":
        return Gap(a, b, self.comparison, self.amounts, self.scale, self.units)

    def holds(self, solution: Solution) -> bool:
        grid = solution._grid
        if self.scale in grid.columns and grid.category(self.scale).numbers is None:
            return solution.together(self.a, self.b)
        for a in self._ranks(self.a, solution):
            for b in self._ranks(self.b, solution):
                if self.relates(a, b, grid):
                    return True
        return False

    def _ranks(self, end: Ref, solution: Solution) -> list[int]:
        grid = solution._grid
        end = grid.resolve(end)
        if end not in grid.members or grid.own_rank(end, self.scale):
            return [solution.rank(end, self.scale)]
        return [
            solution.rank(one, self.scale) for one in grid.refs(grid.names) if solution.together(one, end)
        ]

    def relates(self, a: int, b: int, grid: Grid) -> bool:
        """Whether it holds with its ends at these ranks."""
        if self.scale == POSITION and grid.arrangement == "circle":
            return 0 in [(a - b - amount) % grid.size for amount in self.amounts]
        if a == b and a > 0 and a == grid.none_rank(self.scale):
            return False
        if not self.units or self.amounts == (0,):
            return self.accepts(a - b)
        numbers = grid.numbers(self.scale)
        return self.accepts(numbers[a - 1] - numbers[b - 1])

    def accepts(self, gap: Number) -> bool:
        return compares(gap, self.comparison, self.amounts)


class Relation(Clue):
    """The ranks of some values on a scale form one of the allowed tuples."""

    __match_args__: ClassVar = ("label", "values", "allowed", "scale")

    def __init__(
        self, label: str, values: tuple[Ref, ...], allowed: frozenset[tuple[int, ...]], scale: str = POSITION
    ) -> None:
        self.label: Final = label
        self.values: Final = values
        self.allowed: Final = allowed
        self.scale: Final = scale

    def _fields(self) -> tuple[object, ...]:
        return self.label, self.values, self.allowed, self.scale

    def _renamed(self, rename: Renaming) -> Clue:
        return Relation(self.label, tuple([rename(each) for each in self.values]), self.allowed, self.scale)

    def holds(self, solution: Solution) -> bool:
        return tuple([solution.rank(value, self.scale) for value in self.values]) in self.allowed


class Not(Clue):
    __match_args__: ClassVar = ("clue",)

    def __init__(self, clue: Clue) -> None:
        self.clue: Final = clue

    def _fields(self) -> tuple[object, ...]:
        return (self.clue,)

    def _renamed(self, rename: Renaming) -> Clue:
        return Not(self.clue._renamed(rename))

    def holds(self, solution: Solution) -> bool:
        return not self.clue.holds(solution)


class Count(Clue):
    """Between `low` and `high` of the clues hold."""

    __match_args__: ClassVar = ("low", "high", "clues")

    def __init__(self, low: int, high: int, clues: tuple[Clue, ...]) -> None:
        self.low: Final = low
        self.high: Final = high
        self.clues: Final = clues

    def _fields(self) -> tuple[object, ...]:
        return self.low, self.high, self.clues

    def _renamed(self, rename: Renaming) -> Clue:
        return Count(self.low, self.high, tuple([clue._renamed(rename) for clue in self.clues]))

    def holds(self, solution: Solution) -> bool:
        return self.low <= len([clue for clue in self.clues if clue.holds(solution)]) <= self.high


class Weighted(Clue):
    """The weights, all above 0, of the clues that hold come to between `low` and `high`.

    Only the expansion of a sum makes one.
    """

    def __init__(self, low: int, high: int, clues: tuple[Clue, ...], weights: tuple[int, ...]) -> None:
        self.low: Final = low
        self.high: Final = high
        self.clues: Final = clues
        self.weights: Final = weights

    def _fields(self) -> tuple[object, ...]:
        return self.low, self.high, self.clues, self.weights

    def holds(self, solution: Solution) -> bool:
        held = [self.weights[at] for at, clue in enumerate(self.clues) if clue.holds(solution)]
        return self.low <= sum(held) <= self.high


class Sugar(Clue):
    """A `form` as it was written, with the `core` clue that it stands for on one grid."""

    __match_args__: ClassVar = ("form",)

    def __init__(self, form: Clue, core: Clue, grid: Grid) -> None:
        self.form: Final = form
        self.core: Final = core
        self.grid: Final = grid

    def _fields(self) -> tuple[object, ...]:
        return self.form, self.core, self.grid

    def holds(self, solution: Solution) -> bool:
        return (self.core if solution._grid is self.grid else self.form).holds(solution)


def compares(number: Number, comparison: Comparison, amounts: tuple[Number, ...]) -> bool:
    if comparison == "in":
        return number in amounts
    if comparison == "<":
        return number < amounts[0]
    if comparison == "<=":
        return number <= amounts[0]
    return number > amounts[0] if comparison == ">" else number >= amounts[0]


def is_and(clue: Clue) -> bool:
    return isinstance(clue, Count) and clue.low == clue.high == len(clue.clues)


def is_or(clue: Clue) -> bool:
    return isinstance(clue, Count) and clue.low == 1 and clue.high == len(clue.clues)


def conjuncts(clue: Clue) -> tuple[Clue, ...]:
    return clue.clues if isinstance(clue, Count) and is_and(clue) else (clue,)


def conditions(clue: Clue) -> list[Clue]:
    """The core clues that must all hold for it to."""
    if isinstance(clue, Sugar):
        return conditions(clue.core)
    if isinstance(clue, Count) and is_and(clue):
        return [piece for part in clue.clues for piece in conditions(part)]
    return [clue]


def conjunction(clues: tuple[Clue, ...]) -> Clue:
    found = [part for clue in clues for part in conjuncts(clue)]
    is_distinct = len(found) == 2 and found[0] != found[1]  # the usual case, without hashing
    parts = tuple(found) if is_distinct else tuple(dict.fromkeys(found))
    return parts[0] if len(parts) == 1 else Count(len(parts), len(parts), parts)


def disjunction(clues: tuple[Clue, ...]) -> Clue:
    parts: list[Clue] = []
    for clue in clues:
        parts += clue.clues if isinstance(clue, Count) and is_or(clue) else (clue,)
    return parts[0] if len(parts) == 1 else Count(1, max(1, len(parts)), tuple(parts))


def leaves(clue: Clue) -> list[Clue]:
    if isinstance(clue, Not):
        return leaves(clue.clue)
    if isinstance(clue, Sugar):
        return leaves(clue.core)
    if isinstance(clue, (Count, Weighted)):
        return [leaf for part in clue.clues for leaf in leaves(part)]
    return [clue]


def values_in(clue: Clue) -> list[Ref]:
    values: list[Ref] = []
    for leaf in leaves(clue):
        if isinstance(leaf, (Same, Gap)):
            values += [leaf.a, leaf.b]
        elif isinstance(leaf, At):
            values.append(leaf.value)
        elif isinstance(leaf, Relation):
            values += leaf.values
    return values


def scales_in(clue: Clue) -> set[str]:
    return {leaf.scale for leaf in leaves(clue) if isinstance(leaf, (At, Gap, Relation))}
