"""The numbers in a sentence: in digits or words, as times of day, or as weekdays and the like."""

import re
from dataclasses import dataclass
from functools import lru_cache

from cluegrid.language.vocabulary import FigureForm, Vocabulary
from cluegrid.model.category import Number, exact
from cluegrid.reading.words import Word

_LONGEST = 10  # words in one number
_MILLIONS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "千": 10**3, "万": 10**4, "亿": 10**8}


@dataclass(frozen=True, slots=True)
class Figure:
    """Words `first` up to `end`. `form` is "cardinal", "ordinal", "clock" (in minutes) or a sequence's name.

    A clock time is `vague` if it doesn't say whether it is before noon.
    """

    first: int
    end: int
    number: Number
    form: FigureForm = "cardinal"
    vague: bool = False


def figures_in(words: list[Word], folded: str, vocabulary: Vocabulary) -> list[Figure]:
    """In order, the longest at each place; one may lie within a time of day, or within 三月."""
    found = _clock_times(words, folded, vocabulary)
    after = 0
    for at, word in enumerate(words):
        for end in range(at + 1, min(len(words), at + (1 if vocabulary.spaced else 3)) + 1):
            name = word.key if end == at + 1 else "".join(each.key for each in words[at:end])
            if name in vocabulary.sequences and (end > at + 1 or at >= after):
                sequence, rank = vocabulary.sequences[name]
                found.append(Figure(at, end, rank, sequence))
        if at >= after and (figure := _number_at(words, at, vocabulary)):
            found.append(figure)
            after = figure.end
    return sorted(found, key=lambda figure: (figure.first, -figure.end))


def _number_at(words: list[Word], at: int, vocabulary: Vocabulary) -> Figure | None:
    key = words[at].key
    if key in vocabulary.ordinals:
        return Figure(at, at + 1, vocabulary.ordinals[key], "ordinal")
    if not (key in vocabulary.cardinals or key[0] in "0123456789"):
        return None
    end, number = _digits(words, at) if key[0] in "0123456789" else _spelt(words, at, vocabulary)
    if number is None:
        return None
    following = words[end] if end < len(words) else None
    if (
        following
        and following.start == words[end - 1].end
        and following.key in vocabulary.settings["ordinal_after"].split()
    ):
        return Figure(at, end + 1, number, "ordinal")
    if (
        following
        and following.key in vocabulary.ordinals
        and number >= 20
        and number % 10 == 0
        and key.isalpha()
    ):
        return Figure(at, end + 1, number + vocabulary.ordinals[following.key], "ordinal")
    if at and words[at - 1].key == vocabulary.settings["ordinal_before"]:
        return Figure(at - 1, end, number, "ordinal")
    return Figure(at, end, number)


def _digits(words: list[Word], at: int) -> tuple[int, Number | None]:
    number = exact(words[at].key) if "." in words[at].key else int(words[at].key)
    following = [word.key for word in words[at + 1 : at + 3]]
    if following and following[0] in _MILLIONS and "".join(following) not in ("千米", "千克"):
        return at + 2, exact(number * _MILLIONS[following[0]])
    return at + 1, number


def _spelt(words: list[Word], at: int, vocabulary: Vocabulary) -> tuple[int, Number | None]:
    end = at
    while end < min(len(words), at + _LONGEST) and words[end].key in vocabulary.cardinals:
        end += 1
    if not vocabulary.spaced and "".join(word.key for word in words[end - 1 : end + 1]) in ("千米", "千克"):
        end -= 1
    for last in range(end, at, -1):
        number = spelt_number(tuple(word.key for word in words[at:last]), vocabulary)
        if number is not None:
            return last, number
    return at + 1, None


@lru_cache(maxsize=2_000)
def spelt_number(keys: tuple[str, ...], vocabulary: Vocabulary) -> int | None:
    """The value of words that make exactly one number."""
    try:
        if vocabulary.spaced:
            from text_to_num import text2num

            return int(text2num(" ".join(keys), vocabulary.code))
        if len(keys) == 1:  # cn2an is slow to import, and most puzzles count no further than ten
            return "零一二三四五六七八九十".index(keys[0].replace("两", "二").replace("〇", "零"))
        if not any(key in "十百千万亿" for key in keys):
            return None  # 三四 is two numbers
        from cn2an import cn2an

        return int(cn2an("".join(keys), "normal"))
    except (ValueError, KeyError):
        return None


def _clock_times(words: list[Word], folded: str, vocabulary: Vocabulary) -> list[Figure]:
    found = []
    for match in vocabulary.patterns["clock"].finditer(folded):
        inside = [at for at, word in enumerate(words) if match.start() <= word.start < match.end()]
        parts = match.groupdict()
        hour = 12 if parts.get("noon") else whole_number(parts["hour"] or parts["hour2"], vocabulary)
        minute = (
            30 if parts.get("half") else whole_number(parts["minute"] or parts["minute2"] or "0", vocabulary)
        )
        if inside and hour is not None and minute is not None and hour <= 24:
            hour = hour % 12 + 12 * bool(parts["pm"]) if parts["am"] or parts["pm"] else hour
            vague = not (parts["am"] or parts["pm"] or parts.get("noon")) and hour <= 12
            found.append(Figure(inside[0], inside[-1] + 1, 60 * hour + minute, "clock", vague))
    return found


def whole_number(text: str, vocabulary: Vocabulary) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]+", text) else spelt_number(tuple(text.lstrip("零")), vocabulary)
