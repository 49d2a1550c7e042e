"""A frame is the words that tie an entity to a category's values, such as "drinks {}"."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from cluegrid.language.messages import data_file, say
from cluegrid.language.vocabulary import Kind, vocabulary
from cluegrid.model.category import Category, Shared
from cluegrid.model.puzzle import Puzzle, grid_of, language_of

VALUE = "\ufffc"  # stands for a value in a text
_MOST_TEXT = 20_000  # characters that frames are learnt from


class Standing(IntEnum):
    """Of two values, the one with the lower standing is the subject."""

    NAME = 0
    ROLE = 1
    NOUN = 2
    CLAUSE = 3
    LABEL = 4
    PLACE = 5


@dataclass(frozen=True)
class Frame:
    """Each template has {} for the values. `verbs` are said of one, not of one, of several, not of several.

    With no verbs, an entity's value is told by the category's `label`. A frame that `describes_places` has
    the noun for them: "the green house".
    """

    who: str
    standing: Standing
    verbs: tuple[str, ...] = ()
    label: str = ""
    describes_places: bool = False
    is_ordinal: bool = False
    is_thing: bool = False  # its `who` is no person, so that a verb said of people would not fit it
    topic: str = ""  # the label by which its values are told of such a thing


class Sighting(NamedTuple):
    """The words on either side of a value, with `VALUE` for any other."""

    before: str
    after: str


class Text:
    """What the puzzle says, as its frames are learnt from it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.language = language = language_of(puzzle)
        self.grid = grid_of(puzzle)
        self.vocabulary = vocabulary(language)
        self.words: dict[str, Any] = data_file(language, "frames")
        sentences = puzzle.source.sentences if puzzle.source else ()
        told = [each.text for each in sentences if each.reader != "person" or each.reading is None]
        self.whole = "\n".join([*told, *(each.text for each in puzzle.questions)])[:_MOST_TEXT].replace(
            "’", "'"
        )
        self.sightings: dict[str, list[Sighting]] = {each.name: [] for each in self.grid.declared}
        self.masked = self._find_values()
        self._said: dict[str, bool] = {}

    def _find_values(self) -> str:
        owners: dict[str, list[str]] = {}
        for category in self.grid.declared:
            for value in category.named:
                owners.setdefault(_key(value), []).append(category.name)
        names = "|".join(
            re.escape(name) if len(name) < 3 else f"(?i:{re.escape(name)})"
            for name in sorted(owners, key=len, reverse=True)
            if name.lower() in self.whole.lower()
        )
        pattern = re.compile(
            rf"(?!(?<=[A-Za-z0-9])[A-Za-z0-9])(?:{names or '(?!)'})(?!(?<=[A-Za-z0-9])[A-Za-z0-9])"
        )
        between, found = pattern.split(self.whole), pattern.findall(self.whole)
        for at, value in enumerate(found):
            if len(own := owners.get(_key(value), [])) == 1:
                before, after = (
                    VALUE.join(between[max(0, at - 1) : at + 1]),
                    VALUE.join(between[at + 1 : at + 3]),
                )
                self.sightings[own[0]].append(Sighting(before[-60:].lower(), after[:40].lower()))
        return VALUE.join(between).lower()

    def says(self, pattern: str) -> bool:
        """One of the frames' patterns, or else one of the grammar's."""
        if pattern not in self._said:
            own = (
                self.words["patterns"].get(pattern)
                or data_file(self.language, "grammar")["patterns"][pattern]
            )
            self._said[pattern] = (
                re.search(own, self.masked if pattern == "sides" else self.whole.lower()) is not None
            )
        return self._said[pattern]

    def label_of(self, category: Category | Shared) -> str:
        """Empty if the reader had to make one up."""
        made_up = (say(self.language, key, number=r"\d+") for key in ("category_number", "unnamed_sort"))
        return "" if re.fullmatch("|".join(made_up), category.name) else category.name

    def kind_of(self, category: Category | Shared) -> Kind | None:
        """The everyday kind that its label names, or else that half its values are of."""
        words = self.vocabulary
        stems = (words.stemmed(value.lower()) for value in category.named)
        counts = Counter(kind.name for stem in stems for kind, _ in words.members.get(stem, ()))
        label = {*words.stemmed(category.name.lower()).split()}
        fitting = [
            kind
            for kind in words.kinds
            if kind.cues & label or 2 * counts[kind.name] >= max(3, len(category.named))
        ]
        return max(fitting, key=lambda kind: (bool(kind.cues & label), counts[kind.name]), default=None)

    def usual(self, category: Category | Shared) -> Iterator[str]:
        """What is usually said of such a category, by its kind, its values or its label."""
        kind, label = self.kind_of(category), category.name.lower()
        if kind and kind.name in self.words["kinds"]:
            yield self.words["kinds"][kind.name]
        sequence = self.vocabulary.sequences.get("".join(category.named[:1]).lower(), ("", 0))[0]
        if sequence in self.words["sequences"]:
            yield self.words["sequences"][sequence]
        for pattern, does in self.words["labels"].items():
            if re.fullmatch(pattern, label):
                yield does

    def is_time(self, scale: str) -> bool:
        if scale not in self.grid.columns and not self.grid.is_shared(scale):
            return False
        first = "".join(self.grid.category(scale).named[:1]).lower()
        is_in_sequence = self.vocabulary.sequences.get(first, ("size", 0))[0] != "size"
        return is_in_sequence or re.fullmatch(self.words["patterns"]["time"], scale.lower()) is not None

    def deed(self) -> str:
        """What "the one" did, if a question or the setting says."""
        found = re.search(self.words["patterns"]["deed"], self.whole)
        return (
            found[1]
            if found and not any(value in found[1] for value in self.grid.categories[0].named)
            else ""
        )

    def is_flag(self, category: Category | Shared) -> bool:
        name = category.name
        denials = (f"not {name}", say(self.language, "not_flag", name=name))
        return category.values[:1] == (name,) and len(category.values) == 2 and category.values[1] in denials


def _key(value: str) -> str:
    return value if len(value) < 3 else value.lower()
