"""Gathers clues until they settle the puzzle, then drops all that can go."""

from collections.abc import Callable
from math import inf

from cluegrid.engine.solver import Solver
from cluegrid.generating.drawing import Drawn, World, drawer
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid
from cluegrid.reasoning.explaining import GRADES
from cluegrid.reasoning.grading import Grader

Enough = Callable[[tuple[Clue, ...]], bool]
"""Whether these clues settle the puzzle as easily as is asked."""

_MOST_DRAWS = 60  # for each value; by then nearly every true clue has come up


def test_for(grid: Grid, grade: str, grader: Grader) -> Enough:
    def is_unique(clues: tuple[Clue, ...]) -> bool:
        solver = Solver(grid, clues, (), inf)
        return solver.next() is not None and solver.next() is None

    if grade in ("any", "expert"):
        return is_unique
    level = GRADES.index(grade)
    return lambda clues: grader.level(clues, level) <= level


def gathered(world: World, mix: dict[str, int], enough: Enough) -> list[Drawn] | None:
    """None if clues of these kinds are never enough."""
    draws = [drawer(world, kind) for kind, share in mix.items() for _ in range(share)]
    values = world.size * len(world.columns)
    pool: dict[Clue, Drawn] = {}
    drawn, wanted = 0, 2 * values
    while drawn < _MOST_DRAWS * values:
        for _ in range(wanted - drawn):
            if clue := world.chance.choice(draws)():
                pool.setdefault(clue.clue, clue)
        if enough(tuple(pool)):
            return list(pool.values())
        drawn, wanted = wanted, wanted + wanted // 4 + 1
    return None


def thinned(pool: list[Drawn], mix: dict[str, int], enough: Enough, circular: bool) -> list[Drawn]:
    """The kind that most exceeds its share is thinned first, so that the mix survives."""
    kept, clues = list(pool), [each.clue for each in pool]
    untried = {kind: [each for each in pool if each.kind == kind] for kind in mix}
    excess = {kind: len(untried[kind]) / share for kind, share in mix.items() if untried[kind]}
    while excess:
        kind = max(excess, key=excess.__getitem__)
        candidate = untried[kind].pop()
        at = next(at for at, each in enumerate(kept) if each is candidate)
        if enough((*clues[:at], *clues[at + 1 :])):
            del kept[at], clues[at]
            excess[kind] -= 1 / mix[kind]
        if not untried[kind]:
            del excess[kind]
    # Once a circle's last direction has gone its mirror image is no rival, and more may go.
    return thinned(kept, mix, enough, circular) if circular and len(kept) < len(pool) else kept
