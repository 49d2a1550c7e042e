"""Categories, and the ways to name a value."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import count, islice
from typing import Final, TypeAlias, cast

from cluegrid.errors import InputError
from cluegrid.model.names import checked_names

POSITION: Final = "position"
NONE: Final = "none"
_set = object.__setattr__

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


def show_number(number: Number) -> str:
    if type(number) is int:
        return str(number)
    for digits in range(7):
        scaled = Fraction(number) * 10**digits
        if scaled.denominator == 1:
            whole, part = divmod(abs(scaled.numerator), 10**digits)
            return "-" * (number < 0) + str(whole) + (f".{part:0{digits}}" if digits else "")
    return str(number)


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
        listed, scale = _ordered(name, values, numbers)
        _set(self, "name", name)
        _set(self, "values", listed)
        _set(self, "numbers", scale)

    @property
    def named(self) -> tuple[str, ...]:
        return _named(self.values)


@dataclass(frozen=True, slots=True, init=False)
class Shared:
    """Values of which each entity has exactly one, and which may repeat or go unused.

    `None` is a group with no name: swapping two of those gives the same solution. With `numbers`, it is
    a scale on which entities may tie. A `hidden` one is no column, and no part of the solution. In an
    `optional` one an entity may have "none", which quantifiers pass over and no two entities share.
    """

    name: str
    values: tuple[str | None, ...]
    numbers: tuple[Number, ...] | None
    hidden: bool
    optional: bool

    def __init__(
        self,
        name: str,
        values: Iterable[str | None],
        numbers: Iterable[Numeric] | None = None,
        *,
        hidden: bool = False,
        optional: bool = False,
    ) -> None:
        if optional:
            if numbers is not None:
                raise InputError(f'the scale "{name}" can\'t be optional: make its places the entities')
            values = [*(value for value in values if value != NONE), NONE]
        listed, scale = _ordered(name, values, numbers)
        if not listed:
            raise InputError(f'the shared category "{name}" needs a value')
        _set(self, "name", name)
        _set(self, "values", listed)
        _set(self, "numbers", scale)
        _set(self, "hidden", hidden)
        _set(self, "optional", optional)

    @property
    def named(self) -> tuple[str, ...]:
        return _named(self.values)


def flag(name: str) -> Shared:
    """A shared category with the two values `name` and "not `name`"."""
    return Shared(name, (name, f"not {name}"))


def is_flag(category: Category | Shared) -> bool:
    name = category.name
    return isinstance(category, Shared) and category.values == (name, f"not {name}") and not category.numbers


def labels_of(category: Shared) -> tuple[str, ...]:
    """Its values, with #1, #2 and so on for the groups that have no name."""
    named = category.named
    if len(named) == len(category.values):
        return named
    free = (label for number in count(1) if (label := f"#{number}") not in named)
    return (*named, *islice(free, len(category.values) - len(named)))


def _named(values: tuple[str | None, ...]) -> tuple[str, ...]:
    return cast("tuple[str, ...]", values[: values.index(None)] if None in values else values)


def _ordered(
    name: str, values: Iterable[str | None], numbers: Iterable[Numeric] | None
) -> tuple[tuple[str | None, ...], tuple[Number, ...] | None]:
    listed = checked_names(name, tuple(values))
    if numbers is None:
        return listed, None
    given = [exact(number) for number in numbers]
    if None in listed or len(given) != len(listed):
        raise InputError(f'the scale "{name}" needs a name and a number for each value')
    if len(set(given)) < len(given):
        raise InputError(f'two values of the scale "{name}" have the same number')
    order = sorted(range(len(given)), key=given.__getitem__)
    return tuple(listed[index] for index in order), tuple(given[index] for index in order)
