"""Draws a hidden solution, and clues of each kind that are true in it."""

from collections.abc import Callable
from typing import Final

from cluegrid.generating.cast import Cast
from cluegrid.generating.chance import Chance
from cluegrid.generating.styles import ClueKind, Mix
from cluegrid.model.builders import all_of, implies
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Same

_MOST_TANGLED: Final = 42  # values


class Drawn:
    """A clue, with its kind, the name of its wording, and the values and number that the wording needs.

    One that joins other clues has them as `parts`.
    """

    def __init__(
        self,
        kind: ClueKind,
        wording: str,
        values: tuple[str, ...],
        clue: Clue,
        number: int = 0,
        parts: tuple["Drawn", ...] = (),
    ) -> None:
        self.kind = kind
        self.wording = wording
        self.values = values
        self.clue = clue
        self.number = number
        self.parts = parts


class World:
    """`columns[category][slot]` is the solution. With a scale, its ranks are the slots.

    Each method draws one kind of clue, or None where its choices don't work out.
    """

    def __init__(self, cast: Cast, circular: bool, chance: Chance) -> None:
        self.chance = chance
        self.step = cast.step
        self.circular = circular
        self.columns = [chance.shuffled(trait.values) for trait in cast.traits]
        if cast.step:
            self.columns[-1] = list(cast.traits[-1].values)
        self.scale = cast.traits[-1].name
        self.size = len(self.columns[0])
        self.plain = self.columns[:-1] if cast.step else self.columns

    def value_at(self, slot: int) -> str:
        return self.chance.choice(self.plain)[slot % self.size]

    def slots(self, count: int) -> list[int]:
        return self.chance.sample(range(self.size), count)

    def two_columns(self) -> list[list[str]]:
        """In their listed order, so that a name is the subject."""
        return [self.columns[at] for at in sorted(self.chance.sample(range(len(self.columns)), 2))]

    def same(self) -> Drawn:
        (first, second), slot = self.two_columns(), self.chance.below(self.size)
        return Drawn("same", "same", (first[slot], second[slot]), Same(first[slot], second[slot]))

    def different(self) -> Drawn:
        (first, second), (i, j) = self.two_columns(), self.slots(2)
        return Drawn("different", "different", (first[i], second[j]), Not(Same(first[i], second[j])))

    def either(self) -> Drawn | None:
        (own, first, second), (i, j) = self._one_and_two_others(), self.slots(2)
        a, (b, c) = own[i], self.chance.shuffled([first[i], second[j]])
        if self.size < 3 and first is second:
            return None
        wording = "either" if first is second else "either_across"
        return Drawn("either", wording, (a, b, c), Count(1, 1, (Same(a, b), Same(a, c))))

    def _one_and_two_others(self) -> list[list[str]]:
        own, *others = self.chance.shuffled(self.columns)
        return [own, others[0], others[-1] if self.chance.below(2) else others[0]]

    def neither(self) -> Drawn | None:
        if self.size < 3:
            return None
        (first, second), (i, j, k) = self.two_columns(), self.slots(3)
        if second not in self.plain:  # "neither … has 50 points" reads badly in some languages
            first, second = second, first
        a, b, c = first[i], first[j], second[k]
        return Drawn("neither", "neither", (a, b, c), all_of(Not(Same(a, c)), Not(Same(b, c))))

    def pair(self) -> Drawn | None:
        columns, (i, j) = self.chance.shuffled(self.columns), self.slots(2)
        half = len(columns) // 2
        owners, owned = sorted([columns[:half], columns[half:]], key=lambda part: self.columns[0] not in part)
        a, b = self.chance.choice(owners)[i], self.chance.choice(owners)[j]
        c, d = self.chance.shuffled([self.chance.choice(owned)[i], self.chance.choice(owned)[j]])
        ways = Count(1, 2, (all_of(Same(a, c), Same(b, d)), all_of(Same(a, d), Same(b, c))))
        clue = all_of(Not(Same(a, b)), Not(Same(c, d)), ways)
        return Drawn("pair", "pair", (a, b, c, d), clue) if self.size > 2 else None

    def distinct(self) -> Drawn | None:
        if min(self.size, len(self.columns)) < 3:
            return None
        columns, slots = self.chance.sample(self.columns, 3), self.slots(3)
        a, b, c = columns[0][slots[0]], columns[1][slots[1]], columns[2][slots[2]]
        return Drawn(
            "distinct", "distinct", (a, b, c), all_of(Not(Same(a, b)), Not(Same(a, c)), Not(Same(b, c)))
        )

    def claim(self, is_true: bool) -> Drawn:
        """That someone has something, which need not be so."""
        column, (i, j) = self.chance.choice(self.columns[1:]), self.slots(2)
        name, value = self.columns[0][i], column[i if is_true else j]
        return Drawn("same", "same", (name, value), Same(name, value))

    def conditional(self) -> Drawn | None:
        """Both parts hold, or neither does: the others tell a solver nothing."""
        holds = self.chance.below(2) == 0
        first, is_denied = self.claim(holds), self.chance.below(3) == 0
        then = self.claim(holds != is_denied)
        if is_denied:
            then = Drawn("different", "different", then.values, Not(then.clue))
        values = first.values + then.values
        return (
            Drawn("conditional", "conditional", values, implies(first.clue, then.clue), 0, (first, then))
            if len(set(values)) == 4
            else None
        )

    def at(self) -> Drawn:
        slot = self.chance.below(self.size)
        value = self.value_at(slot)
        return Drawn("at", "seat_at" if self.circular else "at", (value,), At(value, (slot + 1,)), slot + 1)

    def not_at(self) -> Drawn:
        slot, other = self.slots(2)
        value = self.value_at(slot)
        return Drawn("not-at", "not_at", (value,), Not(At(value, (other + 1,))), other + 1)

    def end(self) -> Drawn | None:
        value = self.value_at(-self.chance.below(2))
        return Drawn("end", "end", (value,), At(value, (1, self.size))) if self.size > 2 else None

    def _apart(self, gap: int) -> tuple[str, str]:
        """Two values, the second `gap` slots after the first."""
        slot = self.chance.below(self.size if self.circular else self.size - gap)
        return self.value_at(slot), self.value_at(slot + gap)

    def _either_side(self, kind: ClueKind, wording: str, gap: int) -> Drawn:
        a, b = self.chance.shuffled(self._apart(gap))
        return Drawn(kind, wording, (a, b), Gap(a, b, "in", (-gap, gap)), gap - 1)

    def directly_left(self) -> Drawn:
        a, b = self._apart(1)
        return Drawn("directly-left", "directly_left", (a, b), Gap(b, a, "in", (1,)))

    def left(self) -> Drawn:
        a, b = [self.value_at(slot) for slot in sorted(self.slots(2))]
        return Drawn("left", "left", (a, b), Gap(a, b, "<", (0,)))

    def next_to(self) -> Drawn:
        return self._either_side("next-to", "seat_next_to" if self.circular else "next_to", 1)

    def not_next_to(self) -> Drawn | None:
        """Of one category, or a reader might wonder whether the two can be one person."""
        column, (i, j) = self.chance.choice(self.plain), self.slots(2)
        if abs(i - j) in (1, self.size - 1 if self.circular else 1):
            return None
        wording = "seat_not_next_to" if self.circular else "not_next_to"
        return Drawn(
            "not-next-to", wording, (column[i], column[j]), Not(Gap(column[i], column[j], "in", (-1, 1)))
        )

    def gap(self) -> Drawn | None:
        if self.size < 3:
            return None
        gap = 2 + self.chance.below(min(3, self.size - 2))
        return self._either_side("gap", "one_between" if gap == 2 else "some_between", gap)

    def more(self) -> Drawn:
        b, a = [self.value_at(slot) for slot in sorted(self.slots(2))]
        return Drawn("more", "more", (a, b), Gap(a, b, ">", (0,), self.scale))

    def more_by(self) -> Drawn:
        gap = 1 + self.chance.below(min(3, self.size - 1))
        (b, a), amount = self._apart(gap), gap * self.step
        return Drawn("more-by", "more", (a, b), Gap(a, b, "in", (amount,), self.scale, True), amount)

    def opposite(self) -> Drawn | None:
        half = self.size // 2
        a, b = self._apart(half)
        is_possible = self.size % 2 == 0 and half > 1
        return Drawn("opposite", "opposite", (a, b), Gap(a, b, "in", (half,))) if is_possible else None

    def clockwise(self) -> Drawn:
        seats = 1 + self.chance.below(min(3, max(1, (self.size - 1) // 2)))
        b, a = self._apart(seats)
        wording = "one_clockwise" if seats == 1 else "some_clockwise"
        return Drawn("clockwise", wording, (a, b), Gap(a, b, "in", (seats,)), seats)

    def half_right(self) -> Drawn | None:
        true, false = self.same().values, self.different().values
        # Past a size, statements that tie categories together take too long to prove unique.
        if self.chance.below(2) or self.size * len(self.columns) > _MOST_TANGLED:
            names, column = self.columns[0], self.chance.choice(self.columns[1:])
            slot, (i, j) = self.chance.below(self.size), self.slots(2)
            true, false = (names[slot], column[slot]), (names[i], column[j])
        (a, b), (c, d) = self.chance.shuffled([true, false])
        clue = Count(1, 1, (Same(a, b), Same(c, d)))
        return Drawn("half-right", "half_right", (a, b, c, d), clue) if a != c and b != d else None


Draw = Callable[[], Drawn | None]


def draws_of(world: object, mix: Mix) -> list[Draw]:
    """The world's method for each kind, as often as its share."""
    names = [kind.replace("-", "_") for kind, share in mix.items() for _ in range(share)]
    return [getattr(world, "claim" if name == "is" else name) for name in names]  # "is" can't name a method
