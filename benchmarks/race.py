"""Times solvers on the same puzzles, each in a process of its own, and prints a row of a table.

They take turns on each puzzle, so that a slow spell of the machine falls on all alike.
"""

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
        runners = {name: _Runner(solve) for name, solve in self.solvers.items() if name not in self.hopeless}
        times: dict[str, list[float]] = {name: [] for name in runners}
        for puzzle in puzzles:
            answers = {}
            for name in [name for name in runners if name not in self.hopeless]:
                if (result := runners[name].timed(puzzle)) is None:
                    self.hopeless.add(name)
                else:
                    times[name].append(result[0])
                    answers[name] = self.plain(result[1]) if name == OURS else result[1]
            assert all(answer == answers[OURS] for answer in answers.values()), "the solvers disagree"
        for runner in runners.values():
            runner.process.kill()
        medians = {name: statistics.median(times[name]) for name in runners if name not in self.hopeless}
        cells = [
            f"{_milliseconds(medians[name])} / {_milliseconds(max(times[name]))}"
            if name in medians
            else "gave up"
            for name in self.solvers
        ]
        ours = medians.pop(OURS)
        print(f"| {size} | " + " | ".join(cells) + f" | {min(medians.values()) / ours:.1f}× |", flush=True)


class _Runner:
    def __init__(self, solve: Solve) -> None:
        self.connection, other_end = multiprocessing.Pipe()
        self.process = multiprocessing.get_context("fork").Process(
            target=_serve, args=(solve, other_end), daemon=True
        )
        self.process.start()

    def timed(self, puzzle: object) -> tuple[float, object] | None:
        self.connection.send(puzzle)
        if self.connection.poll(GIVE_UP_AFTER):
            return self.connection.recv()
        self.process.kill()
        return None


def _serve(solve: Solve, connection: Connection) -> None:
    is_first = True
    while True:
        puzzle, times = connection.recv(), []
        if is_first:
            solve(puzzle)  # imports aren't timed
            is_first = False
        while len(times) < RUNS and sum(times) < REPEAT_UNDER:
            started = perf_counter()
            answer = solve(puzzle)
            times.append(perf_counter() - started)
        connection.send((min(times), answer))


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"
