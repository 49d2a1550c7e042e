"""Read, solve and check logic-grid puzzles.

The names in `__all__` are the public API; the modules under this package are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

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
from cluegrid.model.matching import Matches
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.solution import Solution
from cluegrid.model.step import Fact, Step
from cluegrid.model.storage import from_json, to_json
from cluegrid.notation.document import to_notation
from cluegrid.reading.reader import read

if TYPE_CHECKING:
    from cluegrid.methods.genetic import GeneticResult, solve_genetically
    from cluegrid.methods.table import TableResult, solve_by_table
    from cluegrid.reasoning.checking import Report
    from cluegrid.reasoning.explaining import Explanation, Hint, grade
    from cluegrid.workbench import check, explain, hint, read_answer

__version__ = "0.1.0"

__all__ = [
    "Category",
    "Clue",
    "CluegridError",
    "CountBudgetError",
    "Explanation",
    "Fact",
    "GeneticResult",
    "Hint",
    "InputError",
    "LimitError",
    "Matches",
    "NotationError",
    "OutOfTimeError",
    "Puzzle",
    "Question",
    "Report",
    "Result",
    "Solution",
    "Step",
    "TableResult",
    "UnknownNameError",
    "UnsupportedPuzzleError",
    "adjacent",
    "all_of",
    "any_of",
    "before",
    "between",
    "bound",
    "check",
    "count",
    "exactly",
    "explain",
    "fixed",
    "from_json",
    "grade",
    "hint",
    "implies",
    "read",
    "read_answer",
    "solutions",
    "solve",
    "solve_by_table",
    "solve_genetically",
    "to_json",
    "to_notation",
    "where",
]

# Imported on first use, so that a plain `solve` starts sooner.
_LATE = {
    "cluegrid.methods.genetic": ("GeneticResult", "solve_genetically"),
    "cluegrid.methods.table": ("TableResult", "solve_by_table"),
    "cluegrid.reasoning.checking": ("Report",),
    "cluegrid.reasoning.explaining": ("Explanation", "Hint", "grade"),
    "cluegrid.workbench": ("check", "explain", "hint", "read_answer"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LATE.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'cluegrid' has no attribute {name!r}")
