"""The calls that join reasoning to its wording."""

from collections.abc import Iterable
from dataclasses import replace

from cluegrid.errors import CluegridError, InputError
from cluegrid.files import decode
from cluegrid.language.wording import Wording
from cluegrid.model.binding import bind
from cluegrid.model.clues import At, Clue, Not, Same, conjuncts
from cluegrid.model.deadline import deadline_after
from cluegrid.model.limits import check_text_size
from cluegrid.model.puzzle import Puzzle, language_of, with_clues
from cluegrid.model.solution import Solution
from cluegrid.model.step import Fact
from cluegrid.notation.document import to_notation
from cluegrid.notation.parser import Notation
from cluegrid.notation.printer import show_clue
from cluegrid.reading.formal import narrow
from cluegrid.reading.reader import read
from cluegrid.reasoning import checking, explaining
from cluegrid.reasoning.checking import Report
from cluegrid.reasoning.explaining import Explanation, Hint
from cluegrid.scoring.answers import solution_in


def _wording(puzzle: Puzzle) -> Wording:
    return Wording(puzzle._grid, language_of(puzzle))


def explain(puzzle: Puzzle, *, timeout: float | None = None) -> Explanation:
    """The steps by which a person would solve the puzzle, easiest first, and its grade."""
    found = explaining.explain(puzzle, deadline_after(timeout))
    return replace(found, steps=tuple(map(_wording(puzzle).step, found.steps)))


def hint(puzzle: Puzzle, marks: Iterable[Fact | str] = (), *, timeout: float | None = None) -> Hint:
    """A wrong mark, or else the easiest next step. A mark is a `Fact`, or a line such as "Ann != 2"."""
    facts = [
        fact for mark in marks for fact in (_facts_in(mark, puzzle) if isinstance(mark, str) else [mark])
    ]
    found, wording = explaining.hint(puzzle, facts, deadline_after(timeout)), _wording(puzzle)
    if found.wrong:
        key = "hint_clash_text" if found._clashes else "hint_wrong_text"
        text = wording.say(key, fact=wording.facts([found.wrong]))
        return replace(found, nudge=wording.say("hint_wrong"), text=text)
    if found.step is None:
        text = wording.say("status_none" if found.status == "none" else "hint_done")
        return replace(found, nudge=text, text=text)
    step = wording.step(found.step)
    return replace(found, step=step, nudge=wording.nudge(step), text=step.text)


def check(puzzle: Puzzle, *, timeout: float | None = None) -> Report:
    """All that is wrong with a puzzle, or right with it, for its setter."""
    report, suggestions = checking.check(puzzle, deadline_after(timeout))
    why = tuple(map(_wording(puzzle).step, report.why))
    return replace(report, why=why, suggestions=_in_words(suggestions, puzzle))


def _facts_in(line: str, puzzle: Puzzle) -> list[Fact]:
    grid, facts = puzzle._grid, []
    for part in conjuncts(Notation(grid).clue(narrow(line))):
        inner = part.clue if isinstance(part, Not) else part
        if isinstance(inner, Same):
            pairs = [(inner.a, inner.b)]
        elif isinstance(inner, At) and (inner is not part or len(inner.ranks) == 1):
            pairs = [(inner.value, grid.refs(inner.scale)[rank - 1]) for rank in inner.ranks]
        else:
            raise InputError(f'"{line}" is not a mark: write "Ann = cat" for a tick, "Ann != 2" for a cross')
        facts += [Fact(grid.qualified(a), grid.qualified(b), inner is part) for a, b in pairs]
    return facts


def _in_words(clues: list[Clue], puzzle: Puzzle) -> tuple[str, ...]:
    """Each clue as a sentence if the reader takes that back as the clue, else as a formal line."""
    grid, wording = puzzle._grid, _wording(puzzle)
    sentences = {str(at): wording.clue(clue) for at, clue in enumerate(clues)}
    empty = with_clues(puzzle, {})
    lines = [f"{name}. {text}" for name, text in sentences.items() if text and len(text.splitlines()) == 1]
    try:
        again = read("\n".join([to_notation(empty), f"@language {wording.language}", *lines]))
        meanings = dict(zip(again.ids, again.clues, strict=True))
    except CluegridError:
        meanings = {}
    return tuple(
        text if text and meanings.get(name) == bind(clue, grid) else show_clue(clue, grid)
        for (name, text), clue in zip(sentences.items(), clues, strict=True)
    )


def read_answer(puzzle: Puzzle, text: str | bytes) -> Solution:
    """A proposed answer, from CSV, a Markdown table or JSON, to be marked by `puzzle.matches`."""
    check_text_size(len(text))
    return solution_in(decode(text) if isinstance(text, bytes) else text, puzzle._grid)
