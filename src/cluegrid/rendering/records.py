"""Results as the JSON objects that `--json` prints."""

from dataclasses import asdict
from typing import Any

from cluegrid.engine.counting import Tally
from cluegrid.engine.solving import Result
from cluegrid.errors import CluegridError, InputError
from cluegrid.language.messages import say
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.source import Sentence, Source
from cluegrid.notation.document import to_notation
from cluegrid.notation.printer import show_clue

Record = dict[str, Any]


def language_of(puzzle: Puzzle) -> str:
    return (puzzle.source or Source()).language


def sentences_of(puzzle: Puzzle) -> tuple[Sentence, ...]:
    if puzzle.source:
        return puzzle.source.sentences
    readings = zip(puzzle.ids, (show_clue(c, puzzle._grid) for c in puzzle.clues), strict=True)
    return tuple(Sentence(name, 0, reading, "read", reading) for name, reading in readings)


def _common(puzzle: Puzzle, status: str) -> Record:
    source = puzzle.source or Source()
    unread = [
        say(source.language, "unread_in_short", id=each.id, line=each.line, text=each.text)
        for each in source.sentences
        if each.state == "unread"
    ]
    return {
        "status": status,
        "assumptions": [asdict(assumption) for assumption in source.assumptions],
        "warnings": [*unread, *source.doubts, *source.warnings],
    }


def _clues(puzzle: Puzzle) -> list[Record]:
    return [
        {"id": s.id, "line": s.line, "text": s.text, "state": s.state, "reading": s.reading}
        | ({"note": s.note} if s.note else {})
        for s in sentences_of(puzzle)
    ]


def solve_record(puzzle: Puzzle, result: Result) -> Record:
    answers = zip(puzzle.questions, result.answers, strict=True)
    return {
        "status": result.status,
        "arrangement": puzzle.arrangement,
        "categories": [category.name for category in puzzle.categories],
        "rows": result.rows,
        "answers": [{"question": question.text, "answer": found} for question, found in answers],
        "clues": _clues(puzzle),
        **_common(puzzle, result.status),
    }


def count_record(puzzle: Puzzle, tally: Tally) -> Record:
    status = ("none", "unique", "multiple")[min(tally.solutions, 2)]
    if puzzle.source and not puzzle.source.complete:
        status = "incomplete"
    counts: Record = {"count": tally.solutions, "count_text": str(tally.solutions)}
    if not tally.exact:
        counts = {"count": None, "count_text": None, "at_least": tally.solutions}
        counts["at_least_text"] = str(tally.solutions)
    return {"status": status, **counts, **_common(puzzle, status)}


def read_record(puzzle: Puzzle) -> Record:
    status = "read" if puzzle.source is None or puzzle.source.complete else "incomplete"
    return {
        "status": status,
        "arrangement": puzzle.arrangement,
        "categories": [category.name for category in puzzle.categories],
        "values": [category.values for category in puzzle.categories],
        "clues": _clues(puzzle),
        "notation": to_notation(puzzle),
        **_common(puzzle, status),
    }


def failure_record(status: str, error: CluegridError) -> Record:
    """For a text that gave no result: "error" or "timeout"."""
    message, line = (error.message, error.line) if isinstance(error, InputError) else (error, None)
    return {"status": status, "error": str(message), "line": line, "assumptions": [], "warnings": []}
