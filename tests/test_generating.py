"""New puzzles: sound, minimal, of their grade, readable, and the same everywhere."""

import hashlib
import json
import os
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice

import pytest
from brute_force import satisfying
from test_cli import run
from texts import ROOT

import cluegrid
from cluegrid.generating.themes import built_in, theme_names

STYLES = ("row", "grid", "table", "half-right")
GRADES = ("easy", "medium", "hard", "expert")
THEMES = [(language, name) for language in ("en", "zh") for name in theme_names(language)]
THEME = (ROOT / "tests/stored/theme-1.toml").read_text(encoding="utf-8")


def one(size="5x4", **options):
    return next(cluegrid.generate(size, **{"seed": 1} | options))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("language", "theme"), THEMES)
def test_the_text_alone_gives_the_same_solution_and_grade(language, theme, style):
    seed = THEMES.index((language, theme))
    for size, grade, herrings in (
        ("5x4", "any", 0),
        ("4x10", "any", 3),
        ("3x3", "easy", 0),
        ("7x2", "any", 1),
    ):
        made = one(
            size, grade=grade, style=style, language=language, theme=theme, herrings=herrings, seed=seed
        )
        again = cluegrid.read(made.text)
        result = cluegrid.solve(again)
        assert (result.status, result.rows, result.answers) == ("unique", made.solution.rows, made.answers)
        assert (cluegrid.grade(again), again.source.assumptions) == (made.grade, ())


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grade", (*GRADES, "any"))
def test_no_clue_can_go_without_losing_uniqueness_or_raising_the_grade(grade, style):
    for made in cluegrid.generate("4x4", grade=grade, style=style, seed=2, count=4):
        puzzle = made.puzzle
        assert cluegrid.explain(puzzle).grade == made.grade
        assert grade in ("any", made.grade)
        for name in puzzle.ids:
            less = puzzle.without(name)
            if cluegrid.solve(less).status == "unique":
                assert GRADES.index(cluegrid.grade(less)) > GRADES.index(grade)


@pytest.mark.parametrize("style", STYLES)
def test_brute_force_agrees_and_no_single_clue_gives_the_answer(style):
    for made in cluegrid.generate("3x3", style=style, seed=3, count=10):
        puzzle = made.puzzle
        assert made.solution.rows in [solution.rows for solution in satisfying(puzzle)]
        for name in puzzle.ids:
            assert cluegrid.solve(puzzle.without(*set(puzzle.ids) - {name})).answers == (None,)


@pytest.mark.parametrize("size", ["2x2", "10x10", "12x3"])
def test_the_smallest_and_largest_sizes(size):
    made = one(size)
    assert f"{len(made.solution.rows)}x{len(made.solution.rows[0])}" == size
    assert cluegrid.count(made.puzzle) == 1


def test_kinds_are_mixed_unless_they_are_chosen():
    def shapes(**options):
        made = cluegrid.generate(seed=4, count=20, **options)
        readings = [line for each in made for line in cluegrid.to_record(each)["clues"]]
        return Counter(
            re.sub(r"[A-Za-z]+|\d+", lambda m: "n" if m[0].isdigit() else "v", r) for r in readings
        )

    mixed = shapes()
    assert len(mixed) >= 8 and max(mixed.values()) < 0.4 * mixed.total()
    assert set(shapes(kinds=["same", "at"])) == {"v = v", "v = n"}


@pytest.mark.parametrize(("language", "theme"), THEMES)
def test_no_word_is_in_two_categories(language, theme):
    loaded = built_in(theme, language)
    for first, second in combinations((loaded.names, *loaded.traits), 2):
        for a, b in ((a, b) for a in first.values for b in second.values):
            assert not (a in b or b in a if language == "zh" else {*a.split()} & {*b.split()})


def test_a_puzzle_depends_only_on_options_seed_and_index():
    texts = [each.text for each in cluegrid.generate(seed=5, count=12)]
    assert [each.text for each in islice(cluegrid.generate(seed=5, start=9), 3)] == texts[9:]
    with ThreadPoolExecutor(3) as pool:
        assert [each.text for each in cluegrid.generate(seed=5, count=12, executor=pool)] == texts
    assert not {each.text for each in cluegrid.generate(seed=6, count=12)} & {*texts}
    lines = run(
        "generate",
        "--seed",
        5,
        "--count",
        12,
        "--jobs",
        2,
        "--format",
        "jsonl",
        env=os.environ | {"PYTHONHASHSEED": "7"},
    )
    assert [json.loads(line)["text"] for line in lines.stdout.splitlines()] == texts


def test_the_same_puzzles_on_every_python_and_kernel():
    """The digest changes only when the generator or a theme is changed on purpose."""
    texts = [one(grade=grade, style=style).text for style in STYLES for grade in ("any", "medium")]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "2d914d416d114007"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            {"size": "2x2", "grade": "expert"},
            "no expert 2x2 row puzzle could be made: all 750 tries came out easier",
        ),
        ({"kinds": ["next-to"]}, "next-to don't lead to one solution"),
        ({"kinds": ["opposite"]}, 'no kind of clue "opposite"; its kinds are same'),
        ({"size": "5"}, "such as 5x4"),
        ({"size": "1x4"}, "out of range"),
        ({"size": "5x30"}, "too small"),
        ({"size": "2x3", "style": "table"}, "at least 3"),
        ({"theme": "stret"}, 'did you mean "street"'),
        ({"theme": "missing.toml"}, "can't be read"),
        ({"herrings": 99}, "0 to 10 red herrings"),
        ({"language": "fr"}, 'no language "fr"'),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, words):
    with pytest.raises(cluegrid.InputError, match=words):
        one(**options)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_stored_theme_opens(tmp_path, style, encoding):
    (tmp_path / "mine.toml").write_bytes(THEME.replace("\n", "\r\n").encode(encoding))
    made = one("4x3", theme=tmp_path / "mine.toml", style=style)
    assert "Four gardeners" in made.text and "Crop: " in made.text


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 1", "version = 2", "version = 1; this one has 2"),
        ("does_not =", "doesnot =", '[scale]: there is no key "doesnot"; did you mean "does_not"'),
        ('"grows {}"', '"grows {0.__class__}"', '"does" must have {} once'),
        ('"leeks"', '"Ivy"', '"Ivy" is in Name and again in Crop'),
        ('"leeks"', "7", "should hold text in quotes"),
        ("does not grow {}", "grows {}", "must deny"),
        ("hums in the shed", "drinks tea", "names a value of Drink"),
        ('"Drink"', '"Wine"', 'no category "Wine" to borrow'),
        ("[[category]]", "[[category]", "not valid TOML"),
    ],
)
def test_a_bad_theme_says_where(tmp_path, old, new, words):
    (tmp_path / "mine.toml").write_text(THEME.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(cluegrid.InputError, match=re.escape(words)):
        one("3x2", theme=tmp_path / "mine.toml")


def test_a_theme_that_the_reader_cannot_follow_gets_a_warning(tmp_path):
    (tmp_path / "mine.toml").write_text(THEME.replace("does not grow", "shuns"), encoding="utf-8")
    with pytest.warns(UserWarning, match="does not follow"):
        one("4x2", theme=tmp_path / "mine.toml", kinds=["different", "at"])


def test_a_chinese_theme_needs_no_language_key_nor_utf8(tmp_path):
    theme = 'version = 1\n[[category]]\nname = "项目"\nvalues = ["跳高", "跳远", "铅球"]\ndoes = "参加{}"\ndoes_not = "不参加{}"'
    (tmp_path / "games.toml").write_bytes(theme.encode("gbk"))
    assert "项目：跳高、跳远、铅球" in one("3x2", theme=tmp_path / "games.toml").text
