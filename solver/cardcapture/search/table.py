"""The table's memory. It starts small, so that it stays in the processor's cache, and doubles up to its limit."""

from collections.abc import Callable

import numpy as np

from cardcapture.search.kernels.table import BUCKET_WORDS, ENTRY_WORDS, spread_buckets
from cardcapture.search.workspace import aligned_zeros

_FIRST_BUCKETS = 2**12
_MAX_BUCKETS = 2**31
_BUCKETS_A_CALL = 2**19


class Table:
    def __init__(self, memory: int) -> None:
        limit = max(1, min(memory // (8 * BUCKET_WORDS), _MAX_BUCKETS))
        doublings = max(0, (limit // _FIRST_BUCKETS).bit_length() - 1)
        first = (limit >> doublings) * BUCKET_WORDS
        self._room = aligned_zeros(first << doublings, np.int64)
        self.words = self._room[:first]

    def make_room(self, entries: int, should_stop: Callable[[], bool]) -> None:
        """Grow until the entries fill at most half. No thread may be searching.

        If it is stopped part-way, some entries lie in the wrong buckets. They are lost, and still true.
        """
        while 2 * entries * ENTRY_WORDS > len(self.words) < len(self._room):
            buckets = len(self.words) // BUCKET_WORDS
            self.words = self._room[: 2 * len(self.words)]
            for end in range(buckets, 0, -_BUCKETS_A_CALL):
                if should_stop():
                    return
                spread_buckets(self.words, max(0, end - _BUCKETS_A_CALL), end)
