"""What each kind of wording means, and that no word of it is passed over."""

import re

import pytest
from sentence_examples import GRAMMARS, examples_in, name_of, read, reading_of
from texts import ROW, ROW_ZH, SHOP, clues_of

import cluegrid

EXAMPLES = [example for language in GRAMMARS for example in examples_in(language)]
PLAIN = [example for example in EXAMPLES if not example.rule]
# One function word for each way in which a word can change a clue.
FUNCTION_WORDS = {
    "en": [
        "not",
        "hates",
        "might",
        "thinks",
        "falsely",
        "formerly",
        "almost",
        "if",
        "unless",
        "except",
        "near",
    ],
    "zh": ["不", "讨厌", "也许", "以为", "曾经", "几乎", "即使", "除了", "附近"],
}
NOUNS = [
    "house",
    "position",
    "people",
    "person",
    "owner",
    "neighbour",
    "man",
    "brother",
    "ladder",
    "golf",
    "end",
    "year",
    "hour",
    "oldest",
    "人",
    "个",
    "端",
    "钱",
    "价格",
    "年",
    "年龄",
    "元",
]
NONSENSE = {"en": "florps", "zh": "魑魅"}


def texts_of(examples):
    return [example.text for example in examples]


def with_a_word_in_each_gap(example, word):
    if example.language == "en":
        gaps = [match.start() for match in re.finditer(r" |\.$", example.text)]
        return [f"{example.text[:at]} {word}{example.text[at:]}" for at in gaps]
    return [f"{example.text[:at]}{word}{example.text[at:]}" for at in range(1, len(example.text))]


@pytest.mark.parametrize("example", EXAMPLES, ids=texts_of(EXAMPLES))
def test_an_example_has_its_reading_by_its_rule_alone(example, monkeypatch):
    monkeypatch.setattr("cluegrid.reading.games.reader.read_game", lambda *_: None)  # it would stand in
    assert reading_of(example.lists, example.text) == example.reading
    if example.rule:
        [rule] = [each for each in GRAMMARS[example.language].rules if name_of(each) == example.rule]
        monkeypatch.setattr(rule, "build", lambda *_: None)
        assert reading_of(example.lists, example.text) != example.reading


@pytest.mark.parametrize("language", GRAMMARS)
def test_every_rule_has_an_example(language):
    shown = {example.rule for example in examples_in(language)}
    assert [name for name in map(name_of, GRAMMARS[language].rules) if name not in shown] == []


@pytest.mark.parametrize("example", PLAIN, ids=texts_of(PLAIN))
@pytest.mark.slow
def test_a_function_word_in_any_gap_changes_the_reading(example):
    words = FUNCTION_WORDS[example.language]
    changed = [text for word in words for text in with_a_word_in_each_gap(example, word)]
    kept = [text for text in changed if reading_of(example.lists, text) == example.reading]
    assert [text for text in kept if "不过" not in text] == []  # which is a word of its own, "but"


@pytest.mark.parametrize("example", PLAIN, ids=texts_of(PLAIN))
def test_a_nonsense_word_in_any_gap_is_noticed_or_is_a_noun(example):
    word = NONSENSE[example.language]
    for text in with_a_word_in_each_gap(example, word):
        if reading_of(example.lists, text) == example.reading:
            source = read(example.lists, text).source
            assert (
                source.warnings
                or source.doubts
                or source.assumptions
                or is_in_a_noun_phrase(example, text, word)
            ), text


def is_in_a_noun_phrase(example, text, word):
    """Beside a value or another noun; or after a word that a noun must follow."""
    nouns = [*re.findall(r"[:：,、] ?([^,、\n]+)", example.lists), *NOUNS]
    before, _, after = (part.strip() for part in text.partition(word))
    is_beside = any(before.rstrip("s").endswith(noun) or after.startswith(noun) for noun in nouns)
    return is_beside or before.lower().split()[-1].endswith(("the", "in", "'s", "的", "买", "借"))


@pytest.mark.parametrize(
    ("setup", "sentence"),
    [
        (ROW, "Ann is twice as old as the baker."),
        (ROW, "Ann owns the cat, except on Sundays."),
        (ROW, "Ann is closer to Bob than Cy is."),
        (ROW, "Ann owns the cat unless it rains."),
        (ROW, "Ann lives next to the giraffe."),
        (ROW, "Ann lives near the cat owner."),
        (ROW, "Ann hates the cat."),
        (ROW, "Ann might have the cat."),
        (ROW, "Ann used to have the cat."),
        (ROW, "Everyone except Ann avoided the cat."),
        (ROW, "Ann thinks that Bob owns the cat."),
        (ROW, "Some of these clues are false."),
        (ROW, "Ann sits opposite Bob."),
        (ROW, "Both of Ann's neighbours are in odd houses."),
        (ROW, "All the clues are the opposite of the truth."),
        (SHOP, "Ann paid 50% more than Bob."),
        (SHOP, "Ann paid as much as Bob and Cy together."),
        (ROW_ZH, "甲不一定养猫。"),
        (ROW_ZH, "甲不是医生，乙也是。"),
        (SHOP, "Ann paid $7."),
        (ROW_ZH, "甲至少养猫。"),
    ],
)
def test_what_is_not_understood_is_unread(setup, sentence):
    puzzle = cluegrid.read(f"{setup}1. {sentence}")
    assert [each.text for each in puzzle.source.sentences if each.state == "unread"] == [sentence]
    assert cluegrid.solve(puzzle).status == "incomplete"


@pytest.mark.parametrize(
    "sentence", ["Herrings are fish.", "Ann has a bike.", "The vet lives next to the person with a hat."]
)
def test_a_red_herring_is_ignored(sentence):
    assert [each.state for each in clues_of(f"{ROW}1. Ann is Cy's neighbour.\n2. {sentence}")] == [
        "read",
        "ignored",
    ]


def test_one_character_of_a_value_is_not_found_inside_another_word():
    lists = "姓名：甲、乙、丙\n外语：英语、法语、日语\n车辆：房车、卡车、跑车\n房租：1元、2元、3元\n"
    found = clues_of(lists + "1. 甲常写日记。\n2. 乙比丙多付1元房租。")
    assert [each.reading for each in found] == [None, "房租(乙) = 房租(丙) + 1"]
