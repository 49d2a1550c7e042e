"""The cells on which all of a puzzle's solutions agree."""

from cluegrid.engine.solver import Solver
from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue
from cluegrid.model.grid import Rows
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import pins_of


def agreed_table(puzzle: Puzzle, known: Solution, deadline: float) -> Rows:
    grid = puzzle._grid
    slots, levels = known._slots, known._levels
    marks: list[Clue] = []
    pins: list[Clue] = []
    if grid.shown > 0:
        pins = pins_of(grid, puzzle.clues)  # the marks name seats and groups, which would set them free
        rows = grid.refs(grid.categories[grid.anchor].name if grid.arrangement == "none" else POSITION)
        for at in range(grid.shown * grid.size):
            marks.append(At(rows[at % grid.size], (levels[at] + 1,), grid.shared[at // grid.size].name))
    solver = Solver(grid, puzzle.clues + tuple(pins), tuple(marks), deadline)
    solver.avoid(known)
    cells = len(slots)
    agreed = list(slots + levels[: len(marks)])  # -1 where some solution differs
    for at in range(len(agreed) - 1, -1, -1):
        if agreed[at] < 0:
            continue
        other = solver.find_without([(at, 1 << agreed[at])]) if at < cells else solver.find([], [at - cells])
        if other is not None:
            found = other._slots + other._levels
            agreed = [number if number == found[index] else -1 for index, number in enumerate(agreed)]
    return grid.table(tuple(agreed[:cells]), tuple(agreed[cells:]))
