"""A map over threads, for work that releases the GIL."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable, Generator, Iterable
from queue import Empty, SimpleQueue
from typing import TypeVar, cast

from cardcapture.errors import MachineError
from cardcapture.workers.board import POLL_SECONDS, Outcome, attempt

Item = TypeVar("Item")
Result = TypeVar("Result")

_GRACE_SECONDS = 0.4


def map_on_threads(
    function: Callable[[Item], Result], items: Iterable[Item], *, jobs: int, stop: threading.Event
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result, as they finish. Only a few items are read ahead.

    `stop` is set when the map ends, for whatever reason; a long `function` should watch it.
    """
    tasks: SimpleQueue[tuple[Item] | None] = SimpleQueue()
    finished: SimpleQueue[tuple[Item, Outcome]] = SimpleQueue()
    threads: list[threading.Thread] = []

    def work() -> None:
        while (task := tasks.get()) and not stop.is_set():
            finished.put((task[0], attempt(function, task[0])))

    def next_finished() -> tuple[Item, Result]:
        while True:
            with contextlib.suppress(Empty):
                item, outcome = finished.get(timeout=POLL_SECONDS)
                break
        if outcome.error:
            raise outcome.error
        return item, cast(Result, outcome.result)

    running = 0
    try:
        for item in items:
            tasks.put((item,))
            running += 1
            if len(threads) < jobs:
                threads.append(_start(work))
            while running >= 2 * jobs or not finished.empty():
                running -= 1
                yield next_finished()
        for _ in range(running):
            yield next_finished()
    finally:
        stop.set()
        for _ in threads:
            tasks.put(None)
        # Not for longer: a thread may be compiling, and Ctrl-C must not wait for that.
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in threads:
            thread.join(max(0.0, deadline - time.monotonic()))


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    try:
        thread.start()
    except RuntimeError:
        raise MachineError("the system allows no more threads: use fewer jobs") from None
    return thread
