"""A sighting is one place where the text may name a value, with what the words around it say of it.

Its *frames* are the words that tie it to an entity: a verb, a preposition, or the noun that it stands before,
written `_house`; in Chinese also its last character, written `-树`.
Its *shape* is what its own spelling shows.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from cluegrid.language.messages import data_file
from cluegrid.language.vocabulary import Vocabulary, entries
from cluegrid.reading.stock.inventory import Inventory, Listing, Sex
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.layout import Passage

Standing = Literal["clue", "offer", "story"]
"""Where a value is seen. An offer is a question, or a part of the story that gives one value away."""

Shape = Literal["", "name", "surname", "figure"]
SUBJECT = "<subject>"  # the frame of a phrase that stands for an entity: the geologist has…
ACTION = "<action>"  # the frame of a verb that is itself the value: the poet snores


@dataclass(slots=True, eq=False)
class Sighting:
    text: str
    key: str  # its stems, by which two sightings are of one value
    line: int
    standing: Standing
    frames: set[str] = field(default_factory=set)
    shape: Shape = ""
    unit: str = ""  # of a figure: its unit, or the name of its sequence
    title: str = ""  # a surname as written with its title
    sex: Sex | None = None
    definite: bool = False  # spoken of as already known: the toad
    speaks: bool = False  # only introduces what someone says
    opens: bool = False  # its capital may only be that of the sentence
    words: dict[str, str] = field(default_factory=dict)  # those of its sentence, by their stems
    listing: Listing | None = None  # if it is listed already
    beside: "Sighting | None" = None  # the value before it in "neither X nor Y"


class SlotWords:
    """A language's slots.toml."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        data = data_file(vocabulary.code, "slots")
        self.patterns = {name: re.compile(text) for name, text in data["patterns"].items()}
        self.keys = {name: frozenset(entries(listing)) for name, listing in data["words"].items()}
        self.stems = {name: vocabulary.stems(listing) for name, listing in data["words"].items()}
        self.vague = self.stems["vague"] | {SUBJECT}
        self.titles = list_words(vocabulary).titles


@cache
def slot_words(vocabulary: Vocabulary) -> SlotWords:
    return SlotWords(vocabulary)


@dataclass
class Survey:
    """All that one pass over a text has seen."""

    sightings: list[Sighting] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)  # numbers of entities that the story states
    varieties: int = 0  # how often the story says that the entities differ in something
    announced: set[str] = field(default_factory=set)  # stems of the words about all the entities at once


def standings(passages: list[Passage], inventory: Inventory) -> list[Standing]:
    """By layout alone: beside numbered clues, what has no number is story, as are a question's options
    and whatever leads up to the first list."""
    numbered = sum(passage.marker is not None and not passage.marker.lettered for passage in passages)
    first = next((at for at, passage in enumerate(passages) if passage.marker), 0)
    if not any(passage.folded.endswith("?") for passage in passages[max(0, first - 1) : first]):
        numbered = sum(passage.marker is not None for passage in passages)
    found: list[Standing] = []
    in_options = False
    opening = next((at for at, passage in enumerate(passages) if inventory.lists.get(passage)), 0)
    for at, passage in enumerate(passages):
        lettered = passage.marker is not None and passage.marker.lettered
        if "?" in passage.folded[-4:]:
            found.append("offer")
            in_options = len(found) > first or numbered < 3
        elif (
            (lettered and in_options)
            or (numbered >= 3 and not passage.marker)
            or at < opening < len(passages) / 2
        ):
            found.append("story")
        else:
            found.append("clue")
    return found
