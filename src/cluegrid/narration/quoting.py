"""Cites and quotes clues, and finds who made each statement under a rule about truth."""

import re
from typing import NamedTuple

from cluegrid.errors import InputError
from cluegrid.model.binding import bind
from cluegrid.model.clues import Clue, Count, Sugar, conjuncts, leaves
from cluegrid.model.forms import Says
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.source import Sentence
from cluegrid.narration.claims import Claims
from cluegrid.notation.parser import Notation
from cluegrid.reasoning.arguments import Claim, Part

_LONGEST_QUOTE = 220  # characters
_LONGEST_RETOLD = 24  # simple clues


class Statement(NamedTuple):
    sentence: Sentence
    clue: Clue | None


class Quoter:
    def __init__(self, puzzle: Puzzle, claims: Claims) -> None:
        self.claims = claims
        self.voice = claims.voice
        self.ids = puzzle.ids
        source, ids = puzzle.source, {*puzzle.ids}
        self.sentences = {each.id: each for each in source.sentences} if source else {}
        self.assumed = (
            {each.clue for each in source.assumptions if ":" not in each.reading} if source else set()
        )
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
            return self.voice.word(part.role)
        is_story = re.fullmatch(r"s\d+|sex", part.owner) and part.owner in self.sentences
        return self.voice.word("the_story") if is_story else self.voice.clues([part.owner])

    def quote(self, part: Part, in_particular: bool, is_new: bool = True) -> str:
        """The clue as written, or in our words if it is formal or long; and the part of it that is meant."""
        voice, name = self.voice, self.name(part)
        sentence = self.sentences.get(part.owner) if part.role == "clue" else None
        is_short = len(leaves(part.clue)) <= _LONGEST_RETOLD
        is_speech = isinstance(part.whole, Sugar) and isinstance(part.whole.form, Says)
        own = self.claims.told(Claim(part.whole if is_speech else part.clue, True)) if is_short else ""
        if sentence is None or sentence.reader == "person" or len(sentence.text) > _LONGEST_QUOTE:
            return (
                voice.sentence("retold", clue=name, claim=own)
                if own
                else voice.sentence("look_at", clue=name)
            )
        told = [voice.sentence("quoted" if is_new else "again", clue=name, text=_trimmed(sentence.text))]
        if statement := self.halved(part.clue):
            told = told * is_new
            said = statement.sentence
            told.append(voice.sentence("quoted", clue=voice.clues([said.id]), text=_trimmed(said.text)))
        elif own and part.owner in self.assumed:
            told.append(voice.sentence("taken_to_mean", claim=own))
        elif (
            own
            and in_particular
            and part.clue is not part.whole
            and len(conjuncts(part.whole)) > 1
            and not self.tallied(part.clue)
        ):
            told.append(voice.sentence("in_particular", claim=own))
        return voice.word("space").join(told)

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
        pairs = [*zip(clue.clues, self.statements, strict=True)]
        known = [(piece, each.clue) for piece, each in pairs if each.clue is not None]
        for sign in (True, False) if known else ():
            if all(Claim(piece, sign).bare == Claim(said, True).bare for piece, said in known):
                return [(self._whose(each.sentence), sign) for _, each in pairs]
        return []

    def _whose(self, sentence: Sentence) -> str:
        voice = self.voice
        speaker = re.match(voice.templates["speaker"], sentence.text)
        return (
            voice.word("statement_of", who=speaker[1]) if speaker else voice.word("statement", id=sentence.id)
        )


def _trimmed(text: str) -> str:
    return " ".join(text.split()).rstrip(",;，；")
