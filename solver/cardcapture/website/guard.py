"""What keeps other sites, open in the same browser, away from the server."""

import ipaddress
import json
import re
from collections.abc import Collection, Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardcapture.formats import quoted
from cardcapture.website.fields import Json

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old modules with new
}


def json_response(content: Json, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """As ASCII, which can carry any text that a request held, even half a surrogate pair."""
    return Response(json.dumps(content), status, headers, media_type="application/json")


class Guard:
    """Refuses a foreign Host or Origin. `public` admits any IP address as a Host: only a name can be rebound."""

    def __init__(self, app: ASGIApp, *, names: Collection[str], public: bool) -> None:
        self._app, self._names, self._public = app, {"localhost", *map(str.lower, names)}, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return json_response({"error": f"the Host {quoted(host)} is not this server's"}, 400)
        if origin is not None and origin.lower().partition("://")[2] != host:
            return json_response({"error": f"a page from {quoted(origin)} may not use this server"}, 403)
        return None

    def _is_ours(self, host: str) -> bool:
        match = _HOST.fullmatch(host)
        name = match[1] or match[2] if match else ""
        try:
            return ipaddress.ip_address(name).is_loopback or self._public
        except ValueError:
            return bool(name) and name in self._names
