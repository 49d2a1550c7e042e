"""The cells on which all of a puzzle's solutions agree."""

from cluegrid.engine.solver import Solver
from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue
from cluegrid.model.grid import Grid, Rows
from cluegrid.model.puzzle import grid_of
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import pins_of


def agreed_table(solver: Solver, clues: tuple[Clue, ...], known: Solution) -> Rows:
    """`solver` has given `known`, and serves again if it can."""
    grid, cells = grid_of(known), len(known._slots)
    marks = _row_marks(grid, known)
    if marks or solver.sat is not None:
        pins = tuple(pins_of(grid, clues))  # the marks name seats and groups, which would set them free
        solver = Solver(grid, clues + pins, tuple(marks), solver.deadline)
    solver.avoid(known)
    agreed = list(known._answer)  # -1 where some solution differs
    for at in range(len(agreed) - 1, -1, -1):
        if agreed[at] < 0:
            continue
        is_mark = at >= cells and len(marks) > 0
        other = solver.find([], [at - cells]) if is_mark else solver.find_without([(at, 1 << agreed[at])])
        if other is not None:
            found = other._slots + other._levels
            for index in range(at + 1):
                if agreed[index] != found[index]:
                    agreed[index] = -1
    return grid.table(tuple(agreed[:cells]), tuple(agreed[cells:]))


def _row_marks(grid: Grid, known: Solution) -> list[Clue]:
    """Each row's shared values. Where the rows are the names, those are variables already."""
    if grid.shown == 0 or (grid.arrangement == "none" and grid.anchor == grid.lead):
        return []
    rows = grid.refs(grid.categories[grid.anchor].name if grid.arrangement == "none" else POSITION)
    return [
        At(rows[at % grid.size], (known._levels[at] + 1,), grid.shared[at // grid.size].name)
        for at in range(grid.shown * grid.size)
    ]
