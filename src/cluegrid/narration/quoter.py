"""Cites and quotes clues, and finds who made each statement under a rule about truth."""

import re
from typing import NamedTuple

from cluegrid.engine.solver import Solver
from cluegrid.errors import InputError
from cluegrid.model.binder import bind
from cluegrid.model.clues import At, Clue, Count, Sugar, conjuncts, leaves
from cluegrid.model.forms import Says
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.source import Sentence
from cluegrid.narration.claims import Claims
from cluegrid.notation.parser import Notation
from cluegrid.reasoning.arguments import Claim, Duty, Part

_LONGEST_QUOTE = 220  # characters
_LONGEST_RETOLD = 24  # simple clues
_LONGEST_OPTION = 170  # bytes, by which the two languages compare fairly
_RETOLD_READINGS = ("directly", "directly between", "exclusive", "respectively")


class Statement(NamedTuple):
    sentence: Sentence
    clue: Clue | None


class Quoter:
    def __init__(self, puzzle: Puzzle, claims: Claims, deadline: float) -> None:
        self.deadline = deadline
        self.claims = claims
        self.voice = claims.voice
        self.ids = puzzle.ids
        source, ids = puzzle.source, {*puzzle.ids}
        self.sentences = {each.id: each for each in source.sentences} if source else {}
        self.assumed = (
            {each.clue for each in source.assumptions if each.reading in _RETOLD_READINGS}
            if source
            else set()
        )
        self.is_formal = all(each.reader == "person" for each in self.sentences.values())
        self.quoted: set[str] = set()
        self._tallies: dict[Clue, list[tuple[str, bool]]] = {}
        spoken = [each for each in self.sentences.values() if each.state == "read" and each.id not in ids]
        self.statements = [Statement(each, self._meaning(each)) for each in spoken]

    def _meaning(self, sentence: Sentence) -> Clue | None:
        try:
            return bind(Notation(self.voice.grid).clue(sentence.reading or ""), self.voice.grid)
        except InputError:
            return None

    def name(self, part: Part) -> str:
        """A sentence of the story has no number that a reader could look up."""
        if part.role != "clue":
            return self.voice.word("labelled_option" if part.owner else part.role, label=part.owner)
        if part.owner in self.sentences and not self.sentences[part.owner].line and not self.is_formal:
            return self.voice.word("the_names")  # the reader added it, for who is a man and who a woman
        is_story = re.fullmatch(r"s\d+", part.owner) and part.owner in self.sentences
        return self.voice.word("the_story") if is_story else self.voice.clues([part.owner])

    def quote(self, part: Part, in_particular: bool, is_new: bool, is_latest: bool) -> str:
        """The clue as written, or in our words if it is formal or long; and the part of it that is meant.

        A clue `is_new` if the paragraph has not used it yet, and `is_latest` if it has only just.
        """
        voice, name, own = self.voice, self.name(part), self._retold(part)
        sentence = self.sentences.get(part.owner) if part.role == "clue" else None
        if sentence is None or sentence.reader == "person" or len(sentence.text) > _LONGEST_QUOTE:
            return (
                voice.sentence("retold", clue=name, claim=own)
                if own
                else voice.sentence("look_at", clue=name)
            )
        was_quoted, is_a_part = (
            part.owner in self.quoted,
            len(conjuncts(part.whole)) > 1 and part.clue is not part.whole,
        )
        self.quoted.add(part.owner)
        quote = voice.sentence("quoted", clue=name, text=_trimmed(sentence.text))
        if statement := self.halved(part.clue):
            said = statement.sentence
            own = voice.sentence("quoted", clue=voice.clues([said.id]), text=_trimmed(said.text))
            return own if was_quoted else voice.word("space").join([quote, own])
        if own and part.owner in self.assumed:
            return voice.word("space").join([quote, voice.sentence("taken_to_mean", claim=own)])
        if own and in_particular and is_a_part and not self.tallied(part.clue):
            more = voice.sentence("in_particular", claim=own)
            return (
                voice.sentence("retold", clue=name, claim=own)
                if was_quoted
                else voice.word("space").join([quote, more])
            )
        return quote if is_new else "" if is_latest else voice.sentence("again", clue=name)

    def _retold(self, part: Part) -> str:
        """Empty if that would be too long to help."""
        is_short = len(leaves(part.clue)) <= _LONGEST_RETOLD and (
            part.role == "clue" or self.is_retold(part.clue)
        )
        is_speech = isinstance(part.whole, Sugar) and isinstance(part.whole.form, Says)
        return self.claims.told(Claim(part.whole if is_speech else part.clue, True)) if is_short else ""

    def is_retold(self, clue: Clue) -> bool:
        """Whether to word a premise or an option: a long one is clearer as the question has it."""
        is_short = len(self.claims.told(Claim(clue, True)).encode()) <= _LONGEST_OPTION
        return self.is_formal or (bool(leaves(clue)) and is_short and not self.tallied(clue))

    def speech(self, duty: Duty) -> str:
        """Whose statement it is, if the duty is that a speaker is truthful if and only if that holds."""
        count, holds = duty.claim
        sentence = self.sentences.get(duty.part.owner) if duty.part and duty.origin is None else None
        if holds or not (
            sentence and isinstance(count, Count) and (count.low, count.high, len(count.clues)) == (1, 1, 2)
        ):
            return ""
        kind = count.clues[0]
        if not (isinstance(kind, At) and kind.ranks == (1,) and self.voice.grid.is_shared(kind.scale)):
            return ""
        who = self.voice.who(self.voice.cells.of(kind.value))
        speaker = re.match(self.voice.templates["speaker"], sentence.text)
        return self.voice.word("statement_of", who=who) if speaker and speaker[1] == who else ""

    def halved(self, clue: Clue) -> Statement | None:
        """The statement whose pieces this clue counts."""
        if not isinstance(clue, Count) or len(clue.clues) < 2 or self.tallied(clue):
            return None
        pieces = [Claim(piece, True).bare for piece in clue.clues]
        for each in self.statements:
            if each.clue is not None and [Claim(own, True).bare for own in conjuncts(each.clue)] == pieces:
                return each
        return None

    def tallied(self, clue: Clue) -> list[tuple[str, bool]]:
        """If the clue counts whole statements: whose each is, and whether it counts the true ones."""
        if not isinstance(clue, Count) or len(clue.clues) != len(self.statements):
            return []
        if clue not in self._tallies:
            self._tallies[clue] = self._matched(clue.clues, True) or self._matched(clue.clues, False)
        return self._tallies[clue]

    def _matched(self, pieces: tuple[Clue, ...], sign: bool) -> list[tuple[str, bool]]:
        """A verdict on another speaker has no reading of its own, and takes a piece that is left over."""
        left, whose = [*range(len(pieces))], dict[int, str]()
        for sentence, said in sorted(self.statements, key=lambda each: each.clue is None):
            own = self.statements.index(Statement(sentence, said))
            fitting = (
                at
                for at in sorted(left, key=lambda at: at != own)
                if said is None or self._agree(pieces[at] if sign else ~pieces[at], said)
            )
            if (at := next(fitting, None)) is None or (said is None and not whose):
                return []
            left.remove(at)
            whose[at] = self._whose(sentence)
        return [(whose[at], sign) for at in range(len(pieces))]

    def _agree(self, a: Clue, b: Clue) -> bool:
        return Solver(self.voice.grid, (Count(1, 1, (a, b)),), (), self.deadline).next() is None

    def _whose(self, sentence: Sentence) -> str:
        voice = self.voice
        speaker = re.match(voice.templates["speaker"], sentence.text)
        return (
            voice.word("statement_of", who=speaker[1]) if speaker else voice.word("statement", id=sentence.id)
        )


def _trimmed(text: str) -> str:
    return " ".join(text.split()).rstrip(",;，；")
