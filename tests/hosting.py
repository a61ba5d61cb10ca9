"""A plain file server, as any static host is."""

import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        """A browser that leaves a page drops its requests."""


@contextlib.contextmanager
def hosted(folder, types=None):
    """Yields the folder's address. `types` gives endings other types than the usual."""
    handler = type("Handler", (_Quiet,), {"extensions_map": types or {}})
    with _Server(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
