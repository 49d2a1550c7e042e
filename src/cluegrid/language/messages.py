"""The languages there are, and what cluegrid says in each."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in FOLDER.glob("*/messages.toml")))


@cache
def data_file(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / language / f"{name}.toml").read_text(encoding="utf-8"))


def say(language: str, key: str, /, **fields: object) -> str:
    """A message with its fields filled in. A list is joined as the language joins lists."""
    messages = data_file(language if language in languages() else "en", "messages")
    joined = {
        name: messages["list_separator"].join(map(str, field)) if isinstance(field, list) else field
        for name, field in fields.items()
    }
    return str(messages[key]).format(**joined)
