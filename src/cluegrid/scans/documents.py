"""The words on the pages of a PDF: its own text, or else what is recognised on a picture of the page."""

import unicodedata
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from cluegrid.errors import InputError, LimitError
from cluegrid.language.messages import complaint
from cluegrid.model.deadline import check_deadline
from cluegrid.scans.kinds import MOST_PAGES
from cluegrid.scans.pictures import Found, found_in, scale_for
from cluegrid.scans.pieces import Piece

_MOST_CHARACTERS = 50_000  # on one page
_FEWEST_CHARACTERS = 20  # fewer are only a stamp or a heading
_LARGEST_ILLUSTRATION = 0.3  # of the page
_LOCKS = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


class Document:
    def __init__(self, data: bytes) -> None:
        try:
            self.pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in _LOCKS:
                raise InputError(complaint("pdf_locked")) from None
            raise InputError(complaint("pdf_damaged")) from None
        self.pages: int = len(self.pdf)
        if self.pages > MOST_PAGES:
            self.close()
            raise LimitError(f"the PDF has {self.pages:,} pages, past the limit of {MOST_PAGES:,}")

    def close(self) -> None:
        self.pdf.close()

    def found_on(self, number: int, deadline: float) -> Found:
        check_deadline(deadline)
        try:
            page = self.pdf[number - 1]
            width, height = page.get_size()
            bitmap = page.render(scale=scale_for(width, height))
            pieces = [*_runs(_characters(page.get_textpage(), bitmap.get_posconv(page)))]
            bounds = [each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
        except pypdfium2.PdfiumError:
            raise InputError(complaint("pdf_page_damaged", number=number)) from None
        pictured = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) / (
            width * height
        )
        picture = bitmap.to_pil().convert("RGB")
        if pictured > _LARGEST_ILLUSTRATION or not _is_legible(pieces):
            return found_in(picture, deadline)
        return Found(pieces, picture, is_exact=not bounds)


def _characters(text: Any, to_pixels: Any) -> Iterator[Piece]:
    if text.count_chars() > _MOST_CHARACTERS:
        raise LimitError(f"the page is past the limit of {_MOST_CHARACTERS:,} characters")
    for index in range(text.count_chars()):
        character = "-" if raw.FPDFText_IsHyphen(text, index) else chr(raw.FPDFText_GetUnicode(text, index))
        left, bottom, right, top = text.get_charbox(index, loose=True)
        xs, ys = map(
            sorted, zip(to_pixels.to_bitmap(left, top), to_pixels.to_bitmap(right, bottom), strict=True)
        )
        yield Piece(character, xs[0], ys[0], xs[1], ys[1])


def _runs(characters: Iterator[Piece]) -> Iterator[Piece]:
    run, space = None, ""
    for each in characters:
        if each.text.isspace():
            space = " "
            continue
        size = max(each.height, run.height if run else 0)
        is_next = run and -1.5 * size < each.left - run.right < size  # the letters of a ligature overlap
        if run and is_next and abs(each.centre[1] - run.centre[1]) < size / 2:
            run = run.joined(each, space)
        else:
            yield from [run] if run else ()
            run = each
        space = ""
    yield from [run] if run else ()


def _is_legible(pieces: list[Piece]) -> bool:
    """A font with no table of its characters gives no letters, and a page on its side no lines."""
    text = "".join(each.text for each in pieces)
    unknown = sum(unicodedata.category(each) in ("Cc", "Cs", "Co", "Cn") or each == "\ufffd" for each in text)
    in_lines = sum(len(each.text) for each in pieces if len(each.text) > 1 and each.width > each.height)
    return in_lines >= max(_FEWEST_CHARACTERS, len(text) / 3) and unknown < len(text) / 20
