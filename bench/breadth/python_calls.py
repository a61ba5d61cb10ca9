"""`python python_calls.py NAME FIRST SIZE` prints the seconds that one function of the library takes on SIZE seeds.

It uses only documented names, so that any release can run it. javascript_calls.mjs does the same jobs.
"""

import datetime
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import cardcapture

ALONE: dict[str, Any] = {"jobs": 1, "cache": False}
#: A limit of nodes gives each language the same work. The memory is the JavaScript library's default.
SEARCH = ALONE | {"node_limit": 1_000_000, "memory": "64M"}
NEW_YEAR = datetime.date(2027, 1, 1)


def play_out(seed: int, choose: Callable[[cardcapture.Game], cardcapture.Move]) -> None:
    game = cardcapture.deal(seed)
    while game.outcome is None:
        game = game.play(choose(game))


def play_at_random(seed: int) -> None:
    chooser = random.Random(seed)
    play_out(seed, lambda game: chooser.choice(game.moves()))


def certificates(seeds: range, fair: bool = False) -> list[dict[str, Any]]:
    return [result.to_json() for result in cardcapture.generate(len(seeds), start=seeds.start, fair=fair)]


#: Where a job is not given the seeds themselves, what it is given. Making that is not timed.
INPUTS = {"verify": certificates, "review": lambda seeds: certificates(seeds, fair=True)}
JOBS: dict[str, Callable[[Any], object]] = {
    "deal": lambda seeds: [cardcapture.deal(seed) for seed in seeds],
    "play": lambda seeds: [play_at_random(seed) for seed in seeds],
    "check": lambda seeds: [cardcapture.check(seed, line=True, **SEARCH) for seed in seeds],
    "check jokerless": lambda seeds: [cardcapture.check(seed, rules="guide,jokers=0", **SEARCH) for seed in seeds],
    "check hidden": lambda seeds: [cardcapture.check(seed, hidden=True, **ALONE) for seed in seeds],
    "check_many": lambda seeds: list(cardcapture.check_many(seeds, **ALONE)),
    "solve": lambda seeds: [cardcapture.solve(seed, **SEARCH) for seed in seeds],
    "solve_many": lambda seeds: list(cardcapture.solve_many(seeds, **SEARCH)),
    "verify": lambda results: [cardcapture.verify(result) for result in results],
    "generate": lambda seeds: list(cardcapture.generate(len(seeds), start=seeds.start, jobs=1)),
    "generate fair": lambda seeds: list(cardcapture.generate(len(seeds), start=seeds.start, fair=True, jobs=1)),
    "hint": lambda seeds: [play_out(seed, lambda game: cardcapture.hint(game.view()).best) for seed in seeds],
    "review": lambda results: [cardcapture.review(result) for result in results],
    "survey": lambda seeds: cardcapture.survey(seeds, **ALONE),
    "survey bot": lambda seeds: cardcapture.survey(seeds, player=cardcapture.rule_of_thumb),
    "compare": lambda seeds: cardcapture.compare(["mars"], start=seeds.start, games=len(seeds), **ALONE),
    "calendar": lambda seeds: list(
        cardcapture.calendar((NEW_YEAR, NEW_YEAR + datetime.timedelta(len(seeds) - 1)), start=seeds.start, jobs=1)
    ),
    "puzzles": lambda seeds: list(cardcapture.puzzles(len(seeds), start=seeds.start, jobs=1)),
}


def seconds(name: str, seeds: range) -> float:
    given = INPUTS[name](seeds) if name in INPUTS else seeds
    began = time.perf_counter()
    JOBS[name](given)
    return time.perf_counter() - began


if __name__ == "__main__":
    job, first, size = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    seconds(job, range(first + size, first + size + 2))  # to warm up, on other seeds
    print(seconds(job, range(first, first + size)))
