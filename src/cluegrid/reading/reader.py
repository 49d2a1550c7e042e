"""Runs the reader's stages in order."""

import re
from dataclasses import replace
from typing import NamedTuple, get_args

from cluegrid.errors import InputError, one_of
from cluegrid.files import checked_text, decode
from cluegrid.language.messages import complaint, languages
from cluegrid.language.vocabulary import Vocabulary, detect_language, vocabulary
from cluegrid.model.deadline import deadline_after
from cluegrid.model.limits import MAX_CLUES, MAX_ENTITIES, check_limit, check_text_size
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.source import LeftOf
from cluegrid.model.storage import loaded_json, stored_puzzle
from cluegrid.notation.declarations import Declarations
from cluegrid.notation.sketch import is_sketch, sketch_lines
from cluegrid.reading.corrections import Corrections
from cluegrid.reading.formal import (
    formal_passages,
    take_declarations,
)
from cluegrid.reading.genres import best_reading
from cluegrid.reading.overlay import with_corrections
from cluegrid.reading.proposal import Gated
from cluegrid.reading.stock.given import with_lists
from cluegrid.reading.text.layout import Passage, lay_out
from cluegrid.reading.text.lines import numbered_lines, tidy

_NUMBERED = re.compile(r"\s*(?:[Cc]lue )?(\d{1,9})[.)、:]")
_LONG_LIST = re.compile(r"[^:：]{1,40}[:：](?: ?[\w$]{1,20}(?: \w{1,20})?[,，、]){70}")
_JSON = re.compile(r'[\ufeff\s]*\{(?=\s*").*"(?:cluegrid-puzzle"|(?:categories|clues)"\s*:)', re.DOTALL)
_STORY_LINES = 200  # that a text may have besides its clues


class LaidOut(NamedTuple):
    """A text as every reader gets it."""

    passages: list[Passage]
    declared: Declarations
    vocabulary: Vocabulary


def read(
    text: str | bytes,
    *,
    left_of: LeftOf | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """By the grammar alone."""
    deadline = deadline_after(timeout)
    if left_of is not None:
        one_of("reading of left_of", str(left_of), get_args(LeftOf))
    return read_corrected(text, Corrections(), left_of, deadline).puzzle


def read_corrected(
    text: str | bytes, corrections: Corrections, left_of: LeftOf | None, deadline: float
) -> Gated:
    """A puzzle in JSON has no text to correct, and so no proposals."""
    text = checked(text)
    if is_json(text):
        return Gated(from_json(text.lstrip("\ufeff")), [])
    return best_reading(*corrected_layout(text, corrections), deadline, left_of, corrections)


def corrected_layout(text: str, corrections: Corrections) -> LaidOut:
    passages, declared, words = laid_out(text)
    if model := corrections.model:
        own = take_declarations([(0, line) for line in model.declarations])[0]
        doubts = [*declared.doubts, *(() if corrections.lists else model.doubts)]
        declared = replace(
            own, aliases=declared.aliases, questions=declared.questions, doubts=doubts, are_lists_closed=True
        )
    if corrections.lists:
        declared = with_lists(declared, corrections.lists, words)
    declared.arrangement = corrections.arrangement or declared.arrangement
    return LaidOut(with_corrections(passages, corrections), declared, words)


def is_json(text: str) -> bool:
    return _JSON.match(text) is not None


def laid_out(text: str) -> LaidOut:
    declarations, lines = take_declarations(numbered_lines(text))
    _check_limits_early([line for _, line in lines], declarations.formal)
    words = vocabulary(one_of("language", declarations.language or detect_language(text), languages()))
    passages = formal_passages(lines) if declarations.formal else lay_out(tidy(lines), words)
    return LaidOut(passages, declarations, words)


def from_json(text: str) -> Puzzle:
    """The puzzle that `to_json` wrote, in this release or an earlier one; or lists and formal lines."""
    data = loaded_json(text)
    if not is_sketch(data):
        return stored_puzzle(data)
    lines = sketch_lines(data)
    try:
        return read("\n".join(line for _, line in lines))
    except InputError as error:
        first, *others = (
            type(each)(f"{lines[each.line - 1][0]}: {each.message}" if each.line else each.message)
            for each in (error, *error.others)
        )
        first.others = tuple(others)
        raise first from None


def _check_limits_early(lines: list[str], formal: bool) -> None:
    """What is plainly too large is refused before the slow stages."""
    numbers = [int(match[1]) for line in lines if (match := _NUMBERED.match(line))]
    counts_up = numbers[: MAX_CLUES + 1] == [*range(1, MAX_CLUES + 2)]
    clues = sum(not line.startswith("#") and "@story" not in line for line in lines) if formal else len(lines)
    check_limit(clues if counts_up else clues - _STORY_LINES, MAX_CLUES, "clues")
    for line in lines:
        if len(line) > 1000 and _LONG_LIST.match(line):
            check_limit(len(re.findall("[,，、]", line)) + 1, MAX_ENTITIES, "entities")


def checked(text: str | bytes) -> str:
    if not isinstance(text, str | bytes):
        raise TypeError(f"read takes a puzzle's text as str or bytes, not {type(text).__name__}")
    if isinstance(text, bytes):
        check_text_size(len(text) // 4)  # UTF-32 at worst; the text itself is measured below
        text = decode(text)
    text = checked_text(text)
    check_text_size(len(text.encode()))
    if not text.strip("\ufeff \t\r\n"):
        raise InputError(complaint("empty_text"))
    return text
