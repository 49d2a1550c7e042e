"""Any clue in plain words, with its values set apart so that a page can highlight them."""

from string import Formatter

from cluegrid.language.messages import data_file
from cluegrid.language.wording import Wording
from cluegrid.model.category import POSITION, Ref
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, is_and, is_or

Words = list[tuple[str, bool]]
"""Runs of text, and whether each is a value."""

_FLIPPED = {"<": ">", "<=": ">="}
_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


class PlainWords(Wording):
    def of(self, clue: Clue, denied: bool = False) -> Words:
        match clue:
            case Not(inner):
                return self.of(inner, not denied)
            case Same(a, b):
                return self._fill("same", denied, a=self._value(a), b=self._value(b))
            case At(value, ranks, scale):
                names = [self.grid.qualified(self.grid.refs(scale)[rank - 1])[1] for rank in ranks]
                places = self._joined([[(name, True)] for name in names], self.say("or"))
                key = self.place if scale == POSITION else "same"
                return self._fill(key, denied, a=self._value(value), b=places)
            case Gap():
                return self._gap(clue, denied)
            case Relation(label, values):
                named = self._joined([*map(self._value, values)], self.say("list_separator"))
                return self._fill("relation", denied, values=named, label=label)
        assert isinstance(clue, Count)
        return self._fill("denial", False, claim=self._count(clue)) if denied else self._count(clue)

    def _gap(self, gap: Gap, denied: bool) -> Words:
        a, b, amounts, comparison = gap.a, gap.b, gap.amounts, str(gap.comparison)
        if denied and comparison != "in":
            comparison, denied = _OPPOSITE[comparison], False
        if comparison in _FLIPPED or (len(amounts) == 1 and comparison == "in" and amounts[0] < 0):
            a, b, amounts, comparison = b, a, (-amounts[0],), _FLIPPED.get(comparison, comparison)
        on = self.place if gap.scale == POSITION else "units" if gap.units else "ranks"
        is_either_side = len(amounts) == 2 and amounts[0] == -amounts[1]
        shown = [f"{float(amount):g}" if amount % 1 else str(amount) for amount in amounts[is_either_side:]]
        if comparison != "in":
            shape = {">": "above", ">=": "not_below"}[comparison] + "_by" * (amounts != (0,))
        elif is_either_side or (len(amounts) == 1 and amounts[0]):
            shape = ("apart" if is_either_side else "after") + "_one" * (shown == ["1"] and on == "position")
            shape = "apart_one" if is_either_side and shown == ["1"] and on == "seat" else shape
        else:
            shape = "level" if amounts == (0,) else "differ"
        key = f"{on}_{shape}"
        key = key if key in self._templates else f"ranks_{shape}"
        scale = self.say("sheet_position").lower() if gap.scale == POSITION else gap.scale
        amount = self.say("or").join(shown)
        return self._fill(key, denied, a=self._value(a), b=self._value(b), amount=amount, scale=scale)

    def _count(self, count: Count) -> Words:
        parts = [
            [("(", False), *self.of(part), (")", False)] if isinstance(part, Count) else self.of(part)
            for part in count.clues
        ]
        if parts and (is_and(count) or is_or(count)):
            return self._joined(parts, self._templates["and" if is_and(count) else "or"])
        key = "exactly" if count.low == count.high else "between"
        claims = self._joined(parts, self._templates["separator"])
        return self._fill(key, False, low=str(count.low), high=str(count.high), claims=claims)

    @property
    def _templates(self) -> dict[str, str]:
        return data_file(self.language, "plain")

    def _value(self, value: Ref) -> Words:
        return [(self.name(self.grid.qualified(value)), True)]

    def _joined(self, parts: list[Words], between: str) -> Words:
        return [run for at, part in enumerate(parts) for run in [(between, False)] * (at > 0) + part]

    def _fill(self, key: str, denied: bool, **fields: Words | str) -> Words:
        if denied and f"not_{key}" not in self._templates:
            return self._fill("denial", False, claim=self._fill(key, False, **fields))
        words: Words = []
        for text, name, _, _ in Formatter().parse(self._templates["not_" * denied + key]):
            field = fields[name] if name else []
            words += [(text, False)] * bool(text) + ([(field, False)] if isinstance(field, str) else field)
        return words
