"""What a player's marks come to so far."""

from collections.abc import Iterable
from dataclasses import dataclass

from cluegrid.engine.solver import Solver
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.solution import Rows
from cluegrid.model.step import Fact
from cluegrid.reasoning.cells import Cells


@dataclass(frozen=True, slots=True)
class Progress:
    """`rows` follow from the ticks alone. `broken` clues can't hold with the marks; if those `clash`
    among themselves, no clue is blamed."""

    rows: Rows
    broken: tuple[str, ...]
    clash: bool
    solved: bool


def progress(puzzle: Puzzle, facts: Iterable[Fact], deadline: float) -> Progress:
    cells = Cells(grid_of(puzzle))
    marks = [*map(cells.mark_of, facts)]
    rows = _ticked_rows(
        cells, [tick for mark in marks if (tick := cells.tick(mark) or cells.tick(cells.twin(mark)))]
    )
    solver = Solver(grid_of(puzzle), tuple(map(cells.clue, marks)), puzzle.clues, deadline)
    if solver.find([], []) is None:
        return Progress(rows, (), True, False)
    broken = tuple(name for at, name in enumerate(puzzle.ids) if solver.find([at], []) is None)
    grid = grid_of(puzzle)
    cells_to_fill = sum(len(c.named) for c in grid.categories) + grid.shown * grid.size
    is_full = sum(cell is not None for row in rows for cell in row) == cells_to_fill
    return Progress(rows, broken, False, is_full and solver.find([*range(len(puzzle.ids))], []) is not None)


def _ticked_rows(cells: Cells, ticks: list[tuple[int, int]]) -> Rows:
    """A cell stays empty where the ticks lead to two of its category's values."""
    entities = {cell: {cell} for cell in range(cells.count)}
    for a, b in sorted(ticks, key=max):  # shared values last: they join an entity, but not two together
        joined = entities[a] | (entities[b] if b < cells.first_shared else {b})
        entities |= {cell: joined for cell in joined if cell < cells.first_shared}
    size, rows = cells.size, []
    for lead in map(cells.of, cells.values[cells.anchor]):
        row: list[str | None] = []
        for column in (cells.names.index(category.name) for category in cells.grid.listed):
            held = [lead] if column == cells.anchor else [c for c in entities[lead] if c // size == column]
            row.append(cells.grid.qualified(cells.value(held[0]))[1] if len(held) == 1 else None)
        rows.append(row)
    return rows
