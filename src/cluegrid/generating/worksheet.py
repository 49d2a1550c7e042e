"""A puzzle with its text and its key, ready to print or to put in a data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Solution
from cluegrid.model.status import Grade
from cluegrid.model.step import Step


class Effort(NamedTuple):
    """What `explain` needs: its steps, the suppositions among and within them, and how deep those nest."""

    steps: int
    suppositions: int
    depth: int


def effort_of(steps: Sequence[Step]) -> Effort:
    inner = [effort_of(step.steps) for step in steps if step.suppose]
    return Effort(
        len(steps),
        sum(1 + each.suppositions for each in inner),
        max((1 + each.depth for each in inner), default=0),
    )


@dataclass(frozen=True, slots=True)
class Worksheet:
    """A generated puzzle always has its `solution` and `grade`; it has `steps` only on request, and
    with them the `arguments` for its answers."""

    id: str
    text: str
    puzzle: Puzzle
    solution: Solution | None
    grade: Grade | None
    answers: tuple[str | None, ...] = ()
    steps: tuple[Step, ...] = ()
    arguments: tuple[str, ...] = ()
    effort: Effort | None = None
