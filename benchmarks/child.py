"""Times a whole command."""

import os
import subprocess
from pathlib import Path
from time import perf_counter


def seconds_and_megabytes(*command: str | Path) -> tuple[float, float]:
    started = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return perf_counter() - started, usage.ru_maxrss / 1024
