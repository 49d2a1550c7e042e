"""Finds the words that name a puzzle's values."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cluegrid.language.vocabulary import entries
from cluegrid.model.category import Ref
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.stock.inventory import Listing
from cluegrid.reading.words import Word, phrase_words

Manner = Literal["whole", "form", "framed", "part", "typo", "deed"]
_NEAR = 4  # words on either side in which a frame tells two categories apart
_SHORTEST_TYPO = 5


@dataclass(frozen=True, slots=True)
class Mention:
    first: int
    end: int
    value: Ref
    listing: Listing
    manner: Manner


@dataclass(frozen=True, slots=True)
class _Form:
    stems: tuple[str, ...]
    value: Ref
    listing: Listing
    manner: Manner
    capital: bool


class Finder:
    """`story` has the stems that the text uses for something else, which are no part or slip of a value."""

    def __init__(self, scene: Scene, closed: frozenset[str], story: set[str]) -> None:
        self.scene = scene
        self.closed = closed
        self.story = story
        self.forms: dict[str, list[_Form]] = {}
        self.spellings: dict[str, _Form] = {}
        self.settings = scene.settings
        spelt = {
            (listing, value): phrase_words(value, scene.vocabulary)
            for listing in scene.inventory.listings
            for value in listing.values
        }
        for (listing, value), words in spelt.items():
            self._add(words, listing, value, "whole")
        shared = Counter(stem for words in spelt.values() for stem in {word.stem for word in words})
        for (listing, value), words in spelt.items():
            for other, manner in self._other_forms(listing, value, words, shared):
                self._add(other, listing, value, manner)

    def _add(self, words: list[Word], listing: Listing, value: str, manner: Manner) -> None:
        stems = tuple(word.stem for word in words)
        is_scale = (
            listing.scale
            and listing.scale.form in ("cardinal", "ordinal")
            and len(listing.values) == self.scene.size
        )
        if not stems or (is_scale and len(stems) == 1):
            return  # a bare number is read as a figure
        is_surname = listing.people == "name" and bool(self.settings["before_surname"])
        ref, rivals = self.scene.refs[listing.name, value], self.forms.setdefault(stems[0], [])
        if not any(
            form.stems == stems
            and (form.value == ref or (form.manner == "whole" != manner and not is_surname))
            for form in rivals
        ):
            rivals.append(_Form(stems, ref, listing, manner, words[0].capital))
            if len(words) == 1 and manner == "whole":
                self.spellings[words[0].key] = rivals[-1]

    def _other_forms(
        self, listing: Listing, value: str, words: list[Word], shared: Counter[str]
    ) -> Iterator[tuple[list[Word], Manner]]:
        vocabulary = self.scene.vocabulary
        for alias in listing.aliases.get(value, ()):
            yield phrase_words(alias, vocabulary), "form"
        if not words:  # a sign such as "-", which only an alias or a formal line can name
            return
        for kind, forms in vocabulary.members.get(vocabulary.joined(word.stem for word in words), ()):
            if kind is listing.kind or listing.kind is None or not kind.people:
                self.scene.frames[listing.name] |= kind.frames if kind.framed else set()
                yield from (
                    (phrase_words(form, vocabulary), "framed" if kind.framed else "form") for form in forms
                )
        if listing.scale:
            return
        if vocabulary.spaced and len(words) == 1:
            yield from ((phrase_words(form, vocabulary), "form") for form in self._doer_and_deed(words[0]))
            yield from (
                (phrase_words(form, vocabulary), manner) for form, manner in self._derived(listing, words[0])
            )
        elif vocabulary.spaced:
            yield phrase_words("".join(word.key for word in words), vocabulary), "form"
            if words[0].key in entries(self.settings["person_before"]):
                yield words[1:], "form"
            is_short_for = words[0].capital or not listing.label  # a labelled list is quoted in full
            own = [
                each for each in words if is_short_for and shared[each.stem] == 1 and self._is_telling(each)
            ]
            yield from (([word], "part") for word in own)
        else:
            yield from ((part, "form") for part in self._without_common_ends(listing, value, words))

    def _doer_and_deed(self, word: Word) -> list[str]:
        """Baker and bakes; painting and painter."""
        key, verbs = word.key, self.scene.stems("having")
        if word.capital and not key.endswith("ing"):
            return []
        if key.endswith("ing") and len(key) > 5:
            return [key[:-3] + ending for ending in entries(self.settings["agent_endings"])[:1]]
        is_doer = key.endswith(tuple(entries(self.settings["agent_endings"])))
        return [
            base for base in (key[:-1], key[:-2]) if is_doer and self.scene.vocabulary.stem(base) in verbs
        ][:1]

    def _derived(self, listing: Listing, word: Word) -> Iterator[tuple[str, Manner]]:
        """Magician from magic, pianist from piano; and to juggle, from juggler."""
        key = word.key
        for pair in entries(self.settings["verbs_of_things"]):
            verb, _, things = pair.partition(">")
            if key in things.split("|") and listing.kind and listing.kind.name == "vehicle":
                yield verb, "deed"
        if word.capital or len(key) < 5:
            return
        if listing.people == "role" and key.endswith(("er", "or")):
            yield from ((base, "deed") for base in (key[:-1], key[:-2]))
        elif not listing.people:
            roots = {key, key.rstrip("aeoy"), key.removesuffix("s")}
            yield from (
                (root + ending, "form") for root in roots for ending in entries(self.settings["doer_endings"])
            )

    def _without_common_ends(self, listing: Listing, value: str, words: list[Word]) -> Iterator[list[Word]]:
        """红 for 红色, and 上海 for 上海人, where the category's values all end so; 灯光 for 管灯光."""
        for length in (1, 2):
            ending = value[-length:]
            is_common = 2 * sum(other.endswith(ending) for other in listing.values) > len(listing.values)
            is_number = all(word.key in self.scene.vocabulary.cardinals for word in words[:-length])
            if not is_number and (is_common or ending in entries(self.settings.get("loose_endings", ""))):
                yield words[:-length]
        is_deed = all(other[0] == value[0] for other in listing.values) and value[0] in self.scene.stems(
            "having"
        )
        if is_deed and len(words) > 2:
            yield words[1:]

    def _is_telling(self, word: Word) -> bool:
        is_known = (
            word.key in self.closed or word.stem in self.story or word.stem in self.scene.stems("titles")
        )
        is_common = word.stem in self.scene.stems("places") or word.stem in self.scene.stems("having")
        return word.key.isalpha() and len(word.key) > 2 and not is_known and not is_common

    def mentions(self, words: list[Word], has_capitals: bool) -> list[Mention]:
        """None lies within another. Those that overlap or coincide are rivals."""
        found: list[Mention] = []
        stems, reach = [self._stem(word) for word in words], 0
        for at, word in enumerate(words):
            here = [
                m
                for form in self.forms.get(stems[at], ())
                if (m := self._match(form, words, stems, at, has_capitals))
            ]
            if not here and at >= reach and (slip := self._slip(word)):
                here = [Mention(at, at + 1, slip.value, slip.listing, "typo")]
            end = max((mention.end for mention in here), default=0)
            if end > reach:
                reach = end
                found += self._likeliest([mention for mention in here if mention.end == end], words)
        return found

    def _stem(self, word: Word) -> str:
        """ "Rose" is one of the roses before it is the past of "rise"."""
        vocabulary = self.scene.vocabulary
        if (
            word.key in vocabulary.bases
            and not (word.capital and word.stem in self.forms)
            and (regular := vocabulary.stem(word.key + "s")) in self.forms
        ):
            return regular
        return word.stem

    def _match(
        self, form: _Form, words: list[Word], stems: list[str], at: int, has_capitals: bool
    ) -> Mention | None:
        end = at + 1
        for stem in form.stems[1:]:
            end += stems[end : end + 1] == ["."]
            if stems[end : end + 1] != [stem]:
                return None
            end += 1
        word = words[at]
        is_common = end == at + 1 and (word.key in self.closed or form.manner == "part" or len(word.key) == 1)
        if is_common and form.capital and has_capitals and not word.capital:
            return None
        is_inflected = end == at + 1 and form.manner == "whole" and word.key not in self.spellings
        if is_inflected and word.stem in self.scene.stems("places") and word.key == word.stem:
            return None  # a row is not rowing
        if form.manner == "framed" and self._distance_to_frame(form.listing, words, at, end) > 1:
            return None
        return Mention(at, end, form.value, form.listing, form.manner)

    def _slip(self, word: Word) -> _Form | None:
        if len(word.key) < _SHORTEST_TYPO or word.key in self.closed or not self._is_telling(word):
            return None
        near = [key for key in self.spellings if key[0] == word.key[0] and abs(len(key) - len(word.key)) < 2]
        near = [
            key for key in near if len(key) >= _SHORTEST_TYPO and self.spellings[key].capital <= word.capital
        ]
        if not near or self.scene.vocabulary.joined([word.stem]) in self.scene.vocabulary.members:
            return None
        from rapidfuzz.distance import OSA

        close = [key for key in near if OSA.distance(key, word.key, score_cutoff=1) <= 1]
        return self.spellings[close[0]] if len(close) == 1 else None

    def _likeliest(self, rivals: list[Mention], words: list[Word]) -> list[Mention]:
        """A word that is in two categories goes to the one whose frame is nearest."""
        if len(rivals) < 2:
            return rivals
        if len({mention.manner for mention in rivals}) > 1 and self.settings["before_surname"]:
            is_surname = words[rivals[0].first - 1].key == self.settings["before_surname"]
            rivals = [each for each in rivals if (each.manner != "whole") == is_surname] or rivals
        kind = rivals[0].listing.kind
        if (
            kind
            and not kind.people
            and self.scene.vocabulary.spaced
            and all(each.listing.kind is kind for each in rivals)
        ):
            rivals = self._introduced_so(rivals, words)
        distances = [self._distance_to_frame(m.listing, words, m.first, m.end, rivals) for m in rivals]
        if (
            min(distances) > _NEAR
        ):  # standing alone, a name is of the first list; as a relative's, of the second
            named = [mention for mention in rivals if mention.listing.people == "name"]
            before = " ".join(word.key for word in words[max(0, rivals[0].first - 2) : rivals[0].first])
            is_kin = before in entries(self.settings.get("before_kin", ""))
            spelt = [mention for mention in rivals if self._is_spelt_out(mention, words)]
            return (named[1:] or rivals) if is_kin else named[:1] or spelt or rivals
        return [
            mention for mention, distance in zip(rivals, distances, strict=True) if distance == min(distances)
        ]

    def _introduced_so(self, rivals: list[Mention], words: list[Word]) -> list[Mention]:
        """Lists of one kind have the same frames, so only their own introductions tell them apart."""
        first, end = rivals[0].first, rivals[0].end
        before = [
            word
            for word in words[max(0, first - 2) : first]
            if word.key not in self.closed or word.stem == "have"
        ]
        for word in (*words[end : end + 1], *before[-1:]):
            stem = "have" if word.stem == "own" else word.stem
            if len(cued := [each for each in rivals if stem in each.listing.lead]) == 1:
                return cued
        return rivals

    def _is_spelt_out(self, mention: Mention, words: list[Word]) -> bool:
        said = self.scene.vocabulary.joined(word.key for word in words[mention.first : mention.end])
        return said == self.scene.grid.qualified(mention.value)[1].lower()

    def _distance_to_frame(
        self, listing: Listing, words: list[Word], first: int, end: int, rivals: list[Mention] | None = None
    ) -> float:
        others = [
            self.scene.frames[rival.listing.name] for rival in rivals or () if rival.listing is not listing
        ]
        frames = self.scene.frames[listing.name].difference(*others, self.settings.get("naming", "").split())

        longest = 1 if self.scene.vocabulary.spaced else 3
        reach = _NEAR * longest
        for distance in range(reach):
            for length in range(1, longest + 1):
                after = "".join(word.stem for word in words[end + distance : end + distance + length])
                before = words[max(0, first - distance - length) : max(0, first - distance)]
                if after in frames:
                    return distance / longest
                if "".join(word.stem for word in before) in frames:
                    return (distance + 0.5) / longest
        return _NEAR + 1
