"""Reads a request's text. A page sends the same one with call after call, so a worker keeps the last few."""

from collections import OrderedDict
from time import perf_counter

from cluegrid.api.intake import Intake
from cluegrid.api.stopwatch import Stopwatch
from cluegrid.errors import InputError
from cluegrid.reading.proposal import Gated
from cluegrid.service import requests

_KEPT = 4
_readings = OrderedDict[str, tuple[Gated | InputError, float]]()


def reading_of(body: requests.Text, deadline: float) -> tuple[Gated, Stopwatch]:
    """With all its clues. The stopwatch has the time that reading took, whenever that was."""
    key = repr((body.text, body.corrections, body.left_of, body.interface))  # the interface words the remarks
    found, seconds = _readings[key] = _readings.pop(key) if key in _readings else _read(body, deadline)
    if len(_readings) > _KEPT:
        _readings.popitem(last=False)
    if isinstance(found, InputError):
        raise found.with_traceback(None)
    return found, Stopwatch(seconds)


def _read(body: requests.Text, deadline: float) -> tuple[Gated | InputError, float]:
    started = perf_counter()
    try:
        return Intake(body.left_of).corrected(body.text, body.corrections, deadline), perf_counter() - started
    except InputError as refusal:
        return refusal, 0.0
