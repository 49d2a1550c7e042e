"""Builders that the rules of any language can name as they are."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from cluegrid.reading.games.game import Game
from cluegrid.reading.games.logic import MANY, NONE, ONE, SOME, Bounds
from cluegrid.reading.games.meanings import (
    BOUND,
    OUTSIDER,
    Alike,
    Article,
    Clause,
    Does,
    ForEach,
    Honest,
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
    Speech,
    Statement,
    Term,
    Words,
    named_in,
    nodes,
    rewritten,
    sort_of,
)
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.rules import Builder
from cluegrid.reading.semantics.parts import Sense


def constant(meaning: object) -> Builder:
    return lambda game, *_: meaning


def exactly(game: Game, count: object) -> Bounds | None:
    return Bounds(count, count) if isinstance(count, int) else None


def bounded(low: int | None, high: int | None) -> Builder:
    """The bounds are offsets from the number."""

    def build(game: Game, count: object) -> Bounds | None:
        if not isinstance(count, int):
            return None
        return Bounds(0 if low is None else count + low, SOME.high if high is None else count + high)

    return build


def from_to(game: Game, low: object, high: object) -> Bounds | None:
    return Bounds(low, high) if isinstance(low, int) and isinstance(high, int) and low < high else None


def tested(kind: Kind, test: Predicate) -> Kind:
    if isinstance(test, Order) and kind.sort.form:
        test = replace(test, sort=kind.sort)
    return replace(kind, tests=(*kind.tests, test))


def restricted(game: Game, kind: Kind, test: Predicate) -> Kind:
    return tested(kind, test)


def common(game: Game, first: Kind, second: Kind) -> Kind | None:
    """ "Experienced geologists", "kinds of trees"."""
    if first.sort is not second.sort:
        return None
    subset = tuple(member for member in second.members if member in first.members)
    whole = first.subset is None and second.subset is None
    return Kind(
        first.sort,
        None if whole else subset,
        first.tests + second.tests,
        first.is_plural or second.is_plural,
        first.is_other,
    )


def holders(game: Game, member: Member, is_plural: bool = False) -> Kind | None:
    """Those who have a value that several may have: "knights", "red trucks"."""
    return (
        Kind(game.cast, tests=(Link(member),), is_plural=is_plural) if game.is_shared(member.sort) else None
    )


def with_article(article: Article) -> Builder:
    return lambda game, kind: Some(article, kind)


def counted(game: Game, bounds: Bounds, kind: Kind) -> Some:
    return Some("count", replace(kind, is_plural=False), bounds)


def so_many_of(game: Game, bounds: Bounds | None, term: Term) -> Term | None:
    """ "Two of the cars", "one of A, B and C"."""
    if isinstance(term, Several) and term.bounds in (None, SOME):
        return replace(term, bounds=bounds)
    if isinstance(term, Some) and term.article in ("every", "each"):
        return term if bounds is None else counted(game, bounds, term.kind)
    return None


def definite(game: Game, kind: Kind) -> Some:
    """ "The day before Ann's" is the very day before."""
    if kind.is_plural:  # "the talks on days 1 and 2" are those on either
        either = rewritten(
            kind.tests,
            lambda node: (
                Link(replace(node.term, bounds=SOME))
                if isinstance(node, Link) and isinstance(node.term, Several) and not node.term.bounds
                else None
            ),
        )
        return Some(
            "every",
            replace(
                kind,
                tests=either
                if game.is_entity(kind.sort) and "flags" not in game.ties.values()
                else kind.tests,
            ),
        )
    tests = [
        replace(test, distance=ONE) if isinstance(test, Order) and test.way and not test.distance else test
        for test in kind.tests
    ]
    return Some("the", replace(kind, tests=tuple(tests)))


def several(bounds: Bounds | None) -> Builder:
    return lambda game, *terms: group_of(terms, bounds)


def group_of(terms: tuple[Term, ...], bounds: Bounds | None) -> Several | None:
    """Only like things are listed together. In "Ann and two others", the others are not Ann."""
    if len({sort_of(term) for term in terms} - {None}) > 1 or any(
        isinstance(term, Some) and term.article == "each" for term in terms[1:]
    ):
        return None
    *firsts, last = terms
    if isinstance(last, Some) and last.kind.is_other and bounds is None:
        subset = tuple(member for member in last.kind.members if member not in firsts)
        last = replace(last, kind=replace(last.kind, subset=subset, is_other=False))
    return Several((*firsts, last), bounds)


def longer(game: Game, first: Term, rest: Several) -> Several | None:
    return group_of((first, *rest.terms), rest.bounds)


def joined(bounds: Bounds | None) -> Builder:
    return lambda game, *inners: Joined(inners, bounds)


def rebound(was: Bounds | None, bounds: Bounds | None) -> Builder:
    """ "Either … or …, but not both"."""
    return lambda game, group: replace(group, bounds=bounds) if group.bounds == was else None


def denied(game: Game, inner: Predicate | Statement) -> Not:
    return Not(inner)


def idle(game: Game, *words: str | Words | None) -> Does:
    return Does(
        tuple(each for word in words if word for each in ((word,) if isinstance(word, str) else word))
    )


def saying(part: Predicate) -> Does:
    return part if isinstance(part, Does) else Does((), (part,))


def followed(game: Game, first: Does, second: Predicate) -> Does | None:
    other = saying(second)
    if first.manner and other.manner and "together" not in (first.manner, other.manner):
        return None
    sorts = [
        [sort_of(part.term) for part in does.parts if isinstance(part, Link) and not part.is_company]
        for does in (first, other)
    ]
    if {*sorts[0]} & {*sorts[1]} - {None}:
        return None  # nothing is second and then first with no "and" between
    if (
        game.order
        and game.order in sorts[1]
        and any(
            isinstance(part, Order) and (part.ground is None or _is_count(second)) for part in first.parts
        )
    ):
        return None  # "on two neighbouring days" is one thing
    is_distance = any(
        isinstance(part, Link)
        and isinstance(part.term, Some)
        and part.term.article == "count"
        and part.term.kind.sort is game.order
        for part in first.parts[-1:]
    )
    if is_distance and isinstance(second, Order):
        return None  # "two places before" is one thing too
    manner = other.manner if first.manner in ("", "together") and other.manner else first.manner
    return Does(first.words + other.words, first.parts + other.parts, manner)


def within(predicate: Predicate, change: Callable[[Does], Predicate | None]) -> Any:
    """With a change made under any denial or modal verb, to each of several predicates."""
    match predicate:
        case Not(inner):
            return (found := within(inner, change)) and Not(found)
        case Modal(modality, inner):
            return (found := within(inner, change)) and Modal(modality, found)
        case Joined(inners, bounds):
            changed = tuple(within(inner, change) for inner in inners)
            return None if None in changed else Joined(changed, bounds)
    return change(saying(predicate))


def led_by(game: Game, part: Predicate, predicate: Predicate) -> Any:
    return within(predicate, lambda does: followed(game, does, part))


def clause(game: Game, subject: Term, predicate: Predicate) -> Clause:
    return Clause(subject, predicate)


def along(game: Game, sense: Sense, distance: Bounds | None = None) -> Order | None:
    return None if sense.dimension == "amount" else Order(game.way(sense), None, distance)


def at_distance(game: Game, distance: Bounds, order: Order) -> Order | None:
    return None if order.distance else replace(order, distance=distance)


def gap_of(between: Bounds) -> Order:
    return Order(0, None, Bounds(between.low + 1, between.high + 1))


def grounded(game: Game, relation: Any, ground: Term) -> Any:
    """A relation, or each of several, with its other side."""
    if isinstance(relation, Joined):
        return replace(relation, inners=tuple(grounded(game, each, ground) for each in relation.inners))
    return replace(relation, ground=ground)


def nth(game: Game, number: object, sense: Sense | None = None, kind: Kind | None = None) -> Term | None:
    """The place so far from the start, or from the end that the sense names; or the one who is there."""
    sort = kind.sort if kind and kind.sort.form else game.order
    if sort is None or not isinstance(number, int) or not 0 < number <= len(sort.members):
        return None
    place = sort.members[-number if sense and game.way(sense) > 0 else number - 1]
    if kind is None or (kind.sort is sort and not kind.tests):
        return place
    is_whole = kind.subset is None and not kind.tests and game.is_entity(sort)
    return place if is_whole else None


def first_few(game: Game, count: object, sense: Sense | None, kind: Kind | None) -> Kind | None:
    places = [nth(game, at + 1, sense, kind) for at in range(count if isinstance(count, int) else 0)]
    subset = tuple(place for place in places if isinstance(place, Member))
    return Kind(subset[0].sort, subset, is_plural=True) if len(subset) == len(places) > 1 else None


def with_parity(game: Game, zone: str, kind: Kind | None) -> Kind | None:
    sort = kind.sort if kind and kind.sort.form else game.order
    if sort is None or zone not in ("odd", "even") or not sort.counts_from_one:
        return None
    return Kind(sort, tuple(sort.members[zone == "even" :: 2]), is_plural=bool(kind and kind.is_plural))


def none_of(game: Game, term: Term) -> Term | None:
    return so_many_of(game, NONE, term)


class Rank(NamedTuple):
    """So far from the start, or from the end that the sense names."""

    number: int
    sense: Sense | None = None


Ranks: TypeAlias = tuple[tuple[Rank, ...], Bounds | None]


def places_at(game: Game, ranks: Ranks, kind: Kind | None = None) -> Term | None:
    places = [nth(game, *rank, kind) for rank in ranks[0]]
    found = tuple(place for place in places if place is not None)
    return None if len(found) < len(places) else found[0] if len(found) == 1 else Several(found, ranks[1])


def all_found(members: list[Member | None], bounds: Bounds | None) -> Several | None:
    found = tuple(member for member in members if member is not None)
    return Several(found, bounds) if len(found) == len(members) > 1 else None


def numbered(game: Game, kind: Kind, number: int) -> Member | None:
    """ "Day 3"."""
    sort = kind.sort
    if sort.counts_from_one or not sort.members[0].forms:
        return sort.numbered(number)
    is_placed = (
        game.order is not None
        and game.order.counts_from_one
        and game.is_entity(sort)
        and game.is_entity(game.order)
    )
    return game.order.numbered(number) if game.order and is_placed and kind.subset is None else None


def bare_number(game: Game, number: int) -> Member | None:
    return game.order.numbered(number) if game.order and game.order.counts_from_one else None


def apposed(game: Game, kind: Kind, term: Term) -> Term | None:
    """ "Dog S", "dogs P and R"."""
    members = [node for node in nodes(term) if isinstance(node, Member)]
    return term if members and all(member in kind.members for member in members) else None


def having(game: Game, member: Term, kind: Kind) -> Kind | None:
    """ "Monday workshops", "Frank's bench"."""
    return None if sort_of(member) is kind.sort else tested(kind, Link(member))


def link(game: Game, term: Term) -> Link:
    return Link(term)


def alike(bounds: Bounds) -> Builder:
    return lambda game, kind=None, ground=None: Alike(
        kind.sort if isinstance(kind, Kind) else None, ground, bounds
    )


def mannered(manner: Any) -> Builder:
    return lambda game: Does(manner=manner)


def modal(game: Game, modality: Any, predicate: Predicate) -> Modal | None:
    return None if isinstance(predicate, Modal) else Modal(modality, predicate)


def negated(game: Game, predicate: Predicate) -> Predicate:
    return Not(predicate)


def times(game: Game, bounds: Bounds) -> Link | None:
    return Link(Some("count", Kind(game.order), bounds)) if game.order else None


def fronted(game: Game, part: Predicate, statement: Statement) -> Statement | None:
    """ "On Monday, …" is said of every clause; "on each day, …" of each day in turn."""
    term = part.term if isinstance(part, Link) else None
    is_each = isinstance(term, Some) and term.article in ("each", "any", "every")
    added = Link(BOUND) if is_each else part

    def change(node: Any) -> Clause | None:
        predicate = led_by(game, added, node.predicate) if isinstance(node, Clause) else None
        return Clause(node.subject, predicate) if predicate else None

    changed = rewritten(statement, change)
    if changed == statement:
        return None
    return ForEach(term.kind, changed) if is_each and isinstance(term, Some) else changed


def with_gap(game: Game, kind: Kind, subject: Term, predicate: Predicate) -> Kind | None:
    """ "The day on which Ann works": the day is such that Ann works on it."""
    test = led_by(game, Link(subject), predicate) if subject != OUTSIDER else predicate
    return tested(kind, test) if test else None


def outnumbered(
    game: Game, sense: Sense, first: Kind, second: Kind, by: Bounds | None = None
) -> Outnumber | None:
    more, fewer = (first, second)[:: sense.sign]
    return Outnumber(more, fewer, by or SOME) if sense.dimension == "amount" else None


def outdoing(game: Game, by: Bounds | None, sense: Sense, kind: Kind, ground: Term) -> Outdo | Order | None:
    if kind.sort.form == "cardinal" and not kind.sort.counts_from_one:  # its members are amounts
        return (
            Order(sense.sign, ground, sort=kind.sort) if sense.dimension == "amount" and by is None else None
        )
    by = by or SOME
    return (
        Outdo(kind, ground, by if sense.sign > 0 else Bounds(-by.high, -by.low))
        if sense.dimension == "amount"
        else None
    )


def spoken(game: Game, speaker: Member, said: Statement) -> Speech:
    return Speech(speaker, said)


def signed(game: Game, said: Statement, speaker: Member) -> Speech:
    return Speech(speaker, said)


def spoken_to(game: Game, speaker: Member, hearer: Member, said: Statement) -> Speech:
    return Speech(speaker, said, hearer)


def honest_if(test: Predicate) -> Builder:
    def build(game: Game, verdict: str) -> Clause | None:
        those = Some("every", Kind(game.cast, tests=(test,)))
        return Clause(those, Honest(verdict == "true")) if game.selects else None

    return build


def are_names(group: Several) -> bool:
    return all(isinstance(term, Member) for term in group.terms)


def is_plural(term: Term) -> bool:
    return (
        (isinstance(term, Several) and term.bounds is None)
        or (isinstance(term, Some) and term.article in ("every", "each"))
        or term == Pronoun("they")
    )


def all_of_them(subject: Term, modality: Any, predicate: Predicate) -> Statement | None:
    """ "Cannot both" denies the whole."""
    if not is_plural(subject):
        return None
    return (
        Not(Clause(subject, predicate))
        if modality == "cannot"
        else Clause(subject, Modal(modality, predicate))
    )


def as_existing(term: Term) -> Term:
    return replace(term, article="a") if isinstance(term, Some) and term.article == "any" else term


def unpermitted(statement: Statement) -> Statement:
    """In "Ann can go only if Bob goes", "can" adds nothing."""
    return rewritten(
        statement,
        lambda node: node.predicate if isinstance(node, Modal) and node.modality == "could" else None,
    )


def measured(game: Game, order: Order | None, measure: object) -> Order | None:
    """Along the sort that the noun names, if that has an order."""
    is_scale = isinstance(measure, Kind) and bool(measure.sort.form)
    return replace(order, sort=measure.sort) if order and isinstance(measure, Kind) and is_scale else order


def denies(term: Term) -> bool:
    return isinstance(term, Some | Several) and term.bounds == NONE


def among_so_many(game: Game, some: int, count: int, kind: Kind) -> Predicate | None:
    """ "Are two of three who swim" also says that three swim."""
    total = Clause(counted(game, Bounds(count, count), kind), Joined(()))
    return Joined((Link(Some("a", kind)), total)) if kind.tests and some < count else None


def only_so(game: Game, does: Does) -> Does | None:
    """ "Will only fly in plane 1"."""
    match does.parts:
        case (Link(Member() | Several() as term),):
            return replace(does, parts=(Link(Only(term)),))
    return None


LAST = Sense("order", 1)


def limited(game: Game, limit: str | None, bounds: Bounds) -> Bounds:
    return Bounds(bounds.low) if limit == "least" else Bounds(0, bounds.high) if limit == "most" else bounds


def with_limit(game: Game, limit: str, predicate: Predicate) -> Predicate | None:
    """The word that limits stands before the verb, and the number after it."""
    counts = [
        node
        for node in nodes(predicate)
        if isinstance(node, Some | Several) and node.bounds and node.bounds.high < MANY
    ]
    if counts and (bounds := counts[0].bounds):
        changed = replace(counts[0], bounds=limited(game, limit, bounds))
        return rewritten(predicate, lambda node: changed if node is counts[0] else None)
    if limit == "exactly" and any(isinstance(node, Order) for node in nodes(predicate)):
        return directly(game, predicate)
    return within(predicate, lambda does: only_so(game, does)) if limit == "exactly" else None


def directly(game: Game, predicate: Predicate) -> Predicate | None:
    changed = rewritten(
        predicate, lambda node: replace(node, distance=ONE) if isinstance(node, Order) and node.way else None
    )
    return changed if any(isinstance(node, Order) and node.way for node in nodes(changed)) else None


def with_other(game: Game, other: Term, predicate: Predicate) -> Predicate | None:
    """ "With Ann" comes first, and what is shared with her later."""

    def filled(node: Any) -> Any:
        if isinstance(node, Does) and node.manner == "together" and game.ties:
            return Does(node.words, (*node.parts, Link(other, True)))
        return (
            replace(node, ground=other) if isinstance(node, Order | Alike) and node.ground is None else None
        )

    changed = rewritten(predicate, filled)
    return None if changed == predicate else changed


def ordered(game: Game, sense: Sense, ground: Term) -> Order | None:
    return (order := along(game, sense)) and replace(order, ground=ground)


def only(game: Game, term: Term) -> Only | None:
    return Only(term) if isinstance(term, Member | Several) else None


def links(predicate: Predicate) -> bool:
    return any(isinstance(node, Link) for node in nodes(predicate))


def is_exclusive(statement: Statement) -> bool:
    return any(isinstance(node, Joined) and node.bounds == ONE for node in nodes(statement))


def fact(game: Game, topic: Words | None, predicate: Predicate) -> Clause | None:
    """Where nobody is named, the words of a clause name one fact."""
    about = within(predicate, lambda does: _about(topic or (), does)) if game.is_bare else None
    return about and Clause(game.cast.members[0], about)


def _about(topic: Words, does: Does) -> Predicate | None:
    match does:
        case Does(words, (), ""):
            return Does(topic + words) if len(topic + words) > 1 else None
        case Does((), (Not(Does() as inner),), ""):
            return (found := _about(topic, inner)) and Not(found)
    return None


def with_one_first(game: Game, first: Statement, one: Member, sense: Sense) -> Statement | None:
    """ "Ann and Bob are on neighbouring floors, with Ann on the lower floor"."""
    pair = named_in(first.subject) if isinstance(first, Clause) else None
    others = [each for each in pair or () if each is not one]
    order = ordered(game, sense, others[0]) if pair and len(pair) == 2 and len(others) == 1 else None
    return Joined((first, Clause(one, order))) if order else None


def by_its_measure(game: Game, sense: Sense) -> Sense | None:
    """ "Greater" and "higher" are said of whatever the order measures."""
    measured = [dimension for dimension in game.ways if dimension != "level"] or [*game.ways]
    is_vague = sense.dimension == "amount" or (sense.dimension == "level" and "level" not in game.ways)
    return Sense(measured[0], sense.sign) if is_vague and len(measured) == 1 else None


def _is_count(part: Predicate) -> bool:
    return isinstance(part, Link) and isinstance(part.term, Some) and part.term.article == "count"
