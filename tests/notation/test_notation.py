"""The notation and the JSON form."""

import json

import pytest
from brute_force import assignments
from hypothesis import given
from strategies import puzzles
from texts import EINSTEIN_ZH, ROOT, ROW, SHOP, clues_of

import cluegrid
from cluegrid.model.question import candidates


def meaning(puzzle):
    parts = list(puzzle.clues)
    for question in puzzle.questions:
        parts += [
            *candidates(question, puzzle._grid).values(),
            *[question.premise] * (question.premise is not None),
        ]
    return [[clue.holds(s) for clue in parts] for s in assignments(puzzle._grid)]


@given(puzzles())
def test_the_notation_says_all_that_the_model_can(puzzle):
    again = cluegrid.read(cluegrid.to_notation(puzzle))
    assert (again._grid, again.ids) == (puzzle._grid, puzzle.ids)
    assert [(q.text, q.mode) for q in again.questions] == [(q.text, q.mode) for q in puzzle.questions]
    assert cluegrid.solve(again).answers == cluegrid.solve(puzzle).answers
    assert meaning(again) == meaning(puzzle)


@given(puzzles())
def test_json_keeps_a_puzzle_whole(puzzle):
    assert cluegrid.from_json(cluegrid.to_json(puzzle)) == puzzle


def test_json_keeps_how_the_text_was_read():
    puzzle = cluegrid.read(EINSTEIN_ZH)
    assert cluegrid.read(cluegrid.to_json(puzzle)) == puzzle


@pytest.mark.parametrize("form", ["puzzle-{}.json", "notation-{}.txt"])
@pytest.mark.parametrize(
    ("version", "answers"), [(1, ("24", "B")), (2, ("Ada, Cy", "B", "B", "6", "A", "A"))]
)
def test_stored_files_of_each_version_still_open(form, version, answers):
    result = cluegrid.solve(cluegrid.read((ROOT / "tests/stored" / form.format(version)).read_bytes()))
    assert (result.status, result.answers) == ("unique", answers)


def test_later_versions_are_refused_by_name():
    stored = json.loads(cluegrid.to_json(cluegrid.read(EINSTEIN_ZH))) | {"version": 3}
    for text in json.dumps(stored), "@cluegrid 3\n":
        with pytest.raises(cluegrid.InputError, match="version 2, not 3"):
            cluegrid.read(text)


@pytest.mark.parametrize(
    ("setup", "line", "reading"),
    [
        (ROW, "ann = CAT", "Ann = cat"),
        (ROW, "Ann ＝ cat", "Ann = cat"),
        (ROW, "Ann + 1 = Bob", "Ann + 1 = Bob"),
        (ROW, "Ann != 1", "Ann != 1"),
        (ROW, "Ann >= 3", "Ann in {3, 4}"),
        (ROW, "|Ann - Bob| > 1", "Ann - Bob in {-3, -2, 2, 3}"),
        (ROW, "Ann < Bob < Cy", "Ann < Bob and Bob < Cy"),
        (ROW, "Ann in {cat, dog}", "Ann = cat or Ann = dog"),
        (ROW, "if Ann = cat then Bob = 2", "Ann != cat or Bob = 2"),
        (ROW, "exactly 1 of (Ann = 2, Bob = 3)", "exactly 1 of (Ann = 2, Bob = 3)"),
        (SHOP, "prices(lamp) = prices(Ann) + 8", "Prices(lamp) = Prices(Ann) + 8"),
        (SHOP, "Ann = $4", "Ann = $4"),
        (SHOP, "Ages(Ann) + Ages(Bob) = 42", "Ages(Ann) + Ages(Bob) = 42"),
    ],
)
def test_formal_lines_mix_with_prose(setup, line, reading):
    assert clues_of(f"{setup}1. Di is not Ann.\n2. {line}")[-1].reading == reading


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Anne = cat", 'no value "Anne"; did you mean "Ann"'),
        ("Ann = 9", "position 9 is out of range"),
        ("Ann = cat and", "expected a value"),
        ("Pets(Ann) < 2", "not a scale"),
        ("(" * 60 + "Ann = cat" + ")" * 60, "50 levels"),
    ],
)
def test_a_bad_formal_line_is_an_error_at_its_line(line, words):
    with pytest.raises(cluegrid.InputError, match=f"line 5: .*{words}"):
        cluegrid.read(f"{ROW}1. {line}")


def test_an_unread_clue_stays_unread_until_it_is_mended():
    text = cluegrid.to_notation(cluegrid.read(f"{ROW}1. Ann is twice as old as the baker."))
    assert cluegrid.solve(cluegrid.read(text)).status == "incomplete"
    mended = text.replace("@unread Ann is twice as old as the baker.", "Ann is next to the baker.")
    assert [each.reading for each in clues_of(mended)] == ["|Ann - baker| = 1"]


@pytest.mark.parametrize(
    "head",
    [
        "@cluegrid 1\n@arrangement row\n@category name: A, B, C, D",
        "Four people stand in a row.\n@category name: A, B, C, D",
        "Four people stand in a row.\nNames: A, B, C, D",
    ],
)
@pytest.mark.parametrize(("line", "solutions"), [("|A - D| = 1", 12), ("A - D = 1", 6), ("1. A - D > 2", 2)])
def test_a_difference_of_letters_is_a_clue_and_not_a_range(head, line, solutions):
    assert cluegrid.count(cluegrid.read(f"{head}\n{line}")) == solutions


@pytest.mark.parametrize("head", ["@cluegrid 1\n@arrangement row", "Four people stand in a row."])
@pytest.mark.parametrize("line", ["|A - D| = = 1", "not (A - D = Zed)", "A != B, C, D, A", "A, B, C, D != 9"])
def test_a_faulty_line_is_no_list_either(head, line):
    with pytest.raises(cluegrid.InputError, match="line "):
        cluegrid.read(f"{head}\n@category name: A, B, C, D\n{line}")


@pytest.mark.parametrize("line", ["1. |A - D| is 1", "1. alldifferent(A, B, C, D)", "A - D"])
def test_no_line_of_a_formal_text_is_passed_over_as_a_list(line):
    text = f"@cluegrid 1\n@arrangement row\n@category name: A, B, C, D\n{line}\n2. A = 1"
    assert cluegrid.solve(cluegrid.read(text)).status == "incomplete"
