"""Finds the values that no list names, by the slots in which the clues use them.

The text is surveyed for *sightings*. Those of one value make a *candidate*, candidates are sorted into
*groups*, and a group with enough support becomes a category or completes a list.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Kind, Vocabulary
from cluegrid.reading.stock.candidates import Candidate
from cluegrid.reading.stock.chinese_slots import survey_chinese, survey_with_dictionary
from cluegrid.reading.stock.english_slots import survey_english
from cluegrid.reading.stock.groups import Group
from cluegrid.reading.stock.harvest import Harvest, harvest_of
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.scales import scale_of
from cluegrid.reading.stock.sightings import SUBJECT, Survey, slot_words
from cluegrid.reading.stock.traits import described
from cluegrid.reading.text.layout import Passage

Surveyor = Callable[[Inventory, list[Passage], Vocabulary], Survey]
# A later surveyor is slower, and is tried only if the one before leaves a category short.
_SURVEYORS: dict[str, tuple[Surveyor, ...]] = {
    "en": (survey_english,),
    "zh": (survey_chinese, survey_with_dictionary),
}
_MOST_SENTENCES = 300


def fill_from_slots(inventory: Inventory, passages: list[Passage], vocabulary: Vocabulary) -> Inventory:
    """The inventory with its short lists completed, and the categories that only the clues name."""
    listings = inventory.listings
    labelled = sum(bool(listing.label) for listing in listings)
    if labelled > 1:
        return inventory
    prose = [passage for passage in passages if not passage.override][:_MOST_SENTENCES]
    varieties = sum(len(slot_words(vocabulary).patterns["varied"].findall(each.folded)) for each in prose)
    if sum(not listing.guessed for listing in listings) > max(2, varieties):
        return inventory
    if labelled == len(listings) == 1 and len(listings[0].values) >= inventory.size and not varieties:
        return inventory
    best, announced = Harvest(inventory.size, []), set[str]()
    for surveyor in _SURVEYORS.get(vocabulary.code, ()):
        survey = replace(surveyor(inventory, prose, vocabulary), varieties=varieties)
        harvest, announced = harvest_of(inventory, survey, vocabulary), survey.announced
        best = harvest if harvest.groups and harvest.worth >= best.worth else best
        if not harvest.gaps:
            break
    return _filled(inventory, best, announced, vocabulary)


def _filled(inventory: Inventory, harvest: Harvest, announced: set[str], vocabulary: Vocabulary) -> Inventory:
    groups = [group for group in harvest.groups if group.members]
    if not groups:
        return inventory
    listings, doubts = list(inventory.listings), list(inventory.doubts)
    has_first_names = any(group.shape == "name" for group in harvest.groups)
    for group in sorted(groups, key=lambda group: min(member.rank for member in group.members)):
        group.members.sort(key=lambda member: member.rank)
        listing = group.listing or _empty_listing(group, has_first_names, vocabulary)
        listing = _with_members(listing, group)
        listing.frames = listing.frames | _frames(group, announced, vocabulary)
        if len(listing.values) > harvest.size:
            doubts.append(say(vocabulary.code, "too_many_values", values=listing.values, size=harvest.size))
            del listing.values[harvest.size :]
        if group.shape == "figure" and not group.listing:  # "7 years" and "9-year-old" are of one scale
            keys = [member.key for member in group.members[: harvest.size]]
            listing.scale = scale_of(listing.values, vocabulary) or scale_of(keys, vocabulary)
            _add_bare_numbers(listing, harvest.size)
        listing = described(listing, vocabulary)
        if group.listing:
            listings[listings.index(group.listing)] = listing
        else:
            taken = {other.name for other in listings}
            listing.name = next(
                (name for name in _names(group, listing, vocabulary) if name not in taken), ""
            )
            listings.append(listing)
    return replace(inventory, size=harvest.size, listings=listings, doubts=doubts)


def _add_bare_numbers(listing: Listing, size: int) -> None:
    """Where some are never named there is no scale, and "is 75" can only name the 75-year-old."""
    for value in listing.values if len(listing.values) < size else ():
        if number := re.match(r"\d\d+(?=\D)", value):
            listing.aliases.setdefault(value, []).append(number[0])


def _empty_listing(group: Group, has_first_names: bool, vocabulary: Vocabulary) -> Listing:
    listing = Listing("", [], group.members[0].sightings[0].line, kind=_kind(group, vocabulary))
    if group.shape in ("name", "surname"):
        listing.people, listing.is_surname = "name", group.shape == "surname" and has_first_names
    elif not listing.kind and group.frames == {SUBJECT}:
        listing.people = "role"
    return listing


def _kind(group: Group, vocabulary: Vocabulary) -> Kind | None:
    if group.shape in ("name", "surname"):
        return next((kind for kind in vocabulary.kinds if kind.people == "name"), None)
    verbs = group.frames - slot_words(vocabulary).vague
    framed = [kind for kind in vocabulary.kinds if kind.frames & verbs]
    return group.kind or (framed[0] if len(framed) == 1 else None)


def _with_members(old: Listing, group: Group) -> Listing:
    listing = replace(old, values=[*old.values], aliases=dict(old.aliases), sexes=dict(old.sexes))
    listing.scale, listing.guessed = None, True
    for member in group.members:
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
    for sighting in sorted(member.sightings, key=lambda each: each.opens):
        is_lower = sighting.opens and group.capitals is False
        by_key.setdefault(sighting.key, sighting.text.lower() if is_lower else sighting.text)
    titles = list(dict.fromkeys(sighting.title for sighting in member.sightings if sighting.title))
    return [*by_key.values(), *titles] if is_surname else [*titles, *by_key.values()]


def _frame_uses(group: Group) -> Counter[str]:
    frames = (frame for member in group.members for frame in sorted(member.frames))
    return Counter() if group.shape else Counter(frame for frame in frames if frame[0] not in "<-")


def _frames(group: Group, announced: set[str], vocabulary: Vocabulary) -> set[str]:
    """A word seen with one value alone is no frame, unless the story uses it: it may mean anything."""
    stems = {frame.lstrip("_"): uses for frame, uses in _frame_uses(group).items()}
    return {stem for stem, uses in stems.items() if uses > 1 or stem in announced} - set(vocabulary.functions)


def _names(group: Group, listing: Listing, vocabulary: Vocabulary) -> list[str]:
    """Its kind or its unit, then the noun and the verb of its frame, as they are written."""
    words, uses = slot_words(vocabulary), _frame_uses(group)
    sightings = [each for member in group.members for each in member.sightings]
    written = {stem: word for each in reversed(sightings) for stem, word in each.words.items()}
    frames = sorted(uses, key=lambda frame: (frame in words.vague, frame[0] != "_", -uses[frame]))
    stems = [sightings[0].unit, *(frame.lstrip("_") for frame in frames)]
    return [
        *(words.keys["surname"] if listing.is_surname else ()),
        *([listing.kind.name] if listing.kind else ()),
        *(written.get(stem, stem) for stem in stems if stem and stem not in vocabulary.functions),
    ]
