"""Why a step holds, as data. `narration` puts it into words.

A **mark** is a tick or a cross, numbered as in `cells`. A **ground** is a mark that is seen at a glance.
A **duty** is a piece of a clue that must hold, or must fail. A **line** draws one conclusion from duties and
grounds, and a **proof** is the lines that lead to a step's marks or to a contradiction.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cluegrid.model.clues import Clue, Not, Sugar
from cluegrid.model.step import Technique

Role = Literal["clue", "choice", "premise", "option"]


@dataclass(frozen=True, eq=False)
class Part:
    """One condition of the `whole` clue with the id `owner`. A "choice" only breaks a symmetry."""

    clue: Clue
    whole: Clue
    owner: str
    role: Role = "clue"


class Ground(NamedTuple):
    """`mark` follows from the `supports`, marks already made, by the one-to-one rule alone."""

    mark: int
    supports: tuple[int, ...]


class Claim(NamedTuple):
    clue: Clue
    holds: bool

    def __invert__(self) -> "Claim":
        return Claim(self.clue, not self.holds)

    @property
    def bare(self) -> "Claim":
        """The same, with no "not" or written form round its clue."""
        clue, holds = self
        while isinstance(clue, Not | Sugar):
            clue, holds = (clue.clue, not holds) if isinstance(clue, Not) else (clue.core, holds)
        return Claim(clue, holds)


class Verdict(NamedTuple):
    """That on a clue with pieces rests on the verdicts on some of its simple ones."""

    claim: Claim
    grounds: tuple[Ground, ...]
    pieces: tuple["Verdict", ...] = ()


@dataclass(eq=False)
class Duty:
    """It comes straight from a `part`, from the line that is its `origin`, or from a case that is assumed."""

    claim: Claim
    part: Part | None = None
    origin: "Line | None" = None


@dataclass(eq=False)
class Line:
    duties: list[Duty]
    grounds: list[Ground]
    found: list[int]
    absurd: bool = field(default=False, kw_only=True)

    def supports(self) -> Iterator[int]:
        return (mark for ground in self.grounds for mark in ground.supports)


class Stated(Line):
    """The duty says it outright. If absurd, the ground says the opposite."""


class Clash(Line):
    """Two grounds that are each other's opposite."""


class Searched(Line):
    """No short argument was found: a search through the duties' cases shows it."""


@dataclass(eq=False)
class Counted(Line):
    """The `verdicts` on some of a duty's pieces break it, or else they force these `claims`."""

    verdicts: list[Verdict]
    claims: list[Claim]


@dataclass(eq=False)
class Confined(Line):
    """With the duty's other values placed, the `subject` can only be at one of the `places`."""

    subject: int
    places: list[int]


@dataclass(eq=False)
class Fall(Line):
    """With the `subject` at that `place`, the `partner` would need one of the `places`, all ruled out."""

    subject: int
    place: int
    partner: int
    places: list[int]


@dataclass(eq=False)
class Left(Line):
    """The grounds cross out all of a row but the cell found; all of it, if absurd."""

    subject: int
    column: int


class Link(NamedTuple):
    high: int
    low: int
    strict: bool


@dataclass(eq=False)
class Ordered(Line):
    """A chain down a hidden scale, whose ends can't be one entity. The grounds join its links."""

    scale: str
    links: list[Link]


@dataclass(eq=False)
class Apart(Line):
    """Each value of the column is ruled out for one of the two cells that the found cross parts."""

    column: int


@dataclass(eq=False)
class UsedUp(Line):
    """The `holders` can only have these `values`, so no other has one."""

    holders: list[int]
    values: list[int]


@dataclass(eq=False)
class Proof:
    """`ends` show the marks that were wanted."""

    lines: list[Line]
    ends: list[Ground]

    @property
    def absurd(self) -> bool:
        return bool(self.lines) and self.lines[-1].absurd

    def walk(self) -> Iterator[Line]:
        for line in self.lines:
            yield line
            for case in line.cases if isinstance(line, Split) else ():
                yield from case.proof.walk()

    def given(self) -> list[int]:
        """The marks that it rests on and doesn't make."""
        needed = dict.fromkeys(mark for end in self.ends for mark in end.supports)
        for line in reversed(self.lines):
            for mark in line.found:
                needed.pop(mark, None)
            needed = dict.fromkeys(line.supports()) | needed
        return [*needed]

    def parts(self) -> list[Part]:
        cited = (duty.part for line in self.walk() for duty in line.duties if duty.origin is None)
        return [*dict.fromkeys(part for part in cited if part is not None)]

    @property
    def size(self) -> int:
        """About how many clauses it takes to say."""
        cases = [case for line in self.lines if isinstance(line, Split) for case in line.cases]
        own = sum((not isinstance(line, Stated)) + len([*Line.supports(line)]) for line in self.lines)
        return own + sum(1 + len(case.claims) + case.proof.size for case in cases)


class Case(NamedTuple):
    claims: list[Claim]
    proof: Proof


@dataclass(eq=False)
class Split(Line):
    """Each case is absurd or shows the marks found. A lone case only supposes the opposite of the mark.

    The cases are the ways in which a duty can hold, given the `verdicts`; or the values left in a `row`.
    """

    verdicts: list[Verdict]
    cases: list[Case]
    row: tuple[int, int] | None

    def supports(self) -> Iterator[int]:
        yield from super().supports()
        for case in self.cases:
            yield from case.proof.given()


@dataclass(eq=False)
class Move:
    """A deduction with its proof; or a supposition, whose `chain` shows that the mark `supposed` is false."""

    technique: Technique
    found: list[int]
    given: list[int]
    proof: Proof
    supposed: int | None = None
    chain: list["Move"] = field(default_factory=list)
