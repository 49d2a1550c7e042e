"""A puzzle with its text and its key, ready to print or to put in a data set."""

from dataclasses import dataclass
from math import inf

from cluegrid.language.wording import Wording
from cluegrid.model.puzzle import Puzzle, language_of
from cluegrid.model.solution import Solution
from cluegrid.model.step import Step
from cluegrid.reasoning.explaining import explain


@dataclass(frozen=True, slots=True)
class Worksheet:
    """A generated puzzle always has its `solution` and `grade`; it has `steps` only on request."""

    id: str
    text: str
    puzzle: Puzzle
    solution: Solution | None
    grade: str | None
    answers: tuple[str | None, ...] = ()
    steps: tuple[Step, ...] = ()


def worded_steps(puzzle: Puzzle, deadline: float = inf) -> tuple[Step, ...]:
    wording = Wording(puzzle._grid, language_of(puzzle))
    return tuple(map(wording.step, explain(puzzle, deadline).steps))
