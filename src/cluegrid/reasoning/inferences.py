"""The next line of a proof that needs no cases, the plainest first."""

from collections.abc import Iterator
from typing import NamedTuple

from cluegrid.model.clues import At, Clue, Count, Gap, Same, leaves
from cluegrid.reasoning.arguments import Claim, Confined, Counted, Duty, Fall, Left, Line, Stated, Verdict
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.comparisons import Comparison, comparison_of, is_by_pieces, opened, placings
from cluegrid.reasoning.knowledge import Knowledge
from cluegrid.reasoning.orders import Order
from cluegrid.reasoning.verdicts import Judge, marks_of

_LONGEST_CLAIM = 24  # in simple clues; a longer piece is judged by trying the values in it


class Tally(NamedTuple):
    """A count's pieces by what is known of them, and how many of them may hold."""

    true: list[Verdict]
    false: list[Verdict]
    open: list[Clue]
    allowed: list[int]

    @property
    def within_reach(self) -> list[int]:
        """How many of the open pieces may hold."""
        return [n - len(self.true) for n in self.allowed if 0 <= n - len(self.true) <= len(self.open)]


def allowed_counts(count: Count, holds: bool) -> list[int]:
    return [n for n in range(len(count.clues) + 1) if (count.low <= n <= count.high) == holds]


def tally_of(count: Count, holds: bool, judge: Judge) -> Tally:
    verdicts = [judge.verdict(part) for part in count.clues]
    true, false = ([v for v in verdicts if v and v.claim.holds == sign] for sign in (True, False))
    undecided = [part for part, verdict in zip(count.clues, verdicts, strict=True) if not verdict]
    return Tally(true, false, undecided, allowed_counts(count, holds))


def split_up(duty: Duty) -> Iterator[Duty]:
    """Opened, and cut at each "and"."""
    clue, holds = claim = opened(duty.claim)
    if isinstance(clue, Count) and allowed_counts(clue, holds) in ([0], [len(clue.clues)]):
        for part in clue.clues:
            sign = allowed_counts(clue, holds) != [0]
            yield from split_up(Duty(Claim(part, sign), duty.part, duty.origin))
    else:
        yield Duty(claim, duty.part, duty.origin)


def marks_in(claims: list[Claim], cells: Cells) -> list[int]:
    """Those that the claims state outright."""
    pieces = (piece.claim for claim in claims for piece in split_up(Duty(claim)))
    return [mark for piece in pieces for mark in marks_of(piece, cells) or ()]


def rows_of(clue: Clue, cells: Cells) -> Iterator[tuple[int, int]]:
    """The rows of the pencil grid, as a cell and a column, that a clue speaks of."""
    for leaf in leaves(clue):
        if comparison := comparison_of(leaf, cells):
            rows = comparison.rows
        elif isinstance(leaf, At):
            cell, column = cells.of(leaf.value), cells.names.index(leaf.scale)
            places = [cells.ranked(leaf.scale, rank) for rank in leaf.ranks if column < cells.matching]
            rows = [(cell, column), *((place, cell // cells.size) for place in places[:1])]
        else:
            assert isinstance(leaf, Same | Gap)
            a, b = cells.of(leaf.a), cells.of(leaf.b)
            rows = [(a, b // cells.size), (b, a // cells.size)]
            rows += [(end, max(0, cells.grid.lead)) for end in (a, b) if isinstance(leaf, Gap)]
        yield from (row for row in rows if row[0] // cells.size != row[1] and cells.is_whole(row[1]))


def rows_through(marks: list[int], cells: Cells) -> list[tuple[int, int]]:
    ends = [ends for mark in marks for ends in (cells.ends(mark), cells.ends(mark)[::-1])]
    rows = [(a, b // cells.size) for a, b in ends if a < cells.first_shared]
    return [row for row in dict.fromkeys(rows) if cells.is_whole(row[1])]


def left_in(row: tuple[int, int], knowledge: Knowledge) -> Left | None:
    """If a row has one cell left that isn't ticked yet, or none."""
    live, against = knowledge.row(*row)
    if len(live) > 1 or (live and knowledge.placed(*row)):
        return None
    found = [knowledge.cells.mark(row[0], cell, True) for cell in live]
    return Left([], [*against.values()], found, *row, absurd=not live)


class Inference:
    """`duties` are those not used up yet. `wanted` marks are looked at first.

    If it `looks_wide`, it looks at every row of the duties' values, and not only at those that they speak of.
    """

    def __init__(self, knowledge: Knowledge, duties: list[Duty], wanted: list[int], looks_wide: bool) -> None:
        self.knowledge = knowledge
        self.cells = cells = knowledge.cells
        self.judge = Judge(knowledge)
        self.wanted = wanted
        self.duties = [piece for duty in duties for piece in split_up(duty)]
        self.fresh = [*self.duties]
        spoken_of = (row for duty in self.duties for row in rows_of(duty.claim.clue, cells))
        self.rows = [*dict.fromkeys([*rows_through(wanted, cells), *spoken_of])]
        if looks_wide:
            subjects = dict.fromkeys(cell for cell, _ in self.rows)
            every = (
                (cell, column)
                for cell in subjects
                for column in range(cells.matching)
                if cells.is_whole(column)
            )
            self.rows = [
                *dict.fromkeys([*self.rows, *(row for row in every if row[0] // cells.size != row[1])])
            ]

    def stated(self) -> Line | None:
        """What a new duty says outright. Any comparison that rules out a tie says that its ends are two."""
        cells = self.cells
        while self.fresh:
            duty = self.fresh.pop(0)
            marks = marks_of(duty.claim, cells)
            if marks is not None:
                self.duties.remove(duty)
            marks = self._parted(duty.claim) if marks is None else marks
            for mark in marks:
                if opposite := self.knowledge.ground(mark ^ 1):
                    return Stated([duty], [opposite], [], absurd=True)
            if marks:
                return Stated([duty], [], marks)
        return None

    def _parted(self, claim: Claim) -> list[int]:
        cells, (gap, holds) = self.cells, claim
        if not isinstance(gap, Gap) or gap.relates(1, 1, cells.grid) == holds:
            return []
        a, b = cells.of(gap.a), cells.of(gap.b)
        is_plain = a // cells.size != b // cells.size and not cells.grid.none_rank(gap.scale)
        return [cells.mark(a, b, False)] * is_plain

    def next_line(self) -> Line | None:
        for rule in (self._counted, self._ordered, self._confined, self._left, self._fall):
            if line := rule():
                return line
        return None

    def _counted(self) -> Line | None:
        lines = [line for duty in self.duties if (line := self._count(duty))]
        line = min(lines, key=lambda line: (not line.absurd, self.knowledge.cost(line.grounds)), default=None)
        if line and not line.absurd:
            self.duties.remove(line.duties[0])
            forced = [Duty(claim, line.duties[0].part, line) for claim in line.claims]
            self.fresh = [piece for duty in forced for piece in split_up(duty)]
            self.duties += self.fresh
        return line

    def _count(self, duty: Duty) -> Counted | None:
        clue, holds = duty.claim
        if not is_by_pieces(clue, self.cells) or not allowed_counts(clue, holds):
            verdict = self.judge.verdict(clue)
            is_broken = verdict and verdict.claim.holds != holds and not self._confining(duty)
            return _counted(duty, [verdict], []) if verdict and is_broken else None
        true, false, undecided, allowed = tally = tally_of(clue, holds, self.judge)
        most, most_false = max(allowed), len(clue.clues) - min(allowed)
        if not tally.within_reach:
            needed = true + false
            needed = self.judge.cheapest(true)[: most + 1] if len(true) > most else needed
            needed = self.judge.cheapest(false)[: most_false + 1] if len(false) > most_false else needed
            return _counted(duty, needed, [])
        if not undecided or any(len(leaves(part)) > _LONGEST_CLAIM for part in undecided):
            return None
        if tally.within_reach == [0]:
            needed = true if len(true) == most else true + false
        elif tally.within_reach == [len(undecided)]:
            needed = false if len(false) == most_false else true + false
        else:
            return None
        return _counted(duty, needed, [Claim(part, tally.within_reach != [0]) for part in undecided])

    def _ordered(self) -> Line | None:
        for scale in self.cells.grid.hidden:
            order = Order(scale, self.duties, self.knowledge)
            crosses = [mark for mark in self.wanted if not (mark & 1 or self.knowledge.ground(mark))]
            if line := order.clash() or next(filter(None, map(order.parting, crosses)), None):
                return line
        return None

    def _comparisons(self) -> Iterator[tuple[Duty, Comparison]]:
        for duty in self.duties:
            if comparison := comparison_of(duty.claim.clue, self.cells):
                yield duty, comparison

    def _fitting(self, duty: Duty, comparison: Comparison, choices: list[list[int]], at: int) -> list[int]:
        fitting = placings(comparison, choices, self.cells)
        return sorted({each[at] for each in fitting if comparison.fits(each) == duty.claim.holds})

    def _confined(self) -> Line | None:
        return next(filter(None, map(self._confining, self.duties)), None)

    def _confining(self, duty: Duty) -> Confined | None:
        cells, knowledge = self.cells, self.knowledge
        comparison = comparison_of(duty.claim.clue, cells)
        placed = [knowledge.placed(*row) for row in comparison.rows] if comparison else []
        if comparison is None or placed.count(None) != 1:
            return None
        subject, column = comparison.rows[at := placed.index(None)]
        choices = [[each[0]] if each else [*cells.column(column)] for each in placed]
        places = self._fitting(duty, comparison, choices, at)
        live, _ = knowledge.row(subject, column)
        if not places or {*live} <= {*places}:
            return None
        crosses = [cells.mark(subject, cell, False) for cell in choices[at] if cell not in places]
        found = [cells.mark(subject, places[0], True)] if len(places) == 1 and places[0] in live else crosses
        return Confined(
            [duty], [ground for each in placed if each for ground in each[1]], found, subject, places
        )

    def _left(self) -> Line | None:
        lines = [line for row in self.rows if (line := left_in(row, self.knowledge))]
        return min(lines, key=lambda line: (not line.absurd, self.knowledge.cost(line.grounds)), default=None)

    def _fall(self) -> Line | None:
        cells, knowledge = self.cells, self.knowledge
        pairs = [
            (duty, each, at) for duty, each in self._comparisons() if len(each.rows) == 2 for at in (0, 1)
        ]
        order = {row: at for at, row in enumerate(self.rows)}
        for duty, comparison, at in sorted(
            pairs, key=lambda pair: order.get(pair[1].rows[pair[2]], len(order))
        ):
            (subject, column), (partner, other_column) = comparison.rows[at], comparison.rows[1 - at]
            if subject // cells.size == column:
                continue
            _, against = knowledge.row(partner, other_column)
            every = [partner] if partner // cells.size == other_column else [*cells.column(other_column)]
            for place in knowledge.row(subject, column)[0]:
                choices = [[place], every] if at == 0 else [every, [place]]
                places = self._fitting(duty, comparison, choices, 1 - at)
                if all(cell in against for cell in places):
                    grounds, found = [against[cell] for cell in places], [cells.mark(subject, place, False)]
                    return Fall([duty], grounds, found, subject, place, partner, places)
        return None


def _counted(duty: Duty, verdicts: list[Verdict], claims: list[Claim]) -> Counted:
    grounds = [*dict.fromkeys(ground for verdict in verdicts for ground in verdict.grounds)]
    return Counted([duty], grounds, [], verdicts, claims, absurd=not claims)
