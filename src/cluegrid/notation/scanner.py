"""The notation's smallest parts: symbols, keywords, numbers and names."""

import json
import re
from functools import lru_cache

from cluegrid.errors import NotationError
from cluegrid.model.category import Number, exact

KEYWORDS = frozenset(
    [
        "and",
        "or",
        "xor",
        "not",
        "if",
        "then",
        "in",
        "of",
        "exactly",
        "at",
        "between",
        "all",
        "any",
        "none",
        "rank",
        "relation",
        "given",
    ]
)
# Version 2's words end a name that is not known, but a known name may hold them.
SOFT_KEYWORDS = frozenset(["iff", "says", "without", "otherwise"])
NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,29})?(?!\w|:\d)", re.ASCII)
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_WORD = r"""[^\s"#()\[\]{},.:;=<>≠≤≥!|+*/?@\-]+"""
_BARE = re.compile(rf"{_WORD}(?:(?: +|-(?=[^\W\d])|:(?=\d)){_WORD})*")
_PLAIN = re.compile(r"[\w$£€¥]+(?: [\w$£€¥]+)*")


def quoted(text: str) -> str:
    # These break lines for `splitlines`, and JSON leaves them as they are.
    escapes = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}
    return json.dumps(text, ensure_ascii=False).translate(escapes)


@lru_cache(maxsize=4096)
def show_name(name: str) -> str:
    """A name, in quotes only if it could be taken for something else."""
    words = name.lower().split()
    plain = _PLAIN.fullmatch(name) and (KEYWORDS | SOFT_KEYWORDS).isdisjoint(words) and name != "position"
    return name if plain and not NUMBER.match(name) else quoted(name)


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.advance(0)

    def advance(self, to: int) -> None:
        self.at = to
        while self.at < len(self.text) and self.text[self.at].isspace():
            self.at += 1

    def error(self, expected: str) -> NotationError:
        rest = self.text[self.at : self.at + 20]
        found = f'"{rest}"' if rest else "the end of the line"
        return NotationError(f"expected {expected}, but found {found}", column=self.at + 1)

    def sees(self, symbol: str) -> bool:
        end = self.at + len(symbol)
        runs_on = symbol[-1].isalpha() and re.match(r"\w|-[^\W\d]", self.text[end : end + 2])
        return self.text[self.at : end].lower() == symbol and not runs_on

    def take(self, *symbols: str) -> str | None:
        for symbol in symbols:
            if self.sees(symbol):
                self.advance(self.at + len(symbol))
                return symbol
        return None

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self.error(f'"{symbol}"')

    def finish(self) -> None:
        self.take(".", "。")
        if self.at < len(self.text) and not self.sees("#"):
            raise self.error("the end of the line")

    def number(self) -> Number | None:
        match = NUMBER.match(self.text, self.at)
        if not match or self.text[match.end() : match.end() + 1].isalpha():
            return None
        self.advance(match.end())
        return exact(match[0])

    def signed_number(self) -> Number:
        sign = -1 if self.take("-") else 1
        number = self.number()
        if number is None:
            raise self.error("a number")
        return sign * number

    def whole_number(self) -> int:
        number = self.number()
        if not isinstance(number, int):
            raise self.error("a whole number")
        return number

    def string(self) -> str | None:
        match = _QUOTED.match(self.text, self.at)
        if not match:
            return None
        try:
            text: str = json.loads(match[0], strict=False)
        except ValueError:
            raise self.error("a quoted name with \\\\ for each backslash") from None
        self.advance(match.end())
        return text

    def bare_name(self, keywords: frozenset[str] = KEYWORDS) -> str | None:
        """The words up to the next symbol or keyword."""
        match = _BARE.match(self.text, self.at)
        end = self.at
        for word in re.finditer(r"\S+", match[0] if match else ""):
            if word[0].lower() in keywords:
                break
            end = self.at + word.end()
        name = self.text[self.at : end]
        self.advance(end)
        return name or None

    def name(self, what: str = "a name") -> str:
        name = self.string()
        if name is None and (name := self.bare_name()) is None:
            raise self.error(what)
        return name
