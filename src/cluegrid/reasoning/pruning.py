"""Turns a trail of deductions into steps: only those that lead somewhere, each citing what it needs."""

from cluegrid.engine.solver import Solver
from cluegrid.model.builders import all_of
from cluegrid.model.step import Step
from cluegrid.reasoning.board import Deduction
from cluegrid.reasoning.deducing import Deducer

_PLAIN = ("clue", "carry mismatch", "scale", "alternatives")  # two of these on one theme read as one


class Pruner:
    def __init__(self, deducer: Deducer) -> None:
        self.deducer = deducer
        self.cells = deducer.cells

    def steps(self, trail: list[Deduction], goal: set[int]) -> tuple[Step, ...]:
        return tuple(map(self._step, self._pruned(trail, goal)))

    def _pruned(self, trail: list[Deduction], goal: set[int]) -> list[Deduction]:
        kept = self._needed(trail, set(goal))
        kept = self._needed(_merged(kept), set(goal))
        is_long = len(kept) > 2 * self.cells.count
        return _folded(kept, most=5 if is_long else 2)

    def _needed(self, trail: list[Deduction], needed: set[int]) -> list[Deduction]:
        kept = []
        for deduction in reversed(trail):
            deduction.found = [mark for mark in deduction.found if mark in needed]
            if not (deduction.found or deduction.absurd):
                continue
            if not deduction.chain:
                self._cite_less(deduction)
            elif not (deduction.clues or deduction.given):
                self._prune_chain(deduction)
            needed.update(deduction.given)
            kept.append(deduction)
        return kept[::-1]

    def _prune_chain(self, supposition: Deduction) -> None:
        chain = supposition.chain = self._pruned(supposition.chain, set())
        parts = [part for deduction in chain for part in (deduction, *deduction.folded)]
        inside = {supposition.supposed, *(mark for part in parts for mark in part.found)}
        supposition.given = [*dict.fromkeys(m for part in parts for m in part.given if m not in inside)]
        supposition.clues = sorted({clue for part in parts for clue in part.clues})

    def _cite_less(self, deduction: Deduction) -> None:
        """Drop each fact and clue that it can do without, the latest facts first."""
        cells, wholes = self.cells, self.deducer.wholes
        if not deduction.given and len(deduction.clues) < 2:
            return
        goal = [] if deduction.absurd else [all_of(*map(cells.clue, deduction.found))]
        cited = [*(wholes[index] for index in deduction.clues), *map(cells.clue, deduction.given)]
        solver = Solver(cells.grid, (), (*cited, *goal), self.deducer.deadline)
        kept, clues = list(range(len(cited))), len(deduction.clues)
        facts = range(len(cited) - 1, clues - 1, -1)
        for index in [*range(clues), *facts] if clues > 2 else [*facts, *range(clues)]:
            rest = [other for other in kept if other != index]
            if solver.find(rest, [len(cited)] * len(goal)) is None:
                kept = rest
        deduction.given = [deduction.given[index - clues] for index in kept if index >= clues]
        deduction.clues = [deduction.clues[index] for index in kept if index < clues]

    def _step(self, deduction: Deduction) -> Step:
        if not deduction.folded:
            return self._plain_step(deduction)
        parts = [deduction, *deduction.folded]
        found = [mark for part in parts for mark in part.found]
        given = [*dict.fromkeys(mark for part in parts for mark in part.given if mark not in found)]
        whole = Deduction(deduction.technique, deduction.clues, given, found)
        self._cite_less(whole)
        step = self._plain_step(whole)
        return Step(
            step.technique, step.clues, step.given, step.found, _parts=tuple(map(self._plain_step, parts))
        )

    def _plain_step(self, deduction: Deduction) -> Step:
        fact, owners = self.cells.fact, self.deducer.owners
        clues = tuple(dict.fromkeys(name for index in deduction.clues if (name := owners[index]) is not None))
        given, found = tuple(map(fact, deduction.given)), tuple(map(fact, deduction.found))
        if deduction.absurd and given:
            return Step(deduction.technique, clues, given[:-1], (~given[-1],), contradicts=given[-1])
        suppose = fact(deduction.supposed) if deduction.chain else None
        return Step(
            deduction.technique, clues, given, found, "", suppose, tuple(map(self._step, deduction.chain))
        )


def _merged(trail: list[Deduction]) -> list[Deduction]:
    """Put off a deduction until a later one on the same clue or match, if nothing between needs it."""
    merged: list[Deduction] = []
    for deduction in trail:
        used: set[int] = set()
        for earlier in reversed(merged if deduction.technique in _PLAIN and not deduction.absurd else []):
            if _same_theme(earlier, deduction) and used.isdisjoint(earlier.found):
                merged.remove(earlier)
                given = [mark for mark in deduction.given if mark not in earlier.found]
                deduction.given = [*dict.fromkeys(earlier.given + given)]
                deduction.found = earlier.found + deduction.found
                break
            used.update(earlier.given)
        merged.append(deduction)
    return merged


def _same_theme(earlier: Deduction, later: Deduction) -> bool:
    if earlier.clues or later.clues:
        return earlier.clues == later.clues and earlier.technique in _PLAIN
    links = [mark for mark in later.given if mark & 1 and mark in earlier.given]
    return earlier.technique == later.technique and bool(links)


def _folded(trail: list[Deduction], most: int) -> list[Deduction]:
    """Carrying a fresh mark over to its partner is routine, and joins the step that made the mark."""
    folded: list[Deduction] = []
    homes: dict[int, int] = {}
    for deduction in trail:
        at = max((homes[mark] for mark in deduction.given if mark in homes), default=-1)
        host = (
            folded[at]
            if at >= 0 and deduction.technique.startswith("carry") and not deduction.absurd
            else None
        )
        if host is None or host.chain or host.technique == "symmetry" or len(host.folded) >= most:
            at = len(folded)
            folded.append(deduction)
        else:
            host.folded.append(deduction)
        homes |= dict.fromkeys(deduction.found, at)
    return folded
