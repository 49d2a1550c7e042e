"""A cast that the text never lists: its speakers, or the names that its conditions join and compare."""

from collections import Counter

from cluegrid.reading.games.sorts import Member, Sort
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import phrase_stems

_MOST_NAMES = 12


def sort_named(names: list[str], lexicon: Lexicon) -> Sort:
    sort = Sort("")
    for name in names:
        Member(sort, name).forms.append(phrase_stems(name, lexicon.vocabulary))
    return sort


def unlisted_cast(passages: list[Passage], lexicon: Lexicon) -> Sort | None:
    matches = {each: match for each in passages if (match := lexicon.patterns["stranger"].match(each.folded))}
    speakers = [*dict.fromkeys(each.text[slice(*match.span("name"))] for each, match in matches.items())]
    said = " ".join(each.folded[match.end() :] for each, match in matches.items())
    if any(name.lower() in said for name in speakers) or lexicon.says("of_oneself", said):
        names = speakers
    else:
        names = [name for name in _in_slots(passages, lexicon) if name not in speakers]
    return sort_named(names, lexicon) if 2 < len(names) <= _MOST_NAMES else None


def _in_slots(passages: list[Passage], lexicon: Lexicon) -> list[str]:
    whole = "\n".join(each.text for each in passages)
    found = Counter(
        each.text[slice(*match.span(match.lastindex or 0))]
        for each in passages
        for match in lexicon.patterns["slot"].finditer(each.text)
    )
    names = [name for name in found if whole.count(name) > 1 and name.lower() not in lexicon.closed]
    return [name for name in names if not any(other != name and other in name for other in names)]
