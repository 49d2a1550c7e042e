"""What a game's questions mean, in any language."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, cast

from cluegrid.reading.games.game import Game
from cluegrid.reading.games.meanings import (
    Does,
    Joined,
    Kind,
    Modal,
    Modality,
    Predicate,
    Pronoun,
    Several,
    Statement,
    Term,
    nodes,
    rewritten,
)
from cluegrid.reading.games.sorts import Member, Sort
from cluegrid.reading.parsing.rules import Builder
from cluegrid.reading.semantics.parts import Sense


@dataclass(frozen=True, slots=True)
class Choice:
    """Which option, each a statement, must, could or cannot hold; or which alone does not."""

    modality: Modality
    is_excepted: bool = False


@dataclass(frozen=True, slots=True)
class Blank:
    """Each option fills the gap in a statement, whose modal verb says what is asked."""

    statement: Statement
    is_excepted: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """Each option is an order or an assignment: of the `slots` in turn, or of all of a `kind`."""

    modality: Modality = "could"
    is_excepted: bool = False
    way: int = 0  # 1 if it is in order, -1 if from the last
    is_partial: bool = False
    slots: tuple[Term, ...] = ()
    kind: Kind | None = None
    holder: Sort | None = None  # it lists all that some one of these has


@dataclass(frozen=True, slots=True)
class Survey:
    """All of a kind, whose test has a modal verb: the list, their number, or the first or last of them."""

    kind: Kind
    wanted: Literal["list", "count", "first", "last"] = "list"


@dataclass(frozen=True, slots=True)
class Extreme:
    """How many are of a kind in one solution: at most, at least, or always."""

    kind: Kind
    mode: Literal["max", "min", "count"]


@dataclass(frozen=True, slots=True)
class Settling:
    """Which option leaves one solution; or how many solutions, or settled places, there are."""

    counted: Literal["", "solutions", "cast"] = ""


@dataclass(frozen=True, slots=True)
class Swap:
    """Which option could stand in for a condition."""

    statement: Statement


@dataclass(frozen=True, slots=True)
class Table:
    """It asks for the whole solution."""


Ask: TypeAlias = Choice | Blank | Plan | Survey | Extreme | Settling | Swap | Table


@dataclass(frozen=True, slots=True)
class Asking:
    ask: Ask
    premise: Statement | None = None
    dropped: Statement | None = None  # a condition that no longer holds


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of an assignment: "Monday: Ann, Bob"."""

    key: Member
    members: tuple[Member, ...]


_OPPOSITES: dict[Modality, Choice] = {
    "must": Choice("cannot"),
    "could": Choice("must", True),
    "cannot": Choice("must"),
}


def choice(game: Game, modality: Modality, verdict: str | None = None) -> Choice:
    return _OPPOSITES[modality] if verdict == "false" else Choice(modality)


def excepted(game: Game, ask: Ask) -> Ask | None:
    if ask == Choice("cannot"):
        return Choice("could")
    return replace(ask, is_excepted=not ask.is_excepted) if isinstance(ask, Choice | Blank | Plan) else None


def blank(game: Game, statement: Statement) -> Blank | None:
    gaps = {node for node in nodes(statement) if isinstance(node, Pronoun) and node.role == "blank"}
    return Blank(statement) if len(gaps) == 1 else None


def gap_for(game: Game, kind: Kind | None = None) -> Pronoun | None:
    return None if kind and kind.tests else Pronoun("blank", kind.sort if kind else None)


def supposing(game: Game, premise: Statement, asking: Asking) -> Asking:
    return replace(asking, premise=premise if asking.premise is None else Joined((premise, asking.premise)))


def entry(game: Game, key: Member, members: tuple[Member, ...] | None) -> tuple[Entry, ...] | None:
    return None if members and members[0].sort is key.sort else (Entry(key, members or ()),)


def one_more(game: Game, members: tuple[Member, ...], member: Member) -> tuple[Member, ...] | None:
    return (*members, member) if member.sort is members[0].sort else None


def way_from(game: Game, end: Term) -> int | None:
    if not (isinstance(end, Member) and end.sort is game.order):
        return None
    return 1 if end.index == 0 else -1 if end is end.sort.members[-1] else None


def _has_modal(kind: Kind) -> bool:
    return any(isinstance(node, Modal) for node in nodes(kind.tests))


def roster(game: Game, plan: Plan, kind: Kind) -> Plan | None:
    return replace(plan, kind=kind) if (kind.tests or kind.subset) and not _has_modal(kind) else None


def in_turn(game: Game, plan: Plan, slots: Term) -> Plan | None:
    return replace(plan, slots=slots.terms) if isinstance(slots, Several) and slots.bounds is None else None


def acceptable(game: Game, plan: Plan) -> Plan:
    return replace(plan, modality="must") if plan.kind else plan


def survey(wanted: Literal["list", "count"]) -> Builder:
    return lambda game, kind: Survey(kind, wanted) if _has_modal(kind) else None


def how_many(kind: Kind) -> Survey | Extreme:
    is_possible = any(isinstance(node, Modal) and node.modality != "must" for node in nodes(kind.tests))
    return Survey(kind, "count") if is_possible else Extreme(kind, "count")


def furthest(game: Game, sense: Sense, kind: Kind) -> Survey | None:
    """ "The earliest day on which Ann could work"."""
    if (
        game.order is None
        or not _has_modal(kind)
        or not (kind.sort is game.order or game.is_entity(kind.sort))
    ):
        return None
    return Survey(replace(kind, sort=game.order), "last" if game.way(sense) > 0 else "first")


def cued(game: Game, cues: frozenset[str]) -> Choice | None:
    """From the words of a question that say what is asked, in any order."""
    modalities: list[Modality] = [each for each in ("could", "cannot") if each in cues]
    if cues == {"plain"} or len(modalities) > 1 or {"true", "false"} <= cues:
        return None
    if "unproved" in cues or {"cannot", "must"} <= cues:
        return Choice("must", True) if cues.isdisjoint(("false", "except", "could")) else None
    asked = choice(game, modalities[0] if modalities else "must", "false" if "false" in cues else None)
    return cast(Choice, excepted(game, asked)) if "except" in cues else asked


def apart(predicate: Predicate) -> Predicate:
    """To ask how many do something together is to ask how many do it."""
    return rewritten(predicate, lambda node: replace(node, manner="") if isinstance(node, Does) else None)
