"""Hints, and the marks that they take."""

import pytest
from hypothesis import assume, given
from step_checks import is_sound
from strategies import puzzles
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW, case

import cluegrid
from cluegrid import Fact

ROUND_TABLE = """Ann, Bob, Cy and Di sit at a round table, and drink tea, coffee, juice and milk.
@category name: Ann, Bob, Cy, Di
@category drink: tea, coffee, juice, milk
@arrangement circle
1. Ann + 1 = Bob
2. Bob + 1 = Di
3. Ann = juice
4. Cy = coffee
5. Di = tea
"""
FARM = """小李、小王、小张三人，一个是工人，一个是农民，一个是战士。
1、小李不是工人。
2、小王是战士。
"""


def follow_hints(puzzle, marks):
    while (hint := cluegrid.hint(puzzle, marks)).step:
        facts = {mark for mark in marks if isinstance(mark, Fact)}
        assert hint.step.found and facts.isdisjoint(hint.step.found) and hint.nudge != hint.text
        yield hint.step, facts
        marks += hint.step.found
    assert hint.wrong is None


def test_following_hints_solves_the_puzzle():
    puzzle, marks = cluegrid.read(EINSTEIN_EN), []
    for step, known in follow_hints(puzzle, marks):
        assert is_sound(puzzle, step) and set(step.given) <= known
    assert Fact(("pet", "fish"), ("position", "4"), True) in marks
    assert cluegrid.hint(puzzle, marks).text == "Nothing is left to find."


@given(puzzles())
def test_hints_are_sound_for_every_kind_of_clue(puzzle):
    assume(puzzle.arrangement != "circle" and all(None not in each.values for each in puzzle.categories))
    for step, known in follow_hints(puzzle, []):
        assert is_sound(puzzle, step) and set(step.given) <= known


def test_a_hint_names_a_wrong_mark_first_and_comes_in_stages():
    puzzle = cluegrid.read(EINSTEIN_EN)
    wrong = cluegrid.hint(puzzle, ["Brit = red", "Norwegian != 1"])
    assert (wrong.wrong, wrong.step) == (Fact(("nationality", "Norwegian"), ("position", "1"), False), None)
    assert wrong.text == "Rub out a cross: in fact the Norwegian lives in house 1."
    first = cluegrid.hint(puzzle)
    assert first.nudge == "Look at clues 9 and 14." and first.text.endswith("so house 2 is blue.")


def test_marks_on_a_circle_are_judged_by_the_nearest_solution():
    marks = ["tea = 2", "Ann = 1", "Bob = 2", "Di = 3", "Cy = 4", "juice = 1", "coffee = 4"]
    puzzle = cluegrid.read(ROUND_TABLE)
    assert cluegrid.hint(puzzle, marks).wrong == Fact(("drink", "tea"), ("position", "2"), True)
    assert cluegrid.hint(puzzle, marks[1:]).wrong is None and cluegrid.hint(puzzle, marks[:1]).wrong is None


def test_hints_lead_on_from_marks_that_turn_a_circle():
    puzzle = cluegrid.read(
        "Ann, Bob, Cy and Di sit around a round table.\n1. Ann sits opposite Bob.\n2. Cy sits next to Ann."
    )
    marks = ["Ann ≠ 1", "Bob ！= 3"]
    assert [*follow_hints(puzzle, marks)]
    assert {mark.a[1] for mark in marks[2:] if mark.same} == {"Ann", "Bob", "Cy", "Di"}


def test_marks_that_only_clash_are_not_called_false():
    puzzle = cluegrid.read(
        "Ann, Bob and Cy each have a different pet: a cat, a dog or a fish.\n1. Ann has the cat."
    )
    assert "if your other marks are right" in cluegrid.hint(puzzle, ["Bob = dog", "Cy = dog"]).text
    assert cluegrid.hint(puzzle, ["Bob = dog", "Cy = dog", "Cy = cat"]).text.endswith(
        "in fact Cy does not have the cat."
    )


@pytest.mark.parametrize(
    ("text", "sentence", "line"),
    [
        (FARM, "小李是工人", "小李 = 工人"),
        (FARM, "小李不是农民。", "小李 != 农民"),
        (FARM, "小李x农民", "小李 != 农民"),
        (EINSTEIN_EN, "German x fish", "German != fish"),
        ((ROOT / "examples/culprit.zh.txt").read_text("utf-8"), "乙没拿走钥匙", "乙 != 当事者"),
        (EINSTEIN_ZH, "养鱼的人住在第二栋房子", "鱼 = 2"),
        (EINSTEIN_EN, "the Dane lives in the first house", "Dane = 1"),
        (EINSTEIN_EN, "House 2 is not blue.", "blue != 2"),
        (EINSTEIN_EN, "The German doesn't keep the fish", "German != fish"),
    ],
    ids=range(9),
)
def test_a_mark_may_be_a_sentence(text, sentence, line):
    puzzle = cluegrid.read(text)
    assert cluegrid.hint(puzzle, [sentence]).wrong == cluegrid.hint(puzzle, [line]).wrong is not None


@pytest.mark.parametrize(
    ("text", "mark", "words"),
    [
        (ROW, "Ann < Bob", "not a mark"),
        (ROW, "Ann lives next to Bob", "not a mark"),
        (ROW, "Ann hates the cat", "could not read the mark"),
        (ROW, "Ann chased the cat", "could not read the mark"),
        (ROW, "Ann = 9", "out of range"),
        (FARM, "小李 = 农民工", "是不是“农民”"),
        (FARM, "小李可能是农民", "没有看懂标记"),
        (FARM, "小李 = 小王", "不是标记"),
        (FARM, Fact(("姓名", "小李"), ("姓名", "小王"), True), "没有“小李”与“小王”这个格子"),
    ],
    ids=range(9),
)
def test_a_bad_mark_is_refused_in_the_puzzles_language(text, mark, words):
    with pytest.raises(cluegrid.InputError, match=words):
        cluegrid.hint(cluegrid.read(text), [mark])


def test_a_large_puzzle_gets_its_next_step_alone():
    puzzle = case("generated-12x10.txt")
    step = cluegrid.hint(puzzle).step
    assert is_sound(puzzle, step) and not step.steps
