"""Makes the puzzle with a given index."""

from dataclasses import dataclass, replace
from math import inf

from cluegrid.engine.solver import Solver
from cluegrid.errors import InputError
from cluegrid.generating.casting import Cast, cast_from
from cluegrid.generating.chance import Chance
from cluegrid.generating.drawing import Drawn, World
from cluegrid.generating.phrasing import Phrasing
from cluegrid.generating.recipe import Recipe
from cluegrid.generating.styles import STYLES
from cluegrid.generating.thinning import gathered, test_for, thinned
from cluegrid.generating.worksheet import Worksheet
from cluegrid.model.clues import Not, Same
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.source import Sentence, Source
from cluegrid.narration.explanations import worked_key
from cluegrid.notation.printer import show_clue
from cluegrid.reasoning.explaining import GRADES
from cluegrid.reasoning.grading import Grader

_EFFORT = 3_000  # tries × values, before a request is doubted
_PERSISTENCE = 40  # times that, for a request that is known to be possible
_NEVER_ENOUGH = 3  # tries in which no number of clues would do


@dataclass(frozen=True, slots=True)
class _Found:
    grid: Grid
    clues: list[Drawn]
    asked: str
    grade: str


def make(recipe: Recipe, index: int) -> Worksheet:
    chance = Chance(f"{recipe.seed}/{index}")
    theme = chance.choice(recipe.themes)
    cast = cast_from(theme, recipe.entities, recipe.categories, STYLES[recipe.style].has_scale, chance)
    tries = max(30, _EFFORT // (recipe.entities * recipe.categories))
    found = _search(recipe, cast, chance, tries)
    if isinstance(found, str):
        # A fixed trial decides, so that a rare request doesn't fail by bad luck in the middle of a run.
        trial = _search(recipe, cast, Chance("trial"), tries)
        found = trial if isinstance(trial, str) else _search(recipe, cast, chance, _PERSISTENCE * tries)
    if isinstance(found, str):
        wanted = " ".join(word for word in (recipe.grade, recipe.size, recipe.style) if word != "any")
        raise InputError(f"no {wanted} puzzle could be made: {found}")
    text, puzzle = _worded(found, recipe, Phrasing(theme, cast, chance))
    options = (theme.language, theme.name, recipe.style, recipe.size, recipe.grade, *recipe.variation)
    name = "-".join([*options, str(recipe.seed), str(index)])
    solution = Solver(puzzle._grid, puzzle.clues, (), inf).next()
    answers = (solution.value(found.asked, cast.categories[0].name) if solution else None,)
    key = worked_key(puzzle, inf) if recipe.steps else ((), ())
    return Worksheet(name, text, puzzle, solution, found.grade, answers, *key)


def _search(recipe: Recipe, cast: Cast, chance: Chance, tries: int) -> _Found | str:
    """A puzzle, or the reason why none came."""
    arrangement = STYLES[recipe.style].arrangement
    grid, short, reason = Grid(cast.categories, arrangement), 0, ""
    for _ in range(tries):
        world, grader = World(cast, arrangement == "circle", chance), Grader(grid)
        enough = test_for(grid, recipe.grade, grader)
        pool = gathered(world, recipe.mix, enough)
        if pool is None:
            level = "" if recipe.grade in ("any", "expert") else f" by {recipe.grade} steps"
            reason, short = (
                f"clues of the kinds {', '.join(recipe.mix)} don't lead to one solution{level}",
                short + 1,
            )
            if short == _NEVER_ENOUGH:
                break
            continue
        clues = chance.shuffled(thinned(pool, recipe.mix, enough, world.circular))
        graded = GRADES[grader.level(tuple(each.clue for each in clues))]
        if recipe.grade not in ("any", graded):
            reason = f"all {tries} tries came out easier. Ask for a larger size or a lower grade"
        elif asked := _fair_question(grid, clues, world):
            return _Found(grid, clues, asked, graded)
        else:
            reason = "at this size a single clue always gives the answer away. Ask for a larger size"
    return reason


def _fair_question(grid: Grid, clues: list[Drawn], world: World) -> str | None:
    """A value whose owner no single clue gives away."""
    pairs = [pair for column in world.columns[1:] for pair in zip(world.columns[0], column, strict=True)]
    for name, value in world.chance.shuffled(pairs):
        denial = Not(Same(name, value))
        if all(Solver(grid, (each.clue, denial), (), inf).next() for each in clues):
            return value
    return None


def _worded(found: _Found, recipe: Recipe, phrasing: Phrasing) -> tuple[str, Puzzle]:
    words, grid = phrasing.words, found.grid
    names_a_seat = any(each.wording == "seat_at" for each in found.clues)
    setting = "numbered_table" if names_a_seat else recipe.style
    story, lists, herrings = (
        phrasing.story(setting),
        phrasing.lists(),
        phrasing.herrings(recipe.herrings),
    )
    items: list[tuple[str, Drawn | None]] = [(phrasing.clue(each), each) for each in found.clues]
    rule = []
    if recipe.style == "half-right":  # a numbered herring would fall under the rule
        story, rule = story + herrings, [words["styles"]["half_right_rule"]]
    else:
        for herring in herrings:
            items.insert(phrasing.chance.below(len(items) + 1), (herring, None))
    question = phrasing.question(found.asked)
    head = [words["space"].join(story), "", *lists, "", *rule]
    numbered = [words["item"].format(number=n, text=text) for n, (text, _) in enumerate(items, 1)]
    told = [(1, sentence) for sentence in story] + [(n, line) for n, line in enumerate(head, 1) if line][1:]
    sentences = [Sentence(f"s{n}", line, text, "ignored") for n, (line, text) in enumerate(told, 1)]
    sentences += [
        replace(plain, state="read", reading=show_clue(drawn.clue, grid)) if drawn else plain
        for n, (text, drawn) in enumerate(items, 1)
        for plain in [Sentence(str(n), len(head) + n, text, "ignored")]
    ]
    puzzle = Puzzle(
        grid.categories,
        {str(n): drawn.clue for n, (_, drawn) in enumerate(items, 1) if drawn},
        arrangement=grid.arrangement,
        questions=[Question(question, found.asked, grid.categories[0].name)],
        source=Source(phrasing.theme.language, tuple(sentences)),
    )
    return "\n".join([*head, *numbered, "", question, ""]), puzzle
