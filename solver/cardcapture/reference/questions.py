"""Which questions to ask about one game, and what the answers prove.

Games are determined, and the caller replays the lines. The exhaustive search and the beam take turns of growing
length, on one thread, so under a node limit the answer is always the same.
"""

import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from threading import Event

from cardcapture.answers.verdicts import Bound, Finding, SearchInterrupted, Verdict
from cardcapture.errors import ContradictionError, MachineError
from cardcapture.game import Game, Kind, Line, Outcome, count_actions, new_game
from cardcapture.reference.beam import BeamAttempt, widest
from cardcapture.reference.exhaustive import PAUSED, REFUTED, UNLIMITED, WON, Allowance, Exhaustive
from cardcapture.runtime.limits import MIN_MEMORY, Limits

Progress = Callable[[Finding], None]

PERFECT, ANY_WIN = Allowance(0, 0), Allowance(UNLIMITED, UNLIMITED)

_FIRST_WIDTH = 2
_FIRST_TURN = 2**9  # nodes of the beam
#: The exhaustive search's nodes for each of the beam's, which cost several times as much.
_EVEN_SHARE, _PROVERS_SHARE = 3, 32
_SLICE = 2**15  # nodes between two looks at the clock and at Ctrl-C
_PROGRESS_SECONDS = 0.1


@cache
def prepare() -> None:
    """Load or compile the kernels now."""
    BeamAttempt(new_game(0), ANY_WIN, 1, 0).run(0)
    Exhaustive(new_game(0), ANY_WIN, MIN_MEMORY).run(0)


def find_win(game: Game, limits: Limits, *, stop: Event | None = None, on_progress: Progress | None = None) -> Finding:
    """Any win, or the proof that there is none."""
    return _Inquiry(game, limits, stop, on_progress).follow(lambda inquiry: inquiry.settle(ANY_WIN))


def find_optimal(
    game: Game,
    limits: Limits,
    *,
    known: Finding | None = None,
    stop: Event | None = None,
    on_progress: Progress | None = None,
) -> Finding:
    """The best win found within the limits, and the bound that was proved. It builds on what is `known`."""
    return _Inquiry(game, limits, stop, on_progress, known).follow(_Inquiry.optimise)


def find_perfect(game: Game, limits: Limits, *, stop: Event | None = None) -> Finding:
    """A win by captures alone. If there is none, the verdict stays unknown and the bound has one retreat."""
    return _Inquiry(game, limits, stop).follow(lambda inquiry: inquiry.settle(PERFECT))


def prove_again(game: Game, claim: Bound | None, limits: Limits, *, stop: Event | None = None) -> Finding:
    """Tests the claim that no win beats a bound or, for None, that there is no win at all.

    If it is false, the finding has a line that shows it. If it is true, the finding is unwinnable or has a bound as
    high. Otherwise a limit ended the search.
    """
    questions = [ANY_WIN]
    if claim is not None:
        sacrifices = claim.rounds - game.view().enemies_left
        shorter, as_short = (sacrifices - 1, UNLIMITED), (sacrifices, claim.retreats - 1)
        questions = [Allowance(min(s, UNLIMITED), min(r, UNLIMITED)) for s, r in (shorter, as_short) if min(s, r) >= 0]

    def plan(inquiry: _Inquiry) -> None:
        for allowance in questions:
            if inquiry.line is None and not inquiry.unwinnable:
                inquiry.settle(allowance, _PROVERS_SHARE)

    return _Inquiry(game, limits, stop).follow(plan)


def _spent_by(line: Line) -> Allowance:
    return Allowance(count_actions(line, Kind.SACRIFICE), count_actions(line, Kind.RETREAT))


class _LimitReachedError(Exception):
    """The time or the nodes are spent, or the caller said stop."""


class _Inquiry:
    """One game's search. `line` is the best win found; no win spends less than `floor`."""

    def __init__(
        self,
        game: Game,
        limits: Limits,
        stop: Event | None = None,
        on_progress: Progress | None = None,
        known: Finding | None = None,
    ) -> None:
        self._game, self._limits, self._stop, self._on_progress = game, limits, stop, on_progress
        self._enemies = game.view().enemies_left
        self._nodes, self._deadline, self._next_report = 0, 0.0, 0.0
        self._attempts = Counter[Allowance]()
        self._beyond_beams: set[Allowance] = set()
        self.line: Line | None = () if game.outcome is Outcome.WON else None
        self.unwinnable = game.outcome is Outcome.LOST
        self.floor = PERFECT
        if known and not game.outcome:
            self.line, self.unwinnable = known.line, known.verdict is Verdict.UNWINNABLE
            if known.lower_bound:
                self.floor = Allowance(known.lower_bound.rounds - self._enemies, known.lower_bound.retreats)

    def follow(self, plan: Callable[["_Inquiry"], None]) -> Finding:
        """Until the plan is done or a limit ends it. Only what was proved by then is claimed."""
        try:
            if not self._game.outcome:
                prepare()
                self._deadline = time.monotonic() + (self._limits.seconds or float("inf"))
                plan(self)
        except _LimitReachedError:
            pass
        except MemoryError:
            raise MachineError(
                f"this machine cannot spare {self._limits.memory >> 20} MiB: lower the memory limit"
            ) from None
        except KeyboardInterrupt:
            raise SearchInterrupted(self._finding()) from None
        return self._finding()

    def optimise(self) -> None:
        """Raises the floor until a line meets it: first to the fewest sacrifices, then a retreat at a time."""
        if self.line is None and not self.unwinnable:
            self.settle(ANY_WIN)
        while self.line is not None and (best := _spent_by(self.line)) > self.floor:
            is_shortest = best.sacrifices == self.floor.sacrifices
            self.settle(self.floor if is_shortest else Allowance(self.floor.sacrifices, UNLIMITED))

    def settle(self, allowance: Allowance, share: int = _EVEN_SHARE) -> None:
        """Finds a win within the allowance, or proves that there is none."""
        exhaustive, turn, before = None, _FIRST_TURN, self._nodes
        while not self._run_beams(allowance, turn):
            exhaustive = exhaustive or Exhaustive(self._game, allowance, self._limits.memory // 2)
            status = self._run(exhaustive, share * max(turn, self._nodes - before))
            if status == REFUTED:
                self._rule_out(allowance)
            if status != PAUSED:
                return
            self._improve_line(allowance, turn // 4)
            if self._has_win_within(allowance):
                return
            turn, before = 2 * turn, self._nodes

    def _improve_line(self, hard: Allowance, nodes: int) -> None:
        """While a hard question is open, easier ones may give a better line to show if it stays so."""
        while self.line is not None:
            sacrifices, retreats = _spent_by(self.line)
            better = Allowance(sacrifices, retreats - 1) if retreats else Allowance(sacrifices - 1, UNLIMITED)
            if better <= hard or not self._run_beams(better, nodes):
                return

    def _run_beams(self, allowance: Allowance, nodes: int) -> bool:
        """Ever wider ones, until one wins or they have had about so many nodes."""
        last_node, most = self._nodes + nodes, widest(self._limits.memory // 2)
        while self._nodes < last_node and allowance not in self._beyond_beams:
            attempt = self._attempts[allowance]
            self._attempts[allowance] += 1
            beam = BeamAttempt(self._game, allowance, min(_FIRST_WIDTH << attempt, most), attempt)
            if self._run(beam, float("inf")) == WON:
                return True
            if beam.had_room:
                self._beyond_beams.add(allowance)
            del beam  # before the next takes its memory
        return False

    def _run(self, search: BeamAttempt | Exhaustive, nodes: float) -> int:
        status, last_node = PAUSED, self._nodes + nodes
        while status == PAUSED and self._nodes < last_node:
            before = search.nodes
            status = search.run(int(min(self._next_slice(), last_node - self._nodes)))
            self._nodes += search.nodes - before
        if status == WON:
            self._accept(search.line())
        return status

    def _next_slice(self) -> int:
        now = time.monotonic()
        if self._on_progress and now >= self._next_report:
            self._next_report = now + _PROGRESS_SECONDS
            self._on_progress(self._finding())
        nodes = _SLICE if self._limits.nodes is None else min(_SLICE, self._limits.nodes - self._nodes)
        if nodes <= 0 or now > self._deadline or (self._stop and self._stop.is_set()):
            raise _LimitReachedError
        return nodes

    def _accept(self, line: Line) -> None:
        if self.line is None or _spent_by(line) < _spent_by(self.line):
            self.line = line

    def _rule_out(self, allowance: Allowance) -> None:
        """Only a finished exhaustive search leads here."""
        if allowance == ANY_WIN:
            self.unwinnable = True
        elif allowance.retreats == UNLIMITED:
            self.floor = max(self.floor, Allowance(allowance.sacrifices + 1, 0))
        elif allowance.sacrifices == self.floor.sacrifices:
            self.floor = max(self.floor, Allowance(allowance.sacrifices, allowance.retreats + 1))

    def _has_win_within(self, allowance: Allowance) -> bool:
        return self.line is not None and _spent_by(self.line) <= allowance

    def _finding(self) -> Finding:
        if self.line is not None and (self.unwinnable or _spent_by(self.line) < self.floor):
            raise ContradictionError("the plain search has a win that it ruled out")
        if self.unwinnable:
            return Finding(Verdict.UNWINNABLE, nodes=self._nodes)
        verdict = Verdict.UNKNOWN if self.line is None else Verdict.WINNABLE
        bound = Bound(self._enemies + self.floor.sacrifices, self.floor.retreats)
        return Finding(verdict, self.line, self._has_win_within(self.floor), bound, self._nodes)
