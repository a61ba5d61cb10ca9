"""The network's weights on disk: whole numbers in a numpy archive, with no pickle."""

from functools import cache
from pathlib import Path

import numpy as np

from cardcapture.engine.packing import new_records
from cardcapture.engine.table import Array
from cardcapture.errors import MachineError
from cardcapture.hidden.kernels.network import NETWORK, ROUND_COST

SHIPPED = Path(__file__).with_name("weights.npz")
_FORMAT = 2
_LAYERS = ("wide", "narrow", "narrow_bias", "output", "output_bias")


def new_network(path: Path = SHIPPED) -> Array:
    """A network with scratch space of its own, for one thread."""
    network = new_records(NETWORK)
    network["round_cost"] = ROUND_COST
    for name, values in _read(path).items():
        network[name] = values
    return network


def save_network(network: Array, path: Path) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, format=_FORMAT, **{name: network[0][name] for name in _LAYERS})


@cache
def _read(path: Path) -> dict[str, Array]:
    with np.load(path) as archive:
        if archive["format"] != _FORMAT:
            raise MachineError(f"{path} holds weights for another version: reinstall card-capture-solver")
        return {name: archive[name] for name in _LAYERS}
