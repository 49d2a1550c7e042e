"""A puzzle as the page shows it."""

from cluegrid.errors import InputError
from cluegrid.generating.worksheet import Worksheet
from cluegrid.language.plain import PlainWords, Words
from cluegrid.model.category import POSITION
from cluegrid.model.clues import Clue
from cluegrid.model.puzzle import Puzzle, language_of
from cluegrid.model.source import Sentence, Source
from cluegrid.notation.parser import Notation
from cluegrid.reading.mending import relations
from cluegrid.rendering import records
from cluegrid.rendering.pages import is_story, question_lines
from cluegrid.rendering.staircase import groups_of


def view_record(puzzle: Puzzle, text: str) -> records.Record:
    source, language = puzzle.source or Source(), language_of(puzzle)
    clues = dict(zip(puzzle.ids, puzzle.clues, strict=True))
    groups = [{"id": c.name, "name": c.name, "values": c.values} for c in puzzle._grid.categories]
    if puzzle.arrangement != "none":
        heading, places = groups_of(puzzle)[0]
        groups.insert(0, {"id": POSITION, "name": heading, "values": places})
    sides = {each.clue for each in source.ambiguities if each.narrowing == "directly"}
    sheet = Worksheet("", text, puzzle, None, None)
    return records.common_record(puzzle, records.read_status(puzzle)) | {
        "language": language,
        "arrangement": puzzle.arrangement,
        "groups": groups,
        "sentences": [
            {
                "id": each.id,
                "text": each.text,
                "state": each.state,
                "note": each.note,
                "story": is_story(each.id),
                "words": _words(each, clues.get(each.id), PlainWords(puzzle._grid, language)),
                "droppable": each.id in clues or each.state == "unread",
                "sided": each.id in sides,
            }
            for each in records.sentences_of(puzzle)
        ],
        "questions": [line for question in puzzle.questions for line in question_lines(question, sheet)],
        "assumed": records.assumption_lines(source, naming_options=False),
        "relations": [*relations(puzzle)],
    }


def _words(sentence: Sentence, clue: Clue | None, plain: PlainWords) -> Words:
    if clue is None and sentence.reading:  # a statement under a rule about truth is no clue of its own
        try:
            clue = Notation(plain.grid).clue(sentence.reading)
        except InputError:
            return [(sentence.reading, False)]
    return [] if clue is None else plain.of(clue)
