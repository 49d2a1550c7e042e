"""A category as an answer may spell it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ORNAMENT = re.compile(
    r"</?[a-z]+>|\\?t?ext(?:bf)?\{|\}|[✓✔✅\ufe0f]|\((?:from |by )?(?:clues?|线索)[\d, ]*\)"
)
_SPREADSHEET = re.compile(r"(?<=\d),(?=\d{3})|(?<=\d)\.0+$")
_YES, _NO = ("yes", "true", "✓", "√", "是"), ("no", "false", "✗", "×", "否")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Without case, width, spaces, emphasis, an article, a full stop, or a spreadsheet's , and .0."""
    text = unicodedata.normalize("NFKC", text[:300]).casefold().replace("’", "'")
    bare = _ORNAMENT.sub("", text).strip("*_`\"'.。 \t") or text.strip()
    return _SPREADSHEET.sub(
        "", "".join(re.sub(r"^(?:the|an?) (?=\S)|\\(?=\$)", "", bare).replace("_", " ").split())
    )


class Column:
    """The values of a `shared` one may repeat. Some that it has `unnamed` may be called anything."""

    def __init__(self, name: str, values: Iterable[str], shared: bool = False, unnamed: int = 0) -> None:
        self.name, self.shared, self.unnamed = name, shared, unnamed
        self.values = [*dict.fromkeys(values)]
        self.spelt = {plain(value): value for value in self.values}
        self.spellings = self._short_measures() | self._yes_and_no() | self.spelt

    def value_of(self, cell: str) -> str | None:
        return cell if cell in self.values else self.spellings.get(plain(cell))

    def _short_measures(self) -> dict[str, str]:
        """A measure may go without its unit, or with the unit cut short."""
        bare = {
            match[1]: value
            for key, value in self.spelt.items()
            if (match := re.fullmatch(r"\D{0,3}?(\d[\d.]*)\D*", key))
        }
        cut = {
            key[:end]: value
            for number, value in bare.items()
            if (key := plain(value)).startswith(number)
            for end in range(len(number) + 1, len(key))
        }
        return cut | bare if len(bare) == len(self.values) else {}

    def _yes_and_no(self) -> dict[str, str]:
        """For a column such as "chosen", whose values are that and its opposite."""
        others = [value for value in self.values if value != self.name]
        if not (self.shared and len(others) <= 1 and all(value.endswith(self.name) for value in others)):
            return {}
        return dict.fromkeys(_YES, self.name) | {word: value for word in _NO for value in others}
