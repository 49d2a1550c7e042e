"""Lists that run into English prose, where the first and last values must be cut out of their clauses."""

import re
from dataclasses import dataclass
from typing import Literal

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.echoes import Echoes
from cluegrid.reading.stock.english_edges import HALVES, LONGEST, Edges, Form, Token, phrase
from cluegrid.reading.stock.runs import Item, Run
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

_WORD = re.compile(r"[^\s\"`*]+")
_Joint = Literal["comma", "and", "stop"]


@dataclass(slots=True)
class _Chunk:
    """The words up to a comma, a conjunction or a stop, which is its `joint`."""

    words: list[Token]
    joint: _Joint


class English:
    def __init__(self, echoes: Echoes, vocabulary: Vocabulary) -> None:
        self.echoes, self.vocabulary, self.words = echoes, vocabulary, list_words(vocabulary)
        self.articles = self.words.sets["articles"]
        self.edges = Edges(echoes, vocabulary)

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
            items += [phrase(passage, chunk.words[:length])] if length else []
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
            if not 0 < len(words) <= LONGEST or self.words.says("clause", phrase(passage, words).folded):
                return []
            items.append(phrase(passage, words))
        return items

    def is_preamble(self, clauses: list[Item]) -> bool:
        """Whether the first clause is unlike the others, which are alike."""
        first, *others = (clause.folded.partition(" ")[0] for clause in clauses)
        return len(set(others)) == 1 and first not in others and others[0] not in self.articles

    def noun_after(self, folded: str) -> str:
        return folded.partition(" ")[0]

    def content(self, folded: str) -> list[str]:
        """The open-class words."""
        return [
            word
            for word in re.findall(r"[^\W\d_]{2,}", folded)
            if self.vocabulary.functions.get(word, "belief") in ("avoidance", "belief")
            and word not in self.vocabulary.cardinals
            and word not in self.words.sets["empty"]
        ]

    def _words(self, passage: Passage, start: int, end: int) -> list[Token]:
        words: list[Token] = []
        is_cased = not passage.text.isupper()
        for match in _WORD.finditer(passage.folded, start, end):
            key, at = match[0], match.start()
            is_function = key in self.vocabulary.functions or key.endswith("n't")
            form: Form = "common"
            if key.lstrip("$£€#")[:1].isdigit() or self._is_numeral(key.partition("-")[0]):
                form, is_function = "number", key == "one"
            elif key in HALVES and words and words[-1].form == "number":
                is_function = False
            elif (
                is_cased and passage.text[at].isupper() and not (is_function and self._opens(passage, match))
            ):
                form, is_function = "proper", False
            if passage.folded.startswith(",", match.end()) and (
                key == "a" or key in self.vocabulary.sequences
            ):
                is_function = False  # a, b and c; april, may, june
            words.append(Token(key, at, match.end(), form, is_function))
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

    def _bare(self, words: list[Token]) -> list[Token]:
        """Without the article, or the preposition of "by bus, by taxi"."""
        for _ in range(2):
            opens = words[1:] and words[0].is_function
            if opens and (words[0].key in self.articles or words[0].key in self.words.sets["prepositions"]):
                words = words[1:]
        return words

    def _run_from(self, passage: Passage, chunks: list[_Chunk], at: int) -> tuple[Run | None, int]:
        """The run whose first value ends the chunk, and the chunk to try next."""
        middle: list[list[Token]] = []
        end = at + 1
        while end < len(chunks) and chunks[end - 1].joint == "comma":
            words = self._bare(chunks[end].words)
            if not self.edges.is_value(passage, words) or (
                middle and not self._alike(passage, middle[0], words)
            ):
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
        first = self.edges.first(passage, chunks[at].words, models, has_articles)
        last: list[Token] = []
        if is_joined or (
            end < len(chunks) and chunks[end - 1].joint == "comma" and models[0][0].form != "common"
        ):
            last = self.edges.last(passage, self._bare(chunks[end].words), [*models, *filter(None, [first])])
        values = [each for each in (first, *middle, last) if each]
        if len(values) < 3 - bool(is_joined and last) or (len(values) == 2 and middle and not is_joined):
            return None, at + 1
        items = [phrase(passage, words) for words in values]
        variants = [items[1:]] * (bool(first) and not self.echoes.vouches_for(items[0].folded))
        variants += [items[:-1]] * (not is_joined and not self.echoes.vouches_for(items[-1].folded))
        return Run(items, "prose", variants=variants), max(end - (not last), at + 1)

    def _alike(self, passage: Passage, model: list[Token], words: list[Token]) -> bool:
        if model[0].form == words[0].form:
            return True
        return all(self.echoes.vouches_for(phrase(passage, each).folded) for each in (model, words))
