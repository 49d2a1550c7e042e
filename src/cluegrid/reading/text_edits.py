"""Edits a puzzle's text for /api/mend and /api/recategorise: one sentence, or the categories.

Each edit is first tried where the words stand, and read back. If the layout defeats that, the text is
written out again one sentence a line.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from cluegrid.errors import InputError, unknown_name
from cluegrid.model.category import Category
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.model.source import Sentence
from cluegrid.notation.document import label_of, to_notation
from cluegrid.notation.parser import Notation
from cluegrid.notation.printer import show_question
from cluegrid.reading.reader import read

_DECLARED = re.compile(r"^[ \t]*@(?:category|scale)\b.*\n?", re.MULTILINE)


def with_sentence(text: str, puzzle: Puzzle, name: str, line: str | None, timeout: float) -> str:
    """With `line` in place of a sentence; None marks it as story."""
    sentences = _sentences(puzzle)
    old = next((each for each in sentences if each.id == name), None)
    if old is None:
        raise unknown_name("clue", name, (each.id for each in sentences))
    new = f"@story {old.text}" if line is None else " ".join(line.split())
    start = sum(len(each) for each in text.splitlines(keepends=True)[: max(0, old.line - 1)])
    if found := re.compile(r"\s*".join(map(re.escape, "".join(old.text.split())))).search(text, start):
        # A formal line has no full stop to end it, so what follows it goes on the next line.
        rest = re.sub(r"^[ \t]*(?=\S)", "\n", text[found.end() :])
        edited = text[: found.start()] + new + rest
        with suppress(InputError):
            again = read(edited, timeout=timeout)
            before = [(each.text, each.state) for each in sentences if each is not old]
            after = [(each.text, each.state) for each in _sentences(again)]
            at = sentences.index(old)
            if again.categories == puzzle.categories and after[:at] + after[at + 1 :] == before:
                return edited
    lines = to_notation(puzzle).splitlines()
    label = label_of(name)
    if not any(each.startswith(f"{label} ") for each in lines):
        raise InputError(f"clue {name} counts through a rule about truth: change it in the text")
    kept = [f"{label} {new}" if each.startswith(f"{label} ") else each for each in lines]
    return "\n".join(kept) + "\n"


def with_categories(text: str, puzzle: Puzzle, wanted: Sequence[Category], timeout: float) -> str:
    known = {category.values: category.numbers for category in puzzle.categories}
    categories = [Category(each.name, each.values, known.get(each.values)) for each in wanted]
    scales = {category.name for category in puzzle.categories if category.numbers}
    head = to_notation(Puzzle(categories, arrangement=puzzle.arrangement, hidden=puzzle.hidden)).splitlines()
    declared = [line for line in head if _DECLARED.match(line)]
    for at, category in enumerate(categories):  # a scale with new values takes its numbers from their names
        if category.name in scales:
            declared[at] = declared[at].replace("@category", "@scale", 1)
    edited = "\n".join([*declared, _DECLARED.sub("", text)])
    with suppress(InputError):
        again = read(edited, timeout=timeout)
        if [c.name for c in again.categories] == [c.name for c in categories] and _keeps(puzzle, again):
            return edited
    opening = [*(line for line in head if not _DECLARED.match(line)), *declared]
    return _written_out(opening, puzzle, timeout)


def _is_list(sentence: Sentence, puzzle: Puzzle) -> bool:
    named = (sum(value.lower() in sentence.text.lower() for value in c.named) for c in puzzle.categories)
    return sentence.state == "ignored" and max(named) >= max(2, puzzle.size - 1)


def _keeps(old: Puzzle, new: Puzzle) -> bool:
    """Whether clues are still clues, lists still lists, and questions still asked."""
    states = {each.text: each.state for each in _sentences(new)}
    fixed = [each for each in _sentences(old) if each.state == "read" or _is_list(each, old)]
    is_asked = sum(bool(q.category or q.options) for q in new.questions) >= sum(
        bool(q.category or q.options) for q in old.questions
    )
    return is_asked and all(states.get(each.text) == each.state for each in fixed)


def _written_out(opening: list[str], puzzle: Puzzle, timeout: float) -> str:
    """In its own words where those are read as before, and else with the old readings that still fit."""
    opening = [*opening, f"@language {language_of(puzzle)}"]
    notation, sentences = Notation(grid_of(read("\n".join(opening)))), _sentences(puzzle)
    lines = {s.id: "@story " * _is_list(s, puzzle) + " ".join(s.text.split()) for s in sentences}
    asked = []
    for question in puzzle.questions:
        try:
            notation.question(formal := show_question(question, grid_of(puzzle)))
            asked.append(f"@ask {formal}")
        except InputError:
            asked.append(" ".join(question.text.split()))

    def joined() -> str:
        return "\n".join(
            [*opening, *(f"{label_of(name)} {line}" for name, line in lines.items()), *asked, ""]
        )

    states = {each.id: each.state for each in _sentences(read(joined(), timeout=timeout))}
    for each in sentences:
        if each.reading and each.id in puzzle.ids and states.get(each.id) != "read":
            with suppress(InputError):
                notation.clue(each.reading)
                lines[each.id] = each.reading
        elif each.state == "ignored" and states.get(each.id) == "unread" and each.id.startswith("s"):
            lines[each.id] = f"@story {lines[each.id]}"
    return joined()


def _sentences(puzzle: Puzzle) -> tuple[Sentence, ...]:
    if puzzle.source is None:
        raise InputError("a puzzle in JSON has no text to mend")
    return puzzle.source.sentences
