"""Finds the tables in a model's reply, in linear time, whatever stands around them.

A JSON parser needs to know where the JSON starts, and gives up at the first stray brace. So this looks
for the rows alone (objects and lists with nothing nested), and takes neighbours as one table.
"""

import json
import re
from collections.abc import Iterator

from cluegrid.scoring.tables import Row, Table, from_keyed

Keyed = list[tuple[str, dict[str, str]]]
_STRING = r"""(?:"(?:[^"\\\n]|\\.){0,200}+"|'(?:[^'\\\n]|\\.){0,200}+')"""
_ATOM = rf"(?:{_STRING}|[\w.$+-]{{1,40}}+)"
_SPACE = r"\s{0,200}+"
_LIST = rf"\[(?:{_SPACE}{_ATOM}{_SPACE},?){{0,64}}+{_SPACE}\]"
_TUPLE = rf"\((?:{_SPACE}{_ATOM}{_SPACE},){{1,64}}+(?:{_SPACE}{_ATOM})?{_SPACE}\)"
_PAIR = rf"({_ATOM}){_SPACE}[:：]{_SPACE}({_ATOM}|{_LIST})"
_ROW = re.compile(rf"\{{(?:{_SPACE}{_PAIR}{_SPACE}[,，]?){{1,64}}+{_SPACE}\\?\}}|{_LIST}|{_TUPLE}")
_LABEL = re.compile(rf"({_STRING}|\d{{1,3}}){_SPACE}[:：]{_SPACE}\Z")
_BETWEEN = re.compile(rf"[\s,，\[]*+(?:{_ATOM}{_SPACE}[:：][\s\[]*+)?")
_LOOKALIKES = str.maketrans("“”｜│", '""||', "\u200b\ufeff")
# Comments, and LaTeX's escapes.
_NOISE = re.compile(r"(?<=[,\"{}])[ \t]{1,9}(?://|# )[^\n{}]{0,200}+$|/\*[^*]{0,200}+\*/|\\(?=[{}])", re.M)
_PAIRS, _ATOMS = re.compile(_PAIR), re.compile(_ATOM)
_SEVERAL = "(several values)"
_THOUGHT = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>", re.IGNORECASE)
_PLACE = r"[^\W\d]{0,12}+ ?\d{1,2}+[^\W\d]{0,6}+|第?[一二三四五六七八九十]{1,2}+\w{1,4}+"
_ROW_LINE = re.compile(rf"[\s*#>•-]{{0,12}}+({_PLACE})[*\s]{{0,4}}+[:：.)、–—-](.{{3,600}})")
_PIECES = re.compile(r"(?<!\d),|,(?!\d{3})|[;，；、]| [-–—/] ")
_NAMED_PIECE = re.compile(r"(?:([^:：=]{1,40})(?::(?!\d)|[：=]))?(.*)")


def said_in(reply: str) -> str:
    """What a model only thought is no part of its answer, whether or not it finished the thought."""
    start, end = 0, None
    for tag in _THOUGHT.finditer(reply):
        start, end = (tag.end(), None) if tag[1] else (start, tag.start() if end is None else end)
    return reply[start:end]


def tables_in(reply: str) -> list[Table]:
    """The last one first."""
    reply = reply.translate(_LOOKALIKES)
    tidy = _NOISE.sub(lambda noise: " " * len(noise[0]), reply)  # spaces keep the tables in order
    if '{{"' in tidy:  # copied from a format string
        tidy = tidy.replace("{{", "{ ").replace("}}", "} ")
    found = [*_line_tables(reply), *_json_tables(tidy), *_markdown_tables(reply)]
    if '\\"' in reply:  # JSON inside a JSON string
        found = [*_json_tables(reply.replace('\\"', ' "').replace("\\n", "  ")), *found]
    return sorted((table for table in found if table.rows), key=lambda table: table.end)[::-1]


def _json_tables(reply: str) -> Iterator[Table]:
    rows: Keyed = []
    end = 0
    for match in _ROW.finditer(reply):
        if rows and not _BETWEEN.fullmatch(reply, end, match.start()):
            yield from_keyed(rows, end)
            rows = []
        label = _LABEL.search(reply, max(end, match.start() - 60), match.start())
        rows += _rows_in(match[0], _text(label[1]) if label else "")
        end = match.end()
    yield from_keyed(rows, end)


def _line_tables(reply: str) -> Iterator[Table]:
    """As in "House 1: Ann, cat". A label that comes again starts another table."""
    rows: dict[str, dict[str, str]] = {}
    end = at = 0
    for line in [*reply.split("\n"), "."]:
        match = None if "|" in line or "{" in line else _ROW_LINE.match(line)
        if rows and line.strip() and (not match or match[1] in rows):
            yield from_keyed([*rows.items()], end)
            rows = {}
        at += len(line) + 1
        if match:
            rows[match[1]], end = _pieces_in(match[2]), at - 2


def _pieces_in(line: str) -> dict[str, str]:
    cells: dict[str, str] = {}
    for at, piece in enumerate(_PIECES.split(line)):
        named = _NAMED_PIECE.match(piece.strip())
        assert named is not None
        heading = (named[1] or "").strip("* ")
        cells[heading if heading and heading not in cells else str(at)] = named[2]
    return cells


def _rows_in(written: str, label: str) -> Keyed:
    """One row; or, for an object of lists, one for each list. A key with two values has none."""
    if written[0] in "[(":
        return [(label, {str(at): _text(atom) for at, atom in enumerate(_ATOMS.findall(written))})]
    pairs = [(_text(key), value) for key, value in _PAIRS.findall(written)]
    if not label[-1:].isdigit() and all(value[0] == "[" and "," in value for _, value in pairs):
        return [row for key, value in pairs for row in _rows_in(value, key)]
    cells: dict[str, str] = {}
    for key, value in pairs:
        cells[key] = _text(value) if cells.get(key, _text(value)) == _text(value) else _SEVERAL
    return [(label, cells)]


def _text(written: str) -> str:
    if written[0] == "[":
        atoms = _ATOMS.findall(written)
        return _text(atoms[0]) if len(atoms) == 1 else _SEVERAL
    if written[0] not in "\"'":
        return written
    try:
        return str(json.loads(f'"{written[1:-1]}"', strict=False))
    except ValueError:
        return written[1:-1].replace("\\'", "'")


def _markdown_tables(reply: str) -> Iterator[Table]:
    rows: list[Row] = []
    at = end = 0
    for number, line in enumerate([*reply.split("\n"), "."], 1):
        at += len(line) + 1
        if "|" in line:
            cells = line.strip().removeprefix("|").removesuffix("|").split("|", 200)
            rows.append(Row(number, [cell.strip() for cell in cells]))
            end = at - 1
        elif rows and line.strip():
            yield from _ruled_tables(rows, end)
            rows = []


def _ruled_tables(rows: list[Row], end: int) -> Iterator[Table]:
    """Blank lines don't part tables, since models put them between rows; a new header does."""
    table, is_boxed = Table([], None, end), len(rows) > 3 and _is_rule(rows[1]) and _is_rule(rows[3])
    for row, following in zip(rows, [*rows[1:], Row(0, ["."])], strict=True):
        if _is_rule(following) and not _is_rule(row) and (row is rows[0] or not is_boxed):
            yield table
            table = Table([], row.cells, end)
        elif not _is_rule(row):
            table.rows.append(row)
    yield table


def _is_rule(row: Row) -> bool:
    return not "".join(row.cells).strip("-: ")
