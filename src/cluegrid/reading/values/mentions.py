"""Finds where a sentence names a value: as listed, inflected, by another form, or misspelt."""

from collections import Counter
from dataclasses import dataclass

from cluegrid.language.lexicon import Keys, Kind, Lexicon, Phrases, keys_of
from cluegrid.language.messages import say
from cluegrid.model.category import Ref
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.numerals import numeral_value
from cluegrid.reading.text.tidying import fold
from cluegrid.reading.text.tokens import NOUNS, Claims, Pieces, tag
from cluegrid.reading.values.stock import Listing

LISTED, OTHER_FORM, PART = range(3)  # the closer a form is to the listed one, the stronger


@dataclass(frozen=True, slots=True)
class _Form:
    value: tuple[str, str]
    strength: int
    keys: Keys
    capital: bool
    frames: frozenset[str] | None = None  # if set, a verb before it must be one of these


class Vocabulary:
    """Every way in which the text may name each value."""

    def __init__(self, listings: list[Listing], story: set[str], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.story = story
        self.labels = {key for listing in listings for key in keys_of(listing.label)}
        self.forms: Phrases[list[_Form]] = Phrases()
        self.roots: dict[str, list[Ref]] = {}
        self.spellings: dict[str, dict[str, str]] = {}  # by first letter: key, and as it is listed
        self.corrections: dict[str, str | None] = {}
        self.typos: list[tuple[int, str, str]] = []
        self.endings = lexicon.setting("agent_endings")
        words = Counter(key for each in listings for v in each.values for key in set(keys_of(fold(v))))
        for listing in listings:
            if listing.scale is None or listing.scale.form in ("word", "date"):
                for value in listing.values:
                    self._add_value(listing, value, words)
            for value, aliases in listing.aliases.items():
                for alias in aliases:
                    self._add(listing, value, keys_of(fold(alias)), LISTED, False)
            self._add_label(listing)

    def _add(
        self, listing: Listing, value: str, keys: Keys, strength: int, capital: bool, kind: Kind | None = None
    ) -> None:
        frames = frozenset(kind.frames | listing.words) if kind and kind.framed else None
        form = _Form((listing.name, value), strength, keys, capital, frames)
        self.forms.add(tuple(map(self.lexicon.stem, keys)), []).append(form)

    def _add_label(self, listing: Listing) -> None:
        """A label such as "top speed" is no place and no comparison."""
        keys = keys_of(listing.label)
        if 1 < len(keys) <= 4 and self.lexicon.spaced:
            self.forms.add(tuple(map(self.lexicon.stem, keys)), [])

    def _add_value(self, listing: Listing, value: str, words: Counter[str]) -> None:
        lexicon = self.lexicon
        keys = keys_of(fold(value))
        if not keys:
            return
        capital = value[0].isupper()
        self._add(listing, value, keys, LISTED, capital)
        for form, kind in lexicon.synonyms.get(lexicon.stems_of(fold(value)), ()):
            self._add(listing, value, keys_of(form), OTHER_FORM, False, kind)
        for shorter in self._shorter_forms(listing, value, keys, words):
            self._add(listing, value, shorter, PART, capital)
        if lexicon.spaced:
            if len(keys) == 2 and "".join(keys).isalpha():
                self._add(listing, value, ("".join(keys),), OTHER_FORM, False)
            if len(keys) == 1 and len(root := self._root(keys[0])) > 2 + (
                not lexicon.ends(keys[0], "gerund", "agent")
            ):
                self.roots.setdefault(root, []).append((listing.name, value))
            for key in keys:
                if len(key) > 3 and key.isalpha():
                    self.spellings.setdefault(key[0], {})[key] = value

    def _shorter_forms(self, listing: Listing, value: str, keys: Keys, words: Counter[str]) -> list[Keys]:
        lexicon = self.lexicon
        others = [keys_of(fold(other)) for other in listing.values if other != value]
        forms = []
        if listing.scale and listing.scale.form == "date":
            day = next((at for at, key in enumerate(keys) if key.isdigit()), 0)
            month = tuple(key for key in keys if key in lexicon.sequences["month"])
            suffixes = [(), *((s,) for s in lexicon.setting("ordinal_endings"))] if month else []
            forms += [
                form
                for s in suffixes
                for form in ((*month, keys[day], *s), (keys[day], *s, *month), (keys[day], *s, "of", *month))
            ]
            return forms + [month] * (bool(month) and words[month[0]] == 1)
        for shared in range(1, len(keys)):
            if all(other[-shared:] == keys[-shared:] for other in others) or (
                lexicon.spaced and shared == 1 and words[keys[-1]] > 1 and not value[0].isupper()
            ):
                forms.append(keys[:-shared])
            if all(other[:shared] == keys[:shared] for other in others) and (
                len(keys) - shared > 1 or keys[-1].isascii()
            ):
                forms.append(keys[shared:])
        if lexicon.spaced:
            if keys[0] in lexicon.setting("articles") and len(keys) > 1:
                forms.append(keys[1:])
            if 1 < len(keys) < 4 and value[0].isupper():
                plain = (
                    k
                    for k in keys
                    if words[k] == 1 and len(k) > 2 and k.isalpha() and (k,) not in lexicon.tags.meanings
                )
                forms += [
                    (key,)
                    for key in plain
                    if key not in lexicon.setting("titles") and lexicon.stem(key) not in self.story
                ]
            return forms
        text = "".join(keys)
        forms += [
            keys_of(text.removesuffix(end))
            for end in lexicon.setting("value_endings")
            if text.endswith(end) and len(text) - len(end) > (not lexicon.ends(end, "colour"))
        ]
        forms = [form for form in forms if len(form) != 1 or form[0] not in self.labels]  # 房车, but 房租
        return [form for form in forms if form and numeral_value("".join(form), lexicon) is None]

    def _root(self, key: str) -> str:
        """One form for paint, painter and painting; photography and photographer."""
        root = self.lexicon.stem(key)
        for ending in self.endings:
            if key.endswith(ending) and len(key) - len(ending) > 2:
                root = key.removesuffix(ending)
        root = root[:3] + root[3:].rstrip("eiy")
        return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root

    def mark(self, draft: Draft) -> None:
        """Tag the sentence again, now with its mentions."""
        pieces = draft.pieces
        claims = self._claims(pieces)
        if self.lexicon.spaced and self._respell(draft, claims):
            claims = self._claims(pieces)
        labels = [at for at, (_, values) in claims.items() if not values]
        draft.tokens = tag(pieces, self.lexicon, claims)
        for token in draft.tokens if labels else ():
            if token.kind == "VALUE" and not token.candidates:
                token.kind = "NOUN"

    def _claims(self, pieces: Pieces) -> Claims:
        claims: Claims = {}
        at = 0
        while at < len(pieces.keys):
            end = at + 1
            for stop, forms in self.forms.matches(pieces.stems, at):
                fitting = [form for form in forms if self._fits(form, pieces, at, stop)]
                if fitting or not forms:
                    claims[at], end = (stop, self._closest(fitting, pieces, at, stop)), stop
                    break
            else:
                if values := self._derived(pieces, at):
                    claims[at] = (end, values)
            at = end
        return claims

    def _closest(self, forms: list[_Form], pieces: Pieces, at: int, end: int) -> tuple[Ref, ...]:
        """Of values that fit equally, the frame decides later; within a category, the spelling."""
        keys, capital = tuple(pieces.keys[at:end]), self._is_capital(pieces, at)
        best = min((form.strength for form in forms), default=LISTED)
        forms = [form for form in forms if form.strength == best]
        exact = {form.value[0] for form in forms if form.keys == keys}
        word = keys[-1].removesuffix("s")
        forms = [
            f
            for f in forms
            if f.keys == keys
            or not exact
            or (f.value[0] not in exact and f.keys[-1].removesuffix("s") == word)
        ]
        if at > 0 and len({form.capital for form in forms}) > 1:
            forms = [form for form in forms if form.capital == capital]
        return tuple(dict.fromkeys(form.value for form in forms))

    def _is_capital(self, pieces: Pieces, at: int) -> bool:
        return pieces.passage.text[pieces.spans[at][0]].isupper()

    def _tag_at(self, pieces: Pieces, at: int) -> str:
        if not 0 <= at < len(pieces.keys):
            return ""
        tags = self.lexicon.tags.meanings.get((pieces.keys[at],))
        return tags.split(":")[0] if tags else "VERB" if pieces.stems[at] in self.lexicon.verbs else "WORD"

    def _fits(self, form: _Form, pieces: Pieces, at: int, end: int) -> bool:
        if not self.lexicon.spaced:
            return form.strength != PART or end - at > 1 or not self._starts_a_word(form, pieces, end)
        same = form.keys == tuple(pieces.keys[at:end])
        capital = self._is_capital(pieces, at)
        if form.frames is not None and at and self._tag_at(pieces, at - 1) == "VERB":
            return pieces.stems[at - 1] in form.frames
        if form.strength == PART and form.capital and not capital and not pieces.keys[at].isdigit():
            return False
        kinds = {self._tag_at(pieces, index) for index in range(at, end)}
        if kinds & {"WORD"} or (end - at > 1 and same):
            return True
        if kinds <= NOUNS | {"VERB"}:
            is_verb = "VERB" in kinds and self._tag_at(pieces, at - 1) not in ("DET", "PREP", "VERB", "BE")
            if form.capital and not capital and is_verb and self._takes_object(pieces, end):
                return False
            return same or not (is_verb and self._takes_object(pieces, end))
        if form.capital and same and at == 0 and self._tag_at(pieces, 0) == "DET":
            return self._tag_at(pieces, 1) not in NOUNS or self.lexicon.ends(pieces.keys[1], "plural", "past")
        return same and (capital or not form.capital)

    def _starts_a_word(self, form: _Form, pieces: Pieces, end: int) -> bool:
        """日 stands for 日语 in 英、法、日, but not in 日记. A colour may go before any noun."""
        if end == len(pieces.keys) or self.lexicon.ends(form.value[1], "colour"):
            return False
        following, lexicon = pieces.keys[end], self.lexicon
        known = (each.matches(pieces.keys, end) for each in (lexicon.tags, lexicon.members, self.forms))
        return following.isalpha() and following not in self.story | self.labels and not any(known)

    def _takes_object(self, pieces: Pieces, end: int) -> bool:
        """Then "paints" is a verb, as in "paints the door", and not the hobby."""
        following = self._tag_at(pieces, end)
        return (
            following == "DET"
            or (following == "WORD" and not self.lexicon.ends(pieces.keys[end], "plural", "adverb"))
            or (following == "WORD" and bool(self.forms.matches(pieces.stems, end)))
        )

    def _derived(self, pieces: Pieces, at: int) -> tuple[Ref, ...]:
        if (
            not self.roots
            or self._tag_at(pieces, at) not in ("WORD", "VERB")
            or pieces.stems[at] in self.story
        ):
            return ()
        values = self.roots.get(self._root(pieces.keys[at]), ())
        if not values or (self._tag_at(pieces, at) == "VERB" and self._takes_object(pieces, at + 1)):
            return ()
        follows_value = at > 0 and any(end == at for end, _ in self.forms.matches(pieces.stems, at - 1))
        return () if follows_value and self._tag_at(pieces, at) == "WORD" else tuple(values)

    def _respell(self, draft: Draft, claims: Claims) -> bool:
        pieces = draft.pieces
        claimed = {index for start, (end, _) in claims.items() for index in range(start, end)}
        changed = False
        for at, key in enumerate(pieces.keys):
            if (
                at in claimed
                or len(key) < 4
                or key[0] not in self.spellings
                or pieces.stems[at] in self.story
            ):
                continue
            proper = self._is_capital(pieces, at)
            if self._tag_at(pieces, at) != "WORD" or not (proper or (len(key) > 4 and len(claims) < 2)):
                continue
            if right := self._correction(key):
                start, end = pieces.spans[at]
                self.typos.append(
                    (draft.passage.line, pieces.passage.text[start:end], self.spellings[key[0]][right])
                )
                pieces.keys[at], pieces.stems[at], changed = right, self.lexicon.stem(right), True
        return changed

    def _correction(self, key: str) -> str | None:
        if key not in self.corrections:
            known = self.spellings[key[0]]
            slips = 1 if len(key) < 9 else 2
            near = [
                word
                for word in known
                if abs(len(word) - len(key)) <= slips and len(set(word) ^ set(key)) <= 2 * slips
            ]
            if near and key not in known and (self.lexicon.stem(key),) not in self.lexicon.members.meanings:
                from rapidfuzz.distance import OSA

                near = [word for word in near if OSA.distance(word, key) <= slips]
            else:
                near = []
            self.corrections[key] = near[0] if len(near) == 1 else None
        return self.corrections[key]

    def typo_warnings(self) -> list[str]:
        code = self.lexicon.code
        return [
            say(code, "typo", line=line, word=word, value=value)
            for line, word, value in dict.fromkeys(self.typos)
        ]
