"""Runs the command line as a user does."""

import json
import signal
import subprocess
import sys

COMMAND = [sys.executable, "-m", "cluegrid"]


def run(*arguments, text=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=text, capture_output=True, encoding="utf-8", **options
    )


def heed_ctrl_c():
    """A shell starts background jobs, such as a CI run, with SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def record(*arguments, text):
    done = run(*arguments, "-", "--json", text=text)
    assert done.stdout.count("\n") == 1
    return done.returncode, json.loads(done.stdout)


def sheet_of(text):
    return subprocess.run(
        [*COMMAND, "print", "-", "--format", "pdf"], input=text.encode(), capture_output=True, check=True
    ).stdout
