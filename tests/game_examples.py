"""The examples in tests/games/*.txt, and how the game rules read them."""

import math
from dataclasses import dataclass
from pathlib import Path

from cluegrid.language.vocabulary import vocabulary
from cluegrid.notation.printer import show_question
from cluegrid.reading.games import chinese, english
from cluegrid.reading.games.reader import read_game
from cluegrid.reading.text.layout import lay_out
from cluegrid.reading.text.lines import numbered_lines, tidy

FOLDER = Path(__file__).parent / "games"
GRAMMARS = {"en": english.GRAMMAR, "zh": chinese.GRAMMAR}
# With options, a text is read as a game however plain its model is.
ANY_QUESTION = {
    "en": "Which of the following must be true?\n(A) None of these\n(B) None of the above",
    "zh": "以下哪项一定为真？\nA. 无法确定\nB. 无法判断",
}


@dataclass(frozen=True)
class Example:
    language: str
    setting: str
    text: str
    reading: str
    rules: tuple[str, ...]


def name_of(rule):
    return f"{rule.result}: {rule.name}"


def examples_in(language):
    setting = ""
    for line in (FOLDER / f"{language}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            setting = line[1:-1]
        elif line and not line.startswith("#"):
            text, reading, rules = (part.strip() for part in f"{line} ".split(" ‖ "))
            yield Example(language, setting, text, reading, tuple(filter(None, rules.split("; "))))


def read(language, setting, text):
    lines = [*setting.split(" // "), *text.split(" // ")]
    is_asked = text.endswith(("?", "？")) or " // (A)" in text or " // A." in text
    whole = "\n".join([*lines, *[ANY_QUESTION[language]] * (not is_asked)])
    words = vocabulary(language)
    game = read_game(lay_out(tidy(numbered_lines(whole)), words), words, math.inf)
    return game and game.puzzle, is_asked


def reading_of(language, setting, text):
    """What the text adds to its setting; with no setting, the categories too."""
    puzzle, is_asked = read(language, setting, text)
    if puzzle is None:
        return "no game"
    own = [each for each in puzzle.source.sentences if each.text not in setting and each.state != "ignored"]
    parts = [each.reading or "unread" for each in own]
    if not setting:
        parts[:0] = [describe(category) for category in puzzle.categories] + [puzzle.arrangement]
    if is_asked:
        parts += ["? " + show_question(each, puzzle._grid).rpartition(': "')[0] for each in puzzle.questions]
    return "; ".join(parts) or "nothing"


def describe(category):
    return f"{type(category).__name__.lower()} {category.name} ({len(category.values)})"
