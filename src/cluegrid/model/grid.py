"""The empty grid: a puzzle's categories, arrangement and scales, without its clues."""

from collections.abc import Iterable
from typing import Final, Literal, TypeAlias, cast

from cluegrid.errors import InputError, UnknownNameError, unknown_name
from cluegrid.model.category import NONE, POSITION, Category, Number, Ref, Shared, labels_of
from cluegrid.model.limits import MAX_CATEGORIES, check_limit
from cluegrid.model.record import Record

Arrangement: TypeAlias = Literal["row", "circle", "none"]
Rows: TypeAlias = list[list[str | None]]


class Grid(Record):
    """`categories` are matched one to one. The first `shown` of the `shared` ones are columns too."""

    def __init__(
        self,
        categories: Iterable[Category | Shared],
        arrangement: Arrangement = "row",
        hidden: Iterable[str] = (),
    ) -> None:
        matched: list[Category] = []
        shown: list[Shared] = []
        unseen: list[Shared] = []
        for each in categories:
            if not isinstance(each, Shared):
                matched.append(each)
            else:
                (unseen if each.hidden else shown).append(each)
        self.categories: Final = tuple(matched)
        self.shared: Final = tuple(shown + unseen)
        self.shown: Final = len(shown)
        self.arrangement: Final = arrangement
        self.hidden: Final = tuple(hidden)
        self.size: Final = len(matched[0].values) if matched else 0
        self.columns: Final[dict[str, int]] = {}
        self.layers: Final[dict[str, int]] = {}  # the shared categories, then the hidden scales
        self.labels: Final[list[tuple[str, ...]]] = []  # of each shared category's values
        # Each way to name a value, with its cell: category index * size + value index.
        self.cells: Final[dict[Ref, int]] = {}
        self.members: Final[dict[Ref, tuple[int, int]]] = {}  # the same for shared values: layer, level
        self.distinct: Final[list[int]] = []  # values that can be told apart: one unnamed can; two can't
        self.lead = -1  # the first category with every value named: the entities' names
        self._check_shape()
        self._index_members(self._index_cells())

    def _fields(self) -> tuple[object, ...]:
        return self.declared, self.arrangement, self.hidden

    def _check_shape(self) -> None:
        arrangement: str = self.arrangement
        if arrangement != "row" and arrangement != "circle" and arrangement != "none":
            raise unknown_name("arrangement", arrangement, ("row", "circle", "none"))
        if self.size == 0 and self.shared:
            raise InputError("shared categories need a list of names, as in @category name: Ann, Bob")
        if self.size == 0:
            raise InputError("a puzzle needs a category with at least one value")
        total = len(self.categories) + len(self.shared) + len(self.hidden)
        if total > MAX_CATEGORIES:
            check_limit(total, MAX_CATEGORIES, "categories")
        for category in self.categories:
            if len(category.values) != self.size:
                raise InputError(
                    f'the lists differ in length: "{self.categories[0].name}" has {self.size} values '
                    f'and "{category.name}" has {len(category.values)}. Write ? for a value that is never '
                    "named, or declare a list with @shared if its values may repeat or go unused"
                )
            self._enter(category.name, self.columns)
        for shared in self.shared:
            self._enter(shared.name, self.layers)
        for name in self.hidden:
            self._enter(name, self.layers)

    def _enter(self, name: str, index: dict[str, int]) -> None:
        if name == POSITION:
            raise InputError(f'"{POSITION}" is the name of the arrangement\'s own scale')
        if name in self.columns or name in self.layers:
            raise InputError(f'two categories or scales are called "{name}"')
        index[name] = len(index)

    def _index_cells(self) -> list[str]:
        """Returns the names that are in two categories."""
        size, cells = self.size, self.cells
        twice: list[str] = []
        for column, category in enumerate(self.categories):
            name, named = category.name, 0
            for value in category.values:
                if value is not None:
                    if value in cells:
                        twice.append(value)
                    cells[name, value] = cells[value] = column * size + named
                    named += 1
            self.distinct.append(size if named == size - 1 else named)
            if named == size and self.lead < 0:
                self.lead = column
        for value in twice:
            cells.pop(value, None)
        if self.arrangement == "none" and size not in self.distinct:
            raise InputError("without positions, some category must name all but one of its values")
        return twice

    def _index_members(self, ambiguous: list[str]) -> None:
        """A name that an entity has too, as in "boss: Ann, Bob", stays the entity's."""
        twice: list[str] = []
        for layer, category in enumerate(self.shared):
            name, values, names = category.name, category.values, self.names
            self.labels.append(labels_of(category) if values[-1] is None else cast("tuple[str, ...]", values))
            for level, label in enumerate(self.labels[layer]):
                self.members[name, label] = (layer, level)
                is_taken = label in self.cells or label in ambiguous
                if is_taken and (values[level] is None or (names, label) in self.cells):
                    continue
                if is_taken or label in self.members:
                    twice.append(label)
                self.members[label] = (layer, level)
        for label in twice:
            self.members.pop(label, None)
            self.cells.pop(label, None)

    @property
    def declared(self) -> tuple[Category | Shared, ...]:
        return (*self.categories, *self.shared)

    @property
    def listed(self) -> tuple[Category | Shared, ...]:
        """The columns of the table."""
        return (*self.categories, *self.shared[: self.shown])

    @property
    def names(self) -> str:
        """The category that names the entities."""
        if self.lead < 0:
            raise InputError("shared categories and quantifiers need one list with every value named")
        return self.categories[self.lead].name

    @property
    def anchor(self) -> int:
        """The category that orders the rows where there are no positions."""
        for column, category in enumerate(self.categories):
            if category.numbers:
                return column
        return self.lead if self.shared else self.distinct.index(self.size)

    def is_shared(self, name: str) -> bool:
        return self.layers.get(name, MAX_CATEGORIES) < len(self.shared)

    def category(self, name: str) -> Category | Shared:
        if name in self.columns:
            return self.categories[self.columns[name]]
        if not self.is_shared(name):
            raise unknown_name("category", name, [each.name for each in self.declared])
        return self.shared[self.layers[name]]

    def numbers(self, scale: str) -> tuple[Number, ...]:
        """The number at each rank of a scale."""
        if scale == POSITION and self.arrangement == "none":
            raise InputError("this puzzle has no positions")
        if scale == POSITION or scale in self.hidden:
            return tuple(range(1, self.size + 1))
        if scale not in self.columns and scale not in self.layers:
            raise unknown_name("scale", scale, [*self.columns, *self.layers])
        numbers = self.category(scale).numbers
        if numbers is None:
            raise InputError(
                f'"{scale}" is not a scale: its values have no numbers, so they take only =, != and in'
            )
        return numbers

    def width(self, scale: str) -> int:
        """The number of ranks on a scale, or of values in a shared category."""
        if scale == POSITION and self.arrangement != "none":
            return self.size
        return len(self.labels[self.layers[scale]]) if self.is_shared(scale) else len(self.numbers(scale))

    def resolve(self, value: Ref) -> Ref:
        """The shortest name of a value, or an error that says why there is no such value."""
        if isinstance(value, str):
            if value in self.cells or value in self.members:
                return value
            owners = [category.name for category in self.declared if value in category.values]
            if owners:
                raise UnknownNameError(
                    f'"{value}" is in more than one category: say which, as in {owners[0]}.{value}'
                )
            raise unknown_name("value", value, [name for each in self.declared for name in each.named])
        if isinstance(value, int):
            self.check_rank(value, POSITION)
            return value
        if value in self.cells:
            return value[1] if value[1] in self.cells else value
        if value in self.members:
            return value[1] if value[1] in self.members else value
        raise unknown_name(f"{value[0]} value", value[1], self.category(value[0]).named)

    def check_rank(self, rank: int, scale: str) -> None:
        if not 1 <= rank <= self.width(scale):
            what = "position" if scale == POSITION else f"{scale} rank"
            raise InputError(f"{what} {rank} is out of range: there are {self.width(scale)}")

    def qualified(self, value: Ref) -> tuple[str, str]:
        """A value as (category, name); a position as ("position", digits)."""
        if isinstance(value, int):
            return POSITION, str(value)
        if not isinstance(value, str):
            return value
        if value in self.members:
            return self.shared[self.members[value][0]].name, value
        return self.categories[self.cells[value] // self.size].name, value

    def own_rank(self, value: Ref, scale: str) -> int:
        """The rank of one of a scale's own values; 0 for any other value."""
        if isinstance(value, int):
            return value if scale == POSITION else 0
        if value in self.members:
            layer, level = self.members[value]
            return level + 1 if self.layers.get(scale) == layer else 0
        cell = self.cells[value]
        return cell % self.size + 1 if self.columns.get(scale) == cell // self.size else 0

    def refs(self, category: str) -> list[Ref]:
        """The named values of a category, the positions, or all of a shared category's values."""
        if category == POSITION:
            return [*range(1, self.width(POSITION) + 1)]
        names = (
            self.labels[self.layers[category]] if self.is_shared(category) else self.category(category).named
        )
        return [name if self._means(name, category) else (category, name) for name in names]

    def none_rank(self, category: str) -> int:
        """The rank of "none" in an optional category; 0 in any other."""
        is_optional = self.is_shared(category) and self.shared[self.layers[category]].optional
        return self.members[category, NONE][1] + 1 if is_optional else 0

    def range_of(self, over: str | None) -> list[Ref]:
        """What a variable stands for in turn: a category's values, or by default the entities."""
        name = over or self.names
        absent = self.none_rank(name)
        return [value for at, value in enumerate(self.refs(name)) if at + 1 != absent]

    def _means(self, name: str, category: str) -> bool:
        return name in (self.cells if category in self.columns else self.members)

    def table(self, slots: tuple[int, ...], levels: tuple[int, ...]) -> Rows:
        """The rows, with labels for groups that have no name. A slot or a level of -1 leaves a gap."""
        size, matched = self.size, len(self.categories)
        rows: Rows = [[None] * (matched + self.shown) for _ in range(size)]
        for column, category in enumerate(self.categories):
            values = category.values
            for index in range(size):
                slot, value = slots[column * size + index], values[index]
                if slot >= 0 and value is not None:
                    rows[slot][column] = value
        for layer in range(self.shown):
            for slot in range(size):
                if levels[layer * size + slot] >= 0:
                    rows[slot][matched + layer] = self.labels[layer][levels[layer * size + slot]]
        return rows

    def unlabelled(self, table: Rows) -> Rows:
        """With `None` for the groups that have no name."""
        if not [category for category in self.shared if category.values[-1] is None]:
            return table
        columns = [category.values for category in self.listed]
        return [[cell if cell in columns[at] else None for at, cell in enumerate(row)] for row in table]
