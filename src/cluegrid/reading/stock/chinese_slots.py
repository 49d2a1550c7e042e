"""Sights the values in Chinese sentences: what is left between function words and verbs."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.figures import spelt_number
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.sightings import SUBJECT, Sighting, Standing, Survey, slot_words, standings
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.text.tidying import fold

Tag = Literal["stop", "verb", "bearer", "member", "open", "latin", "listed", "name", "surname", "weekday"]
_CLAUSE = re.compile(r"[^,;:。!?()]+")
_LATIN = re.compile(r"[a-z][a-z'&-]*(?: [a-z][a-z'&-]*)*")
_HAN = re.compile("[\u3400-\u9fff]+")
_LONGEST = 6  # characters in a value


@dataclass(slots=True)
class _Piece:
    tag: Tag
    key: str
    start: int
    end: int


_EDGE = _Piece("stop", "", 0, 0)


@dataclass
class _Clause:
    passage: Passage
    start: int
    end: int
    standing: Standing


@cache
def _closed_tags(vocabulary: Vocabulary) -> dict[str, Tag]:
    keys = slot_words(vocabulary).keys
    tags: dict[str, Tag] = dict.fromkeys(vocabulary.members, "member")
    tags |= {word: "weekday" for word, (name, _) in vocabulary.sequences.items() if name == "weekday"}
    tags |= dict.fromkeys([*vocabulary.functions, *keys["plain"], *keys["copulas"]], "stop")
    tags |= dict.fromkeys([*keys["bearers"], *(cue for kind in vocabulary.kinds for cue in kind.cues if cue[1:])], "bearer")
    return tags | dict.fromkeys(keys["verbs"] | keys["surnamed"], "verb")


def survey_chinese(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Survey:
    return _Surveyor(inventory, passages, vocabulary).run()


def survey_with_dictionary(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Survey:
    """Knows that 比亚迪 is one noun, at the cost of loading the dictionary."""
    import rjieba

    surveyor = _Surveyor(inventory, passages, vocabulary)
    for passage in passages:
        for word, part in rjieba.tag(passage.folded):
            if len(word) > 1 and word not in surveyor.tags and _HAN.fullmatch(word):
                surveyor.learn(word, part)
    return surveyor.run()


class _Surveyor:
    def __init__(self, inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> None:
        self.vocabulary, self.words, self.survey = vocabulary, slot_words(vocabulary), Survey()
        self.lists = inventory.lists
        self.tags = dict(_closed_tags(vocabulary))
        self.listed = {form: listing for listing in inventory.listings for form in self._forms(listing)}
        self.tags |= dict.fromkeys(self.listed, "listed")
        self.scene: list[str] = []
        self.clauses = [
            clause
            for passage, standing in zip(passages, standings(passages, inventory), strict=True)
            for clause in self._clauses(passage, standing)
        ]
        self._learn_from_scene()

    def _forms(self, listing: Listing) -> set[str]:
        forms = {fold(form) for value in listing.values for form in (value, *listing.aliases.get(value, ()))}
        return forms | {other for form in forms for _, others in self.vocabulary.members.get(form, ()) for other in others}

    def _clauses(self, passage: Passage, standing: Standing) -> list[_Clause]:
        patterns, clauses = self.words.patterns, []
        for match in _CLAUSE.finditer(passage.folded):
            may_count = standing != "offer" and not (passage.marker and self.survey.counts)
            counted = patterns["count"].findall(match[0]) if may_count and not patterns["not_count"].search(match[0]) else []
            self.survey.counts += [int(word) if word.isdigit() else spelt_number((word,), self.vocabulary) or 0 for word in counted]
            if counted or patterns["scene"].search(match[0]):
                self.scene.append(match[0])
                clauses.append(_Clause(passage, *match.span(), "story"))
            else:
                is_offer = standing == "story" and patterns["offer"].search(match[0])
                clauses.append(_Clause(passage, *match.span(), "offer" if is_offer else standing))
        return clauses

    def _learn_from_scene(self) -> None:
        """The story's nouns bear values, and are none: 五栋别墅."""
        for clause in self.scene:
            for run in _HAN.findall(clause):
                self.survey.announced.update(run[at : at + length] for length in (1, 2, 3) for at in range(len(run)))
                for at in range(len(run) - 1):
                    pair = run[at : at + 2]
                    if not any(self.tags.get(character) in ("stop", "verb") for character in pair):
                        self.tags.setdefault(pair, "bearer")
            for match in self.words.patterns["counted"].finditer(clause):
                self.tags.setdefault(match["noun"], "bearer")
            for match in self.words.patterns["announced_verb"].finditer(clause):
                self.tags.setdefault(match["verb"] or match["verb2"], "verb")

    def learn(self, word: str, part: str) -> None:
        """Takes the dictionary's word for it, unless that would swallow a verb or a known value."""
        first, last = self.tags.get(word[0]), self.tags.get(word[-1])
        if part in ("d", "c", "f", "t", "r", "ad", "s"):
            if first != "verb" and last != "verb" and not self.words.patterns["name"].match(word):
                self.tags[word] = "stop"
        elif part.startswith("n") and first not in ("verb", "member", "listed") and last != "bearer" and not self._has_object(word):
            self.tags[word] = "open"

    def _has_object(self, word: str) -> bool:
        return any(self.tags.get(word[at]) == "verb" and word[at + 1 :] in self.tags for at in range(len(word)))

    def run(self) -> Survey:
        cut = [(clause, self._pieces(clause)) for clause in self.clauses]
        for clause, pieces in cut:
            last: tuple[int, Sighting] | None = None
            for index, piece in enumerate(pieces):
                is_short = piece.key.isascii() or len(piece.key) <= _LONGEST
                if piece.tag not in ("stop", "verb", "bearer") and is_short and not self._is_adjective(pieces, index):
                    sighting = self._sight(clause, pieces, index)
                    if last and last[0] == index - 2 and pieces[index - 1].key in self.words.keys["joiners"]:
                        sighting.frames = sighting.frames - {SUBJECT} or set(last[1].frames)
                    self.survey.sightings.append(sighting)
                    last = index, sighting
        self._frame_by_ending()
        return self.survey

    def _pieces(self, clause: _Clause) -> list[_Piece]:
        folded, spans = clause.passage.folded, self.lists.get(clause.passage, [])
        pieces: list[_Piece] = []
        at = clause.start
        while at < clause.end:
            last = pieces[-1] if pieces else _EDGE
            tag, end = self._next(folded, at, clause.end, last)
            if any(start <= at < stop for start, stop in spans):
                tag = "stop"
            if self._continues(last, tag, folded[at:end], folded[end : min(end + 1, clause.end)], pieces):
                last.tag, last.key, last.end = "open", last.key + folded[at:end], end
            elif not folded[at].isspace():
                pieces.append(_Piece(tag, folded[at:end], at, end))
            at = end
        return pieces

    def _continues(self, last: _Piece, tag: Tag, key: str, after: str, pieces: list[_Piece]) -> bool:
        """Whether a piece is the rest of the value before it: 羊 and 驼, 山东 and 人."""
        if last.tag not in ("open", "member"):
            return False
        kinds = [kind for kind, _ in self.vocabulary.members.get(last.key, ())]
        is_object = len(pieces) > 1 and pieces[-2].tag == "verb"
        if any(kind.stands_alone for kind in kinds) and (len(last.key) > 1 or not is_object):
            return False
        if last.tag == "open" and len(last.key) > 1 and tag == "member" and len(key) > 1 and not is_object:
            return False
        if key in self.words.keys["natives"]:
            return not is_object and len(last.key) > 1
        if tag == "verb":
            return is_object and len(key) == 1 and after in ("", *self.words.keys["attributive"]) and len(last.key) == 1
        return tag in ("open", "member") and not any(kind.people for kind in kinds)

    def _next(self, folded: str, at: int, limit: int, last: _Piece) -> tuple[Tag, int]:
        patterns = self.words.patterns
        length = next((n for n in range(min(_LONGEST, limit - at), 0, -1) if folded[at : at + n] in self.tags), 0)
        tag = self.tags[folded[at : at + length]] if length else "open"
        if last.key in self.words.keys["surnamed"] and tag != "listed" and (match := patterns["surname"].match(folded, at, limit)):
            return ("stop" if match[0] in self.words.keys["asking"] else "surname"), match.end()
        if (match := _LATIN.match(folded, at, limit)) and match.end() > at + length:
            return "latin", match.end()
        if tag != "listed":
            if (match := patterns["quantity"].match(folded, at, limit)) and match.end() >= at + length:
                return "stop", match.end()
            if last.tag != "verb" and (match := patterns["name"].match(folded, at, limit)) and match.end() > at + length:
                return "name", match.end()
            if last.tag == "verb" and (end := self._end_of_object(folded, at, limit)) > at + length:
                return "open", end
        if not _HAN.match(folded, at):
            return (tag, at + length) if length else ("stop", at + 1)
        is_verb_in_object = tag == "verb" and length == 1 and last.tag == "verb" and last.key not in self.words.vague
        if is_verb_in_object or (last.tag == "verb" and length == 1 and folded[at] in self.words.keys["openers"]):
            return "open", at + 1  # 喝开水, 爱下棋
        return tag, at + max(length, 1)

    def _end_of_object(self, folded: str, at: int, limit: int) -> int:
        """A few characters between a verb and 的 are one value, whatever they are apart: 装棉被的."""
        match = self.words.patterns["object"].match(folded, at, limit)
        if not match or any(character in self.words.keys["outside"] for character in match[0]):
            return at
        word = match[0]
        tags = [self.tags.get(word[start:end]) for start in range(len(word)) for end in range(start + 2, len(word) + 1)]
        is_divided = any(tag in ("stop", "verb", "bearer", "listed") for tag in tags)
        is_described = self.tags.get(word[:-1]) in ("member", "listed") and self.tags.get(word[-1]) in ("bearer", "stop")
        has_verb = self._has_object(word)
        return at if is_divided or is_described or has_verb or self.tags.get(word[0]) == "listed" else match.end()

    def _sight(self, clause: _Clause, pieces: list[_Piece], index: int) -> Sighting:
        piece, passage = pieces[index], clause.passage
        sighting = Sighting(passage.text[piece.start : piece.end], piece.key, passage.line, clause.standing)
        sighting.listing = self.listed.get(piece.key) if piece.tag == "listed" else None
        sighting.definite = len(piece.key) > 1
        verbs = self._verbs_before(pieces, index)
        following = pieces[index + 1] if index + 1 < len(pieces) else _EDGE
        sighting.frames = set(verbs) or ({SUBJECT} if self._stands_for_entity(pieces, index) else set())
        if len(piece.key) == 1 and piece.tag == "open" and not verbs:
            sighting.frames = set()
        elif following.tag == "bearer" and following.key not in self.words.keys["anyone"]:
            sighting.frames = {*verbs, f"_{following.key}"}
        if piece.tag == "surname":
            sighting.shape = "surname"
        elif piece.tag == "name" or (piece.tag == "latin" and sighting.frames == {SUBJECT}):
            sighting.shape, sighting.sex = "name", self.words.sexes.get(piece.key[1:])
        elif piece.tag == "weekday":
            sighting.shape, sighting.unit = "figure", "weekday"
        return sighting

    def _stands_for_entity(self, pieces: list[_Piece], index: int) -> bool:
        keys = self.words.keys
        if index and pieces[index - 1].key not in keys["leads"]:
            return False
        if index + 1 == len(pieces):
            return index > 0
        following = pieces[index + 1]
        return following.tag == "verb" or following.key in keys["predicates"] or following.key in keys["anyone"] or index > 0

    def _is_adjective(self, pieces: list[_Piece], index: int) -> bool:
        """难看 of 穿难看的橙色裤子, or 花 of 格子花裤子."""
        before, after = pieces[max(0, index - 1) : index], [piece.tag for piece in pieces[index + 1 : index + 4]]
        is_linked = after[1:] == ["member", "bearer"] and index > 0 and before[0].tag == "verb"
        is_between = index > 0 and before[0].tag == "member" and after[:1] == ["bearer"]
        return pieces[index].tag == "open" and (is_between or (is_linked and pieces[index + 1].key in self.words.keys["attributive"]))

    def _verbs_before(self, pieces: list[_Piece], index: int) -> list[str]:
        """Past the particles of 养的不是 and 穿着一件."""
        at = index - 1
        while at >= max(0, index - 4) and pieces[at].tag == "stop":
            if not (pieces[at].key in self.words.keys["particles"] or self.words.patterns["quantity"].fullmatch(pieces[at].key)):
                return []
            at -= 1
        return [pieces[at].key] if at >= 0 and pieces[at].tag == "verb" else []

    def _frame_by_ending(self) -> None:
        """Words that end alike are of one sort: 枣树, 槐树."""
        words = {each.key for each in self.survey.sightings if len(each.key) > 1 and each.frames and each.standing != "story" and not each.shape and not each.key.isascii()}
        endings = Counter(word[-1] for word in words)
        for sighting in self.survey.sightings:
            ending = sighting.key[-1]
            if sighting.key in words and endings[ending] > 1 and ending not in self.words.keys["endings"]:
                sighting.frames.add(f"-{ending}")
