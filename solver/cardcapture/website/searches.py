"""Searches run on threads of their own, so that the table answers while they do."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor

from starlette.exceptions import HTTPException

from cardcapture.website.fields import Json
from cardcapture.website.questions import Search

AT_ONCE = 4
MAX_WAITING = 16
_POLL_SECONDS = 0.1


class Searches:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(AT_ONCE, "search")
        self._importing = threading.Lock()
        self._waiting = 0
        self.closing = threading.Event()

    def begin(self, search: Search) -> Future[Json]:
        """Run what nobody waits for yet. A fault is left for the first request that needs it to report."""
        return self._pool.submit(self._run, search, threading.Event())

    async def answer(self, search: Search, has_left: Callable[[], Awaitable[bool]]) -> Json:
        """The search is told to stop if the client leaves or the server closes."""
        if self._waiting >= MAX_WAITING:
            raise HTTPException(429, "too many searches are waiting: ask again when one has answered")
        stop = threading.Event()
        running = asyncio.wrap_future(self._pool.submit(self._run, search, stop))
        self._waiting += 1
        try:
            while not (await asyncio.wait([running], timeout=_POLL_SECONDS))[0]:
                if self.closing.is_set() or await has_left():
                    raise HTTPException(503, "the search was stopped")
            return running.result()
        finally:
            self._waiting -= 1
            stop.set()
            running.cancel()

    def _run(self, question: Search, stop: threading.Event) -> Json:
        # Two threads that import numba at once can each be handed a module that the other has half made.
        with self._importing:
            from cardcapture import no_peek, search  # noqa: F401
        return question(stop)
