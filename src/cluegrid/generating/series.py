"""A run of puzzles whose size and grade may rise, and from which repeats may be dropped."""

import os
import re
import secrets
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import groupby, product
from math import lgamma
from typing import Any, NamedTuple, TypeVar

from cluegrid.errors import InputError
from cluegrid.generating.batches import spread
from cluegrid.generating.maker import make
from cluegrid.generating.recipe import Recipe, dimensions, recipe_for
from cluegrid.generating.worksheet import Worksheet
from cluegrid.model.fingerprint import fingerprint
from cluegrid.model.puzzle import grid_of

T = TypeVar("T")
_MOST_REPEATS = 1_000  # in a row, before a size is taken to have run out


@dataclass(frozen=True, slots=True)
class Series:
    """There is a recipe for each size, within that for each grade. With no `count`, they take turns."""

    recipes: tuple[tuple[Recipe, ...], ...]
    start: int
    count: int | None

    @property
    def first(self) -> Recipe:
        return self.recipes[0][0]

    def recipe_at(self, index: int) -> Recipe:
        sizes, grades = len(self.recipes), len(self.recipes[0])
        if self.count is None:
            return self.recipes[index // grades % sizes][index % grades]
        place = index - self.start
        size = (
            (2 * place * (sizes - 1) + self.count - 1) // (2 * self.count - 2)
            if 1 < self.count < sizes
            else place * sizes // self.count
        )
        return self.recipes[size][place * grades // self.count]

    def make(self, index: int) -> Worksheet:
        return make(self.recipe_at(index), index)


def series_for(
    size: str, grade: str, seed: int | None, start: int, count: int | None, **options: Any
) -> Series:
    """`size` may be a range, as in "3x3-5x4", and `grade` a list, as in "easy,hard"."""
    if start < 0 or (count or 0) < 0:
        raise InputError("start and count can't be negative")
    seed = secrets.randbelow(10**9) if seed is None else seed
    if options.get("kinds") is not None and not isinstance(options["kinds"], str):
        options["kinds"] = [*options["kinds"]]
    recipes = (
        tuple(
            recipe_for(size=each, grade=name.strip(), seed=seed, **options) for name in str(grade).split(",")
        )
        for each in _sizes(size)
    )
    return Series(tuple(recipes), start, count)


def _sizes(size: str) -> list[str]:
    """All within the range, by their number of ways to fill the grid."""
    ends = re.split("[-–]", str(size), maxsplit=1)
    (low, narrow), (high, wide) = dimensions(ends[0]), dimensions(ends[-1])
    if low > high or narrow > wide:
        raise InputError(f"the sizes {size} should rise in both numbers, as in 3x3-5x4")
    sizes = product(range(low, high + 1), range(narrow, min(wide, 100) + 1) if len(ends) > 1 else [wide])
    return [f"{a}x{b}" for a, b in sorted(sizes, key=lambda pair: lgamma(pair[0] + 1) * pair[1])]


class Crew(NamedTuple):
    """`jobs` is the number of processes or, with an `executor`, of its workers to keep busy."""

    jobs: int | None = None
    executor: Executor | None = None

    def run(
        self, work: Callable[[int], T], recipe: Recipe, start: int, count: int | None
    ) -> Generator[T, None, None]:
        if self.jobs is not None and self.jobs < 1:
            raise InputError("jobs is at least 1")
        is_worded = recipe.steps or recipe.difficulty
        is_quick = recipe.grade == "any" and recipe.entities * recipe.categories < 50 and not is_worded
        jobs = self.jobs or ((os.cpu_count() or 1) if self.executor else 1)
        return spread(work, start, count, jobs=jobs, executor=self.executor, batch=32 if is_quick else 2)


def distinct(
    series: Series, finish: Callable[[Worksheet], T], crew: Crew, ran_out: Callable[[str], None]
) -> Iterator[T]:
    """No two have one fingerprint. Each recipe goes on past its own indices until it has its share."""
    seen: set[str] = set()
    for work, recipe, start, wanted in _shares(series):
        made = repeats = 0
        with closing(crew.run(partial(_named, work, finish), recipe, start, None)) as found:
            for name, piece in found:
                repeats = repeats + 1 if name in seen else 0
                if not repeats:
                    seen.add(name)
                    made += 1
                    yield piece
                if made == wanted:
                    break
                if repeats == _MOST_REPEATS:
                    kind = " ".join(
                        word for word in (recipe.size, recipe.grade, recipe.split) if word and word != "any"
                    )
                    ran_out(f"{kind} has run out after {made:,} puzzles: the next {repeats:,} were repeats")
                    break


def _shares(series: Series) -> Iterator[tuple[Callable[[int], Worksheet], Recipe, int, int | None]]:
    if series.count is None:
        yield series.make, series.first, series.start, None
        return
    start = series.start
    for recipe, own in groupby(range(start, start + series.count), series.recipe_at):
        share = sum(1 for _ in own)
        yield partial(make, recipe), recipe, start, share
        start += share


def _named(work: Callable[[int], Worksheet], finish: Callable[[Worksheet], T], index: int) -> tuple[str, T]:
    made = work(index)
    return fingerprint(grid_of(made.puzzle), made.puzzle.clues), finish(made)
