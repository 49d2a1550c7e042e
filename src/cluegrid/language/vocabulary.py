"""A language's words, loaded from its folder."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any, Literal

from cluegrid.language.messages import data_file, languages

WordClass = Literal[
    "negation",
    "avoidance",
    "modality",
    "belief",
    "truth",
    "aspect",
    "degree",
    "quantity",
    "sum",
    "condition",
    "concession",
    "place",
    "joining",
    "irregular",
]
SequenceName = Literal["weekday", "month", "season", "daytime", "size", "stem"]
FigureForm = Literal["cardinal", "ordinal", "clock", "date"] | SequenceName
People = Literal["", "name", "role", "nation"]
Unit = tuple[str, Fraction]
"""A measure, such as minutes, and the size of one in it."""


def entries(listing: str) -> list[str]:
    """A list in a data file: items apart by white space, with _ for a space inside one."""
    return [entry.replace("_", " ") for entry in listing.split()]


@dataclass(frozen=True)
class Kind:
    """An everyday category, such as colours. Each of its `values` is all the forms of one: Dane, Denmark."""

    name: str
    cues: frozenset[str]  # stems of the words that name it
    frames: frozenset[str]  # stems of the words that go with its values
    people: People
    framed: bool  # another form of a value counts only beside one of its frames
    stands_alone: bool  # a value of it is never the start of a longer one: the red house
    values: tuple[tuple[str, ...], ...]


class Vocabulary:
    def __init__(self, code: str) -> None:
        self.code = code
        self.data = data = data_file(code, "vocabulary")
        self.settings: dict[str, Any] = data["settings"]
        self.spaced: bool = self.settings["spaced"]
        self.stem = lru_cache(maxsize=20_000)(self._stem)
        self.stems = cache(self._stems)
        self.patterns = {name: re.compile(text) for name, text in data["patterns"].items()}
        self.layout = {name: frozenset(entries(listing)) for name, listing in data["layout"].items()}
        self.bases = dict(pair.split(">") for pair in data["forms"]["irregular"].split())
        self.cardinals = frozenset(entries(data["numerals"]["cardinal"]))
        self.ordinals = {word: rank for rank, word in enumerate(entries(data["numerals"]["ordinal"]), 1)}
        self.functions: dict[str, WordClass] = {
            word: role for role, words in data["function"].items() for word in entries(words)
        }
        self.units: dict[str, Unit] = {}
        for unit, listing in data["units"].items():
            measure, size = unit.split()
            self.units |= dict.fromkeys(self.stems(listing), (measure, Fraction(size)))
        self.dimensions: dict[str, set[str]] = {}
        for dimension, listing in data["dimensions"].items():
            for stem in self.stems(listing):
                self.dimensions.setdefault(stem, set()).add(dimension)
        self.sequences: dict[str, tuple[SequenceName, int]] = {
            form: (name, rank)
            for name, listing in data["sequences"].items()
            for rank, forms in enumerate(entries(listing), 1)
            for form in forms.split("|")
        }

    @cached_property
    def kinds(self) -> list[Kind]:
        return [
            Kind(
                name,
                self.stems(table["cues"]),
                self.stems(table.get("frames", "")),
                table.get("people", ""),
                table.get("framed", False),
                table.get("stands_alone", False),
                tuple(tuple(forms.split("|")) for forms in entries(table["values"])),
            )
            for name, table in data_file(self.code, "everyday").items()
        ]

    @cached_property
    def members(self) -> dict[str, list[tuple[Kind, tuple[str, ...]]]]:
        """By the stems of each form of an everyday value: its kinds, with all its forms there."""
        found: dict[str, list[tuple[Kind, tuple[str, ...]]]] = {}
        for kind in self.kinds:
            for forms in kind.values:
                for form in forms:
                    found.setdefault(self.stemmed(form), []).append((kind, forms))
        return found

    def _stems(self, listing: str) -> frozenset[str]:
        return frozenset(map(self.stemmed, entries(listing)))

    def says(self, pattern: str, folded: str) -> bool:
        return self.patterns[pattern].search(folded) is not None

    def joined(self, words: Iterable[str]) -> str:
        return (" " * self.spaced).join(words)

    def stemmed(self, phrase: str) -> str:
        return " ".join(map(self.stem, phrase.split()))

    def _stem(self, word: str) -> str:
        if not self.settings["stemmer"] or len(word) > 40 or not word.isalpha():
            return word
        return str(self._stemmer.stemWord(self.bases.get(word, word)))

    @cached_property
    def _stemmer(self) -> Any:
        import Stemmer

        return Stemmer.Stemmer(self.settings["stemmer"])


@cache
def vocabulary(code: str) -> Vocabulary:
    return Vocabulary(code)


def detect_language(text: str) -> str:
    """The language whose commonest words the text has most of."""
    sample = text[:20_000].lower()

    def evidence(code: str) -> int:
        return len(re.findall(data_file(code, "messages")["commonest"], sample))

    return max(languages(), key=evidence)
