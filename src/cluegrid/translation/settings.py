"""Which model to ask, and a count of what it was asked."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from cluegrid.errors import InputError

ASSISTED_TIMEOUT = 300.0  # two translations by a model that thinks first seldom fit in a minute


@dataclass
class Usage:
    requests: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    model: str
    key: str = field(repr=False)

    @property
    def host(self) -> str:
        """All of the address that is ever shown: the rest may hold a password."""
        return urlsplit(self.url).netloc.rpartition("@")[2]


def configured_endpoint() -> Endpoint:
    url, model, key = (
        os.environ.get(name, "").strip()
        for name in ("CLUEGRID_MODEL_URL", "CLUEGRID_MODEL", "CLUEGRID_MODEL_KEY")
    )
    if not (url and model):
        raise InputError(
            "reading with a model needs CLUEGRID_MODEL_URL (an OpenAI-compatible base address, such as "
            "http://localhost:11434/v1) and CLUEGRID_MODEL (the model's name)"
        )
    if not _is_address(url):
        raise InputError("CLUEGRID_MODEL_URL must be an address such as http://localhost:11434/v1")
    if not (key.isascii() and key.isprintable()):
        raise InputError("CLUEGRID_MODEL_KEY has a character that no key can have")
    return Endpoint(url, model, key)


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return (
            parts.scheme in ("http", "https")
            and bool(parts.hostname)
            and parts.port != 0
            and url.isprintable()
        )
    except ValueError:
        return False
