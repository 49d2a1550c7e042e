"""One puzzle on the command line: it is read, and an outcome is printed as JSON or for a person."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from cluegrid.api.intake import Intake
from cluegrid.api.outcome import Outcome
from cluegrid.api.stopwatch import Stopwatch
from cluegrid.model.deadline import check_deadline, deadline_after
from cluegrid.model.puzzle import Puzzle
from cluegrid.model.source import LeftOf
from cluegrid.rendering.records import Record
from cluegrid.scans.kinds import Pages
from cluegrid.translation.settings import Usage

if TYPE_CHECKING:
    from cluegrid.rendering.reports import ReportScreen
    from cluegrid.rendering.terminal import Screen

S = TypeVar("S", bound="Screen")
DONE, UNSETTLED, BAD_INPUT = 0, 1, 2


@dataclass(frozen=True)
class Options:
    as_json: bool = False
    without: tuple[str, ...] = ()
    left_of: LeftOf | None = None
    timeout: float | None = None
    stats: bool = False
    stored: bool = False
    jobs: int = 1
    assist: bool = False
    page: Pages = None


def print_record(record: Record) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


class Job:
    def __init__(self, text: str | bytes, name: str, options: Options, head: Record) -> None:
        self.name = name
        self.options = options
        self.head = head  # the fields that open its JSON, such as a batch line's id
        self.usage = Usage()
        started, self.deadline = perf_counter(), deadline_after(options.timeout)
        puzzle = Intake(options.left_of, options.assist, options.page).puzzle(
            text, options.timeout, self.usage
        )
        check_deadline(self.deadline)
        self.puzzle: Puzzle = puzzle.without(*options.without) if options.without else puzzle
        self.stopwatch = Stopwatch(perf_counter() - started)

    def stats(self, counters: dict[str, int], always: bool = False) -> Record:
        if not (self.options.stats or always):
            return {}
        return self.stopwatch.stats(counters | (asdict(self.usage) if self.options.assist else {}))

    def record(self, outcome: Outcome[Any], stats: Record | None = None) -> Record:
        return self.head | outcome.record() | ({"stats": stats} if stats else {})

    def show(
        self,
        outcome: Outcome[Any],
        screen_of: Callable[[], S],
        draw: Callable[[S], None],
        stats: Record | None = None,
    ) -> int:
        """As JSON; or else drawn on a screen, with the reader's remarks after it. Gives the exit code."""
        if self.options.as_json:
            print_record(self.record(outcome, stats))
        else:
            draw(screen := screen_of())
            screen.remarks()
            if stats:
                screen.stats(stats)
        return DONE if outcome.is_done else UNSETTLED

    def screen(self) -> "Screen":
        from cluegrid.rendering.terminal import Screen

        return Screen(self.puzzle, self.name)

    def report_screen(self) -> "ReportScreen":
        from cluegrid.rendering.reports import ReportScreen

        return ReportScreen(self.puzzle, self.name)
