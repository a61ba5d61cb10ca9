"""Processes for plain Python work, which threads cannot share out."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing
from typing import TypeVar

from cardcapture.errors import MachineError
from cardcapture.runtime.machine import tune_interpreter
from cardcapture.runtime.threads import map_in_order

Item = TypeVar("Item")
Value = TypeVar("Value")

_TASKS_PER_JOB = 2  # so that a process finds its next one waiting


def map_on_processes(
    function: Callable[[Item], Value], items: Iterable[Item], *, jobs: int
) -> Generator[Value, None, None]:
    """Like `map_in_order`. The function, the items and the values must pickle, and each call should be short."""
    # A fork could copy a lock that the progress bar's thread holds.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:

        def call(item: Item) -> Value:
            if sys.platform != "win32":  # a worker inherits this, so Ctrl-C cannot break its start
                signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return pool.submit(function, item).result()
            except BrokenExecutor:
                raise MachineError("a worker process was ended: try --jobs 1") from None

        with closing(map_in_order(call, items, jobs=_TASKS_PER_JOB * jobs, stop=threading.Event())) as values:
            yield from values


def _start_worker() -> None:
    """Ctrl-C is left to the parent, and a worker does not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_interpreter()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
