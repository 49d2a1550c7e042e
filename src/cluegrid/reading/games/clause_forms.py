"""Puts a clause in the form in which its predicate can be said of one member at a time."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any, cast

from cluegrid.reading.games.builders import links, saying, tested, within
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import ALL, NONE, ONE, SOME, Bounds
from cluegrid.reading.games.meanings import (
    ANYHOW,
    BOUND,
    OUTSIDER,
    Alike,
    Between,
    Clause,
    Does,
    ForEach,
    Joined,
    Kind,
    Link,
    Modal,
    Not,
    Only,
    Order,
    Outdo,
    Predicate,
    Pronoun,
    Several,
    Some,
    Statement,
    Term,
    named_in,
    nodes,
    rewritten,
    sort_of,
)
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.chart import UnclearError


def recast(game: Game, clause: Clause) -> Statement:
    subject, predicate = clause.subject, clause.predicate
    if subject == ANYHOW:
        return _asserted(predicate)
    if subject in (OUTSIDER, Pronoun("it")) or (subject == Pronoun("they") and links(predicate)):
        return _spread(predicate, lambda does: _with_object_first(game, does))
    if isinstance(subject, Some) and subject.article == "only":
        return _spread(predicate, lambda does: _flipped(subject, does))
    if any(isinstance(node, Modal) and node.modality == "could" for node in nodes(predicate)):
        return _permitted(game, clause)
    if isinstance(subject, Some) and subject.article == "pairs":
        return clause
    if (
        isinstance(subject, Some)
        and subject.article == "any"
        and isinstance(predicate, Not)
        and _is_collective(predicate)
        and subject.kind.tests
    ):
        return Clause(
            replace(subject, article="pairs"), predicate.inner
        )  # "red cars are not next to each other"
    if (
        isinstance(subject, Some)
        and subject.bounds == Bounds(2, 2)
        and not subject.kind.tests
        and _is_collective(predicate)
    ):
        pairs = combinations(subject.kind.members, 2)  # "exactly two are in the same group"
        return Joined(tuple(Clause(Several(pair), predicate) for pair in pairs), ONE)
    if isinstance(subject, Some) and subject.bounds == NONE and _is_collective(predicate):
        return ForEach(subject.kind, Not(Clause(BOUND, predicate)))
    if _is_collective(predicate):
        return _spread(predicate, lambda does: _of_them_all(game, subject, does))
    _refuse_dealings(subject, predicate)
    clause = _with_any_settled(clause)
    return _with_a_gap(game, clause) or _with_each_first(clause) or clause


def _asserted(said: Any) -> Statement:
    if isinstance(said, Modal) and said.modality == "could":
        raise UnclearError("unread_relation")
    stated = cast(Statement, said.predicate if isinstance(said, Modal) else said)
    return Not(stated) if isinstance(said, Modal) and said.modality != "must" else stated


def _spread(predicate: Predicate, stated: Callable[[Does], Statement]) -> Statement:
    """A statement with the predicate's own denials and choices."""
    match predicate:
        case Not(inner) | Modal("cannot", inner):
            return Not(_spread(inner, stated))
        case Modal("must", inner):
            return _spread(inner, stated)
        case Modal():
            raise UnclearError("unread_relation")
        case Joined(inners, bounds):
            return Joined(tuple(_spread(inner, stated) for inner in inners), bounds)
    return stated(saying(predicate))


def _with_object_first(game: Game, does: Does) -> Statement:
    """ "She takes Latin on Monday" is said of Latin."""
    links = [part for part in does.parts if isinstance(part, Link)]
    first = next((link for link in links if sort_of(link.term) is game.cast), None)
    first = first or next(
        (link for link in links if sort_of(link.term) is not game.order), links[0] if links else None
    )
    if first is None:
        if len(does.parts) == 1 and isinstance(does.parts[0], Joined | Not):
            return _spread(
                does.parts[0],
                lambda inner: _with_object_first(game, replace(inner, words=does.words + inner.words)),
            )
        raise UnclearError("unread_condition")
    term = (
        replace(first.term, article="a")
        if isinstance(first.term, Some) and first.term.article == "any"
        else first.term
    )
    return Clause(term, replace(does, parts=tuple(part for part in does.parts if part is not first)))


def _flipped(subject: Some, does: Does) -> Statement:
    """ "The only ones who swim are Ann and Bob"."""
    match does:
        case Does((), (Link(term),), ""):
            return Clause(term, Link(subject))
    raise UnclearError("unread_relation")


def _permitted(game: Game, clause: Clause) -> Statement:
    """ "Can" sets a limit only beside a word that limits: "no team can", "can play only X"."""
    plain = rewritten(
        clause.predicate,
        lambda node: node.predicate if isinstance(node, Modal) and node.modality == "could" else None,
    )
    subject = clause.subject
    limits = [
        node
        for node in nodes((subject, plain))
        if isinstance(node, Some | Several | Joined) and node.bounds and node.bounds.low == 0
    ]
    if limits or (isinstance(subject, Some) and subject.article == "pairs"):
        return Clause(subject, plain)

    def at_most(node: Any) -> Some | None:
        named = (
            named_in(Several(node.term.terms) if isinstance(node.term, Several) else node.term)
            if isinstance(node, Only)
            else None
        )
        if not named:
            return None
        sort = named[0].sort
        return Some("count", Kind(sort, tuple(each for each in sort.members if each not in named)), NONE)

    limited = rewritten(Clause(subject, plain), at_most)
    if limited == Clause(subject, plain):
        raise UnclearError("unread_relation")
    return limited


def _is_collective(predicate: Predicate) -> bool:
    match predicate:
        case Not(inner) | Modal(_, inner):
            return _is_collective(inner)
        case Joined(inners):
            return any(map(_is_collective, inners))
        case Does(_, parts, manner):
            return manner in ("together", "respectively", "in turn") or any(map(_is_collective, parts))
        case Link(Some("only")):
            return True
    return isinstance(predicate, Order | Alike) and predicate.ground is None


def _of_them_all(game: Game, subject: Term, does: Does) -> Statement:
    named = named_in(subject)
    terms = (
        [*named]
        if named
        else [*subject.terms]
        if isinstance(subject, Several) and subject.bounds is None
        else []
    )
    parts, plain = does.parts, replace(does, manner="")
    match parts:
        case (Order(0, None, distance),) if isinstance(subject, Member) and distance == ONE and game.order:
            places = pairwise(game.order.members)  # "on two consecutive days"
            return Joined(tuple(Clause(subject, Link(Several(pair))) for pair in places), SOME)
        case (Link(Some("only", kind, size)), *rest) if named and size.allows(len(named)):
            return _sole(game, named, tested(kind, Does(does.words, tuple(rest))) if rest else kind)
    if (
        len(terms) < 2
        and does.manner == "together"
        and any(isinstance(part, Link) and isinstance(part.term, Several) for part in parts)
    ):
        return Clause(subject, plain)
    if len(terms) < 2:
        raise UnclearError("unread_other_side")
    if does.manner == "in turn" and len(parts) == 1 and isinstance(parts[0], Order):
        return Joined(tuple(Clause(b, replace(parts[0], way=1, ground=a)) for a, b in pairwise(terms)))
    if does.manner in ("respectively", "in turn"):
        return _respectively(terms, plain)
    is_placed = any(isinstance(part, Link) and isinstance(part.term, Member) for part in parts)
    if does.manner and game.ties and not (game.selects or is_placed or any(map(_is_collective, parts))):
        parts = (*parts, Alike(None))
    mutual = [part for part in parts if _is_collective(part)]
    own = tuple(part for part in parts if part not in mutual)
    said = [Clause(Several(tuple(terms)), Does(does.words, own))] * bool(own or not mutual)
    return Joined((*said, *(_mutually(terms, part) for part in mutual)))


def _mutually(terms: list[Any], part: Predicate) -> Statement:
    if isinstance(part, Not | Joined | Does):
        return _spread(part, lambda does: Joined(tuple(_mutually(terms, each) for each in does.parts)))
    if isinstance(part, Alike) and (len(terms) == 2 or part.bounds in (SOME, NONE, ALL)):
        pairs = pairwise(terms) if part.bounds == SOME else combinations(terms, 2)
        return Joined(tuple(Clause(a, replace(part, ground=b)) for a, b in pairs))
    if isinstance(part, Order) and not part.way and (len(terms) == 2 or part.distance == ONE):
        block = part.distance if len(terms) == 2 else Bounds(1, len(terms) - 1)
        return Joined(
            tuple(Clause(a, replace(part, ground=b, distance=block)) for a, b in combinations(terms, 2))
        )
    raise UnclearError("unread_other_side")


def _respectively(terms: list[Any], does: Does) -> Statement:
    for part in does.parts:
        if isinstance(part, Link):
            others = part.term.terms if isinstance(part.term, Several) and not part.term.bounds else ()
            if (
                isinstance(part.term, Several)
                and part.term.bounds == ONE
                and len(part.term.terms) == len(terms)
            ):
                shares = [
                    Clause(Several(tuple(terms), ONE), replace(does, parts=(Link(one),)))
                    for one in part.term.terms
                ]
                return Joined((Clause(Several(tuple(terms)), does), *shares))
            if len(others) == len(terms):
                rest = tuple(each for each in does.parts if each is not part)
                return Joined(
                    tuple(
                        Clause(a, replace(does, parts=(Link(b), *rest)))
                        for a, b in zip(terms, others, strict=True)
                    )
                )
    raise UnclearError("unread_other_side")


def _sole(game: Game, named: list[Member], kind: Kind) -> Statement:
    """ "Ann and Bob are the only ones on the team"."""
    if kind.is_other or not kind.tests or any(each not in kind.members for each in named):
        raise UnclearError("unread_relation")
    choices = [node for node in nodes(kind.tests) if isinstance(node, Some) and node.article == "count"]
    if choices:  # "the only one in one of the boxes"
        raise UnclearError("unread_relation")
    others = Kind(kind.sort, tuple(each for each in kind.members if each not in named))
    tests = Joined(kind.tests)
    return Joined((Clause(Several(tuple(named)), tests), Clause(Some("count", others, NONE), tests)))


def _refuse_dealings(subject: Term, predicate: Predicate) -> None:
    """A verb between two of one sort, as in "Ann supervises Bob", is no tie that a game has."""

    def check(does: Does) -> Does:
        for part in does.parts:
            is_named = (
                isinstance(part, Link) and isinstance(part.term, Member | Several) and not part.is_company
            )
            if (
                isinstance(part, Link)
                and is_named
                and does.words
                and sort_of(part.term) is sort_of(subject)
                and not isinstance(subject, Some)
            ):
                raise UnclearError("unread_relation")
        return does

    within(predicate, check)


def _with_a_gap(game: Game, clause: Clause) -> Statement | None:
    """ "Two seats lie between Ann and Bob" is a distance."""
    subject = clause.subject
    if not (isinstance(subject, Some) and subject.article == "count" and game.order):
        return None
    kind, parts = subject.kind, saying(clause.predicate).parts
    is_every_place = kind.sort is game.order or (game.is_entity(kind.sort) and game.is_entity(game.order))
    if (
        len(parts) != 1
        or not isinstance(parts[0], Between)
        or kind.tests
        or kind.subset
        or not is_every_place
    ):
        return None
    distance = Bounds(subject.bounds.low + 1, subject.bounds.high + 1)
    return Clause(parts[0].first, Order(0, parts[0].second, distance))


def _with_each_first(clause: Clause) -> Statement | None:
    """In "two are shown on each day", each day has two of its own."""
    subject = clause.subject
    is_counted = isinstance(subject, Some | Several) and not named_in(subject)
    if not is_counted or (isinstance(subject, Some) and subject.article not in ("count", "a")):
        return None
    each = next((node for node in nodes(clause) if isinstance(node, Some) and node.article == "each"), None)
    if each is None:
        return None
    return ForEach(each.kind, rewritten(clause, lambda node: BOUND if node == each else None))


def _with_any_settled(clause: Clause) -> Clause:
    """To be before any other is to be before them all, unless that is denied; and so is to be unlike any."""
    denials = [
        node for node in nodes(clause) if isinstance(node, Not) or getattr(node, "modality", "") == "cannot"
    ]
    is_denied = bool(denials) or getattr(clause.subject, "bounds", None) == NONE

    def settled(node: Any) -> Any:
        is_total = (
            (isinstance(node, Order) and node.way and not node.distance)
            or isinstance(node, Outdo)
            or (isinstance(node, Alike) and node.bounds == NONE)
        )
        if is_total and isinstance(node.ground, Some) and node.ground.article == "any":
            return replace(node, ground=replace(node.ground, article="every"))
        return None

    return clause if is_denied else rewritten(clause, settled)
