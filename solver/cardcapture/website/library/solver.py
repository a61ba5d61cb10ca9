"""The solver's file: the entries that JavaScript calls, and the weights and facts that it needs to call them."""

import json

from cardcapture.jit import Call
from cardcapture.jit.wasm import custom_section, wasm_module
from cardcapture.website.library.seam import SEAMS
from cardcapture.website.library.seam.listing import Json, constants_to_json, layout_to_json


def solver_file() -> bytes:
    """One file, so that no cache can pair the kernels with another version's layouts or weights."""
    sections = [custom_section("facts", json.dumps(facts(), separators=(",", ":")).encode())]
    for seam in SEAMS:
        for name, sets in seam.weights().items():
            sections += [custom_section(name, _in_byte_planes(weights)) for weights in sets]
    return wasm_module(*_groups_of_entries()) + b"".join(sections)


def facts() -> Json:
    found: Json = {"constants": {}, "layouts": {}, "rules": {}}
    for seam in SEAMS:
        found |= seam.facts()
        found["layouts"] |= {name: layout_to_json(dtype) for name, dtype in seam.layouts.items()}
        _merge(found["constants"], constants_to_json(seam))
        _merge(found["rules"], seam.rule_facts())
    return found


def _groups_of_entries() -> list[dict[str, Call]]:
    """The entries of each search, whose names end in its layout, and all the others. The three share few kernels."""
    groups: dict[str, dict[str, Call]] = {}
    for seam in SEAMS:
        for name, call in seam.entries().items():
            _, _, layout = name.partition(" ")
            groups.setdefault(layout, {})[name] = call
    return list(groups.values())


def _merge(groups: dict[str, Json], more: dict[str, Json]) -> None:
    for name, group in more.items():
        groups.setdefault(name, {}).update(group)


def _in_byte_planes(weights: bytes) -> bytes:
    """Every even byte, and then every odd one. Most weights are small 16-bit numbers, which compress better so."""
    return weights[::2] + weights[1::2]
