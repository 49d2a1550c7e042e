"""A value's rules, of which exactly one must win."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from graphlib import CycleError, TopologicalSorter
from typing import Any

from cluegrid.errors import unknown_name
from cluegrid.rules.faults import RuleError
from cluegrid.rules.language.expressions import Expression, alike, like
from cluegrid.rules.language.schema import fields, names_in, plain_name, within
from cluegrid.rules.language.terms import YEARS, Term, Typed, days, term


@dataclass(frozen=True, slots=True)
class Rule:
    """`conditions` are the parts of `applies`, dates included, each in its own words."""

    name: str
    formula: str
    dates: tuple[date | None, date | None]
    conditions: list[tuple[str, Term]]
    applies: Term
    overridden_by: list[str]
    wins: Term
    result: Term


@dataclass(frozen=True, slots=True)
class Value:
    """`winner` is the index of the one rule that wins. With none or several, it and the value are null."""

    name: str
    stage: str
    rules: list[Rule]
    winner: Term
    typed: Typed


def decided(
    stage: str, name: str, specs: dict[str, Any], day: Term, expression: Callable[[object], Expression]
) -> Value:
    if not specs:
        raise RuleError("it has no rules")
    conditions, results, beats = {}, [], {}
    for rule, data in specs.items():
        with within(f'[{stage}.{name}] rule "{rule}"'):
            spec = specs[rule] = fields(data, ("from", "before", "when", "set", "overrides", "note"))
            if "set" not in spec:
                raise RuleError('it lacks "set"')
            conditions[rule] = _dated(spec, day)
            conditions[rule] += expression(spec["when"]).conditions() if "when" in spec else []
            results.append(expression(spec["set"]).value())
            alike([results[0], results[-1]])
            beats[rule] = [*map(plain_name, names_in(spec.get("overrides", [])))]
            for other in beats[rule]:
                if other not in specs:
                    raise RuleError(unknown_name("rule", other, specs).message)
    applies = {rule: term("and", *(each for _, each in parts)) for rule, parts in conditions.items()}
    rules = [
        Rule(
            rule,
            " ".join(str(specs[rule]["set"]).split()),
            (specs[rule].get("from"), specs[rule].get("before")),
            conditions[rule],
            applies[rule],
            above,
            term("and", applies[rule], *(term("not", applies[other]) for other in above)),
            result.term,
        )
        for (rule, above), result in zip(_overriders(beats).items(), results, strict=True)
    ]
    winner, (terms, pattern) = term("sole", *(rule.wins for rule in rules)), alike(results)
    return Value(name, stage, rules, winner, like(pattern, term("pick", winner, *terms)))


def _dated(spec: dict[str, Any], day: Term) -> list[tuple[str, Term]]:
    keys = [key for key in ("from", "before") if key in spec]
    for key in keys:
        if type(spec[key]) is not date or spec[key].year not in YEARS:
            raise RuleError(f'"{key}" is a date without quotes or a time, such as 2026-02-01')
    if len(keys) == 2 and spec["from"] >= spec["before"]:
        raise RuleError('"from" must be earlier than "before"')
    return [
        (f"{key} {spec[key]}", term(">=" if key == "from" else "<", day, days(spec[key]))) for key in keys
    ]


def _overriders(beats: dict[str, list[str]]) -> dict[str, list[str]]:
    """For each rule, those that override it, directly or through others."""
    below: dict[str, set[str]] = {}
    try:
        for rule in TopologicalSorter(beats).static_order():
            below[rule] = {*beats[rule]}.union(*(below[other] for other in beats[rule]))
    except CycleError as error:
        raise RuleError(f"rules override each other in a circle: {', '.join(error.args[1])}") from None
    return {rule: [other for other in beats if rule in below[other]] for rule in beats}
