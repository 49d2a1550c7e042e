"""Whatever the input, only the project's own errors come out."""

import json
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from texts import MODEL_WRITTEN, ROOT, ROW, ROW_ZH, SHOP, SHOP_ZH, TABLE

import cluegrid
from cluegrid.language.messages import data_file
from cluegrid.language.vocabulary import entries

FORMAL = 'Ann Bob cat $4 Ages Prices position rank 1 2 99 0.5 1/0 = != < >= + - * | ( ) { } , . " \\ ? : # and or xor not if then in of exactly between relation @ask @scale @alias @hidden must given \n'
STORED = (ROOT / "tests/stored/puzzle-1.json").read_text(encoding="utf-8")


def survives(text):
    """What is read at all is solved, and its notation reads back to the same clues."""
    try:
        puzzle = cluegrid.read(text, timeout=1)
        result = cluegrid.solve(puzzle, timeout=1)
    except cluegrid.CluegridError:
        return
    is_whole = puzzle.source is None or puzzle.source.complete
    assert is_whole or result.status in ("incomplete", "timeout")
    assert set(cluegrid.read(cluegrid.to_notation(puzzle)).ids) == set(puzzle.ids)


@pytest.mark.parametrize("sign", ["-", ".", "'"])
def test_a_value_that_has_no_word(sign):
    listed = f"Names: Ann, Bob, Cy\n@category key: red, blue, {sign}\n1. Ann has the red key.\n2. Bob has the blue key."
    assert cluegrid.solve(cluegrid.read(listed)).solution.value("Cy", "key") == sign
    survives(f"Three people, Ann, Bob and {sign}, each have a pet: cat, dog, fish. Ann has the cat.")


def test_a_bullet_alone_on_its_line():
    survives("三人排成一排。\n\n•\n 姓名：甲、乙、丙\n• 颜色：白色、蓝色、红色\n① 甲在正中间。")


def salad(code, values):
    words = [word for listing in data_file(code, "grammar")["tags"].values() for word in entries(listing)]
    word = st.sampled_from(words) | st.sampled_from(values.split())
    return st.lists(word, min_size=1, max_size=12).map((" " if code == "en" else "").join)


@given(
    st.sampled_from([ROW, SHOP, TABLE]),
    st.lists(salad("en", "Ann Bob cat vet $8 2 is , and not"), max_size=4),
)
def test_english_word_salad(setup, lines):
    survives(setup + "\n".join(lines))


@given(
    st.sampled_from([ROW_ZH, SHOP_ZH]),
    st.lists(salad("zh", "甲 乙 猫 医生 8元 两 是 ， 的 在 不"), max_size=4),
)
@example(SHOP_ZH, ["大赛医生最晚连着一样高上一窄甲"])
def test_chinese_word_salad(setup, lines):
    survives(setup + "\n".join(lines))


@given(
    st.sampled_from([ROW, SHOP, "@cluegrid 1\n@category n: Ann, Bob\n"]),
    st.lists(st.sampled_from(FORMAL.split(" ")), max_size=14),
)
def test_notation_salad(setup, symbols):
    survives(setup + " ".join(symbols))


@given(st.sampled_from(MODEL_WRITTEN), st.randoms(use_true_random=False))
def test_damaged_puzzles(puzzle, chance):
    pieces = re.findall(r"[a-zA-Z]+|.|\n", puzzle["text"])
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(len(pieces) + 1)
        pieces[at : at + chance.randint(0, 6)] = chance.sample(pieces, min(len(pieces), chance.randint(0, 2)))
    survives("".join(pieces))


@given(
    st.randoms(use_true_random=False), st.sampled_from([None, -1, 2.5, "x", [], {}, [[1]], True, 10**30 - 1])
)
def test_damaged_json(chance, junk):
    data = node = json.loads(STORED)
    while True:
        key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and chance.random() < 0.8):
            break
        node = node[key]
    node[key] = junk
    survives(json.dumps(data))


@example(":")
@example("@cluegrid 1\n@category n: Ann, Bob\n1 0.5")
@given(st.text(max_size=80) | st.binary(max_size=80))
def test_noise(noise):
    survives(noise)
    survives(ROW + noise if isinstance(noise, str) else ROW.encode() + noise)


def test_a_stored_puzzle_in_an_unknown_language_can_be_written_out():
    data = json.loads(STORED)
    data["source"]["language"] = "x"
    survives(json.dumps(data))
