"""The commands and their options."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import click

from cluegrid import __version__
from cluegrid.api.operations import Method, Plan
from cluegrid.api.stopwatch import KERNEL
from cluegrid.cli import billing, puzzle_commands
from cluegrid.cli.inputs import read_beside, run
from cluegrid.cli.job import Options
from cluegrid.errors import need
from cluegrid.generating.styles import Preset, Split, StyleName
from cluegrid.model.source import LeftOf
from cluegrid.rendering.choices import FormatName, Paper, Task, Trainer
from cluegrid.translation.settings import ASSISTED_TIMEOUT

if TYPE_CHECKING:
    from cluegrid.rendering.formats import Format

F = TypeVar("F", bound=Callable[..., int])

_stats = click.option("--stats", is_flag=True, help="Also show the time taken and the work done.")


def _longer_for_a_model(context: click.Context, option: click.Parameter, seconds: float) -> float:
    is_default = context.get_parameter_source("timeout") is click.core.ParameterSource.DEFAULT
    return ASSISTED_TIMEOUT if is_default and context.params.get("assist") else seconds


def _pages(_context: click.Context, _option: click.Parameter, given: str | None) -> range | None:
    if given is None:
        return None
    match = re.fullmatch(r"([1-9]\d{0,5})(?:-([1-9]\d{0,5}))?", given)
    if match is None or int(match[2] or match[1]) < int(match[1]):
        raise click.BadParameter("give a page, such as 3, or several, such as 3-4")
    return range(int(match[1]), int(match[2] or match[1]) + 1)


_timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=60.0,
    callback=_longer_for_a_model,
    metavar="SECONDS",
    help=f"Give up on a puzzle after this long.  [default: 60, or {ASSISTED_TIMEOUT:g} with --assist]",
)
_assist = click.option(
    "--assist",
    is_flag=True,
    is_eager=True,
    help="Send a text that the grammar can't read to the model at CLUEGRID_MODEL_URL, and check its reading.",
)
_page = click.option("--page", callback=_pages, metavar="N[-M]", help="Of a PDF; by default, the first.")
_jobs = click.option("--jobs", type=click.IntRange(1, 512), default=1, metavar="N", help="Processes to use.")
_left_of = click.option(
    "--left-of",
    type=click.Choice(get_args(LeftOf)),
    help='What a bare "left of" or "right of" means.',
)


def _reads_a_puzzle(command: F) -> F:
    for option in (
        _jobs,
        _timeout,
        _assist,
        _page,
        _left_of,
        click.option("--without", multiple=True, metavar="ID", help="Drop a clue. Repeatable."),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object a puzzle."),
        click.argument("file"),
    ):
        command = option(command)
    return command


def _writes_sheets(command: F) -> F:
    for option in (
        click.option("--steps", is_flag=True, help="Add the worked steps to each solution."),
        click.option(
            "--solutions/--no-solutions", default=None, help="After the puzzles; by default in HTML and PDF."
        ),
        click.option("--title", metavar="TEXT", help="For the booklet's first page."),
        click.option(
            "--booklet/--no-booklet",
            default=None,
            help="A title page and page numbers; by default for several puzzles.",
        ),
        click.option(
            "--for",
            "trainer",
            type=click.Choice(get_args(Trainer)),
            help="Shape the records for this trainer.",
        ),
        click.option(
            "--task",
            type=click.Choice(get_args(Task)),
            default="table",
            help="What a record's prompt asks for.",
        ),
        click.option("--paper", type=click.Choice(get_args(Paper), case_sensitive=False), default="a4"),
        click.option("--out", "-o", metavar="FILE", help="Write here, whole or not at all."),
        click.option(
            "--format",
            "format_name",
            type=click.Choice(get_args(FormatName)),
            help="By default, as the suffix of --out says.",
        ),
    ):
        command = option(command)
    return command


def _format(options: dict[str, Any], default: str) -> "Format":
    from cluegrid.rendering.formats import format_for

    solutions = options.pop("solutions")
    solutions = True if solutions is None and options["steps"] else solutions
    more = {name: options.pop(name) for name in ("title", "booklet", "trainer", "task")}
    default = "jsonl" if more["trainer"] or more["task"] != "table" else default
    return format_for(
        options.pop("format_name"), options["out"], default, options.pop("paper"), solutions, **more
    )


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message=f"cluegrid %(version)s ({KERNEL} kernel)")
def commands() -> None:
    """Read and solve logic-grid puzzles from their own text, in English or Chinese.

    FILE is a puzzle (text, a picture or a PDF), a .jsonl batch of {"id", "text"} lines, or - for
    standard input. The exit code is 0 when done; 1 if the puzzle is open, contradictory, not fully
    read or timed out; and 2 for bad input.
    """


@commands.command()
@_reads_a_puzzle
@click.option("--all", "list_all", is_flag=True, help="List every solution, as it is found.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="List up to N solutions.")
@_stats
@click.option(
    "--method",
    type=click.Choice(get_args(Method)),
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
def solve(file: str, method: Method, order: str | None, plot: str | None, **options: Any) -> int:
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
    if plot and options["jobs"] > 1:
        raise click.UsageError("--plot writes one file, and can't be used with --jobs")
    names = re.split("[,，、]", order) if order else None
    plan = Plan(method, names, settings, options.pop("list_all"), options.pop("limit"))
    if plan.list_all and plan.limit is None:
        options["jobs"] = 1  # a worker would have to hold the whole list
    return run(partial(puzzle_commands.solve, plan=plan, plot=plot), file, Options(**options))


@commands.command()
@_reads_a_puzzle
@_stats
def count(file: str, **options: Any) -> int:
    """Count a puzzle's solutions exactly, without listing them."""
    return run(puzzle_commands.count, file, Options(**options))


@commands.command()
@_reads_a_puzzle
@click.option("--puzzle-json", "stored", is_flag=True, help="Print the puzzle's stored JSON form.")
def read(file: str, **options: Any) -> int:
    """Show how each sentence was understood, in a form to edit and solve again."""
    return run(puzzle_commands.read, file, Options(**options))


@commands.command()
@_reads_a_puzzle
@click.option("--detail", is_flag=True, help="Also show the copying of clues and the routine crossing-out.")
def explain(file: str, detail: bool, **options: Any) -> int:
    """Solve a puzzle step by step, as a person would; argue its answers, and grade it."""
    return run(partial(puzzle_commands.explain, detail=detail), file, Options(**options))


@commands.command()
@_reads_a_puzzle
@click.option(
    "--mark",
    multiple=True,
    metavar="MARK",
    help='A mark so far, as "Ann has the cat" or "Ann != 2". Repeatable.',
)
@click.option("--marks", "marks_file", metavar="FILE", help="Marks, one a line, or a JSON list of facts.")
@click.option("--reveal", is_flag=True, help="Give the deduction too, not only where to look.")
def hint(file: str, mark: tuple[str, ...], marks_file: str | None, reveal: bool, **options: Any) -> int:
    """Name a wrong mark, or else the easiest next step."""
    if file == marks_file == "-":
        raise click.UsageError("only one of FILE and --marks can be standard input")
    saved = read_beside(marks_file) if marks_file else None
    return run(
        partial(puzzle_commands.hint, saved=saved, given=mark, reveal=reveal), file, Options(**options)
    )


@commands.command()
@_reads_a_puzzle
@click.option(
    "--meant",
    multiple=True,
    metavar="MARK",
    help='Part of the solution that you meant, as "Ann has the cat". Repeatable.',
)
@click.option("--solution", metavar="FILE", help="The whole solution that you meant, as for `score`.")
def check(file: str, meant: tuple[str, ...], solution: str | None, **options: Any) -> int:
    """For setters: uniqueness, redundant and clashing clues, ambiguous wording, and clues to add."""
    if meant and solution:
        raise click.UsageError("give --meant or --solution, not both")
    if file == solution == "-":
        raise click.UsageError("only one of FILE and --solution can be standard input")
    table = read_beside(solution) if solution else None
    return run(
        partial(puzzle_commands.check, table=table, name=solution or "", marks=meant),
        file,
        Options(**options),
    )


@commands.command()
@_reads_a_puzzle
@click.argument("answer")
def score(file: str, answer: str, **options: Any) -> int:
    """Mark ANSWER (CSV, a Markdown table or JSON): which clues it satisfies and breaks."""
    if file == answer == "-":
        raise click.UsageError("only one of FILE and ANSWER can be standard input")
    return run(
        partial(puzzle_commands.score, answer=read_beside(answer), name=answer), file, Options(**options)
    )


@commands.command()
@click.option(
    "--size", default="5x4", show_default=True, help="Entities x categories, or a range such as 3x3-5x4."
)
@click.option(
    "--grade", default="any", help="easy, medium, hard, expert or any; or several, as in easy,medium,hard."
)
@click.option(
    "--style",
    type=click.Choice(get_args(StyleName)),
    default="row",
)
@click.option("--lang", "language", metavar="en|zh", help="[default: en, or the theme file's]")
@click.option(
    "--theme",
    metavar="NAME|FILE.toml",
    help="band, camp, manor, market, school, street or voyage; by default, a mix.",
)
@click.option("--kinds", metavar="A,B,…", help="Only these kinds of clue, such as same,next-to,at.")
@click.option(
    "--preset",
    type=click.Choice(get_args(Preset)),
    help="For children: easy, with only direct and negative clues.",
)
@click.option("--conditionals", is_flag=True, help='Add clues of the form "if …, then …".')
@click.option("--choices", is_flag=True, help="Ask a multiple-choice question.")
@click.option(
    "--split", type=click.Choice(get_args(Split)), help="Only puzzles of this part; the two never overlap."
)
@click.option("--distinct", is_flag=True, help="Drop puzzles that repeat an earlier one under other names.")
@click.option("--difficulty", is_flag=True, help="Count each record's steps and suppositions, which is slow.")
@click.option("--herrings", type=click.IntRange(0), default=0, metavar="N", help="Add N red herrings.")
@click.option("--seed", type=int, help="By default, a new one.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles.")
@click.option(
    "--start", type=click.IntRange(0), default=0, metavar="I", help="The index of the first, for shards."
)
@_jobs
@_writes_sheets
def generate(count: int, start: int, jobs: int, kinds: str | None, **options: Any) -> int:
    """Make new puzzles, each with one solution, for print or as data."""
    from cluegrid.cli import sheets

    chosen = _format(options, "text")
    options["kinds"] = None if kinds is None else [kind.strip() for kind in kinds.split(",")]
    return sheets.generate(chosen, options.pop("out"), start, count, jobs, options)


@commands.command("print")
@click.argument("file")
@_writes_sheets
@_left_of
@_page
@_assist
@_timeout
@_jobs
def print_(file: str, **options: Any) -> int:
    """Set any puzzle, or a batch, as sheets with a pencil grid (HTML by default)."""
    from cluegrid.cli import sheets

    return sheets.print_puzzles(file, _format(options, "html"), options["out"], options["steps"], options)


@commands.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8750, show_default=True, help="0 takes any free one."
)
@click.option("--no-open", is_flag=True, help="Don't open a browser.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen. There is no login.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Another name for this server. Repeatable.")
@click.option(
    "--assist", is_flag=True, help="Offer to send an unread text to the model at CLUEGRID_MODEL_URL."
)
def serve(port: int, no_open: bool, host: str, allow_host: tuple[str, ...], assist: bool) -> int:
    """Open a page on which to paste, solve, follow and play."""
    for module in ("fastapi", "uvicorn"):
        need(module, "web")
    from cluegrid.web import server

    server.serve(host, port, allow_host, not no_open, assist)
    return 0


@commands.command()
def mcp() -> int:
    """Serve an assistant by the Model Context Protocol, on standard input and output."""
    need("mcp", "mcp")
    from cluegrid.mcp.server import create_server

    create_server().run()
    return 0


commands.add_command(billing.rules)
