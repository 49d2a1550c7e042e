"""The examples in sentences/, and what the reader makes of a text."""

import re
from dataclasses import dataclass
from pathlib import Path

import texts

import cluegrid
from cluegrid.model.question import is_unread
from cluegrid.notation.printer import show_question
from cluegrid.reading import chinese, english

GRAMMARS = {"en": english.GRAMMAR, "zh": chinese.GRAMMAR}


@dataclass(frozen=True)
class Example:
    language: str
    lists: str
    rule: str  # as "result: name"
    text: str
    reading: str


def examples_in(language):
    lists = ""
    for line in (Path(__file__).parent / f"sentences/{language}.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            lists = getattr(texts, line.strip("[]"))
        elif line and not line.startswith("#"):
            rule, text, reading = f" {line}".split(" | ", 2)
            yield Example(language, lists, rule.strip(), text, reading)


def name_of(rule):
    return f"{rule.result}: {rule.name}"


def read(lists, text):
    lines = text.replace(" // ", "\n")
    return cluegrid.read(f"{lists}{lines}" if "\n" in lines else f"{lists}1. {lines}", left_of="somewhere")


def reading_of(lists, text):
    """The readings of its sentences and then of its questions, apart by semicolons; … if words were passed over."""
    try:
        puzzle = read(lists, text)
    except cluegrid.InputError:
        return "refused"
    sentences = [each for each in puzzle.source.sentences if each.state != "ignored" and each.line]
    asked = [
        "unread" if is_unread(each) else f"? {show_question(each, puzzle._grid)}" for each in puzzle.questions
    ]
    is_partial = any(re.search("passed over|略过", warning) for warning in puzzle.source.warnings)
    return (
        "; ".join([*(each.reading or "unread" for each in sentences), *asked]) or "ignored"
    ) + " …" * is_partial
