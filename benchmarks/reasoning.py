"""Explaining minimal 6×6 puzzles and a large one, and the three methods on the Einstein riddle."""

import statistics
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from random_puzzles import as_puzzle, minimal_puzzle

import cluegrid

ROOT = Path(__file__).parent.parent


def timed(call: Callable[[], Any]) -> tuple[Any, float]:
    started = perf_counter()
    return call(), 1000 * (perf_counter() - started)


def spread(runs: list[tuple[Any, float]]) -> str:
    times = [time for _, time in runs]
    return f"median {statistics.median(times):.3g} ms, worst {max(times):,.0f} ms"


puzzles = [as_puzzle(minimal_puzzle(6, index)) for index in range(50)]
explained = [timed(partial(cluegrid.explain, puzzle)) for puzzle in puzzles]
print(f"\nexplain, 6×6: {spread(explained)}; {dict(Counter(each.grade for each, _ in explained))}")
print(f"  a median of {statistics.median(len(each.steps) for each, _ in explained):g} steps")
print(f"grade, 6×6: {spread([timed(partial(cluegrid.grade, puzzle)) for puzzle in puzzles])}")

large = cluegrid.read((ROOT / "tests/cases/generated-12x10.txt").read_bytes())
explanation, spent = timed(partial(cluegrid.explain, large))
print(f"explain, 12×10: {spent / 1000:.1f} s, {len(explanation.steps)} steps")
so_far = [
    [fact for step in explanation.steps[:at] for fact in step.found]
    for at in range(0, len(explanation.steps), 10)
]
hinted = [timed(partial(cluegrid.hint, large, marks)) for marks in so_far]
print(f"hint, 12×10, after every tenth step: {spread(hinted)}")

einstein = cluegrid.read((ROOT / "examples/einstein.en.txt").read_bytes())
searches = [timed(partial(cluegrid.solve, einstein)) for _ in range(20)]
print(f"Einstein by search: {searches[0][0].stats}, {spread(searches)}")
for order in (["Norwegian", "tea", "red", "Prince", "dogs"], None):
    tables = [timed(partial(cluegrid.solve_by_table, einstein, order=order)) for _ in range(5)]
    print(f"Einstein by table {tables[0][0].order}: {tables[0][0].stats}, {spread(tables)}")
evolved = [timed(partial(cluegrid.solve_genetically, einstein, seed=seed)) for seed in range(100)]
evaluations = statistics.median(run.stats["evaluations"] for run, _ in evolved)
print(f"Einstein genetically: {sum(run.status == 'found' for run, _ in evolved)} of 100 seeds,", end=" ")
print(f"median {evaluations:,.0f} evaluations, {spread(evolved)}")
