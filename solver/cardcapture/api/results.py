"""The answers of `check`, `solve` and `generate`: one result, a block of packed wins, and a stream of both."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardcapture.answers.odds import Difficulty, Odds
from cardcapture.answers.verdicts import BestTry, Bound, Cause, Finding, Verdict
from cardcapture.errors import InputError
from cardcapture.formats import RESULT_FORMAT, Catalogue, GameRecord, line_to_json
from cardcapture.game import ENEMIES, Game, Kind, Line, Phase, Rules, count_actions, join_lines, new_game
from cardcapture.game.packed import END, unpack_line

PERFECT = Bound(len(ENEMIES), 0)


@dataclass(frozen=True)
class Result:
    """What is known of one game.

    `line` is the whole winning line from the game's start, or None; it has been replayed. `optimal` and `lower_bound`
    hold among the lines that begin with what was already played. A hidden game has `odds`, and a lost one a `cause`.
    """

    record: GameRecord = field(repr=False)
    verdict: Verdict
    line: Line | None = field(default_factory=lambda: None, repr=False)  # a plain default would hide `__getattr__`
    optimal: bool = False
    lower_bound: Bound | None = None
    nodes: int = field(default=0, compare=False)
    odds: Odds | None = None
    difficulty: Difficulty | None = None
    fair: bool | None = None
    writes_line: bool = field(default=True, repr=False, compare=False)
    cause: Cause | None = None
    best_try: BestTry | None = field(default=None, repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """A result out of `Wins` has its seed dealt and its line unpacked only when they are asked for."""
            if name == "record":
                self.__dict__[name] = GameRecord(new_game(self.seed, self.rules))
            elif name == "line":
                self.__dict__[name] = unpack_line(self.__dict__["_packed_line"])
            return object.__getattribute__(self, name)

    @property
    def game(self) -> Game:
        """The game at the start of `line`."""
        return self.record.start

    @cached_property
    def seed(self) -> int | None:
        return self.game.seed

    @cached_property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def name(self) -> str | None:
        return self.record.name

    @property
    def played(self) -> int:
        """How many rounds the input had already completed."""
        return sum(1 for round_ in self.record.played_line if round_.action)

    @cached_property
    def rounds(self) -> int | None:
        return None if self.line is None else len(self.line)

    @cached_property
    def retreats(self) -> int | None:
        return None if self.line is None else count_actions(self.line, Kind.RETREAT)

    @cached_property
    def sacrifices(self) -> int | None:
        return None if self.line is None else count_actions(self.line, Kind.SACRIFICE)

    def written(self, catalogue: Catalogue) -> str:
        return catalogue.entry(self.to_json())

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


@dataclass(frozen=True, slots=True)
class Wins:
    """The first wins of some seeds under the `keys` shuffle, judged and still packed. The arrays have a row a seed."""

    rules: Rules
    seeds: Any
    nodes: Any
    actions: Any  #: how many captures, retreats and sacrifices
    lines: Any
    writes_line: bool

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, rows: slice) -> Wins:
        arrays = {name: getattr(self, name)[rows] for name in ("seeds", "nodes", "actions", "lines")}
        return replace(self, **arrays)

    def __iter__(self) -> Iterator[Result]:
        shared = {"verdict": Verdict.WINNABLE, "rules": self.rules, "lower_bound": PERFECT}
        shared["writes_line"] = self.writes_line
        columns = self._columns() | {"_packed_line": self.packed_lines()}
        for row in zip(*columns.values(), strict=True):
            result = object.__new__(Result)
            result.__dict__.update(zip(columns, row, strict=True), **shared)
            yield result

    def packed_lines(self) -> list[bytes]:
        return [line.tobytes().partition(bytes([END]))[0] for line in self.lines]

    def written(self, catalogue: Catalogue) -> str:
        """What `catalogue.entry` gives for each result's JSON."""
        columns = self._columns()
        columns["optimal"] = ["true" if optimal else "false" for optimal in columns["optimal"]]
        shared = replace(next(iter(self[:1])), writes_line=False).to_json()
        shared |= {key: f"<{key}>" for key in [*columns, *["line"] * self.writes_line]}
        return catalogue.entries(shared, columns, self.lines if self.writes_line else None)

    def _columns(self) -> dict[str, list[Any]]:
        captures, retreats, sacrifices = self.actions.T
        columns = {"seed": self.seeds, "nodes": self.nodes, "retreats": retreats, "sacrifices": sacrifices}
        columns |= {"rounds": captures + retreats + sacrifices, "optimal": retreats + sacrifices == 0}
        return {key: values.tolist() for key, values in columns.items()}


#: A bad game keeps its place among the answers, so that a caller may go on past it.
Part = Result | Wins | InputError


class Results(Generator[Result, None, None]):
    """A generator of results. The commands read its `parts` instead, to print wins from their packed form."""

    def __init__(self, parts: Generator[Part, None, None]) -> None:
        self.parts = parts
        self._results = _one_by_one(parts)

    def send(self, value: None, /) -> Result:
        return self._results.send(value)

    def throw(self, *failure: Any) -> Result:
        return self._results.throw(*failure)


def _one_by_one(parts: Generator[Part, None, None]) -> Generator[Result, None, None]:
    try:
        for part in parts:
            if isinstance(part, InputError):
                raise part
            yield from part if isinstance(part, Wins) else (part,)
    finally:
        parts.close()
