"""The commands that make and print puzzles."""

import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from copy import copy
from functools import partial
from itertools import chain, islice
from itertools import count as count_from
from typing import IO, Any, NamedTuple

import click

from cluegrid.api import worksheets
from cluegrid.api.intake import Intake, ready_endpoint
from cluegrid.cli.inputs import Entry, mapped, progress_through, puzzle_texts
from cluegrid.cli.job import DONE, UNSETTLED
from cluegrid.cli.progress import bar
from cluegrid.errors import CluegridError, InputError
from cluegrid.files import printable, replacing
from cluegrid.generating.series import Crew, Series, distinct
from cluegrid.language.messages import say
from cluegrid.model.deadline import deadline_after, time_left
from cluegrid.model.puzzle import language_of
from cluegrid.reading.dataset_puzzle import recalled
from cluegrid.reading.reader import checked
from cluegrid.rendering import pdf
from cluegrid.rendering.formats import Format
from cluegrid.rendering.records import remarks_on
from cluegrid.translation.settings import Usage


def generate(
    chosen: Format, out: str | None, start: int, count: int, jobs: int, options: dict[str, Any]
) -> int:
    is_distinct, is_short = options.pop("distinct"), False
    run, misread = worksheets.planned(start=start, count=count, **options)
    if chosen.name == "pdf":
        pdf.check_count(count)
    if misread:
        _remark(f"Warning: {misread}")

    def ran_out(message: str) -> None:
        nonlocal is_short
        is_short = True
        _remark(f"Warning: {message}.")

    pieces: Iterator[Any]
    if not is_distinct:
        pieces = Crew(jobs).run(partial(_piece, run, chosen), run.first, start, count)
    elif chosen.is_data:
        pieces = distinct(run, chosen.piece, Crew(jobs), ran_out)
    else:  # a sheet's number is known only once the repeats have gone
        pieces = map(chosen.piece, distinct(run, copy, Crew(jobs), ran_out), count_from(1))
    with bar(out or "generating", count if count > 1 else None) as advance:
        _write(chosen, _counted(pieces, advance), out)
    if options["seed"] is None:
        _remark(f"Made with --seed {run.first.seed}.")
    return UNSETTLED if is_short else DONE


def _piece(run: Series, chosen: Format, index: int) -> Any:
    return chosen.piece(run.make(index), index - run.start + 1)


def _counted(pieces: Iterable[Any], advance: Callable[[int], None]) -> Iterator[Any]:
    for piece in pieces:
        yield piece
        advance(1)


def print_puzzles(file: str, chosen: Format, out: str | None, steps: bool, options: dict[str, Any]) -> int:
    if out and file != "-" and os.path.realpath(out) == os.path.realpath(file):
        raise InputError(f"{out} is the puzzle's own file")
    if options["assist"]:
        ready_endpoint()
    settled = True

    def pieces() -> Generator[Any, None, None]:
        nonlocal settled
        work, entries = partial(_printed, chosen, steps, options), enumerate(puzzle_texts(file), 1)
        with progress_through(file) as advance, mapped(work, entries, options["jobs"]) as results:
            for printed in results:
                for remark in printed.remarks:
                    _remark(remark)
                settled &= printed.has_key
                yield printed.piece
                advance(printed.size)

    with closing(pieces()) as each:
        _write(chosen, each, out)
    return DONE if settled else UNSETTLED


class _Printed(NamedTuple):
    piece: Any
    remarks: list[str]
    has_key: bool
    size: int


def _printed(chosen: Format, steps: bool, options: dict[str, Any], numbered: tuple[int, Entry]) -> _Printed:
    number, (name, data, size, record) = numbered
    deadline = deadline_after(options["timeout"])
    try:
        intake = Intake(options["left_of"], options["assist"], options["page"])
        puzzle = recalled(record, deadline) or intake.puzzle(data, options["timeout"], Usage())
        text = (puzzle.source and puzzle.source.recognised) or checked(data)
        sheet = worksheets.worksheet(puzzle, text=text, id=name, steps=steps, timeout=time_left(deadline))
    except CluegridError as error:
        raise type(error)(f"{name}: {error}") from None
    has_key = sheet.solution is not None
    remarks = [*remarks_on(puzzle), *([] if has_key else [say(language_of(puzzle), "sheet_no_key")])]
    return _Printed(chosen.piece(sheet, number), [f"{name}: {each}" for each in remarks], has_key, size)


def _remark(text: str) -> None:
    click.echo(printable(text), err=True)


def _write(chosen: Format, pieces: Iterator[Any], out: str | None) -> None:
    pieces = chain([*islice(pieces, 1)], pieces)  # so that a refusal comes before any output
    if out not in (None, "-"):
        with replacing(str(out)) as draft, draft.open("wb") as stream:
            chosen.write(pieces, stream)
    elif chosen.name in ("pdf", "parquet") and sys.stdout.isatty():
        raise InputError(f"{chosen.name} is not for a terminal: name a file with --out")
    else:
        output: IO[bytes] = sys.stdout.buffer
        chosen.write(pieces, output)
        output.flush()
