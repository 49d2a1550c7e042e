"""A stretch of a puzzle's solutions, each found only when it is wanted."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Literal

from cluegrid.engine.result import list_solutions
from cluegrid.errors import OutOfTimeError
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Solution


class SolutionList:
    """The solutions that a method has `kept` come first, in its order. `ending` is known once it has run."""

    def __init__(
        self, puzzle: Puzzle, deadline: float, kept: Sequence[Solution], limit: int | None, offset: int
    ) -> None:
        known = {str(each._table) for each in kept}  # methods differ in which slot an unnamed value takes
        others = (
            each for each in list_solutions(puzzle, deadline) if not known or str(each._table) not in known
        )
        self.solutions = islice(chain(kept, others), offset, None)
        self.limit = limit
        self.ending: Literal["all", "limit", "timeout"] = "all"

    def __iter__(self) -> Iterator[Solution]:
        try:
            yield from islice(self.solutions, self.limit)
            self.ending = "all" if next(self.solutions, None) is None else "limit"
        except OutOfTimeError:
            self.ending = "timeout"
