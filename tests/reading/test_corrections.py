"""Corrections as data beside a text."""

import json
import re
from itertools import product
from typing import get_type_hints

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pages import NOTATION, TANK
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW, SHOP, TABLE

from cluegrid.language.messages import data_file
from cluegrid.rendering.labels import short_labels
from cluegrid.service import handlers

CULPRIT, EXAM = (
    (ROOT / "examples" / name).read_text(encoding="utf-8") for name in ("culprit.zh.txt", "exam.en.txt")
)
KNIGHTS = 'A very special island is inhabited only by knights and knaves. Knights always tell the truth, and knaves always lie. You meet 2 inhabitants: Ann and Bob. Ann says, "Bob wears his heart upon his sleeve". Bob says, "Ann is a knight and I am a knight". Who is a knight and who is a knave?'


def call(route, text, **body):
    operation = handlers.ROUTES[route]
    request = get_type_hints(operation)["body"](text=text, interface="en", **body)
    return json.loads(handlers.perform(operation, request)[1])


def outcome(text, **corrections):
    result = call("solve", text, corrections=corrections)
    return result["status"], result["rows"], [each["answer"] for each in result["answers"]]


@pytest.mark.parametrize(
    "text", [EINSTEIN_EN, EINSTEIN_ZH, CULPRIT, EXAM, SHOP + "1. Ann paid $16 more than Bob."], ids=range(5)
)
def test_the_readers_own_lists_and_words_change_nothing(text):
    view = call("view", text)
    same = [{"text": each["text"], "nth": each["nth"], "words": each["text"]} for each in view["parts"]]
    assert outcome(text, lists=view["lists"]) == outcome(text, sentences=same) == outcome(text)


@pytest.mark.parametrize(
    ("text", "relation", "amount", "line"),
    [
        (ROW, ("directly_right", "position"), None, "Bob + 1 = Ann"),
        (ROW, ("right", "position"), None, "Ann > Bob"),
        (ROW, ("left_by", "position"), "2", "Ann + 2 = Bob"),
        (ROW, ("right_by", "position"), "2", "Bob + 2 = Ann"),
        (ROW, ("apart", "position"), "2", "|Ann - Bob| = 2"),
        (TABLE, ("clockwise", "position"), None, "Bob + 1 = Ann"),
        (TABLE, ("anticlockwise", "position"), None, "Ann + 1 = Bob"),
        (SHOP, ("more", "Prices"), None, "Prices(Ann) > Prices(Bob)"),
        (SHOP, ("less_by", "Prices"), "8", "Prices(Ann) + 8 = Prices(Bob)"),
        (SHOP, ("more_by", "Prices"), "8", "Prices(Ann) = Prices(Bob) + 8"),
    ],
    ids=range(10),
)
def test_a_pick_means_its_formal_line(text, relation, amount, line):
    pick = {"a": ["Names", "Ann"], "relation": relation, "b": ["Names", "Bob"], "amount": amount}
    corrections = {"sentences": [{"text": "Ann hums at Bob.", "picks": [pick]}]}
    assert call("count", f"{text}1. Ann hums at Bob.", corrections=corrections)["count"] > 0
    denied = call("count", f"{text}1. Ann hums at Bob.\n2. not ({line})", corrections=corrections)
    assert denied["count"] == 0


def test_only_the_named_one_of_two_equal_sentences_is_corrected():
    text = ROW + "1. Ann has the cat.\n2. Ann has the cat."
    parts = call(
        "view", text, corrections={"sentences": [{"text": "Ann has the cat.", "nth": 1, "story": True}]}
    )["parts"]
    assert [each["role"] for each in parts[-2:]] == ["clue", "story"]


def test_a_correction_that_no_longer_fits_is_unread_or_reported():
    pick = {"a": ["name", "Bob"], "relation": ["same", ""], "b": ["pet", "fish"]}
    sentences = [{"text": "Bob's pet lives in a tank.", "picks": [pick]}, {"text": "Gone.", "story": True}]
    names = {"name": "Who", "values": ["Ann", "Bob", "Cy"]}
    for last, status in (("fish", "unique"), ("newt", "incomplete")):
        lists = [names, {"name": "What", "values": ["cat", "dog", last]}]
        assert outcome(TANK, sentences=sentences, lists=lists)[0] == status
    assert call("view", TANK, corrections={"sentences": sentences})["unused"] == [["Gone.", 0]]


def test_what_a_liar_may_have_said_is_picked_only_with_its_speaker():
    view = call("view", KNIGHTS)
    (said,) = (each for each in view["parts"] if each["doubt"] == "unread")
    names, kinds = view["groups"][0]["id"], view["shared"][0]
    pick = {"a": [names, "Bob"], "relation": ["same", ""], "b": [kinds["id"], kinds["values"][1]]}
    status, rows, _ = outcome(
        KNIGHTS, sentences=[{"text": said["text"], "picks": [pick], "speaker": [names, "Ann"]}]
    )
    assert (status, [row[1] for row in rows]) == ("unique", kinds["values"])
    assert not any(each["pickable"] for each in call("view", CULPRIT)["parts"] if each["role"] == "statement")


def test_a_changed_statement_takes_the_models_rule_with_it():
    text = (
        "Ann or Bob did it. Ann mutters that it was Bob. Bob mutters that it was not he. Just one is honest."
    )
    lines = [
        ("clue", "count(guilty) = 1"),
        ("statement", "Bob = guilty"),
        ("statement", "Ann = guilty"),
        ("rule", "Bob = guilty"),
    ]
    sentences = [
        {"text": words.strip(), "formal": {"role": role, "line": line}}
        for words, (role, line) in zip(re.findall(r".+?\.", text), lines, strict=True)
    ]
    model = {
        "declarations": ["@arrangement none", "@category name: Ann, Bob", "@flag guilty"],
        "sentences": sentences,
    }
    assert outcome(text, model=model)[0] == "unique"
    assert (
        outcome(text, model=model, sentences=[{"text": sentences[1]["text"], "story": True}])[0]
        == "incomplete"
    )


def test_the_page_is_told_of_no_notation_flag_or_command():
    for language, key in product(("en", "zh"), data_file("en", "messages")):
        message = (data_file(language, "messages") | data_file(language, "page"))[key]
        if key.startswith(
            ("doubt_", "unread_", "guess_", "ignored_", "model_", "scan_first", "too_many", "unequal")
        ):
            assert not NOTATION.search(message), key
    assert data_file("en", "page").keys() == data_file("zh", "page").keys()


def test_a_sheet_says_how_a_corrected_clue_was_read():
    sheet = call(
        "print",
        TANK,
        corrections={"sentences": [{"text": "Bob's pet lives in a tank.", "words": "Bob has the fish."}]},
    )
    front, key = sheet["body"].split('class="key"')
    assert "lives in a tank" in front and "@" not in front and "Bob goes with fish" in key


@given(
    st.lists(
        st.text("ab 街", min_size=1, max_size=30).map(lambda end: "Saint Margaret " + end),
        max_size=6,
        unique=True,
    )
)
def test_short_labels_differ_as_their_names_do(names):
    assert len({*short_labels(names, 16)}) == len(names)
