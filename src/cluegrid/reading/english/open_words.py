"""What an English word that is in no closed list could be."""

from cluegrid.reading.parsing.lattice import Sentence, Weaver, put
from cluegrid.reading.words import Word


class OpenWords:
    """`attempts` are the ways to fill a lattice, each tried if the one before gives no derivation."""

    def __init__(self, weaver: Weaver) -> None:
        scene = weaver.scene
        self.weaver = weaver
        self.vocabulary = scene.vocabulary
        self.settings = weaver.lexicon.settings
        self.verbs = scene.stems("having") | scene.stems("placing") | scene.stems("dealings")
        self.places = scene.axes.position.words
        people = (
            each for each in scene.inventory.listings if each.people == "name" and not scene.has_partners
        )
        self.people = {self.vocabulary.stem(each.label.rpartition(" ")[2]) for each in people} - {"name", ""}
        self.known: dict[tuple[str, bool], list[str]] = {}
        self.attempts = [self.add]

    def add(self, sentence: Sentence) -> None:
        for at, word in enumerate(sentence.words):
            spans = sentence.lattice[at]
            if word.stem in self.vocabulary.units and "NUM" not in spans and "UNIT" not in spans:
                put(sentence.lattice, at, "UNIT", at + 1, word.stem)
            if sentence.is_open[at]:
                is_proper = word.capital and at > 0 and self.weaver.has_capitals
                if (word.key, is_proper) not in self.known:
                    self.known[word.key, is_proper] = self._tags(word, is_proper)
                for tag in self.known[word.key, is_proper]:
                    if tag not in spans:
                        spans[tag] = [(at + 1, word.stem)]

    def _tags(self, word: Word, is_proper: bool) -> list[str]:
        key, settings, vocabulary = word.key, self.settings, self.vocabulary
        is_doer = key.endswith(settings["agent_endings"]) and word.stem not in self.verbs
        deeds = {vocabulary.stem(key.rstrip("s")[:-cut]) for cut in (1, 2, 3)} if is_doer else set()
        is_agent = (
            not deeds.isdisjoint(self.verbs) and word.stem not in self.places
        ) or word.stem in self.people
        is_adverb = key.endswith(settings["adverb_endings"]) and not is_proper and word.stem not in self.verbs
        tags = (
            ["AGENT" if is_agent else "WORD"]
            + ["PLACE"] * (word.stem in self.places)
            + ["FILLER"] * is_adverb
        )
        if not (is_proper or is_agent or is_adverb):
            is_past = key in vocabulary.bases or key in settings["unchanged_participles"]
            tags += ["VERB"] + ["DONE"] * (is_past or key.endswith(settings["participle_endings"]))
        return tags
