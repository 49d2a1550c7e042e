"""Tables of values, and values under a heading, rewritten as labelled lists."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.text.lines import Line


def table_lists(lines: list[Line], vocabulary: Vocabulary) -> list[Line]:
    rewritten: list[Line] = []
    for in_table, group in groupby(lines, _is_table_row):
        run = list(group)
        if in_table and _is_blank_grid(run):
            told = [line.text for line in lines if not _is_table_row(line)]
            rewritten += _sides_of(run, told, vocabulary)
        else:
            rewritten += _as_lists(run, vocabulary) if in_table and len(run) > 1 else run
    return _with_headings_joined(_with_stacks_joined(rewritten), vocabulary)


def _with_stacks_joined(lines: list[Line]) -> list[Line]:
    """Blocks of equal height, each a heading over one value a line."""
    blocks: list[list[Line]] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else None
        continues = (
            last
            and last.number + 1 == line.number
            and _is_lone_value(line)
            and (_is_lone_value(last) or _is_lone_value(replace(last, text=last.text.rstrip(":："))))
        )
        if continues:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    heights = Counter(len(block) for block in blocks if len(block) > 3)
    joined = []
    for heading, *values in blocks:
        if heights[len(values) + 1] > 1:
            text = f"{heading.text.rstrip(':：')}: {', '.join(value.text for value in values)}"
            joined.append(Line(heading.number, text, heading=True))
        else:
            joined += [heading, *values]
    return joined


def _is_lone_value(line: Line) -> bool:
    words = r"[\w$£€][\w'%:-]*(?:[,.]\d+)*(?: [\w'-]+){0,2}"
    return (
        re.fullmatch(words, line.text) is not None
        and line.text[-1] != ":"
        and (line.text.isascii() or len(line.text) < 5)
    )


def _with_headings_joined(lines: list[Line], vocabulary: Vocabulary) -> list[Line]:
    """A bare heading over a line of values is that list's label."""
    joined: list[Line] = []
    for line in lines:
        heading = joined[-1].text if joined else ""
        is_heading = re.fullmatch(
            r"[^\W\d]+(?: [^\W\d]+){0,2}" if vocabulary.spaced else r"[^\W\d]{1,5}", heading
        )
        items = re.split("[,，、]", line.text[:3000]) if is_heading else []
        short = all(len(item.split()) <= 3 if vocabulary.spaced else len(item) <= 6 for item in items)
        if (
            len(items) > 2
            and short
            and not re.search(r"[:：]\D", line.text)
            and not re.search(r"[,，、]$| (?:and|or)$", line.text)
        ):
            joined[-1] = Line(line.number, f"{heading}: {line.text}", heading=True)
        else:
            joined.append(line)
    return joined


def _is_table_row(line: Line) -> bool:
    return "|" in line.text and not re.search(r"[=<>]", line.text)


def _as_lists(run: list[Line], vocabulary: Vocabulary) -> list[Line]:
    rows = [*map(_cells, run)]
    header, body = rows[0], rows[1:]
    if all(row[0].rstrip(".").isdigit() and len(row) == 2 and len(row[1]) > 12 for row in body):
        return [
            Line(line.number, f"{row[0].rstrip('.')}. {row[1]}")
            for line, row in zip(run[1:], body, strict=True)
        ]
    lists_in_cells = all(len(row) == 2 and re.search("[,，、/]", row[1]) for row in body)
    if lists_in_cells or vocabulary.says("table_corner", header[0].lower()) or len(header) < len(body[0]):
        keeps_header = lists_in_cells and re.search("[,，、/]", header[-1])
        lists = [*zip(run, rows, strict=True)][0 if keeps_header else 1 :]
    else:
        lists = [
            (run[0], [row[column] for row in rows if column < len(row)]) for column in range(len(header))
        ]
    return [
        Line(line.number, f"{cells[0]}: {', '.join(values)}", heading=True)
        for line, cells in lists
        if len(values := [cell for cell in cells[1:] if cell.strip("?_ ")]) > (not lists_in_cells)
    ]


def _cells(line: Line) -> list[str]:
    return [cell.strip() for cell in line.text.strip("| ").split("|")]


def _is_blank_grid(run: list[Line]) -> bool:
    return len(run) > 2 and all(len(_cells(line)) == 1 and line.text.count("|") > 2 for line in run[1:])


def _sides_of(grid: list[Line], told: list[str], vocabulary: Vocabulary) -> list[Line]:
    """The list down its side and those along its top, but for any that the story gives too."""
    header, names = _cells(grid[0]), [_cells(line)[0] for line in grid[1:]]
    size, comma = len(names), ", " if vocabulary.spaced else "、"
    starts = range(len(header) % size, len(header), size) if len(header) % size < 2 else ()
    return [
        Line(grid[0].number, comma.join(values), heading=True)
        for values in (names, *(header[start : start + size] for start in starts))
        if not any(all(value in text for value in values) for text in told)
    ]
