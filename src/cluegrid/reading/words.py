"""A sentence as words, with their offsets. In Chinese each character is one."""

import re
import unicodedata
from dataclasses import dataclass

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.text.lines import fold

_HAN = "\u3007\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_HAN}]"
_WORD = re.compile(
    rf"(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,6}}(?![0-9])|[0-9]{{1,24}})(?:\.[0-9]{{1,9}})?"
    rf"|{_LETTER}+?(?=n't\b)|n't\b|{_LETTER}+(?:'(?!(?:s|m|re|ve|ll)\b){_LETTER}+)*|'(?:s|m|re|ve|ll)\b"
    rf"|(?<=s)'(?=[ .,]|$)|(?<=\w)-(?![\w-])|(?<= )-(?= )|--+|[^\s\-_\"'`*]"
)
_SPELT_OUT = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'": "'s", "–": "—"}
_BEFORE_NOT = {"wo": "will", "ca": "can", "sha": "shall"}
_AUXILIARIES = ("is", "are", "was", "were", "do", "does", "did", "has", "have", "had", "could", "would")
_MISSPELT_DENIALS = {
    word + ending: word for word in _AUXILIARIES for ending in ("nt", "t") if word + ending != "dot"
} | {"cant": "can", "wont": "will"}


@dataclass(slots=True)
class Word:
    """`key` is folded, and `start` and `end` are offsets in the sentence. Every dash has the key —."""

    key: str
    stem: str
    start: int
    end: int
    capital: bool


def words_of(text: str, folded: str, vocabulary: Vocabulary) -> list[Word]:
    """Quotation marks and hyphens within a word are left out."""
    words = []
    for match in _WORD.finditer(folded):
        key, (start, end) = match[0], match.span()
        if not (key.isascii() and key.isalpha()):
            key = _plain(key, folded[start - 1 : start])
        elif key in _BEFORE_NOT and folded.startswith("n't", end):
            key = _BEFORE_NOT[key]
        if auxiliary := _MISSPELT_DENIALS.get(key):
            words.append(Word(auxiliary, vocabulary.stem(auxiliary), start, end - 1, text[start].isupper()))
            key, start = "not", end - 1
        words.append(Word(key, vocabulary.stem(key), start, end, text[start].isupper()))
    return words


def phrase_words(phrase: str, vocabulary: Vocabulary) -> list[Word]:
    """Of a value or a label, whose full stops (Mr., B.C.) say nothing."""
    phrase = unicodedata.normalize("NFC", phrase)
    return [word for word in words_of(phrase, fold(phrase), vocabulary) if word.key != "."]


def phrase_stems(phrase: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(word.stem for word in phrase_words(phrase, vocabulary))


def _plain(key: str, before: str) -> str:
    if key in _SPELT_OUT:
        return _SPELT_OUT[key]
    if key[0] == "-":
        return "-" if key == "-" and before != " " else "—"
    if key[0].isdigit():
        return key.replace(",", "")
    if key == "'s" or (len(key) == 1 and key >= "\u3000"):
        return key
    return (
        "".join(c for c in unicodedata.normalize("NFD", key) if not unicodedata.combining(c) and c != "'")
        or key
    )
