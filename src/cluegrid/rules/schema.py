"""The tables that a rule file declares."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from cluegrid.errors import unknown_name
from cluegrid.rules.faults import RuleError
from cluegrid.rules.terms import Typed, given

_KINDS = {
    "text": "text",
    "id": "text",
    "int": "number",
    "count": "number",
    "bool": "bool",
    "date": "date",
    "datetime": "datetime",
}


@dataclass(frozen=True, slots=True)
class Column:
    """`blank` is what an empty cell stands for, where the columns in `blank_if` have those choices."""

    name: str
    type: str
    value: Typed
    header: str
    blank: str | None
    blank_if: dict[str, list[str]]
    order: str | None
    zone: tzinfo | None


@dataclass(frozen=True, slots=True)
class Table:
    """`account` is the column that names the account, and `date` the one that dates a record."""

    name: str
    stage: str
    columns: dict[str, Column]
    account: str | None
    date: str | None


@contextmanager
def within(place: str) -> Iterator[None]:
    """Says where an error is, unless an inner place has."""
    try:
        yield
    except RecursionError:
        raise RuleError(f"{place}: it is nested too deeply") from None
    except RuleError as error:
        raise error if error.message.startswith("[") else RuleError(f"{place}: {error.message}") from None


def fields(data: object, allowed: Iterable[str] | None = None) -> dict[str, Any]:
    """A table of the file. Its keys are normalised as Python does names."""
    if not isinstance(data, dict):
        raise RuleError(f"expected a table of keys, not {data!r}")
    for key in data if allowed is not None else ():
        if key not in (allowed or ()):
            unknown = unknown_name("key", key, allowed or ()).message
            raise RuleError(
                unknown if unknown.endswith("?") else f"{unknown}; the keys are {', '.join(allowed or ())}"
            )
    return {plain_name(key): value for key, value in data.items()}


def plain_name(name: object) -> str:
    return unicodedata.normalize("NFKC", str(name))


def names_in(data: object) -> list[str]:
    listed = [data] if isinstance(data, str) else data
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise RuleError(f"expected a list of names in quotes, not {data!r}")
    return listed


def table_from(name: str, data: object) -> Table:
    spec = fields(data, ("columns", "key", "account", "date"))
    if not name.isidentifier() or not spec.get("columns"):
        raise RuleError("a table needs a plain name, and columns")
    stage = "account" if "key" in spec else "record" if "date" in spec else f"table {name}"
    columns = {}
    for column, declared in fields(spec["columns"]).items():
        with within(f"[tables.{name}] column {column}"):
            columns[column] = _column(column, declared, stage)
    account, dated = (
        plain_name(each) if each else None
        for each in (spec.get("key", spec.get("account")), spec.get("date"))
    )
    for named, kinds in ((account, ("text",)), (dated, ("date", "datetime"))):
        if named is not None and named not in columns:
            raise RuleError(unknown_name("column", named, columns).message)
        if named is not None and (columns[named].value.kind not in kinds or columns[named].blank is not None):
            raise RuleError(
                f'"{named}" must be of the type {" or ".join(kinds).replace("text", "id")}, and never blank'
            )
    if stage == "record" and account is None:
        raise RuleError('records need "account": the column that says whose they are')
    for each in columns.values():
        for other, choices in each.blank_if.items():
            if other not in columns or not {*choices} <= {*(columns[other].value.choices or ())}:
                raise RuleError(f'"if" in column {each.name} must name choices of another column')
    return Table(name, stage, columns, account, dated)


def _column(name: str, data: object, stage: str) -> Column:
    spec = fields(
        data if isinstance(data, dict) else {"type": data}, ("type", "header", "blank", "if", "order", "zone")
    )
    declared, source = spec.get("type"), given(stage, name)
    if isinstance(declared, list) and declared:
        kind, value = "choice", Typed("text", source, choices=tuple(names_in(declared)))
    elif match := re.fullmatch(r"decimal\((\d)\)", str(declared)):
        kind, value = "decimal", Typed("number", source, int(match[1]))
    elif str(declared) in _KINDS:
        kind, value = str(declared), Typed(_KINDS[str(declared)], source)
    else:
        raise RuleError(unknown_name("type", str(declared), [*_KINDS, "decimal(2)"]).message)
    if spec.get("order") not in (None, "dmy", "mdy"):
        raise RuleError('"order" is "dmy" or "mdy"')
    blank = str(spec["blank"]) if "blank" in spec else None
    blank_if = {other: names_in(choices) for other, choices in fields(spec.get("if", {})).items()}
    return Column(
        name,
        kind,
        value,
        str(spec.get("header", name)),
        blank,
        blank_if,
        spec.get("order"),
        _zone(spec.get("zone")),
    )


def _zone(name: object) -> tzinfo | None:
    try:
        if name is None or re.fullmatch(r"[+-]\d\d:\d\d", str(name)):
            return None if name is None else datetime.strptime(str(name), "%z").tzinfo
        return ZoneInfo(str(name))
    except (ValueError, KeyError, OSError):
        raise RuleError(f'"{name}" is not a time zone, such as "+08:00" or "Europe/Paris"') from None
