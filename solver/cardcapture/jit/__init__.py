"""The only importer of numba."""

from cardcapture.jit.compile import entry, inline, kernel, prepare
from cardcapture.jit.intrinsics import exchange, highest_bit, lowest_bit, popcount, prefetch, publish, shift_right

__all__ = [
    "entry",
    "exchange",
    "highest_bit",
    "inline",
    "kernel",
    "lowest_bit",
    "popcount",
    "prefetch",
    "prepare",
    "publish",
    "shift_right",
]
