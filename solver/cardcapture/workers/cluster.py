"""A map over a dask.distributed cluster."""

from __future__ import annotations

import contextlib
import logging
import pickle
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from cardcapture.errors import InputError, MachineError
from cardcapture.workers.extras import require_extra
from cardcapture.version import solver_version
from cardcapture.workers.board import POLL_SECONDS, Outcome, attempt

Item = TypeVar("Item")
Result = TypeVar("Result")

CONNECT_SECONDS = 4.0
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
    with _connection(address) as client:
        cluster = _Cluster(client, address)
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
    def __init__(self, client: Any, address: str) -> None:
        self.in_flight: set[Any] = set()  # a future that nobody holds is cancelled
        self._client = client
        self._address = address
        self._finished: SimpleQueue[tuple[Any, Any, Outcome]] = SimpleQueue()
        self._vetted: set[str] = set()
        self._threads = -1
        self._counted_at = self._staffed_at = time.monotonic()
        self._take_census()

    def is_full(self) -> bool:
        return len(self.in_flight) >= _TASKS_PER_THREAD * max(1, self._threads)

    def submit(self, function: Callable[[Any], object], item: object) -> None:
        task = pickle.dumps(partial(function, item))
        with self._talking():
            future = self._client.submit(run_task, solver_version(), task, pure=False)
            # Fetching a result can block, so it is left to the client's own thread.
            future.add_done_callback(lambda _: self._finished.put((future, item, attempt(_fetch, future))))
        self.in_flight.add(future)

    def collect(self) -> Iterator[tuple[Any, Any]]:
        """A result, if one comes within a moment."""
        if time.monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._take_census()
        try:
            future, item, outcome = self._finished.get(timeout=POLL_SECONDS)
        except Empty:
            return
        self.in_flight.remove(future)
        future.release()
        if outcome.error:
            self._take_census()  # a lost scheduler or a stranger among the workers is the better explanation
            raise MachineError(f"a task failed on the cluster at {self._address}: {_one_line(outcome.error)}")
        yield item, outcome.result

    def _take_census(self) -> None:
        """Workers come and go during a run."""
        with self._talking():
            threads_of: dict[str, int] = self._client.nthreads()
        self._vet(threads_of.keys() - self._vetted)
        self._counted_at = time.monotonic()
        if threads_of:
            self._staffed_at = self._counted_at
        elif self._threads:
            _log.info("Waiting for a worker to join the scheduler at %s.", self._address)
        elif self._counted_at - self._staffed_at > NO_WORKER_SECONDS:
            raise MachineError(f"the scheduler at {self._address} has had no worker for {NO_WORKER_SECONDS:g} seconds")
        self._threads = sum(threads_of.values())

    def _vet(self, workers: set[str]) -> None:
        if not workers:
            return
        with self._talking():
            answers = self._client.run(
                run_task, solver_version(), pickle.dumps(solver_version), workers=list(workers), on_error="return"
            )
        for worker, answer in answers.items():
            # One that cannot be reached has died, and the scheduler will drop it.
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise MachineError(f"the worker at {worker} is refused: {_one_line(answer)}")
        self._vetted |= workers

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        lost = f"lost the connection to the scheduler at {self._address}"
        if self._client.status != "running":
            raise MachineError(lost)
        try:
            yield
        except Exception as error:  # distributed raises several kinds, plain Exception among them
            raise MachineError(f"{lost}: {_one_line(error)}") from None


@contextlib.contextmanager
def _connection(address: str) -> Iterator[Any]:
    if not isinstance(address, str) or not address.strip():
        raise InputError("the scheduler needs an address, such as tcp://127.0.0.1:8786")
    require_extra("distributed", "cluster", "a survey on a cluster")
    import distributed

    with _silenced(logging.getLogger("distributed")):
        try:
            client = cast(Any, distributed).Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError):
            raise InputError(f"{address[:80]!r} is not a scheduler's address: write such as tcp://HOST:8786") from None
        except Exception as error:
            raise MachineError(f"cannot reach the scheduler at {address}: {_one_line(error)}") from None
        try:
            yield client
        finally:
            with contextlib.suppress(Exception):
                client.close(timeout=0.25)


@contextlib.contextmanager
def _silenced(logger: logging.Logger) -> Iterator[None]:
    """distributed logs tracebacks for the faults that we report in one line."""
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        logger.setLevel(level)


def _fetch(future: Any) -> object:
    return future.result()


def _one_line(error: BaseException) -> str:
    return " ".join(str(error).split())[:300] or type(error).__name__
