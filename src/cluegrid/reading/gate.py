"""Turns proposals into a puzzle, and decides what may be claimed of it. Who read them makes no difference."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations

from cluegrid.engine.answers import answer
from cluegrid.engine.solutions import Standing, standing_of
from cluegrid.engine.tally import tally
from cluegrid.errors import InputError, LimitError
from cluegrid.language.messages import say
from cluegrid.model.binder import Binder, bind
from cluegrid.model.builders import all_of
from cluegrid.model.category import Shared
from cluegrid.model.clues import Clue
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_CLUES, check_limit
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.question import Question, bind_question, is_unread, unread_question
from cluegrid.model.source import Ambiguity, Assumption, LeftOf, Sentence, Source
from cluegrid.reading.ambiguity import decided, narrowings
from cluegrid.reading.entries import Entry, entries_of, sentence_of
from cluegrid.reading.formal import AtLine
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.semantics.entities import SEX

_SIDES = "directly"
_COUNT_STEPS = 2_000_000
_MOST_KINDS = 3  # of wording, narrowed at once


@dataclass
class Frame:
    """All that the proposals are bound to, and what the reader of the lists has to say of it.

    `if_unsettled` are reasons not to state that the puzzle is open or contradictory. `sexes` are what the
    text says of who is a man, and `usual_sexes` what first names suggest.
    """

    grid: Grid
    language: str
    space: str
    is_prose: bool
    doubts: list[str] = field(default_factory=list)
    if_unsettled: list[str] = field(default_factory=list)
    contrasted: set[str] = field(
        default_factory=set
    )  # narrowings that the text spells out where it means them
    sex: Shared | None = None
    sexes: list[Clue] = field(default_factory=list)
    usual_sexes: list[Clue] = field(default_factory=list)


class Gate:
    def __init__(
        self, proposals: list[Proposal], questions: list[Question], frame: Frame, deadline: float
    ) -> None:
        self.frame = frame
        self.deadline = deadline
        self.proposals = proposals
        self.entries = entries_of(proposals)
        self.clues = {entry.id: clue for entry in self.entries if (clue := entry.clue) is not None}
        check_limit(len(self.clues), MAX_CLUES, "clues")
        self.kinds = {name: [*dict.fromkeys(narrowings(clue))] for name, clue in self.clues.items()}
        self.asked = [self._fitted(question) for each in proposals for question in each.questions]
        self.questions = self.asked + questions
        self.doubts = [*frame.doubts]
        self.sexes = frame.sexes

    def _say(self, key: str, **fields: object) -> str:
        return say(self.frame.language, key, **fields)

    def _fitted(self, question: Question) -> Question:
        try:
            return bind_question(question, Binder(self.frame.grid))
        except InputError:
            return unread_question(question.text)

    def _grid(self, narrowed: Collection[str]) -> Grid:
        grid, sex = self.frame.grid, self.frame.sex
        return Grid([*grid.declared, sex], grid.arrangement, grid.hidden) if sex and SEX in narrowed else grid

    def _build(
        self, narrowed: Collection[str], source: Source | None = None, without: Collection[str] = ()
    ) -> Puzzle:
        grid = self._grid(narrowed)
        clues = {
            name: decided(clue, narrowed) if self.kinds[name] else clue
            for name, clue in self.clues.items()
            if name not in without
        }
        if SEX in narrowed and self.sexes:
            clues[SEX] = all_of(*self.sexes)
        return Puzzle(
            grid.declared,
            clues,
            arrangement=grid.arrangement,
            hidden=grid.hidden,
            questions=self.questions,
            source=source,
        )

    def puzzle(self, left_of: LeftOf | None) -> Puzzle:
        narrowed: tuple[str, ...] = (_SIDES,) if left_of == "directly" else ()
        sentences = self._sentences(narrowed)  # first, so that a bad clue is refused at its line
        has_clue = bool(self.clues) or any(question.premise is not None for question in self.asked)
        if self.frame.is_prose and not has_clue and not any(entry.unread for entry in self.entries):
            self.doubts.append(self._say("doubt_no_clue"))
        assumptions: list[Assumption] = []
        if self.frame.is_prose and not self.doubts and not any(entry.unread for entry in self.entries):
            kinds = (
                {kind for own in self.kinds.values() for kind in own}
                - self.frame.contrasted
                - ({_SIDES} if left_of else set())
            )
            chosen, assumptions = self._judged(
                narrowed, sorted(kinds - ({SEX} if self.frame.sex is None else set()))
            )
            if chosen != narrowed:
                narrowed, sentences = chosen, self._sentences(chosen)
        source = Source(
            self.frame.language,
            sentences,
            tuple(assumptions),
            tuple(self._warnings()),
            tuple(self.doubts),
            self._ambiguities(narrowed),
        )
        return self._build(narrowed, source)

    def _judged(
        self, narrowed: tuple[str, ...], kinds: list[str]
    ) -> tuple[tuple[str, ...], list[Assumption]]:
        """The wording to read narrowly, and the assumptions on which the answer rests. Doubts are noted."""
        worries, verbs = (
            self._worries(),
            [entry for entry in self.entries if any(kind == "verb" for kind, _ in entry.guesses)],
        )
        has_options = any(question.options for question in self.asked)
        if not (kinds or worries or verbs or has_options or self._lost()):
            return narrowed, []
        plain = self._build(narrowed)
        state, assumptions = standing_of(plain, self.deadline), []
        may_change = state == "multiple" or (state == "none" and "reading" in kinds)  # as within a lie
        if may_change and (found := self._narrowing(narrowed, kinds)):
            chosen, state = found
            count = _count(plain)
            shown = [kind for kind in chosen if kind != SEX or self.sexes is not self.frame.sexes]
            assumptions = [
                Assumption(name, kind, count)
                for name, own in self.kinds.items()
                for kind in own
                if kind in shown
            ]
            narrowed = (*narrowed, *chosen)
            plain = self._build(narrowed)
        if state in ("multiple", "none"):
            self.doubts += worries + (self._lost() if state == "multiple" or has_options else [])
        elif state == "answered" and has_options:
            self.doubts += self._lost()
        if has_options and not self.doubts:
            missed = [q for q in self.asked if q.options and answer(plain, q, self.deadline)[0] is None]
            self.doubts += [self._say("doubt_options", text=question.text) for question in missed]
        if not self.doubts:
            assumptions += self._verb_assumptions(verbs, narrowed)
        return narrowed, assumptions

    def _narrowing(
        self, narrowed: tuple[str, ...], kinds: list[str]
    ) -> tuple[tuple[str, ...], Standing] | None:
        """The fewest kinds of wording to read narrowly for one solution, if there is just one such choice.

        That could invent a solution for a puzzle that has lost a clue, so then only sex may count.
        """
        if any(
            entry.suspect and any(each.values for each in entry.proposals) and entry.first.is_marked
            for entry in self.entries
        ):
            kinds = [kind for kind in kinds if kind == SEX]
        for size in range(1, min(len(kinds), _MOST_KINDS) + 1):
            for usual in [[], self.frame.usual_sexes][: 1 + (SEX in kinds)]:
                self.sexes = self.frame.sexes + usual if usual else self.frame.sexes
                found = {
                    chosen: state
                    for chosen in combinations(kinds, size)
                    if (state := standing_of(self._build((*narrowed, *chosen)), self.deadline)) == "unique"
                    or (state == "answered" and chosen == (SEX,))
                }
                if len(found) == 1:
                    return found.popitem()
                if found:
                    return ((SEX,), found[SEX,]) if (SEX,) in found else None
        return None

    def _verb_assumptions(self, entries: list[Entry], narrowed: tuple[str, ...]) -> list[Assumption]:
        if not entries:
            return []
        without = self._build(narrowed, without=[entry.id for entry in entries])
        if standing_of(without, self.deadline) != "multiple":
            return []
        count = _count(without)
        return [
            Assumption(entry.id, f"verb: {detail}", count)
            for entry in entries
            for kind, detail in dict.fromkeys(entry.guesses)
            if kind == "verb"
        ]

    def _worries(self) -> list[str]:
        """Why not to state it as a fact that the puzzle is open, or that it has no solution."""
        guessed = [
            entry.id
            for entry in self.entries
            if entry.guesses or (SEX in self.kinds.get(entry.id, ()) and not entry.first.is_confirmed)
        ][:20]
        unasked = [self._say("doubt_question")] * any(map(is_unread, self.asked))
        return [self._say("doubt_guessed", ids=guessed)] * bool(guessed) + self.frame.if_unsettled + unasked

    def _lost(self) -> list[str]:
        skipped = [
            entry.id
            for entry in self.entries
            if entry.suspect or any(kind == "aside" for kind, _ in entry.guesses)
        ]
        return [self._say("doubt_ignored", ids=skipped[:10])] if skipped else []

    def _warnings(self) -> Iterable[str]:
        for proposal in self.proposals:
            line = proposal.passage.line
            for kind, detail in dict.fromkeys(proposal.guesses if proposal.role != "rule" else ()):
                word, _, value = detail.partition("|")
                if kind not in ("verb", "shape") and (kind != "aside" or word):
                    yield self._say(
                        "typo" if kind == "typo" else f"guess_{kind}", line=line, word=word, value=value
                    )
        yield from (
            self._say("question_unread", text=question.text) for question in self.asked if is_unread(question)
        )
        for entry in self.entries:
            if entry.suspect and not entry.counts and entry.first.is_marked:
                key = "ignored_clue" if any(each.values for each in entry.proposals) else "ignored_relation"
                if key == "ignored_clue" or entry.first.relates:
                    yield self._say(key, id=entry.id, text=entry.first.passage.text)

    def _sentences(self, narrowed: Collection[str]) -> tuple[Sentence, ...]:
        sentences, grid, frame = [], self._grid(narrowed), self.frame
        binder = Binder(grid)
        for entry in self.entries:
            meaning = entry.meaning
            try:
                with AtLine(entry.first.passage.line):
                    bound = None if meaning is None else binder.clue(decided(meaning, narrowed), 0)
            except InputError as error:
                stale = next((each for each in entry.proposals if each.passage.is_dictated), None)
                if (
                    entry.first.reader == "person" and not entry.first.passage.correction and not stale
                ) or isinstance(error, LimitError):
                    raise
                note = (
                    self._say("correction_stale")
                    if stale
                    else self._say("unread_because", reason=error.message)
                )
                faulty = stale or entry.first
                faulty.role, faulty.note, bound = "unread", note, None
                self.clues.pop(entry.id, None)
            sentences.append(sentence_of(entry, bound, grid, frame.language, frame.space))
        if SEX in narrowed and self.sexes:
            reading = sentence_of(
                Entry([self.proposals[0]]), bind(all_of(*self.sexes), grid), grid, frame.language, ""
            ).reading
            sentences.append(Sentence(SEX, 0, self._say("sexes_text"), "read", reading))
        return tuple(sentences)

    def _ambiguities(self, narrowed: Collection[str]) -> tuple[Ambiguity, ...]:
        grid = self._grid(narrowed)
        return tuple(
            Ambiguity(
                name,
                kind,
                bind(decided(clue, {*narrowed} - {kind}), grid),
                bind(decided(clue, {*narrowed, kind}), grid),
            )
            for name, clue in self.clues.items()
            for kind in self.kinds[name]
            if kind != SEX
        )


def _count(puzzle: Puzzle) -> int | None:
    result = tally(puzzle, steps=_COUNT_STEPS)
    return result.solutions if result.exact else None
