"""The results of many games. Quick wins stay packed in blocks until a caller needs them one by one, or as text."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from cardcapture.api.results import PERFECT, Result
from cardcapture.errors import InputError
from cardcapture.formats import Catalogue, SeedDeal
from cardcapture.formats.writing.printable import printable
from cardcapture.game import Rules, Shuffle
from cardcapture.game.packed import unpack_line
from cardcapture.result_types.verdicts import Verdict

_ARRAYS = ("seeds", "nodes", "actions", "lines", "names", "difficulties")
_NAME = "<name>"


@dataclass(frozen=True, slots=True)
class Wins:
    """Seeds that the dive won, as numpy arrays with a row for each seed. The lines are replayed, and still packed."""

    rules: Rules
    shuffle: Shuffle
    seeds: Any
    nodes: Any
    actions: Any  #: how many captures, retreats and sacrifices
    lines: Any
    names: Any  #: None for a seed that has none
    difficulties: Any  #: likewise
    writes_line: bool

    def __len__(self) -> int:
        return len(self.seeds)

    def __getitem__(self, rows: slice | Sequence[int]) -> Wins:
        return replace(self, **{name: getattr(self, name)[rows] for name in _ARRAYS})

    def __iter__(self) -> Iterator[Result]:
        columns = self._columns()
        rows = (columns["seed"], columns["nodes"], columns["optimal"], self.lines, self.names, self.difficulties)
        for seed, nodes, optimal, packed, name, difficulty in zip(*rows, strict=True):
            record: Any = SeedDeal(seed, self.rules, self.shuffle, name)
            line: Any = partial(unpack_line, packed.tobytes())
            yield Result(
                record,
                Verdict.WINNABLE,
                line,
                optimal,
                PERFECT,
                nodes,
                difficulty=difficulty,
                writes_line=self.writes_line,
            )

    def written(self, writer: Catalogue | Prose) -> str:
        """The writer's text for all these results. For speed, one result is written as a template for the others."""
        if not isinstance(writer, Catalogue) and (self.writes_line or self.difficulties[0]):
            return "".join(map(writer.text, self))
        texts, end = [], 0
        for _, run in groupby(self.names.tolist(), bool):  # a seed with no name needs another template
            start, end = end, end + len(list(run))
            texts.append(self[start:end]._from_template(writer))
        return "".join(texts)

    def _from_template(self, writer: Catalogue | Prose) -> str:
        first, columns, names = self[:1], self._columns(), self.names.tolist()
        (sample,) = replace(first, names=[names[0] and _NAME], writes_line=False)
        if not isinstance(writer, Catalogue):
            text = writer.texts(sample, columns["seed"])
            return text.replace("%", "%%").replace(_NAME, "%s") % tuple(map(printable, names)) if names[0] else text
        columns["optimal"] = ["true" if optimal else "false" for optimal in columns["optimal"]]
        shared = sample.to_json() | {key: f"<{key}>" for key in [*columns, *["line"] * self.writes_line]}
        if names[0]:
            columns["name"] = names
        if sample.difficulty:
            shared["difficulty"] = {"grade": "<grade>", "score": "<score>"}
            columns["grade"] = [each.grade.value for each in self.difficulties]
            columns["score"] = [each.score for each in self.difficulties]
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
