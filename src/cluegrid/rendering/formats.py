"""Writes worksheets in each format. Making a `piece` is apart from writing it, so that workers can do it."""

import json
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from rich.cells import cell_len

from cluegrid.errors import InputError, unknown_name
from cluegrid.generating.worksheet import Worksheet
from cluegrid.rendering import markup
from cluegrid.rendering.dataset import to_record
from cluegrid.rendering.pages import Page, page_of
from cluegrid.rendering.parquet import write_parquet
from cluegrid.rendering.pdf import pdf_of
from cluegrid.rendering.staircase import printable

FORMATS = ("text", "jsonl", "parquet", "html", "pdf")
PAPERS = ("a4", "letter")
_BY_SUFFIX = {".txt": "text", ".htm": "html", ".ndjson": "jsonl"} | {f".{name}": name for name in FORMATS}


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    paper: str
    solutions: bool

    def piece(self, worksheet: Worksheet, number: int) -> Any:
        if self.name == "parquet":
            return to_record(worksheet)
        if self.name == "jsonl":
            return json.dumps(to_record(worksheet), ensure_ascii=False) + "\n", ""
        page = page_of(worksheet, number) if self.solutions or self.name != "text" else None
        if page is None or self.name == "text":
            text = printable(worksheet.text.replace("\r\n", "\n").strip())
            return "\n---\n\n" * (number > 1) + text + "\n", _plain_key(page) if page else ""
        return page if self.name == "pdf" else (markup.front(page), markup.back(page) * self.solutions)

    def write(self, pieces: Iterable[Any], stream: IO[bytes]) -> None:
        if self.name == "parquet":
            write_parquet(pieces, stream)
        elif self.name == "pdf":
            stream.write(pdf_of(pieces, self.paper, self.solutions))
        elif self.name == "html":
            stream.write(markup.opening(self.paper).encode())
            _write_keys_last(pieces, stream)
            stream.write(markup.CLOSING.encode())
        else:
            _write_keys_last(pieces, stream)


def format_for(
    name: str | None, path: str | None, default: str, paper: str, solutions: bool | None
) -> Format:
    """With no name, the format is the one that the path's suffix stands for."""
    if name is None and path is not None and Path(path).suffix:
        name = _BY_SUFFIX.get(Path(path).suffix.lower())
        if name is None:
            raise InputError(f"the name {path} gives no format: choose one of {', '.join(FORMATS)}")
    for what, given, known in (("format", name or default, FORMATS), ("paper", paper, PAPERS)):
        if given not in known:
            raise unknown_name(what, given, known)
    return Format(name or default, paper, (name or default) != "text" if solutions is None else solutions)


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
