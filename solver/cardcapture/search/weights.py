"""The fitted move order. `weights.json` holds each weight at a few knots, and the tables are drawn between them."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cardcapture.search.layout import STAGES, WEIGHT_SHAPES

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
KNOT_AXES = {name: (_STAGE, *_AXES.get(name, ())) for name in WEIGHT_SHAPES}


@cache
def _spread(knots: tuple[int, ...], size: int) -> NDArray[np.float64]:
    below = 0 if knots[0] == _RANK[0] else None
    return np.array([np.interp(range(size), knots, unit, left=below) for unit in np.eye(len(knots))])


def tables_of(knots: Knots) -> dict[str, NDArray[np.int16]]:
    """The weight fields of a thread's record."""
    tables = {}
    for name, table in knots.items():
        for axis, size in zip(KNOT_AXES[name], (STAGES, *WEIGHT_SHAPES[name]), strict=True):
            table = np.einsum("k...,ks->...s", table, _spread(axis, size))
        # Many values lie on a half, and processors differ in the last bit. Rounding twice makes them agree.
        tables[f"weight_{name}"] = table.round(6).round().astype(np.int16)
    return tables


@cache
def fitted_tables(jokers: str, purpose: str) -> dict[str, NDArray[np.int16]]:
    """The `dive` weights are fitted for dives, and the `beam` weights for beams and depth-first searches."""
    knots = json.loads(WEIGHTS_FILE.read_text())[f"{purpose}, jokers={jokers}"]
    return tables_of({name: np.array(values) for name, values in knots.items()})
