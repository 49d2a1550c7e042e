"""What the clues that have no exact cases rule out, by the solver: mostly orders on a hidden scale."""

from collections.abc import Iterator
from itertools import islice

from cluegrid.engine.possibility import Possibilities
from cluegrid.reasoning.arguments import Part
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.knowledge import Knowledge
from cluegrid.reasoning.prover import Prover

_COMPARED = 16  # crosses, for the one with the shortest proof
_EFFORT = 100  # lines tried for each
_LONGEST = 30  # clauses in a proof, past which a supposition reads better


class Forcing:
    def __init__(
        self, cells: Cells, parts: list[Part], inexact: list[int], board: Board, deadline: float
    ) -> None:
        self.cells, self.board, self.inexact, self.deadline = cells, board, inexact, deadline
        self.parts = [parts[index] for index in inexact]
        self.known: list[int] = []
        self.unknown: list[int] = []
        for cell in board.cells:
            for row in range(cell * board.width + cell // board.size + 1, (cell + 1) * board.width):
                crosses = board.crosses(row, board.named_bits(row % board.width))
                self.known += [mark for cross in crosses for mark in (cross, cross ^ 1) if board.knows(mark)]
                self.unknown += [
                    cross for cross in crosses if not (board.knows(cross) or board.knows(cross ^ 1))
                ]
        required = (*(part.clue for part in self.parts), *map(cells.clue, self.known))
        self.possible = Possibilities(cells.grid, required, tuple(map(cells.clue, self.unknown)), deadline)

    def _findings(self) -> Iterator[list[int]]:
        """Each cross that is forced; or no mark, for a contradiction."""
        if not self.possible.any:
            yield []
            return
        yield from ([mark] for index, mark in enumerate(self.unknown) if self.possible.must(index))

    def _deduction(self, found: list[int] | None) -> Deduction | None:
        if found is None:
            return None
        given = [self.board.causes.get(mark, mark) for mark in self.known] if self.board.tracing else []
        deduction = Deduction("clues together", [*self.inexact], given, found)
        deduction.absurd = not found
        return deduction

    def first(self) -> Deduction | None:
        return self._deduction(next(self._findings(), None))

    def plainest(self, may_pass: bool) -> Deduction | None:
        """If it `may_pass`, it gives only what has a short proof, while there is a cell to suppose."""
        findings, knowledge = [*islice(self._findings(), _COMPARED)], Knowledge(self.cells)
        for mark in self.board.made if findings else ():
            knowledge.add(mark)
        prover = Prover(knowledge, [], self.deadline)
        for depth in (0, 1):
            proofs = [
                (proof.size, found)
                for found in findings
                if (proof := prover.proof(self.parts, found, depth, _EFFORT))
            ]
            if proofs and (min(proofs)[0] <= _LONGEST or not may_pass):
                return self._deduction(min(proofs)[1])
        is_open = not self.board.is_solved(self.cells.anchor)
        return None if may_pass and is_open else self._deduction(next(iter(findings), None))
