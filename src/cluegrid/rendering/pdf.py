"""Sheets as PDF, set by Typst."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from itertools import islice
from pathlib import Path

from cluegrid.errors import InputError, LimitError, need
from cluegrid.rendering.choices import Paper
from cluegrid.rendering.pages import Cover, Page

MOST_PUZZLES = 500  # Typst sets a document whole, in memory
_FONTS = ["Libertinus Serif", "Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "SimSun"]


def check_count(count: int) -> None:
    if count > MOST_PUZZLES:
        raise LimitError(
            f"a PDF holds at most {MOST_PUZZLES} puzzles: split the run with --start, or use HTML"
        )


def pdf_of(pages: Iterable[Page], paper: Paper, solutions: bool, cover: Cover | None) -> bytes:
    typst = need("typst", "pdf")
    listed = [*map(asdict, islice(pages, MOST_PUZZLES + 1))]
    check_count(len(listed))
    job = {"paper": "us-letter" if paper == "letter" else paper, "fonts": _FONTS, "solutions": solutions}
    source = Path(__file__).with_name("sheet.typ").read_bytes()
    try:
        # PDF/A forbids the box that stands for a missing character, so Typst refuses where it would draw one.
        return bytes(
            typst.compile(
                source,
                sys_inputs={"job": json.dumps(job | {"pages": listed, "cover": cover and asdict(cover)})},
                pdf_standards="a-2b",
            )
        )
    except typst.TypstError as error:
        if "font" not in error.message:
            raise
        raise InputError(
            f"no installed font has all of this puzzle's characters ({error.message.splitlines()[0][:120]}). "
            "For Chinese, install Noto Serif CJK (on Debian, fonts-noto-cjk); or print the HTML format"
        ) from None
