"""What a setter wants to know about a puzzle."""

from dataclasses import dataclass

from cluegrid.engine.counter import STEPS
from cluegrid.engine.solver import Solver
from cluegrid.engine.tally import tally
from cluegrid.model.deadline import check_deadline, time_left
from cluegrid.model.puzzle import Puzzle, grid_of, status_of, with_clues
from cluegrid.model.solution import Solution
from cluegrid.model.source import Narrowing
from cluegrid.model.status import Grade, Status
from cluegrid.model.step import Step
from cluegrid.reasoning.clashes import clashes_among
from cluegrid.reasoning.offers import Kind

_SMALLER_BUDGET = 20  # the side counts together get about as many steps as this part of the main one


@dataclass(frozen=True, slots=True)
class Amount:
    """A number of solutions, or a lower bound if it isn't `exact`."""

    solutions: int
    exact: bool


@dataclass(frozen=True, slots=True)
class Readings:
    """Clues whose wording has two meanings, and the solutions under each."""

    clues: tuple[str, ...]
    narrowing: Narrowing
    wider: Amount
    narrower: Amount


@dataclass(frozen=True, slots=True)
class Conflict:
    """A minimal set of `clues` that can't all hold, and the steps that show `why`."""

    clues: tuple[str, ...]
    why: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """Clues of one `kind` that together leave one solution, and the `grade` that the puzzle then has."""

    kind: Kind
    clues: tuple[str, ...]
    grade: Grade | None


@dataclass(frozen=True, slots=True)
class Report:
    """`without` has the count with each clue dropped; `redundant` the ids that can each go.

    For a contradiction: its separate `conflicts`, of which `conflict` and `why` repeat the first, and the
    clues that each `mend` it by going. For an open puzzle: two `solutions`, and `choices` of clues that leave
    only the first, of which `suggestions` repeats the least revealing. The solution that the setter meant
    may have `broken` some clues.
    """

    status: Status
    count: Amount
    without: dict[str, Amount]
    redundant: tuple[str, ...] = ()
    conflict: tuple[str, ...] = ()
    why: tuple[Step, ...] = ()
    mends: tuple[str, ...] = ()
    solutions: tuple[Solution, ...] = ()
    suggestions: tuple[str, ...] = ()
    ambiguities: tuple[Readings, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    choices: tuple[Choice, ...] = ()
    broken: tuple[str, ...] = ()


def check(puzzle: Puzzle, deadline: float) -> Report:
    """The part of the report that needs no words."""
    count = _amount(puzzle, deadline, STEPS)
    steps = STEPS // _SMALLER_BUDGET // max(1, len(puzzle.ids) // 10)
    without = {name: _amount(_less(puzzle, name), deadline, steps) for name in puzzle.ids}
    status, ambiguities = status_of(puzzle, count.solutions), _ambiguities(puzzle, deadline, steps)
    if count.solutions == 0:
        clashes = clashes_among(grid_of(puzzle), puzzle.clues, deadline)
        conflicts = tuple(Conflict(tuple(puzzle.ids[at] for at in clash)) for clash in clashes)
        mends = tuple(name for name in puzzle.ids if without[name].solutions)
        return Report(status, count, without, mends=mends, ambiguities=ambiguities, conflicts=conflicts)
    solver, every = Solver(grid_of(puzzle), (), puzzle.clues, deadline), range(len(puzzle.ids))
    redundant = tuple(
        name
        for at, name in enumerate(puzzle.ids)
        if count == without[name] == Amount(1, True)
        or solver.find([i for i in every if i != at], [at]) is None
    )
    return Report(status, count, without, redundant, ambiguities=ambiguities)


def _amount(puzzle: Puzzle, deadline: float, steps: int) -> Amount:
    check_deadline(deadline)
    found = tally(puzzle, time_left(deadline), steps)
    return Amount(found.solutions, found.exact)


def _less(puzzle: Puzzle, name: str) -> Puzzle:
    return with_clues(puzzle, {i: c for i, c in zip(puzzle.ids, puzzle.clues, strict=True) if i != name})


def _ambiguities(puzzle: Puzzle, deadline: float, steps: int) -> tuple[Readings, ...]:
    listed = puzzle.source.ambiguities if puzzle.source else ()
    clues = dict(zip(puzzle.ids, puzzle.clues, strict=True))
    found = []
    for narrowing in dict.fromkeys(each.narrowing for each in listed):
        group = [each for each in listed if each.narrowing == narrowing]
        wider = with_clues(puzzle, clues | {each.clue: each.wider for each in group})
        narrower = with_clues(puzzle, clues | {each.clue: each.narrower for each in group})
        amounts = _amount(wider, deadline, steps), _amount(narrower, deadline, steps)
        found.append(Readings(tuple(each.clue for each in group), narrowing, *amounts))
    return tuple(found)
