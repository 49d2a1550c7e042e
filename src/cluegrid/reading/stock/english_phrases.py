"""Cuts an English sentence into rough phrases, with no dictionary but the closed lists."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal

from cluegrid.language.vocabulary import FigureForm, Vocabulary, WordClass
from cluegrid.reading.figures import figures_in
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.sightings import slot_words
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word, phrase_words, words_of

Tag = Literal[
    "stop", "determiner", "preposition", "copula", "auxiliary", "subject", "joiner",
    "title", "verb", "noun", "proper", "listed", "figure",
]  # fmt: skip
_CLOSED: dict[str, Tag] = {
    "plain": "stop",
    "determiners": "determiner",
    "prepositions": "preposition",
    "copulas": "copula",
    "auxiliaries": "auxiliary",
    "subjects": "subject",
    "joiners": "joiner",
}
_LONGEST = 6  # words in a listed value


@dataclass(slots=True)
class Phrase:
    tag: Tag
    words: list[Word]
    role: WordClass | None = None  # of a function word
    listing: Listing | None = None
    title: Word | None = None
    unit: str = ""

    @property
    def key(self) -> str:
        return self.words[0].key if self.words else ""

    @property
    def stems(self) -> str:
        return " ".join(word.stem for word in self.words)


@cache
def _closed_tags(vocabulary: Vocabulary) -> dict[str, Tag]:
    tags: dict[str, Tag] = dict.fromkeys(
        [*vocabulary.functions, *vocabulary.ordinals, *vocabulary.cardinals], "stop"
    )
    for name, tag in _CLOSED.items():
        tags |= dict.fromkeys(slot_words(vocabulary).keys[name], tag)
    return tags | dict.fromkeys(("has", "have", "had", "having"), "verb")


class Tagger:
    def __init__(self, inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.lists, self.closed = vocabulary, inventory.lists, _closed_tags(vocabulary)
        self.slots = slots = slot_words(vocabulary)
        self.verbs = slots.stems["verbs"] | slots.stems["placing"]
        self.titles = slots.titles
        self.first_names = list_words(vocabulary).first_names
        self.words = {passage: words_of(passage.text, passage.folded, vocabulary) for passage in passages}
        self.in_lower_case = {word.key for words in self.words.values() for word in words if not word.capital}
        self.used_titles = {
            word.key
            for words in self.words.values()
            for word, following in pairwise(words)
            if word.key in self.titles and following.capital
        }
        self.listed = {form: listing for listing in inventory.listings for form in self._forms(listing)}
        self.starts = {form[0] for form in self.listed}

    def _forms(self, listing: Listing) -> set[tuple[str, ...]]:
        forms: set[tuple[str, ...]] = set()
        for value in listing.values:
            for spelling in (value, *listing.aliases.get(value, ())):
                words = phrase_words(spelling, self.vocabulary)
                stems = tuple(word.stem for word in words)
                forms.add(stems)
                if len(words) > 1:
                    forms.update(
                        (word.stem,) for word in words if word.key not in self.closed and word.key.isalpha()
                    )
                for _, others in self.vocabulary.members.get(" ".join(stems), ()):
                    forms.update(tuple(self.vocabulary.stemmed(other).split()) for other in others)
        return forms - {()}

    def phrases(self, passage: Passage) -> list[Phrase]:
        words = [
            word
            for at, word in enumerate(self.words[passage])
            if not (word.key == "." and at and self.words[passage][at - 1].key in self.titles)
        ]
        spans = self.lists.get(passage, [])
        figures = {
            figure.first: figure for figure in reversed(figures_in(words, passage.folded, self.vocabulary))
        }
        has_case = not passage.text.isupper()
        phrases: list[Phrase] = []
        at = 0
        while at < len(words):
            if any(start <= words[at].start < end for start, end in spans):
                phrase = Phrase("stop", [words[at]])
            elif found := self._listed(words, at):
                phrase = found
            elif at in figures and self._is_an_hour(words, at, phrases):
                phrase = Phrase("figure", [words[at]], unit="clock")
            elif at in figures and (words[at].key[0].isdigit() or figures[at].form in ("weekday", "clock")):
                phrase = self._figure(words, at, figures[at].end, figures[at].form, phrases)
            else:
                tag = self._tag(words, at, phrases, has_case)
                phrase = Phrase(tag, [words[at]], self.vocabulary.functions.get(words[at].key))
            at = at + 1 if phrase.words[-1] is words[at] else words.index(phrase.words[-1], at) + 1
            self._append(phrases, phrase)
        return phrases

    def _is_an_hour(self, words: list[Word], at: int, phrases: list[Phrase]) -> bool:
        """ "Leaves at six", but not "sits at 6" or "at one end"."""
        key, following = words[at].key, words[at + 1].key if at + 1 < len(words) else "."
        is_number = key in self.vocabulary.cardinals or (key.isdigit() and len(key) < 3)
        verbs = [each for each in phrases[-4:] if each.tag == "verb"]
        is_timed = bool(verbs) and verbs[-1].stems not in self.slots.stems["placing"]
        return (
            is_number
            and is_timed
            and phrases[-1].key in ("at", "until")
            and following in (*".,?;", "and", "but")
        )

    @staticmethod
    def _append(phrases: list[Phrase], phrase: Phrase) -> None:
        last = phrases[-1] if phrases else None
        if last and last.tag == phrase.tag and phrase.tag in ("noun", "proper"):
            last.words += phrase.words
        elif last and last.tag == "title" and phrase.tag in ("proper", "listed"):
            phrase.title = last.words[0]
            phrases[-1] = phrase
        else:
            phrases.append(phrase)

    def _listed(self, words: list[Word], at: int) -> Phrase | None:
        if words[at].stem in self.starts:
            for end in range(min(len(words), at + _LONGEST), at, -1):
                if listing := self.listed.get(tuple(word.stem for word in words[at:end])):
                    return Phrase("listed", words[at:end], listing=listing)
        return None

    def _figure(
        self, words: list[Word], at: int, end: int, form: FigureForm, phrases: list[Phrase]
    ) -> Phrase:
        if form != "cardinal":
            return Phrase("figure", words[at:end], unit="" if form == "ordinal" else form)
        units, dimensions = self.vocabulary.units, self.vocabulary.dimensions
        if at and not words[at - 1].key.isalpha() and words[at - 1].key in units:
            return Phrase("figure", [phrases.pop().words[0], *words[at:end]], unit=words[at - 1].key)
        following = words[end] if end < len(words) else None
        if following and following.key.isalpha():
            is_counted = following.key.endswith("s") and following.key not in self.closed
            is_measure = "order" not in dimensions.get(following.stem, {"order"})
            if following.stem in units or is_counted or is_measure:
                third = words[end + 1] if end + 1 < len(words) else None
                is_compound = third and "age" in dimensions.get(third.stem, ())
                length = 2 if is_compound else 1  # 80-year-old
                return Phrase("figure", words[at : end + length], unit=following.stem)
        return Phrase("figure", words[at:end])

    def _tag(self, words: list[Word], at: int, phrases: list[Phrase], has_case: bool) -> Tag:
        word = words[at]
        following = words[at + 1] if at + 1 < len(words) else None
        if not word.key[0].isalpha():
            return self.closed.get(word.key, "stop")
        opens = not phrases or phrases[-1].key in (":", "(", ".", "—")
        if word.capital and has_case:
            if word.key in self.titles and not (phrases and phrases[-1].tag == "proper"):
                if following and following.capital and following.key not in self.closed:
                    return "title"
                if word.key in self.used_titles:
                    return "stop"  # the Major
            if word.key != "i" and not opens:
                return "proper"
            if self._opens_as_proper(word, following):
                return "proper"
        if word.key in self.closed:
            is_verb = word.stem in self.verbs and phrases and phrases[-1].tag in ("auxiliary", "subject")
            return (
                "verb"
                if is_verb and word.key not in self.slots.keys["auxiliaries"]
                else self.closed[word.key]
            )
        if word.key.endswith("ly") and word.stem not in self.vocabulary.members and len(word.key) > 5:
            return "stop"
        return "verb" if self._is_verb(word, following, phrases) else "noun"

    def _opens_as_proper(self, word: Word, following: Word | None) -> bool:
        if word.key in self.closed or word.key in self.in_lower_case or following is None:
            return False
        is_adverb = word.key.endswith("ly") and following.key == "," and word.key not in self.first_names
        is_order = is_adverb or self.closed.get(following.key) == "determiner"
        return not is_order and word.stem not in self.slots.stems["bearers"]

    def _is_verb(self, word: Word, following: Word | None, phrases: list[Phrase]) -> bool:
        before = next((each for each in reversed(phrases[-3:]) if not self._is_adverb(each)), None)
        after = (
            self.closed.get(following.key, "noun" if following.key.isalnum() else "stop")
            if following
            else "stop"
        )
        is_known = word.stem in self.verbs
        is_past = word.key.endswith("ed") or (word.key in self.vocabulary.bases and not self._is_noun(word))
        is_inflected = is_past or word.key.endswith(("s", "ing"))
        if before is None:
            return after == "determiner"
        if before.tag == "determiner":
            return before.key == "that" and is_inflected
        if before.tag == "verb":
            return before.stems == "have" and is_past and after != "noun"
        if before.tag == "preposition":
            return before.key == "to" and (is_known or after == "determiner")
        if before.tag == "copula" or (before.key == "not" and phrases[-2:][0].tag == "copula"):
            return is_past or (word.key.endswith("ing") and (is_known or after != "stop"))
        if before.tag in ("subject", "auxiliary") or (before.key == "which" and is_inflected):
            return True
        if before.tag in ("noun", "proper", "listed") or (before.key == "one" and is_inflected):
            return (
                self._ends_noun(word, is_past, after, phrases)
                if is_inflected
                else self._is_bare_verb(word, after, phrases)
            )
        if before.key == "'s" or not is_inflected:
            return False
        ends_offer = (
            phrases[0].key == "one" and before.key in self.vocabulary.cardinals
        )  # one of the three snores
        return is_known or ends_offer or after == "determiner" or (is_past and after != "noun")

    def _ends_noun(self, word: Word, is_past: bool, after: Tag, phrases: list[Phrase]) -> bool:
        """Whether an inflected word after a noun is its verb, and not the rest of it."""
        is_known, has_object = word.stem in self.verbs, after in ("determiner", "noun")
        if word.stem in self.slots.stems["placing"] and after != "copula":
            return True
        if word.key.endswith("ing"):
            return is_known or has_object
        has_verb = any(each.tag in ("verb", "copula") for each in phrases[-4:])
        is_plural = word.key.endswith("s") and (after == "copula" or (has_verb and after == "stop"))
        return not is_plural and (is_known or is_past or has_object or not has_verb)

    def _is_bare_verb(self, word: Word, after: Tag, phrases: list[Phrase]) -> bool:
        """What does Rita play? The twins keep a cat."""
        if word.stem not in self.verbs or word.stem in self.slots.stems["bearers"]:
            return False
        if phrases[-1].tag == "noun":
            return word.stem in self.slots.stems["placing"] or after == "determiner"
        return phrases[-2:][0].tag != "determiner"

    def _is_noun(self, word: Word) -> bool:
        return (
            word.key.endswith("ves")
            or word.stem in self.vocabulary.members
            or word.stem in self.slots.stems["bearers"]
        )

    @staticmethod
    def _is_adverb(phrase: Phrase) -> bool:
        return phrase.tag == "stop" and (
            phrase.key.endswith("ly") or phrase.key in ("also", "always", "just", "still")
        )
