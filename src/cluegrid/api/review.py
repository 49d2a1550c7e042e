"""Completes a setter's report: why clues clash, and what to add for the solution that was meant."""

from dataclasses import replace

from cluegrid.api.rereader import Rereader
from cluegrid.engine.solutions import first_two
from cluegrid.engine.solver import Solver
from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.clues import Clue, Count
from cluegrid.model.deadline import time_left
from cluegrid.model.puzzle import Puzzle, grid_of, language_of, with_clues
from cluegrid.model.solution import Solution
from cluegrid.narration.explanations import worded_steps
from cluegrid.narration.facts import Voice
from cluegrid.narration.suggestions import wordings
from cluegrid.notation.printer import show_clue
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.clashes import fewest_broken
from cluegrid.reasoning.offers import Offer, offers
from cluegrid.reasoning.report import Choice, Report
from cluegrid.reasoning.walkthrough import grade


def with_reasons(report: Report, puzzle: Puzzle, deadline: float) -> Report:
    conflicts = tuple(
        replace(each, why=worded_steps(puzzle.without(*{*puzzle.ids} - {*each.clues}), deadline))
        for each in report.conflicts
    )
    return replace(report, conflicts=conflicts, conflict=conflicts[0].clues, why=conflicts[0].why)


def nearest_to(meant: tuple[Clue, ...], puzzle: Puzzle, deadline: float) -> Solution:
    """A way to fill the grid as was meant that breaks the fewest clues."""
    grid = grid_of(puzzle)
    if Solver(grid, meant, (), deadline).next() is None:
        raise InputError(say(language_of(puzzle), "meant_impossible"))
    broken = fewest_broken(grid, meant, puzzle.clues, deadline)
    kept = (clue for at, clue in enumerate(puzzle.clues) if at not in broken)
    found = Solver(grid, (*meant, *kept), (), deadline).next()
    assert found is not None
    return found


def with_choices(report: Report, puzzle: Puzzle, meant: Solution | None, deadline: float) -> Report:
    two = first_two(puzzle, deadline)
    target, writer = meant or two[0], _Writer(puzzle, deadline)
    found = offers(puzzle, target, deadline)
    other = next((each for each in two[::-1] if not all(c.holds(each) for c in found[0].clues)), two[1])
    choices = sorted(map(writer.choice, found), key=lambda pair: not pair[1])
    first = choices[0][0]
    return replace(
        report, solutions=(target, other), choices=tuple(each for each, _ in choices), suggestions=first.clues
    )


class _Writer:
    def __init__(self, puzzle: Puzzle, deadline: float) -> None:
        self.puzzle, self.grid, self.deadline = puzzle, grid_of(puzzle), deadline
        self.rereader = Rereader(puzzle, deadline)
        try:
            self.voice: Voice | None = Voice(puzzle, Cells(self.grid))
        except InputError:  # there is no pencil grid, and so no grade either
            self.voice = None

    def choice(self, offer: Offer) -> tuple[Choice, bool]:
        """And whether all its clues are sentences. One that would not be read back is a formal line."""
        sentences = [self._sentence(clue) for clue in offer.clues]
        formal = tuple(show_clue(clue, self.grid) for clue in offer.clues)
        clues = tuple(text or line for text, line in zip(sentences, formal, strict=True))
        clues = clues if clues == formal or self.rereader.follows(clues) else formal
        mended = with_clues(
            self.puzzle, {str(at): c for at, c in enumerate([*self.puzzle.clues, *offer.clues])}
        )
        graded = grade(mended, timeout=time_left(self.deadline)) if self.voice else None
        return Choice(offer.kind, clues, graded), all(sentences) and clues != formal

    def _sentence(self, clue: Clue) -> str | None:
        for sentence in wordings(clue, self.voice) if self.voice else ():
            meaning = self.rereader.meaning(sentence)
            if (
                meaning is not None
                and Solver(self.grid, (Count(1, 1, (clue, meaning)),), (), self.deadline).next() is None
            ):
                return sentence
        return None
