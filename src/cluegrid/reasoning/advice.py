"""A wrong mark among a player's, or else the next thing to see."""

from dataclasses import dataclass, field
from itertools import islice

from cluegrid.engine.solutions import first_two
from cluegrid.engine.solver import Solver
from cluegrid.model.puzzle import Puzzle, grid_of, status_of
from cluegrid.model.solution import Solution
from cluegrid.model.status import Status
from cluegrid.reasoning.arguments import Ground, Move, Proof
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.clashes import fewest_broken
from cluegrid.reasoning.deducer import Deducer
from cluegrid.reasoning.knowledge import Knowledge
from cluegrid.reasoning.moves import Arguer
from cluegrid.reasoning.suppositions import to_the_end


@dataclass(frozen=True, slots=True)
class Advice:
    """The first `wrong` mark of so many `faults`, which `clashes` if it could hold without the other marks;
    or else moves to the next tick."""

    status: Status
    wrong: int | None = None
    clashes: bool = False
    faults: int = 0
    moves: list[Move] = field(default_factory=list)
    goal: set[int] = field(default_factory=set)


def advise(puzzle: Puzzle, cells: Cells, marks: list[int], deadline: float) -> Advice:
    status = status_of(puzzle, found := len(first_two(puzzle, deadline)))
    if not found:
        return Advice(status)
    as_clues = tuple(map(cells.clue, marks))
    # A circle may be turned and groups renumbered, so marks are judged by the solution nearest to them.
    if broken := fewest_broken(grid_of(puzzle), puzzle.clues, as_clues, deadline):
        alone = Solver(grid_of(puzzle), puzzle.clues, as_clues, deadline)
        false = [at for at in broken if alone.find([at], []) is None]
        return Advice(status, marks[(false or broken)[0]], clashes=not false, faults=len(broken))
    with_marks = Solver(grid_of(puzzle), puzzle.clues + as_clues, (), deadline)
    solutions = [*islice(iter(with_marks.next, None), 2)]
    deducer, knowledge = Deducer(puzzle, deadline, tracing=True, beside=as_clues), Knowledge(cells)
    for mark in sorted(marks, key=lambda mark: not mark & 1):
        knowledge.add(mark)
        if not deducer.reasoner.board.knows(mark):
            deducer.reasoner.board.make(mark)
    trail, goal = [], set[int]()
    for deduction in to_the_end(deducer, cells.truths(solutions[0]) if len(solutions) == 1 else None):
        trail.append(deduction)
        ticks = {mark for mark in deduction.found if cells.tick(mark)}
        if deduction.chain or (ticks and deduction.technique != "clue"):
            goal = ticks or {*deduction.found}
            break
    marks_left = [mark for each in trail for mark in each.found]
    goal = goal or {*filter(cells.tick, marks_left)} or {*marks_left}
    if not goal and status == "unique" and len(solutions) > 1:
        return Advice(status, moves=[_free_choice(cells, *solutions)])
    return Advice(status, moves=Arguer(deducer, knowledge).moves(trail, goal), goal=goal)


def _free_choice(cells: Cells, first: Solution, second: Solution) -> Move:
    """For marks that leave some turns of a circle or swaps of groups, so that one must be chosen."""
    mark = min(cells.truths(first) - cells.truths(second))
    return Move("symmetry", [mark], [], Proof([], [Ground(mark, (mark,))]))
