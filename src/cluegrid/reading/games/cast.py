"""Finds a game's sorts in its setting: those that it lists, and those that it only counts."""

import re
from dataclasses import dataclass, field
from itertools import permutations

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
from cluegrid.reading.games.members import listed_sort, patterned_runs, without_strays
from cluegrid.reading.games.paper import Paper
from cluegrid.reading.games.sorts import Member, Sort, numbered_sort
from cluegrid.reading.games.unlisted import sort_named, unlisted_cast
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.runs import Run
from cluegrid.reading.stock.series import prose_of, runs_in
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word, phrase_stems, phrase_words, words_of


@dataclass(eq=False)
class _List:
    run: Run
    sort: Sort
    counted: Counted | None


@dataclass
class Stock:
    """`spans` are where the lists stand. `doubtful` stems look like a list, but made no sort."""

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
        self.classes: list[tuple[Run, list[Words], list[Member]]] = []
        self.patterned: list[Run] = []
        self.stock = Stock()

    def take(self) -> Stock:
        for run in self._runs():
            self._consider(run)
        self._join_classes()
        for each in self.lists:
            run, spans = each.run, self.stock.spans.setdefault(each.run.passage, [])
            if run not in self.patterned or run.shape != "parallel":  # there, numbers stand between the names
                start = run.lead if run in self.patterned and run.label == "ones" else run.start
                spans.append((start, run.items[-1].end, tuple(each.sort.members)))
        self.stock.sorts = [
            *dict.fromkeys(member.sort for each in self.lists for member in each.sort.members)
        ]
        self._add_classes()
        self._add_unlisted_names()
        if not self.stock.sorts and (sort := unlisted_cast(self.all, self.lexicon)):
            self.stock.sorts.append(sort)
        self._add_noun_of_the_whole()
        self._add_counted()
        for sort, other in permutations(
            self.stock.sorts, 2
        ):  # "eight files, first to eighth" are the files named
            if (
                sort.counts_from_one
                and not other.form
                and len(sort.members) == len(other.members)
                and sort.nouns & other.nouns
            ):
                sort.nouns, sort.name, other.name = sort.nouns - other.nouns, "", other.name or sort.name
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
        is_patterned = run in self.patterned
        if not is_patterned:
            sizes = [each.size for each in free if each.passage is run.passage]
            run = without_strays(run, sizes, self.whole, self.lexicon)
        sort = listed_sort(run, self.lexicon)
        known = {form for each in self.lists for member in each.sort.members for form in member.forms}
        if sort is not None and any(form in known for member in sort.members for form in member.forms):
            self._note_class(run, sort)
            return
        are_values = is_patterned and run.label in self.lexicon.settings["value_patterns"]
        counted = None if are_values else self._count_of(run, free)
        if sort is None or not (is_patterned or self._is_a_list(run, counted)):
            self.stock.doubtful |= {
                word.stem for item in run.items for word in phrase_words(item.text, self.vocabulary)
            }
        elif not self._is_said_again(run, sort, counted):
            if (
                sort.nouns
                and counted
                and counted.passage is not run.passage
                and not sort.nouns & {*counted.nouns}
            ):
                counted = None
            before = self._noun_before(run)
            if (
                counted
                and before
                and before[0].start > counted.end
                and run.passage.folded[run.start - 1] == "("
            ):
                counted = None  # in "three kinds: red files (H, M, O)", the three are not these
            phrase = (
                [] if are_values else self._noun_after(run) or ([] if counted and counted.nouns else before)
            )
            sort.nouns |= {*(nouns_of(phrase) if phrase else counted.nouns if counted else ())}
            sort.name = singular(phrase[-1].key) if phrase else (counted and counted.name) or sort.name
            self.lists.append(_List(run, sort, counted))

    def _note_class(self, run: Run, sort: Sort) -> None:
        """ "Ann and Bob are judges", of those already listed; and what "the others" then are."""
        members = [
            old
            for new in sort.members
            for each in self.lists
            for old in each.sort.members
            if new.forms[0] in old.forms
        ]
        phrase = self._noun_after(run)
        if phrase and len(members) == len(sort.members):
            self.classes.append((run, nouns_of(phrase), members))

    def _add_classes(self) -> None:
        values = {form for each in self.lists for member in each.sort.members for form in member.forms}
        for run, nouns, members in self.classes:
            sort = members[0].sort
            if values.isdisjoint(nouns) and all(member.sort is sort for member in members):
                sort.classes |= dict.fromkeys({*nouns} - sort.nouns, tuple(members))
                self.stock.spans.setdefault(run.passage, []).append(
                    (run.start, run.items[-1].end, tuple(members))
                )
                if rest := self.lexicon.patterns["other_class"].search(run.passage.folded, run.items[-1].end):
                    sort.classes[(self.vocabulary.stem(rest[1]),)] = tuple(
                        each for each in sort.members if each not in members
                    )

    def _is_a_list(self, run: Run, counted: Counted | None) -> bool:
        lexicon, is_spoken_of = self.lexicon, self._is_spoken_of(run)
        is_choice = lexicon.says("one_of", run.passage.folded[: run.start]) or lexicon.says(
            "one_of_after", run.after
        )
        is_plain = len(run.items) > 2 and (run.shape != "prose" or is_spoken_of)
        return (
            is_choice
            or is_plain
            or (counted is not None and (counted.passage is run.passage or is_spoken_of))
        )

    def _is_said_again(self, run: Run, sort: Sort, counted: Counted | None) -> bool:
        """Numbers may repeat an earlier list, or only pick out some of it: "classes 1 and 2"."""
        numbered = [each.sort for each in self.lists if each.sort.counts_from_one]
        twin = next(
            (each for each in numbered if sort.counts_from_one and len(each.members) == len(sort.members)),
            None,
        )
        if twin:
            self.stock.spans.setdefault(run.passage, []).append(
                (run.start, run.items[-1].end, tuple(twin.members))
            )
        nouns = {*nouns_of(self._noun_before(run))}
        is_part = (len(sort.members) == 2 and (run.shape == "range" or not counted)) or any(
            each.nouns & nouns for each in numbered
        )
        return twin is not None or (sort.form == "cardinal" and is_part)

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
        fitting = [each for each in fitting if each.passage is not run.passage]
        named = [each for each in fitting if each.name and each.name[:4] in run.passage.folded[:start]]
        return (named or fitting)[-1] if fitting else None

    def _is_spoken_of(self, run: Run) -> bool:
        return 2 * sum(self.whole.count(item.folded.removesuffix("s")) > 1 for item in run.items) > len(
            run.items
        )

    def _noun_after(self, run: Run) -> list[Word]:
        """ "… are rubies", "… are domestic"."""
        after = [
            word
            for word in self.words[run.passage]
            if word.start >= run.items[-1].end and word.key not in "—)"
        ]
        if not (self.vocabulary.spaced and after[1:] and after[0].key in ("are", "were")) or (
            after[2:3] and after[2].key == "only"
        ):
            return []
        is_adjective = (
            after[1].key not in self.lexicon.closed
            and not after[1].key.endswith(("ed", "chosen"))
            and all(word.key in self.lexicon.settings["pauses"] for word in after[2:3])
        )
        return plural_phrase(after[1:], run.passage, self.lexicon) or after[1:2] * is_adjective

    def _noun_before(self, run: Run) -> list[Word]:
        """ "The following colors: …"."""
        skipped = self.lexicon.settings["before_lists"] if self.vocabulary.spaced else ()
        before = [word for word in self.words[run.passage] if word.end <= run.start][-4:]
        lead = [word for word in before if word.key not in skipped][-1:]
        if not (self.vocabulary.spaced and lead and is_plural_noun(lead[0], self.lexicon)):
            return []
        adjective = before[: before.index(lead[0])][-1:]
        return [
            word
            for word in adjective
            if word.key.isalpha() and word.key not in self.lexicon.closed | self.vocabulary.cardinals
        ] + lead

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
            named = {noun for each in self.lists for noun in each.sort.nouns}
            spare = [
                each
                for each in self.counts
                if each.passage is group[0].run.passage and each.nouns and named.isdisjoint(each.nouns)
            ]
            if not shared and spare and spare[0].start < group[0].run.start:  # "six animals from among …"
                whole.nouns, whole.name = {*spare[0].nouns}, spare[0].name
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
            return is_one_noun and bool(
                first.sort.nouns - second.sort.nouns and second.sort.nouns - first.sort.nouns
            )
        between = first.run.passage.folded[first.run.items[-1].end : second.run.start]
        return is_one_noun or self.lexicon.says("between_classes", between)

    def _add_unlisted_names(self) -> None:
        """Letters and the like are names wherever they stand. They add to an uncounted list of such."""
        sorts = self.stock.sorts
        for name in self.lexicon.settings["name_patterns"]:
            pattern = self.lexicon.patterns[name]
            names = dict.fromkeys(match[0] for each in self.all for match in pattern.finditer(each.text))
            alike = [
                each
                for each in self.lists
                if any(pattern.fullmatch(member.name) for member in each.sort.members)
            ]
            is_whole = any(
                each.counted
                or each.sort.nouns
                or any(member.name not in names for member in each.sort.members)
                for each in alike
            )
            if len(names) < 2 or is_whole or (not alike and any(not sort.form for sort in sorts)):
                continue
            if [{member.name for member in each.sort.members} for each in alike] == [{*names}]:
                continue
            sort = sort_named([*names], self.lexicon)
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

    def _add_noun_of_the_whole(self) -> None:
        """After "five children and four adults", "the canoeists" are all nine."""
        named = {noun for sort in self.stock.sorts for noun in (*sort.nouns, *sort.classes)}
        subjects = [
            noun
            for each in self.setting
            for noun in self.lexicon.patterns["subject_noun"].findall(each.folded)
        ]
        free = [noun for noun in subjects if (self.vocabulary.stem(noun),) not in named]
        for sort in self.stock.sorts[:1]:
            if free and sort.classes and not sort.nouns:
                sort.nouns, sort.name = {(self.vocabulary.stem(free[0]),)}, free[0]

    def _add_counted(self) -> None:
        """What is counted but not listed is another name for a sort of its size, or else a numbered sort."""
        sorts = self.stock.sorts
        for counted in self.counts:
            named = {noun for sort in sorts for noun in (*sort.nouns, *sort.classes)}
            owner = next((sort for sort in sorts if sort.nouns & {*counted.nouns}), None)
            if owner is not None and len(owner.members) == counted.size:
                owner.nouns |= {*counted.nouns} - named
            is_share = self.lexicon.says("share", counted.passage.folded[counted.end :])
            if not counted.nouns or is_share or named & {*counted.nouns} or self._is_listed(counted):
                continue
            alike = sorted(
                (sort for sort in sorts if len(sort.members) == counted.size and sort.form != "daytime"),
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
                own = phrase_stems(noun, self.vocabulary)
                for other in sorts:
                    other.nouns.discard(own)
                sort.nouns.add(own)
                sort.name = sort.name or noun
        named = {noun for sort in sorts for noun in sort.nouns}
        phrases = [
            phrase_words(noun, self.vocabulary)
            for noun in self.lexicon.patterns["compared_noun"].findall(self.whole)
        ]
        found = [
            phrase
            for phrase in phrases
            if phrase[-1].key not in self.lexicon.closed and named.isdisjoint(nouns_of(phrase))
        ]
        for sort in sorts:  # "Ann's talk" is as good as Ann
            names = "|".join(re.escape(member.name.lower()) for member in sort.members if member.forms)
            owned = re.findall(
                self.lexicon.patterns["owned_noun"].pattern.replace("NAME", names or "(?!)"), self.whole
            )
            sort.nouns |= {
                (stemmed(noun),)
                for noun in owned
                if owned.count(noun) > 1 and noun not in self.lexicon.closed
            } - named
        nameless = [sort for sort in sorts[1:] if not sort.nouns]
        if len(nameless) == len({phrase[-1].stem for phrase in found}) == 1:
            nameless[0].nouns |= {*nouns_of(found[0])} if self.vocabulary.spaced else {nouns_of(found[0])[0]}
            nameless[0].name = singular(
                found[0][-1].key if self.vocabulary.spaced else "".join(word.key for word in found[0])
            )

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
        noun = min(nouns, key=len)
        shortest = self.vocabulary.joined(noun)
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
