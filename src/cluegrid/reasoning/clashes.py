"""Which of some clues must give way, and with which others each of those clashes."""

from cluegrid.engine.solver import Solver
from cluegrid.model.clues import Clue, Count, Not
from cluegrid.model.grid import Grid

_MOST_FAULTS = 4  # up to which the fewest are proved fewest


def fewest_broken(
    grid: Grid, required: tuple[Clue, ...], claims: tuple[Clue, ...], deadline: float
) -> list[int]:
    """The claims, by index, that fail in a solution in which the most hold. Earlier ones are kept first."""
    solver, every = Solver(grid, required, claims, deadline), [*range(len(claims))]
    if solver.find(every, []) is not None:
        return []
    broken = _given_up(solver, every)
    for order in ([*broken, *every], every[::-1]):
        broken = min(broken, _given_up(solver, [*dict.fromkeys(order)]), key=len)
    denials = tuple(map(Not, claims))
    for most in range(1, min(len(broken), _MOST_FAULTS + 1)):
        nearer = Solver(grid, (*required, Count(0, most, denials)), claims, deadline)
        if nearer.find([], []) is not None:
            return [at for at, holds in enumerate(nearer.held()) if not holds]
    return sorted(broken)


def _given_up(solver: Solver, order: list[int]) -> list[int]:
    """Keeps each claim in turn, if it can hold with those kept."""
    kept, dropped, held = [], [], list[bool]()
    for at in order:
        if held and held[at]:
            kept.append(at)
        elif solver.find([*kept, at], []) is None:
            dropped.append(at)
        else:
            kept, held = [*kept, at], solver.held()
    return dropped


def clashes_among(grid: Grid, clues: tuple[Clue, ...], deadline: float) -> list[list[int]]:
    """A minimal set that can't hold, for each clue that must go. They share clues only where they must."""
    faulty = fewest_broken(grid, (), clues, deadline)
    solver, found = Solver(grid, (), clues, deadline), list[list[int]]()
    sound = [at for at in range(len(clues)) if at not in faulty]
    for fault in faulty:
        blamed = {at for clash in found for at in clash}
        orders = (sorted(order, key=lambda at: at not in blamed) for order in (sound, sound[::-1]))
        found.append(min((_minimal(solver, fault, order) for order in orders), key=len))
    return sorted(found)


def _minimal(solver: Solver, fault: int, others: list[int]) -> list[int]:
    """Drops the others in order, in runs that halve, as long as the rest still clash with the fault."""
    kept, run = others, len(others)
    while run:
        at = 0
        while at < len(kept):
            rest = kept[:at] + kept[at + run :]
            if solver.find([fault, *rest], []) is None:
                kept = rest
            else:
                at += run
        run //= 2
    return sorted([fault, *kept])
