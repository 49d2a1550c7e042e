"""Whether clues say the same, found by looking for a solution that tells them apart."""

from collections.abc import Iterable
from dataclasses import dataclass

from cluegrid.engine.solver import Solver
from cluegrid.language.plain import in_plain_words
from cluegrid.model.binder import bind
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid
from cluegrid.reading.ambiguity import decided


@dataclass(frozen=True)
class Logic:
    grid: Grid
    language: str
    deadline: float

    def bound(self, clue: Clue) -> Clue:
        return bind(decided(clue, ()), self.grid)

    def implies(self, given: Iterable[Clue], claim: Clue) -> bool:
        solver = Solver(self.grid, tuple(map(self.bound, given)), (self.bound(claim),), self.deadline)
        return solver.find([], [0]) is None

    def agree(self, a: Clue, b: Clue, given: Iterable[Clue] = ()) -> bool:
        known = [*given]
        return a == b or (self.implies([*known, a], b) and self.implies([*known, b], a))

    def words(self, clue: Clue) -> str:
        return in_plain_words(self.bound(clue), self.grid, self.language)
