"""What is known of a game whose orders are all fixed."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from cardcapture.errors import MachineError
from cardcapture.game import Cards, Line, Outcome


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"
    CHANCE = "chance"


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
class BestTry:
    """The longest `line` found that gives up no suit, with one move more, and the `cause` at the table that it leaves.

    Like a winning line, it begins with the rounds already played.
    """

    line: Line
    cause: Cause


@dataclass(frozen=True, slots=True)
class Finding:
    """What is known of one position. The line and the bound count from that position, not from the game's start."""

    verdict: Verdict
    line: Line | None = None
    optimal: bool = False
    lower_bound: Bound | None = None
    nodes: int = 0


#: What is known of a game that is over.
FINISHED = {
    Outcome.WON: Finding(Verdict.WINNABLE, (), optimal=True, lower_bound=Bound(0, 0)),
    Outcome.LOST: Finding(Verdict.UNWINNABLE),
}


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search, with what had been found by then."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


class SearchFailedError(MachineError):
    """The machine failed a search, as by running out of memory. It has what had been found by then."""

    result: Any = None  #: the finding as a `Result`, if the search was for `check` or `solve`

    def __init__(self, message: str, finding: Finding) -> None:
        super().__init__(message, finding)  # both, so that a cluster's worker can pickle it
        self.message, self.finding = message, finding

    def __str__(self) -> str:
        return self.message
