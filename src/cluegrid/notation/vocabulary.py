"""The names that formal lines about one grid may use, and a scanner that knows them."""

import re

from cluegrid.errors import InputError
from cluegrid.model.category import NONE, POSITION, Number, Ref, show_number
from cluegrid.model.forms import variable
from cluegrid.model.grid import Grid
from cluegrid.notation.arithmetic import Scope
from cluegrid.notation.scanner import KEYWORDS, NUMBER, SOFT_KEYWORDS, Scanner

VARIABLE = re.compile(r"[A-Za-z][A-Za-z0-9_]*+(?!\w)")


class Vocabulary:
    """Names match in any letter case where that is clear."""

    def __init__(self, grid: Grid, aliases: dict[str, Ref]) -> None:
        self.grid = grid
        self.aliases = {name.casefold(): value for name, value in aliases.items()}
        self.spellings: dict[str, set[str]] = {}
        values = [value for category in grid.declared for value in category.named]
        for name in (*values, *grid.columns, *grid.layers, POSITION):
            self.spellings.setdefault(name.casefold(), set()).add(name)
        self.lengths = sorted({len(name) for name in (*self.spellings, *self.aliases)})[::-1]


class ValueScanner(Scanner):
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        super().__init__(text)
        self.vocabulary = vocabulary
        self.grid = vocabulary.grid
        self.scope: Scope = {}

    def value(self, expected: str | None = None) -> Ref:
        """A name that is in two categories is taken from the `expected` one."""
        if (own := self.own_variable()) is not None:
            return own
        if not self.sees_long_name() and (number := self.number()) is not None:
            return self.numbered(number, expected)
        if self.sees_none():
            self.expect(NONE)
            return self.grid.resolve((expected, NONE) if expected else NONE)
        name, grid = self.known_name(), self.grid
        if self.is_category(name) and self.text[self.at : self.at + 2].rstrip() != "." and self.take("."):
            return grid.resolve((name, self.known_name()))
        if expected and self.is_category(expected):
            for value in grid.category(expected).named:
                if value == name or (value.casefold() == name.casefold() and not self.is_value(name)):
                    return grid.resolve((expected, value))
        alias = None if self.is_value(name) else self.vocabulary.aliases.get(name.casefold())
        return alias or grid.resolve(name)

    def sees_none(self) -> bool:
        return (
            self.sees(NONE) and not self.sees_long_name() and any(each.optional for each in self.grid.shared)
        )

    def is_category(self, name: str) -> bool:
        return name in self.grid.columns or self.grid.is_shared(name)

    def is_value(self, name: str) -> bool:
        return name in self.grid.cells or name in self.grid.members

    def own_variable(self) -> Ref | None:
        match = VARIABLE.match(self.text, self.at) if self.scope else None
        if not match or match[0] not in self.scope or len(self.longest_known() or "") > len(match[0]):
            return None
        self.advance(match.end())
        return variable(match[0])

    def numbered(self, number: Number, expected: str | None = None) -> Ref:
        """A bare number is a position if it can be one, else the value that has that number."""
        grid = self.grid
        if expected and self.is_category(expected):
            numbers = grid.category(expected).numbers or ()
            if number in numbers:
                return grid.refs(expected)[numbers.index(number)]
            return grid.resolve((expected, show_number(number)))
        if grid.arrangement != "none" and isinstance(number, int) and 1 <= number <= grid.size:
            return number
        scales = [each.name for each in grid.declared if each.numbers and number in each.numbers]
        if len(scales) == 1:
            return self.numbered(number, scales[0])
        if scales:
            raise InputError(f"{number} is on more than one scale: write {scales[0]}(…) = {number}")
        placed = isinstance(number, int) and grid.arrangement != "none"
        return grid.resolve(int(number) if placed else str(number))

    def longest_known(self) -> str | None:
        vocabulary = self.vocabulary
        for length in vocabulary.lengths:
            name = self.text[self.at : self.at + length]
            folded, after = name.casefold(), self.text[self.at + length : self.at + length + 1]
            known = folded in vocabulary.spellings or folded in vocabulary.aliases
            if known and len(name) == length and not (name[-1].isalnum() and after.isalnum()):
                return name
        return None

    def sees_long_name(self) -> bool:
        """Whether a name such as "5 minutes" or "Not Today" starts here."""
        name = self.longest_known()
        if name is None or name.casefold() in KEYWORDS or NUMBER.fullmatch(name):
            return False
        return not name.islower() or name.split()[0] not in KEYWORDS

    def known_name(self) -> str:
        start = self.at
        name = self.string()
        if name is None:
            known, name = self.longest_known(), self.bare_name(KEYWORDS | SOFT_KEYWORDS)
            if known and len(known) >= len(name or "") and known.casefold() not in KEYWORDS:
                self.advance(start + len(known))
                name = known
        if name is None:
            raise self.error("a value")
        spellings = self.vocabulary.spellings.get(name.casefold(), set())
        return next(iter(spellings)) if len(spellings) == 1 else name
