"""The result of one game, as `check`, `solve` and `generate` give it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cardcapture.formats import RESULT_FORMAT, GameRecord, SeedDeal, line_to_json
from cardcapture.game import ENEMIES, Game, Line, Phase, Rules, counts_of, join_lines
from cardcapture.result_types.odds import Difficulty, Odds
from cardcapture.result_types.verdicts import BestTry, Bound, Cause, Finding, Verdict

PERFECT = Bound(len(ENEMIES), 0)


class _Deferred:
    """A field that may be given as a function, which is called when the field is first read.

    To deal a seed and unpack its line takes several times as long as to win it, and most callers need neither.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __set__(self, instance: object, value: object) -> None:
        vars(instance)[self._name] = value

    def __get__(self, instance: object, owner: type) -> object:
        if instance is None:
            return self
        if callable(value := vars(instance)[self._name]):
            value = vars(instance)[self._name] = value()
        return value


@dataclass(frozen=True, repr=False)
class Result:
    """What is known of one game.

    `line` is the whole winning line from the game's start, or None; it has been replayed. `optimal` and `lower_bound`
    hold among the lines that begin with what was already played. A hidden game has `odds`, and a lost one a `cause`.
    """

    record: GameRecord
    verdict: Verdict
    line: Line | None = None
    optimal: bool = False
    lower_bound: Bound | None = None
    nodes: int = field(default=0, compare=False)
    odds: Odds | None = None
    difficulty: Difficulty | None = None
    fair: bool | None = None
    writes_line: bool = field(default=True, compare=False)
    cause: Cause | None = None
    best_try: BestTry | None = None
    seeks_optimum: bool = field(default=False, compare=False)  #: it answers `solve`

    @property
    def game(self) -> Game:
        """The game at the start of `line`."""
        return self.record.start

    @property
    def seed(self) -> int | None:
        return self._deal.seed

    @property
    def rules(self) -> Rules:
        return self._deal.rules

    @property
    def name(self) -> str | None:
        return self.source.name

    @property
    def source(self) -> GameRecord | SeedDeal:
        """The `record`, or its seed if that has not been dealt yet. Reading this does not deal it."""
        source: GameRecord | SeedDeal = vars(self)["record"]
        return source

    @property
    def _deal(self) -> Game | SeedDeal:
        return self.source if isinstance(self.source, SeedDeal) else self.game

    @property
    def played(self) -> int:
        """How many rounds the input had already completed."""
        return counts_of(self.record.played_line).rounds

    @cached_property
    def rounds(self) -> int | None:
        return None if self.line is None else len(self.line)

    @cached_property
    def retreats(self) -> int | None:
        return None if self.line is None else counts_of(self.line).retreats

    @cached_property
    def sacrifices(self) -> int | None:
        return None if self.line is None else counts_of(self.line).sacrifices

    def __str__(self) -> str:
        """The command's text. The rounds are shown where `to_json` has them."""
        from cardcapture.api.text.result import full_text
        from cardcapture.api.text.style import PRINTED

        return full_text(self, PRINTED)

    def __repr__(self) -> str:
        from cardcapture.api.text.result import result_repr

        return result_repr(self)

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        data = {"format": RESULT_FORMAT, **self.record.keys(), "verdict": self.verdict.value, "played": self.played}
        if (table := self.record.current().view()).hand:
            data["played_discard"] = table.phase is Phase.CAPTURE
        if self.rounds is not None:
            data |= {"rounds": self.rounds, "retreats": self.retreats, "sacrifices": self.sacrifices}
        data["optimal"] = self.optimal
        if self.lower_bound:
            data["lower_bound"] = {"rounds": self.lower_bound.rounds, "retreats": self.lower_bound.retreats}
        data["nodes"] = self.nodes
        if self.cause:
            data["cause"] = self.cause.to_json()
        if tried := self.best_try:
            data["best_try"] = {"line": line_to_json(tried.line, self.game), "cause": tried.cause.to_json()}
        if self.odds:
            data |= self.odds.to_json()
        if self.difficulty:
            data["difficulty"] = self.difficulty.to_json()
        if self.fair is not None:
            data["fair"] = self.fair
        # Rounds already played are part of the game, so they are written even where no win follows them.
        before = self.record.played_line
        if (self.writes_line or before) and self.line is not None:
            data["line"] = line_to_json(self.line, self.game)
        elif before:
            data["line"] = line_to_json(before, self.game)
        return data


for _name in ("record", "line"):
    setattr(Result, _name, _Deferred(_name))


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a search. `result` is what had been found by then."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result


def result_of(record: GameRecord, finding: Finding) -> Result:
    """A finding counts from the position after the played rounds. This makes it count from the game's start."""
    before = record.played_line
    line = None if finding.line is None else join_lines(before, finding.line)
    bound = finding.lower_bound
    if bound and before:
        played = counts_of(before)
        bound = Bound(bound.rounds + played.rounds, bound.retreats + played.retreats)
    return Result(record, finding.verdict, line, finding.optimal, bound, finding.nodes)
