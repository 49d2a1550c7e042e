"""The tables that a rule file declares."""

import codecs
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

from cluegrid.errors import unknown_name
from cluegrid.rules.faults import RuleError
from cluegrid.rules.language.terms import Kind, Term, Typed, given

_KINDS: dict[str, Kind] = {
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
    blank_if: dict[Term, list[str]]
    order: str | None
    zone: tzinfo | None
    point: str | None


class Band(NamedTuple):
    """From `low`, up to `high` or through it. With no `high`, up to the next row's `low`."""

    low: Column
    high: Column | None = None
    includes_high: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    """`account` is the column that names the account, and `date` the one that dates a record.

    Records of one time are taken in the order of `tie_break`. A lookup may go by `bands` and a `prefix`.
    """

    name: str
    role: Literal["accounts", "records", "lookup"]
    columns: dict[str, Column]
    account: Column | None
    date: Column | None
    unique: tuple[Column, ...]
    tie_break: tuple[Column, ...]
    bands: tuple[Band, ...]
    prefix: Column | None
    encoding: str | None
    is_optional: bool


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
    spec = fields(
        data,
        (
            "columns",
            "key",
            "account",
            "date",
            "unique",
            "tie_break",
            "effective",
            "band",
            "prefix",
            "encoding",
            "optional",
        ),
    )
    if not name.isidentifier() or not spec.get("columns"):
        raise RuleError("a table needs a plain name, and columns")
    role: Literal["accounts", "records", "lookup"] = (
        "accounts" if "key" in spec else "records" if "date" in spec else "lookup"
    )
    columns = _columns(name, fields(spec["columns"]), "account" if role == "accounts" else f"table {name}")

    def column(named: object, *kinds: str) -> Column:
        found = columns.get(plain_name(named))
        if found is None:
            raise RuleError(unknown_name("column", plain_name(named), columns).message)
        if kinds and (found.value.kind not in kinds or found.blank is not None):
            raise RuleError(
                f'"{named}" must be of the type {" or ".join(kinds).replace("text", "id")}, and never blank'
            )
        return found

    account = spec.get("key", spec.get("account"))
    if role == "records" and not account:
        raise RuleError('records need "account": the column that says whose they are')
    for key, owner in (
        ("tie_break", "records"),
        ("effective", "lookup"),
        ("band", "lookup"),
        ("prefix", "lookup"),
    ):
        if key in spec and role != owner:
            raise RuleError(
                f'"{key}" is for a table '
                + ('with a "date"' if owner == "records" else 'with no "key" or "date"')
            )
    if type(spec.get("optional", False)) is not bool or (role == "accounts" and spec.get("optional")):
        raise RuleError('"optional" is true or false, and not for the accounts')
    bands = [Band(column(spec["effective"], "date", "datetime"))] if "effective" in spec else []
    return Table(
        name,
        role,
        columns,
        column(account, "text") if account else None,
        column(spec["date"], "date", "datetime") if role == "records" else None,
        tuple(map(column, names_in(spec.get("unique", [])))),
        tuple(map(column, names_in(spec.get("tie_break", [])))),
        (*bands, *([_band(spec["band"], column)] if "band" in spec else [])),
        column(spec["prefix"], "text") if "prefix" in spec else None,
        _encoding(spec.get("encoding")),
        spec.get("optional", False),
    )


def _columns(table: str, declared: dict[str, Any], stage: str) -> dict[str, Column]:
    columns, conditions = {}, {}
    for name, data in declared.items():
        with within(f"[tables.{table}] column {name}"):
            columns[name] = _column(name, data, stage)
            conditions[name] = fields(data.get("if", {})) if isinstance(data, dict) else {}
    for name, condition in conditions.items():
        for other, choices in condition.items():
            if other not in columns or not {*names_in(choices)} <= {*(columns[other].value.choices or ())}:
                raise RuleError(f'"if" in column {name} must name choices of another column')
            columns[name].blank_if[columns[other].value.term] = names_in(choices)
    return columns


def _band(data: object, column: Callable[..., Column]) -> Band:
    spec = fields(data if isinstance(data, dict) else {"from": data}, ("from", "before", "through"))
    if "from" not in spec or len(spec) > 2:
        raise RuleError('a band has "from", and perhaps either "before" or "through"')
    low, end = column(spec["from"], "number", "date", "datetime"), spec.get("before", spec.get("through"))
    high = None if end is None else column(end)
    if high and high.value.kind != low.value.kind:
        raise RuleError("the two ends of a band must be of one type")
    return Band(low, high, "through" in spec)


def _encoding(name: object) -> str | None:
    try:
        "".encode(str(name or "utf-8"))
        return None if name is None else codecs.lookup(str(name)).name
    except LookupError:
        raise RuleError(f'"{name}" is not an encoding, such as "utf-8", "gb18030" or "cp1252"') from None


def _column(name: str, data: object, stage: str) -> Column:
    spec = fields(
        data if isinstance(data, dict) else {"type": data},
        ("type", "header", "blank", "if", "order", "zone", "point"),
    )
    declared, source = spec.get("type"), given(stage, name, repr(sorted(spec.items())))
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
    if spec.get("point") not in (None, ".", ","):
        raise RuleError('"point" is "." or ","')
    blank = str(spec["blank"]) if "blank" in spec else None
    return Column(
        name,
        kind,
        value,
        str(spec.get("header", name)),
        blank,
        {},
        spec.get("order"),
        _zone(spec.get("zone")),
        spec.get("point"),
    )


def _zone(name: object) -> tzinfo | None:
    try:
        if name is None or re.fullmatch(r"[+-]\d\d:\d\d", str(name)):
            return None if name is None else datetime.strptime(str(name), "%z").tzinfo
        return ZoneInfo(str(name))
    except (ValueError, KeyError, OSError):
        raise RuleError(f'"{name}" is not a time zone, such as "+08:00" or "Europe/Paris"') from None
