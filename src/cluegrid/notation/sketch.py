"""The JSON that someone would write without having seen ours: lists by name, and clues as lines."""

from typing import Any

from cluegrid.errors import InputError, one_of
from cluegrid.notation.declarations import VERSION
from cluegrid.notation.scanner import quoted

_LISTS = {"categories": "@category", "scales": "@scale", "shared": "@shared"}
_LINES = {"flags": "@flag", "hidden": "@hidden", "arrangement": "@arrangement", "language": "@language"}
_FIELDS = (*_LISTS, *_LINES, "clues", "questions")


def is_sketch(data: object) -> bool:
    return isinstance(data, dict) and "format" not in data and ("categories" in data or "clues" in data)


def sketch_lines(data: dict[str, Any]) -> list[tuple[str, str]]:
    """Each line of the notation that it stands for, after the words for where it came from."""
    for field in data:
        one_of("field of a puzzle", field, _FIELDS)
    lines = [("", f"@cluegrid {VERSION}")]
    for field, word in _LISTS.items():
        lists = data.get(field, {})
        if not isinstance(lists, dict) or not all(isinstance(values, list) for values in lists.values()):
            raise InputError(f'"{field}" should be lists by name, as in {{"pet": ["cat", "dog"]}}')
        lines += [(f'"{name}"', _declaration(word, name, values)) for name, values in lists.items()]
    for field, word in _LINES.items():
        lines += [(f'"{field}"', f"{word} {quoted(text)}") for text in _texts(data, field)]
    lines += [(f"clue {n}", f"{n}. {text}") for n, text in enumerate(_texts(data, "clues"), 1)]
    for number, text in enumerate(_texts(data, "questions"), 1):
        is_prose = text.endswith(("?", "？"))
        lines.append((f"question {number}", text if is_prose else f"@ask {text.removeprefix('@ask ')}"))
    return lines


def _declaration(word: str, name: str, values: list[object]) -> str:
    if not all(value is None or type(value) in (str, int, float) for value in values):
        raise InputError(f'the values of "{name}" must be text or numbers')
    if values and all(isinstance(value, int | float) for value in values):
        word = "@shared scale" if word == "@shared" else "@scale"
    return f"{word} {quoted(name)}: {', '.join('?' if v is None else quoted(str(v)) for v in values)}"


def _texts(data: dict[str, Any], field: str) -> list[str]:
    given = data.get(field, [])
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise InputError(f'"{field}" should be a list of texts')
    return [" ".join(text.split()) for text in texts]
