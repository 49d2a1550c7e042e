"""All that the grammar knows of one puzzle, besides the sentence in hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cluegrid.language.messages import data_file, say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION, Ref, Shared
from cluegrid.model.grid import Arrangement, Grid
from cluegrid.notation.parser import Notation
from cluegrid.reading.semantics.axes import Axes, Axis, listed_axis
from cluegrid.reading.stock.inventory import Inventory, Listing


@dataclass(frozen=True, slots=True)
class Setting:
    """What the story says of the arrangement."""

    is_row: bool = False
    is_circle: bool = False
    is_upright: bool = False  # higher means a greater position, as on floors
    is_ranking: bool = False  # higher means a smaller one
    faces_out: bool = False
    runs_anticlockwise: bool = False
    has_places: bool = True  # the text has some word of place, other than "neighbour"


class Scene:
    """`frames` has, for each category and for position, the stems that tie an entity to its values."""

    def __init__(
        self, inventory: Inventory, setting: Setting, vocabulary: Vocabulary, shared: Iterable[Shared]
    ) -> None:
        self.inventory = inventory
        self.setting = setting
        self.vocabulary = vocabulary
        self.size = inventory.size
        self.lists = data_file(vocabulary.code, "grammar")["lists"]
        self.settings = data_file(vocabulary.code, "grammar")["settings"]
        self.listings = {listing.name: listing for listing in inventory.listings}
        self.categories = [listing.category(self.size) for listing in inventory.listings]
        self.shared = list(shared)
        self.grid = self.grid_with("circle" if setting.is_circle else "row", ())
        self.refs = {
            (listing.name, value): self.grid.resolve((listing.name, value))
            for listing in inventory.listings
            for value in listing.values
        }
        self.owners: dict[Ref, Listing] = {ref: self.listings[name] for (name, _), ref in self.refs.items()}
        self.frames = {listing.name: set(listing.frames) for listing in inventory.listings}
        self.frames[POSITION] = set(self.stems("placing"))
        self.notations: dict[Arrangement, Notation] = {}
        self.outsiders: set[str] = set()  # the sex of each person whom the clues speak of, but no list has
        self.variables = 0  # so far, which keeps each one's name its own
        self.sex = say(vocabulary.code, "category_sex")
        self.axes = Axes(
            self._listed_axes(), self._position(), vocabulary, setting.is_row or setting.is_circle
        )
        self.axes.taken = {name.lower() for name in self.listings}

    def grid_with(self, arrangement: Arrangement, hidden: Iterable[str], *more: Shared) -> Grid:
        return Grid([*self.categories, *self.shared, *more], arrangement, hidden)

    def stems(self, name: str) -> frozenset[str]:
        """One of the language's short lists."""
        return self.vocabulary.stems(self.lists.get(name, ""))

    def _listed_axes(self) -> list[Axis]:
        scales = [each for each in self.inventory.listings if each.scale and len(each.values) == self.size]
        axes = [
            listed_axis(each, {value: self.refs[each.name, value] for value in each.values}, self.vocabulary)
            for each in scales
        ]
        for axis in axes:
            if "order" in axis.dimensions:
                axis.dimensions |= self._heights(axis.form == "ordinal")
        return axes

    def _heights(self, is_ordinal: bool) -> set[str]:
        setting = self.setting
        return {"floor"} if setting.is_upright else {"ranking"} if setting.is_ranking or is_ordinal else set()

    def _position(self) -> Axis:
        first = 1 if self.inventory.first_position is None else self.inventory.first_position
        places = range(1, self.size + 1)
        dimensions = {"order", *self._heights(False)}
        return Axis(
            POSITION,
            [*places],
            dimensions,
            set(self.stems("places")),
            [*places],
            [*range(first, first + self.size)],
        )

    @cached_property
    def has_partners(self) -> bool:
        """Whether a row holds two people, as with guides and their clients, or mothers and children."""
        listings = self.inventory.listings
        lettered = sum(all(len(value) == 1 and value.isupper() for value in each.values) for each in listings)
        return sum(each.people == "name" and not each.is_surname for each in listings) > 1 or lettered > 1

    @cached_property
    def everyone(self) -> str | None:
        """What a variable runs over; None is the list of names."""
        return None if self.grid.lead >= 0 else POSITION

    def knows(self, words: Iterable[str]) -> bool:
        """Whether each is the name of a quantity, a place or a list, or goes with some list's values."""
        known = (
            self.vocabulary.dimensions,
            self.axes.position.words,
            self.stems("plain_nouns"),
            self.stems("having"),
            self.vocabulary.units,
            *self.frames.values(),
        )
        return all(any(word in each for each in known) for word in words if word)

    def category_of(self, value: Ref) -> str:
        """Empty for a pronoun."""
        return POSITION if isinstance(value, int) else self.owners[value].name if value in self.owners else ""
