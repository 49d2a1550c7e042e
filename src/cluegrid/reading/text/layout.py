"""Lines to sentences, each with its line and the author's number."""

import itertools
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.corrections import Correction
from cluegrid.reading.text.lines import Line, fold, is_code
from cluegrid.reading.text.markers import Marker, inline_markers, leading_markers
from cluegrid.reading.text.tables import table_lists

_ENDED = re.compile(r"[.!?。:;…][\"')]*$")
_LABELLED = re.compile(r"[^:.。,]{1,70}(?:(?<!\d):|:(?!\d\d))")
_SHORT_LABEL = re.compile(r"[^:.。,]{1,8}:")
_STOP_INSIDE = re.compile(r"[^\d][.?](?: |$)|。")
_BOUNDARY = re.compile(r'[.!?]+["\')]*(?= |$|[^\x00-\x7f])|[。!?]+(?!=)["\')]*|"')
_BETWEEN_QUOTES = re.compile(r'[.。!]" ?(?=")')
_LONE_NUMBER = re.compile(r"[(（]?\d{1,3}[.)）、]")
_OVERRIDE = re.compile(r"@(story|unread)\b ?", re.IGNORECASE)
# The first two by the user's word, the others by its looks.
Override = Literal["story", "unread", "code", "long"]


@dataclass(eq=False, slots=True)
class Passage:
    """One sentence. Those of a numbered or bulleted item share its `item` and `marker`."""

    text: str
    folded: str
    line: int
    item: int
    marker: Marker | None = None
    override: Override | None = None
    nth: int = 0  # of the sentences with these words, where there are corrections to tell apart
    correction: Correction | None = None

    @property
    def written(self) -> str:
        """As the text has it, even if the reader was given other words."""
        return self.correction.text if self.correction else self.text

    @property
    def is_dictated(self) -> bool:
        """Whether its meaning is given, so that no grammar reads it."""
        return self.correction is not None and self.correction.dictates


@dataclass(slots=True)
class _Paragraph:
    marker: Marker | None
    closed: bool
    parts: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    length: int = 0
    quotes: int = 0

    def add(self, text: str, line: int, spaced: bool) -> None:
        if self.parts and (spaced or (self.parts[-1][-1:] + text[:1]).isascii()):
            text = " " + text
        self.starts.append(self.length)
        self.lines.append(line)
        self.parts.append(text)
        self.length += len(text)
        self.quotes += sum(map(text.count, '"“”「」'))


def lay_out(lines: list[Line], vocabulary: Vocabulary) -> list[Passage]:
    passages: list[Passage] = []
    item = 0
    for paragraph in _paragraphs(table_lists(_with_lone_numbers_joined(lines), vocabulary), vocabulary):
        text = "".join(paragraph.parts)
        folded = fold(text)
        inline = [] if paragraph.closed else inline_markers(folded, text, paragraph.marker, vocabulary)
        starts = [0, *(marker.end for marker in inline)]
        ends = [*(marker.start for marker in inline), len(text)]
        for marker, start, end in zip([paragraph.marker, *inline], starts, ends, strict=True):
            item += 1
            override: Override | None = "code" if is_code(text) else None
            if match := _OVERRIDE.match(text, start):
                override, start = _override_in(match), match.end()
            spans = [(start, end)] if override else _sentences(text, folded, start, end, vocabulary)
            for first, last in spans:
                sentence = text[first:last].strip()
                first = text.index(sentence, first)
                if any(character.isalnum() for character in sentence):
                    line = paragraph.lines[bisect_right(paragraph.starts, first) - 1]
                    part = folded[first : first + len(sentence)]
                    passages.append(Passage(sentence, part, line, item, marker, override))
                    if inline and marker is inline[-1]:
                        marker, item = None, item + 1  # the story may go on after the last item
    return _without_own_number(passages)


def _without_own_number(passages: list[Passage]) -> list[Passage]:
    """The number of the puzzle itself makes no clue of its first paragraph."""
    first = next((each for each in passages[:3] if each.marker), None)
    marker = first.marker if first else None
    own = [each for each in passages if first and each.item == first.item]
    if marker is None or not marker.count or marker.lettered or sum(len(each.text) for each in own) < 40:
        return passages
    others = [each.marker for each in passages if each.marker and each not in own]
    if len(own) > 1 and not any(other.follows(marker) for other in others):
        for each in own:
            each.marker = None
    return passages


def one_passage(text: str, line: int, item: int, label: str | None) -> Passage:
    """A line of a formal document, which needs no laying out."""
    match = _OVERRIDE.match(text)
    text = text[match.end() :] if match else text
    marker = Marker(0, 0, "formal", 0, label)
    return Passage(text, fold(text), line, item, marker, _override_in(match) if match else None)


def _override_in(match: re.Match[str]) -> Override:
    return "story" if match[1].lower() == "story" else "unread"


def _with_lone_numbers_joined(lines: list[Line]) -> list[Line]:
    """Text copied from a PDF may have each clue's number on a line of its own."""
    joined: list[Line] = []
    for line in lines:
        if (
            joined
            and _LONE_NUMBER.fullmatch(joined[-1].text)
            and (len(joined) < 2 or _ENDED.search(fold(joined[-2].text[-6:])))
        ):
            joined[-1] = Line(joined[-1].number, f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def _width(text: str) -> int:
    wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(c) in "WF" for c in text)
    return len(text) + wide


def _paragraphs(lines: list[Line], vocabulary: Vocabulary) -> list[_Paragraph]:
    folded = [fold(line.text) for line in lines]
    markers = leading_markers(folded, [line.text for line in lines], vocabulary)
    full = _full_lines(lines, folded, markers, vocabulary)
    paragraphs: list[_Paragraph] = []
    for index, (line, marker) in enumerate(zip(lines, markers, strict=True)):
        closed = line.heading or is_code(line.text)
        joins = False
        if paragraphs and not (marker or closed or paragraphs[-1].closed or line.text[0] == "@"):
            open_one = paragraphs[-1]
            upcoming = next((m for m in markers[index + 1 : index + 8] if m), None)
            inside_item = upcoming is not None and upcoming.follows(open_one.marker)
            wrapped = full[index - 1] or (
                line.indented and not lines[index - 1].indented and bool(open_one.marker)
            )
            unfinished = (
                bool(open_one.marker)
                and len(paragraphs) > 1
                and _is_ended(paragraphs[-2])
                and not _is_ended(open_one)
                and bool(paragraphs[-2].marker)
                and not vocabulary.spaced
            )
            joins = (
                inside_item
                or unfinished
                or (open_one.quotes % 2 == 1 and len(open_one.parts) < 4)
                or _continues(folded[index - 1], line.text, folded[index], wrapped, vocabulary)
            )
        if not joins:
            paragraphs.append(_Paragraph(marker, closed))
        paragraphs[-1].add(line.text[marker.end if marker else 0 :], line.number, vocabulary.spaced)
    return paragraphs


def _is_ended(paragraph: _Paragraph) -> bool:
    return _ENDED.search(fold(paragraph.parts[-1][-6:])) is not None


def _full_lines(
    lines: list[Line], folded: list[str], markers: list[Marker | None], vocabulary: Vocabulary
) -> list[bool]:
    """Which lines stop for want of room. None do, unless the text as a whole looks wrapped."""
    widths = [_width(line.text) for line in lines]
    room = _room(widths, folded)
    following = [len(line.text.split()[0]) + 4 if vocabulary.spaced else 7 for line in lines[1:]]
    full = [width + word > room for width, word in zip(widths, following, strict=False)]
    full += [False] * bool(lines)
    unended = [
        full[index]
        for index in range(len(lines) - 1)
        if not (_ENDED.search(folded[index][-6:]) or markers[index + 1] or lines[index].heading)
        and not _LABELLED.match(folded[index + 1])
    ]
    punctuated = sum(len(re.findall(r"\.(?: [^ ]|$)|。", line)) for line in folded) >= 2
    wrapped = punctuated and 2 * sum(unended) > len(unended)
    if sum(unended) < 2:  # the longest line is always full, so one alone is no reason to break a list
        full = [is_full and not _LABELLED.match(line) for is_full, line in zip(full, folded, strict=True)]
    return full if wrapped else [False] * len(lines)


def _room(widths: list[int], folded: list[str]) -> float:
    """People who wrap by hand leave a ragged edge, and let some lines run long."""
    broken = sorted(
        width
        for width, line, following in zip(widths, folded, folded[1:], strict=False)
        if width > 30 and not _ENDED.search(line[-6:]) and _STOP_INSIDE.search(following)
    )
    broken = broken if len(broken) > 2 else [width for width in broken if width > 50]
    return 0.85 * broken[len(broken) // 2] if broken else max(widths, default=0)


def _continues(before: str, text: str, folded: str, wrapped: bool, vocabulary: Vocabulary) -> bool:
    last_word = before.rsplit(" ", 1)[-1]
    if before[-1] == ":":  # a label whose list starts on the next line
        return (
            not _LABELLED.match(folded)
            and not vocabulary.says("clue_heading", before)
            and bool(re.search("[,、]", folded))
        )
    if _ENDED.search(last_word):
        return last_word.rstrip(".") in vocabulary.layout["titles"]
    if before[-1] in ",、(" and not vocabulary.patterns["speaker"].match(folded):
        return True
    dangling = (
        last_word in vocabulary.layout["dangling"]
        or text.partition(" ")[0] in vocabulary.layout["continuing"]
    )
    if _LABELLED.match(folded) and not (text[0].islower() and (wrapped or dangling)):
        return wrapped and not vocabulary.spaced and not _LABELLED.match(before)
    return (
        wrapped
        or dangling
        or (
            text[0].islower()
            and bool(re.search(r"^[^:=<>]*\.(?: |$)", text))
            and not before.islower()
            and " = " not in before
        )
    )


def _sentences(text: str, folded: str, start: int, end: int, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    cuts = {start, end}
    balanced = folded.count('"', start, end) % 2 == 0
    quoted = False
    for match in _BOUNDARY.finditer(folded, start, end):
        quoted ^= balanced and match[0].count('"') % 2 == 1
        if match[0] != '"' and not quoted and not _is_abbreviation(text, folded, match, vocabulary):
            cuts.add(match.end())
    cuts |= {match.end() for match in _BETWEEN_QUOTES.finditer(folded, start, end)}
    for match in re.compile(r'[;,"] ?').finditer(folded, start, end):
        speaker = vocabulary.patterns["speaker"].match(folded, match.end(), min(end, match.end() + 60))
        if speaker and (
            match[0][0] != '"' or folded.count('"', max(start, match.end() - 400), match.end()) % 2 == 0
        ):
            cuts.add(match.end())
    return [
        span
        for first, last in itertools.pairwise(sorted(cuts))
        for span in _run_on_clues(folded, first, last, vocabulary)
    ]


def _run_on_clues(folded: str, start: int, end: int, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """A labelled list, and what one person says, stay whole."""
    label = _SHORT_LABEL.match(folded, start, end)
    is_whole = '"' in folded[start:end] or (label and not vocabulary.says("clue_heading", label[0]))
    cuts = (
        [] if is_whole else [m.end() for m in vocabulary.patterns["next_clue"].finditer(folded, start, end)]
    )
    last = max([start, *cuts])
    question = vocabulary.patterns["next_question"].search(folded, last, end)
    if (
        question
        and '"' not in folded[last:end]
        and not vocabulary.says("premise", folded[last : question.end()])
    ):
        cuts.append(question.end())
    return [*itertools.pairwise([start, *cuts, end])]


def _is_abbreviation(text: str, folded: str, stop: re.Match[str], vocabulary: Vocabulary) -> bool:
    following = text[stop.end() : stop.end() + 2].lstrip()[:1]
    if stop[0][-1] == '"':
        return following.islower()
    if stop[0] != "." or not vocabulary.spaced:
        return False
    words = text[max(0, stop.start() - 30) : stop.start()].split() or [""]
    word = words[-1].rpartition(",")[2].lstrip("(\"'")
    if word.lower() in vocabulary.layout["titles"]:
        is_street = word == "St" and len(words) > 1 and words[-2].istitle() and following.isupper()
        return not is_street and (word.lower() != "no" or following.isdigit())
    if word.isupper() and (following.islower() or "." in word) and len(word.split(".")[-1]) == 1:
        return following.islower() or len(words) == 1 or not words[-2][-1].isdigit()
    if len(word) == 1 and word.isupper() and following.isupper():
        nearby = text[max(0, stop.start() - 2000) : stop.end() + 2000]
        return not re.search(rf"\b{re.escape(word)}(?:[,;]| (?:is|and|or|was)\b)", nearby) and (
            len(words) == 1 or words[-2][0].isupper() or words[-2][-1] == ","
        )
    return not following.isupper() and (word.lower() in vocabulary.layout["abbreviations"] or "." in word)
