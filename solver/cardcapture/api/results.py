"""The answers of `check`, `solve` and `generate`: one result, a block of packed wins, and a stream of both."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol

from cardcapture.answers.odds import Difficulty, Odds
from cardcapture.answers.verdicts import BestTry, Bound, Cause, Finding, Verdict
from cardcapture.errors import InputError
from cardcapture.formats import RESULT_FORMAT, Catalogue, GameRecord, line_to_json
from cardcapture.game import ENEMIES, Game, Line, Phase, Rules, Shuffle, counts_of, join_lines, new_game
from cardcapture.game.packed import unpack_line

PERFECT = Bound(len(ENEMIES), 0)


class SeedDeal(NamedTuple):
    """A seed that has not been dealt yet. Calling it deals the game: see `_Deferred`."""

    seed: int
    rules: Rules
    shuffle: Shuffle

    def __call__(self) -> GameRecord:
        return GameRecord(new_game(self.seed, self.rules, shuffle=self.shuffle))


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


@dataclass(frozen=True)
class Result:
    """What is known of one game.

    `line` is the whole winning line from the game's start, or None; it has been replayed. `optimal` and `lower_bound`
    hold among the lines that begin with what was already played. A hidden game has `odds`, and a lost one a `cause`.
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
    cause: Cause | None = None
    best_try: BestTry | None = field(default=None, repr=False)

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
    def _deal(self) -> Game | SeedDeal:
        """Whatever holds the seed and the rules, so that reading them does not deal the game."""
        given = vars(self)["record"]
        return given if isinstance(given, SeedDeal) else self.game

    @property
    def name(self) -> str | None:
        return self.record.name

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


@dataclass(frozen=True, slots=True)
class Wins:
    """Seeds that the dive won, as numpy arrays with a row for each seed. The lines are replayed, and still packed."""

    rules: Rules
    shuffle: Shuffle
    seeds: Any
    nodes: Any
    actions: Any  #: how many captures, retreats and sacrifices
    lines: Any
    writes_line: bool

    def __len__(self) -> int:
        return len(self.seeds)

    def first(self, count: int) -> Wins:
        return replace(self, **{name: getattr(self, name)[:count] for name in ("seeds", "nodes", "actions", "lines")})

    def __iter__(self) -> Iterator[Result]:
        columns = self._columns()
        rows = zip(columns["seed"], columns["nodes"], columns["optimal"], self.lines, strict=True)
        for seed, nodes, optimal, packed in rows:
            record: Any = SeedDeal(seed, self.rules, self.shuffle)
            line: Any = partial(unpack_line, packed.tobytes())
            yield Result(record, Verdict.WINNABLE, line, optimal, PERFECT, nodes, writes_line=self.writes_line)

    def written(self, writer: Catalogue | Prose) -> str:
        """The writer's text for all these results. For speed, one result is written as a template for the others."""
        sample, columns = next(iter(self.first(1))), self._columns()
        if not isinstance(writer, Catalogue):
            return "".join(map(writer.text, self)) if self.writes_line else writer.texts(sample, columns["seed"])
        columns["optimal"] = ["true" if optimal else "false" for optimal in columns["optimal"]]
        shared = replace(sample, writes_line=False).to_json()
        shared |= {key: f"<{key}>" for key in [*columns, *["line"] * self.writes_line]}
        return writer.entries(shared, columns, self.lines if self.writes_line else None)

    def _columns(self) -> dict[str, list[Any]]:
        captures, retreats, sacrifices = self.actions.T
        columns = {"seed": self.seeds, "nodes": self.nodes, "retreats": retreats, "sacrifices": sacrifices}
        columns |= {"rounds": captures + retreats + sacrifices, "optimal": retreats + sacrifices == 0}
        return {key: values.tolist() for key, values in columns.items()}


class Prose(Protocol):
    """A writer of results as sentences, such as the command line has."""

    def text(self, result: Result) -> str: ...

    def texts(self, sample: Result, seeds: list[int]) -> str:
        """The sample's text once for each seed. Wins that are shown without their lines differ in nothing else."""


class Written(NamedTuple):
    """The text of one or more consecutive results that have the same verdict."""

    text: str
    verdict: Verdict
    games: int = 1


def written(result: Result, writer: Catalogue | Prose) -> Written:
    text = writer.entry(result.to_json()) if isinstance(writer, Catalogue) else writer.text(result)
    return Written(text, result.verdict)


Part = Result | Wins | InputError


class Results(Generator[Result, None, None]):
    """A generator of results. Inside, wins come in blocks, which are unpacked only if the caller iterates."""

    def __init__(self, parts: Generator[Part, None, None]) -> None:
        self._parts = parts
        self._results = _one_by_one(parts)

    def written(self, writer: Catalogue | Prose) -> Generator[Written | InputError, None, None]:
        """The results as text. The commands use this and do not iterate, since a whole block is written much faster."""
        with closing(self._parts):
            for part in self._parts:
                if isinstance(part, Wins):
                    yield Written(part.written(writer), Verdict.WINNABLE, len(part))
                else:
                    yield part if isinstance(part, InputError) else written(part, writer)

    def send(self, value: None, /) -> Result:
        return self._results.send(value)

    def throw(self, *failure: Any) -> Result:
        return self._results.throw(*failure)


def _one_by_one(parts: Generator[Part, None, None]) -> Generator[Result, None, None]:
    with closing(parts):
        for part in parts:
            if isinstance(part, InputError):
                raise part
            yield from part if isinstance(part, Wins) else (part,)
