"""Turns a trail of deductions into moves: only those that lead somewhere, each with its proof."""

from collections.abc import Collection, Iterable

from cluegrid.engine.solver import Solver
from cluegrid.model.builders import all_of
from cluegrid.model.deadline import check_deadline
from cluegrid.reasoning.arguments import (
    Claim,
    Counted,
    Duty,
    Ground,
    Line,
    Move,
    Part,
    Proof,
    Searched,
    Split,
)
from cluegrid.reasoning.board import Deduction
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.comparisons import is_by_pieces, opened
from cluegrid.reasoning.deducer import Deducer
from cluegrid.reasoning.inferences import marks_in
from cluegrid.reasoning.knowledge import Knowledge
from cluegrid.reasoning.prover import Prover, names_suspects
from cluegrid.reasoning.routine import routine_proof
from cluegrid.reasoning.techniques import LEVELS

_EFFORTS = (1.5, 4, 8, 16)  # of explaining a mark, by the level of its technique
_COPYING = 0.4  # the same, where a clue gives it
_TICK = 0.6  # the same for any tick, which is likely to be needed anyway


class Arguer:
    """It works back from what is needed, so that each proof can rest on the marks that cost least."""

    def __init__(self, deducer: Deducer, knowledge: Knowledge) -> None:
        self.deducer = deducer
        self.cells = deducer.cells
        self.knowledge = knowledge
        self.prover = Prover(knowledge, [*filter(names_suspects, deducer.parts)], deducer.deadline)

    def learn(self, trail: list[Deduction], goal: Collection[int] = ()) -> None:
        """A mark that is only carried over a tick is left out, since it is seen at a glance."""
        for deduction in trail:
            effort = _COPYING if deduction.technique == "clue" else _EFFORTS[LEVELS[deduction.technique]]
            for mark in deduction.found:
                if mark in goal or not deduction.technique.startswith("carry"):
                    self.knowledge.add(
                        mark, 0 if mark in goal else min(effort, _TICK) if mark & 1 else effort
                    )

    def moves(self, trail: list[Deduction], goal: Iterable[int], also: Iterable[int] = ()) -> list[Move]:
        """They reach the goal and the marks `also` needed; or the contradiction, if the trail ends in one."""
        needed, kept, knowledge = {*goal, *also}, list[Move](), self.knowledge
        with knowledge.on_trial():
            self.learn(trail, needed)
            for at in reversed(range(len(trail))):
                check_deadline(self.deducer.deadline)
                deduction = trail[at]
                for mark in deduction.found:
                    knowledge.remove(mark)
                wanted = [mark for mark in deduction.found if mark in needed]
                if not (wanted or deduction.absurd):
                    continue
                move = self._move(deduction, wanted, trail[:at])
                if move.proof.absurd:  # perhaps sooner than the trail noticed
                    needed, kept = set(), []
                kept.append(move)
                needed.update(move.given)
                for mark in move.given:
                    knowledge.ease(mark)
        return _without_repeats(kept[::-1], self.cells)

    def _move(self, deduction: Deduction, wanted: list[int], before: list[Deduction]) -> Move:
        if deduction.chain:
            return self._supposition(deduction)
        parts = [self.deducer.parts[index] for index in deduction.clues]
        with self.knowledge.on_trial():
            if len(parts) == 1 and not is_by_pieces(
                opened(Claim(parts[0].clue, True)).clue, self.cells
            ):  # a comparison is argued whole, and once
                for mark in (m for each in before if each.clues == deduction.clues for m in each.found):
                    if not mark & 1:
                        self.knowledge.remove(mark)
            proof = self._proof(deduction, parts, wanted)
        proof = proof or self._proof(deduction, parts, wanted) or self._searched(deduction, parts, wanted)
        is_choice = any(part.role == "choice" for part in proof.parts())
        technique = "symmetry" if is_choice else deduction.technique
        if not (proof.lines or technique.startswith("carry")):
            technique = "carry match" if wanted[0] & 1 else "carry mismatch"
        return Move(technique, [] if proof.absurd else wanted, proof.given(), proof)

    def _proof(self, deduction: Deduction, parts: list[Part], wanted: list[int]) -> Proof | None:
        if not parts:
            return routine_proof(deduction.technique, wanted, deduction.given, self.knowledge)
        if len(parts) > 2:
            parts = self._least(parts, self._grounds(deduction), wanted, keeps_grounds=True)[0]
        return self.prover.proof(parts, wanted)

    def _supposition(self, deduction: Deduction) -> Move:
        with self.knowledge.on_trial():
            self.knowledge.add(deduction.supposed)
            chain = self.moves(deduction.chain, ())
        given = [mark for mark in given_to(chain) if mark != deduction.supposed]
        return Move("supposition", [deduction.supposed ^ 1], given, Proof([], []), deduction.supposed, chain)

    def _grounds(self, deduction: Deduction) -> list[Ground]:
        grounds = filter(None, map(self.knowledge.ground, deduction.given))
        return sorted(grounds, key=lambda ground: self.knowledge.cost([ground]))

    def _searched(self, deduction: Deduction, parts: list[Part], wanted: list[int]) -> Proof:
        parts, grounds = self._least(parts, self._grounds(deduction), wanted)
        duties = [Duty(Claim(part.clue, True), part) for part in parts]
        line = Searched(duties, grounds, wanted, absurd=not wanted)
        return Proof([line], [Ground(mark, (mark,)) for mark in wanted])

    def _least(
        self, parts: list[Part], grounds: list[Ground], wanted: list[int], keeps_grounds: bool = False
    ) -> tuple[list[Part], list[Ground]]:
        """Drops each part, and then each ground, that the marks follow without."""
        cells = self.cells
        goal = [all_of(*map(cells.clue, wanted))] * bool(wanted)
        cited = [*(part.clue for part in parts), *(cells.clue(ground.mark) for ground in grounds)]
        solver = Solver(cells.grid, (), (*cited, *goal), self.deducer.deadline)
        kept, facts = [*range(len(cited))], range(len(cited) - 1, len(parts) - 1, -1)
        for index in [*range(len(parts)), *(() if keeps_grounds else facts)]:
            rest = [other for other in kept if other != index]
            if solver.find(rest, [len(cited)] * len(goal)) is None:
                kept = rest
        return (
            [parts[index] for index in kept if index < len(parts)],
            [grounds[index - len(parts)] for index in kept if index >= len(parts)],
        )


def given_to(moves: list[Move]) -> list[int]:
    """The marks that these moves need and don't make."""
    made: set[int] = set()
    given: list[int] = []
    for move in moves:
        given += [mark for mark in move.given if mark not in made]
        made.update(move.found)
    return [*dict.fromkeys(given)]


def _without_repeats(moves: list[Move], cells: Cells) -> list[Move]:
    """A proof may pass through a tick that the trail came to only later."""
    made: set[int] = set()
    kept = []
    for move in moves:
        move.found += [twin for mark in move.found if (twin := cells.twin(mark)) & 1]
        if move.proof.absurd or not made.issuperset(move.found):
            passed = (
                []
                if move.proof.absurd
                else [mark for line in move.proof.lines for mark in _told(line, cells)]
            )
            twins = [twin for mark in passed if (twin := cells.twin(mark)) & 1]
            move.found = [mark for mark in dict.fromkeys([*passed, *twins, *move.found]) if mark not in made]
            made.update(move.found)
            kept.append(move)
    return kept


def _told(line: Line, cells: Cells) -> list[int]:
    """The marks that it finds, or that stand in the claims that it leaves."""
    claims = line.claims if isinstance(line, Counted) else []
    if isinstance(line, Split) and len(alive := [case for case in line.cases if not case.proof.absurd]) == 1:
        claims = alive[0].claims
    return [*marks_in(claims, cells), *line.found]
