"""Argues a question's answer: what its premise adds, and a proof or an example for each thing at issue."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from cluegrid.engine.answers import Asking
from cluegrid.engine.solver import Solver
from cluegrid.model.binder import bind
from cluegrid.model.clues import Clue, Sugar, conjunction, leaves
from cluegrid.model.expansion import Expander
from cluegrid.model.forms import Linear
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle, grid_of, with_clues
from cluegrid.model.question import (
    CHOOSING,
    DETERMINING,
    MEASURING,
    AnswerState,
    Question,
    candidates,
    is_unread,
    measure_of,
    survey_of,
)
from cluegrid.model.solution import Solution
from cluegrid.model.symmetry import pins_of
from cluegrid.reasoning.arguments import Move, Part, Proof, Verdict
from cluegrid.reasoning.deducer import Deducer, parts_of
from cluegrid.reasoning.knowledge import Knowledge
from cluegrid.reasoning.moves import Arguer, given_to
from cluegrid.reasoning.prover import Prover
from cluegrid.reasoning.suppositions import to_the_end
from cluegrid.reasoning.verdicts import Judge

Finding = Literal[
    "must",
    "cannot",
    "could",
    "need not",
    "settles",
    "leaves open",
    "allows more",
    "allows less",
    "same",
    "implies",
    "implied",
    "every",
]
_MOST_LISTED = 12  # solutions, to show how many there are


@dataclass
class Point:
    """What is found of one claim: an option, if it has a `label`.

    A `verdict` shows it from marks already made, and a `chain` by supposing otherwise; `examples` show that
    something can be. For "settles" the chain assumes the claim, and fills the grid.
    """

    label: str
    clue: Clue | None
    finding: Finding
    verdict: Verdict | None = None
    chain: list[Move] = field(default_factory=list)
    examples: list[Solution] = field(default_factory=list)
    goal: set[int] = field(default_factory=set)
    stands_alone: bool = False  # its chain owes nothing to earlier steps

    @property
    def given(self) -> list[int]:
        grounds = self.verdict.grounds if self.verdict else ()
        return [mark for ground in grounds for mark in ground.supports] + given_to(self.chain)


@dataclass
class Reply:
    """`premises` are what it takes as given, and the `moves` what follows. `given` are the puzzle's marks."""

    question: Question
    answer: str | None
    state: AnswerState
    premises: list[Clue] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    given: list[int] = field(default_factory=list)
    stands_alone: bool = False  # it owes nothing to the puzzle's own steps


def claims_in(question: Question, grid: Grid) -> list[Clue]:
    """All that it might have to suppose."""
    claims = [*candidates(question, grid).values(), *([] if question.premise is None else [question.premise])]
    return claims + ([] if question.about is None else [bind(Linear(measure_of(question), ">", (0,)), grid)])


class Inquiry:
    """The `arguer` has learnt the puzzle's own trail."""

    def __init__(self, puzzle: Puzzle, question: Question, arguer: Arguer) -> None:
        self.puzzle, self.question, self.grid = puzzle, question, grid_of(puzzle)
        self.arguer, self.deadline = arguer, arguer.deducer.deadline
        self.is_unique = False  # with its premises, and but for shared values
        self.clues: tuple[Clue, ...] = ()
        self.shown: list[Solution] = []  # one example may serve several options

    def reply(self) -> Reply:
        question = self.question
        if is_unread(question):
            return Reply(question, None, "unread")
        asking = Asking(self.puzzle, question, self.deadline)
        reply = Reply(question, *asking.answer())
        if not question.without and Solver(self.grid, self.puzzle.clues, (), self.deadline).next() is None:
            return reply
        self.clues = asking.clues
        reply.premises = [*self.clues[len(self.puzzle.clues) - len({*question.without}) :]]
        deducer, knowledge = self.arguer.deducer, self.arguer.knowledge
        if question.without or self._is_about_seats(deducer):
            reply.stands_alone, knowledge = True, Knowledge(deducer.cells)
            deducer = self._afresh(question.without, *claims_in(question, self.grid))
        deducer = deducer.assuming(
            [part for each in reply.premises for part in parts_of(each, "", "premise")]
        )
        self.arguer = Arguer(deducer, knowledge)
        if self._example() is None:
            reply.moves = self.arguer.moves([*to_the_end(deducer, None, absurd=True)], ())
            reply.given = given_to(reply.moves)
            return reply
        trail = [*deducer.as_a_person_would(deducer.reasoner, deducer.cells.anchor)]
        cells, board = deducer.cells, deducer.reasoner.board
        is_placed = cells.matching > 1 and all(
            board.matched[c * board.width + cells.anchor] >= 0 for c in board.cells
        )
        self.is_unique = is_placed or len(self._examples(2)) == 1
        with knowledge.on_trial():
            self.arguer.learn(trail)
            reply.points = [*self._points(asking, reply.answer)]
        needed = [mark for point in reply.points for mark in point.given]
        reply.moves = self.arguer.moves(trail, (), needed)
        made = {mark for move in reply.moves for mark in move.found}
        reply.given = given_to(reply.moves) + [mark for mark in needed if mark not in made]
        return reply

    def _is_about_seats(self, deducer: Deducer) -> bool:
        """Whether it tells apart solutions that the puzzle's own steps took for one."""
        choices = [part for part in deducer.parts if part.role == "choice"]
        return bool(choices) and len(
            pins_of(self.grid, (*self.clues, *claims_in(self.question, self.grid)))
        ) < len(choices)

    def _afresh(self, without: tuple[str, ...], *beside: Clue) -> Deducer:
        kept = {
            i: clue for i, clue in zip(self.puzzle.ids, self.puzzle.clues, strict=True) if i not in without
        }
        return Deducer(with_clues(self.puzzle, kept), self.deadline, True, (*self.puzzle.clues, *beside))

    def _points(self, asking: Asking, found: str | None) -> Iterator[Point]:
        question, grid, mode = self.question, self.grid, self.question.mode
        options = candidates(question, grid)
        if mode == "which":
            yield from self._which(options, found)
        elif mode == "determines":
            yield from (self._determining(label, clue) for label, clue in options.items())
        elif mode == "replaces":
            yield from (point for label, clue in options.items() for point in self._replacing(label, clue))
        elif mode in CHOOSING:
            are_values = (
                mode == "must" and found is not None and all(label in grid.cells for label in options)
            )
            for label, clue in options.items():
                if label == found or not are_values:
                    yield self._judged(label * (not are_values), clue, mode.startswith("must"))
        elif mode == "count solutions":
            yield self._every_solution()
        elif mode in DETERMINING:
            for one in grid.range_of(None):
                yield from self._settled([*candidates(Question("", one, question.category), grid).values()])
        elif mode in MEASURING:
            yield from self._measured(asking)
        else:
            each = survey_of(question)
            claims = (
                _without_truisms(bind(each.about(value), grid), grid) for value in grid.range_of(each.over)
            )
            yield from (self._judged("", claim, mode.endswith("must")) for claim in claims)

    def _every_solution(self) -> Point:
        """They are listed, and the chain shows that no other can be."""
        listed, deducer = self._examples(_MOST_LISTED + 1), self.arguer.deducer
        if len(listed) > _MOST_LISTED or any(part.role == "choice" for part in deducer.parts):
            return Point("", None, "every", examples=listed if len(listed) <= _MOST_LISTED else [])
        cells = deducer.cells
        others = [~conjunction(tuple(map(cells.clue, sorted(cells.truths(each))))) for each in listed]
        parts = [Part(other, other, f"#{number}", "option") for number, other in enumerate(others, 1)]
        return Point(
            "",
            None,
            "every",
            chain=_refutation(deducer.assuming(parts), self.arguer.knowledge),
            examples=listed,
        )

    def _which(self, options: dict[str, Clue], found: str | None) -> Iterator[Point]:
        if self.question.subject not in self.grid.members:
            yield from self._settled([*options.values()])
            return
        points = [self._judged("", claim, self._example(claim) is not None) for claim in options.values()]
        is_told = found is not None and len(self._examples(2)) == 1
        yield from (point for point in points if point.finding == "must" or not is_told)

    def _settled(self, claims: list[Clue]) -> Iterator[Point]:
        """Of rival claims, the one that must hold; or two that could."""
        possible = [*islice((claim for claim in claims if self._example(claim) is not None), 2)]
        yield from (self._judged("", claim, len(possible) == 1) for claim in possible)

    def _measured(self, asking: Asking) -> Iterator[Point]:
        mode, total, witness = self.question.mode, measure_of(self.question), self._example()
        assert witness is not None
        number = total.amount(witness)
        if mode == "count":
            yield self._judged("", bind(Linear(total, "in", (number,)), self.grid), True)
            return
        number = asking.greatest(total, number) if mode == "max" else asking.least(total, number)
        yield self._judged("", bind(Linear(total, "in", (number,)), self.grid), False)
        yield self._judged(
            "", bind(Linear(total, ">" if mode == "max" else "<", (number,)), self.grid), False
        )

    def _judged(self, label: str, clue: Clue, is_necessity: bool) -> Point:
        """Whether it must hold; or else whether it could."""
        doubt = ~clue if is_necessity else clue
        example = next(filter(doubt.holds, self.shown), None) or self._example(doubt)
        if example is not None and not (self.is_unique and self._example(~doubt) is None):
            self.shown.append(example)
            return Point(label, clue, "need not" if is_necessity else "could", examples=[example])
        holds = is_necessity == (example is None)
        point = Point(label, clue, "must" if holds else "cannot")
        parts, arguer = parts_of(~clue if holds else clue, label, "option"), self.arguer
        point.verdict = Judge(arguer.knowledge).verdict(clue)
        is_evident = point.verdict and arguer.knowledge.cost(point.verdict.grounds) <= len(point.given)
        if not is_evident and (plain := self._one_broken_clue(parts)):
            return replace(point, verdict=None, chain=[plain], stands_alone=True)
        point.chain = [] if point.verdict else _refutation(arguer.deducer.assuming(parts), arguer.knowledge)
        for mark in point.given:
            arguer.knowledge.ease(mark)
        return point

    def _one_broken_clue(self, assumed: list[Part]) -> Move | None:
        deducer = self.arguer.deducer
        prover = Prover(Knowledge(deducer.cells), [], self.deadline)
        premises = [part for part in deducer.parts if part.role == "premise"]
        trials = [[*assumed, *premises, part] for part in deducer.parts if part.role == "clue"]
        proofs: list[Proof] = [proof for parts in trials if (proof := prover.proof(parts, [], deepest=0))]
        best = min(proofs, key=lambda proof: proof.size, default=None)
        return None if best is None else Move("clue", [], [], best)

    def _determining(self, label: str, clue: Clue) -> Point:
        examples = self._examples(2, clue)
        if len(examples) != 1:
            return (
                Point(label, clue, "leaves open", examples=examples)
                if examples
                else self._judged(label, clue, False)
            )
        deducer = self.arguer.deducer.assuming(parts_of(clue, label, "option"))
        truths = deducer.cells.truths(examples[0])
        chain = Arguer(deducer, self.arguer.knowledge).moves([*to_the_end(deducer, truths)], truths)
        return Point(label, clue, "settles", chain=chain, examples=examples, goal=truths)

    def _replacing(self, label: str, clue: Clue) -> Iterator[Point]:
        puzzle, without = self.puzzle, self.question.without
        old = conjunction(tuple(puzzle.clues[puzzle.ids.index(name)] for name in without))
        if example := self._example(clue, ~old):
            yield Point(label, clue, "allows more", examples=[example])
        elif example := self._example(~clue, old):
            yield Point(label, clue, "allows less", examples=[example])
        else:
            yield Point(label, clue, "same")
            directions: dict[Finding, tuple[Clue, Clue]] = {"implies": (clue, old), "implied": (old, clue)}
            for finding, (kept, lost) in directions.items():
                parts = parts_of(kept, label, "option") + parts_of(~lost, label, "option")
                chain = _refutation(self.arguer.deducer.assuming(parts), self.arguer.knowledge)
                yield Point(label, None, finding, chain=chain)

    def _examples(self, most: int, *claims: Clue) -> list[Solution]:
        solver = Solver(self.grid, self.clues + claims, (), self.deadline)
        return [*islice(iter(solver.next, None), most)]

    def _example(self, *claims: Clue) -> Solution | None:
        return next(iter(self._examples(1, *claims)), None)


def _refutation(deducer: Deducer, knowledge: Knowledge) -> list[Move]:
    return Arguer(deducer, knowledge).moves([*to_the_end(deducer, None, absurd=True)], ())


def _without_truisms(clue: Clue, grid: Grid) -> Clue:
    """Putting a name for a variable leaves pieces such as "Ann is Bob"."""
    return clue if isinstance(clue, Sugar) and len(leaves(clue)) > grid.size else Expander(grid).expand(clue)
