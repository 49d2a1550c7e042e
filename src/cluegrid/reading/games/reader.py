"""Reads a game's text, and hands it to the gate."""

from collections.abc import Callable
from typing import NamedTuple

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import unread_question
from cluegrid.reading.entries import entries_of
from cluegrid.reading.games.grounding import Grounder
from cluegrid.reading.games.paper import Asked, Paper, paper_of
from cluegrid.reading.games.posing import Posing
from cluegrid.reading.games.properties import Properties
from cluegrid.reading.games.readings import Readings, UnreadError
from cluegrid.reading.games.staging import Stage, staged, staged_bare
from cluegrid.reading.games.tagging import Tagger, game_lexicon
from cluegrid.reading.games.telling import Telling
from cluegrid.reading.gate import Frame, Gate
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.proposal import Proposal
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


def read_game(passages: list[Passage], vocabulary: Vocabulary, deadline: float) -> Puzzle | None:
    game = proposed_game(passages, vocabulary, deadline)
    return game and Gate(game[0], [], game[1], deadline).puzzle(None)


def proposed_game(
    passages: list[Passage], vocabulary: Vocabulary, deadline: float
) -> tuple[list[Proposal], Frame] | None:
    """None if the text has no setting that a game could have."""
    lexicon = game_lexicon(vocabulary)
    paper = paper_of(passages, lexicon)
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
    proposals += [_asking(asked, readings, proposals, doubts) for asked in paper.asked]
    frame = Frame(
        readings.grounder.properties.grid(proposals), vocabulary.code, " " * vocabulary.spaced, True, doubts
    )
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
    return _Attempt(stage, readings, Telling(stage, readings).run(is_tallied))


def _is_beyond_a_grid(stage: Stage, proposals: list[Proposal]) -> bool:
    game = stage.game
    is_counted = any(scan.quotas for scan in stage.scans.values() if scan.stop is None)
    is_shared = game.selects or any(tie != "matched" for tie in game.ties.values())
    return (
        bool(game.behaviours)
        or (is_shared and is_counted)
        or any(each.role == "statement" for each in proposals)
    )


def _asking(asked: Asked, readings: Readings, told: list[Proposal], doubts: list[str]) -> Proposal:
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
