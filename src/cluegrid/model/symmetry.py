"""Picks one of each set of solutions that differ only by turning or mirroring a circle, or by swapping
groups that have no names."""

from collections.abc import Callable, Iterable, Iterator

from cluegrid.model.builders import any_of
from cluegrid.model.category import POSITION, Ref, Shared
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Sugar, leaves, values_in
from cluegrid.model.forms import Iff, Linear, Quantified, Says, Total
from cluegrid.model.grid import Grid
from cluegrid.model.solution import Solution


def pins_of(grid: Grid, clues: tuple[Clue, ...]) -> list[Clue]:
    """Extra clues that break whichever symmetries the given clues leave."""
    return circle_pins(grid, clues) + group_pins(grid, clues)


def group_pins(grid: Grid, clues: tuple[Clue, ...]) -> list[Clue]:
    """Groups with no names are numbered in the order of their first members."""
    pins: list[Clue] = []
    for category, unnamed in _swappable(grid, clues):
        entities = grid.refs(grid.names)
        for at, entity in enumerate(entities):
            if late := tuple(unnamed[at + 1 :]):
                pins.append(Not(At(entity, late, category.name)))
            for rank in unnamed[1 : at + 1]:
                opened = (At(earlier, (rank - 1,), category.name) for earlier in entities[:at])
                pins.append(any_of(Not(At(entity, (rank,), category.name)), *opened))
    return pins


def with_groups_numbered(solution: Solution, clues: tuple[Clue, ...]) -> Solution:
    """The same solution, as the pins would have it."""
    grid, levels = solution._grid, [*solution._levels]
    for category, unnamed in _swappable(grid, clues):
        met = dict.fromkeys(solution.rank(entity, category.name) for entity in grid.refs(grid.names))
        renumbered = dict(zip((rank for rank in met if rank in unnamed), unnamed, strict=False))
        start = grid.layers[category.name] * grid.size
        for at in range(start, start + grid.size):
            levels[at] = renumbered.get(levels[at] + 1, levels[at] + 1) - 1
    return Solution(grid, solution._slots, tuple(levels))


def _swappable(grid: Grid, clues: tuple[Clue, ...]) -> Iterator[tuple[Shared, range]]:
    for category in grid.shared[: grid.shown]:
        if category.values[-1] is None:
            unnamed = range(len(category.named) + 1, len(category.values) + 1)
            if len(unnamed) > 1 and not any(_tells_apart(clue, category.name, unnamed) for clue in clues):
                yield category, unnamed


def _tells_apart(clue: Clue, category: str, unnamed: range) -> bool:
    """As a mark does. A quantifier over the groups treats them all alike, so it is its form that counts."""
    match clue:
        case At(_, ranks, scale):
            return scale == category and 0 < sum(rank in unnamed for rank in ranks) < len(unnamed)
        case Not(inner) | Sugar(inner) | Says(_, inner):
            parts = [inner]
        case Count(_, _, clues):
            parts = [*clues]
        case Iff(a, b):
            parts = [a, b]
        case Quantified(_, _, each):
            parts = [each.body]
        case Linear(total):
            parts = [term.each.body for term, _ in total.terms if isinstance(term, Total)]
        case _:
            return False
    return any(_tells_apart(part, category, unnamed) for part in parts)


def circle_pins(grid: Grid, clues: Iterable[Clue]) -> list[Clue]:
    if grid.arrangement != "circle":
        return []
    parts = [leaf for clue in clues for leaf in leaves(clue)]
    size = grid.size
    named = [value for category in grid.categories for value in grid.refs(category.name)]
    if not named or not all(_survives(part, lambda seat: seat % size + 1, size) for part in parts):
        return []
    pins: list[Clue] = [At(named[0], (1,))]
    if all(_survives(part, lambda seat: size + 1 - seat, size) for part in parts):
        pins += _mirror_pins(named[1:3] if len(grid.categories[0].named) > 2 else named[1:], size)
    return pins


def _mirror_pins(values: list[Ref], size: int) -> list[Clue]:
    """The first value that is off the mirror's axis sits in the first half."""
    off_axis = tuple(seat for seat in range(2, size + 1) if 2 * (seat - 1) != size)
    first_half = tuple(range(1, size // 2 + 2))
    return [
        any_of(*(At(earlier, off_axis) for earlier in values[:index]), At(value, first_half))
        for index, value in enumerate(values)
    ]


def _survives(leaf: Clue, move: Callable[[int], int], size: int) -> bool:
    """Whether a clue says the same after every seat is moved."""
    if any(isinstance(value, int) for value in values_in(leaf)):
        return False
    if isinstance(leaf, At) and leaf.scale == POSITION:
        return set(map(move, leaf.ranks)) == set(leaf.ranks)
    if isinstance(leaf, Relation) and leaf.scale == POSITION:
        return all(tuple(map(move, seats)) in leaf.allowed for seats in leaf.allowed)
    if isinstance(leaf, Gap) and leaf.scale == POSITION:
        gaps = {amount % size for amount in leaf.amounts if isinstance(amount, int)}
        return gaps == {(move(gap + 1) - move(1)) % size for gap in gaps}
    return True
