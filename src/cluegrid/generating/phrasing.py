"""Puts a generated puzzle into a theme's words."""

import re
from functools import cache
from typing import Literal

from cluegrid.generating.cast import Cast
from cluegrid.generating.chance import Chance
from cluegrid.generating.styles import StyleName
from cluegrid.generating.themes import Theme
from cluegrid.generating.world import Drawn
from cluegrid.language.messages import data_file, say

_ARTICLE = re.compile(r"\ban? \{\}")
_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni(?![nm])|u[bkrst][aeiou]|eu|ewe|one\b|once)[aeiou]|hour|heir|hono|honest|x-)|8|1[18]\b|[FHLMNRSX][A-Z]{0,2}\b"
)


class Phrasing:
    def __init__(self, theme: Theme, cast: Cast, chance: Chance) -> None:
        self.theme = theme
        self.cast = cast
        self.chance = chance
        self.words = data_file(theme.language, "clues")
        self.traits = {value: trait for trait in cast.traits for value in trait.values}
        self.size = len(cast.traits[0].values)

    def story(self, style: StyleName | Literal["numbered_table"]) -> list[str]:
        """The opening sentences."""
        styles, count = self.words["styles"], self._numeral("counts", self.size)
        setting = styles[style].format(count=count, size=self.size, **self.theme.row)
        told = (self.chance.choice(self.theme.stories).format(count=count), setting, styles["one_each"])
        return [capitalised(sentence) for sentence in told if sentence]

    def lists(self) -> list[str]:
        separator = say(self.theme.language, "list_separator")
        return [
            self.words["list"].format(name=t.name, values=separator.join(t.values)) for t in self.cast.traits
        ]

    def clue(self, drawn: Drawn) -> str:
        return capitalised(self._worded(drawn))

    def _worded(self, drawn: Drawn) -> str:
        template: str = self.chance.choice(self.words["clues"][drawn.wording])
        if drawn.parts:
            first, then = (self._worded(each)[:-1] for each in drawn.parts)
            return template.format(first=first, then=then)
        return template.format_map({name: self._field(name, drawn) for name in _fields_in(template)})

    def _field(self, name: str, drawn: Drawn) -> str:
        row, number = self.theme.row, drawn.number
        letter, _, part = name.partition("_")
        if len(letter) == 1:
            value = drawn.values["abcd".index(letter)]
            trait = self.traits[value]
            if part in ("verb", "object"):
                return self._halves(trait.does, value)[part == "object"]
            return (
                filled(trait.does if part == "does" else trait.does_not, value) if part else self._who(value)
            )
        if name in ("more", "less"):
            phrase = self.theme.scale.comparisons[name + "_by" * bool(number)]
            return phrase.format(
                self.theme.scale.shown(number), other=self._who(drawn.values[name == "more"])
            )
        if name in ("at", "number"):
            return (row["at"] if name == "at" else "{}").format(number)
        if name in ("count", "ordinal", "at_nth"):
            word = self._numeral("counts" if name == "count" else "ordinals", number)
            return row[name].format(word) if name == "at_nth" else word
        return row[name]

    def herrings(self, count: int) -> list[str]:
        """Each says something else, so that no two can be put together."""
        owners = [value for trait in self.cast.traits for value in trait.values]
        return [
            capitalised(self.words["herring"].format(a=self._who(self.chance.choice(owners)), does=does))
            for does in self.chance.sample(self.theme.herrings, count)
        ]

    def question(self, value: str) -> str:
        return str(self.words["question"].format(does=filled(self.traits[value].does, value)))

    def _who(self, value: str) -> str:
        return filled(self.chance.choice(self.traits[value].who), value)

    def _halves(self, does: str, value: str) -> tuple[str, str]:
        """The verb, and the object with its article."""
        articles = "|".join(self.words["articles"])
        cut = re.search(rf"(?:\b(?:{articles}) )?\{{\}}", does)
        assert cut is not None
        return does[: cut.start()].strip(), filled(does[cut.start() :], value)

    def _numeral(self, series: str, number: int) -> str:
        return numeral(self.theme.language, series, number)


def numeral(language: str, series: str, number: int) -> str:
    words = data_file(language, "clues")
    return str(
        words[series][number - 1]
        if number <= len(words[series])
        else words[f"{series}_beyond"].format(number)
    )


@cache
def _fields_in(template: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", template)


def filled(phrase: str, value: str) -> str:
    """With the value in its place, after "a" or "an" as it needs."""
    if "a {}" in phrase or "an {}" in phrase:
        phrase = _ARTICLE.sub("an {}" if _VOWEL_SOUND.match(value) else "a {}", phrase)
    return phrase.format(value)


def capitalised(sentence: str) -> str:
    at = sentence.startswith('"')
    return sentence[:at] + sentence[at].upper() + sentence[at + 1 :]
