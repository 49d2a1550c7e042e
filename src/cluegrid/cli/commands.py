"""The commands and their options."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from cluegrid import __version__
from cluegrid.cli.inputs import run
from cluegrid.cli.jobs import KERNEL, Job, Options

F = TypeVar("F", bound=Callable[..., int])

_stats = click.option("--stats", is_flag=True, help="Also show the time taken and the work done.")


def _reads_a_puzzle(command: F) -> F:
    for option in (
        click.option(
            "--timeout",
            type=click.FloatRange(0, min_open=True),
            default=60.0,
            show_default=True,
            metavar="SECONDS",
            help="Give up on a puzzle after this long.",
        ),
        click.option(
            "--left-of",
            type=click.Choice(["directly", "somewhere"]),
            help='What a bare "left of" or "right of" means.',
        ),
        click.option("--without", multiple=True, metavar="ID", help="Drop a clue. Repeatable."),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object a puzzle."),
        click.argument("file"),
    ):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message=f"cluegrid %(version)s ({KERNEL} kernel)")
def commands() -> None:
    """Read and solve logic-grid puzzles from their own text, in English or Chinese.

    FILE is a puzzle, a .jsonl batch of {"id", "text"} lines, or - for standard input. The exit code
    is 0 when done; 1 if the puzzle is open, contradictory, not fully read or timed out; and 2 for
    bad input.
    """


@commands.command()
@_reads_a_puzzle
@click.option("--all", "list_all", is_flag=True, help="List every solution, as it is found.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="List up to N solutions.")
@_stats
def solve(file: str, **options: Any) -> int:
    """Solve a puzzle, prove the solution unique and answer its questions."""
    return run(Job.solve, file, Options(**options))


@commands.command()
@_reads_a_puzzle
@_stats
def count(file: str, **options: Any) -> int:
    """Count a puzzle's solutions exactly, without listing them."""
    return run(Job.count, file, Options(**options))


@commands.command()
@_reads_a_puzzle
@click.option("--puzzle-json", "stored", is_flag=True, help="Print the puzzle's stored JSON form.")
def read(file: str, **options: Any) -> int:
    """Show how each sentence was understood, in a form to edit and solve again."""
    return run(Job.read, file, Options(**options))
