"""Steps and grades: sound for every kind of puzzle."""

import json
import random
from itertools import islice, product

import pytest
from brute_force import satisfying
from hard_puzzles import pigeons
from hypothesis import assume, given
from hypothesis import strategies as st
from step_checks import check_explains, check_steps, is_sound
from strategies import puzzles
from texts import EINSTEIN_EN, EINSTEIN_ZH, MODEL_WRITTEN, ROOT, case

import cluegrid
from cluegrid import Fact, Puzzle, Step, adjacent, before, fixed

GAMES = [
    json.loads(line)
    for path in sorted(ROOT.glob("tests/untidy/*-games.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]


def has_a_whole_category(puzzle):
    return puzzle.arrangement != "none" or any(None not in c.values for c in puzzle._grid.categories)


@given(puzzles(), st.booleans())
def test_steps_are_sound_for_every_kind_of_clue(puzzle, detail):
    assume(has_a_whole_category(puzzle))
    check_explains(puzzle, detail)


@given(puzzles())
def test_any_puzzle_made_unique_is_finished(puzzle):
    assume(has_a_whole_category(puzzle) and satisfying(puzzle))
    extra = "\n".join(cluegrid.check(puzzle).suggestions)
    assert check_explains(cluegrid.read(cluegrid.to_notation(puzzle) + extra)).status == "unique"


@given(st.integers(4, 7), st.randoms(use_true_random=False))
def test_steps_are_sound_on_circles_with_no_seat_named(size, chance):
    names, drinks = [f"n{at}" for at in range(size)], [f"d{at}" for at in range(size)]
    seats = {v: at for values in (names, drinks) for at, v in enumerate(chance.sample(values, size))}

    def truth():
        a, b = chance.sample([*seats], 2)
        return adjacent(a, b) if (seats[a] - seats[b]) % size in (1, size - 1) else ~adjacent(a, b)

    clues = [truth() & truth() if chance.random() < 0.3 else truth() for _ in range(3 * size)]
    check_explains(Puzzle({"name": names, "drink": drinks}, clues, arrangement="circle"))


def test_the_choice_of_a_mirror_image_is_no_deduction():
    puzzle = case("circle-mirror.txt")
    explanation, mirrored = (
        check_explains(puzzle),
        Fact((puzzle.categories[0].name, "Cy"), ("position", "4"), False),
    )
    [step] = [step for step in explanation.steps if mirrored in step.found]
    assert (step.technique, step.clues, explanation.grade) == ("symmetry", (), "medium")
    assert not is_sound(puzzle, Step("clues together", ("1",), step.given, step.found))


@pytest.mark.parametrize("each", MODEL_WRITTEN[::4] + GAMES[::3], ids=lambda each: each["id"])
@pytest.mark.slow
def test_model_written_puzzles_are_explained(each):
    try:
        puzzle = cluegrid.read(each["text"])
    except cluegrid.InputError:
        assert each in GAMES
    else:
        assert check_explains(puzzle).status == cluegrid.solve(puzzle).status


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
    explanations = [check_explains(minimal(4, seed), detail=True) for seed in range(12)]
    steps = [step for each in explanations for step in each.steps]
    assert "expert" in {each.grade for each in explanations}
    assert sum(len(step.clues) <= 1 for step in steps) >= 0.8 * len(steps)
    assert len(steps) <= 4 * 16 * len(explanations)


def test_suppositions_nest_where_they_must():
    crowded = pigeons(5)
    steps = cluegrid.explain(crowded).steps
    check_steps(crowded, steps)
    assert any(inner.suppose for step in steps for inner in step.steps)


@pytest.mark.parametrize("text", [EINSTEIN_EN, EINSTEIN_ZH], ids=["en", "zh"])
def test_einstein_is_a_dozen_paragraphs_that_keep_every_fact(text):
    puzzle = cluegrid.read(text)
    short, long = (check_explains(puzzle, detail) for detail in (False, True))
    assert short.grade == "medium" and 11 <= len(short.steps) <= 15 and len(long.steps) > 35
    assert {f for step in short.steps for f in step.found} == {f for step in long.steps for f in step.found}


def test_counts_nested_fifty_deep_are_explained():
    assert check_explains(case("nested-counts.txt")).steps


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
    assert check_explains(Puzzle({"letter": "abcde"}, clues)).grade == grade
