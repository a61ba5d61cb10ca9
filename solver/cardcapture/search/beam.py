"""Room for a beam."""

import numpy as np

from cardcapture.jit.lanes import LANES
from cardcapture.search.kernels.beam import (
    BEAM_STATE_WORDS,
    MAX_STATES,
    PROGRESS,
    RETREAT_TIERS,
    SACRIFICE_TIERS,
    SPARE_CANDIDATES,
    TIERS,
    Beam,
)
from cardcapture.search.kernels.layout import MAX_DEPTH

_SEEN_A_STATE = 4
_NICHES_A_PLACE = 8
# Handicaps for the beam's three kinds of niche. No one setting suits every deal, so attempts take them in turn.
_CROWDINGS = ((50, 40, 40), (300, 100, 200), (150, 0, 150), (60, 150, 0), (400, 0, 50))


def tiers_in_use(sacrifices: int, retreats: int) -> int:
    return min(sacrifices + 1, SACRIFICE_TIERS) * min(retreats + 1, RETREAT_TIERS)


def widest_beam(sacrifices: int, retreats: int, memory: int) -> int:
    tiers = tiers_in_use(sacrifices, retreats)
    a_state = 2 * 8 * BEAM_STATE_WORDS + 4 * MAX_DEPTH + 8 * _SEEN_A_STATE
    a_place = tiers * a_state + (TIERS + 1) * 8 * 2 * SPARE_CANDIDATES + 4 * _NICHES_A_PLACE
    return max(1, min(memory // a_place, MAX_STATES // tiers))


def new_beam(sacrifices: int, retreats: int, width: int, attempt: int = 0) -> Beam:
    """A beam that keeps `width` states in each tier."""
    states = width * tiers_in_use(sacrifices, retreats)
    progress = np.zeros(1, PROGRESS)
    progress["width"], progress["sacrifices"], progress["retreats"] = width, sacrifices, retreats
    progress["crowding"] = _CROWDINGS[attempt % len(_CROWDINGS)]
    return Beam(
        progress,
        states=np.zeros((2 * states, BEAM_STATE_WORDS), np.int64),
        trail=np.empty((MAX_DEPTH, states), np.int32),
        candidates=np.empty((TIERS + 1, 2 * SPARE_CANDIDATES * width + LANES), np.int64),
        crowds=np.zeros(_NICHES_A_PLACE * width + 64, np.int32),
        seen=np.zeros(_SEEN_A_STATE * states, np.int64),
    )
