"""The genetic method: evolve a population of tables towards one that matches every clue."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from cluegrid.errors import InputError, OutOfTimeError
from cluegrid.methods.conditions import solution_of, test_of
from cluegrid.model.deadline import check_deadline, deadline_after
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read
from cluegrid.model.solution import Solution
from cluegrid.model.status import Status
from cluegrid.model.symmetry import circle_pins, with_groups_numbered

Individual = list[int]
"""One permutation for each category, end to end; then the levels of each layer."""

ELITE = 1  # the fittest, who pass on unchanged
TOURNAMENT = 3  # a parent is the fittest of so many, drawn at random
PATIENCE = 40  # generations with no new best, before starting afresh


@dataclass(frozen=True, slots=True)
class GeneticResult:
    """`status` is "found", or "best_effort" with the ids of the clues still `broken`.

    `history` has the best and the mean fitness of each generation.
    """

    status: Status
    solution: Solution
    broken: tuple[str, ...]
    history: list[tuple[int, float]]
    stats: dict[str, int]


def solve_genetically(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    population: int = 60,
    generations: int = 20_000,
    crossover: float = 0.7,
    mutation: float = 0.9,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> GeneticResult:
    """Search for one solution. `crossover` and `mutation` are the chances of each for a child.

    `progress` is called with the number of each generation.
    """
    if population <= ELITE or generations < 1 or not (0 <= crossover <= 1 and 0 <= mutation <= 1):
        raise InputError("the population must be at least 2, the generations 1, and the rates from 0 to 1")
    deadline, world = deadline_after(timeout), _World(puzzle, Random(seed), crossover, mutation)
    people = world.ranked([world.stranger() for _ in range(population)])
    best = people[0]
    history: list[tuple[int, float]] = []
    stats = {"generations": 0, "evaluations": population, "restarts": 0}
    stalled, leading, timed_out = 0, best[0], False
    while True:
        best = max(best, people[0], key=lambda rated: rated[0])
        history.append((people[0][0], sum(fitness for fitness, _ in people) / population))
        stats["generations"] = len(history)
        if progress:
            progress(len(history))
        if best[0] == len(puzzle.clues) or len(history) == generations:
            break
        try:
            check_deadline(deadline)
        except OutOfTimeError:
            timed_out = True
            break
        stalled, leading = (0, people[0][0]) if people[0][0] > leading else (stalled + 1, leading)
        if stalled == PATIENCE:
            people = world.ranked([world.stranger() for _ in range(population)])
            stalled, leading = 0, 0
            stats["restarts"] += 1
        else:
            people = world.next_generation(people)
        stats["evaluations"] += population
    broken = tuple(name for name, test in zip(puzzle.ids, world.tests, strict=True) if not test(best[1]))
    status: Status = "best_effort" if broken else "found"
    status = status if is_fully_read(puzzle) else "incomplete"
    stats |= {"fitness": best[0], "timed_out": timed_out}
    solution = solution_of(world.in_row_order(best[1]), grid_of(puzzle))
    return GeneticResult(status, with_groups_numbered(solution, puzzle.clues), broken, history, stats)


Rated = list[tuple[int, Individual]]


class _World:
    def __init__(self, puzzle: Puzzle, chance: Random, crossover: float, mutation: float) -> None:
        self.grid, self.size = grid_of(puzzle), puzzle.size
        self.chance, self.crossover, self.mutation = chance, crossover, mutation
        self.tests = [test_of(clue, self.grid) for clue in puzzle.clues]
        self.turns_freely = bool(circle_pins(self.grid, puzzle.clues))
        self.cells = self.size * len(self.grid.categories)
        self.starts = range(0, self.cells + self.size * len(self.grid.layers), self.size)
        self.widths = {  # of the shared categories, by where they start
            self.cells + layer * self.size: len(each.values) for layer, each in enumerate(self.grid.shared)
        }

    def below(self, limit: int) -> int:
        """`random()` is the one draw that Python promises to keep the same in every version."""
        return int(self.chance.random() * limit)

    def stranger(self) -> Individual:
        return [number for start in self.starts for number in self.drawn(start)]

    def drawn(self, start: int) -> list[int]:
        if start in self.widths:
            return [self.below(self.widths[start]) for _ in range(self.size)]
        return sorted(range(self.size), key=lambda _: self.chance.random())

    def ranked(self, people: list[Individual]) -> Rated:
        """With each one's fitness, the number of clues that it matches; the fittest first."""
        rated = [(sum([test(person) for test in self.tests]), person) for person in people]
        return sorted(rated, key=lambda pair: -pair[0])

    def next_generation(self, people: Rated) -> Rated:
        children = []
        for _ in range(len(people) - ELITE):
            child = list(self.select(people))
            if self.chance.random() < self.crossover:
                self.cross(child, self.select(people))
            if self.chance.random() < self.mutation:
                self.mutate(child)
            children.append(child)
        # Children go first among equals, so that the population drifts across a plateau.
        return sorted(self.ranked(children) + people[:ELITE], key=lambda pair: -pair[0])

    def select(self, people: Rated) -> Individual:
        return people[min([self.below(len(people)) for _ in range(TOURNAMENT)])][1]

    def cross(self, child: Individual, parent: Individual) -> None:
        """Take some categories whole from the other parent, which keeps each a permutation."""
        for start in self.starts:
            if self.chance.random() < 0.5:
                child[start : start + self.size] = parent[start : start + self.size]

    def mutate(self, child: Individual) -> None:
        """Swap two rows in one category or more: swapping several at once keeps their matches."""
        a, b, surely = self.below(self.size), self.below(self.size), self.below(len(self.starts))
        share = self.chance.random()
        for index, start in enumerate(self.starts):
            if index != surely and self.chance.random() > share:
                continue
            if start in self.widths and self.chance.random() < 0.5:
                child[start + a] = self.below(self.widths[start])
            elif start in self.widths:  # which keeps the groups' sizes
                child[start + a], child[start + b] = child[start + b], child[start + a]
            elif start >= self.cells:
                child[start + a] = b  # levels may tie
            else:
                first, second = child.index(a, start), child.index(b, start)
                child[first], child[second] = b, a

    def in_row_order(self, person: Individual) -> Individual:
        """Rows are shown in one order however they were found, where their places mean nothing."""
        grid, size = self.grid, self.size
        order = [*range(size)]
        if grid.arrangement == "none":
            order = person[grid.anchor * size : (grid.anchor + 1) * size]
        elif self.turns_freely:
            order = [(person[0] + step) % size for step in range(size)]
        levels = [person[start + slot] for start in self.starts if start >= self.cells for slot in order]
        return [order.index(slot) for slot in person[: self.cells]] + levels
