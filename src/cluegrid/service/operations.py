"""What each route and tool does. These run in worker processes, and their docstrings describe the API."""

import json
from collections.abc import Callable
from dataclasses import asdict
from itertools import islice
from time import perf_counter
from typing import Any

import cluegrid
from cluegrid.api import classroom
from cluegrid.engine.result import list_solutions
from cluegrid.engine.solver import COMPILED
from cluegrid.engine.tally import tally
from cluegrid.errors import CluegridError, InputError, LimitError, OutOfTimeError
from cluegrid.generating.series import series_for
from cluegrid.language.messages import complaint, worded_for_the_page
from cluegrid.model.binding import bind
from cluegrid.model.deadline import check_deadline, deadline_after, time_left
from cluegrid.model.puzzle import grid_of, language_of
from cluegrid.notation.printer import show_clue
from cluegrid.reading import mending, picking, vetting
from cluegrid.reading.corrections import Corrections, Pick
from cluegrid.reading.proposal import Gated
from cluegrid.reading.reader import checked, read_corrected
from cluegrid.reasoning.progress import progress as progress_of
from cluegrid.rendering import markup, records
from cluegrid.rendering.chart import fitness_svg
from cluegrid.rendering.pages import page_of
from cluegrid.rendering.records import Record
from cluegrid.scans import recognition
from cluegrid.scans.kinds import kind_of
from cluegrid.service import requests
from cluegrid.service.viewing import in_words, outline_record, view_record
from cluegrid.translation.settings import Usage, configured_endpoint

Operation = Callable[[Any, float], Record]
GRACE = 5.0  # seconds past its own deadline, or spent waiting for a turn, before an operation is ended


def perform(operation: Operation, body: requests.Request) -> tuple[int, str]:
    """The HTTP status and the JSON."""
    with worded_for_the_page(body.interface):
        try:
            return 200, json.dumps(operation(body, deadline_after(body.timeout)))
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


def _gated(body: requests.Text, deadline: float) -> Gated:
    puzzle, proposals = read_corrected(body.text, body.corrections, body.left_of, deadline)
    return Gated(puzzle.without(*body.without) if body.without else puzzle, proposals)


def _puzzle(body: requests.Text, deadline: float) -> cluegrid.Puzzle:
    return _gated(body, deadline).puzzle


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
    started = perf_counter()
    puzzle, extra = _puzzle(body, deadline), dict[str, Any]()
    read_at = perf_counter()
    if body.method == "table":
        result = classroom.by_table(puzzle, body.order, time_left(deadline))[1]
    elif body.method == "genetic":
        found, result = classroom.genetically(puzzle, {"seed": body.seed}, time_left(deadline))
        plot = fitness_svg(found.history, len(puzzle.clues), language_of(puzzle))
        extra = {"broken": found.broken, "plot": plot}
    else:
        result = cluegrid.solve(puzzle, timeout=time_left(deadline))
    if body.stats or body.method != "search":
        extra |= records.stats_record(COMPILED, read_at - started, perf_counter() - read_at, result.stats)
    if body.limit and result.solution:
        listed = [*islice(list_solutions(puzzle, deadline), body.offset, body.offset + body.limit + 1)]
        extra["solutions"] = [solution.rows for solution in listed[: body.limit]]
        extra["listed"] = "limit" if len(listed) > body.limit else "all"
    return records.solve_record(puzzle, result) | extra


def count(body: requests.Text, deadline: float) -> Record:
    """As `cluegrid count --json`."""
    puzzle = _puzzle(body, deadline)
    return records.count_record(puzzle, tally(puzzle, time_left(deadline)))


def read(body: requests.Text, deadline: float) -> Record:
    """As `cluegrid read --json`."""
    return records.read_record(_puzzle(body, deadline))


def assist(body: requests.Assist, deadline: float) -> Record:
    """As `cluegrid read --assist --json`. The text may be sent to the server's model.

    If the model read it, `model` is that reading, for `corrections`.
    """
    from cluegrid.translation.assisted import read_assisted
    from cluegrid.translation.keeping import kept_reading

    puzzle, translation, doubts = read_assisted(
        checked(body.text), body.left_of, deadline, configured_endpoint(), Usage()
    )
    record = records.read_record(puzzle.without(*body.without) if body.without else puzzle)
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
    puzzle = _puzzle(body, deadline)
    return records.explain_record(
        puzzle, cluegrid.explain(puzzle, timeout=time_left(deadline), detail=body.detail)
    )


def hint(body: requests.Hint, deadline: float) -> Record:
    """As `cluegrid hint --json`."""
    puzzle = _puzzle(body, deadline)
    marks: list[cluegrid.Fact | str] = [*_facts(body), *body.lines]
    return records.hint_record(puzzle, cluegrid.hint(puzzle, marks, timeout=time_left(deadline)))


def check(body: requests.Check, deadline: float) -> Record:
    """As `cluegrid check --json`."""
    puzzle = _puzzle(body, deadline)
    report = cluegrid.check(puzzle, timeout=time_left(deadline), meant=body.meant or None)
    choices = [
        asdict(each) | {"words": [in_words(line, puzzle) for line in each.clues]} for each in report.choices
    ]
    return records.check_record(puzzle, report) | ({"choices": choices} if body.interface else {})


def score(body: requests.Score, deadline: float) -> Record:
    """As `cluegrid score --json`."""
    puzzle = _puzzle(body, deadline)
    return records.score_record(puzzle, puzzle.matches(cluegrid.read_answer(puzzle, body.answer)))


def generate(body: requests.Generate, deadline: float) -> Record:
    """`puzzles` are the records of `cluegrid generate --format jsonl`."""
    made = []
    try:
        run = series_for(**body.model_dump(exclude={"timeout", "interface"}))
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
    return view_record(_gated(body, deadline), body.text, body.corrections)


def outline(body: requests.Text, deadline: float) -> Record:
    """The `parts` and `lists` of /api/view, as far as they go for a text that it refuses."""
    return outline_record(checked(body.text), body.corrections)


def vet(body: requests.Vet, deadline: float) -> Record:
    """An error that says why, if the `sentence` would not be read as its user must have meant."""
    vetting.vet(body.text, body.corrections, body.sentence, body.left_of, deadline)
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
        if picking.relations(grid_of(puzzle)).get(picked.relation) != "value":
            raise InputError(f'this puzzle has no relation "{picked.relation[0]}"')
        clue = picking.clue_of(Pick(picked.a, picked.relation, picked.b), grid_of(puzzle))
        line = show_clue(bind(clue, grid_of(puzzle)), grid_of(puzzle))
    return _edited(
        mending.with_sentence(body.text, puzzle, str(body.id), line, time_left(deadline)), deadline
    )


def recategorise(body: requests.Recategorise, deadline: float) -> Record:
    """The `text` with these categories declared. A short list is filled out with unnamed values."""
    size = max(len(each.values) for each in body.categories)
    wanted = [cluegrid.Category(c.name, c.values + [None] * (size - len(c.values))) for c in body.categories]
    return _edited(
        mending.with_categories(body.text, _uncorrected(body, deadline), wanted, time_left(deadline)),
        deadline,
    )


def _edited(text: str, deadline: float) -> Record:
    puzzle = cluegrid.read(text, timeout=time_left(deadline))
    return records.common_record(puzzle, records.read_status(puzzle)) | {"text": text}


ROUTES: dict[str, Operation] = {
    operation.__name__.rstrip("_"): operation
    for operation in (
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
