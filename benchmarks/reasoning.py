"""Explaining and grading minimal 6×6 puzzles, and the three methods on the Einstein riddle."""

import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from random_puzzles import as_puzzle, minimal_puzzle

import cluegrid


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    started = perf_counter()
    return call(), 1000 * (perf_counter() - started)


def spread(runs: list[tuple[Any, float]]) -> str:
    times = [time for _, time in runs]
    return f"median {statistics.median(times):.3g} ms, worst {max(times):,.0f} ms"


puzzles = [as_puzzle(minimal_puzzle(6, index)) for index in range(50)]
explained = [timed(partial(cluegrid.explain, puzzle)) for puzzle in puzzles]
steps = [step for explanation, _ in explained for step in explanation.steps]
print(f"\nexplain, 6×6: {spread(explained)}; {dict(Counter(each.grade for each, _ in explained))}")
print(f"  {len(steps) / 36 / len(puzzles):.2f} steps a value;", end=" ")
print(f"{sum(len(step.clues) < 2 for step in steps) / len(steps):.0%} cite at most one clue")
print(f"grade, 6×6: {spread([timed(partial(cluegrid.grade, puzzle)) for puzzle in puzzles])}")

einstein = cluegrid.read((Path(__file__).parent.parent / "examples/einstein.en.txt").read_bytes())
searches = [timed(partial(cluegrid.solve, einstein)) for _ in range(20)]
print(f"Einstein by search: {searches[0][0].stats}, {spread(searches)}")
for order in (["Norwegian", "tea", "red", "Prince", "dogs"], None):
    tables = [timed(partial(cluegrid.solve_by_table, einstein, order=order)) for _ in range(5)]
    print(f"Einstein by table {tables[0][0].order}: {tables[0][0].stats}, {spread(tables)}")
evolved = [timed(partial(cluegrid.solve_genetically, einstein, seed=seed)) for seed in range(100)]
evaluations = statistics.median(run.stats["evaluations"] for run, _ in evolved)
print(f"Einstein genetically: {sum(run.status == 'found' for run, _ in evolved)} of 100 seeds,", end=" ")
print(f"median {evaluations:,.0f} evaluations, {spread(evolved)}")
