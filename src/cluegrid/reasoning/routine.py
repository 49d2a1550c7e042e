"""Proofs that cite no clue: the patterns of the pencil grid itself."""

from itertools import combinations

from cluegrid.model.step import Technique
from cluegrid.reasoning.arguments import Apart, Clash, Ground, Line, Proof, UsedUp
from cluegrid.reasoning.inferences import left_in, rows_through
from cluegrid.reasoning.knowledge import Knowledge


def routine_proof(
    technique: Technique, wanted: list[int], given: list[int], knowledge: Knowledge
) -> Proof | None:
    """`given` are the marks that the technique looked at. With none `wanted`, it shows a contradiction."""
    ends = [end for mark in wanted if (end := knowledge.ground(mark))]
    missing = [mark for mark in wanted if mark not in {end.mark for end in ends}]
    if wanted and not missing:
        return Proof([], ends)
    lines: list[Line | None]
    if technique == "nothing in common" and missing:
        lines = [_apart(missing[0], column, knowledge) for column in range(len(knowledge.cells.names))]
    elif technique in ("pair", "triple") and missing:
        lines = [_used_up(missing, 2 if technique == "pair" else 3, side, knowledge) for side in (0, 1)]
    else:
        lines = [left_in(row, knowledge) for row in rows_through(missing or given, knowledge.cells)]
        lines = [line for line in lines if line and line.found in (missing, [])]
        lines += [_clash(mark, knowledge) for mark in given if not missing]
    best = min(filter(None, lines), key=lambda line: knowledge.cost(line.grounds), default=None)
    return (
        None
        if best is None
        else Proof([best], [] if best.absurd else [*ends, *(Ground(mark, (mark,)) for mark in missing)])
    )


def _clash(mark: int, knowledge: Knowledge) -> Clash | None:
    one, other = knowledge.ground(mark), knowledge.ground(mark ^ 1)
    return Clash([], [one, other], [], absurd=True) if one and other else None


def _apart(cross: int, column: int, knowledge: Knowledge) -> Apart | None:
    cells = knowledge.cells
    ends = cells.ends(cross)
    if column in (end // cells.size for end in ends) or not cells.is_whole(column):
        return None
    rows = [knowledge.row(end, column)[1] for end in ends]
    choices = [[row[cell] for row in rows if cell in row] for cell in cells.column(column)]
    if not all(choices):
        return None
    return Apart(
        [], [min(each, key=lambda ground: knowledge.cost([ground])) for each in choices], [cross], column
    )


def _used_up(crosses: list[int], count: int, side: int, knowledge: Knowledge) -> UsedUp | None:
    cells = knowledge.cells
    losers, lost = ({cells.ends(mark)[at] for mark in crosses} for at in (side, 1 - side))
    source, column = min(losers) // cells.size, min(lost) // cells.size
    if not cells.is_whole(column):
        return None
    rows = {cell: knowledge.row(cell, column) for cell in cells.column(source) if cell not in losers}
    for holders in combinations([cell for cell, (live, _) in rows.items() if len(live) <= count], count):
        values = {value for cell in holders for value in rows[cell][0]}
        if len(values) == count and lost <= values:
            grounds = [
                rows[cell][1][value] for cell in holders for value in rows[cell][1] if value not in values
            ]
            return UsedUp([], grounds, crosses, [*holders], sorted(values))
    return None
