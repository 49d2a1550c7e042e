"""A sentence on its way through the reader."""

from dataclasses import dataclass, field

from cluegrid.language.lexicon import Lexicon
from cluegrid.model.clues import Clue
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.text.tidying import fold
from cluegrid.reading.text.tokens import Pieces, Token, cut, tag

_LONGEST = 1_200  # pieces; no clue is longer, and the work on a sentence grows faster than its length


@dataclass(eq=False, slots=True)
class Draft:
    passage: Passage
    pieces: Pieces
    tokens: list[Token]
    role: str = "text"  # or "list", "question", "option", "formal", "rule"
    listed_until: int = 0  # the offset where its last list of values ends
    labelled: bool = False  # it is a line such as "Pets: cat, dog"
    facts: list[Clue] = field(default_factory=list)
    speaker: Token | None = None
    ruled: bool = False  # its facts count only through a rule about truth
    problem: str | None = None  # why it is unread
    suspect: bool = False  # ignored, though it may hold a clue

    @property
    def marked(self) -> bool:
        return self.passage.marker is not None


def draft_of(passage: Passage, lexicon: Lexicon) -> Draft:
    pieces = cut(passage, lexicon)
    if len(pieces.keys) > _LONGEST and not passage.override:
        passage.override = "long"
    return Draft(passage, pieces, tag(pieces, lexicon))


def draft_of_phrase(text: str, lexicon: Lexicon) -> Draft:
    return draft_of(Passage(text, fold(text), 0, 0), lexicon)
