"""The time, nodes and memory that a search may spend."""

import math
from dataclasses import dataclass

from cardcapture.errors import InputError

DEFAULT_MEMORY = 512 * 2**20
MIN_MEMORY = 2**20


@dataclass(frozen=True, slots=True)
class Limits:
    """What one game's search may spend. None is no limit. `memory` is in bytes, for all its threads together."""

    seconds: float | None = None
    nodes: int | None = None
    memory: int = DEFAULT_MEMORY
    threads: int = 1  #: with more than one, node counts and the choice among equal lines vary from run to run

    def __post_init__(self) -> None:
        if self.seconds is not None and (math.isnan(self.seconds) or self.seconds <= 0):
            raise InputError(f"the time limit must be above 0 seconds, not {self.seconds}")
        if self.nodes is not None and self.nodes < 1:
            raise InputError(f"the node limit must be at least 1, not {self.nodes}")
        if self.memory < MIN_MEMORY:
            raise InputError(f"the memory limit must be at least 1 MiB, not {self.memory} bytes")
