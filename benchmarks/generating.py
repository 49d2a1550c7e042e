"""Puzzles a second beside reasoning-gym's, the time for each grade, and memory over a long run."""

import statistics
import sys
from pathlib import Path
from time import perf_counter

from child import seconds_and_megabytes

import cluegrid

CLUEGRID = Path(sys.executable).with_name("cluegrid")


def command(size: str, count: int, jobs: int) -> tuple[float, float]:
    """Puzzles a second, start-up included, and peak megabytes."""
    options = ["--size", size, "--count", str(count), "--jobs", str(jobs), "--seed", "1", "--format", "jsonl"]
    seconds, megabytes = seconds_and_megabytes(CLUEGRID, "generate", *options)
    return count / seconds, megabytes


def peer(size: int, count: int) -> float:
    import reasoning_gym

    puzzles = reasoning_gym.create_dataset(
        "zebra_puzzles", num_people=size, num_characteristics=size, size=count, seed=1
    )
    started = perf_counter()
    return len(list(puzzles)) / (perf_counter() - started)


def milliseconds(grade: str, seed: int) -> float:
    started = perf_counter()
    next(cluegrid.generate("5x4", grade=grade, seed=seed))
    return 1000 * (perf_counter() - started)


# First, since a child's peak counts what this process holds when it is started.
memory = [command("3x3", count, 1)[1] for count in (10_000, 100_000)]
print(f"\npeak MB for 10,000 and 100,000 3×3 puzzles: {memory[0]:.0f} and {memory[1]:.0f}")
print(
    "\n| puzzles a second | reasoning-gym | one job | two jobs | one job ÷ reasoning-gym |\n"
    + "| --- " * 5
    + "|"
)
for size in (5, 6):
    theirs, ours = peer(size, 12), [command(f"{size}x{size}", 3_000, jobs)[0] for jobs in (1, 2)]
    print(f"| {size}×{size} | {theirs:.2f} | {ours[0]:.0f} | {ours[1]:.0f} | {ours[0] / theirs:.0f}× |")
for grade in ("easy", "medium", "hard", "expert"):
    times = [milliseconds(grade, seed) for seed in range(50)]
    print(f"5×4 {grade}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms")
