"""The kernel, the SAT path and the counter, each against brute force."""

import pytest
from brute_force import identity, satisfying
from hypothesis import assume, given
from strategies import puzzles

import cluegrid
from cluegrid.engine.counter import Counter
from cluegrid.engine.lowering import Lowering
from cluegrid.engine.solver import PATIENCE, Solver
from cluegrid.model.clues import leaves, values_in
from cluegrid.model.question import candidates

NEVER = float("inf")


def expected(puzzle):
    if puzzle.arrangement == "circle":
        # Whether a clue has a direction goes by its form; brute force sees only its effect,
        # and the two differ where a clue names values that can't be where it puts them.
        for leaf in (leaf for clue in puzzle.clues for leaf in leaves(clue)):
            values = [puzzle._grid.qualified(value)[0] for value in values_in(leaf)]
            if hasattr(leaf, "allowed"):
                assume(len(set(values)) == len(values))
            assume(len(set(values_in(leaf))) == len(values))
    key = identity(puzzle)
    return key, {key(solution) for solution in satisfying(puzzle)}


def listed(puzzle, patience, sat_only=False):
    solver = Solver(puzzle._grid, puzzle.clues, (), NEVER, patience)
    if sat_only and solver.possible:
        solver.hand_over([])
    return list(iter(solver.next, None))


@given(puzzles())
def test_every_path_gives_each_solution_once(puzzle):
    key, wanted = expected(puzzle)
    for found in (listed(puzzle, PATIENCE), listed(puzzle, 0), listed(puzzle, 1), listed(puzzle, 0, True)):
        assert sorted(map(key, found)) == sorted(wanted)
        assert all(clue.holds(solution) for solution in found for clue in puzzle.clues)
    counter = Counter(Lowering(puzzle._grid, puzzle.clues, ()).network, NEVER)
    assert (counter.count(), counter.exact) == (len(wanted), True)
    assert cluegrid.count(puzzle) == len(wanted)
    assert cluegrid.solve(puzzle).status == ["none", "unique", "multiple"][min(len(wanted), 2)]


@given(puzzles())
def test_a_count_past_its_budget_is_a_lower_bound(puzzle):
    total = len(listed(puzzle, PATIENCE))
    counter = Counter(Lowering(puzzle._grid, puzzle.clues, ()).network, NEVER, 25)
    found = counter.count()
    assert found == total if counter.exact else found <= total


@given(puzzles())
def test_rows_hold_just_what_all_solutions_agree_on(puzzle):
    tables = [solution.rows for solution in cluegrid.solutions(puzzle)]
    agreed = [
        [cells[0] if len(set(cells)) == 1 else None for cells in zip(*rows, strict=True)]
        for rows in zip(*tables, strict=True)
    ]
    assert cluegrid.solve(puzzle).rows == agreed


@given(puzzles())
def test_answers_agree_with_brute_force(puzzle):
    answers = cluegrid.solve(puzzle).answers
    for question, answer in zip(puzzle.questions, answers, strict=True):
        worlds = [s for s in satisfying(puzzle) if question.premise is None or question.premise.holds(s)]
        test = {"could": any, "cannot": lambda truths: not any(truths)}.get(question.mode, all)
        options = candidates(question, puzzle._grid).items()
        fitting = [label for label, clue in options if test(clue.holds(s) for s in worlds)]
        assert answer == (fitting[0] if worlds and len(fitting) == 1 else None)


@pytest.mark.parametrize("sat_only", [False, True])
@given(puzzles())
def test_optional_clues_can_be_switched_on_and_off(sat_only, puzzle):
    assume(puzzle.clues)
    solver = Solver(puzzle._grid, (), puzzle.clues, NEVER)
    if sat_only:
        solver.hand_over([])
    rest = list(range(1, len(puzzle.clues)))
    worlds = satisfying(puzzle.without(1))
    for wanted in (True, False):
        found = solver.find([0, *rest], []) if wanted else solver.find(rest, [0])
        assert (found is not None) == any(puzzle.clues[0].holds(s) == wanted for s in worlds)
