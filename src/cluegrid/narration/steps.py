"""Paragraphs as steps: their facts, their clues and their words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from cluegrid.model.deadline import check_deadline
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.step import Fact, Step, Technique
from cluegrid.narration.claims import Claims
from cluegrid.narration.facts import Voice
from cluegrid.narration.grounds import Grounds
from cluegrid.narration.proofs import Teller, joined
from cluegrid.narration.quoter import Quoter
from cluegrid.reasoning.arguments import Clash, Ground, Move, Proof, Stated
from cluegrid.reasoning.cells import Cells
from cluegrid.reasoning.paragraphs import Folder, Paragraph
from cluegrid.reasoning.techniques import LEVELS


class Narrator:
    def __init__(self, puzzle: Puzzle, cells: Cells, detail: bool, deadline: float) -> None:
        self.cells = cells
        self.detail = detail
        self.deadline = deadline
        self.voice = Voice(puzzle, cells)
        self.claims = Claims(self.voice)
        self.quoter = Quoter(puzzle, self.claims, deadline)
        self.folder = Folder(cells, detail)
        self.numbers: dict[int, str] = {}  # of the step that found each mark

    def steps(
        self,
        moves: list[Move],
        known: set[int],
        goal: set[int] | None = None,
        *,
        is_numbered: bool = False,
        most: int | None = None,
    ) -> list[Step]:
        """Adds what they find to `known`."""
        return self._steps(self.folder.paragraphs(moves, set(known), goal)[:most], known, is_numbered)

    def _steps(self, paragraphs: list[Paragraph], known: set[int], is_numbered: bool) -> list[Step]:
        steps: list[Step] = []
        for whole in paragraphs:
            for paragraph in self._with_glances(whole, known):
                check_deadline(self.deadline)
                before = set(known)
                steps.append(
                    self._supposition(paragraph, known) if paragraph.chain else self._step(paragraph, known)
                )
                self.numbers |= dict.fromkeys(known - before if is_numbered else (), str(len(steps)))
        return steps

    def _with_glances(self, paragraph: Paragraph, known: set[int]) -> Iterator[Paragraph]:
        """In detail, what a proof sees at a glance has a step of its own."""
        for glance in _glances(paragraph, known) if self.detail else ():
            technique: Technique = "carry match" if glance.mark & 1 else "carry mismatch"
            yield Paragraph([Move(technique, [glance.mark], [*glance.supports], Proof([], [glance]))])
        yield paragraph

    @contextmanager
    def aside(self, stands_alone: bool) -> Iterator[None]:
        """For steps under an assumption, whose marks must not be cited afterwards."""
        before = self.folder.sources, self.numbers
        self.folder.sources, self.numbers = ({}, {}) if stands_alone else (dict(before[0]), before[1])
        yield
        self.folder.sources, self.numbers = before

    def grounds(self, known: set[int]) -> Grounds:
        return Grounds(self.quoter, self.folder.sources, self.numbers, known if self.detail else set())

    def _supposition(self, paragraph: Paragraph, known: set[int]) -> Step:
        move, fact, facts = paragraph.moves[0], self.cells.fact, self.voice.facts
        assert move.supposed is not None
        inner = self._steps(paragraph.chain, {*known, move.supposed}, False)
        text = self.voice.sentence(
            "supposing", facts=facts([move.supposed ^ 1]), opposite=facts([move.supposed])
        )
        known.update(move.found)
        step = enclosing("supposition", inner, text, fact(move.supposed))
        return replace(step, found=tuple(map(fact, dict.fromkeys([move.supposed ^ 1, *move.found]))))

    def _step(self, paragraph: Paragraph, known: set[int]) -> Step:
        moves, fact = paragraph.moves, self.cells.fact
        text = self._text(paragraph, known)
        parts = [*(part for move in moves for part in move.proof.parts()), *paragraph.copied.values()]
        made = [*paragraph.copied, *(mark for move in moves for mark in move.found)]
        given = [*dict.fromkeys(mark for move in moves for mark in move.given if mark in known)]
        seen = [glance.mark for glance in _glances(paragraph, known | {*made})]
        found = [mark for mark in dict.fromkeys([*paragraph.copied, *seen, *made]) if mark not in known]
        met = _contradicted(moves[-1].proof, given) if moves[-1].proof.absurd else None
        if moves[-1].proof.absurd:
            given, found = [mark for mark in given if mark != met], [] if met is None else [met ^ 1]
        else:
            known.update(found)
        return Step(
            max((move.technique for move in moves), key=LEVELS.__getitem__),
            tuple(dict.fromkeys(part.owner for part in parts if part.role == "clue")),
            tuple(map(fact, given)),
            tuple(map(fact, found)),
            text,
            contradicts=None if met is None else fact(met),
            assumes=tuple(dict.fromkeys(p.owner or p.role for p in parts if p.role in ("premise", "option"))),
        )

    def _text(self, paragraph: Paragraph, known: set[int]) -> str:
        voice, grounds = self.voice, self.grounds(known)
        teller, told = Teller(self.quoter, grounds), list[str]()
        for is_glance, run in groupby(
            paragraph.moves, lambda move: not move.proof.lines and move.technique != "symmetry"
        ):
            if is_glance:
                ends = [end for move in run for end in move.proof.ends]
                told.append(
                    voice.sentence(
                        "also" if told else "plain", facts=grounds.concluding(ends, may_imply=len(ends) > 2)
                    )
                )
            for move in () if is_glance else run:
                told += (
                    self._choice(move, grounds)
                    if move.technique == "symmetry"
                    else self._argued(move, teller)
                )
        return joined(told, voice.word("space"))

    def _argued(self, move: Move, teller: Teller) -> list[str]:
        proof = move.proof
        if all(isinstance(line, Stated) for line in proof.lines) and not (proof.absurd or move.given):
            teller.grounds.found(move.found)
            names = self.voice.listed([*dict.fromkeys(map(self.quoter.name, proof.parts()))], "and")
            return [self.voice.sentence("retold", clue=names, claim=self.voice.facts(move.found))]
        return teller.sentences(proof) + [self.voice.sentence("contradiction")] * proof.absurd

    def _choice(self, move: Move, grounds: Grounds) -> list[str]:
        voice, cells = self.voice, self.cells
        reasons = grounds.told([Ground(mark, (mark,)) for mark in move.given])
        is_of_groups = any(cells.ends(mark)[1] >= cells.first_shared for mark in move.found)
        is_turn = not move.given and any(mark & 1 for mark in move.found)
        kind = "renumbering" if is_of_groups else "turning" if is_turn else "mirroring"
        grounds.found(move.found)
        chosen = voice.sentence(kind if move.found else "against_the_choice", facts=voice.facts(move.found))
        return [*[voice.sentence("plain", facts=reasons)] * bool(reasons), chosen]


def enclosing(technique: Technique, inner: Sequence[Step], text: str, suppose: Fact | None = None) -> Step:
    """A step whose clues, givens and assumptions cover its chain."""
    clues = tuple(dict.fromkeys(name for step in inner for name in step.clues))
    assumes = tuple(dict.fromkeys(name for step in inner for name in step.assumes))
    inside = {suppose, *(fact for step in inner for fact in step.found)}
    needed = (
        fact for step in inner for fact in (*step.given, step.contradicts) if fact and fact not in inside
    )
    return Step(
        technique, clues, tuple(dict.fromkeys(needed)), (), text, suppose, tuple(inner), assumes=assumes
    )


def _glances(paragraph: Paragraph, known: set[int]) -> list[Ground]:
    """The new marks that its proofs see in several known ones."""
    grounds = [ground for move in paragraph.moves for line in move.proof.walk() for ground in line.grounds]
    fresh = {
        each.mark: each for each in grounds if len(each.supports) > 1 and known.issuperset(each.supports)
    }
    return [each for mark, each in fresh.items() if mark not in known and mark ^ 1 not in known]


def _contradicted(proof: Proof, given: list[int]) -> int | None:
    """A known mark whose opposite follows from the rest: the one that the last line meets, if it can be."""
    last = proof.lines[-1]
    met = [mark for mark in last.supports() if mark in given] if isinstance(last, Stated | Clash) else []
    return next(reversed(met or given), None)
