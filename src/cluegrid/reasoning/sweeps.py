"""Reaches the marks that `Reasoner` would, many at a time, for when their order doesn't matter.

Every value must be named, and the clues must have a solution.
"""

from mypy_extensions import i64

from cluegrid.engine.network import bit_index, is_single
from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.techniques import EASY, EXPERT, HARD, MEDIUM, Reasoner


def level_needed(reasoner: Reasoner, anchor: i64, hardest: i64) -> i64:
    """The level of the hardest technique that fills the grid; EXPERT if none up to `hardest` does."""
    board = reasoner.board
    while (direct := reasoner.direct_marks()) is not None:
        board.apply(direct)
    level: i64 = EASY
    while True:
        while sweep_routine(board):
            pass
        if board.is_solved(anchor):
            return level
        if hardest >= MEDIUM and (sweep_cases(reasoner) or sweep_strangers(board)):
            level = max(level, i64(MEDIUM))
            continue
        found = (
            (reasoner.subset(2) or reasoner.subset(3) or reasoner.two_clues()) if hardest >= HARD else None
        )
        if found is None:
            return EXPERT
        board.apply(found)
        level = HARD


def sweep_routine(board: Board) -> bool:
    """Last cells, and crosses carried over matches. Carried matches follow from these two."""
    size, width, changed = board.size, board.width, False
    for cell in board.cells:
        for column in range(width):
            row = cell * width + column
            if board.matched[row] < 0 and is_single(board.masks[row]):
                board.make(board.mark(cell, column * size + bit_index(board.masks[row]), 1))
                changed = True
            partner = board.matched[row]
            if partner < 0 or partner == cell:
                continue
            for other in range(width):
                extra = board.masks[cell * width + other] & ~board.masks[partner * width + other]
                while extra != 0:
                    board.cross(cell, other * size + bit_index(extra & -extra))
                    extra &= extra - 1
                    changed = True
    return changed


def sweep_cases(reasoner: Reasoner) -> bool:
    changed = False
    for options in reasoner.clues:
        fitting = options.fitting(reasoner.board.masks)
        if len(fitting) < options.cases:
            found = reasoner.common_to(options, fitting, Deduction(options.technique, [], [], []))
            if found is not None:
                reasoner.board.apply(found)
                changed = True
    return changed


def sweep_strangers(board: Board) -> bool:
    """Crosses every two values that have nothing in common."""
    size, width, changed = board.size, board.width, False
    for a in board.cells:
        for b in range((a // size + 1) * size, board.count):
            if board.masks[a * width + b // size] >> (b % size) & 1 == 0:
                continue
            for column in range(width):
                if board.masks[a * width + column] & board.masks[b * width + column] == 0:
                    board.cross(a, b)
                    changed = True
                    break
    return changed
