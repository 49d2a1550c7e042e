"""A table of text, and those that are a whole file: CSV, JSON, or as `solve` prints one."""

import csv
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from cluegrid.errors import InputError

_WIDEST = 200  # columns


class Row(NamedTuple):
    line: int  # in the file, or among the rows, from 1
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


@dataclass(slots=True)
class Table:
    """It has `headings` only where its form tells them from its rows. `end` is its place in a longer text."""

    rows: list[Row]
    headings: list[str] | None = None
    end: int = 0


def numbered(rows: Iterable[list[str]]) -> list[Row]:
    cleaned = (Row(line, [cell.strip() for cell in row[:_WIDEST]]) for line, row in enumerate(rows, 1))
    return [row for row in cleaned if any(row.cells)]


def from_keyed(rows: list[tuple[str, dict[str, str]]], end: int = 0) -> Table:
    """Each row has a label, which may be empty, and its cells by heading or by index."""
    keys = [*dict.fromkeys(key for _, cells in rows for key in cells)][:_WIDEST]
    is_labelled = any(label for label, _ in rows)
    body = [
        Row(line, [label] * is_labelled + [cells.get(key, "").strip() for key in keys])
        for line, (label, cells) in enumerate(rows, 1)
    ]
    is_headed = keys != [*map(str, range(len(keys)))]
    return Table(body, [""] * is_labelled + keys if is_headed else None, end)


def plain_table(text: str) -> Table:
    lines = re.split(r"\r\n|\r|\n", text)
    lines = ["" if line.startswith("```") else line for line in lines]
    if any(line.strip().startswith("───") for line in lines):
        return Table(numbered([] if "───" in line else re.split(" {2,}", line.strip()) for line in lines))
    declared = re.fullmatch(r"sep=(.)", lines[0].strip())
    lines = ["", *lines[1:]] if declared else lines

    def split(delimiter: str) -> list[list[str]]:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))

    try:
        splits = map(split, declared[1] if declared else "\t;,，")
        return Table(numbered(max(splits, key=lambda rows: sum(len(row) > 1 for row in rows))))
    except (csv.Error, ValueError) as error:
        raise InputError(f"the answer is not valid CSV: {error}") from None


def json_table(text: str) -> Table:
    try:
        data: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"the answer is not valid JSON: {getattr(error, 'msg', error)}", getattr(error, "lineno", None)
        ) from None
    if isinstance(data, dict):
        data = _with_groups(data) if "groups" in data else data.get("rows", data.get("solution", data))
    if isinstance(data, dict) and all(isinstance(column, list) for column in data.values()):
        data = [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=False)]
    if not isinstance(data, list | dict):
        raise InputError("the answer's JSON should be a list of rows")
    rows = data.items() if isinstance(data, dict) else (("", row) for row in data)
    return from_keyed([(label, _cells(row)) for label, row in rows])


def _cells(row: object) -> dict[str, str]:
    pairs = row.items() if isinstance(row, dict) else enumerate(row if isinstance(row, list) else [row])
    return {str(key): "" if cell is None else str(cell) for key, cell in pairs}


def _with_groups(result: dict[str, Any]) -> dict[str, Any]:
    """The columns of a result of `solve`, whose rows leave out the groups that have no names."""
    try:
        columns = map(list, zip(*result["rows"], strict=True))
        return dict(zip(result["categories"], columns, strict=True)) | dict(result["groups"])
    except (KeyError, TypeError, ValueError):
        raise InputError('"groups" needs the "categories" and "rows" that solve gives with it') from None
