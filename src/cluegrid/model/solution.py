"""One way to fill the grid."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from cluegrid.model.category import POSITION, Ref
from cluegrid.model.grid import Grid

Rows: TypeAlias = list[list[str | None]]


@dataclass(slots=True, unsafe_hash=True)  # freezing would add a tenth to a small puzzle's time
class Solution:
    """Read it through `rows`, `rank` and `value`; the fields are the engine's."""

    _grid: Grid = field(hash=False)
    _slots: tuple[int, ...]
    """The slot of each cell of the grid."""
    _levels: tuple[int, ...] = field(default=(), compare=False)
    """For each hidden scale, the level of each slot: one witness, not part of the answer."""

    @property
    def rows(self) -> Rows:
        return rows_of(self._grid, self._slots, range(len(self._slots)))

    def together(self, a: Ref, b: Ref) -> bool:
        """Whether two values belong to one entity."""
        return self._slot(a) == self._slot(b)

    def rank(self, value: Ref, scale: str = POSITION) -> int:
        """The place, from 1, of a value's entity on a scale."""
        grid, slot = self._grid, self._slot(value)
        grid.numbers(scale)
        if scale == POSITION:
            return slot + 1
        if scale in grid.hidden:
            return self._levels[grid.hidden.index(scale) * grid.size + slot] + 1
        start = grid.columns[scale] * grid.size
        return self._slots.index(slot, start) - start + 1

    def value(self, of: Ref, category: str) -> str | None:
        """What the entity with the value `of` has in a category."""
        named = self._grid.category(category).named
        return next((value for value in named if self.together(of, (category, value))), None)

    def _slot(self, value: Ref) -> int:
        value = self._grid.resolve(value)
        return value - 1 if isinstance(value, int) else self._slots[self._grid.cells[value]]

    def __repr__(self) -> str:
        return f"Solution({self.rows!r})"


def rows_of(grid: Grid, slots: Sequence[int], cells: Iterable[int]) -> Rows:
    """The table with only these cells filled in."""
    rows: Rows = [[None] * len(grid.categories) for _ in range(grid.size)]
    for cell in cells:
        column, index = divmod(cell, grid.size)
        value = grid.categories[column].values[index]
        if value is not None:
            rows[slots[cell]][column] = value
    return rows
