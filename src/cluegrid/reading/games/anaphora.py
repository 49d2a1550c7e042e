"""Joins statements, and settles the pronouns and ellipses of the later one."""

from dataclasses import replace
from typing import Any

from cluegrid.reading.games.builders import tested
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import ONE, SOME, Bounds
from cluegrid.reading.games.meanings import (
    BOUND,
    ME,
    OUTSIDER,
    YOU,
    Clause,
    Ditto,
    ForEach,
    If,
    Joined,
    Link,
    Modal,
    Not,
    Predicate,
    Pronoun,
    Several,
    Some,
    Statement,
    Term,
    nodes,
    rewritten,
    sort_of,
)
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.rules import Builder


def after(first: Statement, second: Statement) -> Statement:
    """The second, with its pronouns pointing into the first."""
    if not any(isinstance(node, Pronoun | Ditto) for node in nodes(second)):
        return second
    clauses = [node for node in nodes(first) if isinstance(node, Clause)]
    if not clauses:
        return second
    subject = clauses[-1].subject
    named = [*dict.fromkeys(node for node in nodes(first) if isinstance(node, Member))]

    def meant(node: Any) -> Term | Predicate | Clause | None:
        if isinstance(node, Ditto):
            return _affirmed(clauses[-1].predicate)
        if isinstance(node, Clause) and node.subject == OUTSIDER and _goes_on_with(subject, node):
            return Clause(subject, rewritten(node.predicate, meant))
        if not isinstance(node, Pronoun):
            return None
        if node.role == "it":
            is_one = isinstance(subject, Member | Pronoun) or _is_definite(subject)
            return (
                named[0]
                if subject == OUTSIDER and len(named) == 1 and node.sort
                else subject
                if is_one
                else None
            )
        if node.role == "that":
            fitting = [member for member in named if member.sort is node.sort]
            return fitting[0] if len(fitting) == 1 else None
        if subject == node:
            return None
        them = tuple(member for member in named if member.sort is named[0].sort)
        return Several(them, node.bounds) if node.role == "they" and len(them) > 1 else None

    return rewritten(second, meant)


def _goes_on_with(subject: Term, clause: Clause) -> bool:
    """A clause with no subject has the one before, unless it names another of that sort."""
    objects = [sort_of(node.term) for node in nodes(clause.predicate) if isinstance(node, Link)]
    if subject in (ME, YOU):
        return all(sort is not None and sort.form for sort in objects)
    return subject != OUTSIDER and not isinstance(subject, Some) and sort_of(subject) not in objects


def _is_definite(term: Term) -> bool:
    return isinstance(term, Some) and term.article == "the"


def _affirmed(predicate: Predicate) -> Predicate:
    if isinstance(predicate, Modal):
        return _affirmed(predicate.predicate)
    return _affirmed(predicate.inner) if isinstance(predicate, Not) else predicate


def linked(bounds: Bounds | None) -> Builder:
    def build(game: Game, first: Statement, second: Statement) -> Joined:
        if (
            bounds is None
            and isinstance(first, Clause)
            and isinstance(first.subject, Some)
            and first.subject.bounds == ONE
        ):
            that = Pronoun("that", first.subject.kind.sort)
            one = Some("the", tested(first.subject.kind, first.predicate))
            second = rewritten(second, lambda node: one if node == that else None)
        is_run = isinstance(first, Joined) and first.bounds == bounds and bounds in (None, SOME)
        return Joined(
            (*(first.inners if isinstance(first, Joined) and is_run else (first,)), after(first, second)),
            bounds,
        )

    return build


both, either = linked(None), linked(SOME)


def conditional(game: Game, condition: Statement, consequence: Statement) -> Statement:
    """In "if a team has Ann, it has Bob", the team is any team."""
    consequence = after(condition, consequence)
    for pronoun in (
        node for node in nodes(consequence) if isinstance(node, Pronoun) and node.role in ("it", "that")
    ):
        for term in nodes(condition):
            if (
                isinstance(term, Some)
                and term.article in ("a", "any")
                and pronoun.sort in (None, sort_of(term))
            ):
                meant = (term, pronoun, Pronoun("it"), Pronoun("that", term.kind.sort))
                body = rewritten(If(condition, consequence), _bound_for(meant))
                return ForEach(term.kind, body)
    return If(condition, consequence)


def _bound_for(terms: tuple[Term, ...]) -> Any:
    return lambda node: BOUND if node in terms else None


def provided(game: Game, consequence: Statement, condition: Statement) -> Statement:
    return If(after(consequence, condition), consequence)


def unless(game: Game, claim: Statement, escape: Statement) -> Statement:
    """The claim may speak of "a given week", to which the escape points back."""
    if any(isinstance(node, Pronoun) and node.role == "that" for node in nodes(after(claim, escape))):
        return conditional(game, Not(claim), escape)
    return Joined((claim, after(claim, escape)), SOME)


def needing(game: Game, condition: Statement, claim: Statement) -> Statement:
    """ "Only if …, then …"."""
    return If(after(condition, claim), condition)


def equivalent(game: Game, first: Statement, second: Statement) -> Statement:
    return If(first, after(first, second), is_mutual=True)


def otherwise(game: Game, first: Statement, alternative: Statement) -> Statement | None:
    if not isinstance(first, If) or first.is_mutual:
        return None
    return Joined(
        (first, replace(first, condition=Not(first.condition), consequence=after(first, alternative)))
    )
