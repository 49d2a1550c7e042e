"""Reading with a language model, against a stand-in that errs in each way that a model can."""

import json
import time

import pytest
from commands import record, run
from routes import fetch, post
from stand_in import FAITHFUL, HANG, KEY, LISTS, PETS, completion
from texts import EINSTEIN_EN

import cluegrid

TABLE = [["Ann", "cat"], ["Bob", "parrot"], ["Cy", "fish"]]


def solved(text=PETS, **options):
    puzzle = cluegrid.read(text, assist=True, **options)
    return cluegrid.solve(puzzle), puzzle.source


def remarks(source):
    return " ".join([*source.doubts, *source.warnings, *(each.note or "" for each in source.sentences)])


def test_two_translations_that_agree_solve_it_and_are_shown_back(model):
    assert record("solve", text=PETS)[1]["status"] == "incomplete" and not model.requests
    code, result = record("solve", "--assist", "--stats", text=PETS)
    assert (code, result["rows"], result["answers"][0]["answer"]) == (0, TABLE, "Ann")
    assert {"id": "2", "text": "Bob's pet talks back.", "words": "Bob goes with parrot"} in result[
        "model_read"
    ]
    assert [each["reader"] for each in result["clues"] if each["state"] == "read"] == ["model", "model"]
    assert [result["stats"][name] for name in ("requests", "prompt_tokens", "reply_tokens")] == [2, 200, 20]
    assert "Bob goes with parrot" in run("solve", "-", "--assist", text=PETS).stdout


def test_the_second_translation_sees_nothing_of_the_firsts_clues_or_values(model):
    solved()
    first, second = (messages for _, messages in model.requests)
    assert second[1]["content"].removeprefix(first[1]["content"]).strip().endswith("names: name, pet.")
    assert len(second) == 2


def test_what_read_prints_is_solved_offline(model):
    kept = run("read", "-", "--assist", text=PETS).stdout
    model.says("no more")
    assert "# Bob's pet talks back." in kept
    assert record("solve", "--assist", text=kept)[1]["rows"] == TABLE and not model.requests


@pytest.mark.parametrize("command", ["count", "explain", "hint", "check"])
def test_every_command_takes_it(model, command):
    assert record(command, "--assist", text=PETS)[1]["status"] == "unique"


def test_a_batch_asks_only_about_what_the_grammar_cannot_read(model, tmp_path):
    batch = tmp_path / "two.jsonl"
    batch.write_text("".join(json.dumps({"text": text}) + "\n" for text in (EINSTEIN_EN, PETS)))
    results = map(json.loads, run("solve", batch, "--assist", "--json", "--stats").stdout.splitlines())
    assert [(each["status"], each["stats"]["requests"]) for each in results] == [("unique", 0), ("unique", 2)]
    assert "Who has the cat? Ann" in run("print", batch, "--assist", "--format", "text", "--solutions").stdout


def test_there_is_no_default_address(monkeypatch):
    monkeypatch.delenv("CLUEGRID_MODEL_URL", raising=False)
    monkeypatch.setenv("CLUEGRID_MODEL", "any")
    for arguments in (["solve", "-"], ["serve", "--port", "0", "--no-open"]):
        done = run(*arguments, "--assist", text=PETS)
        assert (done.returncode, done.stdout) == (2, "") and "CLUEGRID_MODEL_URL" in done.stderr


@pytest.mark.parametrize(
    "reply",
    [
        f"<think>S2. Ann = fish\nNo, wait.</think>\n{FAITHFUL}",
        f"S2. Ann = fish, I thought.</think>{FAITHFUL}",
        f"Here it is:\n```text\n{FAITHFUL}\n```\nS2 was the hard one.",
        [FAITHFUL.replace("Ann != fish", "Ann <> fish"), FAITHFUL],
    ],
)
def test_thoughts_fences_and_a_mended_slip_do_no_harm(model, reply):
    model.says(reply)
    assert solved()[0].rows == TABLE


FLIPPED = FAITHFUL.replace("Ann != fish", "Ann = fish")


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("Cats are lovely. The answer is Cy.", None, "still faulty"),
        (FAITHFUL.replace("S3. Bob = parrot\n", ""), None, "S3"),
        (FAITHFUL.replace("Bob = parrot", "@story"), FAITHFUL, "two ways"),
        (FAITHFUL, FAITHFUL.replace("Bob = parrot", "@story"), "two ways"),
        (FAITHFUL.replace("Bob = parrot", "@story"), None, "no single solution"),
        (FAITHFUL.replace("parrot", "budgie"), None, "budgie"),
        (FLIPPED, FAITHFUL, "two ways"),
        (FAITHFUL, FLIPPED, "two ways"),
        (FAITHFUL.replace("Ann != fish", "Ann = fish and Cy = cat"), None, "whole solution"),
        (FAITHFUL.replace("Bob = parrot", "@unread a riddle"), FAITHFUL, "a riddle"),
        (FAITHFUL.replace("Bob = parrot", "__import__('os').abort()"), None, "still faulty"),
        (f"<think>{FAITHFUL}", None, "still faulty"),
    ],
)
def test_no_answer_is_claimed_from_a_bad_translation(model, first, second, reason):
    model.says(first, second)
    result, source = solved()
    assert (result.status, set(result.answers)) in [("incomplete", {None}), ("incomplete", set())]
    assert reason in remarks(source) and len(model.requests) <= 4


def test_the_grammar_outvotes_two_translations_that_share_a_fault(model):
    text = PETS.replace(
        "Ann's pet can't abide the water, and would never be seen in a tank", "Ann does not have the fish"
    )
    assert [each.reader for each in solved(text)[1].sentences if each.state == "read"] == ["grammar", "model"]
    model.says(FAITHFUL.replace("Ann != fish", "Ann != cat"))
    result, source = solved(text)
    assert result.status == "incomplete" and "but the grammar" in remarks(source)


def test_questions_must_agree_too(model):
    model.says(FAITHFUL, FAITHFUL.replace("name(cat)", "name(fish)"))
    result, _ = solved()
    assert (result.rows, result.answers) == (TABLE, (None,))


def test_other_declarations_are_reconciled_only_if_they_come_out_alike(model):
    shared = FAITHFUL.replace("@category pet", "@shared pet").replace(
        "@story", "every t in pet: count(t) = 1"
    )
    model.says(FAITHFUL, [shared, FAITHFUL])
    assert solved()[0].rows == TABLE and len(model.requests) == 3
    for second in ([shared.replace("!=", "="), FAITHFUL], [shared, "@doubt pets may repeat"]):
        model.says(FAITHFUL, second)
        assert solved()[0].status == "incomplete"


def test_statements_count_only_as_a_rule_says(model):
    text = "One of Ann, Bob and Cy scoffed the pie.\nAnn fingered Bob.\nCy protested his own innocence.\nBoth were fibbing, as it turned out.\nWho scoffed it?"
    lines = "@category name: Ann, Bob, Cy\n@flag guilty\nS1. count(guilty) = 1\nS2. @statement Bob = guilty\nS3. @statement Cy != guilty\nS4. {}\nS5. @ask name(guilty)"
    model.says(lines.format("none of ([S2], [S3])"))
    assert solved(text)[0].answers == ("Cy",)
    model.says(lines.format("not [S3]"))
    assert "no line cites" in remarks(solved(LISTS + text)[1])


@pytest.mark.parametrize(
    ("reply", "words", "most"),
    [
        ((401, {"error": {"message": f"Bad key {KEY}"}}), "refused the key (401)", 1),
        ((400, {"error": {"message": f"No model for {KEY}"}}), "400 No model for …", 1),
        ((307, {}), "(307)", 1),
        ((429, {}), "busy", 3),
        ((503, {}), "keeps failing (503)", 3),
        ((200, ["a", "list"]), "no chat completion", 3),
        (completion(None, refusal="I can't help with that."), "refused to answer", 3),
        (completion(FAITHFUL, "length"), "cut off", 3),
        (completion(" "), "empty", 3),
        (FAITHFUL.replace("Bob = parrot", f"Bob = {KEY}"), "still faulty", 3),
    ],
)
def test_a_failing_server_gives_one_message_and_the_grammars_own_result(model, reply, words, most):
    model.says(reply)
    result, source = solved()
    own = cluegrid.read(PETS).source
    assert (result.status, source.sentences, source.warnings[:-1]) == (
        "incomplete",
        own.sentences,
        own.warnings,
    )
    assert words in source.warnings[-1] and KEY not in repr(source) and len(model.requests) == most


def test_the_timeout_covers_a_hang(model):
    model.says(HANG)
    started = time.monotonic()
    code, result = record("solve", "--assist", "--timeout", 4, text=PETS)
    assert (code, result["status"]) == (1, "incomplete") and "time ran out" in result["warnings"][-1]
    assert time.monotonic() - started < 60  # the server never answers


def test_only_our_own_key_is_sent_and_only_in_its_header(model, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "for-another-server")
    monkeypatch.setenv("OPENAI_LOG", "debug")
    done = run("solve", "-", "--assist", "--stats", text=PETS)
    assert KEY not in done.stdout + done.stderr
    monkeypatch.delenv("CLUEGRID_MODEL_KEY")
    run("solve", "-", "--assist", text=PETS)
    assert model.requests[0][0]["Authorization"] == f"Bearer {KEY}" and len(model.requests) == 4
    assert not any(
        "for-another-server" in str(headers) or KEY in str(said) for headers, said in model.requests
    )


def test_only_a_server_started_with_assist_asks_the_model(site, assisted_site, model):
    assert post(site, "assist", text=PETS)[0] == 404
    assert post(assisted_site, "solve", text=PETS)[1]["status"] == "incomplete" and not model.requests
    shown = json.loads(fetch(assisted_site, "/api/model")[1])
    assert shown == {"model": "stand-in", "host": f"127.0.0.1:{model.server_port}"}
    assert (
        post(site, "solve", text=post(assisted_site, "assist", text=PETS)[1]["notation"])[1]["rows"] == TABLE
    )
