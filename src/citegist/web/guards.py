"""Keeping other sites, and requests that are too large, away from the library."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_BYTES = 200_000_000
MAX_JSON_BYTES = 20_000_000

_UPLOADS = ("/api/papers", "/api/drafts")
# Any port, so that a tunnel works. A site that points its own name at this computer still sends that name.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.I)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = _refusal(scope["path"], Headers(scope=scope)) if scope["type"] == "http" else None
        answer = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await answer(scope, receive, send_with_headers)


def _refusal(path: str, headers: Headers) -> tuple[int, str] | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return 403, "citegist answers only at 127.0.0.1 or localhost."
    # An image or a link on another site sends no Origin, but browsers still say where it came from.
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and path != "/"
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "Other sites may not use the library."
    # The server reads no more than the stated length, so with this the limit needs no counting.
    if "transfer-encoding" in headers:
        return 411, "Give the length of the request in Content-Length."
    limit = MAX_UPLOAD_BYTES if path in _UPLOADS else MAX_JSON_BYTES
    if int(headers.get("content-length", 0)) > limit:
        return 413, f"That is larger than the limit of {limit // 1_000_000} MB."
    return None
