"""Says whether a subset of one pool of clues has just one solution, without lowering the clues again."""

from math import inf

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.engine.lowering import Lowering
from cluegrid.engine.search import EXHAUSTED, FOUND, Search
from cluegrid.engine.solver import PATIENCE, Solver
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid


class Subsets:
    """The pool must have a solution. Each clue's arcs and masks are kept apart, and linked in when wanted."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # Which of a circle's turns count as one depends on the clues, so those are lowered afresh.
        self.is_kept = grid.arrangement != "circle"
        self.lowering = Lowering(grid, (), ())
        self.network = self.lowering.network
        self.root: i64 = self.network.trail_size
        self.clues: list[Clue] = []
        self.sources = vec[i64]()  # of each arc
        self.limits = vec[i64]()  # pairs: a variable, the mask that a clue leaves it
        self.starts = vec[i64]([0, 0])  # for each clue, and one more: its first arc, its first limit

    def add(self, clue: Clue) -> None:
        self.clues.append(clue)
        if not self.is_kept:
            return
        network = self.network
        network.undo(self.root)
        self.unlink()
        self.lowering.helpers.clear()
        self.lowering.post(clue, True)
        while 4 * len(self.sources) < len(network.arcs):
            self.sources = append(self.sources, 0)
        for variable in range(i64(len(network.first_arc))):
            arc = network.first_arc[variable]
            while arc >= 0:
                self.sources[arc // 4] = variable
                arc = network.arcs[arc + 3]
        for at in range(self.root, network.trail_size, 2):
            self.limits = append(append(self.limits, network.trail[at]), network.masks[network.trail[at]])
        self.starts = append(append(self.starts, len(self.sources)), len(self.limits))

    def unlink(self) -> None:
        for variable in range(i64(len(self.network.first_arc))):
            self.network.first_arc[variable] = -1

    def is_unique(self, chosen: list[int]) -> bool:
        """`chosen` are places in the order in which the clues were added."""
        if self.is_kept:
            search = self.search_with(chosen)
            if search.run(PATIENCE) == FOUND:
                outcome = search.run(PATIENCE)
                if outcome == FOUND or outcome == EXHAUSTED:
                    return outcome == EXHAUSTED
        solver = Solver(self.grid, tuple([self.clues[at] for at in chosen]), (), inf)
        return solver.next() is not None and solver.next() is None

    def search_with(self, chosen: list[int]) -> Search:
        network = self.network
        network.undo(self.root)
        self.unlink()
        for clue in chosen:
            at: i64 = 2 * clue
            for arc in range(self.starts[at], self.starts[at + 2]):
                source = self.sources[arc]
                network.arcs[4 * arc + 3] = network.first_arc[source]
                network.first_arc[source] = 4 * arc
                network.enqueue(source)
            for limit in range(self.starts[at + 1], self.starts[at + 3], 2):
                network.narrow(self.limits[limit], self.limits[limit + 1])
        for change in range(i64(0), self.root, 2):
            network.enqueue(network.trail[change])
        return Search(network)
