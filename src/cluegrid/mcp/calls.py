"""Runs a tool's handler in a process that can be ended. Workers import this, and not the SDK."""

import json
from contextlib import suppress

import anyio
from anyio import to_process

from cluegrid.errors import InputError, OutOfTimeError
from cluegrid.mcp.advice import advice_for
from cluegrid.model.deadline import deadline_after
from cluegrid.rendering.records import Record, failure_record
from cluegrid.service import requests
from cluegrid.service.handlers import GRACE, Handler, perform, timed_out


async def called(handler: Handler, body: requests.Request) -> Record:
    record: Record = json.loads(timed_out(body))
    with anyio.move_on_after(body.timeout + GRACE):
        try:
            record = await to_process.run_sync(_advised, handler, body, cancellable=True)
        except anyio.BrokenWorkerProcess:
            record = failure_record("error", InputError("the worker stopped, perhaps for want of memory"))
    return record


def _advised(handler: Handler, body: requests.Request) -> Record:
    deadline = deadline_after(body.timeout)
    record: Record = json.loads(perform(handler, body)[1])
    has_unread_question = any(each.get("state") == "unread" for each in record.get("answers", ()))
    if isinstance(body, requests.Text) and (
        record["status"] in ("incomplete", "error") or has_unread_question
    ):
        with suppress(OutOfTimeError):
            record |= advice_for(body, deadline)
    return record
