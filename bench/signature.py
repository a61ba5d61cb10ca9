"""A fixed workload's node count. A refactor leaves it alone, and any change to the search moves it."""

from cardcapture.findings import Limits
from cardcapture.game import PRESETS, new_game
from cardcapture.search import find_optimal, tally_seeds


def signature() -> int:
    nodes = 0
    for rules in PRESETS.values():
        nodes += tally_seeds(range(10_000), rules, 10**6, sample_every=10**6).nodes
        nodes += sum(find_optimal(new_game(seed, rules), Limits(nodes=200_000)).nodes for seed in range(20))
    return nodes
