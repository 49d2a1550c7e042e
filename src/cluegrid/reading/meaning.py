"""What the grammar builds clues from."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from cluegrid.model.builders import all_of
from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue, Count, Not, is_and, leaves


class NotUnderstoodError(Exception):
    """A sentence can't be read. `reason` is the key of a message; `word` is what stopped it."""

    def __init__(self, reason: str = "unread_relation", word: str = "") -> None:
        super().__init__(reason, word)
        self.reason = reason
        self.word = word


@dataclass(frozen=True, slots=True)
class Term:
    """A way to pick out an entity: by a value that it has, or by a `test` that it passes."""

    value: Ref | None = None
    test: Callable[[Ref], Clue] | None = None
    scale: str | None = None  # the one that a place is on


Entity = tuple[Term, ...]
"""Terms that are all said of one entity."""


@dataclass(frozen=True)
class Ambiguous(Clue):
    """Wording with a plain reading and a narrower one, which `settling` chooses between."""

    narrowing: str
    plain: Clue
    narrow: Clue

    def _fields(self) -> tuple[object, ...]:
        return self.narrowing, self.plain, self.narrow


def narrowings(clue: Clue) -> Iterator[str]:
    for leaf in leaves(clue):
        if isinstance(leaf, Ambiguous):
            yield leaf.narrowing
            yield from narrowings(leaf.plain)


def decided(clue: Clue, narrowed: Collection[str]) -> Clue:
    if isinstance(clue, Ambiguous):
        return decided(clue.narrow if clue.narrowing in narrowed else clue.plain, narrowed)
    if isinstance(clue, Not):
        return ~decided(clue.clue, narrowed)
    if isinstance(clue, Count):
        parts = tuple(decided(part, narrowed) for part in clue.clues)
        return all_of(*parts) if is_and(clue) else Count(clue.low, clue.high, parts)
    return clue
