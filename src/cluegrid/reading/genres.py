"""Chooses between the two sets of rules: those of grid puzzles, and those of games."""

import re
from collections.abc import Callable

from cluegrid.errors import InputError, LimitError
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.puzzle import grid_of, language_of
from cluegrid.model.source import LeftOf
from cluegrid.notation.declarations import Declarations
from cluegrid.reading.corrections import Corrections
from cluegrid.reading.picks import honest_value
from cluegrid.reading.proposal import Gated
from cluegrid.reading.prose import Prose
from cluegrid.reading.stock.given import has_the_lists
from cluegrid.reading.text.layout import Passage

_LABELLED_LIST = re.compile(r"[^:.。]{1,25}: ?(?:[^,、:.。]{1,25}[,、]){2,}[^,、:]{1,25}")


def best_reading(
    passages: list[Passage],
    declared: Declarations,
    vocabulary: Vocabulary,
    deadline: float,
    left_of: LeftOf | None,
    corrections: Corrections,
) -> Gated:
    """The likelier set goes first, and the other is tried only if that leaves a doubt."""

    def as_grid() -> Gated:
        return Prose(passages, declared, vocabulary, deadline).gated(left_of)

    def as_game() -> Gated | None:
        from cluegrid.reading.games.reader import read_game  # grid puzzles need not wait for its rules

        try:
            game = read_game(passages, vocabulary, deadline, corrections)
        except InputError:
            return None
        # A game finds its own lists, so it counts only if those are the user's.
        is_other = (
            game is not None and declared.is_confirmed and not has_the_lists(grid_of(game.puzzle), declared)
        )
        return None if is_other else game

    lists = sum(bool(_LABELLED_LIST.fullmatch(each.folded)) and not each.marker for each in passages[:6])
    is_declared = bool(declared.lists) and not (declared.is_confirmed and not corrections.model)
    if lists > 1 or declared.formal or is_declared or declared.questions:
        return as_grid()
    is_likely = not lists and vocabulary.says("game", "\n".join(each.folded for each in passages[:60]))
    if corrections.sentences:
        return _most_read(as_game(), as_grid, is_likely, corrections)
    return _game_first(as_game(), as_grid) if is_likely else _grid_first(as_grid, as_game)


def _most_read(
    game: Gated | None, as_grid: Callable[[], Gated], is_likely: bool, corrections: Corrections
) -> Gated:
    """A correction may leave a doubt for now, which is no reason to turn to rules that read less."""

    def shortfall(gated: Gated) -> tuple[int, int, int]:
        used = {(each.passage.written, each.passage.nth) for each in gated.proposals}
        unused = sum(each.key not in used for each in corrections.sentences)
        return unused, sum(each.role == "unread" for each in gated.proposals), _faults(gated)

    if game is None:
        return as_grid()
    if _has_liars(game):
        return game
    try:
        return min((game, as_grid()) if is_likely else (as_grid(), game), key=shortfall)
    except InputError:
        return game


def _game_first(game: Gated | None, as_grid: Callable[[], Gated]) -> Gated:
    if game is None:
        return as_grid()
    if not _faults(game) or _has_liars(game):
        return game
    try:
        return min(game, as_grid(), key=_faults)
    except InputError:
        return game


def _has_liars(game: Gated) -> bool:
    """Then it is no grid, however many more of its sentences those rules seem to read."""
    return honest_value(grid_of(game.puzzle), language_of(game.puzzle)) is not None


def _grid_first(as_grid: Callable[[], Gated], as_game: Callable[[], Gated | None]) -> Gated:
    try:
        grid = as_grid()
    except InputError as error:
        game = None if isinstance(error, LimitError) else as_game()
        if game is None or _faults(game):
            raise
        return game
    game = as_game() if _faults(grid) else None
    return grid if game is None or _faults(game) else game


def _faults(gated: Gated) -> int:
    source = gated.puzzle.source
    assert source is not None
    return len(source.doubts) + sum(each.state == "unread" for each in source.sentences)
