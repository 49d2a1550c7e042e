"""Checks on the fields of JSON that a user may have edited."""

import json
from typing import TypeVar

from cluegrid.model.category import Number, Ref

T = TypeVar("T")


def typed(field: object, kind: type[T]) -> T:
    if not isinstance(field, kind):
        raise TypeError(f"{json.dumps(field)[:40]} should be {kind.__name__}")
    return field


def each_typed(field: object, kind: type[T]) -> tuple[T, ...]:
    return tuple(typed(item, kind) for item in typed(field, list))


def optional_text(field: object) -> str | None:
    return None if field is None else typed(field, str)


def load_ref(field: object) -> Ref:
    if isinstance(field, str | int):
        return field
    category, value = each_typed(field, str)
    return category, value


def dump_number(number: Number) -> int | str:
    return number if isinstance(number, int) else str(number)
