"""Lists the ways in which a clue can hold, each as marks on the pencil grid."""

from itertools import combinations, product
from math import comb

from cluegrid.model.category import POSITION
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same
from cluegrid.reasoning.cells import Cells

MOST_CASES = 4_000

Case = list[tuple[int, int, bool]]
"""Pairs of cells, and whether each pair is one entity."""


class Cases:
    """`exact` turns false if the cases say less than the clue: on a hidden scale, or if too many."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.exact = True

    def of(self, clue: Clue, wanted: bool) -> list[Case]:
        cells = self.cells
        if isinstance(clue, Same):
            return [[(cells.of(clue.a), cells.of(clue.b), wanted)]]
        if isinstance(clue, At):
            ranks = [rank for rank in range(1, cells.size + 1) if (rank in clue.ranks) != wanted]
            cell = cells.of(clue.value)
            if wanted and len(clue.ranks) == 1:
                return [[(cell, cells.ranked(clue.scale, clue.ranks[0]), True)]]
            return [[(cell, cells.ranked(clue.scale, rank), False) for rank in ranks]]
        if isinstance(clue, Gap):
            return self.of_gap(clue, wanted)
        if isinstance(clue, Relation):
            return self.of_relation(clue, wanted)
        if isinstance(clue, Not):
            return self.of(clue.clue, not wanted)
        assert isinstance(clue, Count)
        return self.of_count(clue, wanted)

    def too_many(self) -> list[Case]:
        self.exact = False
        return [[]]

    def of_gap(self, gap: Gap, wanted: bool) -> list[Case]:
        cells, grid = self.cells, self.cells.grid
        a, b, size = cells.of(gap.a), cells.of(gap.b), cells.size
        if gap.scale in grid.hidden:
            self.exact = False
            return [[]] if gap.accepts(0) == wanted else [[(a, b, False)]]
        first = cells.ranked(gap.scale, 1)
        pairs = [(i, j) for i in range(size) for j in range(size)]
        if gap.units:
            numbers = grid.numbers(gap.scale)
            pairs = [(i, j) for i, j in pairs if gap.accepts(numbers[i] - numbers[j]) == wanted]
        else:
            wraps = gap.scale == POSITION and grid.arrangement == "circle"
            seats = {amount % size for amount in gap.amounts}
            steps = {
                d for d in range(1 - size, size) if (d % size in seats if wraps else gap.accepts(d)) == wanted
            }
            pairs = [(i, j) for i, j in pairs if i - j in steps]
        return [[(a, first + i, True), (b, first + j, True)] for i, j in pairs]

    def of_relation(self, relation: Relation, wanted: bool) -> list[Case]:
        cells = self.cells
        if (len(relation.allowed) if wanted else cells.size ** len(relation.values)) > MOST_CASES:
            return self.too_many()
        allowed = sorted(relation.allowed)
        if not wanted:
            every = product(range(1, cells.size + 1), repeat=len(relation.values))
            allowed = [ranks for ranks in every if ranks not in relation.allowed]
        owners = [cells.of(value) for value in relation.values]
        return [
            [(owners[at], cells.ranked(relation.scale, rank), True) for at, rank in enumerate(ranks)]
            for ranks in allowed
        ]

    def of_count(self, count: Count, wanted: bool) -> list[Case]:
        total = len(count.clues)
        numbers = [n for n in range(total + 1) if (count.low <= n <= count.high) == wanted]
        if total and numbers == list(range(1, total + 1)):  # "or": the other parts need not fail
            return [case for part in count.clues for case in self.of(part, True)]
        if total > 60 or sum(comb(total, number) for number in numbers) > MOST_CASES:
            return self.too_many()
        holding = [self.of(part, True) if any(numbers) else [] for part in count.clues]
        failing = [self.of(part, False) if numbers != [total] else [] for part in count.clues]
        found: list[Case] = []
        for number in numbers:
            for chosen in combinations(range(total), number):
                cases: list[Case] = [[]]
                for at in range(total):
                    options = holding[at] if at in chosen else failing[at]
                    if len(found) + len(cases) * len(options) > 10 * MOST_CASES:
                        return self.too_many()
                    joined = [case + option for case in cases for option in options]
                    cases = [case for case in joined if entities_in(case, self.cells.size) is not None]
                found += cases
        return found if len(found) <= MOST_CASES else self.too_many()


def entities_in(case: Case, size: int) -> dict[int, dict[int, int]] | None:
    """For each cell of a case, its entity as {column: cell}; None if the case contradicts itself."""
    entities: dict[int, dict[int, int]] = {}
    for a, b, same in case:
        if a not in entities:
            entities[a] = {a // size: a}
        if b not in entities:
            entities[b] = {b // size: b}
        first, second = entities[a], entities[b]
        if same and first is not second:
            for column, cell in second.items():
                if column in first:
                    return None
                first[column] = cell
                entities[cell] = first
    for a, b, same in case:
        if not same and entities[a] is entities[b]:
            return None
    return entities
