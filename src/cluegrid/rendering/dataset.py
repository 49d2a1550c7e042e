"""A worksheet as one record of a data set."""

import json

from cluegrid.generating.worksheet import Worksheet
from cluegrid.language.messages import data_file
from cluegrid.model.puzzle import Puzzle, is_fully_read, language_of, with_clues
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import circle_pins
from cluegrid.notation.document import to_notation
from cluegrid.notation.printer import show_clue
from cluegrid.rendering.numbering import step_texts
from cluegrid.rendering.records import Record, step_record

VERSION = 1


def to_record(worksheet: Worksheet) -> Record:
    """The worksheet as plain data, as in a line of `cluegrid generate --format jsonl`."""
    puzzle, solution = worksheet.puzzle, worksheet.solution
    clues = dict(zip(puzzle.ids, puzzle.clues, strict=True))
    record: Record = {
        "version": VERSION,
        "id": worksheet.id,
        "text": worksheet.text,
        "categories": [category.name for category in puzzle._grid.listed],
        "rows": solution.rows if solution else [],
        "grade": worksheet.grade,
        "size": f"{puzzle.size}x{len(puzzle._grid.listed)}",
        "language": language_of(puzzle),
        "question": " ".join(question.text for question in puzzle.questions),
        "answer": ", ".join(answer or "?" for answer in worksheet.answers),
        "prompt": _prompt(worksheet),
        "solution": solution and solution_record(puzzle, solution),
        "clues": [show_clue(clue, puzzle._grid) for clue in puzzle.clues],
        "notation": to_notation(with_clues(puzzle, clues) if is_fully_read(puzzle) else puzzle),
    }
    if worksheet.steps:
        record["steps"] = [*step_texts(worksheet.steps), *worksheet.arguments]
        record["steps_json"] = json.dumps([*map(step_record, worksheet.steps)], ensure_ascii=False)
    return record


def solution_record(puzzle: Puzzle, solution: Solution) -> Record:
    """All that a scorer needs. `symmetry` says which other tables are the same solution."""
    pins = len(circle_pins(puzzle._grid, puzzle.clues))
    symmetry = (
        "any order" if puzzle.arrangement == "none" else ("fixed", "rotation", "reflection")[min(pins, 2)]
    )
    return {"header": [c.name for c in puzzle._grid.listed], "rows": solution.rows, "symmetry": symmetry}


def _prompt(worksheet: Worksheet) -> str:
    puzzle = worksheet.puzzle
    words = data_file(language_of(puzzle), "clues")
    label, blanks = words["row_labels"][puzzle.arrangement], {c.name: "___" for c in puzzle._grid.listed}
    form = json.dumps(
        {"solution": {f"{label} {n + 1}": blanks for n in range(puzzle.size)}}, ensure_ascii=False
    )
    note = f"\n\n{words['clockwise']}" if circle_pins(puzzle._grid, puzzle.clues) else ""
    return str(words["prompt"].format(text=worksheet.text.rstrip() + "\n", form=form)) + note
