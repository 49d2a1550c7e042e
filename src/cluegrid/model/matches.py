"""How many of a puzzle's clues a proposed solution satisfies."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from cluegrid.model.clues import Clue, scales_in
from cluegrid.model.limits import MAX_COMBINATIONS, check_limit
from cluegrid.model.solution import Solution


class Matches(int):
    """The number of clues satisfied, with the ids of those `satisfied` and those `broken`."""

    satisfied: tuple[str, ...]
    broken: tuple[str, ...]

    def __new__(cls, satisfied: Sequence[str], broken: Sequence[str]) -> "Matches":
        matches = super().__new__(cls, len(satisfied))
        matches.satisfied, matches.broken = tuple(satisfied), tuple(broken)
        return matches

    def __getnewargs__(self) -> tuple[tuple[str, ...], tuple[str, ...]]:  # type: ignore[override]
        return self.satisfied, self.broken

    @property
    def total(self) -> int:
        return len(self.satisfied) + len(self.broken)

    def __str__(self) -> str:
        return f"{len(self.satisfied)} of {self.total}"


def matches(ids: Sequence[str], clues: Sequence[Clue], solution: Solution) -> Matches:
    """An answer says nothing of what is hidden, so that is filled in to suit the most clues."""
    grid = solution._grid
    hidden = [*grid.layers][grid.shown :]
    unsure = [clue for clue in clues if not scales_in(clue).isdisjoint(hidden)]
    best, most = solution, -1
    for witness in _witnesses(solution) if unsure else ():
        if (count := sum(clue.holds(witness) for clue in unsure)) > most:
            best, most = witness, count
        if most == len(unsure):
            break
    held = {name: clue.holds(best) for name, clue in zip(ids, clues, strict=True)}
    return Matches([name for name in ids if held[name]], [name for name in ids if not held[name]])


def _witnesses(solution: Solution) -> Iterator[Solution]:
    grid = solution._grid
    shown = solution._levels[: grid.shown * grid.size]
    if solution._levels != shown:
        yield solution
    groups = [range(len(each.values)) for each in grid.shared[grid.shown :] for _ in range(grid.size)]
    ways = prod(map(len, groups))
    check_limit(ways, MAX_COMBINATIONS, "ways to fill the hidden categories")
    orders: list[tuple[int, ...]] = [()]
    for _ in range(grid.size if grid.hidden else 0):
        orders = [  # each order with ties once: a new entity ties with a level, or makes one
            (*(level + (level >= new and not ties) for level in order), new)
            for order in orders
            for ties in (True, False)
            for new in range(len(set(order)) + (not ties))
        ]
        check_limit(
            ways * len(orders) ** len(grid.hidden), MAX_COMBINATIONS, "orders of the hidden scales to try"
        )
    for levels in product(*groups):
        for chosen in product(orders, repeat=len(grid.hidden)):
            yield Solution(grid, solution._slots, sum(chosen, shown + levels))
