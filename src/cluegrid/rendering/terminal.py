"""Results for a person at a terminal, in the puzzle's language."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cluegrid.engine.solutions import Result
from cluegrid.engine.tally import Tally
from cluegrid.files import printable
from cluegrid.language.messages import say
from cluegrid.model.puzzle import Puzzle, grid_of, is_fully_read, language_of
from cluegrid.model.solution import Rows
from cluegrid.model.source import Source
from cluegrid.rendering.numbered import headed_rows
from cluegrid.rendering.records import assumption_lines, origin_lines, sentences_of

if TYPE_CHECKING:
    from cluegrid.reasoning.report import Amount

Cells = tuple[list[str], list[list[str]]]
"""A table's headers and rows."""


def plain(text: str, style: str = "") -> Text:
    """A user's words, which must be taken neither for markup nor for terminal commands."""
    return Text(printable(text), style)


class Screen:
    def __init__(self, puzzle: Puzzle, file_name: str) -> None:
        self.puzzle = puzzle
        self.file_name = file_name
        self.language = language_of(puzzle)
        self.console = Console(highlight=False, soft_wrap=True)

    @cached_property
    def texts(self) -> dict[str, str]:
        return {sentence.id: sentence.text for sentence in sentences_of(self.puzzle)}

    def say(self, key: str, style: str = "", **fields: object) -> None:
        self.console.print(plain(say(self.language, key, **fields), style))

    def headed(self, rows: Rows) -> Cells:
        headers, *cells = headed_rows(grid_of(self.puzzle), rows, say(self.language, "position"))
        return headers, cells

    def table(self, rows: Rows) -> None:
        self.print_tables(self.headed(rows))

    def print_tables(self, *contents: Cells) -> None:
        """Side by side. A table wider than the window keeps its values whole."""
        tables, width = [], 0
        for headers, cells in contents:
            tables.append(Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False))
            for header in headers:
                tables[-1].add_column(plain(header))
            for row in cells:
                tables[-1].add_row(*map(plain, row))
            width += 6 + sum(max(map(cell_len, column)) + 3 for column in zip(headers, *cells, strict=True))
        together = Table.grid(padding=(0, 6))
        together.add_row(*tables)
        Console(width=max(width, self.console.width), highlight=False).print(together)
        self.console.print()

    def result(self, result: Result, timeout: float | None) -> None:
        if any(cell is not None for row in result._table for cell in row):
            self.table(result._table)
        settled = result.status in ("unique", "multiple", "found")
        for question, found, state in zip(self.puzzle.questions, result.answers, result.states, strict=True):
            if settled or found is not None:
                answer = say(self.language, f"state_{state}") if found is None else found
                is_run_on = self.language != "en" and not question.text.endswith(("？", "：", "）", "。"))
                self.say("answer", "bold", question=question.text + " " * is_run_on, answer=answer)
        style = "green" if result.status in ("unique", "found") else "yellow"
        self.say(f"status_{result.status}", style, seconds=timeout or 0)

    def count(self, tally: "Tally | Amount") -> None:
        key = "count_bound" if not tally.exact else "count_one" if tally.solutions == 1 else "count"
        self.say(key, count=tally.solutions)
        if not is_fully_read(self.puzzle):
            self.say("count_provisional", "yellow")

    def broken(self, ids: Sequence[str]) -> None:
        for name in ids:
            self.say("score_broken", "red", id=name, text=self.texts[name])

    def remarks(self) -> None:
        """What was assumed, and what was not understood."""
        source = self.puzzle.source or Source()
        if origins := origin_lines(self.puzzle):
            self.console.print(plain("\n".join(["", *origins])))
        for line in assumption_lines(source):
            self.console.print(plain(line, "yellow"))
        for sentence in source.sentences:
            if sentence.state == "unread":
                where = f"{self.file_name}:{sentence.line}"
                self.say("unread", "red", where=where, id=sentence.id, text=sentence.text)
                self.console.print(plain(f"  {sentence.note}"))
        for text in (*source.doubts, *source.warnings):
            self.say("warning", "yellow", text=text)

    def stats(self, stats: dict[str, int | float | str]) -> None:
        shown = (f"{name}: {value}" for name, value in stats.items())
        self.console.print(plain(", ".join(shown), "dim"))
