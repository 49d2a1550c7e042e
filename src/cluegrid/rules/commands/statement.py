"""Why one account's bill is what it is."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from cluegrid.rules.data.blame import keys_of
from cluegrid.rules.data.database import Progress, opened
from cluegrid.rules.data.ledger import Ledger
from cluegrid.rules.language.rulebook import PathLike, Rulebook
from cluegrid.rules.language.terms import Plain, Term, in_order
from cluegrid.rules.language.values import Value


@dataclass(frozen=True, slots=True)
class Decision:
    """A value, the `rule` that won and its `formula`.

    `overridden` has the rules that applied, each with those that overrode it. `failed` has the rules
    that didn't apply, each with its conditions that failed. `lookups` says which rows the rule looked up.
    """

    name: str
    value: Plain
    rule: str
    formula: str
    overridden: dict[str, list[str]]
    failed: dict[str, list[str]]
    lookups: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Line:
    """A record or the account, with its row in its file."""

    row: int
    cells: dict[str, Plain]
    decisions: list[Decision]
    table: str = ""


@dataclass(frozen=True, slots=True)
class Statement:
    """The `records` of each table are in time order, if a running total needs that, and else the file's."""

    records: list[Line]
    totals: dict[str, Plain]
    bill: Line
    warnings: list[str]
    constants: dict[str, Plain] = field(default_factory=dict)


def why(
    rules: PathLike,
    data: PathLike,
    period: str,
    account: str,
    *,
    progress: Progress | None = None,
    tables: Mapping[str, PathLike] | None = None,
) -> Statement:
    """One account's bill, line by line."""
    book = Rulebook(rules)
    with opened(progress) as database:
        ledger = Ledger([book], data, period, database, tables)
        line = ledger.account(str(account).strip())
        ledger.settle()
        *records, bill = (each for stage in book.values for each in _lines(ledger, stage, line))
        amounts = {name: total.typed for name, total in book.totals.items()} | book.constants
        [(_, row)] = ledger.fetch(
            ledger.bills(),
            [book.key.value.term, *(each.term for each in amounts.values())],
            f"account = {line}",
        )
    totals, constants = (
        {name: amounts[name].plain(row[amounts[name].term]) for name in names}
        for names in (book.totals, book.constants)
    )
    return Statement(records, totals, bill, ledger.warnings, constants)


def _lines(ledger: Ledger, stage: str, account: int) -> list[Line]:
    (book,) = ledger.books
    table, values = (
        book.stages[stage].table if stage in book.stages else book.accounts,
        book.values[stage].values(),
    )
    cells = {name: column.value for name, column in table.columns.items()}
    terms = in_order(value.typed.term for value in values)
    wanted = [each.term for each in cells.values()] + [
        each for v in values for each in (v.typed.term, v.winner)
    ]
    wanted += [each for value in values for rule in value.rules for _, each in rule.conditions]
    wanted += [arg for each in terms if each.op == "row" for arg in (each, *each.args)]
    query, where = ledger.rows_of(book, stage, wanted, account)
    rows = ledger.fetch(query, wanted, where)
    if table.date and any(
        each.op == "before"
        for each in in_order([*terms, *(t.needed for t in book.totals.values() if t.table == table.name)])
    ):
        order = [column.value.term for column in (table.date, *table.tie_break)]
        rows.sort(key=lambda pair: [pair[1][each] for each in order])
    return [
        Line(
            line,
            {name: each.plain(row[each.term]) for name, each in cells.items()},
            [_decision(v, row, values) for v in values],
            table.name,
        )
        for line, row in rows
    ]


def _looked_up(result: Term, row: dict[Term, Any], others: set[Term]) -> Iterator[str]:
    """Not those of the other values that it uses."""
    for each in in_order([result], others):
        if each.op == "row" and (row[each] or 0) >= 0 and row[each] is not None:
            found = f"row {row[each]}" if row[each] else "no row"
            yield f"{each.data.table}, {found}, for {keys_of(each, row)}"


def _decision(value: Value, row: dict[Term, Any], values: Iterable[Value]) -> Decision:
    winner = value.rules[row[value.winner]]
    failed = {rule.name: [words for words, each in rule.conditions if not row[each]] for rule in value.rules}
    overridden = {
        rule.name: [other for other in rule.overridden_by if not failed[other]]
        for rule in value.rules
        if rule is not winner and not failed[rule.name]
    }
    result = value.typed.plain(row[value.typed.term])
    return Decision(
        value.name,
        result,
        winner.name,
        winner.formula,
        overridden,
        {n: w for n, w in failed.items() if w},
        [*_looked_up(winner.result, row, {each.typed.term for each in values})],
    )
