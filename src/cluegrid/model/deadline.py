"""The timeout. Never compiled: Python sees Ctrl-C only when interpreted code runs."""

from time import monotonic

from cluegrid.errors import OutOfTimeError


def deadline_after(timeout: float | None) -> float:
    return float("inf") if timeout is None else monotonic() + timeout


def check_deadline(deadline: float) -> None:
    if monotonic() > deadline:
        raise OutOfTimeError("the timeout passed")


def time_left(deadline: float) -> float:
    return deadline - monotonic()
