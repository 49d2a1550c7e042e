"""Runs handlers in worker processes. Compiled code can't be interrupted, but a process can be ended."""

import os

import anyio
from anyio import to_process
from starlette.requests import Request
from starlette.responses import Response

from cluegrid.service import requests
from cluegrid.service.handlers import GRACE, Handler, perform, timed_out
from cluegrid.web.guard import refusal

PROCESSES = min(8, max(4, os.cpu_count() or 1))  # more than the cores, so that hard puzzles leave some free
QUEUE = 64
_LINGER = 0.5  # seconds that abandoned work may take to finish, which is cheaper than a new worker


class Workers:
    def __init__(self, processes: int = PROCESSES, queue: int = QUEUE) -> None:
        self.limiter = anyio.CapacityLimiter(processes)
        self.room = processes + queue
        self.running: set[anyio.CancelScope] = set()
        self.is_stopping = False

    def stop(self) -> None:
        """Ends all work, so that each request still gets an answer."""
        self.is_stopping = True
        for work in self.running:
            work.cancel()

    async def run(self, handler: Handler, body: requests.Request, request: Request) -> Response:
        if not self.room:
            busy = refusal(429, "the server has too many requests waiting; try again in a moment")
            busy.headers["Retry-After"] = "1"
            return busy
        self.room -= 1
        status, answer = 200, timed_out(body)
        self.running.add(work := anyio.move_on_after(body.timeout + GRACE))
        try:
            with work:
                async with anyio.create_task_group() as group:
                    group.start_soon(_end_when_abandoned, request, group.cancel_scope)
                    try:
                        status, answer = await to_process.run_sync(
                            perform, handler, body, cancellable=True, limiter=self.limiter
                        )
                    except anyio.BrokenWorkerProcess:
                        return refusal(500, "the worker stopped, perhaps for want of memory")
                    except KeyboardInterrupt:  # Ctrl-C reaches the workers too
                        return _stopping()
                    finally:
                        group.cancel_scope.cancel()
        finally:
            self.room += 1
            self.running.remove(work)
        return _stopping() if self.is_stopping else Response(answer, status, media_type="application/json")


def _stopping() -> Response:
    return refusal(503, "the server is stopping")


async def _end_when_abandoned(request: Request, work: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await anyio.sleep(_LINGER)
    work.cancel()
