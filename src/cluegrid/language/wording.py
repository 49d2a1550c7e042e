"""Lists, values and clue numbers in a language."""

from collections.abc import Sequence

from cluegrid.language.messages import say
from cluegrid.model.category import POSITION
from cluegrid.model.grid import Grid

Value = tuple[str, str]


class Wording:
    def __init__(self, grid: Grid, language: str) -> None:
        self.grid = grid
        self.language = language
        self.place = "seat" if grid.arrangement == "circle" else "position"

    def say(self, key: str, **fields: object) -> str:
        return say(self.language, key, **fields)

    def listed(self, items: Sequence[str], last: str, separator: str = "list_separator") -> str:
        if len(items) < 2:
            return "".join(items)
        return self.say(separator).join(items[:-1]) + self.say(last) + items[-1]

    def name(self, value: Value) -> str:
        """With its category, if the name alone is a bare number or is in two categories."""
        if value[0] == POSITION:
            return self.say(f"the_{self.place}", number=value[1])
        is_known = value[1] in self.grid.cells or value[1] in self.grid.members
        is_clear = is_known and not value[1].replace(",", "").replace(".", "").isdigit()
        return value[1] if is_clear else self.say("qualified", category=value[0], value=value[1])

    def clues(self, ids: Sequence[str]) -> str:
        return self.say("one_clue" if len(ids) == 1 else "some_clues", ids=self.listed(ids, "and"))
