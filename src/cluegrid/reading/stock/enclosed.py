"""Lists whose ends are marked: after a colon, in brackets, between dashes, or one value a line."""

import re
from itertools import groupby, islice

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.runs import Item, Run, Shape, trimmed
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_COLON = re.compile(r"(?<!\d):|:(?!\d\d)|∶")
_BRACKETED = re.compile(r"\(([^()]{3,2000})\)|(?<!: )(?<!:)[\[{]([^\[\]{}]{3,2000})[\]}]")
_DASHED = re.compile(r"(?:—+|--+| [-–] )([^—:;()]{3,400}?)(?:—+|--+| [-–] |[.。]?$)")
_ENCLOSING = re.compile(r"[(\[{—–]|--| - ")
_SPEECH = re.compile(r' ?"[^"]*"?[.。]?')
_COMMA = r",(?!\d{3}(?!\d))|(?<!\d),"
_SEPARATORS = [re.compile(each) for each in (";", "、", _COMMA, r"/|\|", " (?:--|[-–—]) |[–—·•]")]
_SPACE = re.compile(" ")
_INITIALS = re.compile(r"(?:\b[a-z]\.[a-z]|\b(?:inc|ltd|co|jr|sr|st|ave|rd))\.$")
_REMARK = re.compile(r" ?\([^()]*\)$")
_MOST_RUNS = 100  # in a sentence
_MOST_WORDS, _MOST_CHARACTERS = 7, 14  # in a value, where words are spaced and where they are not


def enclosed_runs(passage: Passage, vocabulary: Vocabulary) -> list[Run]:
    folded = passage.folded
    runs = _labelled_runs(passage, vocabulary) if ":" in folded or "∶" in folded else []
    for pattern in (_BRACKETED, _DASHED) if _ENCLOSING.search(folded) else ():
        for match in islice(pattern.finditer(folded), _MOST_RUNS):
            start, end = match.span(match.lastindex or 0)
            is_free = not any(run.start < end and start < run.items[-1].end for run in runs)
            if is_free and (run := _run_within(passage, start, end, "enclosed", vocabulary)):
                runs.append(run)
    return runs


def _labelled_runs(passage: Passage, vocabulary: Vocabulary) -> list[Run]:
    """One sentence may hold several: "Names: Ann, Bob; Pets: cat, dog"."""
    folded = passage.folded
    colons = [match.start() for match in islice(_COLON.finditer(folded), _MOST_RUNS)]
    runs, lead = [], 0
    for colon, following in zip(colons, [*colons[1:], None], strict=False):
        end = len(folded)
        if following is not None:
            marks = (folded.rfind(mark, colon, following) for mark in ";.。, ")
            end = next((at for at in marks if at > colon + 1), colon)
            if folded[end] == "," and (space := folded.find(" ", end + 2, following)) > 0:
                end = space if folded.count(",", colon, end) < _commas_after(folded, following) else end
        is_speech = _SPEECH.fullmatch(folded, colon + 1, end)
        if not is_speech and (run := _run_within(passage, colon + 1, end, "labelled", vocabulary)):
            run.lead, run.label = lead, passage.text[lead:colon].strip(" ,;，；")
            runs.append(run)
        lead = end + 1
    return runs


def _commas_after(folded: str, colon: int) -> int:
    """In the list that it opens, if that is the last: two lines may have been taken for one."""
    return 0 if _COLON.search(folded, colon + 1) else folded.count(",", colon)


def _run_within(passage: Passage, start: int, end: int, shape: Shape, vocabulary: Vocabulary) -> Run | None:
    folded = passage.folded
    while (
        end > start and folded[end - 1] in " .。;!" and not _INITIALS.search(folded, max(start, end - 5), end)
    ):
        end -= 1
    if folded[end : end + 1] == "." and re.search(r"[a-z]\.,[^,]*$", folded[start:end]):
        end += folded[start:end].rpartition(" ")[2] + ".," in folded  # 5 ft., 6 ft.
    remark = _REMARK.search(folded, start, end)
    if remark and folded.count("(", start, end) == 1:
        is_all = not folded[start : remark.start()].strip()
        start, end = (folded.index("(", start) + 1, end - 1) if is_all else (start, remark.start())
    separator = next((each for each in _SEPARATORS if each.search(folded, start, end)), None)
    items = _without_asides(_split(passage, start, end, separator), vocabulary)
    if len(items) == 1 and shape == "labelled" and _is_spaced_out(items[0], vocabulary):
        items = _split(passage, items[0].start, items[0].end, _SPACE)
    if not items:
        return None
    items[0] = _without_lead(items, vocabulary)
    cuts = [[_bare(item, vocabulary) for item in cut] for cut in _last_cuts(items, vocabulary)]
    if len(cuts[0]) < 2 or not _are_values(cuts[0], vocabulary):
        return None
    is_plain = shape == "labelled" and folded.count(" ", 0, start) < 2 and vocabulary.spaced
    return Run(cuts[0], shape, variants=cuts[1:]) if is_plain or not _runs_on(cuts[0], vocabulary) else None


def _runs_on(items: list[Item], vocabulary: Vocabulary) -> bool:
    """Whether the first or the last is so much the longest that it must be a value and more."""
    lengths = [len(item.folded.split()) if vocabulary.spaced else len(item.folded) for item in items]
    longest = max(lengths[1:-1], default=_MOST_CHARACTERS) + (2 if vocabulary.spaced else 4)
    return any(lengths[at] > longest and not items[at].text.split()[-1].istitle() for at in (0, -1))


def _split(passage: Passage, start: int, end: int, separator: re.Pattern[str] | None) -> list[Item]:
    marks = [match.span() for match in separator.finditer(passage.folded, start, end)] if separator else []
    starts, ends = [start, *(after for _, after in marks)], [*(at for at, _ in marks), end]
    items = [trimmed(passage, first, last) for first, last in zip(starts, ends, strict=True)]
    return [item for item in items if item.start < item.end]


def _without_asides(items: list[Item], vocabulary: Vocabulary) -> list[Item]:
    aside = list_words(vocabulary).pattern("aside")
    while items and aside.fullmatch(items[-1].folded):
        items.pop()
    if items and "," in items[-1].folded:
        last = items[-1]
        value, _, rest = last.folded.partition(",")
        if aside.fullmatch(rest.strip()):
            items[-1] = trimmed(last.passage, last.start, last.start + len(value))
    return items[1:] if items and aside.fullmatch(items[0].folded) else items


def _without_lead(items: list[Item], vocabulary: Vocabulary) -> Item:
    """The first value without the word that governs them all: with Ann, Bob and Cy."""
    first, words = items[0], list_words(vocabulary)
    governing = words.sets["prepositions"] | words.sets["introducers"] if " " in first.folded else frozenset()
    opening, _, rest = first.folded.partition(" ")
    if opening not in governing or first.text.partition(" ")[0].istitle() or len(items) < 2:
        return first
    is_alone = not any(item.folded.partition(" ")[0] in governing for item in items[1:])
    return trimmed(first.passage, first.end - len(rest), first.end) if is_alone else first


def _is_spaced_out(item: Item, vocabulary: Vocabulary) -> bool:
    """Whether only spaces part the values: "Pets: cat dog fish"."""
    parts = item.folded.split()
    fills_line = item.end == len(item.passage.folded) or not vocabulary.spaced
    return (
        len(parts) > 2 and fills_line and not any(part in vocabulary.functions for part in parts if part[1:])
    )


def _last_cuts(items: list[Item], vocabulary: Vocabulary) -> list[list[Item]]:
    """The last may be two, "dog and fish", or one, "fish and chips"."""
    last = items[-1]
    conjunction = list_words(vocabulary).pattern("conjunction")
    if len(items) > 1 and vocabulary.spaced and conjunction.match(" " + last.folded):
        return [items]
    cuts = [
        [
            *items[:-1],
            trimmed(last.passage, last.start, at.start()),
            trimmed(last.passage, at.end(), last.end),
        ]
        for at in conjunction.finditer(last.passage.folded, last.start + 1, last.end)
        if at.end() < last.end
    ]
    return [*cuts[:1], items]


def _bare(item: Item, vocabulary: Vocabulary) -> Item:
    """Without "and" or an article, though a title keeps its own: The Bell."""
    words = list_words(vocabulary)
    opening = words.pattern("article").match(item.passage.folded, item.start, item.end)
    if opening and opening.end() > item.start:
        start = opening.end()
        written = item.passage.text[item.start : start + 1]
        if written[:-1].endswith(("The ", "A ", "An ")) and not (
            written[-1].islower() or item.text.isupper()
        ):
            start = item.start + written[:-2].rfind(" ") + 1
        item = trimmed(item.passage, start, item.end)
    if item.folded.endswith(")") and (note := words.pattern("sex_note").search(item.folded)):
        return Item(item.passage, item.start, item.start + note.start(), "man" if note["man"] else "woman")
    return item


def _are_values(items: list[Item], vocabulary: Vocabulary) -> bool:
    words = list_words(vocabulary)
    clauses = 0
    for item in items:
        folded = item.folded
        length = folded.count(" ") + 1 if vocabulary.spaced or folded.isascii() else len(folded)
        if folded in words.sets["articles"] and item.text.islower() and len(items[0].folded) > 2:
            return False  # the list was cut short
        if not folded or length > (_MOST_WORDS if vocabulary.spaced else _MOST_CHARACTERS):
            return False
        if re.search(r'[、;"。]|,(?!\d)|..的.+是.', folded) or folded.count("(") != folded.count(")"):
            return False
        is_title = vocabulary.spaced and item.text.split()[-1].istitle() and not item.text[0].islower()
        clauses += length > 1 and words.says("clause", folded) and not (is_title and _is_title(item))
    if items[0].folded in vocabulary.functions and items[0].text.islower() and " " in items[1].folded:
        return False  # one, by chance, on foot
    last_is_clause = words.says("clause", items[-1].folded) and len(items[-1].text) > 2 * len(items[0].text)
    if words.pattern("tail").search(items[-1].folded, 1):
        return False
    return 3 * clauses < len(items) and not (clauses and last_is_clause)


def _is_title(item: Item) -> bool:
    return sum(word[0].islower() for word in item.text.split()) == 0


def stacked_runs(passages: list[Passage], vocabulary: Vocabulary) -> list[Run]:
    """A heading with one value on each marked line below it."""
    runs = []
    heading: Passage | None = None
    for is_value, group in groupby(passages, lambda passage: _is_lone_value(passage, vocabulary)):
        lines = list(group)
        if is_value and heading and len(lines) > 1 and _may_head(heading):
            items = [_bare(trimmed(line, 0, len(line.folded.rstrip(",;"))), vocabulary) for line in lines]
            runs.append(Run(items, "labelled", label=heading.text.rstrip(" :："), heading=heading))
        heading = lines[-1]
    return runs


def _may_head(passage: Passage) -> bool:
    is_numbered = passage.marker is not None and passage.marker.count > 0
    return passage.folded[-1] == ":" or not (is_numbered or passage.folded[-1] in "?.。)")


def _is_lone_value(passage: Passage, vocabulary: Vocabulary) -> bool:
    folded = passage.folded
    if not passage.marker or len(folded) > (30 if vocabulary.spaced else 6) or folded[-1] in ".。:?":
        return False
    return (
        folded.count(" ") < 3
        and not re.search(r"[,、:]\D", folded)
        and not list_words(vocabulary).says("clause", folded)
    )
