"""The notation's `@` lines, which declare what prose would leave to be guessed."""

import re
from dataclasses import dataclass, field
from typing import get_args

from cluegrid.errors import InputError, NotationError, one_of
from cluegrid.model.category import Category, Number, Shared, exact, flag
from cluegrid.model.grid import Arrangement
from cluegrid.notation.scanner import Scanner

VERSION = 2
WORDS = (
    "cluegrid",
    "language",
    "arrangement",
    "category",
    "scale",
    "shared",
    "flag",
    "hidden",
    "alias",
    "ask",
    "doubt",
)
DECLARATION = re.compile(rf"@({'|'.join(WORDS)})\b\s*(.*)", re.IGNORECASE)
_KIND = re.compile(r"(?:(?:scale|optional)\s+(?![:：]))+", re.IGNORECASE)
_UNQUOTED = re.compile(r"[^,，=:：#]*(?::\d[^,，=:：#]*)*")


@dataclass
class Declarations:
    """Aliases and questions name values, so they wait, with their lines, until the grid is known."""

    version: int = 0  # of a text that is all notation
    language: str | None = None
    arrangement: Arrangement | None = None
    categories: list[tuple[int, Category]] = field(default_factory=list)
    shared: list[Shared] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    aliases: list[tuple[int, str, str]] = field(default_factory=list)
    questions: list[tuple[int, str]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_confirmed: bool = False  # a person has looked the lists over
    are_lists_closed: bool = False  # so that none is guessed beside them

    @property
    def formal(self) -> bool:
        return self.version > 0

    @property
    def lists(self) -> list[Category | Shared]:
        return [*(category for _, category in self.categories), *self.shared]

    def add(self, word: str, rest: str, line: int) -> None:
        if word == "ask":
            self.questions.append((line, rest))
            return
        is_listed = word in ("category", "scale", "shared", "hidden", "flag") and not re.search(
            '[,，"]', rest
        )
        scanner = Scanner(rest.replace("、", ",") if is_listed else rest)
        if word == "alias":
            alias = _loose_name(scanner)
            scanner.expect("=")
            self.aliases.append((line, alias, rest[scanner.at :]))
            return
        if word in ("category", "scale"):
            self.categories.append((line, Category(*_listing(scanner, word == "scale"))))
        elif word == "shared" or (word == "hidden" and _has_list(rest)):
            kind = _KIND.match(rest)
            scanner.advance(kind.end() if kind else 0)
            is_scale, optional = (
                bool(kind) and name in rest[: scanner.at].lower() for name in ("scale", "optional")
            )
            self.shared.append(
                Shared(*_listing(scanner, is_scale), hidden=word == "hidden", optional=optional)
            )
        elif word == "flag":
            self.shared.append(flag(_loose_name(scanner)))
            while scanner.take(",", "，"):
                self.shared.append(flag(_loose_name(scanner)))
        elif word == "cluegrid":
            version = scanner.whole_number()
            if not 1 <= version <= VERSION:
                raise InputError(f"this cluegrid reads the notation up to version {VERSION}, not {version}")
            self.version = version
        else:
            self._add_named(word, _loose_name(scanner))
        scanner.finish()

    def _add_named(self, word: str, name: str) -> None:
        if word == "hidden":
            self.hidden.append(name)
        elif word == "doubt":
            self.doubts.append(name)
        elif word == "language":
            self.language = name
        else:
            self.arrangement = one_of("arrangement", name, get_args(Arrangement))


def _loose_name(scanner: Scanner) -> str:
    """In a declaration, a name needs quotes only if it holds a comma, a colon, # or =."""
    name = scanner.string()
    if name is not None:
        return name
    match = _UNQUOTED.match(scanner.text, scanner.at)
    if not match or not match[0].strip():
        raise scanner.error("a name")
    scanner.advance(match.end())
    return match[0].strip()


def _has_list(rest: str) -> bool:
    scanner = Scanner(rest)
    _loose_name(scanner)
    return scanner.take(":", "：") is not None


def _listing(scanner: Scanner, is_scale: bool) -> tuple[str, list[str | None], list[Number] | None]:
    name = _loose_name(scanner)
    if not scanner.take(":", "："):
        raise scanner.error('":" and the values, as in "team: red, blue"')
    values: list[str | None] = []
    numbers: list[Number] = []
    while not values or scanner.take(",", "，"):
        values.append(None if scanner.take("?") else _loose_name(scanner))
        if is_scale and scanner.take("="):
            numbers.append(scanner.signed_number())
    if not is_scale:
        return name, values, None
    if numbers and len(numbers) < len(values):
        raise NotationError(f'give a number to every value of "{name}", or to none')
    return name, values, numbers or implied_numbers(values)


def implied_numbers(values: list[str | None]) -> list[Number]:
    found = [re.findall(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?", value or "") for value in values]
    if all(len(numbers) == 1 for numbers in found):
        return [exact(numbers[0]) for numbers in found]
    return [*range(1, len(values) + 1)]
