"""Drives the techniques to the end, by supposing where it must."""

from collections.abc import Iterator
from copy import copy

from cluegrid.model.clues import Clue, Gap, Relation, Sugar, conditions, conjuncts, leaves, values_in
from cluegrid.model.deadline import check_deadline
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.symmetry import pins_of
from cluegrid.reasoning.arguments import Part, Role
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.cases import Cases
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.forcing import Forcing
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.quota import quota_of
from cluegrid.reasoning.techniques import EASY, HARD, MEDIUM, Reasoner
from cluegrid.reasoning.unlocking import among_places, most_telling
from cluegrid.reasoning.verdicts import is_arithmetic

_SLICE = 200  # deductions between looks at the clock
_TRIED = 24  # suppositions compared, once one has worked, to find a short one


class Deducer:
    """Clues are split at "and" into `parts`. The clues in `beside` only keep it from choosing a symmetry."""

    def __init__(self, puzzle: Puzzle, deadline: float, tracing: bool, beside: tuple[Clue, ...] = ()) -> None:
        self.grid = grid = puzzle._grid
        self.cells = Cells(grid)
        self.deadline = deadline
        self.parts: list[Part] = []
        self.inexact: list[int] = []
        self.supposes_freely = False  # no grade is at stake, so a supposition may stand for a tangle of cases
        self.reasoner = Reasoner(self.cells.board(tracing), [], [])
        self._take([Part(pin, pin, "", "choice") for pin in pins_of(grid, puzzle.clues + beside)])
        for name, clue in zip(puzzle.ids, puzzle.clues, strict=True):
            self._take(parts_of(clue, name, "clue"))

    def assuming(self, parts: list[Part]) -> "Deducer":
        """One that goes on from here with more conditions."""
        other, reasoner = copy(self), self.reasoner
        other.parts, other.inexact = [*self.parts], [*self.inexact]
        other.reasoner = Reasoner(
            reasoner.board.copy(), [*reasoner.clues], [*reasoner.quotas], reasoner.unmarked
        )
        other.supposes_freely = True
        other._take(parts)
        return other

    def _take(self, parts: list[Part]) -> None:
        for index, part in enumerate(parts, len(self.parts)):
            check_deadline(self.deadline)
            cases, is_choice = Cases(self.cells), part.role == "choice"
            quota = None if is_choice else quota_of(part.clue, index, self.cells)
            on_scale = all(isinstance(leaf, Gap | Relation) for leaf in leaves(part.clue))
            technique = "symmetry" if is_choice else "scale" if on_scale else "alternatives"
            self.reasoner.clues.append(
                Options([[]] if quota else cases.of(part.clue, True), self.cells, technique)
            )
            self.reasoner.quotas += [quota] if quota else []
            self.inexact += [] if cases.exact else [index]
        self.parts += parts

    def until_stalled(self, reasoner: Reasoner, anchor: int, hardest: int = HARD) -> list[Deduction]:
        """All that follows without a supposition. With an anchor of -1, a full board is checked too."""
        made: list[Deduction] = []
        while _goes_on(made, reasoner, anchor):
            check_deadline(self.deadline)
            before = len(made)
            reasoner.run(anchor, min(hardest, MEDIUM), _SLICE, made)
            if len(made) == before:
                if hardest < HARD or (hard := self._hard(reasoner)) is None:
                    break
                made.append(hard)
        return made

    def as_a_person_would(self, reasoner: Reasoner, anchor: int) -> Iterator[Deduction]:
        """It needs no harder technique than `until_stalled` does, but picks what is plainest to see."""
        made: list[Deduction] = []
        trial = reasoner.fork()
        is_easy = not _goes_on(self.until_stalled(trial, anchor, EASY), trial, anchor)
        is_eager = self.grid.arrangement != "none" and not is_easy
        while _goes_on(made, reasoner, anchor):
            check_deadline(self.deadline)
            found = (among_places(reasoner) or most_telling(reasoner, only_ticks=True)) if is_eager else None
            found = found or reasoner.step(EASY) or most_telling(reasoner) or reasoner.step(MEDIUM)
            found = found or self._hard(reasoner, is_told=True)
            if found is None:
                return
            made = [found]
            yield found

    def _hard(self, reasoner: Reasoner, is_told: bool = False) -> Deduction | None:
        found = reasoner.subset(2) or reasoner.subset(3) or reasoner.two_clues()
        if found is None and self.inexact:
            search = Forcing(self.cells, self.parts, self.inexact, reasoner.board, self.deadline)
            may_pass = self.supposes_freely or reasoner is not self.reasoner
            found = search.plainest(may_pass) if is_told else search.first()
        if found is not None:
            reasoner.board.apply(found)
        return found

    def to_the_end(self, truths: set[int] | None, absurd: bool = False) -> Iterator[Deduction]:
        """With the `truths` of the one solution, or if the clues are `absurd`, it always gets there."""
        reasoner, anchor = self.reasoner, -1 if absurd else self.cells.anchor
        while True:
            for deduction in self.as_a_person_would(reasoner, anchor):
                yield deduction
                if deduction.absurd:
                    return
            if not absurd and reasoner.board.is_solved(anchor):
                return
            if (supposition := self._suppose(reasoner, truths, nested=absurd or truths is not None)) is None:
                return
            yield supposition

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
        if best:
            plainer = [*self.as_a_person_would(self._supposing(reasoner, mark), -1)]
            chain = (
                min(plainer, chain, key=_length)
                if plainer and plainer[-1].absurd
                else self._refute(reasoner, mark)
            )
        supposition = Deduction("supposition", [], [], [mark ^ 1])
        supposition.supposed, supposition.chain = mark, chain
        reasoner.board.apply(supposition)
        return supposition

    def _refute(self, reasoner: Reasoner, mark: int) -> list[Deduction]:
        """A chain for a false mark that needs suppositions of its own."""
        inner = self._supposing(reasoner, mark)
        chain = [*self.as_a_person_would(inner, -1)]
        while not (chain and chain[-1].absurd):
            supposition = self._suppose(inner, None, nested=True)
            assert supposition is not None  # a full board that breaks no clue would be a solution
            chain += [supposition, *self.as_a_person_would(inner, -1)]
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


def parts_of(whole: Clue, owner: str, role: Role) -> list[Part]:
    """Comparisons of three values, as in "between", are also taken together: they are one clue."""
    clues = [
        clue
        for conjunct in conjuncts(whole)
        for clue in (
            conditions(conjunct)
            if isinstance(conjunct, Sugar) and not is_arithmetic(conjunct)
            else [conjunct]
        )
    ]
    is_linked = (
        len(clues) == 2 and all(isinstance(clue, Gap) for clue in clues) and len({*values_in(whole)}) == 3
    )
    return [Part(clue, whole, owner, role) for clue in clues + [whole] * is_linked]


def _goes_on(made: list[Deduction], reasoner: Reasoner, anchor: int) -> bool:
    return not (made and made[-1].absurd) and (anchor < 0 or not reasoner.board.is_solved(anchor))


def _length(chain: list[Deduction]) -> int:
    """How many of a chain's deductions its contradiction may rest on."""
    needed, length = set(chain[-1].given), 1
    for deduction in reversed(chain[:-1]):
        if not needed.isdisjoint(deduction.found):
            needed.update(deduction.given)
            length += 1
    return length
