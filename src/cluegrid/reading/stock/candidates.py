"""Candidates: the sightings of one value taken together, and what they say of its sort."""

from collections import Counter
from dataclasses import dataclass, field, replace

from cluegrid.language.vocabulary import Kind, Vocabulary
from cluegrid.reading.stock.names import looks_like_name
from cluegrid.reading.stock.sightings import SUBJECT, Shape, Sighting, slot_words


@dataclass(eq=False)
class Candidate:
    key: str
    rank: int  # in the order of the text
    sightings: list[Sighting]
    frames: set[str] = field(default_factory=set)
    shape: Shape = ""
    kind: Kind | None = None
    looks_like_name: bool = False

    @property
    def is_known(self) -> bool:
        """Whether the text takes it that the reader has met it."""
        return len(self.sightings) > 1 or self.sightings[0].definite

    @property
    def in_clue(self) -> bool:
        return any(sighting.standing == "clue" for sighting in self.sightings)

    @property
    def only_in_story(self) -> bool:
        return all(sighting.standing == "story" for sighting in self.sightings)

    @property
    def is_capitalised(self) -> bool:
        return all(sighting.text[0].isupper() for sighting in self.sightings) and (
            self.shape in ("name", "surname") or not all(sighting.opens for sighting in self.sightings)
        )


def candidates_of(sightings: list[Sighting], vocabulary: Vocabulary) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for sighting in _with_full_names_split(sightings, vocabulary):
        if sighting.beside and sighting.frames <= {SUBJECT} and not sighting.shape:
            sighting.frames = set(sighting.beside.frames)
        if not sighting.listing:
            key = _shared_key(sighting, vocabulary)
            candidate = found.setdefault(key, Candidate(key, len(found), []))
            candidate.sightings.append(sighting)
            candidate.frames |= sighting.frames
    for candidate in found.values():
        text = candidate.sightings[0].text
        candidate.looks_like_name = (
            looks_like_name(text, vocabulary) and text.lower() not in vocabulary.sequences
        )
        candidate.shape = _shape(candidate, vocabulary)
        candidate.kind = None if candidate.shape else _kind(candidate, vocabulary)
    return list(found.values())


def _shared_key(sighting: Sighting, vocabulary: Vocabulary) -> str:
    """The same for all the forms of an everyday value: Dane, Danish."""
    members = vocabulary.members.get(sighting.key, [])
    if len(members) != 1 or sighting.shape == "surname":
        return sighting.key
    return vocabulary.stemmed(members[0][1][0])


def _with_full_names_split(sightings: list[Sighting], vocabulary: Vocabulary) -> list[Sighting]:
    """Beside surnames that stand alone, Carol Denning is two values."""
    if not any(sighting.title for sighting in sightings):
        return sightings
    names = {sighting.key for sighting in sightings if sighting.shape == "name"}
    pairs = {name for name in names if " " in name}
    singles, split = names - pairs, []
    for sighting in sightings:
        texts, keys = sighting.text.split(), sighting.key.split()
        is_pair = sighting.shape == "name" and not sighting.listing and len(texts) == len(keys) == 2
        if is_pair and (looks_like_name(texts[0], vocabulary) or len(pairs) < len(singles)):
            split.append(replace(sighting, text=texts[0], key=keys[0]))
            split.append(replace(sighting, text=texts[1], key=keys[1], shape="surname"))
        else:
            split.append(sighting)
    return split


def _shape(candidate: Candidate, vocabulary: Vocabulary) -> Shape:
    shapes = Counter(sighting.shape for sighting in candidate.sightings)
    first = candidate.sightings[0]
    if shapes["surname"] or shapes["figure"]:
        return "surname" if shapes["surname"] else "figure"
    is_everyday = first.key in vocabulary.members
    if vocabulary.spaced:
        is_familiar = candidate.looks_like_name and all(
            each.text[0].isupper() for each in candidate.sightings
        )
        is_thing = is_everyday or any(frame[0] == "_" for frame in candidate.frames)
        is_name = (is_familiar and not is_thing) or (shapes["name"] > 0 and is_familiar)
        return "name" if is_name or (shapes["name"] >= shapes[""] and not is_everyday) else ""
    verbs = {frame for frame in candidate.frames - slot_words(vocabulary).vague if frame[0] not in "_-"}
    is_familiar = candidate.looks_like_name and candidate.frames == {SUBJECT} and not is_everyday
    return "name" if (shapes["name"] or is_familiar) and not verbs else ""


def _kind(candidate: Candidate, vocabulary: Vocabulary) -> Kind | None:
    """The frame outweighs the word list: the orange that is drunk is no colour."""
    listed = [kind for each in candidate.sightings for kind, _ in vocabulary.members.get(each.key, ())]
    verbs = {frame for frame in candidate.frames - slot_words(vocabulary).vague if frame[0] not in "_-"}
    nouns = {frame[1:] for frame in candidate.frames if frame[0] in "_-"}
    framed = [
        kind for kind in vocabulary.kinds if kind.frames & verbs or (kind.cues & nouns and not kind.people)
    ]
    if agreed := [kind for kind in listed if kind in framed]:
        return agreed[0]
    if not listed:
        return None
    if listed[0].people and SUBJECT in candidate.frames:
        return listed[0]
    if framed and not nouns and not listed[0].people:
        return None
    return next((kind for kind in listed if kind.stands_alone == bool(nouns)), listed[0])
