"""Prints a whole puzzle in the notation, with how each sentence was understood."""

from collections.abc import Iterator
from pathlib import Path

from cluegrid.errors import InputError
from cluegrid.language.messages import languages, say
from cluegrid.model.category import NONE, Category, Shared, is_flag, show_number
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.model.source import Sentence, Source
from cluegrid.model.storage import version_of
from cluegrid.notation.parser import Notation
from cluegrid.notation.printer import show_clue, show_question
from cluegrid.notation.scanner import quoted, show_name


def to_notation(puzzle: Puzzle) -> str:
    """The puzzle as text that can be edited, and that `read` takes back."""
    source = puzzle.source or Source()
    head = [f"@language {source.language}"] * bool(puzzle.source and source.language in languages())
    head += declaration_lines(grid_of(puzzle))
    head += [f"@doubt {quoted(doubt)}" for doubt in source.doubts]
    head += [_comment(warning) for warning in source.warnings]
    return _document(puzzle, head, [*_show_sentences(puzzle, source)])


def bare_notation(puzzle: Puzzle, readings: list[str]) -> str:
    """With nothing of its text. `readings` are its clues, as they are shown."""
    lines = [f"{label_of(name)} {reading}" for name, reading in zip(puzzle.ids, readings, strict=True)]
    return _document(puzzle, declaration_lines(grid_of(puzzle)), lines)


def _document(puzzle: Puzzle, head: list[str], clues: list[str]) -> str:
    questions = [f"@ask {show_question(question, grid_of(puzzle))}" for question in puzzle.questions]
    sections = [f"@cluegrid {version_of(puzzle)}", *head], clues, questions
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def declaration_lines(grid: Grid) -> list[str]:
    hidden = (f"@hidden {show_name(scale)}" for scale in grid.hidden)
    return [f"@arrangement {grid.arrangement}", *map(show_category, grid.declared), *hidden]


def guide() -> str:
    """The notation in brief, as a language model is taught it."""
    return Path(__file__).with_name("guide.md").read_text(encoding="utf-8")


def _comment(text: str) -> str:
    return "# " + " ".join(text.split())


def show_category(category: Category | Shared) -> str:
    name = (
        quoted(category.name)
        if category.name.lower().startswith(("scale ", "optional "))
        else show_name(category.name)
    )
    shown = ["?" if value is None else show_name(value) for value in category.values]
    if category.numbers is not None:
        shown = [f"{value} = {show_number(n)}" for value, n in zip(shown, category.numbers, strict=True)]
    if isinstance(category, Category):
        word = "category" if category.numbers is None else "scale"
    elif is_flag(category) and not category.hidden:
        return f"@flag {name}"
    else:
        word = ("hidden" if category.hidden else "shared") + " scale" * (category.numbers is not None)
        if category.optional:
            word, shown = f"{word} optional", [value for value in shown if value != show_name(NONE)]
    return f"@{word} {name}: {', '.join(shown)}"


def label_of(name: str) -> str:
    return f"{name}." if name.isascii() and name.isalnum() else f"{quoted(name)}."


def _show_sentences(puzzle: Puzzle, source: Source) -> Iterator[str]:
    formal = {i: show_clue(c, grid_of(puzzle)) for i, c in zip(puzzle.ids, puzzle.clues, strict=True)}
    for sentence in source.sentences:
        yield from _show_sentence(sentence, formal.pop(sentence.id, None), _by_a_model(sentence, puzzle))
    for name, reading in formal.items():
        yield f"{label_of(name)} {reading}"


def reading_in_words(sentence: Sentence, puzzle: Puzzle) -> str | None:
    """What a model made of a sentence, for its user to check."""
    if sentence.reader != "model" or sentence.reading is None:
        return None
    from cluegrid.language.plain import in_plain_words

    try:  # a statement is no clue of the puzzle's, so the reading is the one thing that all sentences have
        return in_plain_words(
            Notation(grid_of(puzzle)).clue(sentence.reading), grid_of(puzzle), language_of(puzzle)
        )
    except InputError:
        return sentence.reading


def _by_a_model(sentence: Sentence, puzzle: Puzzle) -> str | None:
    words = reading_in_words(sentence, puzzle)
    return words and say(language_of(puzzle), "model_reading", words=words)


def _show_sentence(sentence: Sentence, formal: str | None, remark: str | None) -> Iterator[str]:
    label, text = label_of(sentence.id), " ".join(sentence.text.split())
    if sentence.state == "ignored":
        yield f"{label} @story {text}"
        return
    if sentence.state == "read" and text != formal:
        yield _comment(text)
    yield from map(_comment, filter(None, (remark, sentence.note)))
    if sentence.state == "unread":
        yield f"{label} @unread {text}"
    else:
        yield f"{label} {formal}" if formal else _comment(f"{label} {sentence.reading}")
