"""Time from plain data to the proved-unique answer, beside the peers. Arguments choose the sizes."""

import sys

from peers import PEERS, Houses
from race import Race
from random_puzzles import NAMES, Plain, as_puzzle, minimal_puzzle

import cluegrid

PUZZLES_BY_SIZE = {5: 50, 6: 50, 8: 30, 10: 20, 12: 10, 15: 5}

Rows = list[list[str | None]]


def our_rows(plain: Plain) -> Rows | None:
    result = cluegrid.solve(as_puzzle(plain))
    return result.rows if result.status == "unique" else None


def houses_in(rows: Rows) -> Houses:
    houses = {name: house for house, row in enumerate(rows) for name in row}
    return [houses[name] for name in NAMES[: len(houses)]]


def main() -> None:
    print("Milliseconds: median / worst.\n")
    race = Race(our_rows, PEERS, houses_in)
    for size in [int(argument) for argument in sys.argv[1:]] or PUZZLES_BY_SIZE:
        race.run(f"{size}×{size}", [minimal_puzzle(size, index) for index in range(PUZZLES_BY_SIZE[size])])


if __name__ == "__main__":
    main()
