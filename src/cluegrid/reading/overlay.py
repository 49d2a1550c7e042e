"""Applies a user's corrections: to the sentences before they are read, and to the proposals after."""

from collections import Counter
from dataclasses import replace

from cluegrid.errors import InputError, LimitError
from cluegrid.language.messages import say
from cluegrid.model.grid import Grid
from cluegrid.model.question import Question
from cluegrid.notation.parser import Notation
from cluegrid.reading.corrections import Correction, Corrections, Formal, Key
from cluegrid.reading.picks import picked_clue, ref_of
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.semantics.parts import Ambiguous
from cluegrid.reading.text.layout import Override, Passage
from cluegrid.reading.text.lines import fold


def with_corrections(passages: list[Passage], corrections: Corrections) -> list[Passage]:
    by_key = corrections.by_key()
    return [corrected(each, by_key) for each in told_apart(passages)]


def told_apart(passages: list[Passage]) -> list[Passage]:
    seen, found = Counter[str](), []
    for passage in passages:
        found.append(replace(passage, nth=seen[passage.text]))
        seen[passage.text] += 1
    return found


def corrected(passage: Passage, by_key: dict[Key, Correction]) -> Passage:
    """A correction also outweighs the text's own @story."""
    correction = None if passage.correction else by_key.get((passage.text, passage.nth))
    if correction is None:
        return passage
    words = " ".join((correction.words or passage.text).split()) or passage.text
    override: Override | None = "story" if correction.story else None
    return replace(passage, text=words, folded=fold(words), override=override, correction=correction)


def dictated(passage: Passage, grid: Grid, language: str) -> Proposal:
    """The proposal for a sentence whose meaning is given."""
    correction = passage.correction
    assert correction is not None
    try:
        if correction.formal:
            return _by_the_model(passage, correction.formal, Notation(grid))
        if correction.asks:
            question = Question(passage.text, ref_of(correction.asks[0], grid), correction.asks[1])
            return Proposal(passage, "question", questions=[question], reader="person")
        return Proposal(passage, "clue", picked_clue(correction, grid, language), reader="person")
    except LimitError:
        raise
    except InputError:
        return Proposal(passage, "unread", note=say(language, "correction_stale"))


def _by_the_model(passage: Passage, formal: Formal, notation: Notation) -> Proposal:
    clue = None if formal.line is None else notation.clue(formal.line)
    for kind, line in formal.narrower.items():
        clue = None if clue is None else Ambiguous(kind, clue, notation.clue(line))
    questions = [*map(notation.question, formal.questions)]
    values = [(value, value) for value in formal.suspect]
    return Proposal(
        passage, formal.role, clue, questions, values, note=formal.note, suspect=bool(values), reader="model"
    )


def heeded(proposals: list[Proposal]) -> list[Proposal]:
    """A reading that the user has confirmed is no guess, and one in the user's words is the user's."""
    for proposal in proposals:
        correction = proposal.passage.correction
        if proposal.is_confirmed:
            proposal.guesses, proposal.suspect = [], False
        if correction and (correction.words or correction.story):
            proposal.reader = "person"
    return proposals
