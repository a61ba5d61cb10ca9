"""Spending a game's limits so that the same input gives the same output."""

import math
import time

from cardcapture.runtime.limits import Limits

#: A time limit buys this many nodes a second. Any machine does more, so the count ends a search before the clock does.
_NODES_A_SECOND = 400_000
_UNLIMITED = 2**62


class Budget:
    """The clock starts when it is made, so make it after the kernels are loaded."""

    def __init__(self, limits: Limits) -> None:
        seconds = limits.seconds or math.inf
        self.nodes = int(min(limits.nodes or _UNLIMITED, max(seconds * _NODES_A_SECOND, 1)))
        self.memory = limits.memory
        self._deadline = time.monotonic() + seconds

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def limits(self, nodes: int) -> Limits | None:
        """For one search of several; None once the time is up."""
        seconds = self.seconds_left()
        return None if seconds <= 0 else Limits(None if seconds == math.inf else seconds, nodes, self.memory)
