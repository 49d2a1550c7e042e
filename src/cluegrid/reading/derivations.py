"""Parses one sentence, and settles between its derivations."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from cluegrid.engine.solver import Solver
from cluegrid.errors import InputError, LimitError
from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.binder import bind
from cluegrid.model.builders import all_of, any_of
from cluegrid.model.category import Shared
from cluegrid.model.clues import Clue, Same, conjuncts
from cluegrid.model.forms import is_variable
from cluegrid.model.grid import Grid
from cluegrid.notation.printer import show_clue
from cluegrid.reading import PACKAGES
from cluegrid.reading.ambiguity import decided, inner_clues, narrowings
from cluegrid.reading.parsing.chart import Chart, UnclearError
from cluegrid.reading.parsing.lattice import Lexicon, Sentence, Weaver, lexicon_of
from cluegrid.reading.parsing.rules import Grammar
from cluegrid.reading.semantics.entities import ALWAYS, values_of
from cluegrid.reading.semantics.parts import (
    FORMER,
    HIS,
    IDLE,
    LATTER,
    ME,
    PRONOUN,
    THAT,
    UNUSUAL,
    Ambiguous,
    Claim,
    Guess,
)
from cluegrid.reading.semantics.scene import Scene
from cluegrid.reading.semantics.truth import Speech
from cluegrid.reading.text.layout import Passage
from cluegrid.reading.words import Word

_LONGEST = 400  # words; no clue is longer
_MOST_RIVALS = 12
_PASSED_OVER = ("CHAT", "QUIET", "MILD")


def grammar_of(vocabulary: Vocabulary) -> tuple[Lexicon, Any]:
    """A language's rules with their words, and its class that tags open words."""
    package = import_module(f"cluegrid.reading.{PACKAGES[vocabulary.code]}")
    grammar: Grammar = package.GRAMMAR
    return lexicon_of(vocabulary, grammar), package.OpenWords


@dataclass(slots=True)
class Reading:
    """`clue` is None for a sentence that says nothing about the grid."""

    clue: Clue | None
    guesses: tuple[Guess, ...]
    claim: Claim


class Parser:
    def __init__(self, scene: Scene, story: set[str], has_capitals: bool, deadline: float) -> None:
        self.scene = scene
        self.deadline = deadline
        self.lexicon, open_words = grammar_of(scene.vocabulary)
        self.weaver = Weaver(scene, self.lexicon, story, has_capitals)
        self.attempts = open_words(self.weaver).attempts

    def parse(self, passage: Passage, words: list[Word]) -> "Parse":
        if self.scene.vocabulary.spaced:
            words = _without_abbreviation_stops(words, '"' in passage.folded)
        return Parse(
            self,
            self.weaver.sentence(words, passage.folded, self.scene.inventory.lists.get(passage, [])),
            passage,
        )

    def grid(self) -> Grid:
        """With all that a clue may speak of."""
        scene = self.scene
        sex = Shared(scene.sex, ("man", "woman"), hidden=True)
        more = [sex] * (
            scene.grid.lead >= 0
            and scene.sex not in scene.grid.columns
            and scene.sex not in scene.grid.layers
        )
        return scene.grid_with(scene.grid.arrangement, scene.axes.hidden, *more)

    def settled(self, claims: list[Claim]) -> Reading:
        """The derivations that guess least must agree, or else be one weaker and one stronger."""
        readings, trouble = [], UnclearError("unread_relation")
        for claim in claims:
            try:
                readings.append(Reading(self._possible(asserted(claim)), claim.guesses, claim))
            except UnclearError as error:
                trouble = error
        if not readings:
            raise trouble
        readings.sort(key=lambda reading: -len(reading.claim.pieces))  # a truth rule may count the clauses
        least = min(map(_cost, readings))
        rivals = [
            *{reading.clue: reading for reading in reversed(readings) if _cost(reading) == least}.values()
        ][::-1]
        chosen = rivals[0] if len(rivals) == 1 else self._either_namesake(rivals) or self._compared(rivals)
        chosen.guesses = tuple(guess for guess in dict.fromkeys(chosen.guesses) if guess != UNUSUAL)
        return chosen

    def _possible(self, clue: Clue | None) -> Clue | None:
        """No author says that two values of one list are the same."""
        owners = self.scene.owners
        for part in conjuncts(clue) if clue is not None else ():
            if isinstance(part, Same) and part.a != part.b and owners.get(part.a, 0) is owners.get(part.b):
                raise UnclearError("unread_relation")
        return clue

    def _either_namesake(self, rivals: list[Reading]) -> Reading | None:
        """Where nothing says which list a word is from, the sentence holds of one of them."""
        spellings = {ref: value.lower() for (_, value), ref in self.scene.refs.items()}
        firsts = {spelling: ref for ref, spelling in spellings.items()}
        clues = [rival.clue for rival in rivals if rival.clue is not None]
        merged = {
            clue._renamed(lambda ref: firsts[spellings[ref]] if ref in spellings else ref) for clue in clues
        }
        if len(clues) < len(rivals) or len(merged) > 1:
            return None
        shared = [ref for ref in values_of(clues[0]) if any(ref not in values_of(each) for each in clues)]
        word = spellings[shared[0]] if shared else ""
        return Reading(any_of(*clues), (*rivals[0].guesses, ("namesake", word)), rivals[0].claim)

    def _compared(self, rivals: list[Reading]) -> Reading:
        grid, bound = self.grid(), []
        for rival in rivals:
            try:
                assert rival.clue is not None
                bound.append(
                    (
                        rival,
                        bind(decided(rival.clue, narrowings(rival.clue)), grid),
                        bind(decided(rival.clue, ()), grid),
                    )
                )
            except LimitError:
                raise
            except InputError:
                continue
        if not bound or len(bound) > _MOST_RIVALS:
            raise UnclearError("unread_relation")
        solver = Solver(grid, (), tuple(plain for _, _, plain in bound), self.deadline)
        every = range(len(bound))
        implies = [[a == b or solver.find([a], [b]) is None for b in every] for a in every]
        possible = [a for a in every if solver.find([a], []) is not None] or [0]
        weakest = [b for b in possible if all(implies[a][b] for a in possible)]
        strongest = [a for a in possible if all(implies[a][b] for b in possible)]
        if not weakest:
            shown = [show_clue(bound[at][2], grid) for at in possible]
            raise UnclearError("unread_ambiguous", " / ".join([*dict.fromkeys(shown)][:3]))
        wide = min(
            (bound[at][0] for at in weakest),
            key=lambda reading: (-len(reading.claim.pieces), len(values_of(reading.claim.clue))),
        )
        if len(weakest) == len(possible):
            return wide
        assert wide.clue is not None
        narrow = bound[strongest[0]][0].clue if strongest else wide.clue
        assert narrow is not None
        return Reading(Ambiguous("reading", wide.clue, narrow), (*wide.guesses, ("aside", "")), wide.claim)


def _without_abbreviation_stops(words: list[Word], is_quoted: bool) -> list[Word]:
    """Only a quotation has several sentences, and there a capital follows the stop."""
    return [
        word
        for word, following in zip(words, [*words[1:], None], strict=False)
        if word.key != "." or following is None or following.key == "(" or (is_quoted and following.capital)
    ]


def _cost(reading: Reading) -> tuple[int, bool, int, int]:
    asides, _, guesses, verbs = reading.claim.cost
    return asides, reading.clue is None, guesses, verbs


def asserted(claim: Claim) -> Clue | None:
    """All that a claim says, without what is not about the grid."""
    parts = [part for clue in (claim.clue, *claim.given) for part in conjuncts(clue) if part is not IDLE]
    for part in parts:
        if _holds_idle(part):
            raise UnclearError("unread_condition")
    clue = parts[0] if len(parts) == 1 else all_of(*parts)
    values = values_of(clue)
    if any(value in (PRONOUN, HIS, THAT, ME, FORMER, LATTER) for value in values if is_variable(value)):
        raise UnclearError("unread_pronoun")
    return clue if parts and clue != ALWAYS else None


def _passes_words_over(meaning: object) -> bool:
    claim = meaning.content if isinstance(meaning, Speech) else meaning
    return isinstance(claim, Claim) and claim.cost[0] > 0


def _holds_idle(clue: Clue) -> bool:
    return clue is IDLE or any(map(_holds_idle, inner_clues(clue)))


class Parse:
    """One sentence's chart. A second way to tag its open words is tried only if the first leaves doubt."""

    def __init__(self, parser: Parser, sentence: Sentence, passage: Passage) -> None:
        self.parser = parser
        self.sentence = sentence
        self.passage = passage
        self.attempted = 0
        self.chart = Chart(parser.lexicon.grammar, sentence.lattice, parser.scene)

    def whole(self, *results: str, thorough: bool = True) -> list[Any]:
        """The meanings of the first of the results that spans the sentence."""
        attempts = self.parser.attempts[: None if thorough else 1]
        found: list[Any] = []
        while len(self.sentence.words) <= _LONGEST:
            if self.attempted:
                found = next(filter(None, map(self.chart.whole, results)), found)
            is_sure = found and (self.attempted > 1 or not all(map(_passes_words_over, found)))
            if is_sure or self.attempted >= len(attempts) or self.chart.is_spent:
                break
            attempts[self.attempted](self.sentence)
            self.attempted += 1
            self.chart = Chart(self.chart.grammar, self.sentence.lattice, self.parser.scene)
        return found

    def why_not(self, trouble: UnclearError | None = None) -> str:
        """How far the sentence was followed, and what stopped it."""
        code, chart, words, text = (
            self.parser.scene.vocabulary.code,
            self.chart,
            self.sentence.words,
            self.passage.text,
        )
        if len(words) > _LONGEST or chart.is_spent:
            trouble = UnclearError("unread_too_long")
        elif trouble is None and chart.troubled >= len(words) - 1:
            trouble = chart.trouble
        if trouble is not None:
            reason = say(
                code, trouble.reason, word=trouble.word, position=trouble.word, size=self.parser.scene.size
            )
            return say(code, "unread_because", reason=reason)
        reached = self._followed()
        if reached >= len(words):
            return say(code, "unread_end")
        stop = words[reached]
        end = stop.end if self.parser.scene.vocabulary.spaced else words[min(len(words), reached + 2) - 1].end
        before = text[: stop.start].strip()
        shown = before if len(before) < 50 else "…" + before[-45:]
        return say(
            code, "unread_stopped" if before else "unread_first", before=shown, word=text[stop.start : end]
        )

    def _followed(self) -> int:
        """How far a derivation gets without passing any word over."""
        strict = [
            {tag: edges for tag, edges in spans.items() if tag not in _PASSED_OVER}
            for spans in self.sentence.lattice
        ]
        chart = Chart(self.chart.grammar, strict, self.parser.scene)
        for result in self.chart.known[0].keys() & {"speech", "sentence", "truth_rule"}:
            chart.spans(result, 0)
        return chart.reached
