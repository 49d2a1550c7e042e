"""Reads one more sentence as it would be read at the end of a puzzle."""

import re
from functools import cached_property
from itertools import groupby

from cluegrid.errors import InputError
from cluegrid.language.vocabulary import vocabulary
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import time_left
from cluegrid.model.puzzle import Puzzle, grid_of, language_of, with_clues
from cluegrid.notation.document import to_notation
from cluegrid.reading.reader import read

_WORD = re.compile(r"[a-z]+|[^\W\d]")
_MOST_REREAD = 60  # sentences; of a longer puzzle only the lists are read again


class Rereader:
    def __init__(self, puzzle: Puzzle, deadline: float) -> None:
        self.puzzle = puzzle
        self.deadline = deadline

    @cached_property
    def _text(self) -> str:
        """The story itself, where it can be put together again, since that has its own words for things."""
        puzzle = self.puzzle
        sentences = puzzle.source.sentences if puzzle.source else ()
        lines = [
            " ".join(
                f"{each.id}. " * (each.id.isdigit() and not at) + each.text for at, each in enumerate(line)
            )
            for _, line in groupby(sentences, lambda each: (each.line, each.id.isdigit() and each.id))
        ]
        if (
            0 < len(sentences) <= _MOST_REREAD
            and (again := self._read("\n".join(lines)))
            and again.clues == puzzle.clues
        ):
            return "\n".join(lines)
        if len(puzzle.clues) <= _MOST_REREAD and self._read(text := to_notation(puzzle)):
            return text
        return self._lists

    @cached_property
    def _lists(self) -> str:
        return f"{to_notation(with_clues(self.puzzle, {}))}\n@language {language_of(self.puzzle)}"

    def _read(self, text: str) -> Puzzle | None:
        try:
            again = read(text, timeout=time_left(self.deadline))
        except InputError:
            return None
        return again if grid_of(again) == grid_of(self.puzzle) else None

    def meaning(self, sentence: str) -> Clue | None:
        """None unless all of it is read, as one clue about the same grid."""
        number = 1 + max(map(int, re.findall(r"^(\d{1,5})\. ", self._text, re.MULTILINE)), default=0)
        again = self._read(f"{self._text}\n{number}. {sentence}") if len(sentence.splitlines()) == 1 else None
        if again is None or again.source is None:
            return None
        last = [each for each in again.source.sentences if each.line][-1]
        is_whole = last.id in again.ids and last.text.split() == sentence.split()
        return again.clues[again.ids.index(last.id)] if is_whole else None

    def is_guessed(self, sentence: str) -> bool:
        """Whether its reading rests on a guess about some word that the puzzle itself doesn't use."""
        alone = self._read(f"{self._lists}\n1. {sentence}")
        source = alone and alone.source
        if source and not (source.doubts or source.assumptions or source.warnings):
            return False
        known = {*_WORD.findall(self._text.lower()), *vocabulary(language_of(self.puzzle)).functions}
        return not known.issuperset(_WORD.findall(sentence.lower().replace("n't", "")))

    def follows(self, lines: tuple[str, ...]) -> bool:
        """Whether all the lines are read when they are added together."""
        before, after = self._read(self._text), self._read("\n".join([self._text, *lines]))
        return before is not None and after is not None and len(after.clues) == len(before.clues) + len(lines)
