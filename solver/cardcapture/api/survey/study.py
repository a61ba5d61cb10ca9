"""What a survey asks of each seed, and how its seeds are cut into chunks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, islice
from typing import Any, NamedTuple

from cardcapture.game import KEYS, Game, Rules, Shuffle, new_game
from cardcapture.version import solver_version


class Deal(NamedTuple):
    """A new game that no seed deals alone, such as one of an edition's under `listed`."""

    label: str
    game: Game


Chunk = range | tuple[int, ...] | tuple[Deal]


def label_of(deal: int | Deal) -> int | str:
    return deal.label if isinstance(deal, Deal) else deal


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

    def game(self, deal: int | Deal) -> Game:
        return deal.game if isinstance(deal, Deal) else new_game(deal, self.rules, shuffle=self.shuffle)

    def chunks(self, deals: Iterable[int | Deal]) -> Iterator[Chunk]:
        if isinstance(deals, range) and deals.step == 1:
            yield from self._aligned(deals)
            return
        for kind, run in groupby(deals, type):
            size = 1 if kind is Deal else self.chunk_size
            yield from map(_as_chunk, _batches(run, size))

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


def _batches(deals: Iterator[int | Deal], size: int) -> Iterator[tuple[Any, ...]]:
    while batch := tuple(islice(deals, size)):
        yield batch


def _as_chunk(batch: tuple[Any, ...]) -> Chunk:
    """Consecutive seeds become a range, which can be stored."""
    span = range(0) if isinstance(batch[0], Deal) else range(batch[0], batch[0] + len(batch))
    return span if batch == tuple(span) else batch
