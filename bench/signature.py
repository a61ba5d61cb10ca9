"""A fixed workload's node count. A refactor leaves it alone, and any change to the search moves it."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from cardcapture.game import PRESETS, Rules, Shuffle, new_game
from cardcapture.runtime.limits import Limits
from cardcapture.search import dive_seeds, find_optimal, find_win

_SHUFFLES = [Shuffle(generator) for generator in ("keys", "turn-over", "mulberry32")]
_TO_WIN, _TO_PROVE = Limits(nodes=10**6), Limits(nodes=200_000)


def signature(rule_sets: Iterable[Rules] = PRESETS.values(), checked: int = 10_000, solved: int = 20) -> int:
    nodes = 0
    for rules, shuffle in product(rule_sets, _SHUFFLES):
        dives = dive_seeds(np.arange(checked), rules, shuffle, _TO_WIN, line_every=checked)
        nodes += int(dives.nodes[dives.won].sum())
        for seed in np.flatnonzero(~dives.won).tolist():
            nodes += find_win(new_game(seed, rules, shuffle=shuffle), _TO_WIN).nodes
        nodes += sum(find_optimal(new_game(seed, rules, shuffle=shuffle), _TO_PROVE).nodes for seed in range(solved))
    return nodes


if __name__ == "__main__":
    print(signature())
