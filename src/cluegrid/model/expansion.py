"""Turns a checked form into core clues."""

from fractions import Fraction
from math import ceil, floor, gcd, lcm
from typing import Final

from cluegrid.errors import InputError, LimitError
from cluegrid.model.category import NONE, POSITION, Number, Ref
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, Weighted, leaves
from cluegrid.model.forms import (
    HONEST,
    Each,
    Iff,
    Linear,
    Namesake,
    Place,
    Quantified,
    Says,
    Total,
    is_variable,
    variable,
)
from cluegrid.model.grid import Grid
from cluegrid.model.limits import MAX_EXPANSION

ALWAYS: Final = Count(0, 0, ())
NEVER: Final = Count(1, 1, ())
_HEAVIEST: Final = 1 << 59  # a sum's weights, as whole numbers, must fit the kernel's integers


class Expander:
    """One for a puzzle, so that the limit is on all its clues together."""

    def __init__(self, grid: Grid) -> None:
        self.grid: Final = grid
        self.values: Final[dict[Ref, Ref]] = {}  # of the variables
        self.ranges: Final[dict[str, list[Ref]]] = {}
        self.spent = 0

    def spend(self, clues: int) -> None:
        self.spent += clues
        if self.spent > MAX_EXPANSION:
            raise LimitError(
                f"past the limit of {MAX_EXPANSION:,} simple clues that quantifiers and sums expand to: "
                "nest fewer of them"
            )

    def value(self, value: Ref) -> Ref:
        return self.values[value] if is_variable(value) else value

    def expand(self, clue: Clue) -> Clue:
        self.spend(1)
        if isinstance(clue, At):
            if clue.value in self.grid.cells and clue.scale in self.grid.layers:
                return clue
            return self.at(self.value(clue.value), clue.ranks, clue.scale)
        if isinstance(clue, Same):
            return self.same(self.value(clue.a), self.value(clue.b))
        if isinstance(clue, Gap):
            return self.gap(clue.between(self.value(clue.a), self.value(clue.b)))
        if isinstance(clue, Not):
            return negation(self.expand(clue.clue))
        if isinstance(clue, Count):
            return counted(clue.low, clue.high, [self.expand(part) for part in clue.clues])
        if isinstance(clue, Quantified):
            instances = self.instances(clue.each, clue.each.over)
            low, high = clue.bounds(len(instances))
            return counted(low, high, instances)
        if isinstance(clue, Linear):
            return self.linear(clue)
        if isinstance(clue, Iff):
            return equivalence(self.expand(clue.a), self.expand(clue.b))
        if isinstance(clue, Says):
            return equivalence(self.same(self.value(clue.speaker), HONEST), self.expand(clue.claim))
        if isinstance(clue, Namesake):
            return self.namesake(clue)
        if isinstance(clue, Sugar):
            self.spend(len(leaves(clue)))
            return clue.core
        assert isinstance(clue, Relation)
        values = tuple([self.entity(self.value(value)) for value in clue.values])
        return Relation(clue.label, values, clue.allowed, clue.scale)

    def range_of(self, over: str | None) -> list[Ref]:
        name = over or self.grid.names
        if name not in self.ranges:
            self.ranges[name] = self.grid.range_of(name)
        return self.ranges[name]

    def instances(self, each: Each, over: str | None) -> list[Clue]:
        own = variable(each.name)
        outer = self.values.get(own)
        found: list[Clue] = []
        for value in self.range_of(over):
            self.values[own] = value
            found.append(self.expand(each.body))
        if outer is not None:
            self.values[own] = outer
        return found

    def entity(self, value: Ref) -> Ref:
        if value in self.grid.members:
            name = self.grid.qualified(value)[1]
            raise InputError(
                f'"{name}" is shared, so it names no one entity: '
                f'write "every x: if x = {name} then …" or "some x: x = {name} and …"'
            )
        return value

    def at(self, value: Ref, ranks: tuple[int, ...], scale: str) -> Clue:
        own = self.grid.own_rank(value, scale)
        return truth(own in ranks) if own else At(self.entity(value), ranks, scale)

    def same(self, a: Ref, b: Ref) -> Clue:
        grid = self.grid
        if a in grid.members:
            a, b = b, a
        if b in grid.members:
            layer, level = grid.members[b]
            return self.at(a, (level + 1,), grid.shared[layer].name)
        if isinstance(b, int):
            return self.at(a, (b,), POSITION)
        if isinstance(a, int):
            return self.at(b, (a,), POSITION)
        first, second = grid.cells[a], grid.cells[b]
        return truth(first == second) if first // grid.size == second // grid.size else Same(a, b)

    def gap(self, gap: Gap) -> Clue:
        grid, scale = self.grid, gap.scale
        a, b = grid.own_rank(gap.a, scale), grid.own_rank(gap.b, scale)
        if gap.a in grid.members and not a:
            return self.some_holder(gap, True)
        if gap.b in grid.members and not b:
            return self.some_holder(gap, False)
        if a:
            return self.at(gap.b, tuple([r for r in self.ranks(scale) if gap.relates(a, r, grid)]), scale)
        if b:
            return self.at(gap.a, tuple([r for r in self.ranks(scale) if gap.relates(r, b, grid)]), scale)
        absent = grid.none_rank(scale)
        core = truth(absent > 0 or gap.relates(1, 1, grid)) if gap.a == gap.b else gap
        return counted(2, 2, [core, Not(At(gap.a, (absent,), scale))]) if absent else core

    def ranks(self, scale: str) -> list[int]:
        return list(range(1, self.grid.width(scale) + 1))

    def some_holder(self, gap: Gap, is_first: bool) -> Clue:
        """ "Next to a woman" is plain; "before the women" could mean some or all, and is refused."""
        end = gap.a if is_first else gap.b
        if gap.comparison != "in":
            self.entity(end)
        cases: list[Clue] = []
        for one in self.range_of(None):
            self.spend(2)
            moved = gap.between(one, gap.b) if is_first else gap.between(gap.a, one)
            cases.append(counted(2, 2, [self.same(one, end), self.gap(moved)]))
        return counted(1, len(cases), cases)

    def namesake(self, clue: Namesake) -> Clue:
        grid, a, b = self.grid, self.value(clue.a), self.value(clue.b)
        cases: list[Clue] = []
        for name in grid.category(clue.first).named:
            if name != NONE and name in grid.category(clue.second).values:
                self.spend(2)
                first, second = grid.resolve((clue.first, name)), grid.resolve((clue.second, name))
                cases.append(counted(2, 2, [self.same(a, first), self.same(b, second)]))
        return counted(1, len(cases), cases)

    def linear(self, clue: Linear) -> Clue:
        before = self.spent
        weights = Weights(clue.total.constant)
        for term, times in clue.total.terms:
            if isinstance(term, Place):
                self.add_place(weights, term, self.value(term.value), ALWAYS, times)
            else:
                assert isinstance(term, Total)
                self.add_total(weights, term, times)
        spans = spans_of(clue)
        self.spend((self.spent - before) * max(0, len(spans) - 1))
        cases = [weights.within(span) for span in spans]
        return counted(1, len(cases), cases)

    def add_total(self, weights: "Weights", total: Total, times: Number) -> None:
        over, weight = total.each.over, total.weight
        if weight is None:
            for instance in self.instances(total.each, over):
                weights.add(instance, times)
            return
        if over is None and not self.grid.is_shared(weight.scale):
            over = weight.scale  # its values are the entities too, and their weights are known
        for at, instance in enumerate(self.instances(total.each, over)):
            self.add_place(weights, weight, self.range_of(over)[at], instance, times)

    def add_place(self, weights: "Weights", place: Place, value: Ref, given: Clue, times: Number) -> None:
        """The lowest number, and each step up for which the rank is high enough: bounds stay exact."""
        ranks = self.ranks(place.scale)
        numbers: tuple[Number, ...] = tuple(ranks) if place.in_ranks else self.grid.numbers(place.scale)
        weights.add(given, times * numbers[0])
        size = 1 + len(leaves(given))
        for step in range(1, len(ranks)):
            self.spend(size)
            reached = self.at(value, tuple(ranks[step:]), place.scale)
            if reached is ALWAYS and weights.clues and weights.clues[-1] is given:
                weights.weights[-1] += times * (numbers[step] - numbers[step - 1])
            else:
                weights.add(counted(2, 2, [given, reached]), times * (numbers[step] - numbers[step - 1]))


class Span:
    """The numbers from `low` to `high`; `None` is no bound, and a `strict` span leaves its bounds out."""

    def __init__(self, low: Number | None, high: Number | None, strict: bool = False) -> None:
        self.low: Final = low
        self.high: Final = high
        self.strict: Final = strict


def spans_of(clue: Linear) -> list[Span]:
    if clue.comparison == "in":
        sizes = [amount for amount in clue.amounts if amount >= 0 or not clue.absolute]
        mirrored = [-amount for amount in sizes if amount > 0 and clue.absolute]
        return [Span(amount, amount) for amount in sizes + mirrored]
    amount, strict = clue.amounts[0], len(clue.comparison) == 1
    if clue.comparison[0] == "<":
        return [Span(-amount if clue.absolute else None, amount, strict)]
    above = Span(amount, None, strict)
    return [above, Span(None, -amount, strict)] if clue.absolute else [above]


class Weights:
    """A constant, plus a weight for each of some clues that holds."""

    def __init__(self, constant: Number) -> None:
        self.constant = constant
        self.clues: Final[list[Clue]] = []
        self.weights: Final[list[Number]] = []

    def add(self, clue: Clue, weight: Number) -> None:
        if clue is ALWAYS:
            self.constant += weight
        elif clue is not NEVER:
            self.clues.append(clue)
            self.weights.append(weight)

    def within(self, span: Span) -> Clue:
        constant = self.constant
        clues: list[Clue] = []
        sizes: list[Number] = []
        for at, weight in enumerate(self.weights):
            if weight < 0:  # -w if it holds is -w, plus w if it fails
                constant += weight
            if weight != 0:
                clues.append(self.clues[at] if weight > 0 else negation(self.clues[at]))
                sizes.append(weight if weight > 0 else -weight)
        unit = common_unit(sizes)
        whole = tuple([int(size // unit) for size in sizes])
        most = sum(whole)
        if most > _HEAVIEST:
            raise LimitError("past the limit of 17 digits in a sum")
        low, high = 0, most
        if span.low is not None:
            least = divided(span.low - constant, unit)
            low = max(low, floor(least) + 1 if span.strict else ceil(least))
        if span.high is not None:
            greatest = divided(span.high - constant, unit)
            high = min(high, ceil(greatest) - 1 if span.strict else floor(greatest))
        if most == len(whole):
            return counted(low, high, clues)
        return NEVER if low > high else Weighted(low, high, tuple(clues), whole)


def common_unit(sizes: list[Number]) -> Number:
    """The largest number of which each size is a whole multiple."""
    if sizes.count(1) == len(sizes):
        return 1
    return Fraction(gcd(*[size.numerator for size in sizes]), lcm(*[size.denominator for size in sizes]))


def divided(number: Number, unit: Number) -> Number:
    return number if unit == 1 else Fraction(number) / unit


def truth(holds: bool) -> Clue:
    return ALWAYS if holds else NEVER


def negation(clue: Clue) -> Clue:
    if clue is ALWAYS or clue is NEVER:
        return truth(clue is NEVER)
    return clue.clue if isinstance(clue, Not) else Not(clue)


def equivalence(a: Clue, b: Clue) -> Clue:
    return negation(counted(1, 1, [a, b]))


def counted(low: int, high: int, clues: list[Clue]) -> Clue:
    """A count, without the parts whose truth is known."""
    parts: list[Clue] = []
    for clue in clues:
        if clue is ALWAYS:
            low, high = low - 1, high - 1
        elif clue is not NEVER:
            parts.append(clue)
    low, high = max(low, 0), min(high, len(parts))
    if low > high or (low == 0 and high == len(parts)):
        return truth(low <= high)
    if len(parts) == 1:
        return parts[0] if low else negation(parts[0])
    return Count(low, high, tuple(parts))
