"""The calls that make worksheets, and that write them out."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from cluegrid.engine.solving import solve
from cluegrid.errors import CluegridError, InputError
from cluegrid.files import decode, replacing
from cluegrid.generating.making import make
from cluegrid.generating.recipe import Recipe, recipe_for
from cluegrid.generating.spreading import spread
from cluegrid.generating.themes import Theme, parse_theme
from cluegrid.generating.worksheet import Worksheet
from cluegrid.model.deadline import check_deadline, deadline_after, time_left
from cluegrid.model.limits import check_text_size
from cluegrid.model.puzzle import Puzzle
from cluegrid.narration.explanations import worked_key
from cluegrid.notation.document import to_notation
from cluegrid.reading.reader import read
from cluegrid.reasoning.explaining import grade as grade_of
from cluegrid.rendering.formats import format_for

T = TypeVar("T")
_READ_BACK = 5  # puzzles of a user's theme


def generate(
    size: str = "5x4",
    *,
    grade: str = "any",
    style: str = "row",
    language: str | None = None,
    theme: str | os.PathLike[str] | None = None,
    kinds: Iterable[str] | None = None,
    herrings: int = 0,
    steps: bool = False,
    seed: int | None = None,
    start: int = 0,
    count: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Iterator[Worksheet]:
    """New puzzles with one solution each, made as they are asked for; without a `count`, endlessly.

    `theme` is a built-in theme's name or a TOML file. Puzzle i depends only on the options, the
    `seed` and i, and the first is puzzle `start`. `jobs` is the number of processes to use or,
    with an `executor`, of its workers to keep busy.
    """
    recipe = recipe_for(
        size=size,
        grade=grade,
        style=style,
        language=language,
        theme=theme_from(theme, language),
        kinds=kinds,
        herrings=herrings,
        seed=seed,
        steps=steps,
    )
    if misread := misreading(recipe, theme):
        warnings.warn(misread, stacklevel=2)
    return run_recipe(partial(make, recipe), recipe, start, count, jobs, executor)


def run_recipe(
    work: Callable[[int], T],
    recipe: Recipe,
    start: int,
    count: int | None,
    jobs: int | None,
    executor: Executor | None = None,
) -> Iterator[T]:
    if start < 0 or (count or 0) < 0 or (jobs is not None and jobs < 1):
        raise InputError("start and count can't be negative, and jobs is at least 1")
    is_quick = recipe.grade == "any" and recipe.entities * recipe.categories < 50 and not recipe.steps
    workers = jobs or ((os.cpu_count() or 1) if executor else 1)
    return spread(work, start, count, jobs=workers, executor=executor, batch=32 if is_quick else 2)


def _is_file(theme: object) -> bool:
    return isinstance(theme, os.PathLike) or (isinstance(theme, str) and not theme.isalnum())


def theme_from(theme: str | os.PathLike[str] | None, language: str | None) -> Theme | str | None:
    if theme is None or not _is_file(theme):
        return None if theme is None else str(theme)
    path = Path(theme)
    try:
        check_text_size(path.stat().st_size)
        text = decode(path.read_bytes())
        return parse_theme(text, path.stem, language or ("zh" if re.search("[一-鿿]", text) else "en"))
    except OSError as error:
        raise InputError(f"the theme {path} can't be read: {(error.strerror or '').lower()}") from None
    except InputError as error:
        raise type(error)(f"{path}: {error.message}") from None


def misreading(recipe: Recipe, theme: object) -> str | None:
    """A user's wording may be more than the reader can follow. The puzzles are sound all the same."""
    for index in range(_READ_BACK if _is_file(theme) else 0):
        sample = make(replace(recipe, grade="any", steps=False), index)
        try:
            again = read(sample.text)
        except CluegridError as error:
            return f"`cluegrid solve` would refuse this theme's text: {error}"
        result = solve(again)
        if result.status != "unique" or (sample.solution and result.rows != sample.solution.rows):
            unread = [s.text for s in again.source.sentences if s.state == "unread"] if again.source else []
            example = f', such as "{unread[0]}"' if unread else ""
            return f"`cluegrid solve` does not follow all of this theme's wording{example}"
    return None


def worksheet(
    puzzle: Puzzle,
    *,
    text: str | None = None,
    id: str = "",
    steps: bool = False,
    timeout: float | None = None,
) -> Worksheet:
    """Any puzzle, solved and graded for `export`. Unless its solution is unique, its key has no table."""
    deadline = deadline_after(timeout)
    result = solve(puzzle, timeout=timeout)
    check_deadline(deadline)
    text = to_notation(puzzle) if text is None else text
    is_unique, is_answered = result.status == "unique", any(each is not None for each in result.answers)
    key = worked_key(puzzle, deadline) if steps and (is_unique or is_answered) else ((), ())
    grade = grade_of(puzzle, timeout=time_left(deadline)) if is_unique else None
    return Worksheet(id, text, puzzle, result.solution if is_unique else None, grade, result.answers, *key)


def export(
    worksheets: Iterable[Worksheet],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    paper: str = "a4",
    solutions: bool | None = None,
) -> None:
    """Write text, JSON lines, Parquet, HTML or PDF: by default, as the path's suffix says."""
    chosen = format_for(format, os.fspath(path), "text", paper, solutions)
    with replacing(path) as draft, draft.open("wb") as stream:
        chosen.write((chosen.piece(each, number) for number, each in enumerate(worksheets, 1)), stream)
