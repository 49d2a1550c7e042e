"""Lists the ways in which a clue can hold, each as marks on the pencil grid."""

from itertools import combinations, product
from math import comb

from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, Weighted
from cluegrid.reasoning.cells import Cells

MOST_CASES = 4_000
MOST_WORK = 100_000  # cases tried for one clue

Case = list[tuple[int, int, bool]]
"""Pairs of cells, and whether each pair is one entity; if the second is shared, whether the first has it."""


class Cases:
    """`exact` turns false if the cases say less than the clue: on a hidden scale, or if too many."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.exact = True
        self.work = 0
        self.known: dict[tuple[int, bool], list[Case]] = {}

    def of(self, clue: Clue, wanted: bool) -> list[Case]:
        """A count asks for each piece both ways, which would double the work at each level of nesting."""
        key = id(clue), wanted
        if key not in self.known:
            self.known[key] = self.listed(clue, wanted)
        return self.known[key]

    def listed(self, clue: Clue, wanted: bool) -> list[Case]:
        cells = self.cells
        if isinstance(clue, Same):
            return [[(cells.of(clue.a), cells.of(clue.b), wanted)]]
        if isinstance(clue, At):
            ranks = [
                rank for rank in range(1, cells.grid.width(clue.scale) + 1) if (rank in clue.ranks) != wanted
            ]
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
        if isinstance(clue, Sugar):
            return self.of(clue.core, wanted)
        if isinstance(clue, Weighted):
            return self.of_weighted(clue, wanted)
        assert isinstance(clue, Count)
        return self.of_count(clue, wanted)

    def too_many(self) -> list[Case]:
        self.exact = False
        return [[]]

    def of_gap(self, gap: Gap, wanted: bool) -> list[Case]:
        cells, grid = self.cells, self.cells.grid
        a, b = cells.of(gap.a), cells.of(gap.b)
        if gap.scale in grid.hidden:
            self.exact = False
            return [[]] if gap.accepts(0) == wanted else [[(a, b, False)]]
        first, size = cells.ranked(gap.scale, 1), grid.width(gap.scale)
        pairs = [(i, j) for i in range(size) for j in range(size)]
        if gap.units:
            numbers = grid.numbers(gap.scale)
            pairs = [(i, j) for i, j in pairs if gap.accepts(numbers[i] - numbers[j]) == wanted]
        else:
            steps = {step for step in range(1 - size, size) if gap.relates(step, 0, grid) == wanted}
            pairs = [(i, j) for i, j in pairs if i - j in steps]
        return [[(a, first + i, True), (b, first + j, True)] for i, j in pairs]

    def of_relation(self, relation: Relation, wanted: bool) -> list[Case]:
        cells = self.cells
        size = cells.grid.width(relation.scale)
        if (len(relation.allowed) if wanted else size ** len(relation.values)) > MOST_CASES:
            return self.too_many()
        allowed = sorted(relation.allowed)
        if not wanted:
            every = product(range(1, size + 1), repeat=len(relation.values))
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
        choices = [chosen for number in numbers for chosen in combinations(range(total), number)]
        return self.of_choices(count.clues, choices)

    def of_weighted(self, clue: Weighted, wanted: bool) -> list[Case]:
        total = len(clue.clues)
        if 2**total > MOST_CASES:
            return self.too_many()
        every = [chosen for number in range(total + 1) for chosen in combinations(range(total), number)]
        fitting = [
            c for c in every if (clue.low <= sum([clue.weights[at] for at in c]) <= clue.high) == wanted
        ]
        return self.of_choices(clue.clues, fitting)

    def of_choices(self, parts: tuple[Clue, ...], choices: list[tuple[int, ...]]) -> list[Case]:
        """Each choice has the parts that hold; the others fail."""
        sizes = {len(chosen) for chosen in choices}
        holding = [self.of(part, True) if sizes - {0} else [] for part in parts]
        failing = [self.of(part, False) if sizes - {len(parts)} else [] for part in parts]
        found: list[Case] = []
        for chosen in choices:
            cases: list[Case] = [[]]
            for at in range(len(parts)):
                options = holding[at] if at in chosen else failing[at]
                self.work += len(cases) * len(options)
                if len(found) + len(cases) * len(options) > 10 * MOST_CASES or self.work > MOST_WORK:
                    return self.too_many()
                joined = [case + option for case in cases for option in options]
                cases = [case for case in joined if entities_in(case, self.cells) is not None]
            found += cases
        return found if len(found) <= MOST_CASES else self.too_many()


class Entity:
    """The `cells` that a case puts together, by column; and the values left to it in shared columns."""

    def __init__(self, column: int, cell: int) -> None:
        self.cells = {column: cell}
        self.shared: dict[int, int] = {}


def entities_in(case: Case, cells: Cells) -> dict[int, Entity] | None:
    """The entity of each cell of a case; None if the case contradicts itself."""
    size, first_shared = cells.size, cells.first_shared
    entities: dict[int, Entity] = {}
    for a, b, same in case:
        if a not in entities:
            entities[a] = Entity(a // size, a)
        if b >= first_shared:
            continue
        if b not in entities:
            entities[b] = Entity(b // size, b)
        first, second = entities[a], entities[b]
        if same and first is not second:
            for column, cell in second.cells.items():
                if column in first.cells:
                    return None
                first.cells[column] = cell
                entities[cell] = first
    for a, b, same in case:
        if b >= first_shared:
            left = entities[a].shared.get(b // size, (1 << len(cells.values[b // size])) - 1)
            left &= 1 << b % size if same else ~(1 << b % size)
            if left == 0:
                return None
            entities[a].shared[b // size] = left
        elif not same and entities[a] is entities[b]:
            return None
    return entities
