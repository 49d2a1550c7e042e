"""Who said what, and what it is for a speaker to tell the truth."""

from collections.abc import Callable

from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import Truth, equivalence, every, implication, negation, so_many
from cluegrid.reading.games.meanings import Clause, Does, Joined, Statement, Tally, nodes
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.chart import UnclearError


class Witnesses:
    """Where speakers are of kinds, such as knights, the kind says who is honest; else the words do."""

    def __init__(self, game: Game, grounded: Callable[[Statement], Truth]) -> None:
        self.game = game
        self.grounded = grounded
        self.speeches: dict[Member, list[Statement]] = {}
        self.judging: list[Member] = []

    def honest(self, speaker: Member, is_true: bool) -> Truth:
        game = self.game
        if len(game.behaviours) == 2 and len(next(iter(game.behaviours)).sort.members) == 2:
            return next(
                game.link(speaker, kind) for kind, tells in game.behaviours.items() if tells == is_true
            )
        if speaker not in self.speeches or speaker in self.judging:
            raise UnclearError("unread_truth_scope")
        self.judging.append(speaker)
        try:
            said = every(map(self.grounded, self.speeches[speaker]))
        finally:
            self.judging.pop()
        return said if is_true else negation(said)

    def bound_by_kind(self, speaker: Member, said: Truth) -> Truth:
        """What one statement says of its speaker's kind."""
        kinds = {tells: self.game.link(speaker, kind) for kind, tells in self.game.behaviours.items()}
        if len(kinds) == len(next(iter(self.game.behaviours)).sort.members) == 2:
            return equivalence(kinds[True], said)
        return every(implication(kind, said if tells else negation(said)) for tells, kind in kinds.items())

    def tally(self, tally: Tally) -> Truth:
        if len(self.speeches) < 2 or self.judging:
            raise UnclearError("unread_truth_scope")
        if tally.names_culprit is not None:
            return every(self._by_mention(tally, each) for said in self.speeches.values() for each in said)
        if not tally.in_each:
            verdicts = [self.honest(speaker, tally.is_true) for speaker in self.speeches]
            return every(verdicts) if tally.bounds is None else so_many(tally.bounds, verdicts)
        return every(self._in_parts(tally, said) for said in self.speeches.values())

    def _by_mention(self, tally: Tally, statement: Statement) -> Truth:
        named = [
            node for node in nodes(statement) if isinstance(node, Member) and node.sort is self.game.cast
        ]
        if not (named and self.game.selects):
            raise UnclearError("unread_truth_scope")
        are_clear = every(negation(self.grounded(Clause(member, Does()))) for member in named)
        said = self.grounded(statement)
        return implication(
            negation(are_clear) if tally.names_culprit else are_clear,
            said if tally.is_true else negation(said),
        )

    def _in_parts(self, tally: Tally, said: list[Statement]) -> Truth:
        parts = [self.grounded(part) for statement in said for part in _parts(statement)]
        if len(parts) < 2 or tally.bounds is None:
            raise UnclearError("unread_truth_parts")
        return so_many(tally.bounds, parts if tally.is_true else map(negation, parts))


def _parts(statement: Statement) -> list[Statement]:
    match statement:
        case Joined(inners, None):
            return [part for inner in inners for part in _parts(inner)]
        case Clause(subject, Joined(inners, None)):
            return [part for inner in inners for part in _parts(Clause(subject, inner))]
        case Clause(subject, Does(words, (Joined(inners, None),))):
            return [Clause(subject, Does(words, (inner,))) for inner in inners]
    return [statement]
