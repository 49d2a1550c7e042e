"""Bills a period."""

from contextlib import ExitStack
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from cluegrid.errors import InputError
from cluegrid.files import replacing
from cluegrid.rules.database import Progress, opened
from cluegrid.rules.ledger import Ledger
from cluegrid.rules.rulebook import PathLike, Rulebook
from cluegrid.rules.terms import Plain, Typed, decimal_of
from cluegrid.rules.writing import write_audit, write_csv, write_workbook


@dataclass(frozen=True, slots=True)
class Billing:
    """`bills` are in the order of the accounts. `records` were in the period, and `skipped` were not."""

    bills: list[dict[str, Plain]]
    total: Decimal
    records: int
    skipped: int
    sha256: str
    warnings: list[str]


def run(
    rules: PathLike,
    data: PathLike,
    period: str,
    *,
    out: PathLike | None = None,
    audit: PathLike | None = None,
    progress: Progress | None = None,
) -> Billing:
    """Every account's bill for a month such as "2026-03", from the tables in the folder `data`.

    `out` (CSV or .xlsx) and `audit` (CSV) appear whole, and only if every bill could be made.
    """
    book = Rulebook(rules)
    with ExitStack() as stack:
        database = stack.enter_context(opened(progress))
        ledger = Ledger(book, data, period, database)
        _check_targets(out, audit, [book.path, *(source.path for source in ledger.sources.values())])
        bills_draft, audit_draft = (
            stack.enter_context(replacing(path)) if path else None for path in (out, audit)
        )
        ledger.settle(numbered=audit is not None)
        rows = [
            row
            for _, row in ledger.fetch(ledger.bills(), [each.term for each in book.output.values()], "true")
        ]
        columns = [_column(book, each, [row[each.term] for row in rows]) for each in book.output.values()]
        bills = [dict(zip(book.output, cells, strict=True)) for cells in zip(*columns, strict=True)]
        if audit_draft:
            write_audit(ledger, audit_draft)
        if out and bills_draft:
            (write_workbook if Path(out).suffix.lower() == ".xlsx" else write_csv)(
                [*book.output], bills, bills_draft
            )
    amount = book.output[book.amount]
    total = amount_of(book, amount, sum(row[amount.term] for row in rows))
    idle = [f"no record of {book.records.name} is in the period {period}"] * (not ledger.inside)
    return Billing(bills, total, ledger.inside, ledger.outside, book.sha256, ledger.warnings + idle)


def amount_of(book: Rulebook, typed: Typed, stored: int) -> Decimal:
    """Padded to the output's places, and never rounded to them."""
    places = max(book.places, typed.places)
    return decimal_of(stored * 10 ** (places - typed.places), places)


def _column(book: Rulebook, typed: Typed, stored: list[Any]) -> list[Plain]:
    """Each distinct value is converted once."""
    plain = {
        each: amount_of(book, typed, each) if typed.kind == "number" else typed.plain(each)
        for each in {*stored}
    }
    return [plain[each] for each in stored]


def _check_targets(out: PathLike | None, audit: PathLike | None, inputs: list[Path]) -> None:
    taken = {path.resolve() for path in inputs}
    for target, suffixes in ((out, (".csv", ".xlsx")), (audit, (".csv",))):
        if target and Path(target).suffix.lower() in {".xlsx", ".xls", ".parquet", ".json", ".jsonl"} - {
            *suffixes
        }:
            raise InputError(f"{target} can't be written in that format: name a {' or '.join(suffixes)} file")
        if target and Path(target).resolve() in taken:
            raise InputError(f"{target} is one of this run's other files, and would be lost")
        taken |= {Path(target).resolve()} if target else set()
