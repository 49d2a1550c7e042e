"""Drives the techniques as far as they go without a supposition."""

from collections.abc import Iterator
from copy import copy

from cluegrid.model.clues import Clue, Gap, Relation, Sugar, conditions, conjuncts, leaves, values_in
from cluegrid.model.deadline import check_deadline
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.step import Technique
from cluegrid.model.symmetry import pins_of
from cluegrid.reasoning.arguments import Part, Role
from cluegrid.reasoning.board import Deduction
from cluegrid.reasoning.cases import Cases
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.comparisons import is_arithmetic
from cluegrid.reasoning.forced_marks import Forcing
from cluegrid.reasoning.options import Options
from cluegrid.reasoning.priorities import among_places, most_telling
from cluegrid.reasoning.quota import quota_of
from cluegrid.reasoning.techniques import EASY, HARD, MEDIUM, Reasoner

SLICE = 200  # deductions between looks at the clock


class Deducer:
    """Clues are split at "and" into `parts`. The clues in `beside` only keep it from choosing a symmetry."""

    def __init__(self, puzzle: Puzzle, deadline: float, tracing: bool, beside: tuple[Clue, ...] = ()) -> None:
        self.grid = grid = grid_of(puzzle)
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
            technique: Technique = "symmetry" if is_choice else "scale" if on_scale else "alternatives"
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
            reasoner.run(anchor, min(hardest, MEDIUM), SLICE, made)
            if len(made) == before:
                if hardest < HARD or (hard := self.hard(reasoner)) is None:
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
            found = found or self.hard(reasoner, is_told=True)
            if found is None:
                return
            made = [found]
            yield found

    def hard(self, reasoner: Reasoner, is_told: bool = False) -> Deduction | None:
        found = reasoner.subset(2) or reasoner.subset(3) or reasoner.two_clues()
        if found is None and self.inexact:
            search = Forcing(self.cells, self.parts, self.inexact, reasoner.board, self.deadline)
            may_pass = self.supposes_freely or reasoner is not self.reasoner
            found = search.plainest(may_pass) if is_told else search.first()
        if found is not None:
            reasoner.board.apply(found)
        return found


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
