"""Many games at once: seeds are cut into blocks, threads take the blocks, and compiled code wins nearly every seed."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from threading import Event
from typing import Any, NamedTuple, TypeVar

from cardcapture.api.results import Wins
from cardcapture.formats import GameRecord
from cardcapture.game import ENEMIES, KEYS, Cards, Game, Rules, Shuffle, new_game, require_win
from cardcapture.game.packed import unpack_line
from cardcapture.game.shuffle import ENEMY_PILE, GAMMA, STARTER_PILE, mix, pile_base
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order

Other = TypeVar("Other")
Value = TypeVar("Value")

#: The compiled rules judge every line of a block. The plain game replays this share of them too.
REPLAY_EVERY = 1000
_BLOCK_SECONDS = 0.03  # long enough to hide Python's part, and short enough that results flow and threads end together
_LARGEST_BLOCK = 512


class Deals(NamedTuple):
    """Seeds stay numbers until a thread deals them. `place` counts the games that come before them in their run."""

    seeds: Sequence[int]
    rules: Rules
    shuffle: Shuffle = KEYS
    place: int = 0

    def record(self, seed: int) -> GameRecord:
        return GameRecord(new_game(seed, self.rules, shuffle=self.shuffle))


class Resister(NamedTuple):
    """A seed that was not won at once. `dived` is the nodes of its failed dive, which need not be repeated."""

    seed: int
    dived: int | None = None


def dive_into(deals: Deals, limits: Limits, *, writes_line: bool) -> Iterator[Wins | Resister]:
    """Each run of seeds that a dive wins, and each seed that resists it, in order. The shuffle is `keys`."""
    import numpy as np

    from cardcapture import search
    from cardcapture.engine.judge import require_wins

    seeds = np.array(deals.seeds, np.int64)
    dives = search.dive_seeds(seeds, deals.rules, limits)
    for index in range(-deals.place % REPLAY_EVERY, len(seeds), REPLAY_EVERY):
        if dives.won[index]:
            require_win(new_game(deals.seeds[index], deals.rules), unpack_line(dives.lines[index].tobytes()))
    start = 0
    for end in [*np.flatnonzero(~dives.won).tolist(), len(seeds)]:
        if start < end:
            won, lines = seeds[start:end], dives.lines[start:end]
            actions = require_wins(won, deals.rules, lines)
            yield Wins(deals.rules, won, dives.nodes[start:end], actions, lines, writes_line)
        if end < len(seeds):
            yield Resister(deals.seeds[end], int(dives.nodes[end]))
        start = end + 1


def new_games(seeds: Sequence[int], rules: Rules) -> list[Game]:
    """`new_game` of each seed under the `keys` shuffle. Making all their keys at once saves most of its time."""
    import numpy as np

    def orders(cards: Cards, pile: int) -> list[Cards]:
        bases = np.array([pile_base(seed, pile) for seed in seeds], np.uint64)
        steps = np.array([card.number for card in cards], np.uint64) * np.uint64(GAMMA)
        keys: Any = np.add.outer(bases, steps)
        return [tuple(map(cards.__getitem__, places)) for places in np.argsort(mix(keys)).tolist()]

    piles = zip(seeds, orders(ENEMIES, ENEMY_PILE), orders(rules.starters, STARTER_PILE), strict=True)
    return [new_game(seed, rules, enemies, starters) for seed, enemies, starters in piles]


def map_blocks(
    work: Callable[[Deals | Other, Event], Iterable[Value]],
    items: Iterable[Deals | Other],
    *,
    jobs: int,
    is_quick: bool,
) -> Generator[Value, None, None]:
    """All that `work` yields for each item, in order. An item that is no `Deals` is one game.

    `Deals` come to `work` one seed at a time or, if it `is_quick`, in blocks that are as large as its speed allows. Its
    event is set when it should stop. What it yielded before an exception comes before that exception.
    """
    stop, size = Event(), 1

    def blocks() -> Iterator[Deals | Other]:
        place = 0
        for item in items:
            if not isinstance(item, Deals):
                place += 1
                yield item
                continue
            seeds = item.seeds
            while block := seeds[: size if is_quick else 1]:
                yield item._replace(seeds=block, place=place)
                seeds, place = seeds[len(block) :], place + len(block)

    def paced(block: Deals | Other) -> Iterator[Value]:
        nonlocal size
        began = time.perf_counter()
        yield from work(block, stop)
        if isinstance(block, Deals):
            fitting = len(block.seeds) * _BLOCK_SECONDS / (time.perf_counter() - began + 1e-9)
            size = max(1, min(int(fitting), 2 * size, _LARGEST_BLOCK))

    def collected(block: Deals | Other) -> tuple[list[Value], BaseException | None]:
        values: list[Value] = []
        try:
            values.extend(paced(block))
        except BaseException as failure:
            return values, failure
        return values, None

    if jobs == 1:
        for block in blocks():
            yield from paced(block)
        return
    with closing(map_in_order(collected, blocks(), jobs=jobs, stop=stop)) as finished:
        for values, failure in finished:
            yield from values
            if failure:
                raise failure
