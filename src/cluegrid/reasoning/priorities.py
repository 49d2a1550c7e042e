"""Picks among deductions as a person would: places first, and the clue that unlocks most."""

from cluegrid.reasoning.board import Board, Deduction
from cluegrid.reasoning.techniques import EASY, Reasoner

LARGE = 64  # cells, past which a grid is too slow to look far ahead on
_LOOKED_AHEAD = 60  # routine deductions
_COMPARED = 12  # clues


def among_places(reasoner: Reasoner) -> Deduction | None:
    """Makes the deduction."""
    found = reasoner.among_places()
    if found is not None:
        reasoner.board.apply(found)
    return found


def most_telling(reasoner: Reasoner, only_ticks: bool = False) -> Deduction | None:
    """Makes the deduction."""
    board, offers = reasoner.board, []
    for index, options in enumerate(reasoner.clues):
        fitting = options.fitting(board.masks)
        if len(fitting) < options.cases:
            offer = reasoner.common_to(options, fitting, Deduction(options.technique, [index], [], []))
            if offer and (not only_ticks or offer.absurd or any(mark & 1 for mark in offer.found)):
                offers.append((len(fitting), offer))
    narrowest = [offer for _, offer in sorted(offers, key=lambda pair: pair[0])[:_COMPARED]]
    if len(narrowest) > 1 and board.count <= LARGE:
        narrowest.sort(key=lambda offer: -_gain(reasoner, offer))
    best = next(iter(narrowest), None)
    if best is not None:
        best.given = reasoner.known_of(reasoner.clues[best.clues[0]])
        board.apply(best)
    return best


def _gain(reasoner: Reasoner, offer: Deduction) -> float:
    """The ticks that routine marking then gives. A contradiction is worth most, and the sooner the better."""
    board = Board(reasoner.board.shape, False)
    board.masks, board.matched = reasoner.board.masks[:], reasoner.board.matched[:]
    made = [Deduction(offer.technique, [], [], [*offer.found])]
    made[0].absurd = offer.absurd
    board.apply(made[0])
    if not made[0].absurd:
        Reasoner(board, [], reasoner.quotas).run(-1, EASY, _LOOKED_AHEAD, made)
    if made[-1].absurd:
        return 1e6 / len(made)
    return sum(mark & 1 for each in made for mark in each.found)
