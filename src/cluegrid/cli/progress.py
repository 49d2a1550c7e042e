"""Progress on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def bar(name: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances the bar by so much."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        task = progress.add_task(escape(name), total=total)
        yield lambda done: progress.advance(task, done)


@contextmanager
def counting_up(unit: str) -> Iterator[Callable[[int], None] | None]:
    """For work with no known end. Gives a function that takes the count so far."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console

    with Console(stderr=True).status(unit) as status:
        yield lambda count: status.update(f"{count:,} {unit}")


@contextmanager
def stages() -> Iterator[Callable[[str, float | None], None] | None]:
    """Gives a function that takes what is being done, and the share of it that is done."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("reading", total=None)
        yield lambda doing, share: progress.update(
            task, description=escape(doing), total=1 if share else None, completed=share or 0
        )
