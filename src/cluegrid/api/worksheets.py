"""The calls that make worksheets, and that write them out."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from cluegrid.engine.solutions import solve
from cluegrid.errors import CluegridError, InputError
from cluegrid.files import decode, replacing
from cluegrid.generating import series
from cluegrid.generating.maker import make
from cluegrid.generating.recipe import Recipe
from cluegrid.generating.styles import Split
from cluegrid.generating.themes import Theme, parse_theme
from cluegrid.generating.worksheet import Worksheet, effort_of
from cluegrid.model.deadline import check_deadline, deadline_after, time_left
from cluegrid.model.limits import check_text_size
from cluegrid.model.puzzle import Puzzle
from cluegrid.notation.document import to_notation
from cluegrid.reasoning.walkthrough import grade as grade_of
from cluegrid.rendering.choices import Task, Trainer
from cluegrid.rendering.formats import format_for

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
    preset: str | None = None,
    conditionals: bool = False,
    choices: bool = False,
    difficulty: bool = False,
    split: Split | None = None,
    distinct: bool = False,
) -> Iterator[Worksheet]:
    """New puzzles with one solution each, made as they are asked for; without a `count`, endlessly.

    `theme` is a built-in theme's name or a TOML file. Puzzle i depends only on the options, the
    `seed` and i, and the first is puzzle `start`. `jobs` is the number of processes to use or,
    with an `executor`, of its workers to keep busy. With `distinct`, a size that runs out gives a warning.
    """
    run, misread = planned(
        size=size,
        grade=grade,
        seed=seed,
        start=start,
        count=count,
        style=style,
        language=language,
        theme=theme,
        kinds=kinds,
        herrings=herrings,
        steps=steps,
        preset=preset,
        conditionals=conditionals,
        choices=choices,
        difficulty=difficulty,
        split=split,
    )
    if misread:
        warnings.warn(misread, stacklevel=2)
    crew = series.Crew(jobs, executor)
    if distinct:
        return series.distinct(run, copy, crew, lambda message: warnings.warn(message, stacklevel=3))
    return crew.run(run.make, run.first, start, count)


def planned(
    theme: str | os.PathLike[str] | None, language: str | None, opens_files: bool = True, **options: Any
) -> tuple[series.Series, str | None]:
    """The checked request, and any warning about its theme. A server `opens_files` for no one."""
    path = Path(theme) if theme is not None and opens_files and _is_file(theme) else None
    run = series.series_for(theme=_theme_in(path, language) if path else theme, language=language, **options)
    return run, _misreading(run.first) if path else None


def _is_file(theme: object) -> bool:
    return isinstance(theme, os.PathLike) or (isinstance(theme, str) and not theme.isalnum())


def _theme_in(path: Path, language: str | None) -> Theme:
    try:
        check_text_size(path.stat().st_size)
        text = decode(path.read_bytes())
        return parse_theme(text, path.stem, language or ("zh" if re.search("[一-鿿]", text) else "en"))
    except OSError as error:
        raise InputError(f"the theme {path} can't be read: {(error.strerror or '').lower()}") from None
    except InputError as error:
        raise type(error)(f"{path}: {error.message}") from None


def _misreading(recipe: Recipe) -> str | None:
    """A user's wording may be more than the reader can follow. The puzzles are sound all the same."""
    from cluegrid.reading.reader import read

    for index in range(_READ_BACK):
        sample = make(replace(recipe, grade="any", steps=False, difficulty=False, split=None), index)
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
    from cluegrid.narration.explanations import worked_key

    deadline = deadline_after(timeout)
    result = solve(puzzle, timeout=timeout)
    check_deadline(deadline)
    text = to_notation(puzzle) if text is None else text
    is_unique, is_answered = result.status == "unique", any(each is not None for each in result.answers)
    key = worked_key(puzzle, deadline) if steps and (is_unique or is_answered) else ((), ())
    grade = grade_of(puzzle, timeout=time_left(deadline)) if is_unique else None
    return Worksheet(
        id,
        text,
        puzzle,
        result.solution if is_unique else None,
        grade,
        result.answers,
        *key,
        effort_of(key[0]) if key[0] else None,
    )


def export(
    worksheets: Iterable[Worksheet],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    paper: str = "a4",
    solutions: bool | None = None,
    title: str | None = None,
    booklet: bool | None = None,
    trainer: Trainer | None = None,
    task: Task = "table",
) -> None:
    """Write text, JSON lines, Parquet, HTML or PDF: by default, as the path's suffix says.

    Several puzzles in HTML or PDF make a `booklet`, with a `title`. Records may be shaped for a `trainer`.
    """
    chosen = format_for(
        format,
        os.fspath(path),
        "text",
        paper,
        solutions,
        title=title,
        booklet=booklet,
        trainer=trainer,
        task=task,
    )
    with replacing(path) as draft, draft.open("wb") as stream:
        chosen.write((chosen.piece(each, number) for number, each in enumerate(worksheets, 1)), stream)
