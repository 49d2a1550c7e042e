"""Read, solve and check logic-grid puzzles.

The names in `__all__` are the public API; the modules under this package are not.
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
from cluegrid.notation.document import to_notation
from cluegrid.reading.reader import read

__version__ = "0.1.0"

__all__ = [
    "Category",
    "Clue",
    "CluegridError",
    "CountBudgetError",
    "InputError",
    "LimitError",
    "NotationError",
    "OutOfTimeError",
    "Puzzle",
    "Question",
    "Result",
    "Solution",
    "UnknownNameError",
    "UnsupportedPuzzleError",
    "adjacent",
    "all_of",
    "any_of",
    "before",
    "between",
    "bound",
    "count",
    "exactly",
    "fixed",
    "from_json",
    "implies",
    "read",
    "solutions",
    "solve",
    "to_json",
    "to_notation",
    "where",
]
