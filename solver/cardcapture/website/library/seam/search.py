"""What JavaScript's `check`, `solve` and `generate` take from Python, to search determined games."""

from typing import Any

import numpy as np

from cardcapture import search_driver
from cardcapture.api import check, generate, solve
from cardcapture.game import ALL_RULES, MARS, Shuffle
from cardcapture.jit import Call
from cardcapture.packed_rules.packing import new_records
from cardcapture.search import beam, dive, questions, searcher, transposition
from cardcapture.search.layout import KEYED_DATA, ORDERED_DATA
from cardcapture.search.schedule import SCHEDULE, plan_turn
from cardcapture.search.thread_data import new_works
from cardcapture.search.turns import play_turn
from cardcapture.search.weights import fitted_weights
from cardcapture.website.library.seam.listing import Json, Seam, layout_to_json

_SHUFFLES = tuple(map(Shuffle, ("keys", "turn-over", "mulberry32", "listed")))


def _entries() -> dict[str, Call]:
    words = np.zeros(0, np.int64)
    schedules = new_records(SCHEDULE)
    entries: dict[str, Call] = {
        "plan_turn": (plan_turn, (schedules, 0, 0, 0, 0, 0)),
        "rehash": (transposition.rehash, (words, words, 0, 0)),
    }
    for layout, shuffle in {"keyed": Shuffle(), "ordered": Shuffle("turn-over")}.items():
        works = new_works(MARS, shuffle)
        states = beam.new_beam(1, shuffle.keeps_order)
        entries[f"dive_into_seeds {layout}"] = dive.dive_into_seeds, (works, words, dive.new_dives(1, 1), 0, 1, 0, 0)
        entries[f"play_turn {layout}"] = play_turn, (works, schedules, words, states, 0)
    return entries


def _move_orders() -> list[bytes]:
    """Each set of weights that a search's record can hold."""
    return list(dict.fromkeys(fitted_weights(rules, shuffle).tobytes() for rules in ALL_RULES for shuffle in _SHUFFLES))


def _places_of_move_orders() -> dict[str, Json]:
    place_of = _move_orders().index
    return {
        str(rules): {
            "moveOrders": {each.generator: place_of(fitted_weights(rules, each).tobytes()) for each in _SHUFFLES}
        }
        for rules in ALL_RULES
    }


def _arrays() -> Json:
    return {
        "dives": {name: _array(array) for name, array in dive.new_dives(1, 1)._asdict().items()},
        "beams": {"keyed": _beam(keeps_order=False), "ordered": _beam(keeps_order=True)},
    }


def _array(array: Any) -> Json:
    return {"layout": layout_to_json(array.dtype), "shape": array.shape}


def _beam(*, keeps_order: bool) -> Json:
    """Each array's `shape` is that for the fewest states, and grows by `growth` with each state more."""
    pairs = zip(beam.new_beam(beam.TIERS, keeps_order), beam.new_beam(beam.TIERS + 1, keeps_order), strict=True)
    arrays = [_array(least) | {"growth": np.subtract(larger.shape, least.shape).tolist()} for least, larger in pairs]
    return {"fewestStates": beam.TIERS, "mostStates": beam.most_beam_states(2**62, keeps_order), "arrays": arrays}


SEAM = Seam(
    constants={
        check: ["CHECK_LIMITS"],
        generate: ["SEED_LIMITS"],
        solve: ["SOLVE_LIMITS"],
        beam: ["RETREAT_TIERS", "SACRIFICE_TIERS"],
        dive: ["LOADED_GAME"],
        questions: ["DIVE_NODES_AN_ENEMY", "ENDING_NODES", "ROUNDS_REPLANNED", "WITHOUT_JOKERS"],
        search_driver: ["PROGRESS_SECONDS", "UNLIMITED"],
        searcher: ["NO_LINE", "PAUSED", "REFUTED", "TABLE_SHARE", "WON"],
        transposition: ["BUCKET_WORDS", "ENTRY_WORDS", "FIRST_BUCKETS"],
    },
    layouts={"keyed": KEYED_DATA, "ordered": ORDERED_DATA, "schedule": SCHEDULE},
    entries=_entries,
    weights=lambda: {"move order": _move_orders()},
    facts=_arrays,
    rule_facts=_places_of_move_orders,
)
