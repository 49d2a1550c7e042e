"""Decides a game's model from what its setting says: who the cast are, and how each sort is tied to them."""

from dataclasses import dataclass, field
from functools import reduce

from cluegrid.language.messages import say
from cluegrid.reading.games.game import Game, Tie
from cluegrid.reading.games.logic import ANY, ONE, Bounds
from cluegrid.reading.games.meanings import Clause, Does, Joined, Kind, Link, Some, Statement
from cluegrid.reading.games.quotas import Quota, Scan
from cluegrid.reading.games.sorts import Sort, numbered_sort
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.parsing.lattice import Lexicon
from cluegrid.reading.semantics.parts import Sense

_AT_MOST_ONE = Bounds(0, 1)


@dataclass
class Modelling:
    """`told` is the folded text. What had to be taken for granted ends up in `defaults`."""

    game: Game
    lexicon: Lexicon
    scans: list[Scan]
    told: str
    comparisons: list[Sense]
    defaults: list[Quota] = field(default_factory=list)
    guessed: list[str] = field(default_factory=list)  # sorts whose members were taken not to be shared

    def __post_init__(self) -> None:
        self.quotas = [quota for scan in self.scans for quota in scan.quotas]
        self.is_single_file = any(scan.is_single_file and not scan.is_distinct for scan in self.scans)

    def settle(self, is_ordered: bool) -> None:
        game = self.game
        size = len(game.cast.members)
        idle = [
            Quota(None, Kind(game.cast), bounds)
            for bounds in (ANY, *[ONE] * (is_ordered or len(game.sorts) > 1))
        ]
        for quotas in (
            self.quotas,
            *(scan.quotas for scan in self.scans),
        ):  # "one speech from each" chooses nobody
            quotas[:] = [quota for quota in quotas if quota not in idle]
        total = self._bounds(None, game.cast)
        game.selects = any(quota.each is None and not (quota.of and quota.of.tests) for quota in self.quotas)
        if not (game.selects or is_ordered) and len(game.sorts) == 1 and self.lexicon.says("sole", self.told):
            self.defaults.append(Quota(None, Kind(game.cast), ONE))
        if game.order is None and is_ordered:
            is_cut = total is not None and total.low == total.high
            game.order = numbered_sort(
                say(game.vocabulary.code, "implied_order"), total.low if total and is_cut else size, True
            )
            game.sorts.append(game.order)
            if game.selects and not is_cut:
                raise UnclearError("unread_setting")
        for sort in game.sorts:
            if sort is not game.cast:
                game.ties[sort] = self._tie(sort)
        game.selects = (game.selects or not game.ties) and not {"optional", "flags"} & {*game.ties.values()}
        timed = [sort for sort in game.ties if sort.form in ("daytime", "clock") and sort is not game.order]
        game.minor = timed[0] if timed else None
        self._settle_ways()

    def _bounds(self, each: Sort | None, of: Sort) -> Bounds | None:
        found = [
            quota.bounds
            for quota in self.quotas
            if _whole(quota.of, self.game.order) is of
            and (
                quota.each is None
                if each is None
                else quota.each is not None and _whole(quota.each, None) is each
            )
        ]
        return reduce(Bounds.meet, found) if found else None

    def cast(self) -> Sort:
        """Those who each have one of something come before those who are shared out."""
        sorts = [
            sort for sort in self.game.sorts if not any(kind.sort is sort for kind in self.game.behaviours)
        ]

        def merit(sort: Sort) -> tuple[int, bool, bool]:
            others = [other for other in sorts if other is not sort]
            owning = sum(
                self._is_shared_out(other, sort) - self._is_shared_out(sort, other) for other in others
            )
            return owning, not sort.form and bool(sort.members[0].forms), sort is self.game.cast

        return max(sorts, key=merit)

    def _is_shared_out(self, group: Sort, cast: Sort) -> bool:
        own, load = self._bounds(cast, group), self._bounds(group, cast)
        size, groups = len(cast.members), len(group.members)
        if own is not None:
            return own.high == 1 and size > groups and not (load and load.high == 1)
        return (
            load is not None
            and size > groups
            and load.high > 1
            and load.low * groups <= size
            and load.high <= size
        )

    def _tie(self, sort: Sort) -> Tie:
        game = self.game
        size, count = len(game.cast.members), len(sort.members)
        own, load = self._bounds(game.cast, sort), self._bounds(sort, game.cast)
        if any(kind.sort is sort for kind in game.behaviours):
            return "matched" if load == ONE or (count == size == 3) else "shared"
        mentions = self._mentions(sort)
        may_share = any(self.lexicon.says("same", self.told[max(0, at - 12) : at + 1]) for at in mentions)
        may_share |= any(
            quota.of and Link(member) in quota.of.tests for quota in self.quotas for member in sort.members
        )
        may_share &= not (count >= size and any(scan.is_distinct for scan in self.scans))
        if sort.is_implied:
            may_share = self.lexicon.says("ties", self.told)
        if load is None and sort is game.order and self.is_single_file and (count >= size or game.selects):
            load = ONE if count <= size else _AT_MOST_ONE
            self.defaults.append(Quota(Kind(sort), Kind(game.cast), load))
        is_loose = game.selects and not (load and load.low * count >= size)
        if own is None:
            is_short = load is not None and load.high * count < size
            is_spread = load is None or load.high * count > size
            overlaps = is_spread and any(
                self.lexicon.says("overlap", self.told[max(0, at - 25) : at + 1]) for at in mentions
            )
            own = (
                ANY
                if overlaps or (load and load.low * count > size)
                else _AT_MOST_ONE
                if is_short or is_loose
                else ONE
            )
        if (
            own == _AT_MOST_ONE
            and self._bounds(game.cast, sort)
            and not self.lexicon.says("may_lack", self.told)
        ):
            own = ONE  # "none is on more than one floor" leaves nobody out
        if own.high > 1:
            return "flags"
        total = self._bounds(None, game.cast)
        is_distinct = any(scan.is_distinct for scan in self.scans) or self.lexicon.says("matching", self.told)
        may_share |= self._bounds(game.cast, sort) == ONE and sort is not game.order and not is_distinct
        if load is None and not may_share and (count >= size or total == Bounds(count, count)):
            load = ONE if count <= size else _AT_MOST_ONE
            self.defaults.append(Quota(Kind(sort), Kind(game.cast), load))
            self.guessed += [sort.name] * (not is_distinct)
        if (
            size == count
            and load is not None
            and (load == ONE or (own == ONE and (load.low == 1 or load.high == 1)))
        ):
            return "matched"
        return (
            "optional"
            if own.low == 0 or is_loose or (load is not None and load.high * count < size)
            else "shared"
        )

    def _mentions(self, sort: Sort) -> list[int]:
        nouns = [self.game.vocabulary.joined(noun)[:4] for noun in sort.nouns]
        return [at for noun in nouns for at in range(len(self.told)) if self.told.startswith(noun, at)]

    def _settle_ways(self) -> None:
        game = self.game
        if game.start:
            game.note_way(Sense("distance", -1))
        for sense in (sense for scan in self.scans for sense in scan.senses):
            if sense.dimension not in ("order", "amount"):
                game.note_way(sense)
        if any(sense.dimension == "number" for sense in self.comparisons) or (
            game.order and game.order.form == "series"
        ):
            game.note_way(Sense("level", -1))
        elif self.lexicon.says("ranking", self.told):
            game.note_way(Sense("level", 1))
        elif self.lexicon.says("upright", self.told):
            game.note_way(Sense("level", -1))
        if game.order is not None and game.order.is_implied and not game.ways:
            measured = [
                sense
                for sense in self.comparisons
                if sense.dimension not in ("time", "order", "side", "rank", "number")
            ]
            if measured:
                game.note_way(Sense(measured[0].dimension.replace("amount", "size"), 1))


def _whole(kind: Kind | None, order: Sort | None) -> Sort | None:
    return order if kind is None else kind.sort if kind.subset is None and not kind.tests else None


def statement_of(quota: Quota, game: Game) -> Statement | None:
    """None if the model says as much already."""
    of = quota.of or (Kind(game.order) if game.order else None)
    if of is None:
        if quota.bounds.high == 1:
            return None
        raise UnclearError("unread_setting")
    amount = Some("count", of, quota.bounds)
    if quota.each is None:
        return Clause(amount, Joined(()) if of.tests else Does())
    one, other = _whole(quota.each, None), _whole(of, None)
    if one is not None and other is not None and game.is_entity(one):
        is_single = game.is_entity(other) or game.is_shared(other)
        if is_single and quota.bounds.allows(1):
            return None
    return Clause(Some("every", quota.each), Link(amount))
