"""The only importer of numba."""

from cardcapture.jit.compile import Call, entry, inline, kernel, prepare
from cardcapture.jit.intrinsics import (
    exchange,
    highest_bit,
    lowest_bit,
    module_by_record,
    popcount,
    prefetch,
    publish,
    shift_right,
)

__all__ = [
    "Call",
    "entry",
    "exchange",
    "highest_bit",
    "inline",
    "kernel",
    "lowest_bit",
    "module_by_record",
    "popcount",
    "prefetch",
    "prepare",
    "publish",
    "shift_right",
]
