"""Rows and steps with their numbers, as every form of output shows them."""

from collections.abc import Iterator, Sequence

from cluegrid.model.grid import Grid
from cluegrid.model.solution import Rows
from cluegrid.model.step import Step


def headed_rows(grid: Grid, rows: Rows, position: str) -> list[list[str]]:
    """The header, then the rows with ? for an open cell. `position` heads the places, where there are any."""
    header = [category.name for category in grid.listed]
    cells = [["?" if cell is None else cell for cell in row] for row in rows]
    if grid.arrangement == "none":
        return [header, *cells]
    return [[position, *header], *([str(place), *row] for place, row in enumerate(cells, 1))]


def numbered_steps(steps: Sequence[Step], prefix: str = "") -> Iterator[tuple[str, int]]:
    """Each step as a line, with its depth among suppositions."""
    for number, step in enumerate(steps, 1):
        yield f"{prefix}{number}. {step.text}", prefix.count(".")
        yield from numbered_steps(step.steps, f"{prefix}{number}.")
