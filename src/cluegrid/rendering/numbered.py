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


def step_texts(steps: Sequence[Step], prefix: str = "") -> Iterator[str]:
    """Each step after its number, which for those under a supposition is as in "3.1."."""
    for number, step in enumerate(steps, 1):
        yield f"{prefix}{number}. {step.text}"
        yield from step_texts(step.steps, f"{prefix}{number}.")


def numbered_steps(steps: Sequence[Step]) -> Iterator[tuple[str, int]]:
    """The same in lines, each with its depth among suppositions and cases."""
    for text in step_texts(steps):
        (first, *cases), depth = text.split("\n"), text.partition(" ")[0].count(".") - 1
        yield first, depth
        yield from (indented(line, depth + 1) for line in cases)


def indented(line: str, depth: int = 0) -> tuple[str, int]:
    return line.lstrip(), depth + (len(line) - len(line.lstrip())) // 2
