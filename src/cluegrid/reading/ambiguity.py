"""Wording with two meanings: which kinds a clue has, and the clue with each decided."""

from collections.abc import Collection

from cluegrid.model.builders import all_of
from cluegrid.model.clues import Clue, Count, Not, is_and
from cluegrid.model.forms import Each, Iff, Quantified
from cluegrid.model.source import Narrowing
from cluegrid.reading.semantics.parts import Ambiguous


def inner_clues(clue: Clue) -> tuple[Clue, ...]:
    match clue:
        case Not(inner):
            return (inner,)
        case Count(_, _, parts):
            return parts
        case Iff(a, b):
            return a, b
        case Quantified(_, _, each):
            return (each.body,)
    return (clue.plain, clue.narrow) if isinstance(clue, Ambiguous) else ()


def narrowings(clue: Clue) -> list[Narrowing]:
    own = [clue.narrowing] if isinstance(clue, Ambiguous) else []
    return own + [kind for inner in inner_clues(clue) for kind in narrowings(inner)]


def decided(clue: Clue, narrowed: Collection[str]) -> Clue:
    if isinstance(clue, Ambiguous):
        return decided(clue.narrow if clue.narrowing in narrowed else clue.plain, narrowed)
    if isinstance(clue, Not):
        return ~decided(clue.clue, narrowed)
    if isinstance(clue, Count):
        parts = tuple(decided(part, narrowed) for part in clue.clues)
        return all_of(*parts) if is_and(clue) else Count(clue.low, clue.high, parts)
    if isinstance(clue, Iff):
        return Iff(decided(clue.a, narrowed), decided(clue.b, narrowed))
    if isinstance(clue, Quantified):
        each = clue.each
        return Quantified(
            clue.quantifier, clue.number, Each(each.name, each.over, decided(each.body, narrowed))
        )
    return clue
