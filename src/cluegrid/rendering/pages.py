"""What a printed sheet says, whatever it is then set in."""

import re
from dataclasses import dataclass
from itertools import groupby

from cluegrid.files import printable
from cluegrid.generating.worksheet import Worksheet
from cluegrid.language.messages import data_file, say
from cluegrid.language.plain import PlainWords, text_of
from cluegrid.model.puzzle import Puzzle, grid_of, language_of
from cluegrid.model.question import Question
from cluegrid.model.solution import Rows
from cluegrid.model.source import Source
from cluegrid.model.symmetry import circle_pins
from cluegrid.notation.document import declaration_lines
from cluegrid.notation.printer import show_question
from cluegrid.reading.formal import looks_formal
from cluegrid.rendering.numbered import headed_rows, indented, numbered_steps
from cluegrid.rendering.records import assumed_wording, narrowed_kinds, sentences_of
from cluegrid.rendering.staircase import groups_of, staircase_svg

_EXAMPLE_MARKS = ("oxx", "x x", "x  ")


@dataclass(frozen=True, slots=True)
class Page:
    """`clues` are (number, text), with no number for story among them. Tables start with a header."""

    language: str
    title: str
    caption: str
    story: list[str]
    clues: list[tuple[str, str]]
    questions: list[str]
    grid: tuple[str, int, int]
    blank: list[list[str]]
    key_title: str
    key: list[list[str]]
    answers: list[str]
    steps: list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Cover:
    """A booklet's first page, and the words for its other pages."""

    language: str
    title: str
    name: str
    how_title: str
    how: list[str]
    example: tuple[str, int, int]
    keys_title: str


def cover_of(language: str, title: str | None, has_keys: bool) -> Cover:
    words = data_file(language, "booklet")
    example = staircase_svg(
        Puzzle(words["example"], arrangement="none", source=Source(language)), _EXAMPLE_MARKS
    )
    how = [*words["how"], *[words["keys"]] * has_keys]
    return Cover(
        language,
        printable(title or words["title"]),
        words["name"],
        words["how_title"],
        how,
        example,
        words["keys_title"],
    )


def page_of(worksheet: Worksheet, number: int) -> Page:
    puzzle, language = worksheet.puzzle, language_of(worksheet.puzzle)
    sentences, space = sentences_of(puzzle), data_file(language, "clues")["space"]
    first = next((at for at, each in enumerate(sentences) if not is_story(each.id)), len(sentences))
    story = [
        space.join(each.text for each in line) for _, line in groupby(sentences[:first], lambda s: s.line)
    ]
    are_formal = [
        each.reader == "person" and looks_formal(each.text) for each in sentences if each.state == "read"
    ]
    story += declaration_lines(grid_of(puzzle)) * any(are_formal)  # formal lines mean nothing without them
    questions = [line for question in puzzle.questions for line in question_lines(question, worksheet)]
    if are_formal and all(are_formal):
        questions = [f"@ask {show_question(question, grid_of(puzzle))}" for question in puzzle.questions]
    grade = worksheet.grade and say(language, f"grade_{worksheet.grade}")
    blank: Rows = [[""] * len(grid_of(puzzle).listed) for _ in range(puzzle.size)]
    if puzzle.arrangement == "none":
        for row, value in zip(blank, puzzle.categories[grid_of(puzzle).anchor].values, strict=True):
            row[grid_of(puzzle).anchor] = value
    answers = [
        say(language, "answer", question=question.text, answer=answer)
        for question, answer in zip(puzzle.questions, worksheet.answers, strict=False)
        if answer is not None
    ]
    story += _conventions(puzzle)
    answers += _corrected(puzzle)
    argued = [indented(line) for argument in worksheet.arguments for line in argument.split("\n")]
    return Page(
        language,
        say(language, "sheet_title", number=number),
        " · ".join(filter(None, (grade, f"{puzzle.size}×{len(grid_of(puzzle).listed)}"))),
        [*map(printable, story)],
        [("" if is_story(s.id) else printable(s.id), printable(s.text)) for s in sentences[first:]],
        [*map(printable, questions)],
        staircase_svg(puzzle),
        table_of(puzzle, blank),
        say(language, "sheet_key", number=number),
        table_of(puzzle, worksheet.solution._table) if worksheet.solution else [],
        [*map(printable, answers)] + ([] if worksheet.solution else [say(language, "sheet_no_key")]),
        [(printable(line), depth) for line, depth in (*numbered_steps(worksheet.steps), *argued)],
    )


def table_of(puzzle: Puzzle, rows: Rows) -> list[list[str]]:
    position = groups_of(puzzle)[0][0]
    return [[*map(printable, row)] for row in headed_rows(grid_of(puzzle), rows, position)]


def is_story(name: str) -> bool:
    return re.fullmatch(r"s\d+", name) is not None


def question_lines(question: Question, worksheet: Worksheet) -> list[str]:
    return [question.text, *(f"({label}) {text}" for label, text in options_of(question, worksheet).items())]


def options_of(question: Question, worksheet: Worksheet) -> dict[str, str]:
    """By their letters: as the text has them, or else in plain words."""
    options, after = {}, worksheet.text.rpartition(question.text[-20:])[2]
    plain = PlainWords(grid_of(worksheet.puzzle), language_of(worksheet.puzzle))
    labels = [*question.options] if all(len(name) == 1 for name in question.options) else []
    openings = [rf"(?<![^\W\u3400-\u9fff])[(（]?{re.escape(label)}[.)、．）]" for label in labels]
    for label, opening, following in zip(labels, openings, [*openings[1:], "$"], strict=False):
        written = re.search(rf"{opening} ?(.+?)(?={following}|$)", after, re.MULTILINE | re.IGNORECASE)
        after = after[written.end() :] if written else after
        if written or label.isascii():
            options[label] = written[1].strip() if written else text_of(plain.option(question.options[label]))
    return options


def _conventions(puzzle: Puzzle) -> list[str]:
    """What the key takes for granted, and a solver on paper must be told."""
    language, assumptions = language_of(puzzle), (puzzle.source or Source()).assumptions
    kinds = narrowed_kinds(puzzle) + ["sex"] * any(each.reading == "sex" for each in assumptions)
    lines = [say(language, "sheet_assumed", wording=assumed_wording(language, kind)) for kind in kinds]
    return lines + [say(language, "sheet_any_seat")] * bool(circle_pins(grid_of(puzzle), puzzle.clues))


def _corrected(puzzle: Puzzle) -> list[str]:
    """Clues whose meaning the user gave, which their words need not bear out."""
    plain, clues = (
        PlainWords(grid_of(puzzle), language_of(puzzle)),
        dict(zip(puzzle.ids, puzzle.clues, strict=True)),
    )
    return [
        plain.say("sheet_corrected", text=each.text, words=text_of(plain.of(clues[each.id])))
        for each in sentences_of(puzzle)
        if each.reader == "person" and each.id in clues and not looks_formal(each.text)
    ]
