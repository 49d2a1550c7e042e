"""Which of some claims can hold, and which can fail."""

from cluegrid.engine.solver import Solver
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid


class Possibilities:
    """Each solution found settles one side of every claim, which saves most of the searches."""

    def __init__(
        self, grid: Grid, clues: tuple[Clue, ...], claims: tuple[Clue, ...], deadline: float
    ) -> None:
        self.solver = Solver(grid, clues, claims, deadline)
        self.holding = [False] * len(claims)
        self.failing = [False] * len(claims)
        self.any = self.search([], [])

    def search(self, holding: list[int], failing: list[int]) -> bool:
        if self.solver.find(holding, failing) is None:
            return False
        for at, holds in enumerate(self.solver.held()):
            (self.holding if holds else self.failing)[at] = True
        return True

    def could(self, claim: int) -> bool:
        return self.holding[claim] or self.search([claim], [])

    def must(self, claim: int) -> bool:
        return not (self.failing[claim] or self.search([], [claim]))

    def fitting(self, modality: str) -> list[bool]:
        """Whether each claim must, could or cannot hold, as asked."""
        claims = range(len(self.holding))
        if modality == "must":
            return [self.must(claim) for claim in claims]
        return [self.could(claim) == (modality == "could") for claim in claims]
