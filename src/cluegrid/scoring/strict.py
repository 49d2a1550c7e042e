"""A reply's table by ZeroEval's rules: the last JSON object, compared in lower case and stripped."""

import json
import re
from typing import Any

from cluegrid.model.solution import Rows

_LABELS = ("House", "Seat", "Person")


def strict_table(reply: str, header: list[str], truth: Rows) -> Rows:
    """It must be in the form that the prompt asks for. Of a list in a cell, the first item counts."""
    solution = _last_object(reply).get("solution")
    spellings = [
        {(cell or "").lower().strip(): cell for cell in column} for column in zip(*truth, strict=True)
    ]
    table: Rows = []
    for number in range(1, len(truth) + 1):
        rows = (solution.get(f"{label} {number}") for label in _LABELS) if isinstance(solution, dict) else ()
        row = next((each for each in rows if isinstance(each, dict)), {})
        cells = [_first(row.get(name)) for name in header]
        table.append(
            [
                known.get(cell.lower().strip()) if isinstance(cell, str) else None
                for cell, known in zip(cells, spellings, strict=True)
            ]
        )
    return table


def _first(cell: object) -> object:
    return cell[0] if isinstance(cell, list) and cell else cell


def _last_object(reply: str) -> dict[str, Any]:
    """The last pair of outermost braces, even where a string holds one."""
    depth, start, last = 0, 0, ""
    for brace in re.finditer("[{}]", reply):
        if brace[0] == "{":
            start, depth = start if depth else brace.start(), depth + 1
        elif depth:
            depth -= 1
            last = last if depth else reply[start : brace.end()]
    try:
        return dict(json.loads(last.replace("\n", "")))
    except (ValueError, RecursionError):
        return {}
