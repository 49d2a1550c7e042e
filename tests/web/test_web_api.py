"""The server and its JSON API."""

import json
import os
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import anyio
import pytest
from commands import record, run
from hard_puzzles import HARD
from hypothesis import given
from routes import JSON, fetch, post
from strategies import puzzles
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROW, SHOP, TABLE

import cluegrid
from cluegrid.language.plain import PlainWords
from cluegrid.model.clues import values_in
from cluegrid.service import handlers, requests
from cluegrid.web.workers import Workers


@pytest.mark.parametrize("command", ["solve", "count", "read", "explain", "hint", "check"])
def test_routes_answer_as_the_commands_do(site, command):
    assert post(site, command, text=EINSTEIN_ZH, without=["1"]) == (
        200,
        record(command, "--without", 1, text=EINSTEIN_ZH)[1],
    )


def test_openapi_describes_every_route(site):
    paths = json.loads(fetch(site, "/openapi.json")[1])["paths"]
    assert set(paths) == {f"/api/{name}" for name in (*handlers.ROUTES, "catalogue", "model")}
    assert all(each["post"]["requestBody"] for each in paths.values() if "post" in each)


def test_every_example_is_solved_and_its_view_gives_nothing_away(site):
    for language in json.loads(fetch(site, "/api/catalogue")[1]).values():
        for example in language["examples"]:
            assert post(site, "solve", text=example["text"])[1]["status"] == "unique"
            assert not {"rows", "answers"} & post(site, "view", text=example["text"])[1].keys()


@pytest.mark.parametrize(
    ("route", "body", "status", "words"),
    [
        ("solve", {"text": "x" * (1 << 21)}, 413, "1 MB"),
        ("solve", {"text": "x" * (9 << 20)}, 413, "1 MB"),
        ("solve", {"text": "@category n: " + ", ".join(f"v{n}" for n in range(61))}, 413, "60 entities"),
        ("solve", {"text": ""}, 400, "empty"),
        ("solve", {"text": ROW, "without": ["9"]}, 400, 'no clue "9"'),
        ("solve", {"txt": ROW}, 422, "text: Field required"),
        ("solve", {"text": ROW, "timeout": 999}, 422, "timeout"),
        ("generate", {"theme": "../common"}, 400, "no theme"),
        ("generate", {"size": "2x2", "grade": "expert"}, 400, "could be made"),
        ("mend", {"text": ROW + "1. Ann has the cat.", "id": "1", "line": "Ann = 9"}, 400, "9"),
        ("mend", {"text": ROW + "1. Ann has the cat.", "id": 1}, 400, "exactly one of"),
        ("nothing", {}, 404, "openapi"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause(site, route, body, status, words):
    code, answer = post(site, route, **body)
    assert (code, answer["status"], words in answer["error"]) == (status, "error", True)


def test_other_hosts_and_origins_are_refused(site):
    status, _, headers = fetch(site, "/")
    assert (status, urlsplit(site).hostname) == (200, "127.0.0.1")
    assert (
        "default-src 'none'" in headers["Content-Security-Policy"]
        and "unsafe" not in headers["Content-Security-Policy"]
    )
    assert fetch(site, "/", Host="localhost:1")[0] == 200
    assert [fetch(site, "/", Host=host)[0] for host in ("other.test", "localhost.other.test", "[")] == [
        400
    ] * 3
    assert fetch(site, "/api/solve", json.dumps({"text": ROW}), Origin="http://other.test")[0] == 403


def test_a_hard_puzzle_holds_up_no_other_and_meets_its_deadline(site):
    waiting = HTTPConnection(urlsplit(site).netloc)
    waiting.request("POST", "/api/solve", json.dumps({"text": HARD}), JSON)
    assert post(site, "solve", text=HARD, timeout=0.5)[1]["status"] == "timeout"
    assert post(site, "solve", text=EINSTEIN_EN)[1]["status"] == "unique"
    waiting.close()


class Client:
    def __init__(self):
        self.gone = anyio.Event()

    async def receive(self):
        await self.gone.wait()
        return {"type": "http.disconnect"}


def test_the_queue_is_bounded_and_abandoned_work_is_ended():
    async def scene():
        workers, leaver, hard = Workers(processes=1, queue=0), Client(), requests.Solve(text=HARD)
        with anyio.fail_after(50):  # before the puzzle's own deadline
            async with anyio.create_task_group() as group:
                group.start_soon(workers.run, handlers.solve, hard, leaver)
                await anyio.sleep(0)
                refused = await workers.run(handlers.solve, hard, Client())
                leaver.gone.set()
        return refused.status_code, workers.room

    assert anyio.run(scene) == (429, 1)


def test_a_port_in_use_and_a_missing_extra_get_one_line(site):
    taken = run("serve", "--no-open", "--port", urlsplit(site).port)
    without = "import sys; sys.modules['fastapi'] = None; sys.argv[1:] = ['serve']; from cluegrid.cli import main; main()"
    missing = subprocess.run([sys.executable, "-c", without], capture_output=True, text=True)
    for done, words in ((taken, "is in use"), (missing, 'extra "web"')):
        assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (2, 1, True)


@pytest.mark.parametrize(
    "text",
    [
        ROW + "1. Ann is closer to Bob than to Cy.\n2. Di has the owl.",
        ROW + "Ann is closer to Bob than to Cy. Di has the owl.",
        ROW + "1. **Ann** is closer to Bob than to Cy.\n2. Di has the owl.",
    ],
)
def test_a_sentence_is_mended_in_any_layout(site, text):
    picked = {"a": ["Names", "Ann"], "relation": ["left", "position"], "b": ["position", "3"]}
    for change, count in (
        ({"picked": picked}, 1728),
        ({"line": "Ann has the cat."}, 1152),
        ({"story": True}, 3456),
    ):
        mended = post(site, "mend", text=text, id="1", **change)[1]
        assert (mended["status"], cluegrid.count(cluegrid.read(mended["text"]))) == ("read", count)


def test_guessed_and_listed_categories_can_be_corrected(site):
    for text in (EINSTEIN_EN, EINSTEIN_ZH, SHOP + "1. Ann paid $16 more than Bob.\nWho paid $4?"):
        puzzle = cluegrid.read(text)
        listed = [{"name": c.name, "values": c.values} for c in puzzle.categories]
        listed[1]["name"] = "renamed"
        again = cluegrid.read(post(site, "recategorise", text=text, categories=listed)[1]["text"])
        assert [c.name for c in again.categories] == [each["name"] for each in listed]
        assert (cluegrid.count(again), cluegrid.solve(again).answers) == (
            cluegrid.count(puzzle),
            cluegrid.solve(puzzle).answers,
        )


def test_progress_fills_the_table_from_ticks_and_names_broken_clues(site):
    def after(*marks, text=ROW + "1. Ann is directly left of Bob.\n2. Ann has the cat."):
        groups = {"Ann": "Names", "Bob": "Names", "cat": "Pets", "dog": "Pets"}
        facts = [{"a": [groups[a], a], "b": [groups.get(b, "position"), b], "same": True} for a, b in marks]
        return post(site, "progress", text=text, marks=facts)[1]

    found = after(("Ann", "4"), ("Ann", "cat"))
    assert (found["rows"][3], found["broken"], found["solved"]) == (["Ann", "cat", None], ["1"], False)
    assert after(("Ann", "cat"), ("Ann", "dog"))["clash"]
    assert after(("Ann", "3"), ("Bob", "2"), text=TABLE + "1. Ann sits next to Bob.")["broken"] == []


@pytest.mark.parametrize("language", ["en", "zh"])
@given(puzzle=puzzles())
def test_every_clue_has_plain_words_that_set_its_values_apart(language, puzzle):
    plain = PlainWords(puzzle._grid, language)
    for clue in puzzle.clues:
        marked = {text for text, is_value in plain.of(clue) if is_value}
        written = [] if "Sugar(" in repr(clue) else values_in(clue)  # a quantifier doesn't name its values
        assert marked >= {plain.name(puzzle._grid.qualified(value)) for value in written}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Prices(Ann) = Prices(Bob) - 8", "Bob is 8 above Ann in Prices"),
        ("not (Ages(Ann) < Ages(Bob))", "Ann is not below Bob in Ages"),
        (
            "exactly 1 of (Ann = lamp, Bob != rug)",
            "exactly 1 of these: Ann goes with lamp; Bob does not go with rug",
        ),
    ],
)
def test_plain_words_keep_the_direction(line, words):
    puzzle = cluegrid.read(SHOP + line)
    assert "".join(text for text, _ in PlainWords(puzzle._grid, "en").of(puzzle.clues[0])) == words


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_server_that_is_stopped_during_a_request_answers_it_and_logs_nothing(how):
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); from cluegrid.cli import main; main()"
    command = [sys.executable, "-c", start, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        site = server.stdout.readline().split()[3]
        waiting = HTTPConnection(urlsplit(site).netloc, timeout=100)
        waiting.request("POST", "/api/solve", json.dumps({"text": HARD}), JSON)
        post(site, "solve", text=EINSTEIN_EN)  # by its end, the other is under way
        os.killpg(server.pid, how) if how == signal.SIGINT else server.send_signal(how)
        status = waiting.getresponse().status
        waiting.close()
        assert (status, server.communicate()[1].strip()) == (503, "")
