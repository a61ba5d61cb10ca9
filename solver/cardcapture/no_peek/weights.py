"""The network's weights on disk (whole numbers in a numpy archive, with no pickle), and players that hold them."""

import threading
from functools import cache
from pathlib import Path

import numpy as np

from cardcapture.errors import MachineError
from cardcapture.no_peek.kernels.network import ROUND_COST
from cardcapture.no_peek.kernels.player import PLAYER
from cardcapture.packed_rules.packing import new_records
from cardcapture.packed_rules.table import Array

SHIPPED = Path(__file__).with_name("weights.npz")
_FORMAT = 3
_LAYERS = ("wide", "narrow", "narrow_bias", "output", "output_bias")
_this_thread = threading.local()


def new_player(path: Path = SHIPPED) -> Array:
    """One `PLAYER`, for one thread."""
    players = new_records(PLAYER)
    for name, values in _read(path).items():
        players["network"][name] = values
    players["network"]["round_cost"] = ROUND_COST
    return players


def own_player(round_cost: float = ROUND_COST) -> Array:
    """The calling thread's player. Making one takes a good part of the time that a game does."""
    if not hasattr(_this_thread, "players"):
        _this_thread.players = new_player()
    _this_thread.players["network"]["round_cost"] = round_cost
    return _this_thread.players


def save_network(network: Array, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, format=_FORMAT, **{name: network[0][name] for name in _LAYERS})


@cache
def _read(path: Path) -> dict[str, Array]:
    with np.load(path) as archive:
        if archive["format"] != _FORMAT:
            raise MachineError(f"{path} holds weights for another version: reinstall card-capture-solver")
        return {name: archive[name] for name in _LAYERS}
