"""What the strategy page's ten rules win, and what each is worth, by leaving it out.

    python bench/strategy.py [--games N] [--rules RULES ...]

Every figure is a count, and comes out the same on any machine.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

import cardcapture
from cardcapture import Card, Move, View
from cardcapture.game.rule_of_thumb import ACTION_RULES, KEEP_RULES, follow, keep_suits_that_can_capture

#: The rules were chosen on deals from another generator, so no seed is one that they have seen.
FIRST_SEED = 7_000_000


def keep_suits_of_the_row(view: View, card: Card) -> bool:
    """Rule 2 for a player who does not count cards."""
    return any(enemy.suit == card.suit for enemy in view.row)


def players() -> Iterator[tuple[str, Callable[[View], Move]]]:
    yield "all ten rules", cardcapture.rule_of_thumb
    for number, left_out in enumerate((*KEEP_RULES, *ACTION_RULES), start=1):
        rest = ([rule for rule in rules if rule is not left_out] for rules in (KEEP_RULES, ACTION_RULES))
        yield f"without {number}, {left_out.__name__}", partial(follow, *rest)
    simpler = [keep_suits_of_the_row if rule is keep_suits_that_can_capture else rule for rule in KEEP_RULES]
    yield "with rule 2 as: keep the suits of the row", partial(follow, simpler, ACTION_RULES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--rules", nargs="+", default=["mars", "mars,jokers=0"])
    options = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + options.games)
    print(" " * 48, *(f"{rules:>14}" for rules in options.rules))
    for name, player in players():
        totals = (cardcapture.survey(seeds, rules=rules, player=player) for rules in options.rules)
        print(f"{name:48}", *(f"{each.won / each.games:14.1%}" for each in totals), flush=True)
