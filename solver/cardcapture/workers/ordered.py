"""An ordered map over this process and some workers.

multiprocessing does not fit. Spawning imports the user's script again, forking is unsafe beside threads and an open
store, and its pools outlive a killed parent.
"""

from __future__ import annotations

import logging
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from cardcapture.workers.board import Board, Outcome, attempt

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD_PER_JOB = 1024  # enough quick items to cover a worker's start-up, or one slow item
_READING_SECONDS = 0.01  # at a stretch, so that a slow source does not hold back results
_GRACE_SECONDS = 0.4  # for interrupted workers to hand in their best so far

_log = logging.getLogger("cardcapture")


def default_jobs() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_order(
    function: Callable[[Item], Result], items: Iterable[Item], *, jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, on up to `jobs` processes, of which this is one. It reads a bounded way ahead in `items`.

    Workers start only once the work proves long, and end when the generator is closed or this process dies. They get
    `function` once, by pickle: a module's function, or a `partial` of one, which may hold a `Store`. They load their
    own kernels, so on a cold compile cache let this process compile first. Their log messages appear here, once.

    An exception, from `function` or from `items`, is raised after all the results before it. On Ctrl-C the finished
    results come first too, and then the `KeyboardInterrupt` of the next item, with whatever that carries.
    """
    if jobs <= 1 or not sys.executable or getattr(sys, "frozen", False):
        yield from map(function, items)
        return
    from cardcapture.workers.crew import Crew

    board = Board()
    with _each_message_once(), Crew(function, board, size=jobs - 1) as crew:
        for outcome in _outcomes(function, iter(items), board, crew.interrupt, ahead=_AHEAD_PER_JOB * jobs):
            if outcome.error:
                raise outcome.error
            yield cast(Result, outcome.result)


def _outcomes(
    function: Callable[[Item], object], items: Iterator[Item], board: Board, interrupt: Callable[[], None], ahead: int
) -> Iterator[Outcome]:
    while not board.is_finished():
        # Outside the `try`: Ctrl-C here can drop an outcome, and none may follow a gap.
        if outcome := board.next_outcome():
            yield outcome
            continue
        try:
            _read_ahead(items, board, ahead)
            _do_one_task(function, board)
        except KeyboardInterrupt:
            interrupt()
            deadline = time.monotonic() + _GRACE_SECONDS
            while outcome := board.next_outcome(deadline):
                yield outcome
            raise


def _do_one_task(function: Callable[[Item], object], board: Board) -> None:
    if not (tasks := board.take(1)):
        board.await_news()
    for place, item in tasks:
        outcome = attempt(function, item)
        board.hand_in([(place, outcome)])
        if isinstance(outcome.error, KeyboardInterrupt):
            raise KeyboardInterrupt


def _read_ahead(items: Iterator[object], board: Board, ahead: int) -> None:
    deadline = time.monotonic() + _READING_SECONDS
    while not board.is_complete and board.unclaimed() < ahead and time.monotonic() < deadline:
        try:
            board.post(next(items))
        except StopIteration:
            board.complete()
        except Exception as error:
            board.complete(error)


@contextmanager
def _each_message_once() -> Iterator[None]:
    """Every process meets the same faulty store or cold compile cache."""
    seen: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        message = record.getMessage()
        known = message in seen
        seen.add(message)
        return not known

    _log.addFilter(is_new)
    try:
        yield
    finally:
        _log.removeFilter(is_new)
