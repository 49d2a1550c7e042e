"""Text to answer on a batch: this checkout beside an earlier release.

Usage: reading.py [BATCH.jsonl]. By default the puzzles come from `cluegrid generate`.
The two take turns, so that a slow spell of the machine falls on both alike.
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "86dd2f0"
ROUNDS = 3
SIZES, PUZZLES_OF_A_SIZE = ("3x3", "4x4", "5x5", "6x6"), 100


def python_of_release() -> Path:
    home = ROOT / "build" / f"release-{RELEASE}"
    python = home / "bin/python"
    if not (home / "bin/cluegrid").exists():
        print(f"Compiling {RELEASE} into {home}, once...", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        source = f"git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run(["nice", python, "-m", "pip", "install", "--quiet", source], check=True)
    return python


def generated(folder: Path, language: str) -> Path:
    batch = folder / f"generated-{language}.jsonl"
    with batch.open("wb") as stream:
        for size in SIZES:
            options = f"--size {size} --lang {language} --count {PUZZLES_OF_A_SIZE} --seed 1 --format jsonl"
            command = [sys.executable, "-m", "cluegrid", "generate", *options.split()]
            subprocess.run(command, stdout=stream, check=True)
    return batch


def solve(python: Path, batch: Path) -> tuple[float, int]:
    """Milliseconds a puzzle, with the start of the process; and how many have one solution."""
    started = perf_counter()
    command = [python, "-I", "-m", "cluegrid", "solve", batch, "--json"]  # -I: each runs its own copy
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    milliseconds = 1000 * (perf_counter() - started) / len(lines)
    return milliseconds, sum(json.loads(line)["status"] == "unique" for line in lines)


def compare(batch: Path, release: Path) -> None:
    rounds = [(solve(release, batch), solve(Path(sys.executable), batch)) for _ in range(ROUNDS)]
    cells = [
        f"{statistics.median(time for time, _ in runs):.1f} ms, {runs[0][1]:,} unique"
        for runs in zip(*rounds, strict=True)
    ]
    ratio = statistics.median(then / now for (then, _), (now, _) in rounds)
    print(f"| {batch.stem} | {' | '.join(cells)} | {ratio:.2f}× |", flush=True)


def main() -> None:
    release = python_of_release()
    print(f"\n| text to answer, a puzzle | {RELEASE} | this checkout | {RELEASE} ÷ this checkout |")
    print("| --- " * 4 + "|", flush=True)
    with TemporaryDirectory() as folder:
        for batch in [*map(Path, sys.argv[1:])] or [generated(Path(folder), code) for code in ("en", "zh")]:
            compare(batch, release)


if __name__ == "__main__":
    main()
