"""Input as text, whatever program saved it; and output files that appear whole or not at all."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from secrets import token_hex
from typing import IO

from cluegrid.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_ENCODINGS = (*_UNICODE, "gb18030", "big5hkscs", "cp1252")
_NOT_TEXT = "this is binary data, or text in a mixed or unknown encoding: save it as UTF-8 text"
_BLOCK, _SAMPLED_BLOCKS = 1 << 18, 4
# Digits end a word, but for those inside GB18030's characters of four bytes.
_WORD = re.compile(rb"(?:[\x81-\x9a][0-9][\x81-\xfe][0-9]|[\x40-\xff])+")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


def printable(text: str) -> str:
    """With nothing that a terminal would obey or XML refuse. Line breaks stay, and a tab becomes a space."""
    return _UNPRINTABLE.sub("\ufffd", text).replace("\t", " ")


def encoding_of(stream: IO[bytes]) -> str:
    import chardet

    found = chardet.detect(_sample(stream), include_encodings=_ENCODINGS, compat_names=False)
    if found["encoding"] is None:
        raise InputError(_NOT_TEXT)
    return found["encoding"]


def _sample(stream: IO[bytes]) -> bytes:
    """The words that aren't ASCII, each once.

    chardet looks only at the start of what it is given, and takes a column of 是 and 否 for Western text.
    """
    blocks = iter(lambda: stream.read(_BLOCK) + stream.readline(_BLOCK), b"")
    telling = b"".join(
        islice((each for each in blocks if not each.isascii() or b"\0" in each), _SAMPLED_BLOCKS)
    )
    if b"\0" in telling:  # its words can't be found byte by byte
        return telling
    words = b" ".join(word for word in dict.fromkeys(_WORD.findall(telling)) if not word.isascii())
    return b" " + words + b" " if words[:1].isalpha() else words  # or "BMW’s" would start a bitmap


def decode(data: bytes) -> str:
    try:
        return checked_text(data.decode(encoding_of(io.BytesIO(data))))
    except UnicodeError:
        raise InputError(_NOT_TEXT) from None


def decoded_lines(stream: IO[bytes]) -> Iterator[str]:
    """All of a stream that can be rewound, a line at a time. It is closed at the end."""
    stream.seek(0)
    encoding = encoding_of(stream)
    stream.seek(0)
    try:
        with io.TextIOWrapper(stream, encoding, newline="\n") as lines:
            yield from lines
    except UnicodeError:
        raise InputError(_NOT_TEXT) from None


def checked_text(text: str) -> str:
    """Without the colour codes of a terminal, which is where it may have been copied from."""
    text = _COLOUR.sub("", text)
    if match := _CONTROL.search(text):
        line = text.count("\n", 0, match.start()) + 1
        raise InputError("this is binary data, not text", line)
    return text


@contextmanager
def replacing(target: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path to write to, which takes the target's name only if the block ends well."""
    path = Path(target)
    if path.is_dir():
        raise InputError(f"{path} can't be written: it is a folder")
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        yield path
        return
    real = path.resolve()
    draft = real.with_name(f".{real.name[:100]}.{token_hex(4)}.part")
    try:
        draft.touch(real.stat().st_mode if real.exists() else 0o666)
        yield draft
        draft.replace(real)
    except OSError as error:
        raise InputError(f"{path} can't be written: {(error.strerror or str(error)).lower()}") from None
    finally:
        if draft.exists():
            draft.unlink()
