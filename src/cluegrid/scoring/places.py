"""The column of an answer that says where each row stands."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from cluegrid.errors import InputError
from cluegrid.scoring.tables import Row

_HEADING = re.compile(
    r"#|no\.?|pos\.?|(position|house|seat|place|floor|rank)s?\b.*|位置|座位|房[子间号]|名次|楼层"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    "one two three four five six seven eight nine ten eleven twelve",
)
_WORDS = {word: number for words in _ORDINALS for number, word in enumerate(words.split(), 1)}
_DIGITS_ZH = "一二三四五六七八九十"


def is_position_heading(text: str) -> bool:
    return _HEADING.fullmatch(text[:80].strip("*_` ").casefold()) is not None


def place_in(text: str, size: int) -> int | None:
    """The position that a label such as "House 2", "second", "第二" or "middle" stands for."""
    text = unicodedata.normalize("NFKC", text[:80]).casefold()
    if match := re.fullmatch(r"\D*(\d{1,2})(?:\.0)?\D*", text):
        return int(match[1])
    words = re.findall("[a-z]+", text)
    left, right = "左" in text or "left" in text, "右" in text or "right" in text
    counted = [_WORDS[word] for word in words if word in _WORDS]
    counted += [_DIGITS_ZH.index(digit) + 1 for digit in re.findall(f"[{_DIGITS_ZH}]", text)]
    if len(counted) == 1:
        return size + 1 - counted[0] if right or "last" in words or "倒数" in text else counted[0]
    if counted:
        return None
    if "中" in text or {"middle", "centre", "center"} & {*words}:
        return (size + 1) // 2 if size % 2 and not (left or right) else None
    return 1 if left else size if right or "last" in words or "最后" in text else None


def slots_of(
    rows: list[Row], spare: list[int], headings: Row, size: int
) -> tuple[list[int | None], list[InputError]]:
    """Each row's place from 0, by the spare column that numbers them, and what is wrong with that column.

    One with a heading of position outweighs any other. Under another heading, it must come first.
    """
    places = {column: [place_in(row.at(column), size) for row in rows] for column in spare}
    filled = [column for column in spare if any(row.at(column) for row in rows)]
    named = [c for c in filled if is_position_heading(headings.at(c))]
    numbering = named or [
        c for c in filled if 2 * places[c].count(None) < len(rows) and not (c and headings.at(c))
    ]
    # A column that only counts the rows off says nothing against one that reorders them.
    telling = [c for c in numbering if places[c] not in ([*range(len(rows))], [*range(1, len(rows) + 1)])]
    if not telling:
        return [*range(len(rows))], []
    first = telling[0]
    faults = [fault for column in telling for fault in _faults(rows, column, places[column], size)]
    faults += [
        InputError(f"columns {first + 1} and {column + 1} put the rows in different orders")
        for column in telling
        if places[column] != places[first]
    ]
    times = Counter(places[first])
    return [place - 1 if place and times[place] == 1 else None for place in places[first]], faults


def _faults(rows: list[Row], column: int, places: list[int | None], size: int) -> Iterator[InputError]:
    taken: dict[int, Row] = {}
    for row, place in zip(rows, places, strict=True):
        where = f'row {row.line}, column {column + 1}: "{row.at(column)}"'
        if place is None or not 1 <= place <= size:
            yield InputError(f"{where} is not a position from 1 to {size}", row.line, column + 1)
        elif taken.setdefault(place, row) is not row:
            yield InputError(f"{where} is also the position of row {taken[place].line}", row.line)
