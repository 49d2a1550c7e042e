"""A stretch of a puzzle's solutions, each found only when it is wanted."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from cluegrid.errors import OutOfTimeError
from cluegrid.model.solution import Solution


class SolutionList:
    """Its `ending` is known once it has been gone through."""

    def __init__(self, solutions: Iterator[Solution], limit: int | None, offset: int) -> None:
        self.solutions = islice(solutions, offset, None)
        self.limit = limit
        self.ending: Literal["all", "limit", "timeout"] = "all"

    def __iter__(self) -> Iterator[Solution]:
        try:
            yield from islice(self.solutions, self.limit)
            self.ending = "all" if next(self.solutions, None) is None else "limit"
        except OutOfTimeError:
            self.ending = "timeout"
