"""What a survey asks of each seed, and how its seeds are cut into chunks."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from cardcapture.errors import InputError
from cardcapture.game import KEYS, Game, Rules, Shuffle, new_game, require_seed
from cardcapture.version import solver_version

Chunk = range | tuple[int, ...]


class Aim(StrEnum):
    WINNABLE = "winnable"
    OPTIMAL = "optimal"
    FAIR = "fair"
    TEN_RULES = "ten-rules"
    CASUAL = "casual"
    BOT = "bot"


#: The built-in players, from the strongest to the weakest.
PLAYERS = ("foresight", "fair", "ten-rules", "casual")
DEFAULT_NODE_LIMIT = {Aim.WINNABLE: 100_000_000, Aim.OPTIMAL: 30_000_000}
# Bytes for each search. Node counts depend on the table's size, so it must not vary with the number of cores.
SEARCH_MEMORY = {Aim.WINNABLE: 64 * 2**20, Aim.OPTIMAL: 128 * 2**20}


@dataclass(frozen=True, slots=True)
class Study:
    """All that a survey's totals depend on, apart from its seeds. Only a search with foresight has the two limits."""

    aim: Aim
    rules: Rules
    shuffle: Shuffle = KEYS
    node_limit: int | None = None
    memory: int | None = None

    @property
    def chunk_size(self) -> int:
        """A chunk takes a fraction of a second, so that the cores finish together and a killed run loses little."""
        if self.aim in (Aim.OPTIMAL, Aim.BOT):
            return 1
        if self.aim is Aim.FAIR:
            return 100
        if self.aim in (Aim.TEN_RULES, Aim.CASUAL):
            return 2000
        if self.rules.jokers == "0":
            return 50
        return 1000 if self.rules.jokers == "1" else 10_000

    @property
    def player(self) -> str:
        if self.aim in (Aim.WINNABLE, Aim.OPTIMAL):
            return "foresight"
        return "custom" if self.aim is Aim.BOT else self.aim.value

    def deal(self, seed: int) -> Game:
        return new_game(seed, self.rules, shuffle=self.shuffle)

    def chunks(self, seeds: Iterable[int]) -> Iterator[Chunk]:
        """A range is checked at once, and any other seed when its turn comes."""
        if isinstance(seeds, range) and seeds:
            require_seed(seeds[0], self.shuffle)
            require_seed(seeds[-1], self.shuffle)
            if seeds.step == 1:
                return self._aligned(seeds)
        return self._batched(iter(seeds))

    def name(self, chunk: range) -> str:
        """The part of a chunk's key that is the same in every release."""
        shuffle = "" if self.shuffle == KEYS else f" {self.shuffle}"
        return f"{self.aim} {self.rules}{shuffle} {self.node_limit} {self.memory} {chunk[0]}..{chunk[-1]}"

    def key(self, chunk: range) -> str:
        """A chunk's key in the store."""
        return f"{solver_version()} {self.name(chunk)}"

    def _aligned(self, seeds: range) -> Iterator[Chunk]:
        """Cut at the multiples of the size, so that overlapping ranges share their chunks."""
        size = self.chunk_size
        for start in range(seeds.start - seeds.start % size, seeds.stop, size):
            yield range(max(start, seeds.start), min(start + size, seeds.stop))

    def _batched(self, seeds: Iterator[int]) -> Iterator[Chunk]:
        while batch := tuple(map(self._as_seed, islice(seeds, self.chunk_size))):
            span = range(batch[0], batch[0] + len(batch))
            yield span if batch == tuple(span) else batch

    def _as_seed(self, seed: int) -> int:
        """Accepts numpy's integers as well as Python's."""
        try:
            return require_seed(seed if isinstance(seed, int) else operator.index(seed), self.shuffle)
        except TypeError:
            raise InputError(f"{seed!r:.40} is not a seed: a survey takes whole numbers") from None
