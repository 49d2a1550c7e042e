"""Shared categories, quantifiers and questions, on cases whose answers are known."""

import json
import pickle
from math import comb, factorial
from xml.etree import ElementTree

import pytest
from texts import ROOT, ROW

import cluegrid
from cluegrid import (
    Category,
    Puzzle,
    Question,
    Shared,
    alike,
    bound,
    every,
    flag,
    number_of,
    place_of,
    says,
    sum_of,
)
from cluegrid.language.plain import PlainWords
from cluegrid.rendering.records import solve_record
from cluegrid.rendering.staircase import CELL, staircase_svg

FOUR = "@cluegrid 2\n@category name: Ann, Bob, Cy, Di\n"
TEAMS = FOUR + "@shared team: red, blue\n"


def people(count):
    return Category("name", [f"p{number}" for number in range(count)])


def example(name):
    return cluegrid.read((ROOT / f"examples/{name}.txt").read_bytes())


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("committee", ("Alba, Emeka, Freya", "Alba, Chen, Dara, Emeka, Freya")),
        ("knights", ("Lark",)),
        ("whodunit", ("Piet",)),
        ("timetable", ("baking, drama", "Tuesday")),
    ],
)
def test_every_method_agrees_on_the_examples(name, answers):
    puzzle = example(name)
    result = cluegrid.solve(puzzle)
    assert result.answers == answers
    assert cluegrid.solve_by_table(puzzle).solutions == [result.solution]
    assert cluegrid.solve_genetically(puzzle).solution == result.solution
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    marks = []
    while step := cluegrid.hint(puzzle, marks).step:
        marks += step.found
    assert marks and cluegrid.hint(puzzle, [~marks[-1]]).wrong == ~marks[-1]


def test_large_counts_are_exact():
    sized = [every(lambda team: number_of(team) == 5, over="team")]
    named, unnamed = (Shared("team", values) for values in ("abcd", [None] * 4))
    ways = factorial(20) // factorial(5) ** 4
    assert cluegrid.count(Puzzle([people(20), named], sized, arrangement="none")) == ways
    assert cluegrid.count(Puzzle([people(20), unnamed], sized, arrangement="none")) == ways // 24
    chosen = Puzzle([people(60), flag("chosen")], [number_of("chosen") == 30], arrangement="none")
    assert cluegrid.count(chosen) == comb(60, 30)


def test_the_python_builders():
    prices = Category("price", ["1", "2", "4"], [1, 2, 4])
    puzzle = Puzzle(
        [people(3), prices, flag("honest")],
        [
            sum_of("price", "honest") == 5,
            place_of("p0", "price") * 2 == place_of("p1", "price"),
            says("p2", alike("p0", "p1", "honest")) | bound("p2", "4"),
            cluegrid.some(
                lambda x: every(lambda y: place_of(x, "price") >= place_of(y, "price")) & bound(x, "p2")
            ),
        ],
        arrangement="none",
        questions=[Question("Who?", mode="all must", about=number_of("honest"))],
    )
    result = cluegrid.solve(puzzle)
    assert result.rows == [["p0", "1", "honest"], ["p1", "2", "not honest"], ["p2", "4", "honest"]]
    assert (result.answers, result.states) == (("p0, p2",), ("settled",))


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("count(red) > count(blue)", 5),
        ("every t in team: count(t) >= 1", 14),
        ("count(t in team: count(t) = 0) = 1", 2),
        ("@flag old\ncount(red and not old) = 4", 1),
        ("@arrangement row\nAnn = 4\nAnn + 1 = red", 0),
        ("@arrangement row\nAnn = 4\nAnn + 1 != red", 6 * 16),
        ("@arrangement circle\nevery x: team(x) = red iff x + 1 = blue", 6 * 2),
        ("@shared boss: Ann, Bob\nevery x: boss(x) != x\nboss(Cy) = Ann", 2 * 16),
        ("@shared next: blue, red, green\nevery x: team(x) = next(x)", 16),
        ("@shared scale floor: 0, 1, 2\nevery x: floor(x) = floor(Ann)\nAnn < 2", 2 * 16),
        ("@shared floor: 1, 2\nfloor(Ann) in {1}\ncount(x: floor(x) = 2) = 3", 16),
        ("@shared optional car: van\ncar(Ann) = car(Bob)\ncar(Cy) = none\nevery c in car: count(c) = 3", 16),
        ("@shared 组: 甲、乙、丙\nevery x：组(x) ＝ 组(Ann)", 3 * 16),
        ("@hidden sex: man, woman\nsome x: x = man and x = red", 15),
    ],
)
def test_what_lines_mean(lines, count):
    assert cluegrid.count(cluegrid.read(TEAMS + lines)) == count


@pytest.mark.parametrize(
    ("asked", "answer", "state"),
    [
        ("team(Bob)", "blue", "settled"),
        ("team(Cy)", None, "open"),
        ("team(Cy) {A: red, B: blue, C: otherwise}", "C", "settled"),
        ("name(red) given Cy = blue", "Ann, Di", "settled"),
        ("must {A: Cy = red, B: Di = red}", None, "no option"),
        ("could {A: Cy = red, B: Di = red}", None, "several options"),
        ("must except {A: Ann = red, B: Di = red}", "B", "settled"),
        ("all x: could x = red {A: Ann, Cy, B: Ann, Cy, Di, C: none}", "B", "settled"),
        ("all t in team: cannot Ann = t", "blue", "settled"),
        ("all x: must x = red and x = blue", "none", "settled"),
        ("count(x: could x = blue) {A:2, B:3}", "B", "settled"),
        ("all x: determined team(x)", "Ann, Bob", "settled"),
        ("count(solutions) without 1", "4", "settled"),
        ("name(red) without 1 given max count(red)", "Ann, Cy, Di", "settled"),
        ("count(blue)", "2", "settled"),
        ("min count(blue) without 1", "1", "settled"),
        ("determines {A: Bob = blue, B: Cy = red}", "B", "settled"),
        ("replaces 1 {A: team(Cy) != team(Di), B: Cy = red}", "A", "settled"),
    ],
)
def test_questions(asked, answer, state):
    puzzle = cluegrid.read(f"{TEAMS}1. count(red) = 2\n2. Ann = red and Bob != red\n@ask {asked}")
    [entry] = solve_record(puzzle, cluegrid.solve(puzzle))["answers"]
    assert (entry["answer"], entry["state"]) == (answer, state)


def test_groups_with_no_names_are_null_in_rows_but_still_shown():
    puzzle = cluegrid.read(f"{FOUR}@shared pair: ?, ?\nevery p in pair: count(p) = 2\npair(Ann) = pair(Di)")
    record = solve_record(puzzle, cluegrid.solve(puzzle))
    assert (record["status"], record["rows"][0]) == ("unique", ["Ann", None])
    assert record["groups"] == {"pair": ["#1", "#2", "#2", "#1"]}
    assert not puzzle.matches(cluegrid.read_answer(puzzle, json.dumps(record))).broken
    assert not puzzle.matches(cluegrid.read_answer(puzzle, "Ann,B\nBob,A\nCy,A\nDi,B")).broken


@pytest.mark.parametrize(
    "word", ["count", "sum", "every", "some", "no", "iff", "says", "max", "without", "no x"]
)
def test_version_1_keeps_its_meaning_where_a_name_is_a_new_word(word):
    as_value = (
        f"@cluegrid 1\n@category a: {word}, b\n@category c: d, e\n{word} = d and e != {word}\n@ask c({word})"
    )
    assert cluegrid.solve(cluegrid.read(as_value)).answers == ("d",)
    as_scale = f"@cluegrid 1\n@category a: x, y\n@scale {word}: 3, 4\n{word}(x) > {word}(y)\n@ask {word}(x)"
    assert cluegrid.solve(cluegrid.read(as_scale)).answers == ("4",)


def test_a_puzzle_is_written_in_the_earliest_version_that_can_say_it():
    for puzzle, version in (example("table"), 1), (example("knights"), 2):
        assert json.loads(cluegrid.to_json(puzzle))["version"] == version
        assert cluegrid.to_notation(puzzle).startswith(f"@cluegrid {version}")


def test_every_bad_line_is_reported_with_what_to_write():
    lines = {
        "Ann iff Bob": '"Ann" alone states nothing',
        "Ann = red -> Bob = red": 'Write "if P then Q"',
        "team(Ann) < team(Bob)": "take only =, != and in",
        "Ann says Bob = red": "@flag honest",
        "all x: x = red": '"every x: P"',
        "red = blue and team(Ann) = Bob": 'no team value "Bob"',
        "teem(Ann) = red": 'did you mean "team"',
        "@ask who is red": "",
    }
    with pytest.raises(cluegrid.InputError) as caught:
        cluegrid.read(TEAMS + "\n".join(lines))
    errors = [caught.value, *caught.value.others]
    assert [error.line for error in errors] == [*range(4, 4 + len(lines))]
    for error, words in zip(errors, lines.values(), strict=True):
        assert words in error.message


def test_lists_of_unequal_length_say_what_can_be_done():
    with pytest.raises(cluegrid.InputError, match=r"\?.*@shared"):
        cluegrid.read(FOUR + "@category team: red, blue")


def test_a_large_expansion_is_refused():
    names = ", ".join(f"p{number}" for number in range(60))
    with pytest.raises(cluegrid.LimitError, match="100,000 simple clues"):
        cluegrid.read(
            f"@cluegrid 2\n@category n: {names}\n@flag on\n" + "every a: some b: every c: some d: a = on"
        )


def test_the_obvious_json():
    data = {
        "categories": {"name": ["Ann", "Bob"], "age": [30, 20]},
        "shared": {"team": ["red", "blue"]},
        "clues": ["age(Ann) > age(Bob)", "count(blue) = 0"],
        "questions": ["age(Bob)"],
    }
    assert cluegrid.solve(cluegrid.read(json.dumps(data, indent=1))).answers == ("20",)
    with pytest.raises(cluegrid.InputError, match=r'^clue 2: there is no value "Cy"'):
        cluegrid.from_json(json.dumps(data | {"clues": ["Ann = red", "Cy = red"]}))


def test_the_new_forms_mix_with_prose():
    puzzle = cluegrid.read(
        f"{ROW}@flag chosen\n1. Ann has the cat.\n2. count(chosen) = 1\n3. every x: x = chosen iff x = cat"
    )
    assert [(s.reading, s.reader) for s in puzzle.source.sentences[-3:]] == [
        ("Ann = cat", "grammar"),
        ("count(chosen) = 1", "person"),
        ("every x: x = chosen iff x = cat", "person"),
    ]
    assert cluegrid.solve(cluegrid.read(f"{TEAMS}Ann is sometimes on the red team.")).status == "incomplete"


def test_quotas_are_techniques():
    steps = cluegrid.explain(cluegrid.read(f"{TEAMS}count(red) = 1\nAnn = red")).steps
    assert steps[-1].text.endswith("Ann is in team red (clue 2), so Bob, Cy and Di are in team blue.")
    steps = cluegrid.explain(
        cluegrid.read(f'{FOUR}@flag in\ncount("in") = 3\nAnn != "in"'), detail=True
    ).steps
    assert [step.technique for step in steps] == ["clue", "only these left"]


def test_a_flag_may_be_answered_with_yes_and_no():
    puzzle = example("whodunit")
    answer = "guest,honest,room,culprit\nMona,yes,library,no\nNils,yes,porch,no\nOona,yes,hall,no\nPiet,no,kitchen,yes"
    assert cluegrid.read_answer(puzzle, answer) == cluegrid.solve(puzzle).solution


def test_a_header_may_name_a_flag():
    puzzle = cluegrid.read(f"{FOUR}@flag chosen\ncount(chosen) = 4")
    assert not puzzle.matches(
        cluegrid.read_answer(puzzle, "name,chosen\nAnn,chosen\nBob,chosen\nCy,yes\nDi,✓")
    ).broken


def test_shared_blocks_are_rectangles():
    picture = ElementTree.fromstring(staircase_svg(example("timetable"))[0])
    assert (str(3 * CELL), str(6 * CELL)) in [
        (box.get("width"), box.get("height")) for box in picture.findall("{*}rect")
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_form_has_plain_words(language):
    puzzle = cluegrid.read((ROOT / "tests/stored/notation-2.txt").read_bytes())
    said = ["".join(text for text, _ in PlainWords(puzzle._grid, language).of(clue)) for clue in puzzle.clues]
    assert (
        said[7]
        == {
            "en": "Ada says that for some name x, x goes with middle",
            "zh": "Ada说：有某个name x，x对应middle",
        }[language]
    )
