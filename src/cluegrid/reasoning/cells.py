"""Numbers the pencil grid's cells and marks.

Position is one more column, after the one-to-one categories, and the shared ones come last. A mark is a
number: its two cells, the lower first, and 1 for a match or 0 for a cross. `mark ^ 1` is its opposite.
"""

from cluegrid.errors import InputError
from cluegrid.model.binder import bind
from cluegrid.model.category import POSITION, Ref, is_flag
from cluegrid.model.clues import Clue, Not, Same
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution
from cluegrid.model.step import Fact
from cluegrid.reasoning.board import Board, Shape


class Cells:
    """Each column has room for `size` cells. The first `matching` columns are matched one to one."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.names = [category.name for category in grid.categories]
        self.names += [POSITION] * (grid.arrangement != "none")
        self.matching = len(self.names)
        self.names += [category.name for category in grid.shared]
        self.values = [grid.refs(name) for name in self.names]
        self.size = max(grid.size, *map(len, self.values))
        self.count = self.size * len(self.names)
        self.first_shared = self.size * self.matching
        self.numbers = {
            v: c * self.size + at for c, values in enumerate(self.values) for at, v in enumerate(values)
        }
        whole = [column for column in range(self.matching) if len(self.values[column]) == grid.size]
        if not whole:
            raise InputError("reasoning on the pencil grid needs one category with every value named")
        preferred = grid.anchor if grid.arrangement == "none" else self.matching - 1
        self.anchor = preferred if preferred in whole else whole[0]
        self.shape = Shape(
            self.size, grid.size, [*map(len, self.values)], self.matching, grid.shown, grid.lead
        )
        for layer, category in enumerate(grid.shared):
            self.shape.flags |= int(is_flag(category)) << (self.matching + layer)

    def board(self, tracing: bool) -> Board:
        return Board(self.shape, tracing)

    def tick(self, mark: int) -> tuple[int, int] | None:
        """The two cells that a mark puts together, if it does."""
        a, b = divmod(mark >> 1, self.count)
        return (a, b) if mark & 1 else (a, b + 1) if self.shape.flags >> (b // self.size) & 1 else None

    def ends(self, mark: int) -> tuple[int, int]:
        return divmod(mark >> 1, self.count)

    def column(self, column: int) -> range:
        return range(column * self.size, column * self.size + len(self.values[column]))

    def is_whole(self, column: int) -> bool:
        """Whether every entity has one of its named values."""
        return column >= self.matching or len(self.values[column]) == self.grid.size

    def only_other(self, cell: int) -> int | None:
        """The other value of a shared category that has just two."""
        column = cell // self.size
        is_binary = column >= self.matching and len(self.values[column]) == 2
        return column * self.size + 1 - cell % self.size if is_binary else None

    def twin(self, mark: int) -> int:
        """The other way to say it, if a cross under one of two shared values is a tick under the other."""
        a, b = self.ends(mark)
        other = self.only_other(b)
        return mark if other is None else self.mark(a, other, not mark & 1)

    def of(self, value: Ref) -> int:
        return self.numbers[value]

    def ranked(self, scale: str, rank: int) -> int:
        return self.names.index(scale) * self.size + rank - 1

    def mark(self, a: int, b: int, same: bool) -> int:
        return self.shape.mark(a, b, int(same))

    def value(self, cell: int) -> Ref:
        return self.values[cell // self.size][cell % self.size]

    def clue(self, mark: int) -> Clue:
        a, b = map(self.value, divmod(mark >> 1, self.count))
        same = bind(Same(a, b), self.grid)
        return same if mark & 1 else Not(same)

    def fact(self, mark: int) -> Fact:
        a, b = (self.grid.qualified(self.value(cell)) for cell in divmod(mark >> 1, self.count))
        return Fact(a, b, bool(mark & 1))

    def truths(self, solution: Solution) -> set[int]:
        """The ticks that make up a solution: with the anchor, and of each name with its shared values."""
        pairs = [(column, self.anchor) for column in range(self.matching) if column != self.anchor]
        pairs += [(self.grid.lead, self.matching + layer) for layer in range(self.grid.shown)]
        return {
            self.mark(self.of(a), self.of(b), True)
            for first, second in pairs
            for a in self.values[first]
            for b in self.values[second]
            if solution.together(a, b)
        }

    def mark_of(self, fact: Fact) -> int:
        ends = []
        for category, name in (fact.a, fact.b):
            is_position = category == POSITION and name.isascii() and name.isdigit()
            ends.append(self.of(self.grid.resolve(int(name) if is_position else (category, name))))
        if ends[0] // self.size == ends[1] // self.size:
            raise InputError(f'a mark joins two categories, but "{fact.a[1]}" and "{fact.b[1]}" are in one')
        if min(ends) >= self.first_shared:
            raise InputError(f'a mark needs an entity, but "{fact.a[1]}" and "{fact.b[1]}" are both shared')
        return self.mark(ends[0], ends[1], fact.same)
