"""Drives the techniques to the end, with the solver's help on hidden scales, and by supposing."""

from cluegrid.engine.solver import Solver
from cluegrid.model.clues import Clue, Gap, Relation, Sugar, conditions, conjuncts, leaves
from cluegrid.model.deadline import check_deadline
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.symmetry import pins_of
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.cases import Cases
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.quota import quota_of
from cluegrid.reasoning.techniques import HARD, MEDIUM, Reasoner

_SLICE = 200  # deductions between looks at the clock
_TRIED = 24  # suppositions compared, once one has worked, to find a short one


class Deducer:
    """Clues are split at "and". For each of the `parts`: its whole clue, and that clue's id or None."""

    def __init__(self, puzzle: Puzzle, deadline: float, tracing: bool, marks: tuple[Clue, ...] = ()) -> None:
        self.grid = grid = puzzle._grid
        self.cells = cells = Cells(grid)
        self.deadline = deadline
        pins = pins_of(grid, puzzle.clues + marks)
        owned = [
            (name, clue, part)
            for name, clue in zip(puzzle.ids, puzzle.clues, strict=True)
            for conjunct in conjuncts(clue)
            for part in (conditions(conjunct) if isinstance(conjunct, Sugar) else [conjunct])
        ]
        self.owners: list[str | None] = [*[None] * len(pins), *(name for name, _, _ in owned)]
        self.parts: list[Clue] = [*pins, *(part for _, _, part in owned)]
        self.wholes: list[Clue] = [*pins, *(clue for _, clue, _ in owned)]
        self.inexact: list[int] = []
        options, quotas = [], []
        for index, part in enumerate(self.parts):
            check_deadline(deadline)
            cases = Cases(cells)
            quota = quota_of(part, index, cells) if index >= len(pins) else None
            on_scale = all(isinstance(leaf, Gap | Relation) for leaf in leaves(part))
            technique = "symmetry" if index < len(pins) else "scale" if on_scale else "alternatives"
            options.append(Options([[]] if quota else cases.of(part, True), cells, technique))
            quotas += [quota] if quota else []
            self.inexact += [] if cases.exact else [index]
        self.reasoner = Reasoner(cells.board(tracing), options, quotas)

    def until_stalled(self, reasoner: Reasoner, anchor: int, hardest: int = HARD) -> list[Deduction]:
        """All that follows without a supposition. With an anchor of -1, a full board is checked too."""
        made: list[Deduction] = []
        while not (made and made[-1].absurd) and (anchor < 0 or not reasoner.board.is_solved(anchor)):
            check_deadline(self.deadline)
            before = len(made)
            reasoner.run(anchor, hardest, _SLICE, made)
            if len(made) == before:
                if hardest < HARD or (joint := self._by_solver(reasoner.board)) is None:
                    break
                reasoner.board.apply(joint)
                made.append(joint)
        return made

    def to_the_end(self, truths: set[int] | None, absurd: bool = False) -> list[Deduction]:
        """With the `truths` of the one solution, or if the clues are `absurd`, it always gets there."""
        reasoner, anchor = self.reasoner, -1 if absurd else self.cells.anchor
        made = self.until_stalled(reasoner, anchor)
        while not (made and made[-1].absurd) and (absurd or not reasoner.board.is_solved(anchor)):
            supposition = self._suppose(reasoner, truths, nested=absurd or truths is not None)
            if supposition is None:
                break
            made += [supposition, *self.until_stalled(reasoner, anchor)]
        return made

    def _suppose(self, reasoner: Reasoner, truths: set[int] | None, nested: bool) -> Deduction | None:
        """Only what the solution settles can be picked for being false, and so no hidden category."""
        shared = len(self.grid.shared) if truths is None else self.grid.shown
        guesses = [mark for mark in self._open_marks(reasoner.board, shared) if mark not in (truths or ())]
        best: tuple[int, int, list[Deduction]] | None = None
        for hardest in (MEDIUM, HARD):
            for tried, mark in enumerate(guesses):
                if best and tried >= _TRIED:
                    break
                chain = self.until_stalled(self._supposing(reasoner, mark), -1, hardest)
                if chain and chain[-1].absurd and (best is None or _length(chain) < best[0]):
                    best = (_length(chain), mark, chain)
            if best:
                break
        if best is None and not (nested and guesses):
            return None
        mark, chain = best[1:] if best else (guesses[0], self._refute(reasoner, guesses[0]))
        supposition = Deduction("supposition", [], [], [mark ^ 1])
        supposition.supposed, supposition.chain = mark, chain
        reasoner.board.apply(supposition)
        return supposition

    def _refute(self, reasoner: Reasoner, mark: int) -> list[Deduction]:
        """A chain for a false mark that needs suppositions of its own."""
        inner = self._supposing(reasoner, mark)
        chain = self.until_stalled(inner, -1)
        while not (chain and chain[-1].absurd):
            supposition = self._suppose(inner, None, nested=True)
            assert supposition is not None  # a full board that breaks no clue would be a solution
            chain += [supposition, *self.until_stalled(inner, -1)]
        return chain

    def _supposing(self, reasoner: Reasoner, mark: int) -> Reasoner:
        fork = reasoner.fork()
        fork.board.make(mark)
        return fork

    def _open_marks(self, board: Board, shared: int) -> list[int]:
        """Undecided matches with the anchor and so many shared columns, the narrowest rows first."""
        rows = [cell * board.width + self.cells.anchor for cell in board.cells]
        rows = [row for row in rows if board.matched[row] < 0] + board.open_shared_rows(shared)
        rows.sort(key=lambda row: int(board.masks[row]).bit_count())
        return [cross ^ 1 for row in rows for cross in board.crosses(row, board.masks[row])]

    def _by_solver(self, board: Board) -> Deduction | None:
        """What the clues that have no exact cases rule out: in practice, orders on a hidden scale."""
        if not self.inexact:
            return None
        cells, known, unknown = self.cells, [], []
        for cell in board.cells:
            for row in range(cell * board.width + cell // board.size + 1, (cell + 1) * board.width):
                crosses = board.crosses(row, board.named_bits(row % board.width))
                known += [mark for cross in crosses for mark in (cross, cross ^ 1) if board.knows(mark)]
                unknown += [cross for cross in crosses if not (board.knows(cross) or board.knows(cross ^ 1))]
        required = (*(self.parts[index] for index in self.inexact), *map(cells.clue, known))
        solver = Solver(self.grid, required, tuple(map(cells.clue, unknown)), self.deadline)
        given = [board.causes.get(mark, mark) for mark in known] if board.tracing else []
        deduction = Deduction("clues together", list(self.inexact), given, [])
        deduction.absurd = solver.find([], []) is None
        forced = (mark for index, mark in enumerate(unknown) if solver.find([], [index]) is None)
        deduction.found = (
            [] if deduction.absurd else [mark for mark in [next(forced, None)] if mark is not None]
        )
        return deduction if deduction.absurd or deduction.found else None


def _length(chain: list[Deduction]) -> int:
    """How many of a chain's deductions its contradiction may rest on."""
    needed, length = set(chain[-1].given), 1
    for deduction in reversed(chain[:-1]):
        if not needed.isdisjoint(deduction.found):
            needed.update(deduction.given)
            length += 1
    return length
