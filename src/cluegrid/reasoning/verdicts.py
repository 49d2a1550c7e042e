"""Whether the marks made so far already make a clue true or false, and which of them do."""

from math import prod

from cluegrid.model.clues import (
    At,
    Clue,
    Count,
    Gap,
    Same,
    Weighted,
)
from cluegrid.reasoning.arguments import Claim, Ground, Verdict
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.comparisons import Comparison, comparison_of, is_by_pieces, opened, placings
from cluegrid.reasoning.knowledge import Knowledge

_MOST_PLACINGS = 1_000  # of a comparison's values, that are tried for a verdict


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
        if not (isinstance(inner, Weighted) or is_by_pieces(inner, self.cells)):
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
