"""Chooses between the readings of ambiguous wording, and says what was assumed."""

from collections.abc import Callable, Collection
from itertools import islice

from cluegrid.engine.answering import answer
from cluegrid.engine.counting import tally
from cluegrid.engine.solving import list_solutions
from cluegrid.model.puzzle import Puzzle

_COUNT_STEPS = 2_000_000

Build = Callable[[Collection[str]], Puzzle]
"""Makes the puzzle with these kinds of wording read narrowly."""


def outcome(puzzle: Puzzle, deadline: float) -> str:
    """ "none", "unique", "answered" (open, but its questions are settled) or "multiple"."""
    found = len([*islice(list_solutions(puzzle, deadline), 2)])
    if found < 2:
        return "unique" if found else "none"
    answers = [answer(puzzle, question, deadline)[0] for question in puzzle.questions]
    return "answered" if answers and None not in answers else "multiple"


def narrowing_that_settles(build: Build, kinds: list[str], deadline: float) -> tuple[str, ...]:
    """The wording to read narrowly so that an open puzzle has exactly one solution, if there is one way."""
    singly = [(kind,) for kind in kinds if outcome(build((kind,)), deadline) == "unique"]
    if len(singly) == 1:
        return singly[0]
    together = len(kinds) > 1 and outcome(build(kinds), deadline) == "unique"
    return tuple(kinds) if together else ()


def solution_count(puzzle: Puzzle) -> int | None:
    result = tally(puzzle, steps=_COUNT_STEPS)
    return result.solutions if result.exact else None
