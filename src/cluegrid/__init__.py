"""Read, solve and check logic-grid puzzles.

The names exported here are the public API; the modules under this package are not.
"""

from cluegrid.engine.counting import count
from cluegrid.engine.solving import Result, solutions, solve
from cluegrid.errors import (
    CluegridError,
    CountBudgetError,
    InputError,
    LimitError,
    NotationError,
    OutOfTimeError,
    UnknownNameError,
    UnsupportedPuzzleError,
)
from cluegrid.model.builders import adjacent, before, between, bound, exactly, fixed, implies, where
from cluegrid.model.category import Category
from cluegrid.model.clues import Clue, all_of, any_of
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.solution import Solution
from cluegrid.model.storage import from_json, to_json

__version__ = "0.1.0"
