"""What a setter wants to know about a puzzle."""

from dataclasses import dataclass
from itertools import combinations, islice

from cluegrid.engine.counter import STEPS
from cluegrid.engine.counting import tally
from cluegrid.engine.solver import Solver
from cluegrid.engine.solving import list_solutions
from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue, Gap, Same
from cluegrid.model.deadline import time_left
from cluegrid.model.puzzle import Puzzle, status_of, with_clues
from cluegrid.model.solution import Solution
from cluegrid.model.step import Step
from cluegrid.model.symmetry import circle_pins
from cluegrid.reasoning.explaining import explain

_SMALLER_BUDGET = 20  # the side counts together get about as many steps as this part of the main one
_MOST_TO_THIN = 60  # suggestions; more than that are left as they come


@dataclass(frozen=True, slots=True)
class Amount:
    """A number of solutions, or a lower bound if it isn't `exact`."""

    solutions: int
    exact: bool


@dataclass(frozen=True, slots=True)
class Readings:
    """Clues whose wording has two meanings, and the solutions under each."""

    clues: tuple[str, ...]
    narrowing: str
    wider: Amount
    narrower: Amount


@dataclass(frozen=True, slots=True)
class Report:
    """`without` has the count with each clue dropped; `redundant` the ids that can each go.

    For a contradiction: a minimal `conflict`, the steps that show `why`, and the clues that each
    `mend` it by going. For an open puzzle: two `solutions`, and `suggestions` that leave only the first.
    """

    status: str
    count: Amount
    without: dict[str, Amount]
    redundant: tuple[str, ...] = ()
    conflict: tuple[str, ...] = ()
    why: tuple[Step, ...] = ()
    mends: tuple[str, ...] = ()
    solutions: tuple[Solution, ...] = ()
    suggestions: tuple[str, ...] = ()
    ambiguities: tuple[Readings, ...] = ()


def check(puzzle: Puzzle, deadline: float) -> tuple[Report, list[Clue]]:
    """The report, and the clues to suggest, which are still to be worded."""
    count = _amount(puzzle, deadline, STEPS)
    steps = STEPS // _SMALLER_BUDGET // max(1, len(puzzle.ids) // 10)
    without = {name: _amount(_less(puzzle, {name}), deadline, steps) for name in puzzle.ids}
    status, ambiguities = status_of(puzzle, count.solutions), _ambiguities(puzzle, deadline, steps)
    solver = Solver(puzzle._grid, (), puzzle.clues, deadline)
    if count.solutions == 0:
        conflict = _conflict(puzzle, solver)
        why = explain(_less(puzzle, set(puzzle.ids) - set(conflict)), deadline).steps
        mends = tuple(name for name in puzzle.ids if without[name].solutions)
        return Report(status, count, without, (), conflict, why, mends, ambiguities=ambiguities), []
    every = range(len(puzzle.ids))
    redundant = tuple(
        name
        for at, name in enumerate(puzzle.ids)
        if count == without[name] == Amount(1, True)
        or solver.find([i for i in every if i != at], [at]) is None
    )
    two = tuple(islice(list_solutions(puzzle, deadline), 2)) if count.solutions > 1 else ()
    report = Report(status, count, without, redundant, solutions=two, ambiguities=ambiguities)
    return report, _suggestions(puzzle, two[0], deadline) if two else []


def _amount(puzzle: Puzzle, deadline: float, steps: int) -> Amount:
    found = tally(puzzle, time_left(deadline), steps)
    return Amount(found.solutions, found.exact)


def _less(puzzle: Puzzle, ids: set[str]) -> Puzzle:
    return with_clues(puzzle, {i: c for i, c in zip(puzzle.ids, puzzle.clues, strict=True) if i not in ids})


def _conflict(puzzle: Puzzle, solver: Solver) -> tuple[str, ...]:
    """The smaller of the minimal sets found by dropping clues from either end."""
    found = []
    for order in (range(len(puzzle.ids)), range(len(puzzle.ids))[::-1]):
        kept = list(range(len(puzzle.ids)))
        for at in order:
            rest = [other for other in kept if other != at]
            kept = rest if solver.find(rest, []) is None else kept
        found.append(kept)
    return tuple(puzzle.ids[at] for at in min(found, key=len))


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


def _suggestions(puzzle: Puzzle, target: Solution, deadline: float) -> list[Clue]:
    grid, truths = puzzle._grid, _truths(puzzle, target)

    def others(extra: list[Clue], most: int) -> list[Solution]:
        solver = Solver(grid, puzzle.clues + tuple(extra), (), deadline)
        return [*islice(iter(solver.next, None), most)]

    added: list[Clue] = []
    while len(sample := others(added, 12 if len(truths) < 200 else 2)) > 1:
        added.append(min(truths, key=lambda clue: sum(map(clue.holds, sample))))
        truths.remove(added[-1])
    for clue in list(added) if len(added) <= _MOST_TO_THIN else ():
        rest = [other for other in added if other is not clue]
        added = rest if len(others(rest, 2)) == 1 else added
    return added


def _truths(puzzle: Puzzle, target: Solution) -> list[Clue]:
    """Simple clues that hold in the target and together fix it, the least telling first."""
    grid = puzzle._grid
    values = [value for category in grid.categories for value in grid.refs(category.name)]
    leads = grid.refs(max(grid.categories, key=lambda category: len(category.named)).name)
    truths: list[Clue] = [Same(a, b) for a in leads for b in values if a != b and target.together(a, b)]
    truths += _shared_truths(target)
    if circle_pins(grid, puzzle.clues):
        seats = {value: target.rank(value, POSITION) - 1 for value in values}
        return truths + [Gap(value, values[0], "in", (seats[value],)) for value in values if seats[value]]
    if grid.arrangement == "none":
        return truths + [
            Same(a, b)
            for a in values
            for b in values
            if len(leads) < grid.size and a != b and target.together(a, b)
        ]
    return truths + [At(value, (target.rank(value),)) for value in values]


def _shared_truths(target: Solution) -> list[Clue]:
    """A group with no name is told by who is in it with whom."""
    grid = target._grid
    truths: list[Clue] = []
    for category in grid.shared[: grid.shown]:
        ranks = {entity: target.rank(entity, category.name) for entity in grid.refs(grid.names)}
        unnamed = range(len(category.named) + 1, len(category.values) + 1)
        truths += [
            At(entity, tuple(unnamed) if rank in unnamed else (rank,), category.name)
            for entity, rank in ranks.items()
        ]
        for a, b in combinations((entity for entity in ranks if ranks[entity] in unnamed), 2):
            together = Gap(a, b, "in", (0,), category.name)
            truths.append(together if ranks[a] == ranks[b] else ~together)
    return truths
