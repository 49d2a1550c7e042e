"""Spreads a stream of work over processes, and gives the results in order and in bounded memory."""

import multiprocessing
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import Queue, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from cluegrid.errors import CluegridError

T = TypeVar("T")
R = TypeVar("R")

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

    with ThreadPoolExecutor(jobs) as callers, _pool(work, jobs) as call:
        Thread(target=feed, daemon=True).start()
        while (outcome := pending.get()) is not None:
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome.result()


@contextmanager
def _pool(work: Callable[[T], R], jobs: int) -> Iterator[Callable[[T], R]]:
    """Gives `work`, as done by an idle worker. Unlike an executor's, these can be stopped in mid-search."""
    context = multiprocessing.get_context("spawn")  # a fork would copy the locks of the progress bar
    idle: SimpleQueue[Connection] = SimpleQueue()
    workers = []

    def call(item: T) -> R:
        connection = idle.get()
        try:
            connection.send(item)
            outcome: R | CluegridError = connection.recv()
        except (EOFError, OSError):
            raise CluegridError("a worker process died; if memory ran out, use fewer --jobs") from None
        finally:
            idle.put(connection)
        if isinstance(outcome, CluegridError):
            raise outcome
        return outcome

    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs, _ignoring_ctrl_c():
                worker.start()
                workers.append((worker, ours))
        for _worker, ours in workers:
            ours.send(work)
            idle.put(ours)
        yield call
    finally:
        for worker, _ours in workers:
            worker.kill()
            worker.join()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile inherits this, and so is quiet even while it imports."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows doesn't hand it down
    with suppress(EOFError, ConnectionError):  # the parent has gone
        work: Callable[[Any], Any] = connection.recv()
        while True:
            try:
                connection.send(work(connection.recv()))
            except CluegridError as error:
                connection.send(error)
