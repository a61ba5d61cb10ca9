"""What a survey asks of each seed, and how its seeds are cut into chunks."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from cardcapture.errors import InputError
from cardcapture.game import Rules, require_seed
from cardcapture.version import solver_version

Seeds = range | tuple[int, ...]


class Question(StrEnum):
    WINNABLE = "winnable"
    OPTIMAL = "optimal"
    FAIR = "fair"
    BOT = "bot"


# A chunk is a fraction of a second's work, so that the cores finish together and little is lost to a kill.
# One optimal line can take longer than that.
CHUNK_SIZE = {Question.WINNABLE: 10_000, Question.FAIR: 100, Question.OPTIMAL: 1, Question.BOT: 1}
DEFAULT_NODE_LIMIT = {Question.WINNABLE: 100_000_000, Question.OPTIMAL: 30_000_000}
# For each search. Node counts depend on it, so it must not vary with the number of cores.
SEARCH_MEMORY = {Question.WINNABLE: 64 * 2**20, Question.OPTIMAL: 128 * 2**20}


class Chunk(NamedTuple):
    """`place` is its place among the survey's chunks."""

    place: int
    seeds: Seeds


@dataclass(frozen=True, slots=True)
class Study:
    """Everything but the seeds that a survey's totals depend on. A player has no limits."""

    question: Question
    rules: Rules
    node_limit: int | None = None
    memory: int | None = None

    def chunks(self, seeds: Iterable[int]) -> Iterator[Chunk]:
        size = CHUNK_SIZE[self.question]
        pieces = _aligned(seeds, size) if isinstance(seeds, range) and seeds.step == 1 else _batched(iter(seeds), size)
        return (Chunk(place, piece) for place, piece in enumerate(pieces))

    def key(self, seeds: Seeds) -> str | None:
        """A chunk's name in the store. Scattered seeds have none."""
        if not isinstance(seeds, range):
            return None
        asked = f"{self.question} {self.rules} {self.node_limit} {self.memory}"
        return f"{solver_version()} {asked} {seeds[0]}..{seeds[-1]}"


def _aligned(seeds: range, size: int) -> Iterator[Seeds]:
    """Cut at the multiples of `size`, so that overlapping ranges share their chunks."""
    for start in range(seeds.start - seeds.start % size, seeds.stop, size):
        yield range(max(start, seeds.start), min(start + size, seeds.stop))


def _batched(seeds: Iterator[int], size: int) -> Iterator[Seeds]:
    while batch := tuple(map(_as_seed, islice(seeds, size))):
        span = range(batch[0], batch[0] + len(batch))
        yield span if batch == tuple(span) else batch


def _as_seed(seed: int) -> int:
    """numpy's integers count too."""
    try:
        return require_seed(seed if isinstance(seed, int) else operator.index(seed))
    except TypeError:
        raise InputError(f"{seed!r:.40} is not a seed: a survey takes whole numbers") from None
