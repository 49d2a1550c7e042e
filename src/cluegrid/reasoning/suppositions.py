"""Goes on where the techniques stall, by the supposition that is shortest for what it unlocks."""

from collections.abc import Iterator
from itertools import islice

from cluegrid.engine.probes import probes
from cluegrid.model.deadline import check_deadline
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.deducer import SLICE, Deducer
from cluegrid.reasoning.priorities import LARGE
from cluegrid.reasoning.techniques import Reasoner

_COMPARED = 24  # suppositions, once one has worked
_TRIED_IF_LARGE = 3
_UNLOCKING = 0.5  # how much what a supposition unlocks counts, against its length


def to_the_end(deducer: Deducer, truths: set[int] | None, absurd: bool = False) -> Iterator[Deduction]:
    """With the `truths` of the one solution, or if the clues are `absurd`, it always gets there."""
    return _Supposer(deducer).onwards(deducer.reasoner, truths, absurd)


class _Supposer:
    def __init__(self, deducer: Deducer) -> None:
        self.deducer = deducer
        self.cells = deducer.cells
        self.is_large = deducer.cells.count > LARGE

    def onwards(self, reasoner: Reasoner, truths: set[int] | None, absurd: bool) -> Iterator[Deduction]:
        anchor = -1 if absurd else self.cells.anchor
        while True:
            for deduction in self.deducer.as_a_person_would(reasoner, anchor):
                yield deduction
                if deduction.absurd:
                    return
            if not absurd and reasoner.board.is_solved(anchor):
                return
            if (supposition := self._suppose(reasoner, truths, nested=absurd or truths is not None)) is None:
                assert not absurd  # a full board that breaks no clue would be a solution
                return
            yield supposition

    def _suppose(self, reasoner: Reasoner, truths: set[int] | None, nested: bool) -> Deduction | None:
        """Only what the solution settles can be picked for being false, and so no hidden category."""
        grid, board = self.cells.grid, reasoner.board
        marks = self._open_marks(board, len(grid.shared) if truths is None else grid.shown)
        guesses = self._by_promise(board, [mark for mark in marks if mark not in (truths or ())])
        best = self._shortest(reasoner, guesses, False) or self._shortest(reasoner, guesses, True)
        if best is None and not (nested and guesses):
            return None
        mark, chain = best or (next(iter(guesses)), [])
        if not (chain and self.is_large):
            told = [*self.onwards(_supposing(reasoner, mark), None, absurd=True)]
            is_plainer = not chain or any(each.chain for each in told) or _length(told) <= _length(chain)
            chain = told if is_plainer else chain
        supposition = Deduction("supposition", [], [], [mark ^ 1])
        supposition.supposed, supposition.chain = mark, chain
        board.apply(supposition)
        return supposition

    def _shortest(
        self, reasoner: Reasoner, guesses: dict[int, float], is_hard: bool
    ) -> tuple[int, list[Deduction]] | None:
        found: list[tuple[int, list[Deduction]]] = []
        for tried, mark in enumerate(islice(guesses, _TRIED_IF_LARGE if self.is_large else None)):
            if found and (self.is_large or tried >= _COMPARED):
                break
            chain = self._chain(_supposing(reasoner, mark), is_hard)
            found += [(mark, chain)] if chain and chain[-1].absurd else []
        return min(found, key=lambda pair: _length(pair[1]) / guesses[pair[0]], default=None)

    def _chain(self, reasoner: Reasoner, is_hard: bool) -> list[Deduction]:
        if is_hard:
            return self.deducer.until_stalled(reasoner, -1)
        chain: list[Deduction] = []
        while not (chain and chain[-1].absurd):
            check_deadline(self.deducer.deadline)
            before = len(chain)
            reasoner.rush(SLICE, chain)
            if len(chain) < before + SLICE:
                break
        return chain

    def _open_marks(self, board: Board, shared: int) -> list[int]:
        """Undecided ticks with the anchor and so many shared columns, the narrowest rows first."""
        rows = [cell * board.width + self.cells.anchor for cell in board.cells]
        rows = [row for row in rows if board.matched[row] < 0] + board.open_shared_rows(shared)
        rows.sort(key=lambda row: int(board.masks[row]).bit_count())
        return [cross ^ 1 for row in rows for cross in board.crosses(row, board.masks[row])]

    def _by_promise(self, board: Board, marks: list[int]) -> dict[int, float]:
        """Those that fail soonest and unlock most come first, each with a weight for what it unlocks.

        The engine's propagation is far quicker than the pencil grid's, and nearly as strong.
        """
        cells, deducer = self.cells, self.deducer
        columns = [cells.anchor, *range(cells.matching, board.width)]
        rows = [cell * board.width + c for cell in board.cells for c in columns if c != cell // board.size]
        crossed = {row: board.named_bits(row % board.width) & ~board.masks[row] for row in rows}
        known = [cells.clue(mark) for row, bits in crossed.items() for mark in board.crosses(row, bits)]
        required = (*(part.clue for part in deducer.parts), *known)
        found = dict(
            zip(
                marks,
                probes(cells.grid, required, tuple(map(cells.clue, marks)), deducer.deadline),
                strict=True,
            )
        )
        weights = {mark: (1 + probe.if_not) ** _UNLOCKING for mark, probe in found.items()}

        def rank(mark: int) -> tuple[bool, float]:
            fails, if_so, if_not = found[mark]
            return not fails, if_so / weights[mark] if fails else -if_so * if_not

        return {mark: weights[mark] for mark in sorted(marks, key=rank)}


def _supposing(reasoner: Reasoner, mark: int) -> Reasoner:
    fork = reasoner.fork()
    fork.board.make(mark)
    return fork


def _length(chain: list[Deduction]) -> int:
    """How many of a chain's deductions its contradiction may rest on."""
    needed, length = set(chain[-1].given), 1
    for deduction in reversed(chain[:-1]):
        if not needed.isdisjoint(deduction.found):
            needed.update(deduction.given)
            length += 1
    return length
