"""Turns a statement into a clue, by trying each member in turn wherever it says "some" or "every"."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

from cluegrid.reading.games.builders import saying, tested
from cluegrid.reading.games.clause_forms import recast
from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import (
    NONE,
    ONE,
    SOME,
    Bounds,
    Truth,
    equivalence,
    every,
    implication,
    negation,
    outnumbering,
    so_many,
    some,
)
from cluegrid.reading.games.meanings import (
    BOUND,
    Alike,
    Between,
    Clause,
    Does,
    ForEach,
    Honest,
    If,
    Joined,
    Kind,
    Link,
    Modal,
    Not,
    Only,
    Order,
    Outdo,
    Outnumber,
    Predicate,
    Pronoun,
    Several,
    Some,
    Statement,
    Tally,
    Term,
    named_in,
    nodes,
    rewritten,
    sort_of,
)
from cluegrid.reading.games.properties import Properties
from cluegrid.reading.games.sorts import Member, Sort
from cluegrid.reading.games.witnesses import Witnesses
from cluegrid.reading.parsing.chart import UnclearError

Test = Callable[[Member], Truth]
_MOST_STEPS = 20_000  # for one sentence, since nested quantifiers multiply


class Grounder:
    def __init__(self, game: Game, properties: Properties) -> None:
        self.game = game
        self.properties = properties
        self.witnesses = Witnesses(game, self.statement)
        self.subject: Member | None = None
        self.is_restrictive = False
        self.named: list[Member] = []  # in the sentence, which "others" are not
        self.steps = 0

    def sentence(self, statement: Statement) -> Truth:
        self.steps, self.subject, self.is_restrictive = 0, None, False
        self.named = [node for node in nodes(statement) if isinstance(node, Member)]
        return self.statement(statement)

    def statement(self, statement: Statement) -> Truth:
        match statement:
            case Clause():
                plain = recast(self.game, statement)
                return self._clause(statement) if plain == statement else self.statement(plain)
            case Not(inner):
                return negation(self.statement(inner))
            case Joined(inners, bounds):
                return _counted(bounds, [*map(self.statement, inners)])
            case If(condition, consequence, is_mutual):
                join = equivalence if is_mutual else implication
                return join(self.statement(condition), self.statement(consequence))
            case ForEach(kind, body):
                return self.term(Some("every", kind), lambda one: self.statement(_with(body, BOUND, one)))
            case Outnumber(more, fewer, by, times):
                return outnumbering([*self.guards(more).values()], [*self.guards(fewer).values()] * times, by)
        assert isinstance(statement, Tally)
        return self.witnesses.tally(statement)

    def _clause(self, clause: Clause) -> Truth:
        subject, predicate = clause.subject, clause.predicate
        compared = [node.sort for node in nodes(predicate) if isinstance(node, Alike | Order)]
        subject = self._plain(subject, compared[0] or self.game.order) if compared else subject
        if isinstance(subject, Some) and subject.article == "pairs":
            guards = self.guards(subject.kind)
            return every(
                negation(every((guards[a], guards[b], self.statement(Clause(Several((a, b)), predicate)))))
                for a, b in combinations(guards, 2)
            )

        def test(member: Member) -> Truth:
            outer, self.subject = self.subject, member
            said = self.predicate(predicate, member)
            self.subject = outer
            return said

        is_any = isinstance(subject, Some) and subject.article == "any"
        return self.term(
            replace(subject, article="every") if isinstance(subject, Some) and is_any else subject, test
        )

    def guards(self, kind: Kind) -> dict[Member, Truth]:
        """For each member, whether it is of the kind."""
        apart = [self.subject] if self.subject and self.subject.sort is kind.sort else self.named
        if kind.is_other and not any(member.sort is kind.sort for member in apart):
            raise UnclearError("unread_pronoun")
        return {
            member: self._fits(kind, member)
            for member in kind.members
            if not (kind.is_other and member in apart)
        }

    def _fits(self, kind: Kind, member: Member) -> Truth:
        outer, self.is_restrictive = self.is_restrictive, True
        fits = every(self.predicate(test, member) for test in kind.tests)
        self.is_restrictive = outer
        return fits

    def term(self, term: Term, test: Test) -> Truth:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise UnclearError("unread_too_long")
        match self._plain(term):
            case Member() as member:
                return test(member)
            case Several(terms, bounds):
                return _counted(bounds, [self.term(each, test) for each in terms])
            case Only(inner):
                return self._only(inner, test)
            case Some(article, kind, bounds) if article not in ("pairs", "only"):
                fitting = [
                    (guard, member) for member, guard in self.guards(kind).items() if guard is not False
                ]
                if article in ("every", "each"):
                    return every(implication(guard, test(member)) for guard, member in fitting)
                if article == "the" and not kind.tests and len(fitting) > 1:
                    raise UnclearError("unread_pronoun")
                return so_many(bounds, (every((guard, test(member))) for guard, member in fitting))
            case Pronoun("it") if self.subject is not None:
                return test(self.subject)
        raise UnclearError("unread_pronoun")

    def _only(self, term: Term, test: Test) -> Truth:
        named, sort = named_in(term), sort_of(term)
        if isinstance(term, Several) and term.bounds == SOME:
            named = named_in(Several(term.terms))
        if named is None or sort is None:
            raise UnclearError("unread_relation")
        return every(
            (self.term(term, test), *(negation(test(each)) for each in sort.members if each not in named))
        )

    def _plain(self, term: Term, sort: Sort | None = None) -> Term:
        """ "Ann's seat" is as good as Ann, where each has their own, or seats are compared."""
        match term:
            case Some("the", Kind(own, None, (test,))) if self.game.is_entity(own) or own is sort:
                match saying(test):
                    case Does(_, (Link(Member() as other),), "") if self.game.is_entity(other.sort):
                        return other
        return term

    def predicate(self, predicate: Predicate | Clause, member: Member) -> Truth:
        game = self.game
        match predicate:
            case Does():
                return self._does(predicate, member)
            case Link(term, is_company):
                if is_company and sort_of(term) is member.sort:
                    return self.predicate(Alike(None, term), member)
                return self._link(member, term)
            case Not(inner) | Modal("cannot", inner):
                return negation(self.predicate(inner, member))
            case Modal("must", inner):
                return self.predicate(inner, member)
            case Joined(inners, bounds):
                return _counted(bounds, [self.predicate(inner, member) for inner in inners])
            case Order(way, ground, distance, None) if ground is not None and game.minor and game.order:
                return self.term(ground, lambda other: self._in_time(member, other, way, distance))
            case Order(way, ground, distance, own) if ground is not None and (sort := own or game.order):
                return self.term(
                    self._plain(ground, sort),
                    lambda other: game.apart(member, other, way, distance or SOME, sort),
                )
            case Between(first, second, is_direct):
                distance = ONE if is_direct or game.is_round else SOME
                ways = [
                    Joined((Order(way, first, distance), Order(-way, second, distance))) for way in (1, -1)
                ]
                return some(self.predicate(each, member) for each in ways)
            case Alike(_, ground) if ground is not None:
                return self.term(
                    self._plain(ground, predicate.sort), lambda other: self._alike(member, other, predicate)
                )
            case Outdo(kind, ground, by):
                return self.term(
                    ground,
                    lambda other: outnumbering(self._links(member, kind), self._links(other, kind), by),
                )
            case Clause():
                return self.statement(predicate)
            case Honest(is_true):
                return self.witnesses.honest(member, is_true)
        raise UnclearError("unread_relation")

    def _in_time(self, a: Member, b: Member, way: int, distance: Bounds | None) -> Truth:
        """On another day that way, or on the same day at a time that way."""
        game, days, times = self.game, self.game.order, self.game.minor
        assert days is not None and times is not None
        if distance or not way:
            raise UnclearError("unread_which_scale")
        if {a.sort, b.sort} & {days, times}:
            return game.apart(a, b, way, SOME, days if days in (a.sort, b.sort) else times)
        within = every((game.alike(a, b, days, SOME), game.apart(a, b, way, SOME, times)))
        return some((game.apart(a, b, way, SOME, days), within))

    def _links(self, member: Member, kind: Kind) -> list[Truth]:
        return [every((guard, self.game.link(member, other))) for other, guard in self.guards(kind).items()]

    def _link(self, member: Member, term: Term) -> Truth:
        game = self.game
        if term == Pronoun("it") and member is self.subject:
            raise UnclearError("unread_pronoun")
        if isinstance(term, Some) and term.article == "count":
            kind = term.kind
            is_dealing = kind.sort is member.sort and not (
                kind.tests or kind.subset
            )  # "Ann supervises two employees"
            is_distance = kind.sort in (member.sort, game.order) and any(
                isinstance(test, Order) for test in kind.tests
            )
            if is_dealing or (
                is_distance and game.is_entity(member.sort) and game.ties.get(kind.sort) != "flags"
            ):
                raise UnclearError("unread_relation")
        if isinstance(term, Some) and term.bounds == SOME and term.article in ("a", "the", "any", "count"):
            kind = term.kind
            is_placed = (
                kind.sort is game.order
                and game.is_shared(kind.sort)
                and all(isinstance(test, Order) for test in kind.tests)
            )
            is_itself = game.is_entity(member.sort) and (game.is_entity(kind.sort) or is_placed)
            if is_itself and kind.tests and kind.subset is None and not kind.is_other:
                return self._fits(kind, member)
            if not (kind.tests or kind.subset or kind.is_other) and term.article != "the":
                return game.has_some(member, kind.sort)
        return self.term(term, lambda other: game.link(member, other))

    def _does(self, does: Does, member: Member) -> Truth:
        game, parts = self.game, does.parts
        if does.manner == "alone":
            others = Some("count", Kind(member.sort, is_other=True), NONE)
            return every(
                (
                    self.predicate(Alike(None, others), member),
                    *(self.predicate(part, member) for part in parts),
                )
            )
        if does.manner:
            raise UnclearError("unread_other_side")
        if not parts:
            return self.properties.held(member, does.words, self.is_restrictive)
        if len(parts) > 1 and not game.is_entity(member.sort):  # it is one of the cast that has them all
            holders = tested(Kind(game.cast), Link(member))
            first, rest = parts[0], Does(does.words, parts[1:])
            if isinstance(first, Link) and isinstance(first.term, Some) and first.term.kind.sort is game.cast:
                return self._link(member, replace(first.term, kind=tested(first.term.kind, rest)))
            if isinstance(first, Link) and sort_of(first.term) is game.cast:
                return self.term(
                    first.term, lambda one: every((game.link(one, member), self.predicate(rest, one)))
                )
            return self.term(Some("a", holders), lambda one: self.predicate(does, one))
        return every(self.predicate(part, member) for part in parts)

    def _alike(self, a: Member, b: Member, alike: Alike) -> Truth:
        game = self.game
        others = [
            sort
            for sort in (game.cast, *game.ties)
            if sort is not a.sort and not (game.is_entity(sort) and game.is_entity(a.sort))
        ]
        sort = alike.sort or (others[0] if len(others) == 1 else None)
        if sort is not None:
            different = alike.bounds == NONE and game.ties.get(sort) == "optional"
            placed = [game.has_some(each, sort) for each in (a, b) if different]
            return every((*placed, game.alike(a, b, sort, alike.bounds)))
        if others or not game.selects:
            raise UnclearError("unread_which_scale")
        return so_many(
            alike.bounds, [equivalence(*(self.properties.held(each, alike.words, False) for each in (a, b)))]
        )


def _counted(bounds: Bounds | None, truths: list[Truth]) -> Truth:
    return every(truths) if bounds is None else so_many(bounds, truths)


def _with(node: Any, pronoun: Pronoun, member: Member) -> Any:
    return (
        rewritten(node, lambda each: member if each == pronoun else None) if pronoun in nodes(node) else node
    )
