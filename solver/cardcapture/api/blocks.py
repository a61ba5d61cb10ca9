"""Many games at once. Seeds are cut into blocks, and threads take the blocks.

Nearly every seed is won by the *dive*: a short depth-first search that runs over a whole block in one compiled call.
The compiled rules replay every such win, and the plain Python game replays each block's first as well. These wins are
not stored, since a dive takes less time than a look in the store.

A seed that the dive does not win is answered like any single game: the plain game replays it, and the store keeps it.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, groupby
from threading import Event
from typing import Generic, NamedTuple, TypeVar

from cardcapture.api.results import SeedDeal
from cardcapture.api.stream import Wins
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, ListedSeed
from cardcapture.game import KEYS, Rules, Shuffle, new_game, require_win
from cardcapture.game.packed import unpack_line
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order

Answer = TypeVar("Answer")

# Long enough that Python's overhead is small, and short enough that results flow and the threads finish together.
_BLOCK_SECONDS = 0.03
_LARGEST_BLOCK = 1024
_RAMP = 8  # a block holds at most one seed for every so many that came before it


class Deals(NamedTuple):
    """Some seeds under one rule set and shuffle. They are not dealt until a thread takes them."""

    seeds: Sequence[int]
    rules: Rules
    shuffle: Shuffle = KEYS


#: What a run is made of. A bad game is an error in that game's place, so that a caller can report it and go on.
Item = Deals | GameRecord | InputError


def item_of(listed: ListedSeed) -> Item:
    """A seed with a name is answered alone, so that its result can carry the name."""
    if listed.name is None:
        return Deals([listed.seed], listed.rules, listed.shuffle)
    return GameRecord(new_game(listed.seed, listed.rules, shuffle=listed.shuffle), name=listed.name)


@dataclass(slots=True)
class Batch(Generic[Answer]):
    """One run of games.

    `answer_alone` answers a single game, and should raise soon after its event is set. `dive_limits` is None if the
    question needs more than some win, such as the optimum or a grade. Every game is then answered alone.
    """

    answer_alone: Callable[[GameRecord, Event], Answer]
    dive_limits: Limits | None
    writes_line: bool = True
    _block_size: int = 1
    _stop: Event = field(default_factory=Event)

    def answers(self, items: Iterable[Item], jobs: int) -> Generator[Answer | Wins | InputError, None, None]:
        """The answers in the items' order. The items are read as they are needed."""
        if jobs == 1:
            yield from chain.from_iterable(map(self._answer, self._blocks(items)))
            return
        with closing(map_in_order(self._collect, self._blocks(items), jobs=jobs, stop=self._stop)) as finished:
            for answers, failure in finished:
                yield from answers
                if failure:
                    raise failure

    def _blocks(self, items: Iterable[Item]) -> Iterator[Item]:
        """Regroups the seeds into blocks: a long range is cut up, and single seeds in a row are joined."""
        for recipe, run in groupby(items, lambda item: item[1:] if isinstance(item, Deals) else None):
            if recipe is None:
                yield from run
            else:
                seeds = chain.from_iterable(item.seeds for item in run if isinstance(item, Deals))
                yield from (Deals(block, *recipe) for block in self._cut(seeds))

    def _cut(self, seeds: Iterator[int]) -> Iterator[list[int]]:
        """Blocks start small, and stay small if the seeds arrive slowly, so that no answer waits long for its block."""
        block, deadline = list[int](), time.monotonic() + _BLOCK_SECONDS
        try:
            for count, seed in enumerate(seeds):
                block.append(seed)
                if len(block) > min(count // _RAMP, self._block_size - 1) or time.monotonic() > deadline:
                    yield block
                    block, deadline = [], time.monotonic() + _BLOCK_SECONDS
        except Exception:  # a caller's own iterable has failed, and the seeds before that are still answered
            yield from filter(None, [block])
            raise
        yield from filter(None, [block])

    def _collect(self, item: Item) -> tuple[list[Answer | Wins | InputError], BaseException | None]:
        """A thread's task. A failure is returned and not raised, so that the answers before it can still be shown."""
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
    """Dives into a block. It gives `Wins` for each stretch of seeds that are won, and the bare seed for any other."""
    import numpy as np

    from cardcapture import search
    from cardcapture.packed_rules.judge import require_wins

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
