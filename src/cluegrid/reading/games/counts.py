"""Where a setting says how many there are of something: "six new cars", 三个部门."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from cluegrid.reading.figures import figures_in
from cluegrid.reading.games.meanings import Words
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word

_LONGEST = 6  # words from a number to the end of its noun


@dataclass(eq=False)
class Counted:
    """`nouns` are the stems of the ways to name what is counted, the fullest first."""

    passage: Passage
    start: int
    end: int
    size: int
    nouns: list[Words]
    name: str = ""


def counts_in(passage: Passage, words: list[Word], whole: str, lexicon: Lexicon) -> Iterator[Counted]:
    for figure in figures_in(words, passage.folded, lexicon.vocabulary):
        is_denied = figure.first and words[figure.first - 1].key in lexicon.settings["denying"]
        if (
            figure.form == "cardinal"
            and not is_denied
            and isinstance(figure.number, int)
            and 1 < figure.number <= 60
        ):
            last, following = words[figure.end - 1], words[figure.end : figure.end + _LONGEST + 2]
            counted = Counted(passage, words[figure.first].start, last.end, figure.number, [])
            if not lexicon.vocabulary.spaced:
                _name_unspaced(counted, whole, lexicon)
            elif passage.folded[last.end : last.end + 1] == "-":
                if following and following[0].key in lexicon.settings["people"]:
                    continue  # "two-person teams" counts no sort
                _name(counted, following[:1])
            else:
                _name(counted, plural_phrase(following, passage, lexicon))
                if owner := lexicon.patterns["sorted_noun"].search(passage.folded[: counted.start]):
                    counted.nouns += [(lexicon.vocabulary.stem(owner[1]),)] * (
                        counted.name in ("type", "kind")
                    )
            yield counted


def plural_phrase(words: list[Word], passage: Passage, lexicon: Lexicon) -> list[Word]:
    """The noun that they start with: "new cars", "kinds of food"."""
    settings = lexicon.settings
    phrase: list[Word] = []
    for at, word in enumerate(words):
        is_hyphenated = "-" in (
            passage.folded[word.start - 1 : word.start],
            passage.folded[word.end : word.end + 1],
        )
        if word.key in settings["before_nouns"] and not phrase:
            continue
        is_plural = is_plural_noun(word, lexicon)
        if not (is_plural or is_hyphenated or word.key == "'s") and (
            word.key in lexicon.closed or not word.key.isalpha()
        ):
            break
        phrase.append(word)
        following = words[at + 1 : at + 4]
        if (
            is_plural
            and not (is_hyphenated and following and following[0].key not in "—:(,.")
            and not (
                following
                and (
                    following[0].key == "'s"
                    or (
                        is_plural_noun(following[0], lexicon)
                        and word.key.endswith(("ics", "sports", "sales"))
                    )
                )
            )
        ):
            if word.key in settings["measures"] and following[1:] and following[0].key == "of":
                rest = plural_phrase(following[1:], passage, lexicon) or following[1:2]
                return [*phrase, following[0], *rest] if rest[0].key not in lexicon.closed else phrase
            return phrase
    return (
        phrase if phrase and words[len(phrase) : len(phrase) + 1] and words[len(phrase)].key in "—:(" else []
    )


def is_plural_noun(word: Word, lexicon: Lexicon) -> bool:
    if word.key in lexicon.settings["plurals"]:
        return True
    is_closed = word.key in lexicon.closed and lexicon.vocabulary.functions.get(word.key) not in (
        "belief",
        "avoidance",
    )
    return not is_closed and len(word.key) > 3 and bool(re.search("[^su]s$", word.key))


def _name(counted: Counted, phrase: list[Word]) -> None:
    if phrase:
        counted.nouns, counted.end = nouns_of(phrase), phrase[-1].end
        counted.name = singular(phrase[-1].key)


def nouns_of(phrase: list[Word]) -> list[Words]:
    stems = tuple(word.stem for word in phrase)
    endings = [stems[at:] for at in range(len(stems)) if stems[at] not in ("of", "'s")]
    return endings + ([(stems[stems.index("of") - 1],)] if "of" in stems[1:] else [])


def _name_unspaced(counted: Counted, whole: str, lexicon: Lexicon) -> None:
    """No space ends the noun, so it is the part that the text counts again."""
    match = lexicon.patterns["counted"].match(counted.passage.folded, counted.end)
    if match is None:
        return
    measure, run = match["measure"], match["noun"]
    pieces = {run[at:end] for at in range(len(run)) for end in range(at + 2, min(len(run), at + 5) + 1)}
    again = lexicon.patterns["counted_again"]
    rest = whole.replace(counted.passage.folded[counted.start : match.end()], "|", 1)
    found = {piece for each in again.finditer(rest) for piece in pieces if rest.startswith(piece, each.end())}
    nouns = sorted(found, key=lambda piece: (len(piece), piece))
    short = next(
        (
            each
            for each in (measure, run[:1], run[-1:].strip("人"))
            if each in lexicon.settings["measure_nouns"]
        ),
        None,
    )
    is_before_list = counted.passage.folded[match.end() : match.end() + 1] in ":—" or match.end() == len(
        counted.passage.folded
    )
    nouns = (
        [short, *(each for each in nouns if each.endswith(short))]
        if short
        else nouns or [run[-2:] if is_before_list or len(run) < 4 else run[:2]]
    )
    counted.name = nouns[0]
    people = lexicon.settings["people"] if measure in lexicon.settings["measures"] else ()
    counted.nouns = [tuple(noun) for noun in dict.fromkeys((*nouns, *people)) if noun]
    counted.end += len(measure)


def singular(noun: str) -> str:
    """Good enough to name a category."""
    if noun.endswith(("species", "series")):
        return noun
    return re.sub(r"(?<=ss|ch|sh)es$|(?<=x)es$|(?<=[^s])s$", "", re.sub(r"(?<=[^v]{2})ies$", "y", noun))
