"""Finds the values that no list names, by the slots in which the clues use them.

The text is surveyed for sightings, these are gathered into candidates and the candidates into groups; a group
with enough support becomes a category, or completes a list.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Kind, Vocabulary
from cluegrid.reading.stock.candidates import Candidate, candidates_of
from cluegrid.reading.stock.chinese_slots import survey_chinese, survey_with_dictionary
from cluegrid.reading.stock.describing import described
from cluegrid.reading.stock.english_slots import survey_english
from cluegrid.reading.stock.grouping import Group, Grouping, capitals, is_known
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.names import looks_like_name
from cluegrid.reading.stock.sightings import SUBJECT, Survey, slot_words
from cluegrid.reading.text.layout import Passage

Surveyor = Callable[[Inventory, list[Passage], Vocabulary], Survey]
# A later surveyor is slower, and is tried only if the one before leaves a category short.
_SURVEYORS: dict[str, tuple[Surveyor, ...]] = {
    "en": (survey_english,),
    "zh": (survey_chinese, survey_with_dictionary),
}
_MOST_SENTENCES = 300
_MOST_CANDIDATES = 300


@dataclass
class _Harvest:
    size: int
    groups: list[Group]

    @property
    def gaps(self) -> int:
        return sum(abs(self.size - len(group)) for group in self.groups)

    @property
    def worth(self) -> int:
        return sum(min(len(group), self.size) for group in self.groups) - self.gaps


def fill_from_slots(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Inventory:
    """The inventory with its short lists completed, and the categories that only the clues name."""
    listings = inventory.listings
    labelled = sum(bool(listing.label) for listing in listings)
    are_whole = all(len(listing.values) >= inventory.size for listing in listings)
    if labelled > 1 or (listings and are_whole and labelled == len(listings)):
        return inventory
    prose = [passage for passage in passages if not passage.override][:_MOST_SENTENCES]
    best = _Harvest(inventory.size, [])
    for surveyor in _SURVEYORS.get(vocabulary.code, ()):
        harvest = _harvest(inventory, surveyor(inventory, prose, vocabulary), vocabulary)
        best = harvest if harvest.groups and harvest.worth >= best.worth else best
        if not harvest.gaps:
            break
    return _filled(inventory, best, vocabulary) if any(group.members for group in best.groups) else inventory


def _harvest(inventory: Inventory, survey: Survey, vocabulary: Vocabulary) -> _Harvest:
    candidates = candidates_of(survey.sightings, vocabulary)[:_MOST_CANDIDATES]

    def grouping_for(size: int) -> Grouping:
        grouping = Grouping(candidates, inventory.listings, survey.sightings, vocabulary)
        grouping.size = size
        grouping.join_by_firm_frames()
        return grouping

    size = inventory.size or _size(grouping_for(0).groups, survey.counts)
    if size < 2:
        return _Harvest(0, [])
    grouping = grouping_for(size)
    grouping.join_by_vague_frames()
    groups = [part for group in grouping.groups for part in _trimmed(group, size, vocabulary)]
    kept = [group for group in groups if _is_supported(group, size, inventory, survey, vocabulary)]
    strays = [group for group in groups if group not in kept and not group.shape]
    _place_by_elimination(strays, kept, size, may_found=not inventory.listings)
    return _Harvest(size, kept)


def _size(groups: list[Group], counts: list[int]) -> int:
    """The stated count that most groups come up to; else the size of the largest, if another agrees."""
    sizes = Counter(len(group) for group in groups if len(group) > 1 and group.is_anchored)
    largest = max(sizes, default=0)
    if counts and largest <= 2 * max(counts):
        return max(counts, key=lambda size: (sizes[size] + sizes[size - 1], size >= largest, counts.count(size)))
    sizes = sizes or Counter(len(group) for group in groups if len(group) > 1)
    largest = max(sizes, default=0)
    return largest if sizes[largest] > 1 or len(sizes) == 1 else 0


def _trimmed(group: Group, size: int, vocabulary: Vocabulary) -> list[Group]:
    """An overflowing group without its doubtful members, or as first names and surnames."""
    if len(group) <= size or not group.members:
        return [group]
    room = size - len(group) + len(group.members)
    if group.shape == "name" and not group.listing:
        first = [each for each in group.members if looks_like_name(each.sightings[0].text, vocabulary)]
        rest = [each for each in group.members if each not in first]
        if len(first) <= size and 1 < len(rest) <= size < len(group) - 1:
            return [replace(group, members=first), replace(group, members=rest, shape="surname")]
    tests: list[Callable[[Candidate], bool]] = [
        lambda member: member.in_clue,
        lambda member: member.kind is not None and member.kind is group.kind,
        lambda member: member.kind is not None or is_known(member),
        lambda member: len(member.sightings) > 1 or member.kind is not None,
        lambda member: looks_like_name(member.sightings[0].text, vocabulary),
    ]
    for test in tests:
        if len(kept := [member for member in group.members if test(member)]) == room:
            return [replace(group, members=kept)]
    return [replace(group, members=[]) if group.listing else group]


def _is_supported(group: Group, size: int, inventory: Inventory, survey: Survey, vocabulary: Vocabulary) -> bool:
    """Beside listed categories it takes more, since what is left over there is mostly scenery."""
    if group.listing:
        return True
    if len(group) < 2 or not any(member.in_clue for member in group.members):
        return False
    firm = {frame.lstrip("_") for frame in group.shared_frames - slot_words(vocabulary).vague}
    is_announced = bool((firm | (group.kind.cues if group.kind else set())) & survey.announced)
    is_sorted = bool(group.kind or group.shape)
    if len(group) > size:
        return not inventory.listings and (is_sorted or is_announced)
    if group.shape == "figure":
        return len(group) == size or len(group) >= max(3, size - 2)
    if not (is_sorted or firm):
        return _is_plain_set(group.members, size, is_alone=not inventory.listings)
    if inventory.listings:
        return len(group) >= size - 1 if is_sorted or is_announced else len(group) >= max(3, size - 1)
    return len(group) >= size - 2 or is_sorted or is_announced


def _is_plain_set(members: list[Candidate], size: int, is_alone: bool) -> bool:
    """Whether words that share no telling frame can be a category: the clues must treat them as known."""
    if any(not member.frames or member.only_in_story for member in members):
        return False
    if is_alone:
        return len(members) == size and (not _are_subjects(members) or all(map(is_known, members)))
    recurring = sum(sum(each.standing == "clue" for each in member.sightings) > 1 for member in members)
    return len(members) >= max(3, size - 1) and all(map(is_known, members)) and recurring > 0


def _place_by_elimination(strays: list[Group], kept: list[Group], size: int, may_found: bool) -> None:
    """Values with no telling frame go where there is just room for them, or make a category of their own."""
    for is_capitalised in (False, True):
        alike = [group for group in strays if bool(capitals(group)) == is_capitalised]
        short = [g for g in kept if len(g) < size and g.shape != "figure" and capitals(g) in (None, is_capitalised)]
        everyone = [member for group in alike for member in group.members if member.frames]
        known = [member for member in everyone if is_known(member)]
        offered = [member for member in everyone if any(each.standing == "offer" for each in member.sightings)]
        for members in (everyone, known, offered):
            homes = [g for g in short if len(g) + len(members) == size and (not g.shape or _are_subjects(members))]
            if len(homes) == 1 and (len(short) == 1 or len(members) > 1):
                homes[0].members += members
                break
            if may_found and members is everyone and _is_plain_set(members, size, is_alone=True):
                kept.append(Group(members, {frame for member in members for frame in member.frames}))
                break


def _are_subjects(members: list[Candidate]) -> bool:
    return all(SUBJECT in member.frames for member in members)


def _filled(inventory: Inventory, harvest: _Harvest, vocabulary: Vocabulary) -> Inventory:
    listings, doubts = list(inventory.listings), list(inventory.doubts)
    has_first_names = any(group.shape == "name" for group in harvest.groups)
    groups = [group for group in harvest.groups if group.members]
    for group in sorted(groups, key=lambda group: min(member.rank for member in group.members)):
        listing = _listing(group, has_first_names, vocabulary)
        if len(listing.values) > harvest.size:
            doubts.append(say(vocabulary.code, "too_many_values", values=listing.values, size=harvest.size))
            del listing.values[harvest.size :]
        listing = described(listing, vocabulary)
        if group.listing:
            listings[listings.index(group.listing)] = listing
        else:
            listing.name = _name(group, listing, listings, vocabulary)
            listings.append(listing)
    return replace(inventory, size=harvest.size, listings=listings, doubts=doubts)


def _listing(group: Group, has_first_names: bool, vocabulary: Vocabulary) -> Listing:
    members = sorted(group.members, key=lambda member: member.rank)
    old = group.listing or Listing("", [], members[0].sightings[0].line, kind=_kind(group, vocabulary))
    frames = {frame.lstrip("_") for frame in group.frames if frame[0] not in "<-"}
    listing = replace(old, values=[*old.values], aliases=dict(old.aliases), sexes=dict(old.sexes), scale=None)
    listing.frames = old.frames | {frame for frame in frames if frame not in vocabulary.functions or frame == "have"}
    listing.guessed = True
    if group.shape in ("name", "surname"):
        listing.people = "name"
        listing.is_surname |= group.shape == "surname" and has_first_names
    elif not listing.kind and not group.listing and _are_subjects(members) and not group.frames - {SUBJECT}:
        listing.people = "role"
    for member in members:
        value, *others = _spellings(member, group, listing.is_surname)
        listing.values.append(value)
        if others:
            listing.aliases[value] = others
        if sex := next((each.sex for each in member.sightings if each.sex), None):
            listing.sexes[value] = sex
    return listing


def _spellings(member: Candidate, group: Group, is_surname: bool) -> list[str]:
    """The value, then its other forms. A capital that only opened a sentence is dropped."""
    by_key: dict[str, str] = {}
    for sighting in sorted(member.sightings, key=lambda each: each.opens and each.text[0].isupper()):
        is_lower = sighting.opens and capitals(group) is False and sighting.text.isascii()
        by_key.setdefault(sighting.key, sighting.text.lower() if is_lower else sighting.text)
    titles = list(dict.fromkeys(sighting.title for sighting in member.sightings if sighting.title))
    return [*by_key.values(), *titles] if is_surname else [*titles, *by_key.values()]


def _kind(group: Group, vocabulary: Vocabulary) -> Kind | None:
    if group.shape:
        return next((kind for kind in vocabulary.kinds if kind.people == "name" and group.shape != "figure"), None)
    verbs = group.frames - slot_words(vocabulary).vague
    framed = [kind for kind in vocabulary.kinds if kind.frames & verbs]
    return group.kind or (framed[0] if len(framed) == 1 else None)


def _name(group: Group, listing: Listing, others: list[Listing], vocabulary: Vocabulary) -> str:
    """Its kind, else the noun or the verb of its frame; and unlike any other."""
    uses = Counter(frame for member in group.members for frame in sorted(member.frames) if frame[0] not in "<-")
    frames = sorted(uses, key=lambda frame: (frame in slot_words(vocabulary).vague, frame[0] != "_", -uses[frame]))
    words = {each.unit for member in group.members for each in member.sightings if each.unit}
    names = [
        *(slot_words(vocabulary).keys["surname"] if listing.is_surname else ()),
        *([listing.kind.name] if listing.kind else []),
        *sorted(words),
        *(group_word for frame in frames if (group_word := _written(frame, group)) not in vocabulary.functions),
        say(vocabulary.code, "category_number", number=len(others) + 1),
    ]
    taken = {other.name for other in others} | {"position"}
    return next((name for name in names if name not in taken), f"{names[-1]}'")


def _written(frame: str, group: Group) -> str:
    """A frame is a stem, which may be no word."""
    stem = frame.lstrip("_")
    return next((s.words[stem] for member in group.members for s in member.sightings if stem in s.words), stem)
