"""What every request must pass, and the headers that every response gets."""

import json
from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cluegrid.errors import InputError
from cluegrid.model.limits import MAX_BYTES
from cluegrid.rendering.records import failure_record
from cluegrid.scans.kinds import MOST_SCAN_BYTES

MOST_BODY = 8 * MAX_BYTES  # JSON may spend six bytes on one of the text's
_MOST_UPLOAD = MOST_SCAN_BYTES * 3 // 2  # in base 64
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str) -> Response:
    return Response(
        json.dumps(failure_record("error", InputError(message))), status, media_type="application/json"
    )


class Guard:
    """A name in Host that isn't ours is another site's, pointed here. An address can't be pointed."""

    def __init__(self, app: ASGIApp, names: Collection[str], any_address: bool) -> None:
        self.app = app
        self.names = {name.lower() for name in ("localhost", "127.0.0.1", "::1", *names)}
        self.any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        is_upload = scope["path"] == "/api/recognise"
        if not self._is_ours(host):
            answer: ASGIApp = refusal(400, "the Host header does not name this server; see --allow-host")
        elif origin is not None and origin.partition("://")[2] != host:
            answer = refusal(403, "requests from another site's pages are refused")
        elif (body := await _body(receive, _MOST_UPLOAD if is_upload else MOST_BODY)) is None:
            limit = f"{MOST_SCAN_BYTES >> 20} MB for a picture or a PDF" if is_upload else "1 MB of text"
            answer = refusal(413, f"the request is past the limit of {limit}")
        else:
            answer, receive = self.app, _replaying(body, receive)
        return await answer(scope, receive, send_guarded)

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return "@" not in host and (name in self.names or (self.any_address and bool(ip_address(name))))
        except ValueError:
            return False


async def _body(receive: Receive, most: int) -> bytes | None:
    """None if it is too long. The excess is read and dropped, so that the client gets to see why."""
    parts, size = [], 0
    while True:
        message = await receive()
        size += len(message.get("body", b""))
        if size <= most:
            parts.append(message.get("body", b""))
        if not message.get("more_body") or size > 8 * most:
            return b"".join(parts) if size <= most else None


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
