"""Puts a generated game into words."""

from cluegrid.generating.chance import Chance
from cluegrid.generating.phrasing import capitalised, numeral
from cluegrid.generating.styles import StyleName
from cluegrid.generating.world import Drawn
from cluegrid.language.messages import data_file
from cluegrid.language.wording import Wording
from cluegrid.model.clues import Clue, Count, conjuncts
from cluegrid.model.grid import Grid


class GamePhrasing:
    def __init__(self, style: StyleName, grid: Grid, language: str, chance: Chance) -> None:
        self.language, self.chance = language, chance
        self.words = data_file(language, "styles")[style]
        self.stop = data_file(language, "styles")["stop"]
        self.scene = chance.choice(self.words["scenes"])
        self.names, self.values = grid.categories[0].named, grid.shared[0].named
        self.wording = Wording(grid, language)

    def _count(self, number: int) -> str:
        return numeral(self.language, "counts", number)

    def story(self, rule: Clue) -> list[tuple[str, bool]]:
        """The opening sentences, and whether each states the `rule` about how many have what."""
        shares = [each.low for each in conjuncts(rule) if isinstance(each, Count)] or [0]
        fields = self.scene | {
            "count": self._count(len(self.names)),
            "names": self.wording.listed(self.names, data_file(self.language, "styles")["last_name"]),
            "teams": self._count(len(self.values)),
            "values": self.wording.listed([self.words.get("the", "") + each for each in self.values], "and"),
            "share": self._count(shares[0]),
            "other_share": self._count(shares[-1]),
        }
        told = [self.scene["opening"], *self.words["before"]]
        stating = self.words["rule" if shares[0] == shares[-1] else "uneven_rule"]
        sentences = [
            *((text, False) for text in told),
            (stating, True),
            *((text, False) for text in self.words["after"]),
        ]
        return [(capitalised(text.format_map(fields)), is_rule) for text, is_rule in sentences if text]

    def clause(self, drawn: Drawn, speaker: str = "") -> str:
        claims = self.words["claims"]
        if drawn.parts:
            first, then = (self.clause(each, speaker) for each in drawn.parts)
            return str(claims["conditional"].format(first=first, then=then))
        names = [each for each in drawn.values if each in self.names]
        value = drawn.values[-1] if len(names) < len(drawn.values) else ""
        keys = [
            f"{drawn.wording}_{self.values.index(value) + 1}" if value else "",
            f"{drawn.wording}_i" if names == [speaker] else "",
            drawn.wording,
        ]
        fields = dict(
            zip("ab", (self.words["i"] if name == speaker else name for name in names), strict=False)
        )
        count = self._count(drawn.number) if drawn.number else ""
        return str(
            claims[next(key for key in keys if key in claims)].format_map(
                self.scene | fields | {"value": value, "count": count}
            )
        )

    def sentence(self, drawn: Drawn, speaker: str = "") -> str:
        return capitalised(self.clause(drawn, speaker)) + str(self.stop)

    def option(self, fact: Drawn) -> str:
        """In the story's own words for the deed, where it has them."""
        key = f"option_{self.values.index(fact.values[1]) + 1}"
        return (
            str(self.words[key].format(a=fact.values[0], **self.scene))
            if key in self.words
            else self.sentence(fact)
        )

    def speech(self, speaker: str, said: Drawn) -> str:
        return str(self.words["speech"].format(a=speaker, said=self.sentence(said, speaker)))

    def truth_rule(self, true: int) -> str:
        false = len(self.names) - true
        key = "one_true" if true == 1 else "one_false" if false == 1 else "some_true"
        return str(self.words[key].format(count=self._count(true), size=self._count(len(self.names))))

    def question(self) -> str:
        return str(self.words["question"].format_map(self.scene | {"value": self.values[0]}))
