"""Solving a puzzle, and proving the solution unique."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, TypeAlias

from cluegrid.engine.agreement import agreed_table
from cluegrid.engine.answers import answer
from cluegrid.engine.solver import Solver
from cluegrid.engine.tally import warn_if_incomplete
from cluegrid.errors import OutOfTimeError
from cluegrid.model.deadline import check_deadline, deadline_after
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read
from cluegrid.model.question import AnswerState
from cluegrid.model.solution import Rows, Solution
from cluegrid.model.status import Status, is_settled

Standing: TypeAlias = Literal["none", "unique", "answered", "multiple"]


@dataclass(slots=True)
class Result:
    """What `solve` found.

    `status` is "unique", "multiple", "none", "incomplete" (the text was not fully read, so all
    else is provisional) or "timeout". `solution` is one solution, if any was found. `answers` has
    an entry for each of the puzzle's questions: `None` where the clues don't settle it, and then its
    entry in `states` says why.
    """

    status: Status
    solution: Solution | None
    answers: tuple[str | None, ...]
    stats: dict[str, int]
    _agreed: Rows | None = field(default=None, repr=False)
    states: tuple[AnswerState, ...] = ()

    @property
    def rows(self) -> Rows:
        """The table, with `None` where solutions disagree. Empty if there is none."""
        return grid_of(self.solution).unlabelled(self._table) if self.solution else []

    @property
    def _table(self) -> Rows:
        """The rows, with labels for the groups that have no name."""
        if self._agreed is None:
            return self.solution._table if self.solution else []
        return self._agreed


def answered(
    puzzle: Puzzle, status: Status, deadline: float
) -> tuple[tuple[str | None, ...], tuple[AnswerState, ...]]:
    """The answers and their states. Nothing is claimed of a text that was not fully read."""
    if not puzzle.questions:
        return (), ()
    if status in ("incomplete", "timeout", "best_effort"):
        state: AnswerState = "unread" if status == "incomplete" else "open"
        return (None,) * len(puzzle.questions), (state,) * len(puzzle.questions)
    found = [answer(puzzle, question, deadline) for question in puzzle.questions]
    return tuple([text for text, _ in found]), tuple([state for _, state in found])


def solve(puzzle: Puzzle, *, timeout: float | None = None) -> Result:
    """Solve the puzzle, find out whether the solution is the only one, and answer its questions."""
    if not isinstance(puzzle, Puzzle):
        raise TypeError("solve takes a Puzzle: pass text to `read` first")
    deadline = deadline_after(timeout)
    solver = Solver(grid_of(puzzle), puzzle.clues, (), deadline)
    first = rows = None
    status: Status
    try:
        first = solver.next()
        if first is None:
            status = "none"
        elif solver.next() is None:
            status = "unique"
        else:
            status, rows = "multiple", agreed_table(solver, puzzle.clues, first)
        if not is_fully_read(puzzle):
            status = "incomplete"
        answers, states = answered(puzzle, status, deadline)
    except OutOfTimeError:
        status, rows = "timeout", []
        answers, states = answered(puzzle, status, deadline)
    return Result(status, first, answers, solver.stats(), rows, states)


def solutions(puzzle: Puzzle, *, timeout: float | None = None) -> Iterator[Solution]:
    """Every solution, each found only when it is asked for.

    Raises `OutOfTimeError` once `timeout` seconds have passed since the call.
    """
    warn_if_incomplete(puzzle)
    return list_solutions(puzzle, deadline_after(timeout))


def list_solutions(puzzle: Puzzle, deadline: float) -> Iterator[Solution]:
    solver = Solver(grid_of(puzzle), puzzle.clues, (), deadline)
    while (solution := solver.next()) is not None:
        yield solution
        check_deadline(deadline)


def first_two(puzzle: Puzzle, deadline: float) -> list[Solution]:
    """Enough solutions to tell whether there is just one."""
    return [*islice(list_solutions(puzzle, deadline), 2)]


def standing_of(puzzle: Puzzle, deadline: float) -> Standing:
    """What the clues come to, read in full or not. "answered" is open, but with its questions settled."""
    found = len(first_two(puzzle, deadline))
    if found < 2:
        return "unique" if found else "none"
    answers = [answer(puzzle, question, deadline)[0] for question in puzzle.questions]
    return "answered" if is_settled("multiple", answers) else "multiple"
