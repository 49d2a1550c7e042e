"""A relation given as a function."""

from collections.abc import Callable
from itertools import product

from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue, Relation, Renaming
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_COMBINATIONS, check_limit
from cluegrid.model.solution import Solution


class Predicate(Clue):
    """It waits for a puzzle to say which places there are."""

    def __init__(
        self, label: str, values: tuple[Ref, ...], accepts: Callable[..., object], scale: str
    ) -> None:
        self.label = label
        self.values = values
        self.accepts = accepts
        self.scale = scale

    def _fields(self) -> tuple[object, ...]:
        return self.label, self.values, self.accepts, self.scale

    def _renamed(self, rename: Renaming) -> Clue:
        return Predicate(self.label, tuple([rename(each) for each in self.values]), self.accepts, self.scale)

    def holds(self, solution: Solution) -> bool:
        numbers = solution._grid.numbers(self.scale)
        return bool(self.accepts(*[numbers[solution.rank(v, self.scale) - 1] for v in self.values]))

    def tabulated(self, grid: Grid) -> Relation:
        numbers = grid.numbers(self.scale)
        check_limit(
            len(numbers) ** len(self.values), MAX_COMBINATIONS, "combinations of places in one relation"
        )
        every = product(range(1, len(numbers) + 1), repeat=len(self.values))
        allowed = [ranks for ranks in every if self.accepts(*[numbers[rank - 1] for rank in ranks])]
        return Relation(self.label, self.values, frozenset(allowed), self.scale)
