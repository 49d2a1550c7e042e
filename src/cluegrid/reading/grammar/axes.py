"""Which scale a comparison or a place is on, and which way it points."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from cluegrid.language.lexicon import Lexicon
from cluegrid.language.messages import data_file, say
from cluegrid.model.category import POSITION, Number, exact
from cluegrid.reading.meaning import NotUnderstoodError
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import Token
from cluegrid.reading.values.stock import Listing, Stock

# For a word's dimension: the dimensions of scale that it fits, and how well. A minus turns it round:
# the older car has the lower year.
_FITS: dict[str, dict[str, float]] = {
    "side": {"order": 4},
    "turn": {"order": 4},
    "near": {"order": 4, "time": 3, "any": 0.5},
    "order": {"order": 4, "time": 3, "duration": 1.5, "score": -1.5},
    "time": {"time": 4, "order": 3, "duration": 2.5, "age": -1},
    "rank": {"order": -4, "time": -3, "duration": -3, "any": 1.5},
    "level": {"height": 4, "depth": -4, "order": 3, "any": 2},
    "amount": {"any": 2},
    "big": {"age": 4, "size": 4, "any": 2},
    "age": {"age": 4, "time": -3},
    "height": {"height": 4, "length": 3},
    "length": {"length": 4, "duration": 4, "height": 3, "distance": 3},
    "size": {"size": 4, "any": 2},
    "width": {"width": 4, "length": 3, "size": 2},
    "depth": {"depth": 4, "length": 2},
    "distance": {"distance": 4, "length": 3},
    "speed": {"speed": 4, "duration": -4, "order": -2, "time": -2},
}
STEP = "(step)"  # in a context: the place is named as a house, seat or the like
_ORDERINGS = ("side", "turn", "near", "order", "time", "rank")
_VAGUE = {"big": "age", "level": "height", "length": "height", "amount": "amount", "size": "size"}
_REFINEMENTS = ("age", "score", "money", "weight", "height", "speed", "distance", "duration", "size")


@dataclass(eq=False)
class Axis:
    name: str
    numbers: list[Number]
    dimensions: set[str]
    words: set[str] = field(default_factory=set)
    unit: tuple[str, Fraction] | None = None
    form: str = ""
    hidden: bool = False
    listing: Listing | None = None


@dataclass(frozen=True)
class Amount:
    number: Number
    words: tuple[str, ...] = ()  # stems of its unit
    steps: bool = False  # it counts houses or places


def is_spatial(token: Token, lexicon: Lexicon) -> bool:
    """ "Above" and 上面 are about places; "higher" and 高 may be about anything."""
    return token.detail == "level" and not any(word in token.stem for word in lexicon.setting("vague_levels"))


class Axes:
    def __init__(
        self, stock: Stock, drafts: list[Draft], lexicon: Lexicon, arrangement: str | None, hidden: list[str]
    ) -> None:
        self.lexicon = lexicon
        self.size = stock.size
        text = "\n".join(draft.passage.folded for draft in drafts[:400] if draft.passage.override != "code")
        tokens = [token for draft in drafts[:400] for token in draft.tokens]
        self.circular = arrangement == "circle" or (arrangement is None and lexicon.says("circle", text))
        self.in_a_row = arrangement == "row" or (
            arrangement is None and (stock.has_positions or lexicon.says("row", text))
        )
        self.is_ordered = self.in_a_row or lexicon.says("ordered", text)
        self.sided = any(token.detail.startswith("side") and not token.weak for token in tokens)
        placing = any(
            t.kind in ("ORD", "MIDDLE", "END", "BETWEEN") or (t.kind == "NEXT" and not t.detail)
            for t in tokens
        )
        self.has_places = self.is_ordered or self.sided or self.circular or placing
        self.upright = lexicon.says("upright", text)
        self.ranking = lexicon.says("ranking", text)
        self.has_ground_floor = lexicon.says("ground_floor", text)
        self.position = Axis(POSITION, [*range(1, stock.size + 1)], {"order"})
        self.listed = [
            self._axis_of(listing)
            for listing in stock.listings
            if listing.scale and len(listing.values) == stock.size
        ]
        self.words = {word for axis in self.listed for word in axis.words}
        self.ordering_words = {w for w, d in lexicon.dimensions.items() if d & {"order", "time", "duration"}}
        self.may_place = arrangement != "none"
        self.only_order = len(stock.listings) == 1 and not (self.sided or self.circular or hidden)
        self.hidden = {
            name: Axis(
                name,
                [],
                self.cues(lexicon.stems_of(name.lower())),
                set(lexicon.stems_of(name.lower())),
                hidden=True,
            )
            for name in hidden
        }
        self.story_cues = self.cues(token.stem for token in tokens)
        # Which end of each dimension is position 1: "+" for the most.
        self.first: dict[str, str] = {}
        for token in tokens:
            if token.kind == "SPAN":
                self.first.setdefault(token.detail[:-1], token.detail[-1])
        if lexicon.says("top_first", text):
            self.first["level"] = "+"
        self.turn = -1 if lexicon.says("numbered_anticlockwise", text) else 1
        self.facing = -1 if lexicon.says("facing_out", text) else 1
        self.guessed = False

    def cues(self, stems: Iterable[str]) -> set[str]:
        return {each for stem in stems for each in self.lexicon.dimensions.get(stem, ())}

    def _axis_of(self, listing: Listing) -> Axis:
        scale, units = listing.scale, self.lexicon.units
        assert scale is not None
        dimensions = scale.dimensions - {"year"}
        labelled = self.cues(listing.words)
        if scale.form in ("number", "ordinal"):
            if "duration" in dimensions:
                labelled -= {"time"}
            dimensions |= labelled if listing.label or not dimensions else set()
        unit = scale.unit or next((units[word] for word in sorted(listing.words) if word in units), None)
        if unit and unit[0] in ("days", "minutes") and scale.form == "number" and not scale.words:
            dimensions.add("duration")  # days: 2, 3, 4
        if ("year" in scale.dimensions and dimensions <= {"time"}) or ("age" in dimensions and not unit):
            dimensions, unit = dimensions or {"time"}, ("months", Fraction(12))
        if (
            not dimensions
            and scale.words
            and self.lexicon.spaced
            and sorted(scale.numbers) == self.position.numbers
        ):
            dimensions = {"order"}  # Chapter 1, Chapter 2
        words = scale.words | listing.words
        return Axis(listing.name, sorted(scale.numbers), dimensions, words, unit, scale.form, listing=listing)

    def in_units(self, axis: Axis, amount: Amount) -> Number | None:
        """The amount in the scale's own units; None if it counts ranks."""
        if axis is self.position or (amount.steps and not axis.words & set(amount.words)):
            return None
        unit = self._unit_of(amount)
        if unit and axis.unit and unit[0] == axis.unit[0]:
            return exact(amount.number * unit[1] / axis.unit[1])
        if unit and axis.unit and not axis.words & set(amount.words):
            raise NotUnderstoodError("unread_unit")
        return amount.number

    def is_unit(self, amount: Amount) -> bool:
        return self._unit_of(amount) is not None

    def _unit_of(self, amount: Amount) -> tuple[str, Fraction] | None:
        return next((self.lexicon.units[w] for w in amount.words if w in self.lexicon.units), None)

    def choose(self, dimension: str, amount: Amount | None, context: set[str]) -> tuple[Axis, int]:
        """The scale that is meant, and +1 if "more" of the dimension is higher on it."""
        cues = self.cues(context) | self.cues(amount.words if amount else ())
        born = {word for word in context if "birth" in self.lexicon.dimensions.get(word, ())}
        listed = {each for axis in self.listed for each in axis.dimensions | self.cues(axis.words)}
        if (
            dimension == "time"
            and born
            and "birth" not in listed
            and ("age" in listed or "time" not in listed)
        ):
            axis, sign = self.choose("age", amount, context - born)
            return axis, -sign  # born later is younger
        scored = [
            (*self._score(axis, dimension, amount, context, cues), axis)
            for axis in (*self.listed, *self.hidden.values())
        ]
        if self.may_place:
            score, sign = self._score_position(dimension, amount, cues, STEP in context)
            scored.append(
                (score + 2.5 * (STEP in context and self.is_ordered and score > 0), sign, self.position)
            )
        scored.sort(key=lambda entry: -entry[0])
        if scored and scored[0][0] > 0:
            self.guessed |= len(scored) > 1 and scored[1][0] == scored[0][0]
            return scored[0][2], scored[0][1]
        if dimension in _ORDERINGS and not (dimension == "time" and amount):
            raise NotUnderstoodError("unread_scale")
        return self._unlisted(self._refined(dimension, cues), dimension)

    def _refined(self, dimension: str, cues: set[str]) -> str:
        """What "more", 大 or 高 is about, going by the sentence and then by the story."""
        if dimension not in _VAGUE:
            return dimension
        likely = {
            "big": {"age", "size"},
            "level": {"height", "score", "money"},
            "length": {"height", "duration"},
        }.get(dimension, set())
        known = {each for axis in self.hidden.values() for each in axis.dimensions}
        for evidence in (cues, known & likely, self.story_cues & likely):
            if found := [each for each in _REFINEMENTS if each in evidence]:
                return found[0]
        return _VAGUE[dimension]

    def _unlisted(self, refined: str, dimension: str) -> tuple[Axis, int]:
        spanned = next(
            (d for d in (refined, dimension, *(_VAGUE if self.only_order else ())) if d in self.first), None
        )
        if self.may_place and (spanned or self.only_order) and not self.circular:
            if self.position.dimensions == {"order"}:
                self.position.dimensions.add(refined)
                self.first.setdefault(refined, self.first[spanned] if spanned else "+")
            if refined in self.position.dimensions:
                return self.position, -1 if self.first[refined] == "+" else 1
        if f"scale_{refined}" not in data_file(self.lexicon.code, "messages"):
            raise NotUnderstoodError("unread_scale")
        name = say(self.lexicon.code, f"scale_{refined}")
        self.guessed |= refined != dimension or bool(self.listed)
        if any(name == axis.name for axis in self.listed):
            raise NotUnderstoodError("unread_scale")
        return self.hidden.setdefault(name, Axis(name, [], {refined}, hidden=True)), 1

    def _order_sign(self, dimension: str, is_ranking: bool) -> int:
        if dimension == "turn":
            return self.turn
        if dimension == "side":
            return -self.turn * self.facing if self.circular else -1 if self.first.get("side") == "+" else 1
        if dimension == "level":
            if "level" in self.first:
                return -1 if self.first["level"] == "+" else 1
            return 1 if self.upright or not (self.ranking or is_ranking) else -1
        return 1

    def _score(
        self, axis: Axis, dimension: str, amount: Amount | None, context: set[str], cues: set[str]
    ) -> tuple[float, int]:
        fits = _FITS.get(dimension, {dimension: 4})
        own = [(abs(fit), fit, name) for name, fit in fits.items() if name in axis.dimensions]
        if axis.hidden:
            fitting = self._refined(dimension, cues) in axis.dimensions or axis.words & context
            return (3 if fitting and (dimension not in _ORDERINGS or dimension in axis.dimensions) else 0), 1
        score, fit, name = max(own) if own else (fits.get("any", 0), 1, "")
        if not own and axis.dimensions & {"time", "order"} and axis.form != "number":
            score = 0
        elif not own and not score and not axis.dimensions and dimension not in _ORDERINGS:
            score = 0.5
        sign = 1 if fit > 0 else -1
        if name == "order":
            sign *= self._order_sign(dimension, axis.form == "ordinal")
            score -= 2 * (
                axis.form != "ordinal" and axis.numbers != self.position.numbers and dimension != "side"
            )
        if dimension in ("side", "turn") and not own:
            return 0, 1
        if score or not axis.dimensions or dimension in _ORDERINGS:
            score += 3 * len(axis.words & context) + 2.75 * bool(cues & axis.dimensions - {"order"})
        if not own and axis.dimensions and cues & {"age", "height", "weight"} and not cues & axis.dimensions:
            score -= 3
        return score + (self._amount_fit(axis, amount) if amount else 0), sign

    def _amount_fit(self, axis: Axis, amount: Amount) -> float:
        unit = self._unit_of(amount)
        named = len(axis.words & set(amount.words))
        measured = unit and axis.unit and unit[0] == axis.unit[0]
        if unit and axis.unit and not (named or measured):
            return -20
        score = 6 * bool(named or measured) + 2 * named + 4 * (amount.steps and "order" in axis.dimensions)
        size = self.in_units(axis, amount)
        possible = size is None or any(number + size in axis.numbers for number in axis.numbers)
        return score + (0.25 if possible else -5)

    def _score_position(
        self, dimension: str, amount: Amount | None, cues: set[str], spatial: bool
    ) -> tuple[float, int]:
        if self._refined(dimension, cues) in self.position.dimensions - {"order"}:
            return 0, 1  # `_unlisted` knows its direction
        fit = _FITS.get(dimension, {}).get("order", 0)
        if (
            dimension == "level"
            and not (spatial or self.upright or self.ranking or "order" in cues or (amount and amount.steps))
        ) or (
            dimension in ("level", "speed")
            and cues & {"height", "score", "money", "speed"}
            and "order" not in cues
        ):
            fit = 0
        elif dimension in ("big", "size", "amount") and "order" in cues:
            fit = 3
        declared = self.is_ordered or self.circular or self.sided
        score = min(abs(fit), 3.5) - 0.25 if declared else min(abs(fit), 1)
        if amount and fit:
            score += 3 * amount.steps * declared - 6 * (
                self._unit_of(amount) is not None and bool(self.listed)
            )
            unit = self._unit_of(amount)
            in_steps = declared or self.only_order or unit is None or unit[0] == "days"
            score = 0 if not in_steps else max(score, 0.1) if not self.listed else score
        sign = (1 if fit > 0 else -1) * self._order_sign(dimension, False)
        return score, 1 if dimension == "level" and "order" in cues and not (
            self.upright or self.ranking
        ) else sign
