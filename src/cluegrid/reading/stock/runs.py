"""A run is a series of phrases that may be a category's values."""

import re
from dataclasses import dataclass, field
from typing import Literal

from cluegrid.reading.stock.inventory import Sex
from cluegrid.reading.text.layout import Passage

Shape = Literal["labelled", "enclosed", "prose", "parallel", "range"]
"""A labelled run fills the rest of its line; an enclosed one has brackets or dashes at both ends."""
UNNAMED = "?"
_OPENING = re.compile(r"""[ (\[{:—–"`《,-]*(?:(?<![\w'])(?:an?|the) |一.)?$""")


@dataclass(slots=True)
class Item:
    passage: Passage
    start: int
    end: int
    sex: Sex | None = None
    spelling: str = ""  # where the text leaves it unwritten, as within a range
    text: str = field(init=False)
    folded: str = field(init=False)

    def __post_init__(self) -> None:
        self.text = self.spelling or self.passage.text[self.start : self.end]
        self.folded = self.spelling.lower() or self.passage.folded[self.start : self.end]


@dataclass(eq=False, slots=True)
class Run:
    """`variants` are other cuts of it, for when the size is known. `lead` is where its own words begin."""

    items: list[Item]
    shape: Shape
    lead: int = 0
    label: str = ""  # as written before its colon
    variants: list[list[Item]] = field(default_factory=list)
    heading: Passage | None = None  # where the label is a line of its own
    parts: list["Run"] = field(default_factory=list)  # where it is made of several

    @property
    def passage(self) -> Passage:
        return self.items[0].passage

    @property
    def start(self) -> int:
        return self.items[0].start

    @property
    def before(self) -> str:
        """The folded words that lead up to it."""
        return self.heading.folded if self.heading else self.passage.folded[self.lead : self.start]

    @property
    def introduction(self) -> str:
        """The last of those, without the first value's article or the mark that opens the list."""
        return _OPENING.sub("", self.before[-160:])

    @property
    def after(self) -> str:
        last = self.items[-1]
        return last.passage.folded[last.end : last.end + 60]

    def cut_to(self, size: int) -> list[Item] | None:
        return next((items for items in (self.items, *self.variants) if len(items) == size), None)


def trimmed(passage: Passage, start: int, end: int) -> Item:
    """Without the spaces and quotation marks round it."""
    folded = passage.folded
    while start < end and folded[start] in " \"'`*_[《〈「【{":
        start += 1
    while start < end and folded[end - 1] in " \"'`*_]》〉」】}":
        end -= 1
    return Item(passage, start, end)
