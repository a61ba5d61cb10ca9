"""Fits the search's move order from nothing, and writes it to the package's weights.json.

    python training/move_order.py                       # every set of weights
    python training/move_order.py "search, jokers=0"    # or those that you name

It is an evolution strategy. The `dive` weights minimise the nodes to any win. The `search` weights minimise what a
narrow beam's line spends or, with no joker, the nodes that restarts take to win. A set starts from the one that
`COURSES` names, or from zeros. A run repeats exactly. Seeds come from 2**48 and above, where nothing is measured.
"""

import argparse
import json
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cardcapture.game import ENEMIES, PRESETS, Shuffle
from cardcapture.packed_rules.table import Array
from cardcapture.search.beam import beam_states, new_beam
from cardcapture.search.dive import run_dives
from cardcapture.search.layout import FOR_DIVES, FOR_SEARCHES, WON
from cardcapture.search.schedule import LEAST_PATIENCE, SCHEDULE
from cardcapture.search.thread_data import new_works
from cardcapture.search.turns import play_turn
from cardcapture.search.weights import KNOT_AXES, WEIGHTS_FILE, Knots, tables_of
from cardcapture.search_driver import UNLIMITED

FIRST_SEED = 2**48
PAIRS = 16
PRESETS_IN_TURN = ("mars", "mars", "rulebook", "mars", "guide")
HAND = ("best_target", "each_target", "attack", "coming_target", "coming_attack", "joker_held", "card_drawn")
ACTION = ("target", "target_at", "spare_card", "card_lost", "joker_lost", "loss_per_enemy")
FITTED = {FOR_DIVES: HAND + ACTION, FOR_SEARCHES: tuple(name for name in KNOT_AXES if name not in ACTION)}
# Weights that multiply a count need smaller steps than those that are added once.
STEPS = {"attack": 2.5, "coming_attack": 2.5, "card_drawn": 12, "card_owned": 25, "card_to_draw": 4, "joker_held": 20}
STEPS |= {"reshuffle": 90, "loss_per_enemy": 6, "spare_card": 20, "joker_owned": 80, "joker_lost": 80}
STEPS |= {"sacrifice": 120}
USUAL_STEP = 45
RATE = 2.0
BEAM_GAMES, BEAM_WIDTH = 24, 6
FAILURE_COST, COST_AN_ENEMY_LEFT = 8, 0.25  # in retreats
RESTARTED_GAMES, RESTARTED_NODES = 100, 400
_ANY_NUMBER_OF_NODES = 2**60


def dive_cost(games: int, nodes: int) -> Callable[[Array, int], float]:
    """Many short dives tell more than a few long ones."""
    return lambda works, first_seed: run_dives(works, first_seed + np.arange(games), nodes, games).nodes.mean()


def beam_cost(works: Array, first_seed: int) -> float:
    """With a joker nearly every best line has no sacrifice, so the beam may only retreat."""
    schedules, total = _turn(retreats=UNLIMITED - 1, width=BEAM_WIDTH), 0.0
    beam = new_beam(beam_states(0, UNLIMITED, BEAM_WIDTH), "permutations" in works.dtype.names)
    for seed in range(first_seed, first_seed + BEAM_GAMES):
        _deal(works, seed)
        has_won = play_turn(works, schedules, np.zeros(8, np.int64), beam, _ANY_NUMBER_OF_NODES) == WON
        rounds = int(beam.progress["depth"][0]) - 1
        if has_won:
            total += UNLIMITED - 1 - works["retreats"][0, rounds + 1]
        else:
            total += FAILURE_COST + COST_AN_ENEMY_LEFT * max(0, len(ENEMIES) - rounds)
    return total / BEAM_GAMES


def restarts_cost(works: Array, first_seed: int) -> float:
    """Without a joker, the hard part is to win at all."""
    schedules = _turn(sacrifices=UNLIMITED, retreats=UNLIMITED, nodes=RESTARTED_NODES, patience=LEAST_PATIENCE)
    beam, before = new_beam(1, "permutations" in works.dtype.names), int(works["nodes"][0])
    for seed in range(first_seed, first_seed + RESTARTED_GAMES):
        _deal(works, seed)
        play_turn(works, schedules, np.zeros(2**12, np.int64), beam, _ANY_NUMBER_OF_NODES)
    return (int(works["nodes"][0]) - before) / RESTARTED_GAMES


def _turn(**fields: int) -> Array:
    schedules = np.zeros(1, SCHEDULE)
    for name, value in {"number": 1, "rates_moves": True, **fields}.items():
        schedules["turn"][name] = value
    return schedules


def _deal(works: Array, seed: int) -> None:
    """A dive with no nodes only deals."""
    run_dives(works, np.array([seed]), 0, 1)
    works["turn"] = works["restarts"] = 0


class Course(NamedTuple):
    purpose: int
    jokers: str
    cost_of: Callable[[Array, int], float]
    generations: int
    starts_from: str | None = None
    shuffle: str = "keys"


COURSES = {
    "dive, jokers=2": Course(FOR_DIVES, "2", dive_cost(700, 200), 400),
    "search, jokers=2": Course(FOR_SEARCHES, "2", beam_cost, 500),
    "search, turn-over": Course(FOR_SEARCHES, "2", beam_cost, 300, "search, jokers=2", "turn-over"),
    "dive, jokers=1": Course(FOR_DIVES, "1", dive_cost(500, 200), 60, "dive, jokers=2"),
    "search, jokers=1": Course(FOR_SEARCHES, "1", beam_cost, 60, "search, jokers=2"),
    "dive, jokers=0": Course(FOR_DIVES, "0", dive_cost(400, 160), 160, "dive, jokers=2"),
    "search, jokers=0": Course(FOR_SEARCHES, "0", restarts_cost, 350, "search, jokers=2"),
}


def fit(course: Course, knots: Knots) -> Knots:
    random, shuffle = np.random.default_rng(int(course.jokers)), Shuffle(course.shuffle)
    in_turn = [new_works(replace(PRESETS[name], jokers=course.jokers), shuffle) for name in PRESETS_IN_TURN]
    costs_so_far = []
    for generation in range(course.generations):
        steps = [
            {name: random.normal(0, STEPS.get(name, USUAL_STEP), values.shape) for name, values in knots.items()}
            for _ in range(PAIRS)
        ]
        works, costs = in_turn[generation % len(in_turn)], np.empty((PAIRS, 2))
        for pair, step in enumerate(steps):
            first_seed = FIRST_SEED + int(random.integers(2**48))
            for side, sign in enumerate((1, -1)):
                works["weights"][0, course.purpose] = tables_of(
                    {name: knots[name] + sign * step[name] for name in knots}
                )
                costs[pair, side] = course.cost_of(works, first_seed)
        gains = costs[:, 1] - costs[:, 0]
        gains *= RATE * (1 - generation / course.generations) / PAIRS / (np.sqrt(np.mean(gains**2)) or 1)
        for name in knots:
            knots[name] += sum(gain * step[name] for gain, step in zip(gains, steps, strict=True))
        costs_so_far.append(costs.mean())
        if generation % 20 == 19:
            print(f"generation {generation + 1}: {np.mean(costs_so_far[-20:]):.2f}", flush=True)
    return knots


def starting_knots(course: Course) -> Knots:
    knots = {name: np.zeros([len(axis) for axis in KNOT_AXES[name]]) for name in FITTED[course.purpose]}
    if course.starts_from:
        fitted = json.loads(WEIGHTS_FILE.read_text())[course.starts_from]
        knots |= {name: np.array(values) for name, values in fitted.items()}
    return knots


def save(title: str, knots: Knots) -> None:
    sets = json.loads(WEIGHTS_FILE.read_text())
    sets[title] = {name: values.round(1).tolist() for name, values in knots.items()}
    blocks = (
        f' "{name}": {{\n' + ",\n".join(f'  "{key}": {json.dumps(values)}' for key, values in each.items()) + "\n }"
        for name, each in sets.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("titles", nargs="*", metavar="SET", help=f"any of: {'; '.join(COURSES)}")
    titles = parser.parse_args().titles or list(COURSES)
    if unknown := set(titles) - set(COURSES):
        parser.error(f"no set {unknown.pop()!r}: choose from {'; '.join(COURSES)}")
    for title in titles:
        print(title, flush=True)
        save(title, fit(COURSES[title], starting_knots(COURSES[title])))
