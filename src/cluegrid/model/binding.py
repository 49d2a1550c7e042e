"""Checks a clue against a grid, and puts it in the one form that everything else expects."""

from typing import get_args

from cluegrid.errors import InputError
from cluegrid.model.builders import Predicate
from cluegrid.model.category import POSITION, Ref, exact
from cluegrid.model.clues import At, Clue, Comparison, Count, Gap, Not, Relation, Same
from cluegrid.model.grid import Grid
from cluegrid.model.limits import check_nesting


def bind(clue: Clue, grid: Grid, depth: int = 0) -> Clue:
    check_nesting(depth)
    match clue:
        case Same(a, b):
            return _bind_same(grid.resolve(a), grid.resolve(b))
        case At(value, ranks, scale):
            _check_visible(scale, grid)
            for rank in ranks:
                grid.check_rank(rank, scale)
            return At(grid.resolve(value), tuple(sorted(set(ranks))), scale)
        case Gap():
            return _bind_gap(clue, grid)
        case Predicate():
            return bind(clue.tabulated(grid), grid, depth)
        case Relation(label, values, allowed, scale):
            _check_visible(scale, grid)
            if not values or any(len(ranks) != len(values) for ranks in allowed):
                raise InputError(f'the relation "{label}" needs values, and a rank for each')
            for rank in {rank for ranks in allowed for rank in ranks}:
                grid.check_rank(rank, scale)
            return Relation(label, tuple(map(grid.resolve, values)), frozenset(allowed), scale)
        case Not(inner):
            return ~bind(inner, grid, depth + 1)
        case Count(low, high, clues):
            if not 0 <= low <= high:
                raise InputError(f"between {low} and {high} clues can't hold")
            return Count(low, high, tuple(bind(part, grid, depth + 1) for part in clues))
    raise InputError(f"{clue!r} is not a clue")


def _bind_same(a: Ref, b: Ref) -> Clue:
    if isinstance(b, int):
        return At(a, (b,))
    return At(b, (a,)) if isinstance(a, int) else Same(a, b)


def _check_visible(scale: str, grid: Grid) -> None:
    grid.numbers(scale)
    if scale in grid.hidden:
        raise InputError(f'the hidden scale "{scale}" has no numbers: it can only be compared')


def _bind_gap(gap: Gap, grid: Grid) -> Gap:
    grid.numbers(gap.scale)
    amounts = tuple(sorted({exact(amount) for amount in gap.amounts}))
    if gap.comparison not in get_args(Comparison) or (gap.comparison != "in" and len(amounts) != 1):
        raise InputError('a gap is "in" some amounts, or <, <=, > or >= one amount')
    if amounts != (0,):
        _check_visible(gap.scale, grid)
    if gap.scale == POSITION and grid.arrangement == "circle" and gap.comparison != "in":
        raise InputError("a circle has no before or after: give the number of seats")
    units = gap.units and gap.scale in grid.columns and amounts != (0,)
    return Gap(grid.resolve(gap.a), grid.resolve(gap.b), gap.comparison, amounts, gap.scale, units)
