"""The marks made so far, and what a reader sees in them at a glance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from heapq import heappop, heappush

from cluegrid.reasoning.arguments import Ground
from cluegrid.reasoning.cells import Cells

Path = tuple[float, tuple[int, ...]]
"""Marks that lead somewhere, with the cost of citing them."""


class Knowledge:
    """To cite a mark costs 1, plus its `effort`: what it would take to explain, if nothing else needs it."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.effort: dict[int, float] = {}
        self.ticks: dict[int, dict[int, int]] = defaultdict(dict)
        self.crosses: dict[int, dict[int, int]] = defaultdict(dict)
        self._entities: dict[int, dict[int, Path]] = {}
        self._undoing: list[list[tuple[int, float | None]]] = []

    def add(self, mark: int, effort: float = 0) -> None:
        if self._undoing:
            self._undoing[-1].append((mark, self.effort.get(mark)))
        self._set(mark, effort)

    def remove(self, mark: int) -> None:
        if self._undoing:
            self._undoing[-1].append((mark, self.effort.get(mark)))
        self._set(mark, None)

    def ease(self, mark: int) -> None:
        """It is to be explained anyway."""
        if self.effort.get(mark):
            self._set(mark, 0)

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        self._undoing.append([])
        try:
            yield
        finally:
            for mark, effort in reversed(self._undoing.pop()):
                self._set(mark, effort)

    def _set(self, mark: int, effort: float | None) -> None:
        cells = self.cells
        a, b = cells.ends(mark)
        links = [(self.ticks if mark & 1 else self.crosses, a, b)]
        if not mark & 1 and (other := cells.only_other(b)) is not None:
            links.append((self.ticks, a, other))
        for table, first, second in links:
            if table is self.ticks:
                self._entities = {}
            if effort is not None:
                table[first][second] = table[second][first] = mark
            elif table[first].get(second) == mark:
                del table[first][second], table[second][first]
        if effort is None:
            self.effort.pop(mark, None)
            if (twin := cells.twin(mark)) in self.effort:
                self._set(twin, self.effort[twin])
        else:
            self.effort[mark] = effort

    def cost(self, grounds: Iterable[Ground]) -> float:
        return sum(1 + self.effort[mark] for mark in {mark for each in grounds for mark in each.supports})

    def entity(self, cell: int) -> dict[int, Path]:
        """All that is ticked with a cell, however indirectly."""
        if cell not in self._entities:
            found: dict[int, Path] = {}
            waiting: list[tuple[float, int, tuple[int, ...]]] = [(0, cell, ())]
            while waiting:
                cost, at, marks = heappop(waiting)
                if at not in found:
                    found[at] = cost, marks
                    for other, mark in self.ticks[at].items() if at < self.cells.first_shared else ():
                        if other not in found:
                            heappush(waiting, (cost + 1 + self.effort[mark], other, (*marks, mark)))
            self._entities[cell] = found
        return self._entities[cell]

    def ground(self, mark: int) -> Ground | None:
        a, b = self.cells.ends(mark)
        path = self.entity(a).get(b) if mark & 1 else min(self._ways_apart(a, b), default=None)
        return path and Ground(mark, tuple(dict.fromkeys(path[1])))

    def _ways_apart(self, a: int, b: int) -> Iterator[Path]:
        mine, size = self.entity(a), self.cells.size
        theirs = self.entity(b) if b < self.cells.first_shared else {b: (0, ())}
        for one, (cost, marks) in mine.items():
            crosses = self.crosses[one]
            for other, (other_cost, other_marks) in theirs.items():
                if one != other and one // size == other // size:
                    yield cost + other_cost, marks + other_marks
                elif (cross := crosses.get(other)) is not None:
                    yield cost + other_cost + 1 + self.effort[cross], (*marks, *other_marks, cross)

    def placed(self, cell: int, column: int) -> tuple[int, list[Ground]] | None:
        """The cell of the column that is ticked with this one."""
        cells = self.cells
        for other, (_, marks) in self.entity(cell).items():
            if other // cells.size == column:
                return other, [Ground(cells.mark(cell, other, True), marks)] if marks else []
        return None

    def row(self, cell: int, column: int) -> tuple[list[int], dict[int, Ground]]:
        """The cells of the column that may still go with this one, and the ground against each other."""
        cells, against = self.cells, {}
        if cell // cells.size == column:
            return [cell], {}
        for other in cells.column(column):
            if ground := self.ground(cells.mark(cell, other, False)):
                against[other] = ground
        return [other for other in cells.column(column) if other not in against], against
