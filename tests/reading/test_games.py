"""Games: exam questions, selections, teams, culprits and liars, read from prose."""

import pytest
from game_examples import GRAMMARS, examples_in, name_of, reading_of

import cluegrid

EXAMPLES = [example for language in GRAMMARS for example in examples_in(language)]
CHOOSING = """\
Exactly two of four singers—Fay, Gus, Hal, and Ivy—are selected, subject to the following conditions:
If Fay is selected, Gus is selected.
Hal and Ivy are not both selected.
Gus is not selected unless Hal is selected.
"""
MUST = "Which one of the following must be true?\n"


def solved(text):
    return cluegrid.solve(cluegrid.read(text))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: f"{each.language}-{each.text[-50:]}")
def test_example_has_its_reading_and_needs_its_rules(example, monkeypatch):
    given = (example.language, example.setting, example.text)
    assert reading_of(*given) == example.reading
    rules = {name_of(rule): rule for rule in GRAMMARS[example.language].rules}
    for name in example.rules:
        with monkeypatch.context() as patch:
            patch.setattr(rules[name], "build", lambda *_: None)
            assert reading_of(*given) != example.reading, name


@pytest.mark.parametrize("language", GRAMMARS)
def test_no_result_begins_with_itself_by_way_of_another(language):
    """The chart works top down, so it would miss such derivations."""
    firsts = {result: set(node.results) for result, node in GRAMMARS[language].starts.items()}
    for result, direct in firsts.items():
        reached, waiting = set(), list(direct)
        while waiting:
            if (first := waiting.pop()) not in reached:
                reached.add(first)
                waiting += firsts[first]
        assert result not in reached


def test_the_one_option_that_fits_is_the_answer():
    options = "(A) Fay is selected.\n(B) Hal is selected.\n(C) Ivy is selected."
    assert solved(CHOOSING + MUST + options).answers == ("B",)


@pytest.mark.parametrize(
    "options",
    [
        "(A) Hal is selected.\n(B) Gus is selected.\n(C) Ivy is selected.",
        "(A) Fay is selected.\n(B) Ivy is selected.",
        "(A) Fay is selected.\n(B) Ivy is selected.\n(C) Hal sings near Gus.",
    ],
    ids=["two fit", "none fits", "only an unread one is left"],
)
def test_options_that_show_a_misreading_give_no_answer(options):
    result = solved(CHOOSING + MUST + options)
    assert result.status == "incomplete"
    assert not any(result.answers)


def test_an_unread_condition_declines_the_question():
    options = "(A) Fay is selected.\n(B) Hal is selected."
    result = solved(CHOOSING + "Fay sings near Ivy.\n" + MUST + options)
    assert result.status == "incomplete"
    assert not any(result.answers)


def test_numbered_questions_each_have_their_own_premise():
    text = """\
Four talks—F, G, H, and J—are given one at a time, subject to the following conditions:
F is given before G.
H is given immediately after J.
1. If G is given second, which one of the following must be true?
(A) J is given third.
(B) H is given third.
2. If J is given first, which one of the following must be true?
(A) G is given third.
(B) F is given third.
"""
    assert solved(text).answers == ("A", "B")


def test_a_culprit_is_found_from_speech_and_its_truth_rule():
    text = (
        "甲、乙、丙三人中有一人打碎了玻璃。甲说：“是乙打碎的。”乙说：“不是我打碎的。”"
        "丙说：“不是我打碎的。”三人中只有一人说了真话。是谁打碎了玻璃？"
    )
    assert solved(text).answers == ("丙",)
    assert [row[0] for row in solved(text).rows if "当事者" in row] == ["丙"]
