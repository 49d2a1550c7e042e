"""The judge of the engine: tries every assignment against `clue.holds`."""

from itertools import permutations, product

from cluegrid import Solution
from cluegrid.model.clues import leaves, values_in


def assignments(grid):
    orders = [*permutations(range(grid.size))]
    for chosen in product(orders, repeat=len(grid.categories)):
        for levels in product(range(grid.size), repeat=grid.size * len(grid.hidden)):
            yield Solution(grid, sum(chosen, ()), levels)


def satisfying(puzzle):
    return [s for s in assignments(puzzle._grid) if all(clue.holds(s) for clue in puzzle.clues)]


def moved(solution, move):
    size = solution._grid.size
    back = sorted(range(size), key=move)
    levels = tuple(solution._levels[slot] for slot in back) if solution._levels else ()
    return Solution(solution._grid, tuple(map(move, solution._slots)), levels)


def identity(puzzle):
    """A function that gives two solutions the same key if they count as one."""
    size = puzzle.size
    turns = mirrors = False
    if puzzle.arrangement == "circle":
        turns = _unmoved_by(puzzle, lambda slot: (slot + 1) % size)
        mirrors = turns and _unmoved_by(puzzle, lambda slot: -slot % size)

    def key(solution):
        rows = [tuple(map(str, row)) for row in solution.rows]
        if puzzle.arrangement == "none":
            return tuple(sorted(rows))
        views = [rows, rows[::-1]] if mirrors else [rows]
        return min(tuple(v[k:] + v[:k]) for v in views for k in range(size if turns else 1))

    return key


def _unmoved_by(puzzle, move):
    parts = [leaf for clue in puzzle.clues for leaf in leaves(clue)]
    if any(isinstance(value, int) for part in parts for value in values_in(part)):
        return False
    every = [*assignments(puzzle._grid)]
    return all(part.holds(s) == part.holds(moved(s, move)) for part in parts for s in every)
