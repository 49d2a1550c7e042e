"""Finds runs such as "a, b and c" in a sentence, and where their first and last items end."""

import re
from dataclasses import dataclass, field

from cluegrid.language.lexicon import Keys, Lexicon
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import NOUNS, Token, find, has, kind_at, split

Chunk = list[Token]

_EDGES = frozenset({"STOP", "COLON", "BRACKET"})
_CLAUSAL = frozenset(
    {"BE", "NOT", "AUX", "WHO", "IF", "THAN", "DIFFERENT", "EACH", "LINK", "PRONOUN", "THEY", "ME"}
)
_SEARCHED = 100_000  # characters of the text in which an item is looked for again


@dataclass
class Enumeration:
    draft: Draft
    items: list[Chunk]
    label: Chunk  # the words that lead up to it
    tail: Chunk = field(default_factory=list)
    enclosed: bool = False  # by a colon or brackets, so that its ends are sure
    roles: bool = False  # each item is what someone is
    unsplit: list[Chunk] | None = None  # if the last "and" is inside a value

    def text(self, item: Chunk) -> str:
        text = self.draft.passage.text
        rest = text[item[-1].end :]
        initials = re.search(r"\.\w$", text[item[0].start : item[-1].end])
        dotted = rest.startswith(("..", ".,")) or (initials and rest.startswith("."))
        return text[item[0].start : item[-1].end + bool(dotted)]


class Enumerations:
    def __init__(self, drafts: list[Draft], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.corpus = "".join(f" {'  '.join(d.pieces.stems)} |" for d in drafts)[:_SEARCHED]

    def stems(self, draft: Draft, item: Chunk) -> Keys:
        return self.lexicon.stems_of(draft.passage.folded[item[0].start : item[-1].end])

    def repeats(self, stems: Keys) -> int:
        """How often a phrase comes again in the text."""
        return max(0, self.corpus.count(f" {'  '.join(stems)} ") - 1)

    def labels_a_list(self, stems: Keys) -> bool:
        return (
            re.search(
                rf"\| {re.escape('  '.join(stems))}  :  [^|]{{1,40}}  [,、]  [^|]{{1,40}}  [,、a]",
                self.corpus,
            )
            is not None
            and self.lexicon.spaced
        )

    def within(self, draft: Draft, in_prose: bool) -> list[Enumeration]:
        tokens = draft.tokens
        found = self._one_by_one(draft) if in_prose else []
        if found:
            first, last = found[0].items[0][0], found[0].items[-1][-1]
            lead = max(
                (at for at, t in enumerate(tokens) if t.start < first.start and t.kind in ("NUM", "OTHER")),
                default=0,
            )
            tokens = [
                *tokens[:lead],
                Token("STOP", 0, 0, ".", "."),
                *(t for t in tokens if t.start >= last.end),
            ]
        semicolons_separate = (
            not has(tokens, ("COMMA", "AND")) and sum(t.kind == "COLON" for t in tokens) == 1
        )
        start, label = 0, list[Token]()
        for end in range(len(tokens) + 1):
            if end < len(tokens) and (
                (tokens[end].kind not in _EDGES and tokens[end].detail != "dash")
                or (semicolons_separate and tokens[end].text in ";；")
            ):
                continue
            segment = tokens[start:end]
            opener = kind_at(tokens, start - 1)
            enclosed = opener in ("COLON", "COMMA") or (
                opener == "BRACKET" and tokens[start - 1].stem in "([{"
            )
            whole = self._enclosed(draft, segment, label) if enclosed and segment else None
            if whole:
                found.append(whole)
            elif in_prose:
                found += self._in_prose(draft, segment, label)
            start, label = end + 1, segment if not whole else []
        return found

    def _enclosed(self, draft: Draft, segment: Chunk, label: Chunk) -> Enumeration | None:
        if any(token.detail == "list" for token in segment):
            comma = find(segment, lambda token: token.kind == "COMMA")
            if comma is not None and any(token.detail == "list" for token in segment[comma:]):
                return None
            segment = segment[:comma]
        chunks = self._chunks(draft, segment)
        unsplit = None
        joins = [at for at, token in enumerate(chunks[-1]) if token.kind in ("AND", "OR")] if chunks else []
        if joins and (
            joins[0] == 0 or not all(has(chunk, ("AND",)) for chunk in chunks[-2:]) or len(chunks) == 1
        ):
            last, at = chunks[-1], joins[0]
            unsplit = chunks if at else None
            chunks = [chunk for chunk in (*chunks[:-1], last[:at], last[at + 1 :]) if chunk]
        items = [
            self._stripped(chunk)
            for chunk in chunks
            if not all(t.kind == "FILLER" and t.text.isascii() and len(t.text) > 4 for t in chunk)
        ]
        if len(items) < 2 or not all(self._is_item(item, True) for item in items[:-1]):
            return None
        lengths = [item[-1].end - item[0].start for item in items]
        if (
            not self.lexicon.spaced
            and len(items) > 2
            and lengths[0] > max(lengths[1:-1]) + 2
            and not self.repeats(self.stems(draft, items[0]))
        ):
            return None  # 题目：五位选手A、B、C…
        if not self.lexicon.spaced and (has(items[-1], ("NUM", "EACH", "PREP")) or len(items[-1]) > 6):
            items[-1] = self._best_cut(draft, items[-1], items[:-1], from_end=False)[1]
        if not self._is_item(items[-1], True):
            return None
        return Enumeration(
            draft, items, label, enclosed=True, unsplit=unsplit and [*map(self._stripped, unsplit)]
        )

    def _chunks(self, draft: Draft, segment: Chunk) -> list[Chunk]:
        for separators in ({"COMMA"}, {"SLASH"}, {"STOP"}):
            chunks: list[Chunk] = [[]]
            for token in segment:
                if token.kind in separators or token.detail == "list":
                    chunks.append([])
                else:
                    chunks[-1].append(token)
            if len(chunks) > 1:
                return [chunk for chunk in chunks if chunk]
        if self.lexicon.spaced or has(segment, ("AND", "OR")):
            return [segment] if segment else []
        if len({token.text.isascii() for token in segment if token.kind == "WORD"}) > 1:
            return [segment]
        chunks = [[]]
        for token in segment:
            if chunks[-1] and draft.passage.folded[token.start - 1] == " ":
                chunks.append([])
            chunks[-1].append(token)
        return [chunk for chunk in chunks if chunk]

    def _stripped(self, chunk: Chunk) -> Chunk:
        """Without its article, or its "one" and measure word."""
        if len(chunk) > 1 and chunk[0].kind == "PREP" and chunk[0].text.islower():
            chunk = chunk[1:]
        if len(chunk) > 1 and chunk[0].kind == "DET" and not chunk[0].capital:
            return chunk[1:]
        if (
            len(chunk) > 2
            and not self.lexicon.spaced
            and chunk[0].kind == "NUM"
            and chunk[0].number == 1
            and chunk[1].text in self.lexicon.setting("measures")
        ):
            return chunk[2:]
        return chunk

    def _is_item(self, chunk: Chunk, enclosed: bool) -> bool:
        if not chunk or len(chunk) > (8 if enclosed else 6):
            return False
        if (
            has([token for token in chunk if not token.capital], ("TRUE", "FALSE", "DIFFERENT"))
            and len(chunk) > 1
        ):
            return False
        if len(chunk) == 1:
            return (
                enclosed
                or chunk[0].capital
                or chunk[0].kind not in _CLAUSAL | {"FILLER"}
                or len(chunk[0].text) == 1
            )
        if (
            self.lexicon.spaced
            and chunk[0].kind in ("VERB", "WORD")
            and kind_at(chunk, 1) == "DET"
            and not chunk[-1].capital
        ):
            return False  # answer the question
        if len(chunk) > 3 and any(
            t.kind == "VERB" and self.lexicon.ends(t.text, "past", "plural") and not t.capital
            for t in chunk[1:-1]
        ):
            return False
        small = [token for token in chunk if not token.capital and token.text == token.text.lower()]
        if not self.lexicon.spaced:
            placed = (
                has(chunk[1:], ("ORD",))
                or has(chunk[1:-1], ("BE", "NOT", "THAN", "LINK"))
                or has(chunk[:1], ("PRONOUN", "THEY", "EACH"))
            )
            return not placed and not (len(chunk) > 3 and has(chunk[1:-1], ("VERB",)) and not enclosed)
        return not has(small, _CLAUSAL) and (
            enclosed
            or not has(small[: len(chunk) - 1], ("VERB", "PREP"))
            or (chunk[0].capital and chunk[-1].capital and not has(small, ("VERB",)))
        )

    def _is_inner_item(self, draft: Draft, chunk: Chunk) -> bool:
        if self._is_item(chunk, False):
            return True
        short = 0 < len(chunk) <= 3 and not has(chunk, _CLAUSAL)
        return short and self.repeats(self.stems(draft, chunk)) > 0  # plant waterer

    def _in_prose(self, draft: Draft, segment: Chunk, label: Chunk) -> list[Enumeration]:
        by_list_comma = any(token.detail == "list" for token in segment)
        chunks: list[Chunk] = [[]]
        joins: list[str] = []  # before each chunk but the first
        for token in segment:
            if token.kind not in ("COMMA", "AND", "OR", "SLASH"):
                chunks[-1].append(token)
                continue
            join = "last" if token.kind in ("AND", "OR") and token.detail != "list" else "more"
            join = "edge" if by_list_comma and token.kind == "COMMA" else join
            if chunks[-1]:
                chunks.append([])
                joins.append(join)
            elif joins:
                joins[-1] = join
        if not chunks[-1] and joins:
            del chunks[-1], joins[-1]
        if not self.lexicon.spaced:  # there a comma mostly ends a clause, and only short items are a list
            joins = [
                "edge"
                if join == "more" and not by_list_comma and min(len(chunks[at]), len(chunks[at + 1])) > 3
                else join
                for at, join in enumerate(joins)
            ]
        found, first = [], 0
        while first < len(joins):
            last = first + 1
            while (
                last < len(joins)
                and joins[last - 1] == "more"
                and joins[last] != "edge"
                and self._is_inner_item(draft, self._stripped(chunks[last]))
            ):
                last += 1
            if joins[first] == "edge":
                last = first + 1
            elif enumeration := self._trimmed(draft, chunks[first : last + 1], label):
                if first and joins[first - 1] == "last" and has(chunks[first - 1][-1:], ("ME",)):
                    enumeration.label = [chunks[first - 1][-1], *enumeration.label]
                found.append(enumeration)
                chunks[last] = enumeration.tail
            first = last
        return found

    def _trimmed(self, draft: Draft, chunks: list[Chunk], label: Chunk) -> Enumeration | None:
        inner = [self._stripped(chunk) for chunk in chunks[1:-1]]
        ending = self._stripped(chunks[-1])
        if not chunks[0] or not ending:
            return None
        last_score, last = self._best_cut(draft, ending, inner, from_end=False)
        first_score, first = self._best_cut(draft, chunks[0], inner or [last], from_end=True)
        if first_score <= 1 and len(inner) > 1:  # "Five crates, labelled apples, books"
            return self._trimmed(draft, [chunks[1], *chunks[2:]], chunks[0])
        if last_score <= 1 and len(inner) > 1:
            return self._trimmed(draft, chunks[:-1], label)
        items = [first] * (first_score > 1) + inner + [last] * (last_score > 1)
        lead = chunks[0][: -len(first)] if first_score > 1 else chunks[0]
        tail = ending[len(last) :] if last_score > 1 else ending
        return Enumeration(draft, items, lead or label, tail) if len(items) > 1 else None

    def _best_cut(
        self, draft: Draft, chunk: Chunk, siblings: list[Chunk], from_end: bool
    ) -> tuple[float, Chunk]:
        """The start or end of a chunk that looks most like one more of its siblings."""
        known = [self.stems(draft, sibling) for sibling in siblings[:8]]
        kinds = {token.kind for sibling in siblings for token in sibling}
        scored = []
        for length in range(1, min(len(chunk), 6) + 1):
            item = chunk[-length:] if from_end else chunk[:length]
            wider = (chunk[-length - 1 :] if from_end else chunk[: length + 1]) if length < len(chunk) else []
            beyond = wider[0 if from_end else -1] if wider else None
            stems = self.stems(draft, item)
            repeats = self.repeats(stems)
            cut_short = (
                beyond and self._is_plain(beyond, kinds) and self.repeats(self.stems(draft, wider)) == repeats
            )
            is_part = (
                any(len(o) > len(stems) and stems in (o[: len(stems)], o[-len(stems) :]) for o in known)
                and not self.lexicon.spaced
            )
            score = 3.0 * (repeats > 0 and not cut_short and not is_part)
            score += 2 * (stems in self.lexicon.members.meanings)
            score += 1.5 * (beyond is None or not self._is_plain(beyond, kinds))
            score -= 4 * sum(
                not self._is_plain(token, kinds)
                and not (
                    token.kind == "FILLER"
                    and token is item[0]
                    and repeats
                    and not (from_end or self.lexicon.spaced)
                )
                and not (
                    token.kind == "NUM"
                    and token is item[0]
                    and kind_at(item, 1) == "WORD"
                    and not self.lexicon.spaced
                )
                for token in item
                if len(stems) > 1 or self.lexicon.spaced
            )
            if (
                from_end
                and self.lexicon.spaced
                and "NUM" not in kinds
                and has(chunk[-length - 2 : -length], ("NUM",))
                and not item[0].capital
            ):
                score -= 10  # the "cards" of "four cards, an ace, a king"
            if known:
                score += 2.0 * sum(len(other) == len(stems) for other in known) / len(known) + 0.5 * any(
                    len(other) == len(stems) for other in known
                )
                score += sum(
                    1.5
                    for at in (0, -1)
                    if len(stems) > 1 and all(len(o) > 1 and o[at] == stems[at] for o in known)
                )
                shapes = {self._shape(sibling) for sibling in siblings}
                score -= (10 if len(shapes) == 1 < len(siblings) and self.lexicon.spaced else 4) * (
                    self._shape(item) not in shapes
                )
                score += (
                    1.2
                    * (length - 1)
                    * (self._shape(item) == "capital" and self.lexicon.spaced and max(map(len, known)) > 1)
                )
            scored.append((score - 0.01 * length, item))
        return max(scored, key=lambda pair: pair[0])

    def _is_plain(self, token: Token, sibling_kinds: set[str]) -> bool:
        """Whether a token can be part of a value."""
        if (
            token.kind in ("WORD", "NOUN")
            or token.weak
            or (token.kind in sibling_kinds and token.kind != "DET")
        ):
            return True
        return (
            token.kind in NOUNS if not token.capital else token.start > 0 or token.kind in ("VERB", "SOCIAL")
        )

    def _shape(self, item: Chunk) -> str:
        if has(item, ("NUM", "ORD", "CLOCK")) and (self.lexicon.spaced or item[0].text[0].isdigit()):
            return "number" if item[0].kind in ("NUM", "ORD", "CLOCK") else "word and number"
        if item[0].capital and item[-1].capital:
            return "capital"
        return "mixed" if self.lexicon.spaced and any(token.capital for token in item) else "plain"

    def _one_by_one(self, draft: Draft) -> list[Enumeration]:
        """One is a pilot, one a vet and one a baker."""
        items, label = list[Chunk](), list[Token]()
        for chunk in split(draft.tokens, _EDGES | {"COMMA", "AND"}):
            openers = [
                at
                for at, t in enumerate(chunk)
                if t.kind == "OTHER"
                or t.detail == "someone"
                or (t.kind == "NUM" and t.number == 1 and not t.text.isdigit())
            ]
            if not openers or (items and openers[0] > 0):
                continue
            rest = chunk[(openers[0] if items else openers[-1]) + 1 :]
            if not self.lexicon.spaced and rest and rest[0].text in self.lexicon.setting("measures"):
                rest = rest[1:]
            lead = max(
                (
                    at + 1
                    for at, t in enumerate(rest[:-1])
                    if t.kind in ("BE", "VERB", "DET", "PREP") and not t.capital and at < 4
                ),
                default=0,
            )
            lead = min(lead, 1) if kind_at(rest, 0) == "BE" and not self.lexicon.spaced else lead
            item = [token for token in rest[lead:] if token.kind != "LINK"]
            item = item[1:] if len(item) > 1 and item[0].kind == "FILLER" else item
            says_what = (
                has(rest[:lead], ("BE", "VERB", "PREP", "DET"))
                or (
                    not self.lexicon.spaced
                    and kind_at(chunk, openers[-1] - 1) == "VERB"
                    and len(rest) < 5
                    and not items
                    and chunk[openers[-1] - 1].detail == "there"
                )
                or (items and self.lexicon.spaced)
                or openers == [0]
            )
            if says_what and self._is_item(item, True):
                items.append(item)
                label += rest[:lead]
        return (
            [
                Enumeration(
                    draft,
                    items,
                    label,
                    roles=(has(label, ("BE",)) or not (label or self.lexicon.spaced))
                    and not has(label[-1:], ("PREP",)),
                )
            ]
            if len(items) > 2
            else []
        )
