"""Makes a sort of a list, with each way to name its members."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cluegrid.reading.figures import Figure, figures_in
from cluegrid.reading.games.sorts import Member, Sort, numbered_sort
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.stock.runs import Item, Run
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word, phrase_words

_ORDERED = ("cardinal", "ordinal", "clock", "weekday", "month", "season", "daytime")
_MOST_WORDS = {True: 5, False: 8}  # in a name, by whether words are spaced


def patterned_runs(passage: Passage, lexicon: Lexicon) -> Iterator[Run]:
    """Lists that their shape gives away, however punctuated: letters, 甲乙丙, morning and afternoon."""
    for name in lexicon.settings["list_patterns"]:
        for match in lexicon.patterns[name].finditer(passage.folded):
            found = lexicon.patterns[f"{name}_item"].finditer(passage.folded, *match.span())
            items = [Item(passage, *each.span(each.lastindex or 0)) for each in found]
            if name == "pair" and not lexicon.says("of_each", passage.folded[: match.start()]):
                continue
            if len({item.folded for item in items}) == len(items) > 1 and not any(
                item.text.islower() and len(item.text) == 1 for item in items[:1]
            ):
                is_scattered = any(
                    lexicon.says("numeral", passage.folded[a.end : b.start]) for a, b in pairwise(items)
                )
                yield Run(
                    items,
                    "parallel" if is_scattered and name in ("shares", "weekdays") else "enclosed",
                    match.start(),
                    name,
                )


def without_strays(run: Run, sizes: list[int], whole: str, lexicon: Lexicon) -> Run:
    """A list may have run on into the words beside it; the text's own count tells."""
    items = [*run.items]
    if len(items) > 2 and (tail := lexicon.patterns["stray_tail"].search(items[-1].folded)):
        items[-1:] = (
            [Item(run.passage, items[-1].start, items[-1].start + tail.start())] if tail.start() else []
        )
    for at, item in enumerate(items[1:], 1):
        if not item.spelling and (dash := item.folded.find("—")) > 0:
            items[at:] = [Item(run.passage, item.start, item.start + dash)]
            break
    if len(items) not in sizes:
        cuts = [
            *run.variants,
            *(
                cut
                for cut, odd in ((items[1:], items[0]), (items[:-1], items[-1]))
                if not odd.spelling
                and len(items) > 3
                and len(odd.text) != len(cut[1].text)
                and _is_stray(odd, cut, whole)
            ),
        ]
        items = next((cut for cut in cuts if len(cut) in sizes), items)
    return replace(run, items=items)


def _is_stray(item: Item, others: list[Item], whole: str) -> bool:
    return (
        len({len(each.text) for each in others}) == 1
        or whole.count(item.folded) == 1
        or any(item.folded in each.folded for each in others)
    )


def listed_sort(run: Run, lexicon: Lexicon) -> Sort | None:
    vocabulary = lexicon.vocabulary
    names = [re.sub("['’]s$", "", item.text) for item in run.items]
    phrases = [phrase_words(name, vocabulary) for name in names]
    if len(phrases) < 2 or not all(0 < len(words) <= _MOST_WORDS[vocabulary.spaced] for words in phrases):
        return None
    if sort := _numbered(names, phrases, lexicon):
        return sort
    if all(words[0].key in vocabulary.ordinals and len(words) == 1 for words in phrases) or any(
        lexicon.says("no_name", item.folded) for item in run.items
    ):
        return None
    sort = Sort("")
    for series in lexicon.settings["series"]:
        steps = series.split("|")
        ranks = [
            next(
                (
                    at
                    for at, step in enumerate(steps)
                    if step in (name.split() if vocabulary.spaced else name[: len(step)])
                ),
                -1,
            )
            for name in names
        ]
        if -1 not in ranks and len({*ranks}) == len(ranks):
            sort.form = "series"
            places = [ranks.index(rank) for rank in sorted(ranks)]
            names, phrases = [names[at] for at in places], [phrases[at] for at in places]
    keys = [tuple(word.stem for word in words) for words in phrases]
    start, end = _shared(keys), _shared([key[::-1] for key in keys])
    shared = keys[0][len(keys[0]) - end :] if end else keys[0][:start]
    if shared and (end or vocabulary.spaced):
        sort.nouns.add(shared)
        sort.name = vocabulary.joined(word.key for word in phrases[0] if word.stem in shared)
    firsts = Counter(stem for key in keys for stem in {*key})
    for name, key, words in zip(names, keys, phrases, strict=True):
        member = Member(sort, name)
        short = key[start : len(key) - end]
        member.forms += dict.fromkeys(
            [key, short] if vocabulary.spaced or len(short) > 1 or short[0].isascii() else [key]
        )
        if vocabulary.spaced and len(short) > 1:
            member.forms += [
                (word.stem,)
                for word in words
                if word.capital and firsts[word.stem] == 1 and word.key not in lexicon.closed
            ]
    return sort if len({*keys}) == len(keys) else None


def _shared(keys: list[tuple[str, ...]]) -> int:
    """How many words they all begin with, short of the whole of any."""
    least = min(map(len, keys)) - 1
    return next((at for at in range(least) if len({key[at] for key in keys}) > 1), least)


def _numbered(names: list[str], phrases: list[list[Word]], lexicon: Lexicon) -> Sort | None:
    figures: list[Figure] = []
    for name, words in zip(names, phrases, strict=True):
        found = figures_in(words, name.lower(), lexicon.vocabulary)
        if not found or (
            found[0].first
            and lexicon.vocabulary.spaced
            and words[0].end == words[1].start
            and words[0].key.isalpha()
        ):
            return None
        figures.append(found[0])
    rests = {
        tuple(word.stem for word in (*words[: figure.first], *words[figure.end :]))
        for words, figure in zip(phrases, figures, strict=True)
    } - {()}
    numbers = [figure.number for figure in figures]
    if len(rests) > 1 or len({figure.form for figure in figures}) > 1 or len({*numbers}) < len(numbers):
        return None
    form = figures[0].form
    if form not in _ORDERED or (form == "ordinal" and numbers[0] != 1):
        return None
    if form in ("cardinal", "ordinal") and numbers == [*range(1, len(numbers) + 1)]:
        sort = numbered_sort("", len(numbers))
    else:
        sort = Sort("", form)
        listed = [*zip(names, numbers, phrases, strict=True)]
        for name, number, words in sorted(listed, key=lambda each: each[1]) if form == "cardinal" else listed:
            Member(sort, name, number).forms.append(tuple(word.stem for word in words))
    sort.nouns |= rests - {tuple(lexicon.settings["number_signs"])}
    sort.name = lexicon.vocabulary.joined(next(iter(rests), ()))
    return sort
