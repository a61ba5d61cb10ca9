"""What JavaScript is told of Python, so that no offset, size, threshold or setting is ever copied by hand."""

import json
import math
from dataclasses import asdict
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from cardcapture.game import ALL_RULES, Rules, Shuffle
from cardcapture.no_peek.difficulty import THRESHOLDS
from cardcapture.no_peek.kernels.best_try import TRY
from cardcapture.no_peek.kernels.endgame import MEMO, STACK
from cardcapture.no_peek.kernels.player import PLAYED_GAME, PLAYER, START
from cardcapture.no_peek.kernels.ranking import RANKING
from cardcapture.no_peek.kernels.reasons import COMPARISON
from cardcapture.packed_rules.dealer import DEALER
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.runtime.limits import Limits
from cardcapture.search.beam import TIERS, most_beam_states, new_beam
from cardcapture.search.dive import new_dives
from cardcapture.search.layout import KEYED_DATA, ORDERED_DATA
from cardcapture.search.schedule import SCHEDULE
from cardcapture.search.weights import fitted_weights

Json = dict[str, Any]

_LAYOUTS: dict[str, np.dtype[Any]] = {
    "word": np.dtype(np.int64),
    "comparison": COMPARISON,
    "dealer": DEALER,
    "keyed": KEYED_DATA,
    "memo": MEMO,
    "ordered": ORDERED_DATA,
    "played game": PLAYED_GAME,
    "player": PLAYER,
    "ranking": RANKING,
    "schedule": SCHEDULE,
    "stack": STACK,
    "start": START,
    "try": TRY,
}
#: The modules whose constants JavaScript reads, most of them because it has a port of the module.
_MODULES = (
    *("result_types.gains", "result_types.odds", "api.check", "api.generate", "api.solve"),
    *("api.advice.hindsight", "api.advice.hint", "api.advice.reasons", "api.advice.review"),
    *("search_driver", "packed_rules.packing", "game.packed", "jit.wasm"),
    *(
        "no_peek.assessment",
        "no_peek.budget",
        "no_peek.comparison",
        "no_peek.difficulty",
        "no_peek.fair",
        "no_peek.ranking",
    ),
    *("search.beam", "search.dive", "search.questions", "search.searcher", "search.transposition"),
)
_SHUFFLES = tuple(map(Shuffle, ("keys", "turn-over", "mulberry32", "listed")))
#: By numpy's code for a type, the name that `DataView` has for it.
_NUMBER_TYPES = {"b1": "Uint8", "i8": "BigInt64"}


def facts() -> Json:
    thresholds, orders = json.loads(THRESHOLDS.read_text(encoding="utf-8")), move_orders()
    return {
        "layouts": {name: _layout(dtype) for name, dtype in _LAYOUTS.items()},
        "constants": {name: _constants(import_module(f"cardcapture.{name}")) for name in _MODULES},
        "dives": {name: _array(array) for name, array in new_dives(1, 1)._asdict().items()},
        "beams": {"keyed": _beam(keeps_order=False), "ordered": _beam(keeps_order=True)},
        "rules": {str(rules): _rule_set(rules, orders) | {"thresholds": thresholds[str(rules)]} for rules in ALL_RULES},
    }


def move_orders() -> list[bytes]:
    """Each set of weights that a search's record can hold."""
    return list(dict.fromkeys(fitted_weights(rules, shuffle).tobytes() for rules in ALL_RULES for shuffle in _SHUFFLES))


def _rule_set(rules: Rules, orders: list[bytes]) -> Json:
    places = {shuffle.generator: orders.index(fitted_weights(rules, shuffle).tobytes()) for shuffle in _SHUFFLES}
    return {"word": pack_rules(rules), "moveOrders": places}


def _layout(dtype: np.dtype[Any]) -> Json:
    """A number has a `type`, and a record has `fields`."""
    if dtype.fields is None:
        return {"size": dtype.itemsize, "type": _NUMBER_TYPES.get(dtype.str[1:], dtype.name.capitalize())}
    fields = {
        name: {"offset": offset, "count": math.prod(field.shape), "layout": _layout(field.base)}
        for name, (field, offset, *_) in dtype.fields.items()
    }
    return {"size": dtype.itemsize, "fields": fields}


def _array(array: Any) -> Json:
    return {"layout": _layout(array.dtype), "shape": array.shape}


def _beam(*, keeps_order: bool) -> Json:
    """Each array's `shape` is that for the fewest states, and grows by `growth` with each state more."""
    arrays = [
        _array(least) | {"growth": np.subtract(larger.shape, least.shape).tolist()}
        for least, larger in zip(new_beam(TIERS, keeps_order), new_beam(TIERS + 1, keeps_order), strict=True)
    ]
    return {"fewestStates": TIERS, "mostStates": most_beam_states(2**62, keeps_order), "arrays": arrays}


def _constants(module: ModuleType) -> Json:
    """Every number, text, table of those, and `Limits` that the module names in capitals, less any underscore."""
    named = {name: value for name, value in vars(module).items() if name.isupper()}
    plain = {name: asdict(value) if isinstance(value, Limits) else value for name, value in named.items()}
    return {name.lstrip("_"): value for name, value in plain.items() if _is_plain(value)}


def _is_plain(value: object) -> bool:
    if isinstance(value, tuple | dict):
        return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
    return value is None or type(value) in (int, float, str)
