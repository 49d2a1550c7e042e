"""A worksheet as one record of a data set."""

import json
from math import factorial, log10, prod

from cluegrid.generating.worksheet import Effort, Worksheet
from cluegrid.language.messages import data_file
from cluegrid.language.wording import Wording
from cluegrid.model.category import labels_of
from cluegrid.model.fingerprint import fingerprint
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read, language_of
from cluegrid.model.solution import Solution
from cluegrid.model.source import Source
from cluegrid.model.symmetry import circle_pins
from cluegrid.notation.document import bare_notation, to_notation
from cluegrid.notation.printer import show_clue
from cluegrid.rendering.choices import Task, Trainer
from cluegrid.rendering.numbered import step_texts
from cluegrid.rendering.records import Record, step_record

VERSION = 1
_BUCKETS = ((10**3, "small"), (10**6, "medium"), (10**10, "large"))  # ZebraLogic's, by search space


def to_record(worksheet: Worksheet) -> Record:
    """The worksheet as plain data, as in a line of `cluegrid generate --format jsonl`."""
    puzzle, solution = worksheet.puzzle, worksheet.solution
    shown = {each.id: each.reading for each in (puzzle.source or Source()).sentences}
    readings = [
        shown.get(name) or show_clue(clue, grid_of(puzzle))
        for name, clue in zip(puzzle.ids, puzzle.clues, strict=True)
    ]
    record: Record = {
        "version": VERSION,
        "id": worksheet.id,
        "text": worksheet.text,
        "categories": [category.name for category in grid_of(puzzle).listed],
        "rows": solution.rows if solution else [],
        "grade": worksheet.grade,
        "size": f"{puzzle.size}x{len(grid_of(puzzle).listed)}",
        "language": language_of(puzzle),
        "question": " ".join(question.text for question in puzzle.questions),
        "answer": ", ".join(answer or "?" for answer in worksheet.answers),
        "prompt": _prompt(worksheet),
        "solution": solution and solution_record(puzzle, solution),
        "clues": readings,
        "notation": bare_notation(puzzle, readings) if is_fully_read(puzzle) else to_notation(puzzle),
        "fingerprint": fingerprint(grid_of(puzzle), puzzle.clues),
        "difficulty": _difficulty(worksheet),
    }
    if worksheet.steps:
        record["steps"] = [*step_texts(worksheet.steps), *worksheet.arguments]
        record["steps_json"] = json.dumps([*map(step_record, worksheet.steps)], ensure_ascii=False)
    return record


def training_record(worksheet: Worksheet, trainer: Trainer | None, task: Task) -> Record:
    """The record, with the prompt for this task, in the shape that a trainer takes."""
    record = to_record(worksheet)
    if task == "question":
        asking = data_file(record["language"], "clues")["question_prompt"]
        record["prompt"] = asking.format(text=worksheet.text.rstrip() + "\n")
    if trainer:
        record["prompt"] = [{"role": "user", "content": record["prompt"]}]
    if trainer == "verl":
        truth = record["solution"] if task == "table" else {"answer": record["answer"]}
        record["data_source"], record["ability"] = "cluegrid", "logic"
        record["reward_model"] = {"style": "rule", "ground_truth": json.dumps(truth, ensure_ascii=False)}
        record["extra_info"] = {name: record[name] for name in ("id", "fingerprint")}
    return record


def _difficulty(worksheet: Worksheet) -> Record:
    """The search space is the number of ways to fill the grid, before any clue."""
    grid, effort = grid_of(worksheet.puzzle), worksheet.effort
    ways = [factorial(grid.size) // factorial(grid.size - len(each.named)) for each in grid.categories]
    ways += [len(each.values) ** grid.size for each in grid.shared[: grid.shown]]
    space = max(1, prod(ways) // (factorial(grid.size) if grid.arrangement == "none" else 1))
    return {
        "log10_search_space": round(log10(space), 3),
        "bucket": next((name for limit, name in _BUCKETS if space < limit), "x-large"),
        "clues": len(worksheet.puzzle.clues),
        **(effort._asdict() if effort else dict.fromkeys(Effort._fields)),
    }


def solution_record(puzzle: Puzzle, solution: Solution) -> Record:
    """All that a scorer needs. `symmetry` says which other tables are the same solution."""
    pins = len(circle_pins(grid_of(puzzle), puzzle.clues))
    symmetry = (
        "any order" if puzzle.arrangement == "none" else ("fixed", "rotation", "reflection")[min(pins, 2)]
    )
    return {"header": [c.name for c in grid_of(puzzle).listed], "rows": solution.rows, "symmetry": symmetry}


def _prompt(worksheet: Worksheet) -> str:
    puzzle = worksheet.puzzle
    words = data_file(language_of(puzzle), "clues")
    label, blanks = words["row_labels"][puzzle.arrangement], {c.name: "___" for c in grid_of(puzzle).listed}
    form = json.dumps(
        {"solution": {f"{label} {n + 1}": blanks for n in range(puzzle.size)}}, ensure_ascii=False
    )
    note = f"\n\n{words['clockwise']}" if circle_pins(grid_of(puzzle), puzzle.clues) else ""
    wording = Wording(grid_of(puzzle), language_of(puzzle))
    for each in grid_of(puzzle).shared[: grid_of(puzzle).shown]:
        values = wording.listed([f'"{value}"' for value in labels_of(each)], "or")
        note += "\n\n" + words["shared_values"].format(name=each.name, values=values)
    return str(words["prompt"].format(text=worksheet.text.rstrip() + "\n", form=form)) + note
