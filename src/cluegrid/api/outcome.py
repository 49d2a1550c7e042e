"""What an operation gives, and how long it took."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Generic, TypeVar

from cluegrid.engine.solver import COMPILED
from cluegrid.rendering.records import Record

T = TypeVar("T", covariant=True)
KERNEL = "compiled" if COMPILED else "interpreted"


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """The `value` is for Python and the terminal. `record` builds its JSON, for those who want it."""

    value: T
    is_done: bool  # as the exit code has it
    record: Callable[[], Record]


class Stopwatch:
    """To be started when a puzzle has been read."""

    def __init__(self, reading_seconds: float) -> None:
        self.reading_seconds = reading_seconds
        self.started = perf_counter()

    def stats(self, counters: dict[str, int]) -> Record:
        seconds = {"read_ms": self.reading_seconds, "solve_ms": perf_counter() - self.started}
        return {
            "kernel": KERNEL,
            **{name: round(1000 * each, 2) for name, each in seconds.items()},
            **counters,
        }
