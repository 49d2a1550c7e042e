"""Lists that are not written out: Monday through Friday, 2001 to 2004, 1到5号."""

import re
from collections.abc import Iterator
from functools import cache

from cluegrid.language.vocabulary import Vocabulary, entries
from cluegrid.model.limits import MAX_ENTITIES
from cluegrid.reading.stock.runs import Item, Run
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


@cache
def _series(vocabulary: Vocabulary) -> list[tuple[list[str], bool]]:
    """Each series of words, and whether it starts over at its end."""
    series = [(list(list_words(vocabulary).words["counts"]), False), (list(vocabulary.ordinals), False)]
    for name in ("weekday", "month"):
        forms = [entry.split("|") for entry in entries(vocabulary.data["sequences"][name])]
        series += [([each[min(style, len(each) - 1)] for each in forms], True) for style in range(3)]
    return [*series, (list(_LETTERS), False)]


@cache
def _named(vocabulary: Vocabulary) -> tuple[str, ...]:
    """The words of those series, the longest first."""
    words = {word for series, _ in _series(vocabulary) for word in series if word not in _LETTERS}
    return tuple(sorted(words, key=lambda word: (-len(word), word)))


@cache
def _pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    words = list_words(vocabulary)
    prefix, suffix, to = (words.pattern(name).pattern for name in ("range_prefix", "range_suffix", "range"))
    end = "|".join([*_named(vocabulary), r"\d{1,9}", "[a-z]"])
    return re.compile(
        rf"(?<![a-z\d.:$£€-])(?P<prefix>{prefix})(?P<first>{end})(?P<own>{suffix}){to}"
        rf"(?:{prefix})(?P<last>{end})(?P<suffix>{suffix})(?![a-z\d-]|[.,:]\d)"
    )


def ranges_in(passage: Passage, vocabulary: Vocabulary) -> Iterator[Run]:
    if not _may_have_range(passage, vocabulary):
        return
    for match in _pattern(vocabulary).finditer(passage.folded):
        steps = _steps(match, vocabulary)
        written = passage.text[match.start("last") : match.end("last")]
        if not 2 <= len(steps) <= MAX_ENTITIES or (written in _LETTERS and written.islower()):
            continue
        values = [_spelt(step.title() if written[0].isupper() else step, match) for step in steps]
        items = [Item(passage, *match.span(), spelling=value) for value in values]
        before = passage.folded[: match.start()].rstrip()
        label = passage.text[: len(before) - 1].strip() if before.endswith(":") and len(before) < 30 else ""
        yield Run(items, "labelled" if label else "range", label=label)


def _may_have_range(passage: Passage, vocabulary: Vocabulary) -> bool:
    """A quick test, which spares most texts the cost of compiling the full pattern."""
    for match in list_words(vocabulary).pattern("range").finditer(passage.folded):
        last = passage.text[match.end() : match.end() + 2]
        is_letter = last.isupper() and not (last[1:].isascii() and last[1:].isalpha())
        if (
            is_letter
            or any(map(str.isnumeric, last))
            or passage.folded.startswith(_named(vocabulary), match.end())
        ):
            return True
    return False


def _steps(match: re.Match[str], vocabulary: Vocabulary) -> list[str]:
    first, last = match["first"], match["last"]
    if first.isdigit() and last.isdigit():
        return [str(number) for number in range(int(first), int(last) + 1)[: MAX_ENTITIES + 1]]
    for series, wraps in _series(vocabulary):
        if first in series and last in series:
            start, end = series.index(first), series.index(last)
            return (series * 2)[start : end + 1 + len(series) * (wraps and end < start)]
    return []


def _spelt(step: str, match: re.Match[str]) -> str:
    suffix = match["suffix"] or match["own"]
    if suffix in ("st", "nd", "rd", "th"):
        suffix = "th" if step[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}.get(step[-1], "th")
    return f"{match['prefix']}{step}{suffix}"
