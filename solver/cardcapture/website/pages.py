"""Serving the site that `export` writes. Only the solver's own files wait for it to be built."""

import threading
from collections.abc import Awaitable, Callable
from pathlib import PurePosixPath

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardcapture.website.searches import Searches
from cardcapture.website.site import BUILT, PAGE, Files, site_files, unbuilt_files

# Not from `mimetypes`: Windows takes those from its registry, where they are often wrong, and a browser then refuses.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


class Pages:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._unbuilt = unbuilt_files()
        self._whole: Files = {}
        self._building = threading.Lock()

    def routes(self) -> list[Route]:
        names = {name: name for name in (*self._unbuilt, *BUILT)} | {"": PAGE}
        return [Route(f"/{path}", self._endpoint(name)) for path, name in names.items()]

    def build(self, _stop: threading.Event) -> Files:
        """The whole site, built once."""
        with self._building:
            self._whole = self._whole or site_files()
            return self._whole

    def _endpoint(self, name: str) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            files = self._whole or self._unbuilt
            if name not in files:
                files = await self._searches.answer(self.build, request.is_disconnected)
            return Response(files[name], media_type=_TYPES.get(PurePosixPath(name).suffix, "text/plain"))

        return endpoint
