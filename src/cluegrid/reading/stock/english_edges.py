"""Cuts the first or last value of an English list out of its clause, by its likeness to the others."""

from dataclasses import dataclass
from typing import Literal

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.runs import Item, trimmed
from cluegrid.reading.stock.traits import kinds_of
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

LONGEST = 4  # words in a value
HALVES = ("am", "pm", "a.m", "p.m", "o'clock")
Form = Literal["proper", "number", "common"]


@dataclass(slots=True)
class Token:
    key: str
    start: int
    end: int
    form: Form
    is_function: bool


def phrase(passage: Passage, words: list[Token]) -> Item:
    return trimmed(passage, words[0].start, words[-1].end)


class Edges:
    def __init__(self, echoes: Echoes, vocabulary: Vocabulary) -> None:
        self.echoes, self.vocabulary, self.words = echoes, vocabulary, list_words(vocabulary)
        self.articles = self.words.sets["articles"]

    def is_value(self, passage: Passage, words: list[Token]) -> bool:
        if not 0 < len(words) <= LONGEST:
            return False
        functions = [word for word in words if word.is_function and word.form != "number"]
        if len(words) > 2 and words[0].form == "number" and words[-1].key not in self.vocabulary.units:
            return self.echoes.repeated(phrase(passage, words).folded) or words[0].key[0] in "$£€123456789"
        if not functions:
            return not any(word.key in self.words.sets["introducers"] for word in words)
        folded = phrase(passage, words).folded
        if len(functions) == len(words) or self.words.says("clause", folded):
            return False
        if words[0].key.endswith("ed") and words[1].is_function:
            return False  # married a vet; loaded with coal
        are_links = all(word.key in self.words.sets["links"] for word in functions)
        return (are_links and not words[0].is_function) or self.echoes.repeated(folded)

    def first(
        self, passage: Passage, words: list[Token], models: list[list[Token]], articled: bool
    ) -> list[Token]:
        if not words or (words[-1].is_function and words[-1].form != "number"):
            return []
        is_aside = self.words.pattern("aside").fullmatch(phrase(passage, words).folded)
        if is_aside and words[-1].form == "common" and not self.echoes.is_known(words[-1].key):
            return []
        longest = max(map(len, models))
        if all(each[0].form == "number" for each in models):
            starts = [
                n for n, word in enumerate(words) if word.form == "number" and len(words) - n <= longest
            ]
            return words[starts[0] :] if starts else words[-1:] * (words[-1].key == "noon")
        if all(each[0].form == "proper" for each in models):
            name = self._first_name(passage, words, models)
            if name or words[-1].form == "proper":
                return name
            is_bounded = len(words) == 1 or words[-2].is_function
            return words[-1:] * (is_bounded and self.echoes.is_known(words[-1].key))
        reach = 0
        while reach < min(len(words), LONGEST) and not self._bounds(words[-reach - 1]):
            reach += 1
        bound = words[-reach - 1].key if reach < len(words) else ""
        if not reach or (
            bound in self.vocabulary.cardinals and words[-1].key.endswith(("s", "men", "people"))
        ):
            return []  # three pets, a cat, a dog and a fish
        if articled and bound in self.articles:
            return words[-reach:] if words[-reach].key != "different" else []
        if reach > longest and self._is_verb(words, len(words) - longest - 1):
            reach, bound = longest, ""
        for length in range(min(reach, longest + 1), 0, -1):
            if self.echoes.vouches_for(phrase(passage, words[-length:]).folded) and not (
                length > 1 and self._governs(passage, words[-length], models)
            ):
                return words[-length:]
        is_bare = bound in self.words.sets["copulas"] | self.words.sets["introducers"] | self.articles
        is_bare |= bound in self.words.sets["prepositions"] or (not bound and reach <= longest)
        return words[-reach:] if is_bare and reach <= longest + 1 else words[-min(reach, *map(len, models)) :]

    def _is_verb(self, words: list[Token], at: int) -> bool:
        """Whether it is a past form, or comes straight after its subject."""
        key, subject = words[at].key, words[at - 1] if at else None
        follows = subject is not None and (subject.form == "proper" or subject.key in ("they", "each", "who"))
        return follows or (key in self.vocabulary.bases and not key.endswith("en"))

    def _bounds(self, word: Token) -> bool:
        return word.is_function or word.form == "number" or word.key in self.words.sets["introducers"]

    def _governs(self, passage: Passage, word: Token, models: list[list[Token]]) -> bool:
        """Whether the clues put it before the other values too: plays chess, plays golf."""
        is_frame = any(self.vocabulary.stem(word.key) in kind.frames for kind in self.vocabulary.kinds)
        return is_frame or any(
            self.echoes.uses(f"{word.key} {phrase(passage, each).folded}") for each in models
        )

    def _first_name(self, passage: Passage, words: list[Token], models: list[list[Token]]) -> list[Token]:
        dated = models[0][-1].form == "number" and words[-1].form == "number"
        reach = int(dated)
        while reach < len(words) and words[-reach - 1].form == "proper":
            reach += 1
        longest = max(map(len, models))
        while reach > longest and not self._is_one_name(passage, words[-reach:]):
            reach -= 1  # Yesterday Ann, Bob and Cy
        if not reach and any(each[-1].form == "common" for each in models):
            start = next((n for n in range(len(words) - 1, -1, -1) if words[n].form == "proper"), -longest)
            reach = len(words) - start if 0 <= len(words) - start <= longest else 0  # a Thai book
        name = words[-reach:] if reach else []
        if name and words[0].start == 0 and not self.echoes.repeated(phrase(passage, name).folded):
            in_opening = words[0].key in self.words.sets["prepositions"] and len(words) - reach <= 2
            is_time = name[-1].key in self.words.sets["openers"] or name[-1].key in self.vocabulary.sequences
            is_time &= models[0][0].key not in self.vocabulary.sequences
            return [] if is_time or (in_opening and words[0].key != "of" and len(models) > 1) else name
        return name

    def _is_one_name(self, passage: Passage, words: list[Token]) -> bool:
        if words[0].key.rstrip(".") in self.words.titles or self.echoes.repeated(
            phrase(passage, words).folded
        ):
            return True
        opens = words[0].start == 0 or words[0].key in self.vocabulary.sequences
        return not opens and not self.echoes.repeated(phrase(passage, words[1:]).folded)

    def last(self, passage: Passage, words: list[Token], models: list[list[Token]]) -> list[Token]:
        if not words or (words[0].is_function and words[0].form != "number"):
            return []
        longest = max(map(len, models))
        if all(each[0].form == "number" for each in models):
            units = [word.key.rstrip(".") for word in words[1:2]]
            has_unit = any(
                self.vocabulary.stem(unit) in self.vocabulary.units or unit in HALVES for unit in units
            )
            reach = next((n for n, word in enumerate(words) if n and word.is_function), len(words))
            return words[: min(reach, max(longest, 1 + has_unit))] if words[0].form == "number" else []
        if all(each[0].form == "proper" for each in models):
            forms = {word.form for each in models for word in each}
            reach = next((n for n, w in enumerate(words) if w.form not in forms or w.is_function), len(words))
            if words[0].form != "proper":
                is_plain = self.echoes.repeated(words[0].key) and len(words) == 1  # … and the butler
                return words[:1] * (is_plain or self.echoes.is_known(words[0].key))
            return words[: reach if forms == {"proper"} else min(reach, longest)]
        reach = next((n for n, word in enumerate(words) if n and self._bounds(word)), len(words))
        cuts = [words[:length] for length in range(min(reach, longest + 1), 0, -1)]
        kinds = {kind.name for kind in kinds_of(phrase(passage, models[0]).text, self.vocabulary)}
        for cut in cuts:  # red, green and blue hats
            is_kin = any(each.name in kinds for each in kinds_of(phrase(passage, cut).text, self.vocabulary))
            if is_kin and (
                len(cuts[0]) > longest or not self.echoes.repeated(phrase(passage, cuts[0]).folded)
            ):
                return cut
        if len(words) <= longest and self.is_value(passage, words):
            return words
        for cut in cuts:
            is_shared = len(cut) > longest and self._follows(passage, cut[-1], models)
            if self.echoes.repeated(phrase(passage, cut).folded) and not is_shared:
                return cut
        ends_clause = reach == len(words) and reach <= longest + 1
        return words[
            : reach if ends_clause and not self._follows(passage, words[-1], models) else min(reach, longest)
        ]

    def _follows(self, passage: Passage, word: Token, models: list[list[Token]]) -> bool:
        """Whether it is the noun that they all share: red, green and blue hats."""
        return any(self.echoes.uses(f"{phrase(passage, each).folded} {word.key}") for each in models)
