"""The solver's file: the entries that JavaScript calls, and the weights and facts that it needs to call them."""

import json

import numpy as np

from cardcapture.game import MARS, Shuffle
from cardcapture.jit import Call
from cardcapture.jit.wasm import custom_section, wasm_module
from cardcapture.no_peek.kernels.best_try import TRY, find_best_try
from cardcapture.no_peek.kernels.endgame import MEMO, STACK
from cardcapture.no_peek.kernels.panel import panel_penalty
from cardcapture.no_peek.kernels.player import PLAYED_GAME, START, play_games
from cardcapture.no_peek.kernels.ranking import RANKING, estimate_moves, solve_moves
from cardcapture.no_peek.kernels.reasons import COMPARISON, compare_moves
from cardcapture.no_peek.weights import new_player
from cardcapture.packed_rules.packing import new_dealer, new_records
from cardcapture.search.beam import new_beam
from cardcapture.search.dive import dive_into_seeds, new_dives
from cardcapture.search.schedule import SCHEDULE, plan_turn
from cardcapture.search.thread_data import new_works
from cardcapture.search.transposition import rehash
from cardcapture.search.turns import play_turn
from cardcapture.website.library.facts import facts, move_orders


def solver_file() -> bytes:
    """One file, so that no cache can pair the kernels with another version's layouts or weights."""
    sections = [custom_section("move order", _in_byte_planes(weights)) for weights in move_orders()]
    sections.append(custom_section("network", _in_byte_planes(new_player()["network"].tobytes())))
    sections.append(custom_section("facts", json.dumps(facts(), separators=(",", ":")).encode()))
    return wasm_module(_exports()) + b"".join(sections)


def _exports() -> dict[str, Call]:
    """By the name that JavaScript calls: the entry, and arguments of the types that it is given."""
    words, schedules, dealers, players = np.zeros(0, np.int64), new_records(SCHEDULE), new_dealer(), new_player()
    rankings = new_records(RANKING)
    exports: dict[str, Call] = {
        "plan_turn": (plan_turn, (schedules, 0, 0, 0, 0, 0)),
        "rehash": (rehash, (words, words, 0, 0)),
        "play_games": (play_games, (players, new_records(START), dealers, words, new_records(PLAYED_GAME))),
        "estimate_moves": (estimate_moves, (players, rankings, 0)),
        "solve_moves": (solve_moves, (rankings, new_records(STACK), new_records(MEMO), 0, 0)),
        "compare_moves": (compare_moves, (new_records(COMPARISON),)),
        "panel_penalty": (panel_penalty, (dealers, words, 0, 0, words, words)),
        "find_best_try": (find_best_try, (new_records(TRY), dealers, words, False, 0)),
    }
    for layout, shuffle in {"keyed": Shuffle(), "ordered": Shuffle("turn-over")}.items():
        works, beam = new_works(MARS, shuffle), new_beam(1, shuffle.keeps_order)
        exports[f"dive_into_seeds {layout}"] = dive_into_seeds, (works, words, new_dives(1, 1), 0, 1, 0)
        exports[f"play_turn {layout}"] = play_turn, (works, schedules, words, beam, 0)
    return exports


def _in_byte_planes(weights: bytes) -> bytes:
    """Every even byte, and then every odd one. Most weights are small 16-bit numbers, which compress better so."""
    return weights[::2] + weights[1::2]
