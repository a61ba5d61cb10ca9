"""What a search is given and what it returns. Importing this costs no numba."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cardcapture.errors import InputError
from cardcapture.game import Cards, Line

DEFAULT_MEMORY = 512 * 2**20
MIN_MEMORY = 2**20


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
    CHANCE = "chance"


@dataclass(frozen=True, slots=True)
class Limits:
    """What one game's search may spend. None is no limit. `memory` is in bytes, for all its threads together."""

    seconds: float | None = None
    nodes: int | None = None
    memory: int = DEFAULT_MEMORY

    def __post_init__(self) -> None:
        if self.seconds is not None and (math.isnan(self.seconds) or self.seconds <= 0):
            raise InputError(f"the time limit must be above 0 seconds, not {self.seconds}")
        if self.nodes is not None and self.nodes < 1:
            raise InputError(f"the node limit must be at least 1, not {self.nodes}")
        if self.memory < MIN_MEMORY:
            raise InputError(f"the memory limit must be at least 1 MiB, not {self.memory} bytes")


@dataclass(frozen=True, slots=True, order=True)
class Bound:
    """No win is shorter than `rounds`, and none of that length has fewer than `retreats`."""

    rounds: int
    retreats: int


class CauseKind(StrEnum):
    FACE_LOST = "face-lost"
    NO_ACTION = "no-action"
    SUIT = "suit"
    SEARCH = "search"


@dataclass(frozen=True, slots=True)
class Cause:
    """Why a game cannot be won. `text` is a sentence that a player can check against `cards`."""

    kind: CauseKind
    cards: Cards
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind.value, "cards": list(map(str, self.cards)), "text": self.text}


@dataclass(frozen=True, slots=True)
class Finding:
    """What is known of one position. The line and the bound count from that position, not from the game's start."""

    verdict: Verdict
    line: Line | None = None
    optimal: bool = False
    lower_bound: Bound | None = None
    nodes: int = 0


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search, with what had been found by then."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding
