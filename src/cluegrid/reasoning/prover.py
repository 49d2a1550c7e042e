"""Finds a short proof that some clues give some marks, by cases where it must."""

from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from cluegrid.model.clues import At, Count
from cluegrid.model.deadline import check_deadline
from cluegrid.reasoning.arguments import Case, Claim, Duty, Ground, Line, Part, Proof, Split, Verdict
from cluegrid.reasoning.comparisons import is_by_pieces
from cluegrid.reasoning.inferences import Inference, allowed_counts, tally_of
from cluegrid.reasoning.knowledge import Knowledge

_DEEPEST = 4  # cases within cases
_SEARCHES = [
    (0, False),
    (1, False),
    (0, True),
    (1, True),
    (2, False),
    (2, True),
    (3, False),
    (_DEEPEST, False),
]
_MOST_CASES = 12
_LONGEST = 200  # clauses, past which nobody would read a proof
_EFFORT = 4_000  # lines tried for one proof


class _Fork(NamedTuple):
    """Cases, of which one must hold by these duties and grounds."""

    duties: list[Duty]
    verdicts: list[Verdict]
    grounds: list[Ground]
    cases: list[list[Claim]]
    row: tuple[int, int] | None = None


def names_suspects(part: Part) -> bool:
    """Whether it says that exactly one of some entities has a shared value."""
    count, holds = Claim(part.clue, True).bare
    if not (isinstance(count, Count) and holds and count.low == count.high == 1 and part.role == "clue"):
        return False
    tests = {(each.ranks, each.scale) if isinstance(each, At) else None for each in count.clues}
    return len(count.clues) > 2 and len(tests) == 1 and None not in tests


class Prover:
    """A proof may go through the `suspects`, though the deduction itself did not."""

    def __init__(self, knowledge: Knowledge, suspects: list[Part], deadline: float) -> None:
        self.knowledge = knowledge
        self.cells = knowledge.cells
        self.suspects = suspects
        self.deadline = deadline
        self.effort = 0
        self.looks_wide = False

    def proof(
        self, parts: list[Part], wanted: list[int], deepest: int = _DEEPEST, effort: int = _EFFORT
    ) -> Proof | None:
        """With no marks wanted, a proof that the parts can't hold."""
        duties = [Duty(Claim(part.clue, True), part) for part in parts]
        self.effort = effort
        for depth, looks_wide in _SEARCHES[: None if deepest == _DEEPEST else deepest + 1]:
            self.looks_wide = looks_wide
            if proof := self._attempt(duties, wanted, depth):
                return proof if proof.size <= _LONGEST else None
        return None

    def _attempt(self, duties: list[Duty], wanted: list[int], depth: int) -> Proof | None:
        knowledge, lines = self.knowledge, list[Line]()
        with knowledge.on_trial():
            inference = Inference(knowledge, duties, wanted, self.looks_wide)
            while self.effort > 0:
                check_deadline(self.deadline)
                self.effort -= 1
                line = inference.stated()
                ends = [] if line else [end for mark in wanted if (end := knowledge.ground(mark))]
                if wanted and len(ends) == len(wanted):
                    return _trimmed(lines, ends)
                missing = [mark for mark in wanted if mark not in {end.mark for end in ends}]
                line = line or inference.next_line() or self._split(inference, missing, depth)
                if not line:
                    return None
                lines.append(line)
                if line.absurd:
                    return _trimmed(lines, [])
                for mark in line.found:
                    knowledge.add(mark)
        return None

    def _split(self, inference: Inference, wanted: list[int], depth: int) -> Split | None:
        """The shortest of one level; of deeper ones, which are slow to find, the first."""
        if depth == 0:
            return None
        for fork in self._by_suspects(inference):
            if split := self._through(fork, inference.duties, wanted, 0):
                return split
        forks = [*self._by_duties(inference), *self._by_rows(inference), *self._by_pieces(inference)]
        forks += [_Fork([], [], [], [[self._claim(mark ^ 1)]]) for mark in wanted[:1]]
        forks.sort(key=lambda fork: len(fork.cases) * (depth > 1))
        splits = (
            split for fork in forks if (split := self._through(fork, inference.duties, wanted, depth - 1))
        )
        return min(islice(splits, 1 if depth > 1 else None), key=_length, default=None)

    def _through(self, fork: _Fork, duties: list[Duty], wanted: list[int], depth: int) -> Split | None:
        is_denial = len(fork.cases) == 1
        others, cases = [duty for duty in duties if duty not in fork.duties], []
        for claims in fork.cases:
            assumed = [*map(Duty, claims), *others]
            proof = self._attempt(assumed, [], 0) or (
                self._attempt(assumed, [] if is_denial else wanted, depth) if wanted or depth else None
            )
            if proof is None:
                return None
            cases.append(Case(claims, proof))
        is_absurd = not is_denial and all(case.proof.absurd for case in cases)
        found = [] if is_absurd else wanted[: 1 if is_denial else None]
        return Split(fork.duties, fork.grounds, found, fork.verdicts, cases, fork.row, absurd=is_absurd)

    def _claim(self, mark: int) -> Claim:
        return Claim(self.cells.clue(mark), True).bare

    def _by_suspects(self, inference: Inference) -> Iterator[_Fork]:
        """For a rule about how many statements are true."""
        counts = [duty.claim.clue for duty in inference.duties if isinstance(duty.claim.clue, Count)]
        if any(len(count.clues) > 2 and (count.low, count.high) != (1, len(count.clues)) for count in counts):
            for part in self.suspects:
                if part not in {duty.part for duty in inference.duties}:
                    yield from self._ways(Duty(Claim(part.clue, True).bare, part), inference)

    def _by_duties(self, inference: Inference) -> Iterator[_Fork]:
        return (fork for duty in inference.duties for fork in self._ways(duty, inference))

    def _ways(self, duty: Duty, inference: Inference) -> Iterator[_Fork]:
        count, holds = duty.claim
        if not is_by_pieces(count, self.cells):
            return
        true, false, undecided, _ = tally = tally_of(count, holds, inference.judge)
        if len(tally.within_reach) > len(undecided):
            return
        if allowed_counts(count, holds) == [*range(1, len(count.clues) + 1)]:  # "or": the rest need not fail
            cases = [[Claim(part, True)] for part in undecided]
        else:
            choices = (each for n in tally.within_reach for each in combinations(range(len(undecided)), n))
            cases = [
                [Claim(part, at in chosen) for at, part in enumerate(undecided)]
                for chosen in islice(choices, _MOST_CASES + 1)
            ]
        if 1 < len(cases) <= _MOST_CASES:
            grounds = [*dict.fromkeys(ground for verdict in true + false for ground in verdict.grounds)]
            yield _Fork([duty], true + false, grounds, cases)

    def _by_rows(self, inference: Inference) -> Iterator[_Fork]:
        for cell, column in inference.rows:
            live, against = self.knowledge.row(cell, column)
            if 1 < len(live) <= _MOST_CASES:
                cases = [[self._claim(self.cells.mark(cell, other, True))] for other in live]
                yield _Fork([], [], [*against.values()], cases, (cell, column))

    def _by_pieces(self, inference: Inference) -> Iterator[_Fork]:
        """A piece holds or it doesn't; this serves a count with too many ways to list."""
        for duty in inference.duties:
            count, holds = duty.claim
            if is_by_pieces(count, self.cells) and not any(self._ways(duty, inference)):
                for piece in tally_of(count, holds, inference.judge).open[:4]:
                    yield _Fork([], [], [], [[Claim(piece, True)], [Claim(piece, False)]])


def _length(split: Split) -> float:
    """The clue's own cases are the likeliest to be followed; a denial is worded at greater length."""
    return Proof([split], []).size * (0.7 if split.duties else 1) + 4 * (len(split.cases) == 1)


def _trimmed(lines: list[Line], ends: list[Ground]) -> Proof:
    marks, origins, kept = {mark for end in ends for mark in end.supports}, set(), []
    for line in reversed(lines):
        if line.absurd or line in origins or not marks.isdisjoint(line.found):
            line.found = [mark for mark in line.found if mark in marks]
            marks = (marks - {*line.found}) | {*line.supports()}
            origins |= {duty.origin for inner in Proof([line], []).walk() for duty in inner.duties}
            kept.append(line)
    return Proof(kept[::-1], ends)
