"""Runs numbered work here or on an executor, in order and in constant memory."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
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
) -> Generator[T, None, None]:
    """`work` of each index from `start`. With no executor, more than one job means processes of its own."""
    if executor is not None:
        yield from _in_batches(partial(_run, work), start, count, jobs, executor, batch)
    elif jobs == 1 or count == 1:
        yield from map(work, count_from(start) if count is None else range(start, start + count))
    else:
        from cluegrid.processes import pool

        with ThreadPoolExecutor(jobs) as callers, pool(partial(_run, work), jobs) as call:
            yield from _in_batches(call, start, count, jobs, callers, batch)


def _run(work: Callable[[int], T], indices: range) -> list[T]:
    return [work(index) for index in indices]


def _in_batches(
    run: Callable[[range], list[T]], start: int, count: int | None, jobs: int, executor: Executor, batch: int
) -> Iterator[T]:
    end = None if count is None else start + count
    batch = batch if count is None else max(1, min(batch, count // (4 * jobs)))
    pending: deque[Future[list[T]]] = deque()
    try:
        for first in count_from(start, batch) if end is None else range(start, end, batch):
            pending.append(executor.submit(run, range(first, min(first + batch, end or first + batch))))
            if len(pending) >= _AHEAD * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
