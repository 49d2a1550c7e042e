"""Finds a game's sorts in its setting: those that it lists, and those that it only counts."""

import re
from dataclasses import dataclass, field

from cluegrid.language.messages import say
from cluegrid.reading.games.counts import (
    Counted,
    counts_in,
    is_plural_noun,
    nouns_of,
    plural_phrase,
    singular,
)
from cluegrid.reading.games.meanings import Words
from cluegrid.reading.games.naming import listed_sort, patterned_runs, without_strays
from cluegrid.reading.games.paper import Paper
from cluegrid.reading.games.sorts import Member, Sort, numbered_sort
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.runs import Run
from cluegrid.reading.stock.series import prose_of, runs_in
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word, phrase_words, words_of


@dataclass(eq=False)
class _List:
    run: Run
    sort: Sort
    counted: Counted | None


@dataclass
class Stock:
    """`spans` are where the lists stand. The `doubtful` stems are in what looks like a list, but made no sort."""

    sorts: list[Sort] = field(default_factory=list)
    spans: dict[Passage, list[tuple[int, int, tuple[Member, ...]]]] = field(default_factory=dict)
    doubtful: set[str] = field(default_factory=set)


class Casting:
    def __init__(self, paper: Paper, lexicon: Lexicon) -> None:
        self.lexicon, self.vocabulary = lexicon, lexicon.vocabulary
        told = [each for each in paper.told if not each.override]
        asked = [each for question in paper.asked for each in (*question.stems, *question.options.values())]
        self.all = told + asked
        self.whole = "\n".join(each.folded for each in self.all)
        opening = paper.told[: paper.heading or 12]
        self.setting = [
            each for each in opening if not (each.override or (each.marker and each is not opening[0]))
        ]
        self.words = {each: words_of(each.text, each.folded, self.vocabulary) for each in self.setting}
        self.counts = [
            each
            for passage, words in self.words.items()
            for each in counts_in(passage, words, self.whole, lexicon)
        ]
        self.lists: list[_List] = []
        self.patterned: list[Run] = []
        self.stock = Stock()

    def take(self) -> Stock:
        for run in self._runs():
            self._consider(run)
        self._join_classes()
        for each in self.lists:
            run, spans = each.run, self.stock.spans.setdefault(each.run.passage, [])
            if run not in self.patterned or run.shape != "parallel":  # there, numbers stand between the names
                spans.append((run.start, run.items[-1].end, tuple(each.sort.members)))
        self.stock.sorts = [
            *dict.fromkeys(member.sort for each in self.lists for member in each.sort.members)
        ]
        self._add_unlisted_names()
        self._add_counted()
        self._add_unsaid_nouns()
        self._name_the_sorts()
        return self.stock

    def _runs(self) -> list[Run]:
        prose = prose_of(Echoes(self.all, self.vocabulary), self.vocabulary)
        telling = [each for each in self.setting if not self.lexicon.says("speech", each.folded)]
        patterned = [run for each in telling for run in patterned_runs(each, self.lexicon)]
        runs = [part for run in runs_in(telling, prose, self.vocabulary) for part in run.parts or [run]]
        self.patterned = patterned
        kept = [
            run
            for run in runs
            if not any(_within(run, other) or _has_parts(run, other, patterned) for other in patterned)
        ]
        kept += [run for run in patterned if not any(_within(run, other) for other in kept)]
        return sorted(kept, key=lambda run: (self.setting.index(run.passage), run.start))

    def _consider(self, run: Run) -> None:
        taken = {each.counted for each in self.lists}
        free = [each for each in self.counts if each not in taken and not _is_inside(each, run)]
        run = (
            run
            if run in self.patterned
            else without_strays(
                run, [each.size for each in free if each.passage is run.passage], self.whole, self.lexicon
            )
        )
        sort = listed_sort(run, self.lexicon)
        counted = (
            None if sort and sort.form == "daytime" and run in self.patterned else self._count_of(run, free)
        )
        if (
            sort
            and sort.form == "cardinal"
            and (
                (len(sort.members) == 2
                and not counted)
                or any(
                    each.sort.nouns & {*nouns_of(self._noun_by(run) or self.words[run.passage][:1])}
                    and each.sort.form
                    for each in self.lists
                )
            )
        ):
            return
        known = {form for each in self.lists for member in each.sort.members for form in member.forms}
        if sort is not None and any(form in known for member in sort.members for form in member.forms):
            return
        is_choice = self.lexicon.says("one_of", run.passage.folded[: run.start]) or self.lexicon.says(
            "one_of_after", run.after
        )
        is_plain = run in self.patterned or (
            len(run.items) > 2 and (run.shape != "prose" or self._is_spoken_of(run))
        )
        is_near = counted is not None and counted.passage is run.passage
        if sort is None or not (is_near or is_choice or is_plain or (counted and self._is_spoken_of(run))):
            self.stock.doubtful |= {
                word.stem for item in run.items for word in phrase_words(item.text, self.vocabulary)
            }
            return
        if sort.counts_from_one and (
            twin := next(
                (
                    each
                    for each in self.lists
                    if each.sort.counts_from_one and len(each.sort.members) == len(sort.members)
                ),
                None,
            )
        ):
            self.stock.spans.setdefault(run.passage, []).append(
                (run.start, run.items[-1].end, tuple(twin.sort.members))
            )
            return
        if sort.nouns and counted and not is_near and not sort.nouns & {*counted.nouns}:
            counted = None
        phrase = [] if counted and counted.nouns else self._noun_by(run)
        sort.nouns |= {*(counted.nouns if counted else ()), *(nouns_of(phrase) if phrase else ())}
        sort.name = (counted and counted.name) or (singular(phrase[-1].key) if phrase else sort.name)
        self.lists.append(_List(run, sort, counted))

    def _count_of(self, run: Run, free: list[Counted]) -> Counted | None:
        """The nearest count of as many, in its own sentence if there is one."""
        start, end, at = run.start, run.items[-1].end, self.setting.index(run.passage)
        fitting = [
            each for each in free if each.size == len(run.items) and self.setting.index(each.passage) <= at
        ]
        own = [
            each
            for each in fitting
            if each.passage is run.passage and (each.start < start or each.start - end < 6)
        ]
        if own:
            return min(own, key=lambda each: min(abs(start - each.end), abs(each.start - end) + 3))
        named = [each for each in fitting if each.name and each.name[:4] in run.passage.folded[:start]]
        return (named or fitting or [None])[-1]

    def _is_spoken_of(self, run: Run) -> bool:
        return 2 * sum(self.whole.count(item.folded) > 1 for item in run.items) > len(run.items)

    def _noun_by(self, run: Run) -> list[Word]:
        """ "The following colors: …", "… are rubies"."""
        if not self.vocabulary.spaced:
            return []
        words = self.words[run.passage]
        after = [word for word in words if word.start >= run.items[-1].end and word.key != "—"]
        if (
            after
            and after[0].key in ("are", "were")
            and (phrase := plural_phrase(after[1:], run.passage, self.lexicon))
        ):
            return phrase
        before = [word for word in words if word.end <= run.start][-4:]
        lead = next(
            (
                at
                for at in range(len(before) - 1, -1, -1)
                if before[at].key not in self.lexicon.settings["before_lists"]
            ),
            None,
        )
        return [before[lead]] if lead is not None and is_plural_noun(before[lead], self.lexicon) else []

    def _join_classes(self) -> None:
        """ "Three hotels: …; and three restaurants: …" are one sort."""
        groups: list[list[_List]] = []
        for each in self.lists:
            if groups and self._are_alike(groups[-1][-1], each):
                groups[-1].append(each)
            else:
                groups.append([each])
        for group in (group for group in groups if len(group) > 1):
            shared = set.intersection(*(each.sort.nouns for each in group))
            whole = Sort(group[0].sort.name if shared else "", nouns=shared)
            for each in group:
                members = tuple(whole.adopt(member) for member in each.sort.members)
                for noun in each.sort.nouns - shared:
                    whole.classes[noun] = members
                    ending = max(
                        (other for other in shared if noun[-len(other) :] == other), key=len, default=()
                    )
                    whole.classes[noun[: len(noun) - len(ending)]] = members

    def _are_alike(self, first: _List, second: _List) -> bool:
        if first.sort.form or second.sort.form or not (first.sort.nouns and second.sort.nouns):
            return False
        people = {tuple(noun) for noun in self.lexicon.settings["people"]}
        is_one_noun = bool(first.sort.nouns & second.sort.nouns - people)
        if first.run.passage is not second.run.passage:
            return is_one_noun
        between = first.run.passage.folded[first.run.items[-1].end : second.run.start]
        return is_one_noun or self.lexicon.says("between_classes", between)

    def _add_unlisted_names(self) -> None:
        """Letters and the like are names wherever they stand. They add to a list of such that has no count."""
        sorts = self.stock.sorts
        for name in self.lexicon.settings["name_patterns"]:
            pattern = self.lexicon.patterns[name]
            names = dict.fromkeys(match[0] for each in self.all for match in pattern.finditer(each.text))
            alike = [
                each
                for each in self.lists
                if all(pattern.fullmatch(member.name) for member in each.sort.members)
            ]
            if (
                len(names) < 2
                or any(each.counted for each in alike)
                or (not alike and any(not sort.form for sort in sorts))
            ):
                continue
            sort = Sort("")
            for own in names:
                Member(sort, own).forms.append(
                    tuple(word.stem for word in phrase_words(own, self.vocabulary))
                )
            sorts[:] = [sort, *(each for each in sorts if each.members[0].name not in names)]
            for each in alike:
                self.stock.spans[each.run.passage] = [
                    span for span in self.stock.spans[each.run.passage] if span[0] != each.run.start
                ]
                if len(each.sort.members) == len(names):
                    self.stock.spans[each.run.passage].append(
                        (each.run.start, each.run.items[-1].end, tuple(sort.members))
                    )
                if not self.stock.spans[each.run.passage]:
                    del self.stock.spans[each.run.passage]

    def _add_counted(self) -> None:
        """What is counted but not listed is another name for a sort of its size, or else a numbered sort."""
        sorts = self.stock.sorts
        for counted in self.counts:
            named = {noun for sort in sorts for noun in (*sort.nouns, *sort.classes)}
            owner = next((sort for sort in sorts if sort.nouns & {*counted.nouns}), None)
            if owner is not None and len(owner.members) == counted.size:
                owner.nouns |= {*counted.nouns} - named
            if not counted.nouns or named & {*counted.nouns} or self._is_listed(counted):
                continue
            alike = sorted(
                (sort for sort in sorts if len(sort.members) == counted.size),
                key=lambda sort: (bool(sort.nouns), bool(sort.form)),
            )
            is_placed = self._is_used("numbered_noun", counted.nouns)
            if counted.name in self.lexicon.settings["people"] and not alike:
                continue
            if alike and not (is_placed and alike[0].nouns and not alike[-1].form):
                sort = alike[-1] if is_placed and alike[0].nouns else alike[0]
            elif is_placed or self._is_used("shared_noun", counted.nouns):
                sort = numbered_sort("", counted.size)
                sort.form = "cardinal" if is_placed else ""
                sorts.append(sort)
            else:
                continue
            sort.nouns |= {*counted.nouns}
            sort.name = sort.name or counted.name

    def _add_unsaid_nouns(self) -> None:
        """Weekdays are days; and "the same country" is about the one list that has no noun."""
        sorts, stemmed = self.stock.sorts, self.vocabulary.stem
        for sort in sorts:
            form = (
                "year"
                if sort.form == "cardinal" and 1900 < (sort.members[0].number or 0) < 2100
                else sort.form
            )
            for noun in (
                pair.partition(">")[2]
                for pair in self.lexicon.settings["form_nouns"]
                if pair.startswith(f"{form}>")
            ):
                own = tuple(word.stem for word in phrase_words(noun, self.vocabulary))
                for other in sorts:
                    other.nouns.discard(own)
                sort.nouns.add(own)
                sort.name = sort.name or noun
        named = {noun for sort in sorts for noun in sort.nouns}
        found = [
            noun
            for noun in self.lexicon.patterns["compared_noun"].findall(self.whole)
            if (stemmed(noun),) not in named
        ]
        if sorts and sorts[0].classes and not sorts[0].nouns:
            subjects = [
                noun
                for each in self.setting
                for noun in self.lexicon.patterns["subject_noun"].findall(each.folded)
            ]
            sorts[0].nouns |= {
                *[
                    (stemmed(noun),)
                    for noun in subjects
                    if (stemmed(noun),) not in named | {*sorts[0].classes}
                ][:1]
            }
        nameless = [sort for sort in sorts[1:] if not sort.nouns]
        if len(nameless) == len({*map(stemmed, found)}) == 1:
            nameless[0].nouns.add((stemmed(found[0]),))
            nameless[0].name = singular(found[0])

    def _name_the_sorts(self) -> None:
        sorts = self.stock.sorts
        for at, sort in enumerate(sorts):
            is_taken = (
                not sort.name or sort.name == "position" or sort.name in [each.name for each in sorts[:at]]
            )
            sort.name = say(self.vocabulary.code, "unnamed_sort", number=at + 1) if is_taken else sort.name

    def _is_listed(self, counted: Counted) -> bool:
        return any(
            start <= counted.start < end for start, end, _ in self.stock.spans.get(counted.passage, ())
        )

    def _is_used(self, pattern: str, nouns: list[Words]) -> bool:
        shortest = self.vocabulary.joined(min(nouns, key=len))
        stem = re.escape(shortest[: max(3, len(shortest) - 1)] if self.vocabulary.spaced else shortest)
        return re.search(self.lexicon.patterns[pattern].pattern.replace("NOUN", stem), self.whole) is not None


def _within(run: Run, other: Run) -> bool:
    """Whether it overlaps one that is as long or longer."""
    overlaps = (
        run.passage is other.passage and run.start < other.items[-1].end and other.start < run.items[-1].end
    )
    return overlaps and len(run.items) <= len(other.items)


def _is_inside(counted: Counted, run: Run) -> bool:
    return counted.passage is run.passage and run.start <= counted.start < run.items[-1].end


def _has_parts(run: Run, other: Run, patterned: list[Run]) -> bool:
    """ "Officers F, G and H, and supervisors K, L and M" is two lists."""
    return _within(other, run) and sum(len(each.items) for each in patterned if _within(each, run)) >= len(
        run.items
    )
