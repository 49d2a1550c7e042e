"""Loads a rule file, and checks all that can be checked without data or a solver."""

import hashlib
import os
import re
import tomllib
from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from cluegrid.errors import InputError, unknown_name
from cluegrid.files import decode
from cluegrid.rules.faults import RuleError
from cluegrid.rules.language import calls, periods
from cluegrid.rules.language.arithmetic import floor_of
from cluegrid.rules.language.calls import Total
from cluegrid.rules.language.cells import CellReader
from cluegrid.rules.language.expressions import Expression, Scope
from cluegrid.rules.language.schema import Table, fields, names_in, plain_name, table_from, within
from cluegrid.rules.language.terms import DAY, Term, Typed, constant, days
from cluegrid.rules.language.values import Value, decided

VERSIONS = (1, 2)
PathLike = str | os.PathLike[str]


class Stage(NamedTuple):
    """The values of each record of a table: "record" for the first that has a date, else "each.TABLE"."""

    name: str
    table: Table
    day: Term

    @property
    def counts(self) -> Term:
        return periods.within(self.day)


class Rulebook:
    """`values` has those of each stage, and last of "bill", each after the ones that it uses."""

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
        self.version = version = data.get("version", "none")
        if version in map(str, VERSIONS):
            raise RuleError(f"write version = {version} without quotation marks")
        if version not in VERSIONS:
            raise RuleError(f"a rule file must start with version = 1 or version = 2; this one has {version}")
        top = fields(data, ("version", "constants", "tables", "record", "each", "totals", "bill", "output"))
        self._load_tables(fields(top.get("tables", {})))
        self.declared = {
            stage: fields(top.get(stage, {})) for stage in ("constants", "record", "totals", "bill")
        }
        self._declare_others(fields(top.get("each", {})))
        self._check_names()
        self.values: dict[str, dict[str, Value]] = {stage: {} for stage in (*self.stages, "bill")}
        self.totals: dict[str, Total] = {}
        self.pending: list[str] = []
        self.constants: dict[str, Typed] = {}
        for name, value in self.declared["constants"].items():
            with within(f"[constants] {name}"):
                self.constants[name] = self._constant(value)
        for stage in self.stages:
            for name in self.declared[stage]:
                self._value(stage, name)
        for name, formula in self.declared["totals"].items():
            with within(f"[totals] {name}"):
                self.totals[name] = self._total(name, formula)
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
        keyed = [table for table in self.tables.values() if table.role == "accounts"]
        self.stages: dict[str, Stage] = {}
        for table in self.tables.values():
            if table.date:
                name, dated = f"each.{table.name}" if self.stages else "record", table.date.value
                self.stages[name] = Stage(
                    name, table, floor_of(dated.term, constant(DAY if dated.kind == "datetime" else 1))
                )
        if len(keyed) != 1 or not self.stages:
            raise RuleError(
                'exactly one table must have a "key" (the accounts), and at least one a "date" (the records)'
            )
        self.accounts, self.records = keyed[0], self.stages["record"].table
        assert self.accounts.account is not None
        self.key = self.accounts.account

    def _declare_others(self, each: dict[str, Any]) -> None:
        others = {stage.table.name: stage.name for stage in self.stages.values() if stage.name != "record"}
        if self.records.name in each:
            raise RuleError(
                f"the values of {self.records.name}, the first table with a date, go under [record]"
            )
        for name in each.keys() - others:
            raise RuleError(f"[each]: {unknown_name('table with a date', name, others).message}")
        self.declared |= {stage: fields(each.get(name, {})) for name, stage in others.items()}

    def _check_names(self) -> None:
        groups = [(("constants", stage.name), (self.accounts, stage.table)) for stage in self.stages.values()]
        for stages, tables in (*groups, (("constants", "totals", "bill"), (self.accounts,))):
            taken = {"period", "true", "false", *(name for table in tables for name in table.columns)}
            for stage, name in ((each, name) for each in stages for name in self.declared[each]):
                if name in taken or not name.isidentifier():
                    raise RuleError(f'[{stage}]: "{name}" is already in use, or is no plain name')
                taken.add(name)

    def _load_output(self, spec: dict[str, Any]) -> None:
        names = [*map(plain_name, names_in(spec.get("columns", [self.key.name, *self.declared["bill"]])))]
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

    def _constant(self, value: object) -> Typed:
        if isinstance(value, str | bool):
            return (
                Typed("text", constant(value), choices=(value,))
                if isinstance(value, str)
                else Typed("bool", constant(value))
            )
        if type(value) is date:
            return self._expression("bill", f"date('{value}')").value()
        if not isinstance(value, int | Decimal):
            raise RuleError("a constant is a number, a date, text in quotes, true or false")
        return self._expression("bill", format(value, "f") if isinstance(value, Decimal) else value).value()

    def constants_in(self, formula: str) -> dict[str, Typed]:
        names = {*re.findall(r"\w+", plain_name(formula))}
        return {name: value for name, value in self.constants.items() if name in names}

    def _total(self, name: str, formula: object) -> Total:
        """It is over the one table whose records it can speak of."""
        found, faults = [], {}
        for stage in self.stages.values():
            try:
                found.append(
                    calls.total(name, self._expression(stage.name, formula), stage.table, stage.counts)
                )
            except RuleError as error:
                faults[stage.table.name] = error
        if len(found) > 1:
            a, b = found[0].table, found[1].table
            raise RuleError(
                f"it could be over {a} or {b}: name the table, as in sum({b}.amount) or count({b})"
            )
        if not found:
            meant = [fault for table, fault in faults.items() if re.search(rf"\b{table}\b", str(formula))]
            raise (meant or [*faults.values()])[0]
        return found[0]

    def _named(self, stage: str, name: str) -> Typed:
        own = self.stages[stage].table if stage in self.stages else None
        bare = name.removeprefix(f"{own.name}.") if own else name
        if bare in self.declared[stage]:
            return self._value(stage, bare).typed
        known = {"period": periods.NAMES["period"]} | {
            n: total.typed for n, total in self.totals.items() if not own
        }
        for table in (self.accounts, own) if own else (self.accounts,):
            for column, each in table.columns.items():
                value = self.key.value if each is table.account else each.value
                if column == name and known.get(name, value).term is not value.term:
                    raise RuleError(f'"{name}" is in two tables: write {table.name}.{name}')
                known |= {column: value, f"{table.name}.{column}": value}
        known = periods.NAMES | self.constants | known
        if name in known:
            return known[name]
        for other in self.stages.values():
            if name.removeprefix(f"{other.table.name}.") in (
                *self.declared[other.name],
                *other.table.columns,
            ):
                whose = (
                    "a bill can use only a total of it"
                    if not own
                    else f"they are those of {other.table.name}, not {own.name}"
                )
                raise RuleError(f'"{name}" belongs to single records: {whose}')
        if name in (*self.declared["totals"], *self.declared["bill"]):
            raise RuleError(f'"{name}" is known only after all the records, so a record can\'t use it')
        if name.partition(".")[0] in self.tables.keys() - {
            self.accounts.name,
            *(s.table.name for s in self.stages.values()),
        }:
            raise RuleError(f'"{name}" is in a table to look things up in: write lookup({name}, key=…)')
        raise RuleError(unknown_name("name", name, [*known, *self.declared[stage]]).message)

    def _expression(self, stage: str, source: object) -> Expression:
        if not isinstance(source, str | int | Decimal):
            raise RuleError(f"an expression goes in quotes, and {source} is none")
        own = self.stages.get(stage)
        running: Callable[..., Typed] = (
            partial(calls.running, own.table, own.counts) if own else _no_running_total
        )
        functions = {"lookup": calls.lookup, "sum_before": running, "count_before": running}
        lookups = {name: table for name, table in self.tables.items() if table.role == "lookup"}
        return Expression(str(source), Scope(partial(self._named, stage), lookups, functions))

    def day(self, stage: str) -> Term:
        return periods.FIRST if stage == "bill" else self.stages[stage].day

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
                self.values[stage][name] = decided(
                    stage, name, specs, self.day(stage), partial(self._expression, stage)
                )
            self.pending.pop()
        return self.values[stage][name]

    def warnings(self, period: range | None = None) -> list[str]:
        """A bill is judged on the first day of its period, so a later day counts from the next period."""
        found = []
        for value in self.values["bill"].values():
            for rule in value.rules:
                for key, day, effect in zip(
                    ("from", "before"),
                    rule.dates,
                    ("takes effect with", "first stops applying in"),
                    strict=True,
                ):
                    start = f'[bill.{value.name}] rule "{rule.name}": "{key}" is {day}, inside'
                    if day and period and not periods.is_a_month(period):
                        found += [f"{start} the period, so it {effect} the next one"] * (
                            days(day) in period[1:]
                        )
                    elif day and day.day != 1:
                        following = day.replace(day=28) + timedelta(days=4)
                        found.append(f"{start} a period, so it {effect} the bills for {following:%Y-%m}")
        return found


def _no_running_total(*_: object) -> Typed:
    raise RuleError("a running total belongs to single records: a bill can use only a total")
