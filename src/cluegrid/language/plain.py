"""Any clue in plain words, with its values set apart so that a page can highlight them."""

from fractions import Fraction
from string import Formatter
from typing import Literal

from cluegrid.language.messages import data_file
from cluegrid.language.wording import Wording
from cluegrid.model.category import POSITION, Ref, is_flag, show_number
from cluegrid.model.clues import At, Clue, Count, Gap, Not, Relation, Same, Sugar, is_and, is_or
from cluegrid.model.forms import (
    Each,
    Iff,
    Linear,
    Namesake,
    Place,
    Quantified,
    Says,
    Sum,
    Term,
    Total,
    is_variable,
)
from cluegrid.model.grid import Grid
from cluegrid.model.question import COUNTING, LISTING, Option, Question, measure_of, survey_of

Words = list[tuple[str, bool]]
"""Runs of text, and whether each is a value."""

_FLIPPED = {"<": ">", "<=": ">="}
_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


Direction = Literal["sides", "height", "order"]


class PlainWords(Wording):
    def __init__(self, grid: Grid, language: str, direction: Direction = "sides") -> None:
        super().__init__(grid, language)
        self.direction = direction

    def of(self, clue: Clue, denied: bool = False) -> Words:
        match clue:
            case Not(inner):
                return self.of(inner, not denied)
            case Sugar(form):
                return self.of(form, denied)
            case Same(a, b):
                return self._fill("same", denied, a=self._value(a), b=self._value(b))
            case At(value, ranks, scale):
                names = [self.grid.qualified(self.grid.refs(scale)[rank - 1])[1] for rank in ranks]
                places = self._joined([[(name, True)] for name in names], self.say("or"))
                key = self.place if scale == POSITION else "same"
                if self.grid.is_shared(scale) and is_flag(self.grid.category(scale)) and len(ranks) == 1:
                    key, places, denied = "flagged", [(scale, True)], denied != (ranks[0] == 2)
                return self._fill(key, denied, a=self._value(value), b=places)
            case Gap():
                return self._gap(clue, denied)
            case Relation(label, values):
                named = self._joined([*map(self._value, values)], self.say("list_separator"))
                return self._fill("relation", denied, values=named, label=label)
        claim = self._count(clue) if isinstance(clue, Count) else self._form(clue)
        return self._fill("denial", False, claim=claim) if denied else claim

    def asking(self, question: Question) -> list[Words]:
        """What it asks, and then its premise if it has one."""
        fields: dict[str, Words | str] = {"category": self._scale_name(question.category or "")}
        if question.subject is not None:
            fields["a"] = self._value(question.subject)
        elif question.mode in LISTING or question.mode in COUNTING:
            fields |= self._each(survey_of(question))
        elif question.about is not None:
            fields["total"] = self._sum(measure_of(question))
        premises = [] if question.premise is None else [self.of(question.premise)]
        asked = self._fill(f"asks {question.mode}", False, **fields)
        return [asked, *(self._fill("given", False, claim=claim) for claim in premises)]

    def option(self, option: Option) -> Words:
        if isinstance(option, Clue):
            return self.of(option)
        if isinstance(option, int | Fraction):
            return [(show_number(option), False)]
        if option is None:
            return self._fill("otherwise", False)
        return self._joined([*map(self._value, option)], self.say("list_separator")) or [
            (self.say("empty_list"), False)
        ]

    def _scale_name(self, scale: str) -> str:
        return self.say("sheet_position").lower() if scale == POSITION else scale

    def _form(self, form: Clue) -> Words:
        match form:
            case Iff(a, b):
                return self._fill("iff", False, a=self._part(a), b=self._part(b))
            case Says(speaker, claim):
                return self._fill("says", False, a=self._value(speaker), claim=self.of(claim))
            case Namesake(a, first, b, second):
                return self._fill(
                    "namesake", False, a=self._value(a), first=first, b=self._value(b), second=second
                )
            case Quantified(quantifier, number, each):
                fields = self._each(each)
                return self._fill(f"for {quantifier}", False, number=str(number), **fields)
        assert isinstance(form, Linear)
        total = self._sum(form.total)
        return self._fill(
            f"amount {form.comparison}",
            False,
            total=self._fill("size", False, total=total) if form.absolute else total,
            amount=self.say("or").join(map(show_number, form.amounts)),
        )

    def _each(self, each: Each) -> dict[str, Words | str]:
        return {"x": each.name, "over": each.over or self.grid.names, "claim": self.of(each.body)}

    def _sum(self, total: Sum) -> Words:
        words: Words = []
        for term, times in total.terms:
            sign = " − " if times < 0 else " + " * bool(words)
            words += [
                (sign + f"{show_number(max(times, -times))} × " * (abs(times) != 1), False),
                *self._term(term),
            ]
        constant = (
            f" {'−' if total.constant < 0 else '+'} {show_number(max(total.constant, -total.constant))}"
        )
        return words + [(constant, False)] * bool(total.constant)

    def _term(self, term: Term) -> Words:
        if isinstance(term, Place):
            return self._fill(
                "rank" if term.in_ranks else "place", False, a=self._value(term.value), scale=term.scale
            )
        assert isinstance(term, Total)
        body = term.each.body.form if isinstance(term.each.body, Sugar) else term.each.body
        if term.weight is None and isinstance(body, At) and is_variable(body.value) and len(body.ranks) == 1:
            return self._fill(
                "number with", False, a=self._value(self.grid.refs(body.scale)[body.ranks[0] - 1])
            )
        if term.weight is None:
            return self._fill("number", False, **self._each(term.each))
        return self._fill("sum", False, place=self._term(term.weight), **self._each(term.each))

    def _part(self, part: Clue) -> Words:
        is_long = isinstance(part, Count | Sugar | Iff | Says | Quantified)
        return [("(", False), *self.of(part), (")", False)] if is_long else self.of(part)

    def _gap(self, gap: Gap, denied: bool) -> Words:
        a, b, amounts, comparison = gap.a, gap.b, gap.amounts, str(gap.comparison)
        if denied and comparison != "in":
            comparison, denied = _OPPOSITE[comparison], False
        if comparison in _FLIPPED or (len(amounts) == 1 and comparison == "in" and amounts[0] < 0):
            a, b, amounts, comparison = b, a, (-amounts[0],), _FLIPPED.get(comparison, comparison)
        on = self.place if gap.scale == POSITION else "units" if gap.units else "ranks"
        on = "group" if self.grid.is_shared(gap.scale) and amounts == (0,) and comparison == "in" else on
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
        key = next(
            each for each in (f"{self.direction}_{key}", key, f"ranks_{shape}") if each in self._templates
        )
        scale = self._scale_name(gap.scale)
        amount = self.say("or").join(shown)
        return self._fill(key, denied, a=self._value(a), b=self._value(b), amount=amount, scale=scale)

    def _count(self, count: Count) -> Words:
        parts = [*map(self._part, count.clues)]
        if not parts:
            return self._fill("never" if count.low else "always", False)
        if is_and(count) or is_or(count):
            return self._joined(parts, self._templates["and" if is_and(count) else "or"])
        key = "exactly" if count.low == count.high else "between"
        claims = self._joined(parts, self._templates["separator"])
        return self._fill(key, False, low=str(count.low), high=str(count.high), claims=claims)

    @property
    def _templates(self) -> dict[str, str]:
        return data_file(self.language, "plain")

    def _value(self, value: Ref) -> Words:
        if isinstance(value, tuple) and is_variable(value):
            return [(value[1], False)]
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


def text_of(words: Words) -> str:
    return "".join(text for text, _ in words)


def in_plain_words(clue: Clue, grid: Grid, language: str) -> str:
    return text_of(PlainWords(grid, language).of(clue))
