"""Hunt for a stacked deck that cannot be won, by climbing on the search's effort.

    python bench/hunt.py FILE [--rules mars] [--climbs 10] [--steps 4000]

A climb starts from a hostile enemy order, and keeps each random change that costs the search no fewer nodes. It
appends its hardest deck to FILE as a result that `cardcapture check` reads. Run it again to add further climbs.
"""

import argparse
import json
import random
from pathlib import Path

from cardcapture.findings import Limits, Verdict
from cardcapture.game import ENEMIES, STARTERS, Outcome, Rules, new_game, replay
from cardcapture.search import find_win

CLIMB_NODES = 1_000_000
PROOF_NODES = 1_000_000_000


def hostile_order(chooser):
    """High cards early. Half the climbs also sort by suit, so that few hands fit the row."""
    by_suit = {suit: chooser.choice((0, 3)) * chooser.random() for suit in "CDHS"}
    return tuple(sorted(ENEMIES, key=lambda card: by_suit[card.suit] - card.value + chooser.gauss(0, 1)))


def changed(cards, chooser):
    cards = list(cards)
    first, second = chooser.sample(range(len(cards)), 2)
    if chooser.random() < 0.5:
        cards[first], cards[second] = cards[second], cards[first]
    else:
        cards.insert(first, cards.pop(second))
    return tuple(cards)


def climb(rules, number, steps):
    chooser = random.Random(number)
    deal = chooser.randrange(2**20), hostile_order(chooser), tuple(chooser.sample(STARTERS, len(STARTERS)))
    most = 0
    for step in range(steps):
        seed, enemies, starters = deal
        roll = chooser.random()
        if roll < 0.2:
            seed = chooser.randrange(2**20)
        elif roll < 0.45:
            starters = changed(starters, chooser)
        else:
            enemies = changed(enemies, chooser)
        found = find_win(new_game(seed, rules, enemies, starters), Limits(nodes=CLIMB_NODES))
        if found.nodes >= most or found.line is None:
            deal, most = (seed, enemies, starters), found.nodes
        if found.line is None:
            game = new_game(seed, rules, enemies, starters)
            if find_win(game, Limits(nodes=30 * CLIMB_NODES)).line is None:
                return deal, step + 1
    return deal, steps


def decided(rules, deal):
    seed, enemies, starters = deal
    game = new_game(seed, rules, enemies, starters)
    found = find_win(game, Limits(nodes=PROOF_NODES, memory=2**32))
    assert found.verdict is not Verdict.WINNABLE or replay(game, found.line).outcome is Outcome.WON
    keys = {"format": 1, "seed": seed, "rules": str(rules), "enemy_order": enemies, "draw_order": starters}
    return keys | {"verdict": found.verdict, "nodes": found.nodes}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", type=Rules.parse, default="mars")
    parser.add_argument("--climbs", type=int, default=10)
    parser.add_argument("--steps", type=int, default=4000)
    arguments = parser.parse_args()
    done = len(arguments.file.read_text().splitlines()) if arguments.file.exists() else 0
    for number in range(done, done + arguments.climbs):
        deal, steps = climb(arguments.rules, number, arguments.steps)
        result = decided(arguments.rules, deal)
        with arguments.file.open("a") as file:
            print(json.dumps(result), file=file)
        print(f"climb {number}: {steps} steps, {result['verdict']} in {result['nodes']:,} nodes", flush=True)
