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
from typing import Any, Generic, NamedTuple, TypeVar

from cardcapture.api.stream import Wins
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, SeedDeal
from cardcapture.game import KEYS, Rules, Shuffle, new_game, require_win
from cardcapture.game.packed import unpack_line
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order

Answer = TypeVar("Answer")
Seed = TypeVar("Seed")

# Long enough that Python's overhead is small, and short enough that results flow and the threads finish together.
_BLOCK_SECONDS = 0.03
_LARGEST_BLOCK = 1024
_RAMP = 8  # a block holds at most one seed for every so many that came before it


class Deals(NamedTuple):
    """Some seeds under one rule set and shuffle. They are not dealt until a thread takes them."""

    seeds: Sequence[int]
    rules: Rules
    shuffle: Shuffle = KEYS
    names: Sequence[str | None] = ()  #: one for each seed, or none at all

    def at(self, index: int) -> SeedDeal:
        return SeedDeal(self.seeds[index], self.rules, self.shuffle, self.names[index] if self.names else None)


#: What a run is made of. A bad game is an error in that game's place, so that a caller can report it and go on.
Item = Deals | SeedDeal | GameRecord | InputError
Block = Deals | GameRecord | InputError


@dataclass(slots=True)
class Batch(Generic[Answer]):
    """One run of games.

    `answer_alone` answers a single game, and should raise soon after its event is set. `dive_limits` is None if the
    question needs more than some win, such as the optimum. Every game is then answered alone.

    With `grades`, wins get their difficulty. If a `difficulty` is wanted, the others are left with None.
    """

    answer_alone: Callable[[GameRecord, Event], Answer]
    dive_limits: Limits | None
    writes_line: bool = True
    grades: bool = False
    difficulty: str | None = None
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

    def _blocks(self, items: Iterable[Item]) -> Iterator[Block]:
        """Regroups the seeds into blocks: a long range is cut up, and single seeds in a row are joined."""
        runs: Iterator[tuple[Any, Iterator[Any]]] = groupby(items, _kind_of)
        for (kind, *recipe), run in runs:
            if kind is Deals:
                for block in self._cut(chain.from_iterable(each.seeds for each in run)):
                    yield Deals(block, *recipe)
            elif kind is SeedDeal:
                for deals in self._cut(run):
                    seeds, rules, shuffles, names = zip(*deals, strict=True)
                    yield Deals(seeds, rules[0], shuffles[0], names)
            else:
                yield from run

    def _cut(self, seeds: Iterator[Seed]) -> Iterator[list[Seed]]:
        """Blocks start small, and stay small if the seeds arrive slowly, so that no answer waits long for its block."""
        block, size, deadline = list[Seed](), 1, time.monotonic() + _BLOCK_SECONDS
        try:
            for count, seed in enumerate(seeds, start=1):
                block.append(seed)
                if len(block) >= size or time.monotonic() > deadline:
                    yield block
                    size = min(count // _RAMP + 1, self._block_size)
                    block, deadline = [], time.monotonic() + _BLOCK_SECONDS
        except Exception:  # a caller's own iterable has failed, and the seeds before that are still answered
            yield from filter(None, [block])
            raise
        yield from filter(None, [block])

    def _collect(self, item: Block) -> tuple[list[Answer | Wins | InputError], BaseException | None]:
        """A thread's task. A failure is returned and not raised, so that the answers before it can still be shown."""
        answers: list[Answer | Wins | InputError] = []
        try:
            answers.extend(self._answer(item))
        except BaseException as failure:
            return answers, failure
        return answers, None

    def _answer(self, item: Block) -> Iterator[Answer | Wins | InputError]:
        if not isinstance(item, Deals):
            yield item if isinstance(item, InputError) else self.answer_alone(item, self._stop)
            return
        began = time.perf_counter()
        limits = self.dive_limits
        for part in dive_into(item, limits, self.writes_line) if limits else map(item.at, range(len(item.seeds))):
            yield self._graded(part) if isinstance(part, Wins) else self.answer_alone(part(), self._stop)
        if self.dive_limits:
            fitting = len(item.seeds) * _BLOCK_SECONDS / (time.perf_counter() - began + 1e-9)
            self._block_size = max(1, min(int(fitting), _LARGEST_BLOCK))

    def _graded(self, wins: Wins) -> Wins:
        if self.grades:
            from cardcapture.no_peek.difficulty import grade_band, grade_seeds

            band = grade_band(self.difficulty, wins.rules, wins.shuffle) if self.difficulty else (0, 1)
            wins.difficulties[:] = grade_seeds(wins.seeds, wins.rules, wins.shuffle, band)
        return wins


def _kind_of(item: Item) -> tuple[object, ...]:
    return (type(item), item.rules, item.shuffle) if isinstance(item, tuple) else (None,)


def dive_into(deals: Deals, limits: Limits, writes_line: bool) -> Iterator[Wins | SeedDeal]:
    """Dives into a block. It gives `Wins` for each stretch of seeds that are won, and the bare deal for any other."""
    import numpy as np

    from cardcapture import search
    from cardcapture.packed_rules.judge import require_wins

    seeds, rules, shuffle = np.array(deals.seeds, np.int64), deals.rules, deals.shuffle
    dives = search.dive_seeds(seeds, rules, shuffle, limits, to_show=writes_line)
    for first in np.flatnonzero(dives.won)[:1].tolist():
        require_win(new_game(deals.seeds[first], rules, shuffle=shuffle), unpack_line(dives.lines[first].tobytes()))
    names, difficulties = np.full((2, len(seeds)), None)
    names[: len(deals.names)] = deals.names
    start = 0
    for end in [*np.flatnonzero(~dives.won).tolist(), len(seeds)]:
        if start < end:
            won = slice(start, end)
            actions = require_wins(seeds[won], rules, shuffle, dives.lines[won])
            columns = seeds[won], dives.nodes[won], actions, dives.lines[won], names[won], difficulties[won]
            yield Wins(rules, shuffle, *columns, writes_line)
        if end < len(seeds):
            yield deals.at(end)
        start = end + 1
