"""Asks again and again whether subsets of one pool of clues can be solved at a level."""

from collections.abc import Iterable

from cluegrid.model.clues import Clue, conjuncts
from cluegrid.model.grid import Grid
from cluegrid.model.symmetry import circle_pins
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.cases import Cases
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.techniques import Reasoner

_ALL = 1 << 30  # deductions


class Grader:
    """Listing a clue's cases costs more than reasoning with them, so they are kept. No hidden scales."""

    def __init__(self, grid: Grid) -> None:
        self.cells = Cells(grid)
        self.known: dict[Clue, list[Options]] = {}

    def solves(self, clues: tuple[Clue, ...], hardest: int) -> bool:
        cells = self.cells
        pins = circle_pins(cells.grid, clues) if cells.grid.arrangement == "circle" else []
        options = [each for clue in (*pins, *clues) for each in self._options(clue)]
        reasoner = Reasoner(Board(cells.size, [*map(len, cells.values)], False), options)
        made: list[Deduction] = []
        reasoner.run(cells.anchor, hardest, _ALL, made)
        return reasoner.board.is_solved(cells.anchor)

    def _options(self, clue: Clue) -> Iterable[Options]:
        found, cells = self.known.get(clue), self.cells
        if found is None:
            found = self.known[clue] = [
                Options(Cases(cells).of(part, True), cells.size, len(cells.names), "alternatives")
                for part in conjuncts(clue)
            ]
        return found
