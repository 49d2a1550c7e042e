"""Cuts a Chinese clause into rough pieces: the longest known word at each place, and what lies between."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.sightings import slot_words
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.text.lines import fold

Tag = Literal[
    "stop", "verb", "bearer", "member", "open", "quoted", "latin", "listed", "name", "surname", "weekday"
]
"""A bearer names whatever has a value, a member is an everyday value, and an open piece is unknown."""

LONGEST = 6  # characters in a value
HAN = re.compile("[\u3400-\u9fff]+")
_LATIN = re.compile(r"[a-z][a-z'&-]*(?: [a-z][a-z'&-]*)*")
_QUOTED = re.compile(r'["`《「]([^"`《》「」]{1,6})["`》」]')
_MOST_CHARACTERS = 5_000  # that the dictionary is asked about
_ADVERBIAL_PARTS = ("d", "ad", "c", "f", "t", "r", "s")  # as the dictionary tags them


@dataclass(slots=True)
class Piece:
    tag: Tag
    key: str
    start: int
    end: int


EDGE = Piece("stop", "", 0, 0)


@cache
def _closed_tags(vocabulary: Vocabulary) -> dict[str, Tag]:
    keys = slot_words(vocabulary).keys
    cues = [cue for kind in vocabulary.kinds for cue in kind.cues if len(cue) > 1]
    tags: dict[str, Tag] = dict.fromkeys(vocabulary.members, "member")
    tags |= {word: "weekday" for word, (name, _) in vocabulary.sequences.items() if name == "weekday"}
    tags |= dict.fromkeys([*vocabulary.functions, *keys["plain"], *keys["copulas"]], "stop")
    tags |= dict.fromkeys([*keys["bearers"], *cues], "bearer")
    return tags | dict.fromkeys(keys["verbs"] | keys["surnamed"], "verb")


class Cutter:
    def __init__(self, inventory: Inventory, vocabulary: Vocabulary) -> None:
        self.members, self.lists = vocabulary.members, inventory.lists
        words = slot_words(vocabulary)
        self.keys, self.patterns, self.vague = words.keys, words.patterns, words.vague
        self.listed = {form: listing for listing in inventory.listings for form in self._forms(listing)}
        self.tags = dict(_closed_tags(vocabulary))
        self.tags |= dict.fromkeys(self.listed, "listed")

    def _forms(self, listing: Listing) -> set[str]:
        forms = {fold(form) for value in listing.values for form in (value, *listing.aliases.get(value, ()))}
        return forms.union(*(others for form in forms for _, others in self.members.get(form, ())))

    def learn_from_scene(self, clause: str) -> None:
        """The story's nouns bear values, and are none: 五栋别墅."""
        for run in HAN.findall(clause):
            for at in range(len(run) - 1):
                if not any(self.tags.get(character) in ("stop", "verb") for character in run[at : at + 2]):
                    self.tags.setdefault(run[at : at + 2], "bearer")
        for match in self.patterns["counted"].finditer(clause):
            if self.tags.get(match["noun"], "member") == "member":
                self.tags[match["noun"]] = "bearer"
        for match in self.patterns["announced_verb"].finditer(clause):
            self.tags.setdefault(match["verb"] or match["verb2"], "verb")

    def learn_from_dictionary(self, text: str) -> None:
        import rjieba

        text = text[:_MOST_CHARACTERS]
        for word, part in dict(rjieba.tag(text)).items():
            is_new = len(word) > 1 and word not in self.tags and HAN.fullmatch(word)
            if is_new and not self.patterns["name"].match(word) and (tag := self._trusted(word, part, text)):
                self.tags[word] = tag

    def _trusted(self, word: str, part: str, text: str) -> Tag | None:
        """The dictionary's word for it, unless that would swallow a verb or a known value."""
        first, last = self.tags.get(word[0]), self.tags.get(word[-1])
        if first == "listed" or self.tags.get(word[:2]) in ("listed", "member", "verb"):
            return None
        if word[0] in self.keys["familiar"] and len(word) == 3 and word[:2] not in self.tags:
            return "open"  # a nickname, whatever else it may be
        if part == "ns" and word + "人" in text:
            return "open"  # a town, whatever its first character means
        if part in _ADVERBIAL_PARTS:
            return None if "verb" in (first, last) else "stop"
        has_verb = first == "verb" and (len(word) > 2 or text.count(word[0]) > text.count(word))
        is_noun = part.startswith("n") and "bearer" not in (first, last)
        return "open" if is_noun and not has_verb and not self._has_object(word) else None

    def _has_object(self, word: str) -> bool:
        return any(
            self.tags.get(word[at]) == "verb" and word[at + 1 :] in self.tags
            for at in range(len(word))
            if not at or word[:at] in self.tags
        )

    def pieces(self, passage: Passage, at: int, limit: int) -> list[Piece]:
        folded, spans = passage.folded, self.lists.get(passage, [])
        pieces: list[Piece] = []
        while at < limit:
            quoted = _QUOTED.match(folded, at, limit)
            if quoted:
                piece = Piece("listed" if quoted[1] in self.listed else "quoted", quoted[1], *quoted.span(1))
            else:
                tag, end = self._next(folded, at, limit, pieces)
                piece = Piece(tag, folded[at:end], at, end)
            if any(start <= piece.start < end for start, end in spans):
                piece.tag = "stop"
            at = quoted.end() if quoted else piece.end
            self._append(pieces, piece, folded[at : min(at + 1, limit)])
        return pieces

    def _append(self, pieces: list[Piece], piece: Piece, after: str) -> None:
        last = pieces[-1] if pieces else EDGE
        if piece.key in self.keys["aspects"] and last.tag == "open" and len(last.key) > 2:
            pieces += [Piece("verb", last.key[-1], last.end - 1, last.end), piece]  # one in no list: 牙医占了
            last.key, last.end = last.key[:-1], last.end - 1
        elif last.tag in ("open", "member") and self._continues(pieces, piece, after):
            last.tag, last.key, last.end = "open", last.key + piece.key, piece.end
        elif piece.key not in " *`":
            pieces.append(piece)

    def _continues(self, pieces: list[Piece], piece: Piece, after: str) -> bool:
        """Whether a piece is the rest of the value before it: 羊 and 驼, 山东 and 人."""
        last = pieces[-1]
        kinds = [kind for kind, _ in self.members.get(last.key, ())]
        is_object, is_word = len(pieces) > 1 and pieces[-2].tag == "verb", len(last.key) > 1
        if any(kind.stands_alone for kind in kinds) and (is_word or not is_object):
            return False
        if piece.key in self.keys["natives"]:
            return is_word and not is_object
        if piece.tag == "verb":
            ends_phrase = not after or after in self.keys["attributive"]
            return is_object and not is_word and len(piece.key) == 1 and ends_phrase
        if piece.tag == "member" and len(piece.key) > 1 and last.tag == "open" and is_word and not is_object:
            return False
        return piece.tag in ("open", "member") and not any(kind.people for kind in kinds)

    def _next(self, folded: str, at: int, limit: int, pieces: list[Piece]) -> tuple[Tag, int]:
        end = next(
            (end for end in range(min(at + LONGEST, limit), at, -1) if folded[at:end] in self.tags), at
        )
        tag: Tag = self.tags.get(folded[at:end], "open")
        if (match := _LATIN.match(folded, at, limit)) and match.end() > end:
            return "latin", match.end()
        if tag == "listed":
            return tag, end
        last = pieces[-1] if pieces else EDGE
        if self._is_surname_due(pieces, limit - at) and (
            match := self.patterns["surname"].match(folded, at, limit)
        ):
            return ("stop" if match[0] in self.keys["asking"] else "surname"), match.end()
        if (match := self.patterns["quantity"].match(folded, at, limit)) and match.end() >= end:
            return "stop", match.end()
        if last.key not in self.keys["attributive"] and self.verb_before(pieces, len(pieces)):
            if (object_end := self._end_of_object(folded, at, limit)) > end:
                return "open", object_end
        elif (match := self.patterns["name"].match(folded, at, limit)) and match.end() > end:
            return "name", match.end()
        if end == at:
            return ("open" if HAN.match(folded, at) else "stop"), at + 1
        if last.tag == "verb" and end == at + 1:
            is_second_verb = tag == "verb" and last.key not in self.vague
            if is_second_verb or folded[at] in self.keys["openers"]:
                return "open", end  # 喝开水, 爱下棋
        return tag, end

    def _is_surname_due(self, pieces: list[Piece], remaining: int) -> bool:
        """After 姓, unless that is a noun: 自己的姓对不上."""
        if not pieces or pieces[-1].key not in self.keys["surnamed"]:
            return False
        return len(pieces) < 2 or pieces[-2].key not in self.keys["attributive"] or remaining <= 2

    def _end_of_object(self, folded: str, at: int, limit: int) -> int:
        """A few characters between a verb and 的 are one value, whatever they are apart: 装棉被的."""
        match = self.patterns["object"].match(folded, at, limit)
        if not match or any(character in self.keys["outside"] for character in match[0]):
            return at
        word = match[0]
        inner = {self.tags.get(word[a:b]) for a in range(len(word)) for b in range(a + 2, len(word) + 1)}
        has_head = self.tags.get(word[:-1]) == "member" and self.tags.get(word[-1]) in ("bearer", "stop")
        is_divided = inner & {"stop", "verb", "bearer", "listed"} or self.tags.get(word[0]) == "listed"
        return at if is_divided or has_head or self._has_object(word) else match.end()

    def verb_before(self, pieces: list[Piece], index: int) -> str:
        """Past the particles of 养的不是 and 穿着一件."""
        for piece in reversed(pieces[max(0, index - 5) : index]):
            if piece.tag != "stop" or not (piece.key in self.keys["particles"] or self.is_quantity(piece)):
                return piece.key if piece.tag == "verb" else ""
        return ""

    def is_quantity(self, piece: Piece) -> bool:
        return self.patterns["quantity"].fullmatch(piece.key) is not None
