"""A name for a puzzle's logic, whatever its values and categories are called and its clues' order.

The puzzle is taken as a graph of categories, values and clues. Each node's colour is mixed with its
neighbours' until that tells no more nodes apart. Data sets are split by the result, so it must never change.
"""

from hashlib import blake2b
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, Weighted, conjuncts
from cluegrid.model.grid import Grid

PRIME: Final = 2_147_483_647  # so that a product fits in 63 bits, compiled or not
CATEGORY: Final = 1
VALUE: Final = 2
PLACE: Final = 3
SAME: Final = 4
AT: Final = 5
GAP: Final = 6
RELATION: Final = 7
COUNT: Final = 8
WHOLE: Final = 9


def fingerprint(grid: Grid, clues: tuple[Clue, ...]) -> str:
    graph = Graph(grid)
    for clue in clues:
        for part in conjuncts(clue):
            node = graph.clue(part, True)
            graph.colours[node] = mixed(graph.colours[node], WHOLE)
    text = f"{grid.size} {grid.arrangement} {graph.refined()}"
    return blake2b(text.encode(), digest_size=8).hexdigest()


def mixed(a: i64, b: i64) -> i64:
    x = (a * 48_271 + b + 1) % PRIME
    x = (x * x + 7 * b + 11) % PRIME
    return (x * (x ^ (x >> 13)) + a) % PRIME


class Graph:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.colours = vec[i64]()
        self.edges = vec[i64]()  # threes: a clue or a category, what it is about, how
        self.scales: dict[str, int] = {POSITION: self.node(PLACE)}
        self.values: dict[Ref, int] = {}
        self.ordered = {POSITION, *grid.hidden}
        self.tables: dict[object, tuple[int, int]] = {}
        for category in grid.declared:
            name, is_scale = category.name, category.numbers is not None
            own = self.scales[name] = self.node(
                mixed(mixed(CATEGORY, int(grid.is_shared(name))), len(category.values))
            )
            if is_scale:
                self.ordered.add(name)
            for rank, value in enumerate(grid.refs(name), 1):
                self.values[value] = self.node(mixed(VALUE, rank if is_scale else 0))
                self.link(own, self.values[value], 0)
        for name in grid.hidden:
            self.scales[name] = self.node(CATEGORY)

    def node(self, colour: i64) -> int:
        self.colours = append(self.colours, colour)
        return len(self.colours) - 1

    def link(self, source: i64, target: i64, how: i64) -> None:
        self.edges = append(append(append(self.edges, source), target), how)

    def value(self, value: Ref) -> int:
        if value not in self.values:
            self.values[value] = self.node(mixed(PLACE, value if isinstance(value, int) else 0))
        return self.values[value]

    def clue(self, clue: Clue, wanted: bool) -> int:
        if isinstance(clue, Same):
            own = self.node(mixed(SAME, int(wanted)))
            self.link(own, self.value(clue.a), 1)
            self.link(own, self.value(clue.b), 1)
        elif isinstance(clue, Gap):
            own = self.node(GAP)
            forth, back = self.table(clue, wanted)
            self.link(own, self.value(clue.a), forth)
            self.link(own, self.value(clue.b), back)
            self.link(own, self.scales[clue.scale], 2)
        elif isinstance(clue, At):
            own = self.at(clue, wanted)
        elif isinstance(clue, Not):
            own = self.clue(clue.clue, not wanted)
        elif isinstance(clue, Sugar):
            own = self.clue(clue.core, wanted)
        elif isinstance(clue, Relation):
            own = self.relation(clue, wanted)
        elif isinstance(clue, Count):
            own = self.tally(clue.low, clue.high, clue.clues, (1,) * len(clue.clues), wanted)
        else:
            assert isinstance(clue, Weighted)
            own = self.tally(clue.low, clue.high, clue.clues, clue.weights, wanted)
        return own

    def ranked(self, scale: str, rank: int) -> int:
        return self.value(rank if scale == POSITION else self.grid.refs(scale)[rank - 1])

    def at(self, clue: At, wanted: bool) -> int:
        own = self.node(AT)
        self.link(own, self.value(clue.value), 1)
        for rank in range(1, self.grid.width(clue.scale) + 1):
            if (rank in clue.ranks) == wanted:
                self.link(own, self.ranked(clue.scale, rank), 2)
        return own

    def relation(self, clue: Relation, wanted: bool) -> int:
        colour = mixed(RELATION, int(wanted))
        for ranks in sorted(clue.allowed):
            for rank in ranks:
                colour = mixed(colour, rank)
        own = self.node(colour)
        self.link(own, self.scales[clue.scale], 0)
        for at, value in enumerate(clue.values, 1):
            self.link(own, self.value(value), at)
        return own

    def tally(
        self, low: int, high: int, parts: tuple[Clue, ...], weights: tuple[int, ...], wanted: bool
    ) -> int:
        own = self.node(mixed(mixed(mixed(COUNT, int(wanted)), low % PRIME), high % PRIME))
        for at, part in enumerate(parts):
            self.link(own, self.clue(part, True), weights[at] % PRIME)
        return own

    def table(self, gap: Gap, wanted: bool) -> tuple[int, int]:
        """The pairs of ranks that it allows, seen from each end, whatever the scale's units are."""
        key = gap.comparison, gap.amounts, gap.scale, gap.units, wanted
        if key not in self.tables:
            width = self.grid.width(gap.scale)
            forth: i64 = 0
            back: i64 = 0
            is_ordered = gap.scale in self.ordered
            for a in range(1, width + 1):
                for b in range(1, width + 1):
                    if (gap.relates(a, b, self.grid) if is_ordered else gap.accepts(a - b)) == wanted:
                        forth, back = (forth + mixed(a, b)) % PRIME, (back + mixed(b, a)) % PRIME
            self.tables[key] = forth, back
        return self.tables[key]

    def refined(self) -> list[int]:
        """The colours, sorted, once they are as many as they can be."""
        colours, edges, kinds = self.colours, self.edges, 0
        while True:
            heard = vec[i64]([0] * len(colours))
            for at in range(i64(0), i64(len(edges)), 3):
                source, target, how = edges[at], edges[at + 1], edges[at + 2]
                heard[source] += mixed(colours[target], how)
                heard[target] += mixed(mixed(colours[source], how), 1)
            for node in range(i64(len(colours))):
                colours[node] = mixed(colours[node], heard[node] % PRIME)
            listed = [int(colour) for colour in colours]
            now = len(set(listed))
            if now <= kinds:
                return sorted(listed)
            kinds = now
