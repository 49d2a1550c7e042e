"""An option that sets out an order, an assignment or a list, as a clue."""

from dataclasses import replace
from itertools import pairwise, product

from cluegrid.reading.games.asks import Entry, Plan
from cluegrid.reading.games.grounder import Grounder
from cluegrid.reading.games.logic import SOME, Truth, every, negation, some
from cluegrid.reading.games.meanings import Clause, Does, Link
from cluegrid.reading.games.sorts import Member
from cluegrid.reading.parsing.chart import UnclearError


def listed(plan: Plan, members: tuple[Member, ...], grounder: Grounder) -> Truth:
    game, sort = grounder.game, members[0].sort
    if plan.slots:
        if len(plan.slots) != len(members):
            raise UnclearError("unread_layout")
        return every(
            grounder.sentence(Clause(slot, Link(member)))
            for slot, member in zip(plan.slots, members, strict=True)
        )
    if plan.holder is not None and plan.holder is not sort:
        return some(
            _just(members, {member: game.link(one, member) for member in sort.members}, plan)
            for one in plan.holder.members
        )
    if plan.kind is not None and plan.way and game.order:
        return every(
            (
                listed(replace(plan, way=0), members, grounder),
                *(game.apart(b, a, plan.way, SOME, game.order) for a, b in pairwise(members)),
            )
        )
    if plan.kind is not None:
        if sort is not plan.kind.sort or plan.way or not plan.kind.tests:
            raise UnclearError("unread_layout")
        guards = grounder.guards(plan.kind)
        return _just(members, {member: guards.get(member, False) for member in sort.members}, plan)
    order = game.order
    if (
        order
        and order is not sort
        and len(members) == len(order.members)
        and (plan.way or len(members) == len(game.cast.members))
    ):
        places = order.members[:: plan.way or 1]
        return every(game.link(member, place) for member, place in zip(members, places, strict=True))
    if order and game.minor and plan.way and len(members) == len(order.members) * len(game.minor.members):
        slots = [*product(order.members, game.minor.members)][:: plan.way]
        return every(
            game.link(member, each) for member, slot in zip(members, slots, strict=True) for each in slot
        )
    is_chosen = game.selects or [*game.ties.values()] == ["optional"]
    if plan.way or sort is not game.cast or not is_chosen:
        raise UnclearError("unread_layout")
    return _just(
        members, {member: grounder.sentence(Clause(member, Does())) for member in sort.members}, plan
    )


def _just(members: tuple[Member, ...], fits: dict[Member, Truth], plan: Plan) -> Truth:
    return every(
        fit if member in members else plan.is_partial or negation(fit) for member, fit in fits.items()
    )


def assigned(plan: Plan, entries: tuple[Entry, ...], grounder: Grounder) -> Truth:
    game = grounder.game
    sorts = {member.sort for each in entries for member in each.members}
    keys = {each.key.sort for each in entries}
    is_also_ordered = game.order not in (None, *sorts, *keys) and (
        plan.way or any(len(each.members) > 1 for each in entries)
    )
    if (
        len(sorts) != 1
        or len(keys) != 1
        or is_also_ordered
        or len({each.key for each in entries}) < len(entries)
    ):
        raise UnclearError("unread_layout")
    (sort,) = sorts
    among = plan.kind.members if plan.kind and plan.kind.sort is sort else sort.members
    if plan.kind and plan.kind.tests:
        raise UnclearError("unread_layout")
    return every(
        _just(each.members, {member: game.link(each.key, member) for member in among}, plan)
        for each in entries
    )


def in_columns(plan: Plan, columns: tuple[tuple[Member, ...], ...], grounder: Grounder) -> Truth:
    """Under the headings that end the question."""
    keys = [slot for slot in plan.slots if isinstance(slot, Member)]
    if len(keys) != len(columns):
        raise UnclearError("unread_layout")
    return assigned(replace(plan, slots=()), tuple(map(Entry, keys, columns)), grounder)
