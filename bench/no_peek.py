"""The no-peek player, the stated chances and the grades, measured on seeds that training never dealt.

    python bench/no_peek.py [haste] [calibration] [difficulty]

Every figure is a count, and comes out the same on any machine. `hint_positions` is for timing.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, cycle
from statistics import fmean, median

import numpy as np

from cardcapture.game import Game, Outcome, Rules, Shuffle, View, game_at, new_game, play_round
from cardcapture.no_peek import grade, play_fair, rank_choices
from cardcapture.no_peek.fair import HURRIED_ROUND_COST, line_of, play_out
from cardcapture.no_peek.kernels.network import ROUND_COST
from cardcapture.no_peek.ranking import Ranking
from cardcapture.result_types.odds import Grade
from cardcapture.runtime.limits import Limits
from outsider import outsider_game

# Few nodes, so that nearly every stated chance is an estimate, which is what can be wrong.
CALIBRATION_LIMITS = Limits(nodes=2000)
# The player's settings were chosen on lower seeds.
FIRST_SEED = 7_000_000
CALIBRATED = [
    "mars",
    "rulebook",
    "guide",
    "mars,jokers=1",
    "mars,jokers=0",
    "guide,jokers=0",
    "mars,retreat=last-resort",
    "mars,retreat=no",
]
GRADED = [
    *((rules, "keys") for rules in ("mars", "guide", "mars,jokers=0", "guide,jokers=0,retreat=no")),
    *(("mars", shuffle) for shuffle in ("turn-over", "mulberry32")),
]


def hint_positions(games: int = 3) -> list[View]:
    """Every decision of a few rule-of-thumb games, from opening to endgame."""
    positions = (game for seed in range(games) for game in outsider_game(new_game(seed), random.Random(seed), 0))
    return [game.view() for game in positions if game.outcome is None]


def haste(games: int = 10_000) -> Iterator[str]:
    """What shorter lines cost under `mars`."""
    deals = [new_game(seed) for seed in range(FIRST_SEED, FIRST_SEED + games)]
    for cost in (ROUND_COST, HURRIED_ROUND_COST):
        results = (play_out(deal, cost) for deal in deals)
        rounds = [played["rounds"] for played in results if played["won"]]
        yield f"a round costs {cost:.4%}: {games - len(rounds)} of {games:,} lost; median {median(rounds):g} rounds"
    yield f"the median fair line has {median(len(line) for line in map(play_fair, deals[:1000]) if line):g} rounds"


def calibration(each: int = 400, tries: int = 8) -> Iterator[str]:
    """Each tenth gets `each` positions of weak play and `each` of strong, each played out `tries` times."""
    tenths: dict[tuple[int, str], list[tuple[float, float]]] = defaultdict(list)
    seeds = count(2**33)
    for source, views in _positions():
        if sum(map(len, tenths.values())) == 20 * each:
            break
        # Positions of one game are much alike, so it gives one to a tenth. A rough estimate passes over the others.
        for tenth, view in {_tenth(Ranking(view, breadth=6).choices()[0].chance): view for view in views}.items():
            if len(tenths[tenth, source]) < each:
                stated = rank_choices(view, CALIBRATION_LIMITS)[0].chance
                if len(results := tenths[_tenth(stated), source]) < each:
                    results.append((stated, fmean(play_out(game_at(view, next(seeds)))["won"] for _ in range(tries))))
    yield "tenth     stated     won   error  (weak play, strong play)"
    for tenth in range(10):
        weak, strong = np.array(tenths[tenth, "weak"]), np.array(tenths[tenth, "strong"])
        stated, won = np.concatenate([weak, strong]).T
        error, parts = (won - stated).std() / len(won) ** 0.5, f"{weak[:, 1].mean():.1%}, {strong[:, 1].mean():.1%}"
        yield f"{10 * tenth:2}-{10 * tenth + 10:<3} {stated.mean():9.1%} {won.mean():7.1%} {error:7.1%}  ({parts})"


def difficulty(seeds: int = 600) -> Iterator[str]:
    """Where the outsider never wins, the no-peek player shows whether the grades mean anything."""
    for rules, shuffle in GRADED:
        results: dict[Grade, list[bool]] = defaultdict(list)
        chooser = random.Random(0)
        for seed in range(FIRST_SEED, FIRST_SEED + seeds):
            game = new_game(seed, Rules.parse(rules), shuffle=Shuffle(shuffle))
            if game.rules.jokers == "0":
                is_won = play_out(game)["won"]
            else:
                is_won = outsider_game(game, chooser, 0.02)[-1].outcome is Outcome.WON
            results[grade(game).grade].append(is_won)
        rates = (f"{band} {len(results[band])} seeds, {fmean(results[band]):.1%} won" for band in Grade)
        yield f"{rules:26} {shuffle:11} {'; '.join(rates)}"


def _positions() -> Iterator[tuple[str, list[View]]]:
    """A few of each of the outsider's games, and of the no-peek player's when it takes over one at a random point."""
    chooser = random.Random(0)
    for seed, rules in zip(count(FIRST_SEED), cycle(map(Rules.parse, CALIBRATED))):
        weak = outsider_game(new_game(seed, rules), chooser, chooser.choice((0, 0.05, 0.2)))[:-1]
        taken_over = weak[max(len(weak) - chooser.randint(1, 30), 0)]
        for source, games in (("weak", weak), ("strong", _fair_positions(taken_over))):
            yield source, [game.view() for game in chooser.sample(games, min(len(games), 12))]


def _fair_positions(game: Game) -> list[Game]:
    positions = []
    for round_ in line_of(play_out(game), game.phase):
        at_capture, game = play_round(game, round_)
        positions += [at_capture, game]
    return [position for position in positions if position.outcome is None]


def _tenth(chance: float) -> int:
    return min(int(10 * chance), 9)


MEASURES = {measure.__name__: measure for measure in (haste, calibration, difficulty)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="default: all")
    chosen = parser.parse_args().measures or list(MEASURES)
    if unknown := [name for name in chosen if name not in MEASURES]:
        parser.error(f"no measure {unknown[0]!r}: choose from {', '.join(MEASURES)}")
    for name in chosen:
        print(f"== {name}")
        for row in MEASURES[name]():
            print(row, flush=True)
