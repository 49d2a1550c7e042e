"""Spreads a stream of work over processes, and gives the results in order and in bounded memory."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Queue, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from cluegrid.errors import CluegridError

T = TypeVar("T")
R = TypeVar("R")

_START = """
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from cluegrid.processes import serve
serve()
"""
_AHEAD = 16  # items in flight for each worker, so that one slow item doesn't idle the others


def on_workers(work: Callable[[T], R], items: Iterable[T], jobs: int) -> Generator[R, None, None]:
    """As `map`. A thread takes the items, so that no result waits for input that is yet to come."""
    pending: Queue[Future[R] | Exception | None] = Queue(_AHEAD * jobs)

    def feed() -> None:
        try:
            for item in items:
                pending.put(callers.submit(call, item))
            pending.put(None)
        except Exception as error:
            pending.put(error)

    with ThreadPoolExecutor(jobs) as callers, pool(work, jobs) as call:
        Thread(target=feed, daemon=True).start()
        while (outcome := pending.get()) is not None:
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome.result()


@contextmanager
def pool(work: Callable[[T], R], jobs: int) -> Iterator[Callable[[T], R]]:
    """Gives `work`, as done by an idle worker.

    Unlike those of `multiprocessing`, these can be stopped in mid-search, never run the caller's script
    again, leave no semaphore behind, and may be more than 61 on Windows.
    """
    idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
    workers: list[subprocess.Popen[bytes]] = []

    def call(item: T) -> R:
        worker = idle.get()
        try:
            _send(worker, item)
            assert worker.stdout is not None
            outcome: R | CluegridError = pickle.load(worker.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise CluegridError("a worker process died; if memory ran out, use fewer --jobs") from None
        finally:
            idle.put(worker)
        if isinstance(outcome, CluegridError):
            raise outcome
        return outcome

    try:
        workers.extend(_started() for _ in range(jobs))
        for worker in workers:
            _send(worker, sys.path)
            _send(worker, work)
            idle.put(worker)
        yield call
    finally:
        for worker in workers:
            with suppress(OSError), worker:
                worker.kill()


def _started() -> "subprocess.Popen[bytes]":
    """In a group of its own, since Ctrl-C is the parent's to handle."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _send(worker: "subprocess.Popen[bytes]", item: object) -> None:
    assert worker.stdin is not None
    worker.stdin.write(pickle.dumps(item))
    worker.stdin.flush()


def serve() -> None:
    """A worker's life. Its standard output is kept for results, whatever a library may print."""
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError):  # the parent has gone
        work: Callable[[Any], Any] = pickle.load(sys.stdin.buffer)
        while True:
            try:
                outcome = work(pickle.load(sys.stdin.buffer))
            except CluegridError as error:
                outcome = error
            results.write(pickle.dumps(outcome))
            results.flush()
    os._exit(0)
