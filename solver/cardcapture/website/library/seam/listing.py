"""The shape of a list of exports, and how its parts are written as JSON."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from types import ModuleType
from typing import Any

import numpy as np

from cardcapture.jit import Call
from cardcapture.runtime.limits import Limits

Json = dict[str, Any]

#: By numpy's code for a type, the name that `DataView` has for it.
_NUMBER_TYPES = {"b1": "Uint8", "i8": "BigInt64"}


@dataclass(frozen=True)
class Seam:
    #: For `constantsOf`, which drops a name's leading underscore.
    constants: Mapping[ModuleType, list[str]]
    #: For `newBlock`.
    layouts: Mapping[str, np.dtype[Any]]
    #: For `call`: each entry, with arguments of the types that it is given.
    entries: Callable[[], dict[str, Call]] = dict
    #: For `loadWeights`: the sets of weights of each name.
    weights: Callable[[], dict[str, list[bytes]]] = dict
    #: Further keys of `facts`.
    facts: Callable[[], Json] = dict
    #: For `factsOf`: further keys for one rule set, by the rule set's text.
    rule_facts: Callable[[], dict[str, Json]] = dict


def constants_to_json(seam: Seam) -> dict[str, Json]:
    return {
        module.__name__.removeprefix("cardcapture."): {
            name.lstrip("_"): _plain(getattr(module, name)) for name in names
        }
        for module, names in seam.constants.items()
    }


def layout_to_json(dtype: np.dtype[Any]) -> Json:
    """A number has a `type`, and a record has `fields`."""
    if dtype.fields is None:
        return {"size": dtype.itemsize, "type": _NUMBER_TYPES.get(dtype.str[1:], dtype.name.capitalize())}
    fields = {
        name: {"offset": offset, "count": math.prod(field.shape), "layout": layout_to_json(field.base)}
        for name, (field, offset, *_) in dtype.fields.items()
    }
    return {"size": dtype.itemsize, "fields": fields}


def _plain(constant: object) -> object:
    return asdict(constant) if isinstance(constant, Limits) else constant
