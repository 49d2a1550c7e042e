"""Everything that each span of a sentence could be. Nothing is chosen here, and nothing is edited later.

Besides a language's own tags there are:
    VALUE   a value, as a `Who`                  NUM, ORD  a number; an ordinal
    DOES    a value that is a verb               FIGURE    a time, a weekday or the like, as an `Amount`
    WORD    an open-class word, as its stem      VERB      one that could be a verb
    DONE    one that could be a participle       AGENT     one that stands for a person
    PLACE   a noun for the positions             UNIT      a unit of measure
    DEED    a value that could be a verb
    CHAT    any word that says nothing of truth, condition or belief, and names no value
    LISTED  the values of a list                 END       the end of the sentence
Each language adds the tags of its open-class words itself.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from cluegrid.language.messages import data_file
from cluegrid.language.vocabulary import Vocabulary, entries
from cluegrid.reading.figures import figures_in
from cluegrid.reading.parsing.mentions import Finder, Mention
from cluegrid.reading.parsing.rules import Grammar, Lattice
from cluegrid.reading.semantics.parts import UNUSUAL, Amount, Guess, Sense, Who
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.words import Word

_WEIGHTY = ("truth", "condition", "belief")  # roles of function words that not even an aside may hold
_WHOLE = ("WORD", "PERSON", "KIN", "SIDE", "BEYOND", "MORE", "OPENER", "FILLER")
_PARTS = ("MORE", "THAN", "SIDE", "BEYOND", "NOT", "NEXT", "NEAR")
_SENSE = re.compile(r"(\w+)([+-])")


class Phrases:
    """Those that begin with the same words: the ones that end here, and by their next word the others."""

    def __init__(self) -> None:
        self.tags: dict[str, list[object]] = {}  # with their meanings
        self.closes = False  # so that its words are no open-class ones
        self.is_weighty = False
        self.longer: dict[str, Phrases] = {}


class Lexicon:
    """A language's tagged phrases, with those that its rules spell out."""

    def __init__(self, vocabulary: Vocabulary, grammar: Grammar, data: dict[str, Any]) -> None:
        self.vocabulary = vocabulary
        self.grammar = grammar
        self.patterns = {name: re.compile(text) for name, text in data["patterns"].items()}
        self.settings = {name: tuple(entries(listing)) for name, listing in data["settings"].items()}
        self.phrases = Phrases()
        closed = set(vocabulary.functions)
        for label, listing in data["tags"].items():
            tag, has_feature, feature = label.partition(":")
            is_open = tag in self.settings["open_tags"]
            for phrase in entries(listing):
                meaning = _feature(feature) if has_feature else vocabulary.stemmed(phrase)
                self._add(phrase, tag, meaning, not is_open)
                closed |= {phrase} if not is_open and " " not in phrase else set()
        for symbol, phrases in grammar.phrases.items():
            for phrase in phrases:
                self._add(phrase, symbol, phrase, False)
        self.telling = frozenset(self.settings["telling_tags"])
        for word in vocabulary.functions if not vocabulary.spaced else ():
            self._add(word, "FUNCTION", word, True)
        self.closed = frozenset(closed)

    def _add(self, phrase: str, tag: str, meaning: object, closes: bool) -> None:
        parts = phrase.split()
        keys = (
            parts
            if self.vocabulary.spaced
            else [key for part in parts for key in ([part] if part.isascii() else part)]
        )
        phrases = self.phrases
        for key in keys:
            phrases = phrases.longer.setdefault(key, Phrases())
        phrases.tags.setdefault(tag, []).append(meaning)
        phrases.closes |= closes and (tag == "BLOCKED" or not self.vocabulary.spaced)
        phrases.is_weighty |= tag == "FUNCTION" and self.vocabulary.functions[phrase] in _WEIGHTY

    def meanings(self, key: str, tag: str) -> list[object]:
        phrases = self.phrases.longer.get(key)
        return phrases.tags.get(tag, []) if phrases else []

    def says(self, pattern: str, folded: str) -> bool:
        return self.patterns[pattern].search(folded) is not None


def _feature(text: str) -> object:
    if match := _SENSE.fullmatch(text):
        return Sense(match[1], 1 if match[2] == "+" else -1)
    return int(text) if text.isdigit() else text


@cache
def lexicon_of(vocabulary: Vocabulary, grammar: Grammar) -> Lexicon:
    return Lexicon(vocabulary, grammar, data_file(vocabulary.code, "grammar"))


@dataclass(slots=True)
class Sentence:
    """`is_open` says which words no function word, number or value accounts for."""

    folded: str
    words: list[Word]
    lattice: Lattice
    mentions: list[Mention]  # but for those within a list
    is_open: list[bool]

    def has(self, *tags: str) -> bool:
        return not all(map(frozenset(tags).isdisjoint, self.lattice))

    def has_beside_values(self, *tags: str) -> bool:
        named = {at for mention in self.mentions for at in range(mention.first, mention.end)}
        return any(tag in spans for at, spans in enumerate(self.lattice) if at not in named for tag in tags)


class Weaver:
    """Makes the lattices of one puzzle's sentences."""

    def __init__(self, scene: Scene, lexicon: Lexicon, story: set[str], has_capitals: bool) -> None:
        self.scene = scene
        self.lexicon = lexicon
        self.vocabulary = scene.vocabulary
        self.finder = Finder(scene, lexicon.closed, story)
        self.has_capitals = has_capitals

    def sentence(self, words: list[Word], folded: str, lists: list[tuple[int, int]]) -> Sentence:
        lattice: Lattice = [{} for _ in range(len(words) + 1)]
        is_open = [word.key[0].isalpha() and word.key not in self.lexicon.closed for word in words]
        is_chat = [self.vocabulary.functions.get(word.key) not in _WEIGHTY for word in words]
        mentions = self.finder.mentions(words, self.has_capitals)
        for start, end in lists:
            inside = [at for at, word in enumerate(words) if start <= word.start < end]
            if inside:
                put(lattice, inside[0], "LISTED", inside[-1] + 1, "")
                mentions = [m for m in mentions if m.first < inside[0] or m.first > inside[-1]]
        is_named = [False] * len(words)
        for mention in mentions:
            for at in range(mention.first, mention.end):
                is_open[at] = is_chat[at] = False
                is_named[at] = not mention.listing.scale and mention.end - mention.first > 1
        self._add_phrases(lattice, words, is_open, is_chat, is_named)
        self._add_figures(lattice, words, folded, is_open, is_named)
        _keep_idioms_whole(lattice, is_open)
        if not self.vocabulary.spaced:
            _keep_words_whole(lattice)
        for mention in mentions:
            self._add_mention(lattice, words, mention)
        for at, word in enumerate(words):
            if is_chat[at]:
                lattice[at]["CHAT"] = [(at + 1, word.key)]
        lattice[-1]["END"] = [(len(words), "")]
        return Sentence(folded, words, lattice, mentions, is_open)

    def _add_phrases(
        self,
        lattice: Lattice,
        words: list[Word],
        is_open: list[bool],
        is_chat: list[bool],
        is_named: list[bool],
    ) -> None:
        for at in range(len(words)):
            phrases, is_within = self.lexicon.phrases, True
            for end in range(at + 1, len(words) + 1):
                longer = phrases.longer.get(words[end - 1].key)
                if longer is None:
                    break
                phrases, is_within = longer, is_within and is_named[end - 1]
                if is_within:
                    continue
                for tag, meanings in phrases.tags.items():
                    for meaning in meanings:
                        put(lattice, at, tag, end, meaning)
                if phrases.closes:
                    is_open[at:end] = [False] * (end - at)
                if phrases.is_weighty:
                    is_chat[at:end] = [False] * (end - at)

    def _add_figures(
        self, lattice: Lattice, words: list[Word], folded: str, is_open: list[bool], is_named: list[bool]
    ) -> None:
        forms = {axis.form for axis in self.scene.axes.listed} - {"size"}
        for figure in figures_in(words, folded, self.vocabulary):
            first, end = figure.first, figure.end
            if all(is_named[first:end]):
                continue
            if figure.form in ("cardinal", "ordinal"):
                put(lattice, first, "NUM" if figure.form == "cardinal" else "ORD", end, figure.number)
            elif (
                figure.form in forms or figure.form == "clock" or (figure.form == "month" and "date" in forms)
            ):
                numbers = (figure.number, (figure.number + 720) % 1440) if figure.vague else (figure.number,)
                put(lattice, first, "FIGURE", end, Amount(numbers, form=figure.form))
                if any(word.key == ":" for word in words[first:end]):
                    put(lattice, first, "IDIOM", end, "")
            else:
                continue
            is_open[first:end] = [False] * (end - first)

    def _add_mention(self, lattice: Lattice, words: list[Word], mention: Mention) -> None:
        listing, last = mention.listing, words[mention.end - 1]
        if listing.scale and listing.scale.form == "cardinal":
            for at in range(mention.first, mention.end):  # "2 years" may be a gap as well as a value
                if "NUM" not in lattice[at] and words[at].key.isalpha() and self.vocabulary.spaced:
                    put(lattice, at, "UNIT", at + 1, words[at].stem)
            if self.vocabulary.spaced and not lattice[mention.end].keys().isdisjoint(("MORE", "BEYOND")):
                return
        settings = self.lexicon.settings
        before = words[mention.first - 1].key if mention.first else ""
        is_citizen = before in settings["person_before"] or last.key in settings["person_endings"]
        is_doer = (
            mention.manner == "form" and listing.people == "" and last.key.endswith(settings["doer_endings"])
        )
        is_person = (
            listing.people in ("name", "role") or (listing.people == "nation" and is_citizen) or is_doer
        )
        said = self.vocabulary.joined(word.key for word in words[mention.first : mention.end])
        guesses: tuple[Guess, ...] = ()
        if mention.manner in ("part", "typo"):
            guesses = (
                (
                    "mention" if mention.manner == "part" else "typo",
                    f"{said}|{self.scene.grid.qualified(mention.value)[1]}",
                ),
            )
        is_person &= not (mention.manner == "form" and last.key.endswith("ing"))  # baking is not the baker
        who = Who((mention.value,), person=is_person, is_name=listing.people == "name", guesses=guesses)
        if mention.manner == "deed":
            put(lattice, mention.first, "DOES", mention.end, Who((mention.value,)))
            return
        put(lattice, mention.first, "VALUE", mention.end, who)
        if self.vocabulary.spaced and said.endswith("ing"):
            put(lattice, mention.first, "DOES", mention.end, Who((mention.value,), guesses=guesses))
        elif self.vocabulary.spaced and not (last.capital or listing.scale):
            deed = Who((mention.value,), guesses=(*guesses, UNUSUAL))
            put(lattice, mention.first, "DEED", mention.end, deed)


def _keep_idioms_whole(lattice: Lattice, is_open: list[bool]) -> None:
    """No span takes only a part of one: "at least" holds no "least"."""
    for start, spans in enumerate(lattice):
        for end, _ in spans.get("IDIOM", ()):
            kept = {tag: [edge for edge in edges if edge[0] >= end] for tag, edges in spans.items()}
            lattice[start] = {tag: edges for tag, edges in kept.items() if edges}
            lattice[start + 1 : end] = [{} for _ in range(start + 1, end)]
            is_open[start:end] = [False] * (end - start)


def _keep_words_whole(lattice: Lattice) -> None:
    """A longer word hides what lies within it: 比赛 compares nothing, and 左边 is not 左 and a noun."""
    for start, spans in enumerate(lattice):
        end = max((end for tag in _WHOLE for end, _ in spans.get(tag, ())), default=0)
        for at in range(start, end):
            for tag in _PARTS:
                if tag in lattice[at]:
                    kept = [
                        edge
                        for edge in lattice[at].pop(tag)
                        if edge[0] > end or (at, edge[0]) == (start, end)
                    ]
                    lattice[at] |= {tag: kept} if kept else {}


def put(lattice: Lattice, start: int, tag: str, end: int, meaning: object) -> None:
    spans = lattice[start]
    if tag in spans:
        spans[tag].append((end, meaning))
    else:
        spans[tag] = [(end, meaning)]
