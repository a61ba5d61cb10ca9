"""The answer of `check`, `solve` and `generate`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cardcapture.findings import Bound, Finding, Verdict
from cardcapture.formats import RESULT_FORMAT, GameRecord, line_to_json
from cardcapture.game import Game, Kind, Line, Rules, count_actions, join_lines
from cardcapture.odds import Difficulty, Odds


@dataclass(frozen=True, slots=True)
class Result:
    """What is known of one game.

    `line` is the whole winning line from the game's start, or None; the plain rules have replayed it. `optimal` and
    `lower_bound` hold among the lines that begin with what was already played. A hidden game has `odds`.
    """

    record: GameRecord = field(repr=False)
    verdict: Verdict
    line: Line | None = field(default=None, repr=False)
    optimal: bool = False
    lower_bound: Bound | None = None
    nodes: int = field(default=0, compare=False)
    odds: Odds | None = None
    difficulty: Difficulty | None = None
    fair: bool | None = None
    writes_line: bool = field(default=True, repr=False, compare=False)

    @property
    def game(self) -> Game:
        """The game at the start of `line`."""
        return self.record.start

    @property
    def seed(self) -> int | None:
        return self.game.seed

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def played(self) -> int:
        """How many rounds the input had already completed."""
        return sum(1 for round_ in self.record.played_line if round_.action)

    @property
    def rounds(self) -> int | None:
        return None if self.line is None else len(self.line)

    @property
    def retreats(self) -> int | None:
        return None if self.line is None else count_actions(self.line, Kind.RETREAT)

    @property
    def sacrifices(self) -> int | None:
        return None if self.line is None else count_actions(self.line, Kind.SACRIFICE)

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        data = {"format": RESULT_FORMAT, **self.record.keys(), "verdict": self.verdict.value, "played": self.played}
        if self.line is not None:
            data |= {"rounds": self.rounds, "retreats": self.retreats, "sacrifices": self.sacrifices}
        data["optimal"] = self.optimal
        if self.lower_bound:
            data["lower_bound"] = {"rounds": self.lower_bound.rounds, "retreats": self.lower_bound.retreats}
        data["nodes"] = self.nodes
        if self.odds:
            data |= self.odds.to_json()
        if self.difficulty:
            data["difficulty"] = self.difficulty.to_json()
        if self.fair is not None:
            data["fair"] = self.fair
        # Rounds already played are part of the game, so they are written even where no win follows them.
        before = self.record.played_line
        if self.line is not None and (self.writes_line or before):
            data["line"] = line_to_json(self.line)
        elif before:
            data["line"] = line_to_json(before)
        return data


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `result` is what had been found by then."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result


def result_of(record: GameRecord, finding: Finding) -> Result:
    """A finding about the position after the played rounds, counted from the game's start."""
    before = record.played_line
    line = None if finding.line is None else join_lines(before, finding.line)
    bound = finding.lower_bound
    if bound and before:
        completed = sum(1 for round_ in before if round_.action)
        bound = Bound(bound.rounds + completed, bound.retreats + count_actions(before, Kind.RETREAT))
    return Result(record, finding.verdict, line, finding.optimal, bound, finding.nodes)
