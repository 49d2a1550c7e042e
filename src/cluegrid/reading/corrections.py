"""What a user says of a text, kept beside it. Saved games and links hold these fields, so they only grow."""

from dataclasses import dataclass, field, replace
from typing import Literal

from cluegrid.model.grid import Arrangement
from cluegrid.model.source import Narrowing

Value = tuple[str, str]
Key = tuple[str, int]
Role = Literal["story", "list", "clue", "statement", "rule", "question", "option", "unread"]
Join = Literal["all", "one", "any", "if"]


@dataclass(frozen=True)
class Pick:
    """A relation, by name and scale, between values given as [category, name]."""

    a: Value
    relation: tuple[str, str]
    b: Value | None = None
    amount: str | None = None


@dataclass(frozen=True)
class Formal:
    """A model's reading, in the notation. `narrower` has the line for each narrower sense of its wording."""

    role: Role
    line: str | None = None
    narrower: dict[Narrowing, str] = field(default_factory=dict)
    questions: tuple[str, ...] = ()
    note: str | None = None
    suspect: tuple[str, ...] = ()  # the values that it names, if it is story that may hold a clue


@dataclass(frozen=True)
class Correction:
    """For the `nth` sentence, from 0, with this `text`: it is `story`; or is read as other `words`; or means
    the `picks`, as said by a `speaker`; or `asks` for a value's category; or its reading is `confirmed`."""

    text: str
    nth: int = 0
    story: bool = False
    words: str | None = None
    picks: tuple[Pick, ...] = ()
    join: Join = "all"
    speaker: Value | None = None
    asks: tuple[Value, str] | None = None
    confirmed: bool = False
    formal: Formal | None = None

    @property
    def key(self) -> Key:
        return self.text, self.nth

    @property
    def dictates(self) -> bool:
        return bool(self.picks or self.asks or self.formal)


@dataclass(frozen=True)
class GivenList:
    """A `shared` list's values may repeat. An `ordered` one is a scale, with `numbers` or as they imply."""

    name: str
    values: tuple[str | None, ...]
    shared: bool = False
    ordered: bool = False
    numbers: tuple[str, ...] | None = None


@dataclass(frozen=True)
class ModelReading:
    """How a language model set the puzzle out and read each sentence, and the doubts that its checks left."""

    declarations: tuple[str, ...]
    sentences: tuple[Correction, ...]
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Corrections:
    """`lists` replace all that the text gives. A person's word comes before the `model`'s."""

    sentences: tuple[Correction, ...] = ()
    lists: tuple[GivenList, ...] | None = None
    arrangement: Arrangement | None = None
    model: ModelReading | None = None

    def by_key(self) -> dict[Key, Correction]:
        own = {each.key: each for each in self.sentences}
        read = {each.key: each for each in self.model.sentences} if self.model else {}
        # A rule about truth holds the statements that it counts, so one change makes it stale.
        tied = {
            key for key, each in read.items() if each.formal and each.formal.role in ("statement", "rule")
        }
        stale = tied if tied & own.keys() else set()
        read = {key: each for key, each in read.items() if key not in stale}
        return read | {
            key: replace(read[key], confirmed=True)
            if each.confirmed and key in read and not each.words
            else each
            for key, each in own.items()
        }
