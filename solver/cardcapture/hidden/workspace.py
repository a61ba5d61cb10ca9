"""The memory that the player's kernels work in. Nothing in it affects a later answer."""

import threading
from functools import cache

from cardcapture.engine.packing import new_records
from cardcapture.hidden.kernels.player import THOUGHTS
from cardcapture.hidden.weights import new_network


class Workspace(threading.local):
    """Each thread that reads an attribute gets its own."""

    def __init__(self) -> None:
        self.network = new_network()
        self.thoughts = new_records(THOUGHTS)


@cache
def workspace() -> Workspace:
    return Workspace()
