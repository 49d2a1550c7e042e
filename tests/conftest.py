import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a puzzle can take minutes, so only `make fuzz` does.
settings.register_profile("quick", max_examples=200, derandomize=True, phases=[Phase.generate], **QUIET)
settings.register_profile("long", max_examples=5_000, **QUIET)
settings.load_profile(os.environ.get("CLUEGRID_FUZZ", "quick"))


@pytest.fixture(scope="session")
def site():
    """The address of a running `cluegrid serve`."""
    command = [sys.executable, "-m", "cluegrid", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[3]
        server.terminate()
