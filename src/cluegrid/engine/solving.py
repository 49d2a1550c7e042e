"""Solving a puzzle, and proving the solution unique."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cluegrid.engine.answering import answer, certain_rows
from cluegrid.engine.counting import warn_if_incomplete
from cluegrid.engine.solver import Solver
from cluegrid.errors import OutOfTimeError
from cluegrid.model.deadline import check_deadline, deadline_after
from cluegrid.model.puzzle import Puzzle, is_fully_read
from cluegrid.model.solution import Rows, Solution


@dataclass(slots=True)
class Result:
    """What `solve` found.

    `status` is "unique", "multiple", "none", "incomplete" (the text was not fully read, so all
    else is provisional) or "timeout". `solution` is one solution, if any was found. `answers` has
    an entry for each of the puzzle's questions: `None` where the clues don't settle it.
    """

    status: str
    solution: Solution | None
    answers: tuple[str | None, ...]
    stats: dict[str, int]
    _rows: Rows | None = field(default=None, repr=False)

    @property
    def rows(self) -> Rows:
        """The table, with `None` where solutions disagree. Empty if there is none."""
        if self._rows is None:
            return self.solution.rows if self.solution else []
        return self._rows


def solve(puzzle: Puzzle, *, timeout: float | None = None) -> Result:
    """Solve the puzzle, find out whether the solution is the only one, and answer its questions."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError("solve takes a Puzzle: pass text to `read` first")
    deadline = deadline_after(timeout)
    solver = Solver(puzzle._grid, puzzle.clues, (), deadline)
    answers: tuple[str | None, ...] = (None,) * len(puzzle.questions)
    first = rows = None
    try:
        first = solver.next()
        if first is None:
            status = "none"
        elif solver.next() is None:
            status = "unique"
        else:
            status, rows = "multiple", certain_rows(puzzle, first, deadline)
        if not is_fully_read(puzzle):
            status = "incomplete"
        elif answers and first is not None:
            answers = tuple(answer(puzzle, question, deadline) for question in puzzle.questions)
    except OutOfTimeError:
        status, rows = "timeout", []
    return Result(status, first, answers, solver.stats(), rows)


def solutions(puzzle: Puzzle, *, timeout: float | None = None) -> Iterator[Solution]:
    """Every solution, each found only when it is asked for.

    Raises `OutOfTimeError` once `timeout` seconds have passed since the call.
    """
    warn_if_incomplete(puzzle)
    return list_solutions(puzzle, deadline_after(timeout))


def list_solutions(puzzle: Puzzle, deadline: float) -> Iterator[Solution]:
    solver = Solver(puzzle._grid, puzzle.clues, (), deadline)
    while (solution := solver.next()) is not None:
        yield solution
        check_deadline(deadline)
