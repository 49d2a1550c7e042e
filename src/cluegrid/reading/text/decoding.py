"""Bytes to text, whatever program saved them."""

import codecs
import re

from cluegrid.errors import InputError
from cluegrid.language.messages import data_file, languages

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_GUESSES = ["cp1252", "gb18030", "cp950", "big5hkscs", "utf-16-le", "utf-16-be"]


def decode(data: bytes) -> str:
    if encoding := marked_encoding(data):
        if (text := _attempt(data, encoding)) is None:
            raise InputError(f"the file starts as {encoding.upper()} text, but is not")
        return text
    if (text := _attempt(data, "utf-8")) is not None:
        return text
    # Detection libraries need more text than a puzzle has; its commonest words are surer.
    texts = [text for name in _GUESSES if (text := _attempt(data, name)) is not None]
    best = max(texts, key=_common_words, default="")
    if _common_words(best) * 200 <= len(best[:20_000]):
        raise InputError(
            "this is binary data, or text in an encoding that I don't know: save it as UTF-8 text"
        )
    return best


def marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def checked_text(text: str) -> str:
    """Without the colour codes of a terminal, which is where it may have been copied from."""
    text = _COLOUR.sub("", text)
    if match := _CONTROL.search(text):
        line = text.count("\n", 0, match.start()) + 1
        raise InputError("this is binary data, not text", line)
    return text


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return None
    return None if _CONTROL.search(_COLOUR.sub("", text)) else text


def _common_words(text: str) -> int:
    sample = text[:20_000].lower()
    patterns = (data_file(code, "messages")["commonest"] for code in languages())
    return sum(len(re.findall(pattern, sample)) for pattern in patterns) + sample.count(" = ")
