"""The bills and the audit, as files in which no text is a formula."""

import csv
import shutil
from decimal import Decimal
from pathlib import Path

from cluegrid.errors import need
from cluegrid.rules.ledger import Ledger
from cluegrid.rules.rulebook import Value
from cluegrid.rules.sql import Query, column_name, text_literal
from cluegrid.rules.terms import Plain, Typed, shown

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(value: Plain) -> str:
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA_STARTS) else value
    return shown(value)


def write_csv(columns: list[str], bills: list[dict[str, Plain]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(map(_cell, columns))
        writer.writerows(map(_cell, bill.values()) for bill in bills)


def write_workbook(columns: list[str], bills: list[dict[str, Plain]], path: Path) -> None:
    book, cells = need("openpyxl", "rules").Workbook(write_only=True), need("openpyxl.cell.cell", "rules")
    sheet = book.create_sheet("bills")

    def cell(value: Plain) -> object:
        made = cells.WriteOnlyCell(
            sheet, cells.ILLEGAL_CHARACTERS_RE.sub("\ufffd", value) if isinstance(value, str) else value
        )
        if isinstance(value, str):
            made.data_type, made.number_format = "s", "@"
        elif isinstance(value, Decimal):
            made.number_format = format(0 * value.copy_abs(), "f")
        return made

    for row in (columns, *(bill.values() for bill in bills)):
        sheet.append([*map(cell, row)])
    book.save(path)


def write_audit(ledger: Ledger, path: Path) -> None:
    """A row for the rule file, then one for each record and each bill. Sorting them would cost the most."""
    book = ledger.book
    values = [value for stage in ("record", "bill") for value in book.values[stage].values()]
    names = [f"{value.stage}.{value.name}{part}" for value in values for part in ("", ".rule")]
    with path.open("w", encoding="utf-8", newline="") as stream:
        header = ["stage", "row", "account", *names, "sha256"]
        csv.writer(stream, lineterminator="\n").writerows(
            [header, ["rules", *[""] * (len(header) - 2), book.sha256]]
        )
    part = ledger.database.scratch / "audit.csv"
    for stage, query, where in (
        ("record", ledger.records([]), ledger.in_period),
        ("bill", ledger.bills(), "true"),
    ):
        cells = [
            cell
            for value in values
            for cell in (_decided(value, query) if value.stage == stage else ["NULL"] * 2)
        ]
        columns = ", ".join([f"'{stage}'", "line", _guarded(column_name(book.key.term)), *cells, "NULL"])
        target = str(part).replace("'", "''")  # COPY takes only a literal, and this path is our own
        rows_sql = f"SELECT {columns} FROM {query.sql} WHERE {where}"
        copy = f"COPY ({rows_sql}) TO '{target}' (HEADER false, NEW_LINE '\\n')"
        ledger.database.rows(copy, "writing the audit")
        with part.open("rb") as rows, path.open("ab") as whole:
            shutil.copyfileobj(rows, whole)


def _decided(value: Value, query: Query) -> list[str]:
    result, winner = query.add([value.typed.term, value.winner])
    names = ", ".join(text_literal(_cell(rule.name)) for rule in value.rules)
    return [_shown(value.typed, result), f"[{names}][{winner} + 1]"]


def _guarded(text: str) -> str:
    is_formula = f"left({text}, 1) IN ({', '.join(map(text_literal, _FORMULA_STARTS))})"
    return f"CASE WHEN {is_formula} THEN '''' || {text} ELSE {text} END"


def _shown(typed: Typed, stored: str) -> str:
    unit = format(Decimal(1).scaleb(-typed.places), "f")
    return {
        "number": f"CAST({stored} AS DECIMAL(38, 0)) * {unit}",
        "bool": f"CASE WHEN {stored} THEN 'yes' ELSE 'no' END",
        "text": _guarded(stored),
        "date": f"DATE '1970-01-01' + CAST({stored} AS INTEGER)",
        "datetime": f"make_timestamp(CAST({stored} AS BIGINT))",
    }[typed.kind]
