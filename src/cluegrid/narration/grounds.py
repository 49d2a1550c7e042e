"""The reasons within a paragraph: what is seen at a glance, and where each mark came from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from cluegrid.model.category import POSITION
from cluegrid.model.clues import Clue
from cluegrid.narration.quoter import Quoter
from cluegrid.reasoning.arguments import Claim, Ground, Left, Part, Verdict
from cluegrid.reasoning.comparisons import comparison_of, opened
from cluegrid.reasoning.inferences import marks_in
from cluegrid.reasoning.verdicts import marks_of

_MOST_NAMED = 2  # ticks that take a row's other cells, past which those are just "taken"


class Grounds:
    """`sources` has the clue, and `steps` the number of the step, behind some marks. Those `spelt_out` had a
    step, and need no reason. `own` are the marks of this paragraph, of which it has `said` some."""

    def __init__(
        self, quoter: Quoter, sources: dict[int, Part], steps: dict[int, str], spelt_out: set[int]
    ) -> None:
        self.quoter = quoter
        self.voice = quoter.voice
        self.sources, self.steps, self.spelt_out = sources, steps, spelt_out
        self.own: dict[int, Part | None] = {}
        self.said: set[int] = set()
        self.last: set[int] = set()
        self.fallen: set[int] = set()

    def stated(self, marks: list[int], part: Part | None) -> None:
        self.own |= dict.fromkeys(marks, part)

    def found(self, marks: list[int]) -> None:
        self.stated(marks, None)
        self.said.update(marks)
        self.last = {*marks} or self.last

    def claimed(self, claims: list[Claim]) -> None:
        self.found(marks_in(claims, self.voice.cells))

    def are_assumed(self, grounds: Sequence[Ground]) -> bool:
        """Whether they rest on what this paragraph has found or supposed, rather than on earlier steps."""
        supports = (mark for each in grounds for mark in each.supports)
        return any(
            mark in self.own or (mark not in self.steps and mark not in self.sources) for mark in supports
        )

    def are_fresh(self, grounds: Sequence[Ground]) -> bool:
        """Whether the sentence before has just said them."""
        return all(len(each.supports) == 1 and each.supports[0] in self.last for each in grounds)

    @contextmanager
    def in_a_case(self) -> Iterator[None]:
        before = dict(self.own), set(self.said)
        yield
        self.own, self.said, self.last, self.fallen = *before, set(), set()

    def _origin(self, mark: int) -> str:
        part = self.own[mark] if mark in self.own else self.sources.get(mark)
        if part is not None and part.role != "choice":
            return self.quoter.name(part)
        is_far = mark not in self.own and mark in self.steps and not self.voice.cells.tick(mark)
        return self.voice.word("step", number=self.steps[mark]) if is_far else ""

    def _cited(self, marks: Iterable[int]) -> list[str]:
        by_origin: dict[str, list[int]] = {}
        for mark in marks:
            by_origin.setdefault(self._origin(mark), []).append(mark)
        return [
            self.voice.word("cited", facts=clause, origin=origin) if origin else clause
            for origin, own in by_origin.items()
            for clause in self.voice.clauses(own)
        ]

    def told(self, grounds: Sequence[Ground], in_full: bool = False, brief: bool = False) -> str:
        """A ground that is one tick's routine cross is told by that tick, unless it is wanted `in_full`.
        If `brief`, the reader has just been told what a lone ground denies, and needs only its supports."""
        voice, plain = self.voice, list[int]()
        derived: list[Ground] = []
        for mark, supports in grounds:
            if len(supports) == 1 and (not in_full or voice.clauses(supports) == voice.clauses([mark])):
                plain += supports
            elif mark in self.spelt_out and len(supports) > 1:
                plain.append(mark)
            elif brief and len(grounds) == 1:
                plain += supports
            else:
                derived.append(Ground(mark, supports))
        reasoned = [
            voice.word("since", facts=voice.facts(marks), reasons=voice.joined(self._cited(supports)))
            for marks, supports in self._gathered(derived)
        ]
        return voice.joined([*self._cited(dict.fromkeys(plain)), *reasoned])

    def _gathered(self, grounds: list[Ground]) -> Iterator[tuple[list[int], list[int]]]:
        """Grounds that share their first reason and read as one clause are given together."""
        while grounds:
            groups = [
                [each for each in grounds if support in each.supports] for support in grounds[0].supports
            ]
            simple = (g for g in groups if all(len(each.supports) <= 2 for each in g))
            alike = (g for g in simple if len(self.voice.clauses(each.mark for each in g)) == 1)
            group = max(alike, key=len, default=grounds[:1])
            supports = Counter(support for each in group for support in each.supports)
            yield [each.mark for each in group], [support for support, _ in supports.most_common()]
            grounds = [each for each in grounds if each not in group]

    def concluding(self, grounds: Sequence[Ground], may_imply: bool = False) -> str:
        """What has just been said is not said again, and a clue that was only copied is only cited.

        If it `may_imply` a tick that only joins such clues, it gives just those.
        """
        voice, told, plain = self.voice, [], []
        for mark, supports in grounds:
            rest = [each for each in supports if each not in self.said]
            if supports == (mark,) or not rest:
                plain.append(mark)
            elif (
                mark & 1
                and len(rest) == len(supports)
                and all(each in self.sources for each in rest)
                and may_imply
            ):
                plain += rest
            elif len(rest) == 1 < len(supports) and rest[0] in self.sources:
                told.append(
                    voice.word(
                        "cited", facts=voice.facts([mark]), origin=self.quoter.name(self.sources[rest[0]])
                    )
                )
            else:
                told.append(
                    voice.word("since", facts=voice.facts([mark]), reasons=voice.joined(self._cited(rest)))
                )
            self.said.add(mark)
        told = [*self._cited(dict.fromkeys(plain)), *told]
        self.found([ground.mark for ground in grounds])
        return voice.joined(told)

    def are_all_taken(self, line: Left) -> bool:
        """By ticks that the steps have shown."""
        supports = [each.supports for each in line.grounds]
        return all(len(each) == 1 and each[0] & 1 and self._is_shown(each[0]) for each in supports)

    def _is_shown(self, tick: int) -> bool:
        return tick in self.steps or not self._origin(tick)

    def against(self, line: Left, in_full: bool) -> str:
        """Why a row's other cells are crossed, but for those that have just fallen."""
        voice, cells = self.voice, self.voice.cells
        grounds = [each for each in line.grounds if each.mark not in self.fallen]
        ticked = [each for each in grounds if len(each.supports) == 1 and each.supports[0] & 1]
        taken = [each for each in ticked if self._is_shown(each.supports[0])]
        is_a_place = cells.names[line.column] == POSITION
        if len(taken) <= (0 if is_a_place and not line.absurd else _MOST_NAMED):
            return self.told(grounds, in_full and not is_a_place)
        others = sorted(sum(cells.ends(each.mark)) - line.subject for each in taken)
        key = ("place_taken" if len(taken) == 1 else "places_taken") if is_a_place else "values_taken"
        rest = self.told([each for each in grounds if each not in taken])
        return voice.joined([voice.word(key, values=voice.named(others)), rest])

    def judged(self, verdicts: Sequence[Verdict], brief: bool = False) -> str:
        """A comparison is named before its reasons, unless it is to be `brief` and stands alone."""
        voice, plain, told = self.voice, list[Ground](), []
        for claim, grounds, _ in (piece for each in verdicts for piece in each.pieces or (each,)):
            if grounds and marks_of(opened(claim), voice.cells) is not None:
                plain += grounds
                continue
            facts, reasons = self.quoter.claims.told(claim), self.told(grounds)
            if narrowed := self.narrowed(claim.clue, grounds):
                reasons = voice.word("leaving", reasons=reasons, facts=narrowed)
            is_bare = brief and len(verdicts) == 1 and not verdicts[0].pieces
            told.append(
                facts
                if not reasons
                else reasons
                if is_bare
                else voice.word("since", facts=facts, reasons=reasons)
            )
        return voice.joined(
            [self.told([*dict.fromkeys(plain)], in_full=not brief, brief=brief and not told), *told]
        )

    def unplaced(self, clue: Clue, grounds: Sequence[Ground]) -> dict[int, list[int]]:
        """The values of a comparison that the grounds don't place, each with the places left to it."""
        cells, marks = self.voice.cells, {each.mark for each in grounds}
        comparison = comparison_of(opened(Claim(clue, True)).clue, cells)
        ticks = [cells.ends(mark) for mark in marks if mark & 1]
        taken = {(a // cells.size, b) for a, b in ticks if b < cells.first_shared}
        return {
            cell: [
                other
                for other in cells.column(column)
                if cells.mark(cell, other, False) not in marks and (cell // cells.size, other) not in taken
            ]
            for cell, column in (comparison.rows if comparison else ())
            if cell // cells.size != column
            and marks.isdisjoint(cells.mark(cell, other, True) for other in cells.column(column))
        }

    def narrowed(self, clue: Clue, grounds: Sequence[Ground]) -> str:
        """Where the grounds leave those values."""
        voice, cells = self.voice, self.voice.cells
        rows = self.unplaced(clue, grounds).items()
        return voice.joined(
            [
                voice.among(cell, left)
                for cell, left in rows
                if any(cell in cells.ends(each.mark) for each in grounds) and left
            ]
        )
