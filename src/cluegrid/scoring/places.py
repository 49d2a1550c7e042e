"""The column of an answer that says where each row stands."""

import re
import unicodedata

from cluegrid.errors import InputError
from cluegrid.scoring.tables import Table, cell_of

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


def in_position_order(table: Table, spare: list[int], headings: list[str]) -> Table:
    """The rows by the spare column that numbers them. One with a heading outweighs a bare index."""
    size = len(table)
    places = {column: [place_in(cell_of(row, column), size) for _, row in table] for column in spare}
    filled = [column for column in spare if any(cell_of(row, column) for _, row in table)]
    named = [c for c in filled if is_position_heading(cell_of(headings, c))]
    numbering = named or [c for c in filled if 2 * places[c].count(None) < size]
    # A column that only counts the rows off says nothing against one that reorders them.
    telling = [c for c in numbering if places[c] not in ([*range(size)], [*range(1, size + 1)])]
    for column in telling:
        _check(table, column, places[column])
        if places[column] != places[telling[0]]:
            raise InputError(f"columns {telling[0] + 1} and {column + 1} put the rows in different orders")
    return [table[places[telling[0]].index(place)] for place in range(1, size + 1)] if telling else table


def _check(table: Table, column: int, places: list[int | None]) -> None:
    for at, ((line, row), place) in enumerate(zip(table, places, strict=True)):
        where = f'row {line}, column {column + 1}: "{cell_of(row, column)}"'
        if place is None or not 1 <= place <= len(table):
            raise InputError(f"{where} is not a position from 1 to {len(table)}", line, column + 1)
        if places.index(place) < at:
            raise InputError(f"{where} is also the position of row {table[places.index(place)][0]}", line)
