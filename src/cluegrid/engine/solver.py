"""Finds solutions: by the kernel's search at first, and by CaDiCaL once that struggles."""

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from cluegrid.engine.cnf import ALWAYS, Cnf
from cluegrid.engine.lowering import Lowering
from cluegrid.engine.network import FALSE, TRUE, is_single
from cluegrid.engine.search import EXHAUSTED, FOUND, Search
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import check_deadline
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution

if TYPE_CHECKING:
    from cluegrid.engine.sat import Sat

COMPILED: Final = not hasattr(is_single, "__code__")
PATIENCE: Final = 10_000  # failures without a solution, before CaDiCaL takes over
SLICE: Final = 500  # nodes between looks at the clock


class Solver:
    """Lists solutions with `next`, or answers queries with `find`.

    No `next` may follow a `find`, nor a `find` a `next` that CaDiCaL answered.
    """

    def __init__(
        self,
        grid: Grid,
        required: tuple[Clue, ...],
        optional: tuple[Clue, ...],
        deadline: float,
        patience: i64 = PATIENCE,
    ) -> None:
        self.lowering = Lowering(grid, required, optional)
        self.network = self.lowering.network
        self.search = Search(self.network)
        self.possible = self.search.consistent
        self.root: i64 = self.network.trail_size
        self.deadline = deadline
        self.patience = patience
        self.decoded = vec[i64]()  # the masks of CaDiCaL's last solution
        self.cnf: Cnf | None = None
        self.sat: Sat | None = None

    def next(self) -> Solution | None:
        """A solution that has not been given yet."""
        if not self.possible:
            return None
        if self.sat is None:
            outcome = self.run_kernel()
            if outcome == FOUND:
                return self.lowering.solution(self.network.masks)
            if outcome == EXHAUSTED:
                return None
            self.hand_over(self.search.explored())
        solution = self.run_sat([])
        if solution is not None:
            self.block([(int(each), int(self.decoded[each])) for each in range(self.network.shown)])
        return solution

    def find(self, holding: list[int], failing: list[int]) -> Solution | None:
        """A solution in which these optional clues, by index, hold and those fail."""
        flags = self.lowering.flags
        banned = [(int(flags[index]), FALSE) for index in holding]
        return self.find_without(banned + [(int(flags[index]), TRUE) for index in failing])

    def held(self) -> list[bool]:
        """Whether each optional clue holds in the solution last found."""
        masks = self.network.masks if self.sat is None else self.decoded
        return [masks[flag] == TRUE for flag in self.lowering.flags]

    def avoid(self, solution: Solution) -> None:
        """From now on, find solutions that differ from this one wherever that comes easily."""
        self.search.avoided = self.lowering.masks(solution)

    def find_without(self, banned: list[tuple[int, int]]) -> Solution | None:
        """A solution in which none of these variables takes the bit beside it."""
        if not self.possible:
            return None
        check_deadline(self.deadline)
        network, search = self.network, self.search
        network.undo(self.root)
        for variable, bit in banned:
            if not network.narrow(variable, ~bit):
                return None
        if self.sat is None:
            search.top = 0
            search.at_solution = False
            search.consistent = network.propagate()
            outcome = self.run_kernel()
            if outcome == FOUND:
                return self.lowering.solution(network.masks)
            if outcome == EXHAUSTED:
                return None
            self.hand_over([])
        return self.run_sat(self.negated(banned))

    def run_kernel(self) -> i64:
        search = self.search
        limit = search.failures + self.patience
        while True:
            outcome = search.run(min(self.patience + 1, i64(SLICE)))
            if outcome == FOUND or outcome == EXHAUSTED or search.failures >= limit:
                return outcome
            check_deadline(self.deadline)

    def hand_over(self, explored: list[list[tuple[int, int]]]) -> None:
        from cluegrid.engine.sat import Sat

        self.network.undo(self.root)
        self.cnf = Cnf(self.network, self.deadline)
        self.sat = Sat(self.cnf.clauses, self.deadline)
        self.cnf.clauses = []
        for choices in explored:
            self.block(choices)

    def negated(self, choices: list[tuple[int, int]]) -> list[int]:
        assert self.cnf is not None
        return [-self.cnf.literal(variable, bit) for variable, bit in choices]

    def block(self, choices: list[tuple[int, int]]) -> None:
        assert self.sat is not None
        self.sat.add([literal for literal in self.negated(choices) if literal != -ALWAYS] or [-ALWAYS])

    def run_sat(self, assumptions: list[int]) -> Solution | None:
        assert self.sat is not None and self.cnf is not None
        model = self.sat.find(assumptions)
        if model is None:
            return None
        self.decoded = self.cnf.decode(model)
        return self.lowering.solution(self.decoded)

    def stats(self) -> dict[str, int]:
        return {
            "nodes": self.search.nodes,
            "failures": self.search.failures,
            "sat_conflicts": 0 if self.sat is None else self.sat.conflicts(),
        }
