"""The judge of the engine: tries every assignment against `clue.holds`."""

from itertools import permutations, product

from cluegrid import Solution
from cluegrid.model.clues import leaves, values_in


def assignments(grid):
    orders = [*permutations(range(grid.size))]
    levels = [range(grid.width(layer)) for layer in grid.layers for _ in range(grid.size)]
    for chosen in product(orders, repeat=len(grid.categories)):
        for layers in product(*levels):
            yield Solution(grid, sum(chosen, ()), layers)


def satisfying(puzzle):
    return [s for s in assignments(puzzle._grid) if all(clue.holds(s) for clue in puzzle.clues)]


def moved(solution, move):
    size = solution._grid.size
    back = sorted(range(size), key=move)
    starts = range(0, len(solution._levels), size)
    levels = tuple(solution._levels[start + slot] for start in starts for slot in back)
    return Solution(solution._grid, tuple(map(move, solution._slots)), levels)


def identity(puzzle):
    """A function that gives two solutions the same key if they count as one."""
    size = puzzle.size
    turns = mirrors = False
    if puzzle.arrangement == "circle":
        turns = _unmoved_by(puzzle, lambda slot: (slot + 1) % size)
        mirrors = turns and _unmoved_by(puzzle, lambda slot: -slot % size)

    def key(solution):
        rows = [tuple(map(str, row)) for row in _with_members_for_labels(solution)]
        if puzzle.arrangement == "none":
            return tuple(sorted(rows))
        views = [rows, rows[::-1]] if mirrors else [rows]
        return min(tuple(v[k:] + v[:k]) for v in views for k in range(size if turns else 1))

    return key


def _with_members_for_labels(solution):
    """A group with no name is known by who is in it."""
    table, lead = solution._table, solution._grid.lead
    return [
        [
            sorted(other[lead] for other in table if other[column] == label) if label != cell else cell
            for column, (label, cell) in enumerate(zip(labelled, row, strict=True))
        ]
        for labelled, row in zip(table, solution.rows, strict=True)
    ]


def _unmoved_by(puzzle, move):
    parts = [leaf for clue in puzzle.clues for leaf in leaves(clue)]
    if any(isinstance(value, int) for part in parts for value in values_in(part)):
        return False
    every = [*assignments(puzzle._grid)]
    return all(part.holds(s) == part.holds(moved(s, move)) for part in parts for s in every)
