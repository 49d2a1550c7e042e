"""The commands that read a puzzle: each calls its operation, shows the outcome and gives an exit code."""

from __future__ import annotations

import json
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import cluegrid
from cluegrid.api import operations
from cluegrid.api.operations import Plan, Solved
from cluegrid.api.solution_list import SolutionList
from cluegrid.cli.inputs import SecondFile
from cluegrid.cli.job import DONE, UNSETTLED, Job, print_record
from cluegrid.cli.marks import marks_in
from cluegrid.cli.progress import counting_up
from cluegrid.errors import InputError
from cluegrid.files import replacing
from cluegrid.model.puzzle import language_of
from cluegrid.rendering.records import Record

if TYPE_CHECKING:
    from cluegrid.rendering.terminal import Screen

_UNITS_OF_WORK = {"table": "calls", "genetic": "generations"}


def solve(job: Job, plan: Plan, plot: str | None) -> int:
    unit = _UNITS_OF_WORK.get(plan.method)
    with counting_up(unit) if unit else nullcontext() as progress:
        outcome = operations.solve(job.puzzle, job.deadline, plan, progress)
    solved, as_json = outcome.value, job.options.as_json
    if plot and solved.genetic:
        with replacing(Path(plot)) as draft:
            draft.write_text(operations.plot_of(job.puzzle, solved.genetic), encoding="utf-8")
    stats = job.stats(solved.result.stats, always=as_json and plan.method != "search")
    if as_json and solved.solutions:
        _print_as_it_grows(job.record(outcome, stats), solved.solutions)
    else:
        job.show(outcome, job.screen, lambda screen: _draw(screen, solved, job.options.timeout), stats)
    is_cut_short = solved.solutions and solved.solutions.ending == "timeout"
    return DONE if outcome.is_done and not is_cut_short else UNSETTLED


def _print_as_it_grows(record: Record, solutions: SolutionList) -> None:
    """Still one object on one line."""
    print(json.dumps(record, ensure_ascii=False).removesuffix("}") + ', "solutions": [', end="")
    for number, solution in enumerate(solutions):
        print(", " * (number > 0) + json.dumps(solution.rows, ensure_ascii=False), end="")
    print(f'], "listed": "{solutions.ending}"}}', flush=True)


def _draw(screen: Screen, solved: Solved, timeout: float | None) -> None:
    if solved.solutions and solved.result.status != "unique":
        number = 0
        for number, solution in enumerate(solved.solutions, 1):
            screen.say("solution_number", "bold", number=number)
            screen.table(solution._table)
        screen.say(f"listed_{solved.solutions.ending}", count=number)
        screen.console.print()
    screen.result(solved.result, timeout)
    if table := solved.table:
        stats = table.stats
        screen.say("table_solutions", solutions=stats["solutions"], calls=stats["calls"], order=table.order)
    if solved.genetic:
        screen.broken(solved.genetic.broken)


def count(job: Job) -> int:
    outcome = operations.count(job.puzzle, job.deadline)
    stats = job.stats(outcome.value.stats)
    return job.show(outcome, job.screen, lambda screen: screen.count(outcome.value), stats)


def read(job: Job) -> int:
    outcome = operations.reading(job.puzzle)
    if job.options.stored:
        print(cluegrid.to_json(job.puzzle))
    elif job.options.as_json:
        print_record(job.record(outcome))
    else:
        print(cluegrid.to_notation(job.puzzle), end="")
    return DONE if outcome.is_done else UNSETTLED


def explain(job: Job, detail: bool) -> int:
    outcome = operations.explain(job.puzzle, job.deadline, detail)
    return job.show(outcome, job.report_screen, lambda screen: screen.explanation(outcome.value))


def hint(job: Job, saved: SecondFile | None, given: tuple[str, ...], reveal: bool) -> int:
    marks = [*(marks_in(saved.data(), language_of(job.puzzle)) if saved else ()), *given]
    outcome = operations.hint(job.puzzle, job.deadline, marks)
    return job.show(outcome, job.report_screen, lambda screen: screen.hint(outcome.value, reveal))


def check(job: Job, table: SecondFile | None, name: str, marks: tuple[str, ...]) -> int:
    meant = _solution_in(table, name, job) if table else marks or None
    outcome = operations.check(job.puzzle, job.deadline, meant)
    return job.show(
        outcome, job.report_screen, lambda screen: screen.report(outcome.value, meant is not None)
    )


def score(job: Job, answer: SecondFile, name: str) -> int:
    outcome = operations.score(job.puzzle, _solution_in(answer, name, job))
    return job.show(outcome, job.report_screen, lambda screen: screen.marks(outcome.value))


def _solution_in(table: SecondFile, name: str, job: Job) -> cluegrid.Solution:
    proposal = table.data()
    try:
        return cluegrid.read_answer(job.puzzle, proposal)
    except InputError as error:
        job.name = name  # the fault is the table's
        raise InputError(error.message) from None
