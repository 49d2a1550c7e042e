"""Grades many subsets of one pool of clues."""

from collections.abc import Iterable

from cluegrid.model.clues import Clue, conjuncts
from cluegrid.model.grid import Grid
from cluegrid.model.symmetry import circle_pins
from cluegrid.reasoning.cases import Cases
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.sweeping import level_needed
from cluegrid.reasoning.techniques import HARD, Reasoner


class Grader:
    """Listing a clue's cases costs more than reasoning with them, so they are kept. No layers."""

    def __init__(self, grid: Grid) -> None:
        self.cells = Cells(grid)
        self.known: dict[Clue, list[Options]] = {}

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
            found = self.known[clue] = [
                Options(Cases(cells).of(part, True), cells, "alternatives") for part in conjuncts(clue)
            ]
        return found
