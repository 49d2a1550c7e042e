"""Runs numbered work here or on an executor, in order and in constant memory."""

import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from itertools import count as count_from
from typing import TypeVar

T = TypeVar("T")

_AHEAD = 3  # batches in flight for each worker


def spread(
    work: Callable[[int], T],
    start: int,
    count: int | None,
    *,
    jobs: int,
    executor: Executor | None,
    batch: int,
) -> Iterator[T]:
    """`work` of each index from `start`. With no executor, more than one job means processes of its own."""
    if executor is not None:
        yield from _in_batches(work, start, count, jobs, executor, batch)
    elif jobs == 1 or count == 1:
        yield from map(work, count_from(start) if count is None else range(start, start + count))
    else:
        from concurrent.futures import ProcessPoolExecutor

        pool = ProcessPoolExecutor(jobs, initializer=_serve_the_parent)
        try:
            yield from _in_batches(work, start, count, jobs, pool, batch)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def _serve_the_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive it."""
    import os
    from multiprocessing import parent_process
    from threading import Thread

    def leave_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=leave_with_it, daemon=True).start()


def _run(work: Callable[[int], T], indices: range) -> list[T]:
    return [work(index) for index in indices]


def _in_batches(
    work: Callable[[int], T], start: int, count: int | None, jobs: int, executor: Executor, batch: int
) -> Iterator[T]:
    end = None if count is None else start + count
    batch = batch if count is None else max(1, min(batch, count // (4 * jobs)))
    pending: deque[Future[list[T]]] = deque()
    try:
        for first in count_from(start, batch) if end is None else range(start, end, batch):
            pending.append(
                executor.submit(_run, work, range(first, min(first + batch, end or first + batch)))
            )
            if len(pending) >= _AHEAD * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
