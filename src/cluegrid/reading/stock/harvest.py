"""Decides the size, and which groups of candidates have enough support to be categories."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.candidates import Candidate, candidates_of
from cluegrid.reading.stock.groups import Group
from cluegrid.reading.stock.inventory import Inventory
from cluegrid.reading.stock.sightings import SUBJECT, Survey, slot_words
from cluegrid.reading.stock.sorter import Grouping

_MOST_CANDIDATES = 300


@dataclass
class Harvest:
    size: int
    groups: list[Group]

    @property
    def gaps(self) -> int:
        return sum(abs(self.size - len(group)) for group in self.groups)

    @property
    def worth(self) -> int:
        return sum(min(len(group), self.size) for group in self.groups) - self.gaps


def harvest_of(inventory: Inventory, survey: Survey, vocabulary: Vocabulary) -> Harvest:
    for sighting in survey.sightings:
        if sighting.speaks and inventory.listings:  # those who guess at a listed puzzle are no part of it
            sighting.standing = "story"
    candidates = candidates_of(survey.sightings, vocabulary)[:_MOST_CANDIDATES]

    def grouping_for(size: int) -> Grouping:
        grouping = Grouping(candidates, inventory.listings, survey.sightings, size, vocabulary)
        grouping.join_by_firm_frames()
        return grouping

    size = inventory.size or _size(grouping_for(0).groups, survey.counts)
    if size < 2:
        return Harvest(0, [])
    grouping = grouping_for(size)
    grouping.join_by_vague_frames()
    sieve = _Sieve(size, bool(inventory.listings), survey, vocabulary)
    groups = [_trimmed(group, size) for group in grouping.groups]
    kept = [group for group in groups if group.listing or sieve.supports(group)]
    sieve.place_by_elimination([group for group in groups if group not in kept and not group.shape], kept)
    return Harvest(size, _with_halves_joined(kept, size))


def _with_halves_joined(groups: list[Group], size: int) -> list[Group]:
    """Two groups that are far too short, and just make one, are one whose values have two verbs."""
    halves = [group for group in groups if len(group) < size - 1 and not (group.shape or group.listing)]
    if len(halves) != 2 or sum(map(len, halves)) != size or all(half.has_sure_kind for half in halves):
        return groups
    first, second = sorted(halves, key=lambda half: not half.has_sure_kind)
    frames = first.frames | second.frames
    if first.capitals != second.capitals or any(frame[0] == "_" for frame in frames):
        return groups
    whole = Group(first.members + second.members, frames, first.kind)
    return [group for group in groups if group not in halves] + [whole]


def _size(groups: list[Group], counts: list[int]) -> int:
    """The stated count that most groups come up to; else the size of the largest sure group."""
    sizes = Counter(len(group) for group in groups if len(group) > 1 and group.is_anchored)
    largest = max(sizes, default=0)
    if counts and largest <= 2 * max(counts):

        def support(size: int) -> int:
            overflowing = sum(number for length, number in sizes.items() if length > size)
            return counts.count(size) + sizes[size] + sizes[size - 1] - overflowing

        return max(counts, key=lambda size: (support(size), size == largest))
    return largest if largest > 2 else 0


def _trimmed(group: Group, size: int) -> Group:
    """An overflowing group without its doubtful members, if that leaves it whole."""
    if len(group) <= size or not group.members:
        return group
    room = size - len(group) + len(group.members)
    tests: list[Callable[[Candidate], bool]] = [
        lambda member: member.in_clue,
        lambda member: not all(sighting.speaks for sighting in member.sightings),
        lambda member: member.kind is not None and member.kind is group.kind,
        lambda member: member.kind is not None or member.is_known,
        lambda member: member.kind is not None or len(member.sightings) > 1,
        lambda member: member.looks_like_name,
    ]
    for test in tests:
        if len(kept := [member for member in group.members if test(member)]) == room:
            return replace(group, members=kept)
    return replace(group, members=[]) if group.listing else group


@dataclass
class _Sieve:
    """Beside listed categories a new one takes more support, since what is left there is mostly scenery."""

    size: int
    beside_lists: bool
    survey: Survey
    vocabulary: Vocabulary

    def supports(self, group: Group) -> bool:
        members = group.members
        if not any(each.in_clue for each in members) or sum(bool(e.frames or e.shape) for e in members) < 2:
            return False
        firm = {frame.lstrip("_") for frame in group.shared_frames - slot_words(self.vocabulary).vague}
        is_announced = bool((firm | (group.kind.cues if group.kind else set())) & self.survey.announced)
        is_sure = is_announced or group.is_anchored
        if len(group) > self.size:
            return is_sure and not self.beside_lists
        if group.shape:
            return self._supports_shape(group)
        if not firm and not group.has_sure_kind:
            return self._is_plain_set(members, self.beside_lists)
        if self.beside_lists:
            return len(group) >= max(self.size - 1, 2 if is_sure else 3)
        return is_sure or len(group) >= self.size - 2 or all(member.is_known for member in members)

    def _supports_shape(self, group: Group) -> bool:
        if group.shape == "figure":
            return len(group) == self.size or len(group) >= max(3, self.size - 2)
        shaped = sum(member.shape != "" and member.in_clue for member in group.members)
        if shaped < max(2, self.size - 1 if self.beside_lists else len(group) / 2 - 1):
            return False
        is_familiar = any(member.looks_like_name or len(member.sightings) > 1 for member in group.members)
        return is_familiar or group.shape == "surname" or (len(group) == self.size and not self.beside_lists)

    def _is_plain_set(self, members: list[Candidate], is_strict: bool) -> bool:
        """Whether words that share no telling frame can be a category."""
        if any(not member.frames or member.only_in_story for member in members):
            return False
        if not all(member.is_known for member in members):
            return not is_strict and len(members) == self.size and not _are_subjects(members)
        if not is_strict:
            return len(members) >= self.size - (self.size > 3)
        recurs = any(sum(each.standing == "clue" for each in member.sightings) > 1 for member in members)
        return recurs and len(members) >= max(3, self.size - 1)

    def place_by_elimination(self, strays: list[Group], kept: list[Group]) -> None:
        """Values with no telling frame go where there is just room for them, or make a category."""
        is_one_missing = self.survey.varieties > sum(not group.shape for group in kept)
        for has_capitals in (False, True):
            alike = [group for group in strays if bool(group.capitals) == has_capitals]
            short = [g for g in kept if len(g) < self.size and g.capitals in (None, has_capitals)]
            everyone = [member for group in alike for member in group.members if member.frames]
            known = [member for member in everyone if member.is_known]
            offered = [m for m in everyone if any(each.standing == "offer" for each in m.sightings)]
            subjects = [member for member in known if member.frames == {SUBJECT}]
            for members in (everyone, known, offered, subjects):
                homes = [group for group in short if self._is_completed_by(group, members)]
                if len(homes) == 1 and (len(short) == 1 or len(members) > 1):
                    homes[0].members += members
                    break
                may_found = members is not offered and (is_one_missing or not self.beside_lists)
                if may_found and len(members) == self.size and self._is_plain_set(members, is_strict=False):
                    kept.append(Group(members, {frame for member in members for frame in member.frames}))
                    break

    def _is_completed_by(self, group: Group, members: list[Candidate]) -> bool:
        is_last_surname = group.shape == "surname" and len(members) == 1 and members[0].is_capitalised
        is_of_sort = (
            is_last_surname or not group.shape or (group.shape != "figure" and _are_subjects(members))
        )
        return is_of_sort and len(group) + len(members) == self.size


def _are_subjects(members: list[Candidate]) -> bool:
    return all(SUBJECT in member.frames for member in members)
