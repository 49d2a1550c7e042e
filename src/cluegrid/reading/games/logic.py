"""Clues joined so that what is plainly true or false drops out."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from cluegrid.model.clues import Clue, Count, conjunction, disjunction, is_or
from cluegrid.model.forms import Iff

Truth: TypeAlias = Clue | bool
MANY = 1000


class Bounds(NamedTuple):
    low: int
    high: int = MANY

    def meet(self, other: "Bounds") -> "Bounds":
        return Bounds(max(self.low, other.low), min(self.high, other.high))

    def allows(self, number: int) -> bool:
        return self.low <= number <= self.high


ANY, SOME, NONE, ONE = Bounds(0), Bounds(1), Bounds(0, 0), Bounds(1, 1)

ALL = Bounds(MANY)  # however many there are


def negation(truth: Truth) -> Truth:
    if isinstance(truth, bool):
        return not truth
    is_plain_or = isinstance(truth, Count) and is_or(truth)
    return every(map(negation, truth.clues)) if isinstance(truth, Count) and is_plain_or else ~truth


def every(truths: Iterable[Truth]) -> Truth:
    found = [truth for truth in truths if truth is not True]
    clues = tuple(truth for truth in found if not isinstance(truth, bool))
    return False if len(clues) < len(found) else conjunction(clues) if clues else True


def some(truths: Iterable[Truth]) -> Truth:
    found = [truth for truth in truths if truth is not False]
    clues = tuple(dict.fromkeys(truth for truth in found if not isinstance(truth, bool)))
    return True if any(truth is True for truth in found) else disjunction(clues) if clues else False


def implication(condition: Truth, consequence: Truth) -> Truth:
    return some((not condition if isinstance(condition, bool) else ~condition, consequence))


def equivalence(a: Truth, b: Truth) -> Truth:
    if isinstance(a, bool):
        return b if a else negation(b)
    return equivalence(b, a) if isinstance(b, bool) else Iff(a, b)


def so_many(bounds: Bounds, truths: Iterable[Truth]) -> Truth:
    found = [*truths]
    clues = tuple(truth for truth in found if not isinstance(truth, bool))
    certain, size = sum(truth is True for truth in found), len(clues)
    low, high = max(0, bounds.low - certain), min(size, bounds.high - certain)
    if low > high or (low, high) == (0, size):
        return low <= high
    if low == size or high == 0:
        return every(clues if low else map(negation, clues))
    if (low, high) == (0, size - 1):
        return ~conjunction(clues)
    return some(clues) if (low, high) == (1, size) else Count(low, high, clues)


def outnumbering(more: list[Truth], fewer: list[Truth], by: Bounds) -> Truth:
    """How many more of the first hold than of the second."""
    return so_many(Bounds(by.low + len(fewer), by.high + len(fewer)), [*more, *map(negation, fewer)])


def as_clue(truth: Truth) -> Clue:
    return Count(int(not truth), int(not truth), ()) if isinstance(truth, bool) else truth
