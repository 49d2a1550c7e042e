"""What each command does with one puzzle."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from time import perf_counter
from typing import TYPE_CHECKING, Literal, TypeVar

import cluegrid
from cluegrid.engine.result import list_solutions
from cluegrid.engine.solver import COMPILED
from cluegrid.engine.tally import tally
from cluegrid.errors import OutOfTimeError
from cluegrid.intake import Intake
from cluegrid.model.deadline import check_deadline, deadline_after
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.solution import Rows
from cluegrid.rendering.records import Record, count_record, read_record, solve_record, stats_record
from cluegrid.scans.kinds import Pages
from cluegrid.translation.settings import Usage

if TYPE_CHECKING:
    from cluegrid.rendering.terminal import Screen

S = TypeVar("S", bound="Screen")
DONE, UNSETTLED, BAD_INPUT = 0, 1, 2
KERNEL = "compiled" if COMPILED else "interpreted"


@dataclass(frozen=True)
class Options:
    as_json: bool = False
    without: tuple[str, ...] = ()
    left_of: Literal["directly", "somewhere"] | None = None
    timeout: float | None = None
    stats: bool = False
    list_all: bool = False
    limit: int | None = None
    stored: bool = False
    jobs: int = 1
    assist: bool = False
    page: Pages = None

    @property
    def intake(self) -> Intake:
        return Intake(self.left_of, self.assist, self.page)


def print_record(record: Record) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


class Job:
    """Reads a puzzle, then runs one command on it and prints the result. Each returns an exit code."""

    def __init__(self, text: str | bytes, name: str, options: Options, head: Record) -> None:
        self.name = name
        self.options = options
        self.head = head  # the fields that open its JSON, such as a batch line's id
        self.started = perf_counter()
        self.usage = Usage()
        deadline = deadline_after(options.timeout)
        puzzle = options.intake.puzzle(text, options.timeout, self.usage)
        check_deadline(deadline)
        self.puzzle: Puzzle = puzzle.without(*options.without) if options.without else puzzle
        self.read_at = perf_counter()

    def solve(self) -> int:
        options = self.options
        result = cluegrid.solve(self.puzzle, timeout=self.time_left())
        record = solve_record(self.puzzle, result) | self.stats(result.stats)
        lists = (options.list_all or options.limit is not None) and result.solution is not None
        answered = bool(result.answers) and None not in result.answers
        code = DONE if result.status == "unique" or answered else UNSETTLED
        if options.as_json:
            finished = self._print_with_solutions(record) if lists else self._print(record)
        else:
            screen = self._screen()
            finished = self._show_solutions(screen) if lists and result.status != "unique" else True
            screen.result(result, options.timeout)
            self._close(screen, record)
        return code if finished else UNSETTLED

    def count(self) -> int:
        found = tally(self.puzzle, self.time_left())
        record = count_record(self.puzzle, found) | self.stats(found.stats)
        self.show(record, Job._screen, lambda screen: screen.count(found))
        return DONE if found.exact and record["status"] != "incomplete" else UNSETTLED

    def read(self) -> int:
        record = read_record(self.puzzle)
        if self.options.stored:
            print(cluegrid.to_json(self.puzzle))
        elif self.options.as_json:
            self._print(record)
        else:
            print(record["notation"], end="")
        return DONE if record["status"] == "read" else UNSETTLED

    def show(self, record: Record, screen_of: Callable[["Job"], S], draw: Callable[[S], None]) -> None:
        """The record as JSON; or else drawn on a screen, with the reader's remarks after it."""
        if self.options.as_json:
            self._print(record)
        else:
            screen = screen_of(self)
            draw(screen)
            self._close(screen, record)

    def time_left(self) -> float | None:
        timeout = self.options.timeout
        return None if timeout is None else timeout - (perf_counter() - self.started)

    def stats(self, counters: dict[str, int], always: bool = False) -> Record:
        if not (self.options.stats or always):
            return {}
        counters = counters | (asdict(self.usage) if self.options.assist else {})
        return stats_record(COMPILED, self.read_at - self.started, perf_counter() - self.read_at, counters)

    def _screen(self) -> "Screen":
        from cluegrid.rendering.terminal import Screen

        return Screen(self.puzzle, self.name)

    def _close(self, screen: "Screen", record: Record) -> None:
        screen.remarks()
        if self.options.stats:
            screen.stats(record["stats"])

    def _print(self, record: Record) -> bool:
        print_record(self.head | record)
        return True

    def _tables(self) -> Iterator[Rows | Literal["all", "limit", "timeout"]]:
        """Each solution as it is found, and last, why the list ended."""
        solutions = list_solutions(self.puzzle, deadline_after(self.time_left()))
        try:
            for number, solution in enumerate(solutions):
                if number == self.options.limit:
                    yield "limit"
                    return
                yield solution.rows if self.options.as_json else solution._table
            yield "all"
        except OutOfTimeError:
            yield "timeout"

    def _print_with_solutions(self, record: Record) -> bool:
        """Still one object on one line, but written as it grows."""
        opening = json.dumps(self.head | record, ensure_ascii=False).removesuffix("}")
        print(f'{opening}, "solutions": [', end="")
        for number, item in enumerate(self._tables()):
            if isinstance(item, str):
                print(f'], "listed": "{item}"}}')
            else:
                print(", " * (number > 0) + json.dumps(item, ensure_ascii=False), end="")
        return item != "timeout"

    def _show_solutions(self, screen: "Screen") -> bool:
        for number, item in enumerate(self._tables()):
            if isinstance(item, str):
                screen.say(f"listed_{item}", count=number)
                screen.console.print()
            else:
                screen.say("solution_number", "bold", number=number + 1)
                screen.table(item)
        return item != "timeout"
