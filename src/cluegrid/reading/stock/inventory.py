"""What a text says there is: one proposal of categories, as the grammar needs to know them."""

from dataclasses import dataclass, field
from typing import Literal

from cluegrid.language.vocabulary import FigureForm, Kind, People, Unit
from cluegrid.model.category import Category, Number
from cluegrid.reading.text.layout import Passage

Sex = Literal["man", "woman"]


@dataclass
class Scale:
    """`numbers` order the values and give their gaps; `written` is the figure by which a clue names each."""

    numbers: list[Number]
    written: list[Number]
    form: FigureForm = "cardinal"  # that of its figures, or "date", whose `written` are days of the month
    unit: Unit | None = None
    words: set[str] = field(default_factory=set)  # stems of the unit as it is written
    dimensions: set[str] = field(default_factory=set)  # by its unit and its values, not by its label


@dataclass(eq=False)
class Listing:
    """One category, with only its named values, spelt as the text spells them."""

    name: str
    values: list[str]
    line: int
    label: str = ""  # folded, if the text gave one
    frames: set[str] = field(default_factory=set)  # stems of the words that label it or go with its values
    lead: frozenset[str] = frozenset()  # stems of the verbs and nouns that introduce it
    kind: Kind | None = None
    people: People = ""  # whether, standing alone, its values are people
    is_surname: bool = False  # so that they name the same people as a list of first names
    scale: Scale | None = None
    aliases: dict[str, list[str]] = field(default_factory=dict)  # other ways to write a value
    sexes: dict[str, Sex] = field(default_factory=dict)  # where the text says so
    guessed: bool = False  # gathered from the clues, or from a list whose ends were not clear

    def category(self, size: int) -> Category:
        unnamed = [None] * (size - len(self.values))
        numbers = self.scale.numbers if self.scale and not unnamed else None
        return Category(self.name, [*self.values, *unnamed], numbers)


@dataclass
class Inventory:
    """`lists` has the offsets, in each sentence, of the words that only list values."""

    size: int
    listings: list[Listing]
    lists: dict[Passage, list[tuple[int, int]]] = field(default_factory=dict)
    first_position: int | None = None  # where the text numbers the places: 1, or 0 for floors from 0
    doubts: list[str] = field(default_factory=list)  # messages, each a reason to claim nothing
