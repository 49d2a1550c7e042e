"""Finds the statements that a rule about truth covers."""

from dataclasses import replace

from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.semantics.connectives import both
from cluegrid.reading.semantics.parts import Claim, Who
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.truth import Speech


class Testimony:
    """`covered` are the sentences that the last rule was found to cover."""

    def __init__(
        self,
        scene: Scene,
        proposals: list[Proposal],
        claims: dict[Proposal, Claim],
        speeches: dict[Proposal, Speech],
    ) -> None:
        self.scene = scene
        self.proposals = proposals
        self.claims = claims
        self.speeches = speeches
        self.covered: list[Proposal] = []

    def statements_under(self, rule: Proposal) -> dict[object, Speech]:
        """Those that people make, one for each speaker; else the numbered ones that go with the rule."""
        at = self.proposals.index(rule)
        quoted = [each for each in self.claims if each.clue is not None and '"' in each.passage.folded]
        self.covered = [*self.speeches] or self._numbered_beside(at) or quoted
        span = [self.proposals.index(each) for each in self.covered]
        among = self.proposals[min(span, default=0) : max(span, default=-1) + 1]
        if (
            not span
            or any(each.role == "unread" for each in among)
            or any(each.role == "story" for each in self.covered if each not in self.speeches)
        ):
            raise UnclearError("unread_truth_scope")
        statements: dict[object, Speech] = {}
        for each in self.covered:
            speech = self.speeches.get(each) or Speech(Who(), self._claim_of(each))
            key = (
                (each.passage.item if each.is_marked else each)
                if each not in self.speeches
                else (
                    speech.speaker.values[:1],
                    speech.speaker.words,
                    each.passage.line if not (speech.speaker.values or speech.speaker.words) else 0,
                )
            )
            if key in statements:
                first, second = statements[key].content, speech.content
                if not (isinstance(first, Claim) and isinstance(second, Claim)):
                    raise UnclearError("unread_truth_scope")
                speech = replace(speech, content=both(self.scene, first, second))
            statements[key] = speech
        return statements

    def _claim_of(self, proposal: Proposal) -> Claim:
        assert proposal.clue is not None
        return self.claims.get(proposal) or Claim(proposal.clue)

    def _numbered_beside(self, at: int) -> list[Proposal]:
        """The run of numbered sentences after the rule, or else the one before it."""
        for others in (self.proposals[at + 1 :], self.proposals[:at][::-1]):
            marked = [each for each in others if each.role not in ("list", "question", "option")]
            start = next(
                (index for index, each in enumerate(marked) if each.is_marked or each.clue is not None), None
            )
            own, first = (
                self.proposals[at].passage.marker,
                marked[start].passage.marker if start is not None else None,
            )
            if start is not None and first is not None and not (own and own.style == first.style):
                run = []
                for each in marked[start:]:
                    if each.passage.marker is None or each.passage.marker.style != first.style:
                        break
                    run.append(each)
                return sorted(run, key=self.proposals.index)
        return []
