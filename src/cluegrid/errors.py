"""What a caller can catch."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, TypeVar

Name = TypeVar("Name", bound=str)


class CluegridError(Exception):
    """The base of every error that cluegrid raises on purpose."""


class InputError(CluegridError):
    """A text, file or puzzle that can't be taken as it is. `line` and `column` start at 1.

    `others` are the faults that were found on later lines. `recognised` is the text at fault, if that came
    from a picture or a PDF.
    """

    others: "tuple[InputError, ...]" = ()
    recognised: str | None = None

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message, line, column)
        self.message = message
        self.line = line
        self.column = column

    def __str__(self) -> str:
        own = self.message if self.line is None else f"line {self.line}: {self.message}"
        return "\n".join([own, *map(str, self.others)])


class NotationError(InputError):
    """A formal line that breaks the notation's grammar."""


class UnknownNameError(InputError):
    """A value, category, scale or clue id that the puzzle doesn't have."""


class LimitError(InputError):
    """A puzzle past one of the limits on size."""


class UnsupportedPuzzleError(InputError):
    """A text that isn't one puzzle of a kind that can be read from prose."""


class MissingExtraError(CluegridError):
    """A feature whose optional packages are not installed."""


class OutOfTimeError(CluegridError):
    """The timeout passed."""


class CountBudgetError(CluegridError):
    """Counting used up its steps or memory. There are `at_least` this many solutions."""

    def __init__(self, at_least: int) -> None:
        super().__init__(at_least)
        self.at_least = at_least

    def __str__(self) -> str:
        return f"too many solutions to count exactly: there are at least {self.at_least:,}"


def closest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches

    by_folded = {other.casefold(): other for other in known}
    matches = get_close_matches(name[:100].casefold(), by_folded, n=1, cutoff=0.5)
    return by_folded[matches[0]] if matches else None


def unknown_name(kind: str, name: str, known: Iterable[str]) -> UnknownNameError:
    guess = closest(name, known)
    hint = f'; did you mean "{guess}"?' if guess else ""
    return UnknownNameError(f'there is no {kind} "{name}"{hint}')


def one_of(kind: str, name: str, known: Iterable[Name]) -> Name:
    """A user's word, as one of a closed set."""
    names = [*known]
    for each in names:
        if each == name:
            return each
    raise unknown_name(kind, name, names)


def need(module: str, extra: str) -> Any:
    """A module that comes with one of the extras."""
    try:
        return import_module(module)
    except ImportError:
        raise MissingExtraError(
            f'this needs the extra "{extra}": in the clone, run pip install ".[{extra}]", '
            f"or for ./run, scripts/install {extra}"
        ) from None
