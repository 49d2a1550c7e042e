"""Puts a generated puzzle into a theme's words."""

import re

from cluegrid.generating.casting import Cast
from cluegrid.generating.chance import Chance
from cluegrid.generating.drawing import Drawn
from cluegrid.generating.themes import Theme
from cluegrid.language.messages import data_file, say


class Phrasing:
    def __init__(self, theme: Theme, cast: Cast, chance: Chance) -> None:
        self.theme = theme
        self.cast = cast
        self.chance = chance
        self.words = data_file(theme.language, "clues")
        self.traits = {value: trait for trait in cast.traits for value in trait.values}
        self.size = len(cast.traits[0].values)

    def story(self, style: str) -> list[str]:
        """The opening sentences."""
        styles, count = self.words["styles"], self._numeral("counts", self.size)
        setting = styles[style].format(count=count, size=self.size, **self.theme.row)
        told = (self.theme.story.format(count=count), setting, styles["one_each"])
        return [_capitalised(sentence) for sentence in told if sentence]

    def lists(self) -> list[str]:
        separator = say(self.theme.language, "list_separator")
        return [
            self.words["list"].format(name=t.name, values=separator.join(t.values)) for t in self.cast.traits
        ]

    def clue(self, drawn: Drawn) -> str:
        row, number = self.theme.row, drawn.number
        fields = dict(row)
        for letter, value in zip("abcd", drawn.values, strict=False):
            trait = self.traits[value]
            fields |= {
                letter: self._who(value),
                f"{letter}_does": trait.does.format(value),
                f"{letter}_does_not": trait.does_not.format(value),
            }
            if drawn.wording == "either":
                fields[f"{letter}_verb"], fields[f"{letter}_object"] = self._halves(trait.does, value)
        if drawn.wording == "more":
            fields |= self._comparisons(fields, number)
        elif number:
            ordinal = self._numeral("ordinals", number)
            fields |= {"count": self._numeral("counts", number), "ordinal": ordinal, "number": str(number)}
            fields |= {"at": row["at"].format(number), "at_nth": row["at_nth"].format(ordinal)}
        return _capitalised(self.chance.choice(self.words["clues"][drawn.wording]).format_map(fields))

    def herrings(self, count: int) -> list[str]:
        """Each says something else, so that no two can be put together."""
        owners = [value for trait in self.cast.traits for value in trait.values]
        return [
            _capitalised(self.words["herring"].format(a=self._who(self.chance.choice(owners)), does=does))
            for does in self.chance.sample(self.theme.herrings, count)
        ]

    def question(self, value: str) -> str:
        return str(self.words["question"].format(does=self.traits[value].does.format(value)))

    def _who(self, value: str) -> str:
        return self.chance.choice(self.traits[value].who).format(value)

    def _halves(self, does: str, value: str) -> tuple[str, str]:
        """The verb, and the object with its article."""
        articles = "|".join(self.words["articles"])
        cut = re.search(rf"(?:\b(?:{articles}) )?\{{\}}", does)
        assert cut is not None
        return does[: cut.start()].strip(), does[cut.start() :].format(value)

    def _comparisons(self, fields: dict[str, str], amount: int) -> dict[str, str]:
        scale, suffix = self.theme.scale, "_by" if amount else ""
        return {
            side: scale.comparisons[side + suffix].format(scale.shown(amount), other=fields[other])
            for side, other in (("more", "b"), ("less", "a"))
        }

    def _numeral(self, series: str, number: int) -> str:
        words = self.words[series]
        return str(
            words[number - 1] if number <= len(words) else self.words[f"{series}_beyond"].format(number)
        )


def _capitalised(sentence: str) -> str:
    at = sentence.startswith('"')
    return sentence[:at] + sentence[at].upper() + sentence[at + 1 :]
