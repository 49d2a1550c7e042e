"""How many solutions a puzzle has."""

import warnings
from dataclasses import dataclass

from cluegrid.engine.counter import STEPS, Counter
from cluegrid.engine.lowering import Lowering
from cluegrid.engine.solver import Solver
from cluegrid.errors import CountBudgetError
from cluegrid.model.deadline import deadline_after
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read

LISTED_FIRST = 30  # a hard puzzle with few solutions needs the solver's learning, not a cache


@dataclass(frozen=True, slots=True)
class Tally:
    """The number of solutions or, if it isn't `exact`, a proved lower bound."""

    solutions: int
    exact: bool
    stats: dict[str, int]


def tally(puzzle: Puzzle, timeout: float | None = None, steps: int = STEPS) -> Tally:
    deadline = deadline_after(timeout)
    solver = Solver(grid_of(puzzle), puzzle.clues, (), deadline)
    for listed in range(LISTED_FIRST):
        if solver.next() is None:
            return Tally(listed, True, solver.stats())
    counter = Counter(Lowering(grid_of(puzzle), puzzle.clues, ()).network, deadline, steps)
    total = counter.count()
    stats = {**solver.stats(), "count_steps": counter.steps, "cached_parts": len(counter.known)}
    return Tally(max(total, LISTED_FIRST), counter.exact, stats)


def count(puzzle: Puzzle, *, timeout: float | None = None) -> int:
    """The exact number of solutions.

    Raises `CountBudgetError`, with a lower bound, if that takes too many steps or too much memory,
    and `OutOfTimeError` after `timeout` seconds.
    """
    warn_if_incomplete(puzzle)
    result = tally(puzzle, timeout)
    if not result.exact:
        raise CountBudgetError(result.solutions)
    return result.solutions


def warn_if_incomplete(puzzle: Puzzle) -> None:
    """For results that have no status to say it in."""
    if not is_fully_read(puzzle):
        warnings.warn("the puzzle was not fully read: see its `source`", stacklevel=3)
