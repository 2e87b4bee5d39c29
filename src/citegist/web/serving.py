"""Running the server on this computer alone."""

import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from citegist.errors import CitegistError
from citegist.web.app import create_app
from citegist.web.desk import Desk

# The browser keeps a draft under the page's address, so the port should stay the same from day to day.
_USUAL_PORTS = range(8642, 8662)
_LOOPBACK = "127.0.0.1"
_GRACE_SECONDS = 2


def listen(port: int | None) -> socket.socket:
    for candidate in _USUAL_PORTS if port is None else [port]:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, candidate))
    raise CitegistError(f"Port {port or _USUAL_PORTS[0]} is taken or not allowed. Choose another with --port.")


def server_for(desk: Desk) -> uvicorn.Server:
    settings = uvicorn.Config(
        create_app(desk), log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=_GRACE_SECONDS
    )
    return uvicorn.Server(settings)


def serve(folder: Path | None, listener: socket.socket, browser: bool, announce: Callable[[str], None]) -> None:
    """Returns on Ctrl+C."""
    url = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
    with Desk(folder) as desk, suppress(KeyboardInterrupt):
        announce(url)
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server_for(desk).run([listener])
