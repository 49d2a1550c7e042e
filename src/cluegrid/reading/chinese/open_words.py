"""What Chinese characters that are in no closed list could be."""

from collections.abc import Iterator

from cluegrid.reading.parsing.chart import Lattice
from cluegrid.reading.parsing.lattice import Sentence, Weaver, put
from cluegrid.reading.parsing.mentions import Mention

_LOUD = ("negation", "avoidance", "modality", "aspect")
_LONGEST = 6  # characters in a word
_STOPS = ",;:。.!?()—"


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
        self.tags: dict[str, list[str]] = {}
        for tag, words in (
            ("VERB", verbs - {"在"} | (labels - cues)),
            ("WORD", (labels | cues | scene.axes.position.words | vocabulary.dimensions.keys()) - closed),
            ("PLACE", scene.axes.position.words),
            ("UNIT", units | vocabulary.units.keys()),
        ):
            for word in words:
                self.tags.setdefault(word, []).append(tag)
        self.attempts = [self._add_known_words, self._add_dictionary_words, self._add_quiet_words]

    def _add_known_words(self, sentence: Sentence) -> None:
        lattice, keys = sentence.lattice, [word.key for word in sentence.words]
        for at, end, word in _spans(keys):
            for tag in self.tags.get(word, ()):
                if _is_free(sentence, at, end):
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
            if key in ";。!?),":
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
        """Of a word that may change the sense, such as an adverb, the most that is assumed is a verb."""
        lattice, closed = sentence.lattice, self.weaver.lexicon.closed
        for at, end, word, part in _dictionary_words(sentence, masks=True):
            if not word.isalpha() or (part[0] != "n" and any(each in word for each in self.negating)):
                continue
            pieces = [(at, end, word)]
            if (
                end > at + 1 and part[0] not in "ns"
            ):  # it may have joined a word to a number or a function word
                pieces += [(each, each + 1, sentence.words[each].key) for each in range(at, end)]
            for first, last, piece in pieces:
                is_plain = last > first + 1 and not _is_spelt_by_others(lattice, first, last)
                if piece in closed or not (is_plain or all(sentence.is_open[first:last])):
                    continue
                is_whole = (first, last) == (at, end)
                if (
                    part[0] in "nvasbtjlixe" or (last == first + 1 and (part[0] != "d" or not is_whole))
                ) and not self._holds_function_word(sentence, first, last, part):
                    _put_once(lattice, first, "WORD", last, piece)
                    if part[0] in "vlix" or last == first + 1 or part == "n":
                        _put_once(lattice, first, "VERB", last, piece)
                elif part[0] in "dzm" and not self._holds_function_word(sentence, first, last, part):
                    _put_once(lattice, first, "ADVERB", last, piece)

    def _holds_function_word(self, sentence: Sentence, first: int, end: int, part: str) -> bool:
        """A noun may hold one by chance, as 比赛 does; another word may be meant by it, as 想要 is."""
        roles = {
            self.vocabulary.functions[str(word)]
            for spans in sentence.lattice[first:end]
            for last, word in spans.get("FUNCTION", ())
            if last <= end
        }
        return not part.startswith("n") and bool(roles - {"joining"})

    def _add_quiet_words(self, sentence: Sentence) -> None:
        """QUIET words may be passed over even before a clause: they deny nothing, and name no value."""
        loud = {
            at
            for first, spans in enumerate(sentence.lattice)
            for end, word in spans.get("FUNCTION", ())
            if self.vocabulary.functions[str(word)] in _LOUD
            for at in range(first, end)
        }
        for at, (spans, word) in enumerate(zip(sentence.lattice, sentence.words, strict=False)):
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
    """Whether words of place or degree make up the whole of it, as they do 右数 and 最高."""
    tags = (
        "SIDE",
        "BEYOND",
        "MOST",
        "NEXT",
        "NEAR",
        "ZONE",
        "DIRECT",
        "ORD",
        "KIN",
        "NEIGHBOUR",
        "STEP",
        "PERSON",
    )
    return any(
        last <= end and (last > at + 1 or tag == "SIDE")
        for at in range(first, end)
        for tag in tags
        for last, _ in lattice[at].get(tag, ())
    )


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
