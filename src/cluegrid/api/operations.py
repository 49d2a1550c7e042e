"""Each thing that can be done with a puzzle that has been read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from cluegrid.api.outcome import Outcome
from cluegrid.api.solution_list import SolutionList
from cluegrid.engine.solutions import Result, answered, list_solutions
from cluegrid.engine.solutions import solve as solve_by_search
from cluegrid.engine.tally import Tally, tally
from cluegrid.errors import OutOfTimeError
from cluegrid.model.deadline import time_left
from cluegrid.model.matches import Matches
from cluegrid.model.puzzle import Puzzle, is_fully_read, language_of
from cluegrid.model.solution import Solution
from cluegrid.model.status import is_settled
from cluegrid.model.step import Fact
from cluegrid.rendering import records
from cluegrid.rendering.chart import fitness_svg

if TYPE_CHECKING:  # their modules load on first use, so that a plain `solve` starts sooner
    from cluegrid.methods.genetic import GeneticResult
    from cluegrid.methods.table import TableResult
    from cluegrid.narration.explanations import Explanation, Hint
    from cluegrid.reasoning.report import Report

Method = Literal["search", "table", "genetic"]
Progress = Callable[[int], None] | None


@dataclass(frozen=True)
class Plan:
    """How to solve. `order` is for the table method, and `settings` are for the genetic one."""

    method: Method = "search"
    order: list[str] | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    list_all: bool = False
    limit: int | None = None
    offset: int = 0


@dataclass(frozen=True)
class Solved:
    """Whatever the method, there is a `result`. A classroom method adds its own."""

    result: Result
    table: TableResult | None
    genetic: GeneticResult | None
    solutions: SolutionList | None


def solve(puzzle: Puzzle, deadline: float, plan: Plan, progress: Progress = None) -> Outcome[Solved]:
    """The record leaves out the `solutions`, which may be too many to hold."""
    table = genetic = solutions = None
    if plan.method == "table":
        table, result = _by_table(puzzle, deadline, plan, progress)
    elif plan.method == "genetic":
        genetic, result = _genetically(puzzle, deadline, plan, progress)
    else:
        result = solve_by_search(puzzle, timeout=time_left(deadline))
    if (plan.list_all or plan.limit) and result.solution:
        solutions = SolutionList(_in_order(puzzle, deadline, table), plan.limit, plan.offset)
    return Outcome(
        Solved(result, table, genetic, solutions),
        result.status == "found" if genetic else is_settled(result.status, result.answers),
        lambda: records.solve_record(puzzle, result) | ({"broken": genetic.broken} if genetic else {}),
    )


def _by_table(puzzle: Puzzle, deadline: float, plan: Plan, progress: Progress) -> tuple[TableResult, Result]:
    from cluegrid.methods.table import solve_by_table

    found = solve_by_table(puzzle, order=plan.order, timeout=time_left(deadline), progress=progress)
    first = found.solutions[0] if found.solutions else None
    rows = found._agreed if found.status != "timeout" else []
    answers, states = answered(puzzle, found.status, deadline)
    return found, Result(found.status, first, answers, found.stats, rows, states)


def _genetically(
    puzzle: Puzzle, deadline: float, plan: Plan, progress: Progress
) -> tuple[GeneticResult, Result]:
    from cluegrid.methods.genetic import solve_genetically

    found = solve_genetically(puzzle, timeout=time_left(deadline), progress=progress, **plan.settings)
    answers, states = answered(puzzle, found.status, deadline)  # all solutions must agree, so by search
    return found, Result(found.status, found.solution, answers, found.stats, None, states)


def _in_order(puzzle: Puzzle, deadline: float, table: TableResult | None) -> Iterator[Solution]:
    """Those that the table method kept, and then by search any that it only counted."""
    if table is None:
        yield from list_solutions(puzzle, deadline)
        return
    yield from table.solutions
    if table.status == "timeout":
        raise OutOfTimeError
    if len(table.solutions) < table.stats["solutions"]:
        known = {str(each._table) for each in table.solutions}  # the methods place unnamed values differently
        yield from (each for each in list_solutions(puzzle, deadline) if str(each._table) not in known)


def plot_of(puzzle: Puzzle, run: GeneticResult) -> str:
    return fitness_svg(run.history, len(puzzle.clues), language_of(puzzle))


def count(puzzle: Puzzle, deadline: float) -> Outcome[Tally]:
    found = tally(puzzle, time_left(deadline))
    return Outcome(found, found.exact and is_fully_read(puzzle), partial(records.count_record, puzzle, found))


def reading(puzzle: Puzzle) -> Outcome[Puzzle]:
    return Outcome(puzzle, is_fully_read(puzzle), partial(records.read_record, puzzle))


def explain(puzzle: Puzzle, deadline: float, detail: bool) -> Outcome[Explanation]:
    from cluegrid.api import study

    found = study.explain(puzzle, timeout=time_left(deadline), detail=detail)
    is_done = is_settled(found.status, [each.answer for each in found.answers])
    return Outcome(found, is_done, partial(records.explain_record, puzzle, found))


def hint(puzzle: Puzzle, deadline: float, marks: Iterable[Fact | str]) -> Outcome[Hint]:
    from cluegrid.api import study

    found = study.hint(puzzle, marks, timeout=time_left(deadline))
    return Outcome(found, found.status == "unique", partial(records.hint_record, puzzle, found))


def check(puzzle: Puzzle, deadline: float, meant: Solution | Iterable[str] | None) -> Outcome[Report]:
    from cluegrid.api import study

    found = study.check(puzzle, timeout=time_left(deadline), meant=meant)
    is_sound = found.status == "unique" and not found.broken
    return Outcome(found, is_sound, partial(records.check_record, puzzle, found))


def score(puzzle: Puzzle, answer: Solution) -> Outcome[Matches]:
    matches = puzzle.matches(answer)
    return Outcome(matches, is_fully_read(puzzle), partial(records.score_record, puzzle, matches))
