"""Checks the names in a category. Apart from `category` so that it can be compiled."""

from typing import Any

from cluegrid.errors import InputError
from cluegrid.model.limits import MAX_ENTITIES, check_limit


def checked_names(name: object, values: tuple[Any, ...]) -> tuple[str | None, ...]:
    """The values, with the unnamed ones last."""
    if not isinstance(name, str) or not name.strip():
        raise InputError("a category needs a name")
    if len(values) > MAX_ENTITIES:
        check_limit(len(values), MAX_ENTITIES, "entities")
    seen: set[str] = set()
    for value in values:
        if value is None:
            continue
        if not isinstance(value, str) or not value.strip():
            raise InputError(f'the values of "{name}" must be text, and {value!r} is not')
        if value in seen:
            raise InputError(f'"{value}" is listed twice in "{name}"')
        seen.add(value)
    if len(seen) == len(values):
        return values
    return tuple([value for value in values if value is not None] + [None] * (len(values) - len(seen)))
