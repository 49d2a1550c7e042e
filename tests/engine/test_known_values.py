"""Results that are known from outside the project."""

from math import factorial

import pytest
from texts import EINSTEIN_EN, EINSTEIN_ZH, golfers

import cluegrid
from cluegrid import Puzzle, adjacent, before, bound

HOUSES = [
    {"挪威人", "水", "黄色", "Dunhill", "猫"},
    {"丹麦人", "茶", "蓝色", "Blends", "马"},
    {"英国人", "牛奶", "红色", "Pall Mall", "鸟"},
    {"德国人", "咖啡", "绿色", "Prince", "鱼"},
    {"瑞典人", "啤酒", "白色", "Blue Master", "狗"},
]


def test_einstein_is_solved_with_its_assumption_shown():
    puzzle = cluegrid.read(EINSTEIN_ZH)
    result = cluegrid.solve(puzzle)
    assert (result.status, result.answers) == ("unique", ("德国人",))
    assert [set(row) for row in result.rows] == HOUSES
    [assumption] = puzzle.source.assumptions
    assert (assumption.clue, assumption.reading, assumption.other_count) == ("4", "directly", 7)


def test_einstein_with_somewhere_left_leaves_the_fish_open():
    puzzle = cluegrid.read(EINSTEIN_ZH, left_of="somewhere")
    result = cluegrid.solve(puzzle)
    assert (cluegrid.count(puzzle), result.status, result.answers) == (7, "multiple", (None,))
    assert "挪威人" in result.rows[0]


@pytest.mark.parametrize("text", [EINSTEIN_EN, EINSTEIN_ZH], ids=["en", "zh"])
def test_einstein_counts(text):
    puzzle = cluegrid.read(text)
    less_one = [cluegrid.count(puzzle.without(number)) for number in range(1, 16)]
    assert less_one == [6, 2, 2, 8, 4, 4, 7, 4, 17, 2, 2, 3, 4, 12, 1]
    first_few = [cluegrid.count(puzzle.without(*range(kept + 1, 16))) for kept in (0, 5, 10)]
    assert first_few == [24_883_200_000, 7_464_960, 3_280]


def test_golfers():
    puzzle = golfers("red", "blue", "plaid", "orange")
    rows = [["Fred", "orange"], ["Joe", "blue"], ["Tom", "red"], ["Bob", "plaid"]]
    assert cluegrid.solve(puzzle).rows == rows


def test_zebra():
    text = EINSTEIN_EN.split("1.")[0] + "\n".join(
        f"{number}. {clue}."
        for number, clue in enumerate(
            [
                "The red house is the Englishman's",
                "The dog is kept by the Spaniard",
                "The owner of the green house drinks coffee",
                "The tea drinker is the Ukrainian",
                "The ivory house is directly left of the green house",
                "Whoever keeps snails smokes Old Gold",
                "The owner of the yellow house smokes Kools",
                "The milk drinker is in the middle house",
                "The first house is the Norwegian's",
                "The fox is kept next door to the Chesterfields smoker",
                "The Kools smoker lives beside the owner who keeps the horse",
                "Whoever drinks orange juice smokes Lucky Strike",
                "The Parliaments smoker is Japanese",
                "The blue house is beside the Norwegian",
            ],
            1,
        )
    )
    puzzle = cluegrid.read(text + "\nWho drinks water? Who keeps the zebra?")
    assert cluegrid.solve(puzzle).answers == ("Norwegian", "Japanese")


def square(size, width, clues=(), **options):
    categories = {f"c{c}": [f"{c}/{i}" for i in range(size)] for c in range(width)}
    return Puzzle(categories, clues, **options)


@pytest.mark.parametrize(
    ("puzzle", "wanted"),
    [
        (square(60, 40), factorial(60) ** 40),
        (square(6, 3, arrangement="none"), factorial(6) ** 2),
        (square(7, 1, arrangement="circle"), factorial(6) // 2),
        (square(7, 1, [adjacent("0/0", "0/1", 1)], arrangement="circle"), factorial(5)),
        (square(30, 2, [before("0/0", "0/1"), bound("0/2", "1/0")]), factorial(30) * factorial(29) // 2),
        (square(9, 2, [~bound(f"0/{i}", f"1/{i}") for i in range(9)], arrangement="none"), 133_496),
        (Puzzle({"name": "abcd", "colour": ["red", None, None, None]}), 24 * 4),
    ],
    ids=["largest", "no positions", "necklace", "directed", "two clues", "derangements", "unnamed"],
)
def test_counts_with_a_formula(puzzle, wanted):
    assert cluegrid.count(puzzle) == wanted
