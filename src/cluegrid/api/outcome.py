"""What an operation gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from cluegrid.rendering.records import Record

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """The `value` is for Python and the terminal. `record` builds its JSON, for those who want it."""

    value: T
    is_done: bool  # as the exit code has it
    record: Callable[[], Record]
