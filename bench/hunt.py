"""Hunt for a stacked deck that cannot be won, by climbing on the search's effort.

    python bench/hunt.py FILE CLIMB... [--rules mars] [--nodes 300000000]

A climb starts from a hostile enemy order, and keeps each random change that costs the search no fewer nodes. It
appends its hardest deck to FILE as a result that `cardcapture check` reads. A CLIMB is the number that seeds
it; those already in FILE are skipped.
"""

import argparse
import json
import random
from pathlib import Path

from cardcapture.game import ENEMIES, STARTERS, Outcome, Rules, new_game, replay
from cardcapture.result_types.verdicts import Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.search import find_win

FRESH_STARTS = 3000
MOST_STEPS = 20_000
CLIMB_NODES = 20_000_000
PROOF_NODES = 1_000_000_000


def hostile_order(chooser):
    """Four non-faces, which keep the set-up from burying any face, and then high cards first."""
    row = chooser.sample([card for card in ENEMIES if not card.is_face], 4)
    rest = [card for card in ENEMIES if card not in row]
    return (*row, *sorted(rest, key=lambda card: chooser.gauss(-card.value, 0.7)))


def changed(cards, chooser):
    """A game that gets past its opening is nearly always won, so each change touches the top of the pile."""
    cards = list(cards)
    first, second = chooser.randrange(len(STARTERS)), chooser.randrange(len(cards))
    if chooser.random() < 0.5:
        cards[first], cards[second] = cards[second], cards[first]
    else:
        cards.insert(first, cards.pop(second))
    return tuple(cards)


def hostile_deal(chooser):
    return chooser.randrange(2**20), hostile_order(chooser), tuple(chooser.sample(STARTERS, len(STARTERS)))


def neighbour(deal, chooser):
    seed, enemies, starters = deal
    roll = chooser.random()
    if roll < 0.2:
        return chooser.randrange(2**20), enemies, starters
    if roll < 0.45:
        return seed, enemies, changed(starters, chooser)
    return seed, changed(enemies, chooser), starters


def climb(rules, number, nodes):
    """It ends when the nodes or the steps are spent, or at a deal for which a long search finds no win."""
    chooser, hardest, most, steps = random.Random(number), None, 0, 0
    while nodes > 0 and steps < MOST_STEPS:
        deal = hostile_deal(chooser) if steps < FRESH_STARTS else neighbour(hardest, chooser)
        found = find_win(new_game(deal[0], rules, *deal[1:]), Limits(nodes=CLIMB_NODES))
        steps, nodes = steps + 1, nodes - found.nodes
        if found.line is None:
            return deal, steps
        if found.nodes >= most:
            hardest, most = deal, found.nodes
    return hardest, steps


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
    parser.add_argument("climbs", type=int, nargs="+")
    parser.add_argument("--nodes", type=int, default=300_000_000, help="for each climb")
    arguments = parser.parse_args()
    arguments.file.touch()
    done = {json.loads(line)["climb"] for line in arguments.file.read_text().splitlines()}
    for number in sorted(set(arguments.climbs) - done):
        deal, steps = climb(arguments.rules, number, arguments.nodes)
        result = decided(arguments.rules, deal) | {"climb": number, "steps": steps}
        with arguments.file.open("a") as file:
            print(json.dumps(result), file=file)
        print(f"climb {number}: {steps} steps, {result['verdict']} in {result['nodes']:,} nodes", flush=True)
