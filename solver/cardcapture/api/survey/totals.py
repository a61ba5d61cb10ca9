"""The totals of one chunk, and their sum."""

from __future__ import annotations

from bisect import insort
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

LISTED_SEEDS = 1000

Length = tuple[int, int, bool]  # rounds, retreats, and whether the line is proved optimal


@dataclass(slots=True)
class Totals:
    """Of one chunk. The lists are in the chunk's order; `not_won` includes `unknown`."""

    won: int = 0
    not_won: list[int] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)
    nodes: int = 0
    replayed: int = 0
    lengths: list[Length] = field(default_factory=list)

    def to_entry(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(self)}

    @staticmethod
    def from_entry(entry: dict[str, Any], games: int) -> Totals:
        """Raises `ValueError` unless the entry accounts for every game."""
        totals = Totals(
            int(entry["won"]),
            list(map(int, entry["not_won"])),
            list(map(int, entry["unknown"])),
            int(entry["nodes"]),
            int(entry["replayed"]),
            [(int(rounds), int(retreats), bool(proved)) for rounds, retreats, proved in entry["lengths"]],
        )
        if totals.won < 0 or totals.won + len(totals.not_won) != games or set(totals.unknown) - set(totals.not_won):
            raise ValueError("the totals do not add up")
        return totals


class FirstSeeds:
    """The first `LISTED_SEEDS` seeds of some kind, and the count of all, in whatever order the chunks finish."""

    def __init__(self) -> None:
        self.count = 0
        self._chunks: list[tuple[int, list[int]]] = []
        self._held = 0

    def add(self, place: int, seeds: list[int]) -> None:
        if not seeds:
            return
        self.count += len(seeds)
        self._held += len(seeds)
        insort(self._chunks, (place, seeds))
        while self._held - len(self._chunks[-1][1]) >= LISTED_SEEDS:
            self._held -= len(self._chunks.pop()[1])

    def listed(self) -> tuple[int, ...]:
        return tuple(seed for _, seeds in self._chunks for seed in seeds)[:LISTED_SEEDS]


class Ledger:
    """The sum so far. Its size does not grow with the number of chunks."""

    def __init__(self) -> None:
        self.won = self.nodes = self.replayed = self.reused = 0
        self.not_won = FirstSeeds()
        self.unknown = FirstSeeds()
        self.lengths: Counter[Length] = Counter()

    @property
    def games(self) -> int:
        return self.won + self.not_won.count

    def add(self, place: int, totals: Totals) -> None:
        self.won += totals.won
        self.nodes += totals.nodes
        self.replayed += totals.replayed
        self.not_won.add(place, totals.not_won)
        self.unknown.add(place, totals.unknown)
        self.lengths.update(totals.lengths)
