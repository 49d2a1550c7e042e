"""Turns what is asked, with its options, into a question that the engine answers."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from cluegrid.model.clues import Clue, Same
from cluegrid.model.forms import Each, Place, Sum, Total, variable
from cluegrid.model.question import Mode, Option, Question, measure_of
from cluegrid.reading.games import layouts
from cluegrid.reading.games.asks import (
    Ask,
    Blank,
    Choice,
    Extreme,
    Plan,
    Settling,
    Survey,
    Swap,
    Table,
)
from cluegrid.reading.games.interpreter import Readings, UnreadError
from cluegrid.reading.games.logic import Truth, as_clue, every, negation, some
from cluegrid.reading.games.meanings import (
    If,
    Joined,
    Kind,
    Modal,
    Modality,
    Pronoun,
    Several,
    Statement,
    nodes,
    rewritten,
)
from cluegrid.reading.games.paper import Asked, joined
from cluegrid.reading.games.sorts import Member, Sort
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.text.layout import Passage

_X = variable("x")


class Posing:
    """`dropped` are the options that could not be read. Each of the others is judged by itself."""

    def __init__(self, asked: Asked, readings: Readings, clues: dict[str, Clue]) -> None:
        self.asked, self.readings, self.clues = asked, readings, clues
        self.game, self.grounder = readings.game, readings.grounder
        self.lexicon = readings.tagger.lexicon
        self.stem = joined(asked.stems, self.lexicon)
        self.premises: list[Clue] = []
        self.dropped: dict[str, str] = {}

    def question(self) -> Question | None:
        """None if it asks for the whole solution."""
        askings = self.readings.found(self.stem, "question")
        if not askings and self.asked.options:
            try:
                return self._completed()
            except UnreadError:
                pass
        askings = self.readings.meanings(self.stem, "question")
        if any(asking.ask == Table() for asking in askings):
            return None
        if not self.asked.options and all(asking.premise for asking in askings):
            self.premises = [self.readings.settled(asking.premise for asking in askings if asking.premise)[1]]
        asks = self.readings.workable(dict.fromkeys(asking.ask for asking in askings), self._posed)
        asks = [each for each in asks if not _is_idle(each[1])]
        asks = [each for each in asks if not isinstance(each[0], Blank)] or asks  # set phrases come first
        asks = [
            each for each in asks if isinstance(each[0], Plan) and each[0].kind is None and each[0].way
        ] or asks
        if not asks:
            raise UnclearError("unread_question")
        ask, question = max(asks, key=lambda each: len(each[1].options))
        for _, other in asks:
            self._require_same(question, other)
        self.dropped = {label: note for label, note in self.dropped.items() if label not in question.options}
        premises = [asking.premise for asking in askings if asking.ask == ask]
        dropped = [asking.dropped for asking in askings if asking.ask == ask and asking.dropped is not None]
        return replace(
            question,
            premise=self._premise(premises),
            without=self._condition(dropped) if dropped else question.without,
        )

    def _condition(self, statements: list[Statement]) -> tuple[str]:
        """The id of the clue that says the same."""
        clue = self.readings.settled(statements)[1]
        for name, other in self.clues.items():
            if other not in self.game.givens and self.readings.are_same(clue, other):
                return (name,)
        raise UnclearError("unread_question")

    def _premise(self, premises: list[Statement | None]) -> Clue | None:
        given = [premise for premise in premises if premise is not None]
        return self.readings.settled(given)[1] if given else None

    def _require_same(self, first: Question, second: Question) -> None:
        if first == second or len(second.options) < len(first.options):
            return
        if (first.mode, first.without, first.options.keys()) != (
            second.mode,
            second.without,
            second.options.keys(),
        ):
            raise self.readings.because(UnclearError("unread_question"))
        for label, option in first.options.items():
            if isinstance(option, Clue):
                self.readings.require_same(option, cast(Clue, second.options[label]))
        if first.about != second.about:
            tests = [self._tests(question) for question in (first, second)]
            if len(tests[0]) != len(tests[1]) or not tests[0]:
                raise self.readings.because(UnclearError("unread_question"))
            for a, b in zip(*tests, strict=True):
                self.readings.require_same(a, b)

    def _tests(self, question: Question) -> list[Clue]:
        grid = self.grounder.properties.grid()
        totals = [term.each for term, _ in measure_of(question).terms if isinstance(term, Total)]
        return [each.about(grid.qualified(value)) for each in totals for value in grid.range_of(each.over)]

    def _posed(self, ask: Ask) -> Question:
        text = self.stem.text
        match ask:
            case Blank() if not self.asked.options:
                return self._who(ask)
            case Choice(modality, is_excepted):
                return self._choosing(modality, is_excepted, self.readings.clue)
            case Blank(statement, is_excepted):
                modality, plain = without_modal(statement)
                return self._choosing(modality, is_excepted, lambda option: self._filled(plain, option))
            case Plan(modality, is_excepted):
                return self._choosing(modality, is_excepted, lambda option: self._planned(ask, option))
            case Settling("solutions") if not any(
                sort.members[0].forms == [] and not sort.form for sort in self.game.ties
            ):
                return Question(text, mode="count solutions", options=self._numbers())
            case Settling(""):
                return Question(text, mode="determines", options=self._options(self.readings.clue))
            case Settling("cast") if len(self.game.ties) == 1 and "flags" not in self.game.ties.values():
                return Question(
                    text,
                    category=self.game.scale(*self.game.ties),
                    mode="count determined",
                    options=self._numbers(),
                )
            case Swap(statement):
                return Question(
                    text,
                    mode="replaces",
                    options=self._options(self.readings.clue),
                    without=self._condition([statement]),
                )
            case Survey():
                return self._surveyed(ask)
            case Extreme(kind, mode):
                fits = self.grounder.guards(without_modal(kind)[1])
                return Question(text, mode=mode, about=self._total(fits), options=self._numbers())
        raise UnclearError("unread_question")

    def _choosing(self, modality: Modality, is_excepted: bool, read: Callable[[Passage], Option]) -> Question:
        if self.game.is_bare and modality == "could" and not is_excepted:
            raise UnclearError("unread_question")  # facts that look unrelated may exclude each other
        mode = modality if not is_excepted else "could" if modality == "cannot" else f"{modality} except"
        return Question(self.stem.text, mode=cast(Mode, mode), options=self._options(read))

    def _options(self, read: Callable[[Passage], Option]) -> dict[str, Option]:
        options: dict[str, Option] = {}
        trouble = None
        for label, passage in self.asked.options.items():
            try:
                options[label] = None if self.lexicon.says("otherwise", passage.folded) else read(passage)
            except UnreadError as error:
                self.dropped[label], trouble = str(error), error
        if trouble is not None and (None in options.values() or 2 * len(options) < len(self.asked.options)):
            raise trouble
        return options

    def _completed(self) -> Question:
        """The stem is the start of a sentence, which each option ends."""
        asks: list[tuple[Modality, bool, Clue | None]] = []
        start = self.lexicon.patterns["open_end"].sub("", self.stem.folded)
        is_excepted = self.lexicon.says("excepts", self.stem.folded)
        stem = replace(self.stem, text=self.stem.text[: len(start)], folded=start)

        def read(option: Passage) -> Clue:
            meanings = self.readings.meanings(joined([stem, option], self.lexicon), "sentence")
            conditions = [each for each in meanings if isinstance(each, If) and not each.is_mutual]
            claims = [without_modal(each) for each in [each.consequence for each in conditions] or meanings]
            asks.append(
                (
                    claims[0][0],
                    is_excepted,
                    self._premise([each.condition for each in conditions]) if not asks else None,
                )
            )
            if any(modality != asks[0][0] for modality, _ in claims):
                raise self.readings.because(UnclearError("unread_question"))
            return self.readings.settled(statement for _, statement in claims)[1]

        options = self._options(read)
        if not asks:
            raise self.readings.because(UnclearError("unread_question"))
        modality, _, premise = asks[0]
        by_passage = {self.asked.options[label]: option for label, option in options.items()}
        self.asked = replace(self.asked, options={label: self.asked.options[label] for label in options})
        return replace(self._choosing(modality, is_excepted, by_passage.__getitem__), premise=premise)

    def _filled(self, statement: Statement, option: Passage) -> Clue:
        gap = next(node for node in nodes(statement) if isinstance(node, Pronoun) and node.role == "blank")
        lists = self._lists(option, gap.sort)
        terms = [
            members[0] if len(members) == 1 else Several(members, gap.bounds) for members in lists
        ] or self.readings.meanings(option, "filler")
        return self.readings.settled(rewritten(statement, _putting(gap, term)) for term in terms)[1]

    def _lists(self, option: Passage, sort: Sort | None) -> list[tuple[Member, ...]]:
        lists = self.readings.found(option, "members")
        return [members for members in lists if members[0].sort is sort] or lists

    def _planned(self, plan: Plan, option: Passage) -> Clue:
        readings, grounder = self.readings, self.grounder
        if plan.slots and (columns := readings.found(option, "columns")):
            truths = readings.workable(columns, lambda each: layouts.in_columns(plan, each, grounder))
        elif lists := self._lists(option, plan.kind.sort if plan.kind else None):
            truths = readings.workable(lists, lambda members: layouts.listed(plan, members, grounder))
        elif entries := readings.found(option, "entries"):
            truths = readings.workable(entries, lambda each: layouts.assigned(plan, each, grounder))
        elif plan.kind is None and not plan.slots:
            return readings.clue(option)
        else:
            raise readings.because(UnclearError("unread_layout"))
        for _, truth in truths:
            readings.require_same(as_clue(truths[0][1]), as_clue(truth))
        return as_clue(truths[0][1])

    def _numbers(self) -> dict[str, Option]:
        return self._options(lambda option: cast(int, self.readings.meanings(option, "number")[0]))

    def _surveyed(self, survey: Survey, known: dict[Member, Truth] | None = None) -> Question:
        modality, kind = without_modal(survey.kind)
        listed = [
            members[0].sort
            for option in self.asked.options.values()
            for members in self._lists(option, kind.sort)
        ]
        if (
            survey.wanted == "list"
            and listed
            and kind.subset is None
            and self.game.is_entity(kind.sort)
            and self.game.is_entity(listed[0])
        ):
            kind = replace(kind, sort=listed[0])  # the layers may be listed by their places
        sort, text = kind.sort, self.stem.text
        guards = known or self.grounder.guards(kind)
        fits = {member: negation(fit) if modality == "cannot" else fit for member, fit in guards.items()}
        word = "could" if modality == "could" else "must"

        def members(option: Passage) -> tuple[Member, ...]:
            lists = [
                each
                for each in self._lists(option, sort)
                if each[0].sort is (self.game.order if survey.wanted in ("first", "last") else sort)
            ]
            if not lists:
                raise self.readings.because(UnclearError("unread_layout"))
            return lists[0]

        if survey.wanted in ("first", "last"):
            place = self._place(fits, modality)
            numbers = self._options(lambda option: members(option)[0].index + 1)
            return Question(
                text, mode="min" if survey.wanted == "first" else "max", about=place, options=numbers
            )
        about = Sum(((Total(self._each(sort, fits)), 1),))
        if survey.wanted == "count":
            return Question(text, mode=cast(Mode, f"count {word}"), about=about, options=self._numbers())
        refs = self._options(lambda option: tuple(map(self.game.ref, members(option))))
        return Question(text, mode=cast(Mode, f"all {word}"), about=about, options=refs)

    def _partner(self, fits: dict[Member, Truth]) -> Any:
        """The one value that each must go with to fit, if that is all there is to it."""
        partners = set()
        for member, fit in fits.items():
            own = self.game.ref(member)
            if not isinstance(fit, Same) or own not in (fit.a, fit.b):
                return None
            partners.add(fit.b if fit.a == own else fit.a)
        is_whole = len(fits) == len(next(iter(fits)).sort.members)
        return partners.pop() if len(partners) == 1 and is_whole else None

    def _each(self, sort: Sort, fits: dict[Member, Truth]) -> Each:
        game = self.game
        over = game.scale(sort)
        if game.ties.get(sort) != "flags":
            if (partner := self._partner(fits)) is not None:
                return Each("x", over, Same(_X, partner) if game.is_entity(sort) else Same(partner, _X))
            if (
                partner := self._partner({member: negation(fit) for member, fit in fits.items()})
            ) is not None:
                return Each("x", over, ~(Same(_X, partner) if game.is_entity(sort) else Same(partner, _X)))
        if not game.is_entity(sort):
            raise UnclearError("unread_question")
        return Each(
            "x", over, as_clue(some(every((Same(_X, game.ref(member)), fit)) for member, fit in fits.items()))
        )

    def _total(self, fits: dict[Member, Truth]) -> Sum:
        sort = next(iter(fits)).sort
        if self.game.is_entity(sort):
            return Sum(((Total(self._each(sort, fits)), 1),))
        anyone = self.game.cast.members[0]
        return Sum(tuple((Total(self._each(anyone.sort, {anyone: fit})), 1) for fit in fits.values()))

    def _place(self, fits: dict[Member, Truth], modality: Modality) -> Sum:
        order, partner = self.game.order, self._partner(fits)
        if (
            order is None
            or partner is None
            or modality != "could"
            or self.game.ties.get(order) not in ("matched", "shared")
        ):
            raise UnclearError("unread_question")
        return Sum(((Place(partner, self.game.scale(order), in_ranks=True), 1),))

    def _who(self, ask: Blank) -> Question:
        """ "Who broke the window?" is answered only if every solution agrees."""
        modality, statement = without_modal(ask.statement)
        gap = next(node for node in nodes(statement) if isinstance(node, Pronoun) and node.role == "blank")
        sort = gap.sort or self.game.cast
        fits = {
            member: self.grounder.sentence(rewritten(statement, _putting(gap, member)))
            for member in sort.members
        }
        if not any(isinstance(node, Modal) for node in nodes(ask.statement)):
            denied = self._partner({member: negation(fit) for member, fit in fits.items()})
            if partner := self._partner(fits) or (denied and self.game.opposite(denied)):
                return Question(self.stem.text, partner, self.game.scale(sort))
            if not self.readings.are_settled(
                [*map(as_clue, fits.values())], [*self.clues.values(), *self.premises]
            ):
                raise UnclearError("unread_question")
        return self._surveyed(Survey(Kind(sort, tests=(Modal(modality, Joined(())),))), fits)


def _is_idle(question: Question) -> bool:
    """Whether its options hold or fail whatever the solution."""
    return bool(question.options) and all(
        isinstance(option, Clue) and option in (as_clue(True), as_clue(False))
        for option in question.options.values()
    )


def _putting(gap: Pronoun, term: object) -> Callable[[Any], Any]:
    return lambda node: term if node == gap else None


def without_modal(meaning: Any) -> tuple[Modality, Any]:
    """What its modal verb asks, and the rest. With none, it asks what must be so."""
    found = {node.modality for node in nodes(meaning) if isinstance(node, Modal)}
    if len(found) > 1:
        raise UnclearError("unread_question")

    def plain(node: Any) -> Any:
        return rewritten(node.predicate, plain) if isinstance(node, Modal) else None

    return next(iter(found), "must"), rewritten(meaning, plain)
