"""The bills and the audit, as files in which no text is a formula."""

import csv
import io
import shutil
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from pathlib import Path

from cluegrid.errors import InputError, need
from cluegrid.rules.data.ledger import Ledger
from cluegrid.rules.data.sql import Query, text_literal
from cluegrid.rules.language.rulebook import Rulebook
from cluegrid.rules.language.terms import Plain, Typed, shown
from cluegrid.rules.language.values import Value

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_PATTERNS = {bool: "General", date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss"}


def _cell(value: Plain) -> str:
    if isinstance(value, str):
        return "'" + value if value.startswith(_FORMULA_STARTS) else value
    return shown(value)


def write_csv(columns: dict[str, list[Plain]], path: Path) -> None:
    texts = [[*map({each: _cell(each) for each in {*cells}}.get, cells)] for cells in columns.values()]
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows([map(_cell, columns), *zip(*texts, strict=True)])


def write_workbook(columns: dict[str, list[Plain]], path: Path) -> None:
    """It is made in memory, so that a full disk leaves no part of it half done."""
    made = io.BytesIO()
    with need("xlsxwriter", "rules").Workbook(made, {"in_memory": True}) as book:
        sheet = book.add_worksheet("bills")
        style = cache(lambda pattern: book.add_format({"num_format": pattern}))
        for column, (name, cells) in enumerate(columns.items()):
            if len(cells) >= sheet.xls_rowmax:
                raise InputError(f"a workbook can't hold {len(cells):,} bills: name a .csv file")
            for row, value in enumerate([name, *cells]):
                if isinstance(value, str):
                    sheet.write_string(row, column, value, style("@"))
                elif isinstance(value, Decimal):
                    sheet.write_number(row, column, value, style(format(0 * value.copy_abs(), "f")))
                else:
                    sheet.write(row, column, value, style(_PATTERNS[type(value)]))
    path.write_bytes(made.getvalue())


def _values(book: Rulebook) -> list[Value]:
    return [value for values in book.values.values() for value in values.values()]


def audit_parts(ledger: Ledger) -> list[Path]:
    """For each stage, a scratch file with a row for each record or bill. Sorting them would cost the most."""
    (book,) = ledger.books
    parts: list[Path] = []
    for stage, own in book.values.items():
        query, where = ledger.rows_of(
            book, stage, [each for v in own.values() for each in (v.typed.term, v.winner)]
        )
        cells = [
            cell for v in _values(book) for cell in (_decided(v, query) if v.stage == stage else ["NULL"] * 2)
        ]
        columns = ", ".join([text_literal(stage), "line", _guarded(ledger.key), *cells, "NULL"])
        parts.append(ledger.database.scratch / f"audit{len(parts)}.csv")
        target = str(parts[-1]).replace("'", "''")  # COPY takes only a literal, and this path is our own
        copy = (
            f"COPY (SELECT {columns} FROM {query.sql} WHERE {where}) TO '{target}' (HEADER false, "
            "NEW_LINE '\\n')"
        )
        ledger.database.rows(copy, "writing the audit")
    return parts


def write_audit(book: Rulebook, parts: list[Path], path: Path) -> None:
    """A row for the rule file, then the parts."""
    names = [f"{value.stage}.{value.name}{part}" for value in _values(book) for part in ("", ".rule")]
    header = ["stage", "row", "account", *names, "sha256"]
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, lineterminator="\n").writerows(
            [header, ["rules", *[""] * (len(header) - 2), book.sha256]]
        )
        stream.flush()
        for part in parts:
            with part.open("rb") as rows:
                shutil.copyfileobj(rows, stream.buffer, 1 << 20)


def _decided(value: Value, query: Query) -> list[str]:
    result, winner = query.add([value.typed.term, value.winner])
    names = ", ".join(text_literal(_cell(rule.name)) for rule in value.rules)
    return [_shown(value.typed, result), f"[{names}][{winner} + 1]"]


def _guarded(text: str) -> str:
    is_formula = f"ord({text}) IN {tuple(map(ord, _FORMULA_STARTS))}"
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
