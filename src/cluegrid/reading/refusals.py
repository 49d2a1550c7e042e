"""Texts that the chart reader declines whole, with the reason."""

from cluegrid.errors import UnsupportedPuzzleError
from cluegrid.language.messages import say
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.text.layout import Passage


class TwoPuzzlesError(UnsupportedPuzzleError):
    """No reader could make one puzzle of it."""


def refuse_many_to_one(passages: list[Passage], lexicon: Lexicon) -> None:
    for passage in passages:
        match = lexicon.patterns["many_to_one"].search(passage.folded[:2000])
        if match and not lexicon.says("about_statements", passage.folded):
            words = passage.text[match.start() : match.end()].strip()
            message = say(lexicon.vocabulary.code, "not_one_to_one", words=words)
            raise UnsupportedPuzzleError(message, passage.line)


def refuse_two_puzzles(passages: list[Passage], lexicon: Lexicon) -> None:
    heading = lexicon.patterns.get("puzzle_heading")
    headings = [each for each in passages if heading and heading.search(each.folded)]
    second = headings[1] if len(headings) > 1 else _second_opening(passages, lexicon)
    if second:
        first = (headings if len(headings) > 1 else passages)[0].line
        message = say(lexicon.vocabulary.code, "two_puzzles", first=first, second=second.line)
        raise TwoPuzzlesError(message, second.line)


def _second_opening(passages: list[Passage], lexicon: Lexicon) -> Passage | None:
    """Story that follows the numbered clues and a question, before clues that are numbered from 1 again."""
    number, is_asked, opening = 0, False, None
    for passage in passages:
        marker, is_question = passage.marker, lexicon.says("question", passage.folded[-200:])
        if is_question:
            is_asked, opening = number > 1, None
        elif marker is None:
            opening = opening or (passage if is_asked else None)
        elif marker.count and not marker.lettered:
            if opening and marker.count == 1:
                return opening
            number, is_asked, opening = marker.count, False, None
    return None
