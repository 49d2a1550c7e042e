"""Finds a text's questions and their options, and puts them to the grid."""

from functools import partial
from itertools import groupby

from cluegrid.model.builders import all_of
from cluegrid.model.clues import Clue, Same, conjuncts
from cluegrid.model.question import Option, Question, unread_question
from cluegrid.reading.ambiguity import decided
from cluegrid.reading.derivations import Parse, Parser, asserted
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.proposal import Proposal
from cluegrid.reading.semantics import questions
from cluegrid.reading.semantics.entities import Notes, about, same
from cluegrid.reading.semantics.parts import ASKED, Claim, Part, Who
from cluegrid.reading.semantics.phrases import LAST, says
from cluegrid.reading.semantics.predicates import Telling
from cluegrid.reading.semantics.questions import Query
from cluegrid.reading.semantics.statements import resolved

_MOST_OPTIONS = 8


class Interview:
    """Making one gives the questions and the options their roles; `ask` reads them, after the clues."""

    def __init__(self, parser: Parser, proposals: list[Proposal], parses: dict[Proposal, Parse]) -> None:
        self.parser = parser
        self.scene = parser.scene
        self.parses = parses
        self.options: dict[Proposal, list[Proposal]] = {}
        for proposal in parses:
            if self._is_question(proposal):
                proposal.role = "question"
        at = 0
        for is_lettered, group in groupby(
            proposals, lambda each: bool((m := each.passage.marker) and m.lettered)
        ):
            run = [*group]
            if is_lettered:
                self._take_options(run, proposals[:at], proposals[at + len(run) :])
            at += len(run)

    def _says(self, pattern: str, proposal: Proposal) -> bool:
        return self.parser.lexicon.says(pattern, proposal.passage.folded[:1000])

    def _is_question(self, proposal: Proposal) -> bool:
        if proposal.passage in self.scene.inventory.lists and not self.parses[proposal].sentence.mentions:
            return False
        is_request = (self._says("request", proposal) or self._says("choice", proposal)) and not (
            proposal.passage.marker and proposal.passage.marker.lettered
        )
        return self._says("question", proposal) or is_request

    def _take_options(self, run: list[Proposal], before: list[Proposal], after: list[Proposal]) -> None:
        """Lettered lines after a question are its options, unless they are the first clues of all."""
        is_headed = bool(before) and self._says("options_heading", before[-1])
        nearby = [*before[-1 - is_headed : len(before) - is_headed], *after[:1]]
        question = next(
            (each for each in nearby if each.role == "question" and each not in self.options), None
        )
        if question is None and is_headed and before[-1] in self.parses:
            question = before[-1]  # it asks which holds
            question.role = "question"
        if (
            question is None
            or len({each.passage.item for each in run}) > _MOST_OPTIONS
            or not all(each in self.parses for each in run)
        ):
            return
        follows_clues = any(
            each.role != "question"
            and (each not in self.parses or len(self.parses[each].sentence.mentions) > 1)
            for each in before
        )
        is_before = question in before[-2:]
        if is_headed or (is_before and (follows_clues or self._says("choice", question))):
            self.options[question] = run
            for each in run:
                each.role = "option"

    def ask(self) -> None:
        for proposal, parse in self.parses.items():
            if proposal.role != "question":
                continue
            text, options = proposal.passage.text, self.options.get(proposal, [])
            try:
                queries = self._queries(parse, bool(options))
                if options and len(queries) != 1:
                    raise UnclearError("unread_question")
                if queries and (told := queries[0].told) is not None and proposal.clue is None:
                    proposal.clue, proposal.guesses = asserted(told), [*told.guesses]
                proposal.questions = [
                    found for query in queries if (found := self._question(query, text, options, proposal))
                ]
            except UnclearError:
                trouble = parse.chart.trouble
                is_followed = (
                    trouble is not None
                    and trouble.reason == "unread_question"
                    and parse.chart.troubled >= len(parse.sentence.words) - 1
                )
                is_particular = (
                    bool(options or parse.sentence.mentions) or is_followed or self._says("choice", proposal)
                )
                proposal.questions = [unread_question(text)] * is_particular
                if (
                    parse.sentence.has("VERDICT", "TELLS")
                    and self._says("about_statements", proposal)
                    and not self._says("question", proposal)
                ):
                    proposal.role, proposal.note = "unread", parse.why_not()
                proposal.suspect = len(parse.sentence.mentions) > 1

    def _queries(self, parse: Parse, has_options: bool) -> tuple[Query, ...]:
        if has_options and self.parser.lexicon.says("options_heading", parse.sentence.folded):
            return (Query("must"),)
        if not (has_options or parse.sentence.mentions) and self.parser.lexicon.says(
            "outcome", parse.sentence.folded
        ):
            return ()  # "the final ranking" is the whole table, not the last place
        is_particular = parse.sentence.mentions or parse.sentence.has(*self.parser.lexicon.telling)
        found = parse.whole("question", thorough=has_options or bool(is_particular))
        found = [each for each in found if not any(query.is_general for query in each)] or found
        if not found:
            raise UnclearError("unread_question")
        least = min(map(_guesses, found))
        found = sorted((each for each in found if _guesses(each) == least), key=len, reverse=True)
        meanings = {frozenset(map(_meaning, each)): each for each in found}
        if len(meanings) > 1:
            raise UnclearError("unread_question")
        chosen: tuple[Query, ...] = next(iter(meanings.values()))
        return chosen

    def _question(
        self, query: Query, text: str, options: list[Proposal], proposal: Proposal
    ) -> Question | None:
        premise = None if query.premise is None else _plain(asserted(query.premise))
        if not options:
            if query.claim is None:
                if query.is_general or query.is_order:
                    return None
                raise UnclearError("unread_question")
            asserted(resolved(query.claim, ASKED, 1))
            found = questions.open_question(self.scene, query, text, premise)
            return Question(
                found.text,
                found.subject,
                found.category,
                found.mode,
                {k: _plain(v) if isinstance(v, Clue) else v for k, v in found.options.items()},
                premise,
            )
        offered: dict[str, Option] = {}
        for _, group in groupby(options, lambda each: each.passage.item):
            parts = [*group]
            marker = parts[0].passage.marker
            assert marker is not None and marker.label is not None
            clues = [self._option(query, each, proposal) for each in parts]
            known = [clue for clue in clues if clue is not None]
            offered[marker.label.upper()] = all_of(*known) if len(known) == len(clues) else None
        return Question(text, mode=query.mode, options=offered, premise=premise)

    def _option(self, query: Query, option: Proposal, question: Proposal) -> Clue | None:
        """None is "otherwise"."""
        found = self.parses[option].whole("option")
        if "otherwise" in found:
            return None
        claims = [claim for each in found if (claim := self._offered(query, each)) is not None]
        reading = self.parser.settled(claims)
        if reading.clue is None or any(kind == "aside" for kind, _ in reading.guesses):
            raise UnclearError("unread_question")
        question.guesses += reading.guesses
        return _plain(reading.clue)

    def _offered(self, query: Query, offer: Claim | Part | tuple[Who, ...]) -> Claim | None:
        scene, notes = self.scene, Notes()
        if isinstance(offer, Claim):
            return offer if query.claim is None else None
        if isinstance(offer, tuple):
            if query.claim is not None or len(offer) != scene.size or not query.is_order:
                return None
            places = scene.axes.bearing(LAST, None).axis.refs
            pairs = zip(offer, places, strict=True)
            clue = all_of(*(about(scene, who, partial(same, b=place), notes) for who, place in pairs))
        elif query.claim is None:
            return None
        else:
            said = Telling(scene, Who(), ASKED, notes).part(says(offer))
            fitting = [value for value in scene.grid.refs(query.category) if said == same(ASKED, value)]
            if len(fitting) != 1:
                return None
            clue = questions.filled(query, fitting[0])
        return Claim(clue, tuple(notes.given), tuple(notes.guesses))


def _plain(clue: Clue | None) -> Clue:
    if clue is None:
        raise UnclearError("unread_question")
    return decided(clue, ("respectively",))


def _guesses(queries: tuple[Query, ...]) -> int:
    return sum(
        len(claim.guesses) for query in queries for claim in (query.claim, query.premise, query.told) if claim
    )


def _meaning(query: Query) -> object:
    claims = (query.claim, query.premise, query.told)
    return (
        query.mode,
        query.category,
        query.is_order,
        *(claim and _unordered(questions.whole(claim)) for claim in claims),
    )


def _unordered(clue: Clue) -> object:
    """So that a = b is b = a."""
    return frozenset(
        frozenset((part.a, part.b)) if isinstance(part, Same) else part for part in conjuncts(clue)
    )
