"""Which pieces of a clue hold: as statements and their halves, where a rule about truth counts those."""

from cluegrid.model.clues import Count, is_or
from cluegrid.narration.grounds import Grounds
from cluegrid.narration.quoter import Quoter
from cluegrid.reasoning.arguments import Claim, Counted, Duty, Verdict
from cluegrid.reasoning.prover import names_suspects


class Pieces:
    def __init__(self, quoter: Quoter, grounds: Grounds) -> None:
        self.quoter = quoter
        self.grounds = grounds
        self.voice = quoter.voice

    def are_statements(self, duty: Duty | None) -> bool:
        if duty is None:
            return False
        is_the_rule = duty.part is not None and duty.origin is None and duty.claim.clue is duty.part.clue
        return bool(
            self.quoter.tallied(duty.claim.clue) or (is_the_rule and self.quoter.halved(duty.claim.clue))
        )

    def forced(self, duty: Duty, claims: list[Claim]) -> str:
        """What a speaker's kind shows of a statement, or the other way round, goes by way of its truth."""
        facts, whose = self.claims(duty, claims), self.quoter.speech(duty)
        if not whose:
            return facts
        truth = self.voice.word("is_true" if claims[0].holds else "is_false", what=whose)
        return self.voice.word("and_so", truth=truth, facts=facts)

    def verdicts(self, duty: Duty, verdicts: list[Verdict]) -> str:
        if not self.are_statements(duty):
            return self.grounds.judged(verdicts)
        told = []
        for verdict in sorted(verdicts, key=lambda each: _place_in(duty, each.claim)):
            truth = self._truth(duty, verdict.claim)
            reasons = self.grounds.judged([verdict], brief=True)
            told.append(self.voice.word("since", facts=truth, reasons=reasons) if reasons else truth)
        return self.voice.joined(told)

    def _truth(self, duty: Duty, claim: Claim) -> str:
        """That a statement, or a piece of one, is true or false."""
        count, at = duty.claim.clue, _place_in(duty, claim)
        if whose := self.quoter.tallied(count):
            what, holds = whose[at][0], claim.holds == whose[at][1]
        else:
            is_halved = isinstance(count, Count) and len(count.clues) == 2
            what, holds = (
                self.voice.word(f"half_{at + 1}" if is_halved else "piece", number=at + 1),
                claim.holds,
            )
        return self.voice.word("is_true" if holds else "is_false", what=what)

    def claims(self, duty: Duty | None, claims: list[Claim]) -> str:
        is_a_suspect = duty and duty.part and names_suspects(duty.part) and any(each.holds for each in claims)
        facts = self.quoter.claims.all_told([each for each in claims if each.holds or not is_a_suspect])
        self.grounds.claimed(claims)
        if duty and self.are_statements(duty):
            return self.voice.word(
                "that_is", truths=self.voice.joined([self._truth(duty, c) for c in claims]), facts=facts
            )
        return facts

    def tally(self, line: Counted) -> str:
        """That a count is broken by having too many, or too few."""
        count, are_true = line.duties[0].claim.clue, line.verdicts[0].claim.holds
        assert isinstance(count, Count)
        if whose := self.quoter.tallied(count):
            key = "too_many_true" if are_true == whose[0][1] else "too_many_false"
            return self.voice.sentence(key, number=len(line.verdicts))
        key = "too_many" if are_true else "no_way" if is_or(count) else "too_few"
        number = len(line.verdicts) if are_true else len(count.clues) - len(line.verdicts)
        return self.voice.sentence(key, number=number, low=count.low, high=count.high)


def _place_in(duty: Duty, claim: Claim) -> int:
    assert isinstance(duty.claim.clue, Count)
    return [*map(id, duty.claim.clue.clues)].index(id(claim.clue))
