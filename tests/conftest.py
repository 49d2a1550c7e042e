import gc
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import sync_playwright
from stand_in import StandIn

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a puzzle can take minutes, so only `make fuzz` does.
SEEDED = {"derandomize": True, "phases": [Phase.generate], **QUIET}
settings.register_profile("quick", max_examples=40, **SEEDED)
settings.register_profile("full", max_examples=200, **SEEDED)
settings.register_profile("long", max_examples=5_000, **QUIET)
settings.load_profile(os.environ.get("CLUEGRID_DEPTH", "full"))
gc.set_threshold(100_000)  # as the command line does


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


@pytest.fixture(scope="module")
def browser():
    if firefox := os.environ.get("FIREFOX"):
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        return
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        assert not os.environ.get("CLUEGRID_REQUIRE_ALL"), "no Chromium was found"
        pytest.skip("no Chromium was found, so the page is not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, site):
    context, troubles = browser.new_context(locale="en-US", viewport={"width": 1280, "height": 900}), []
    page = context.new_page()
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: "Content Security" in message.text and troubles.append(message.text))
    page.on(
        "request",
        lambda request: request.url.startswith((site, "data:", "blob:")) or troubles.append(request.url),
    )
    page.goto(site)
    yield page
    context.close()
    assert not troubles
