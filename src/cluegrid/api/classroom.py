"""The two classroom methods, with their results in the shape of a `solve`."""

from collections.abc import Callable
from typing import Any

from cluegrid.engine.result import Result, answered
from cluegrid.methods.genetic import GeneticResult, solve_genetically
from cluegrid.methods.table import TableResult, solve_by_table
from cluegrid.model.deadline import deadline_after
from cluegrid.model.puzzle import Puzzle

Progress = Callable[[int], None] | None


def by_table(
    puzzle: Puzzle, order: list[str] | None, timeout: float | None, progress: Progress = None
) -> tuple[TableResult, Result]:
    deadline = deadline_after(timeout)
    found = solve_by_table(puzzle, order=order, timeout=timeout, progress=progress)
    first = found.solutions[0] if found.solutions else None
    rows = found._agreed if found.status != "timeout" else []
    answers, states = answered(puzzle, found.status, deadline)
    return found, Result(found.status, first, answers, found.stats, rows, states)


def genetically(
    puzzle: Puzzle, settings: dict[str, Any], timeout: float | None, progress: Progress = None
) -> tuple[GeneticResult, Result]:
    deadline = deadline_after(timeout)
    found = solve_genetically(puzzle, timeout=timeout, progress=progress, **settings)
    answers, states = answered(puzzle, found.status, deadline)  # all solutions must agree, so by search
    return found, Result(found.status, found.solution, answers, found.stats, None, states)
