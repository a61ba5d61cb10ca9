"""What is known of a game whose orders are hidden."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal

from cardcapture.game import Move
from cardcapture.result_types.verdicts import Verdict

DEFAULT_SAMPLES = 400
Z_95 = 1.959963984540054
#: Chances closer than this are as good as each other.
LEAST_GAIN = 0.001
#: A choice that costs less is within the error of the estimates.
LEAST_MISTAKE = 0.01


def wilson(won: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval for the chance of a win. With no games it is the whole scale."""
    if games == 0:
        return 0.0, 1.0
    spread = Z_95**2
    centre = (won + spread / 2) / (games + spread)
    reach = Z_95 * math.sqrt(won * (games - won) / games + spread / 4) / (games + spread)
    return (0.0 if won == 0 else centre - reach), (1.0 if won == games else centre + reach)


@dataclass(frozen=True, slots=True)
class Foresight:
    """Sampled orders, each solved with every card known. Its share of wins is an upper bound on real play."""

    won: int
    lost: int
    unknown: int

    @property
    def samples(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def low(self) -> float:
        """Counts the unknown samples as lost."""
        return wilson(self.won, self.samples)[0]

    @property
    def high(self) -> float:
        """Counts the unknown samples as won."""
        return wilson(self.won + self.unknown, self.samples)[1]

    def to_json(self) -> dict[str, Any]:
        return {"won": self.won, "lost": self.lost, "unknown": self.unknown, "low": self.low, "high": self.high}


@dataclass(frozen=True, slots=True)
class NoPeek:
    """The no-peek player's results on sampled orders. Perfect play does at least as well."""

    won: int
    played: int

    @property
    def low(self) -> float:
        return wilson(self.won, self.played)[0]

    @property
    def high(self) -> float:
        return wilson(self.won, self.played)[1]

    def to_json(self) -> dict[str, Any]:
        return {"won": self.won, "played": self.played, "low": self.low, "high": self.high}


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances at one table. `exact` is that of perfect play without peeking; it is 0 or 1 only when proved."""

    foresight: Foresight
    no_peek: NoPeek
    exact: float | None = None
    nodes: int = 0

    @property
    def verdict(self) -> Verdict:
        if self.exact == 1:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.exact == 0 else Verdict.CHANCE

    def to_json(self) -> dict[str, Any]:
        """The keys that a result of `check` gains on a hidden game."""
        exact = {} if self.exact is None else {"exact": self.exact}
        return {"foresight": self.foresight.to_json(), "no_peek": self.no_peek.to_json(), **exact}


class Standing(StrEnum):
    """How a choice compares with the best."""

    GOOD = "good"
    WEAKER = "weaker"
    RISKY = "risky"
    LOSES = "loses"

    @classmethod
    def of(cls, chance: float, cost: float) -> Standing:
        if chance == 0:
            return cls.LOSES
        return cls.GOOD if cost < LEAST_GAIN else cls.WEAKER if cost < LEAST_MISTAKE else cls.RISKY


@dataclass(frozen=True, slots=True)
class Choice:
    """A move and the chance of winning after it: that of perfect play if `exact`, else an estimate, never 0 or 1."""

    move: Move
    chance: float
    exact: bool
    reason: str | None = None  #: a few words, if the move is proved to win or to lose
    capture_chance: float | None = None  #: of a discard: that the new hand can capture an enemy now in the row
    winnable: bool | None = None  #: with every order known, if that was asked and the limits let it be decided
    cost: float = 0.0  #: how far its chance is below the best

    @property
    def standing(self) -> Standing:
        return Standing.of(self.chance, self.cost)


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Difficulty:
    """`score` is how often and how early a panel of fallible players loses: 0 is easiest, 1 hardest.

    A deal that is proved unwinnable has that verdict as its `grade`.
    """

    grade: Grade | Literal[Verdict.UNWINNABLE]
    score: float

    def to_json(self) -> dict[str, Any]:
        return {"grade": self.grade.value, "score": self.score}
