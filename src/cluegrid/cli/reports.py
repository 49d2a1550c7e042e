"""The commands that explain, hint, check and mark, and the two classroom methods."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import cluegrid
from cluegrid.cli.inputs import SecondFile
from cluegrid.cli.job import DONE, UNSETTLED, Job
from cluegrid.cli.marks import marks_in
from cluegrid.cli.progress import counting_up
from cluegrid.errors import InputError
from cluegrid.files import replacing
from cluegrid.model.puzzle import language_of
from cluegrid.rendering import records
from cluegrid.rendering.chart import fitness_svg

if TYPE_CHECKING:
    from cluegrid.rendering.reports import ReportScreen


def _screen(job: Job) -> ReportScreen:
    from cluegrid.rendering.reports import ReportScreen

    return ReportScreen(job.puzzle, job.name)


def explain(job: Job, detail: bool) -> int:
    explanation = cluegrid.explain(job.puzzle, timeout=job.time_left(), detail=detail)
    job.show(records.explain_record(job.puzzle, explanation), _screen, lambda s: s.explanation(explanation))
    answers = [each.answer for each in explanation.answers]
    return DONE if explanation.status == "unique" or (answers and None not in answers) else UNSETTLED


def hint(job: Job, saved: SecondFile | None, given: tuple[str, ...], reveal: bool) -> int:
    marks = [*(marks_in(saved.data(), language_of(job.puzzle)) if saved else ()), *given]
    found = cluegrid.hint(job.puzzle, marks, timeout=job.time_left())
    job.show(records.hint_record(job.puzzle, found), _screen, lambda screen: screen.hint(found, reveal))
    return DONE if found.status == "unique" else UNSETTLED


def check(job: Job, table: SecondFile | None, name: str, marks: tuple[str, ...]) -> int:
    meant = _solution_in(table, name, job) if table else marks or None
    report = cluegrid.check(job.puzzle, timeout=job.time_left(), meant=meant)
    job.show(
        records.check_record(job.puzzle, report),
        _screen,
        lambda screen: screen.report(report, meant is not None),
    )
    return DONE if report.status == "unique" and not report.broken else UNSETTLED


def _solution_in(table: SecondFile, name: str, job: Job) -> cluegrid.Solution:
    proposal = table.data()
    try:
        return cluegrid.read_answer(job.puzzle, proposal)
    except InputError as error:
        job.name = name  # the fault is the table's
        raise InputError(error.message) from None


def score(job: Job, answer: SecondFile, name: str) -> int:
    solution = _solution_in(answer, name, job)
    matches = job.puzzle.matches(solution)
    record = records.score_record(job.puzzle, matches)
    job.show(record, _screen, lambda screen: screen.marks(matches))
    return UNSETTLED if record["status"] == "incomplete" else DONE


def by_table(job: Job, order: list[str] | None) -> int:
    puzzle, options = job.puzzle, job.options
    from cluegrid.api import classroom

    with counting_up("calls") as progress:
        found, result = classroom.by_table(puzzle, order, job.time_left(), progress)
    listed = found.solutions[: options.limit] if options.list_all or options.limit else []
    record = records.solve_record(puzzle, result) | job.stats(found.stats, always=options.as_json)
    if listed:
        ending = (
            "timeout"
            if found.status == "timeout"
            else "all"
            if len(listed) == found.stats["solutions"]
            else "limit"
        )
        record |= {"solutions": [solution.rows for solution in listed], "listed": ending}

    def draw(screen: ReportScreen) -> None:
        for number, solution in enumerate(listed if found.status != "unique" else (), 1):
            screen.say("solution_number", "bold", number=number)
            screen.table(solution._table)
        screen.result(result, options.timeout)
        screen.say(
            "table_solutions",
            solutions=found.stats["solutions"],
            calls=found.stats["calls"],
            order=found.order,
        )

    job.show(record, _screen, draw)
    return DONE if found.status == "unique" or (result.answers and None not in result.answers) else UNSETTLED


def genetically(job: Job, settings: dict[str, float], plot: str | None) -> int:
    puzzle = job.puzzle
    from cluegrid.api import classroom

    with counting_up("generations") as progress:
        found, result = classroom.genetically(puzzle, settings, job.time_left(), progress)
    if plot:
        _save(fitness_svg(found.history, len(puzzle.clues), language_of(puzzle)), Path(plot))
    record = records.solve_record(puzzle, result) | job.stats(found.stats, always=job.options.as_json)

    def draw(screen: ReportScreen) -> None:
        screen.result(result, job.options.timeout)
        screen.broken(found.broken)

    job.show(record | {"broken": found.broken}, _screen, draw)
    return DONE if found.status == "found" else UNSETTLED


def _save(picture: str, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(picture, encoding="utf-8")
