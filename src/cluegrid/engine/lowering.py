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
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import circle_pins


class Lowering:
    """`required` clues must hold. Each `optional` one gets a flag in `flags`, and is left free."""

    def __init__(self, grid: Grid, required: tuple[Clue, ...], optional: tuple[Clue, ...]) -> None:
        self.grid = grid
        self.size: i64 = grid.size
        self.cells: dict[object, int] = grid.cells  # type: ignore[assignment]
        self.network = Network(self.size, vec[i64](grid.distinct))
        self.circular = grid.arrangement == "circle"
        self.slot_scale: str = POSITION  # the scale whose ranks are the slots themselves
        self.helpers: dict[tuple[str, int], int] = {}
        self.levels: i64 = self.size * len(grid.hidden)  # variables right after the cells
        for _ in range(self.levels):
            self.network.add_variable(self.network.full)
        if self.circular:
            required += tuple(circle_pins(grid, required + optional))
        elif grid.arrangement == "none":
            self.pin_anchor()
        for clue in required:
            self.post(clue, True)
        self.flags = vec[i64]()
        for clue in optional:
            flag = self.network.add_variable(EITHER)
            self.reify(clue, flag)
            self.flags = append(self.flags, flag)

    def solution(self, masks: vec[i64]) -> Solution:
        cells = self.network.cells
        slots = [bit_index(masks[cell]) for cell in range(cells)]
        if self.levels == 0:
            return Solution(self.grid, tuple(slots))
        levels = [bit_index(masks[level]) for level in range(cells, cells + self.levels)]
        return Solution(self.grid, tuple(slots), tuple(levels))

    def pin_anchor(self) -> None:
        anchor: i64 = self.grid.anchor
        self.slot_scale = self.grid.categories[anchor].name
        for index in range(self.size):
            self.network.require(anchor * self.size + index, i64(1) << index)

    def slot(self, value: object) -> i64:
        """The variable that holds a value's slot."""
        if isinstance(value, int):
            return self.network.add_variable(i64(1) << (value - 1))
        return self.cells[value]

    def rank(self, value: object, scale: str) -> i64:
        """The variable that holds a value's rank on a scale, less one."""
        slot = self.slot(value)
        if scale == self.slot_scale:
            return slot
        known = self.helpers.get((scale, slot))
        if known is not None:
            return known
        network = self.network
        rank = network.add_variable(network.full)
        self.helpers[scale, slot] = rank
        start: i64
        if scale in self.grid.hidden:
            variables = vec[i64]([slot, rank])
            start = network.cells + self.grid.hidden.index(scale) * self.size
        else:
            variables = vec[i64]([rank, slot])
            start = self.grid.columns[scale] * self.size
        for variable in range(start, start + self.size):
            variables = append(variables, variable)
        network.add_rule(ELEMENT, network.add_variable(TRUE), variables, vec[i64]())
        return rank

    def post(self, clue: Clue, wanted: bool) -> None:
        """Require that a clue holds, or that it fails."""
        network = self.network
        kind = type(clue)
        if kind is Same:
            same: Same = clue  # type: ignore[assignment]
            a, b = self.slot(same.a), self.slot(same.b)
            if a != b:
                self.link(a, b, SHIFTED if wanted else OTHER, 0)
            elif not wanted:
                network.contradictory = True
        elif kind is Gap and wanted and self.link_gap(clue):  # type: ignore[arg-type]
            return
        elif isinstance(clue, At):
            mask = rank_mask(clue.ranks)
            network.require(self.rank(clue.value, clue.scale), mask if wanted else ~mask)
        elif isinstance(clue, Not):
            self.post(clue.clue, not wanted)
        elif isinstance(clue, Count) and wanted and clue.low == len(clue.clues):
            for part in clue.clues:
                self.post(part, True)
        elif isinstance(clue, Count) and wanted and clue.high == 0:
            for part in clue.clues:
                self.post(part, False)
        else:
            self.reify(clue, network.add_variable(TRUE if wanted else FALSE))

    def link(self, source: i64, target: i64, kind: i64, amount: i64) -> None:
        self.network.add_arc(source, target, kind, amount)
        if kind == ABOVE:
            self.network.add_arc(target, source, BELOW, amount)
        else:
            self.network.add_arc(target, source, kind, -amount if kind == SHIFTED else amount)

    def link_gap(self, gap: Gap) -> bool:
        """Post a gap as two arcs, if it is one of the common kinds."""
        amounts: tuple[object, ...] = gap.amounts
        if self.circular or len(amounts) == 0 or gap.units:
            return False
        last = amounts[len(amounts) - 1]
        if not isinstance(last, int) or not abs(last) < int(self.size):
            return False
        amount: i64 = last
        scale, comparison = gap.scale, gap.comparison
        a, b = self.rank(gap.a, scale), self.rank(gap.b, scale)
        if a == b:
            return False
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

    def reify(self, clue: Clue, flag: i64) -> None:
        """Tie a flag to whether a clue holds."""
        network = self.network
        if isinstance(clue, Same):
            table = vec[i64]([i64(1) << index for index in range(self.size)])
            self.add_pairs(flag, self.slot(clue.a), self.slot(clue.b), table)
        elif isinstance(clue, At):
            variable = self.rank(clue.value, clue.scale)
            network.add_rule(MEMBER, flag, vec[i64]([variable]), vec[i64]([rank_mask(clue.ranks)]))
        elif isinstance(clue, Gap):
            a, b = self.rank(clue.a, clue.scale), self.rank(clue.b, clue.scale)
            self.add_pairs(flag, a, b, self.gap_table(clue))
        elif isinstance(clue, Relation):
            self.add_relation(clue, flag)
        elif isinstance(clue, Not):
            self.add_tally(flag, (clue.clue,), 0, 0)
        else:
            assert isinstance(clue, Count)
            most = len(clue.clues) + 1
            self.add_tally(flag, clue.clues, min(clue.low, most), min(clue.high, most))

    def add_tally(self, flag: i64, clues: tuple[Clue, ...], low: i64, high: i64) -> None:
        flags = vec[i64]()
        for clue in clues:
            part = self.network.add_variable(EITHER)
            self.reify(clue, part)
            flags = append(flags, part)
        self.network.add_rule(TALLY, flag, flags, vec[i64]([low, high]))

    def add_pairs(self, flag: i64, a: i64, b: i64, table: vec[i64]) -> None:
        if a != b:
            self.network.add_rule(PAIRS, flag, vec[i64]([a, b]), table)
            return
        diagonal: i64 = 0
        for index in range(self.size):
            diagonal |= table[index] & (i64(1) << index)
        self.network.add_rule(MEMBER, flag, vec[i64]([a]), vec[i64]([diagonal]))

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
        size = self.size
        table = vec[i64]([0] * size)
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
