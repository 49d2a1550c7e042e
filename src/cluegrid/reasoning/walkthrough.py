"""Works a puzzle through, and grades it."""

from dataclasses import dataclass
from typing import get_args

from cluegrid.engine.solutions import first_two
from cluegrid.engine.tally import warn_if_incomplete
from cluegrid.model.deadline import deadline_after
from cluegrid.model.grid import Rows
from cluegrid.model.puzzle import Puzzle, grid_of, status_of
from cluegrid.model.question import is_unread
from cluegrid.model.status import Grade, Status
from cluegrid.reasoning.arguments import Move
from cluegrid.reasoning.board import Deduction
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.deducer import Deducer
from cluegrid.reasoning.inquiry import Inquiry, Reply, claims_in
from cluegrid.reasoning.knowledge import Knowledge
from cluegrid.reasoning.moves import Arguer
from cluegrid.reasoning.suppositions import to_the_end
from cluegrid.reasoning.techniques import LEVELS

GRADES: tuple[Grade, ...] = get_args(Grade)


@dataclass(frozen=True, slots=True)
class Working:
    """The `moves` reach the marks of the `goal`, or a contradiction. There is a reply for each question."""

    status: Status
    grade: Grade | None
    cells: Cells
    moves: list[Move]
    goal: set[int]
    replies: list[Reply]
    table: Rows


def work_through(puzzle: Puzzle, deadline: float, asking: bool = True) -> Working:
    """Of an open puzzle whose questions have answers, it works only what those need."""
    solutions = first_two(puzzle, deadline)
    status = status_of(puzzle, len(solutions))
    questions = puzzle.questions if asking and status != "incomplete" else ()
    is_an_exam = status == "multiple" and not all(map(is_unread, questions))
    beside = tuple(claim for each in questions if is_an_exam for claim in claims_in(each, grid_of(puzzle)))
    deducer = Deducer(puzzle, deadline, tracing=True, beside=beside)
    cells = deducer.cells
    truths = cells.truths(solutions[0]) if len(solutions) == 1 else None
    deducer.supposes_freely = len(solutions) != 1
    if is_an_exam:
        trail = [*deducer.as_a_person_would(deducer.reasoner, cells.anchor)]
    else:
        trail = [*to_the_end(deducer, truths, absurd=not solutions)]
    goal = truths or (_reached(trail, cells) if solutions and not is_an_exam else set())
    arguer = Arguer(deducer, Knowledge(cells))
    with arguer.knowledge.on_trial():
        arguer.learn(trail, goal)
        replies = [Inquiry(puzzle, question, arguer).reply() for question in questions]
    if is_an_exam and all(reply.answer is None for reply in replies):
        goal = _reached(trail, cells)
    moves = arguer.moves(trail, goal, [mark for reply in replies for mark in reply.given])
    table = solutions[0]._table if status == "unique" else []
    return Working(
        status, _hardest(trail) if status == "unique" else None, cells, moves, goal, replies, table
    )


def grade(puzzle: Puzzle, *, timeout: float | None = None) -> Grade:
    """The grade of a puzzle with one solution: "easy", "medium", "hard" or "expert".

    Much faster than `explain`: it words nothing, doesn't check uniqueness, and stops at the first stall.
    """
    warn_if_incomplete(puzzle)
    deducer = Deducer(puzzle, deadline_after(timeout), tracing=False)
    trail = deducer.until_stalled(deducer.reasoner, deducer.cells.anchor)
    return _hardest(trail) if deducer.reasoner.board.is_solved(deducer.cells.anchor) else GRADES[-1]


def _hardest(trail: list[Deduction]) -> Grade:
    return GRADES[max((LEVELS[deduction.technique] for deduction in trail), default=0)]


def _reached(trail: list[Deduction], cells: Cells) -> set[int]:
    """The ticks, with the anchor where there are such; the crosses only if there is no tick."""
    marks = {mark for each in trail for mark in each.found}
    ticks = {mark: tick for mark in marks if (tick := cells.tick(mark))}
    placed = {mark for mark, tick in ticks.items() if cells.anchor in (end // cells.size for end in tick)}
    fixed = {end for mark in placed for end in ticks[mark] if end < cells.first_shared}
    return placed | {mark for mark, tick in ticks.items() if fixed.isdisjoint(tick)} or marks
