"""Depth-first search over a network, in slices that can be resumed."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.engine.network import Network, bit_count, is_single

FOUND: Final = 0
EXHAUSTED: Final = 1
PAUSED: Final = 2

# A choice is four numbers in `choices`: variable, bit, trail size before it, and its state.
TRYING: Final = 0
REFUTED: Final = 1  # every solution with that bit, under the choices before it, has been given


class Search:
    """Gives each assignment of the shown variables once, with one witness for the other variables."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.choices = vec[i64](capacity=64)
        self.top: i64 = 0
        self.consistent = not network.contradictory and network.propagate()
        self.at_solution = False
        self.avoided = vec[i64]()  # for each shown variable, a bit to try last; may be empty
        self.nodes: i64 = 0
        self.failures: i64 = 0

    def run(self, budget: i64) -> i64:
        """Search on for at most `budget` nodes. After FOUND, the masks hold the solution."""
        network = self.network
        if self.at_solution:
            # Another witness for the same cells would be the same solution.
            while self.top > 0 and self.choices[self.top - 4] >= network.shown:
                self.top -= 4
            self.at_solution = self.consistent = False
        limit = self.nodes + budget
        while self.nodes < limit:
            if self.consistent:
                variable = self.pick()
                if variable < 0:
                    self.at_solution = True
                    return FOUND
                self.consistent = self.try_first_bit(variable)
            else:
                while self.top > 0 and self.choices[self.top - 1] == REFUTED:
                    self.top -= 4
                if self.top == 0:
                    return EXHAUSTED
                self.consistent = self.refute_last_choice()
            self.nodes += 1
            if not self.consistent:
                self.failures += 1
        return PAUSED

    def pick(self) -> i64:
        """The open variable with the fewest bits for its weight; helpers only after all others."""
        network = self.network
        best: i64 = -1
        best_count: i64 = 1
        best_weight: i64 = 0
        for cell in range(network.shown):
            mask = network.masks[cell]
            if not is_single(mask):
                count, weight = bit_count(mask), network.weights[cell]
                if count * best_weight < best_count * weight:
                    best, best_count, best_weight = cell, count, weight
        if best < 0:
            for helper in range(network.shown, i64(len(network.masks))):
                if not is_single(network.masks[helper]):
                    return helper
        return best

    def try_first_bit(self, variable: i64) -> bool:
        network = self.network
        mask = network.masks[variable]
        if variable < len(self.avoided):
            mask &= ~self.avoided[variable]
        if self.top == len(self.choices):
            self.choices = append(append(append(append(self.choices, 0), 0), 0), 0)
        self.choices[self.top] = variable
        self.choices[self.top + 1] = mask & -mask
        self.choices[self.top + 2] = network.trail_size
        self.choices[self.top + 3] = TRYING
        self.top += 4
        return network.narrow(variable, mask & -mask) and network.propagate()

    def refute_last_choice(self) -> bool:
        network, last = self.network, self.top - 4
        network.undo(self.choices[last + 2])
        self.choices[last + 3] = REFUTED
        return network.narrow(self.choices[last], ~self.choices[last + 1]) and network.propagate()

    def explored(self) -> list[list[tuple[int, int]]]:
        """What a paused search has finished with, as lists of (cell, bit) that need no visit."""
        path: list[tuple[int, int]] = []
        done: list[list[tuple[int, int]]] = []
        for at in range(i64(0), self.top, 4):
            if self.choices[at] >= self.network.shown:
                break
            choice = (int(self.choices[at]), int(self.choices[at + 1]))
            if self.choices[at + 3] == REFUTED:
                done.append([*path, choice])
            else:
                path.append(choice)
        return done
