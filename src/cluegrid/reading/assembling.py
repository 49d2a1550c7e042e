"""Puts the understood sentences together as a puzzle, with all that the user should know of it."""

from collections.abc import Collection, Iterable

from cluegrid.errors import InputError
from cluegrid.language.messages import say
from cluegrid.model.binding import Binder, bind
from cluegrid.model.category import POSITION
from cluegrid.model.clues import Clue, scales_in, values_in
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question, bind_question, unread_question
from cluegrid.model.source import Ambiguity, Assumption, Sentence, Source
from cluegrid.reading.formal import AtLine
from cluegrid.reading.interpreting import Interpreter
from cluegrid.reading.meaning import decided, narrowings
from cluegrid.reading.reporting import Entry, entries_of, sentence_of
from cluegrid.reading.settling import narrowing_that_settles, outcome, solution_count
from cluegrid.reading.text.tokens import RELATIONS, has
from cluegrid.reading.values.stock import Stock

_SIDES = "directly"


def scales_used(clues: Iterable[Clue]) -> set[str]:
    used = set()
    for clue in clues:
        plain = decided(clue, ())
        used |= scales_in(plain)
        used |= {POSITION for value in values_in(plain) if isinstance(value, int)}
    return used


class Assembler:
    def __init__(self, interpreter: Interpreter, grid: Grid, stock: Stock, warnings: list[str]) -> None:
        self.interpreter = interpreter
        self.lexicon = interpreter.scene.lexicon
        self.grid = grid
        self.doubts = stock.doubts
        self.unsure_of_values = stock.unsure
        self.warnings = warnings
        self.entries = entries_of(interpreter.drafts)
        self.clues = {entry.id: clue for entry in self.entries if (clue := entry.clue) is not None}
        self.questions = [question for question in interpreter.questions if self._fits_grid(question)]
        self.unasked = [draft.passage.text for draft in interpreter.unanswerable]
        self.unasked += [q.text for q in interpreter.questions if q not in self.questions]

    def _fits_grid(self, question: Question) -> bool:
        try:
            bind_question(question, Binder(self.grid))
        except InputError:
            return False
        return True

    def build(self, narrowed: Collection[str], source: Source | None = None) -> Puzzle:
        clues = {name: decided(clue, narrowed) for name, clue in self.clues.items()}
        unasked = [unread_question(text) for text in self.unasked] if source else []
        grid = self.grid
        return Puzzle(
            grid.declared,
            clues,
            arrangement=grid.arrangement,
            hidden=grid.hidden,
            questions=self.questions + unasked,
            source=source,
        )

    def finish(self, left_of: str | None, deadline: float) -> Puzzle:
        code = self.lexicon.code
        sentences = self._sentences(())  # first, so that a bad clue is refused at its line
        narrowed: tuple[str, ...] = (_SIDES,) if left_of == "directly" else ()
        kinds = sorted(
            {kind for clue in self.clues.values() for kind in narrowings(clue)}
            - ({_SIDES} if left_of else set())
        )
        worries = self._worries()
        assumptions: list[Assumption] = []
        if (kinds or worries) and not self.doubts and not any(entry.unread for entry in self.entries):
            plain = self.build(narrowed)
            state = outcome(plain, deadline)
            if state == "multiple" and not self._may_have_lost_a_clue():
                allowed = [kind for kind in kinds if not self._is_contrasted(kind)]
                chosen = narrowing_that_settles(
                    lambda extra: self.build((*narrowed, *extra)), allowed, deadline
                )
                if chosen:
                    narrowed, state = (*narrowed, *chosen), "unique"
                    assumptions = self._assumptions(chosen, solution_count(plain))
            if state in ("multiple", "none"):
                self.doubts += worries.get(state, [])
        if self._guessed() and not self.doubts:
            self.warnings.append(say(code, "guessed", ids=self._guessed()))
        self.warnings += [say(code, "question_unread", text=text) for text in self.unasked]
        self.warnings += [
            say(code, "ignored_clue", id=e.id, text=e.drafts[0].passage.text)
            for e in self.entries
            if not e.counts and self._names_a_value(e) and (e.drafts[0].marked or not self._is_aside(e))
        ]
        self.warnings += [
            say(code, "ignored_relation", id=e.id, text=e.drafts[0].passage.text)
            for e in self.entries
            if not e.counts
            and e.suspect
            and not self._names_a_value(e)
            and has(e.drafts[0].tokens, RELATIONS)
        ]
        source = Source(
            code,
            self._sentences(narrowed) if narrowed else sentences,
            tuple(assumptions),
            tuple(self.warnings),
            tuple(self.doubts),
            self._ambiguities(narrowed),
        )
        return self.build(narrowed, source)

    def _sentences(self, narrowed: Collection[str]) -> tuple[Sentence, ...]:
        sentences = []
        for entry in self.entries:
            meaning = entry.meaning
            with AtLine(entry.drafts[0].passage.line):
                bound = None if meaning is None else bind(decided(meaning, narrowed), self.grid)
            sentences.append(sentence_of(entry, bound, self.grid, self.lexicon.code, self.lexicon.spaced))
        return tuple(sentences)

    def _ambiguities(self, narrowed: Collection[str]) -> tuple[Ambiguity, ...]:
        def reading(clue: Clue, kinds: set[str]) -> Clue:
            return bind(decided(clue, kinds), self.grid)

        return tuple(
            Ambiguity(name, kind, reading(clue, {*narrowed} - {kind}), reading(clue, {*narrowed, kind}))
            for name, clue in self.clues.items()
            for kind in dict.fromkeys(narrowings(clue))
        )

    def _names_a_value(self, entry: Entry) -> bool:
        return any(has(draft.tokens, ("VALUE",)) for draft in entry.drafts if draft.suspect)

    def _may_have_lost_a_clue(self) -> bool:
        return any(
            self._names_a_value(entry) and (entry.drafts[0].marked or not self._is_aside(entry))
            for entry in self.entries
        )

    def _is_aside(self, entry: Entry) -> bool:
        """A story sentence that only brings a value in: "one of them wears red"."""
        return has(entry.drafts[0].tokens, ("NUM", "EACH", "DIFFERENT"))

    def _is_contrasted(self, kind: str) -> bool:
        """Whether the text says "directly" where it means it, so that bare wording doesn't."""
        word = {"directly": "side", "directly between": "BETWEEN"}.get(kind)
        told = (draft.tokens for draft in self.interpreter.drafts if draft.facts)
        return any(
            has(tokens, ("DIRECT", "NEXT"))
            and any(word in (t.detail, t.kind) and t.kind in ("MORE", "LESS", "BETWEEN") for t in tokens)
            for tokens in told
        )

    def _guessed(self) -> list[str]:
        drafts = set(self.interpreter.guessed)
        return [entry.id for entry in self.entries if not drafts.isdisjoint(entry.drafts)][:20]

    def _worries(self) -> dict[str, list[str]]:
        """Why not to state it as a fact that the puzzle is open, or that it has no solution."""
        code, guessed = self.lexicon.code, self._guessed()
        skipped = [
            entry.id
            for entry in self.entries
            if entry.suspect and not (self._is_aside(entry) and not entry.drafts[0].marked)
        ]
        either_way = [say(code, "doubt_guessed", ids=guessed)] if guessed else []
        if_open = [say(code, "doubt_ignored", ids=skipped[:10])] if skipped else []
        either_way += [say(code, "doubt_categories")] * self.unsure_of_values
        if_open += [say(code, "doubt_question")] * bool(self.unasked)
        return {"multiple": either_way + if_open, "none": either_way} if either_way or if_open else {}

    def _assumptions(self, chosen: tuple[str, ...], other_count: int | None) -> list[Assumption]:
        return [
            Assumption(name, kind, other_count)
            for name, clue in self.clues.items()
            for kind in dict.fromkeys(narrowings(clue))
            if kind in chosen
        ]
