"""A scratch DuckDB database, whose queries show progress and heed Ctrl-C."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cluegrid.errors import InputError, need
from cluegrid.rules.data.sql import connect

Progress = Callable[[str, float | None], None]
"""Takes what is being done, and the share of it that is done, if that is known."""


class Database:
    def __init__(self, connection: Any, scratch: Path, progress: Progress | None) -> None:
        self.connection = connection
        self.scratch = scratch
        self.progress = progress or (lambda doing, share: None)
        self.errors = need("duckdb", "rules")

    def rows(self, sql: str, doing: str = "") -> list[tuple[Any, ...]]:
        """In a thread, so that this one can show progress and heed Ctrl-C."""
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(lambda: self.connection.execute(sql).fetchall())
            try:
                while not wait([running], 0.1).done:
                    self.progress(doing, max(0, self.connection.query_progress()) / 100 or None)
            finally:
                if not running.done():
                    self.connection.interrupt()
            return list(running.result())


@contextmanager
def opened(progress: Progress | None) -> Iterator[Database]:
    errors = need("duckdb", "rules")
    try:
        with (
            tempfile.TemporaryDirectory(prefix="cluegrid-") as scratch,
            closing(connect(temp_directory=scratch, preserve_insertion_order=False)) as connection,
        ):
            connection.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false")
            yield Database(connection, Path(scratch), progress)
    except (OSError, errors.IOException, errors.OutOfMemoryException) as error:
        reason = getattr(error, "strerror", None) or str(error).splitlines()[0]
        raise InputError(
            f"the temporary folder can't hold this run's work ({reason}): free some space, or set TMPDIR"
        ) from None
