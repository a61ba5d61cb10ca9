"""What a survey returns, and the totals of each chunk that add up to it."""

from __future__ import annotations

import base64
import struct
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from cardcapture.api.survey.study import Aim, Chunk, Study
from cardcapture.formats import RESULT_FORMAT
from cardcapture.game import KEYS, Rules, Shuffle
from cardcapture.result_types.odds import wilson
from cardcapture.version import __version__

LISTED_SEEDS = 1000
OUTCOMES = ("unknown", "won", "lost")
#: A stored row: the place of its outcome in `OUTCOMES`, rounds, retreats, sacrifices and nodes.
PACKED_ROW = struct.Struct("<4Bq")

Length = tuple[int, int, bool]  # rounds, retreats, and whether the line is proved optimal


class SurveyRow(NamedTuple):
    """One seed's `outcome`: ``"won"``, ``"lost"`` or ``"unknown"``. The counts are the winning line's, or None."""

    seed: int | None  #: None for a game that no seed deals alone
    outcome: str
    rounds: int | None
    retreats: int | None
    sacrifices: int | None
    nodes: int


@dataclass(frozen=True, slots=True)
class LengthCount:
    """How many seeds' best lines have this length: `proved` optimal, or `unproved` and so perhaps not the shortest."""

    rounds: int
    retreats: int
    proved: int
    unproved: int


@dataclass(frozen=True, slots=True)
class Survey:
    """Totals over many seeds.

    `low` and `high` are a 95% Wilson interval for the share won; unknown seeds count as lost for `low` and as won for
    `high`. `not_won` and `unknown_seeds` list the first 1,000 of their kind. If the survey `has_deals` that no seed
    deals alone, those are listed by name, or else by their place. `replayed` counts the wins that the plain rules
    replayed, `judged` those that they or the compiled rules did, and `reused` the games whose totals came from the
    store. `memory` is in bytes, for each search.
    """

    games: int
    won: int
    lost: int
    unknown: int
    low: float
    high: float
    nodes: int
    replayed: int
    not_won: tuple[int | str, ...]
    unknown_seeds: tuple[int | str, ...]
    lengths: tuple[LengthCount, ...] | None
    rules: Rules
    player: str
    node_limit: int | None
    memory: int | None
    version: str
    reused: int = field(compare=False)
    judged: int = 0
    shuffle: Shuffle = KEYS
    has_deals: bool = False

    def __str__(self) -> str:
        from cardcapture.api.text.style import PRINTED
        from cardcapture.api.text.survey import survey_text

        return survey_text(self, PRINTED)

    def __repr__(self) -> str:
        return f"<Survey, {self.rules} rules, {self.player}: won {self.won:,} of {self.games:,}>"

    def to_json(self) -> dict[str, Any]:
        """The command's JSON. It lacks `reused`, so that a resumed survey gives the same JSON as a fresh one."""
        counts = ("games", "won", "lost", "unknown", "low", "high", "nodes", "replayed", "judged")
        return {
            "format": RESULT_FORMAT,
            **{name: getattr(self, name) for name in counts},
            "not_won": list(self.not_won),
            "unknown_seeds": list(self.unknown_seeds),
            **({} if self.lengths is None else {"lengths": list(map(asdict, self.lengths))}),
            "rules": str(self.rules),
            **({} if self.shuffle == KEYS else {"shuffle": str(self.shuffle)}),
            "player": self.player,
            "limits": {"nodes": self.node_limit, "memory": self.memory},
            "version": self.version,
        }


@dataclass(frozen=True, slots=True)
class Totals:
    """One chunk's totals. The seeds are listed in the chunk's order, and `not_won` includes those that are `unknown`.

    `rows` has a `PACKED_ROW` for each seed, or is empty if the caller did not ask for rows.
    """

    won: int = 0
    not_won: list[int | str] = field(default_factory=list)
    unknown: list[int | str] = field(default_factory=list)
    nodes: int = 0
    replayed: int = 0
    judged: int = 0
    lengths: list[Length] = field(default_factory=list)
    rows: bytes = b""
    is_reused: bool = False

    def to_fields(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("won", "not_won", "unknown", "nodes", "replayed", "judged")}
        rows = {"rows": base64.b64encode(zlib.compress(self.rows, 1)).decode()} if self.rows else {}
        return {**fields, "lengths": self.lengths, **rows}

    @staticmethod
    def of_fields(fields: dict[str, Any], games: int) -> Totals:
        """Raises `ValueError` unless the fields account for every game."""
        try:
            rows = zlib.decompress(base64.b64decode(fields["rows"])) if "rows" in fields else b""
        except zlib.error:
            raise ValueError("the rows cannot be read") from None
        totals = Totals(
            int(fields["won"]),
            list(map(int, fields["not_won"])),
            list(map(int, fields["unknown"])),
            int(fields["nodes"]),
            int(fields["replayed"]),
            int(fields["judged"]),
            [(int(rounds), int(retreats), bool(proved)) for rounds, retreats, proved in fields["lengths"]],
            rows,
            is_reused=True,
        )
        if totals.won < 0 or totals.won + len(totals.not_won) != games or set(totals.unknown) - set(totals.not_won):
            raise ValueError("the totals do not add up")
        if rows and (len(rows) != games * PACKED_ROW.size or max(rows[:: PACKED_ROW.size]) >= len(OUTCOMES)):
            raise ValueError("the rows are not one for each game")
        return totals

    def unpack_rows(self, chunk: Chunk) -> Iterator[SurveyRow]:
        packed = PACKED_ROW.iter_unpack(self.rows)
        for deal, (code, rounds, retreats, sacrifices, nodes) in zip(chunk, packed, strict=True):
            seed = deal if isinstance(deal, int) else None
            if (outcome := OUTCOMES[code]) == "won":
                yield SurveyRow(seed, outcome, rounds, retreats, sacrifices, nodes)
            else:
                yield SurveyRow(seed, outcome, None, None, None, nodes)


class RunningTotals:
    """The sum of the chunks so far, which must be added in order. Its memory does not grow with their number."""

    def __init__(self) -> None:
        self.games = self.reused = 0
        self.has_deals = False
        self._won = self._unknown = self._nodes = self._replayed = self._judged = 0
        self._first_not_won: list[int | str] = []
        self._first_unknown: list[int | str] = []
        self._lengths: Counter[Length] = Counter()

    def add(self, totals: Totals) -> None:
        games = totals.won + len(totals.not_won)
        self.games += games
        self.reused += games if totals.is_reused else 0
        self._won += totals.won
        self._unknown += len(totals.unknown)
        self._nodes += totals.nodes
        self._replayed += totals.replayed
        self._judged += totals.judged
        self._first_not_won += totals.not_won[: LISTED_SEEDS - len(self._first_not_won)]
        self._first_unknown += totals.unknown[: LISTED_SEEDS - len(self._first_unknown)]
        self._lengths.update(totals.lengths)

    def to_survey(self, study: Study) -> Survey:
        lengths = tuple(
            LengthCount(rounds, retreats, self._lengths[rounds, retreats, True], self._lengths[rounds, retreats, False])
            for rounds, retreats in sorted({length[:2] for length in self._lengths})
        )
        return Survey(
            games=self.games,
            won=self._won,
            lost=self.games - self._won - self._unknown,
            unknown=self._unknown,
            low=wilson(self._won, self.games)[0],
            high=wilson(self._won + self._unknown, self.games)[1],
            nodes=self._nodes,
            replayed=self._replayed,
            not_won=tuple(self._first_not_won),
            unknown_seeds=tuple(self._first_unknown),
            lengths=lengths if study.aim is Aim.OPTIMAL else None,
            rules=study.rules,
            player=study.player,
            node_limit=study.node_limit,
            memory=study.memory,
            version=__version__,
            reused=self.reused,
            judged=self._judged,
            shuffle=study.shuffle,
            has_deals=self.has_deals,
        )
