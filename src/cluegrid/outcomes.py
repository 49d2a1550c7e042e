"""The two classroom methods, with their results in the shape of a `solve`."""

from collections.abc import Callable
from typing import Any

from cluegrid.engine.answering import answer
from cluegrid.engine.solving import Result
from cluegrid.methods.genetic import GeneticResult, solve_genetically
from cluegrid.methods.table import TableResult, solve_by_table
from cluegrid.model.deadline import deadline_after
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import rows_of

Progress = Callable[[int], None] | None


def by_table(
    puzzle: Puzzle, order: list[str] | None, timeout: float | None, progress: Progress = None
) -> tuple[TableResult, Result]:
    deadline = deadline_after(timeout)
    found = solve_by_table(puzzle, order=order, timeout=timeout, progress=progress)
    first = found.solutions[0] if found.solutions else None
    rows = rows_of(puzzle._grid, first._slots, found._agreed) if first and found.status != "timeout" else []
    return found, Result(found.status, first, _answers(puzzle, found.status, deadline), found.stats, rows)


def genetically(
    puzzle: Puzzle, settings: dict[str, Any], timeout: float | None, progress: Progress = None
) -> tuple[GeneticResult, Result]:
    deadline = deadline_after(timeout)
    found = solve_genetically(puzzle, timeout=timeout, progress=progress, **settings)
    return found, Result(found.status, found.solution, _answers(puzzle, found.status, deadline), found.stats)


def _answers(puzzle: Puzzle, status: str, deadline: float) -> tuple[str | None, ...]:
    """An answer is what all solutions agree on, so the questions go to the search."""
    is_settled = status in ("unique", "multiple", "found")
    return tuple(answer(puzzle, question, deadline) if is_settled else None for question in puzzle.questions)
