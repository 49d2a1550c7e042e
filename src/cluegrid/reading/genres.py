"""Chooses between the two sets of rules: those of grid puzzles, and those of games."""

import re

from cluegrid.errors import InputError, LimitError
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.puzzle import Puzzle
from cluegrid.notation.declarations import Declarations
from cluegrid.reading.prose import Prose
from cluegrid.reading.text.layout import Passage

_LABELLED_LIST = re.compile(r"[^:.。]{1,25}: ?(?:[^,、:.。]{1,25}[,、]){2,}[^,、:]{1,25}")


def best_reading(
    passages: list[Passage],
    declared: Declarations,
    vocabulary: Vocabulary,
    deadline: float,
    left_of: str | None,
) -> Puzzle:
    """The likelier set goes first, and the other is tried only if that leaves a doubt."""

    def as_game() -> Puzzle | None:
        from cluegrid.reading.games.reader import read_game  # grid puzzles need not wait for its rules

        try:
            return read_game(passages, vocabulary, deadline)
        except InputError:
            return None

    lists = sum(bool(_LABELLED_LIST.fullmatch(each.folded)) and not each.marker for each in passages[:6])
    if lists > 1 or declared.formal or declared.categories or declared.shared or declared.questions:
        return Prose(passages, declared, vocabulary, deadline).puzzle(left_of)
    is_likely = not lists and vocabulary.says("game", "\n".join(each.folded for each in passages[:60]))
    game = as_game() if is_likely else None
    if game is not None and not _faults(game):
        return game
    try:
        grid = Prose(passages, declared, vocabulary, deadline).puzzle(left_of)
    except InputError as error:
        game = game if is_likely or isinstance(error, LimitError) else as_game()
        if game is None or (_faults(game) and not is_likely):
            raise
        return game
    if not _faults(grid):
        return grid
    game = game if is_likely else as_game()
    is_better = game is not None and (_faults(game) <= _faults(grid) if is_likely else not _faults(game))
    return game if game is not None and is_better else grid


def _faults(puzzle: Puzzle) -> int:
    source = puzzle.source
    assert source is not None
    return len(source.doubts) + sum(each.state == "unread" for each in source.sentences)
