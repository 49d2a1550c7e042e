"""Named ways to make a clue."""

from collections.abc import Callable
from contextvars import ContextVar

from cluegrid.model.category import POSITION, Numeric, Ref, exact
from cluegrid.model.clues import At, Clue, Count, Gap, Same, conjunction, disjunction
from cluegrid.model.forms import Each, Iff, Quantified, Says, variable
from cluegrid.model.predicate import Predicate

_DEPTH = ContextVar("quantifiers being built", default=0)


def fixed(value: Ref, *ranks: int, scale: str = POSITION) -> Clue:
    """The value is at this position, or at one of these, counted from 1."""
    return At(value, ranks, scale)


def bound(a: Ref, b: Ref) -> Clue:
    """The two values belong to one entity; or the one's entity has the other, a shared value."""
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


def all_of(*clues: Clue) -> Clue:
    """Every one of the clues holds."""
    return conjunction(clues)


def any_of(*clues: Clue) -> Clue:
    """At least one of the clues holds."""
    return disjunction(clues)


def alike(a: Ref, b: Ref, category: str) -> Clue:
    """The two values' entities have the same value of a category: one team, one floor."""
    return Gap(a, b, "in", (0,), category)


def iff(a: Clue, b: Clue) -> Clue:
    """Both hold, or neither."""
    return Iff(a, b)


def says(speaker: Ref, claim: Clue) -> Clue:
    """The claim holds if the speaker has the value "honest", and fails if not."""
    return Says(speaker, claim)


def every(test: Callable[[Ref], Clue], *, over: str | None = None) -> Clue:
    """The test gives a true clue for each entity, or for each value of the category `over`."""
    return Quantified("every", 0, each_of(test, over))


def some(test: Callable[[Ref], Clue], *, over: str | None = None) -> Clue:
    """The test gives a true clue for at least one entity, or one value of the category `over`."""
    return Quantified("some", 0, each_of(test, over))


def each_of(test: Callable[[Ref], Clue] | Ref, over: str | None) -> Each:
    """A variable is named after its depth, so that equal clues compare equal and none hides another."""
    depth = _DEPTH.get()
    name = "xyz"[depth] if depth < 3 else f"x{depth + 1}"
    if not callable(test):
        return Each(name, over, Same(variable(name), test))
    token = _DEPTH.set(depth + 1)
    try:
        return Each(name, over, test(variable(name)))
    finally:
        _DEPTH.reset(token)
