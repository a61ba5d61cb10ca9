"""The files that the timed commands read. Each function gives the lines of one, for some seeds."""

import json
import random
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

import cardcapture
from cardcapture.game import ENEMIES, STARTERS


def _named(seeds: range) -> Iterator[str]:
    yield "seed,name"
    yield from (f"{seed},Day {day}" for day, seed in enumerate(seeds, start=1))


def _seeds(seeds: range) -> Iterator[str]:
    return (json.dumps({"seed": seed}) for seed in seeds)


def _listed(seeds: range) -> Iterator[str]:
    for seed in seeds:
        dealer = random.Random(seed)
        enemies, starters = (dealer.sample(pile, len(pile)) for pile in (ENEMIES, STARTERS))
        piles = {"enemy_order": enemies, "draw_order": starters, "random": [dealer.random() for _ in range(300)]}
        yield json.dumps({"name": f"Deal {seed}", "shuffle": "listed", **piles})


def _certificates(seeds: range) -> Iterator[str]:
    return (json.dumps(result.to_json()) for result in cardcapture.generate(len(seeds), start=seeds.start))


def _fair(seeds: range) -> Iterator[str]:
    return (json.dumps(result.to_json()) for result in cardcapture.generate(len(seeds), start=seeds.start, fair=True))


def _optima(seeds: range) -> Iterator[str]:
    return (json.dumps(result.to_json()) for result in cardcapture.solve_many(seeds, node_limit=10**6, cache=False))


def _tables(seeds: range) -> Iterator[str]:
    """A table for each seed, from whole games by the ten rules."""

    def decisions() -> Iterator[cardcapture.View]:
        for seed in seeds:
            game = cardcapture.deal(seed)
            while game.outcome is None:
                yield game.view()
                game = game.play(cardcapture.rule_of_thumb(game.view()))

    return (json.dumps(view.to_json()) for view in islice(decisions(), len(seeds)))


_FILES = {
    "named.csv": _named,
    "seeds.jsonl": _seeds,
    "listed.jsonl": _listed,
    "certificates.jsonl": _certificates,
    "fair.jsonl": _fair,
    "optima.jsonl": _optima,
    "tables.jsonl": _tables,
}


def write_inputs(command_line: str, folder: Path, first: int, size: int) -> None:
    for name in _FILES.keys() & command_line.split():
        (folder / name).write_text(_text(name, range(first, first + size)), encoding="utf-8")


@cache
def _text(name: str, seeds: range) -> str:
    return "".join(f"{line}\n" for line in _FILES[name](seeds))
