"""Why one account's bill is what it is."""

from dataclasses import dataclass
from typing import Any

from cluegrid.errors import unknown_name
from cluegrid.rules.database import Progress, opened
from cluegrid.rules.ledger import Ledger
from cluegrid.rules.rulebook import PathLike, Rulebook, Value
from cluegrid.rules.schema import Table
from cluegrid.rules.sql import Query
from cluegrid.rules.terms import Plain, Term


@dataclass(frozen=True, slots=True)
class Decision:
    """A value, the `rule` that won and its `formula`.

    `overridden` has the rules that applied, each with those that overrode it. `failed` has the rules
    that didn't apply, each with its conditions that failed.
    """

    name: str
    value: Plain
    rule: str
    formula: str
    overridden: dict[str, list[str]]
    failed: dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Line:
    """A record or the account, with its row in its file."""

    row: int
    cells: dict[str, Plain]
    decisions: list[Decision]


@dataclass(frozen=True, slots=True)
class Statement:
    records: list[Line]
    totals: dict[str, Plain]
    bill: Line
    warnings: list[str]


def why(
    rules: PathLike, data: PathLike, period: str, account: str, *, progress: Progress | None = None
) -> Statement:
    """One account's bill, line by line."""
    book = Rulebook(rules)
    with opened(progress) as database:
        ledger = Ledger(book, data, period, database)
        key = str(account).strip()
        if key not in ledger.keys:
            raise unknown_name(
                "account", key, (other for other in ledger.keys if other[:1] in ("0", key[:1]))
            )
        ledger.settle(numbered=True, account=key)
        only = ledger.only
        records = _lines(ledger, ledger.records([]), book.records, "record", ledger.in_period)
        [bill] = _lines(ledger, ledger.bills(), book.accounts, "bill", only)
        [(_, sums)] = ledger.fetch(
            ledger.bills(), [book.key.term, *(t.typed.term for t in book.totals.values())], only
        )
    totals = {name: total.typed.plain(sums[total.typed.term]) for name, total in book.totals.items()}
    return Statement(records, totals, bill, ledger.warnings)


def _lines(ledger: Ledger, query: Query, table: Table, stage: str, where: str) -> list[Line]:
    values, cells = ledger.book.values[stage].values(), {name: c.value for name, c in table.columns.items()}
    wanted = [each.term for each in cells.values()] + [
        each for v in values for each in (v.typed.term, v.winner)
    ]
    wanted += [each for value in values for rule in value.rules for _, each in rule.conditions]
    return [
        Line(
            line,
            {name: each.plain(row[each.term]) for name, each in cells.items()},
            [_decision(v, row) for v in values],
        )
        for line, row in ledger.fetch(query, wanted, where)
    ]


def _decision(value: Value, row: dict[Term, Any]) -> Decision:
    winner = value.rules[row[value.winner]]
    failed = {rule.name: [words for words, each in rule.conditions if not row[each]] for rule in value.rules}
    overridden = {
        rule.name: [other for other in rule.overridden_by if not failed[other]]
        for rule in value.rules
        if rule is not winner and not failed[rule.name]
    }
    result = value.typed.plain(row[value.typed.term])
    return Decision(
        value.name, result, winner.name, winner.formula, overridden, {n: w for n, w in failed.items() if w}
    )
