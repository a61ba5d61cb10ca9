"""A file server for the site that `export` writes. Only the solver's own files wait for it to be built."""

import errno
import ipaddress
import logging
import re
import socket
import socketserver
import sys
import threading
from concurrent.futures import Future
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any

from cardcapture.errors import InputError
from cardcapture.formats import quoted
from cardcapture.website.site import BUILT, PAGE, Files, site_files, unbuilt_files

# Not from `mimetypes`: Windows takes those from its registry, where they are often wrong, and a browser then refuses.
_TEXT = "text/plain; charset=utf-8"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval';"
        " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old modules with new
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]{1,5})?")


class TableServer(socketserver.ThreadingTCPServer):
    """It listens as soon as it is made, so a browser may be sent to `address` before `serve_forever` is called."""

    daemon_threads = True
    request_queue_size = 128  # a page asks for all its modules at once
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port

    def __init__(self, host: str, port: int) -> None:
        self._listen(host, port)
        bound, port = self.socket.getsockname()[:2]
        ip = ipaddress.ip_address(bound)
        self.is_public = not ip.is_loopback
        shown = "localhost" if ip.is_unspecified else f"[{ip}]" if ip.version == 6 else ip
        self.address = f"http://{shown}:{port}/"
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), *([machine, f"{machine}.local"] if self.is_public else [])}
        self._unbuilt = unbuilt_files()
        self._built: Future[Files] = Future()

    def start_building(self) -> None:
        """Builds the solver on a thread of its own, so that the table is playable meanwhile."""
        threading.Thread(target=self._build, daemon=True).start()

    def answer(self, host: str, path: str) -> tuple[HTTPStatus, str, bytes]:
        """The status, the type and the body for a request."""
        name = path.partition("?")[0].removeprefix("/") or PAGE
        if not self._is_ours(host.lower()):
            return HTTPStatus.BAD_REQUEST, _TEXT, f"The Host {quoted(host)} is not this server's.".encode()
        if name not in self._unbuilt and name not in BUILT:
            return HTTPStatus.NOT_FOUND, _TEXT, b"The table has no such file."
        if name in BUILT and (fault := self._built.exception()):
            return HTTPStatus.INTERNAL_SERVER_ERROR, _TEXT, f"The solver could not be built: {fault}".encode()
        files = self._built.result() if name in BUILT else self._unbuilt
        return HTTPStatus.OK, _TYPES.get(PurePosixPath(name).suffix, _TEXT), files[name]

    def handle_error(self, *request: Any) -> None:
        """A browser that leaves a page drops its requests, which is no fault."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(*request)

    def _listen(self, host: str, port: int) -> None:
        if not host:
            raise InputError("the host is empty: give an address of this machine, such as 127.0.0.1")
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), _Request)
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise InputError(f"port {port} is in use: choose another, or 0 for any free one") from None
            place = f"{quoted(host)}, port {port}" if port else quoted(host)
            raise InputError(f"cannot listen on {place}: {getattr(error, 'strerror', 'it is no address')}") from None

    def _build(self) -> None:
        try:
            self._built.set_result(site_files())
        except Exception as fault:
            logging.getLogger("cardcapture").warning("The solver could not be built, so there are no hints: %s", fault)
            self._built.set_exception(fault)

    def _is_ours(self, host: str) -> bool:
        """Another site could point its own name at this machine, but not an IP address."""
        match = _HOST.fullmatch(host)
        name = match[1] or match[2] if match else ""
        try:
            return ipaddress.ip_address(name).is_loopback or self.is_public
        except ValueError:
            return name in self._names


class _Request(BaseHTTPRequestHandler):
    server: TableServer
    protocol_version = "HTTP/1.1"
    timeout = 60  # an idle connection then gives up its thread
    disable_nagle_algorithm = True  # or a body waits some 40 ms for its headers to be acknowledged

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def log_message(self, *_: Any) -> None:
        """Requests are not logged."""

    def _send_headers(self) -> bytes:
        status, content_type, body = self.server.answer(self.headers.get("Host", ""), self.path)
        self.send_response(status)
        for header, value in (_HEADERS | {"Content-Type": content_type, "Content-Length": str(len(body))}).items():
            self.send_header(header, value)
        self.end_headers()
        return body
