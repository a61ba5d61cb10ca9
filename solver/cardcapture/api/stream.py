"""The results of many games. Quick wins stay packed in blocks until a caller needs them one by one, or as text."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from cardcapture.api.results import PERFECT, Result, SeedDeal
from cardcapture.errors import InputError
from cardcapture.formats import Catalogue
from cardcapture.game import Rules, Shuffle
from cardcapture.game.packed import unpack_line
from cardcapture.result_types.verdicts import Verdict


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
