"""Puzzles that outlast any short timeout."""

import cluegrid
from cluegrid import Puzzle, fixed


def pigeons(count):
    """No solution, which is hard to prove: one value too many wants the lower half."""
    values = [f"v{i}" for i in range(2 * count + 2)]
    return Puzzle({"v": values}, [fixed(v, *range(1, count + 1)) for v in values[: count + 1]])


HARD = cluegrid.to_json(pigeons(25))
