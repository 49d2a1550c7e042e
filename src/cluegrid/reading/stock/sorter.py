"""Sorts candidate values into groups, by the surest evidence first."""

from collections import Counter
from collections.abc import Iterable

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.candidates import Candidate
from cluegrid.reading.stock.groups import Group
from cluegrid.reading.stock.inventory import Listing
from cluegrid.reading.stock.sightings import SUBJECT, Shape, Sighting, slot_words


class Grouping:
    """Without a size, only what is sure is joined."""

    def __init__(
        self,
        candidates: list[Candidate],
        listings: list[Listing],
        sightings: list[Sighting],
        size: int,
        vocabulary: Vocabulary,
    ) -> None:
        self.vocabulary, self.vague = vocabulary, slot_words(vocabulary).vague
        self.size = size
        self.groups = [self._listed(listing, sightings) for listing in listings]
        self.spare = [candidate for candidate in candidates if candidate.only_in_story]
        sorts: dict[tuple[str, str], Group] = {}
        for candidate in candidates:
            if not candidate.only_in_story:
                self._add(candidate, sorts)

    @staticmethod
    def _listed(listing: Listing, sightings: list[Sighting]) -> Group:
        frames = {frame for each in sightings if each.listing is listing for frame in each.frames}
        frames |= {prefix + frame for frame in listing.frames for prefix in ("", "_")}
        shape: Shape = "figure" if listing.scale else "name" if listing.people == "name" else ""
        if shape == "name":
            is_titled = any(each.shape == "surname" for each in sightings if each.listing is listing)
            return Group(
                [], {SUBJECT}, None, "surname" if listing.is_surname or is_titled else shape, listing
            )
        return Group([], frames, listing.kind, shape, listing)

    def _add(self, candidate: Candidate, sorts: dict[tuple[str, str], Group]) -> None:
        sort = (candidate.shape, candidate.kind.name if candidate.kind else candidate.sightings[0].unit)
        group = sorts.get(sort) if any(sort) else None
        if group is None:
            group = sorts[sort] = Group([], set(), candidate.kind, candidate.shape)
            self.groups.append(group)
        group.members.append(candidate)
        group.frames |= (
            {SUBJECT}
            if candidate.shape in ("name", "surname")
            else set()
            if candidate.shape
            else candidate.frames
        )

    def join_by_firm_frames(self) -> None:
        for listed in [group for group in self.groups if group.listing]:
            for group in [each for each in self.groups if not each.listing and self._is_like(each, listed)]:
                self._merge(listed, group)
        frames = {frame for group in self.groups for frame in group.frames} - self.vague
        for frame in sorted(frames, key=lambda frame: (frame[0] == "-", frame[0] != "_", frame)):
            self._join(frame, is_firm=frame[0] != "-")
        self._join_by_kind(self.vague)

    def _join_by_kind(self, ignored: frozenset[str]) -> None:
        """What is kept and what is bred are both pets."""
        for kind in self.vocabulary.kinds:
            if verbs := kind.frames - ignored:
                self._gather(
                    [g for g in self.groups if g.kind is kind or (not g.kind and g.frames & verbs)], False
                )

    def _is_like(self, group: Group, listed: Group) -> bool:
        """Beside a whole list, more values of its sort are another category only if they are many."""
        if group.shape == "figure" and listed.listing and listed.listing.scale:
            scale, unit = listed.listing.scale, group.members[0].sightings[0].unit
            measure = self.vocabulary.units.get(unit, (unit,))[0]
            return (
                unit in (scale.form, *scale.words) or not scale.words or measure == (scale.unit or ("",))[0]
            )
        is_same = (group.kind is not None and group.kind is listed.kind) or group.shape == listed.shape != ""
        return is_same and (len(group) + len(listed) <= self.size or len(group) < self.size - 1)

    def join_by_vague_frames(self) -> None:
        self._split_overflowing()
        self._join_names()
        for candidate in [member for group in self.groups for member in group.members]:
            for sighting in candidate.sightings:
                if sighting.beside:
                    self._gather(
                        [g for g in self.groups if g.holds(sighting) or g.holds(sighting.beside)], False
                    )
        for frame in sorted(self.vague - {SUBJECT}):
            self._join(frame, is_firm=False)
        subjects = [group for group in self.groups if SUBJECT in group.frames]
        self._gather([group for group in subjects if group.is_people or not group.is_anchored], is_firm=False)
        self._join(SUBJECT, is_firm=False)
        self._place_spare()

    def _join(self, frame: str, is_firm: bool) -> None:
        self._gather([group for group in self.groups if frame in group.frames], is_firm)

    def _gather(self, groups: list[Group], is_firm: bool) -> None:
        """Loose groups go to the one anchored group that can take them, else together."""
        if len(groups) < 2:
            return
        anchors = [group for group in groups if group.is_anchored]
        loose = [group for group in groups if not group.is_anchored]
        if (
            len(anchors) == 2
            and self.size
            and self._fit(anchors)
            and not any(g.shape or g.is_people for g in anchors)
        ):
            anchors = [self._merge(*anchors)] if not anchors[1].listing else anchors
        if (
            is_firm
            and len(anchors) < 2
            and self._fit([*anchors, *loose])
            and not any(g.shape for g in anchors)
        ):
            if loose:
                self._merge(*anchors, *loose)
            return
        for is_capitalised in (False, True):
            alike = [
                group for group in loose if group.capitals in (is_capitalised, None) and group in self.groups
            ]
            if not alike:
                continue
            homes = [a for a in anchors if all(self._suits(group, a) for group in alike)]
            roomy = [home for home in homes if self._fit([home, *alike])]
            exact = [home for home in roomy if sum(map(len, [home, *alike])) == self.size]
            if len(exact or roomy) == 1 or (
                is_firm and len(homes) == 1 and sum(map(len, alike)) < self.size - 1
            ):
                self._merge((exact or roomy or homes)[0], *alike)
            elif is_firm or self._fit(alike):
                self._merge(*alike)
            else:
                self._fill_gaps(homes, alike)

    def _fill_gaps(self, homes: list[Group], loose: list[Group]) -> None:
        """Of too many, those that the clues take as known are the likeliest values."""
        known = [group for group in loose if all(member.is_known for member in group.members)]
        roomy = [home for home in homes if self._fit([home, *known])]
        if known and len(roomy) == 1:
            self._merge(roomy[0], *known)
        elif known and self._fit(known):
            self._merge(*known)

    def _suits(self, group: Group, home: Group) -> bool:
        if home.shape == "figure" or {group.capitals, home.capitals} == {True, False}:
            return False
        if group.kind and (home.is_people or group.kind.people) and group.kind is not home.kind:
            return not home.kind and not home.shape
        return not home.shape or all(frame[0] in "-_" for frame in group.frames - self.vague)

    def _fit(self, groups: Iterable[Group]) -> bool:
        return not self.size or sum(map(len, groups)) <= self.size

    def _merge(self, home: Group, *others: Group) -> Group:
        for other in others:
            if other.kind and (not home.kind or len(other) > len(home)) and not (home.listing or home.shape):
                home.kind = other.kind
            home.members += other.members
            home.frames |= set() if home.shape else other.frames
            self.groups.remove(other)
        return home

    def _join_names(self) -> None:
        """Hattie and Dr. Sethi are of one list unless there are too many for one."""
        named = [group for group in self.groups if group.shape in ("name", "surname")]
        for group in [each for each in named if each.shape == "name" and len(each) > self.size]:
            self._part_with_surnames(group, next((each for each in named if each.shape == "surname"), None))
        if len(named) == 2 and self._fit(named) and not named[1].listing:
            self._merge(*named).shape = "name"

    def _part_with_surnames(self, names: Group, surnames: Group | None) -> None:
        """Of too many names, those that are no first names may be surnames."""
        rest = [member for member in names.members if not member.looks_like_name]
        is_room = (
            len(surnames) + len(rest) <= self.size
            if surnames
            else 1 < len(rest) <= self.size < len(names) - 1
        )
        if is_room and len(names) - len(rest) <= self.size:
            names.members = [member for member in names.members if member not in rest]
            if surnames:
                surnames.members += rest
            else:
                self.groups.append(Group(rest, {SUBJECT}, shape="surname"))

    def _split_overflowing(self) -> None:
        for group in [group for group in self.groups if len(group) > self.size and not group.listing]:
            if parts := self._parts_by_frame(group):
                self.groups.remove(group)
                self.groups += parts

    def _parts_by_frame(self, group: Group) -> list[Group]:
        """Two categories of one kind: the red house and the red car."""
        uses = Counter(frame for member in group.members for frame in member.frames - self.vague)
        frames = sorted(frame for frame, count in uses.items() if max(2, self.size - 2) <= count <= self.size)
        heads = [frame for frame in frames if frame[0] == "_"]
        frames = heads or [frame for frame in frames if frame[0] != "-"]
        parts = [[member for member in group.members if frame in member.frames] for frame in frames]
        if len(parts) < 2 or len({member for part in parts for member in part}) < len(group):
            return []
        return [Group(part, {frame}, group.kind) for frame, part in zip(frames, parts, strict=True)]

    def _place_spare(self) -> None:
        """A value seen only in the story fills a gap in a group that it plainly belongs to."""
        for group in self.groups:
            if 1 < len(group) < self.size and group.shape != "figure":
                fitting = [each for each in self.spare if self._belongs(each, group)]
                if group.shape == "name":
                    is_full = len(group) + len(fitting) > self.size
                    fitting = [
                        e for e in fitting if e.looks_like_name or not (is_full or e.sightings[0].opens)
                    ]
                if len(group) + len(fitting) <= self.size:
                    group.members += fitting
                    self.spare = [each for each in self.spare if each not in fitting]

    def _belongs(self, candidate: Candidate, group: Group) -> bool:
        if candidate.shape or group.shape:
            return candidate.shape == group.shape
        if candidate.kind:
            return candidate.kind is group.kind
        return candidate.is_capitalised == group.capitals and bool(
            (candidate.frames - self.vague) & group.frames
        )
