"""The one record that a thread's kernels work in. A record is passed as a pointer, so calls cost little."""

from typing import Any

import numpy as np

from cardcapture.game import HAND_SIZE, PACK, ROW_SIZE
from cardcapture.game.cards import SUITS
from cardcapture.game.packed import LINE_BYTES
from cardcapture.jit.lanes import LANES
from cardcapture.packed_rules.dealer import DEALER
from cardcapture.packed_rules.table import SUIT_SIZE, TABLE_WORDS

#: A `KEYED_DATA` or `ORDERED_DATA` record, as the kernels see it.
Work = Any

PACK_SIZE, SUIT_COUNT = len(PACK), len(SUITS)
#: A set of the hand's slots is a bit for each, and is also the number of a lane.
ALL_SLOTS = (1 << HAND_SIZE) - 1
assert ALL_SLOTS == LANES - 1

# Each round removes one of 40 enemies or two of the 38 non-faces, and reshuffles at most once.
MAX_DEPTH = 64
MAX_PILES = MAX_DEPTH + 2
STATE_WORDS = 10
MAX_ACTIONS = 24  # of one kind at one node: six pairs to sacrifice against four targets
MEMO_BITS = 11
PERMUTATION_SLOTS = 256

# Cuts, which can be switched off to test the search against itself.
CUTS = tuple(1 << bit for bit in range(7))
CUT_STUCK, CUT_SUIT, CUT_SPARE, CUT_CLOG, CUT_HORIZON, CUT_BURIED_ORDER, CUT_TOP_CARDS = CUTS
ALL_CUTS = sum(CUTS)

# How a search ended.
PAUSED, WON, REFUTED, GAVE_UP = range(4)

#: The dive has one set of weights, and the beam and the depth-first search have the other.
FOR_DIVES, FOR_SEARCHES = range(2)
STAGES = 6  # of the game, eight enemies each, with weights of their own
MAX_POWER = 31
WEIGHTS = np.dtype(
    [
        (name, np.int16, shape)
        for name, shape in {
            "best_target": (SUIT_SIZE,),
            "each_target": (SUIT_SIZE,),
            "attack": (SUIT_SIZE,),
            "coming_target": (2,),
            "coming_attack": (2,),
            "joker_held": (),
            "card_drawn": (),
            "row_card": (MAX_POWER + 1, SUIT_SIZE),
            "near_demand": (MAX_POWER + 1, 16),
            "far_demand": (MAX_POWER + 1, 16),
            "face_at": (ROW_SIZE,),
            "row_suits": (SUIT_COUNT + 1,),
            "joker_owned": (),
            "card_owned": (),
            "face_owned": (),
            "sacrifice": (),
            "card_to_draw": (),
            "reshuffle": (),
            "target": (MAX_POWER + 1, SUIT_SIZE),
            "target_at": (ROW_SIZE,),
            "spare_card": (),
            "card_lost": (MAX_POWER + 1, SUIT_SIZE),
            "joker_lost": (),
            "loss_per_enemy": (),
        }.items()
    ]
)


def _words(*names: str) -> list[tuple[str, type]]:
    return [(name, np.int64) for name in names]


# A depth of the depth-first search. Its children are rows of `children`.
_FRAME = np.dtype(
    _words(
        "kind",
        "child",  # the one being tried
        "next_child",  # those still to try run from here
        "end_child",  # to here
        "top",  # where the next depth's begin
        "child_sacrifices",
        "child_retreats",
        "nodes_before",
        "order_uses_before",
        "furthest_read",  # see `piles.ordered`
    )
)

_SHARED_FIELDS = [
    # Lanes come first, so that each lies within one cache line. Jokers and "no card" count as two more suits.
    ("kept_sums", np.int16, (SUIT_COUNT + 2, LANES)),
    ("kept_tops", np.int16, (SUIT_COUNT + 2, LANES)),
    ("sums", np.int16, (SUIT_COUNT + 2, LANES)),
    ("tops", np.int16, (SUIT_COUNT + 2, LANES)),
    ("attacks", np.int16, (SUIT_COUNT, LANES)),
    ("payable", np.int16, (ROW_SIZE, LANES)),
    ("short_keys", np.int16, (64,)),
    ("key_ranks", np.int16, (64,)),
    # What `list_children` gives, by action.
    ("scores", np.int16, (MAX_ACTIONS, LANES)),
    ("actions", np.int64, (MAX_ACTIONS,)),
    ("lanes", np.int64, (MAX_ACTIONS,)),
    ("after_action", np.int64, (MAX_ACTIONS, STATE_WORDS)),
    # By the slots kept, their cards; by the number drawn short of a reshuffle, those cards and the pile left.
    ("kept_cards", np.int64, (LANES,)),
    ("drawn", np.int64, (HAND_SIZE + 1, 2)),
    # The line being tried, and what it may still spend at each depth.
    ("states", np.int64, (MAX_DEPTH, STATE_WORDS)),
    ("move", np.int64, (MAX_DEPTH,)),
    ("sacrifices", np.int64, (MAX_DEPTH,)),
    ("retreats", np.int64, (MAX_DEPTH,)),
    ("frames", _FRAME, (MAX_DEPTH,)),
    *_words("depth", "nodes", "order_uses", "stored", "cuts_off"),
    # The turn being played: see `schedule.TURN`.
    *_words("turn", "turn_end", "rates_moves", "noise", "random", "patience", "next_restart", "restarts"),
    *_words("thread", "threads"),
    ("spare_memo", np.int64, (2**MEMO_BITS,)),
    ("clog_memo", np.int64, (2**MEMO_BITS, 3)),
    # The game. Python fills in `rules` and `dealer`, and for a game that is not just a seed, `table` and `may_discard`.
    *_words("rules", "may_discard", "deck_size"),
    ("games_loaded", np.int64),  # so that no game reads what a memo holds of another
    ("dealer", DEALER),
    ("table", np.int64, (TABLE_WORDS,)),
    ("deck", np.int8, (64,)),
    ("near_demand", np.int64, (64,)),
    ("far_demand", np.int64, (64,)),
    ("line", np.uint8, (LINE_BYTES,)),
    ("weights", WEIGHTS, (2, STAGES)),
]

#: For the `keys` shuffle. A node has at most 32 retreats and 96 sacrifices as children at once.
KEYED_DATA = np.dtype(
    [
        *_SHARED_FIELDS,
        *_words("first_pile", "piles_ready"),
        ("card_at", np.uint8, (MAX_PILES, 72)),
        ("place_of", np.int8, (MAX_PILES, 72)),
        ("children", np.int64, (128 * MAX_DEPTH, 6)),
    ],
    align=True,
)
#: For the shuffles that keep order. A capture has up to 65 ways to pay and keep, against each of four targets.
ORDERED_DATA = np.dtype(
    [
        *_SHARED_FIELDS,
        *_words("first_stream"),
        ("permutation_tags", np.int64, (PERMUTATION_SLOTS,)),
        ("permutations", np.uint8, (PERMUTATION_SLOTS, 64)),
        ("children", np.int64, (260 * MAX_DEPTH, 6)),
    ],
    align=True,
)
