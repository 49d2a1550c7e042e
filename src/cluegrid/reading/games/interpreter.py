"""One sentence's derivations, brought down to one clue."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from cluegrid.engine.possibility import Possibilities
from cluegrid.engine.solver import Solver
from cluegrid.language.messages import say
from cluegrid.model.binder import bind
from cluegrid.model.clues import Clue
from cluegrid.model.deadline import time_left
from cluegrid.model.forms import Iff
from cluegrid.notation.printer import show_clue
from cluegrid.reading.games.grounder import Grounder
from cluegrid.reading.games.logic import Truth, as_clue
from cluegrid.reading.games.meanings import Statement
from cluegrid.reading.games.tagger import Tagged, Tagger
from cluegrid.reading.parsing.chart import Chart, UnclearError
from cluegrid.reading.semantics.parts import Guess
from cluegrid.reading.text.layout import Passage

Meaning = TypeVar("Meaning")
Result = TypeVar("Result")
_MOST_MEANINGS = 150


class UnreadError(Exception):
    """With the note that the user is shown."""


class Readings:
    def __init__(self, tagger: Tagger, grounder: Grounder, deadline: float) -> None:
        self.tagger, self.grounder, self.deadline = tagger, grounder, deadline
        self.game = tagger.game
        self.code = self.game.vocabulary.code
        self.loose: dict[Passage, list[str]] = {}  # with the words that were let through
        self.charts: dict[Passage, tuple[Tagged, Chart]] = {}

    def chart(self, passage: Passage) -> tuple[Tagged, Chart]:
        if passage not in self.charts:
            time_left(self.deadline)
            tagged = self.tagger.tagged(passage)
            self.charts[passage] = tagged, Chart(self.tagger.lexicon.grammar, tagged.lattice, self.game)
        return self.charts[passage]

    def found(self, passage: Passage, result: str, may_loosen: bool = False) -> list[Any]:
        tagged, chart = self.chart(passage)
        meanings = chart.whole(result) if result in chart.grammar.starts else []
        if (
            may_loosen
            and not meanings
            and passage not in self.loose
            and (words := self.tagger.loosened(tagged))
        ):
            self.loose[passage] = words
            self.charts[passage] = tagged, Chart(chart.grammar, tagged.lattice, self.game)
            return self.found(passage, result)
        return meanings if len(meanings) <= _MOST_MEANINGS else []

    def guesses(self, *passages: Passage) -> list[Guess]:
        words = [word for passage in passages for word in self.loose.get(passage, ())]
        return [("wording", ", ".join(dict.fromkeys(words)))] * bool(words)

    def meanings(self, passage: Passage, result: str) -> list[Any]:
        """At least one."""
        if meanings := self.found(passage, result, may_loosen=True):
            return meanings
        chart = self.chart(passage)[1]
        if chart.is_spent or chart.whole(result):
            raise self.because(UnclearError("unread_too_long"))
        raise self.because(chart.trouble) if chart.trouble else self.stopped(passage, chart.reached)

    def because(self, error: UnclearError) -> UnreadError:
        return UnreadError(
            say(self.code, "unread_because", reason=say(self.code, error.reason, word=error.word))
        )

    def stopped(self, passage: Passage, at: int) -> UnreadError:
        words = self.chart(passage)[0].words
        if at >= len(words):
            return UnreadError(say(self.code, "unread_end"))
        end = words[at if self.game.vocabulary.spaced else min(len(words), at + 2) - 1].end
        before, word = passage.text[: words[at].start].strip(), passage.text[words[at].start : end]
        shown = before if len(before) < 50 else "…" + before[-45:]
        return UnreadError(
            say(self.code, "unread_stopped" if before else "unread_first", before=shown, word=word)
        )

    def workable(
        self, meanings: Iterable[Meaning], work: Callable[[Meaning], Result]
    ) -> list[tuple[Meaning, Result]]:
        """The meanings that make sense in this game, with what each comes to. There is at least one."""
        found, trouble = [], UnreadError(say(self.code, "unread_end"))
        for meaning in meanings:
            try:
                found.append((meaning, work(meaning)))
            except UnclearError as error:
                trouble = self.because(error)
            except UnreadError as error:
                trouble = error
        if not found:
            raise trouble
        return found

    def settled(self, statements: Iterable[Statement]) -> tuple[Statement, Clue]:
        """A reading that needs a property of its own, or that always holds or fails, is no rival."""
        found = self.workable(statements, self.grounder.sentence)
        flags = [repr((name, name)) for name in self.grounder.properties.flags.values()]
        found = [each for each in found if not any(flag in repr(each[1]) for flag in flags)] or found
        truths: dict[Truth, Statement] = {truth: statement for statement, truth in reversed(found)}
        rivals = [truth for truth in truths if not isinstance(truth, bool)]
        by_length: list[Truth] = [*sorted(rivals, key=lambda clue: len(repr(clue)))]
        first, *others = by_length or [*truths]
        for other in others:
            self.require_same(as_clue(first), as_clue(other))
        return truths[first], as_clue(first)

    def clue(self, passage: Passage, result: str = "sentence") -> Clue:
        return self.settled(self.meanings(passage, result))[1]

    def require_same(self, first: Clue, second: Clue) -> None:
        if not self.are_same(first, second):
            grid = self.grounder.properties.grid()
            shown = " | ".join(show_clue(bind(clue, grid), grid)[:120] for clue in (first, second))
            raise self.because(UnclearError("unread_ambiguous", shown))

    def are_same(self, first: Clue, second: Clue) -> bool:
        if first == second:
            return True
        grid = self.grounder.properties.grid()
        clues = tuple(bind(clue, grid) for clue in (~Iff(first, second), *self.game.givens))
        return Solver(grid, clues, (), self.deadline).next() is None

    def are_settled(self, claims: list[Clue], clues: list[Clue]) -> bool:
        """Whether each claim holds in every solution or in none, and some claim holds."""
        grid = self.grounder.properties.grid()
        given, asked = (tuple(bind(clue, grid) for clue in each) for each in (clues, claims))
        found = Possibilities(grid, given, asked, self.deadline)
        return found.any and any(found.fitting("must")) and found.fitting("must") == found.fitting("could")
