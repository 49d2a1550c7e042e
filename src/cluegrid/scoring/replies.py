"""Finds the tables in a model's reply, in linear time, whatever stands around them.

A JSON parser needs to know where the JSON starts, and gives up at the first stray brace. So this looks
for the rows alone (objects and lists with nothing nested), and takes neighbours as one table.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_STRING = r"""(?:"(?:[^"\\\n]|\\.){0,200}+"|'(?:[^'\\\n]|\\.){0,200}+')"""
_ATOM = rf"(?:{_STRING}|[\w.$+-]{{1,40}}+)"
_SPACE = r"\s{0,200}+"
_LIST = rf"\[(?:{_SPACE}{_ATOM}{_SPACE},?){{0,64}}+{_SPACE}\]"
_PAIR = rf"({_ATOM}){_SPACE}[:：]{_SPACE}({_ATOM}|{_LIST})"
_ROW = re.compile(rf"\{{(?:{_SPACE}{_PAIR}{_SPACE}[,，]?){{1,64}}+{_SPACE}\\?\}}|{_LIST}")
_LABEL = re.compile(rf"({_STRING}|\d{{1,3}}){_SPACE}[:：]{_SPACE}\Z")
_BETWEEN = re.compile(rf"[\s,，\[]*+(?:{_ATOM}{_SPACE}[:：][\s\[]*+)?")
_PAIRS, _ATOMS = re.compile(_PAIR), re.compile(_ATOM)


@dataclass(slots=True)
class Found:
    """Each row has a label, which may be empty, and its cells by heading (or by index, with no headings)."""

    end: int
    rows: list[tuple[str, dict[str, str]]] = field(default_factory=list)


def tables_in(reply: str) -> list[Found]:
    """The last one first."""
    found = [*_json_tables(reply), *_markdown_tables(reply)]
    if '\\"' in reply:  # JSON inside a JSON string
        found = [*_json_tables(reply.replace('\\"', ' "').replace("\\n", "  ")), *found]
    return sorted(found, key=lambda table: table.end)[::-1]


def _json_tables(reply: str) -> Iterator[Found]:
    table = Found(0)
    for match in _ROW.finditer(reply):
        if not _BETWEEN.fullmatch(reply, table.end, match.start()) and table.rows:
            yield table
            table = Found(table.end)
        label = _LABEL.search(reply, max(table.end, match.start() - 60), match.start())
        if match[0][0] == "{":
            cells = {_text(key): _text(value) for key, value in _PAIRS.findall(match[0])}
        else:
            cells = {str(at): _text(atom) for at, atom in enumerate(_ATOMS.findall(match[0]))}
        table.rows.append((_text(label[1]) if label else "", cells))
        table.end = match.end()
    yield table


def _text(written: str) -> str:
    if written[0] == "[":
        atoms = _ATOMS.findall(written)
        return _text(atoms[0]) if len(atoms) == 1 else ""
    if written[0] not in "\"'":
        return written
    try:
        return str(json.loads(f'"{written[1:-1]}"', strict=False))
    except ValueError:
        return written[1:-1].replace("\\'", "'")


def _markdown_tables(reply: str) -> Iterator[Found]:
    lines: list[list[str]] = []
    end = 0
    for line in [*reply.split("\n"), ""]:
        if "|" in line:
            lines.append([cell.strip() for cell in line.strip().strip("|").split("|")])
        elif lines:
            ruled = [not "".join(cells).strip("-: ") for cells in lines]
            start = len(ruled) - ruled[::-1].index(True) if any(ruled[:-1]) and not ruled[-1] else 0
            headings = lines[start - 2] if start > 1 else []
            rows = [cells for cells, is_rule in zip(lines[start:], ruled[start:], strict=True) if not is_rule]
            yield Found(end, [("", _headed(cells, headings)) for cells in rows])
            lines = []
        end += len(line) + 1


def _headed(cells: list[str], headings: list[str]) -> dict[str, str]:
    return {
        headings[at] if at < len(headings) and headings[at] else str(at): cell
        for at, cell in enumerate(cells)
    }
