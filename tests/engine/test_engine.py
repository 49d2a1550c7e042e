"""The kernel, the SAT path and the counter, each against brute force."""

import pytest
from brute_force import assignments, identity, satisfying
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import clues, grids, puzzles

import cluegrid
from cluegrid.engine.counter import Counter
from cluegrid.engine.lowering import Lowering
from cluegrid.engine.solver import PATIENCE, Solver
from cluegrid.model.binder import bind
from cluegrid.model.category import show_number
from cluegrid.model.clues import leaves, values_in
from cluegrid.model.forms import Linear
from cluegrid.model.puzzle import with_clues
from cluegrid.model.question import CHOOSING, DETERMINING, MEASURING, candidates, lone_place, survey_of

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
    tables = [solution._table for solution in cluegrid.solutions(puzzle)]
    agreed = [
        [cells[0] if len(set(cells)) == 1 else None for cells in zip(*rows, strict=True)]
        for rows in zip(*tables, strict=True)
    ]
    assert cluegrid.solve(puzzle)._table == agreed


@given(st.data())
def test_each_form_expands_to_its_own_meaning(data):
    grid = data.draw(grids())
    written = data.draw(clues(grid, 3))
    bound = bind(written, grid)
    for solution in data.draw(st.lists(st.sampled_from([*assignments(grid)]), min_size=10, max_size=10)):
        assert bound.holds(solution) == written.holds(solution)


@given(puzzles())
def test_answers_agree_with_brute_force(puzzle):
    result = cluegrid.solve(puzzle)
    for question, answer, state in zip(puzzle.questions, result.answers, result.states, strict=True):
        assert (answer, state) == expected_answer(puzzle, question)


def expected_answer(puzzle, question):
    grid, mode, options = puzzle._grid, question.mode, question.options
    kept = [clue for name, clue in zip(puzzle.ids, puzzle.clues, strict=True) if name not in question.without]
    kept += [] if question.premise is None else [question.premise]
    worlds = satisfying(with_clues(puzzle, dict(enumerate(kept))))
    for total in question.most if worlds else ():
        best = max(map(total.amount, worlds))
        kept.append(Linear(total, ">=", (best,)))
        worlds = [world for world in worlds if total.amount(world) == best]
    if mode in CHOOSING and not options:
        return None, "unread"
    if not worlds and mode != "count solutions":
        return None, "no option" if options else "open"

    def fits(clue, modality):
        truths = {clue.holds(world) for world in worlds}
        return {"must": truths == {True}, "could": True in truths, "cannot": truths == {False}}[modality]

    def picked(test):
        fitting = [label for label, option in options.items() if option is not None and test(option)]
        fitting = fitting or [label for label, option in options.items() if option is None]
        return (
            (fitting[0], "settled")
            if len(fitting) == 1
            else (None, ("no option", "several options")[bool(fitting)])
        )

    if mode == "which":
        asked = candidates(question, grid)
        found = {tuple(name for name in asked if asked[name].holds(world)) for world in worlds}
        is_settled = len(found) == 1 and (question.subject in grid.members or found != {()})
        return (", ".join(found.pop()) or "none", "settled") if is_settled else (None, "open")
    if mode == "determines":
        return picked(
            lambda option: len(expected(with_clues(puzzle, dict(enumerate([*kept, option]))))[1]) == 1
        )
    if mode == "replaces":
        old = puzzle.clues[puzzle.ids.index(question.without[0])]
        return picked(lambda option: all(option.holds(world) == old.holds(world) for world in worlds))
    if mode in CHOOSING:
        return picked(lambda option: fits(option, mode.split()[0]) != mode.endswith("except"))
    if mode == "count solutions":
        number = len(expected(with_clues(puzzle, dict(enumerate(kept))))[1])
        text = str(number)
    elif mode in MEASURING:
        numbers = {question.about.amount(world) for world in worlds}
        if mode == "count" and len(numbers) > 1:
            return picked(lambda _: False) if None in options.values() else (None, "open")
        number, place = (max if mode == "max" else min)(numbers), lone_place(question.about)
        text = show_number(number)
        if place and place.scale != "position":
            text = grid.category(place.scale).values[grid.numbers(place.scale).index(number)]
    else:
        if mode in DETERMINING:
            found = {
                one: {world.value(one, question.category) for world in worlds} for one in grid.range_of(None)
            }
            listed = [one for one in found if len(found[one]) == 1 and found[one] != {None}]
        else:
            each = survey_of(question)
            listed = [value for value in grid.range_of(each.over) if fits(each.about(value), mode.split()[1])]
        if mode.startswith("all"):
            text = ", ".join(grid.qualified(value)[1] for value in listed) or "none"
            return picked(lambda option: set(option) == set(listed)) if options else (text, "settled")
        number, text = len(listed), str(len(listed))
    return picked(lambda option: option == number) if options else (text, "settled")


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
