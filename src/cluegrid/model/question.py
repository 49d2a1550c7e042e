"""What a puzzle asks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias, get_args

from cluegrid.errors import InputError, unknown_name
from cluegrid.model.binding import bind
from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue, Same
from cluegrid.model.grid import Grid

Mode: TypeAlias = Literal["which", "must", "could", "cannot"]


@dataclass(frozen=True, slots=True)
class Question:
    """Which value of `category` goes with `subject`; or which option must, could or cannot hold.

    Only solutions in which the `premise` holds are considered.
    """

    text: str
    subject: Ref | None = None
    category: str | None = None
    mode: Mode = "which"
    options: Mapping[str, Clue] = field(default_factory=dict, hash=False)
    premise: Clue | None = None


def bind_question(question: Question, grid: Grid) -> Question:
    if question.mode not in get_args(Mode):
        raise unknown_name("mode of question", str(question.mode), get_args(Mode))
    subject = question.subject
    if question.mode == "which":
        if subject is None or question.category is None or question.options:
            raise InputError("a which-question has a subject and a category, and no options")
        subject = grid.resolve(subject)
        grid.refs(question.category)
    elif subject is not None or question.category is not None:
        raise InputError(f"a {question.mode}-question has options, not a subject or a category")
    return replace(
        question,
        subject=subject,
        options={label: bind(option, grid) for label, option in question.options.items()},
        premise=None if question.premise is None else bind(question.premise, grid),
    )


def candidates(question: Question, grid: Grid) -> dict[str, Clue]:
    """Each possible answer, with the clue that it stands for."""
    if question.subject is None or question.category is None:
        return dict(question.options)
    return {
        grid.qualified(value)[1]: bind(Same(question.subject, value), grid)
        for value in grid.refs(question.category)
    }
