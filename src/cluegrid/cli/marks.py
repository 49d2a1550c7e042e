"""A user's marks from a file."""

import json

from cluegrid.errors import InputError
from cluegrid.files import decode
from cluegrid.language.messages import say
from cluegrid.model.step import Fact


def marks_in(data: bytes, language: str) -> list[Fact | str]:
    """One mark a line, or a JSON list of facts as `explain --json` gives them."""
    text = decode(data).strip()
    if not text.startswith("["):
        return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    try:
        return [mark if isinstance(mark, str) else _fact(mark) for mark in json.loads(text)]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(say(language, "marks_json")) from None


def _fact(mark: dict[str, list[str]]) -> Fact:
    (a_category, a), (b_category, b) = mark["a"], mark["b"]
    if not isinstance(mark["same"], bool):
        raise TypeError(mark["same"])
    return Fact((str(a_category), str(a)), (str(b_category), str(b)), mark["same"])
