"""What each route and tool does. These run in worker processes, and their docstrings describe the API."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import cluegrid
from cluegrid.api import operations, worksheets
from cluegrid.api.intake import Intake
from cluegrid.errors import CluegridError, InputError, LimitError, OutOfTimeError
from cluegrid.language.messages import complaint, worded_for_the_page
from cluegrid.model.binder import bind
from cluegrid.model.deadline import check_deadline, deadline_after, time_left
from cluegrid.model.puzzle import grid_of
from cluegrid.notation.printer import show_clue
from cluegrid.reading import correction_checks, picks, text_edits
from cluegrid.reading.corrections import Corrections, Pick
from cluegrid.reading.reader import checked
from cluegrid.reasoning.progress import progress as progress_of
from cluegrid.rendering import markup, records
from cluegrid.rendering.pages import page_of
from cluegrid.rendering.records import Record
from cluegrid.scans import recognition
from cluegrid.scans.kinds import kind_of
from cluegrid.service import requests
from cluegrid.service.texts import reading_of
from cluegrid.service.view import in_words, outline_record, view_record
from cluegrid.translation.settings import Usage

Handler = Callable[[Any, float], Record]
GRACE = 5.0  # seconds past its own deadline, or spent waiting for a turn, before a handler is ended


def perform(handler: Handler, body: requests.Request) -> tuple[int, str]:
    """The HTTP status and the JSON."""
    with worded_for_the_page(body.interface):
        try:
            return 200, json.dumps(handler(body, deadline_after(body.timeout)))
        except OutOfTimeError:
            return 200, timed_out(body)
        except CluegridError as error:
            record = records.failure_record("error", error)
            if body.interface and record["error"].isascii():
                record["error"] = complaint("untranslated", detail=record["error"])
            return 413 if isinstance(error, LimitError) else 400, json.dumps(record)


def timed_out(body: requests.Request) -> str:
    return json.dumps(
        records.failure_record("timeout", OutOfTimeError(f"timed out after {body.timeout:g} s"))
    )


def _kept(puzzle: cluegrid.Puzzle, body: requests.Text) -> cluegrid.Puzzle:
    return puzzle.without(*body.without) if body.without else puzzle


def _puzzle(body: requests.Text, deadline: float) -> cluegrid.Puzzle:
    return _kept(reading_of(body, deadline)[0].puzzle, body)


def _uncorrected(body: requests.Text, deadline: float) -> cluegrid.Puzzle:
    if body.corrections != Corrections():
        raise InputError('this route edits the text itself, and takes no "corrections"')
    return _puzzle(body, deadline)


def _facts(body: requests.Marks) -> list[cluegrid.Fact]:
    return [cluegrid.Fact(mark.a, mark.b, mark.same) for mark in body.marks]


def solve(body: requests.Solve, deadline: float) -> Record:
    """As `cluegrid solve --json`. The genetic method adds its `plot`, as SVG."""
    if body.order is not None and body.method != "table":
        raise InputError('"order" needs "method": "table"')
    gated, stopwatch = reading_of(body, deadline)
    puzzle = _kept(gated.puzzle, body)
    plan = operations.Plan(body.method, body.order, {"seed": body.seed}, limit=body.limit, offset=body.offset)
    outcome = operations.solve(puzzle, deadline, plan)
    solved, extra = outcome.value, Record()
    if body.stats or body.method != "search":
        extra["stats"] = stopwatch.stats(solved.result.stats)
    if solved.genetic:
        extra["plot"] = operations.plot_of(puzzle, solved.genetic)
    if solved.solutions:
        extra["solutions"] = [solution.rows for solution in solved.solutions]
        if solved.solutions.ending == "timeout":  # a client that pages would take a short list for the last
            raise OutOfTimeError
        extra["listed"] = solved.solutions.ending
    return outcome.record() | extra


def count(body: requests.Text, deadline: float) -> Record:
    """As `cluegrid count --json`."""
    return operations.count(_puzzle(body, deadline), deadline).record()


def read(body: requests.Text, deadline: float) -> Record:
    """As `cluegrid read --json`."""
    return operations.reading(_puzzle(body, deadline)).record()


def assist(body: requests.Assist, deadline: float) -> Record:
    """As `cluegrid read --assist --json`. The text may be sent to the server's model.

    If the model read it, `model` is that reading, for `corrections`.
    """
    from cluegrid.translation.kept_reading import kept_reading

    puzzle, translation, doubts = Intake(body.left_of).assisted(body.text, deadline, Usage())
    record = operations.reading(_kept(puzzle, body)).record()
    return record | ({"model": asdict(kept_reading(translation, doubts))} if translation else {})


def recognise(body: requests.Recognise, deadline: float) -> Record:
    """The `text` in a picture or a PDF. The `warnings` name the lines to check."""
    if not kind_of(body.file):
        raise InputError(complaint("not_a_scan"))
    found = recognition.recognise(body.file, body.page, deadline)
    return {
        "status": "read",
        "text": found.text,
        "warnings": [*found.doubts, *found.warnings],
        "assumptions": [],
    }


def explain(body: requests.Explain, deadline: float) -> Record:
    """As `cluegrid explain --json`."""
    return operations.explain(_puzzle(body, deadline), deadline, body.detail).record()


def hint(body: requests.Hint, deadline: float) -> Record:
    """As `cluegrid hint --json`."""
    return operations.hint(_puzzle(body, deadline), deadline, [*_facts(body), *body.lines]).record()


def check(body: requests.Check, deadline: float) -> Record:
    """As `cluegrid check --json`."""
    puzzle = _puzzle(body, deadline)
    outcome = operations.check(puzzle, deadline, body.meant or None)
    if not body.interface:
        return outcome.record()
    choices = [
        asdict(each) | {"words": [in_words(line, puzzle) for line in each.clues]}
        for each in outcome.value.choices
    ]
    return outcome.record() | {"choices": choices}


def score(body: requests.Score, deadline: float) -> Record:
    """As `cluegrid score --json`."""
    puzzle = _puzzle(body, deadline)
    return operations.score(puzzle, cluegrid.read_answer(puzzle, body.answer)).record()


def generate(body: requests.Generate, deadline: float) -> Record:
    """`puzzles` are the records of `cluegrid generate --format jsonl`."""
    made = []
    try:
        run = worksheets.planned(**body.model_dump(exclude={"timeout", "interface"}), opens_files=False)[0]
        for index in range(body.start, body.start + body.count):
            check_deadline(deadline)
            made.append(cluegrid.to_record(run.make(index)))
    except InputError:
        if body.interface:  # its form offers only what can be asked for
            raise InputError(complaint("cannot_make")) from None
        raise
    return {"status": "unique", "seed": run.first.seed, "puzzles": made}


def print_(body: requests.Print, deadline: float) -> Record:
    """`html` is what `cluegrid print` writes, and `body` the part of it that shows."""
    puzzle = _puzzle(body, deadline)
    sheet = cluegrid.worksheet(puzzle, text=body.text, steps=body.steps, timeout=time_left(deadline))
    with worded_for_the_page(None):  # a sheet is all in the puzzle's language
        page = page_of(sheet, 1)
    shown = markup.front(page) + markup.back(page) * body.solutions
    html = markup.opening(body.paper) + shown + markup.CLOSING
    return records.common_record(puzzle, "printed") | {"html": html, "body": shown, "grade": sheet.grade}


def view(body: requests.Text, deadline: float) -> Record:
    """The empty grid, and each sentence with its reading in plain words. It gives nothing away."""
    gated = reading_of(body, deadline)[0]
    return view_record(gated._replace(puzzle=_kept(gated.puzzle, body)), body.text, body.corrections)


def outline(body: requests.Text, deadline: float) -> Record:
    """The `parts` and `lists` of /api/view, as far as they go for a text that it refuses."""
    return outline_record(checked(body.text), body.corrections)


def vet(body: requests.Vet, deadline: float) -> Record:
    """An error that says why, if the `sentence` would not be read as its user must have meant."""
    correction_checks.vet(body.text, body.corrections, body.sentence, body.left_of, deadline)
    return {"status": "read"}


def progress(body: requests.Marks, deadline: float) -> Record:
    """The `rows` that the ticks fill in, the `broken` clues, and whether marks `clash` or `solved` it."""
    puzzle = _puzzle(body, deadline)
    found = asdict(progress_of(puzzle, _facts(body), deadline))
    return records.common_record(puzzle, records.read_status(puzzle)) | found


def mend(body: requests.Mend, deadline: float) -> Record:
    """The `text` with one sentence replaced, or marked as story."""
    if (body.picked is not None) + (body.line is not None) + body.story != 1:
        raise InputError('give exactly one of "picked", "line" and "story"')
    puzzle, line = _uncorrected(body, deadline), body.line
    if picked := body.picked:
        if picks.relations(grid_of(puzzle)).get(picked.relation) != "value":
            raise InputError(f'this puzzle has no relation "{picked.relation[0]}"')
        clue = picks.clue_of(Pick(picked.a, picked.relation, picked.b), grid_of(puzzle))
        line = show_clue(bind(clue, grid_of(puzzle)), grid_of(puzzle))
    return _edited(
        text_edits.with_sentence(body.text, puzzle, str(body.id), line, time_left(deadline)), deadline
    )


def recategorise(body: requests.Recategorise, deadline: float) -> Record:
    """The `text` with these categories declared. A short list is filled out with unnamed values."""
    size = max(len(each.values) for each in body.categories)
    wanted = [cluegrid.Category(c.name, c.values + [None] * (size - len(c.values))) for c in body.categories]
    return _edited(
        text_edits.with_categories(body.text, _uncorrected(body, deadline), wanted, time_left(deadline)),
        deadline,
    )


def _edited(text: str, deadline: float) -> Record:
    puzzle = cluegrid.read(text, timeout=time_left(deadline))
    return records.common_record(puzzle, records.read_status(puzzle)) | {"text": text}


ROUTES: dict[str, Handler] = {
    handler.__name__.rstrip("_"): handler
    for handler in (
        solve,
        count,
        read,
        explain,
        hint,
        check,
        score,
        generate,
        print_,
        view,
        outline,
        vet,
        progress,
        mend,
        recategorise,
        recognise,
    )
}
