"""The fitted move order. `weights.json` holds each weight at a few knots, and the tables are drawn between them."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardcapture.game import Rules, Shuffle
from cardcapture.packed_rules.table import Array
from cardcapture.search.layout import STAGES, WEIGHTS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
Knots = dict[str, NDArray[np.float64]]

_STAGE = (1, 4)
_POWER = (0, 8, 13, 19, 31)
# An axis that starts at rank 3 is by an enemy's rank. Lower ranks stand for an empty position, and weigh nothing.
_RANK, _RANK_ENDS = (3, 8, 12), (3, 12)
_AXES = {
    "best_target": (_RANK,),
    "each_target": (_RANK_ENDS,),
    "attack": (_RANK_ENDS,),
    "coming_target": ((0, 1),),
    "coming_attack": ((0, 1),),
    "row_card": (_POWER, _RANK),
    "near_demand": (_POWER, (0, 4, 15)),
    "far_demand": (_POWER, (0, 4, 15)),
    "face_at": ((0, 1, 3),),
    "target": (_POWER, (3, 8, 9, 12)),
    "target_at": ((0, 1, 3),),
    "card_lost": ((8, 13, 31), (0, 3, 8)),
    "row_suits": ((1, 2, 4),),
}
KNOT_AXES = {name: (_STAGE, *_AXES.get(name, ())) for name in WEIGHTS.names or ()}


@cache
def _spread(knots: tuple[int, ...], size: int) -> NDArray[np.float64]:
    below = 0 if knots[0] == _RANK[0] else None
    return np.array([np.interp(range(size), knots, unit, left=below) for unit in np.eye(len(knots))])


def tables_of(knots: Knots) -> Array:
    """A `WEIGHTS` record for each stage of the game."""
    tables = np.zeros(STAGES, WEIGHTS)
    for name, table in knots.items():
        for axis, size in zip(KNOT_AXES[name], tables[name].shape, strict=True):
            table = np.einsum("k...,ks->...s", table, _spread(axis, size))
        # Many values lie on a half, and processors differ in the last bit. Rounding twice makes them agree.
        tables[name] = table.round(6).round()
    return tables


def fitted_weights(rules: Rules, shuffle: Shuffle) -> Array:
    """What a thread's record holds as its `weights`. A full pack that is turned over has a set of its own."""
    is_turned_over = shuffle.generator == "turn-over" and rules.jokers == "2"
    jokers = f"jokers={rules.jokers}"
    return _fitted(f"dive, {jokers}", "search, turn-over" if is_turned_over else f"search, {jokers}")


@cache
def _fitted(*titles: str) -> Array:
    sets = json.loads(WEIGHTS_FILE.read_text())
    return np.array([tables_of({name: np.array(values) for name, values in sets[title].items()}) for title in titles])
