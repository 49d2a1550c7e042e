"""A clue's cases as masks over rows of the pencil grid, ready to be tested quickly.

A row is one cell against one column: row = cell * width + column. Its mask has a bit for each value
of the column that the cell may still go with.
"""

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.model.step import Technique
from cluegrid.reasoning.cases import Case, Entity, entities_in
from cluegrid.reasoning.cells import Cells


class Options:
    def __init__(self, cases: list[Case], cells: Cells, technique: Technique) -> None:
        size: i64 = cells.size
        width: i64 = len(cells.names)
        self.technique = technique
        self.rows = vec[i64]()
        self.masks = vec[i64]()  # for each case, one for each row
        self.cases: i64 = 0
        named = sorted({a for case in cases for a, _, _ in case} | {b for case in cases for _, b, _ in case})
        columns = sorted({cell // int(size) for cell in named})
        subjects = {a for case in cases for a, _, _ in case}
        for cell in named:
            # Cells that only fill out a scale are covered by their subjects' rows.
            fills_out = sum(other // size == cell // size for other in named) == cells.grid.size
            if cell in subjects or not (fills_out or cell >= cells.first_shared):
                for column in columns:
                    if column != cell // size:
                        self.rows = append(self.rows, cell * width + column)
        for case in cases:
            self.add_case(case, cells, size, width)

    def add_case(self, case: Case, cells: Cells, size: i64, width: i64) -> None:
        entities = entities_in(case, cells)
        if entities is None:
            return
        self.cases += 1
        for row in self.rows:
            own, column = entities.get(row // width), row % width
            mask: i64 = (i64(1) << cells.grid.size) - 1
            if column >= cells.matching:
                mask = (i64(1) << len(cells.values[column])) - 1
                mask = mask if own is None else own.shared.get(column, mask)
            elif own is not None and column in own.cells:
                mask = i64(1) << (own.cells[column] % size)
            elif own is not None:
                for cell, other in entities.items():
                    if cell // size == column and is_apart(own, other, case, entities):
                        mask &= ~(i64(1) << (cell % size))
            self.masks = append(self.masks, mask)

    def fitting(self, board: vec[i64]) -> vec[i64]:
        """Where in `masks` each case starts that the board still allows."""
        starts = vec[i64]()
        count: i64 = len(self.rows)
        for case in range(self.cases):
            at: i64 = 0
            while at < count and self.masks[case * count + at] & board[self.rows[at]] != 0:
                at += 1
            if at == count:
                starts = append(starts, case * count)
        return starts

    def union(self, starts: vec[i64], at: i64) -> i64:
        mask: i64 = 0
        for start in starts:
            mask |= self.masks[start + at]
        return mask


def is_apart(first: Entity, second: Entity, case: Case, entities: dict[int, Entity]) -> bool:
    for column in first.cells:
        if column in second.cells:
            return True
    for column, left in first.shared.items():
        if left & second.shared.get(column, left) == 0:
            return True
    for a, b, same in case:
        ends = entities[a], entities.get(b)
        if not same and (
            (ends[0] is first and ends[1] is second) or (ends[0] is second and ends[1] is first)
        ):
            return True
    return False
