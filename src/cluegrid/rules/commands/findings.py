"""Finds, without data, the gaps, and the rules that can clash, can fail or can never win."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import combinations, pairwise
from typing import Any, Literal

from cluegrid.rules.commands.prover import Prover
from cluegrid.rules.data.blame import FAULTS
from cluegrid.rules.language import periods
from cluegrid.rules.language.rulebook import PathLike, Rulebook
from cluegrid.rules.language.terms import DAY, Plain, Term, Typed, constant, days, in_order, shown, term
from cluegrid.rules.language.values import Rule

_USUAL_DAY = date(2026, 1, 1)  # for examples, where the rules have no date

Kind = Literal["clash", "gap", "never wins", "fault", "undecided", "warning"]


@dataclass(frozen=True, slots=True)
class Finding:
    """`example` has the parts of a record that matter."""

    kind: Kind
    value: str
    rules: tuple[str, ...]
    message: str
    example: dict[str, Plain]


def check(rules: PathLike) -> list[Finding]:
    """With no findings but warnings, exactly one rule wins for each value, whatever the data."""
    book = Rulebook(rules)
    prover = Prover(book)
    values = [value for stage in book.values.values() for value in stage.values()]
    findings = [
        each
        for value in values
        for each in _Examiner(
            book, prover, value.stage, f"{value.stage}.{value.name}", value.rules
        ).findings()
    ]
    stages = {stage.table.name: name for name, stage in book.stages.items()}
    for name, total in book.totals.items():
        findings += _Examiner(book, prover, stages[total.table], f"totals.{name}", []).faults(
            (), "it", total.needed
        )
    return findings + [Finding("warning", "", (), warning, {}) for warning in book.warnings()]


class _Examiner:
    def __init__(self, book: Rulebook, prover: Prover, stage: str, place: str, rules: list[Rule]) -> None:
        self.book, self.prover, self.stage, self.place, self.rules = book, prover, stage, place, rules
        self.day = book.day(stage)
        self.dates = sorted({day for rule in rules for day in rule.dates if day})

    def faults(self, rules: tuple[str, ...], subject: str, computed: Term) -> Iterator[Finding]:
        others = {value.typed.term for values in self.book.values.values() for value in values.values()}
        for op, words in FAULTS.items():
            if (claim := _failing(computed, op, others)) is not constant(False):
                yield from self._ask("fault", rules, f"there are cases in which {subject} {words}", claim)

    def findings(self) -> Iterator[Finding]:
        rules = self.rules
        for rule in rules:
            wins = term("unfailing", rule.wins)
            computed = term("==", rule.applies, term("if", wins, term("==", rule.result, rule.result), True))
            yield from self.faults((rule.name,), f'"{rule.name}"', computed)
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
        """A record is in its period, which for version 1 is a month."""
        if self.stage == "bill" or "period" not in claim.stages:
            return claim
        is_monthly = term("==", term("month", self.day), term("month", periods.FIRST))
        return term("and", claim, periods.within(self.day), *[is_monthly] * (self.book.version == 1))

    def _ask(self, kind: Kind, rules: tuple[str, ...], words: str, claim: Term) -> Iterator[Finding]:
        example = self._example(self._possible(claim))
        if example is None:
            yield self._finding("undecided", rules, f"could not decide whether {words}", {})
        elif isinstance(example, dict):
            yield self._finding(kind, rules, words, example)

    def _finding(self, kind: Kind, rules: tuple[str, ...], words: str, example: Any) -> Finding:
        return Finding(kind, self.place, rules, f"[{self.place}]: {words}", example)

    def _example(self, claim: Term) -> dict[str, Plain] | bool | None:
        prover, terms = self.prover, in_order([claim])
        inputs = [prover.inputs[each] for each in terms if each.op == "input"]
        divisors = [prover.formula(each) != 0 for each in terms if each.op == "nonzero"]
        if periods.LAST in terms:
            divisors.append(prover.formula(periods.LAST) - prover.formula(periods.FIRST) < 31)
        model = prover.example(claim, divisors + [wish for each in inputs for wish in self._wishes(each)])
        if model is None or model is False:
            return model
        example = {each.term.data[1]: each.plain(prover.stored(model, each.term)) for each in inputs}
        for listed in (each for each in terms if each.op == "listed"):
            row = ", ".join(shown(prover.stored(model, arg)) for arg in listed.args)
            example[f"({row}) in {listed.data[0]}"] = prover.stored(model, listed)
        for cell in (each for each in terms if each.op == "cell"):
            example[f"{cell.args[0].data.table}.{cell.data.data[1]}"] = prover.inputs[cell.data].plain(
                prover.stored(model, cell)
            )
        for at, running in enumerate(each for each in terms if each.op == "before"):
            example[f"running total {at + 1}, in its last place"] = Decimal(prover.stored(model, running))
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


def _failing(root: Term, fault: str, others: set[Term]) -> Term:
    """When the fault makes it null, as SQL has it. The `others` are values that tell their own faults."""
    never = constant(False)
    fails: dict[Term, Term] = dict.fromkeys(others, never)

    def either(*parts: Term) -> Term:
        return term("or", *(part for part in parts if part is not never))

    for each in in_order([root], others):
        inner, args = [fails[arg] for arg in each.args], each.args
        own = (
            never
            if each.op != fault
            else term("==", args[0], 0)
            if fault == "nonzero"
            else term("not", term("isdigit", args[0]))
        )
        fails[each] = either(own, *inner)
        if fails[each] is never or each.op == "unfailing":
            fails[each] = never
        elif each.op == "if":
            fails[each] = either(inner[0], term("if", args[0], inner[1], inner[2]))
        elif each.op in ("and", "or"):  # one part that settles it hides another that fails
            undecided = (
                either(failed, arg if each.op == "and" else term("not", arg))
                for failed, arg in zip(inner, args, strict=True)
            )
            fails[each] = term("and", fails[each], *undecided)
    return fails[root]
