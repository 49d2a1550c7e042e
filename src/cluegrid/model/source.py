"""How a puzzle's text was understood."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cluegrid.model.clues import Clue

State: TypeAlias = Literal["read", "ignored", "unread"]
Narrowing: TypeAlias = Literal[
    "directly",
    "directly between",
    "exclusive",
    "respectively",
    "presupposed",
    "every part",
    "not the same",
    "two people",
    "reading",
    "sex",
]
LeftOf: TypeAlias = Literal["directly", "somewhere"]
Reader: TypeAlias = Literal["grammar", "model", "person"]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A clue or story sentence. `reading` is its formal reading; `note` says why it has none."""

    id: str
    line: int
    text: str
    state: State
    reading: str | None = None
    note: str | None = None
    reader: Reader = "grammar"


@dataclass(frozen=True, slots=True)
class Assumption:
    """The reading chosen for an ambiguous clue, and the solutions under the other reading.

    `other_count` is `None` where they are too many to count.
    """

    clue: str
    reading: str
    other_count: int | None


@dataclass(frozen=True, slots=True)
class Ambiguity:
    """A clue whose wording has two meanings. `narrowing` names the narrower."""

    clue: str
    narrowing: Narrowing
    wider: Clue
    narrower: Clue


@dataclass(frozen=True, slots=True)
class Source:
    """`doubts` are the reasons, besides unread sentences, not to trust the reading.

    `recognised` is the text that was found in a picture or a PDF.
    """

    language: str = "en"
    sentences: tuple[Sentence, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    warnings: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    ambiguities: tuple[Ambiguity, ...] = ()
    recognised: str | None = field(default=None, compare=False)

    @property
    def complete(self) -> bool:
        return not self.doubts and all(each.state != "unread" for each in self.sentences)
