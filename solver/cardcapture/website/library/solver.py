"""The solver's file: the entries that JavaScript calls, and the weights and facts that it needs to call them."""

import json

from cardcapture.jit.wasm import custom_section, wasm_module
from cardcapture.website.library.seam import SEAMS
from cardcapture.website.library.seam.listing import Json, constants_to_json, layout_to_json


def solver_file() -> bytes:
    """One file, so that no cache can pair the kernels with another version's layouts or weights."""
    entries = {name: call for seam in SEAMS for name, call in seam.entries().items()}
    sections = [custom_section("facts", json.dumps(facts(), separators=(",", ":")).encode())]
    for seam in SEAMS:
        for name, sets in seam.weights().items():
            sections += [custom_section(name, _in_byte_planes(weights)) for weights in sets]
    return wasm_module(entries) + b"".join(sections)


def facts() -> Json:
    found: Json = {"constants": {}, "layouts": {}, "rules": {}}
    for seam in SEAMS:
        found |= seam.facts()
        found["layouts"] |= {name: layout_to_json(dtype) for name, dtype in seam.layouts.items()}
        _merge(found["constants"], constants_to_json(seam))
        _merge(found["rules"], seam.rule_facts())
    return found


def _merge(groups: dict[str, Json], more: dict[str, Json]) -> None:
    for name, group in more.items():
        groups.setdefault(name, {}).update(group)


def _in_byte_planes(weights: bytes) -> bytes:
    """Every even byte, and then every odd one. Most weights are small 16-bit numbers, which compress better so."""
    return weights[::2] + weights[1::2]
