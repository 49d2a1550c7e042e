"""Marks as clauses, in the frames of the story."""

import re
from collections.abc import Iterable, Sequence

from cluegrid.language.messages import data_file
from cluegrid.language.wording import Wording
from cluegrid.model.category import POSITION
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.narration.chinese import ChineseFrames
from cluegrid.narration.english import EnglishFrames
from cluegrid.narration.frames import Frame, Standing, Text
from cluegrid.reasoning.cells import Cells

_FRAMES: dict[str, type[EnglishFrames | ChineseFrames]] = {"en": EnglishFrames, "zh": ChineseFrames}


class Voice(Wording):
    def __init__(self, puzzle: Puzzle, cells: Cells) -> None:
        super().__init__(grid_of(puzzle), language_of(puzzle))
        self.cells = cells
        self.text = text = Text(puzzle)
        self.templates = data_file(self.language, "narration")
        self.frames = _FRAMES.get(self.language, EnglishFrames)(text).frames
        self.flags = {each.name for each in self.grid.shared if text.is_flag(each)}
        plural = re.compile(self.word("plural"))
        self.plurals = {
            c.name
            for c in self.grid.categories
            if 2 * len([*filter(plural.fullmatch, c.named)]) > len(c.named)
        }
        self.values = {value for each in self.grid.declared for value in each.named}

    def word(self, key: str, /, **fields: object) -> str:
        return str(self.templates[key]).format(**fields)

    def sentence(self, key: str, /, **fields: object) -> str:
        """With a capital, unless that would change a name such as "x" or "iPad"."""
        text = self.word(key, **fields)
        first = re.split("[ ']", text, maxsplit=1)[0]
        is_kept = not self.word("space") or (first in self.values and (len(first) < 3 or not first.islower()))
        return text if is_kept else text[:1].upper() + text[1:]

    def category(self, cell: int) -> str:
        return self.cells.names[cell // self.cells.size]

    def frame(self, cell: int) -> Frame:
        return self.frames[self.category(cell)]

    def value(self, cell: int) -> str:
        """With its category, if the frame would not tell it from a value of another."""
        value, frame = self.cells.value(cell), self.frame(cell)
        category, name = self.grid.qualified(value)
        if frame.is_ordinal and "ordinals" in self.templates:
            return str(self.templates["ordinals"][int(name) - 1])
        twins = [other for other in self.grid.declared if isinstance(value, tuple) and name in other.named]
        is_unclear = sum(self.frames[other.name] == frame for other in twins) > 1
        return self.say("qualified", category=category, value=name) if is_unclear else name

    def who(self, cell: int) -> str:
        """The entity that has a value; or a place, by its name."""
        return self._tidied(self.frame(cell).who.replace("{}", self.value(cell), 1))

    def _tidied(self, words: str) -> str:
        for pattern, replacement in self.templates["articles"]:
            words = re.sub(pattern, replacement, words)
        return words

    def thing(self, cell: int, column: int) -> str:
        """The same, as what stands somewhere in a column: "the green house" among the houses."""
        frame = self.frame(cell)
        if frame.describes_places and self.cells.names[column] == POSITION:
            return self.word("described_place", value=self.value(cell), noun=frame.label)
        return self.who(cell)

    def named(self, cells: Sequence[int], last: str = "and") -> str:
        """Values of one column, for themselves: "houses 1 and 2", "tea or milk"."""
        frame, values = self.frame(cells[0]), self.listed([*map(self.value, cells)], last)
        if self.category(cells[0]) != POSITION:
            return self.listed([*map(self.who, cells)], last) if frame.standing <= Standing.ROLE else values
        plural = self.word("plural_of", noun=frame.label) if len(cells) > 1 and last == "and" else frame.label
        return frame.who.replace(frame.label, plural).replace("{}", values, 1)

    def subject_first(self, a: int, b: int) -> tuple[int, int]:
        a, b = sorted((a, b))
        is_turned = b < self.cells.first_shared and self.frame(b).standing < self.frame(a).standing
        return (b, a) if is_turned else (a, b)

    def clause(self, subjects: Sequence[int], others: Sequence[int], same: bool) -> str:
        """That each subject has one of the others, or none of them."""
        frame = self.frame(others[0])
        if self.frame(subjects[0]).describes_places and self.category(others[0]) == POSITION:
            return self._of_places(subjects, others, same)
        if self.grid.size == 1 and self.category(others[0]) in self.flags:  # each flag is a whole statement
            return self.word(
                "is_true" if same else "is_false", what=self.word("claim", claim=self.value(others[0]))
            )
        who = self.listed([*map(self.who, subjects)], "and")
        what = self.listed([*map(self.value, others)], "or")
        is_plural = len(subjects) > 1 or self._is_plural(subjects[0])
        topic = frame.topic * self.frame(subjects[0]).is_thing
        if frame.verbs and not topic:
            does = frame.verbs[2 * is_plural + (not same)].replace("{}", what, 1)
            return self.word("clause", who=who, does=self._tidied(does))
        is_name = len(subjects) == 1 and not topic and self.frame(subjects[0]).standing <= Standing.NOUN
        return self.word(
            ("owns" if is_name else "has") + "_not" * (not same),
            who=who,
            label=topic or frame.label,
            what=what,
        )

    def _is_plural(self, cell: int) -> bool:
        """As "robins" is among "mynas" and "peacocks", but "atlas" is not among books."""
        is_bare = self.frame(cell).standing <= Standing.ROLE
        return is_bare and self.category(cell) in self.plurals and self.who(cell).endswith("s")

    def _of_places(self, described: Sequence[int], places: Sequence[int], same: bool) -> str:
        if len(places) == 1:
            what = self.listed([*map(self.value, described)], "or")
            return self.word("place_is" if same else "place_is_not", place=self.who(places[0]), what=what)
        thing = self.thing(described[0], places[0] // self.cells.size)
        return self.word("is" if same else "is_not", a=thing, b=self.named(places, "or"))

    def among(self, subject: int, others: Sequence[int]) -> str:
        """That one of the others goes with the subject."""
        if self.subject_first(subject, others[0])[0] == subject:
            return self.clause([subject], others, True)
        return self.listed(
            [self.clause([other], [subject], True) for other in others], "or_clause", "clause_separator"
        )

    def _turned(self, mark: int) -> tuple[int, int, bool]:
        """Of two shared values, the one that the entity has; of a flag, the flag."""
        (a, b), same = self.subject_first(*self.cells.ends(mark)), bool(mark & 1)
        other = self.cells.only_other(b)
        is_turned = other is not None and (other < b if self.category(b) in self.flags else not same)
        return (a, other, not same) if is_turned and other is not None else (a, b, same)

    def clauses(self, marks: Iterable[int]) -> list[str]:
        """Marks that share a subject or a value are told together, within one category."""
        size, rest, told = self.cells.size, [*dict.fromkeys(map(self._turned, marks))], []
        while rest:
            a, b, same = rest[0]
            own = [each for each in rest if (each[0], each[1] // size, each[2]) == (a, b // size, same)]
            fellows = [each for each in rest if (each[0] // size, *each[1:]) == (a // size, b, same)]
            is_shared_out = not same or b >= self.cells.first_shared
            group = sorted(
                fellows if len(fellows) > len(own) and is_shared_out else rest[:1] if same else own
            )
            subjects, others = ([*dict.fromkeys(each[at] for each in group)] for at in (0, 1))
            told.append(self.clause(subjects, others, same))
            rest = [each for each in rest if each not in group]
        return told

    def facts(self, marks: Iterable[int]) -> str:
        return self.joined(self.clauses(marks))

    def joined(self, clauses: Sequence[str]) -> str:
        clauses = [*dict.fromkeys(filter(None, clauses))]
        if any(self.say("clause_separator") in each for each in clauses):
            return self.listed(clauses, "and_last_part", "part_separator")
        is_long = len(clauses) > 2 or any(
            self.say("or") in each or self.say("and") in each for each in clauses
        )
        return self.listed(clauses, "and_last_clause" if is_long else "and_clause", "clause_separator")
