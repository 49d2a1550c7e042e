"""Time from a puzzle to its proved-unique answer, beside the peers. Arguments choose the sizes."""

import multiprocessing
import statistics
import sys
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from time import perf_counter

from peers import PEERS, Houses
from random_puzzles import Plain, as_puzzle, minimal_puzzle

import cluegrid

PUZZLES_BY_SIZE = {5: 50, 6: 50, 8: 30, 10: 20, 12: 10, 15: 5}
GIVE_UP_AFTER = 30  # seconds on one puzzle; the solver then skips the rest of that size
RUNS, REPEAT_UNDER = 5, 0.3  # the best of so many runs, while they take less than so many seconds
BUILDING_TOO = "cluegrid, building the Puzzle too"


def best_time(run: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < REPEAT_UNDER:
        started = perf_counter()
        run()
        times.append(perf_counter() - started)
    return min(times)


def our_houses(plain: Plain) -> Houses:
    result = cluegrid.solve(as_puzzle(plain))
    assert result.status == "unique" and result.solution
    return [result.solution.rank(f"v{value}") - 1 for value in range(plain.size**2)]


def work(name: str, puzzles: list[Plain], answers: list[Houses], results: Connection) -> None:
    solver = PEERS.get(name, our_houses)
    solver(minimal_puzzle(5, 0))  # imports aren't timed
    for plain, answer in zip(puzzles, answers, strict=True):
        found: list[Houses] = []
        if name == "cluegrid":
            results.send(best_time(partial(cluegrid.solve, as_puzzle(plain))))
        elif name == BUILDING_TOO:
            results.send(best_time(lambda plain=plain: cluegrid.solve(as_puzzle(plain))))
        else:
            seconds = best_time(lambda plain=plain, found=found: found.append(solver(plain)))
            assert found[0] == answer, f"{name} disagrees with cluegrid"
            results.send(seconds)


def measure(name: str, puzzles: list[Plain], answers: list[Houses]) -> list[float] | None:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    worker = multiprocessing.Process(target=work, args=(name, puzzles, answers, sender))
    worker.start()
    sender.close()
    times: list[float] = []
    while len(times) < len(puzzles) and receiver.poll(GIVE_UP_AFTER):
        times.append(receiver.recv())
    worker.kill()
    return times if len(times) == len(puzzles) else None


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}" if seconds >= 0.1 else f"{seconds * 1000:.3g}"


def main() -> None:
    sizes = [int(argument) for argument in sys.argv[1:]] or list(PUZZLES_BY_SIZE)
    names = ["cluegrid", BUILDING_TOO, *PEERS]
    print("Milliseconds: median / worst.\n")
    print("| size | " + " | ".join(names) + " | fastest peer ÷ cluegrid |")
    print("| --- " * (len(names) + 2) + "|")
    hopeless: set[str] = set()
    for size in sizes:
        puzzles = [minimal_puzzle(size, index) for index in range(PUZZLES_BY_SIZE[size])]
        answers = [our_houses(plain) for plain in puzzles]
        medians, cells = {}, []
        for name in names:
            times = None if name in hopeless else measure(name, puzzles, answers)
            if times is None:
                hopeless.add(name)
                cells.append("gave up")
            else:
                medians[name] = statistics.median(times)
                cells.append(f"{milliseconds(medians[name])} / {milliseconds(max(times))}")
        ratio = min(medians[name] for name in PEERS if name in medians) / medians["cluegrid"]
        print(f"| {size}×{size} | " + " | ".join(cells) + f" | {ratio:.1f}× |", flush=True)


if __name__ == "__main__":
    main()
