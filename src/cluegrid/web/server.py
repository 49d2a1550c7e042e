"""Listens, and opens the page."""

import errno
import logging
import socket
import threading
import webbrowser
from collections.abc import Sequence
from ipaddress import ip_address

import uvicorn

from cluegrid.errors import InputError
from cluegrid.web.app import create_app
from cluegrid.web.workers import Workers


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Workers) -> None:
        super().__init__(config)
        self.workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # asyncio warns when it finds that a worker, which we ended, has been reaped already.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        self.workers.stop()
        await super().shutdown(sockets)


def serve(host: str, port: int, allowed: Sequence[str], open_page: bool, assist: bool = False) -> None:
    with _listening(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        workers = Workers()
        app = create_app(workers, [host, bound, *allowed], any_address=not address.is_loopback, assist=assist)
        shown = "localhost" if address.is_unspecified else f"[{bound}]" if address.version == 6 else bound
        url = f"http://{shown}:{port}/"
        print(f"cluegrid is at {url} (Ctrl-C stops it)", flush=True)
        if open_page:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(
            app, log_level="error", lifespan="off", server_header=False, timeout_graceful_shutdown=1
        )
        _Server(config, workers).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use: choose another with --port") from None
        raise InputError(f"can't listen on {host}, port {port}: {error.strerror or error}") from None
    # Connections inherit this; without it each small response waits for a delayed acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
