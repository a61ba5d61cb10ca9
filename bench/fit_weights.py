"""Fit the search's move order by an evolution strategy, and write it to the package's weights.json.

    python bench/fit_weights.py win --generations 140 --rate 3
    python bench/fit_weights.py thrift --generations 140 --rate 3

`win` minimises the nodes to any win, and `thrift` what a narrow beam's line spends. Each goes on from the weights in
the file and saves after every generation. Seeds come from 2**48 and above, where nothing is measured.
"""

import argparse
import json

import numpy as np

from cardcapture.game import PRESETS
from cardcapture.search.beam import new_beam, search_beam
from cardcapture.search.layout import WON
from cardcapture.search.questions import _dive_into
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.weights import WEIGHTS_FILE, load_knots, tables_of

FIRST_SEED = 2**48
PAIRS = 24
RULES_IN_TURN = [PRESETS[name] for name in ("mars", "mars", "mars", "rulebook", "mars", "mars", "guide")]
# Weights that multiply a count need smaller steps than those that are added once.
STEPS = {"attack": 1.5, "coming_attack": 1.5, "card_drawn": 8, "card_owned": 15, "card_to_draw": 3, "joker_held": 12}
STEPS |= {"reshuffle": 60, "loss_per_enemy": 4, "spare_card": 12}
USUAL_STEP = 25


def nodes_to_win(data, first_seed, games=2000, cap=250):
    return _dive_into(data, first_seed + np.arange(games), cap, games).nodes.mean()


def spending(data, first_seed, games=50, width=16, failure=9):
    total = 0
    for seed in range(first_seed, first_seed + games):
        _dive_into(data, np.array([seed]), 0, 1)  # with no nodes, this only sets the deal up
        beam = new_beam(0, failure, width)
        won = search_beam(data.array, beam, 2**62) == WON
        total += failure - data.fields["retreats"][data.fields["depth"]] if won else failure
    return total / games


def fit(purpose, generations, rate):
    knots = load_knots(purpose)
    random = np.random.default_rng(int(sum(abs(values).sum() for values in knots.values())))
    workspaces = {rules: ThreadData(rules, purpose) for rules in RULES_IN_TURN}
    measure = {"win": nodes_to_win, "thrift": spending}[purpose]
    for generation in range(generations):
        data = workspaces[RULES_IN_TURN[generation % len(RULES_IN_TURN)]]
        trials = []
        for _ in range(PAIRS):
            step = {name: random.normal(0, STEPS.get(name, USUAL_STEP), each.shape) for name, each in knots.items()}
            first_seed = FIRST_SEED + int(random.integers(2**48))
            costs = []
            for sign in (1, -1):
                for field, table in tables_of({name: knots[name] + sign * step[name] for name in knots}).items():
                    data.fields[field] = table
                costs.append(measure(data, first_seed))
            trials.append((step, *costs))
        spread = np.sqrt(np.mean([(plus - minus) ** 2 for _, plus, minus in trials]))
        for step, plus, minus in trials:
            for name in knots:
                knots[name] += (
                    step[name] * (minus - plus) / spread * rate * (1 - generation / generations / 1.2) / PAIRS
                )
        print(generation, data.rules, f"{np.mean([costs for _, *costs in trials]):.3f}", flush=True)
        save(purpose, knots)


def save(purpose, knots):
    purposes = json.loads(WEIGHTS_FILE.read_text())
    purposes[purpose] = {name: values.round(1).tolist() for name, values in knots.items()}
    blocks = (
        f' "{name}": {{\n' + ",\n".join(f'  "{key}": {json.dumps(values)}' for key, values in each.items()) + "\n }"
        for name, each in purposes.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("purpose", choices=["win", "thrift"])
    parser.add_argument("--generations", type=int, default=150)
    parser.add_argument("--rate", type=float, default=2.0)
    arguments = parser.parse_args()
    fit(arguments.purpose, arguments.generations, arguments.rate)
