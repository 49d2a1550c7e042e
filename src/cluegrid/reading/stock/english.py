"""Lists that run into English prose, where the first and last values must be cut out of their clauses."""

import re
from dataclasses import dataclass
from typing import Literal

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.runs import Item, Run, trimmed
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_WORD = re.compile(r"[^\s\"`*]+")
_LONGEST = 4  # words in a value
_Form = Literal["proper", "number", "common"]
_Joint = Literal["comma", "and", "stop"]


@dataclass(slots=True)
class _Word:
    key: str
    start: int
    end: int
    form: _Form
    is_function: bool


@dataclass(slots=True)
class _Chunk:
    """The words up to a comma, a conjunction or a stop, which is its `joint`."""

    words: list[_Word]
    joint: _Joint


class English:
    def __init__(self, echoes: Echoes, vocabulary: Vocabulary) -> None:
        self.echoes, self.vocabulary, self.words = echoes, vocabulary, list_words(vocabulary)
        self.articles = self.words.sets["articles"]

    def runs(self, passage: Passage) -> list[Run]:
        if "," not in passage.folded and " and " not in passage.folded:
            return []
        chunks, runs, at = self._chunks(passage), [], 0
        while at < len(chunks) - 1:
            run, at = self._run_from(passage, chunks, at)
            runs += [run] if run else []
        return runs

    def names_at(self, passage: Passage, start: int) -> list[Item]:
        """The capitalised names that begin just there."""
        items: list[Item] = []
        for chunk in self._chunks(passage, start):
            length = next(
                (n for n, word in enumerate(chunk.words) if word.form != "proper"), len(chunk.words)
            )
            items += [self._item(passage, chunk.words[:length])] if length else []
            if not length or length < len(chunk.words) or chunk.joint == "stop":
                break
        return items

    def clause_values(self, clauses: list[Item]) -> list[Item]:
        """What differs among like clauses: "is a vet", "a pilot"."""
        passage = clauses[0].passage
        phrases = [self._words(passage, clause.start, clause.end) for clause in clauses]
        if not all(phrases):
            return []
        shared = {word.key for word in phrases[0][:-1]} & {w.key for each in phrases[1:] for w in each[:-1]}
        verbs_differ = len({each[0].key for each in phrases}) == len(phrases) and not shared - self.articles
        items = []
        for words in phrases:
            if not verbs_differ or words[0].is_function:
                common = [n for n, word in enumerate(words[:3]) if word.key in shared | self.articles]
                words = words[common[-1] + 1 :] if common else words
                while words[1:] and words[0].is_function:
                    words = words[1:]
            if not 0 < len(words) <= _LONGEST or self.words.says("clause", self._item(passage, words).folded):
                return []
            items.append(self._item(passage, words))
        return items

    def is_preamble(self, clauses: list[Item]) -> bool:
        """Whether the first clause is unlike the others, which are alike."""
        first, *others = (clause.folded.partition(" ")[0] for clause in clauses)
        return len(set(others)) == 1 and first not in others and others[0] not in self.articles

    def content(self, folded: str) -> list[str]:
        """The open-class words."""
        return [
            word
            for word in re.findall(r"[^\W\d_]{2,}", folded)
            if word not in self.vocabulary.functions
            and word not in self.vocabulary.cardinals
            and word not in self.words.sets["empty"]
        ]

    def _words(self, passage: Passage, start: int, end: int) -> list[_Word]:
        words, is_cased = [], not passage.text.isupper()
        for match in _WORD.finditer(passage.folded, start, end):
            key, at = match[0], match.start()
            is_function = key in self.vocabulary.functions or key.endswith("n't")
            form: _Form = "common"
            if key.lstrip("$£€#")[:1].isdigit() or self._is_numeral(key.partition("-")[0]):
                form, is_function = "number", key == "one"
            elif (
                is_cased and passage.text[at].isupper() and not (is_function and self._opens(passage, match))
            ):
                form, is_function = "proper", False
            words.append(_Word(key, at, match.end(), form, is_function))
        return words

    def _opens(self, passage: Passage, word: re.Match[str]) -> bool:
        """Whether its capital is only the sentence's, as it is not in "A, B and C" or "Will, Bo and Cy"."""
        return word.start() == 0 and passage.folded[word.end() : word.end() + 1] != ","

    def _is_numeral(self, key: str) -> bool:
        return key in self.vocabulary.cardinals or key in self.vocabulary.ordinals

    def _chunks(self, passage: Passage, start: int = 0) -> list[_Chunk]:
        conjunction, stop = (self.words.pattern(name).pattern for name in ("conjunction", "stop"))
        joints = re.compile(rf"(?P<and>{conjunction})|(?P<comma>,(?!\d{{3}}\b)|(?<!\d),)|{stop}|$")
        chunks = []
        for match in joints.finditer(passage.folded, start):
            joint: _Joint = "and" if match["and"] else "comma" if match["comma"] else "stop"
            chunks.append(_Chunk(self._words(passage, start, match.start()), joint))
            start = match.end()
        return chunks

    def _item(self, passage: Passage, words: list[_Word]) -> Item:
        return trimmed(passage, words[0].start, words[-1].end)

    def _bare(self, words: list[_Word]) -> list[_Word]:
        """Without the article, or the preposition of "by bus, by taxi"."""
        for _ in range(2):
            opens = words[1:] and words[0].is_function
            if opens and (words[0].key in self.articles or words[0].key in self.words.sets["prepositions"]):
                words = words[1:]
        return words

    def _is_value(self, passage: Passage, words: list[_Word]) -> bool:
        if not 0 < len(words) <= _LONGEST:
            return False
        functions = [word for word in words if word.is_function and word.form != "number"]
        if len(words) > 2 and words[0].form == "number" and words[-1].key not in self.vocabulary.units:
            return (
                self.echoes.repeated(self._item(passage, words).folded) or words[0].key[0] in "$£€123456789"
            )
        if not functions:
            return not any(word.key in self.words.sets["introducers"] for word in words)
        folded = self._item(passage, words).folded
        if len(functions) == len(words) or self.words.says("clause", folded):
            return False
        are_links = all(word.key in self.words.sets["links"] for word in functions)
        return (are_links and not words[0].is_function) or self.echoes.repeated(folded)

    def _run_from(self, passage: Passage, chunks: list[_Chunk], at: int) -> tuple[Run | None, int]:
        """The run whose first value ends the chunk, and the chunk to try next."""
        middle: list[list[_Word]] = []
        end = at + 1
        while end < len(chunks) and chunks[end - 1].joint == "comma":
            words = self._bare(chunks[end].words)
            if not self._is_value(passage, words) or (middle and not self._alike(passage, middle[0], words)):
                break
            middle.append(words)
            end += 1
        is_joined = chunks[end - 1].joint == "and" and end < len(chunks)
        models = middle or ([self._bare(chunks[end].words)[:1]] if is_joined else [])
        if not models or not models[0]:
            return None, at + 1
        has_articles = any(
            word.key in self.articles and word.is_function for word in chunks[at + 1].words[:2]
        )
        first = self._first(passage, chunks[at].words, models, has_articles)
        last: list[_Word] = []
        if is_joined or (
            end < len(chunks) and chunks[end - 1].joint == "comma" and models[0][0].form != "common"
        ):
            last = self._last(passage, self._bare(chunks[end].words), [*models, *filter(None, [first])])
        values = [each for each in (first, *middle, last) if each]
        if len(values) < 3 - bool(is_joined and last) or (len(values) == 2 and middle and not is_joined):
            return None, at + 1
        items = [self._item(passage, words) for words in values]
        variants = [items[1:]] * (bool(first) and not self.echoes.vouches_for(items[0].folded))
        variants += [items[:-1]] * (not is_joined and not self.echoes.vouches_for(items[-1].folded))
        return Run(items, "prose", variants=variants), max(end - (not last), at + 1)

    def _alike(self, passage: Passage, model: list[_Word], words: list[_Word]) -> bool:
        if model[0].form == words[0].form:
            return True
        return all(self.echoes.vouches_for(self._item(passage, each).folded) for each in (model, words))

    def _first(
        self, passage: Passage, words: list[_Word], models: list[list[_Word]], articled: bool
    ) -> list[_Word]:
        if not words or (words[-1].is_function and words[-1].form != "number"):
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
            return words[-1:] * self.echoes.is_known(words[-1].key)
        reach = 0
        while reach < min(len(words), _LONGEST) and not self._bounds(words[-reach - 1]):
            reach += 1
        bound = words[-reach - 1].key if reach < len(words) else ""
        if not reach or (
            bound in self.vocabulary.cardinals and words[-1].key.endswith(("s", "men", "people"))
        ):
            return []  # three pets, a cat, a dog and a fish
        if articled and bound in self.articles:
            return words[-reach:] if words[-reach].key != "different" else []
        for length in range(min(reach, longest + 1), 0, -1):
            if self.echoes.vouches_for(self._item(passage, words[-length:]).folded) and not (
                length > 1 and self._governs(passage, words[-length], models)
            ):
                return words[-length:]
        is_bare = bound in self.words.sets["copulas"] | self.words.sets["introducers"] | self.articles
        is_bare |= bound in self.words.sets["prepositions"] or (not bound and reach <= longest)
        return words[-reach:] if is_bare and reach <= longest + 1 else words[-min(reach, *map(len, models)) :]

    def _bounds(self, word: _Word) -> bool:
        return word.is_function or word.form == "number" or word.key in self.words.sets["introducers"]

    def _governs(self, passage: Passage, word: _Word, models: list[list[_Word]]) -> bool:
        """Whether the clues put it before the other values too: plays chess, plays golf."""
        is_frame = any(self.vocabulary.stem(word.key) in kind.frames for kind in self.vocabulary.kinds)
        return is_frame or any(
            self.echoes.uses(f"{word.key} {self._item(passage, each).folded}") for each in models
        )

    def _first_name(self, passage: Passage, words: list[_Word], models: list[list[_Word]]) -> list[_Word]:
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
        if name and words[0].start == 0 and not self.echoes.repeated(self._item(passage, name).folded):
            in_opening = words[0].key in self.words.sets["prepositions"] and len(words) - reach <= 2
            is_time = name[-1].key in self.words.sets["openers"] or name[-1].key in self.vocabulary.sequences
            is_time &= models[0][0].key not in self.vocabulary.sequences
            return [] if is_time or (in_opening and words[0].key != "of" and len(models) > 1) else name
        return name

    def _is_one_name(self, passage: Passage, words: list[_Word]) -> bool:
        if words[0].key.rstrip(".") in self.words.titles or self.echoes.repeated(
            self._item(passage, words).folded
        ):
            return True
        opens = words[0].start == 0 or words[0].key in self.vocabulary.sequences
        return not opens and not self.echoes.repeated(self._item(passage, words[1:]).folded)

    def _last(self, passage: Passage, words: list[_Word], models: list[list[_Word]]) -> list[_Word]:
        if not words or (words[0].is_function and words[0].form != "number"):
            return []
        longest = max(map(len, models))
        if all(each[0].form == "number" for each in models):
            units = [word.key.rstrip(".") for word in words[1:2]]
            has_unit = any(
                self.vocabulary.stem(unit) in self.vocabulary.units or unit in _HALVES for unit in units
            )
            reach = next((n for n, word in enumerate(words) if n and word.is_function), len(words))
            return words[: min(reach, max(longest, 1 + has_unit))] if words[0].form == "number" else []
        if all(each[0].form == "proper" for each in models):
            forms = {word.form for each in models for word in each}
            reach = next((n for n, w in enumerate(words) if w.form not in forms or w.is_function), len(words))
            if words[0].form != "proper":
                return words[:1] * self.echoes.is_known(words[0].key)
            return words[: reach if forms == {"proper"} else min(reach, longest)]
        reach = next((n for n, word in enumerate(words) if n and self._bounds(word)), len(words))
        if len(words) <= longest and self._is_value(passage, words):
            return words
        known = all(self.echoes.is_known(self._item(passage, each).folded) for each in models)
        for test in (self.echoes.is_known,) * known + (self.echoes.vouches_for,):
            for length in range(min(reach, longest + 1), 0, -1):
                if test(self._item(passage, words[:length]).folded) and not (
                    length > longest and self._follows(passage, words[length - 1], models)
                ):
                    return words[:length]
        ends_clause = reach == len(words) and reach <= longest + 1
        return words[: reach if ends_clause else min(reach, longest)]

    def _follows(self, passage: Passage, word: _Word, models: list[list[_Word]]) -> bool:
        """Whether it is the noun that they all share: red, green and blue hats."""
        return any(self.echoes.uses(f"{self._item(passage, each).folded} {word.key}") for each in models)


_HALVES = ("am", "pm", "a.m", "p.m", "o'clock")
