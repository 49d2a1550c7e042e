"""Scoring models' replies, and the trainers' adapters."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cluegrid
from cluegrid.training import answer_reward, compute_score, reward, score_answer

HEADER = ["Name", "Pet"]
ROWS = [["Ann", "cat"], ["Bob", "dog"], ["Cy", "guinea pig"]]
TRUTH = {"header": HEADER, "rows": ROWS, "symmetry": "fixed"}


def as_json(rows, header=HEADER, **options):
    houses = {f"House {n}": dict(zip(header, row, strict=True)) for n, row in enumerate(rows, 1)}
    return json.dumps({"reasoning": "a } and a { in a string", "solution": houses}, **options)


def as_markdown(rows):
    return "| House | Name | Pet |\n|--|--|--|\n" + "\n".join(
        f"| {n} | {a} | {b} |" for n, (a, b) in enumerate(rows, 1)
    )


RIGHT, WRONG = as_json(ROWS), as_json([*ROWS[1:], ROWS[0]])


@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        f"```json\n{as_json(ROWS, indent=4)}\n```",
        f'Take the set {{1, 2 and "quote. {RIGHT}',
        RIGHT + r" So \boxed{Ann} and \boxed{\text{cat}}",
        RIGHT + ' {"answer": "Ann"}',
        RIGHT + " in the form " + as_json([["___", "___"]] * 3),
        f"First try: {WRONG}\nNo, wait: {RIGHT}",
        f"{WRONG}\n{as_markdown(ROWS)}\nDone.",
        RIGHT.upper(),
        RIGHT + "\n\n| Clue | Who | OK |\n|-|-|-|\n| 3 | Bob | yes |\n| 4 | Cy | yes |",
        f"{as_markdown(ROWS[::-1])}\n\n{as_markdown(ROWS)}",
        as_json(ROWS, indent=2)
        .replace('"Ann",', '"Ann", // from clue 6')
        .replace('"Bob",', '"Bob", /* sure */'),
        RIGHT.replace("{", "\\{").replace("}", "\\}"),
        RIGHT.replace("{", "{{").replace("}", "}}"),
        RIGHT.replace('"Ann"', "“Ann”"),
        json.dumps({"Name": ["Ann", "Bob", "Cy"], "Pet": ["cat", "dog", "guinea pig"]}),
        json.dumps({name: {"Pet": pet} for name, pet in ROWS}),
        as_markdown([[f"<b>{a}</b> ✓", f"\\text{{{b}}} (clue 2)"] for a, b in ROWS]).replace("\n", "\n\n"),
        "| Room | Name | Pet |\n|-|-|-|\n| 3 | Cy | guinea pig |\n| 2 | Bob | dog |\n| 1 | Ann | cat |",
        RIGHT.replace('"', "'"),
        RIGHT.rstrip("}") + "}",
        json.dumps({"answer": RIGHT}),
        as_json([[f"{a}.", f"the {b}"] for a, b in ROWS], ["person", "animal"]),
        as_json([[[a], b] for a, b in ROWS]),
        json.dumps({f"House {n}": {"Pet": ROWS[n - 1][1], "Name": ROWS[n - 1][0]} for n in (3, 1, 2)}),
        json.dumps([{"House": n, "Name": ROWS[n - 1][0], "Pet": ROWS[n - 1][1]} for n in (3, 1, 2)]),
        json.dumps({"header": HEADER, "rows": ROWS}),
        as_markdown([[f"**{a}**", b] for a, b in ROWS]),
        "| | House 1 | House 2 | House 3 |\n|-|-|-|-|\n| Name | Ann | Bob | Cy |\n| Pet | cat | dog | guinea pig |",
        [
            {"role": "user", "content": WRONG},
            {"role": "assistant", "content": [{"type": "text", "text": RIGHT}]},
        ],
        str([tuple(row) for row in ROWS]),
        "\n".join(f"House {n}: {a}, {b}" for n, (a, b) in enumerate(ROWS, 1)),
        "\n".join(f"- **House {n}**: Pet: {ROWS[n - 1][1]}; Name: {ROWS[n - 1][0]}" for n in (3, 1, 2)),
        f"<think>{WRONG}</think>{RIGHT}\nSo, House 3: Cy, guinea pig.",
    ],
    ids=range(34),
)
def test_a_right_answer_is_found(reply):
    assert cluegrid.score_reply(reply, TRUTH) == cluegrid.ReplyScore(1.0, True)


@pytest.mark.parametrize(
    ("reply", "cells"),
    [
        (f"{RIGHT} or rather {WRONG}", 0),
        (as_json([["Ann", "dog"], ["Bob", "cat"], ROWS[2]]), 4),
        (as_json(ROWS[:2]), 4),
        (as_json([[a, "cat, dog, guinea pig"] for a, _ in ROWS]), 3),
        (as_json([[a, [b, "cat"]] for a, b in ROWS]), 3),
        (as_markdown([[a, f"{b} or cat"] for a, b in ROWS]), 3),
        ([{"role": "user", "content": RIGHT}], 0),
        (None, 0),
        (f"<think>{RIGHT}</think>I don't know.", 0),
        ("| Room | Name | Pet |\n|-|-|-|\n| 3 | Ann | cat |\n| 2 | Bob | dog |\n| 1 | Cy | guinea pig |", 2),
        (as_markdown(ROWS).replace("| 1 |", "| 1 or 2 |").replace("| 2 |", "| 1 or 2 |"), 2),
        (RIGHT.replace('"Pet": "cat"', '"Pet": "dog", "Pet": "cat"'), 5),
        (RIGHT.replace('"Pet": "cat"', '"Pet": "cat", "or": "dog"'), 5),
        (as_markdown([*ROWS, ["Ann", "dog"]]), 4.5),
        (f"{RIGHT}\nThat was wrong. Final: {as_json([ROWS[1], ROWS[0]])}", 0),
        (f"{RIGHT}\nThat was wrong. Final: {as_json([ROWS[1]])}", 0),
        (f"{RIGHT}\nNo: {as_json([['Ed', 'newt']] * 3)}", 0),
        (f"<think>Perhaps {RIGHT}", 0),
        (f"<think>a</think>Hm. <think>{RIGHT}", 0),
    ],
    ids=range(19),
)
def test_partial_credit_and_none_for_hedging(reply, cells):
    assert cluegrid.score_reply(reply, TRUTH) == cluegrid.ReplyScore(cells / 6, False)


def test_a_column_for_every_guess_earns_no_more_than_one_guess():
    reply = as_json([[name, "cat", "dog", "guinea pig"] for name, _ in ROWS], "nabc")
    assert cluegrid.score_reply(reply, TRUTH).cell_accuracy <= 4 / 6


@given(
    st.lists(
        st.sampled_from([*"{}[]\"':,|\n\\ -", '"Ann"', '"cat"', '"Name"', "Bob", '"House 9"', "1"]),
        max_size=60,
    )
)
def test_no_reply_raises(pieces):
    assert 0 <= cluegrid.score_reply("".join(pieces), TRUTH).cell_accuracy <= 1


@pytest.mark.parametrize(
    "noise", ["{", "[", '{"a":', '"', "|", "|\n", " ", '{"a":"b",', "[1]", "(1,", "1: a\n", "<think></think>"]
)
def test_a_flood_before_the_answer_is_passed(noise):
    assert cluegrid.score_reply(noise * 50_000 + "\n\n" + RIGHT, TRUTH).solved


@pytest.mark.parametrize("style", ["row", "grid", "table", "half-right"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_rows_may_move_only_as_the_puzzle_allows(style, language):
    made = next(cluegrid.generate(style=style, language=language, seed=1))
    record, total = cluegrid.to_record(made), len(made.puzzle.clues)
    rows, header = record["rows"], record["categories"]
    for truth in (made, record):
        assert cluegrid.score_reply(as_json(rows, header), truth) == cluegrid.ReplyScore(
            1.0, True, total, total
        )
    assert cluegrid.score_reply(as_json(rows[2:] + rows[:2], header), made).solved == (style != "row")
    assert cluegrid.score_reply(as_json(rows[::-1], header), made).solved == (style in ("grid", "half-right"))
    assert 0 < cluegrid.score_reply(as_json(rows[:4], header), made).clues_matched < total
    assert cluegrid.score_reply(record["prompt"], made) == cluegrid.ReplyScore(0.0, False, 0, total)


def test_a_table_with_no_direction_may_be_mirrored():
    made = next(cluegrid.generate(style="table", kinds=["same", "next-to"], seed=1))
    names = [category.name for category in made.puzzle.categories]
    assert cluegrid.score_reply(as_json(made.solution.rows[::-1], names), made).solved


def test_the_trainers_adapters():
    zebralogic = {"header": ["House", *HEADER], "rows": [[str(n), *row] for n, row in enumerate(ROWS, 1)]}
    completions = [RIGHT, [{"role": "assistant", "content": WRONG}], RIGHT]
    assert reward(completions=completions, solution=[TRUTH, TRUTH, zebralogic], prompts=[]) == [1.0, 0.0, 1.0]
    assert compute_score("cluegrid", RIGHT, json.dumps(TRUTH)) == 1.0
    with pytest.raises(cluegrid.InputError, match="a solution should be"):
        compute_score("cluegrid", RIGHT, "fish")


@pytest.mark.parametrize(
    ("reply", "answer", "is_right"),
    [
        ("<answer>Bob</answer> No: <answer> **ann**. </answer>", "Ann", True),
        (r"\boxed{\text{Ann}}", "Ann", True),
        (r"<answer>\boxed{(B)}</answer>", "B", True),
        ("<answer>Cy and Ann</answer>", "Ann, Cy", True),
        ("<answer>王磊，陈静</answer>", "陈静、王磊", True),
        ("<answer>Ann, Bob</answer>", "Ann", False),
        ("<answer>Ann or Bob</answer>", "Ann", False),
        ("<think><answer>Ann</answer>", "Ann", False),
        ("Ann", "Ann", False),
    ],
)
def test_the_question_alone(reply, answer, is_right):
    assert score_answer(reply, {"answer": answer}) == is_right == answer_reward([reply], [answer])[0]


@pytest.mark.parametrize(
    ("reply", "cells"),
    [
        (RIGHT, 6),
        (RIGHT.replace('"Ann"', '" ANN "'), 6),
        (RIGHT.replace('"cat"', '"the cat"'), 5),
        (RIGHT + ' {"a": 1}', 0),
        (as_markdown(ROWS), 0),
    ],
    ids=range(5),
)
def test_strict_marking_takes_only_the_last_json_object(reply, cells):
    reply = reply.replace("a } and a { in", "in")
    assert cluegrid.score_reply(reply, TRUTH, strict=True).cell_accuracy == cells / 6


@pytest.mark.parametrize("style", ["whodunit", "knights", "selection", "teams"])
def test_a_game_is_marked_by_its_names(style):
    made = next(cluegrid.generate(style=style, seed=1))
    header, rows = [each.name for each in made.puzzle.categories], made.solution.rows
    assert cluegrid.score_reply(as_json(rows[::-1], header), made).solved
    assert not cluegrid.score_reply(as_json([[name, rows[0][1]] for name, _ in rows], header), made).solved
