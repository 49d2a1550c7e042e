"""The orders that a sentence may speak of, and which of them a word of degree means."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from cluegrid.language.messages import say
from cluegrid.language.vocabulary import FigureForm, Unit, Vocabulary
from cluegrid.model.category import POSITION, Number, Ref, exact
from cluegrid.reading.parsing.chart import UnclearError
from cluegrid.reading.semantics.parts import Amount, Sense, Words
from cluegrid.reading.stock.inventory import Listing

# For the dimension of a word: the dimensions of the axes that it can mean, the likeliest first, each with
# the way that the axis runs. To be older is to have more age, or an earlier year.
_MEANT = {
    "side": "order+",
    "turn": "order+",
    "order": "order+ time+ year+ birth+",
    "time": "time+ year+ birth+ order+ duration+",
    "rank": "order- score+ duration- time- speed+",
    "level": "floor+ ranking- order+ height+ score+ depth- money+ any+",
    "amount": "any+",
    "score": "score+ any+",
    "age": "age+ year- birth- time-",
    "money": "money+",
    "height": "height+ length+",
    "length": "length+ duration+ height+ distance+ width+",
    "size": "size+ width+ length+ weight+ any+",
    "weight": "weight+",
    "speed": "speed+ duration- order- time-",
    "width": "width+ length+",
    "depth": "depth+",
    "heat": "heat+",
    "distance": "distance+ length+",
    "volume": "volume+",
}
MEANT = {
    word: {axis[:-1]: 1 if axis[-1] == "+" else -1 for axis in axes.split()} for word, axes in _MEANT.items()
}
_VAGUE = ("big", "high", "good")  # Chinese 大 is older, or larger; 高 is taller, or higher up, or more
_TWINS = ({"height", "length", "high"}, {"age", "big"}, {"good", "score"})
_LONGEST_LIFE = 120
_PLACED = ("side", "turn", "order", "time", "rank", "level")  # what positions can stand for


@dataclass(eq=False)
class Axis:
    """`numbers` rise, and are empty on a hidden axis. `words` are the stems that point to it."""

    name: str
    numbers: list[Number]
    dimensions: set[str]
    words: set[str] = field(default_factory=set)
    refs: list[Ref] = field(default_factory=list)
    written: list[Number] = field(default_factory=list)
    unit: Unit | None = None
    unit_words: set[str] = field(default_factory=set)
    form: FigureForm = "cardinal"


@dataclass(frozen=True, slots=True)
class Bearing:
    """An axis, and whether more in the word's sense is up it (1) or down it (-1)."""

    axis: Axis
    sign: int
    is_guess: bool = False


def listed_axis(listing: Listing, refs: dict[str, Ref], vocabulary: Vocabulary) -> Axis:
    scale = listing.scale
    assert scale is not None
    order = sorted(range(len(listing.values)), key=scale.numbers.__getitem__)
    labelled = {vocabulary.stem(word) for word in listing.label.split()} or {
        *listing.frames,
        vocabulary.stem(listing.name),
    }
    named = {each for word in labelled | scale.words for each in vocabulary.dimensions.get(word, ())}
    if not vocabulary.spaced:
        named |= {
            each for word, found in vocabulary.dimensions.items() if word in listing.label for each in found
        }
    dimensions = set(scale.dimensions)
    if "duration" in dimensions and not named & {"age", "birth"}:
        dimensions.discard("age")
    if dimensions & {"duration", "money"} or scale.form in ("clock", "weekday", "month", "date"):
        named &= {"birth", "age"} if "money" not in dimensions else set()
    measures = {vocabulary.units[word][0] for word in labelled if word in vocabulary.units}
    if "birth" in named and not dimensions & {"time", "year"} and "months" not in measures:
        named.discard("birth")
    if scale.unit is None and "year" in named and all(1000 <= number <= 2200 for number in scale.numbers):
        dimensions = {"year"}
    if (
        listing.label
        and scale.form == "cardinal"
        and measures & {"days", "minutes"}
        and not dimensions & {"age", "year"}
    ):
        dimensions.add("duration")
    is_counted = [*map(scale.numbers.__getitem__, order)] == [*range(1, len(order) + 1)]
    if is_counted and not (dimensions | named) and listing.values[0][0].isalpha():
        dimensions.add("order")  # "Chapter 1"
    return Axis(
        listing.name,
        [scale.numbers[at] for at in order],
        dimensions | named,
        listing.frames | scale.words,
        [refs[listing.values[at]] for at in order],
        [(scale.written or scale.numbers)[at] for at in order],
        scale.unit,
        set(scale.words),
        scale.form,
    )


def _may_say_how_long(axis: Axis) -> bool:
    """Under "Years", 2, 4 and 6 are hardly dates."""
    is_bare_time = axis.dimensions & {"time", "age", "year", "birth"} == {"time"}
    is_lifespan = all(0 <= number <= _LONGEST_LIFE for number in axis.numbers)
    return is_bare_time and axis.form == "cardinal" and is_lifespan


class Axes:
    """`is_placed` if the text says that its entities stand in some order."""

    def __init__(self, listed: list[Axis], position: Axis, vocabulary: Vocabulary, is_placed: bool) -> None:
        self.listed = listed
        self.position = position
        self.vocabulary = vocabulary
        self.is_placed = is_placed
        self.taken: set[str] = set()  # names of categories, which no hidden axis may have
        self.hidden: dict[str, Axis] = {}
        self.declared: set[str] = set()  # the hidden axes that the user named
        self.spoken_of: set[str] = set()  # the dimensions that the text has a word for
        self.carried: dict[
            str, int
        ] = {}  # dimensions that the positions stand for, as in a line-up by height

    def carry(self, dimension: str, sign: int) -> None:
        """Let the positions stand for a dimension, which grows along them (1) or shrinks (-1)."""
        if dimension not in _PLACED:
            twins = next((each for each in _TWINS if dimension in each), {dimension})
            self.carried |= dict.fromkeys(twins, sign)

    def carry_commonest(self, uses: Counter[str]) -> None:
        """With no word on the direction, the greatest comes first."""
        others = [dimension for dimension, _ in uses.most_common() if dimension not in _PLACED]
        if others and not (
            self.is_placed
            or uses["side"]
            or ("ranking" in self.position.dimensions and others[0] in ("age", "big"))
        ):
            self.carry(others[0], -1)

    def bearing(self, sense: Sense, amount: Amount | None, *hints: Words) -> Bearing:
        """`hints` are other words of the clause, the nearest first."""
        if sense.dimension in _VAGUE:
            if sense.dimension in self.carried and "floor" not in self.position.dimensions:
                return Bearing(self.position, sense.sign * self.carried[sense.dimension])
            words = (*sense.words, amount.unit if amount else "", *(word for each in hints for word in each))
            sense = replace(sense, dimension=self._made_precise(sense.dimension, words))
        if sense.dimension == "time" and any(
            "birth" in self.vocabulary.dimensions.get(word, ()) for words in hints for word in words
        ):
            ages = [axis for axis in self.listed if not axis.dimensions.isdisjoint(("age", "birth"))]
            if len(ages) == 1:
                return self.bearing_on(ages[0], sense)
            if not self.listed:
                return self._on_hidden("age", replace(sense, sign=-sense.sign), ())
        meant = MEANT.get(sense.dimension, {})
        unit = amount.unit if amount else ""
        if sense.dimension == "amount" and unit in self.position.words and not self.listed:
            return Bearing(self.position, sense.sign)
        is_scored = len(self.listed) == 1 and "score" in self.listed[0].dimensions and not self.is_placed
        if sense.dimension == "order" and is_scored:
            return self.bearing_on(self.listed[0], sense)
        fitting = [axis for axis in self.listed if self.takes(axis, unit)] if unit else []
        if amount and len(fitting) > 1:
            fitting = [axis for axis in fitting if self._has_gap(axis, amount)] or fitting
        is_apart = sense.dimension == "time" and unit in self.vocabulary.units and len(self.taken) > 1
        if is_apart and not (self.listed or self.is_placed) and self.vocabulary.units[unit][0] == "months":
            return self._on_hidden("time", sense, ())  # years between people say nothing of places
        if unit and not fitting and sense.dimension in _PLACED and unit not in self.vocabulary.units:
            ordered = [axis for axis in self.listed if "order" in axis.dimensions]
            timed = [
                axis for axis in self.listed if not axis.dimensions.isdisjoint(meant) and not self.is_placed
            ]
            found = ordered if len(ordered) == 1 else timed if len(timed) == 1 else [self.position]
            return self.bearing_on(
                found[0], sense, found[0] is self.position and not self.is_placed and bool(self.listed)
            )
        alike = [axis for axis in fitting or self.listed if not axis.dimensions.isdisjoint(meant)]
        pool = alike or fitting or (self.listed if "any" in meant or sense.dimension == "" else [])
        if pointed := [
            axis for axis in (self.listed if "any" in meant else alike) if axis.name == sense.axis
        ]:
            return self.bearing_on(pointed[0], sense)
        if sense.dimension in ("side", "turn") and not (alike and not self.is_placed):
            return self.bearing_on(self.position, sense)
        for words in (sense.words, *hints):
            wide = fitting or (
                self.listed if sense.dimension in ("amount", "level", "size", "order", "") else pool
            )
            if len(named := self._named(wide, words)) == 1:
                return self.bearing_on(named[0], sense)
            is_of_places = (self.is_placed or not self.listed) and not self.position.words.isdisjoint(words)
            if (
                is_of_places
                and not (fitting or named)
                and sense.dimension in (*_PLACED, "size", "amount", "")
            ):
                return self.bearing_on(self.position, sense)
        return self._unnamed(
            sense, fitting, alike, pool, (*sense.words, *(w for words in hints for w in words))
        )

    def _made_precise(self, vague: str, words: Words) -> str:
        """By the clause's own words, else by the puzzle's scales, else by what the text speaks of."""
        listed = {dimension for axis in self.listed for dimension in axis.dimensions}
        named = self._dimension_in(words)
        is_named = bool(self._named(self.listed, words))
        is_of_places = any("order" in self.vocabulary.dimensions.get(word, ()) for word in words)
        if vague == "big":
            is_age = named == "age" or not (
                is_named or is_of_places or named or (self.listed and not listed & {"age", "birth", "year"})
            )
            return (
                "age" if is_age and not ("size" in self.spoken_of and "age" not in self.spoken_of) else "size"
            )
        if named and not is_named:
            return named
        if is_named or is_of_places or self.listed or self.position.dimensions & {"floor", "ranking"}:
            return "level" if vague == "high" else "rank"
        spoken = self.spoken_of & ({"score"} if vague == "good" else {"score", "money", "height"})
        return min(spoken) if len(spoken) == 1 else "height" if vague == "high" else "rank"

    def _unnamed(
        self, sense: Sense, fitting: list[Axis], alike: list[Axis], pool: list[Axis], words: Words
    ) -> Bearing:
        """Where no word of the clause names the axis."""
        meant = MEANT.get(sense.dimension, {})
        if sense.dimension in self.carried and not fitting:
            return Bearing(self.position, sense.sign * self.carried[sense.dimension])
        if sense.dimension == "speed" and not pool and "ranking" in self.position.dimensions:
            return Bearing(self.position, -sense.sign)
        if not fitting and sense.dimension in _PLACED and (self.is_placed or not pool):
            is_rival = (bool(alike) and sense.dimension == "time") or (
                bool(self.listed) and not self.is_placed
            )
            return self.bearing_on(self.position, sense, is_guess=is_rival)
        for dimension in meant:
            if found := [axis for axis in alike if dimension in axis.dimensions]:
                closest = max(len(axis.dimensions & meant.keys()) for axis in found)
                pool = [axis for axis in found if len(axis.dimensions & meant.keys()) == closest]
                break
        named = self._dimension_in(words) if sense.dimension in ("amount", "size", "level") else ""
        if named and not fitting and not alike:
            pool = [axis for axis in pool if axis.dimensions <= {"order"}]
        if len(pool) == 1:
            return self.bearing_on(pool[0], sense, is_guess=not (fitting or alike) and len(self.listed) > 1)
        if pool:
            raise UnclearError("unread_which_scale")
        plain = [axis for axis in self.listed if not axis.dimensions]
        if len(plain) == 1:
            return Bearing(plain[0], sense.sign, is_guess=True)
        return self._on_hidden(named or sense.dimension, sense, words)

    def _on_hidden(self, dimension: str, sense: Sense, words: Words) -> Bearing:
        if dimension in self.carried:
            return Bearing(self.position, sense.sign * self.carried[dimension])
        if not dimension:
            raise UnclearError("unread_scale")
        dimension = "height" if dimension == "length" and not words else dimension
        dimension = "height" if dimension == "length" and "height" in self._hidden_dimensions() else dimension
        if dimension == "amount" and len(self.hidden) == 1 and not self.listed:
            (only,) = self.hidden.values()
            if not only.dimensions.isdisjoint(("score", "money", "size", "weight")):
                return Bearing(only, sense.sign, is_guess=True)
        name = say(self.vocabulary.code, f"scale_{dimension}")
        if name.lower() in self.taken:
            raise UnclearError("unread_scale")
        known = [axis for axis in self.hidden.values() if dimension in axis.dimensions]
        axis = known[0] if known else self.hidden.setdefault(name, Axis(name, [], {dimension}))
        may_be_another = bool(self.listed) or dimension in ("distance", "amount", "size", "length", "speed")
        return Bearing(axis, sense.sign, is_guess=may_be_another and axis.name not in self.declared)

    def _hidden_dimensions(self) -> set[str]:
        return {dimension for axis in self.hidden.values() for dimension in axis.dimensions}

    def _dimension_in(self, words: Iterable[str]) -> str:
        found = [each for word in words for each in sorted(self.vocabulary.dimensions.get(word, ()))]
        return next((each for each in found if each not in ("order", "time", "birth")), "")

    def _named(self, axes: list[Axis], words: Words) -> list[Axis]:
        if direct := [axis for axis in axes if not axis.words.isdisjoint(words)]:
            most = max(len(axis.words.intersection(words)) for axis in direct)
            return [axis for axis in direct if len(axis.words.intersection(words)) == most]
        dimensions = {each for word in words for each in self.vocabulary.dimensions.get(word, ())}
        return [axis for axis in axes if not axis.dimensions.isdisjoint(dimensions)]

    def _has_gap(self, axis: Axis, amount: Amount) -> bool:
        gaps = {high - low for high in axis.numbers for low in axis.numbers}
        wanted = (self.converted(number, amount.unit, axis) for number in amount.numbers)
        return amount.bound != "in" or not gaps.isdisjoint(wanted)

    def takes(self, axis: Axis, unit: str) -> bool:
        if unit in axis.unit_words:
            return True
        measure = self.vocabulary.units.get(unit)
        if measure and axis.unit:
            return measure[0] == axis.unit[0]
        if measure == ("months", Fraction(12)) and axis.dimensions & {"year", "age"}:
            return True
        named = self.vocabulary.dimensions.get(unit, set()) - {"order", "time"}
        return axis.unit is None and (unit in axis.words or not axis.dimensions.isdisjoint(named))

    def bearing_on(self, axis: Axis, sense: Sense, is_guess: bool = False) -> Bearing:
        meant = MEANT.get(sense.dimension, {})
        if sense.dimension == "time" and "age" in axis.dimensions and not axis.dimensions & {"time", "year"}:
            return Bearing(axis, -sense.sign, is_guess)  # born later
        if sense.dimension == "age" and "duration" in axis.dimensions:
            return Bearing(axis, sense.sign, is_guess)  # the senior has served longer
        if sense.dimension == "age" and _may_say_how_long(axis):
            return Bearing(axis, sense.sign, True)
        if sense.dimension == "order" and "score" in axis.dimensions and axis.dimensions.isdisjoint(meant):
            if any(word in self.vocabulary.units and word not in axis.words for word in sense.words):
                raise UnclearError("unread_unit")
            return Bearing(axis, -sense.sign, is_guess)  # the first has the most
        sign = next((sign for dimension, sign in meant.items() if dimension in axis.dimensions), 1)
        return Bearing(axis, sense.sign * sign, is_guess)

    def converted(self, number: Number, unit: str, axis: Axis) -> Number:
        """An amount in the axis's own unit."""
        measure = self.vocabulary.units.get(unit)
        if axis.name == POSITION or not measure or not axis.unit or unit in axis.unit_words:
            return number
        if measure[0] != axis.unit[0]:
            raise UnclearError("unread_unit")
        return exact(number * measure[1] / axis.unit[1])

    def counts_ranks(self, unit: str, axis: Axis) -> bool:
        """Whether "2 places" or "one size" is meant, not an amount on the axis."""
        if not unit or self.takes(axis, unit) or unit in self.vocabulary.units:
            return False
        is_measured = axis.unit_words and axis.form == "cardinal" and "order" not in axis.dimensions
        is_measured = is_measured or not axis.dimensions.isdisjoint(("age", "money", "weight", "height"))
        if is_measured and unit not in self.position.words and unit not in axis.words:
            raise UnclearError("unread_unit")
        return True
