"""The one record that a thread's kernels work in. A record is passed as a pointer, so calls cost little."""

import contextlib
import math
import mmap
from typing import Any

import numpy as np

from cardcapture.engine.packing import new_records
from cardcapture.engine.table import Array
from cardcapture.jit.lanes import LANES

#: A `THREAD_DATA` record, as the kernels see it.
Work = Any

# Each round removes one of 40 enemies or two of the 38 non-faces, and reshuffles at most once.
MAX_DEPTH = 64
MAX_PILES = MAX_DEPTH + 2
STATE_WORDS = 10
MAX_ACTIONS = 24  # of one kind at one node: six pairs to sacrifice against four targets

_MAX_CHILDREN = (32 + 96) * MAX_DEPTH  # on the stack at once: a node may list its retreats with its sacrifices
MEMO_BITS = 11

# Cuts, which can be switched off to test the search against itself.
CUTS = CUT_STUCK, CUT_SUIT, CUT_SPARE, CUT_CLOG, CUT_HORIZON, CUT_BURIED_ORDER = 1, 2, 4, 8, 16, 32
ALL_CUTS = sum(CUTS)

# How a search ended.
PAUSED, WON, REFUTED, GAVE_UP = range(4)

UNLIMITED = 63  # a budget that is never spent

STAGES = 6  # of the game, eight enemies each, with weights of their own
MAX_POWER = 31
WEIGHT_SHAPES = {
    "best_target": (13,),
    "each_target": (13,),
    "attack": (13,),
    "coming_target": (2,),
    "coming_attack": (2,),
    "joker_held": (),
    "card_drawn": (),
    "row_card": (MAX_POWER + 1, 13),
    "near_demand": (MAX_POWER + 1, 16),
    "far_demand": (MAX_POWER + 1, 16),
    "face_at": (4,),
    "row_suits": (5,),
    "joker_owned": (),
    "card_owned": (),
    "face_owned": (),
    "sacrifice": (),
    "card_to_draw": (),
    "reshuffle": (),
    "target": (MAX_POWER + 1, 13),
    "target_at": (4,),
    "spare_card": (),
    "card_lost": (MAX_POWER + 1, 13),
    "joker_lost": (),
    "loss_per_enemy": (),
}

# A depth of the depth-first search. Its children are rows of `children`.
_FRAME = np.dtype(
    [
        ("kind", np.int64),
        ("child", np.int64),  # the one being tried
        ("next_child", np.int64),  # those still to try run from here
        ("end_child", np.int64),  # to here
        ("top", np.int64),  # where the next depth's begin
        ("child_sacrifices", np.int64),
        ("child_retreats", np.int64),
        ("nodes_before", np.int64),
        ("order_uses_before", np.int64),
    ]
)

THREAD_DATA = np.dtype(
    [
        # Lanes come first, so that each lies within one cache line.
        ("kept_sums", np.int16, (6, LANES)),
        ("kept_tops", np.int16, (6, LANES)),
        ("sums", np.int16, (6, LANES)),
        ("tops", np.int16, (6, LANES)),
        ("attacks", np.int16, (4, LANES)),
        ("payable", np.int16, (4, LANES)),
        ("short_keys", np.int16, (4 * LANES,)),
        ("key_ranks", np.int16, (4 * LANES,)),
        # What `list_children` gives, by action.
        ("scores", np.int16, (MAX_ACTIONS, LANES)),
        ("actions", np.int64, (MAX_ACTIONS,)),
        ("lanes", np.int64, (MAX_ACTIONS,)),
        ("acted", np.int64, (MAX_ACTIONS, STATE_WORDS)),
        # By the slots kept, their cards; by the number drawn short of a reshuffle, those cards and the pile left.
        ("kept_cards", np.int64, (LANES,)),
        ("drawn", np.int64, (5, 2)),
        # The stack.
        ("states", np.int64, (MAX_DEPTH, STATE_WORDS)),
        ("move", np.int64, (MAX_DEPTH,)),
        ("sacrifices", np.int64, (MAX_DEPTH,)),
        ("retreats", np.int64, (MAX_DEPTH,)),
        ("frames", _FRAME, (MAX_DEPTH,)),
        ("children", np.int64, (_MAX_CHILDREN, 6)),
        ("depth", np.int64),
        ("nodes", np.int64),
        ("order_uses", np.int64),
        ("stored", np.int64),
        ("shares_table", np.int64),
        ("rates_moves", np.int64),
        ("noise", np.int64),
        ("random", np.int64),
        ("patience", np.int64),  # nodes between restarts; 0 for none
        ("next_restart", np.int64),
        ("restarts", np.int64),
        ("cuts", np.int64),
        ("spare_memo", np.int64, (2**MEMO_BITS,)),
        ("clog_memo", np.int64, (2**MEMO_BITS, 3)),
        # The game.
        ("games_loaded", np.int64),  # so that no game reads another's entries in `clog_memo`
        ("seed", np.int64),
        ("first_pile", np.int64),
        ("piles_ready", np.int64),
        ("may_discard", np.int64),
        ("rules", np.int64),
        ("starters", np.int64),
        ("deck_size", np.int64),
        ("deck", np.int8, (64,)),
        ("near_demand", np.int64, (64,)),
        ("far_demand", np.int64, (64,)),
        ("card_at", np.uint8, (MAX_PILES, 72)),
        ("place_of", np.int8, (MAX_PILES, 72)),
        ("copy_value", np.int16, (72,)),
        ("suit_sum", np.int8, (8192,)),
        ("power", np.int8, (8192,)),
        *((f"weight_{name}", np.int16, (STAGES, *shape)) for name, shape in WEIGHT_SHAPES.items()),
    ],
    align=True,
)

_WORTH_MAPPING = 2**20  # bytes


def new_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """Zeros that start on a cache line. Large ones bypass malloc, which would keep their pages after the search."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    if size < _WORTH_MAPPING:
        return new_records(np.dtype(dtype), math.prod(shape)).reshape(shape)
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    # Huge pages, where the system has them, make a random probe much cheaper.
    with contextlib.suppress(AttributeError, OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(pages, dtype).reshape(shape)
