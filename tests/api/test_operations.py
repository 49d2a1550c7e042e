"""What the command line and the servers share."""

from itertools import count
from math import inf

import pytest
from commands import record
from hypothesis import given
from routes import post
from strategies import puzzles

import cluegrid
from cluegrid.api import operations
from cluegrid.api.intake import Intake
from cluegrid.errors import InputError, OutOfTimeError
from cluegrid.methods import table
from cluegrid.model.status import is_settled
from cluegrid.service import handlers, requests, texts

OPEN = "Names: Ann, Bob, Cy\nPets: cat, dog, fish\nDrinks: tea, milk, water\n1. Ann has the cat.\n"


@pytest.mark.parametrize("method", ["search", "table"])
@pytest.mark.parametrize("limit", [5, 12, 13])
def test_a_command_and_a_route_list_the_same_solutions(site, method, limit):
    printed = record("solve", "--method", method, "--limit", limit, text=OPEN)[1]
    served = post(site, "solve", text=OPEN, method=method, limit=limit)[1]
    assert served | {"stats": None} == printed | {"stats": None}
    assert (len(served["solutions"]), served["listed"]) == (min(limit, 12), "limit" if limit < 12 else "all")


@given(puzzles())
def test_a_list_goes_on_past_what_the_table_method_keeps(puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "KEPT_SOLUTIONS", 2)
        solved = operations.solve(puzzle, inf, operations.Plan("table", list_all=True)).value
    listed = [str(each._table) for each in solved.solutions or ()]
    assert sorted(listed) == sorted(str(each._table) for each in cluegrid.solutions(puzzle))


def test_a_list_that_times_out_keeps_what_it_found(monkeypatch):
    def two_then_late(puzzle, deadline):
        yield from [*cluegrid.solutions(puzzle)][:2]
        raise OutOfTimeError

    monkeypatch.setattr(operations, "list_solutions", two_then_late)
    solved = operations.solve(cluegrid.read(OPEN), inf, operations.Plan(limit=9, offset=1)).value
    assert (solved.result.status, len([*solved.solutions]), solved.solutions.ending) == (
        "multiple",
        1,
        "timeout",
    )
    with pytest.raises(OutOfTimeError):
        handlers.solve(requests.Solve(text=OPEN, limit=9), inf)


@pytest.mark.parametrize(
    ("status", "answers", "wanted"),
    [
        ("unique", [None], True),
        ("multiple", ["Ann"], True),
        ("multiple", ["Ann", None], False),
        ("none", [], False),
    ],
)
def test_what_is_settled(status, answers, wanted):
    assert is_settled(status, answers) == wanted


def test_a_worker_reads_a_text_once_and_keeps_only_a_few(monkeypatch):
    calls, read = count(1), Intake.corrected
    monkeypatch.setattr(Intake, "corrected", lambda *given: next(calls) and read(*given))
    monkeypatch.setattr(texts, "_readings", type(texts._readings)())

    def reading(text=OPEN, **fields):
        return texts.reading_of(requests.Text(text=text, **fields), inf)[0]

    first = reading()
    assert reading(without=["1"], timeout=5) is first
    story = {"sentences": [{"text": "Ann has the cat.", "story": True}]}
    assert not reading(corrections=story).puzzle.clues
    assert reading(left_of="directly") is not first
    assert reading(interface="zh") is not first
    for _ in range(2):
        with pytest.raises(InputError, match="empty"):
            reading(" ")
    assert next(calls) == 6
    assert reading() is not first
