"""Worksheets in each format."""

import json
import signal
import subprocess
import sys
import time
from functools import partial
from xml.etree import ElementTree

import pyarrow.parquet
import pypdfium2
import pytest
import typst
from commands import COMMAND, heed_ctrl_c, run
from texts import EINSTEIN_ZH, ROW

import cluegrid
from cluegrid.rendering.staircase import staircase_svg

HOSTILE = ["<img src=x onerror=alert(1)>", '#panic("run") $x$ ]', "a & b\x07"]


def hostile():
    clues = [cluegrid.fixed(value, place) for place, value in enumerate(HOSTILE, 1)]
    return cluegrid.Puzzle({"<b>*": HOSTILE}, clues)


def test_records_follow_the_contract_in_json_and_parquet(tmp_path):
    options = (
        "generate",
        "--size",
        "5x4",
        "--grade",
        "any",
        "--lang",
        "en",
        "--seed",
        1,
        "--count",
        3,
        "--steps",
    )
    records = [*map(json.loads, run(*options, "--format", "jsonl").stdout.splitlines())]
    assert len({record["id"] for record in records}) == 3
    for record in records:
        result = cluegrid.solve(cluegrid.read(record["notation"]))
        assert result.rows == record["rows"] == record["solution"]["rows"]
        assert (len(record["rows"]), len(record["categories"]), record["size"]) == (5, 4, "5x4")
        assert record["text"] in record["prompt"] and record["steps"][0].startswith("1. ")
    assert run(*options, "--out", tmp_path / "a.parquet").returncode == 0
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist() == records


def test_generated_text_pipes_into_solve():
    made = run("generate", "--lang", "zh")
    assert "--seed" in made.stderr
    assert run("solve", "-", text=made.stdout).returncode == 0


def test_sheets_keep_the_solutions_for_later_pages():
    batch = "\n".join(json.dumps({"id": name, "text": EINSTEIN_ZH}) for name in "ab")
    page = run("print", "-", "--paper", "letter", "--steps", text=batch).stdout
    assert page.rindex('class="puzzle"') < page.index('class="key"') < page.index("谁养鱼？德国人")
    assert (page.count('class="working'), page.count('class="key"'), "size: letter" in page) == (2, 2, True)
    assert "德国人</td>" not in run("print", "-", "--no-solutions", text=EINSTEIN_ZH).stdout


def test_an_open_puzzle_is_printed_without_a_key():
    done = run("print", "-", text=ROW + "1. Ann has the cat.")
    assert (done.returncode, "exactly one solution" in done.stderr, "<td>Ann" in done.stdout) == (
        1,
        True,
        False,
    )


def test_the_staircase_has_one_block_for_each_pair():
    picture = ElementTree.fromstring(staircase_svg(cluegrid.read(ROW))[0])
    squares = [each for each in picture if each.get("width") == each.get("height") == "72"]
    assert len(squares) == 6


def test_users_words_stay_text(tmp_path):
    puzzle = hostile()
    sheet = cluegrid.worksheet(puzzle, id="<i>", steps=True)
    for name in ("a.html", "a.pdf"):
        cluegrid.export([sheet], tmp_path / name)
    for html in (
        (tmp_path / "a.html").read_text("utf-8"),
        puzzle._repr_html_(),
        sheet.solution._repr_html_(),
    ):
        assert "&lt;img" in html and "<img" not in html and "<i>" not in html and "<b>*" not in html
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert "<b>*" in "".join(ElementTree.fromstring(staircase_svg(puzzle)[0]).itertext())


def test_a_missing_font_or_extra_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(typst, "compile", partial(typst.compile, ignore_system_fonts=True))
    cluegrid.export(cluegrid.generate(count=1), tmp_path / "en.pdf")
    with pytest.raises(cluegrid.InputError, match="fonts-noto-cjk"):
        cluegrid.export(cluegrid.generate(count=1, language="zh"), tmp_path / "zh.pdf")
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(cluegrid.MissingExtraError, match='"pdf"'):
        cluegrid.export(cluegrid.generate(count=1), tmp_path / "no.pdf")
    assert [path.name for path in tmp_path.iterdir()] == ["en.pdf"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupted_run_leaves_the_old_file(tmp_path, jobs):
    out = tmp_path / "many.jsonl"
    out.write_text("old")
    arguments = ["generate", "--count", "10000000", "--jobs", str(jobs), "--out", out]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as process:
        while process.poll() is None and not any(path.stat().st_size > 3 for path in tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read().strip()) == (130, b"")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ("Room 4", "How to play", "Name", "Puzzle 1", "Puzzle 2", "Solutions")),
        ("zh", ("Room 4", "怎样做题", "姓名", "第 1 题", "第 2 题", "答案")),
    ],
)
def test_a_booklet(tmp_path, language, words):
    options = (
        "--size",
        "3x3-5x4",
        "--grade",
        "easy,medium,hard",
        "--count",
        12,
        "--seed",
        1,
        "--lang",
        language,
    )
    assert run("generate", *options, "--title", "Room 4", "--out", tmp_path / "a.pdf").returncode == 0
    with pypdfium2.PdfDocument(tmp_path / "a.pdf") as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    assert all(word in pages[0] for word in words[:3]) and all(word in pages[1] for word in words[2:5])
    assert pages[1].split()[-1] == "2" and words[5] in pages[-3] + pages[-2] + pages[-1]
    assert "-row-" not in "".join(pages)
