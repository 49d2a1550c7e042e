"""The Python API, with no text."""

import pickle
from itertools import islice

import pytest
from hard_puzzles import pigeons

import cluegrid
from cluegrid import Category, Puzzle, Question, before, bound, exactly, fixed, where
from cluegrid.engine.tally import tally

NAMES = ["Ann", "Bob", "Cy"]
AGES = Category("age", ["20", "10", "15"], [20, 10, 15])


def test_a_predicate_gets_the_scales_numbers():
    twice = where(lambda a, b: a == 2 * b, "Ann", "Bob", scale="age", label="twice as old")
    puzzle = Puzzle([Category("name", NAMES), AGES], [twice], arrangement="none")
    result = cluegrid.solve(puzzle)
    assert result.rows == [["Bob", "10"], ["Cy", "15"], ["Ann", "20"]]
    assert twice.holds(result.solution)
    assert (result.solution.value("Cy", "age"), result.solution.rank("Ann", "age")) == ("15", 3)


def test_a_gap_in_units_is_not_a_gap_in_ranks():
    prices = Category("price", ["a", "b", "c"], [0.1, 0.3, 0.4])
    puzzle = Puzzle(
        [Category("name", NAMES), prices], [before("Ann", "Bob", by=0.2, scale="price")], arrangement="none"
    )
    assert cluegrid.solve(puzzle).rows == [["Ann", "a"], ["Bob", "b"], ["Cy", "c"]]


def test_a_hidden_scale_is_no_part_of_the_solution():
    clues = [before("vet", "Ann", scale="age"), before("Bob", "vet", scale="age"), bound("Ann", "cook")]
    puzzle = Puzzle(
        {"name": NAMES, "job": ["vet", "cook", "pilot"]}, clues, arrangement="none", hidden=["age"]
    )
    assert cluegrid.count(puzzle) == 1
    assert cluegrid.solve(puzzle).rows == [["Ann", "cook"], ["Bob", "pilot"], ["Cy", "vet"]]


def test_a_question_is_answered_while_the_grid_stays_open():
    questions = [
        Question("where?", "Ann", "position"),
        Question("who?", 2, "name"),
        Question("if?", 2, "name", premise=fixed("Cy", 3)),
        Question("could?", mode="could", options={"A": fixed("Bob", 1), "B": fixed("Bob", 3)}),
    ]
    result = cluegrid.solve(Puzzle({"name": NAMES}, [fixed("Ann", 1)], questions=questions))
    assert (result.status, result.answers) == ("multiple", ("1", None, "Bob", "B"))
    assert result.rows == [["Ann"], [None], [None]]


def test_solutions_come_lazily():
    puzzle = Puzzle({"v": [f"v{i}" for i in range(40)]})
    assert len(set(islice(cluegrid.solutions(puzzle), 100))) == 100


def test_a_hard_puzzle_is_handed_to_the_sat_solver():
    result = cluegrid.solve(pigeons(8))
    assert result.status == "none"
    assert result.stats["sat_conflicts"] > 0


def test_a_timeout_is_a_status_for_solve_and_an_error_for_count():
    assert cluegrid.solve(pigeons(25), timeout=0.01).status == "timeout"
    with pytest.raises(cluegrid.OutOfTimeError):
        cluegrid.count(pigeons(25), timeout=0.01)


def test_a_count_past_its_budget_gives_a_bound():
    values = {name: [f"{name}{i}" for i in range(9)] for name in "ab"}
    puzzle = Puzzle(values, [~bound(f"a{i}", f"b{i}") for i in range(9)], arrangement="none")
    result = tally(puzzle, steps=200)
    assert not result.exact
    assert 1 < result.solutions < 133_496


def test_counting_a_text_that_is_not_fully_read_warns():
    puzzle = cluegrid.read("Names: Ann, Bob\nPets: cat, dog\n1. Ann has the cat unless it rains.")
    with pytest.warns(UserWarning, match="not fully read"):
        cluegrid.count(puzzle)


def test_pythons_own_and_is_refused():
    with pytest.raises(TypeError, match="&"):
        _ = bound("Ann", "Bob") and bound("Ann", "Cy")


def test_every_public_name_can_be_imported():
    assert all(getattr(cluegrid, name).__name__ == name for name in cluegrid.__all__)


def nested(depth):
    clue = fixed("Ann", 1)
    for _ in range(depth):
        clue = exactly(1, clue)
    return clue


@pytest.mark.parametrize(
    ("build", "error", "words"),
    [
        (
            lambda: Puzzle({"n": NAMES}, [bound("Anne", "Bob")]),
            cluegrid.UnknownNameError,
            'clue 1.*mean "Ann"',
        ),
        (lambda: Puzzle({"n": NAMES}, [fixed("Ann", 4)]), cluegrid.InputError, "position 4 is out of range"),
        (
            lambda: Puzzle({"n": NAMES, "m": NAMES}, [fixed("Ann", 1)]),
            cluegrid.UnknownNameError,
            "more than one",
        ),
        (lambda: Puzzle({"n": NAMES, "m": ["x"]}), cluegrid.InputError, "differ in length"),
        (lambda: Puzzle({"n": ["x", "x"]}), cluegrid.InputError, "twice"),
        (
            lambda: Puzzle({"n": NAMES}, [fixed("Ann", 1)], arrangement="none"),
            cluegrid.InputError,
            "no positions",
        ),
        (
            lambda: Puzzle({"n": NAMES}, [before("Ann", "Cy")], arrangement="circle"),
            cluegrid.InputError,
            "circle",
        ),
        (lambda: Puzzle({"n": map(str, range(61))}), cluegrid.LimitError, "60 entities"),
        (lambda: Puzzle({f"c{i}": "ab" for i in range(41)}), cluegrid.LimitError, "40 categories"),
        (lambda: Puzzle({"n": NAMES}, [fixed("Ann", 1)] * 5001), cluegrid.LimitError, "5,000 clues"),
        (lambda: Puzzle({"n": NAMES}, [nested(51)]), cluegrid.LimitError, "50 levels"),
        (lambda: Puzzle({"n": NAMES}).without(3), cluegrid.UnknownNameError, 'no clue "3"'),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(build, error, words):
    with pytest.raises(error, match=words):
        build()


def test_puzzles_and_errors_cross_between_processes():
    puzzle = Puzzle({"name": NAMES}, [where(lambda a: a > 2, "Ann")])
    assert cluegrid.count(pickle.loads(pickle.dumps(puzzle))) == 2
    assert pickle.loads(pickle.dumps(cluegrid.InputError("bad", 3))).line == 3
