"""The pencil grid: what is crossed, what is matched, and when each mark was made."""

from librt.vecs import vec
from mypy_extensions import i64

from cluegrid.engine.network import bit_index
from cluegrid.model.step import Technique


class Deduction:
    """Marks `found` from `clues` (by index) and `given` marks; or, if `absurd`, a contradiction."""

    def __init__(self, technique: Technique, clues: list[int], given: list[int], found: list[int]) -> None:
        self.technique = technique
        self.clues = clues
        self.given = given
        self.found = found
        self.absurd = False
        self.supposed = -1
        self.chain: list[Deduction] = []
        self.folded: list[Deduction] = []


class Shape:
    """Each column has room for `size` cells, of which `named` are used. The first `matching` columns are
    one to one, and the next `shown` are shared and part of the answer. `lead` names the entities."""

    def __init__(
        self, size: i64, entities: i64, named: list[int], matching: i64, shown: i64, lead: i64
    ) -> None:
        self.size = size
        self.entities = entities
        self.named = named
        self.matching = matching
        self.shown = shown
        self.lead = lead
        self.flags: i64 = 0  # a bit for each column that is a flag

    def mark(self, a: i64, b: i64, same: i64) -> int:
        """A flag has one box: to be "not chosen" is a cross under "chosen"."""
        low, high = min(a, b), max(a, b)
        if self.flags >> (high // self.size) & 1 != 0 and high % self.size == 1:
            high, same = high - 1, 1 - same
        return (low * self.size * len(self.named) + high) * 2 + same


class Board:
    """Where a column has unnamed values, one more bit stands for them, and only a match clears it.

    A shared value has no rows of its own, since any number of entities may have it.
    """

    def __init__(self, shape: Shape, tracing: bool) -> None:
        size, named = shape.size, shape.named
        self.shape = shape
        self.size = size
        self.matching = shape.matching
        self.named = vec[i64](named)
        self.width: i64 = len(named)
        self.count: i64 = size * self.width
        self.tracing = tracing
        self.masks = vec[i64]([0] * (self.count * self.width))
        self.matched = vec[i64]([-1] * (self.count * self.width))  # for each row, the cell it goes with
        self.cells = vec[i64]([c * size + i for c in range(self.matching) for i in range(named[c])])
        self.made: dict[int, int] = {}  # each mark, with its place in time
        self.causes: dict[int, int] = {}  # each routine cross, with the match that made it
        for cell in self.cells:
            for column in range(self.width):
                self.masks[cell * self.width + column] = (
                    i64(1) << (self.named[column] + i64(not self.is_whole(column)))
                ) - 1
            self.masks[cell * self.width + cell // size] = i64(1) << (cell % size)
            self.matched[cell * self.width + cell // size] = cell

    def copy(self) -> "Board":
        board = Board(self.shape, self.tracing)
        board.masks, board.matched = self.masks[:], self.matched[:]
        board.made, board.causes = dict(self.made), dict(self.causes)
        return board

    def is_whole(self, column: i64) -> bool:
        return column >= self.matching or self.named[column] == self.shape.entities

    def mark(self, a: i64, b: i64, same: i64) -> int:
        return self.shape.mark(a, b, same)

    def named_bits(self, column: i64) -> i64:
        return (i64(1) << self.named[column]) - 1

    def knows(self, mark: i64) -> bool:
        a, b = (mark >> 1) // self.count, (mark >> 1) % self.count
        row = a * self.width + b // self.size
        return self.matched[row] == b if mark & 1 != 0 else self.masks[row] >> (b % self.size) & 1 == 0

    def marks_in(self, row: i64) -> list[int]:
        """What is known of a row, with each routine cross told as the match that made it."""
        cell, column = row // self.width, row % self.width
        if not self.tracing:
            return []
        if self.matched[row] >= 0:
            return [self.mark(cell, self.matched[row], 1)]
        return [
            self.causes.get(mark, mark)
            for mark in self.crosses(row, self.named_bits(column) & ~self.masks[row])
        ]

    def crosses(self, row: i64, bits: i64) -> list[int]:
        marks = []
        while bits != 0:
            marks.append(
                self.mark(row // self.width, row % self.width * self.size + bit_index(bits & -bits), 0)
            )
            bits &= bits - 1
        return marks

    def apply(self, deduction: Deduction) -> None:
        """Make its marks, the matches first. If one is ruled out, the deduction turns absurd."""
        new: list[int] = []
        for mark in sorted(deduction.found, key=is_cross):
            if self.knows(mark ^ 1):
                deduction.absurd = True
                deduction.given += [self.causes.get(mark ^ 1, mark ^ 1)]
                deduction.given = [each for each in deduction.given if each not in new]
                self.keep_older_rival(deduction, new, mark)
                break
            if not self.knows(mark):
                self.make(mark)
                new.append(mark)
        deduction.found = [] if deduction.absurd else new
        if self.tracing:
            deduction.given = sorted(set(deduction.given), key=self.made.__getitem__)

    def keep_older_rival(self, deduction: Deduction, new: list[int], mark: i64) -> None:
        """Where a deduction trips over its own marks, all that is known of both cells is at fault."""
        if not new:
            return
        for cell in ((mark >> 1) // self.count, (mark >> 1) % self.count):
            for column in range(self.width):
                if column != cell // self.size and cell // self.size < self.matching:
                    deduction.given += [m for m in self.marks_in(cell * self.width + column) if m not in new]

    def make(self, mark: i64) -> None:
        a, b = (mark >> 1) // self.count, (mark >> 1) % self.count
        if self.tracing:
            self.made[mark] = len(self.made)
        if mark & 1 == 0 and self.shape.flags >> (b // self.size) & 1 != 0:
            self.match(a, b + 1, mark)
        elif mark & 1 == 0:
            self.cross(a, b)
        else:
            self.match(a, b, mark)
            if b // self.size < self.matching:
                self.match(b, a, mark)

    def cross(self, a: i64, b: i64) -> None:
        self.masks[a * self.width + b // self.size] &= ~(i64(1) << (b % self.size))
        self.masks[b * self.width + a // self.size] &= ~(i64(1) << (a % self.size))

    def match(self, a: i64, b: i64, mark: i64) -> None:
        column = b // self.size
        row = a * self.width + column
        for other in range(column * self.size, column * self.size + self.named[column]):
            if other != b and self.masks[row] >> (other % self.size) & 1 != 0:
                self.cross(a, other)
                if self.tracing:
                    self.causes[self.mark(a, other, 0)] = mark
        self.masks[row], self.matched[row] = i64(1) << (b % self.size), b

    def is_solved(self, anchor: i64) -> bool:
        for cell in self.cells:
            if self.matched[cell * self.width + anchor] < 0:
                return False
        return len(self.open_shared_rows(self.shape.shown)) == 0

    def open_shared_rows(self, columns: i64) -> list[int]:
        """Those of the entities' names, against so many of the shared columns."""
        rows: list[int] = []
        first = self.shape.lead * self.size
        for column in range(self.matching, self.matching + columns):
            for cell in range(first, first + self.shape.entities):
                if self.matched[cell * self.width + column] < 0:
                    rows.append(cell * self.width + column)
        return rows


def is_cross(mark: int) -> bool:
    return mark & 1 == 0
