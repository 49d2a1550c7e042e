"""The command line, run as a user runs it."""

import contextlib
import itertools
import json
import os
import pty
import select
import shutil
import signal
import subprocess
import sys

import pytest
from commands import COMMAND, heed_ctrl_c, record, run
from hard_puzzles import pigeons
from rich.cells import cell_len
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW

import cluegrid
from cluegrid.processes import on_workers


def test_solve_prints_an_aligned_table_in_the_puzzles_language():
    done = run("solve", ROOT / "examples/einstein.zh.txt", env=os.environ | {"LC_ALL": "C"})
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[8]) == (0, "谁养鱼？德国人")
    assert len({cell_len(line) for line in lines[:7]}) == 1
    assert "线索 4" in lines[-1]


def test_solve_json_follows_the_contract():
    code, found = record("solve", "--stats", text=EINSTEIN_ZH)
    assert (code, found["status"], found["arrangement"], found["warnings"]) == (0, "unique", "row", [])
    assert found["answers"] == [{"question": "谁养鱼？", "answer": "德国人", "state": "settled"}]
    assert found["assumptions"] == [{"clue": "4", "reading": "directly", "other_count": 7}]
    assert found["clues"][5] == {
        "id": "4",
        "line": 6,
        "text": "绿色房子位于白色房子的左边。",
        "state": "read",
        "reader": "grammar",
        "reading": "绿色 + 1 = 白色",
    }
    assert found["rows"][0][found["categories"].index("国籍")] == "挪威人"
    assert found["stats"]["sat_conflicts"] == 0


def test_count():
    code, found = record("count", "--without", 1, text=EINSTEIN_EN)
    assert (code, found["status"], found["count"], found["count_text"]) == (0, "multiple", 6, "6")
    assert run("count", "-", text=f"{ROW}1. Ann is the vet.").stdout == "3,456 solutions\n"


def test_solutions_are_listed_on_request():
    _, found = record("solve", "--all", "--left-of", "somewhere", text=EINSTEIN_ZH)
    assert (len(found["solutions"]), found["listed"]) == (7, "all")
    assert run("solve", "-", "--limit", 3, text=ROW).stdout.count("Solution ") == 3


@pytest.mark.parametrize(
    ("clues", "status", "code"),
    [
        ("1. Ann is the vet.", "multiple", 1),
        ("1. Ann is the vet.\nWho is the vet?", "multiple", 0),
        ("1. Ann is the vet.\n2. Ann is the baker.", "none", 1),
        ("1. Ann lives near Bob.\n2. Ann is the vet.\nWho is the vet?", "incomplete", 1),
        ("1. Ann is in house 9.", "error", 2),
    ],
)
def test_exit_codes(clues, status, code):
    found_code, found = record("solve", text=ROW + clues)
    assert (found_code, found["status"], found["assumptions"]) == (code, status, [])


def test_what_read_prints_can_be_solved_again():
    for form in ([], ["--puzzle-json"]):
        printed = run("read", "-", *form, text=EINSTEIN_ZH).stdout
        assert "谁养鱼？德国人" in run("solve", "-", text=printed).stdout


def test_bad_input_gets_one_line_and_exit_2(tmp_path):
    (tmp_path / "puzzle.txt").write_text(ROW)
    (tmp_path / "empty.txt").touch()
    for arguments, words in [
        (["puzzel.txt"], 'puzzel.txt: no such file; did you mean "puzzle.txt"?'),
        (["empty.txt"], "empty.txt: the text is empty"),
        (["."], ".: can't be read: is a directory"),
        (["puzzle.txt", "--without", "9"], 'puzzle.txt: there is no clue "9": there are no clues'),
    ]:
        done = run("solve", *arguments, cwd=tmp_path)
        assert (done.returncode, done.stdout, done.stderr) == (2, "", words + "\n")


def test_values_stay_text_on_the_terminal():
    puzzle = cluegrid.Puzzle({"[bold]": ["[red]x", "\x1b[2J"]}, [cluegrid.fixed("[red]x", 1)])
    shown = run("solve", "-", text=cluegrid.to_json(puzzle)).stdout
    assert "[bold]" in shown and "[red]x" in shown and "\x1b" not in shown


@pytest.fixture
def batch(tmp_path):
    lines = [
        json.dumps({"id": 7, "text": EINSTEIN_EN}),
        "{oops",
        '{"id": "x"}',
        "",
        '{"id": "y", "text": ""}',
    ]
    path = tmp_path / "batch.jsonl"
    path.write_text("\n".join([*lines, json.dumps({"id": "\ud800", "text": ROW})]))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_batch_goes_on_after_a_bad_line(batch, encoding):
    batch.write_text(batch.read_text(), encoding=encoding)
    done = run("solve", batch, "--json")
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, "")
    assert [each["id"] for each in results[:4]] == [7, None, "x", "y"]
    assert [each["status"] for each in results] == ["unique", "error", "error", "error", "incomplete"]


def test_a_batch_shows_progress_on_a_terminal(batch):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200"}
    done = subprocess.run(
        [*COMMAND, "solve", batch, "--json"], stdout=subprocess.PIPE, stderr=theirs, env=environment
    )
    assert select.select([ours], [], [], 5)[0]
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert b"%" in shown
    assert len(done.stdout.splitlines()) == 5


@pytest.mark.parametrize(
    "command",
    ["solve --json", "solve --limit 2", "solve --method genetic --generations 3", "count", "read", "explain", "check", "hint --marks none.txt", "score -"],
)  # fmt: skip
def test_jobs_change_no_byte_of_a_batch(batch, command):
    name, *options = command.split()
    one, two = (run(name, batch, *options, "--jobs", jobs, text="Ann,cat") for jobs in (1, 2))
    assert one.stdout and (one.returncode, one.stdout, one.stderr) == (two.returncode, two.stdout, two.stderr)


@pytest.mark.parametrize(("last", "code"), [("", 1), ("{oops", 2), ('{"text": ""}', 2)])
def test_jobs_change_no_byte_of_printed_sheets(last, code):
    text = "".join(json.dumps({"text": text}) + "\n" for text in (EINSTEIN_ZH, ROW)) + last
    one, two = (run("print", "-", "--jobs", jobs, text=text) for jobs in (1, 2))
    assert one.stdout and (code, one.stdout, one.stderr) == (two.returncode, two.stdout, two.stderr)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_jobs_answer_before_the_input_ends_and_stop_cleanly(stop, code):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*COMMAND, "solve", "-", "--json", "--jobs", "2"]
    with subprocess.Popen(command, **pipes, preexec_fn=heed_ctrl_c, start_new_session=True) as process:
        for text in (f"{ROW}1. Ann is the vet.", cluegrid.to_json(pigeons(25))):
            process.stdin.write(json.dumps({"text": text}).encode() + b"\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["status"] == "multiple"
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        # The pipe ends only when the workers have gone too.
        assert (process.wait(30), process.stderr.read().strip()) == (code, b"")


def test_jobs_read_only_a_little_ahead():
    numbers = itertools.count()
    with contextlib.closing(on_workers(abs, numbers, 2)) as results:
        assert [*itertools.islice(results, 200)] == [*range(200)]
    assert next(numbers) < 250


def test_timeout():
    code, found = record("solve", "--timeout", 0.2, text=cluegrid.to_json(pigeons(25)))
    assert (code, found["status"], found["rows"]) == (1, "timeout", [])


def test_ctrl_c_stops_a_search_that_would_not_end(tmp_path):
    path = tmp_path / "two.jsonl"
    path.write_text("\n".join(json.dumps({"text": text}) for text in (ROW, cluegrid.to_json(pigeons(25)))))
    with subprocess.Popen(
        [*COMMAND, "solve", path, "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=heed_ctrl_c,
    ) as process:
        process.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read().strip()) == (130, b"")


@pytest.mark.slow
def test_the_interpreted_kernel_passes_the_engines_tests(tmp_path):
    shutil.copytree(
        ROOT / "src/cluegrid", tmp_path / "cluegrid", ignore=shutil.ignore_patterns("*.so", "*.pyd")
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert "(interpreted kernel)" in run("--version", env=environment).stdout
    tests = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", ROOT / "tests/engine/test_engine.py"]
    tests.append(
        f"{ROOT}/tests/generating/test_generating.py::test_the_same_puzzles_on_every_python_and_kernel"
    )
    done = subprocess.run(tests, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_explain_hint_and_check():
    code, found = record("explain", "--detail", text=EINSTEIN_ZH)
    assert (code, found["grade"], found["assumptions"][0]["clue"]) == (0, "medium", "4")
    fact = {"a": ["颜色", "红色"], "b": ["国籍", "英国人"], "same": True}
    assert found["steps"][0] == {
        "technique": "clue",
        "clues": ["1"],
        "given": [],
        "found": [fact],
        "text": "房子从左到右编为1到5。由线索1，英国人住在红色房子。",
    }
    nudge = run("hint", "-", "--mark", "Brit = red", text=EINSTEIN_EN).stdout
    assert "Look at clues 9 and 14." in nudge and "house 2" not in nudge
    assert (
        "the Brit lives in the red house"
        in run("hint", "-", "--mark", "Brit != red", "--reveal", text=EINSTEIN_EN).stdout
    )
    code, found = record("check", "--without", 1, text=EINSTEIN_EN)
    assert (code, found["count"], found["conflict"], len(found["solutions"])) == (1, 6, [], 2)
    assert "Two of the solutions" in run("check", "-", "--without", 1, text=EINSTEIN_EN).stdout


def test_score(tmp_path):
    rows = cluegrid.solve(cluegrid.read(EINSTEIN_EN)).rows
    rows[0][2], rows[4][2] = rows[4][2], rows[0][2]
    (tmp_path / "answer.csv").write_text("\n".join(map(",".join, rows)))
    assert "13 of 15" in run("score", "-", tmp_path / "answer.csv", text=EINSTEIN_EN).stdout
    assert run("score", "-", tmp_path / "none.csv", text=EINSTEIN_EN).returncode == 2


def test_methods(tmp_path):
    code, found = record(
        "solve", "--method", "table", "--order", "挪威人,茶,红色,Prince,狗", text=EINSTEIN_ZH
    )
    assert (code, found["stats"]["calls"], found["answers"][0]["answer"]) == (0, 46_292, "德国人")
    code, found = record("solve", "--method", "genetic", "--plot", tmp_path / "fitness.svg", text=EINSTEIN_ZH)
    assert (code, found["status"], found["broken"], (tmp_path / "fitness.svg").exists()) == (
        0,
        "found",
        [],
        True,
    )
    code, found = record("solve", "--method", "genetic", "--generations", 1, text=EINSTEIN_ZH)
    assert (code, found["status"], bool(found["broken"])) == (1, "best_effort", True)
    assert run("solve", "-", "--seed", 1, text=ROW).returncode == 2


def test_the_genetic_method_answers_only_what_all_solutions_agree_on():
    text = ROW + "1. Ann has the cat.\nWho has the cat? Who has the dog?"
    code, found = record("solve", "--method", "genetic", text=text)
    assert (code, [each["answer"] for each in found["answers"]]) == (0, ["Ann", None])
