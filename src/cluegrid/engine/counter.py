"""Counts a network's solutions without listing them.

A value that nothing constrains any more is a factor. What is left falls into independent parts,
whose counts multiply; a part is counted by branching on one cell, and remembered.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.engine.network import (
    EITHER,
    ELEMENT,
    HEADER,
    TALLY,
    WAKE,
    Network,
    bit_count,
    bit_index,
    is_single,
    support,
)
from cluegrid.model.deadline import check_deadline

STEPS: Final = 40_000_000  # variables looked at
MEMORY: Final = 200_000_000  # bytes of remembered parts
ENTRY_BYTES: Final = 150  # what one remembered part costs besides its key
DEEPEST: Final = 300  # branchings, to stay inside Python's recursion limit
LOOK_EVERY: Final = 5_000  # steps between looks at the clock


class Counter:
    """If `exact` is false after `count`, the budget ran out and the result is a lower bound."""

    def __init__(self, network: Network, deadline: float, steps: i64 = STEPS) -> None:
        self.network = network
        self.deadline = deadline
        self.budget = steps
        self.steps: i64 = 0
        self.next_look: i64 = LOOK_EVERY
        self.memory: i64 = 0
        self.exact = True
        self.known: dict[bytes, int] = {}
        variables = len(network.masks)
        self.leaders = vec[i64]([0] * variables)  # union-find, redone at each node
        self.ties = vec[i64]([0] * variables)  # live constraints on each variable, likewise
        self.tallies = vec[i64]([-1] * variables)  # the rule that counts each flag
        for rule in network.rule_starts:
            if network.rules[rule] == TALLY:
                for at in range(rule + HEADER, rule + HEADER + network.rules[rule + 2]):
                    self.tallies[network.rules[at]] = rule

    def count(self) -> int:
        network = self.network
        if network.contradictory or not network.propagate():
            return 0
        return self.count_rest(vec[i64](range(len(network.masks))), 0)

    def count_rest(self, variables: vec[i64], depth: i64) -> int:
        """The ways to fix those of the variables, in rising order, that are still open."""
        remaining = vec[i64](capacity=len(variables))
        for variable in variables:
            if not is_single(self.network.masks[variable]):
                remaining = append(remaining, variable)
                self.leaders[variable] = variable
                self.ties[variable] = 0
        self.spend(len(variables))
        for variable in remaining:
            self.tie_to_neighbours(variable)
        total = 1
        start: i64 = 0
        while start < len(remaining) and remaining[start] < self.network.cells:
            end = start
            limit = (remaining[start] // self.network.size + 1) * self.network.size
            while end < len(remaining) and remaining[end] < limit:
                end += 1
            total *= self.factor_out_free(remaining, start, end)
            start = end
        for at in range(start, i64(len(remaining))):
            if remaining[at] < self.network.shown and self.ties[remaining[at]] == 0:
                total *= int(bit_count(self.network.masks[remaining[at]]))
        if total == 0:
            return 0
        for part in self.parts(remaining):
            total *= self.count_part(part, depth)
            if total == 0:
                break
        return total

    def spend(self, steps: i64) -> None:
        self.steps += steps
        if self.steps > self.next_look:
            self.next_look = self.steps + LOOK_EVERY
            check_deadline(self.deadline)

    def leader(self, variable: i64) -> i64:
        while self.leaders[variable] != variable:
            self.leaders[variable] = self.leaders[self.leaders[variable]]
            variable = self.leaders[variable]
        return variable

    def join(self, first: i64, second: i64) -> None:
        self.leaders[self.leader(second)] = self.leader(first)

    def tie_to_neighbours(self, variable: i64) -> None:
        network = self.network
        arc = network.first_arc[variable]
        while arc >= 0:
            if network.arcs[arc + 1] != WAKE:
                if self.arc_is_live(variable, arc):
                    self.ties[variable] += 1
                    self.join(variable, network.arcs[arc])
            elif self.rule_is_live(network.arcs[arc + 2]):
                involved = self.involved(network.arcs[arc + 2])
                self.steps += len(involved)
                if variable in involved:
                    self.ties[variable] += 1
                    for other in involved:
                        if not is_single(network.masks[other]):
                            self.join(variable, other)
            arc = network.arcs[arc + 3]

    def arc_is_live(self, source: i64, arc: i64) -> bool:
        """Whether some places of the two ends would still break it."""
        network = self.network
        target, places = network.masks[network.arcs[arc]], network.masks[source]
        while places != 0:
            bit = places & -places
            if target & ~support(network.arcs[arc + 1], network.arcs[arc + 2], bit, network.full):
                return True
            places ^= bit
        return False

    def rule_is_live(self, rule: i64) -> bool:
        network = self.network
        if network.rules[rule] == ELEMENT:
            index, result = network.rules[rule + HEADER], network.rules[rule + HEADER + 1]
            return not (is_single(network.masks[index]) and is_single(network.masks[result]))
        flag = network.rules[rule + 1]
        if network.masks[flag] == EITHER:
            return self.tallies[flag] >= 0 and self.rule_is_live(self.tallies[flag])
        return network.outcomes(rule) == EITHER

    def involved(self, rule: i64) -> vec[i64]:
        """The variables that a live rule still depends on."""
        rules = self.network.rules
        first = rule + HEADER
        if rules[rule] == ELEMENT and is_single(self.network.masks[rules[first]]):
            entry = rules[first + 2 + bit_index(self.network.masks[rules[first]])]
            return vec[i64]([rules[first], rules[first + 1], entry])
        if rules[rule] == TALLY:
            undecided = vec[i64]()
            for at in range(rules[rule + 2]):
                mask, counted = (
                    self.network.masks[rules[first + at]],
                    rules[first + rules[rule + 2] + 2 + 2 * at],
                )
                if mask & counted != 0 and mask & ~counted != 0:
                    undecided = append(undecided, rules[first + at])
            return append(undecided, rules[rule + 1])
        return append(rules[first : first + rules[rule + 2]], rules[rule + 1])

    def factor_out_free(self, cells: vec[i64], start: i64, end: i64) -> int:
        """Take out one category's values that can go in any slot that the others leave.

        They are marked with ties of -1; the others are joined, since they compete for slots.
        """
        masks = self.network.masks
        factor = 1
        left = end - start
        progress = True
        while progress:
            progress = False
            reach: i64 = 0
            for at in range(start, end):
                if self.ties[cells[at]] >= 0:
                    reach |= masks[cells[at]]
            if bit_count(reach) < left:
                return 0
            for at in range(start, end):
                if self.ties[cells[at]] == 0 and masks[cells[at]] == reach:
                    self.ties[cells[at]] = -1
                    left -= 1
                    factor *= int(bit_count(reach) - left)
                    progress = True
        previous: i64 = -1
        for at in range(start, end):
            if self.ties[cells[at]] >= 0:
                if previous >= 0:
                    self.join(previous, cells[at])
                previous = cells[at]
        return factor

    def parts(self, variables: vec[i64]) -> list["Part"]:
        by_leader: dict[int, Part] = {}
        for variable in variables:
            ties = self.ties[variable]
            if ties > 0 or (ties == 0 and variable < self.network.cells):
                leader = self.leader(variable)
                part = by_leader.get(leader)
                if part is None:
                    part = by_leader[leader] = Part()
                part.add(variable, self.urgency(variable))
        return list(by_leader.values())

    def urgency(self, variable: i64) -> i64:
        """Branch on cells before helpers, and on tied, narrow ones first."""
        if variable >= self.network.shown:
            return 0
        return 1 + (4096 * self.ties[variable] + 64) // bit_count(self.network.masks[variable])

    def key(self, variables: vec[i64]) -> bytes:
        """All that a part's count depends on: its masks, and what is fixed in its live rules."""
        network = self.network
        key = vec[i64](capacity=2 * len(variables))
        for variable in variables:
            key = append(append(key, -1 - variable), network.masks[variable])
            arc = network.first_arc[variable] if len(network.rules) > 0 else -1
            while arc >= 0:
                if network.arcs[arc + 1] == WAKE and self.rule_is_live(network.arcs[arc + 2]):
                    involved = self.involved(network.arcs[arc + 2])
                    if first_open(involved, network.masks) == variable:
                        key = self.with_fixed(append(key, arc), network.arcs[arc + 2], involved)
                arc = network.arcs[arc + 3]
        return bytes(key)

    def with_fixed(self, key: vec[i64], rule: i64, involved: vec[i64]) -> vec[i64]:
        """To a tally it matters how much counts so far, not what does."""
        network = self.network
        if network.rules[rule] == TALLY:
            network.weigh(rule)
            return append(append(key, network.least), network.masks[network.rules[rule + 1]])
        for other in involved:
            key = append(key, network.masks[other])
        return key

    def count_part(self, part: "Part", depth: i64) -> int:
        key = self.key(part.variables)
        known = self.known.get(key)
        if known is not None:
            return known
        # Past the budget each part still gets a dive to one solution, for the lower bound.
        if depth > DEEPEST or self.steps > 2 * self.budget:
            self.exact = False
            return 0
        network = self.network
        mark, places = network.trail_size, network.masks[part.branch]
        total = 0
        while places != 0:
            if total > 0 and part.branch >= network.shown:
                break  # only helpers are left, and one witness is enough
            if total > 0 and (self.steps > self.budget or self.memory > MEMORY):
                self.exact = False
                break
            bit = places & -places
            places ^= bit
            if network.narrow(part.branch, bit) and network.propagate():
                total += self.count_rest(part.variables, depth + 1)
            network.undo(mark)
        if self.memory <= MEMORY:
            self.memory += len(key) + ENTRY_BYTES
            self.known[key] = total
        return total


class Part:
    """Variables that depend on each other, and the one to branch on."""

    def __init__(self) -> None:
        self.variables = vec[i64]()
        self.branch: i64 = -1
        self.urgency: i64 = -1

    def add(self, variable: i64, urgency: i64) -> None:
        self.variables = append(self.variables, variable)
        if urgency > self.urgency:
            self.branch, self.urgency = variable, urgency


def first_open(variables: vec[i64], masks: vec[i64]) -> i64:
    for variable in variables:
        if not is_single(masks[variable]):
            return variable
    return -1
