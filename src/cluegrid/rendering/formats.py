"""Writes worksheets in each format. Making a `piece` is apart from writing it, so that workers can do it."""

import json
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, get_args

from rich.cells import cell_len

from cluegrid.errors import InputError, one_of
from cluegrid.files import printable
from cluegrid.generating.worksheet import Worksheet
from cluegrid.rendering import markup
from cluegrid.rendering.choices import FormatName, Paper, Task, Trainer
from cluegrid.rendering.dataset import training_record
from cluegrid.rendering.pages import Page, cover_of, page_of
from cluegrid.rendering.parquet import write_parquet
from cluegrid.rendering.pdf import pdf_of

FORMATS: tuple[FormatName, ...] = get_args(FormatName)
_BY_SUFFIX = {".txt": "text", ".htm": "html", ".ndjson": "jsonl"} | {f".{name}": name for name in FORMATS}


@dataclass(frozen=True, slots=True)
class Format:
    name: FormatName
    paper: Paper
    solutions: bool
    title: str | None = None
    booklet: bool | None = None  # by default, if there are several puzzles or a title
    trainer: Trainer | None = None
    task: Task = "table"

    @property
    def is_data(self) -> bool:
        return self.name in ("jsonl", "parquet")

    def piece(self, worksheet: Worksheet, number: int = 0) -> Any:
        if self.is_data:
            record = training_record(worksheet, self.trainer, self.task)
            return record if self.name == "parquet" else (json.dumps(record, ensure_ascii=False) + "\n", "")
        if self.name != "text":
            return page_of(worksheet, number)
        text = printable(worksheet.text.replace("\r\n", "\n").strip())
        return "\n---\n\n" * (number > 1) + text + "\n", _plain_key(
            page_of(worksheet, number)
        ) if self.solutions else ""

    def write(self, pieces: Iterable[Any], stream: IO[bytes]) -> None:
        if self.name == "parquet":
            write_parquet(pieces, stream, self.trainer)
        elif self.name in ("pdf", "html"):
            self._write_sheets(iter(pieces), stream)
        else:
            _write_keys_last(pieces, stream)

    def _write_sheets(self, pages: Iterator[Page], stream: IO[bytes]) -> None:
        first = [*islice(pages, 2)]
        is_booklet = len(first) > 1 or self.title is not None if self.booklet is None else self.booklet
        cover = cover_of(first[0].language, self.title, self.solutions) if first and is_booklet else None
        if self.name == "pdf":
            stream.write(pdf_of(chain(first, pages), self.paper, self.solutions, cover))
            return
        stream.write((markup.opening(self.paper, cover)).encode())
        _write_keys_last(
            ((markup.front(each), markup.back(each) * self.solutions) for each in chain(first, pages)), stream
        )
        stream.write(markup.CLOSING.encode())


def format_for(
    name: str | None, path: str | None, default: str, paper: str, solutions: bool | None, **more: Any
) -> Format:
    """With no name, the format is the one that the path's suffix stands for."""
    if name is None and path is not None and Path(path).suffix:
        name = _BY_SUFFIX.get(Path(path).suffix.lower())
        if name is None:
            raise InputError(f"the name {path} gives no format: choose one of {', '.join(FORMATS)}")
    known, sheet = one_of("format", name or default, FORMATS), one_of("paper", paper, get_args(Paper))
    one_of("trainer", more.get("trainer") or "trl", get_args(Trainer))
    one_of("task", more.get("task", "table"), get_args(Task))
    chosen = Format(known, sheet, known != "text" if solutions is None else solutions, **more)
    if (chosen.trainer or chosen.task != "table") and not chosen.is_data:
        raise InputError("a trainer and a task are for the formats jsonl and parquet")
    if (chosen.title is not None or chosen.booklet) and chosen.name not in ("html", "pdf"):
        raise InputError("a booklet and its title are for the formats html and pdf")
    return chosen


def _write_keys_last(pieces: Iterable[tuple[str, str]], stream: IO[bytes]) -> None:
    with SpooledTemporaryFile(1 << 20) as keys:
        for front, back in pieces:
            stream.write(front.encode(errors="replace"))
            keys.write(back.encode(errors="replace"))
        keys.seek(0)
        shutil.copyfileobj(keys, stream)


def _plain_key(page: Page) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*page.key, strict=True)]
    table = [
        "   ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in page.key
    ]
    steps = ["    " * depth + line for line, depth in page.steps]
    return "\n".join(
        ["", "---", "", f"{page.key_title} ({page.caption})", "", *table, "", *page.answers, *steps, ""]
    )
