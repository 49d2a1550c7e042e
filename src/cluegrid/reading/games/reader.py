"""Reads a game's text, and hands it to the gate."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION
from cluegrid.model.question import unread_question
from cluegrid.reading.corrections import Corrections
from cluegrid.reading.entries import entries_of
from cluegrid.reading.games.grounder import Grounder
from cluegrid.reading.games.interpreter import Readings, UnreadError
from cluegrid.reading.games.paper import Asked, Paper, paper_of
from cluegrid.reading.games.properties import Properties
from cluegrid.reading.games.questions import Posing
from cluegrid.reading.games.sentence_roles import Telling
from cluegrid.reading.games.stage import Stage, staged, staged_bare
from cluegrid.reading.games.tagger import Tagger, game_lexicon
from cluegrid.reading.gate import Frame, Gate
from cluegrid.reading.overlay import dictated, heeded
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.proposal import Gated, Proposal
from cluegrid.reading.scopes import scales_of
from cluegrid.reading.text.layout import Passage

_MOST_SENTENCES = 200


class _Attempt(NamedTuple):
    stage: Stage
    readings: Readings
    proposals: list[Proposal]

    @property
    def unread(self) -> int:
        return sum(each.role == "unread" for each in self.proposals)

    @property
    def faults(self) -> int:
        """An order that the text doesn't list, and that no clue speaks of, is one too."""
        game = self.stage.game
        if game.order is None or not game.order.is_implied or game.is_shared(game.order):
            return self.unread
        return self.unread or not any(
            POSITION in scales_of(each.clue) for each in self.proposals if each.clue is not None
        )


def read_game(
    passages: list[Passage], vocabulary: Vocabulary, deadline: float, corrections: Corrections | None = None
) -> Gated | None:
    game = proposed_game(passages, vocabulary, deadline, corrections)
    return game and Gated(Gate(heeded(game[0]), [], game[1], deadline).puzzle(None), game[0])


def proposed_game(
    passages: list[Passage], vocabulary: Vocabulary, deadline: float, corrections: Corrections | None = None
) -> tuple[list[Proposal], Frame] | None:
    """None if the text has no setting that a game could have."""
    lexicon = game_lexicon(vocabulary)
    paper = paper_of(passages, lexicon, corrections.by_key() if corrections else {})
    if not 0 < len(paper.told) <= _MOST_SENTENCES:
        return None
    attempt = _best_attempt(paper, lexicon, deadline)
    if attempt is None or not (paper.has_options or _is_beyond_a_grid(attempt.stage, attempt.proposals)):
        return None
    _, readings, proposals = attempt
    for proposal in proposals:
        if proposal.passage.override == "unread":
            proposal.role, proposal.note = "unread", say(vocabulary.code, "unread_marked")
    doubts: list[str] = []
    readings.grounder.properties.is_closed = True
    proposals += [
        each
        for asked in paper.asked
        for each in _with_its_parts(_asking(asked, readings, proposals, doubts), asked)
    ]
    frame = Frame(
        readings.grounder.properties.grid(proposals), vocabulary.code, " " * vocabulary.spaced, True, doubts
    )
    if not (corrections and corrections.lists):
        frame.if_unsettled.append(say(vocabulary.code, "doubt_setting"))
    return proposals, frame


def _best_attempt(paper: Paper, lexicon: Lexicon, deadline: float) -> _Attempt | None:
    """ "Before" may have been story; and a chain of ifs needs no cast."""
    best = _attempt(paper, lambda: staged(paper, lexicon), lexicon, deadline)
    order = best and best.stage.game.order
    rivals = [lambda: staged(paper, lexicon, may_be_ordered=False)] * (
        best is None or bool(order and order.is_implied)
    )
    if paper.has_options and lexicon.settings["chains"]:
        rivals.append(lambda: staged_bare(paper, lexicon))
    for rival in rivals:
        other = _attempt(paper, rival, lexicon, deadline) if best is None or best.faults else None
        if (
            other
            and not (other.stage.game.is_bare and other.unread)
            and (best is None or other.faults < best.faults)
        ):
            best = other
    return best


def _attempt(
    paper: Paper, staging: Callable[[], Stage], lexicon: Lexicon, deadline: float
) -> _Attempt | None:
    try:
        stage = staging()
    except UnclearError:
        return None
    game = stage.game
    told = " ".join(each.folded for each in paper.told)
    is_deed = lexicon.says("truth_rule", told) and not lexicon.says("picking", told)
    grounder = Grounder(game, Properties(game, stage.spellings, is_deed))
    readings = Readings(Tagger(game, lexicon, stage.stock.spans), grounder, deadline)
    is_tallied = any(lexicon.says("tallies", stem.folded) for asked in paper.asked for stem in asked.stems)
    if all(each.override or each.is_dictated for each in stage.told):
        return None
    proposals = [
        dictated(each.passage, grounder.properties.grid(), readings.code)
        if each.passage.is_dictated
        else each
        for each in Telling(stage, readings).run(is_tallied)
    ]
    return _Attempt(stage, readings, proposals)


def _is_beyond_a_grid(stage: Stage, proposals: list[Proposal]) -> bool:
    game = stage.game
    is_counted = any(scan.quotas for scan in stage.scans.values() if scan.stop is None)
    is_shared = game.selects or any(tie != "matched" for tie in game.ties.values())
    return (
        bool(game.behaviours)
        or (is_shared and is_counted)
        or any(each.role == "statement" for each in proposals)
    )


def _with_its_parts(question: Proposal, asked: Asked) -> list[Proposal]:
    """So that every sentence has a proposal. The question holds what the others mean."""
    stems = [Proposal(each, "question") for each in asked.stems[:-1]]
    options = [Proposal(each, "option") for each in asked.options.values()]
    return [*stems, replace(question, passage=asked.stems[-1]), *options]


def _asking(asked: Asked, readings: Readings, told: list[Proposal], doubts: list[str]) -> Proposal:
    if asked.stems[-1].is_dictated:
        return dictated(asked.stems[-1], readings.grounder.properties.grid(), readings.code)
    clues = {entry.id: clue for entry in entries_of(told) if (clue := entry.clue) is not None}
    posing = Posing(asked, readings, clues)
    proposal = Proposal(posing.stem, "question")
    try:
        question = posing.question()
    except (UnreadError, UnclearError) as error:
        note = readings.because(error) if isinstance(error, UnclearError) else error
        question = unread_question(posing.stem.text)
        doubts.append(say(readings.code, "doubt_asking", text=posing.stem.text, note=note))
    else:
        proposal.guesses += readings.guesses(posing.stem, *asked.options.values())
        proposal.guesses += [("option", f"{label}|{note}") for label, note in posing.dropped.items()]
    proposal.questions += [question] if question else []
    return proposal
