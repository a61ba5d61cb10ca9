"""The inside of a worker process, and the messages on its pipes.

It is sent a function and then batches of items. It answers each with a `Report`, and ends when its input does.
"""

from __future__ import annotations

import _thread
import logging
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from cardcapture.machine import tune_interpreter
from cardcapture.workers.board import Outcome, attempt

INTERRUPT = "interrupt"
_SIZE_BYTES = 8


class Report(NamedTuple):
    """Ctrl-C may leave `outcomes` shorter than the batch."""

    outcomes: list[Outcome]
    seconds: float
    messages: list[tuple[int, str]]


def send(pipe: IO[bytes], message: object) -> None:
    """One write, so that two threads' messages cannot mix."""
    content = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(content).to_bytes(_SIZE_BYTES) + content)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    return pickle.loads(pipe.read(int.from_bytes(pipe.read(_SIZE_BYTES))))


def serve() -> None:
    tune_interpreter()
    to_parent = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a stray print must not reach the pipe
    signal.signal(signal.SIGINT, signal.default_int_handler)
    log = _MessageKeeper()
    function = receive(sys.stdin.buffer)
    batches: SimpleQueue[list[object]] = SimpleQueue()
    reports: SimpleQueue[Report] = SimpleQueue()

    def listen() -> None:
        message = receive(sys.stdin.buffer)
        if message == INTERRUPT:
            _thread.interrupt_main()
        else:
            batches.put(message)

    _repeat_beside(listen)
    _repeat_beside(lambda: send(to_parent, reports.get()))
    reports.put(Report([], 0.0, []))
    while True:
        batch, started = batches.get(), time.perf_counter()
        outcomes = []
        for item in batch:
            outcomes.append(attempt(function, item))
            if isinstance(outcomes[-1].error, KeyboardInterrupt):
                break
        reports.put(Report(outcomes, time.perf_counter() - started, log.take()))


def _repeat_beside(step: Callable[[], None]) -> None:
    """When a pipe fails the parent has gone, however it went, and the worker ends at once, even in mid-search."""

    def repeat() -> None:
        try:
            while True:
                step()
        finally:
            os._exit(0)

    threading.Thread(target=repeat, daemon=True).start()


class _MessageKeeper(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._messages: list[tuple[int, str]] = []
        logger = logging.getLogger("cardcapture")
        logger.setLevel(logging.INFO)
        logger.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self._messages.append((record.levelno, record.getMessage()))

    def take(self) -> list[tuple[int, str]]:
        messages, self._messages = self._messages, []
        return messages
