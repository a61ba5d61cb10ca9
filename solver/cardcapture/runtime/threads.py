"""Threads for work that releases the GIL. Nothing here holds up Ctrl-C or the end of the process."""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from cardcapture.errors import MachineError

Item = TypeVar("Item")
Value = TypeVar("Value")

POLL_SECONDS = 0.05  # Windows takes Ctrl-C only between waits
_RUNNING_PER_JOB = 2  # unfinished tasks for each thread, so that a thread finds its next one waiting
_AHEAD_PER_JOB = 64  # tasks not yet given out, for each thread: enough to keep the others busy behind a slow one
_GRACE_SECONDS = 0.4  # the wait for a task that is told to stop. One that is compiling cannot stop, and is abandoned


class DaemonPool(Executor):
    """A pool of daemon threads.

    `ThreadPoolExecutor` will not do: it refuses work once the main script has ended, and delays the exit until every
    running task is done.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []

    def submit(self, fn: Callable[..., Value], /, *args: Any, **kwargs: Any) -> Future[Value]:
        if len(self._threads) < self._size:
            thread = threading.Thread(target=self._work, daemon=True)
            try:
                thread.start()
            except RuntimeError:
                raise MachineError("the system is too short of memory or of threads to start another thread") from None
            self._threads.append(thread)
        future: Future[Value] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Tasks that have not begun are run first, unless their own futures are cancelled."""
        for _ in self._threads:
            self._tasks.put(None)
        while wait and self._threads:
            self._threads.pop().join()

    def _work(self) -> None:
        while task := self._tasks.get():
            _settle(*task)
            del task  # an idle thread must not keep its last task's memory


def result_of(future: Future[Value]) -> Value:
    """Like `future.result()`, but Ctrl-C interrupts the wait on every system."""
    while not wait([future], POLL_SECONDS).done:
        pass
    return future.result()


def unless_stopped(value: Value, stop: threading.Event | None) -> Value:
    """Raises `KeyboardInterrupt` if `stop` is set, since a search that was stopped would pass for one at its limit."""
    if stop and stop.is_set():
        raise KeyboardInterrupt
    return value


def map_in_order(
    function: Callable[[Item], Value], items: Iterable[Item], *, jobs: int, stop: threading.Event
) -> Generator[Value, None, None]:
    """Like `map`, on `jobs` threads, or on the caller's own if `jobs` is 1. It reads only a little ahead in `items`.

    An exception, from `function` or from `items`, is raised after all the results before it. `stop` is set when the
    map is cut short, and a long `function` should then raise. So on Ctrl-C the finished results come first, and then
    whatever the next item raised.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    pool, pending = DaemonPool(jobs), deque[Future[Value]]()
    try:
        yield from _results(pending, (pool.submit(function, item) for item in items), jobs, stop)
    finally:
        if pending:
            stop.set()
            wait([future for future in pending if not future.cancel()], _GRACE_SECONDS)
        pool.shutdown(wait=False)


def _results(
    pending: deque[Future[Value]], submissions: Iterator[Future[Value]], jobs: int, stop: threading.Event
) -> Iterator[Value]:
    running: set[Future[Value]] = set()
    has_more = True
    while pending or has_more:
        # This is outside the `try` on purpose. Ctrl-C here can lose a result, and no later one may then be given.
        if pending and pending[0].done():
            yield pending.popleft().result()
            continue
        try:
            running = {future for future in running if not future.done()}
            if not has_more or len(running) >= _RUNNING_PER_JOB * jobs or len(pending) >= _AHEAD_PER_JOB * jobs:
                wait(running, POLL_SECONDS, FIRST_COMPLETED)
            elif future := _next_submission(submissions):
                pending.append(future)
                running.add(future)
            else:
                has_more = False
        except KeyboardInterrupt:
            stop.set()
            deadline = time.monotonic() + _GRACE_SECONDS
            while pending and wait([pending[0]], max(0, deadline - time.monotonic())).done:
                yield pending.popleft().result()
            raise


def _next_submission(submissions: Iterator[Future[Value]]) -> Future[Value] | None:
    """The next item's future, or None at the end. If reading the item fails, the future holds that error."""
    try:
        return next(submissions, None)
    except Exception as error:
        failed: Future[Value] = Future()
        failed.set_exception(error)
        return failed


def _settle(future: Future[Value], task: Callable[[], Value]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(task())
        except BaseException as error:
            future.set_exception(error)
            del future, task  # the error's traceback holds this frame, which would close a cycle
