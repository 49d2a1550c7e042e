"""Steps, grades and hints. Each step is proved by a SAT check that sees only what the step cites."""

import random
from itertools import islice, product

import pytest
from brute_force import satisfying
from hypothesis import assume, given
from strategies import puzzles
from test_api import pigeons
from texts import EINSTEIN_EN, EINSTEIN_ZH, MODEL_WRITTEN, ROW

import cluegrid
from cluegrid import Fact, Puzzle, adjacent, all_of, before, bound, fixed
from cluegrid.engine.solver import Solver
from cluegrid.model.binding import bind
from cluegrid.model.symmetry import pins_of


def as_clue(fact, grid):
    a, b = (int(name) if category == "position" else (category, name) for category, name in (fact.a, fact.b))
    return bind(bound(a, b) if fact.same else ~bound(a, b), grid)


def follows(puzzle, ids, given, found, pins=()):
    grid, clues = puzzle._grid, dict(zip(puzzle.ids, puzzle.clues, strict=True))
    doubted = [~all_of(*(as_clue(fact, grid) for fact in found))] if found else []
    solver = Solver(
        grid,
        (*(clues[i] for i in ids), *(as_clue(f, grid) for f in given), *doubted, *pins),
        (),
        float("inf"),
    )
    if solver.possible:
        solver.hand_over([])
    return solver.next() is None


def uses_symmetry(step):
    return step.technique == "symmetry" or any(map(uses_symmetry, step.steps))


def check_steps(puzzle, steps, known=frozenset()):
    known = set(known)
    for step in steps:
        assert step.text and set(step.given) <= known
        if step.suppose:
            assert step.found == (~step.suppose,)
            check_steps(puzzle, step.steps, {*step.given, step.suppose})
            assert step.steps[-1].contradicts or not step.steps[-1].found
            assert {clue for inner in step.steps for clue in inner.clues} <= set(step.clues)
        pins = pins_of(puzzle._grid, puzzle.clues)
        is_plain = not uses_symmetry(step)
        assert follows(puzzle, step.clues, step.given, step.found, () if is_plain else pins), step
        for fact in step.given if is_plain and not step.suppose else ():
            assert not follows(puzzle, step.clues, set(step.given) - {fact}, step.found), (fact, step)
        assert step.contradicts is None or (step.contradicts in known and step.found == (~step.contradicts,))
        known |= set(step.found)
    return known


def check_finishes(puzzle):
    explanation = cluegrid.explain(puzzle)
    known = check_steps(puzzle, explanation.steps)
    solution = cluegrid.solve(puzzle).solution
    assert all(as_clue(fact, puzzle._grid).holds(solution) for fact in known)
    matches = [as_clue(fact, puzzle._grid) for fact in known if fact.same or fact.b[0] == fact.b[1]]
    assert cluegrid.count(Puzzle(puzzle.categories, matches, arrangement=puzzle.arrangement)) == 1
    assert explanation.grade == cluegrid.grade(puzzle)
    assert (explanation.grade == "expert") == any(step.suppose for step in explanation.steps)
    return explanation


def has_a_whole_category(puzzle):
    return puzzle.arrangement != "none" or any(None not in c.values for c in puzzle._grid.categories)


@given(puzzles())
def test_steps_are_sound_for_every_kind_of_clue(puzzle):
    assume(has_a_whole_category(puzzle))
    explanation = cluegrid.explain(puzzle)
    check_steps(puzzle, explanation.steps)
    if explanation.status == "none":
        assert explanation.steps[-1].contradicts or not explanation.steps[-1].found


@given(puzzles())
def test_any_puzzle_made_unique_is_finished(puzzle):
    assume(has_a_whole_category(puzzle) and satisfying(puzzle))
    extra = "\n".join(cluegrid.check(puzzle).suggestions)
    unique = cluegrid.read(cluegrid.to_notation(puzzle) + extra)
    assert cluegrid.count(unique) == 1
    check_finishes(unique)


@pytest.mark.parametrize(
    "text", [each["text"] for each in MODEL_WRITTEN[::4]], ids=[each["id"] for each in MODEL_WRITTEN[::4]]
)
def test_model_written_puzzles_are_explained(text):
    puzzle = cluegrid.read(text)
    if cluegrid.solve(puzzle).status == "unique":
        check_finishes(puzzle)
    else:
        assert cluegrid.explain(puzzle).grade is None


def minimal(size, seed):
    chance = random.Random(seed)
    categories = {name: [f"{name}{i}" for i in range(size)] for name in "abcde"[:size]}
    solution = {v: at for values in categories.values() for at, v in enumerate(chance.sample(values, size))}
    pairs = [(a, b) for a, b in product(solution, repeat=2) if a != b]
    clues = [before(a, b) for a, b in pairs if solution[a] < solution[b]]
    clues += [adjacent(a, b) for a, b in pairs if abs(solution[a] - solution[b]) == 1] * 2
    chance.shuffle(clues)
    clues = clues[: 12 * size * size]
    for at in reversed(range(len(clues))):
        if len([*islice(cluegrid.solutions(Puzzle(categories, clues[:at] + clues[at + 1 :])), 2)]) == 1:
            del clues[at]
    return Puzzle(categories, clues)


def test_minimal_puzzles_reach_suppositions_and_stay_short():
    explanations = [check_finishes(minimal(4, seed)) for seed in range(12)]
    steps = [step for each in explanations for step in each.steps]
    assert "expert" in {each.grade for each in explanations}
    assert sum(len(step.clues) <= 1 for step in steps) >= 0.8 * len(steps)
    assert len(steps) <= 2 * 16 * len(explanations)


def test_suppositions_nest_where_they_must():
    crowded = pigeons(5)
    steps = cluegrid.explain(crowded).steps
    check_steps(crowded, steps)
    assert any(inner.suppose for step in steps for inner in step.steps)


@pytest.mark.parametrize("text", [EINSTEIN_EN, EINSTEIN_ZH], ids=["en", "zh"])
def test_einstein_takes_about_thirty_steps_and_no_supposition(text):
    explanation = check_finishes(cluegrid.read(text))
    assert explanation.grade == "medium"
    assert 25 <= len(explanation.steps) <= 35


@pytest.mark.parametrize(
    ("clues", "grade"),
    [
        ([fixed("a", 1), fixed("b", 2), ~fixed("c", 3, 5), fixed("d", 1, 3)], "easy"),
        ([fixed("a", 1), adjacent("a", "b"), before("c", "d"), before("d", "e")], "medium"),
        (
            [
                fixed("a", 1, 2),
                fixed("b", 1, 2),
                fixed("c", 1, 3),
                ~fixed("c", 3) | (fixed("a", 1) & fixed("d", 4)),
            ],
            "hard",
        ),
    ],
)
def test_grades(clues, grade):
    assert check_finishes(Puzzle({"letter": "abcde"}, clues)).grade == grade


def test_following_hints_solves_the_puzzle():
    puzzle, marks = cluegrid.read(EINSTEIN_EN), []
    while (hint := cluegrid.hint(puzzle, marks)).step:
        assert follows(puzzle, hint.step.clues, hint.step.given, hint.step.found)
        assert set(hint.step.given) <= set(marks) and set(hint.step.found).isdisjoint(marks)
        marks += hint.step.found
    assert (hint.wrong, hint.text) == (None, "Nothing is left to find.")
    assert Fact(("pet", "fish"), ("position", "4"), True) in marks


def test_a_hint_names_a_wrong_mark_first_and_comes_in_stages():
    puzzle = cluegrid.read(EINSTEIN_EN)
    wrong = cluegrid.hint(puzzle, ["Brit = red", "German != fish"])
    assert (wrong.wrong, wrong.step) == (Fact(("nationality", "German"), ("pet", "fish"), False), None)
    first = cluegrid.hint(puzzle)
    assert (first.nudge, first.text) == ("Look at clue 1.", "By clue 1, red goes with Brit.")
    with pytest.raises(cluegrid.InputError, match="not a mark"):
        cluegrid.hint(cluegrid.read(ROW), ["Ann < Bob"])


def test_hints_lead_on_from_marks_that_turn_a_circle():
    puzzle = cluegrid.read(
        "Ann, Bob, Cy and Di sit around a round table.\n1. Ann sits opposite Bob.\n2. Cy sits next to Ann."
    )
    marks = ["Ann ≠ 1", "Bob ！= 3"]
    while step := cluegrid.hint(puzzle, marks).step:
        marks += step.found
    assert {mark.a[1] for mark in marks[2:] if mark.same} == {"Ann", "Bob", "Cy", "Di"}


def test_marks_that_only_clash_are_not_called_false():
    puzzle = cluegrid.read(
        "Ann, Bob and Cy each have a different pet: a cat, a dog or a fish.\n1. Ann has the cat."
    )
    assert "earlier marks" in cluegrid.hint(puzzle, ["Bob = dog", "Cy = dog"]).text
    assert cluegrid.hint(puzzle, ["Bob = dog", "Cy = dog", "Cy = cat"]).text.startswith("It is not true")
