"""Results as the JSON objects that `--json` prints."""

from __future__ import annotations

from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from cluegrid.engine.solutions import Result
from cluegrid.engine.tally import Tally
from cluegrid.errors import CluegridError, InputError
from cluegrid.language.messages import say
from cluegrid.model.category import Shared
from cluegrid.model.grid import Rows
from cluegrid.model.matches import Matches
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read, status_of
from cluegrid.model.source import Sentence, Source
from cluegrid.model.status import Status
from cluegrid.model.step import Step
from cluegrid.notation.document import to_notation
from cluegrid.notation.printer import show_clue
from cluegrid.rendering.model_readings import model_lines, model_readings

if TYPE_CHECKING:
    from cluegrid.narration.explanations import Explanation, Hint
    from cluegrid.reasoning.report import Amount, Report

Record = dict[str, Any]
ReadStatus = Literal["read", "incomplete"]
RecordStatus = Status | ReadStatus | Literal["correct", "incorrect", "printed"]


def sentences_of(puzzle: Puzzle) -> tuple[Sentence, ...]:
    if puzzle.source:
        return puzzle.source.sentences
    readings = zip(puzzle.ids, (show_clue(c, grid_of(puzzle)) for c in puzzle.clues), strict=True)
    return tuple(Sentence(name, 0, reading, "read", reading, reader="person") for name, reading in readings)


def common_record(puzzle: Puzzle, status: RecordStatus) -> Record:
    source = puzzle.source or Source()
    unread = [
        say(source.language, "unread_in_short", id=each.id, line=each.line, text=each.text)
        for each in source.sentences
        if each.state == "unread"
    ]
    origins = {
        "model_read": [each._asdict() for each in model_readings(puzzle)],
        "recognised": source.recognised,
    }
    return {
        "status": status,
        "assumptions": [asdict(assumption) for assumption in source.assumptions],
        "warnings": [*unread, *source.doubts, *source.warnings],
        **{name: value for name, value in origins.items() if value},
    }


def remarks_on(puzzle: Puzzle) -> list[str]:
    """What the reader assumed or could not follow, a line each."""
    source = puzzle.source or Source()
    return [*origin_lines(puzzle), *assumption_lines(source), *common_record(puzzle, "read")["warnings"]]


def origin_lines(puzzle: Puzzle) -> list[str]:
    """What was recognised in a picture and what a model read, for the user to check."""
    source = puzzle.source or Source()
    return [*recognised_lines(source.recognised, source.language), *model_lines(puzzle)]


def recognised_lines(text: str | None, language: str) -> list[str]:
    return (
        [say(language, "scan_heading"), *(f"  {line}".expandtabs() for line in text.splitlines())]
        if text
        else []
    )


def assumption_lines(source: Source, naming_options: bool = True) -> list[str]:
    lines = []
    ordered = sorted(source.assumptions, key=lambda assumption: assumption.reading)
    for reading, group in groupby(ordered, lambda assumption: assumption.reading):
        assumptions = list(group)
        other = assumptions[0].other_count
        count = say(source.language, "too_many") if other is None else f"{other:,}"
        ids, wording = [each.clue for each in assumptions], assumed_wording(source.language, reading)
        option = say(source.language, "assumed_option") * (naming_options and reading == "directly")
        lines.append(say(source.language, "assumed", ids=ids, wording=wording, count=count) + option)
    return lines


def narrowed_kinds(puzzle: Puzzle) -> list[str]:
    """The kinds of wording that are taken in their narrower sense, whether assumed or asked for."""
    clues = dict(zip(puzzle.ids, puzzle.clues, strict=True))
    ambiguities = (puzzle.source or Source()).ambiguities
    return sorted(
        {each.narrowing for each in ambiguities if clues.get(each.clue) == each.narrower != each.wider}
    )


def assumed_wording(language: str, reading: str) -> str:
    """A verb's assumption is "verb: chase|pet"."""
    kind, _, detail = reading.partition(": ")
    word, _, category = detail.partition("|")
    kind = "word" if kind == "verb" and not category else kind
    return say(language, f"assumed_{kind}", word=word, category=category)


def _clues(puzzle: Puzzle) -> list[Record]:
    return [
        {
            "id": s.id,
            "line": s.line,
            "text": s.text,
            "state": s.state,
            "reading": s.reading,
            "reader": s.reader,
        }
        | ({"note": s.note} if s.note else {})
        for s in sentences_of(puzzle)
    ]


def _groups(puzzle: Puzzle, table: Rows) -> Record:
    """A value with no name is null in `rows`, which would leave out who is in a group with whom."""
    groups = {
        category.name: [row[column] for row in table]
        for column, category in enumerate(grid_of(puzzle).listed)
        if isinstance(category, Shared) and None in category.values
    }
    return {"groups": groups} if groups else {}


def solve_record(puzzle: Puzzle, result: Result) -> Record:
    answers = zip(puzzle.questions, result.answers, result.states, strict=True)
    return {
        "status": result.status,
        "arrangement": puzzle.arrangement,
        "categories": [category.name for category in grid_of(puzzle).listed],
        "rows": result.rows,
        **_groups(puzzle, result._table),
        "answers": [
            {"question": asked.text, "answer": found, "state": state} for asked, found, state in answers
        ],
        "clues": _clues(puzzle),
        **common_record(puzzle, result.status),
    }


def _counts(amount: Tally | Amount) -> Record:
    if amount.exact:
        return {"count": amount.solutions, "count_text": str(amount.solutions)}
    return {
        "count": None,
        "count_text": None,
        "at_least": amount.solutions,
        "at_least_text": str(amount.solutions),
    }


def count_record(puzzle: Puzzle, tally: Tally) -> Record:
    status = status_of(puzzle, tally.solutions)
    return {"status": status, **_counts(tally), **common_record(puzzle, status)}


def read_status(puzzle: Puzzle) -> ReadStatus:
    return "read" if is_fully_read(puzzle) else "incomplete"


def read_record(puzzle: Puzzle) -> Record:
    status = read_status(puzzle)
    return {
        "status": status,
        "arrangement": puzzle.arrangement,
        "categories": [category.name for category in puzzle.categories],
        "values": [category.values for category in puzzle.categories],
        "shared": [category.name for category in grid_of(puzzle).shared],
        "clues": _clues(puzzle),
        "notation": to_notation(puzzle),
        **common_record(puzzle, status),
    }


def failure_record(status: Literal["error", "timeout"], error: CluegridError) -> Record:
    """For a text that gave no result."""
    message, line = (error.message, error.line) if isinstance(error, InputError) else (error, None)
    faults = (error, *error.others) if isinstance(error, InputError) and error.others else ()
    record: Record = {
        "status": status,
        "error": str(message),
        "line": line,
        "assumptions": [],
        "warnings": [],
    }
    if isinstance(error, InputError) and error.recognised:
        record["recognised"] = error.recognised
    return record | (
        {"errors": [{"error": each.message, "line": each.line} for each in faults]} if faults else {}
    )


def step_record(step: Step) -> Record:
    record: Record = {
        "technique": step.technique,
        "clues": step.clues,
        "given": [*map(asdict, step.given)],
        "found": [*map(asdict, step.found)],
        "text": step.text,
    }
    extras = {
        "suppose": step.suppose and asdict(step.suppose),
        "steps": [*map(step_record, step.steps)],
        "contradicts": step.contradicts and asdict(step.contradicts),
        "assumes": step.assumes,
    }
    return record | {name: value for name, value in extras.items() if value}


def explain_record(puzzle: Puzzle, explanation: Explanation) -> Record:
    steps = [*map(step_record, explanation.steps)]
    answers = [
        {"question": a.question, "answer": a.answer, "text": a.text, "steps": [*map(step_record, a.steps)]}
        for a in explanation.answers
    ]
    return {
        **common_record(puzzle, explanation.status),
        "grade": explanation.grade,
        "steps": steps,
        "answers": answers,
        "categories": [category.name for category in grid_of(puzzle).listed],
        "rows": grid_of(puzzle).unlabelled(explanation._table),
    }


def hint_record(puzzle: Puzzle, hint: Hint) -> Record:
    return {
        **common_record(puzzle, hint.status),
        "wrong": hint.wrong and asdict(hint.wrong),
        "stages": [hint.nudge, hint.text],
        "step": hint.step and step_record(hint.step),
    }


def check_record(puzzle: Puzzle, report: Report) -> Record:
    return {
        **common_record(puzzle, report.status),
        **_counts(report.count),
        "redundant": report.redundant,
        "without": {name: _counts(amount) for name, amount in report.without.items()},
        "conflict": report.conflict,
        "why": [*map(step_record, report.why)],
        "conflicts": [
            {"clues": each.clues, "why": [*map(step_record, each.why)]} for each in report.conflicts
        ],
        "mends": report.mends,
        "broken": report.broken,
        "solutions": [solution.rows for solution in report.solutions],
        "suggestions": report.suggestions,
        "choices": [*map(asdict, report.choices)],
        "ambiguities": [
            {
                "clues": a.clues,
                "reading": a.narrowing,
                "wider": _counts(a.wider),
                "narrower": _counts(a.narrower),
            }
            for a in report.ambiguities
        ],
    }


def score_record(puzzle: Puzzle, matches: Matches) -> Record:
    status: RecordStatus = "incorrect" if matches.broken else "correct"
    return {
        **common_record(puzzle, status if is_fully_read(puzzle) else "incomplete"),
        "matched": int(matches),
        "total": matches.total,
        "satisfied": matches.satisfied,
        "broken": matches.broken,
    }
