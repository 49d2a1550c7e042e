"""Turns a puzzle's clues into a network's arcs and rules."""

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.engine.network import (
    ABOVE,
    APART,
    BELOW,
    EITHER,
    ELEMENT,
    FALSE,
    MEMBER,
    OTHER,
    PAIRS,
    SHIFTED,
    TALLY,
    TRUE,
    TUPLES,
    Network,
    bit_index,
)
from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, Weighted
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import pins_of


class Lowering:
    """`required` clues must hold. Each `optional` one gets a flag in `flags`, and is left free."""

    def __init__(self, grid: Grid, required: tuple[Clue, ...], optional: tuple[Clue, ...]) -> None:
        self.grid = grid
        self.size: i64 = grid.size
        self.cells: dict[object, int] = grid.cells  # type: ignore[assignment]
        self.width = self.size
        for labels in grid.labels:
            self.width = max(self.width, i64(len(labels)))
        self.network = network = Network(self.size, vec[i64](grid.distinct), self.width)
        self.circular = grid.arrangement == "circle"
        self.slot_scale: str = POSITION  # the scale whose ranks are the slots themselves
        self.helpers: dict[tuple[str, int], int] = {}
        # The layers follow the cells: a shared category by entities' names, and a hidden scale by slots.
        self.names: i64 = grid.lead * self.size  # the first of those names' cells
        for layer in range(len(grid.layers)):
            levels: i64 = len(grid.labels[layer]) if layer < len(grid.labels) else self.size
            for _ in range(self.size):
                network.add_variable((i64(1) << levels) - 1)
        network.shown += grid.shown * self.size
        if self.circular or [each for each in grid.shared if each.values[-1] is None]:
            required += tuple(pins_of(grid, required + optional))
        if grid.arrangement == "none":
            self.pin_anchor()
        for clue in required:
            self.post(clue, True)
        self.flags = vec[i64]()
        for clue in optional:
            flag = self.network.add_variable(EITHER)
            self.reify(clue, flag, True)
            self.flags = append(self.flags, flag)

    def level(self, masks: vec[i64], layer: i64, entity: i64) -> i64:
        """Where in a solution's levels the variable for this entity belongs."""
        is_shared = layer < len(self.grid.shared)
        return layer * self.size + (bit_index(masks[self.names + entity]) if is_shared else entity)

    def solution(self, masks: vec[i64]) -> Solution:
        cells = self.network.cells
        slots = tuple([int(bit_index(masks[cell])) for cell in range(cells)])
        levels = [0] * (len(self.grid.layers) * self.size)
        for at in range(i64(len(levels))):
            levels[self.level(masks, at // self.size, at % self.size)] = bit_index(masks[cells + at])
        return Solution(self.grid, slots, tuple(levels))

    def masks(self, solution: Solution) -> vec[i64]:
        """Of the shown variables."""
        masks = vec[i64]([i64(1) << slot for slot in solution._slots])
        levels = solution._levels
        for at in range(self.network.shown - self.network.cells):
            masks = append(masks, i64(1) << levels[self.level(masks, at // self.size, at % self.size)])
        return masks

    def pin_anchor(self) -> None:
        anchor: i64 = self.grid.anchor
        self.slot_scale = self.grid.categories[anchor].name
        for index in range(self.size):
            self.network.require(anchor * self.size + index, i64(1) << index)

    def slot(self, value: object) -> i64:
        """The variable that holds a value's slot."""
        if not isinstance(value, int):
            return self.cells[value]
        if (POSITION, value) not in self.helpers:
            self.helpers[POSITION, value] = self.network.add_variable(i64(1) << (value - 1))
        return self.helpers[POSITION, value]

    def rank(self, value: object, scale: str) -> i64:
        """The variable that holds a value's rank on a scale, less one."""
        slot = self.slot(value)
        if scale == self.slot_scale:
            return slot
        grid, network = self.grid, self.network
        layer: i64 = grid.layers.get(scale, -1)
        is_shared = 0 <= layer < len(grid.shared)
        start: i64 = network.cells + layer * self.size if layer >= 0 else grid.columns[scale] * self.size
        if is_shared and self.names <= slot < self.names + self.size:
            return start + slot - self.names
        known = self.helpers.get((scale, slot))
        if known is not None:
            return known
        rank = network.add_variable((i64(1) << (len(grid.labels[layer]) if is_shared else self.size)) - 1)
        self.helpers[scale, slot] = rank
        if layer < 0:
            variables = vec[i64]([rank, slot])
        else:
            variables = vec[i64]([self.rank(value, grid.names) if is_shared else slot, rank])
        for variable in range(start, start + self.size):
            variables = append(variables, variable)
        network.add_rule(ELEMENT, network.add_variable(TRUE), variables, vec[i64]())
        return rank

    def post(self, clue: Clue, wanted: bool) -> None:
        """Require that a clue holds, or that it fails."""
        network = self.network
        if isinstance(clue, Same):
            a, b = self.slot(clue.a), self.slot(clue.b)
            if a != b:
                self.link(a, b, SHIFTED if wanted else OTHER, 0)
            elif not wanted:
                network.contradictory = True
        elif isinstance(clue, Gap) and self.link_gap(clue, wanted):
            return
        elif isinstance(clue, At):
            mask = rank_mask(clue.ranks)
            network.require(self.rank(clue.value, clue.scale), mask if wanted else ~mask)
        elif isinstance(clue, Not):
            self.post(clue.clue, not wanted)
        elif isinstance(clue, Sugar):
            self.post(clue.core, wanted)
        elif isinstance(clue, Count) and wanted and clue.low == len(clue.clues):
            for part in clue.clues:
                self.post(part, True)
        elif isinstance(clue, Count) and wanted and clue.high == 0:
            for part in clue.clues:
                self.post(part, False)
        else:
            self.reify(clue, network.add_variable(TRUE if wanted else FALSE), True)

    def link(self, source: i64, target: i64, kind: i64, amount: i64) -> None:
        self.network.add_arc(source, target, kind, amount)
        if kind == ABOVE:
            self.network.add_arc(target, source, BELOW, amount)
        else:
            self.network.add_arc(target, source, kind, -amount if kind == SHIFTED else amount)

    def link_gap(self, gap: Gap, wanted: bool) -> bool:
        """Post a gap as two arcs, if it is one of the common kinds."""
        amounts: tuple[object, ...] = gap.amounts
        if (self.circular and gap.scale == POSITION) or len(amounts) == 0 or gap.units:
            return False
        last = amounts[len(amounts) - 1]
        if not isinstance(last, int) or not abs(last) < int(self.size):
            return False
        amount: i64 = last
        scale, comparison = gap.scale, gap.comparison
        a, b = self.rank(gap.a, scale), self.rank(gap.b, scale)
        if a == b:
            return False
        if not wanted:
            differs = comparison == "in" and len(amounts) == 1 and amount == 0
            if differs:
                self.link(a, b, OTHER, 0)
            return differs
        if comparison == "in":
            if len(amounts) == 1:
                self.link(b, a, SHIFTED, amount)
            elif len(amounts) == 2 and amounts[0] == -last:
                self.link(b, a, APART, amount)
            else:
                return False
            return True
        if comparison == "<" or comparison == "<=":
            a, b, amount = b, a, -amount
        if comparison == "<" or comparison == ">":
            amount += 1
        if amount >= 0:
            self.link(b, a, ABOVE, amount)
        return amount >= 0

    def reify(self, clue: Clue, flag: i64, wanted: bool) -> None:
        """Tie a flag to whether a clue holds, or to whether it fails."""
        flip: i64 = 0 if wanted else -1
        if isinstance(clue, At):
            self.add_member(flag, self.rank(clue.value, clue.scale), rank_mask(clue.ranks) ^ flip)
        elif isinstance(clue, Same):
            table = vec[i64]([i64(1) << index for index in range(self.width)])
            self.add_pairs(flag, self.slot(clue.a), self.slot(clue.b), table, flip)
        elif isinstance(clue, Gap):
            a, b = self.rank(clue.a, clue.scale), self.rank(clue.b, clue.scale)
            self.add_pairs(flag, a, b, self.gap_table(clue), flip)
        elif isinstance(clue, Not):
            self.reify(clue.clue, flag, not wanted)
        elif isinstance(clue, Sugar):
            self.reify(clue.core, flag, wanted)
        elif not wanted:
            self.add_tally(flag, (clue,), (), 0, 0)
        elif isinstance(clue, Relation):
            self.add_relation(clue, flag)
        elif isinstance(clue, Weighted):
            self.add_tally(flag, clue.clues, clue.weights, clue.low, clue.high)
        else:
            assert isinstance(clue, Count)
            most = len(clue.clues) + 1
            self.add_tally(flag, clue.clues, (), min(clue.low, most), min(clue.high, most))

    def add_tally(
        self, flag: i64, clues: tuple[Clue, ...], weights: tuple[int, ...], low: i64, high: i64
    ) -> None:
        """With no weights, each clue weighs one."""
        variables, data = vec[i64]([0] * len(clues)), vec[i64]([1] * (2 * len(clues) + 2))
        data[0], data[1] = low, high
        for at, weight in enumerate(weights):
            data[2 * at + 3] = weight
        for at, clue in enumerate(clues):
            inner = clue.clue if isinstance(clue, Not) else clue
            if isinstance(inner, At):
                variables[at], counted = self.rank(inner.value, inner.scale), rank_mask(inner.ranks)
            else:
                variables[at], counted = self.network.add_variable(EITHER), TRUE
                self.reify(inner, variables[at], True)
            data[2 * at + 2] = counted if inner is clue else ~counted
        self.network.add_rule(TALLY, flag, variables, data)

    def add_member(self, flag: i64, variable: i64, mask: i64) -> None:
        self.network.add_rule(MEMBER, flag, vec[i64]([variable]), vec[i64]([mask]))

    def add_pairs(self, flag: i64, a: i64, b: i64, table: vec[i64], flip: i64) -> None:
        diagonal: i64 = 0
        for index in range(self.width):
            table[index] ^= flip
            diagonal |= table[index] & (i64(1) << index)
        if a == b:
            self.add_member(flag, a, diagonal)
        else:
            self.network.add_rule(PAIRS, flag, vec[i64]([a, b]), table)

    def add_relation(self, relation: Relation, flag: i64) -> None:
        listed = [int(self.rank(value, relation.scale)) for value in relation.values]
        # A value named twice becomes one column: the rules count on distinct variables.
        origins = [listed.index(variable) for variable in listed]
        columns = sorted(set(origins))
        data = vec[i64]([0])
        for ranks in sorted(relation.allowed):
            if all(ranks[column] == ranks[origin] for column, origin in enumerate(origins)):
                data[0] += 1
                for column in columns:
                    data = append(data, i64(1) << (ranks[column] - 1))
        self.network.add_rule(TUPLES, flag, vec[i64]([listed[c] for c in columns]), data)

    def gap_table(self, gap: Gap) -> vec[i64]:
        """For each rank of `a`, the ranks of `b` that fit."""
        size: i64 = self.grid.width(gap.scale)
        table = vec[i64]([0] * self.width)
        if gap.units:
            numbers = self.grid.numbers(gap.scale)
            for a in range(size):
                for b in range(size):
                    if gap.accepts(numbers[a] - numbers[b]):
                        table[a] |= i64(1) << b
            return table
        wrapped = self.circular and gap.scale == POSITION
        seats = {amount % int(size) for amount in gap.amounts} if wrapped else set()
        for step in range(1 - size, size):
            if (step % size in seats) if wrapped else gap.accepts(step):
                for a in range(max(step, i64(0)), min(size + step, size)):
                    table[a] |= i64(1) << (a - step)
        return table


def rank_mask(ranks: tuple[int, ...]) -> i64:
    mask: i64 = 0
    for rank in ranks:
        mask |= i64(1) << (rank - 1)
    return mask
