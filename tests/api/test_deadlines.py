"""Every command stops at its deadline. The clock is a counter, so nothing here is timed."""

import json
import re

import pytest
from commands import run
from texts import EINSTEIN_EN, ROOT, case

import cluegrid
from cluegrid.model import deadline

OPEN = (ROOT / "tests/cases/open-fruit.txt").read_text("utf-8")
CLASHING = EINSTEIN_EN + "16. The Brit lives in the first house."


@pytest.mark.parametrize(
    "command",
    [
        "solve",
        "solve --method table",
        "solve --method genetic",
        "count",
        "read",
        "explain",
        "hint",
        "check",
        "score",
        "print",
    ],
)
@pytest.mark.parametrize("name", ["examples/einstein.en.txt", "tests/cases/nested-counts.txt"])
def test_a_deadline_that_has_passed_stops_each_command(command, name, tmp_path):
    puzzle = cluegrid.read((ROOT / name).read_bytes())
    (tmp_path / "answer.json").write_text(json.dumps(cluegrid.solve(puzzle).rows))
    more = {"score": [tmp_path / "answer.json"], "print": ["--out", tmp_path / "sheet.html", "--steps"]}
    arguments = [*command.split(), ROOT / name, *more.get(command, []), "--timeout", "1e-9"]
    done = run(*arguments)
    assert done.returncode == 1 and re.search("timed out|timeout passed", (done.stdout + done.stderr).lower())
    assert not (tmp_path / "sheet.html").exists()


class Clock:
    def __init__(self):
        self.looks = 0

    def __call__(self):
        self.looks += 1
        return self.looks


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (cluegrid.explain, EINSTEIN_EN),
        (cluegrid.explain, (ROOT / "tests/cases/duty.zh.txt").read_text("utf-8")),
        (cluegrid.hint, EINSTEIN_EN),
        (cluegrid.check, EINSTEIN_EN),
        (cluegrid.check, OPEN),
        (cluegrid.check, CLASHING),
        (lambda puzzle, timeout: cluegrid.worksheet(puzzle, steps=True, timeout=timeout), EINSTEIN_EN),
    ],
    ids=range(7),
)
def test_a_deadline_that_passes_midway_is_seen_at_once(call, text, monkeypatch):
    puzzle, clock = cluegrid.read(text), Clock()
    monkeypatch.setattr(deadline, "monotonic", clock)
    call(puzzle, timeout=1e9)
    for timeout in [clock.looks * tenths // 10 for tenths in range(1, 9)]:
        clock.looks = 0
        with pytest.raises(cluegrid.OutOfTimeError):
            call(puzzle, timeout=timeout)
        assert clock.looks <= 1.5 * timeout + 5


def test_check_looks_at_the_clock_for_each_clue(monkeypatch):
    puzzle, clock = case("generated-12x10.txt"), Clock()
    pinned = cluegrid.Puzzle(
        puzzle.categories,
        [cluegrid.fixed(value, at) for at, row in enumerate(cluegrid.solve(puzzle).rows, 1) for value in row],
    )
    monkeypatch.setattr(deadline, "monotonic", clock)
    with pytest.raises(cluegrid.OutOfTimeError):
        cluegrid.check(pinned, timeout=len(pinned.clues))
