"""Sights the values in Chinese sentences: what is left between function words and verbs."""

import re
from collections import Counter
from dataclasses import dataclass

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.figures import spelt_number
from cluegrid.reading.stock.chinese_pieces import EDGE, HAN, LONGEST, Cutter, Piece
from cluegrid.reading.stock.inventory import Inventory
from cluegrid.reading.stock.sightings import SUBJECT, Sighting, Standing, Survey, slot_words, standings
from cluegrid.reading.text.layout import Passage

_CLAUSE = re.compile(r"[^,;:。!?()]+")


@dataclass
class _Clause:
    passage: Passage
    start: int
    end: int
    standing: Standing
    is_scene: bool


def survey_chinese(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Survey:
    return _Surveyor(inventory, passages, vocabulary).run()


def survey_with_dictionary(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Survey:
    """Knows that 理想 is one noun, at the cost of loading the dictionary."""
    surveyor = _Surveyor(inventory, passages, vocabulary)
    surveyor.cutter.learn_from_dictionary("\n".join(passage.folded for passage in passages))
    return surveyor.run()


class _Surveyor:
    def __init__(self, inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words, self.survey = vocabulary, slot_words(vocabulary), Survey()
        self.keys, self.patterns = self.words.keys, self.words.patterns
        self.cutter = Cutter(inventory, vocabulary)
        self.clauses = [
            self._clause(passage, match, standing)
            for passage, standing in zip(passages, standings(passages, inventory), strict=True)
            for match in _CLAUSE.finditer(passage.folded)
        ]

    def _clause(self, passage: Passage, match: re.Match[str], standing: Standing) -> _Clause:
        may_count = standing != "offer" and not (passage.marker and self.survey.counts)
        counts = self._counts(match[0]) if may_count else []
        self.survey.counts += counts
        if not counts and not self.patterns["scene"].search(match[0]):
            is_offer = standing == "story" and self.patterns["offer"].search(match[0])
            return _Clause(passage, *match.span(), "offer" if is_offer else standing, is_scene=False)
        self.cutter.learn_from_scene(match[0])
        for run in HAN.findall(match[0]):
            self.survey.announced.update(run[at : at + n] for n in (1, 2, 3) for at in range(len(run)))
        return _Clause(passage, *match.span(), "story", is_scene=True)

    def _counts(self, clause: str) -> list[int]:
        written = [] if self.patterns["not_count"].search(clause) else self.patterns["count"].findall(clause)
        return [int(w) if w.isdigit() else spelt_number((w,), self.vocabulary) or 0 for w in written]

    def run(self) -> Survey:
        for clause in self.clauses:
            pieces = self.cutter.pieces(clause.passage, clause.start, clause.end)
            seen: dict[int, Sighting] = {}
            for index in range(len(pieces)):
                if self._may_be_value(clause, pieces, index):
                    sighting = seen[index] = self._sight(clause, pieces, index)
                    if index - 2 in seen and pieces[index - 1].key in self.keys["joiners"]:
                        sighting.frames = sighting.frames - {SUBJECT} or set(seen[index - 2].frames)
            self.survey.sightings += seen.values()
        self._frame_by_ending()
        return self.survey

    def _may_be_value(self, clause: _Clause, pieces: list[Piece], index: int) -> bool:
        piece = pieces[index]
        if piece.tag != "open":
            return piece.tag not in ("stop", "verb", "bearer")
        return not clause.is_scene and len(piece.key) <= LONGEST and not self._is_adjective(pieces, index)

    def _is_adjective(self, pieces: list[Piece], index: int) -> bool:
        """As in 穿崭新的白色衬衫, or 白色旧衬衫."""
        before = pieces[index - 1] if index else EDGE
        after = [piece.tag for piece in pieces[index + 1 : index + 4]]
        if before.tag == "verb" and after[1:] == ["member", "bearer"]:
            return pieces[index + 1].key in self.keys["attributive"]
        return before.tag == "member" and after[:1] == ["bearer"]

    def _sight(self, clause: _Clause, pieces: list[Piece], index: int) -> Sighting:
        piece, passage = pieces[index], clause.passage
        following = pieces[index + 1] if index + 1 < len(pieces) else EDGE
        sighting = Sighting(passage.text[piece.start : piece.end], piece.key, passage.line, clause.standing)
        sighting.listing = self.cutter.listed.get(piece.key) if piece.tag == "listed" else None
        sighting.definite = len(piece.key) > 1
        sighting.frames = self._frames(pieces, index, following)
        says = index == 0 and following.key in self.keys["saying"]
        sighting.speaks = says or (index == 0 and passage.folded.startswith(":", clause.end))
        is_foreign_name = piece.tag == "latin" and sighting.frames <= {SUBJECT}
        if piece.tag == "surname":
            sighting.shape = "surname"
        elif piece.tag == "name" or is_foreign_name or (says and piece.tag == "open"):
            sighting.shape, sighting.sex = "name", self.words.titles.get(piece.key[1:])
        elif piece.tag == "weekday":
            sighting.shape, sighting.unit = "figure", "weekday"
        return sighting

    def _frames(self, pieces: list[Piece], index: int, following: Piece) -> set[str]:
        verbs = {self.cutter.verb_before(pieces, index)} - {""}
        if not verbs and pieces[index].tag == "open" and len(pieces[index].key) == 1:
            return set()
        if following.tag == "bearer" and following.key not in self.keys["anyone"]:
            return verbs | {f"_{following.key}"}
        if index:
            is_entity = pieces[index - 1].key in self.keys["leads"] or self.cutter.is_quantity(
                pieces[index - 1]
            )
        else:
            is_entity = (
                following.tag == "verb" or following.key in self.keys["predicates"] | self.keys["anyone"]
            )
        return verbs or ({SUBJECT} if is_entity else set())

    def _frame_by_ending(self) -> None:
        """Words that end alike are of one sort: 枣树, 槐树."""
        nouns = [each for each in self.survey.sightings if not each.shape and HAN.fullmatch(each.key[1:])]
        framed = {each.key for each in nouns if each.frames and each.standing != "story"}
        endings = Counter(word[-1] for word in framed if word[-1] not in self.keys["endings"])
        for sighting in nouns:
            if (sighting.key in framed or len(sighting.key) > 2) and endings[sighting.key[-1]] > 1:
                sighting.frames.add(f"-{sighting.key[-1]}")
