"""Whether the marks made so far already make a clue true or false, and which of them do."""

from collections.abc import Callable, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, Weighted, compares
from cluegrid.model.forms import Linear, Place
from cluegrid.reasoning.arguments import Claim, Ground, Verdict
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.knowledge import Knowledge

_MOST_PLACINGS = 1_000  # of a comparison's values, that are tried for a verdict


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


def placings(comparison: Comparison, choices: list[list[int]], cells: Cells) -> Iterator[tuple[int, ...]]:
    """Two values of one category never share a place, and one value has only one."""
    pairs = [
        (i, j, a == b)
        for i, (a, column) in enumerate(comparison.rows)
        for j, (b, other) in enumerate(comparison.rows[:i])
        if column == other and a // cells.size == b // cells.size and (a == b or column < cells.matching)
    ]
    return (at for at in product(*choices) if all((at[i] == at[j]) == same for i, j, same in pairs))


def marks_of(claim: Claim, cells: Cells) -> list[int] | None:
    """Those that say just what an opened claim says. None if there are none such, or it can't hold."""
    clue, holds = claim
    if isinstance(clue, Same):
        a, b = cells.of(clue.a), cells.of(clue.b)
        if a // cells.size == b // cells.size:
            return [] if (a == b) == holds else None
        return [cells.mark(a, b, holds)]
    if not isinstance(clue, At):
        return None
    cell, column = cells.of(clue.value), cells.names.index(clue.scale)
    allowed = [at for at in cells.column(column) if (at % cells.size + 1 in clue.ranks) == holds]
    if cell // cells.size == column or not allowed:
        return [] if cell in allowed else None
    if len(allowed) == 1 and (holds or column >= cells.matching):
        return [cells.mark(cell, allowed[0], True)]
    return [cells.mark(cell, at, False) for at in cells.column(column) if at not in allowed]


class Judge:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.cells = knowledge.cells

    def verdict(self, clue: Clue) -> Verdict | None:
        inner, sign = opened(Claim(clue, True))
        if not isinstance(inner, Count | Weighted):
            found = self._on_leaf(inner)
            return found and Verdict(Claim(clue, found[0] == sign), tuple(dict.fromkeys(found[1])))
        if (weighed := self._weighed(inner)) is None:
            return None
        pieces = tuple(piece for each in weighed[1] for piece in each.pieces or (each,))
        grounds = dict.fromkeys(ground for piece in pieces for ground in piece.grounds)
        return Verdict(Claim(clue, weighed[0] == sign), tuple(grounds), pieces)

    def cheapest(self, verdicts: list[Verdict]) -> list[Verdict]:
        return sorted(verdicts, key=lambda verdict: self.knowledge.cost(verdict.grounds))

    def _on_leaf(self, clue: Clue) -> tuple[bool, list[Ground]] | None:
        cells, knowledge = self.cells, self.knowledge
        if comparison := comparison_of(clue, cells):
            return self._compared(comparison)
        if isinstance(clue, At):
            row = cells.of(clue.value), cells.names.index(clue.scale)
            return self._compared(Comparison([row], lambda at: at[0] % cells.size + 1 in clue.ranks))
        assert isinstance(clue, Same | Gap)
        a, b = cells.of(clue.a), cells.of(clue.b)
        if a // cells.size == b // cells.size:
            same, grounds = a == b, []
        elif ground := knowledge.ground(cells.mark(a, b, True)) or knowledge.ground(cells.mark(a, b, False)):
            same, grounds = bool(ground.mark & 1), [ground]
        else:
            return None
        if isinstance(clue, Same):
            return same, grounds
        return (clue.accepts(0), grounds) if same else None

    def _compared(self, comparison: Comparison) -> tuple[bool, list[Ground]] | None:
        cells, knowledge = self.cells, self.knowledge
        rows = [knowledge.row(*row) for row in comparison.rows]
        choices = [[*live] for live, _ in rows]
        if prod(map(len, choices)) > _MOST_PLACINGS:
            return None

        def outcomes() -> set[bool]:
            return {comparison.fits(at) for at in placings(comparison, choices, cells)}

        if len(found := outcomes()) != 1:
            return None
        grounds: list[Ground] = []
        for (cell, column), (_, against), own in zip(comparison.rows, rows, choices, strict=True):
            needed = []
            for other in sorted(against, key=lambda other: -knowledge.cost([against[other]])):
                own.append(other)
                if prod(map(len, choices)) > _MOST_PLACINGS or outcomes() != found:
                    needed.append(against[own.pop()])
            placed = knowledge.placed(cell, column)
            is_told = placed and needed and (len(needed) > 1 or len(comparison.rows) > 1)
            grounds += placed[1] if placed and is_told else sorted(needed)
        return found.pop(), grounds

    def _weighed(self, clue: Count | Weighted) -> tuple[bool, list[Verdict]] | None:
        weights = clue.weights if isinstance(clue, Weighted) else (1,) * len(clue.clues)
        judged = [(self.verdict(part), weight) for part, weight in zip(clue.clues, weights, strict=True)]
        total = sum(weights)

        def enough(holds: bool, amount: int) -> list[Verdict] | None:
            """The cheapest verdicts of this sign that weigh so much."""
            sided = [(each, weight) for each, weight in judged if each and each.claim.holds == holds]
            chosen: list[Verdict] = []
            for each, weight in sorted(sided, key=lambda pair: self.knowledge.cost(pair[0].grounds)):
                if amount > 0:
                    chosen, amount = [*chosen, each], amount - weight
            return chosen if amount <= 0 else None

        for broken in (enough(True, clue.high + 1), enough(False, total - clue.low + 1)):
            if broken is not None:
                return False, broken
        reached, kept = enough(True, clue.low), enough(False, total - clue.high)
        return None if reached is None or kept is None else (True, reached + kept)
