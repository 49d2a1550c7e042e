"""The notation inside a text: its `@` lines, and formal clues among the prose ones."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from cluegrid.errors import InputError, LimitError
from cluegrid.notation.declarations import DECLARATION, Declarations
from cluegrid.reading.text.layout import Passage, one_passage

_LABEL = re.compile(r'(?:([A-Za-z0-9]+)|("(?:[^"\\]|\\.)*"))\.\s+')
_OPERATOR = re.compile(r"[=<>≠≤≥]| in \{|\bof \(|\biff\b|\b(?:count|sum)\(")
_COUNT = re.compile(r"\d of \([^,]*[=<>≠≤≥]|\b[A-Za-z](?: in [^:]+)?: [^,]*(?:[=<>≠≤≥]| in \{)")
_GLOSS = re.compile(r"\([^()–−-]*(?:\)|$)")  # as in "Houses 1 - 5 (1 = leftmost)"
_EACH_IS = re.compile(r"[^:：=]*[,、] ?[^\s,、(=]+ ?(?:!=|[=≠<>]) ?[^\s,、)]+")  # as in "Ann, Bob != cat"
_WIDE = str.maketrans("＝＜＞！＋－（），｛｝｜", "=<>!+-(),{}|")

_MOST_FAULTS = 100

Lines = list[tuple[int, str]]


def take_declarations(lines: Lines) -> tuple[Declarations, Lines]:
    declarations, rest, faults = Declarations(), [], Faults()
    for number, line in lines:
        if match := DECLARATION.match(line.strip()):
            with faults.at(number):
                declarations.add(match[1].lower(), match[2], number)
        else:
            rest.append((number, line))
    faults.report()
    return declarations, rest


class Faults:
    """Gathers the errors of several lines, so that all can be mended at once."""

    def __init__(self) -> None:
        self.found: list[InputError] = []

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            with AtLine(line):
                yield
        except LimitError:
            raise
        except InputError as error:
            self.found.append(error)
            if len(self.found) == _MOST_FAULTS:
                self.report()

    def report(self) -> None:
        if self.found:
            first, *others = sorted(self.found, key=lambda error: error.line or 0)
            first.others = tuple(others)
            raise first


class AtLine:
    """Gives its line to an error that has none."""

    def __init__(self, line: int) -> None:
        self.line = line

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError) and error.line is None:
            raise type(error)(error.message, self.line, error.column) from None


def formal_passages(lines: Lines) -> list[Passage]:
    """Under an `@cluegrid` line, each line is one clue and `#` starts a comment."""
    passages = []
    for number, raw in lines:
        line, label = raw.strip(), None
        if match := _LABEL.match(line):
            try:
                label, line = match[1] or json.loads(match[2], strict=False), line[match.end() :]
            except ValueError:
                raise InputError("the clue's id is not properly quoted", number) from None
        if line and not line.startswith("#"):
            passages.append(one_passage(line, number, number, label))
    return passages


def narrow(text: str) -> str:
    """With plain operators for full-width ones. Quoted names must stay as they are."""
    return text if '"' in text else text.translate(_WIDE)


def is_formula(text: str) -> bool:
    """Then it lists nothing, though "exactly 1 of (A = 2, B = 3)" has commas and "|A - D| = 1" a range."""
    start = text[:200].translate(_WIDE)
    opening = _GLOSS.sub("", re.split("[:：,、]", start)[0])
    return " in {" in text or bool(_COUNT.search(start) or _EACH_IS.fullmatch(start)) or looks_formal(opening)


def looks_formal(text: str) -> bool:
    return _OPERATOR.search(text.translate(_WIDE)) is not None
