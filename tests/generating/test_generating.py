"""New puzzles: sound, minimal, of their grade, readable, and the same everywhere."""

import hashlib
import json
import math
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice

import pytest
from brute_force import satisfying
from commands import run
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import puzzles
from texts import ROOT

import cluegrid
from cluegrid.engine.solver import Solver
from cluegrid.engine.subsets import Subsets
from cluegrid.generating.phrasing import filled
from cluegrid.generating.themes import built_in, theme_names

STYLES = ("row", "grid", "table", "half-right", "plain")
GAMES = ("whodunit", "knights", "selection", "teams")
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


def reads_back(made):
    again = cluegrid.read(made.text)
    result = cluegrid.solve(again)
    assert (result.status, result.rows, result.answers) == ("unique", made.solution.rows, made.answers)
    assert (cluegrid.grade(again), again.source.assumptions, again.source.warnings) == (made.grade, (), ())


@pytest.mark.parametrize("style", GAMES)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_game_reads_back_to_its_own_solution(language, style):
    for made in cluegrid.generate("4x2-9x2", style=style, language=language, seed=7, count=12):
        reads_back(made)
        assert made.puzzle.size > 5 or all(
            sorted(each.rows) == sorted(made.solution.rows) for each in satisfying(made.puzzle)
        )
    assert cluegrid.explain(made.puzzle).answers[0].answer == made.answers[0]


@pytest.mark.parametrize(
    ("style", "grade"),
    [("whodunit", "easy"), ("knights", "hard"), ("selection", "medium"), ("teams", "easy")],
)
def test_a_game_has_the_grade_that_was_asked_for(style, grade):
    assert cluegrid.explain(one("6x2", style=style, grade=grade).puzzle).grade == grade


@pytest.mark.parametrize("style", ["row", "grid", "table", "plain", *GAMES])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_choices_and_conditionals_come_on_request(language, style):
    made = [
        *cluegrid.generate(
            "4x3",
            style=style,
            language=language,
            choices=True,
            conditionals=style != "whodunit",
            seed=8,
            count=4,
        )
    ]
    for each in made:
        reads_back(each)
        assert f"\n({each.answers[0]}) " in each.text
    assert style == "whodunit" or any(re.search("If |如果", each.text) for each in made)


@pytest.mark.parametrize("style", ["row", "grid", "plain"])
def test_a_starter_has_only_direct_and_negative_clues(style):
    for made in cluegrid.generate("4x3", style=style, preset="starter", seed=1, count=10):
        assert made.grade == "easy"
        assert all(
            re.fullmatch(r"[^=<>|+(]+ !?= [^=<>|+(]+", line) for line in cluegrid.to_record(made)["clues"]
        )


def test_sizes_and_grades_rise_in_equal_shares():
    made = [*cluegrid.generate("3x3-5x4", grade="easy,medium,hard", seed=1, count=12)]
    assert [each.grade for each in made] == ["easy"] * 4 + ["medium"] * 4 + ["hard"] * 4
    assert [cluegrid.to_record(each)["size"] for each in made[::2]] == [
        "3x3",
        "3x4",
        "4x3",
        "4x4",
        "5x3",
        "5x4",
    ]
    assert [cluegrid.to_record(each)["size"] for each in cluegrid.generate("3x3-5x4", seed=1, count=2)] == [
        "3x3",
        "5x4",
    ]


def test_openings_vary_and_articles_fit(tmp_path):
    assert (
        len({each.text.split(".")[0] for each in cluegrid.generate("3x2", theme="camp", seed=1, count=20)})
        == 3
    )
    phrases = [filled("has a {}", value) for value in ("owl", "unicorn", "hour glass", "cat")]
    assert phrases == ["has an owl", "has a unicorn", "has an hour glass", "has a cat"]


@given(puzzles(), st.randoms(use_true_random=False))
def test_a_subset_of_a_pool_is_judged_as_the_solver_judges_it(puzzle, random):
    solution, grid = cluegrid.solve(puzzle).solution, puzzle._grid
    assume(solution is not None and not any(None in each.values for each in grid.shared))
    subsets = Subsets(grid)
    for clue in puzzle.clues:
        subsets.add(clue)
    for _ in range(3):
        chosen = [at for at in range(len(puzzle.clues)) if random.random() < 0.8]
        solver = Solver(grid, tuple(puzzle.clues[at] for at in chosen), (), math.inf)
        assert subsets.is_unique(chosen) == (solver.next() is not None and solver.next() is None)


def test_a_script_with_no_guard_may_use_processes(tmp_path):
    (tmp_path / "bare.py").write_text(
        "import cluegrid\nprint(len([*cluegrid.generate('3x2', count=9, jobs=2)]))"
    )
    done = subprocess.run(
        [sys.executable, "-W", "error", tmp_path / "bare.py"], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("9\n", "")


def test_the_same_puzzles_on_every_python_and_kernel():
    """The digest changes only when the generator or a theme is changed on purpose."""
    texts = [one(grade=grade, style=style).text for style in STYLES for grade in ("any", "medium")]
    texts += [one(style=style).text for style in GAMES]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "5d7084ddb37b069b"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            {"size": "2x2", "grade": "expert"},
            "no expert 2x2 row puzzle could be made: all 750 tries came out easier",
        ),
        ({"kinds": ["next-to"]}, "next-to don't lead to one solution"),
        ({"kinds": ["opposite"]}, 'no kind of clue "opposite"; its kinds are same'),
        ({"size": "5x4-3x3"}, "should rise"),
        ({"grade": "easy,herd"}, 'did you mean "hard"'),
        ({"style": "whodunit", "grade": "hard"}, "they come out easy or expert"),
        ({"style": "knights", "preset": "starter"}, "is for the styles"),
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
