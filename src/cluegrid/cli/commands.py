"""The commands and their options."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import click

from cluegrid import __version__
from cluegrid.cli import studies
from cluegrid.cli.inputs import read_beside, run
from cluegrid.cli.jobs import KERNEL, Job, Options
from cluegrid.cli.marks import marks_in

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
@click.option(
    "--method",
    type=click.Choice(["search", "table", "genetic"]),
    default="search",
    help="The fast search (default), or a classroom method.",
)
@click.option("--order", metavar="A,B,…", help="table: the categories in order, each by its name or a value.")
@click.option("--seed", type=int, help="genetic: the seed.  [default: 0]")
@click.option("--population", type=click.IntRange(2, 100_000), help="genetic: individuals.  [default: 60]")
@click.option("--generations", type=click.IntRange(1), help="genetic: the most to run.  [default: 20000]")
@click.option("--crossover", type=click.FloatRange(0, 1), help="genetic: its rate.  [default: 0.7]")
@click.option("--mutation", type=click.FloatRange(0, 1), help="genetic: its rate.  [default: 0.9]")
@click.option("--plot", metavar="FILE.svg", help="genetic: draw fitness by generation.")
def solve(file: str, method: str, order: str | None, plot: str | None, **options: Any) -> int:
    """Solve a puzzle, prove the solution unique and answer its questions."""
    given = {
        name: options.pop(name) for name in ("seed", "population", "generations", "crossover", "mutation")
    }
    settings = {name: value for name, value in given.items() if value is not None}
    if (settings or plot) and method != "genetic":
        raise click.UsageError(f"--{next(iter(settings), 'plot')} needs --method genetic")
    if order is not None and method != "table":
        raise click.UsageError("--order needs --method table")
    if method == "genetic" and (options["list_all"] or options["limit"]):
        raise click.UsageError("the genetic method finds one solution, and can't list them")
    commands_by_method: dict[str, Callable[[Job], int]] = {
        "search": Job.solve,
        "table": lambda job: studies.by_table(job, re.split("[,，、]", order) if order else None),
        "genetic": lambda job: studies.genetically(job, settings, plot),
    }
    return run(commands_by_method[method], file, Options(**options))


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


@commands.command()
@_reads_a_puzzle
def explain(file: str, **options: Any) -> int:
    """Solve a puzzle step by step, as a person would, and grade it."""
    return run(studies.explain, file, Options(**options))


@commands.command()
@_reads_a_puzzle
@click.option(
    "--mark", multiple=True, metavar="MARK", help='A mark so far, as "Ann = cat" or "Ann != 2". Repeatable.'
)
@click.option("--marks", "marks_file", metavar="FILE", help="Marks, one a line, or a JSON list of facts.")
@click.option("--reveal", is_flag=True, help="Give the deduction too, not only where to look.")
def hint(file: str, mark: tuple[str, ...], marks_file: str | None, reveal: bool, **options: Any) -> int:
    """Name a wrong mark, or else the easiest next step."""
    saved = cache(lambda: marks_in(read_beside(marks_file)) if marks_file else [])
    return run(lambda job: studies.hint(job, [*saved(), *mark], reveal), file, Options(**options))


@commands.command()
@_reads_a_puzzle
def check(file: str, **options: Any) -> int:
    """For setters: uniqueness, redundant and clashing clues, ambiguous wording."""
    return run(studies.check, file, Options(**options))


@commands.command()
@_reads_a_puzzle
@click.argument("answer")
def score(file: str, answer: str, **options: Any) -> int:
    """Mark ANSWER (CSV, a Markdown table or JSON): which clues it satisfies and breaks."""
    if file == answer == "-":
        raise click.UsageError("only one of FILE and ANSWER can be standard input")
    proposal = cache(lambda: read_beside(answer))
    return run(lambda job: studies.score(job, proposal(), answer), file, Options(**options))
