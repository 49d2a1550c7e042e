"""Categories, and the ways to name a value."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Final, TypeAlias

from cluegrid.errors import InputError
from cluegrid.model.limits import MAX_ENTITIES, check_limit

POSITION: Final = "position"

Number: TypeAlias = int | Fraction
Numeric: TypeAlias = int | float | Fraction | Decimal | str
Ref: TypeAlias = str | int | tuple[str, str]
"""A value: its name, `(category, name)` where two categories share it, or a position from 1."""


def exact(number: Numeric) -> Number:
    """Floats are taken as they are written, so that 0.3 - 0.1 is 0.2."""
    if type(number) is int:
        return number
    try:
        if isinstance(number, str) and "e" in number.lower():
            raise ValueError(number)  # an exponent can ask for any amount of memory
        fraction = Fraction(str(number) if isinstance(number, float) else number)
    except (ValueError, TypeError, ZeroDivisionError, OverflowError):
        raise InputError(f"{number!r} is not a number") from None
    return fraction.numerator if fraction.denominator == 1 else fraction


@dataclass(frozen=True, slots=True, init=False)
class Category:
    """Values that are matched one to one with every other category's.

    `None` stands for a value that is never named; such values are kept last. With `numbers`,
    the category is a scale, and its values are kept in rising order.
    """

    name: str
    values: tuple[str | None, ...]
    numbers: tuple[Number, ...] | None

    def __init__(
        self, name: str, values: Iterable[str | None], numbers: Iterable[Numeric] | None = None
    ) -> None:
        listed = list(values)
        _check_names(name, listed)
        listed.sort(key=lambda value: value is None)
        scale = None
        if numbers is not None:
            given = [exact(number) for number in numbers]
            if None in listed or len(given) != len(listed):
                raise InputError(f'the scale "{name}" needs a name and a number for each value')
            order = sorted(range(len(given)), key=given.__getitem__)
            listed = [listed[index] for index in order]
            scale = tuple(given[index] for index in order)
            if any(low == high for low, high in pairwise(scale)):
                raise InputError(f'two values of the scale "{name}" have the same number')
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "values", tuple(listed))
        object.__setattr__(self, "numbers", scale)

    @property
    def named(self) -> tuple[str, ...]:
        return tuple(value for value in self.values if value is not None)


def _check_names(name: str, values: list[str | None]) -> None:
    if not isinstance(name, str) or not name.strip():
        raise InputError("a category needs a name")
    check_limit(len(values), MAX_ENTITIES, "entities")
    seen = set()
    for value in values:
        if value is None:
            continue
        if not isinstance(value, str) or not value.strip():
            raise InputError(f'the values of "{name}" must be text, and {value!r} is not')
        if value in seen:
            raise InputError(f'"{value}" is listed twice in "{name}"')
        seen.add(value)
