"""The worker processes of one ordered map. A thread of this process feeds each."""

from __future__ import annotations

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from cardcapture.workers.board import Board, Task
from cardcapture.workers.child import INTERRUPT, Report, receive, send

# A worker takes about a second to be of use, so it is hired for many items, or once a few have taken long.
_MANY_ITEMS = 128
_LONG_SECONDS = 1.0
_LOOK_SECONDS = 0.05
_BATCH_SECONDS = 0.05
_LARGEST_BATCH = 256

_START = "import sys; sys.path[:] = sys.argv[1:]; from cardcapture.workers.child import serve; serve()"
_log = logging.getLogger("cardcapture")


class Crew:
    """Up to `size` workers on a board's tasks. The tasks of one that dies go back on the board."""

    def __init__(self, function: Callable[[Any], object], board: Board, *, size: int) -> None:
        self._function = function
        self._board = board
        self._size = size
        self._workers: list[_Worker] = []
        self._stopping = threading.Event()
        self._hiring = threading.Thread(target=self._hire, daemon=True)

    def __enter__(self) -> Crew:
        self._hiring.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_hiring()
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.process.wait()

    def interrupt(self) -> None:
        """Pass Ctrl-C on."""
        self._stop_hiring()
        for worker in self._workers:
            with contextlib.suppress(OSError, ValueError):
                worker.send(INTERRUPT)

    def _stop_hiring(self) -> None:
        self._stopping.set()
        # A generator left open is closed at exit, when threads no longer run; the workers then end on their own.
        if not sys.is_finalizing() and threading.current_thread() is not self._hiring:
            self._hiring.join()

    def _hire(self) -> None:
        started = time.monotonic()
        while len(self._workers) < self._size and not self._stopping.wait(_LOOK_SECONDS):
            items_each = 1 if time.monotonic() - started > _LONG_SECONDS else _MANY_ITEMS
            wanted = min(self._size, self._board.waiting() // items_each)
            while len(self._workers) < wanted and not self._stopping.is_set():
                try:
                    worker = _Worker()
                except OSError as error:
                    _log.warning("Cannot start a worker process (%s). Carrying on with fewer.", error.strerror)
                    return
                self._workers.append(worker)
                threading.Thread(target=self._feed, args=(worker,), daemon=True).start()

    def _feed(self, worker: _Worker) -> None:
        sent: deque[list[Task]] = deque()
        try:
            worker.send(self._function)
            worker.receive()  # it takes no task until it has started
            while sent or not self._stopping.is_set():
                # A second batch keeps a worker busy while this thread waits for the GIL. A slow item never queues.
                size = min(worker.batch_size, max(1, self._board.waiting() // (2 * self._size + 2)))
                has_room = len(sent) < (2 if size > 1 else 1) and not self._stopping.is_set()
                if has_room and (batch := self._board.take(size, wait=not sent)):
                    sent.append(batch)
                    worker.send([item for _, item in batch])
                elif sent:
                    outcomes = worker.receive().outcomes
                    self._board.hand_in(zip((place for place, _ in sent.popleft()), outcomes, strict=False))
        except Exception as error:
            if not self._stopping.is_set():
                reason = "it ended early" if isinstance(error, (EOFError, OSError, pickle.UnpicklingError)) else error
                _log.warning("A worker process failed (%s). The others take over its work.", reason)
            self._board.put_back(task for batch in sent for task in batch)
        finally:
            worker.close()


class _Worker:
    def __init__(self) -> None:
        # In a group of its own, a worker hears of Ctrl-C only from us, and so never while it is starting.
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdin
        assert self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self.batch_size = 1
        self._items_done = 0
        self._seconds_spent = 0.0

    def send(self, message: object) -> None:
        send(self._input, message)

    def receive(self) -> Report:
        report: Report = receive(self._output)
        for level, message in report.messages:
            _log.log(level, "%s", message)
        # The first item pays for imports, so its time says nothing of the rest.
        if self._items_done:
            self._seconds_spent += report.seconds
            fitting = int(_BATCH_SECONDS * self._items_done / max(self._seconds_spent, 1e-9))
            self.batch_size = max(1, min(fitting, 2 * self.batch_size, _LARGEST_BATCH))
        self._items_done += len(report.outcomes)
        return report

    def close(self) -> None:
        for pipe in (self._input, self._output):
            with contextlib.suppress(OSError):
                pipe.close()
