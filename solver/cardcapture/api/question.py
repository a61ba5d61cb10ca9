"""What `check` and `solve` ask of one game, answered from the store where that settles it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event

from cardcapture.api.limits import require_count
from cardcapture.api.results import Interrupted, Result, result_of
from cardcapture.errors import InputError
from cardcapture.findings import Bound, Finding, Limits, SearchInterrupted, Verdict
from cardcapture.formats import GameRecord
from cardcapture.game import Game, Outcome, game_at, require_win
from cardcapture.odds import DEFAULT_SAMPLES
from cardcapture.store import Store

_FINISHED = {
    Outcome.WON: Finding(Verdict.WINNABLE, (), optimal=True, lower_bound=Bound(0, 0)),
    Outcome.LOST: Finding(Verdict.UNWINNABLE),
}


@dataclass(frozen=True, slots=True)
class Question:
    """It can be sent to a worker process."""

    limits: Limits
    store: Store
    optimal: bool = False
    threads: int = 1
    hidden: bool = False
    samples: int | None = None
    writes_line: bool = True

    def __post_init__(self) -> None:
        if self.samples is not None:
            require_count(self.samples, "the number of samples")

    def answer(
        self, record: GameRecord, *, stop: Event | None = None, on_progress: Callable[[Result], None] | None = None
    ) -> Result:
        """`on_progress` is told of the best so far, whose line has not been replayed: it may show only the counts."""
        game = record.current()
        if game.outcome:
            return self._result(record, _FINISHED[game.outcome])
        if self._is_hidden(game):
            return self._assess(record, game)
        known = self.store.get(game)
        if known and self._is_settled_by(known):
            return self._result(record, known)
        tell = None if on_progress is None else lambda finding: on_progress(result_of(record, finding))
        try:
            finding = self._search(game, known, stop, tell)
        except SearchInterrupted as interruption:
            self._accept(game, interruption.finding)
            raise Interrupted(self._result(record, interruption.finding)) from None
        self._accept(game, finding)
        return self._result(record, finding)

    def prepare(self, record: GameRecord) -> None:
        """Load the kernels if this game needs them. On a first run, workers would otherwise each compile their own."""
        game = record.current()
        if game.outcome or (self.optimal and self._is_hidden(game)):
            return
        if self._is_hidden(game):
            from cardcapture import hidden

            hidden.prepare(grades=False)
        elif not ((known := self.store.get(game)) and self._is_settled_by(known)):
            from cardcapture import search

            search.prepare(optimal=self.optimal)

    def _is_hidden(self, game: Game) -> bool:
        return self.hidden or game.seed is None

    def _is_settled_by(self, known: Finding) -> bool:
        return known.verdict is Verdict.UNWINNABLE or (known.optimal if self.optimal else known.line is not None)

    def _search(
        self, game: Game, known: Finding | None, stop: Event | None, tell: Callable[[Finding], None] | None
    ) -> Finding:
        from cardcapture.search import find_optimal, find_win

        if self.optimal:
            return find_optimal(game, self.limits, known=known, threads=self.threads, stop=stop, on_progress=tell)
        return find_win(game, self.limits, threads=self.threads, stop=stop, on_progress=tell)

    def _accept(self, game: Game, finding: Finding) -> None:
        if finding.line is not None:
            require_win(game, finding.line)
        self.store.put(game, finding)

    def _assess(self, record: GameRecord, game: Game) -> Result:
        if self.optimal:
            raise InputError(
                f"{record.place}this game is hidden: its shuffles are unknown, so no line is sure to win."
                " Use `hint` for the best move, or give a seed"
            )
        from cardcapture.hidden import assess

        samples = int(self.samples or DEFAULT_SAMPLES)
        odds = assess(game_at(game.view()) if self.hidden else game, self.limits, samples=samples)
        return Result(record, odds.verdict, nodes=odds.nodes, odds=odds)

    def _result(self, record: GameRecord, finding: Finding) -> Result:
        result = result_of(record, finding)
        return result if self.writes_line else replace(result, writes_line=False)
