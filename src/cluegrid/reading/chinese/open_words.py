"""What Chinese characters that are in no closed list could be."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from cluegrid.language.vocabulary import WordClass
from cluegrid.reading.parsing.lattice import Sentence, Weaver, put
from cluegrid.reading.parsing.mentions import Mention
from cluegrid.reading.parsing.rules import Lattice
from cluegrid.reading.stock.wordlists import list_words

_LOUD: tuple[WordClass, ...] = ("negation", "avoidance", "modality", "aspect")
_LONGEST = 6  # characters in a word
_STOPS = ",;:。.!?()—"
_KNOWN = ("VERB", "WORD", "PERSON", "CL", "UNIT", "MORE")
_PLACING = (
    "SIDE",
    "BEYOND",
    "MOST",
    "NEXT",
    "NEAR",
    "ZONE",
    "DIRECT",
    "ORD",
    "NEIGHBOUR",
    "STEP",
    "FIGURE",
    "FACING",
)
# By the dictionary's part of speech: a word's tag, and the one that it takes as a last resort.
_TAGS = {
    **dict.fromkeys("nasbtjx", ("WORD", "VERB")),
    **dict.fromkeys("vil", ("VERB", "WORD")),
    **dict.fromkeys("dz", ("ADVERB", "")),
}


class OpenWords:
    """`attempts` are the ways to fill a lattice, each tried if the one before gives no derivation.

    The first knows only the grammar's words and the puzzle's, which spares most texts the dictionary.
    """

    def __init__(self, weaver: Weaver) -> None:
        scene = weaver.scene
        self.weaver = weaver
        self.vocabulary = vocabulary = scene.vocabulary
        self.negating = weaver.lexicon.settings["negating"]
        listings, closed = scene.inventory.listings, weaver.lexicon.closed
        verbs = scene.stems("having") | scene.stems("placing") | scene.stems("dealings")
        labels = {word for each in listings for word in (each.label, *each.frames) if word} - closed - verbs
        cues = {word for kind in vocabulary.kinds for word in kind.cues}
        units = {word for axis in scene.axes.listed for word in axis.unit_words}
        reopened = list_words(vocabulary).pattern("closed_verb")
        self.tags: dict[str, list[str]] = {}
        for tag, words in (
            ("VERB", verbs - {"在"} | (labels - cues)),
            ("WORD", (labels | cues | scene.axes.position.words | vocabulary.dimensions.keys()) - closed),
            ("VERB", {word for each in listings for word in each.lead if reopened.fullmatch(word)}),
            ("DEALING", scene.stems("dealings") - {"一起"}),
            ("PLACE", scene.axes.position.words),
            ("WORD", {word for word in units if word not in vocabulary.units}),
            ("UNIT", units | vocabulary.units.keys()),
        ):
            for word in words:
                self.tags.setdefault(word, []).append(tag)
        self.attempts = [self._add_known_words, self._add_dictionary_words, self._add_last_resorts]

    def _add_known_words(self, sentence: Sentence) -> None:
        lattice, keys = sentence.lattice, [word.key for word in sentence.words]
        placing = _covered(lattice, _PLACING, shortest=2)
        for at, end, word in _spans(keys):
            for tag in self.tags.get(word, ()):
                if _is_free(sentence, at, end) and (tag == "UNIT" or not placing.issuperset(range(at, end))):
                    _put_once(lattice, at, tag, end, word)
        for mention in sentence.mentions:
            if self._is_inside_a_word(sentence, mention):
                lattice[mention.first].pop("VALUE", None)
                lattice[mention.first]["CHAT"] = [(mention.end, keys[mention.first])]
        sentence.mentions = [each for each in sentence.mentions if "VALUE" in lattice[each.first]]
        speaker = self.weaver.lexicon.patterns["stranger"].match(sentence.folded)
        if speaker and not any(
            sentence.words[each.first].start < speaker.end() for each in sentence.mentions
        ):
            put(
                lattice, 0, "STRANGER", sum(word.start < speaker.end() for word in sentence.words), speaker[0]
            )
        for at, key in enumerate([*keys, "。"]):
            if key in ";。!?),:(—.":
                put(lattice, at, "BREAK", at, "")

    def _is_inside_a_word(self, sentence: Sentence, mention: Mention) -> bool:
        """The 日 of 日记 is not 日语, nor the 周 of 周末 a surname."""
        at, lattice = mention.first, sentence.lattice
        if mention.end > at + 1 or sentence.words[at].key.isascii():
            return False
        ends = {
            end for spans in lattice[:at] for tag, edges in spans.items() if tag != "CHAT" for end, _ in edges
        }
        is_led = at == 0 or at in ends or not sentence.words[at - 1].key.isalpha()
        is_followed = bool(lattice[at + 1].keys() - {"CHAT"}) or not sentence.words[at + 1].key.isalpha()
        if is_led and is_followed:
            return False
        for first, end, _, _ in _dictionary_words(sentence, masks=False):
            if first <= at < end and end > first + 1:
                return (first < at and not is_led) or (
                    end > at + 1
                    and not is_followed
                    and mention.manner != "whole"
                    and mention.listing.kind is None
                )
        return False

    def _add_dictionary_words(self, sentence: Sentence) -> None:
        """The text is cut one way only, and no word of place, degree or number is taken for another."""
        lattice, keys = sentence.lattice, [word.key for word in sentence.words]
        known = _covered(lattice, _KNOWN)
        vacant = [is_open and at not in known for at, is_open in enumerate(sentence.is_open)]
        for at, end, word, part in _dictionary_words(sentence, masks=True):
            if self._is_a_word(sentence, at, end, word, part, vacant):
                tag, spare = _TAGS.get(part) or _TAGS.get(part[0]) or ("", "")
                may_be_either = end == at + 1 or (tag == "WORD" and "VALUE" in lattice[end])
                tags = ("WORD", "VERB") if may_be_either else (tag,) if tag else ()
                for each in tags:
                    _put_once(lattice, at, each, end, word)
                if spare:
                    put(lattice, at, "SPARE", end, (spare, word))
                if tags and not any(each in known for each in (at, end - 1)):
                    continue
            for is_vacant, run in groupby(range(at, end), vacant.__getitem__):
                first, *others = run
                last = first + 1 + len(others)
                if is_vacant and (first, last) != (at, end):
                    for tag in ("WORD", "VERB"):
                        _put_once(lattice, first, tag, last, "".join(keys[first:last]))
        self._add_mild_words(sentence)

    def _is_a_word(
        self, sentence: Sentence, at: int, end: int, word: str, part: str, vacant: list[bool]
    ) -> bool:
        """A noun may hold a function word by chance, as 比赛 does; in 想要 it is meant."""
        lattice, lexicon = sentence.lattice, self.weaver.lexicon
        if not word.isalpha() or word in lexicon.closed or end == at + 1:
            return end == at + 1 and vacant[at]
        if _is_spelt_by_others(lattice, at, end) or word[-1] in "过了着的":
            return False
        is_negating = any(each in word for each in self.negating)
        if (is_negating and part != "n") or (not all(vacant[at:end]) and not _is_in_dictionary(word)):
            return False
        if part.startswith("n"):
            return "NUM" not in lattice[at] or lattice[at + 1].keys().isdisjoint(("CL", "PERSON", "UNIT"))
        roles = {
            self.vocabulary.functions[str(each)]
            for spans in lattice[at:end]
            for last, each in spans.get("FUNCTION", ())
            if last <= end
        }
        is_new = any(vacant[at:end]) or (part[0] == "v" and not roles and "PERSON" not in lattice[at])
        return is_new and roles <= {"joining"} and "NUM" not in lattice[at]

    def _add_mild_words(self, sentence: Sentence) -> None:
        """MILD words say nothing of place, degree, identity or denial."""
        lattice = sentence.lattice
        loud = self._loud(sentence, (*_LOUD, "degree", "place", "concession")) | _covered(
            lattice, (*self.weaver.lexicon.telling, "BE", "NOT")
        )
        loud -= _covered(lattice, ("WORD", "VERB", "FILLER"), shortest=2)
        for at, word in enumerate(sentence.words):
            is_loud = at in loud or word.key in self.negating
            if "CHAT" in lattice[at] and word.key not in _STOPS and not is_loud:
                lattice[at]["MILD"] = lattice[at]["CHAT"]

    def _loud(self, sentence: Sentence, roles: tuple[WordClass, ...]) -> set[int]:
        return {
            at
            for first, spans in enumerate(sentence.lattice)
            for end, word in spans.get("FUNCTION", ())
            if self.vocabulary.functions[str(word)] in roles
            for at in range(first, end)
        }

    def _add_last_resorts(self, sentence: Sentence) -> None:
        """Nouns as verbs and the reverse; and QUIET words, which may be passed over even before a clause."""
        loud = self._loud(sentence, _LOUD)
        for at, (spans, word) in enumerate(zip(sentence.lattice, sentence.words, strict=False)):
            for end, (tag, spelling) in spans.get("SPARE", ()):
                _put_once(sentence.lattice, at, tag, end, spelling)
            if "CHAT" in spans and word.key not in _STOPS and at not in loud:
                spans["QUIET"] = spans["CHAT"]


def _spans(keys: list[str]) -> Iterator[tuple[int, int, str]]:
    for at in range(len(keys)):
        word = ""
        for end, key in enumerate(keys[at : at + _LONGEST], at + 1):
            word += key
            yield at, end, word


def _is_free(sentence: Sentence, at: int, end: int) -> bool:
    """Whether it lies outside the values, but for a unit, and for a value of one character."""
    return not any(
        each.first < end and at < each.end and each.end > each.first + 1 and not each.listing.scale
        for each in sentence.mentions
    )


def _is_spelt_by_others(lattice: Lattice, first: int, end: int) -> bool:
    """Whether it holds or cuts into a word of place or degree, as 右数 does; after 之前, 面试 does not."""
    spans = [
        (at, last)
        for at in range(max(0, first - 3), end)
        for tag in _PLACING
        for last, _ in lattice[at].get(tag, ())
        if last > at + 1 or tag == "SIDE"
    ]
    is_fresh = any(last == first for _, last in spans)
    return any(last > first and (at >= first or not is_fresh) for at, last in spans)


def _covered(lattice: Lattice, tags: Iterable[str], shortest: int = 1) -> set[int]:
    return {
        at
        for first, spans in enumerate(lattice)
        for tag in tags
        for end, _ in spans.get(tag, ())
        if end - first >= shortest
        for at in range(first, end)
    }


def _put_once(lattice: Lattice, start: int, tag: str, end: int, word: str) -> None:
    if (end, word) not in lattice[start].get(tag, ()):
        put(lattice, start, tag, end, word)


def _dictionary_words(sentence: Sentence, masks: bool) -> Iterator[tuple[int, int, str, str]]:
    """Each with its span and its part of speech. With `masks`, none takes part of a value."""
    import rjieba

    named = {at for each in sentence.mentions for at in range(each.first, each.end)} if masks else set()
    text = "".join(
        "," if at in named or not word.key.isalpha() or word.key.isascii() else word.key[0]
        for at, word in enumerate(sentence.words)
    )
    at = 0
    for word, part in rjieba.tag(text):
        yield at, at + len(word), word, part
        at += len(word)
    for at, each in enumerate(sentence.words):
        if each.key.isascii() and each.key.isalpha() and at not in named:
            yield at, at + 1, each.key, "nx"


def _is_in_dictionary(word: str) -> bool:
    """The tagger also makes words up."""
    import rjieba

    return len(rjieba.cut(word, False)) == 1
