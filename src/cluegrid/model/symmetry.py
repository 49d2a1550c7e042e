"""Picks one of each set of solutions that differ only by turning or mirroring a circle."""

from collections.abc import Callable, Iterable

from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Gap, Relation, any_of, leaves, values_in
from cluegrid.model.grid import Grid


def circle_pins(grid: Grid, clues: Iterable[Clue]) -> list[Clue]:
    """Extra clues that break whichever symmetries the given clues leave. Only a circle has any."""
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
