"""Draws puzzles of names and one shared category: a whodunit, knights and knaves, a selection, and teams."""

from collections.abc import Callable
from functools import partial
from math import inf

from cluegrid.engine.solutions import list_solutions
from cluegrid.engine.solver import Solver
from cluegrid.generating.cast import Cast
from cluegrid.generating.chance import Chance
from cluegrid.generating.grids import GIVEN_AWAY, Found, easy_enough, never_enough, offered
from cluegrid.generating.pool import Pool
from cluegrid.generating.recipe import Recipe
from cluegrid.generating.styles import ClueKind, StyleName
from cluegrid.generating.world import Drawn, draws_of
from cluegrid.language.messages import data_file
from cluegrid.model.binder import bind
from cluegrid.model.builders import alike, all_of, any_of, exactly, iff, implies
from cluegrid.model.category import Category, Shared
from cluegrid.model.clues import Clue, Not, Same
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Solution
from cluegrid.reasoning.walkthrough import GRADES, grade


def shares_of(style: StyleName, size: int, chance: Chance) -> list[int]:
    """How many have each value of the shared category."""
    if style == "teams":
        teams = 3 if size % 3 == 0 and size > 3 else 2
        return [(size + teams - 1 - team) // teams for team in range(teams)]
    first = {"whodunit": 1, "selection": 2 + chance.below(size - 3), "knights": 1 + chance.below(size - 1)}[
        style
    ]
    return [first, size - first]


class Company:
    """A hidden solution. Each method named for a kind draws a claim, which may be true or false in it."""

    def __init__(self, style: StyleName, names: tuple[str, ...], language: str, chance: Chance) -> None:
        words = data_file(language, "styles")[style]
        self.style, self.names, self.chance = style, names, chance
        self.shares = shares_of(style, len(names), chance)
        self.shared = Shared(words["category"], words["values"][: len(self.shares)])
        self.grid = Grid([Category(words["names"], names), self.shared], "none")
        levels = chance.shuffled([level for level, share in enumerate(self.shares) for _ in range(share)])
        self.solution = Solution(self.grid, tuple(range(len(names))), tuple(levels))
        self.speaker = ""  # whose words are being drawn
        self.said: dict[str, Drawn] = {}

    @property
    def main(self) -> str:
        return self.shared.named[0]

    def counted(self, value: str, number: int) -> Clue:
        return bind(exactly(number, *(Same(name, value) for name in self.names)), self.grid)

    def _drawn(self, kind: ClueKind, wording: str, values: list[str], clue: Clue, number: int = 0) -> Drawn:
        return Drawn(kind, wording, tuple(values), bind(clue, self.grid), number)

    def _others(self, count: int) -> list[str]:
        """In their listed order. The speaker comes last, and only where there are too few others."""
        others = [name for name in self.names if name != self.speaker]
        return sorted(self.chance.sample(others, min(count, len(others))), key=self.names.index) + [
            self.speaker
        ] * (count > len(others))

    def _value(self) -> str:
        return self.chance.choice(self.shared.named) if self.style in ("teams", "knights") else self.main

    def has(self, name: str, value: str) -> Drawn:
        return self._drawn("is", "is", [name, value], Same(name, value))

    def claim(self) -> Drawn:
        return self.has(self._others(1)[0], self.chance.choice(self.shared.named))

    def conditional(self) -> Drawn:
        first, then = (
            self.has(name, self.chance.choice(self.shared.named))
            for name in self.chance.shuffled(self._others(2))
        )
        return Drawn(
            "conditional",
            "conditional",
            first.values + then.values,
            implies(first.clue, then.clue),
            0,
            (first, then),
        )

    def _of_two(self, kind: ClueKind, join: Callable[[Clue, Clue], Clue]) -> Drawn:
        (a, b), value = self._others(2), self._value()
        return self._drawn(kind, kind.replace("-", "_"), [a, b, value], join(Same(a, value), Same(b, value)))

    def either(self) -> Drawn:
        return self._of_two("either", any_of)

    def both(self) -> Drawn:
        (a,), value = self._others(1), self._value()
        b = (
            self.speaker
            if self.chance.below(2)
            else self.chance.choice([name for name in self.names if name != a])
        )
        return self._drawn("both", "both", [a, b, value], all_of(Same(a, value), Same(b, value)))

    def neither(self) -> Drawn:
        return self._of_two("neither", lambda a, b: all_of(Not(a), Not(b)))

    def not_both(self) -> Drawn:
        return self._of_two("not-both", lambda a, b: Not(all_of(a, b)))

    def just_one(self) -> Drawn:
        return self._of_two("just-one", partial(exactly, 1))

    def together(self) -> Drawn:
        a, b = self._others(2)
        return self._drawn("together", "together", [a, b], alike(a, b, self.shared.name))

    def apart(self) -> Drawn:
        a, b = self._others(2)
        return self._drawn("apart", "apart", [a, b], Not(alike(a, b, self.shared.name)))

    def alike(self) -> Drawn:
        return self.together() if self.chance.below(2) else self.apart()

    def count(self) -> Drawn | None:
        number, value = 2 + self.chance.below(max(1, len(self.names) - 2)), self._value()
        return (
            Drawn("count", "count", (value,), self.counted(value, number), number)
            if len(self.names) > 2
            else None
        )

    def accuses(self) -> Drawn:
        return self.has(self._others(1)[0], self.main)

    def clears(self) -> Drawn:
        return self.has(self._others(1)[0], self.shared.named[1])

    def denies(self) -> Drawn:
        return self._drawn("denies", "denies", [], Not(Same(self.speaker, self.main)))

    def contradicts(self) -> Drawn | None:
        plain = [name for name, said in self.said.items() if said.kind != "contradicts"]
        name = self.chance.choice(plain) if plain else None
        return None if name is None else Drawn("contradicts", "contradicts", (name,), ~self.said[name].clue)

    def holds(self, drawn: Drawn) -> bool:
        return drawn.clue.holds(self.solution)

    def fact(self, is_true: bool) -> Drawn:
        name = self.chance.choice(self.names)
        fitting = [value for value in self.shared.named if self.solution.together(name, value) == is_true]
        return self.has(name, self.chance.choice(fitting))


def game_puzzle(recipe: Recipe, cast: Cast, chance: Chance, tries: int) -> Found | str:
    """A puzzle, or the reason why none came."""
    reason, met = never_enough(recipe), set()
    for _ in range(tries):
        company = Company(recipe.style, cast.traits[0].values, recipe.themes[0].language, chance)
        drawn, clues = (
            _spoken(company, recipe)
            if recipe.style in ("whodunit", "knights")
            else _conditions(company, recipe)
        )
        if not clues:
            continue
        graded = GRADES[_level(company.grid, clues)]
        if recipe.grade not in ("any", graded):
            met.add(graded)
            reason = f"at this size they come out {' or '.join(each for each in GRADES if each in met)}"
        elif right := _not_given_away(company, drawn):
            options = offered(right, partial(company.fact, False), chance) if recipe.choices else []
            return Found(company.grid, clues, drawn, graded, company.main, options)
        else:
            reason = GIVEN_AWAY
    return reason


def _level(grid: Grid, clues: tuple[Clue, ...], hardest: int = 0) -> int:
    return GRADES.index(grade(Puzzle(grid.declared, clues, arrangement="none")))


def _conditions(company: Company, recipe: Recipe) -> tuple[list[Drawn], tuple[Clue, ...]]:
    """The sizes of the groups are the first clue."""
    sizes = zip(
        company.shared.named, company.shares if recipe.style == "teams" else company.shares[:1], strict=False
    )
    counts = [company.counted(value, share) for value, share in sizes]
    rule = all_of(*counts) if len(counts) > 1 else counts[0]

    def if_true(draw: Callable[[], Drawn | None]) -> Drawn | None:
        drawn = draw()
        return drawn if drawn and company.holds(drawn) else None

    pool = Pool(company.grid, (rule,), easy_enough(recipe.grade, partial(_level, company.grid)))
    if not pool.gather([partial(if_true, draw) for draw in draws_of(company, recipe.mix)], company.chance):
        return [], ()
    drawn = company.chance.shuffled(pool.thinned(recipe.mix))
    return drawn, (rule, *(each.clue for each in drawn))


def _spoken(company: Company, recipe: Recipe) -> tuple[list[Drawn], tuple[Clue, ...]]:
    """Each speaks once, in turn. A whodunit's clues are that one did it, and how many tell the truth."""
    draws, is_whodunit = draws_of(company, recipe.mix), recipe.style == "whodunit"
    for name in company.names:
        company.speaker, is_knight = name, company.solution.together(name, company.main)
        claims = (company.chance.choice(draws)() for _ in range(30))
        fresh = (
            each
            for each in claims
            if each and all(each.clue != other.clue for other in company.said.values())
        )
        said = next((each for each in fresh if is_whodunit or company.holds(each) == is_knight), None)
        if said is None:
            return [], ()
        company.said[name] = said
    drawn = [*company.said.values()]
    if is_whodunit:
        true = sum(map(company.holds, drawn))
        if not 0 < true < len(drawn):
            return [], ()
        clues: tuple[Clue, ...] = (
            company.counted(company.main, 1),
            exactly(true, *(each.clue for each in drawn)),
        )
    else:
        clues = tuple(
            bind(iff(Same(name, company.main), said.clue), company.grid)
            for name, said in company.said.items()
        )
    found = list_solutions(Puzzle(company.grid.declared, clues, arrangement="none"), inf)
    return (drawn, clues) if next(found, None) and not next(found, None) else ([], ())


def _not_given_away(company: Company, drawn: list[Drawn]) -> Drawn | None:
    """A true fact that no clue states by itself. What is only said states nothing."""
    stated = [] if company.said else drawn
    for _ in company.names:
        fact = company.fact(True)
        if all(Solver(company.grid, (each.clue, Not(fact.clue)), (), inf).next() for each in stated):
            return fact
    return None
