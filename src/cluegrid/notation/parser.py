"""Parses one formal clue, question or value."""

import re
from collections.abc import Callable
from typing import TypeVar

from cluegrid.errors import NotationError, UnknownNameError
from cluegrid.model.binder import Binder
from cluegrid.model.category import Ref
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid
from cluegrid.model.question import Question, bind_question
from cluegrid.notation.questions import QuestionParser
from cluegrid.notation.vocabulary import Vocabulary

T = TypeVar("T")

_WIDE = str.maketrans("＝＜＞！＋－（），、｛｝｜：", "=<>!+-(),,{}|:")
_OUTSIDE_QUOTES = re.compile(r'("(?:[^"\\]|\\.)*")|[^"]+')

# What people and models bring from other notations, and what to write here.
_TIPS = {
    r"<[-=]>|↔|⇔|if and only if": '"P iff Q"',
    r"[-=]>|→|⇒|\bimplies\b|\bonly if\b": '"if P then Q"',
    r"\bunless\b": '"P or Q" for "P unless Q"',
    r"&|∧|\|\||∨|¬|!(?!=)": '"and", "or" and "not"',
    r"\b(?:for ?all|for e\w+|exists)\b|∀|∃|\b(?:all|any|each|none) \w+:": '"every x: P" or "some x: P"',
    r"\b(?:every|some|no) \w+ ?, ?\w+:": 'one variable at a time, as in "every x: every y: P"',
    r"\biff\b[^()]*\biff\b|\bx?or\b[^()]*\bxor\b|\bxor\b[^()]*\bor\b": "brackets, to say what goes together",
    r"\b(?:and|or|iff|not) if\b": 'brackets around "if … then …"',
    r"\babs\(": '"|Ann - Bob|"',
    r"\bin [\[(]": 'a set in braces, as in "Ann in {1, 2}"',
    r"\b(?:true|false)\b": 'a flag as "Ann = chosen" or "Ann != chosen"',
    r"\b(?:and|or) (?:must|could|cannot)\b": 'one "could" or "must" for the whole question',
    r"\belse\b": 'two clues, "if P then Q" and "if not P then R"',
    r"^(?:must|could|cannot) (?!\{|except)": 'options in braces, as in "must {A: P, B: Q}"',
    r"(?:must|could) \w+\(\w+\)\)": '"count(x: determined team(x))" for how many are known',
    "如果|那么|并且|或者": '"if … then …", "and" and "or" in English',
    r"\bis\b": '"=" or "!=" for "is"',
}


class Notation:
    """Parses formal lines about one grid."""

    def __init__(self, grid: Grid, aliases: dict[str, Ref] | None = None) -> None:
        self.grid = grid
        self.vocabulary = Vocabulary(grid, aliases or {})
        self.binder = Binder(grid)

    def clue(self, text: str) -> Clue:
        return self.binder.clue(self._parsed(text, QuestionParser.clue), 0)

    def question(self, text: str) -> Question:
        return bind_question(self._parsed(text, QuestionParser.question), self.binder)

    def value(self, text: str) -> Ref:
        return self._parsed(text, QuestionParser.value)

    def _parsed(self, text: str, rule: Callable[[QuestionParser], T]) -> T:
        parser = QuestionParser(text, self.vocabulary)
        try:
            found = rule(parser)
            parser.finish()
        except (NotationError, UnknownNameError) as error:
            plain = _OUTSIDE_QUOTES.sub(lambda part: part[1] or part[0].translate(_WIDE), text)
            if plain != text:
                return self._parsed(plain, rule)
            bare = re.sub(r'"(?:[^"\\]|\\.)*"|#.*', "", text[:2000])
            tip = next((tip for pattern, tip in _TIPS.items() if re.search(pattern, bare)), None)
            if tip is None:
                raise
            raise type(error)(f"{error.message.rstrip('?')}. Write {tip}", None, error.column) from None
        return found
