"""Makes the puzzle with a given index."""

from math import inf

from cluegrid.engine.answers import answer
from cluegrid.engine.solver import Solver
from cluegrid.errors import InputError
from cluegrid.generating.cast import Cast, cast_from
from cluegrid.generating.chance import Chance
from cluegrid.generating.draft import game_draft, grid_draft, set_out
from cluegrid.generating.game_phrasing import GamePhrasing
from cluegrid.generating.games import game_puzzle
from cluegrid.generating.grids import Found, grid_puzzle
from cluegrid.generating.phrasing import Phrasing
from cluegrid.generating.recipe import Recipe
from cluegrid.generating.styles import STYLES, Split
from cluegrid.generating.worksheet import Worksheet, effort_of
from cluegrid.model.fingerprint import fingerprint
from cluegrid.model.puzzle import grid_of

_EFFORT = 3_000  # tries × values, before a request is doubted
_PERSISTENCE = 40  # times that, for a request that is known to be possible
_TEST_SHARE = 10  # one fingerprint in so many
_MOST_PASSED_OVER = 2_000  # puzzles in a row that belong to the other split


def make(recipe: Recipe, index: int) -> Worksheet:
    chance, style = Chance(f"{recipe.seed}/{index}"), STYLES[recipe.style]
    theme = chance.choice(recipe.themes)
    cast = cast_from(
        theme, recipe.entities, 1 if style.is_game else recipe.categories, style.has_scale, chance
    )
    found = _in_its_split(recipe, cast, chance)
    if style.is_game:
        draft = game_draft(found, recipe, GamePhrasing(recipe.style, found.grid, theme.language, chance))
    else:
        draft = grid_draft(found, recipe, Phrasing(theme, cast, chance))
    text, puzzle = set_out(draft, found, theme.language)
    options = (theme.language, theme.name, recipe.style, recipe.size, recipe.grade, *recipe.variation)
    name = "-".join([*options, str(recipe.seed), str(index)])
    solution = Solver(grid_of(puzzle), puzzle.clues, (), inf).next()
    assert solution is not None
    is_plain = not (style.is_game or found.options)
    answers = (
        solution.value(found.asked, cast.categories[0].name)
        if is_plain
        else answer(puzzle, puzzle.questions[0], inf)[0],
    )
    if not (recipe.steps or recipe.difficulty):
        return Worksheet(name, text, puzzle, solution, found.grade, answers)
    from cluegrid.narration.explanations import worked_key  # only these runs wait for it to load

    key = worked_key(puzzle, inf)
    return Worksheet(
        name,
        text,
        puzzle,
        solution,
        found.grade,
        answers,
        *(key if recipe.steps else ((), ())),
        effort_of(key[0]),
    )


def split_of(name: str) -> Split:
    """By a fingerprint alone, so that no two runs need know of each other."""
    return "train" if int(name, 16) % _TEST_SHARE else "test"


def _in_its_split(recipe: Recipe, cast: Cast, chance: Chance) -> Found:
    for _ in range(_MOST_PASSED_OVER):
        found = _found(recipe, cast, chance)
        if recipe.split is None or split_of(fingerprint(found.grid, found.clues)) == recipe.split:
            return found
    raise InputError(
        f"there are too few {recipe.size} puzzles to split: none is in {recipe.split}. Ask for a larger size"
    )


def _found(recipe: Recipe, cast: Cast, chance: Chance) -> Found:
    search = game_puzzle if STYLES[recipe.style].is_game else grid_puzzle
    tries = max(30, _EFFORT // (recipe.entities * recipe.categories))
    found = search(recipe, cast, chance, tries)
    if isinstance(found, str):
        # A fixed trial decides, so that a rare request doesn't fail by bad luck in the middle of a run.
        trial = search(recipe, cast, Chance("trial"), tries)
        found = trial if isinstance(trial, str) else search(recipe, cast, chance, _PERSISTENCE * tries)
    if isinstance(found, str):
        wanted = " ".join(word for word in (recipe.grade, recipe.size, recipe.style) if word != "any")
        raise InputError(f"no {wanted} puzzle could be made: {found}")
    return found
