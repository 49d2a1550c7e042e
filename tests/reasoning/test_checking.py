"""The setter's report, and the marking of answers."""

import json
from math import inf

import pytest
from brute_force import satisfying
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import puzzles
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW, ROW_ZH, SHOP, TABLE, case

import cluegrid
from cluegrid.reasoning.offers import offers


def test_einstein_has_one_redundant_clue_and_one_ambiguous():
    report = cluegrid.check(cluegrid.read(EINSTEIN_ZH))
    assert (report.status, report.redundant, report.conflict, report.suggestions) == (
        "unique",
        ("15",),
        (),
        (),
    )
    assert [each.solutions for each in report.without.values()] == [
        6,
        2,
        2,
        8,
        4,
        4,
        7,
        4,
        17,
        2,
        2,
        3,
        4,
        12,
        1,
    ]
    [readings] = report.ambiguities
    assert (readings.clues, readings.wider.solutions, readings.narrower.solutions) == (("4",), 7, 1)


def test_a_contradiction_is_narrowed_down_and_explained():
    report = cluegrid.check(cluegrid.read(EINSTEIN_EN + "16. The Brit lives in the first house."))
    assert (report.status, report.conflict) == ("none", ("9", "16"))
    assert "16" in report.mends and "1" not in report.mends
    assert report.why[-1].text.endswith("a contradiction.")


@given(puzzles())
def test_conflicts_are_minimal_and_mends_mend(puzzle):
    if puzzle.arrangement == "none" and all(None in c.values for c in puzzle.categories):
        return
    report = cluegrid.check(puzzle)
    assert bool(report.conflict) == (not satisfying(puzzle))
    clash = puzzle.without(*set(puzzle.ids) - set(report.conflict))
    if report.conflict:
        assert not satisfying(clash) and all(satisfying(clash.without(name)) for name in report.conflict)
        assert set(report.mends) == {name for name in puzzle.ids if satisfying(puzzle.without(name))}
    for name in report.redundant:
        assert cluegrid.count(puzzle.without(name)) <= report.count.solutions


@pytest.mark.parametrize(
    "text",
    [ROW, SHOP, TABLE, ROW_ZH, EINSTEIN_EN.replace("9. The first house belongs to the Norwegian.\n", "")],
)
def test_suggestions_are_words_that_make_the_text_unique(text):
    report = cluegrid.check(cluegrid.read(text))
    assert report.solutions[0] != report.solutions[1]
    assert any("=" not in suggestion for suggestion in report.suggestions)
    mended = cluegrid.read(text + "\n" + "\n".join(report.suggestions))
    assert (cluegrid.solve(mended).status, cluegrid.solve(mended).rows) == (
        "unique",
        report.solutions[0].rows,
    )


FRUIT = (ROOT / "tests/cases/open-fruit.txt").read_text("utf-8")


def test_a_setter_is_offered_several_kinds_of_clue_with_their_grades():
    report = cluegrid.check(case("open-fruit.txt"))
    assert len({choice.kind for choice in report.choices} - {"match"}) >= 3
    assert report.suggestions == report.choices[0].clues and report.choices[0].kind != "match"
    for choice in report.choices:
        mended = cluegrid.read(FRUIT + "".join(f"{n}. {clue}\n" for n, clue in enumerate(choice.clues, 6)))
        assert cluegrid.solve(mended).status == "unique" and cluegrid.grade(mended) == choice.grade
        assert cluegrid.solve(mended).rows == report.solutions[0].rows and "=" not in "".join(choice.clues)


def test_suggestions_aim_at_the_solution_that_was_meant():
    puzzle = cluegrid.read(FRUIT)
    for meant in cluegrid.solutions(puzzle):
        report = cluegrid.check(puzzle, meant=meant)
        assert report.solutions[0] == meant != report.solutions[1]
        assert [*cluegrid.solutions(cluegrid.read(FRUIT + "\n".join(report.suggestions)))] == [meant]
    assert cluegrid.check(puzzle, meant=["Amy brought the banana"]).solutions[0].together("Amy", "banana")
    impossible = cluegrid.check(puzzle, meant=["Ben brought the pear"])
    assert (impossible.broken, impossible.choices) == (("2",), ())
    with pytest.raises(cluegrid.InputError, match="contradicts itself"):
        cluegrid.check(puzzle, meant=["Ben = pear", "Amy = pear"])


@given(puzzles(), st.randoms(use_true_random=False))
def test_every_choice_leaves_just_the_solution_that_was_meant(puzzle, chance):
    assume(len(every := satisfying(puzzle)) > 1 and cluegrid.count(puzzle) > 1)
    meant = chance.choice(every)
    for offer in offers(puzzle, meant, inf):
        clues = [*puzzle.clues, *offer.clues]
        mended = cluegrid.Puzzle(
            puzzle.categories, clues, arrangement=puzzle.arrangement, hidden=puzzle.hidden
        )
        assert cluegrid.count(mended) == 1 and not mended.matches(meant).broken


def test_every_separate_clash_is_reported():
    clues = ["Ann has the cat", "Bob is the vet", "Ann has the dog", "Cy is in house 1", "Bob is the pilot"]
    report = cluegrid.check(
        cluegrid.read(ROW + "".join(f"{n}. {clue}.\n" for n, clue in enumerate(clues, 1)))
    )
    assert [each.clues for each in report.conflicts] == [("1", "3"), ("2", "5")] and report.mends == ()
    assert all(each.why[-1].text.endswith("a contradiction.") for each in report.conflicts)


PUZZLE = cluegrid.read(ROW + "1. Ann has the cat.\n2. Bob is in house 2.\n3. The vet is in house 1.")
ROWS = [["Ann", "cat", "baker"], ["Bob", "dog", "pilot"], ["Cy", "fish", "nurse"], ["Di", "owl", "vet"]]
CSV = "\n".join(map(",".join, ROWS))


@pytest.mark.parametrize(
    "answer",
    [
        CSV,
        f"Name,Pet,Job\n{CSV}\n\n,,\n".replace("\n", "\r\n").encode("utf-8-sig"),
        f"My answer\n\nname;pet;job\n{CSV.replace(',', ';').upper()}".encode("utf-16"),
        "sep=;\n" + CSV.replace(",", " ; "),
        "\n".join(f'{n}\t"{job}"\t{name}\t{pet}' for n, (name, pet, job) in reversed([*enumerate(ROWS, 1)])),
        "\n".join(",".join(column) for column in zip(*ROWS, strict=True)),
        "House,1,2,3,4\n" + "\n".join(f"label,{','.join(column)}" for column in zip(*ROWS, strict=True)),
        "| Name | Pet | Job |\n|---|:-:|---|\n" + "\n".join(f"| **{a}** | {b} | {c} |" for a, b, c in ROWS),
        json.dumps(ROWS),
        json.dumps({"rows": ROWS}),
        json.dumps([dict(zip("npj", row, strict=True)) for row in ROWS]),
        json.dumps(
            {"solution": {f"House {n}": dict(zip("npj", row, strict=True)) for n, row in enumerate(ROWS, 1)}}
        ),
        json.dumps(dict(zip("npj", map(list, zip(*ROWS, strict=True)), strict=True))),
        f"Here you are:\n```json\n{json.dumps([dict(zip('npj', row, strict=True)) for row in ROWS])}\n```",
        "\n".join(f"**{a}**,{b},{c}" for a, b, c in ROWS),
    ],
    ids=range(15),
)
def test_answers_in_any_form(answer):
    matches = PUZZLE.matches(cluegrid.read_answer(PUZZLE, answer))
    assert (matches, str(matches), matches.satisfied, matches.broken) == (2, "2 of 3", ("1", "2"), ("3",))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (CSV.replace("dog", "dgo"), 'row 2, column 2: "dgo" is not a value of "Pets"; did you mean "dog"'),
        (CSV.replace("owl", "cat"), 'row 4, column 2: "cat" is also in row 1'),
        (CSV.replace("pilot", ""), 'row 2, column 3: the cell is empty; "Jobs" lacks pilot'),
        (CSV.rsplit("\n", 1)[0], "3 rows"),
        ("Ann,cat\nBob,dog\nCy,fish\nDi,owl", 'no column for "Jobs"'),
        ("", "0 rows"),
        ("[1, 2", "not valid JSON"),
    ],
)
def test_a_bad_answer_names_its_cell(answer, words):
    with pytest.raises(cluegrid.InputError, match=words):
        cluegrid.read_answer(PUZZLE, answer)


def test_a_spreadsheet_may_drop_a_unit():
    puzzle = cluegrid.read((ROOT / "examples/market.en.txt").read_bytes())
    answer = "Asha,cactus,12.00\nBoris,fern,9\nCarmen,orchid,$18\nDev,basil,6"
    assert cluegrid.read_answer(puzzle, answer) == cluegrid.solve(puzzle).solution


@given(puzzles())
def test_a_solutions_own_table_matches_every_clue(puzzle):
    solution = cluegrid.solve(puzzle).solution
    values = [value for category in puzzle.categories for value in category.named]
    if solution and len(set(values)) == len(values) and "?" not in values and puzzle.size > 1:
        assert not puzzle.matches(cluegrid.read_answer(puzzle, json.dumps(solution._table))).broken


def placed(places, header=""):
    order = (2, 0, 3, 1)
    return header + "\n".join(
        f"{place},{','.join(ROWS[at])}" for place, at in zip(places, order, strict=True)
    )


@pytest.mark.parametrize(
    "answer",
    [
        placed(["third", "first", "last", "second"]),
        placed(["第三", "第一", "第四", "第二"]),
        placed(["second from the right", "leftmost", "rightmost", "2nd"]),
        placed(["1,3", "2,1", "3,4", "4,2"], ",position,name,pet,job\n"),
        placed(["0,3", "1,1", "2,4", "3,2"]),
        " #   Names   Pets   Jobs\n─────\n"
        + "\n".join(f"{n}   {'   '.join(r)}" for n, r in enumerate(ROWS, 1)),
    ],
    ids=range(6),
)
def test_a_column_of_positions_orders_the_rows(answer):
    assert cluegrid.read_answer(PUZZLE, answer).rows == ROWS


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (placed([3, 1, 3, 2]), 'row 3, column 1: "3" is also the position of row 1'),
        (placed([3, 1, 5, 2]), '"5" is not a position from 1 to 4'),
        (placed([3, 1, "", 2]), 'row 3, column 1: "" is not a position'),
        (placed([2, 0, 3, 1]), '"0" is not a position'),
        (placed("abcd", "position,name,pet,job\n"), '"a" is not a position'),
        (CSV + "\nEd,newt,judge", "5 rows"),
        (CSV.replace("baker", "baker,dog"), 'two values of "Pets"'),
    ],
)
def test_no_part_of_an_answer_is_passed_over(answer, words):
    with pytest.raises(cluegrid.InputError, match=words):
        cluegrid.read_answer(PUZZLE, answer)
