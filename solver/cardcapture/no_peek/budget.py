"""A time limit turned into a node limit, so that the same input gives the same output on any machine."""

import math
import time

from cardcapture.runtime.limits import Limits

#: Each second of a time limit allows this many nodes. Machines search faster than that, so the nodes run out first.
NODES_A_SECOND = 400_000
_UNLIMITED = 2**62


class Budget:
    """The nodes and time that several searches share. Its clock starts at once, so load the kernels first."""

    def __init__(self, limits: Limits) -> None:
        seconds = limits.seconds or math.inf
        self.nodes = int(min(limits.nodes or _UNLIMITED, max(seconds * NODES_A_SECOND, 1)))
        self.memory = limits.memory
        self._deadline = time.monotonic() + seconds

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def limits(self, nodes: int) -> Limits | None:
        """The limits for the next search, or None once the time is up."""
        seconds = self.seconds_left()
        return None if seconds <= 0 else Limits(None if seconds == math.inf else seconds, nodes, self.memory)
