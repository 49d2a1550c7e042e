"""Numbers in digits or in words."""

from cluegrid.language.lexicon import Lexicon
from cluegrid.model.category import Number, exact


def numeral_value(text: str, lexicon: Lexicon) -> Number | None:
    """The value of one number, in digits or in a language that writes it without spaces."""
    if text.isascii() and text.isdigit():
        return int(text)
    found = read_number(list(text), 0, lexicon)
    return found[0] if found and found[1] == len(text) else None


def read_number(keys: list[str], start: int, lexicon: Lexicon) -> tuple[Number, int] | None:
    """The number that starts here, such as 2 million, twenty one or 三十五, and where it ends."""
    total: Number = 0
    part: Number = 0  # not yet multiplied
    room: Number | None = None  # what may still be added must be below this
    end = start
    while end < min(len(keys), start + 12):
        key = keys[end]
        if end == start and key[0] in "0123456789":
            part, room = exact(key), 0
        elif (value := lexicon.numerals.get(key)) is None:
            break
        elif value >= 1000:
            if end == start:
                break
            total, part, room = (total + part) * value, 0, value
        elif value == 100 or (value == 10 and not lexicon.spaced):
            if room == 0 and keys[start][0].isdigit():
                break
            total, part, room = total + (part or 1) * value, 0, value
        elif room is None or value < room:
            part += value
            room = room if value == 0 else 10 if value >= 20 else 0
        else:
            break
        end += 1
    return (exact(total + part), end) if end > start else None
