"""Finds, without data, the rules that can clash, the gaps, and the rules that can never win."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import combinations, pairwise
from typing import Any

from cluegrid.rules.proving import Prover
from cluegrid.rules.rulebook import PERIOD, PathLike, Rulebook, Value
from cluegrid.rules.terms import DAY, Plain, Term, Typed, days, in_order, shown, term

_USUAL_DAY = date(2026, 1, 1)  # for examples, where the rules have no date


@dataclass(frozen=True, slots=True)
class Finding:
    """`kind` is "clash", "gap", "never wins", "undecided" or "warning".

    `example` has the parts of a record that matter.
    """

    kind: str
    value: str
    rules: tuple[str, ...]
    message: str
    example: dict[str, Plain]


def check(rules: PathLike) -> list[Finding]:
    """With no findings but warnings, exactly one rule wins for each value, whatever the data."""
    book = Rulebook(rules)
    prover = Prover(book)
    values = [value for stage in book.values.values() for value in stage.values()]
    findings = [finding for value in values for finding in _Examiner(book, prover, value).findings()]
    return findings + [Finding("warning", "", (), warning, {}) for warning in book.warnings()]


class _Examiner:
    def __init__(self, book: Rulebook, prover: Prover, value: Value) -> None:
        self.book, self.prover, self.value = book, prover, value
        self.day = book.day[value.stage]
        self.dates = sorted({day for rule in value.rules for day in rule.dates if day})

    def findings(self) -> Iterator[Finding]:
        rules = self.value.rules
        for a, b in combinations(rules, 2):
            if a.name not in b.overridden_by and b.name not in a.overridden_by:
                words = f'"{a.name}" and "{b.name}" can both win'
                yield from self._ask("clash", (a.name, b.name), words, term("and", a.wins, b.wins))
        nothing = term("not", term("or", *(rule.applies for rule in rules)))
        for words, span in self._spans_with(nothing):
            yield from self._ask(
                "gap", (), f"there are cases{words} that no rule covers", term("and", nothing, *span)
            )
        for rule in rules:
            wins = self.prover.example(self._possible(rule.wins))
            if wins is None:
                yield self._finding(
                    "undecided", (rule.name,), f'could not decide whether "{rule.name}" can ever win', {}
                )
            elif wins is False:
                example = self._example(self._possible(rule.applies))
                reason = (
                    f"it is always overridden (by {', '.join(rule.overridden_by)})"
                    if isinstance(example, dict)
                    else "its conditions never hold"
                )
                yield self._finding(
                    "never wins", (rule.name,), f'"{rule.name}" can never win: {reason}', example or {}
                )

    def _spans_with(self, claim: Term) -> list[tuple[str, list[Term]]]:
        """The runs of days in which it may hold, so that a gap before the first rule hides no later one."""
        runs: list[list[date | None]] = []
        for start, end in pairwise([None, *self.dates, None]):
            if (
                self.prover.example(self._possible(term("and", claim, *self._between(start, end))))
                is not False
            ):
                runs.append([runs.pop()[0] if runs and runs[-1][1] == start else start, end])
        return [(f" from {a}" * bool(a) + f" before {b}" * bool(b), self._between(a, b)) for a, b in runs]

    def _between(self, start: date | None, end: date | None) -> list[Term]:
        return [term(sign, self.day, days(day)) for sign, day in ((">=", start), ("<", end)) if day]

    def _possible(self, claim: Term) -> Term:
        """A record's period is the month of its date."""
        if self.value.stage == "bill" or "period" not in claim.stages:
            return claim
        return term("and", claim, term("==", term("month", self.day), term("month", PERIOD.term)))

    def _ask(self, kind: str, rules: tuple[str, ...], words: str, claim: Term) -> Iterator[Finding]:
        example = self._example(self._possible(claim))
        if example is None:
            yield self._finding("undecided", rules, f"could not decide whether {words}", {})
        elif isinstance(example, dict):
            yield self._finding(kind, rules, words, example)

    def _finding(self, kind: str, rules: tuple[str, ...], words: str, example: Any) -> Finding:
        place = f"{self.value.stage}.{self.value.name}"
        return Finding(kind, place, rules, f"[{place}]: {words}", example)

    def _example(self, claim: Term) -> dict[str, Plain] | bool | None:
        prover, terms = self.prover, in_order([claim])
        inputs = [prover.inputs[each] for each in terms if each.op == "input"]
        divisors = [prover.formula(each) != 0 for each in terms if each.op == "nonzero"]
        model = prover.example(claim, divisors + [wish for each in inputs for wish in self._wishes(each)])
        if model is None or model is False:
            return model
        example = {each.term.data[1]: each.plain(prover.stored(model, each.term)) for each in inputs}
        for listed in (each for each in terms if each.op == "listed"):
            row = ", ".join(shown(prover.stored(model, arg)) for arg in listed.args)
            example[f"({row}) in {listed.data}"] = prover.stored(model, listed)
        return example

    def _wishes(self, typed: Typed) -> list[Any]:
        z3, variable = self.prover.z3, self.prover.formula(typed.term)
        if typed.kind == "number":
            return [variable > 0, variable % 10**typed.places == 0, variable < 1000 * 10**typed.places]
        if typed.kind == "text" and not typed.choices:
            return [
                variable == z3.StringVal("1001"),
                *(z3.InRe(variable, z3.Plus(z3.Range(*ends))) for ends in ("09", "0z")),
            ]
        if typed.kind not in ("date", "datetime"):
            return []
        unit, dates = DAY if typed.kind == "datetime" else 1, self.dates or [_USUAL_DAY]
        near = [
            z3.And(variable >= unit * (days(dates[0]) - slack), variable <= unit * (days(dates[-1]) + slack))
            for slack in (800, 31)
        ]
        return [*near, variable % min(unit, DAY // 24) == 0, variable % min(unit, DAY // 1440) == 0]
