"""What a survey returns."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

from cardcapture.api.survey.study import Question, Study
from cardcapture.api.survey.totals import Ledger
from cardcapture.formats import RESULT_FORMAT
from cardcapture.game import Rules
from cardcapture.odds import wilson
from cardcapture.version import __version__

_PLAYERS = {Question.FAIR: "fair", Question.BOT: "custom"}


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
    `high`. `not_won` and `unknown_seeds` list the first 1,000 of their kind. `replayed` counts the wins that the plain
    rules replayed, and `reused` the games whose totals came from the store. `memory` is in bytes, for each search.
    """

    games: int
    won: int
    lost: int
    unknown: int
    low: float
    high: float
    nodes: int
    replayed: int
    not_won: tuple[int, ...]
    unknown_seeds: tuple[int, ...]
    lengths: tuple[LengthCount, ...] | None
    rules: Rules
    player: str
    node_limit: int | None
    memory: int | None
    version: str
    reused: int = field(compare=False)

    def to_json(self) -> dict[str, Any]:
        """The same however the work was shared out or resumed, so it leaves out `reused`."""
        counts = ("games", "won", "lost", "unknown", "low", "high", "nodes", "replayed")
        return {
            "format": RESULT_FORMAT,
            **{name: getattr(self, name) for name in counts},
            "not_won": list(self.not_won),
            "unknown_seeds": list(self.unknown_seeds),
            **({} if self.lengths is None else {"lengths": list(map(asdict, self.lengths))}),
            "rules": str(self.rules),
            "player": self.player,
            "limits": {"nodes": self.node_limit, "memory": self.memory},
            "version": self.version,
        }


def conclude(study: Study, ledger: Ledger) -> Survey:
    unknown, counted = ledger.unknown.count, ledger.lengths
    lengths = tuple(
        LengthCount(rounds, retreats, counted[rounds, retreats, True], counted[rounds, retreats, False])
        for rounds, retreats in sorted({length[:2] for length in counted})
    )
    return Survey(
        games=ledger.games,
        won=ledger.won,
        lost=ledger.not_won.count - unknown,
        unknown=unknown,
        low=wilson(ledger.won, ledger.games)[0],
        high=wilson(ledger.won + unknown, ledger.games)[1],
        nodes=ledger.nodes,
        replayed=ledger.replayed,
        not_won=ledger.not_won.listed(),
        unknown_seeds=ledger.unknown.listed(),
        lengths=lengths if study.question is Question.OPTIMAL else None,
        rules=study.rules,
        player=_PLAYERS.get(study.question, "foresight"),
        node_limit=study.node_limit,
        memory=study.memory,
        version=__version__,
        reused=ledger.reused,
    )
