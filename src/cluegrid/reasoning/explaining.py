"""Explanations, grades and hints."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from cluegrid.engine.counting import warn_if_incomplete
from cluegrid.engine.solver import Solver
from cluegrid.engine.solving import list_solutions
from cluegrid.model.deadline import deadline_after
from cluegrid.model.puzzle import Puzzle, status_of
from cluegrid.model.solution import Solution
from cluegrid.model.step import Fact, Step
from cluegrid.reasoning.board import Deduction
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.deducing import Deducer
from cluegrid.reasoning.pruning import Pruner
from cluegrid.reasoning.techniques import LEVELS

GRADES = ("easy", "medium", "hard", "expert")


@dataclass(frozen=True, slots=True)
class Explanation:
    """`status` is as for `solve`. Only a puzzle with one solution has a `grade`.

    The steps of an open puzzle go as far as they can; those of a contradictory one end in the clash.
    """

    status: str
    grade: str | None
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """A `wrong` mark if there is one; else the next `step`; neither if nothing is left to find.

    `nudge` only says where to look, and `text` gives it away.
    """

    status: str
    wrong: Fact | None
    step: Step | None
    nudge: str = ""
    text: str = ""
    _clashes: bool = field(default=False, repr=False)
    """The wrong mark could hold, but not with the earlier ones."""


def explain(puzzle: Puzzle, deadline: float) -> Explanation:
    solutions = [*islice(list_solutions(puzzle, deadline), 2)]
    trail, steps = _reasoned(Deducer(puzzle, deadline, tracing=True), solutions)
    status = status_of(puzzle, len(solutions))
    return Explanation(status, _hardest(trail) if status == "unique" else None, steps)


def grade(puzzle: Puzzle, *, timeout: float | None = None) -> str:
    """The grade of a puzzle with one solution: "easy", "medium", "hard" or "expert".

    Much faster than `explain`: it words nothing, doesn't check uniqueness, and stops at the first stall.
    """
    warn_if_incomplete(puzzle)
    deducer = Deducer(puzzle, deadline_after(timeout), tracing=False)
    trail = deducer.until_stalled(deducer.reasoner, deducer.cells.anchor)
    return _hardest(trail) if deducer.reasoner.board.is_solved(deducer.cells.anchor) else GRADES[-1]


def hint(puzzle: Puzzle, marks: Iterable[Fact], deadline: float) -> Hint:
    solutions = [*islice(list_solutions(puzzle, deadline), 2)]
    status = status_of(puzzle, len(solutions))
    if not solutions:
        return Hint(status, None, None)
    cells = Cells(puzzle._grid)
    made = {cells.mark_of(fact): fact for fact in marks}
    as_clues = tuple(map(cells.clue, made))
    solver = Solver(puzzle._grid, puzzle.clues, as_clues, deadline)
    for alone in (True, False):
        for at, fact in enumerate(made.values()):
            if solver.find([at] if alone else [*range(at + 1)], []) is None:
                return Hint(status, fact, None, _clashes=not alone)
    # Marks may choose a circle's rotation, so the solutions and the symmetry are those left with them.
    with_marks = Solver(puzzle._grid, puzzle.clues + as_clues, (), deadline)
    solutions = [*islice(iter(with_marks.next, None), 2)]
    deducer = Deducer(puzzle, deadline, tracing=True, marks=as_clues)
    board = deducer.reasoner.board
    for mark in sorted(made, key=lambda mark: not mark & 1):
        if not board.knows(mark):
            board.make(mark)
    _, steps = _reasoned(deducer, solutions)
    if not steps and status == "unique" and len(solutions) > 1:
        return Hint(status, None, _free_choice(cells, *solutions))
    return Hint(status, None, (steps[0]._parts or steps)[0] if steps else None)


def _free_choice(cells: Cells, first: Solution, second: Solution) -> Step:
    """For marks that leave some turns of a circle or swaps of groups, so that one must be chosen."""
    return Step("symmetry", (), (), (cells.fact(min(_truths(cells, first) - _truths(cells, second))),))


def _hardest(trail: list[Deduction]) -> str:
    return GRADES[max((LEVELS[deduction.technique] for deduction in trail), default=0)]


def _truths(cells: Cells, solution: Solution) -> set[int]:
    """The matches that make up a solution: with the anchor, and of each name with its shared values."""
    pairs = [(column, cells.anchor) for column in range(cells.matching) if column != cells.anchor]
    pairs += [(cells.grid.lead, cells.matching + layer) for layer in range(cells.grid.shown)]
    return {
        cells.mark(cells.of(a), cells.of(b), True)
        for first, second in pairs
        for a in cells.values[first]
        for b in cells.values[second]
        if solution.together(a, b)
    }


def _reasoned(deducer: Deducer, solutions: list[Solution]) -> tuple[list[Deduction], tuple[Step, ...]]:
    truths = _truths(deducer.cells, solutions[0]) if len(solutions) == 1 else None
    trail = deducer.to_the_end(truths, absurd=not solutions)
    ticks = {mark for each in trail for mark in each.found if solutions and deducer.cells.tick(mark)}
    goal = ticks if truths is None else truths
    if truths is None and solutions and not goal:
        goal = {mark for each in trail for mark in each.found}
    return trail, Pruner(deducer).steps(list(trail), goal)
