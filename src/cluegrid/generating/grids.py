"""Looks for clues that make a puzzle of the grade that was asked for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf

from cluegrid.engine.solver import Solver
from cluegrid.generating.cast import Cast
from cluegrid.generating.chance import Chance
from cluegrid.generating.pool import Pool
from cluegrid.generating.recipe import Recipe
from cluegrid.generating.styles import STYLES, WantedGrade
from cluegrid.generating.world import Drawn, World, draws_of
from cluegrid.model.clues import Clue, Not, Same
from cluegrid.model.grid import Grid
from cluegrid.model.status import Grade
from cluegrid.reasoning.grader import Grader
from cluegrid.reasoning.walkthrough import GRADES

GIVEN_AWAY = "at this size a single clue always gives the answer away. Ask for a larger size"
_NEVER_ENOUGH = 3  # tries in which no number of clues would do


@dataclass(frozen=True, slots=True)
class Found:
    """`clues` are all that count, in order, of which the `drawn` are the numbered ones.

    The question is who has the value `asked`; or, if there are `options`, which of them must be true.
    """

    grid: Grid
    clues: tuple[Clue, ...]
    drawn: list[Drawn]
    grade: Grade
    asked: str
    options: list[Drawn]


def grid_puzzle(recipe: Recipe, cast: Cast, chance: Chance, tries: int) -> Found | str:
    """A puzzle, or the reason why none came."""
    arrangement = STYLES[recipe.style].arrangement
    grid, short, reason = Grid(cast.categories, arrangement), 0, ""
    for _ in range(tries):
        world, grader = World(cast, arrangement == "circle", chance), Grader(grid)
        pool = Pool(grid, (), easy_enough(recipe.grade, grader.level))
        if not pool.gather(draws_of(world, recipe.mix), chance):
            reason, short = never_enough(recipe), short + 1
            if short == _NEVER_ENOUGH:
                break
            continue
        drawn = chance.shuffled(pool.thinned(recipe.mix))
        clues = tuple([each.clue for each in drawn])
        graded = GRADES[grader.level(clues)]
        if recipe.grade not in ("any", graded):
            reason = f"all {tries} tries came out easier. Ask for a larger size or a lower grade"
        elif pair := _fair_question(grid, drawn, world):
            right = Drawn("same", "same", pair, Same(*pair))
            return Found(
                grid,
                clues,
                drawn,
                graded,
                pair[1],
                offered(right, partial(world.claim, False), chance) if recipe.choices else [],
            )
        else:
            reason = GIVEN_AWAY
    return reason


def easy_enough(
    grade: WantedGrade, level_of: Callable[[tuple[Clue, ...], int], int]
) -> Callable[[tuple[Clue, ...]], bool] | None:
    if grade in ("any", "expert"):
        return None
    level = GRADES.index(grade)
    return lambda clues: level_of(clues, level) <= level


def never_enough(recipe: Recipe) -> str:
    level = "" if recipe.grade in ("any", "expert") else f" by {recipe.grade} steps"
    return f"clues of the kinds {', '.join(recipe.mix)} don't lead to one solution{level}"


def offered(right: Drawn, wrong: Callable[[], Drawn], chance: Chance) -> list[Drawn]:
    """Four options, or as many as there are."""
    others = {each.values: each for each in (wrong() for _ in range(24))}
    return chance.shuffled([right, *[*others.values()][:3]])


def _fair_question(grid: Grid, clues: list[Drawn], world: World) -> tuple[str, str] | None:
    """A name and its value, which no clue gives away. Past three entities, it would have to name either."""
    pairs = [pair for column in world.columns[1:] for pair in zip(world.columns[0], column, strict=True)]
    for name, value in world.chance.shuffled(pairs):
        denial = Not(Same(name, value))
        telling = (each for each in clues if grid.size < 4 or name in each.values or value in each.values)
        if all(Solver(grid, (each.clue, denial), (), inf).next() for each in telling):
            return name, value
    return None
