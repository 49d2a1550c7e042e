"""A group of candidate values that seem to be of one category."""

from collections import Counter
from dataclasses import dataclass, field

from cluegrid.language.vocabulary import Kind
from cluegrid.reading.stock.candidates import Candidate
from cluegrid.reading.stock.inventory import Listing
from cluegrid.reading.stock.sightings import Shape, Sighting


@dataclass(eq=False)
class Group:
    """What may become a category, or complete the `listing`."""

    members: list[Candidate]
    frames: set[str] = field(default_factory=set)
    kind: Kind | None = None
    shape: Shape = ""
    listing: Listing | None = None

    def __len__(self) -> int:
        return len(self.members) + (len(self.listing.values) if self.listing else 0)

    @property
    def is_anchored(self) -> bool:
        """Whether something surer than a frame says what it is."""
        return bool(self.listing or self.shape or self.has_sure_kind)

    @property
    def has_sure_kind(self) -> bool:
        return self.kind is not None and sum(member.kind is self.kind for member in self.members) > 1

    @property
    def shared_frames(self) -> set[str]:
        """Those of at least half the members."""
        uses = Counter(frame for member in self.members for frame in member.frames)
        return {frame for frame, count in uses.items() if count > 1 and 2 * count >= len(self.members)}

    @property
    def is_people(self) -> bool:
        return self.shape in ("name", "surname") or bool(self.kind and self.kind.people)

    @property
    def capitals(self) -> bool | None:
        """Whether its values have capitals; None if that can't be told, or some do and some don't."""
        cases = {value[:1].isupper() for value in self.listing.values} if self.listing else set()
        cases |= {
            member.is_capitalised
            for member in self.members
            if member.shape or not all(sighting.opens for sighting in member.sightings)
        }
        return cases.pop() if len(cases) == 1 else None

    def holds(self, sighting: Sighting) -> bool:
        if sighting.listing:
            return self.listing is sighting.listing
        return any(sighting in member.sightings for member in self.members)
