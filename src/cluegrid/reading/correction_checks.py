"""Refuses a correction that would not do what its user must have meant."""

from dataclasses import replace

from cluegrid.engine.solver import Solver
from cluegrid.errors import InputError
from cluegrid.language.messages import complaint
from cluegrid.model.binder import bind
from cluegrid.model.puzzle import grid_of
from cluegrid.model.question import is_unread
from cluegrid.model.source import LeftOf
from cluegrid.reading.corrections import Correction, Corrections
from cluegrid.reading.proposal import Gated, Proposal
from cluegrid.reading.reader import read_corrected


def vet(
    text: str, corrections: Corrections, new: Correction, left_of: LeftOf | None, deadline: float
) -> None:
    if new.words is not None and not any(map(str.isalnum, new.words)):
        raise InputError(complaint("reworded_blank"))
    others = tuple(each for each in corrections.sentences if each.key != new.key)
    before: Gated | InputError
    try:
        before = read_corrected(text, replace(corrections, sentences=others), left_of, deadline)
    except InputError as error:
        before = error
    try:
        after = read_corrected(text, replace(corrections, sentences=(*others, new)), left_of, deadline)
    except InputError as error:
        is_another_fault = isinstance(before, InputError) and (
            error.line != before.line or error.line is None
        )
        if is_another_fault or new.story:
            return
        raise type(error)(error.message) from None
    now = _proposal_for(new, after)
    if now is None:
        raise InputError(complaint("no_such_sentence"))
    if now.role == "unread" and not new.confirmed:
        raise InputError(complaint("reworded_unread", note=now.note) if new.words else now.note or "")
    if new.words:
        _vet_words(None if isinstance(before, InputError) else _proposal_for(new, before), now)
    if new.picks and now.clue is not None:
        grid = grid_of(after.puzzle)
        clue = bind(now.clue, grid)
        if any(Solver(grid, (each,), (), deadline).next() is None for each in (clue, ~clue)):
            raise InputError(complaint("picked_idle"))


def may_hold_a_clue(proposal: Proposal) -> bool:
    """Story that names a value, or that the reader has its doubts of."""
    is_told = proposal.role == "story" and bool(proposal.values) and proposal.reader == "grammar"
    return (proposal.suspect and proposal.role != "question") or is_told


def _proposal_for(correction: Correction, gated: Gated) -> Proposal | None:
    own = (each for each in gated.proposals if (each.passage.written, each.passage.nth) == correction.key)
    return next(own, None)


def _vet_words(was: Proposal | None, now: Proposal) -> None:
    was_story = was is not None and was.role in ("story", "list") and not may_hold_a_clue(was)
    was_asked = was is not None and was.role in ("question", "option")
    if now.role == "question" and not (was_story or was_asked):
        raise InputError(complaint("reworded_asks"))
    if any(map(is_unread, now.questions)) and not now.passage.marker:
        raise InputError(complaint("reworded_tells"))
    if now.role == "story" and was is not None and not was_story:
        raise InputError(complaint("reworded_idle"))
