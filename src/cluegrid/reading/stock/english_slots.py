"""Sights the values in English sentences: what is left between function words and verbs."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.figures import spelt_number
from cluegrid.reading.stock.english_phrases import Phrase, Tagger
from cluegrid.reading.stock.inventory import Inventory
from cluegrid.reading.stock.sightings import (
    ACTION,
    SUBJECT,
    Sighting,
    Standing,
    Survey,
    slot_words,
    standings,
)
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word

_AGENT_ENDINGS = ("er", "ers")
_PARTICIPLE = re.compile(r"\w{3,}ing|\w{4,}ed")
_AFTER_SUBJECT = ("'s", "who", ":")
_COMPARING = ("place", "degree")  # roles of function words
_EDGE = Phrase("stop", [])


@dataclass
class _Sentence:
    passage: Passage
    phrases: list[Phrase]
    standing: Standing
    offers: list[tuple[int, int]]

    @cached_property
    def words(self) -> dict[str, str]:
        return {word.stem: word.key for phrase in self.phrases for word in phrase.words}

    def at(self, index: int) -> Phrase:
        return self.phrases[index] if 0 <= index < len(self.phrases) else _EDGE

    def standing_of(self, phrase: Phrase) -> Standing:
        offered = any(start <= phrase.words[0].start < end for start, end in self.offers)
        return "offer" if offered else self.standing


def survey_english(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Survey:
    return _Surveyor(inventory, passages, vocabulary).run()


class _Surveyor:
    def __init__(self, inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words, self.survey = vocabulary, slot_words(vocabulary), Survey()
        tagger = Tagger(inventory, passages, vocabulary)
        self.sentences = [
            self._sentence(passage, standing, tagger.phrases(passage))
            for passage, standing in zip(passages, standings(passages, inventory), strict=True)
        ]
        self.bearers = self.words.stems["bearers"] | self.survey.announced
        self.last_head, self.in_lower_case = "", tagger.in_lower_case
        self.heads = self._shared_heads()
        self.has_ages = any(re.search(r"\d[- ]years?[- ]old", passage.folded) for passage in passages)

    def _sentence(self, passage: Passage, standing: Standing, phrases: list[Phrase]) -> _Sentence:
        counts = self._counts(passage.folded)
        is_numbered_clue = passage.marker is not None and bool(self.survey.counts)
        if not is_numbered_clue:
            self.survey.counts += counts
        is_scene = (counts and not is_numbered_clue and standing != "offer") or self.words.patterns[
            "scene"
        ].search(passage.folded)
        sentence = _Sentence(passage, phrases, "story" if is_scene else standing, [])
        if sentence.standing == "story":
            sentence.offers = [
                match.span() for match in self.words.patterns["offer"].finditer(passage.folded)
            ]
        if is_scene:
            for phrase in phrases:
                if phrase.tag in ("noun", "verb") and sentence.standing_of(phrase) == "story":
                    self.survey.announced.update(word.stem for word in phrase.words)
        return sentence

    def _counts(self, folded: str) -> list[int]:
        counts = []
        for match in self.words.patterns["count"].finditer(folded):
            word = match["number"]
            number = int(word) if word.isdigit() else spelt_number((word,), self.vocabulary)
            is_amount = self.words.patterns["not_count"].match(folded[match.end() : match.end() + 40])
            is_measure = self.vocabulary.stem(match[0].split()[-1]) in self.vocabulary.units
            if number and not is_amount and not is_measure and not folded.endswith("no ", 0, match.start()):
                counts.append(
                    number + bool(match["others"] and self.words.patterns["other"].search(match[0]))
                )
        return counts

    def _shared_heads(self) -> set[str]:
        """Nouns that stand after two different words: the tweed coat, the velvet coat."""
        before: dict[str, set[str]] = {}
        for sentence in self.sentences:
            for index, phrase in enumerate(sentence.phrases):
                if phrase.tag == "noun" and len(phrase.words) > 1:
                    before.setdefault(phrase.words[-1].stem, set()).add(phrase.words[-2].stem)
                elif phrase.tag == "noun" and sentence.at(index - 1).tag in ("proper", "listed"):
                    before.setdefault(phrase.words[0].stem, set()).add(sentence.at(index - 1).stems)
        members = self.vocabulary.members
        return {
            head
            for head, words in before.items()
            if len(words) > 1 and (head not in members or all(word in members for word in words))
        }

    def run(self) -> Survey:
        for sentence in self.sentences:
            last: tuple[int, Sighting] | None = None
            for index, phrase in enumerate(sentence.phrases):
                if sighting := self._sight(sentence, index, phrase):
                    if last and self._are_joined(sentence, last[0], index):
                        sighting.beside = last[1]
                    self.survey.sightings.append(sighting)
                    last = index, sighting
        return self.survey

    @staticmethod
    def _are_joined(sentence: _Sentence, first: int, second: int) -> bool:
        between = [phrase.tag for phrase in sentence.phrases[first + 1 : second]]
        return (
            any(phrase.key in ("or", "nor") for phrase in sentence.phrases[first + 1 : second])
            and all(tag in ("joiner", "determiner", "preposition") for tag in between)
            and sentence.at(second + 1).tag not in ("verb", "copula", "auxiliary")
        )

    def _sight(self, sentence: _Sentence, index: int, phrase: Phrase) -> Sighting | None:
        if phrase.tag == "figure":
            return self._figure(sentence, index, phrase)
        if phrase.tag == "verb":
            return self._action(sentence, index, phrase)
        if phrase.tag not in ("noun", "proper", "listed"):
            return None
        words, head = self._value_and_head(sentence, index, phrase)
        if not words:
            return None
        following, before = sentence.at(index + 1), self._opening(sentence, index)
        article = sentence.at(before + 1).key if sentence.at(before + 1).tag == "determiner" else ""
        sighting = self._sighting(sentence, Phrase(phrase.tag, words))
        sighting.listing, sighting.definite = phrase.listing, phrase.tag == "proper" or article == "the"
        is_saying = following.key == ":" or following.stems in self.words.stems["saying"]
        sighting.speaks = index == 0 and is_saying
        frames = self._frames(sentence, index, before)
        is_bare_subject = not article and frames == {SUBJECT}
        if phrase.title:
            sighting.shape, sighting.sex = "surname", self.words.titles.get(phrase.title.key)
            sighting.title = sentence.passage.text[phrase.title.start : words[-1].end]
        elif words[0].capital and self.words.patterns["before_surname"].search(
            sentence.passage.folded, 0, words[0].start
        ):
            sighting.shape, sighting.frames = "surname", {SUBJECT}
        elif head:
            sighting.frames = {head} | (frames & self.words.stems["vague"])
        elif is_bare_subject and phrase.tag != "noun" and words[0].capital:
            sighting.frames, sighting.shape = frames, "name"
        elif not is_bare_subject or following.tag == "copula" or before < 0:
            sighting.frames = frames
        return sighting

    def _value_and_head(self, sentence: _Sentence, index: int, phrase: Phrase) -> tuple[list[Word], str]:
        """The words of the value, if it is one, and the frame of the noun that it stands before."""
        words, head = phrase.words, ""
        previous, following = sentence.at(index - 1), sentence.at(index + 1)
        if phrase.tag == "noun":
            is_head = previous.tag in ("proper", "listed", "figure") and len(words) == 1
            if is_head or (previous.tag == "determiner" and following.tag == "proper"):
                return [], ""
            while words and self._is_head(phrase, len(words) - 1):
                head, words = self._head_frame(words[-1].key, words[-1].stem), words[:-1]
            if len(words) == 1 and head.startswith("_") and words[0].key.endswith("ing"):
                words, head = phrase.words, ""  # the rocking chair
            elif len(words) > 1 and _PARTICIPLE.fullmatch(words[0].key) and not self._is_member(words):
                words = words[1:]  # the sleeping cat is the cat
        elif (
            phrase.tag == "proper"
            and phrase.stems in self.survey.announced
            and phrase.key in self.in_lower_case
        ):
            return [], ""
        elif following.tag == "noun":
            head = self._head_frame(following.words[0].key, following.words[0].stem)
        if not head and following.key in ("one", "ones") and previous.tag == "determiner":
            head = self.last_head  # the white one
        elif words and head.startswith("_"):
            self.last_head = head
        return words, head

    def _opening(self, sentence: _Sentence, index: int) -> int:
        """The index of what stands before the noun phrase."""
        before = index - 1
        if sentence.at(index).tag == "proper" and sentence.at(before).tag == "noun":
            before -= 1  # a silver Compass
        while sentence.at(before).key in self.words.keys["fillers"] and sentence.at(before).tag == "stop":
            before -= 1
        return (
            before - 1
            if sentence.at(before).tag == "determiner" and sentence.at(before).key != "that"
            else before
        )

    def _sighting(self, sentence: _Sentence, phrase: Phrase) -> Sighting:
        start, end = phrase.words[0].start, phrase.words[-1].end
        passage = sentence.passage
        opens = phrase.words[0] is sentence.phrases[0].words[0]
        return Sighting(
            passage.text[start:end],
            phrase.stems,
            passage.line,
            sentence.standing_of(phrase),
            opens=opens,
            words=sentence.words,
        )

    def _is_head(self, phrase: Phrase, at: int) -> bool:
        word = phrase.words[at]
        if at and self._is_member(phrase.words[: at + 1]):
            return False
        if word.stem in self.bearers:
            return True
        return at > 0 and (word.stem in self.heads or self._head_frame(word.key, word.stem)[0] != "_")

    def _is_member(self, words: list[Word]) -> bool:
        return " ".join(word.stem for word in words) in self.vocabulary.members

    def _head_frame(self, key: str, stem: str) -> str:
        """That of a doer is its verb: the tea drinker drinks tea."""
        if key.endswith(_AGENT_ENDINGS):
            root = key[: key.rindex("er")]
            for verb in (root, root + "e", root[:-1]):
                if self.vocabulary.stem(verb) in self.words.stems["verbs"]:
                    return self.vocabulary.stem(verb)
        return f"_{stem}"

    def _frames(self, sentence: _Sentence, index: int, before: int) -> set[str]:
        while sentence.at(before).key in ("either", "neither", "only"):
            before -= 1
        governor, earlier = sentence.at(before), sentence.at(before - 1)
        placing = self.words.stems["placing"]
        if governor.tag == "verb":
            return {SUBJECT if governor.stems in placing else governor.stems}
        if governor.tag == "preposition":
            if earlier.tag == "verb" and earlier.stems not in placing:
                is_agent = governor.key == "by" and sentence.at(before - 2).tag == "copula"
                return {SUBJECT} if is_agent else {earlier.stems, governor.key}
            is_relation = governor.key in ("of", "as") or (
                governor.key == "to" and (earlier.tag == "verb" or earlier.key in self.words.keys["nearness"])
            )
            return {SUBJECT if is_relation or earlier.role == "place" else governor.key}
        after = index + 1
        while sentence.at(after).tag in ("copula", "auxiliary"):
            after += 1
        verb = sentence.at(after)
        is_passive = (
            sentence.at(index + 1).tag == "copula" and verb.tag == "verb" and not verb.key.endswith("ing")
        )
        if is_passive and verb.stems not in placing:
            return {verb.stems}
        following = sentence.at(index + 1)
        is_subject = (
            following.tag in ("verb", "copula", "auxiliary", "joiner") or following.key in _AFTER_SUBJECT
        )
        is_compared = governor.tag in ("copula", "joiner", "auxiliary") or governor.role in _COMPARING
        return {SUBJECT} if is_subject or is_compared or before < 0 else set()

    def _action(self, sentence: _Sentence, index: int, phrase: Phrase) -> Sighting | None:
        is_known = any(phrase.stems in self.words.stems[verbs] for verbs in ("verbs", "placing"))
        following = sentence.at(index + 1)
        if (
            is_known
            or not phrase.key.endswith("s")
            or not (following.tag == "copula" or following.key in ".?")
        ):
            return None
        sighting = self._sighting(sentence, phrase)
        sighting.frames.add(ACTION)
        return sighting

    def _figure(self, sentence: _Sentence, index: int, phrase: Phrase) -> Sighting | None:
        following = takewhile(lambda each: each.tag != "copula", sentence.phrases[index + 1 : index + 3])
        is_age = sentence.at(index - 1).tag == "copula" and sentence.at(index + 1).tag in ("stop", "joiner")
        if is_age and not phrase.unit and self.has_ages and len(phrase.key) == 2:
            phrase.unit = self.vocabulary.stem("year")
        if not phrase.unit or any(each.role in _COMPARING or each.key.endswith("er") for each in following):
            return None
        sighting = self._sighting(sentence, phrase)
        sighting.shape, sighting.unit = "figure", phrase.unit
        digits = [word.key for word in phrase.words if word.key[0].isdigit()]
        sighting.key = " ".join([*digits, phrase.unit]) if digits and phrase.unit != "clock" else sighting.key
        return sighting
