"""Clues as quick tests on a list of slots, for methods that try thousands of tables.

A table is one list: the slot of each cell, category by category, and then for each layer the
level of each slot.
"""

from collections.abc import Callable

from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Same, Sugar, Weighted, scales_in, values_in
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution

Test = Callable[[list[int]], bool]


def solution_of(table: list[int], grid: Grid) -> Solution:
    cells = grid.size * len(grid.categories)
    return Solution(grid, tuple(table[:cells]), tuple(table[cells:]))


def test_of(clue: Clue, grid: Grid) -> Test:
    """The same truth as `clue.holds`, with names looked up once."""
    if isinstance(clue, Not):
        inner = test_of(clue.clue, grid)
        return lambda table: not inner(table)
    if isinstance(clue, Count):
        parts, low, high = [test_of(part, grid) for part in clue.clues], clue.low, clue.high
        return lambda table: low <= sum(part(table) for part in parts) <= high
    if isinstance(clue, Sugar):
        return test_of(clue.core, grid)
    if isinstance(clue, Weighted):
        weighed = [(test_of(part, grid), w) for part, w in zip(clue.clues, clue.weights, strict=True)]
        return lambda table: clue.low <= sum(w for part, w in weighed if part(table)) <= clue.high
    cells = [grid.cells.get(value) for value in values_in(clue)]
    a, b = cells[0], cells[-1]
    if a is not None and isinstance(clue, At) and clue.scale in grid.layers:
        start = (len(grid.categories) + grid.layers[clue.scale]) * grid.size
        return lambda table: table[start + table[a]] + 1 in clue.ranks
    if a is not None and b is not None and getattr(clue, "scale", POSITION) == POSITION:
        if isinstance(clue, Same):
            return lambda table: table[a] == table[b]
        if isinstance(clue, At):
            slots = {rank - 1 for rank in clue.ranks}
            return lambda table: table[a] in slots
        if isinstance(clue, Gap) and grid.arrangement == "row":
            gaps = {gap for gap in range(1 - grid.size, grid.size) if clue.accepts(gap)}
            return lambda table: table[a] - table[b] in gaps
    return lambda table: clue.holds(solution_of(table, grid))


def columns_of(clue: Clue, grid: Grid) -> set[int]:
    """The parts of the table that a clue looks at. Layers count on from the categories."""
    names = [*grid.columns, *grid.layers]
    used = {grid.qualified(value)[0] for value in values_in(clue)} | scales_in(clue)
    return {names.index(name) for name in used if name != POSITION}
