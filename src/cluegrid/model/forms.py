"""Clues as people write them: quantifiers, counts, sums and speech.

Each has a meaning of its own here, by which the tests judge its `expansion`.
"""

from typing import ClassVar, Final, Literal, TypeAlias

from cluegrid.model.category import NONE, Number, Ref
from cluegrid.model.clues import Clue, Comparison, Renaming, compares
from cluegrid.model.record import Record
from cluegrid.model.solution import Solution

HONEST: Final = "honest"
Quantifier: TypeAlias = Literal["every", "some", "no", "exactly", "at least", "at most"]


def variable(name: str) -> Ref:
    """No category has an empty name, so this is no value's name."""
    return "", name


def is_variable(value: Ref) -> bool:
    return isinstance(value, tuple) and value[0] == ""


class Each(Record):
    """A clue about a variable, which runs `over` a category's values; over the entities if that is None."""

    def __init__(self, name: str, over: str | None, body: Clue) -> None:
        self.name: Final = name
        self.over: Final = over
        self.body: Final = body

    def _fields(self) -> tuple[object, ...]:
        return self.name, self.over, self.body

    def renamed(self, rename: Renaming) -> "Each":
        return Each(self.name, self.over, self.body._renamed(self.sparing(rename)))

    def sparing(self, rename: Renaming) -> Renaming:
        own = variable(self.name)
        return lambda value: value if value == own else rename(value)

    def giving(self, value: Ref) -> Renaming:
        own = variable(self.name)
        return lambda other: value if other == own else other

    def about(self, value: Ref) -> Clue:
        return self.body._renamed(self.giving(value))

    def fitting(self, solution: Solution) -> list[Ref]:
        return [value for value in solution._grid.range_of(self.over) if self.about(value).holds(solution)]


class Quantified(Clue):
    __match_args__: ClassVar = ("quantifier", "number", "each")

    def __init__(self, quantifier: Quantifier, number: int, each: Each) -> None:
        self.quantifier: Final = quantifier
        self.number: Final = number
        self.each: Final = each

    def _fields(self) -> tuple[object, ...]:
        return self.quantifier, self.number, self.each

    def _renamed(self, rename: Renaming) -> Clue:
        return Quantified(self.quantifier, self.number, self.each.renamed(rename))

    def bounds(self, total: int) -> tuple[int, int]:
        word = self.quantifier
        if word == "every":
            return total, total
        if word == "some" or word == "at least":
            return 1 if word == "some" else self.number, total
        return self.number if word == "exactly" else 0, 0 if word == "no" else self.number

    def holds(self, solution: Solution) -> bool:
        low, high = self.bounds(len(solution._grid.range_of(self.each.over)))
        return low <= len(self.each.fitting(solution)) <= high


class Term(Record):
    """A number that depends on the solution."""

    def amount(self, solution: Solution) -> Number:
        raise NotImplementedError

    def renamed(self, rename: Renaming) -> "Term":
        raise NotImplementedError


class Place(Term):
    """A value's number on a scale, or its rank there."""

    def __init__(self, value: Ref, scale: str, in_ranks: bool = False) -> None:
        self.value: Final = value
        self.scale: Final = scale
        self.in_ranks: Final = in_ranks

    def _fields(self) -> tuple[object, ...]:
        return self.value, self.scale, self.in_ranks

    def renamed(self, rename: Renaming) -> "Place":
        return Place(rename(self.value), self.scale, self.in_ranks)

    def amount(self, solution: Solution) -> Number:
        rank = solution.rank(self.value, self.scale)
        return rank if self.in_ranks else solution._grid.numbers(self.scale)[rank - 1]


class Total(Term):
    """How many values fit; or, with a `weight` that names the variable, the sum of their places."""

    def __init__(self, each: Each, weight: Place | None = None) -> None:
        self.each: Final = each
        self.weight: Final = weight

    def _fields(self) -> tuple[object, ...]:
        return self.each, self.weight

    def renamed(self, rename: Renaming) -> "Total":
        return Total(self.each.renamed(rename), self.weight)

    def amount(self, solution: Solution) -> Number:
        fitting, weight = self.each.fitting(solution), self.weight
        if weight is None:
            return len(fitting)
        return sum([weight.renamed(self.each.giving(value)).amount(solution) for value in fitting])


class Sum(Record):
    """Multiples of some terms, plus a constant."""

    def __init__(self, terms: tuple[tuple[Term, Number], ...], constant: Number = 0) -> None:
        self.terms: Final = terms
        self.constant: Final = constant

    def _fields(self) -> tuple[object, ...]:
        return self.terms, self.constant

    def plus(self, other: "Sum", factor: Number = 1) -> "Sum":
        added = tuple([(term, times * factor) for term, times in other.terms])
        return Sum(self.terms + added, self.constant + other.constant * factor)

    def amount(self, solution: Solution) -> Number:
        return self.constant + sum([times * term.amount(solution) for term, times in self.terms])


class Linear(Clue):
    """A sum, or its `absolute` size, is "in" the amounts, or compares so with the one."""

    __match_args__: ClassVar = ("total", "comparison", "amounts", "absolute")

    def __init__(
        self, total: Sum, comparison: Comparison, amounts: tuple[Number, ...], absolute: bool = False
    ) -> None:
        self.total: Final = total
        self.comparison: Final = comparison
        self.amounts: Final = amounts
        self.absolute: Final = absolute

    def _fields(self) -> tuple[object, ...]:
        return self.total, self.comparison, self.amounts, self.absolute

    def _renamed(self, rename: Renaming) -> Clue:
        terms = tuple([(term.renamed(rename), times) for term, times in self.total.terms])
        return Linear(Sum(terms, self.total.constant), self.comparison, self.amounts, self.absolute)

    def holds(self, solution: Solution) -> bool:
        amount = self.total.amount(solution)
        return compares(max(amount, -amount) if self.absolute else amount, self.comparison, self.amounts)


class Namesake(Clue):
    """What `a` has in the category `first` has the same name as what `b` has in `second`."""

    __match_args__: ClassVar = ("a", "first", "b", "second")

    def __init__(self, a: Ref, first: str, b: Ref, second: str) -> None:
        self.a: Final = a
        self.first: Final = first
        self.b: Final = b
        self.second: Final = second

    def _fields(self) -> tuple[object, ...]:
        return self.a, self.first, self.b, self.second

    def _renamed(self, rename: Renaming) -> Clue:
        return Namesake(rename(self.a), self.first, rename(self.b), self.second)

    def holds(self, solution: Solution) -> bool:
        name = solution.value(self.a, self.first)
        return name is not None and name != NONE and name == solution.value(self.b, self.second)


class Iff(Clue):
    __match_args__: ClassVar = ("a", "b")

    def __init__(self, a: Clue, b: Clue) -> None:
        self.a: Final = a
        self.b: Final = b

    def _fields(self) -> tuple[object, ...]:
        return self.a, self.b

    def _renamed(self, rename: Renaming) -> Clue:
        return Iff(self.a._renamed(rename), self.b._renamed(rename))

    def holds(self, solution: Solution) -> bool:
        return self.a.holds(solution) == self.b.holds(solution)


class Says(Clue):
    """The claim is true if the speaker is "honest", and false if not."""

    __match_args__: ClassVar = ("speaker", "claim")

    def __init__(self, speaker: Ref, claim: Clue) -> None:
        self.speaker: Final = speaker
        self.claim: Final = claim

    def _fields(self) -> tuple[object, ...]:
        return self.speaker, self.claim

    def _renamed(self, rename: Renaming) -> Clue:
        return Says(rename(self.speaker), self.claim._renamed(rename))

    def holds(self, solution: Solution) -> bool:
        return solution.together(self.speaker, HONEST) == self.claim.holds(solution)
