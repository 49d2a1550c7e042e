"""Times solvers on the same puzzles, each in a process of its own, and prints a row of a table."""

import multiprocessing
import statistics
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from time import perf_counter
from typing import Any

OURS = "cluegrid"
GIVE_UP_AFTER = 30  # seconds on one puzzle; the solver then skips the larger sizes too
RUNS, REPEAT_UNDER = 5, 0.3  # the best of so many runs, while they take less than so many seconds

Solve = Callable[[Any], object]


class Race:
    """`plain` turns our answer into the peers' form, outside the time, so that all can be compared."""

    def __init__(self, ours: Solve, peers: dict[str, Solve], plain: Solve = lambda answer: answer) -> None:
        self.solvers = {OURS: ours, **peers}
        self.plain = plain
        self.hopeless: set[str] = set()
        print("| size | " + " | ".join(self.solvers) + " | fastest peer ÷ cluegrid |")
        print("| --- " * (len(self.solvers) + 2) + "|")

    def run(self, size: str, puzzles: Sequence[object]) -> None:
        answers = [self.plain(self.solvers[OURS](puzzle)) for puzzle in puzzles]
        medians, cells = {}, []
        for name in self.solvers:
            times = None if name in self.hopeless else self._measure(name, puzzles, answers)
            if times is None:
                self.hopeless.add(name)
                cells.append("gave up")
            else:
                medians[name] = statistics.median(times)
                cells.append(f"{_milliseconds(medians[name])} / {_milliseconds(max(times))}")
        ours = medians.pop(OURS)
        print(f"| {size} | " + " | ".join(cells) + f" | {min(medians.values()) / ours:.1f}× |", flush=True)

    def _measure(self, name: str, puzzles: Sequence[object], answers: list[object]) -> list[float] | None:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        worker = multiprocessing.get_context("fork").Process(target=self._work, args=(name, puzzles, sender))
        worker.start()
        sender.close()
        times: list[float] = []
        while len(times) < len(puzzles) and receiver.poll(GIVE_UP_AFTER):
            seconds, answer = receiver.recv()
            assert (self.plain(answer) if name == OURS else answer) == answers[len(times)], (
                f"{name} disagrees"
            )
            times.append(seconds)
        worker.kill()
        return times if len(times) == len(puzzles) else None

    def _work(self, name: str, puzzles: Sequence[object], results: Connection) -> None:
        solve = self.solvers[name]
        solve(puzzles[0])  # imports aren't timed
        for puzzle in puzzles:
            times: list[float] = []
            while len(times) < RUNS and sum(times) < REPEAT_UNDER:
                started = perf_counter()
                answer = solve(puzzle)
                times.append(perf_counter() - started)
            results.send((min(times), answer))


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"
