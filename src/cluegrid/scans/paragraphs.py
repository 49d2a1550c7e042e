"""Joins the lines that broke for want of room."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from cluegrid.scans.columns import Block
from cluegrid.scans.pieces import FIRST_LETTER, Piece

_LABELLED = re.compile(r"[A-Z][\w' ]{0,20}:|[\u3400-\u9fff]{1,5}[:：]")
_LIST = re.compile(r"[^:：,，.。]{1,20}[:：](?:[^,，、。]{1,20}[,，、]){2,}[^,，、。]{1,20}")
_QUESTION = re.compile(r"Wh.*\?")
_LEFT_OPEN = re.compile(r'“[^“”"]{1,200}[。！？]$')
_CLOSES = re.compile(r"[^“]*”")
_FIRST_WORD = re.compile(r"[!-~]+|..?")
_STOP = re.compile(r"\D[.?]( |$)|[。？]")


def paragraphs_of(blocks: list[Block]) -> list[Piece]:
    whole = " ".join(line.text for block in blocks for line in block)
    is_punctuated = len(_STOP.findall(whole)) > 1  # or else each line may be a clue, however long
    paragraphs: list[Piece] = []
    before, opening, room = None, None, 0.0
    for block in blocks:
        margin = max(line.right for line in block)
        for line in block:
            if before and opening and _goes_on(opening, before, line, room, is_punctuated):
                paragraphs[-1] = _joined(paragraphs[-1], line, whole)
            else:
                paragraphs.append(line)
                opening = line
            before, room = line, margin - line.right
    runs = groupby(_with_quotes_closed(paragraphs), _kind_of_item)
    return [each for _, run in runs for each in _in_order([*run])]


def _with_quotes_closed(paragraphs: list[Piece]) -> Iterator[Piece]:
    """The recogniser often misses a quotation mark that stands alone after a full-width stop."""
    for at, paragraph in enumerate(paragraphs):
        is_open = paragraph.confidence < 1 and _LEFT_OPEN.search(paragraph.text)
        if is_open and not _CLOSES.match("".join(each.text for each in paragraphs[at + 1 :])):
            paragraph = replace(paragraph, text=paragraph.text + "”")
        yield paragraph


def _kind_of_item(paragraph: Piece) -> int | None:
    return paragraph.number and paragraph.number // FIRST_LETTER


def _in_order(items: list[Piece]) -> list[Piece]:
    """Columns may be numbered across."""
    numbers = sorted(each.number or 0 for each in items)
    is_run = numbers == [*range(numbers[0], numbers[0] + len(items))]
    return sorted(items, key=lambda each: each.number or 0) if is_run else items


def _goes_on(opening: Piece, before: Piece, line: Piece, room: float, is_punctuated: bool) -> bool:
    size = min(before.height, line.height)
    if (
        line.is_item
        or line.text[0] == "@"
        or "\t" in before.text + line.text
        or line.top > before.bottom + 1.2 * size
    ):
        return False
    is_under = line.top > before.top and line.left < before.right
    if opening.is_item and is_under and line.left > opening.left + size / 2:
        return True
    if before.is_ended or _LABELLED.match(line.text) or before.height > 1.5 * line.height:
        return False
    is_list = _LIST.fullmatch(opening.text) and not before.text.endswith((",", "，", "、"))
    if (is_list and _STOP.search(line.text)) or (opening.is_item and _QUESTION.fullmatch(line.text)):
        return False
    word = _FIRST_WORD.match(line.text)
    needed = line.width * (len(word[0] if word else "") + 2) / len(line.text)
    return is_punctuated and (room < needed or line.text[0].islower())


def _joined(paragraph: Piece, line: Piece, whole: str) -> Piece:
    broken = re.search(r"[A-Za-z]+-$", paragraph.text)
    rest = re.match(r"[A-Za-z]+", line.text)
    if not (broken and rest):
        return paragraph.joined(line)
    keeps_hyphen = rest[0][0].isupper() or broken[0] + rest[0] in whole
    return (paragraph if keeps_hyphen else replace(paragraph, text=paragraph.text[:-1])).joined(line, "")
