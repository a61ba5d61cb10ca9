"""The tasks of one ordered map, and their outcomes."""

from __future__ import annotations

import heapq
import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Task = tuple[int, Any]  # an item, after its place in the order

POLL_SECONDS = 0.05  # Windows takes Ctrl-C only between waits


class Outcome(NamedTuple):
    result: object = None
    error: BaseException | None = None


def attempt(function: Callable[[Any], object], item: object) -> Outcome:
    try:
        return Outcome(function(item))
    except (Exception, KeyboardInterrupt) as error:
        return Outcome(error=error)


class Board:
    """The caller's thread posts tasks and claims outcomes in order. Any thread takes tasks and hands outcomes in."""

    def __init__(self) -> None:
        self.is_complete = False
        self._changed = threading.Condition()
        self._waiting: list[Task] = []
        self._outcomes: dict[int, Outcome] = {}
        self._posted = 0
        self._claimed = 0

    def post(self, item: object) -> None:
        self.put_back([(self._posted, item)])
        self._posted += 1

    def complete(self, error: Exception | None = None) -> None:
        """No more tasks will come. An error takes the last place."""
        self.is_complete = True
        if error:
            self.hand_in([(self._posted, Outcome(error=error))])
            self._posted += 1

    def is_finished(self) -> bool:
        return self.is_complete and not self.unclaimed()

    def unclaimed(self) -> int:
        return self._posted - self._claimed

    def waiting(self) -> int:
        return len(self._waiting)

    def take(self, count: int, *, wait: bool = False) -> list[Task]:
        """The earliest tasks, up to `count`. `wait` gives them a moment to come."""
        with self._changed:
            if wait:
                self._changed.wait_for(self.waiting, POLL_SECONDS)
            return [heapq.heappop(self._waiting) for _ in range(min(count, self.waiting()))]

    def put_back(self, tasks: Iterable[Task]) -> None:
        with self._changed:
            for task in tasks:
                heapq.heappush(self._waiting, task)
            self._changed.notify_all()

    def hand_in(self, outcomes: Iterable[tuple[int, Outcome]]) -> None:
        with self._changed:
            self._outcomes.update(outcomes)
            self._changed.notify_all()

    def await_news(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._is_ready() or self.waiting() or self.is_finished(), POLL_SECONDS)

    def next_outcome(self, deadline: float | None = None) -> Outcome | None:
        """The next in order, if it is in, or comes in by the deadline."""
        with self._changed:
            if deadline is not None:
                self._changed.wait_for(self._is_ready, deadline - time.monotonic())
            if not self._is_ready():
                return None
            self._claimed += 1
            return self._outcomes.pop(self._claimed - 1)

    def _is_ready(self) -> bool:
        return self._claimed in self._outcomes
