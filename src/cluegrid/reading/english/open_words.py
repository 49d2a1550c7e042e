"""What an English word that is in no closed list could be."""

from itertools import pairwise

from cluegrid.reading.parsing.lattice import Sentence, Weaver, put
from cluegrid.reading.words import Word

_LOUD = ("negation", "avoidance", "modality", "aspect", "sum")
_BEFORE_ONE = ("THE", "ORD", "MOST", "MORE", "ZONE")  # after which "one" is a noun


class OpenWords:
    """`attempts` are the ways to fill a lattice, each tried if the one before gives no derivation."""

    def __init__(self, weaver: Weaver) -> None:
        scene = weaver.scene
        self.weaver = weaver
        self.vocabulary = scene.vocabulary
        self.settings = weaver.lexicon.settings
        self.verbs = scene.stems("having") | scene.stems("placing") | scene.stems("dealings")
        is_ranked = (
            scene.setting.is_ranking
            or len(scene.listings) == 1
            or any(not axis.dimensions.isdisjoint(("score", "order")) for axis in scene.axes.listed)
        )
        is_label = any("winner" in each.label for each in scene.inventory.listings)
        self.winners = self.settings["winners"] if is_ranked and not is_label else ()
        self.frames = set().union(*scene.frames.values())
        self.is_placed = scene.axes.is_placed
        self.dealings = scene.stems("dealings")
        self.places = scene.axes.position.words
        people = (
            each for each in scene.inventory.listings if each.people == "name" and not scene.has_partners
        )
        self.people = {self.vocabulary.stem(each.label.rpartition(" ")[2]) for each in people} - {"name", ""}
        self.units = {
            word for axis in scene.axes.listed for word in axis.unit_words
        } | self.vocabulary.units.keys()
        labels = (map(self.vocabulary.stem, each.label.lower().split()) for each in scene.inventory.listings)
        self.labelled = {pair for label in labels for pair in pairwise(label)}
        self.known: dict[tuple[str, bool], list[str]] = {}
        self.attempts = [self.add, _take_values_as_verbs, self._add_quiet_words]

    def add(self, sentence: Sentence) -> None:
        for at, word in enumerate(sentence.words):
            spans = sentence.lattice[at]
            if word.stem in self.frames and self.vocabulary.functions.get(word.key) in (
                "avoidance",
                "belief",
            ):
                sentence.is_open[at] = True  # where each one forgot something, to forget is to have
            if word.stem in self.vocabulary.units and "NUM" not in spans and "UNIT" not in spans:
                put(sentence.lattice, at, "UNIT", at + 1, word.stem)
            if word.key in self.winners and not _is_described(sentence, at):
                put(sentence.lattice, at, "WINNER", at + 1, "")
            elif _is_somebodys(sentence, at):
                spans.pop("AGENT", None)
            elif sentence.is_open[at] and not (
                "PLAIN" in spans and sentence.words[at - 1].key in self.settings["before_degree"]
            ):
                is_proper = word.capital and at > 0 and self.weaver.has_capitals
                if (word.key, is_proper) not in self.known:
                    self.known[word.key, is_proper] = self._tags(word, is_proper)
                for tag in self.known[word.key, is_proper]:
                    if tag not in spans:
                        spans[tag] = [(at + 1, word.stem)]
        self._add_by_neighbours(sentence)
        _take_verbs_after_names(sentence)
        for at, (spans, word) in enumerate(zip(sentence.lattice, sentence.words, strict=False)):
            if "VERB" in spans or "DOES" in spans or "DEED" in spans or word.key in ("have", "do", "be"):
                is_inflected = "DONE" in spans or (word.key.endswith("s") and not word.key.endswith("ss"))
                spans["FINITE" if is_inflected else "BASE"] = [(at, "")]
            elif not spans.keys().isdisjoint(("BE", "DO", "HAVE", "WILL")):
                spans["FINITE"] = [(at, "")]

            if word.stem in self.dealings:
                spans["DEALING"] = [(at + 1, word.stem)]
        for at, key in enumerate([*(word.key for word in sentence.words), "."]):
            if key in ".;!?)":
                put(sentence.lattice, at, "BREAK", at, "")
            if key in ".;!?),:(—" or key in ("and", "but"):
                put(sentence.lattice, at, "PAUSE", at, "")
        self._add_free_places(sentence)

    def _add_quiet_words(self, sentence: Sentence) -> None:
        """QUIET words may be passed over even before a clause: they deny nothing, and name no value."""
        for spans, word in zip(sentence.lattice, sentence.words, strict=False):
            if (
                "CHAT" in spans
                and word.key not in ",;:.()—"
                and self.vocabulary.functions.get(word.key) not in _LOUD
            ):
                spans["QUIET"] = spans["CHAT"]

    def _add_by_neighbours(self, sentence: Sentence) -> None:
        lattice, words = sentence.lattice, sentence.words
        for at, (word, following) in enumerate(pairwise(words)):
            if following.key == "then" and "MORE" in lattice[at]:
                put(lattice, at + 1, "'than'", at + 2, "than")
            if following.key == "'s" and word.key in self.settings["before_contracted_is"]:
                put(lattice, at + 1, "BE", at + 2, "is")
            elif (
                word.key == "one"
                and (not at or lattice[at - 1].keys().isdisjoint(_BEFORE_ONE))
                and not any(m.end == at for m in sentence.mentions)
                and (following.key == "of" or sentence.is_open[at + 1])
            ):
                lattice[at].pop("PERSON", None)
            elif word.key == "one" and "DONE" in lattice[at + 1] and not following.key.endswith("ing"):
                lattice[at]["WORD"] = lattice[at].pop("PERSON", [])  # "the one found in May" is a thing
            elif word.key == "'s" and "PREP" in lattice[at + 1] and "BE" not in lattice[at]:
                put(lattice, at, "BE", at + 1, "is")
            elif word.key == "who" and following.stem in self.verbs and following.key != following.stem:
                lattice[at + 1].pop("WORD", None)
            elif word.key == "over" and not lattice[at + 1].keys().isdisjoint(("NUM", "UNIT")):
                lattice[at].pop("PARTICLE", None)
            elif not sentence.is_open[at] and (word.stem, following.stem) in self.labelled:  # "final word"
                put(lattice, at, "WORD", at + 2, following.stem)
            elif (
                len(word.key) == 1
                and sentence.folded[word.end : following.start] == "-"
                and "NUM" in lattice[at + 1]
            ):
                put(lattice, at, "WORD", at + 2, word.stem)  # "B-12"

    def _add_free_places(self, sentence: Sentence) -> None:
        """FREE stands where an amount may end: not before its unit, nor before a relation it measures."""
        lattice, is_bound = sentence.lattice, False
        if not sentence.has("NUM", "FIGURE", "UNIT"):
            return
        keys = [word.key for word in sentence.words] + [""]
        for at in reversed(range(len(lattice))):
            is_side = keys[at : at + 2] == ["to", "the"] and "SIDE" in lattice[at + 2]
            is_relation = (
                is_side
                or keys[at] in ("apart", "away")
                or not lattice[at].keys().isdisjoint(("BEYOND", "MORE", "SIDE"))
            )
            is_counted = is_bound and (
                "PLACE" in lattice[at] or (keys[at] != "" and sentence.words[at].stem in self.units)
            )
            is_bound = is_relation or is_counted
            is_head_count = (
                at > 1 and keys[at - 2] == "the" and keys[at - 1].isalpha() and "NUM" in lattice[at - 1]
            )
            is_head_count |= keys[at - 1 : at + 1] == ["one", "of"]
            if not (is_bound or is_head_count or ("UNIT" in lattice[at] and keys[at - 1][:1].isdigit())):
                lattice[at]["FREE"] = [(at, "")]

    def _tags(self, word: Word, is_proper: bool) -> list[str]:
        key, settings, vocabulary = word.key, self.settings, self.vocabulary
        is_doer = key.endswith(settings["agent_endings"]) and word.stem not in self.verbs
        deeds = {vocabulary.stem(key.rstrip("s")[:-cut]) for cut in (1, 2, 3)} if is_doer else set()
        is_agent = (
            (not deeds.isdisjoint(self.verbs) and word.stem not in self.places)
            or word.stem in self.people
            or bool(self.weaver.lexicon.meanings(key, "KIN"))
        )
        is_adverb = key.endswith(settings["adverb_endings"]) and not is_proper and word.stem not in self.verbs
        tags = (
            ["AGENT" if is_agent else "WORD"]
            + ["PLACE"] * (word.stem in self.places)
            + ["FILLER"] * is_adverb
        )
        is_special = key in settings["placing_verbs"] and self.is_placed
        if not (is_proper or is_adverb or is_special or (is_agent and word.stem not in self.people)):
            is_past = key in vocabulary.bases or key in settings["unchanged_participles"]
            tags += ["VERB"] + ["DONE"] * (
                is_past or (key.endswith(settings["participle_endings"]) and not key.endswith("eed"))
            )
        return tags


def _is_somebodys(sentence: Sentence, at: int) -> bool:
    """ "Ann's brother" and "a neighbour of Ann" are no mere nouns."""
    lattice, words = sentence.lattice, sentence.words
    if "KIN" not in lattice[at] and "NEIGHBOUR" not in lattice[at]:
        return False
    is_owned = at > 0 and (words[at - 1].key == "'s" or "OWN" in lattice[at - 1])
    is_had = "NEIGHBOUR" in lattice[at] and at > 1 and words[at - 2].key in ("has", "have", "had")
    return is_owned or is_had or [word.key for word in words[at + 1 : at + 2]] == ["of"]


def _take_verbs_after_names(sentence: Sentence) -> None:
    """After a bare name, a word that could be a verb is no noun."""
    lattice = sentence.lattice
    for mention in sentence.mentions:
        before = lattice[mention.first - 1] if mention.first else {}
        is_bare = mention.listing.people == "name" and before.keys().isdisjoint(
            ("THE", "A", "OWN", "WORD", "VALUE")
        )
        if is_bare and "VERB" in lattice[mention.end]:
            lattice[mention.end].pop("WORD", None)


def _take_values_as_verbs(sentence: Sentence) -> None:
    """But for the object in "who loves pears"."""
    words = sentence.words
    for at, spans in enumerate(sentence.lattice):
        is_object = at > 1 and words[at - 2].key in ("who", "that") and "VERB" in sentence.lattice[at - 1]
        if "DEED" in spans and not is_object:
            spans["DOES"] = spans["DEED"]


def _is_described(sentence: Sentence, at: int) -> bool:
    """ "The winner from Peru" is one winner among several."""
    return any(
        word.key in ("who", "that", "whose", "from", "with") for word in sentence.words[at + 1 : at + 2]
    )
