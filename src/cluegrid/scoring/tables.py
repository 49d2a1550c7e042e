"""The cells of an answer saved as CSV, a Markdown table or JSON."""

import csv
import json
import re
from typing import Any

from cluegrid.errors import InputError

Table = list[tuple[int, list[str]]]
"""Each row with its number in the file, from 1."""


def cell_of(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def table_in(text: str) -> Table:
    text = text.lstrip("\ufeff")
    if text.lstrip().startswith(("{", "[")):
        return list(enumerate(_json_rows(text), 1))
    lines = re.split(r"\r\n|\r|\n", text)
    if sum("|" in line for line in lines) > 1:
        rows = [
            line.strip().removeprefix("|").removesuffix("|").split("|") if "|" in line else []
            for line in lines
        ]
        rows = [
            [] if re.fullmatch(r"[-: ]*", "".join(row)) else [cell.strip("*` ") for cell in row]
            for row in rows
        ]
    elif any(line.strip().startswith("───") for line in lines):  # as `solve` prints it
        rows = [[] if "───" in line else re.split(" {2,}", line.strip()) for line in lines]
    else:
        rows = _csv_rows(lines)
    cleaned = ((number, [cell.strip() for cell in row]) for number, row in enumerate(rows, 1))
    return [(number, row) for number, row in cleaned if any(row)]


def _csv_rows(lines: list[str]) -> list[list[str]]:
    declared = re.fullmatch(r"sep=(.)", lines[0].strip())
    lines = ["", *lines[1:]] if declared else lines

    def split(delimiter: str) -> list[list[str]]:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))

    try:
        return max(
            map(split, declared[1] if declared else "\t;,，"),
            key=lambda rows: sum(len(row) > 1 for row in rows),
        )
    except (csv.Error, ValueError) as error:
        raise InputError(f"the answer is not valid CSV: {error}") from None


def _json_rows(text: str) -> list[list[str]]:
    try:
        data: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"the answer is not valid JSON: {getattr(error, 'msg', error)}", getattr(error, "lineno", None)
        ) from None
    if isinstance(data, dict):
        data = _with_groups(data) if "groups" in data else data.get("rows", data.get("solution", data))
    if isinstance(data, dict):
        if all(isinstance(column, list) for column in data.values()):
            data = [list(data), *map(list, zip(*data.values(), strict=False))]
        else:  # {"House 1": {…}}
            data = [{"#": key, **row} if isinstance(row, dict) else [key, row] for key, row in data.items()]
    if not isinstance(data, list):
        raise InputError("the answer's JSON should be a list of rows")
    keys = [*dict.fromkeys(key for row in data if isinstance(row, dict) for key in row)]
    rows = [
        [row.get(k) for k in keys] if isinstance(row, dict) else row if isinstance(row, list) else [row]
        for row in data
    ]
    header = [keys] if keys and "#" not in keys else []
    return [["" if cell is None else str(cell).strip() for cell in row] for row in header + rows]


def _with_groups(result: dict[str, Any]) -> dict[str, Any]:
    """The columns of a result of `solve`, whose rows leave out the groups that have no names."""
    try:
        columns = map(list, zip(*result["rows"], strict=True))
        return dict(zip(result["categories"], columns, strict=True)) | dict(result["groups"])
    except (KeyError, TypeError, ValueError):
        raise InputError('"groups" needs the "categories" and "rows" that solve gives with it') from None
