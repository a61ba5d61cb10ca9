"""The only importer of numba."""

from cardcapture.jit.compile import entry, inline, kernel, prepare
from cardcapture.jit.intrinsics import highest_bit, lowest_bit, popcount, shift_right

__all__ = ["entry", "highest_bit", "inline", "kernel", "lowest_bit", "popcount", "prepare", "shift_right"]
