"""A run is a series of phrases that may be a category's values."""

from dataclasses import dataclass, field
from typing import Literal

from cluegrid.reading.stock.inventory import Sex
from cluegrid.reading.text.layout import Passage

Shape = Literal["labelled", "enclosed", "prose", "parallel", "range"]
"""A labelled run fills the rest of its line; an enclosed one has brackets or dashes at both ends."""
UNNAMED = "?"


@dataclass(slots=True)
class Item:
    passage: Passage
    start: int
    end: int
    sex: Sex | None = None
    spelling: str = ""  # where a range leaves it unwritten

    @property
    def text(self) -> str:
        return self.spelling or self.passage.text[self.start : self.end]

    @property
    def folded(self) -> str:
        return self.spelling.lower() or self.passage.folded[self.start : self.end]


@dataclass(eq=False, slots=True)
class Run:
    """`variants` are other ways to cut it, for when the size is known. `lead` is where its label begins."""

    items: list[Item]
    shape: Shape
    lead: int = 0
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
    def after(self) -> str:
        last = self.items[-1]
        return last.passage.folded[last.end : last.end + 60]

    @property
    def label(self) -> str:
        """As written, up to the colon."""
        text = self.heading.text if self.heading else self.passage.text[self.lead : self.start]
        colon = self.before.rfind(":")
        return (text[:colon] if colon >= 0 else text).strip(" ,;，；") if self.shape == "labelled" else ""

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
