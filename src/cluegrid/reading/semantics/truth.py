"""Statements that people make, and rules about how many of them are true."""

from dataclasses import dataclass, replace
from typing import Literal

from cluegrid.model.builders import all_of, any_of, iff
from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue, Count, compares, conjuncts
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.entities import Notes, about, same
from cluegrid.reading.semantics.parts import IDLE, ME, Ambiguous, Amount, Claim, Who
from cluegrid.reading.semantics.questions import whole
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.statements import resolved


@dataclass(slots=True)
class Verdict:
    """ "Ann is lying", said by someone."""

    about: Who
    is_true: bool


@dataclass(slots=True)
class Speech:
    """`name` is the speaker as written, who need not be in the grid."""

    speaker: Who
    content: Claim | Verdict


@dataclass(slots=True)
class TruthRule:
    """How many `statements` are true, or false; or how many `parts` of each are; or that one entity's are.

    An `amount` of None is "all". With `who`, that one's statement is as `is_true` says, and the others not.
    """

    scope: Literal["statements", "parts", "speaker"]
    is_true: bool
    amount: Amount | None = None
    who: Who | None = None
    also: Claim | None = None

    def agrees_with(self, other: "TruthRule") -> bool:
        speakers = [rule.who and (rule.who.values, rule.who.tests) for rule in (self, other)]
        counts = [(rule.scope, rule.is_true, rule.amount) for rule in (self, other)]
        return speakers[0] == speakers[1] and counts[0] == counts[1]


def spoken(scene: Scene, speaker: Who, content: Claim | Verdict) -> Speech:
    if isinstance(content, Claim) and speaker.values:
        content = resolved(content, ME, speaker.values[0])
    return Speech(speaker, content)


def with_claim(scene: Scene, rule: TruthRule, claim: Claim) -> TruthRule | None:
    return None if rule.also else replace(rule, also=claim)


def said(speech: Speech, speeches: list[Speech], depth: int = 0) -> Clue:
    """A verdict on a speaker is about all that the speaker says."""
    content = speech.content
    if isinstance(content, Claim):
        return whole(content)
    theirs = [other for other in speeches if _is_one(other.speaker, content.about) and other is not speech]
    if not theirs or depth > len(speeches):
        raise UnclearError("unread_truth_scope")
    clue = all_of(*(said(other, speeches, depth + 1) for other in theirs))
    return clue if content.is_true else ~clue


def _is_one(a: Who, b: Who) -> bool:
    return a.values[:1] == b.values[:1] and (bool(a.values) or a.words == b.words)


def applied(scene: Scene, rule: TruthRule, speeches: list[Speech]) -> Clue:
    """`speeches` has one for each speaker, or for each numbered statement."""
    clues = [said(speech, speeches) for speech in speeches]
    if not clues or any(IDLE in conjuncts(clue) for clue in clues):
        raise UnclearError("unread_truth_scope")
    if rule.scope == "parts":
        return all_of(*(_so_many(rule, _pieces(speech), needs_two=True) for speech in speeches))
    if rule.scope == "speaker":
        return _by_speaker(scene, rule, speeches, clues)
    if rule.amount in (None, Amount((len(clues),))) and not rule.is_true:
        every_part = all_of(*(~piece for speech in speeches for piece in _pieces(speech, speeches)))
        plain = all_of(*(~clue for clue in clues))
        return plain if plain == every_part else Ambiguous("every part", plain, every_part)
    return _so_many(rule, clues)


def _pieces(speech: Speech, speeches: list[Speech] | None = None) -> list[Clue]:
    content = speech.content
    if isinstance(content, Verdict):
        return [said(speech, speeches or [])]
    return [*(content.pieces or conjuncts(content.clue)), *content.given]


def _so_many(rule: TruthRule, clues: list[Clue], needs_two: bool = False) -> Clue:
    total, amount = len(clues), rule.amount
    if needs_two and (total < 2 or (amount and amount.unit == "half" and total != 2)):
        raise UnclearError("unread_truth_parts")
    counts = (
        [total]
        if amount is None
        else [n for n in range(total + 1) if compares(n, amount.bound, amount.numbers)]
    )
    if not counts:
        raise UnclearError("unread_truth_scope")
    counts = counts if rule.is_true else [total - count for count in counts]
    if max(counts) - min(counts) + 1 == len(counts):
        return Count(min(counts), max(counts), tuple(clues))
    return any_of(*(Count(count, count, tuple(clues)) for count in counts))


def _by_speaker(scene: Scene, rule: TruthRule, speeches: list[Speech], clues: list[Clue]) -> Clue:
    assert rule.who is not None
    who, notes = rule.who, Notes()

    def is_the_one(speaker: Ref) -> Clue:
        return about(scene, who, lambda value: same(speaker, value), notes)

    if who.is_idle or not all(speech.speaker.values for speech in speeches):
        raise UnclearError("unread_truth_scope")
    pairs = zip(speeches, clues, strict=True)
    return all_of(
        *(iff(is_the_one(s.speaker.values[0]), clue if rule.is_true else ~clue) for s, clue in pairs),
        *notes.given,
    )
