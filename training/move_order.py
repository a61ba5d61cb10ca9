"""Fit the search's move order from nothing, and write it to the package's weights.json.

    python training/move_order.py                    # everything
    python training/move_order.py beam --jokers 0    # or a part

It is an evolution strategy. The `dive` weights minimise the nodes to any win, and the `beam` weights what a narrow
beam's line spends or, with no joker, the nodes of restarts. The pack with two jokers starts from zeros, and the other
packs from its result. A run repeats exactly. Seeds come from 2**48 and above, where nothing is measured.
"""

import argparse
import json
from dataclasses import replace

import numpy as np

from cardcapture.game import ENEMIES, PRESETS
from cardcapture.game.rules import OPTIONS
from cardcapture.search.beam import new_beam, search_beam
from cardcapture.search.dfs import search_depth_first
from cardcapture.search.dive import run_dives
from cardcapture.search.layout import UNLIMITED, WON
from cardcapture.search.searcher import LEAST_PATIENCE
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.weights import KNOT_AXES, WEIGHTS_FILE, tables_of

FIRST_SEED = 2**48
PAIRS = 16
FULL_PACK = "2"
PRESETS_IN_TURN = ("mars", "mars", "rulebook", "mars", "guide")
HAND = ("best_target", "each_target", "attack", "coming_target", "coming_attack", "joker_held", "card_drawn")
ACTION = ("target", "target_at", "spare_card", "card_lost", "joker_lost", "loss_per_enemy")
FITTED = {"dive": HAND + ACTION, "beam": tuple(name for name in KNOT_AXES if name not in ACTION)}
GENERATIONS = {"dive": {"2": 400, "1": 60, "0": 160}, "beam": {"2": 500, "1": 60, "0": 350}}
# Weights that multiply a count need smaller steps than those that are added once.
STEPS = {"attack": 2.5, "coming_attack": 2.5, "card_drawn": 12, "card_owned": 25, "card_to_draw": 4, "joker_held": 20}
STEPS |= {"reshuffle": 90, "loss_per_enemy": 6, "spare_card": 20, "joker_owned": 80, "joker_lost": 80}
STEPS |= {"sacrifice": 120}
USUAL_STEP = 45
RATE = 2.0
# How many games, and the nodes at which each is given up. Many short dives tell more than a few long ones.
DIVES = {"2": (700, 200), "1": (500, 200), "0": (400, 160)}
BEAM_GAMES, BEAM_WIDTH = 24, 6
FAILURE_COST, COST_AN_ENEMY_LEFT = 8, 0.25  # in retreats
RESTARTED_GAMES, RESTARTED_NODES = 100, 400


def dive_cost(data, first_seed):
    games, nodes = DIVES[data.rules.jokers]
    return run_dives(data.array, first_seed + np.arange(games), nodes, games).nodes.mean()


def beam_cost(data, first_seed):
    """With a joker nearly every best line has no sacrifice. Without one, the hard part is to win at all."""
    if data.rules.jokers == "0":
        return restarts_cost(data, first_seed)
    total = 0
    for seed in range(first_seed, first_seed + BEAM_GAMES):
        set_up(data, seed)
        beam = new_beam(0, UNLIMITED - 1, BEAM_WIDTH)
        has_won = search_beam(data.array, beam, 2**62) == WON
        rounds = int(beam.progress["depth"][0]) - 1
        if has_won:
            total += UNLIMITED - 1 - data.fields["retreats"][rounds + 1]
        else:
            total += FAILURE_COST + COST_AN_ENEMY_LEFT * max(0, len(ENEMIES) - rounds)
    return total / BEAM_GAMES


def restarts_cost(data, first_seed):
    table, before = np.empty(2**12, np.int64), data.nodes
    for seed in range(first_seed, first_seed + RESTARTED_GAMES):
        set_up(data, seed)
        table.fill(0)
        data.fields["patience"], data.fields["restarts"], data.fields["random"] = LEAST_PATIENCE, 0, 0
        search_depth_first(data.array, table, UNLIMITED, UNLIMITED, data.nodes + RESTARTED_NODES)
    return (data.nodes - before) / RESTARTED_GAMES


def set_up(data, seed):
    """A dive with no nodes only deals."""
    run_dives(data.array, np.array([seed]), 0, 1)


def fit(purpose, jokers, knots):
    cost_of, generations = {"dive": dive_cost, "beam": beam_cost}[purpose], GENERATIONS[purpose][jokers]
    random = np.random.default_rng(int(jokers))
    in_turn = [ThreadData(replace(PRESETS[name], jokers=jokers), purpose) for name in PRESETS_IN_TURN]
    costs_so_far = []
    for generation in range(generations):
        steps = [
            {name: random.normal(0, STEPS.get(name, USUAL_STEP), values.shape) for name, values in knots.items()}
            for _ in range(PAIRS)
        ]
        data, costs = in_turn[generation % len(in_turn)], np.empty((PAIRS, 2))
        for pair, step in enumerate(steps):
            first_seed = FIRST_SEED + int(random.integers(2**48))
            for side, sign in enumerate((1, -1)):
                for field, table in tables_of({name: knots[name] + sign * step[name] for name in knots}).items():
                    data.fields[field] = table
                costs[pair, side] = cost_of(data, first_seed)
        gains = costs[:, 1] - costs[:, 0]
        gains *= RATE * (1 - generation / generations) / PAIRS / (np.sqrt(np.mean(gains**2)) or 1)
        for name in knots:
            knots[name] += sum(gain * step[name] for gain, step in zip(gains, steps, strict=True))
        costs_so_far.append(costs.mean())
        if generation % 20 == 19:
            print(
                f"{purpose}, jokers={jokers}, generation {generation + 1}: {np.mean(costs_so_far[-20:]):.2f}",
                flush=True,
            )
    return knots


def starting_knots(purpose, jokers):
    if jokers == FULL_PACK:
        return {name: np.zeros([len(axis) for axis in KNOT_AXES[name]]) for name in FITTED[purpose]}
    fitted = json.loads(WEIGHTS_FILE.read_text())[f"{purpose}, jokers={FULL_PACK}"]
    return {name: np.array(values) for name, values in fitted.items()}


def save(title, knots):
    sets = json.loads(WEIGHTS_FILE.read_text())
    sets[title] = {name: values.round(1).tolist() for name, values in knots.items()}
    blocks = (
        f' "{name}": {{\n' + ",\n".join(f'  "{key}": {json.dumps(values)}' for key, values in each.items()) + "\n }"
        for name, each in sets.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("purpose", nargs="?", choices=FITTED, help="default: both")
    parser.add_argument("--jokers", nargs="+", choices=OPTIONS["jokers"], default=OPTIONS["jokers"])
    arguments = parser.parse_args()
    for jokers in arguments.jokers:
        for purpose in [arguments.purpose] if arguments.purpose else FITTED:
            save(f"{purpose}, jokers={jokers}", fit(purpose, jokers, starting_knots(purpose, jokers)))
