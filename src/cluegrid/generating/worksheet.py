"""A puzzle with its text and its key, ready to print or to put in a data set."""

from dataclasses import dataclass

from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Solution
from cluegrid.model.step import Step


@dataclass(frozen=True, slots=True)
class Worksheet:
    """A generated puzzle always has its `solution` and `grade`; it has `steps` only on request, and
    with them the `arguments` for its answers."""

    id: str
    text: str
    puzzle: Puzzle
    solution: Solution | None
    grade: str | None
    answers: tuple[str | None, ...] = ()
    steps: tuple[Step, ...] = ()
    arguments: tuple[str, ...] = ()
