import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings
from stand_in import StandIn

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a puzzle can take minutes, so only `make fuzz` does.
settings.register_profile("quick", max_examples=200, derandomize=True, phases=[Phase.generate], **QUIET)
settings.register_profile("long", max_examples=5_000, **QUIET)
settings.load_profile(os.environ.get("CLUEGRID_FUZZ", "quick"))


def served(*options):
    command = [sys.executable, "-m", "cluegrid", "serve", "--port", "0", "--no-open", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[3]
        server.terminate()


@pytest.fixture(scope="session")
def site():
    """The address of a running `cluegrid serve`."""
    yield from served()


@pytest.fixture
def model(monkeypatch):
    """A stand-in, which the environment names."""
    server = StandIn()
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    yield server
    server.close()


@pytest.fixture
def assisted_site(model):
    yield from served("--assist")
