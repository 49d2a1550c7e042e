"""A puzzle as the page shows it."""

from cluegrid.errors import InputError
from cluegrid.generating.worksheet import Worksheet
from cluegrid.language.plain import Direction, PlainWords, Words, in_plain_words
from cluegrid.language.vocabulary import vocabulary
from cluegrid.model.category import POSITION, Category, Shared, is_flag, labels_of, show_number
from cluegrid.model.clues import Clue
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.model.source import Sentence, Source
from cluegrid.narration.facts import Voice
from cluegrid.narration.places import numbering
from cluegrid.notation.parser import Notation
from cluegrid.reading.corrections import Corrections
from cluegrid.reading.derivations import grammar_of
from cluegrid.reading.formal import looks_formal
from cluegrid.reading.picks import honest_value, relations
from cluegrid.reading.proposal import Gated
from cluegrid.reading.reader import corrected_layout, is_json
from cluegrid.reading.stock.stocktake import labelled_lists
from cluegrid.reasoning.cells import Cells
from cluegrid.rendering import records
from cluegrid.rendering.labels import short_labels
from cluegrid.rendering.pages import is_story, options_of, question_lines
from cluegrid.rendering.staircase import groups_of
from cluegrid.service.parts import Parts, bare_part

_LABEL_ROOM = 16


def view_record(gated: Gated, text: str, corrections: Corrections) -> records.Record:
    puzzle, grid = gated.puzzle, grid_of(gated.puzzle)
    source, language = puzzle.source or Source(), language_of(puzzle)
    clues = dict(zip(puzzle.ids, puzzle.clues, strict=True))
    groups = [_group(c.name, c.name, c.values) for c in grid.categories]
    if puzzle.arrangement != "none":
        heading, places = groups_of(puzzle)[0]
        groups.insert(0, _group(POSITION, heading, tuple(places)))
    sides = {each.clue for each in source.ambiguities if each.narrowing == "directly"}
    direction = _direction(text, language)
    plain = PlainWords(grid, language, direction)
    parts = Parts(gated, plain).records()
    sheet, picks = Worksheet("", text, puzzle, None, None), relations(grid)
    return records.common_record(puzzle, records.read_status(puzzle)) | {
        "language": language,
        "arrangement": puzzle.arrangement,
        "groups": groups,
        "shared": [
            _group(c.name, c.name, labels_of(c)) | {"flag": is_flag(c)} for c in grid.shared[: grid.shown]
        ],
        "lists": [*map(_list, grid.listed)],
        "sentences": [
            {
                "id": each.id,
                "text": each.text,
                "state": each.state,
                "note": each.note,
                "story": is_story(each.id),
                "words": _words(each, clues.get(each.id), plain),
                "droppable": each.id in clues or each.state == "unread",
                "formal": each.reader == "person" and looks_formal(each.text),
                "sided": each.id in sides,
            }
            for each in records.sentences_of(puzzle)
        ],
        "parts": parts,
        "unused": _unused(corrections, parts),
        "questions": [line for question in puzzle.questions for line in question_lines(question, sheet)],
        "asked": [
            {"text": each.text, "options": [*options_of(each, sheet).items()]} for each in puzzle.questions
        ],
        "assumed": records.assumption_lines(source, naming_options=False),
        "wordings": {
            each.reading: records.assumed_wording(language, each.reading) for each in source.assumptions
        },
        "doubts": source.doubts,
        "remarks": source.warnings,
        "numbering": _numbering(puzzle),
        "direction": direction,
        "relations": [relation for relation, takes in picks.items() if takes == "value"],
        "picks": [{"relation": relation, "takes": takes} for relation, takes in picks.items()],
        "liars": honest_value(grid, language) is not None,
    }


def outline_record(text: str, corrections: Corrections) -> records.Record:
    if is_json(text):
        return {"status": "incomplete", "language": "en", "parts": [], "unused": [], "lists": []}
    passages, declared, words = corrected_layout(text, corrections)
    parts = [*map(bare_part, passages)]
    found = [{"name": name, "values": values} for name, values in labelled_lists(passages, words)]
    return {
        "status": "incomplete",
        "language": words.code,
        "parts": parts,
        "unused": _unused(corrections, parts),
        "lists": [*map(_list, declared.lists)] or found,
    }


def _group(name: str, heading: str, values: tuple[str | None, ...]) -> records.Record:
    labels = short_labels([value or "?" for value in values], _LABEL_ROOM)
    return {"id": name, "name": heading, "values": values, "labels": labels}


def _list(category: Category | Shared) -> records.Record:
    return {
        "name": category.name,
        "values": category.values,
        "shared": isinstance(category, Shared),
        "ordered": category.numbers is not None,
        "numbers": category.numbers and [*map(show_number, category.numbers)],
    }


def _unused(corrections: Corrections, parts: list[records.Record]) -> list[tuple[str, int]]:
    """The sentences that have a correction, but are not in the text."""
    present = {(each["text"], each["nth"]) for each in parts}
    return [each.key for each in corrections.sentences if each.key not in present]


def _numbering(puzzle: Puzzle) -> str:
    try:
        return numbering(puzzle, Voice(puzzle, Cells(grid_of(puzzle))))
    except InputError:  # it has no pencil grid
        return ""


def _direction(text: str, language: str) -> Direction:
    """Which words suit the positions."""
    words, told = vocabulary(language), text[:30_000].lower()
    lexicon = grammar_of(words)[0]
    if words.says("side", told):
        return "sides"
    if lexicon.says("upright", told) and not lexicon.says("top_first", told):
        return "height"
    return "sides" if lexicon.says("row", told) and not lexicon.says("ranking", told) else "order"


def in_words(line: str, puzzle: Puzzle) -> str:
    """A sentence as it is, and a formal line in plain words."""
    try:
        return in_plain_words(Notation(grid_of(puzzle)).clue(line), grid_of(puzzle), language_of(puzzle))
    except InputError:
        return line


def _words(sentence: Sentence, clue: Clue | None, plain: PlainWords) -> Words:
    if clue is None and sentence.reading:  # a statement under a rule about truth is no clue of its own
        try:
            clue = Notation(plain.grid).clue(sentence.reading)
        except InputError:
            return [(sentence.reading, False)]
    return [] if clue is None else plain.of(clue)
