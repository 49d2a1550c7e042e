"""What a reader makes of one sentence. The gate sees nothing else of the text."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cluegrid.model.clues import Clue
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.source import Reader
from cluegrid.reading.corrections import Role
from cluegrid.reading.semantics.parts import Guess
from cluegrid.reading.text.layout import Passage


@dataclass(eq=False, slots=True)
class Proposal:
    """A "statement" has a `clue` that counts only by a "rule" about truth; a "question" may tell one too.

    `values` pairs the words that name a value with that value. `note` says why it is unread. Story is
    `suspect` if it may hold a condition after all.
    """

    passage: Passage
    role: Role = "story"
    clue: Clue | None = None
    questions: list[Question] = field(default_factory=list)
    values: list[tuple[str, str]] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)
    note: str | None = None
    suspect: bool = False
    relates: bool = False  # it has a word of place or degree
    reader: Reader = "grammar"

    @property
    def is_marked(self) -> bool:
        return self.passage.marker is not None

    @property
    def is_confirmed(self) -> bool:
        return self.passage.correction is not None and self.passage.correction.confirmed


class Gated(NamedTuple):
    """A puzzle, with the proposals that it was made of."""

    puzzle: Puzzle
    proposals: list[Proposal]
