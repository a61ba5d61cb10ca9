"""Many games at once. Seeds are cut into blocks, threads take the blocks, and a compiled dive wins nearly every seed.

What is replayed: the compiled rules judge every win of a block, and the plain game replays the block's first as well.
What is stored: nothing of a block, since a dive is quicker than a look in the store.
A seed that the dive does not win is answered like any single game, which the plain game replays and the store keeps.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, groupby
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from cardcapture.api.results import SeedDeal, Wins
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, ListedSeed
from cardcapture.game import KEYS, Rules, Shuffle, new_game, require_win
from cardcapture.game.packed import unpack_line
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order

Answer = TypeVar("Answer")

_BLOCK_SECONDS = 0.03  # long enough to hide Python's part, and short enough that results flow and threads end together
_LARGEST_BLOCK = 1024
_READ_FOR_EACH_AHEAD = 8


class Deals(NamedTuple):
    """Seeds stay numbers until a thread deals them."""

    seeds: Sequence[int]
    rules: Rules
    shuffle: Shuffle = KEYS


#: A bad game keeps its place in a run, so that a caller may go on past it.
Item = Deals | GameRecord | InputError


def item_of(listed: ListedSeed) -> Item:
    """A seed with a name is answered alone, so that its result can carry the name."""
    if listed.name is None:
        return Deals([listed.seed], listed.rules, listed.shuffle)
    return GameRecord(new_game(listed.seed, listed.rules, shuffle=listed.shuffle), name=listed.name)


@dataclass(slots=True)
class Batch(Generic[Answer]):
    """One run of games.

    `answer_alone` answers a single game, and should raise soon after its event is set. `dive_limits` is None if a
    dive's win would not be answer enough, and then every game is answered alone.
    """

    answer_alone: Callable[[GameRecord, Event], Answer]
    dive_limits: Limits | None
    writes_line: bool = True
    _block_size: int = 1
    _stop: Event = field(default_factory=Event)

    def answers(self, items: Iterable[Item], jobs: int) -> Generator[Answer | Wins | InputError, None, None]:
        """In order. The items are read as they are needed."""
        if jobs == 1:
            yield from chain.from_iterable(map(self._answer, self._blocks(items)))
            return
        with closing(map_in_order(self._collect, self._blocks(items), jobs=jobs, stop=self._stop)) as finished:
            for answers, failure in finished:
                yield from answers
                if failure:
                    raise failure

    def _blocks(self, items: Iterable[Item]) -> Iterator[Item]:
        """Ranges are cut, and seeds that come one by one are joined."""
        for recipe, run in groupby(items, lambda item: item[1:] if isinstance(item, Deals) else None):
            if recipe is None:
                yield from run
            else:
                seeds = chain.from_iterable(item.seeds for item in run if isinstance(item, Deals))
                yield from (Deals(block, *recipe) for block in self._cut(seeds))

    def _cut(self, seeds: Iterator[int]) -> Iterator[list[int]]:
        """Blocks start small, and stay small for a slow source, so that reading ahead holds back few results."""
        block, deadline = list[int](), time.monotonic() + _BLOCK_SECONDS
        try:
            for count, seed in enumerate(seeds):
                block.append(seed)
                if len(block) > min(count // _READ_FOR_EACH_AHEAD, self._block_size - 1) or time.monotonic() > deadline:
                    yield block
                    block, deadline = [], time.monotonic() + _BLOCK_SECONDS
        except Exception:  # a caller's own iterable has failed, and the seeds before that are still answered
            yield from filter(None, [block])
            raise
        yield from filter(None, [block])

    def _collect(self, item: Item) -> tuple[list[Answer | Wins | InputError], BaseException | None]:
        """On a thread. What was answered before a failure is still shown."""
        answers: list[Answer | Wins | InputError] = []
        try:
            answers.extend(self._answer(item))
        except BaseException as failure:
            return answers, failure
        return answers, None

    def _answer(self, item: Item) -> Iterator[Answer | Wins | InputError]:
        if not isinstance(item, Deals):
            yield item if isinstance(item, InputError) else self.answer_alone(item, self._stop)
            return
        began = time.perf_counter()
        for part in dive_into(item, self.dive_limits, self.writes_line) if self.dive_limits else item.seeds:
            yield part if isinstance(part, Wins) else self.answer_alone(SeedDeal(part, *item[1:])(), self._stop)
        if self.dive_limits:
            fitting = len(item.seeds) * _BLOCK_SECONDS / (time.perf_counter() - began + 1e-9)
            self._block_size = max(1, min(int(fitting), _LARGEST_BLOCK))


def dive_into(deals: Deals, limits: Limits, writes_line: bool) -> Iterator[Wins | int]:
    """Each run of seeds that the dive wins, and each seed that it does not, in order."""
    import numpy as np

    from cardcapture import search
    from cardcapture.engine.judge import require_wins

    seeds, rules, shuffle = np.array(deals.seeds, np.int64), deals.rules, deals.shuffle
    dives = search.dive_seeds(seeds, rules, shuffle, limits)
    for first in np.flatnonzero(dives.won)[:1].tolist():
        require_win(new_game(deals.seeds[first], rules, shuffle=shuffle), unpack_line(dives.lines[first].tobytes()))
    start = 0
    for end in [*np.flatnonzero(~dives.won).tolist(), len(seeds)]:
        if start < end:
            won, lines = seeds[start:end], dives.lines[start:end]
            actions = require_wins(won, rules, shuffle, lines)
            yield Wins(rules, shuffle, won, dives.nodes[start:end], actions, lines, writes_line)
        if end < len(seeds):
            yield deals.seeds[end]
        start = end + 1
