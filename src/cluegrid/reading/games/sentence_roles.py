"""Gives each sentence that a game tells its proposal: setting, condition, speech or a rule about truth."""

from dataclasses import replace
from typing import Any

from cluegrid.language.messages import say
from cluegrid.reading.games.interpreter import Readings, UnreadError
from cluegrid.reading.games.logic import Truth, as_clue, every
from cluegrid.reading.games.meanings import (
    ME,
    YOU,
    Clause,
    Honest,
    If,
    Speech,
    Statement,
    Tally,
    nodes,
    rewritten,
)
from cluegrid.reading.games.quotas import Quota
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.games.stage import Stage
from cluegrid.reading.games.ties import statement_of
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.semantics.parts import Ambiguous
from cluegrid.reading.text.layout import Passage


class Telling:
    def __init__(self, stage: Stage, readings: Readings) -> None:
        self.stage, self.readings, self.game = stage, readings, stage.game
        self.lexicon = readings.tagger.lexicon
        self.witnesses = readings.grounder.witnesses
        self.proposals = [Proposal(each) for each in stage.told]
        self.said: dict[Proposal, tuple[Member, list[Statement]]] = {}

    def run(self, is_tallied_later: bool) -> list[Proposal]:
        """What is said comes first, since other sentences may speak of it."""
        own = [each for each in self.proposals if not (each.passage.override or each.passage.is_dictated)]
        conditions = [each for each in own if not self._guarded(self._as_setting, each)]
        self._add_defaults(own[0])
        for proposal in conditions:
            self._guarded(self._as_speech, proposal)
        tallies = [each for each in conditions if each not in self.said and self._is_tally(each.passage)]
        if (tallies or is_tallied_later) and not self.said:
            self._number_the_speakers([each for each in conditions if each.is_marked and each not in tallies])
        self._weigh_speeches(bool(tallies) or is_tallied_later)
        for proposal in conditions:
            if proposal not in self.said and proposal.role != "unread":
                self._guarded(self._as_condition, proposal)
                proposal.role = "rule" if proposal in tallies and proposal.role == "clue" else proposal.role
            proposal.guesses += self.readings.guesses(proposal.passage) if proposal.role != "unread" else []
        return self.proposals

    def _guarded(self, read: Any, proposal: Proposal) -> bool:
        try:
            return bool(read(proposal))
        except (UnreadError, UnclearError) as error:
            note = self.readings.because(error) if isinstance(error, UnclearError) else error
            proposal.role, proposal.note, proposal.clue = "unread", str(note), None
            return True

    def _as_setting(self, proposal: Proposal) -> bool:
        passage = proposal.passage
        scan = self.stage.scans[passage]
        if scan.stop is not None or self.lexicon.says("speech", passage.folded):
            return False
        is_aside = (
            self.lexicon.says("aside", passage.folded) or passage.folded.endswith(":")
        ) and not scan.tells
        if (
            passage not in self.stage.setting
            and not is_aside
            and (not scan.tells or scan.has_new_words or self._is_readable(passage))
        ):
            return False
        proposal.role = "list" if passage in self.stage.stock.spans else "story"
        self._give(proposal, scan.quotas)
        return True

    def _is_readable(self, passage: Passage) -> bool:
        try:
            self.readings.clue(passage)
        except UnreadError:
            return False
        return True

    def _add_defaults(self, first: Proposal) -> None:
        first.guesses += [("unshared", name) for name in self.stage.guessed]
        if first.role != "unread":
            self._guarded(lambda proposal: self._give(proposal, self.stage.defaults), first)

    def _give(self, proposal: Proposal, quotas: list[Quota]) -> None:
        statements = [
            statement for quota in dict.fromkeys(quotas) if (statement := statement_of(quota, self.game))
        ]
        truth = every(map(self.readings.grounder.sentence, statements))
        if truth is False:
            raise UnclearError("unread_setting")
        if truth is not True:
            self.game.givens.append(as_clue(truth))
            proposal.role, proposal.clue = (
                "clue",
                as_clue(every((True if proposal.clue is None else proposal.clue, truth))),
            )

    def _as_speech(self, proposal: Proposal) -> None:
        """A sentence goes on from a speech on the same line, unless a quotation mark has closed that."""
        passage, last = proposal.passage, next(reversed(self.said), None)
        speeches: list[Speech] = self.readings.found(
            passage, "speech", self.lexicon.says("speech", passage.folded)
        )
        if speeches:
            speaker, statements = speeches[0].speaker, [self._addressed(each, last) for each in speeches]
        elif last and self._goes_on(last, proposal):
            speaker, statements = self.said[last][0], self.readings.meanings(passage, "sentence")
        else:
            return
        self.said[proposal] = (
            speaker,
            [rewritten(each, lambda node: speaker if node == ME else None) for each in statements],
        )

    def _addressed(self, speech: Speech, last: Proposal | None) -> Statement:
        """With no hearer named, "you are lying" answers whoever spoke last."""
        said, hearer = speech.statement, speech.hearer
        is_retort = isinstance(said, Clause) and said.subject == YOU and isinstance(said.predicate, Honest)
        if hearer is None and is_retort and last and self.said[last][0] is not speech.speaker:
            hearer = self.said[last][0]
        return rewritten(said, lambda node: hearer if node == YOU else None)

    def _goes_on(self, last: Proposal, proposal: Proposal) -> bool:
        is_next = self.proposals.index(last) + 1 == self.proposals.index(proposal)
        is_open = last.passage.line == proposal.passage.line and '"' not in last.passage.folded
        is_own_line = self.proposals[0].passage.line != last.passage.line
        return is_next and is_open and is_own_line and not self._is_tally(proposal.passage)

    def _is_tally(self, passage: Passage) -> bool:
        meanings = self.readings.found(passage, "sentence")
        return any(isinstance(node, Tally | Honest) for meaning in meanings for node in nodes(meaning))

    def _number_the_speakers(self, proposals: list[Proposal]) -> None:
        """Numbered predictions are each one speaker's."""
        for proposal in proposals:
            speaker = Member(self.game.strangers, str(proposal.passage.item))
            self._guarded(
                lambda each, speaker=speaker: self.said.update(
                    {each: (speaker, self.readings.meanings(each.passage, "sentence"))}
                ),
                proposal,
            )

    def _weigh_speeches(self, is_tallied: bool) -> None:
        def hear(proposal: Proposal) -> None:
            speaker, statements = self.said[proposal]
            statement, clue = self.readings.settled(statements)
            self.witnesses.speeches.setdefault(speaker, []).append(statement)
            if (
                self.game.behaviours
                and isinstance(statement, If)
                and self.lexicon.says("necessary", proposal.passage.folded)
            ):
                mutual = self.readings.grounder.sentence(replace(statement, is_mutual=True))
                clue = Ambiguous("reading", clue, as_clue(mutual))  # people say "only when" for "just when"
            truth: Truth = self.witnesses.bound_by_kind(speaker, clue) if self.game.behaviours else clue
            proposal.role, proposal.clue = "clue" if self.game.behaviours else "statement", as_clue(truth)
            if not (is_tallied or self.game.behaviours):
                raise UnreadError(say(self.game.vocabulary.code, "unread_no_truth_rule"))

        def speaks_of_others(proposal: Proposal) -> bool:
            return any(isinstance(node, Honest) for node in nodes(tuple(self.said[proposal][1])))

        for proposal in sorted(self.said, key=speaks_of_others):
            self._guarded(hear, proposal)

    def _as_condition(self, proposal: Proposal) -> None:
        passage = proposal.passage
        stop = self.stage.scans[passage].stop
        if passage.folded.startswith('"') and passage.folded.rstrip(".。").endswith('"'):
            raise UnclearError("unread_truth_scope")  # someone's words, which may be false
        if (
            passage in self.stage.setting
            and stop is not None
            and not self.readings.found(passage, "sentence", may_loosen=True)
        ):
            raise self.readings.stopped(passage, stop)
        statement, clue = self.readings.settled(self.readings.meanings(passage, "sentence"))
        names_the_cast = any(
            node.sort is self.game.cast for node in nodes(statement) if isinstance(node, Member)
        )
        if clue == as_clue(False) or (clue == as_clue(True) and names_the_cast):
            raise UnclearError(
                "unread_relation"
            )  # no setter writes a condition that holds or fails whatever happens
        proposal.role, proposal.clue = ("story", None) if clue == as_clue(True) else ("clue", clue)
