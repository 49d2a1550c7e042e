"""Gathers clues until they settle the puzzle, then drops all that can go."""

from collections.abc import Callable
from typing import Final

from cluegrid.engine.subsets import Subsets
from cluegrid.generating.chance import Chance
from cluegrid.generating.styles import Mix
from cluegrid.generating.world import Draw, Drawn
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid

_MOST_DRAWS: Final = 60  # for each value; by then nearly every true clue has come up


class Pool:
    """Clues that are all true in one solution. The `rules` always count, and never go.

    Without `is_easy`, clues are enough if they leave one solution; with it, if that says so of them.
    """

    def __init__(
        self, grid: Grid, rules: tuple[Clue, ...], is_easy: Callable[[tuple[Clue, ...]], bool] | None
    ) -> None:
        self.grid = grid
        self.rules = rules
        self.is_easy = is_easy
        self.drawn: dict[int, Drawn] = {}  # each by its place among the subsets' clues
        self.subsets = Subsets(grid)
        for rule in rules:
            self.subsets.add(rule)

    def is_enough(self, kept: list[int]) -> bool:
        if self.is_easy is None:
            return self.subsets.is_unique([*range(len(self.rules)), *kept])
        return self.is_easy(self.rules + tuple([self.drawn[at].clue for at in kept]))

    def gather(self, draws: list[Draw], chance: Chance) -> bool:
        """False if clues of these kinds are never enough."""
        values = self.grid.size * len(self.grid.declared)
        seen: set[Clue] = set()
        tried, wanted = 0, 2 * values
        while tried < _MOST_DRAWS * values:
            for _ in range(wanted - tried):
                drawn = chance.choice(draws)()
                if drawn is not None and drawn.clue not in seen:
                    seen.add(drawn.clue)
                    self.drawn[len(self.rules) + len(self.drawn)] = drawn
                    if self.is_easy is None:
                        self.subsets.add(drawn.clue)
            if self.is_enough(list(self.drawn)):
                return True
            tried, wanted = wanted, wanted + wanted // 4 + 1
        return False

    def thinned(self, mix: Mix) -> list[Drawn]:
        kept = list(self.drawn)
        while True:
            before = len(kept)
            self.thin(kept, mix)
            # Once a circle's last direction has gone its mirror image is no rival, and more may go.
            if self.grid.arrangement != "circle" or len(kept) == before:
                return [self.drawn[at] for at in kept]

    def thin(self, kept: list[int], mix: Mix) -> None:
        """The kind that most exceeds its share is thinned first, so that the mix survives."""
        shares = list(mix.values())
        untried = [[at for at in kept if self.drawn[at].kind == kind] for kind in mix]
        left = [len(own) for own in untried]
        for _ in range(len(kept)):
            kind = -1
            for other in range(len(shares)):
                if untried[other] and (kind < 0 or left[other] * shares[kind] > left[kind] * shares[other]):
                    kind = other
            place = kept.index(untried[kind].pop())
            candidate = kept.pop(place)
            if self.is_enough(kept):
                left[kind] -= 1
            else:
                kept.insert(place, candidate)
