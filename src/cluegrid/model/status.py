"""The words for how a puzzle came out."""

from collections.abc import Collection
from typing import Literal, TypeAlias

Status: TypeAlias = Literal["unique", "multiple", "none", "incomplete", "timeout", "found", "best_effort"]
Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]


def is_settled(status: Status, answers: Collection[str | None]) -> bool:
    """There is one solution, or there are questions and each has its answer."""
    return status == "unique" or (len(answers) > 0 and None not in answers)
