"""Each sentence of a text as the page shows it to be mended: its state, and its reading in plain words."""

from typing import Literal

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.language.plain import PlainWords, Words
from cluegrid.language.vocabulary import vocabulary
from cluegrid.model.binder import bind
from cluegrid.model.puzzle import grid_of, is_fully_read, language_of
from cluegrid.model.question import Question, is_unread
from cluegrid.model.source import Source
from cluegrid.reading.ambiguity import decided, narrowings
from cluegrid.reading.correction_checks import may_hold_a_clue
from cluegrid.reading.entries import Entry, entries_of
from cluegrid.reading.picks import honest_value
from cluegrid.reading.proposal import Gated, Proposal
from cluegrid.reading.semantics.entities import SEX
from cluegrid.reading.text.layout import Passage
from cluegrid.rendering.records import Record, narrowed_kinds

Doubt = Literal["unread", "ignored", "guessed", "unasked"]


def bare_part(passage: Passage) -> Record:
    """All that is known of a sentence before it is read."""
    marker = passage.marker
    return {
        "text": passage.written,
        "nth": passage.nth,
        "line": passage.line,
        "label": marker and marker.label,
        "id": None,
        "role": "story" if passage.override == "story" else None,
        "doubt": None,
        "note": None,
        "words": [],
        "reader": "grammar",
        "speaks": False,
        "suspect": False,
        "pickable": False,
    }


class Parts:
    def __init__(self, gated: Gated, plain: PlainWords) -> None:
        self.puzzle, self.proposals = gated
        self.grid, self.language = grid_of(self.puzzle), language_of(self.puzzle)
        self.plain = plain
        self.narrowed = narrowed_kinds(self.puzzle) + [SEX] * any(
            each.hidden and each.name == say(self.language, "category_sex") for each in self.grid.shared
        )
        self.entries = {each: entry for entry in entries_of(self.proposals) for each in entry.proposals}
        # The puzzle has the proposals' questions, bound and in order, before any that are declared.
        asked = iter(self.puzzle.questions)
        self.questions = {each: [next(asked) for _ in each.questions] for each in self.proposals}
        self.is_in_doubt = not is_fully_read(self.puzzle)
        self.is_tallied = any(each.role in ("rule", "statement") for each in self.proposals)

    def records(self) -> list[Record]:
        found, question = [], None
        for proposal in self.proposals:
            question = self.questions[proposal][0] if proposal.questions else question
            found.append(self._record(proposal, self.entries.get(proposal), question))
        return found

    def _record(self, proposal: Proposal, entry: Entry | None, latest: Question | None) -> Record:
        passage = proposal.passage
        speaks = '"' in passage.folded or bool(
            vocabulary(self.language).patterns["speaker"].match(passage.folded)
        )
        # A picked clue holds outright, which what is said under a rule about truth does not.
        is_tied = (
            proposal.role in ("statement", "option")
            or (speaks and proposal.role == "unread" and honest_value(self.grid, self.language) is None)
            or (self.is_tallied and proposal.role == "unread" and proposal.is_marked)
        )
        return bare_part(passage) | {
            "id": entry and entry.id,
            "role": proposal.role,
            "doubt": self._doubt(proposal),
            "note": proposal.note,
            "words": self._words(proposal, latest),
            "reader": proposal.reader,
            "speaks": speaks,
            "suspect": may_hold_a_clue(proposal),
            "pickable": not is_tied,
        }

    def _doubt(self, proposal: Proposal) -> Doubt | None:
        if proposal.role == "unread":
            return "unread"
        if any(map(is_unread, self.questions[proposal])):
            return "unasked"
        if not self.is_in_doubt or proposal.is_confirmed:
            return None
        if may_hold_a_clue(proposal):
            return "ignored"
        if not (self.puzzle.source or Source()).doubts:  # a guess matters only once all else is read
            return None
        speaks_of_sex = proposal.clue is not None and SEX in narrowings(proposal.clue)
        return "guessed" if proposal.guesses or speaks_of_sex else None

    def _words(self, proposal: Proposal, latest: Question | None) -> list[Words]:
        lines = []
        if proposal.clue is not None:
            try:
                lines.append(self.plain.of(bind(decided(proposal.clue, self.narrowed), self.grid)))
            except InputError:  # another sentence of its clue is unread, so the grid may lack what it needs
                return []
        for question in self.questions[proposal]:
            lines += [] if is_unread(question) else self.plain.asking(question)
        label = proposal.passage.marker and (proposal.passage.marker.label or "").upper()
        if proposal.role == "option" and latest and label in latest.options:
            lines.append(self.plain.option(latest.options[str(label)]))
        return lines
