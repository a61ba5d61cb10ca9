"""One game's search: its threads, its transposition table, and what it may still spend."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from cardcapture.game import Game, Line
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import DaemonPool
from cardcapture.search.beam import new_beam, search_beam, widest_beam
from cardcapture.search.dfs import RESUME, search_depth_first
from cardcapture.search.layout import PAUSED, REFUTED, UNLIMITED, WON
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.transposition import TranspositionTable

_LONGEST_SLICE = 2**16  # nodes between two looks at the clock and at Ctrl-C
_FIRST_SLICE = 2**12
_WORTH_THREADS = 2**11  # nodes
_TABLE_SHARE = 0.75  # of the memory; beams get the rest
LEAST_PATIENCE, _MOST_RESTARTS = 2**6, 2**10
_HELPER_NOISE = 40
_MOST_STARTS = 16
# Rating moves takes time, and is no help in a refutation. Longer searches leave wins to the beam and the restarts.
_WORTH_RATING = 2**13


class Stop(Protocol):
    def is_set(self) -> bool: ...


class Cost(NamedTuple):
    """What a line spends, or as a budget the most that it may. Fewer sacrifices is the better line."""

    sacrifices: int
    retreats: int


ANY_WIN = Cost(UNLIMITED, UNLIMITED)


class Reply(NamedTuple):
    """A line, or a proof that there is none within the budget, or neither. Both would be a contradiction."""

    line: Line | None = None
    refuted: bool = False


class OutOfLimitsError(Exception):
    """The time or the nodes are spent, or the caller said stop."""


class Searcher:
    """Answers "is there a win within this budget?". `on_pause` is told the nodes so far between slices of work."""

    def __init__(
        self, game: Game, limits: Limits, nodes: int, threads: int, stop: Stop | None, on_pause: Callable[[int], None]
    ) -> None:
        self._game, self._limits, self._threads, self._stop, self._on_pause = game, limits, threads, stop, on_pause
        self._earlier_nodes = nodes
        self._deadline = time.monotonic() + (limits.seconds or float("inf"))
        self._table = TranspositionTable(int(limits.memory * _TABLE_SHARE))
        self._data: list[ThreadData] = []
        self._pool = DaemonPool(threads - 1)
        self._attempts = 0

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + sum(data.nodes for data in self._data)

    def close(self) -> None:
        self._pool.shutdown()

    def depth_first(self, budget: Cost, nodes: int) -> Reply:
        """Search depth first, for about so many nodes a thread. Each start skips what the table holds.

        A long search starts again a few times in random orders. That costs a refutation almost nothing, and keeps a
        search for a win from spending all its time under one bad move. Threads share their refutations the same way.
        """
        if nodes < _WORTH_RATING:
            return self._descend(self._team(nodes, rates_moves=True), budget, nodes)
        starts = min(nodes // _WORTH_RATING, _MOST_STARTS)
        for _ in range(starts):
            reply = self._descend(self._team(nodes // starts, rates_moves=False, noise=1), budget, nodes // starts)
            if reply != Reply():
                break
        return reply

    def restarts(self, budget: Cost, nodes: int) -> Reply:
        """Search depth first, but keep going back to take another way. This finds wins that the beam passes over."""
        patience = max(LEAST_PATIENCE, nodes // _MOST_RESTARTS)
        return self._descend(self._team(nodes, rates_moves=True, patience=patience), budget, nodes)

    def beam(self, budget: Cost, width: int, attempt: int) -> Reply:
        """Look for a win with a beam on each thread. Each attempt keeps its states varied in another way."""
        budget = self._within_rules(budget)
        team = self._team(width * self._game.view().enemies_left, rates_moves=True)
        memory = int(self._limits.memory * (1 - _TABLE_SHARE)) // len(team)
        width = min(width, widest_beam(*budget, memory))
        beams = [(new_beam(*budget, width, attempt + 2 * number),) for number in range(len(team))]
        while True:
            statuses = self._run(team, _LONGEST_SLICE, search_beam, beams)
            if WON in statuses:
                return Reply(team[statuses.index(WON)].line())
            if PAUSED not in statuses:
                return Reply()

    def _descend(self, team: list[ThreadData], budget: Cost, nodes: int) -> Reply:
        asked: tuple[int, int] = self._within_rules(budget)
        done = 0
        while done < nodes:
            self._table.make_room(sum(int(data.fields["stored"]) for data in self._data), self._must_stop)
            step = min(nodes - done, _LONGEST_SLICE, max(_FIRST_SLICE, len(self._table.words) // 8))
            statuses = self._run(team, step, search_depth_first, [(self._table.words, *asked)] * len(team))
            if WON in statuses:
                return Reply(team[statuses.index(WON)].line(), refuted=REFUTED in statuses)
            if REFUTED in statuses:
                return Reply(refuted=True)
            asked, done = (RESUME, RESUME), done + step
        return Reply()

    def _within_rules(self, budget: Cost) -> Cost:
        return budget._replace(retreats=0) if self._game.rules.retreat == "no" else budget

    def _team(self, nodes: int, *, rates_moves: bool, noise: int = 0, patience: int = 0) -> list[ThreadData]:
        """The threads for one attempt, each with a move order of its own."""
        size = self._threads if nodes >= _WORTH_THREADS else 1
        while len(self._data) < size:
            self._data.append(ThreadData(self._game.rules, "beam"))
            self._data[-1].load(self._game)
        self._attempts += 1
        for number, data in enumerate(self._data[:size]):
            data.fields["random"] = (self._attempts << 16) | number
            data.fields["noise"] = noise or (_HELPER_NOISE if number else 0)
            data.fields["rates_moves"], data.fields["patience"] = rates_moves, patience
            data.fields["shares_table"] = size > 1
        return self._data[:size]

    def _run(
        self, team: list[ThreadData], nodes: int, search: Callable[..., int], arguments: Sequence[tuple[object, ...]]
    ) -> list[int]:
        """One slice on each thread, all at once."""
        self._on_pause(self.nodes)
        if self._limits.nodes is not None:
            nodes = min(nodes, (self._limits.nodes - self.nodes) // len(team))
        if nodes <= 0 or self._must_stop():
            raise OutOfLimitsError
        first, *others = ((data.array, *given, data.nodes + nodes) for data, given in zip(team, arguments, strict=True))
        helpers = [self._pool.submit(search, *call) for call in others]
        return [search(*first), *(helper.result() for helper in helpers)]

    def _must_stop(self) -> bool:
        return time.monotonic() > self._deadline or (self._stop is not None and self._stop.is_set())
