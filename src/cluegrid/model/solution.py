"""One way to fill the grid."""

from dataclasses import dataclass

from cluegrid.errors import InputError
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.grid import Grid
from cluegrid.model.grid import Rows as Rows


@dataclass(slots=True, eq=False)  # freezing would add a tenth to a small puzzle's time
class Solution:
    """Read it through `rows`, `together`, `rank` and `value`; the fields are the engine's."""

    _grid: Grid
    _slots: tuple[int, ...]
    """The slot of each cell of the grid."""
    _levels: tuple[int, ...] = ()
    """For each layer, the level of each slot. In a hidden layer they are one witness, not the answer."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and self._answer == other._answer and self._grid == other._grid

    def __hash__(self) -> int:
        return hash(self._answer)

    @property
    def _answer(self) -> tuple[int, ...]:
        return self._slots + self._levels[: self._grid.shown * self._grid.size]

    @property
    def _table(self) -> Rows:
        return self._grid.table(self._slots, self._levels)

    @property
    def rows(self) -> Rows:
        return self._grid.unlabelled(self._table)

    def together(self, a: Ref, b: Ref) -> bool:
        """Whether two values belong to one entity; of a shared value, whether the other's entity has it."""
        grid = self._grid
        a, b = grid.resolve(a), grid.resolve(b)
        if a in grid.members:
            a, b = b, a
        if b not in grid.members:
            return self._slot(a) == self._slot(b)
        layer, level = grid.members[b]
        return self.rank(a, grid.shared[layer].name) == level + 1

    def rank(self, value: Ref, scale: str = POSITION) -> int:
        """The place, from 1, of a value's entity on a scale, or among a shared category's values."""
        grid = self._grid
        value = grid.resolve(value)
        if scale in grid.layers:
            own = grid.own_rank(value, scale)
            return own or self._levels[grid.layers[scale] * grid.size + self._slot(value)] + 1
        grid.width(scale)
        if scale == POSITION:
            return self._slot(value) + 1
        start = grid.columns[scale] * grid.size
        return self._slots.index(self._slot(value), start) - start + 1

    def value(self, of: Ref, category: str) -> str | None:
        """What the entity with the value `of` has in a category."""
        named = self._grid.category(category).named
        return next((value for value in named if self.together(of, (category, value))), None)

    def _slot(self, value: Ref) -> int:
        if isinstance(value, int):
            return value - 1
        if value in self._grid.members:
            raise InputError(f'"{self._grid.qualified(value)[1]}" is shared, and names no one entity')
        return self._slots[self._grid.cells[value]]

    def __repr__(self) -> str:
        return f"Solution({self._table!r})"
