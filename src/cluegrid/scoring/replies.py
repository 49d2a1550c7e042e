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
_LOOKALIKES = str.maketrans("“”｜│", '""||', "\u200b\ufeff")
# Comments, and LaTeX's escapes.
_NOISE = re.compile(r"(?<=[,\"{}])[ \t]{1,9}(?://|# )[^\n{}]{0,200}+$|/\*[^*]{0,200}+\*/|\\(?=[{}])", re.M)
_PAIRS, _ATOMS = re.compile(_PAIR), re.compile(_ATOM)


@dataclass(slots=True)
class Found:
    """Each row has a label, which may be empty, and its cells by heading (or by index, with no headings)."""

    end: int
    rows: list[tuple[str, dict[str, str]]] = field(default_factory=list)


def tables_in(reply: str) -> list[Found]:
    """The last one first. What a model only thought is no part of its answer."""
    reply = reply.rpartition("</think>")[2].translate(_LOOKALIKES)
    tidy = _NOISE.sub(lambda noise: " " * len(noise[0]), reply)  # spaces keep the tables in order
    if '{{"' in tidy:  # copied from a format string
        tidy = tidy.replace("{{", "{ ").replace("}}", "} ")
    found = [*_json_tables(tidy), *_markdown_tables(reply)]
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
        table.rows += _rows_in(match[0], _text(label[1]) if label else "")
        table.end = match.end()
    yield table


def _rows_in(written: str, label: str) -> list[tuple[str, dict[str, str]]]:
    """One row; or, for an object of lists, one for each list. A key with two values has none."""
    if written[0] == "[":
        return [(label, {str(at): _text(atom) for at, atom in enumerate(_ATOMS.findall(written))})]
    pairs = [(_text(key), value) for key, value in _PAIRS.findall(written)]
    if not label[-1:].isdigit() and all(value[0] == "[" and "," in value for _, value in pairs):
        return [row for key, value in pairs for row in _rows_in(value, key)]
    cells: dict[str, str] = {}
    for key, value in pairs:
        cells[key] = _text(value) if cells.get(key, _text(value)) == _text(value) else ""
    return [(label, cells)]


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
    for line in [*reply.split("\n"), "."]:
        if "|" in line:
            lines.append([cell.strip() for cell in line.strip().strip("|").split("|")])
        elif lines and line.strip():
            yield from _ruled_tables(lines, end)
            lines = []
        end += len(line) + 1


def _ruled_tables(lines: list[list[str]], end: int) -> Iterator[Found]:
    """Blank lines don't part tables, since models put them between rows; a new header does."""
    table, headings = Found(end), []
    for cells, following in zip(lines, [*lines[1:], ["."]], strict=True):
        if _is_rule(following) and not _is_rule(cells) and (cells is lines[0] or not _is_boxed(lines)):
            yield table
            table, headings = Found(end), cells
        elif not _is_rule(cells):
            table.rows.append(("", _headed(cells, headings)))
    yield table


def _is_rule(cells: list[str]) -> bool:
    return not "".join(cells).strip("-: ")


def _is_boxed(lines: list[list[str]]) -> bool:
    """With a rule under every row."""
    return len(lines) > 3 and _is_rule(lines[1]) and _is_rule(lines[3])


def _headed(cells: list[str], headings: list[str]) -> dict[str, str]:
    return {
        headings[at] if at < len(headings) and headings[at] else str(at): cell
        for at, cell in enumerate(cells)
    }
