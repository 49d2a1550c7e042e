"""Read, solve and check logic-grid puzzles.

The names in `__all__` are the public API, with the modules `training`, `gym` and `rules`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cluegrid.api.intake import read
from cluegrid.engine.solutions import Result, solutions, solve
from cluegrid.engine.tally import count
from cluegrid.errors import (
    CluegridError,
    CountBudgetError,
    InputError,
    LimitError,
    MissingExtraError,
    NotationError,
    OutOfTimeError,
    UnknownNameError,
    UnsupportedPuzzleError,
)
from cluegrid.model.amount import number_of, place_of, sum_of
from cluegrid.model.builders import (
    adjacent,
    alike,
    all_of,
    any_of,
    before,
    between,
    bound,
    every,
    exactly,
    fixed,
    iff,
    implies,
    says,
    some,
    where,
)
from cluegrid.model.category import Category, Shared, flag
from cluegrid.model.clues import Clue
from cluegrid.model.matches import Matches
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question
from cluegrid.model.solution import Solution
from cluegrid.model.step import Fact, Step
from cluegrid.model.storage import to_json
from cluegrid.notation.document import to_notation
from cluegrid.reading.reader import from_json

if TYPE_CHECKING:
    from cluegrid.api.study import check, explain, hint, read_answer
    from cluegrid.api.worksheets import export, generate, worksheet
    from cluegrid.generating.worksheet import Worksheet
    from cluegrid.methods.genetic import GeneticResult, solve_genetically
    from cluegrid.methods.table import TableResult, solve_by_table
    from cluegrid.narration.explanations import Explanation, Hint
    from cluegrid.reasoning.report import Report
    from cluegrid.reasoning.walkthrough import grade
    from cluegrid.rendering.dataset import to_record
    from cluegrid.training import ReplyScore, score_reply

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
    "MissingExtraError",
    "NotationError",
    "OutOfTimeError",
    "Puzzle",
    "Question",
    "ReplyScore",
    "Report",
    "Result",
    "Shared",
    "Solution",
    "Step",
    "TableResult",
    "UnknownNameError",
    "UnsupportedPuzzleError",
    "Worksheet",
    "adjacent",
    "alike",
    "all_of",
    "any_of",
    "before",
    "between",
    "bound",
    "check",
    "count",
    "every",
    "exactly",
    "explain",
    "export",
    "fixed",
    "flag",
    "from_json",
    "generate",
    "grade",
    "hint",
    "iff",
    "implies",
    "number_of",
    "place_of",
    "read",
    "read_answer",
    "says",
    "score_reply",
    "solutions",
    "solve",
    "solve_by_table",
    "solve_genetically",
    "some",
    "sum_of",
    "to_json",
    "to_notation",
    "to_record",
    "where",
    "worksheet",
]

# Imported on first use, so that a plain `solve` starts sooner.
_LATE = {
    "cluegrid.generating.worksheet": ("Worksheet",),
    "cluegrid.api.worksheets": ("export", "generate", "worksheet"),
    "cluegrid.rendering.dataset": ("to_record",),
    "cluegrid.training": ("ReplyScore", "score_reply"),
    "cluegrid.methods.genetic": ("GeneticResult", "solve_genetically"),
    "cluegrid.methods.table": ("TableResult", "solve_by_table"),
    "cluegrid.reasoning.report": ("Report",),
    "cluegrid.reasoning.walkthrough": ("grade",),
    "cluegrid.narration.explanations": ("Explanation", "Hint"),
    "cluegrid.api.study": ("check", "explain", "hint", "read_answer"),
}

if not TYPE_CHECKING:
    # Notebooks ask objects to draw themselves, but the model can't import its own rendering.
    Puzzle._repr_html_ = lambda self: import_module("cluegrid.rendering.markup").puzzle_html(self)
    Solution._repr_html_ = lambda self: import_module("cluegrid.rendering.markup").solution_html(self)

    def __getattr__(name: str) -> object:
        if name in ("gym", "rules", "training"):
            return import_module(f"cluegrid.{name}")
        for module, names in _LATE.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'cluegrid' has no attribute {name!r}")
