"""Time to count the solutions of every subset of the Einstein riddle's clues."""

import statistics
from itertools import combinations
from pathlib import Path
from time import perf_counter

import cluegrid

puzzle = cluegrid.read((Path(__file__).parent.parent / "examples/einstein.en.txt").read_bytes())
times = []
for dropped in range(len(puzzle.ids) + 1):
    for ids in combinations(puzzle.ids, dropped):
        subset = puzzle.without(*ids)
        started = perf_counter()
        cluegrid.count(subset)
        times.append(1000 * (perf_counter() - started))
print(f"\nCounting {len(times):,} subsets of Einstein's clues:", end=" ")
print(f"median {statistics.median(times):.2f} ms, worst {max(times):.0f} ms")
