"""The empty grid: a puzzle's categories, arrangement and scales, without its clues."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from cluegrid.errors import InputError, UnknownNameError, unknown_name
from cluegrid.model.category import POSITION, Category, Number, Ref
from cluegrid.model.limits import MAX_CATEGORIES, check_limit

Arrangement: TypeAlias = Literal["row", "circle", "none"]


@dataclass(frozen=True, slots=True, init=False)
class Grid:
    categories: tuple[Category, ...]
    arrangement: Arrangement
    hidden: tuple[str, ...]
    size: int = field(compare=False)
    cells: dict[Ref, int] = field(compare=False, repr=False)
    """Each way to name a value, with its cell: category index * size + value index."""
    columns: dict[str, int] = field(compare=False, repr=False)
    distinct: tuple[int, ...] = field(compare=False, repr=False)
    """How many values of each category can be told apart. One unnamed value can; two can't."""

    def __init__(
        self, categories: Iterable[Category], arrangement: Arrangement = "row", hidden: Iterable[str] = ()
    ) -> None:
        listed, unseen = tuple(categories), tuple(hidden)
        _check_shape(listed, arrangement, unseen)
        size = len(listed[0].values)
        uses = Counter(value for category in listed for value in category.named)
        cells: dict[Ref, int] = {}
        for column, category in enumerate(listed):
            for index, value in enumerate(category.named):
                cells[category.name, value] = column * size + index
                if uses[value] == 1:
                    cells[value] = column * size + index
        distinct = tuple(size if len(c.named) == size - 1 else len(c.named) for c in listed)
        if arrangement == "none" and size not in distinct:
            raise InputError("without positions, some category must name all but one of its values")
        object.__setattr__(self, "categories", listed)
        object.__setattr__(self, "arrangement", arrangement)
        object.__setattr__(self, "hidden", unseen)
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "cells", cells)
        object.__setattr__(self, "columns", {c.name: i for i, c in enumerate(listed)})
        object.__setattr__(self, "distinct", distinct)

    @property
    def anchor(self) -> int:
        """The category that orders the rows where there are no positions."""
        scales = [i for i, category in enumerate(self.categories) if category.numbers]
        return scales[0] if scales else self.distinct.index(self.size)

    def category(self, name: str) -> Category:
        if name not in self.columns:
            raise unknown_name("category", name, self.columns)
        return self.categories[self.columns[name]]

    def numbers(self, scale: str) -> tuple[Number, ...]:
        """The number at each rank of a scale."""
        if scale == POSITION and self.arrangement == "none":
            raise InputError("this puzzle has no positions")
        if scale == POSITION or scale in self.hidden:
            return tuple(range(1, self.size + 1))
        if scale not in self.columns:
            raise unknown_name("scale", scale, [*self.columns, *self.hidden])
        numbers = self.category(scale).numbers
        if numbers is None:
            raise InputError(f'"{scale}" is not a scale: its values have no numbers')
        return numbers

    def resolve(self, value: Ref) -> Ref:
        """The shortest name of a value, or an error that says why there is no such value."""
        if isinstance(value, int):
            self.check_rank(value, POSITION)
            return value
        if value in self.cells:
            return value[1] if isinstance(value, tuple) and value[1] in self.cells else value
        if isinstance(value, tuple):
            raise unknown_name(f"{value[0]} value", value[1], self.category(value[0]).named)
        owners = [category.name for category in self.categories if value in category.values]
        if owners:
            raise UnknownNameError(
                f'"{value}" is in more than one category: say which, as in {owners[0]}.{value}'
            )
        raise unknown_name("value", str(value), (v for c in self.categories for v in c.named))

    def check_rank(self, rank: int, scale: str) -> None:
        if not 1 <= rank <= len(self.numbers(scale)):
            what = "position" if scale == POSITION else f"{scale} rank"
            raise InputError(f"{what} {rank} is out of range: there are {self.size}")

    def qualified(self, value: Ref) -> tuple[str, str]:
        """A value as (category, name); a position as ("position", digits)."""
        if isinstance(value, int):
            return POSITION, str(value)
        category = self.categories[self.cells[value] // self.size]
        return category.name, value if isinstance(value, str) else value[1]

    def refs(self, category: str) -> list[Ref]:
        """The named values of a category, or the positions."""
        if category == POSITION:
            return [*range(1, len(self.numbers(POSITION)) + 1)]
        return [self.resolve((category, value)) for value in self.category(category).named]


def _check_shape(categories: tuple[Category, ...], arrangement: str, hidden: tuple[str, ...]) -> None:
    if arrangement not in get_args(Arrangement):
        raise unknown_name("arrangement", str(arrangement), get_args(Arrangement))
    if not categories or not categories[0].values:
        raise InputError("a puzzle needs a category with at least one value")
    check_limit(len(categories) + len(hidden), MAX_CATEGORIES, "categories")
    first = categories[0]
    for category in categories:
        if len(category.values) != len(first.values):
            raise InputError(
                f'the lists differ in length: "{first.name}" has {len(first.values)} values '
                f'and "{category.name}" has {len(category.values)}'
            )
    names = [category.name for category in categories] + list(hidden)
    if POSITION in names:
        raise InputError(f'"{POSITION}" is the name of the arrangement\'s own scale')
    for name, times in Counter(names).items():
        if times > 1:
            raise InputError(f'two categories or scales are called "{name}"')
