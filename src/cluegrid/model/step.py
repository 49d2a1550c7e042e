"""Marks on the pencil grid, and the steps of reasoning that make them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Technique: TypeAlias = Literal[
    "symmetry",
    "clue",
    "last cell",
    "carry match",
    "carry mismatch",
    "group full",
    "only these left",
    "scale",
    "alternatives",
    "nothing in common",
    "pair",
    "triple",
    "clues together",
    "supposition",
    "option",
]


@dataclass(frozen=True, slots=True)
class Fact:
    """Two values, each as (category, name), belong to the `same` entity or to two.

    A position is ("position", digits).
    """

    a: tuple[str, str]
    b: tuple[str, str]
    same: bool

    def __invert__(self) -> "Fact":
        return Fact(self.a, self.b, not self.same)


@dataclass(frozen=True, slots=True)
class Step:
    """`found` follows from the `clues` (ids), the `given` facts and the one-to-one rule.

    A supposition has `suppose` and its own `steps`, the last of which finds the opposite of a fact
    already known: its `contradicts`. A step in an answer may also rest on what it `assumes`: "premise",
    or an option, by its label.
    """

    technique: Technique
    clues: tuple[str, ...]
    given: tuple[Fact, ...]
    found: tuple[Fact, ...]
    text: str = ""
    suppose: Fact | None = None
    steps: tuple["Step", ...] = ()
    contradicts: Fact | None = None
    assumes: tuple[str, ...] = ()
