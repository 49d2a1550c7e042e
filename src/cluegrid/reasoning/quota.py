"""A count of plain marks, such as "three are chosen", and the two ways in which it settles the rest."""

from cluegrid.model.clues import At, Clue, Count, Not
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.cells import Cells


class Quota:
    """Between `low` and `high` of the rows end within their masks. `clue` is the index to cite."""

    def __init__(self, clue: int, low: int, high: int, parts: list[tuple[int, int]]) -> None:
        self.clue = clue
        self.low = low
        self.high = high
        self.parts = parts

    def deduction(self, board: Board) -> Deduction | None:
        sure: list[int] = []
        out: list[int] = []
        undecided: list[tuple[int, int]] = []
        for row, mask in self.parts:
            if board.masks[row] & mask == 0:
                out.append(row)
            elif board.masks[row] & ~mask == 0:
                sure.append(row)
            else:
                undecided.append((row, mask))
        most = len(self.parts) - len(out)
        is_full = len(sure) > self.high or (len(sure) == self.high and most >= self.low)
        is_absurd = len(sure) > self.high or most < self.low
        if not (is_absurd or (undecided and (is_full or most == self.low))):
            return None
        given = [mark for row in (sure if is_full else out) for mark in board.marks_in(row)]
        deduction = Deduction("group full" if is_full else "only these left", [self.clue], given, [])
        deduction.absurd = is_absurd
        for row, mask in [] if is_absurd else undecided:
            left = board.masks[row] & (~mask if is_full else mask)
            crosses = board.crosses(row, board.masks[row] & ~left)
            deduction.found += crosses if left & (left - 1) else [board.crosses(row, left)[0] ^ 1]
        return deduction


def quota_of(clue: Clue, index: int, cells: Cells) -> Quota | None:
    """For a count of several entities' shared values."""
    if not isinstance(clue, Count) or len(clue.clues) < 3:
        return None
    parts: dict[int, int] = {}
    for part in clue.clues:
        at = part.clue if isinstance(part, Not) else part
        if not (isinstance(at, At) and cells.grid.is_shared(at.scale)):
            return None
        mask = sum([1 << (rank - 1) for rank in at.ranks])
        parts[cells.of(at.value) * len(cells.names) + cells.names.index(at.scale)] = (
            mask if at is part else ~mask
        )
    return Quota(index, clue.low, clue.high, list(parts.items())) if len(parts) == len(clue.clues) else None
