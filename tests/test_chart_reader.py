"""The chart reader, on English."""

import pytest
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROW, SHOP

import cluegrid
from cluegrid.errors import UnsupportedPuzzleError
from cluegrid.generating.styles import STYLES

READINGS = [
    (ROW, "Ann is a non-cat owner.", "Ann != cat"),
    (ROW, "Ann not only has the dog but also lives in house 2.", "Ann = dog and Ann = 2"),
    (ROW, "Should Ann have the cat, Bob has the fish.", "Ann != cat or Bob = fish"),
    (ROW, "Ann's brother has the dog.", "dog != Ann"),
    (ROW, "Ann lives left of Bob, but not next to him.", "Bob - Ann >= 2"),
    (ROW, "Ann lives next to Bob, and so does the vet.", "|Ann - Bob| = 1 and |vet - Bob| = 1"),
    (ROW, "Ann lives in one of the first two houses.", "Ann in {1, 2}"),
    (ROW, "Ann has a neighbour with the cat.", "|Ann - cat| = 1"),
    (ROW, "Ann lives next to the man with the dog.", "|Ann - dog| = 1"),
    (ROW, "Ann is not in the same house as the vet.", "Ann != vet"),
    (ROW, "Ann plays golf with the vet.", "Ann != vet"),
    (ROW, "Ann doesn't own the cat or the dog.", "Ann != cat and Ann != dog"),
    (ROW, "Ann is in the last house but one.", "Ann = 3"),
    (ROW, "Ann has the cat, and Bob the dog.", "Ann = cat and Bob = dog"),
    (ROW, "If Ann is the vet, she has the dog.", "Ann != vet or Ann = dog"),
    (ROW, "Ann lives within one house of Bob.", "|Ann - Bob| = 1"),
    (SHOP, "Ann is one of the two youngest.", 'Ann in {"20", "22"}'),
    (SHOP, "Ann arrived an hour after Bob.", "Times(Ann) = Times(Bob) + 60"),
    (SHOP, "Ann paid over $8.", "Ann in {$12, $20}"),
    (SHOP, "Ann was born before Bob.", "Ages(Ann) > Ages(Bob)"),
    (SHOP, "Ann is the second-oldest.", 'Ann = "30"'),
    (SHOP, "Ann is at least 30.", 'Ann in {"30", "40"}'),
    (SHOP, "Ann is no older than 30.", 'Ann in {"20", "22", "30"}'),
    (SHOP, "Ann and Bob paid $12 in all.", "Prices(Ann) + Prices(Bob) = 12"),
    (SHOP, "Ann is twice as old as Bob.", "Ages(Ann) = 2 * Ages(Bob)"),
]


@pytest.fixture(autouse=True)
def chart_reader(monkeypatch):
    monkeypatch.setenv("CLUEGRID_READER", "new")


def source_of(setup, sentence):
    return cluegrid.read(f"{setup}1. {sentence}", left_of="somewhere").source


@pytest.mark.parametrize(("setup", "sentence", "reading"), READINGS, ids=[row[1] for row in READINGS])
def test_a_sentence_has_its_reading(setup, sentence, reading):
    assert source_of(setup, sentence).sentences[-1].reading == reading


@pytest.mark.parametrize(
    "sentence",
    [
        "Ann lives near the cat owner.",
        "Ann hates the cat.",
        "Ann might have the cat.",
        "Ann used to have the cat.",
        "Everyone except Ann avoided the cat.",
        "Bob thinks that Ann has the cat.",
    ],
)
def test_what_no_derivation_spans_is_unread(sentence):
    assert source_of(ROW, sentence).sentences[-1].state == "unread"


def test_an_unread_sentence_names_the_word_that_stopped_it():
    assert '"Ann", and was stopped by "hates"' in source_of(ROW, "Ann hates the cat.").sentences[-1].note


def test_words_passed_over_are_named():
    source = source_of(ROW, "Ann, tall as she is, has the dog.")
    assert source.sentences[-1].reading == "Ann = dog"
    assert source.warnings == ('line 5: the words from "tall" were passed over',)


@pytest.mark.parametrize(
    ("text", "owner"), [(EINSTEIN_EN, "German"), (EINSTEIN_ZH, "德国人")], ids=["en", "zh"]
)
def test_einstein(text, owner):
    result = cluegrid.solve(cluegrid.read(text))
    assert result.status == "unique"
    assert result.answers == (owner,)


def test_two_puzzles_are_refused():
    with pytest.raises(UnsupportedPuzzleError, match="two puzzles"):
        cluegrid.read(EINSTEIN_EN * 2)


@pytest.mark.parametrize("style", STYLES)
def test_a_generated_puzzle_reads_back(style):
    for made in cluegrid.generate("4x4", style=style, language="en", seed=1, count=3, jobs=1):
        result = cluegrid.solve(cluegrid.read(made.text))
        assert (result.status, result.rows) == ("unique", made.solution.rows)
