"""Answers a puzzle's questions."""

from cluegrid.engine.possibility import Possibilities
from cluegrid.engine.solver import Solver
from cluegrid.engine.tally import tally
from cluegrid.language.messages import say
from cluegrid.model.binder import Binder, bind
from cluegrid.model.category import POSITION, Number, Ref, show_number
from cluegrid.model.clues import Clue, conjunction
from cluegrid.model.deadline import time_left
from cluegrid.model.forms import Linear, Sum
from cluegrid.model.puzzle import Puzzle, grid_of, language_of, with_clues
from cluegrid.model.question import (
    CHOOSING,
    DETERMINING,
    MEASURING,
    AnswerState,
    Question,
    candidates,
    is_listing,
    is_unread,
    lone_place,
    measure_of,
    sums_in,
    survey_of,
)
from cluegrid.model.solution import Solution

Answer = tuple[str | None, AnswerState]


def answer(puzzle: Puzzle, question: Question, deadline: float) -> Answer:
    return (None, "unread") if is_unread(question) else Asking(puzzle, question, deadline).answer()


class Asking:
    """`clues` are those that the question keeps, and then all that it takes as given."""

    def __init__(self, puzzle: Puzzle, question: Question, deadline: float) -> None:
        self.puzzle, self.grid, self.question, self.deadline = puzzle, grid_of(puzzle), question, deadline
        self.clues = puzzle.clues
        if question.without:
            named = zip(puzzle.ids, puzzle.clues, strict=True)
            self.clues = tuple(clue for name, clue in named if name not in question.without)
        if question.premise is not None:
            self.clues += (question.premise,)
        for total in sums_in(question.most):
            if (witness := self.find()) is not None:
                best = self.greatest(total, total.amount(witness))
                self.clues += (bind(Linear(total, ">=", (best,)), self.grid),)

    def answer(self) -> Answer:
        mode = self.question.mode
        if mode == "which":
            return self.which()
        if mode in CHOOSING:
            return self.chosen()
        if mode == "count solutions":
            return self.counted()
        if mode in DETERMINING:
            return self.determined()
        return self.measured() if mode in MEASURING else self.surveyed()

    def possibilities(self, *claims: Clue) -> Possibilities:
        return Possibilities(self.grid, self.clues, claims, self.deadline)

    def impossible(self) -> Answer:
        return None, "no option" if self.question.options else "open"

    def picked(self, fitting: list[str]) -> Answer:
        fitting = fitting or [label for label, option in self.question.options.items() if option is None]
        if len(fitting) == 1:
            return fitting[0], "settled"
        return None, "several options" if fitting else "no option"

    def joined(self, names: list[str]) -> str:
        language = language_of(self.puzzle)
        return say(language, "list_separator").join(names) or say(language, "empty_list")

    def which(self) -> Answer:
        options = candidates(self.question, self.grid)
        found = self.possibilities(*options.values())
        if not found.any:
            return self.impossible()
        held = [name for at, name in enumerate(options) if found.holding[at]]
        certain = [name for at, name in enumerate(options) if found.must(at)]
        if self.question.subject not in self.grid.members:
            return (certain[0], "settled") if certain else (None, "open")
        is_settled = certain == held and sum(found.fitting("could")) == len(held)
        return (self.joined(certain), "settled") if is_settled else (None, "open")

    def chosen(self) -> Answer:
        mode, options = self.question.mode, candidates(self.question, self.grid)
        claims = [*options.values()]
        if mode == "replaces":
            claims.append(
                conjunction(tuple(self.puzzle.clues[self.puzzle.ids.index(i)] for i in self.question.without))
            )
        found = self.possibilities(*claims)
        if not found.any:
            return self.impossible()
        if mode == "determines":
            fits = [self.leaves_one_solution(claim) for claim in claims]
        elif mode == "replaces":
            old = len(options)
            fits = [not (found.search([at], [old]) or found.search([old], [at])) for at in range(old)]
        else:
            modality, _, excepted = mode.partition(" ")
            fits = [fit != bool(excepted) for fit in found.fitting(modality)]
        return self.picked([label for at, label in enumerate(options) if fits[at]])

    def leaves_one_solution(self, claim: Clue) -> bool:
        solver = Solver(self.grid, (*self.clues, claim), (), self.deadline)
        return solver.next() is not None and solver.next() is None

    def surveyed(self) -> Answer:
        question, grid = self.question, self.grid
        each, binder = survey_of(question), Binder(grid)
        values = grid.range_of(each.over)
        found = self.possibilities(*(binder.clue(each.about(value), 0) for value in values))
        if not found.any:
            return self.impossible()
        fits = found.fitting(question.mode.split()[1])
        return self.listed([value for at, value in enumerate(values) if fits[at]])

    def determined(self) -> Answer:
        """Those whose value in the category is the same in every solution."""
        grid, category = self.grid, self.question.category
        asked = {one: candidates(Question("", one, category), grid).values() for one in grid.range_of(None)}
        found = self.possibilities(*(claim for claims in asked.values() for claim in claims))
        if not found.any:
            return self.impossible()
        owners = [one for one, claims in asked.items() for _ in claims]
        return self.listed([one for at, one in enumerate(owners) if found.must(at)])

    def counted(self) -> Answer:
        found = tally(
            with_clues(self.puzzle, {str(at): c for at, c in enumerate(self.clues)}), time_left(self.deadline)
        )
        return self.numbered(found.solutions, str(found.solutions)) if found.exact else (None, "open")

    def listed(self, values: list[Ref]) -> Answer:
        options = self.question.options
        if not is_listing(self.question):
            return self.numbered(len(values), str(len(values)))
        if not options:
            return self.joined([self.grid.qualified(value)[1] for value in values]), "settled"
        return self.picked([label for label, option in options.items() if _lists(option, values)])

    def numbered(self, number: Number, text: str) -> Answer:
        options = self.question.options
        return (
            self.picked([label for label in options if options[label] == number])
            if options
            else (text, "settled")
        )

    def measured(self) -> Answer:
        question, total = self.question, measure_of(self.question)
        witness = self.find()
        if witness is None:
            return self.impossible()
        number = total.amount(witness)
        if question.mode == "count" and self.find(~Linear(total, "in", (number,))) is not None:
            return self.picked([]) if None in question.options.values() else (None, "open")
        if question.mode == "max":
            number = self.greatest(total, number)
        elif question.mode == "min":
            number = self.least(total, number)
        place = lone_place(total)
        if place is None or place.scale == POSITION:
            return self.numbered(number, show_number(number))
        value = self.grid.category(place.scale).named[self.grid.numbers(place.scale).index(number)]
        return self.numbered(number, value)

    def find(self, *claims: Clue) -> Solution | None:
        optional = tuple(bind(claim, self.grid) for claim in claims)
        return Solver(self.grid, self.clues + optional, (), self.deadline).next()

    def least(self, total: Sum, reached: Number) -> Number:
        return -self.greatest(Sum(()).plus(total, -1), -reached)

    def greatest(self, total: Sum, reached: Number) -> Number:
        """Leaps grow while they succeed, since a sum of prices has too many values to climb one by one."""
        leap: Number = 0
        while True:
            better = self.find(Linear(total, ">", (reached + leap,)))
            if better is not None:
                leap, reached = 2 * (total.amount(better) - reached), total.amount(better)
            elif leap:
                leap = 0
            else:
                return reached


def _lists(option: object, values: list[Ref]) -> bool:
    return isinstance(option, tuple) and set(option) == set(values)
