"""The listening socket, and uvicorn on it."""

import errno
import ipaddress
import socket

import uvicorn

from cardcapture.errors import InputError
from cardcapture.formats import quoted
from cardcapture.website.app import make_app
from cardcapture.website.guard import Guard
from cardcapture.website.pages import Pages
from cardcapture.website.searches import Searches


class TableServer(uvicorn.Server):
    """It listens as soon as it is made, so a browser may be sent to `address` before `serve_for_ever` is called."""

    def __init__(self, host: str, port: int) -> None:
        self._listener = _listen(host, port)
        bound, port = self._listener.getsockname()[:2]
        ip = ipaddress.ip_address(bound)
        self.is_public = not ip.is_loopback
        shown = "localhost" if ip.is_unspecified else f"[{ip}]" if ip.version == 6 else ip
        self.address = f"http://{shown}:{port}/"
        self.searches = Searches()
        self.pages = Pages(self.searches)
        machine = socket.gethostname()
        names = [host, machine, f"{machine}.local"] if self.is_public else [host]
        app = Guard(make_app(self.searches, self.pages), names=names, public=self.is_public)
        super().__init__(uvicorn.Config(app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=3))

    def serve_for_ever(self) -> None:
        self.run([self._listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.searches.closing.set()
        await super().shutdown(sockets)


def _listen(host: str, port: int) -> socket.socket:
    if not host:
        raise InputError("the host is empty: give an address of this machine, such as 127.0.0.1")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use: choose another, or 0 for any free one") from None
        reason = getattr(error, "strerror", None) or "it is no address"
        place = f"{quoted(host)}, port {port}" if port else quoted(host)
        raise InputError(f"cannot listen on {place}: {reason.partition(' (')[0]}") from None
    # Connections inherit this. Without it, an answer's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
