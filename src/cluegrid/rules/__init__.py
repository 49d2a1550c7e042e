"""Billing from a file of dated rules, of which exactly one must win for each value.

The names in `__all__` are public. DuckDB and Z3, from the extra `rules`, are imported on first use.
"""

from cluegrid.rules.commands.bills import Billing, run
from cluegrid.rules.commands.changes import Cause, Change, diff
from cluegrid.rules.commands.findings import Finding, check
from cluegrid.rules.commands.statement import Decision, Line, Statement, why
from cluegrid.rules.faults import DataError, NoWinnerError, RuleError

__all__ = [
    "Billing",
    "Cause",
    "Change",
    "DataError",
    "Decision",
    "Finding",
    "Line",
    "NoWinnerError",
    "RuleError",
    "Statement",
    "check",
    "diff",
    "run",
    "why",
]
