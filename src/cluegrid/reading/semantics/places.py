"""Places on an axis, and relations along one, as clues."""

from cluegrid.model.builders import all_of, any_of
from cluegrid.model.category import POSITION, Number, Ref, exact
from cluegrid.model.clues import At, Clue, Comparison, Gap, Not, compares
from cluegrid.model.forms import Linear, Place, Sum
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.axes import Axis, Bearing
from cluegrid.reading.semantics.entities import Notes, quantified, same
from cluegrid.reading.semantics.parts import (
    Ambiguous,
    Amount,
    Range,
    Rank,
    Relation,
    Sense,
    Words,
    unknown_word,
)
from cluegrid.reading.semantics.scene import Scene

_FLIPPED: dict[Comparison, Comparison] = {"in": "in", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def bearing_of(scene: Scene, sense: Sense, amount: Amount | None, notes: Notes, *hints: Words) -> Bearing:
    bearing = scene.axes.bearing(sense, amount, *hints)
    if not scene.knows(word for word in sense.words if word not in bearing.axis.words):
        notes.guesses.append(unknown_word(sense.words))
    if bearing.is_guess:
        notes.guesses.append(("scale", bearing.axis.name))
    return bearing


def at_ranks(value: Ref, ranks: list[int], axis: Axis) -> Clue:
    if not ranks:
        raise UnclearError("unread_no_such_place")
    if len(ranks) == 1:
        return same(value, axis.refs[ranks[0] - 1])
    return At(value, tuple(sorted(ranks)), axis.name)


def ranked(scene: Scene, rank: Rank, value: Ref, bearing: Bearing, notes: Notes) -> Clue:
    axis, size = bearing.axis, scene.size
    every = range(1, size + 1)
    if rank.zone in ("odd", "even"):
        return at_ranks(
            value,
            [r for r, n in zip(every, axis.written, strict=False) if n % 2 == (rank.zone == "odd")],
            axis,
        )
    zones = {"": rank.ranks, "ends": (1, size), "middle": ((size + 1) // 2, size // 2 + 1)}
    if (
        rank.sense.dimension == "order"
        and rank.sense.sign < 0
        and not rank.zone
        and _is_numbered_as_said(axis)
        and (axis.form != "date" or set(rank.ranks) <= set(axis.written))
    ):
        return in_range(scene, Amount(rank.ranks), value, axis)
    if not all(1 <= each <= size for each in zones[rank.zone]):
        raise UnclearError("position_out_of_range", str(max(rank.ranks)))
    ranks = sorted({size + 1 - each if bearing.sign > 0 else each for each in zones[rank.zone]})
    if axis.numbers:
        return at_ranks(value, ranks, axis)
    return any_of(*(_hidden_rank(scene, value, each, axis, notes) for each in ranks))


def _is_numbered_as_said(axis: Axis) -> bool:
    """ "The third" is then the value 3, wherever that ranks."""
    return axis.form in ("ordinal", "date") or (axis.written[:1] == [0] and "order" in axis.dimensions)


def _hidden_rank(scene: Scene, value: Ref, rank: int, axis: Axis, notes: Notes) -> Clue:
    """So many are below it, and all the others above."""

    def so_many(side: Comparison, count: int) -> Clue:
        return quantified(scene, "exactly", count, (), lambda x: Gap(x, value, side, (0,), axis.name), notes)

    sides: list[tuple[Comparison, int]] = [("<", rank - 1), (">", scene.size - rank)]
    return all_of(*(so_many(side, count) for side, count in sides if count))


def range_axis(scene: Scene, part: Range, notes: Notes, *hints: Words) -> Axis:
    """By the kind of figure, the words, or else the one axis on which the number makes sense."""
    axes, amount = scene.axes, part.amount
    if amount.form not in ("cardinal", "ordinal"):
        fitting = [axis for axis in axes.listed if axis.form == amount.form]
        if not fitting:
            raise UnclearError("unread_scale")
    else:
        fitting = _by_number(scene, part, notes)
    if len(fitting) == 1:
        return fitting[0]
    axis = bearing_of(scene, Sense(part.dimension, 1, part.words), amount, notes, *hints).axis
    if not axis.numbers or (axis.name == POSITION and amount.unit and amount.unit not in axis.words):
        raise UnclearError("unread_scale")
    return axis


def _by_number(scene: Scene, part: Range, notes: Notes) -> list[Axis]:
    axes, amount = scene.axes, part.amount
    numbered = [axis for axis in axes.listed if axis.form in ("cardinal", "ordinal", "date", "clock")]
    holding = [axis for axis in numbered if _holds(axis, amount)]
    if named := [axis for axis in holding if not axis.words.isdisjoint(part.words)]:
        return named
    if part.dimension == "order":
        ordered = [axis for axis in holding if "order" in axis.dimensions or not axis.dimensions]
        return (
            ordered[:1]
            if ordered and ("order" in ordered[0].dimensions or not axes.is_placed)
            else [axes.position]
        )
    if part.dimension or any(axes.takes(axis, amount.unit) for axis in axes.listed if amount.unit):
        return []
    if amount.unit in scene.vocabulary.units and not [axis for axis in holding if not axis.unit]:
        raise UnclearError("unread_unit")
    if amount.unit and amount.unit not in scene.vocabulary.units and len(holding) == 1:
        notes.guesses += [("scale", holding[0].name)] * (amount.unit not in scene.frames[holding[0].name])
    if holding:
        return holding
    is_place = not amount.unit and (axes.is_placed or not axes.listed) and _holds(axes.position, amount)
    if not is_place and not axes.listed:
        raise UnclearError("unread_scale")
    return [axes.position] if is_place else []


def _holds(axis: Axis, amount: Amount) -> bool:
    numbers = _hours(amount) if axis.form == "clock" else amount.numbers
    if amount.bound == "in":
        return not set(numbers).isdisjoint(axis.written)
    return any(min(axis.written) <= number <= max(axis.written) for number in numbers)


def _hours(amount: Amount) -> tuple[Number, ...]:
    """ "At one" is a time of day."""
    if amount.form == "clock" or amount.unit:
        return amount.numbers
    return tuple(60 * (hour % 12) + noon for hour in amount.numbers for noon in (0, 720) if hour <= 12)


def in_range(scene: Scene, amount: Amount, value: Ref, axis: Axis) -> Clue:
    numbers = tuple(scene.axes.converted(number, amount.unit, axis) for number in amount.numbers)
    written = axis.written
    if axis.form == "clock":
        near = [time for time in _hours(amount) if min(written) - 180 <= time <= max(written) + 180]
        numbers = tuple(near or numbers)
    if amount.bound != "in" and written != sorted(written):  # a week that starts on Sunday
        if numbers[0] not in written:
            raise UnclearError("unread_number", str(amount.numbers[0]))
        numbers, written = (axis.numbers[written.index(numbers[0])],), axis.numbers
    ranks = [rank for rank, number in enumerate(written, 1) if compares(number, amount.bound, numbers)]
    if not ranks and amount.bound == "in":
        reason = "position_out_of_range" if axis.name == POSITION else "unread_number"
        raise UnclearError(reason, str(amount.numbers[0]))
    return at_ranks(value, ranks, axis)


def related(scene: Scene, relation: Relation, a: Ref, b: Ref, bearing: Bearing) -> Clue:
    axis, kind, amount = bearing.axis, relation.kind, relation.amount
    is_round = axis.name == POSITION and scene.setting.is_circle
    if kind == "opposite":
        if not is_round or scene.size % 2:
            raise UnclearError("unread_circle")
        return Gap(a, b, "in", (scene.size // 2,))
    if kind == "times":
        if amount is None or not axis.numbers or amount.bound != "in" or is_round:
            raise UnclearError("unread_scale")
        high, low = (a, b) if bearing.sign > 0 else (b, a)
        terms = ((Place(high, axis.name), 1), (Place(low, axis.name), -amount.numbers[0]))
        offset = (axis.written[0] - axis.numbers[0]) * (1 - amount.numbers[0])
        return Linear(Sum(terms, offset), "in", (0,))
    if kind in ("next", "apart", "gap"):
        sizes, units = _sizes(scene, relation, axis, is_round)
        return Gap(a, b, "in", (*sizes, *(-each for each in sizes)), axis.name, units)
    if is_round:
        return _turned(scene, relation, a, b)
    high, low = (a, b) if bearing.sign > 0 else (b, a)
    if kind == "as":
        return Gap(high, low, ">=", (0,), axis.name)
    return _beyond(scene, relation, high, low, axis)


def _beyond(scene: Scene, relation: Relation, high: Ref, low: Ref, axis: Axis) -> Clue:
    amount, anywhere = relation.amount, Gap(high, low, ">", (0,), axis.name)
    if not axis.numbers:
        return anywhere  # an exact gap on a hidden axis counts only for its direction
    if amount is None:
        directly = Gap(high, low, "in", (1,), axis.name)
        if relation.reach == "directly":
            return directly
        is_bare_side = relation.sense.dimension == "side" and not relation.reach
        return Ambiguous("directly", anywhere, directly) if is_bare_side else anywhere
    units = not scene.axes.counts_ranks(amount.unit, axis) and axis.name != POSITION
    numbers = tuple(scene.axes.converted(number, amount.unit, axis) for number in amount.numbers)
    gap = Gap(high, low, amount.bound, numbers, axis.name, units)
    return all_of(anywhere, gap) if amount.bound[0] == "<" else gap


def _sizes(scene: Scene, relation: Relation, axis: Axis, is_round: bool) -> tuple[list[Number], bool]:
    """The distances that it allows, and whether they are in the axis's units."""
    amount = relation.amount
    if not axis.numbers:
        raise UnclearError("unread_scale")
    if amount is None:
        return [1], False
    units = (
        relation.kind == "apart" and axis.name != POSITION and not scene.axes.counts_ranks(amount.unit, axis)
    )
    numbers = tuple(scene.axes.converted(n, amount.unit, axis) if units else n for n in amount.numbers)
    if units:
        possible = sorted({exact(x - y) for x in axis.numbers for y in axis.numbers if x > y})
    else:
        possible = [*range(1, scene.size // 2 + 1 if is_round and amount.bound != "in" else scene.size)]
    sizes = [size for size in possible if compares(size - (relation.kind == "gap"), amount.bound, numbers)]
    if not sizes:
        raise UnclearError("unread_no_such_place")
    return sizes, units


def _turned(scene: Scene, relation: Relation, a: Ref, b: Ref) -> Clue:
    """Seats run clockwise, which is to the left of those who face the middle."""
    sense, amount, setting = relation.sense, relation.amount, scene.setting
    if relation.kind != "beyond" or sense.dimension not in ("side", "turn", "time"):
        raise UnclearError("unread_circle")
    if (amount and amount.bound != "in") or (relation.reach == "somewhere" and not amount):
        raise UnclearError("unread_circle")
    way = sense.sign if sense.dimension != "side" or setting.faces_out else -sense.sign
    way = -way if setting.runs_anticlockwise else way
    return Gap(a, b, "in", tuple(way * seats for seats in (amount.numbers if amount else (1,))))


def lying_between(scene: Scene, relation: Relation, value: Ref, ends: tuple[Ref, Ref], axis: Axis) -> Clue:
    def way(low: Ref, high: Ref, is_direct: bool) -> Clue:
        comparison: Comparison = "in" if is_direct else ">"
        gaps = ((value, low), (high, value))
        return all_of(*(Gap(x, y, comparison, (int(is_direct),), axis.name) for x, y in gaps))

    def either_way(is_direct: bool) -> Clue:
        first, second = ends
        return (
            way(first, second, is_direct)
            if relation.in_order
            else way(first, second, is_direct) | way(second, first, is_direct)
        )

    if relation.reach == "midway" and axis.numbers:
        terms = [(Place(value, axis.name), 2), *((Place(end, axis.name), -1) for end in ends)]
        return all_of(Linear(Sum(tuple(terms)), "in", (0,)), Not(same(*ends)))
    if relation.reach == "directly" or (axis.name == POSITION and scene.setting.is_circle):
        return either_way(True)
    is_bare = not relation.reach and bool(axis.numbers)
    return (
        Ambiguous("directly between", either_way(False), either_way(True)) if is_bare else either_way(False)
    )


def summed(scene: Scene, values: list[Ref], amount: Amount, axis: Axis) -> Clue:
    numbers = tuple(scene.axes.converted(number, amount.unit, axis) for number in amount.numbers)
    offset = (axis.written[0] - axis.numbers[0]) * len(values)
    return Linear(Sum(tuple((Place(value, axis.name), 1) for value in values), offset), amount.bound, numbers)


def bounded(amount: Amount, sign: int, is_strict: bool) -> Amount:
    """As a bound: more (1) or less (-1) than the amount."""
    bound: Comparison = ">" if is_strict else ">="
    return Amount(amount.numbers[:1], amount.unit, bound if sign > 0 else _FLIPPED[bound], amount.form)
