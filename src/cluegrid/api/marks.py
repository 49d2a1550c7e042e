"""A user's marks, from facts, formal lines or sentences."""

import re
from collections.abc import Iterable
from itertools import combinations

from cluegrid.api.rereader import Rereader
from cluegrid.errors import InputError, UnknownNameError, closest
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import check_deadline
from cluegrid.model.puzzle import Puzzle, grid_of
from cluegrid.model.step import Fact
from cluegrid.narration.facts import Voice
from cluegrid.notation.parser import Notation
from cluegrid.reading.formal import narrow
from cluegrid.reasoning.arguments import Claim, Duty
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.inferences import split_up
from cluegrid.reasoning.verdicts import marks_of

_CROSS = re.compile(r" [xX] |(?<=[^\x00-\x7f])[xX](?=[^\x00-\x7f])| ?[×✗✘] ?")
_TICK = re.compile(r" [oO] | ?[✓✔√] ?")
_MOST_NAMED = 12  # values in a sentence


class MarkReader:
    """Its errors are in the puzzle's language."""

    def __init__(self, puzzle: Puzzle, cells: Cells, deadline: float) -> None:
        self.cells = cells
        self.deadline = deadline
        self.voice = Voice(puzzle, cells)
        self.notation = Notation(grid_of(puzzle))
        self.rereader = Rereader(puzzle, deadline)

    def marks(self, given: Iterable[Fact | str]) -> dict[int, Fact]:
        """Each by its number, with the fact that names it."""
        found: dict[int, Fact] = {}
        for each in given:
            check_deadline(self.deadline)
            if isinstance(each, str):
                found |= {mark: self.cells.fact(mark) for mark in self._in_line(each.strip())}
            else:
                found[self._of_fact(each)] = each
        return found

    def _of_fact(self, fact: Fact) -> int:
        try:
            return self.cells.mark_of(fact)
        except InputError as error:
            if self.voice.language == "en":
                raise
            raise type(error)(self.voice.say("mark_unfit", a=fact.a[1], b=fact.b[1])) from None

    def clue(self, said: Fact | str) -> Clue:
        """What it says, which need not be a mark."""
        if not isinstance(said, str):
            return self.cells.clue(self._of_fact(said))
        line = said.strip()
        if (mark := self._as_we_word_it(line)) is not None:
            return self.cells.clue(mark)
        for formal in (line, _CROSS.sub(" != ", line, count=1), _TICK.sub(" = ", line, count=1)):
            if (clue := self._formal(formal)) is not None:
                return clue
        clue = self.rereader.meaning(line)
        if clue is None or self.rereader.is_guessed(line):
            raise self._unread(line)
        return clue

    def _in_line(self, line: str) -> list[int]:
        clue = self.clue(line)
        pieces = [marks_of(piece.claim, self.cells) for piece in split_up(Duty(Claim(clue, True)))]
        if not pieces or not all(pieces):
            raise InputError(self.voice.say("not_a_mark", text=line))
        return [mark for marks in pieces for mark in marks or ()]

    def _formal(self, line: str) -> Clue | None:
        try:
            return self.notation.clue(narrow(line))
        except InputError:
            return None

    def _as_we_word_it(self, line: str) -> int | None:
        """So that whatever a step says can be given back as a mark."""
        cells, voice, said = self.cells, self.voice, line.rstrip(".。").casefold()
        every = (cell for column in range(len(cells.names)) for cell in cells.column(column))
        named = [
            cell
            for cell in every
            if voice.value(cell).casefold() in said or voice.category(cell) in voice.flags
        ]
        longest = sorted(named, key=lambda cell: -len(voice.value(cell)))[:_MOST_NAMED]
        pairs = [(a, b) for a, b in combinations(sorted(longest), 2) if a // cells.size != b // cells.size]
        marks = {cells.mark(a, b, same) for a, b in pairs if a < cells.first_shared for same in (True, False)}
        return min((mark for mark in marks if voice.facts([mark]).casefold() == said), default=None)

    def _unread(self, line: str) -> InputError:
        voice = self.voice
        sides = [side.strip() for side in narrow(line).replace("!=", "=").replace("≠", "=").split("=")]
        unknown = [side for side in sides if side and side not in voice.values and not side.isdigit()]
        if len(sides) == 2 and unknown:
            guess = closest(unknown[0], sorted(voice.values))
            return UnknownNameError(
                voice.say("unknown_value_guess" if guess else "unknown_value", word=unknown[0], guess=guess)
            )
        if len(sides) == 2 and voice.grid.arrangement != "none" and (places := [*filter(str.isdigit, sides)]):
            return InputError(voice.say("position_out_of_range", position=places[0], size=voice.grid.size))
        return InputError(voice.say("mark_unread", text=line))
