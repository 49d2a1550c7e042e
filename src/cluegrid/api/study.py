"""The calls that join reading, reasoning and its wording."""

from collections.abc import Iterable
from dataclasses import replace

from cluegrid.api.marks import MarkReader
from cluegrid.api.review import nearest_to, with_choices, with_reasons
from cluegrid.files import decode
from cluegrid.model.deadline import deadline_after
from cluegrid.model.limits import check_text_size
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.solution import Solution
from cluegrid.model.step import Fact
from cluegrid.narration import explanations
from cluegrid.narration.explanations import Explanation, Hint
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.report import Report
from cluegrid.reasoning.report import check as diagnose
from cluegrid.scoring.answers import solution_in


def explain(puzzle: Puzzle, *, timeout: float | None = None, detail: bool = False) -> Explanation:
    """The steps by which a person would solve the puzzle, its grade, and the argument for each answer.

    With `detail`, copying a clue onto the grid and crossing out at a glance are steps too.
    """
    return explanations.explanation(puzzle, deadline_after(timeout), detail)


def hint(puzzle: Puzzle, marks: Iterable[Fact | str] = (), *, timeout: float | None = None) -> Hint:
    """A wrong mark, or else the next step. A mark is a `Fact`, a sentence, or a line such as "Ann != 2"."""
    deadline, cells = deadline_after(timeout), Cells(grid_of(puzzle))
    return explanations.hint(puzzle, cells, MarkReader(puzzle, cells, deadline).marks(marks), deadline)


def check(
    puzzle: Puzzle, *, timeout: float | None = None, meant: Solution | Iterable[Fact | str] | None = None
) -> Report:
    """All that is wrong with a puzzle, or right with it, for its setter.

    Suggestions aim at the solution that was `meant`: a whole one, or clues that hold in it.
    """
    deadline = deadline_after(timeout)
    if meant is not None and not isinstance(meant, Solution):
        reader = MarkReader(puzzle, Cells(grid_of(puzzle)), deadline)
        meant = nearest_to(
            tuple(map(reader.clue, [meant] if isinstance(meant, str) else meant)), puzzle, deadline
        )
    report = replace(diagnose(puzzle, deadline), broken=puzzle.matches(meant).broken if meant else ())
    if report.conflicts:
        return with_reasons(report, puzzle, deadline)
    return (
        with_choices(report, puzzle, meant, deadline)
        if report.count.solutions > 1 and not report.broken
        else report
    )


def read_answer(puzzle: Puzzle, text: str | bytes) -> Solution:
    """A proposed answer, from CSV, a Markdown table or JSON, to be marked by `puzzle.matches`."""
    check_text_size(len(text))
    return solution_in(decode(text) if isinstance(text, bytes) else text, grid_of(puzzle))
