"""`cluegrid rules`: its commands, and how their results are shown."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeVar

import click

import cluegrid
from cluegrid.cli.progress import stages
from cluegrid.files import printable

if TYPE_CHECKING:
    import cluegrid.rules
    from cluegrid.rules import Cause, Change, Line

F = TypeVar("F", bound=Callable[..., int])

_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def _files(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in each for each in given):
        raise click.BadParameter("write it as in previous=bills.csv")
    return {name: path for name, _, path in (each.partition("=") for each in given)}


def _reads_data(command: F) -> F:
    for option in (
        _json,
        click.option(
            "--period",
            required=True,
            metavar="PERIOD",
            help="As in 2026-03, 2026-Q1 or 2026-03-15..2026-04-14.",
        ),
        click.option(
            "--table",
            "tables",
            multiple=True,
            metavar="NAME=FILE",
            callback=_files,
            help="A table that is not in the folder, such as the last bills.",
        ),
        click.option("--data", required=True, metavar="DIR", help="The folder with a file for each table."),
    ):
        command = option(command)
    return command


def _say(*lines: str, err: bool = False) -> None:
    if lines:
        click.echo("\n".join(printable(line.replace("\n", " ")) for line in lines), err=err)


def _shown(value: Any) -> str:
    from cluegrid.rules.language.terms import shown

    return shown(value)


def _cells(cells: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {_shown(value)}" for name, value in cells.items())


def _print_json(record: object) -> None:
    click.echo(json.dumps(record, ensure_ascii=False, default=_shown))


def _warn(warnings: list[str]) -> None:
    _say(*(f"Warning: {warning}" for warning in warnings), err=True)


@click.group()
def rules() -> None:
    """Bill records from a file of dated rules, one rule a policy.

    The exit code is 0 when done, 1 if rules clash or leave a gap, and 2 for bad input.
    """


@rules.command()
@click.argument("rule_file", metavar="RULES")
@_reads_data
@click.option("--out", required=True, metavar="FILE", help="The bills, as .csv or .xlsx.")
@click.option("--audit", metavar="FILE", help="A CSV of the rule that won for every value.")
def run(
    rule_file: str, data: str, period: str, tables: dict[str, str], as_json: bool, out: str, audit: str | None
) -> int:
    """Bill every account for a period."""
    with stages() as progress:
        done = cluegrid.rules.run(
            rule_file, data, period, out=out, audit=audit, progress=progress, tables=tables
        )
    if as_json:
        summary = {
            name: getattr(done, name) for name in ("total", "records", "skipped", "sha256", "warnings")
        }
        _print_json({"bills": len(done.bills), **summary})
        return 0
    _warn(done.warnings)
    _say(
        f"Wrote {len(done.bills):,} bills for {period} to {out}: {done.total:,f} in all.",
        f"Records: {done.records:,} in the period, {done.skipped:,} outside it.",
        f"Rules: sha256 {done.sha256}.",
    )
    return 0


@rules.command()
@click.argument("rule_file", metavar="RULES")
@_reads_data
@click.argument("account")
def why(rule_file: str, data: str, period: str, tables: dict[str, str], as_json: bool, account: str) -> int:
    """Show one bill line by line, with the rules that won and lost."""
    with stages() as progress:
        statement = cluegrid.rules.why(rule_file, data, period, account, progress=progress, tables=tables)
    if as_json:
        _print_json(asdict(statement))
        return 0
    _warn(statement.warnings)
    told: set[str] = set()
    _say(*[f"Constants: {_cells(statement.constants)}"] * bool(statement.constants))
    has_several = len({line.table for line in statement.records}) > 1
    for line in statement.records:
        _say(f"Row {line.row}{f' of {line.table}' * has_several}: {_cells(line.cells)}")
        _decisions(line, told)
    _say("", f"Totals of {len(statement.records):,} records: {_cells(statement.totals)}", "")
    _say(f"Bill for {period}: {_cells(statement.bill.cells)}")
    _decisions(statement.bill, set())
    return 0


def _decisions(line: Line, told: set[str]) -> None:
    """A record that was decided just as an earlier one gets one line."""
    reasons = repr(
        [
            (each.rule, each.overridden, each.failed, [row.partition(", for ")[0] for row in each.lookups])
            for each in line.decisions
        ]
    )
    if reasons in told:
        _say(
            *[
                "  "
                + "; ".join(f"{each.name} = {_shown(each.value)} by {each.rule}" for each in line.decisions)
            ]
            * bool(line.decisions)
        )
        return
    told.add(reasons)
    for each in line.decisions:
        _say(f"  {each.name} = {_shown(each.value)} by {each.rule}: {each.formula}")
        _say(*(f"      looked up {row}" for row in each.lookups))
        _say(*(f"      {rule}: overridden by {', '.join(above)}" for rule, above in each.overridden.items()))
        _say(*(f"      {rule}: failed {'; '.join(parts)}" for rule, parts in each.failed.items()))


@rules.command()
@click.argument("rule_file", metavar="RULES")
@_json
def check(rule_file: str, as_json: bool) -> int:
    """Find clashes, gaps, divisions by zero and rules that can never win, without data."""
    findings = cluegrid.rules.check(rule_file)
    is_sound = all(finding.kind == "warning" for finding in findings)
    if as_json:
        _print_json({"sound": is_sound, "findings": [*map(asdict, findings)]})
        return int(not is_sound)
    for finding in findings:
        _say(f"{finding.kind.capitalize()}: {finding.message}")
        _say(*[f"  For example: {_cells(finding.example)}"] * bool(finding.example))
    _say(*["No clashes and no gaps, and every rule can win."] * is_sound)
    return int(not is_sound)


@rules.command()
@click.argument("old")
@click.argument("new")
@_reads_data
def diff(old: str, new: str, data: str, period: str, tables: dict[str, str], as_json: bool) -> int:
    """Show who pays more or less under new rules, and by which rule."""
    with stages() as progress:
        changes = cluegrid.rules.diff(old, new, data, period, progress=progress, tables=tables)
    if as_json:
        _print_json({"changes": [*map(asdict, changes)]})
        return 0
    _say(*(line for change in changes for line in _told(change)))
    more, total = (
        sum(each.new > each.old for each in changes),
        sum((c.new - c.old for c in changes), Decimal()),
    )
    _say(
        *[""] * bool(changes),
        f"Accounts that pay more: {more:,}. Less: {len(changes) - more:,}. In all: {total:+,f}.",
    )
    reach = Counter(words for change in changes for words in {*map(_cause, change.causes)})
    _say(*(f"  {words}: {count:,} of them" for words, count in sorted(reach.items())))
    return 0


def _told(change: Change) -> list[str]:
    causes = [f"  {_cause(cause)}{_size(cause)}" for cause in change.causes]
    amounts = f"{change.account}: {change.old:f} → {change.new:f} ({change.new - change.old:+f})"
    return [amounts, *(causes or ["  no rule differs here: a table's settings or the amount do"])]


def _cause(cause: Cause) -> str:
    is_edited = cause.old_rule == cause.new_rule
    return f"{cause.value}: {cause.old_rule} " + (
        "has a new formula or constant" if is_edited else f"→ {cause.new_rule}"
    )


def _size(cause: Cause) -> str:
    change = "" if cause.change is None else f", {cause.change:+f}"
    return change + f" (records: {cause.times:,})" * (cause.stage not in ("totals", "bill"))
