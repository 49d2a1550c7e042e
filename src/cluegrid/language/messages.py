"""The languages there are, and what cluegrid says in each."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
_REMARKS = (
    "unread_",
    "guess_",
    "typo",
    "doubt_",
    "assumed",
    "model_",
    "scan_",
    "question_unread",
    "too_many",
)
_INTERFACE = ContextVar[str | None]("the language of the page that asks", default=None)


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/messages.toml")))


@cache
def data_file(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


def say(language: str, key: str, /, **fields: object) -> str:
    """A message with its fields filled in. A list is joined as the language joins lists."""
    messages = data_file(language if language in languages() else "en", "messages")
    interface = _INTERFACE.get()
    if interface and (key in data_file(interface, "page") or key.startswith(_REMARKS)):
        messages = data_file(interface, "messages") | data_file(interface, "page")
    joined = {
        name: messages["list_separator"].join(map(str, field)) if isinstance(field, list) else field
        for name, field in fields.items()
    }
    return str(messages[key]).format(**joined)


def complaint(key: str, /, **fields: object) -> str:
    """An error that no puzzle's language decides: in English, or in that of the page that asks."""
    return say(_INTERFACE.get() or "en", key, **fields)


@contextmanager
def worded_for_the_page(interface: str | None) -> Iterator[None]:
    """The page's users have buttons in place of notation and flags, so some advice differs."""
    token = _INTERFACE.set(interface)
    try:
        yield
    finally:
        _INTERFACE.reset(token)
