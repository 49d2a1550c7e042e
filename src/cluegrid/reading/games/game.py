"""A game's model: how its cast is tied to each other sort, and the clue for each plain fact."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import Vocabulary
from cluegrid.model.category import POSITION, Category, Ref, Shared
from cluegrid.model.clues import At, Clue, Gap, Same
from cluegrid.model.grid import Grid
from cluegrid.reading.games.logic import ALL, Bounds, Truth, equivalence, every, negation, so_many, some
from cluegrid.reading.games.sorts import Member, Sort
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.parts import Sense

Tie: TypeAlias = Literal["matched", "shared", "optional", "flags"]
"""Each of the cast has a member of its own; exactly one; one or none; any number."""
_TWINS = {"length": "level", "height": "level", "high": "level", "good": "rank", "big": "size"}


@dataclass(eq=False)
class Game:
    """`ways` say which way along the `order` more of each dimension lies."""

    vocabulary: Vocabulary
    sorts: list[Sort]
    cast: Sort
    ties: dict[Sort, Tie] = field(default_factory=dict)
    order: Sort | None = None
    minor: Sort | None = None  # times of day, where the order is of days
    ways: dict[str, int] = field(default_factory=dict)
    start: tuple[str, ...] = ()  # what the first place is nearest to
    totals: set[int] = field(default_factory=set)  # how many of the cast its setting has spoken of
    is_bare: bool = False  # it names nobody, so each clause is one fact about the situation
    is_round: bool = False
    selects: bool = False  # some of the cast are chosen, or did the deed
    traits: set[str] = field(
        default_factory=set
    )  # verbs of the setting that name other properties than the main one
    story: str = ""  # its setting, folded
    known: set[str] = field(default_factory=set)  # the stems in its setting
    behaviours: dict[Member, bool] = field(default_factory=dict)  # whether a kind of speaker tells the truth
    strangers: Sort = field(default_factory=lambda: Sort(""))  # speakers who are not in the cast

    givens: list[Clue] = field(default_factory=list)  # what the setting says, beyond the ties

    def is_entity(self, sort: Sort) -> bool:
        return sort is self.cast or self.ties.get(sort) == "matched"

    def is_shared(self, sort: Sort) -> bool:
        return self.ties.get(sort) in ("shared", "optional")

    def scale(self, sort: Sort) -> str:
        return POSITION if self.ties.get(sort) == "matched" and sort.counts_from_one else sort.name

    def ref(self, member: Member) -> Ref:
        sort = member.sort
        if self.ties.get(sort) == "flags":
            return self.label(member), self.label(member)
        return member.index + 1 if self.scale(sort) == POSITION else (sort.name, self.label(member))

    def label(self, member: Member) -> str:
        """A bare number would read as a position."""
        is_bare = member.name.isdigit() and member.sort.counts_from_one
        return (
            say(self.vocabulary.code, "numbered_member", noun=member.sort.name, number=member.name)
            if is_bare
            else member.name
        )

    def opposite(self, value: Ref) -> Ref | None:
        """The other value of a flag, or of a sort that has but two."""
        if isinstance(value, tuple) and value[0] == value[1]:
            return value[0], self._two_valued(value[0]).named[1]
        pairs = [[*map(self.ref, sort.members)] for sort, tie in self.ties.items() if tie == "shared"]
        return next((pair[pair[0] == value] for pair in pairs if len(pair) == 2 and value in pair), None)

    def link(self, a: Member, b: Member) -> Truth:
        """Whether two members go together."""
        if a.sort is b.sort:
            return a is b
        if self.strangers in (a.sort, b.sort):
            raise UnclearError("unread_condition")
        if b.sort is self.cast or not self.is_entity(a.sort) or isinstance(self.ref(a), int):
            a, b = b, a
        if not (self.is_entity(a.sort) or self.is_entity(b.sort)):
            return some(every((self.link(one, a), self.link(one, b))) for one in self.cast.members)
        return Same(self.ref(a), self.ref(b)) if self.is_entity(a.sort) else Same(self.ref(b), self.ref(a))

    def has_some(self, member: Member, sort: Sort) -> Truth:
        if self.ties.get(sort) == "optional" and self.is_entity(member.sort):
            return negation(Same(self.ref(member), (sort.name, "none")))
        return some(self.link(member, other) for other in sort.members)

    def alike(self, a: Member, b: Member, sort: Sort, bounds: Bounds) -> Truth:
        """They have so many of the sort's members in common."""
        if bounds == ALL:
            return every(equivalence(self.link(a, each), self.link(b, each)) for each in sort.members)
        are_entities = self.is_entity(a.sort) and self.is_entity(b.sort)
        if not (are_entities and self.is_shared(sort)) or a is b:
            return so_many(bounds, (every((self.link(a, each), self.link(b, each))) for each in sort.members))
        return so_many(bounds, [Gap(self.ref(a), self.ref(b), "in", (0,), sort.name)])

    def apart(self, a: Member, b: Member, way: int, distance: Bounds, sort: Sort) -> Truth:
        """`a` is so far after `b` (1), before it (-1), or either (0)."""
        size = len(sort.members)
        steps = [step for step in range(size) if distance.allows(step)]
        gaps = {step * sign for step in steps for sign in ((way,) if way else (1, -1))}
        if self.is_round:
            if way and distance.high >= size:
                raise UnclearError("unread_circle")
            gaps |= {gap - size if gap > 0 else gap + size for gap in gaps if gap}
        has_no_place = self.ties.get(sort) == "flags" or any(
            not (self.is_entity(each.sort) or each.sort is sort) for each in (a, b)
        )
        if has_no_place and (a.sort is not sort or b.sort is not sort):
            raise UnclearError("unread_which_scale")
        if a is b or (a.sort is sort and b.sort is sort):
            return a.index - b.index in gaps
        if b.sort is sort:
            return self._among(a, [each for each in sort.members if each.index - b.index in gaps], sort)
        if a.sort is sort:
            return self._among(b, [each for each in sort.members if a.index - each.index in gaps], sort)
        if self.ties.get(sort) == "optional":  # which is no scale
            return some(
                every((self.link(a, each), self.apart(each, b, way, distance, sort))) for each in sort.members
            )
        high, low = (self.ref(a), self.ref(b))[:: way or 1]
        if way and distance.high >= size and not self.is_round:
            return Gap(
                high,
                low,
                ">" if distance.low == 1 else ">=",
                (distance.low * (distance.low != 1),),
                self.scale(sort),
            )
        return bool(gaps) and Gap(
            high, low, "in", tuple(sorted(gap * (way or 1) for gap in gaps)), self.scale(sort)
        )

    def _among(self, member: Member, places: list[Member], sort: Sort) -> Truth:
        if len(places) < 2:
            return some(self.link(member, place) for place in places)
        return At(self.ref(member), tuple(place.index + 1 for place in places), self.scale(sort))

    def way(self, sense: Sense) -> int:
        """Whether more in this sense is later (1) or earlier (-1)."""
        if self.order is None:
            raise UnclearError("unread_scale")
        dimension = _TWINS.get(sense.dimension, sense.dimension)
        if dimension in ("time", "order", "number", "side", "turn") and dimension not in self.ways:
            return sense.sign
        if dimension == "rank" and dimension not in self.ways:
            return -sense.sign
        if dimension not in self.ways:
            raise UnclearError("unread_which_scale")
        return sense.sign * self.ways[dimension]

    def note_way(self, first: Sense) -> None:
        """The order starts with the most in this sense."""
        self.ways.setdefault(_TWINS.get(first.dimension, first.dimension), -first.sign)

    def grid(self, flags: Collection[str]) -> Grid:
        declared: list[Category | Shared] = []
        for sort in (self.cast, *self.ties):
            tie, labels = self.ties.get(sort, "matched"), [*map(self.label, sort.members)]
            numbers = range(1, len(labels) + 1) if sort.form and tie != "optional" else None
            if tie == "flags":
                declared += map(self._two_valued, labels)
            elif tie != "matched":
                declared.append(Shared(sort.name, labels, numbers, optional=tie == "optional"))
            elif self.scale(sort) != POSITION:
                declared.append(Category(sort.name, labels, numbers))
        is_row = POSITION in map(self.scale, self.ties)
        return Grid([*declared, *map(self._two_valued, flags)], "row" if is_row else "none")

    def _two_valued(self, name: str) -> Shared:
        return Shared(name, (name, say(self.vocabulary.code, "not_flag", name=name)))
