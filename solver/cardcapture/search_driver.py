"""The driver of both exact searches: the limits, the progress reports, the best line so far and the proved bound.

A search answers questions of one form: is there a win within this `Cost`? The driver keeps what the answers prove. It
generates no moves, and each search has a driver of its own, so a second proof shares no conclusion with the first.
"""

import math
import time
import traceback
from collections.abc import Callable
from operator import le
from threading import Event
from typing import NamedTuple

from cardcapture.errors import ContradictionError, MachineError
from cardcapture.game import Game, Kind, Line, counts_of
from cardcapture.game.cards import FACES
from cardcapture.result_types.verdicts import Bound, Finding, SearchFailedError, SearchInterrupted, Verdict
from cardcapture.runtime.limits import Limits

Progress = Callable[[Finding], None]

#: More sacrifices or retreats than any game has room for. Searches never count it down.
UNLIMITED = 63
PROGRESS_SECONDS = 0.1


class Cost(NamedTuple):
    """A line's sacrifices and retreats, or a budget of them. Of two wins, the one with the lower cost is better."""

    sacrifices: int
    retreats: int


PERFECT, ANY_WIN = Cost(0, 0), Cost(UNLIMITED, UNLIMITED)


def cost_of(line: Line) -> Cost:
    counts = counts_of(line)
    return Cost(counts.sacrifices, counts.retreats)


def stalls(line: Line) -> bool:
    """Whether a winning line sacrifices the last enemy, which then returns at once."""
    return any(round_.action and round_.action.kind is Kind.SACRIFICE for round_ in line[-2:])


class _LimitReachedError(Exception):
    """The time or the nodes are spent, or the caller said stop."""


class Driver:
    """One search of one unfinished, determined game.

    `line` is the best win found, and `best` its cost. `floor` is the lowest cost that no exhaustive search has ruled
    out, so the line is optimal when the two are equal. The search adds to `nodes` as it goes.
    """

    def __init__(
        self, game: Game, limits: Limits, stop: Event | None = None, on_progress: Progress | None = None
    ) -> None:
        self.game, self.limits, self._stop, self._on_progress = game, limits, stop, on_progress
        view = game.view()
        self._enemies = view.enemies_left
        # A retreat loses an enemy that is no face, so a budget of this many retreats is no limit.
        faces = len(FACES.intersection(view.row + view.enemy + view.buried))
        self._most_retreats = 0 if view.rules.retreat == "no" else self._enemies - faces
        self.line: Line | None = None
        self.best: Cost | None = None
        self.floor, self.unwinnable, self.nodes = PERFECT, False, 0
        self._deadline = time.monotonic() + (limits.seconds or math.inf)
        self._next_report = 0.0

    def run(self, plan: Callable[["Driver"], object]) -> Finding:
        """Calls `plan`, which does the searching, until it returns or a limit ends it. Returns what was proved."""
        try:
            plan(self)
        except _LimitReachedError:
            pass
        except BaseException as error:
            # Whoever holds on to an exception holds its frames, and with them the search's tables.
            traceback.clear_frames(error.__traceback__)
            if isinstance(error, MemoryError):
                message = f"this machine cannot spare {self.limits.memory >> 20} MiB: lower the memory limit"
                raise SearchFailedError(message, self.finding()) from None
            if isinstance(error, MachineError):
                raise SearchFailedError(str(error), self.finding()) from None
            if isinstance(error, KeyboardInterrupt):
                raise SearchInterrupted(self.finding()) from None
            raise
        return self.finding()

    def off_the_clock(self, task: Callable[[], object]) -> None:
        """Runs a task, such as compiling, whose time does not count against the time limit."""
        began = time.monotonic()
        task()
        self._deadline += time.monotonic() - began

    def next_slice(self, nodes: int, threads: int = 1) -> int:
        """How many of these nodes each thread may search now. If the limits allow none, this ends the plan."""
        if self._on_progress and time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + PROGRESS_SECONDS
            self._on_progress(self.finding())
        if self.limits.nodes is not None:
            nodes = min(nodes, (self.limits.nodes - self.nodes) // threads)
        if nodes <= 0 or self.must_stop():
            raise _LimitReachedError
        return nodes

    def must_stop(self) -> bool:
        return time.monotonic() > self._deadline or (self._stop is not None and self._stop.is_set())

    def build_on(self, known: Finding | None) -> None:
        """Starts from an earlier finding about the same game, if that has a verdict."""
        if known is None or known.verdict is Verdict.UNKNOWN:
            return
        self.unwinnable = known.verdict is Verdict.UNWINNABLE
        if known.lower_bound:
            self.floor = Cost(known.lower_bound.rounds - self._enemies, known.lower_bound.retreats)
        if known.line is not None:
            self.accept(known.line)

    def accept(self, line: Line, *, at_any_cost: bool = False) -> None:
        cost = cost_of(line)
        if at_any_cost or self.best is None or cost < self.best:
            self.line, self.best = line, cost
        self._require_consistent()

    def rule_out(self, budget: Cost) -> None:
        """Only an exhaustive search that found no win within the budget may call this."""
        if self.best and all(map(le, self.best, budget)):
            raise ContradictionError(f"a search ruled out a win within {budget}, and another found one")
        if budget.retreats >= self._most_retreats:
            self.unwinnable |= budget.sacrifices == UNLIMITED
            self.floor = max(self.floor, Cost(budget.sacrifices + 1, 0))
        elif budget.sacrifices == self.floor.sacrifices:
            self.floor = max(self.floor, Cost(budget.sacrifices, budget.retreats + 1))
        self._require_consistent()

    def finding(self) -> Finding:
        if self.unwinnable:
            return Finding(Verdict.UNWINNABLE, nodes=self.nodes)
        verdict = Verdict.UNKNOWN if self.line is None else Verdict.WINNABLE
        bound = Bound(self._enemies + self.floor.sacrifices, self.floor.retreats)
        return Finding(verdict, self.line, self.best == self.floor, bound, self.nodes)

    def _require_consistent(self) -> None:
        """A line below the floor would show that some cut is unsound."""
        if self.best and (self.unwinnable or self.best < self.floor):
            raise ContradictionError(f"a win at {self.best} was found after a search had ruled it out")
