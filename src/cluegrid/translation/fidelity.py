"""Checks one translation against the text alone: its values, its questions, and what it passes over."""

import re

from cluegrid.engine.solutions import first_two
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import Category, Shared, is_flag
from cluegrid.model.clues import At, Clue, Not, Same, conditions, values_in
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import with_clues
from cluegrid.reading.reader import LaidOut
from cluegrid.reading.text.lines import fold
from cluegrid.translation.prompts import label_of
from cluegrid.translation.reply import Translation

_TOKEN = re.compile(r"[\u3400-\u9fff]|\d+|[^\W\d_\u3400-\u9fff]+")
_NAMELESS = re.compile(r"other\d*")
Value = tuple[str, str]


class Mentions:
    """Which values each sentence names, in any inflection."""

    def __init__(self, text: LaidOut, grid: Grid) -> None:
        self.vocabulary: Vocabulary = text.vocabulary
        self.listed = [each for each in grid.declared if _is_from_the_text(each)]
        keys = {(each.name, value): self._key(value) for each in self.listed for value in each.named}
        self.by_sentence: list[set[Value]] = []
        for passage in text.passages:
            words, letters = self._key(passage.text), set(_TOKEN.findall(passage.text))
            self.by_sentence.append(
                {
                    value
                    for value, key in keys.items()
                    if key in words and (value[1] not in "AI" or value[1] in letters)
                }
            )
        whole = self._key(
            " ".join(f"{each.marker.label if each.marker else ''} {each.text}" for each in text.passages)
        )
        self.anywhere = {value for value, key in keys.items() if key in whole}

    def _key(self, words: str) -> str:
        return f" {' '.join(map(self.vocabulary.stem, _TOKEN.findall(fold(words))))} "

    def invented(self, category: Category | Shared) -> list[str]:
        """A range names only its ends, and numbered places may only be counted."""
        absent = [
            value
            for value in category.named
            if (category.name, value) not in self.anywhere and not _NAMELESS.fullmatch(value)
        ]
        ends = {category.values[0], category.values[-1]}
        is_counted = any(
            all(str(n) in _TOKEN.findall(value) for n, value in enumerate(category.named, first))
            for first in (0, 1)
        )
        is_range = (category.numbers is not None or self._is_sequence(category)) and ends.isdisjoint(absent)
        return [] if is_counted or is_range else absent

    def _is_sequence(self, category: Category | Shared) -> bool:
        return all(fold(value) in self.vocabulary.sequences or len(value) == 1 for value in category.named)

    def is_list(self, index: int) -> bool:
        """It brings in a value, or names all of a category."""
        own = self.by_sentence[index]
        return bool(own.difference(*self.by_sentence[:index])) or any(
            len(each.named) > 2 and all((each.name, value) in own for value in each.named)
            for each in self.listed
        )


def _is_from_the_text(category: Category | Shared) -> bool:
    return not (is_flag(category) or (isinstance(category, Shared) and category.hidden))


def faults_of(translation: Translation, text: LaidOut) -> list[str]:
    mentions, proposals = Mentions(text, translation.grid), translation.proposals
    given = {each.name for each in text.declared.lists}
    faults = [
        f'"{value}" does not occur in the text: spell it as the text does, or write ? if it is never named'
        for category in mentions.listed
        for value in mentions.invented(category)
        if category.name not in given
        and not (value == "none" and isinstance(category, Shared) and category.optional)
    ]
    clues = translation.clues
    for index, proposal in enumerate(proposals):
        named = {
            v for v in mentions.by_sentence[index] if v[0] in translation.grid.columns and not v[1].isdigit()
        }
        is_quoting = any(each.role == "statement" for each in proposals)
        if proposal.role == "clue" and len(named) > 1 and not is_quoting and not mentions.is_list(index):
            used = {translation.grid.qualified(each) for each in values_in(clues[label_of(index)])}
            if named.isdisjoint(used) and _facts(clues[label_of(index)], translation.grid):
                faults.append(f"{label_of(index)}: the line names none of the values that its sentence names")
        faults += [
            f"{label_of(index)}: {name} is not the label of a sentence that has a clue"
            for question in proposal.questions
            for name in question.without
            if name not in clues
        ]
    return faults + _faults_of_options(translation)


def _faults_of_options(translation: Translation) -> list[str]:
    if any(each.role == "unread" for each in translation.proposals):  # which may be the question
        return []
    parts = [each.passage.marker for each in translation.proposals if each.role == "option"]
    questions = [question for each in translation.proposals for question in each.questions]
    if parts and not questions:
        return ["a sentence is @part of a question, but there is no @ask"]
    written = {marker.label.upper() for marker in parts if marker and marker.lettered and marker.label}
    missing = sorted(written.difference(label.upper() for each in questions for label in each.options))
    return [f"no @ask has the option {', '.join(missing)}"] if missing else []


def mark_suspects(translation: Translation, text: LaidOut) -> None:
    """Story that names a value again may be a clue that both translations dropped."""
    mentions, grid = Mentions(text, translation.grid), translation.grid
    counting = {each.passage.item for each in translation.proposals if each.role != "story"}
    for index, proposal in enumerate(translation.proposals):
        if proposal.role != "story" or proposal.reader != "model":
            continue
        named = [value for category, value in mentions.by_sentence[index] if category in grid.columns]
        marker = proposal.passage.marker
        is_numbered = (
            marker is not None and marker.label is not None and proposal.passage.item not in counting
        )
        proposal.values = [(value, value) for value in named if not value.isdigit()]
        proposal.suspect = bool(proposal.values) and (is_numbered or not mentions.is_list(index))


def gives_the_solution(translation: Translation, deadline: float) -> bool:
    """Whether its plain facts fill the table by themselves, and the model wrote more than one of them."""
    grid = translation.grid
    facts = {label: _facts(clue, grid) for label, clue in translation.clues.items()}
    by_model = [
        fact
        for index, each in enumerate(translation.proposals)
        for fact in facts.get(label_of(index), ())
        if each.reader == "model"
    ]
    if len(by_model) < 2:
        return False
    listed = [fact for own in facts.values() for fact in own]
    alone = with_clues(translation.puzzle(), {str(at): fact for at, fact in enumerate(listed)})
    return len(first_two(alone, deadline)) == 1


def _facts(clue: Clue, grid: Grid) -> list[Clue]:
    """The parts that each fill one cell."""

    def fills(part: Clue) -> bool:
        match part:
            case Same() | At(ranks=[_]):
                return True
            case Not(At(scale=scale, ranks=ranks)):
                return grid.is_shared(scale) and grid.width(scale) == len(ranks) + 1
            case Not(Same(a, b)):
                return any(end in grid.members and grid.width(grid.qualified(end)[0]) == 2 for end in (a, b))
        return False

    return [*filter(fills, conditions(clue))]
