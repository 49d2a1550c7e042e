"""Clues of several kinds that would leave an open puzzle just one chosen solution."""

from collections.abc import Iterator
from itertools import combinations, islice, permutations
from math import log2
from typing import Literal, NamedTuple

from cluegrid.engine.solver import Solver
from cluegrid.model.binder import bind
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Gap, Same
from cluegrid.model.deadline import check_deadline
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import circle_pins

Kind = Literal["denial", "comparison", "neighbours", "either", "difference", "match"]
_MOST_TO_THIN = 60  # clues; more than that are left as they come
_MOST_TO_VARY = 8  # matches; a puzzle that needs more is too far from done for subtler clues
_MOST_CANDIDATES = 1_500
_OFFERED = 4


class Offer(NamedTuple):
    kind: Kind
    clues: list[Clue]


def offers(puzzle: Puzzle, target: Solution, deadline: float) -> list[Offer]:
    """The least revealing first: by how much of an empty grid's freedom their clues take away."""
    matches = _enough(puzzle, _matches(puzzle, target), deadline)
    assert matches is not None
    found, size = [Offer("match", matches)], puzzle.size
    subtler = _Subtler(puzzle, target).by_kind() if len(matches) <= _MOST_TO_VARY else {}
    for kind, candidates in subtler.items():
        clues = _enough(
            puzzle, [bind(each, grid_of(puzzle)) for each in islice(candidates, _MOST_CANDIDATES)], deadline
        )
        found += [Offer(kind, clues)] if clues and len(clues) <= 2 * len(matches) + 1 else []
    shares = {"denial": max(0.5, 1 - 1 / size), "comparison": 0.5, "neighbours": 2 / size, "either": 2 / size}
    found.sort(key=lambda each: -len(each.clues) * log2(shares.get(each.kind, 1 / size)) + len(each.clues))
    return found[:_OFFERED]


def _solutions(puzzle: Puzzle, extra: list[Clue], most: int, deadline: float) -> list[Solution]:
    check_deadline(deadline)
    solver = Solver(grid_of(puzzle), puzzle.clues + tuple(extra), (), deadline)
    return [*islice(iter(solver.next, None), most)]


def _enough(puzzle: Puzzle, truths: list[Clue], deadline: float) -> list[Clue] | None:
    """A few of the truths that leave one solution; None if all of them don't."""
    if len(_solutions(puzzle, truths, 2, deadline)) > 1:
        return None
    added: list[Clue] = []
    while (
        len(sample := _solutions(puzzle, added, 24 if len(truths) <= _MOST_CANDIDATES else 2, deadline)) > 1
    ):
        added.append(min(truths, key=lambda clue: sum(map(clue.holds, sample))))
        truths.remove(added[-1])
    for clue in list(added) if len(added) <= _MOST_TO_THIN else ():
        rest = [other for other in added if other is not clue]
        added = rest if len(_solutions(puzzle, rest, 2, deadline)) == 1 else added
    return added


class _Subtler:
    """Clues that hold in the target, and give no tick away. Those about the names come first."""

    def __init__(self, puzzle: Puzzle, target: Solution) -> None:
        self.grid = grid = grid_of(puzzle)
        self.target = target
        self.values = [value for category in grid.categories for value in grid.refs(category.name)]
        self.columns = [category.name for category in grid.listed if None not in category.values]
        self.columns += [POSITION] * (grid.arrangement != "none" and not circle_pins(grid, puzzle.clues))
        self.scales = [each.name for each in grid.listed if each.numbers]

    def by_kind(self) -> dict[Kind, Iterator[Clue]]:
        return {
            "denial": (~Same(a, b) for a, _, others in self._rows() for b in others),
            "either": (
                Same(a, own) | Same(a, b)
                for a, own, others in self._rows()
                for b in others
                if len(others) > 1
            ),
            "comparison": self._comparisons(),
            "neighbours": self._holding(Gap(a, b, "in", (-1, 1)) for a, b in self._pairs(POSITION)),
            "difference": self._differences(),
        }

    def _rows(self) -> Iterator[tuple[Ref, Ref, list[Ref]]]:
        """Each value against each other column: what it has there, and what it hasn't."""
        for value in self.values:
            for column in self.columns:
                cells = self.grid.refs(column)
                if value not in cells and len(cells) > 2:  # of two, to deny one is to give the other
                    own = next(cell for cell in cells if self.target.together(value, cell))
                    yield value, own, [cell for cell in cells if cell != own]

    def _pairs(self, scale: str) -> Iterator[tuple[Ref, Ref]]:
        if scale != POSITION or self.grid.arrangement != "none":
            yield from permutations(
                [value for value in self.values if not self.grid.own_rank(value, scale)], 2
            )

    def _holding(self, clues: Iterator[Clue]) -> Iterator[Clue]:
        return (clue for clue in clues if clue.holds(self.target))

    def _comparisons(self) -> Iterator[Clue]:
        scales = [*self.scales, *[POSITION] * (self.grid.arrangement == "row")]
        return self._holding(Gap(a, b, ">", (0,), scale) for scale in scales for a, b in self._pairs(scale))

    def _differences(self) -> Iterator[Clue]:
        for scale in self.scales:
            numbers = self.grid.numbers(scale)
            for a, b in self._pairs(scale):
                if (
                    gap := numbers[self.target.rank(a, scale) - 1] - numbers[self.target.rank(b, scale) - 1]
                ) > 0:
                    yield Gap(a, b, "in", (gap,), scale, units=True)


def _matches(puzzle: Puzzle, target: Solution) -> list[Clue]:
    """Simple clues that hold in the target and together fix it."""
    grid = grid_of(puzzle)
    values = [value for category in grid.categories for value in grid.refs(category.name)]
    leads = grid.refs(max(grid.categories, key=lambda category: len(category.named)).name)
    truths: list[Clue] = [Same(a, b) for a in leads for b in values if a != b and target.together(a, b)]
    truths += _shared_matches(target)
    if circle_pins(grid, puzzle.clues):
        seats = {value: (target.rank(value) - target.rank(values[0])) % grid.size for value in values}
        return truths + [Gap(value, values[0], "in", (seats[value],)) for value in values if seats[value]]
    if grid.arrangement == "none":
        return truths + [
            Same(a, b)
            for a in values
            for b in values
            if len(leads) < grid.size and a != b and target.together(a, b)
        ]
    return truths + [At(value, (target.rank(value),)) for value in values]


def _shared_matches(target: Solution) -> list[Clue]:
    """A group with no name is told by who is in it with whom."""
    grid = grid_of(target)
    truths: list[Clue] = []
    for category in grid.shared[: grid.shown]:
        ranks = {entity: target.rank(entity, category.name) for entity in grid.refs(grid.names)}
        unnamed = range(len(category.named) + 1, len(category.values) + 1)
        truths += [
            At(entity, tuple(unnamed) if rank in unnamed else (rank,), category.name)
            for entity, rank in ranks.items()
        ]
        for a, b in combinations((entity for entity in ranks if ranks[entity] in unnamed), 2):
            together = Gap(a, b, "in", (0,), category.name)
            truths.append(together if ranks[a] == ranks[b] else ~together)
    return truths
