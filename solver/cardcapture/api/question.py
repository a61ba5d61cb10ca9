"""What `check` and `solve` ask of one game, answered from the store where that settles it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event

from cardcapture.api.advice.best_try import best_try
from cardcapture.api.advice.causes import cause_of, evident_cause
from cardcapture.api.limits import job_count, require_count
from cardcapture.api.results import Interrupted, Result, result_of
from cardcapture.errors import ContradictionError, InputError
from cardcapture.formats import GameRecord
from cardcapture.game import Game, game_at, require_win
from cardcapture.result_types.odds import DEFAULT_SAMPLES, Difficulty
from cardcapture.result_types.verdicts import (
    FINISHED,
    CauseKind,
    Finding,
    SearchFailedError,
    SearchInterrupted,
    Verdict,
)
from cardcapture.runtime.limits import Limits
from cardcapture.search_driver import stalls
from cardcapture.store import Store

OnProgress = Callable[[Result], None]

_NO_STORE = Store(None)


@dataclass(frozen=True, slots=True)
class Question:
    """The options of one call of `check` or `solve`. `optimal` is what tells the two apart."""

    limits: Limits
    store: Store = _NO_STORE
    optimal: bool = False
    hidden: bool = False
    samples: int | None = None
    writes_line: bool = True
    grade: bool = False
    finds_best_try: bool = False  #: only for a lone game, since it is too slow for a run of many

    def __post_init__(self) -> None:
        if self.samples is not None:
            require_count(self.samples, "the number of samples")

    def answer(
        self,
        record: GameRecord,
        *,
        stop: Event | None = None,
        on_progress: OnProgress | None = None,
    ) -> Result:
        """Answers for the table after the rounds played. The results given to `on_progress` are not yet replayed."""
        game = record.current()
        if game.outcome:
            return self._completed(result_of(record, FINISHED[game.outcome]), game)
        if self.hidden or not game.is_determined:
            return self._completed(self._assess(record, game), game)
        if evident_cause(game.view()):
            return self._completed(result_of(record, Finding(Verdict.UNWINNABLE)), game)
        known = self.store.get(game)
        if known and self._is_settled_by(known):
            return self._completed(result_of(record, known), game)
        tell = None if on_progress is None else lambda finding: on_progress(result_of(record, finding))
        ending: SearchInterrupted | SearchFailedError | None = None
        try:
            finding = self._search(game, known, stop, tell)
        except (SearchInterrupted, SearchFailedError) as early:
            finding, ending = early.finding, early
        except ContradictionError:
            if known:  # the search began from stored proofs, which may be the false ones
                self.store.retract(game)
            raise
        if finding.line is not None:
            require_win(game, finding.line)
        self.store.put(game, finding)
        result = self._completed(result_of(record, finding), game)
        if isinstance(ending, SearchFailedError):
            ending.result = result
            raise ending
        if ending:
            raise Interrupted(result)
        return result

    def alone(self, jobs: int | None) -> Question:
        """This question for a lone game, whose search gets all the `jobs`, and which may be given a best try."""
        limits = replace(self.limits, threads=job_count(jobs))
        return replace(self, limits=limits, finds_best_try=self.writes_line and not self.optimal)

    def _completed(self, result: Result, game: Game) -> Result:
        """Adds the grade and the cause. `game` is the table after the rounds played."""
        record, is_lost = result.record, result.verdict is Verdict.UNWINNABLE
        cause = cause_of(game.view() if result.odds else game) if is_lost else None
        # A best try would reveal the orders that `hidden` asks us to forget.
        wants_try = self.finds_best_try and not self.hidden and cause and cause.kind is CauseKind.SEARCH
        tried = best_try(record) if wants_try else None
        difficulty = self._difficulty(record, is_lost) if self.grade else None
        result = replace(result, writes_line=self.writes_line, seeks_optimum=self.optimal)
        return replace(result, difficulty=difficulty, cause=cause, best_try=tried)

    def _difficulty(self, record: GameRecord, is_lost: bool) -> Difficulty | None:
        """Grades the deal, whatever was played. A game lost by bad play is not graded unwinnable unless its deal is."""
        if not (record.start.is_determined and record.is_new_game()):
            return None
        from cardcapture.no_peek import grade

        difficulty = grade(record.start)
        if is_lost and record.played_line:
            is_lost = Question(self.limits, self.store).answer(GameRecord(record.start)).verdict is Verdict.UNWINNABLE
        return replace(difficulty, grade=Verdict.UNWINNABLE) if is_lost else difficulty

    def _is_settled_by(self, known: Finding) -> bool:
        if known.line is None:
            return known.verdict is Verdict.UNWINNABLE
        return known.optimal if self.optimal else not (self.writes_line and stalls(known.line))

    def _search(
        self,
        game: Game,
        known: Finding | None,
        stop: Event | None,
        tell: Callable[[Finding], None] | None,
    ) -> Finding:
        from cardcapture.search import find_optimal, find_win

        if self.optimal:
            return find_optimal(game, self.limits, known=known, stop=stop, on_progress=tell)
        return find_win(game, self.limits, to_show=self.writes_line, known=known, stop=stop, on_progress=tell)

    def _assess(self, record: GameRecord, game: Game) -> Result:
        if self.optimal:
            missing = "enemy_order and draw_order" if game.shuffle.keeps_order else "a seed"
            raise InputError(
                f"{record.place}this game is hidden: its shuffles are unknown, so no line is sure to win."
                f" Use `hint` for the best move, or give {missing}"
            )
        from cardcapture.no_peek import assess

        samples = int(self.samples or DEFAULT_SAMPLES)
        odds = assess(game_at(game.view()) if self.hidden else game, self.limits, samples=samples)
        return Result(record, odds.verdict, nodes=odds.nodes, odds=odds)
