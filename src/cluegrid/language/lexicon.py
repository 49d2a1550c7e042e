"""A language's words, loaded from its folder and indexed for the reader."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, TypeVar

from cluegrid.language.messages import data_file, languages

T = TypeVar("T")
Keys = tuple[str, ...]

HAN = "\u3007\u3400-\u9fff"
_LETTER = rf"[^\W\d_{HAN}]"
PIECE = re.compile(
    rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,6}}(?![0-9])|[0-9]{{1,24}})(?:\.[0-9]{{1,9}})?"
    rf"|{_LETTER}+(?:'(?!s\b){_LETTER}+)*|'s\b|(?<=s)'(?= )|(?<=\w)-(?!\w)| --? |[^\s\-_\"'`*]"
)
"""The smallest unit of text: a number, a word, a Chinese character or a symbol."""


def key_of(piece: str) -> str:
    if piece[0] == " ":
        return "—"
    if piece[0] == "'":
        return "'s"
    if piece[0].isdigit():
        return piece.replace(",", "")
    if piece.isascii():
        return piece.replace("'", "")
    return "".join(c for c in unicodedata.normalize("NFD", piece) if not unicodedata.combining(c))


def keys_of(phrase: str) -> Keys:
    return tuple(key_of(piece) for piece in PIECE.findall(phrase) if piece != ".")


def entries(listing: str) -> list[str]:
    """A list in a data file: items apart by white space, with _ for a space inside one."""
    return [entry.replace("_", " ") for entry in listing.split()]


class Phrases(Generic[T]):
    """Finds the longest known phrase at a place in a run of keys."""

    def __init__(self) -> None:
        self.meanings: dict[Keys, T] = {}
        self.longest: dict[str, int] = {}

    def add(self, keys: Keys, meaning: T) -> T:
        """The first meaning given to a phrase stays, and is returned."""
        if keys:
            self.longest[keys[0]] = max(self.longest.get(keys[0], 0), len(keys))
        return self.meanings.setdefault(keys, meaning)

    def matches(self, keys: list[str], start: int) -> list[tuple[int, T]]:
        """Each phrase that starts here, the longest first, with where it ends."""
        found = []
        for end in range(min(len(keys), start + self.longest.get(keys[start], 0)), start, -1):
            meaning = self.meanings.get(tuple(keys[start:end]))
            if meaning is not None:
                found.append((end, meaning))
        return found


@dataclass(frozen=True)
class Kind:
    """An everyday category, such as colours."""

    name: str
    cues: frozenset[str]  # stems of the words that name it
    frames: frozenset[str]  # stems of the words that go with its values
    people: str  # "name", "role" or "nation" if its values are people
    framed: bool  # another form of a value counts only after one of its frames
    stands_alone: bool  # a value of it is never the start of a longer one: the red house


class Lexicon:
    def __init__(self, code: str) -> None:
        self.code = code
        data = data_file(code, "words")
        self.settings: dict[str, Any] = data["settings"]
        self.spaced: bool = self.settings["spaced"]
        self.head_final: bool = self.settings["head_final"]
        self.lists = {name: tuple(entries(listing)) for name, listing in data["lists"].items()}
        self.stem = lru_cache(maxsize=20_000)(self._stem)
        self.numerals: dict[str, int] = data["numerals"]
        self.patterns = {name: re.compile(text) for name, text in data["patterns"].items()}
        self.past = dict(pair.split(">") for pair in data["verbs"]["irregular"].split())
        self.bases = self.past | dict(pair.split(">") for pair in data["verbs"]["plurals"].split())
        self.tags: Phrases[str] = Phrases()
        for tags, listing in data["tags"].items():
            for phrase in entries(listing):
                self.tags.add(keys_of(phrase), tags)
        self.verbs = self.stems(data["verbs"]["plain"]) | set(map(self.stem, self.past.values()))
        self.social_verbs = self.stems(data["verbs"]["social"])
        self.units: dict[str, tuple[str, Fraction]] = {}
        for unit, listing in data["units"].items():
            measure, size = unit.split()
            self.units |= dict.fromkeys(self.stems(listing), (measure, Fraction(size)))
        self.dimensions: dict[str, set[str]] = {}
        for dimension, listing in data["dimensions"].items():
            for stem in self.stems(listing):
                self.dimensions.setdefault(stem, set()).add(dimension)
        self.sequences: dict[str, dict[str, int]] = {
            name: {form: rank for rank, forms in enumerate(entries(listing), 1) for form in forms.split("|")}
            for name, listing in data["sequences"].items()
        }
        self._load_everyday()

    def _load_everyday(self) -> None:
        everyday = data_file(self.code, "everyday")
        self.kinds: list[Kind] = []
        self.members: Phrases[list[Kind]] = Phrases()
        self.synonyms: dict[Keys, list[tuple[str, Kind | None]]] = {}
        for name, table in everyday.items():
            cues, frames = self.stems(table["cues"]), self.stems(table.get("frames", ""))
            kind = Kind(
                name,
                frozenset(cues),
                frozenset(frames),
                table.get("people", ""),
                table.get("framed", False),
                table.get("stands_alone", False),
            )
            self.kinds.append(kind)
            for forms in entries(table["values"]):
                self._add_forms(forms.split("|"), kind)
        for ranks in self.sequences.values():
            for rank in set(ranks.values()):
                self._add_forms([form for form in ranks if ranks[form] == rank], None)
        if not self.spaced:  # with no spaces to go by, the words of every table mark the cuts
            known = [*self.units, *self.dimensions]
            for word in self.verbs | self.social_verbs:
                self.tags.add(keys_of(word), "SOCIAL" if word in self.social_verbs else "VERB")
            for word in known + [w for kind in self.kinds for w in kind.cues | kind.frames]:
                self.tags.add(keys_of(word), "NOUN")

    def _add_forms(self, forms: list[str], kind: Kind | None) -> None:
        for form in forms:
            stems = self.stems_of(form)
            if kind:
                self.members.add(stems, []).append(kind)
            if len(forms) > 1:
                self.synonyms.setdefault(stems, []).extend((f, kind) for f in forms if f != form)

    def stems(self, listing: str) -> set[str]:
        return {self.stem(word) for word in entries(listing)}

    def stems_of(self, phrase: str) -> Keys:
        return tuple(map(self.stem, keys_of(phrase)))

    def _stem(self, word: str) -> str:
        if not self.settings["stemmer"] or len(word) > 40 or not word.isalpha():
            return word
        return str(self._stemmer.stemWord(self.bases.get(word, word)))

    @cached_property
    def _stemmer(self) -> Any:
        import Stemmer

        return Stemmer.Stemmer(self.settings["stemmer"])

    def setting(self, name: str) -> tuple[str, ...]:
        """One of the short lists that single rules need. A language may leave any of them out."""
        return self.lists.get(name, ())

    def ends(self, word: str, *endings: str) -> bool:
        return any(word.endswith(self.setting(f"{name}_endings")) for name in endings)

    def says(self, pattern: str, folded_text: str) -> bool:
        return self.patterns[pattern].search(folded_text) is not None


@cache
def lexicon(code: str) -> Lexicon:
    return Lexicon(code)


def detect_language(text: str) -> str:
    """The language whose commonest words the text has most of."""
    sample = text[:20_000].lower()

    def evidence(code: str) -> int:
        return len(re.findall(data_file(code, "messages")["commonest"], sample))

    return max(languages(), key=evidence)
