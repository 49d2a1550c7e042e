"""The table method: fill one category at a time, and test each condition as early as it can be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cluegrid.errors import InputError, OutOfTimeError, unknown_name
from cluegrid.methods.conditions import Test, columns_of, solution_of, test_of
from cluegrid.model.clues import Clue, conditions
from cluegrid.model.deadline import check_deadline, deadline_after
from cluegrid.model.grid import Grid
from cluegrid.model.puzzle import Puzzle, grid_of, status_of
from cluegrid.model.solution import Rows, Solution
from cluegrid.model.status import Status
from cluegrid.model.symmetry import pins_of

_CALLS_BETWEEN_LOOKS = 2_000
KEPT_SOLUTIONS = 10_000  # any more are only counted


@dataclass(frozen=True, slots=True)
class TableResult:
    """`stats` has `calls`, `tests` and `solutions`. `order` names the categories as they were filled."""

    status: Status
    solutions: list[Solution]
    order: list[str]
    stats: dict[str, int]
    _agreed: Rows


def solve_by_table(
    puzzle: Puzzle,
    *,
    order: Sequence[str] | None = None,
    timeout: float | None = None,
    progress: Callable[[int], None] | None = None,
) -> TableResult:
    """Find all solutions. `order` names each category by its name or by one of its values.

    `progress` is called now and then with the number of calls so far.
    """
    grid = grid_of(puzzle)
    needed = [part for clue in (*puzzle.clues, *pins_of(grid, puzzle.clues)) for part in conditions(clue)]
    columns = _complete_order([_column(name, grid) for name in order or ()], needed, grid)
    search = _Search(grid, columns, needed, deadline_after(timeout), progress)
    try:
        search.start()
        status = status_of(puzzle, search.count)
    except OutOfTimeError:
        status = "timeout"
    names = [grid.listed[column].name for column in columns[: search.shown]]
    stats = {"calls": search.calls, "tests": search.tested, "solutions": search.count}
    return TableResult(status, search.solutions, names, stats, search.agreed)


class _Search:
    def __init__(
        self,
        grid: Grid,
        order: list[int],
        needed: list[Clue],
        deadline: float,
        progress: Callable[[int], None] | None,
    ) -> None:
        self.grid, self.order, self.size = grid, order, grid.size
        self.deadline, self.progress = deadline, progress
        self.table = [slot for _ in order for slot in range(grid.size)]
        self.tests: list[list[Test]] = [[] for _ in order]  # by the step that fills their last category
        for condition in needed:
            last = max(map(order.index, columns_of(condition, grid)), default=0)
            self.tests[last].append(test_of(condition, grid))
        self.calls = self.tested = self.count = 0
        self.solutions: list[Solution] = []
        self.shown = len(grid.listed)
        self.agreed: Rows = []  # with only the cells that no two solutions differ in

    def start(self) -> None:
        try:
            self.fill(0, 0, [*range(self.size)])
        except RecursionError:
            raise InputError("the table method recurses once a cell, and this puzzle has too many") from None

    def fill(self, step: int, row: int, unused: list[int]) -> bool:
        """Try each unused value in this row of this step's category. True if a solution came of it."""
        self.calls += 1
        if self.calls % _CALLS_BETWEEN_LOOKS == 0:
            self.look_up()
        if row == self.size:
            return self.passes(step) and self.go_on(step + 1)
        column, found = self.order[step], False
        if column >= len(self.grid.categories):
            return self.fill_layer(step, row)
        for value in self.choices(column, unused):
            self.table[column * self.size + value] = row
            found |= self.fill(step, row + 1, [other for other in unused if other != value])
        return found

    def choices(self, column: int, unused: list[int]) -> list[int]:
        if self.grid.arrangement == "none" and column == self.grid.anchor:
            return unused[:1]  # with no positions, one category only labels the rows
        named = len(self.grid.categories[column].named)
        unnamed = [value for value in unused if value >= named]
        return [value for value in unused if value < named] + unnamed[:1]  # the unnamed are all alike

    def fill_layer(self, step: int, row: int) -> bool:
        """Its values may repeat. A hidden one is no part of the answer: one way to fill it is enough."""
        column, found = self.order[step], False
        for level in range(self.grid.width([*self.grid.layers][column - len(self.grid.categories)])):
            self.table[column * self.size + row] = level
            found |= self.fill(step, row + 1, [])
            if found and column >= self.shown:
                break
        return found

    def passes(self, step: int) -> bool:
        for test in self.tests[step]:
            self.tested += 1
            if not test(self.table):
                return False
        return True

    def go_on(self, step: int) -> bool:
        if step < len(self.order):
            return self.fill(step, 0, [*range(self.size)])
        self.count += 1
        solution = solution_of(self.table, self.grid)
        if self.count <= KEPT_SOLUTIONS:
            self.solutions.append(solution)
        table = solution._table
        self.agreed = [
            [cell if cell == old else None for cell, old in zip(row, old_row, strict=True)]
            for row, old_row in zip(table, self.agreed or table, strict=True)
        ]
        return True

    def look_up(self) -> None:
        check_deadline(self.deadline)
        if self.progress:
            self.progress(self.calls)


def _column(name: str, grid: Grid) -> int:
    names = [category.name for category in grid.listed]
    known = {text.casefold(): text for c in grid.listed for text in (*c.named, c.name)}
    spelt = name if name in names else known.get(name.strip().casefold())
    if spelt is None:
        raise unknown_name("category or value", name, known.values())
    return names.index(spelt if spelt in names else grid.qualified(grid.resolve(spelt))[0])


def _complete_order(order: list[int], needed: list[Clue], grid: Grid) -> list[int]:
    """Add the categories that are left, each time the one that lets the most conditions be tested."""
    if len(set(order)) < len(order):
        twice = next(column for column in order if order.count(column) > 1)
        raise InputError(f'the order names "{grid.listed[twice].name}" twice')
    needs = [columns_of(condition, grid) for condition in needed]
    if not order and grid.arrangement == "none":
        order.append(grid.anchor)
    while rest := [column for column in range(len(grid.listed)) if column not in order]:
        order.append(max(rest, key=lambda column: sum(need <= {*order, column} for need in needs)))
    return [*order, *range(len(order), len(grid.categories) + len(grid.layers))]
