"""The connection to a dask scheduler.

dask's blocking client waits for ever on a port that accepts and stays silent. So the asynchronous one is used, on a
loop of our own, where every wait has a limit.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future, wait
from typing import Any, cast

from cardcapture.errors import InputError, MachineError
from cardcapture.workers.board import POLL_SECONDS
from cardcapture.workers.extras import require_extra

CONNECT_SECONDS = 4.0
ANSWER_SECONDS = 90.0  # beyond the half minute for which a scheduler tries a dead worker
_CLOSE_SECONDS = 0.25

Request = Callable[[Any], Awaitable[Any]]  # what to do with the client


class Scheduler:
    def __init__(self, address: str, loop: asyncio.AbstractEventLoop) -> None:
        self.address = address
        self._loop = loop
        self._client: Any = None

    def start(self, request: Request, seconds: float | None = None) -> Future[Any]:
        async def run() -> Any:
            async with asyncio.timeout(seconds):
                return await request(self._client)

        return asyncio.run_coroutine_threadsafe(run(), self._loop)

    def ask(self, request: Request) -> Any:
        """The answer, or `MachineError`."""
        lost = f"lost the connection to the scheduler at {self.address}"
        if self._client.status != "running":
            raise MachineError(lost)
        try:
            return _result(self.start(request, ANSWER_SECONDS))
        except Exception as error:  # dask raises several kinds, plain Exception among them
            raise MachineError(f"{lost}: {one_line(error)}") from None

    def open(self) -> None:
        import distributed

        def make_client(_: None) -> Any:
            # dask's own limit is the shorter, since its message gives the cause.
            options = {"timeout": 0.9 * CONNECT_SECONDS, "asynchronous": True, "set_as_default": False}
            self._client = cast(Any, distributed).Client(self.address, **options)
            return self._client

        try:
            _result(self.start(make_client, CONNECT_SECONDS))
        except (ValueError, TypeError):
            raise InputError(f"{self.address!r:.80} is not a scheduler's address: write tcp://HOST:PORT") from None
        except Exception as error:
            raise MachineError(f"cannot reach the scheduler at {self.address}: {one_line(error)}") from None

    def close(self) -> None:
        if self._client:
            wait([self.start(lambda client: client.close(), _CLOSE_SECONDS)], 2 * _CLOSE_SECONDS)


@contextlib.contextmanager
def connect(address: str) -> Iterator[Scheduler]:
    if not isinstance(address, str) or not address.strip():
        raise InputError("the scheduler needs an address, such as tcp://127.0.0.1:8786")
    require_extra("distributed", "cluster", "a survey on a cluster")
    address = address.strip()
    with _dask_silenced(), _background_loop() as loop, contextlib.closing(Scheduler(address, loop)) as scheduler:
        scheduler.open()
        yield scheduler


def one_line(error: BaseException) -> str:
    unexplained = "no answer" if isinstance(error, TimeoutError) else type(error).__name__
    return " ".join(str(error).split())[:300] or unexplained


def _result(future: Future[Any]) -> Any:
    while not wait([future], POLL_SECONDS).done:
        pass
    return future.result()


@contextlib.contextmanager
def _background_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """In a thread, since the caller may have a loop running already, as a notebook does."""
    loop = asyncio.SelectorEventLoop()
    loop.set_exception_handler(lambda *_: None)  # abandoned tasks are expected
    ended = loop.create_future()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.get_loop().run_until_complete(ended)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(ended.set_result, None)
        thread.join(_CLOSE_SECONDS)


@contextlib.contextmanager
def _dask_silenced() -> Iterator[None]:
    """It logs tracebacks for the faults that we report in one line."""
    import distributed  # noqa: F401  (importing it sets these levels)

    with contextlib.ExitStack() as restore:
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield
