"""A map over a dask.distributed cluster."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import pickle
import threading
import time
from collections import deque
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

import distributed

from cardcapture.errors import InputError, MachineError
from cardcapture.runtime.threads import POLL_SECONDS, result_of
from cardcapture.version import solver_version

Item = TypeVar("Item")
Value = TypeVar("Value")
Request = Callable[[Any], Awaitable[Any]]  # what to do with the client

CONNECT_SECONDS = 4.0
ANSWER_SECONDS = 90.0  # a scheduler may spend half a minute on a dead worker before it answers
NO_WORKER_SECONDS = 120.0
RESUBMISSIONS = 3  # of a task whose workers died. There is a limit, since the task itself may be killing them
_CLOSE_SECONDS = 0.25
_CENSUS_SECONDS = 1.0
_RUNNING_PER_THREAD = 3
_AHEAD_PER_THREAD = 128  # enough quick items to keep the cluster busy behind one slow one

_log = logging.getLogger("cardcapture")


def map_on_cluster(
    function: Callable[[Item], Value],
    items: Iterable[Item],
    *,
    address: str,
    recall: Callable[[Item], Value | None],
    keep: Callable[[Item, Value], None],
) -> Generator[tuple[Item, Value], None, None]:
    """Each item with its value, in order. A failure of the cluster raises `MachineError`.

    An item is sent only if `recall` has no value for it, and `keep` is given each new value as soon as it comes.
    """
    with _connect(address) as scheduler:
        cluster = _Cluster(scheduler, function, keep)
        for item in items:
            cluster.add(item, recall(item))
            yield from cluster.finished()
            while cluster.is_full():
                cluster.collect()
                yield from cluster.finished()
        while cluster.tasks:
            cluster.collect()
            yield from cluster.finished()


def run_task(version: str, task: bytes) -> object:
    """Runs on a worker, which may have another release. So its name and arguments must never change."""
    if version != solver_version():
        raise MachineError(f"it has solver {solver_version()}, and this is {version}: install the same on all")
    return pickle.loads(task)()


@dataclass(slots=True)
class _Task:
    item: Any
    value: Any = None
    submissions: int = 0


class _Cluster:
    def __init__(self, scheduler: _Scheduler, function: Callable[[Any], object], keep: Callable[..., None]) -> None:
        self.tasks: deque[_Task] = deque()
        self._scheduler, self._function, self._keep = scheduler, function, keep
        self._running: dict[Future[Any], _Task] = {}
        self._vetted: set[str] = set()
        self._threads: int | None = None
        self._counted_at = self._staffed_at = time.monotonic()
        self._take_census()

    def is_full(self) -> bool:
        threads = self._threads or 1
        return len(self._running) >= _RUNNING_PER_THREAD * threads or len(self.tasks) >= _AHEAD_PER_THREAD * threads

    def add(self, item: object, value: object) -> None:
        self.tasks.append(_Task(item, value))
        if value is None:
            self._submit(self.tasks[-1])

    def finished(self) -> Iterator[tuple[Any, Any]]:
        """Removes and gives the finished tasks in order, up to the first one that is still running."""
        while self.tasks and self.tasks[0].value is not None:
            task = self.tasks.popleft()
            yield task.item, task.value

    def collect(self) -> None:
        """Waits briefly, and keeps the values of any tasks that finish."""
        if time.monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._take_census()
        for future in wait(self._running, POLL_SECONDS, FIRST_COMPLETED).done:
            task = self._running.pop(future)
            try:
                task.value = future.result()
            except distributed.KilledWorker:  # the scheduler reruns a task only until a few workers have left under it
                if task.submissions > RESUBMISSIONS:
                    raise MachineError(
                        f"workers kept leaving the cluster under one task, which was sent {task.submissions} times:"
                        " check that they have enough memory"
                    ) from None
                self._submit(task)
            except Exception as error:
                self._take_census()  # raises a clearer error for a lost scheduler or a worker of another version
                raise MachineError(f"a task failed on the cluster: {_one_line(error)}") from None
            else:
                self._keep(task.item, task.value)

    def _submit(self, task: _Task) -> None:
        call = pickle.dumps(partial(self._function, task.item))
        future = self._scheduler.start(lambda client: client.submit(run_task, solver_version(), call, pure=False))
        self._running[future] = task
        task.submissions += 1

    def _take_census(self) -> None:
        """Counts the workers' threads, and checks the version of any new worker. Workers come and go during a run."""
        threads_of: dict[str, int] = self._scheduler.ask(lambda client: client.nthreads())
        if newcomers := threads_of.keys() - self._vetted:
            self._vet(list(newcomers))
        self._counted_at, address = time.monotonic(), self._scheduler.address
        if threads_of:
            self._staffed_at = self._counted_at
        elif self._threads != 0:
            _log.info("Waiting for a worker to join the scheduler at %s.", address)
        elif self._counted_at - self._staffed_at > NO_WORKER_SECONDS:
            raise MachineError(f"the scheduler at {address} has had no worker for {NO_WORKER_SECONDS:g} seconds")
        self._threads = sum(threads_of.values())

    def _vet(self, workers: list[str]) -> None:
        trial = (run_task, solver_version(), pickle.dumps(solver_version))
        answers = self._scheduler.ask(lambda client: client.run(*trial, workers=workers, on_error="return"))
        for worker, answer in answers.items():
            # One that cannot be reached has died, and the scheduler will drop it.
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise MachineError(f"the worker at {worker} is refused: {_one_line(answer)}")
        self._vetted.update(workers)


class _Scheduler:
    """The connection to a scheduler.

    dask's blocking client waits for ever on a port that accepts and stays silent. So the asynchronous one is used, on
    a loop of our own, where every wait has a limit.
    """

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
            return result_of(self.start(request, ANSWER_SECONDS))
        except Exception as error:  # dask raises several kinds, plain Exception among them
            raise MachineError(f"{lost}: {_one_line(error)}") from None

    def open(self) -> None:
        def make_client(_: None) -> Any:
            # dask's own limit is the shorter, since its message gives the cause.
            options = {"timeout": 0.9 * CONNECT_SECONDS, "asynchronous": True, "set_as_default": False}
            self._client = cast(Any, distributed).Client(self.address, **options)
            return self._client

        try:
            result_of(self.start(make_client, CONNECT_SECONDS))
        except (ValueError, TypeError):
            raise InputError(f"{self.address!r:.80} is not a scheduler's address: write tcp://HOST:PORT") from None
        except Exception as error:
            raise MachineError(f"cannot reach the scheduler at {self.address}: {_one_line(error)}") from None

    def close(self) -> None:
        if self._client:
            wait([self.start(lambda client: client.close(), _CLOSE_SECONDS)], 2 * _CLOSE_SECONDS)


@contextlib.contextmanager
def _connect(address: str) -> Iterator[_Scheduler]:
    if not isinstance(address, str) or not address.strip():
        raise InputError("the scheduler needs an address, such as tcp://127.0.0.1:8786")
    address = address.strip()
    with _dask_silenced(), _background_loop() as loop, contextlib.closing(_Scheduler(address, loop)) as scheduler:
        scheduler.open()
        yield scheduler


def _one_line(error: BaseException) -> str:
    unexplained = "no answer" if isinstance(error, TimeoutError) else type(error).__name__
    return " ".join(str(error).split())[:300] or unexplained


@contextlib.contextmanager
def _background_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """An event loop on a thread of its own, since the caller may have one running already, as a notebook does."""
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
    """dask logs tracebacks for the faults that we report in one line."""
    with contextlib.ExitStack() as restore:
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield
