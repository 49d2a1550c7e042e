"""Seeded minimal puzzles: one solution, and no clue that can go. Kept in build/ once made."""

import json
import random
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cluegrid

CACHE = Path(__file__).parent.parent / "build" / "bench"
KINDS = ["same", "differ", "directly_left", "next_to", "left_of", "at"]
WEIGHTS = [3, 1, 2, 2, 2, 1]

PlainClue = tuple[str, int, int]
"""A kind and two values, numbered category * size + index. For "at", a value and a house from 0."""


@dataclass
class Plain:
    """A square puzzle as plain data, which is where every solver starts."""

    size: int
    clues: list[PlainClue]

    @property
    def categories(self) -> list[range]:
        return [range(start, start + self.size) for start in range(0, self.size**2, self.size)]


NAMES = [f"v{value}" for value in range(15 * 15)]  # ours are known by name, and the peers' by number


def as_clue(kind: str, a: int, b: int) -> cluegrid.Clue:
    match kind:
        case "same":
            return cluegrid.bound(NAMES[a], NAMES[b])
        case "differ":
            return ~cluegrid.bound(NAMES[a], NAMES[b])
        case "directly_left":
            return cluegrid.adjacent(NAMES[a], NAMES[b], 1)
        case "next_to":
            return cluegrid.adjacent(NAMES[a], NAMES[b])
        case "left_of":
            return cluegrid.before(NAMES[a], NAMES[b])
    return cluegrid.fixed(NAMES[a], b + 1)


def as_puzzle(plain: Plain) -> cluegrid.Puzzle:
    size = plain.size
    categories = {f"c{start}": NAMES[start : start + size] for start in range(0, size * size, size)}
    return cluegrid.Puzzle(categories, [as_clue(kind, a, b) for kind, a, b in plain.clues])


def is_unique(size: int, clues: list[PlainClue]) -> bool:
    return len([*islice(cluegrid.solutions(as_puzzle(Plain(size, clues))), 2)]) == 1


def true_clue(chance: random.Random, houses: list[int]) -> PlainClue:
    kind = chance.choices(KINDS, WEIGHTS)[0]
    while True:
        a, b = chance.sample(range(len(houses)), 2)
        gap = houses[b] - houses[a]
        if kind == "at":
            return kind, a, houses[a]
        fits = {"same": gap == 0, "differ": gap != 0, "directly_left": gap == 1, "left_of": gap > 0}
        if fits.get(kind, abs(gap) == 1):
            return kind, a, b


def make(size: int, index: int) -> Plain:
    chance = random.Random(f"{size}/{index}")
    houses = [house for _ in range(size) for house in chance.sample(range(size), size)]
    clues = [true_clue(chance, houses) for _ in range(3 * size * size)]
    while not is_unique(size, clues):
        clues += [true_clue(chance, houses) for _ in range(size)]
    for at in reversed(range(len(clues))):
        if is_unique(size, clues[:at] + clues[at + 1 :]):
            del clues[at]
    return Plain(size, clues)


def minimal_puzzle(size: int, index: int) -> Plain:
    path = CACHE / f"{size}-{index}.json"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(make(size, index).clues))
    return Plain(size, [tuple(clue) for clue in json.loads(path.read_text())])
