"""Loads a rule file, and checks all that can be checked without data or a solver."""

import hashlib
import os
import tomllib
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from cluegrid.errors import InputError, unknown_name
from cluegrid.files import decode
from cluegrid.rules.arithmetic import floor_of
from cluegrid.rules.cells import CellReader
from cluegrid.rules.expressions import Expression, Scope, alike, like
from cluegrid.rules.faults import RuleError
from cluegrid.rules.schema import Table, fields, names_in, plain_name, table_from, within
from cluegrid.rules.terms import DAY, YEARS, Term, Typed, constant, days, given, term

VERSION = 1
PERIOD = Typed("date", given("period", "period"))
PathLike = str | os.PathLike[str]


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


@dataclass(frozen=True, slots=True)
class Value:
    """`winner` is the index of the one rule that wins. With none or several, it and the value are null."""

    name: str
    stage: str
    rules: list[Rule]
    winner: Term
    typed: Typed


@dataclass(frozen=True, slots=True)
class Total:
    formula: str
    each: Typed
    typed: Typed


class Rulebook:
    """`values` has those of each stage, "record" and "bill", each after the ones that it uses."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        try:
            data = self.path.read_bytes()
            self.sha256 = hashlib.sha256(data).hexdigest()
            text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
            with within("[top]"):
                self._load(tomllib.loads(text, parse_float=Decimal))
        except OSError as error:
            raise RuleError(f"{path} can't be read: {(error.strerror or '').lower()}") from None
        except tomllib.TOMLDecodeError as error:
            advice = "; a key that isn't plain ASCII needs quotes" * ("Invalid statement" in str(error))
            raise RuleError(f"{path}: not valid TOML: {error}{advice}") from None
        except InputError as error:
            raise RuleError(f"{path}: {error.message.removeprefix('[top]: ')}") from None

    def _load(self, data: dict[str, Any]) -> None:
        if (version := data.get("version", "none")) != VERSION:
            advice = " in quotation marks" * (version == str(VERSION))
            raise RuleError(
                f"a rule file must start with version = {VERSION}; this one has {version}{advice}"
            )
        top = fields(data, ("version", "tables", "record", "totals", "bill", "output"))
        self._load_tables(fields(top.get("tables", {})))
        self.declared = {stage: fields(top.get(stage, {})) for stage in ("record", "totals", "bill")}
        self._check_names()
        self.values: dict[str, dict[str, Value]] = {"record": {}, "bill": {}}
        self.totals: dict[str, Total] = {}
        self.pending: list[str] = []
        for name in self.declared["record"]:
            self._value("record", name)
        for name, formula in self.declared["totals"].items():
            with within(f"[totals] {name}"):
                each = self._expression(formula, "record").total()
                self.totals[name] = Total(formula, each, like(each, given("total", name)))
        for name in self.declared["bill"]:
            self._value("bill", name)
        with within("[output]"):
            self._load_output(fields(top.get("output", {}), ("columns", "places", "amount")))

    def _load_tables(self, declared: dict[str, Any]) -> None:
        self.tables: dict[str, Table] = {}
        for name, spec in declared.items():
            with within(f"[tables.{name}]"):
                self.tables[name] = table = table_from(name, spec)
                for column in table.columns.values():
                    CellReader(column, lambda: ()).check_blank()
        staged = [
            [table for table in self.tables.values() if table.stage == stage]
            for stage in ("account", "record")
        ]
        if [*map(len, staged)] != [1, 1]:
            raise RuleError(
                'exactly one table must have a "key" (the accounts), and one a "date" (the records)'
            )
        (self.accounts,), (self.records,) = staged
        self.key = self.accounts.columns[self.accounts.account or ""].value
        dated = self.records.columns[self.records.date or ""].value
        self.day = {
            "record": floor_of(dated.term, constant(DAY if dated.kind == "datetime" else 1)),
            "bill": PERIOD.term,
        }

    def _check_names(self) -> None:
        for stages, tables in (
            (("record",), (self.accounts, self.records)),
            (("totals", "bill"), (self.accounts,)),
        ):
            taken = {"period", "true", "false", *(name for table in tables for name in table.columns)}
            for stage, name in ((each, name) for each in stages for name in self.declared[each]):
                if name in taken or not name.isidentifier():
                    raise RuleError(f'[{stage}]: "{name}" is already in use, or is no plain name')
                taken.add(name)

    def _load_output(self, spec: dict[str, Any]) -> None:
        names = [
            *map(plain_name, names_in(spec.get("columns", [self.accounts.account, *self.declared["bill"]])))
        ]
        self.output = {name: self._named("bill", name) for name in names}
        numbers = [name for name, typed in self.output.items() if typed.kind == "number"]
        self.amount, self.places = (
            plain_name(spec.get("amount", numbers[0] if len(numbers) == 1 else "")),
            spec.get("places", 0),
        )
        if self.amount not in numbers:
            raise RuleError('"amount" must name the column with the sum to pay, and that must be a number')
        if type(self.places) is not int or not 0 <= self.places <= 9:
            raise RuleError('"places" is a whole number from 0 to 9')

    def _named(self, stage: str, name: str) -> Typed:
        if name in self.declared[stage]:
            return self._value(stage, name).typed
        known = {"period": PERIOD} | {n: total.typed for n, total in self.totals.items() if stage == "bill"}
        for table in (self.accounts, self.records)[: 1 + (stage == "record")]:
            for column, each in table.columns.items():
                value = self.key if column == table.account else each.value
                if column == name and known.get(name, value).term is not value.term:
                    raise RuleError(f'"{name}" is in two tables: write {table.name}.{name}')
                known |= {column: value, f"{table.name}.{column}": value}
        if name in known:
            return known[name]
        if name in (*self.declared["record"], *self.records.columns):
            raise RuleError(f'"{name}" belongs to single records: a bill can use only a total of it')
        if name in (*self.declared["totals"], *self.declared["bill"]):
            raise RuleError(f'"{name}" is known only after all the records, so a record can\'t use it')
        raise RuleError(unknown_name("name", name, [*known, *self.declared[stage]]).message)

    def _expression(self, source: object, stage: str) -> Expression:
        if not isinstance(source, str | int | Decimal):
            raise RuleError(f"an expression goes in quotes, and {source} is none")
        others = (table for table in self.tables.values() if table.stage not in ("account", "record"))
        lookups = {table.name: [column.value for column in table.columns.values()] for table in others}
        return Expression(str(source), Scope(lambda name: self._named(stage, name), lookups))

    def _value(self, stage: str, name: str) -> Value:
        if name in self.pending:
            raise RuleError(f"values depend on each other in a circle: {' → '.join([*self.pending, name])}")
        if name not in self.values[stage]:
            self.pending.append(name)
            with within(f"[{stage}.{name}]"):
                declared = self.declared[stage][name]
                specs = fields(declared) if isinstance(declared, dict) else {name: {"set": declared}}
                specs = (
                    specs if isinstance(specs.get("set", {}), dict) else {name: specs}
                )  # one rule, with no name
                self.values[stage][name] = self._decided(stage, name, specs)
            self.pending.pop()
        return self.values[stage][name]

    def _decided(self, stage: str, name: str, specs: dict[str, Any]) -> Value:
        if not specs:
            raise RuleError("it has no rules")
        conditions, results, beats = {}, [], {}
        for rule, data in specs.items():
            with within(f'[{stage}.{name}] rule "{rule}"'):
                spec = specs[rule] = fields(data, ("from", "before", "when", "set", "overrides", "note"))
                if "set" not in spec:
                    raise RuleError('it lacks "set"')
                conditions[rule] = _dated(spec, self.day[stage])
                conditions[rule] += (
                    self._expression(spec["when"], stage).conditions() if "when" in spec else []
                )
                results.append(self._expression(spec["set"], stage).value())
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
            )
            for rule, above in _overriders(beats).items()
        ]
        winner, (terms, pattern) = term("sole", *(rule.wins for rule in rules)), alike(results)
        return Value(name, stage, rules, winner, like(pattern, term("pick", winner, *terms)))

    def warnings(self) -> list[str]:
        """A bill is judged on the first day of its period, so a later day counts from the next period."""
        return [
            f'[bill.{value.name}] rule "{rule.name}": "{key}" is {day}, inside a period, so it {effect} '
            f"the bills for {day.replace(day=28) + timedelta(days=4):%Y-%m}"
            for value in self.values["bill"].values()
            for rule in value.rules
            for key, day, effect in zip(
                ("from", "before"), rule.dates, ("takes effect with", "first stops applying in"), strict=True
            )
            if day and day.day != 1
        ]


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
