"""Runs operations in worker processes. Compiled code can't be interrupted, but a process can be ended."""

import anyio
from anyio import to_process
from starlette.requests import Request
from starlette.responses import Response

from cluegrid.service import requests
from cluegrid.service.operations import GRACE, Operation, perform, timed_out
from cluegrid.web.guard import refusal

_LINGER = 0.5  # seconds that abandoned work may take to finish, which is cheaper than a new worker


class Workers:
    def __init__(self, processes: int, queue: int) -> None:
        self.limiter = anyio.CapacityLimiter(processes)
        self.room = processes + queue

    async def run(self, operation: Operation, body: requests.Request, request: Request) -> Response:
        if not self.room:
            busy = refusal(429, "the server has too many requests waiting; try again in a moment")
            busy.headers["Retry-After"] = "1"
            return busy
        self.room -= 1
        status, answer = 200, timed_out(body)
        try:
            with anyio.move_on_after(body.timeout + GRACE):
                async with anyio.create_task_group() as group:
                    group.start_soon(_end_when_abandoned, request, group.cancel_scope)
                    try:
                        status, answer = await to_process.run_sync(
                            perform, operation, body, cancellable=True, limiter=self.limiter
                        )
                    except anyio.BrokenWorkerProcess:
                        return refusal(500, "the worker stopped, perhaps for want of memory")
                    finally:
                        group.cancel_scope.cancel()
        finally:
            self.room += 1
        return Response(answer, status, media_type="application/json")


async def _end_when_abandoned(request: Request, work: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    await anyio.sleep(_LINGER)
    work.cancel()
