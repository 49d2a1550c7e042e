"""The command line: a thin door that parses arguments, calls the library and prints."""

import gc
import io
import os
import signal
import sys

from cluegrid.errors import CluegridError, InputError, MissingExtraError
from cluegrid.files import printable

INTERRUPTED = 130


def main() -> None:
    gc.set_threshold(100_000)  # imports and charts make many small objects, and few cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file gets UTF-8, whatever the locale says.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # tidies half-written files
    import click

    from cluegrid.cli.commands import commands

    try:
        code = commands(prog_name="cluegrid", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        code = error.exit_code
    except CluegridError as error:
        click.echo(printable(f"cluegrid: {error}"), err=True)
        code = 2 if isinstance(error, InputError | MissingExtraError) else 1
    except (click.Abort, KeyboardInterrupt):
        sys.stdout.flush()
        os._exit(INTERRUPTED)  # without waiting for a large solver to be taken apart
    sys.exit(code)
