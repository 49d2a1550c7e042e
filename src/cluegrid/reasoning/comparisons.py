"""Clues that are argued as one relation between the places of some values."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple, TypeGuard

from cluegrid.model.category import Ref
from cluegrid.model.clues import (
    At,
    Clue,
    Count,
    Gap,
    Not,
    Relation,
    Same,
    Sugar,
    Weighted,
    compares,
    leaves,
    scales_in,
    values_in,
)
from cluegrid.model.forms import Linear, Place
from cluegrid.model.grid import Grid
from cluegrid.reasoning.arguments import Claim
from cluegrid.reasoning.cells import Cells

_MANY_PIECES = 5


class Comparison(NamedTuple):
    """A clue about where some cells stand, each in a column. `fits` takes the cells at which they do."""

    rows: list[tuple[int, int]]
    fits: Callable[[tuple[int, ...]], bool]


def is_arithmetic(clue: Clue) -> bool:
    """Such a clue is argued as it is written: its expansion would mean nothing to a reader."""
    if not (isinstance(clue, Sugar) and isinstance(clue.form, Linear)):
        return False
    terms = [term for term, _ in clue.form.total.terms]
    return 0 < len(terms) <= 4 and all(
        isinstance(term, Place) and term.value not in clue.grid.members for term in terms
    )


def opened(claim: Claim) -> Claim:
    clue, holds = claim
    while isinstance(clue, Not | Sugar) and not is_arithmetic(clue):
        clue, holds = (clue.clue, not holds) if isinstance(clue, Not) else (clue.core, holds)
    return Claim(clue, holds)


def comparison_of(clue: Clue, cells: Cells) -> Comparison | None:
    grid, size = cells.grid, cells.size
    if isinstance(clue, Gap) and clue.scale not in grid.hidden:
        rows = [(cells.of(end), cells.names.index(clue.scale)) for end in (clue.a, clue.b)]
        return Comparison(rows, lambda at: clue.relates(at[0] % size + 1, at[1] % size + 1, grid))
    if isinstance(clue, Relation):
        rows = [(cells.of(end), cells.names.index(clue.scale)) for end in clue.values]
        return Comparison(rows, lambda at: tuple(cell % size + 1 for cell in at) in clue.allowed)
    if isinstance(clue, Count):
        return _spelt_out(clue, cells)
    if not (isinstance(clue, Sugar) and isinstance(form := clue.form, Linear)):
        return None
    terms = [(term, times) for term, times in form.total.terms if isinstance(term, Place)]

    def fits(at: tuple[int, ...]) -> bool:
        total = form.total.constant + sum(
            times * (cell % size + 1 if term.in_ranks else grid.numbers(term.scale)[cell % size])
            for (term, times), cell in zip(terms, at, strict=True)
        )
        return compares(max(total, -total) if form.absolute else total, form.comparison, form.amounts)

    return Comparison([(cells.of(term.value), cells.names.index(term.scale)) for term, _ in terms], fits)


def _spelt_out(count: Count, cells: Cells) -> Comparison | None:
    """One relation of two values, such as "two stalls lie between them", may be written as many pieces."""
    pieces, values, scales = leaves(count), [*dict.fromkeys(values_in(count))], [*scales_in(count)]
    is_one_relation = len(pieces) >= _MANY_PIECES or all(isinstance(piece, Gap) for piece in pieces)
    is_placing = len(scales) == 1 and scales[0] in cells.names[: cells.matching]
    if (
        len(values) != 2
        or not (is_one_relation and is_placing)
        or any(isinstance(piece, Same) for piece in pieces)
    ):
        return None
    rows = [(cells.of(value), cells.names.index(scales[0])) for value in values]
    return Comparison(
        rows,
        lambda at: _holds_at(
            count, {v: cell % cells.size + 1 for v, cell in zip(values, at, strict=True)}, cells.grid
        ),
    )


def _holds_at(clue: Clue, ranks: dict[Ref, int], grid: Grid) -> bool:
    clue, sign = Claim(clue, True).bare
    if isinstance(clue, Count | Weighted):
        weights = clue.weights if isinstance(clue, Weighted) else (1,) * len(clue.clues)
        total = sum(
            weight for part, weight in zip(clue.clues, weights, strict=True) if _holds_at(part, ranks, grid)
        )
        return (clue.low <= total <= clue.high) == sign
    if isinstance(clue, Gap):
        return clue.relates(ranks[clue.a], ranks[clue.b], grid) == sign
    if isinstance(clue, At):
        return (ranks[clue.value] in clue.ranks) == sign
    assert isinstance(clue, Relation)
    return (tuple(ranks[value] for value in clue.values) in clue.allowed) == sign


def is_by_pieces(clue: Clue, cells: Cells) -> TypeGuard[Count]:
    """Whether it is argued from its pieces, and not as one comparison."""
    return isinstance(clue, Count) and _spelt_out(clue, cells) is None


def placings(comparison: Comparison, choices: list[list[int]], cells: Cells) -> Iterator[tuple[int, ...]]:
    """Two values of one category never share a place, and one value has only one."""
    pairs = [
        (i, j, a == b)
        for i, (a, column) in enumerate(comparison.rows)
        for j, (b, other) in enumerate(comparison.rows[:i])
        if column == other and a // cells.size == b // cells.size and (a == b or column < cells.matching)
    ]
    return (at for at in product(*choices) if all((at[i] == at[j]) == same for i, j, same in pairs))
