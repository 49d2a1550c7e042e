"""The pencil grid: what is crossed, what is matched, and when each mark was made."""

from librt.vecs import vec
from mypy_extensions import i64

from cluegrid.engine.network import bit_index


class Deduction:
    """Marks `found` from `clues` (by index) and `given` marks; or, if `absurd`, a contradiction."""

    def __init__(self, technique: str, clues: list[int], given: list[int], found: list[int]) -> None:
        self.technique = technique
        self.clues = clues
        self.given = given
        self.found = found
        self.absurd = False
        self.supposed = -1
        self.chain: list[Deduction] = []
        self.folded: list[Deduction] = []


class Board:
    """Where a column has unnamed values, one more bit stands for them, and only a match clears it."""

    def __init__(self, size: i64, named: list[int], tracing: bool) -> None:
        self.size = size
        self.named = vec[i64](named)
        self.width: i64 = len(named)
        self.count: i64 = size * self.width
        self.tracing = tracing
        self.masks = vec[i64]([0] * (self.count * self.width))
        self.matched = vec[i64]([-1] * (self.count * self.width))  # for each row, the cell it goes with
        self.cells = vec[i64]([c * size + i for c in range(self.width) for i in range(named[c])])
        self.made: dict[int, int] = {}  # each mark, with its place in time
        self.causes: dict[int, int] = {}  # each routine cross, with the match that made it
        for cell in self.cells:
            for column in range(self.width):
                self.masks[cell * self.width + column] = (i64(1) << min(size, self.named[column] + 1)) - 1
            self.masks[cell * self.width + cell // size] = i64(1) << (cell % size)
            self.matched[cell * self.width + cell // size] = cell

    def copy(self) -> "Board":
        board = Board(self.size, list(self.named), self.tracing)
        board.masks, board.matched = self.masks[:], self.matched[:]
        board.made, board.causes = dict(self.made), dict(self.causes)
        return board

    def mark(self, a: i64, b: i64, same: i64) -> int:
        return (min(a, b) * self.count + max(a, b)) * 2 + same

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
                if column != cell // self.size:
                    deduction.given += [m for m in self.marks_in(cell * self.width + column) if m not in new]

    def make(self, mark: i64) -> None:
        a, b = (mark >> 1) // self.count, (mark >> 1) % self.count
        if self.tracing:
            self.made[mark] = len(self.made)
        if mark & 1 == 0:
            self.cross(a, b)
        else:
            self.match(a, b, mark)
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
        for cell in self.cells:  # noqa: SIM110 (mypyc compiles the loop, but not a generator)
            if self.matched[cell * self.width + anchor] < 0:
                return False
        return True


def is_cross(mark: int) -> bool:
    return mark & 1 == 0
