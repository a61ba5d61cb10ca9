"""A map over a dask.distributed cluster."""

from __future__ import annotations

import logging
import pickle
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from typing import Any, TypeVar

from cardcapture.errors import MachineError
from cardcapture.version import solver_version
from cardcapture.workers.board import POLL_SECONDS
from cardcapture.workers.scheduler import Scheduler, connect, one_line

Item = TypeVar("Item")
Result = TypeVar("Result")

NO_WORKER_SECONDS = 120.0
_CENSUS_SECONDS = 1.0
_TASKS_PER_THREAD = 3

_log = logging.getLogger("cardcapture")


def map_on_cluster(
    function: Callable[[Item], Result], items: Iterable[Item], *, address: str
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result, as they finish, with a few tasks in flight for each of the cluster's threads.

    The scheduler reruns the tasks of a worker that dies. Any other failure of the cluster raises `MachineError`.
    """
    with connect(address) as scheduler:
        cluster = _Cluster(scheduler)
        for item in items:
            while cluster.is_full():
                yield from cluster.collect()
            cluster.submit(function, item)
        while cluster.in_flight:
            yield from cluster.collect()


def run_task(version: str, task: bytes) -> object:
    """Runs on a worker, perhaps of another release: the name and arguments must stay, and the version comes first."""
    if version != solver_version():
        raise MachineError(f"it has solver {solver_version()}, and this is {version}: install the same on all")
    return pickle.loads(task)()


class _Cluster:
    def __init__(self, scheduler: Scheduler) -> None:
        self.in_flight: dict[Future[Any], object] = {}
        self._scheduler = scheduler
        self._vetted: set[str] = set()
        self._threads: int | None = None
        self._counted_at = self._staffed_at = time.monotonic()
        self._take_census()

    def is_full(self) -> bool:
        return len(self.in_flight) >= _TASKS_PER_THREAD * (self._threads or 1)

    def submit(self, function: Callable[[Any], object], item: object) -> None:
        task = pickle.dumps(partial(function, item))
        future = self._scheduler.start(lambda client: client.submit(run_task, solver_version(), task, pure=False))
        self.in_flight[future] = item

    def collect(self) -> Iterator[tuple[Any, Any]]:
        """The results that come within a moment."""
        if time.monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._take_census()
        for future in wait(self.in_flight, POLL_SECONDS, FIRST_COMPLETED).done:
            try:
                result = future.result()
            except Exception as error:
                self._take_census()  # a lost scheduler or a stranger among the workers is the better explanation
                raise MachineError(f"a task failed on the cluster: {one_line(error)}") from None
            yield self.in_flight.pop(future), result

    def _take_census(self) -> None:
        """Workers come and go during a run."""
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
                raise MachineError(f"the worker at {worker} is refused: {one_line(answer)}")
        self._vetted.update(workers)
