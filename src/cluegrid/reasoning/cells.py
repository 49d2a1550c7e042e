"""Numbers the pencil grid's cells and marks.

Position is one more column, after the categories. A mark is a number: its two cells, the lower
first, and 1 for a match or 0 for a cross. `mark ^ 1` is its opposite.
"""

from cluegrid.errors import InputError
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Not, Same
from cluegrid.model.grid import Grid
from cluegrid.model.step import Fact


class Cells:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.size = grid.size
        self.names = [category.name for category in grid.categories]
        self.names += [POSITION] * (grid.arrangement != "none")
        self.values = [grid.refs(name) for name in self.names]
        self.count = self.size * len(self.names)
        whole = [column for column, values in enumerate(self.values) if len(values) == self.size]
        if not whole:
            raise InputError("reasoning on the pencil grid needs one category with every value named")
        preferred = grid.anchor if grid.arrangement == "none" else len(self.names) - 1
        self.anchor = preferred if preferred in whole else whole[0]

    def of(self, value: Ref) -> int:
        if isinstance(value, int):
            return len(self.grid.categories) * self.size + value - 1
        return self.grid.cells[value]

    def ranked(self, scale: str, rank: int) -> int:
        return self.names.index(scale) * self.size + rank - 1

    def mark(self, a: int, b: int, same: bool) -> int:
        return (min(a, b) * self.count + max(a, b)) * 2 + same

    def value(self, cell: int) -> Ref:
        return self.values[cell // self.size][cell % self.size]

    def clue(self, mark: int) -> Clue:
        a, b = map(self.value, divmod(mark >> 1, self.count))
        same = At(a, (b,)) if isinstance(b, int) else Same(a, b)
        return same if mark & 1 else Not(same)

    def fact(self, mark: int) -> Fact:
        a, b = (self.grid.qualified(self.value(cell)) for cell in divmod(mark >> 1, self.count))
        return Fact(a, b, bool(mark & 1))

    def mark_of(self, fact: Fact) -> int:
        ends = []
        for category, name in (fact.a, fact.b):
            is_position = category == POSITION and name.isascii() and name.isdigit()
            ends.append(self.of(self.grid.resolve(int(name) if is_position else (category, name))))
        if ends[0] // self.size == ends[1] // self.size:
            raise InputError(f'a mark joins two categories, but "{fact.a[1]}" and "{fact.b[1]}" are in one')
        return self.mark(ends[0], ends[1], fact.same)
