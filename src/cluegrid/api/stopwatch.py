"""The `stats` of an operation: its times, its counters, and the kernel that ran it."""

from time import perf_counter

from cluegrid.engine.solver import COMPILED
from cluegrid.rendering.records import Record

KERNEL = "compiled" if COMPILED else "interpreted"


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
