"""Bills a period."""

import mimetypes
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

from cluegrid.errors import InputError
from cluegrid.files import replacing
from cluegrid.rules.data.database import Progress, opened
from cluegrid.rules.data.ledger import Ledger
from cluegrid.rules.data.outputs import audit_parts, write_audit, write_csv, write_workbook
from cluegrid.rules.language.rulebook import PathLike, Rulebook
from cluegrid.rules.language.terms import Plain, Typed, decimal_of

_OTHER_FORMATS = (".xlsx", ".xlsm", ".ods", ".docx", ".parquet", ".jsonl")  # that some systems don't know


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
    tables: Mapping[str, PathLike] | None = None,
) -> Billing:
    """Every account's bill for a period such as "2026-03", from the tables in the folder `data`.

    `tables` gives the files of any that lie elsewhere, such as last period's bills.
    `out` (CSV or .xlsx) and `audit` (CSV) appear whole, and only if every bill could be made.
    """
    book = Rulebook(rules)
    with opened(progress) as database:
        ledger = Ledger([book], data, period, database, tables)
        _check_targets(out, audit, [book.path, *(each.path for each in ledger.loaders.values() if each.path)])
        ledger.settle()
        rows = ledger.cells(ledger.bills(), [each.term for each in book.output.values()])
        stored = {name: [row[at] for row in rows] for at, name in enumerate(book.output, 1)}
        columns = {name: _column(book, each, stored[name]) for name, each in book.output.items()}
        parts = audit_parts(ledger) if audit else []
        with ExitStack() as stack:
            if audit:
                write_audit(book, parts, stack.enter_context(replacing(audit)))
            if out:
                (write_workbook if Path(out).suffix.lower() == ".xlsx" else write_csv)(
                    columns, stack.enter_context(replacing(out))
                )
    bills = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    total = amount_of(book, book.output[book.amount], sum(stored[book.amount]))
    return Billing(bills, total, ledger.inside, ledger.outside, book.sha256, ledger.warnings)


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
        suffix = Path(target or "").suffix.lower()
        is_other = (
            mimetypes.guess_type(f"a{suffix}")[0] not in (None, "text/plain") or suffix in _OTHER_FORMATS
        )
        if is_other and suffix not in suffixes:
            raise InputError(f"{target} can't be written in that format: name a {' or '.join(suffixes)} file")
        if target and Path(target).resolve() in taken:
            raise InputError(f"{target} is one of this run's other files, and would be lost")
        taken |= {Path(target).resolve()} if target else set()
