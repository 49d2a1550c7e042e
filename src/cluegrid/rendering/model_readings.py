"""What a language model made of a text, in words that its user can check."""

from typing import NamedTuple

from cluegrid.language.messages import say
from cluegrid.language.plain import PlainWords, text_of
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.model.question import Question, is_unread
from cluegrid.model.source import Source
from cluegrid.notation.document import reading_in_words


class ModelReading(NamedTuple):
    """A question has no `id`, and story has no `words`."""

    id: str | None
    text: str
    words: str | None


def model_readings(puzzle: Puzzle) -> list[ModelReading]:
    own = [each for each in (puzzle.source or Source()).sentences if each.reader == "model"]
    questions = [each for each in puzzle.questions if own and not is_unread(each)]
    return [
        *(ModelReading(s.id, s.text, reading_in_words(s, puzzle)) for s in own if s.state != "unread"),
        *(ModelReading(None, each.text, _in_words(each, puzzle)) for each in questions),
    ]


def _in_words(question: Question, puzzle: Puzzle) -> str:
    plain = PlainWords(grid_of(puzzle), language_of(puzzle))
    options = (f"({label}) {text_of(plain.option(option))}" for label, option in question.options.items())
    return "\n".join([*map(text_of, plain.asking(question)), *options])


def model_lines(puzzle: Puzzle) -> list[str]:
    language, readings = language_of(puzzle), model_readings(puzzle)
    lines = [say(language, "model_heading")] * bool(readings)
    for name, text, words in readings:
        if words is not None:
            lines.append(f"  {name}. {text}" if name else f"  {text}")
            lines += [f"    {'  ' if at else '→ '}{line}" for at, line in enumerate(words.splitlines())]
    story = [each.id for each in readings if each.words is None]
    return lines + [say(language, "model_story", ids=story)] * bool(story)
