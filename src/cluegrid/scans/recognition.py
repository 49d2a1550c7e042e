"""A picture or a PDF to text, with the reasons not to trust it."""

from contextlib import closing
from itertools import pairwise
from typing import TYPE_CHECKING

from cluegrid.errors import InputError, LimitError, need
from cluegrid.language.messages import complaint, say
from cluegrid.language.vocabulary import detect_language
from cluegrid.model.deadline import check_deadline
from cluegrid.scans.columns import Block, blocks_of, without_furniture
from cluegrid.scans.kinds import MOST_PAGES_READ, MOST_SCAN_BYTES, Pages, Recognised, kind_of
from cluegrid.scans.paragraphs import paragraphs_of
from cluegrid.scans.pieces import FIRST_LETTER, Piece

if TYPE_CHECKING:
    from cluegrid.scans.pictures import Found

_SURE = 0.9
_MOST_DOUBTS = 5


def recognise(data: bytes, pages: Pages, deadline: float) -> Recognised:
    if len(data) > MOST_SCAN_BYTES:
        raise LimitError(f"the file is past the limit of {MOST_SCAN_BYTES >> 20} MB for a picture or a PDF")
    for module in ("PIL", "cv2", "onnxruntime", "pypdfium2", "rapidocr"):
        need(module, "scan")
    pile = _Pile(deadline)
    if kind_of(data) == "pdf":
        pile.take_document(data, pages)
    elif pages not in (None, 1, range(1, 2)):
        raise InputError("only a PDF has pages to choose from")
    else:
        pile.take_picture(data)
    return pile.recognised()


class _Pile:
    """The pages that were read."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.blocks: list[Block] = []
        self.is_exact = True
        self.taken, self.passed_over = 0, 0
        self.if_blank = complaint("picture_no_text")

    def take_picture(self, data: bytes) -> None:
        from cluegrid.scans.pictures import found_in, opened

        self._take(found_in(opened(data), self.deadline))

    def take_document(self, data: bytes, pages: Pages) -> None:
        from cluegrid.scans.documents import Document

        with closing(Document(data)) as document:
            chosen = _chosen(pages, document.pages)
            self.if_blank = complaint("pdf_no_text", number=chosen[0])
            for number in chosen:
                self._take(document.found_on(number, self.deadline))
            if pages is None:
                while self.taken < min(document.pages, MOST_PAGES_READ) and self._may_run_on():
                    if not self._take(document.found_on(self.taken + 1, self.deadline), if_it_follows=True):
                        break
                self.passed_over = document.pages - self.taken

    def _may_run_on(self) -> bool:
        return any(each.number for each in paragraphs_of(self.blocks)[-1:])

    def _take(self, found: "Found", if_it_follows: bool = False) -> bool:
        from cluegrid.scans.grids import without_grids

        check_deadline(self.deadline)
        pieces = without_grids(found.pieces, found.picture) if found.pieces else []
        blocks = blocks_of(without_furniture([each for each in pieces if not _is_speck(each)]), self.deadline)
        if if_it_follows and _numbers(blocks)[:1] != [_numbers(self.blocks)[-1] + 1]:
            return False
        self.blocks += blocks
        self.is_exact &= found.is_exact
        self.taken += 1
        return True

    def recognised(self) -> Recognised:
        paragraphs = paragraphs_of(self.blocks)
        text = "\n".join(each.text for each in paragraphs)
        if sum(map(str.isalpha, text)) < 3:  # a shape may pass for a letter
            raise InputError(self.if_blank)
        language = detect_language(text)
        unclear = [line for block in self.blocks for line in block if line.confidence < _SURE]
        doubts = [say(language, "scan_unclear", text=each.text) for each in unclear[:_MOST_DOUBTS]]
        doubts += [say(language, "scan_gap", number=each) for each in _gaps(self.blocks) if not self.is_exact]
        key = "scan_first_page" if self.taken == 1 else "scan_first_pages"
        warnings = [say(language, key, read=self.taken, pages=self.taken + self.passed_over)] * bool(
            self.passed_over
        )
        reason = "scan_unsettled" if not self.is_exact else "scan_runs_on" if self.passed_over else None
        return Recognised(text, tuple(doubts), tuple(warnings), (say(language, reason),) if reason else ())


def _chosen(pages: Pages, count: int) -> range:
    chosen = range(1, 2) if pages is None else range(pages, pages + 1) if isinstance(pages, int) else pages
    if len(chosen) > MOST_PAGES_READ:
        raise LimitError(f"that is past the limit of {MOST_PAGES_READ} pages for one puzzle")
    if not chosen:
        raise InputError("no page was chosen")
    if missing := [number for number in chosen if not 1 <= number <= count]:
        raise InputError(complaint("pdf_no_page", number=missing[0], count=count))
    return chosen


def _is_speck(piece: Piece) -> bool:
    return len(piece.text) < 3 and piece.confidence < _SURE


def _numbers(blocks: list[Block]) -> list[int]:
    return [line.number for block in blocks for line in block if line.number]


def _gaps(blocks: list[Block]) -> list[int]:
    """Numbers of clues that seem to have been missed."""
    numbers = [each for each in _numbers(blocks) if each < FIRST_LETTER]
    return [a + 1 for a, b in pairwise(numbers) if 1 < b - a < 4 and a + 1 not in numbers]
