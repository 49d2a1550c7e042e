"""Grades many subsets of one pool of clues."""

from collections.abc import Iterable

from cluegrid.model.clues import Clue, conjuncts
from cluegrid.model.grid import Grid
from cluegrid.model.symmetry import circle_pins
from cluegrid.reasoning.cases import Cases
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.sweeps import level_needed
from cluegrid.reasoning.techniques import HARD, Reasoner

_MOST_KEPT = 12_000  # clues; about all that a 6×6 row can have
_kept: dict[object, list[Options]] = {}


class Grader:
    """Listing a clue's cases costs more than reasoning with them, so they are kept. No layers.

    They hold only the numbers of cells, and so serve every grid of one shape.
    """

    def __init__(self, grid: Grid) -> None:
        self.cells = Cells(grid)
        self.known: dict[Clue, list[Options]] = {}
        self.shape = str(
            [
                grid.size,
                grid.arrangement,
                *(each.numbers and (each.name, each.numbers) for each in grid.categories),
            ]
        )

    def level(self, clues: tuple[Clue, ...], hardest: int = HARD) -> int:
        """As `level_needed`."""
        cells = self.cells
        pins = circle_pins(cells.grid, clues)
        options = [each for clue in (*pins, *clues) for each in self._options(clue)]
        reasoner = Reasoner(cells.board(False), options, [])
        return level_needed(reasoner, cells.anchor, hardest)

    def _options(self, clue: Clue) -> Iterable[Options]:
        found, cells = self.known.get(clue), self.cells
        if found is None:
            key = self.shape, clue._renamed(cells.numbers.__getitem__)
            found = _kept.get(key)
            if found is None:
                if len(_kept) >= _MOST_KEPT:
                    _kept.clear()
                found = _kept[key] = [
                    Options(Cases(cells).of(part, True), cells, "alternatives") for part in conjuncts(clue)
                ]
            self.known[clue] = found
        return found
