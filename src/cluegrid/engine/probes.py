"""What propagation alone makes of each of some claims, without a search."""

from typing import NamedTuple

from cluegrid.engine.lowering import Lowering
from cluegrid.engine.network import FALSE, TRUE
from cluegrid.engine.search import Search
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import check_deadline
from cluegrid.model.grid import Grid


class Probe(NamedTuple):
    """How many narrowings follow if a claim holds, until that `fails` or stalls; and if it doesn't."""

    fails: bool
    if_so: int
    if_not: int


def probes(grid: Grid, required: tuple[Clue, ...], claims: tuple[Clue, ...], deadline: float) -> list[Probe]:
    lowering = Lowering(grid, required, claims)
    network = lowering.network
    if not Search(network).consistent:
        return [Probe(False, 0, 0)] * len(claims)
    root = network.trail_size

    def tried(flag: int, value: int) -> tuple[bool, int]:
        fails = not (network.narrow(flag, value) and network.propagate())
        narrowings = network.trail_size - root
        network.undo(root)
        return fails, narrowings

    found = []
    for flag in lowering.flags:
        check_deadline(deadline)
        found.append(Probe(*tried(flag, TRUE), tried(flag, FALSE)[1]))
    return found
