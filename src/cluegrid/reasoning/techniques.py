"""The techniques of the pencil grid, and the one loop that tries them, cheapest first."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.engine.network import bit_count, bit_index, is_single
from cluegrid.model.step import Technique
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.quota import Quota

EASY: Final = 0
MEDIUM: Final = 1
HARD: Final = 2
EXPERT: Final = 3
LEVELS: Final[dict[Technique, int]] = {
    "symmetry": EASY,
    "clue": EASY,
    "last cell": EASY,
    "carry match": EASY,
    "carry mismatch": EASY,
    "group full": EASY,
    "only these left": EASY,
    "scale": MEDIUM,
    "alternatives": MEDIUM,
    "nothing in common": MEDIUM,
    "pair": HARD,
    "triple": HARD,
    "clues together": HARD,
    "supposition": EXPERT,
}
MOST_JOINT_CASES: Final = 2_000  # of two clues, that a person could take together


class Reasoner:
    def __init__(self, board: Board, clues: list[Options], quotas: list[Quota], unmarked: i64 = 0) -> None:
        self.board = board
        self.clues = clues
        self.quotas = quotas
        self.unmarked = unmarked  # the first clue whose direct marks are still to be made

    def fork(self) -> "Reasoner":
        return Reasoner(self.board.copy(), self.clues, self.quotas, self.unmarked)

    def step(self, hardest: i64) -> Deduction | None:
        """Make the easiest deduction there is."""
        found = self.direct_marks()
        for lowest in (self.board.matching - 1, 0):  # first the positions, where there are any
            found = found or self.carry(True, lowest) or self.last_cell(lowest) or self.carry(False, lowest)
        for quota in self.quotas:
            found = found or quota.deduction(self.board)
        if found is None and hardest >= MEDIUM:
            found = self.remaining_cases() or self.nothing_in_common()
        if found is None and hardest >= HARD:
            found = self.subset(2) or self.subset(3) or self.two_clues()
        if found is not None:
            self.board.apply(found)
        return found

    def among_places(self) -> Deduction | None:
        """A routine deduction about positions, which a person looks at before the rest of the grid."""
        places = self.board.matching - 1
        return (
            self.direct_marks()
            or self.carry(True, places)
            or self.last_cell(places)
            or self.carry(False, places)
        )

    def rush(self, most: i64, made: list[Deduction]) -> None:
        """As `run` to a contradiction, but clues come before the rest of the grid, which is slow to scan."""
        for _ in range(most):
            found = self.among_places() or self.remaining_cases()
            if found is not None:
                self.board.apply(found)
            elif (found := self.step(MEDIUM)) is None:
                return
            made.append(found)
            if found.absurd:
                return

    def run(self, anchor: i64, hardest: i64, most: i64, made: list[Deduction]) -> None:
        """Add up to `most` deductions to `made`; stop when solved (anchor ≥ 0), stalled or absurd."""
        for _ in range(most):
            found = None if anchor >= 0 and self.board.is_solved(anchor) else self.step(hardest)
            if found is None:
                return
            made.append(found)
            if found.absurd:
                return

    def direct_marks(self) -> Deduction | None:
        while self.unmarked < len(self.clues):
            options = self.clues[self.unmarked]
            self.unmarked += 1
            every = vec[i64]([case * len(options.rows) for case in range(options.cases)])
            technique: Technique = "symmetry" if options.technique == "symmetry" else "clue"
            found = self.common_to(options, every, Deduction(technique, [self.unmarked - 1], [], []))
            if found is not None:
                return found
        return None

    def common_to(self, options: Options, starts: vec[i64], deduction: Deduction) -> Deduction | None:
        """The deduction, with the new marks that all these cases share; None if there are none."""
        board = self.board
        deduction.absurd = len(starts) == 0
        for at in range(i64(len(options.rows) if len(starts) > 0 else 0)):
            row, allowed = options.rows[at], options.union(starts, at)
            named = board.named_bits(row % board.width)
            if is_single(allowed) and allowed & named != 0:
                cell = row % board.width * board.size + bit_index(allowed)
                if board.matched[row] != cell:
                    deduction.found.append(board.mark(row // board.width, cell, 1))
            elif board.masks[row] & named & ~allowed != 0:
                deduction.found += board.crosses(row, board.masks[row] & named & ~allowed)
        return deduction if deduction.found or deduction.absurd else None

    def known_of(self, options: Options) -> list[int]:
        return [mark for row in options.rows for mark in self.board.marks_in(row)]

    def last_cell(self, lowest: i64) -> Deduction | None:
        board = self.board
        for column in range(board.width - 1, -1, -1):
            for cell in board.cells:
                if column < lowest and cell // board.size < lowest:
                    continue
                row = cell * board.width + column
                if board.matched[row] < 0 and board.is_whole(column) and is_single(board.masks[row]):
                    deduction = Deduction("last cell", [], board.marks_in(row), [])
                    deduction.absurd = board.masks[row] == 0
                    if not deduction.absurd:
                        deduction.found.append(
                            board.mark(cell, column * board.size + bit_index(board.masks[row]), 1)
                        )
                    return deduction
        return None

    def carry(self, matches: bool, lowest: i64) -> Deduction | None:
        """What is true of a value is true of the value that it goes with."""
        board, width = self.board, self.board.width
        for column in range(width - 1, lowest - 1, -1):
            for cell in board.cells:
                row = cell * width + column
                for through in range(board.matching - 1, -1, -1):
                    partner = board.matched[cell * width + through]
                    if partner < 0 or partner == cell or through == column or column == cell // board.size:
                        continue
                    source = partner * width + column
                    if matches and board.matched[source] >= 0 and board.matched[row] != board.matched[source]:
                        found = [board.mark(cell, board.matched[source], 1)]
                    elif (
                        not matches
                        and board.masks[row] & ~board.masks[source] & board.named_bits(column) != 0
                    ):
                        found = board.crosses(
                            row, board.masks[row] & ~board.masks[source] & board.named_bits(column)
                        )
                    else:
                        continue
                    given = board.marks_in(cell * width + through) + board.marks_in(source)
                    return Deduction("carry match" if matches else "carry mismatch", [], given, found)
        return None

    def remaining_cases(self) -> Deduction | None:
        for index, options in enumerate(self.clues):
            fitting = options.fitting(self.board.masks)
            if len(fitting) < options.cases:
                found = self.common_to(options, fitting, Deduction(options.technique, [index], [], []))
                if found is not None:
                    found.given = self.known_of(options)
                    return found
        return None

    def nothing_in_common(self) -> Deduction | None:
        """Two values with no possible partner in common, in some third category, are two entities."""
        board, width = self.board, self.board.width
        for a in board.cells:
            for b in board.cells:
                if (
                    b // board.size <= a // board.size
                    or board.masks[a * width + b // board.size] >> (b % board.size) & 1 == 0
                ):
                    continue
                for column in range(width):
                    if board.masks[a * width + column] & board.masks[b * width + column] == 0:
                        given = board.marks_in(a * width + column) + board.marks_in(b * width + column)
                        return Deduction("nothing in common", [], given, [board.mark(a, b, 0)])
        return None

    def subset(self, count: i64) -> Deduction | None:
        """So many values that share just so many partners leave those to no other."""
        board = self.board
        for source in range(board.matching):
            for column in range(board.matching):
                rows = vec[i64]()
                for cell in range(source * board.size, source * board.size + board.named[source]):
                    row = cell * board.width + column
                    is_named = board.masks[row] & ~board.named_bits(column) == 0
                    if board.matched[row] < 0 and is_named and bit_count(board.masks[row]) <= count:
                        rows = append(rows, row)
                found = self.subset_among(rows, vec[i64](), 0, count) if len(rows) >= count else None
                if found is not None:
                    return found
        return None

    def subset_among(self, rows: vec[i64], chosen: vec[i64], shared: i64, count: i64) -> Deduction | None:
        board = self.board
        if len(chosen) < count:
            for at in range(i64(len(rows))):
                wider = shared | board.masks[rows[at]]
                if bit_count(wider) <= count:
                    found = self.subset_among(rows[at + 1 :], append(chosen[:], rows[at]), wider, count)
                    if found is not None:
                        return found
            return None
        source, column = chosen[0] // board.width // board.size, chosen[0] % board.width
        crosses: list[int] = []
        for cell in range(source * board.size, source * board.size + board.named[source]):
            row = cell * board.width + column
            if row not in chosen:
                crosses += board.crosses(row, board.masks[row] & shared)
        given = [mark for row in chosen for mark in board.marks_in(row)]
        return Deduction("pair" if count == 2 else "triple", [], given, crosses) if crosses else None

    def two_clues(self) -> Deduction | None:
        """Drop each case of one clue that no case of another can go with."""
        fitting = [Fitting(options, self.board) for options in self.clues]
        for first, mine in enumerate(fitting):
            for second, theirs in enumerate(fitting):
                joint = len(mine.starts) * len(theirs.starts)
                if (
                    first == second
                    or "symmetry" in (mine.options.technique, theirs.options.technique)  # a choice is no clue
                    or len(mine.starts) < 2
                    or len(theirs.starts) < 2
                    or joint > MOST_JOINT_CASES
                ):
                    continue
                kept = mine.compatible_with(theirs, self.board)
                if len(kept) < len(mine.starts):
                    found = self.common_to(
                        mine.options, kept, Deduction("clues together", sorted([first, second]), [], [])
                    )
                    if found is not None:
                        found.given = self.known_of(mine.options) + self.known_of(theirs.options)
                        return found
        return None


class Fitting:
    """The cases of a clue that the board still allows."""

    def __init__(self, options: Options, board: Board) -> None:
        self.options = options
        self.starts = options.fitting(board.masks)

    def compatible_with(self, other: "Fitting", board: Board) -> vec[i64]:
        meetings = vec[i64]()  # pairs of rows against one column, whose cells are one or rivals
        for at in range(i64(len(self.options.rows))):
            for other_at in range(i64(len(other.options.rows))):
                mine, theirs = self.options.rows[at], other.options.rows[other_at]
                if (
                    mine % board.width == theirs % board.width
                    and mine // board.width // board.size == theirs // board.width // board.size
                ):
                    meetings = append(append(meetings, at), other_at)
        kept = vec[i64]()
        for start in self.starts:
            for other_start in other.starts:
                if self.agree(start, other, other_start, meetings, board):
                    kept = append(kept, start)
                    break
        return kept

    def agree(self, start: i64, other: "Fitting", other_start: i64, meetings: vec[i64], board: Board) -> bool:
        for pair in range(i64(0), i64(len(meetings)), 2):
            row, other_row = self.options.rows[meetings[pair]], other.options.rows[meetings[pair + 1]]
            mine = self.options.masks[start + meetings[pair]] & board.masks[row]
            theirs = other.options.masks[other_start + meetings[pair + 1]] & board.masks[other_row]
            is_named = mine & ~board.named_bits(row % board.width) == 0
            if (
                (mine & theirs == 0)
                if row == other_row
                else (mine == theirs and is_single(mine) and is_named and row % board.width < board.matching)
            ):
                return False
        return True
