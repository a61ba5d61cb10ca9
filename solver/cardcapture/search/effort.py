"""One game's search: its threads, its table, and what it may still spend."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import count
from typing import NamedTuple, Protocol

from cardcapture.findings import Limits
from cardcapture.game import Game, Line
from cardcapture.search.beam import new_beam, tiers_in_use, widest_beam
from cardcapture.search.kernels.beam import sweep
from cardcapture.search.kernels.dfs import RESUME, ask
from cardcapture.search.kernels.layout import PAUSED, REFUTED, UNLIMITED, WON
from cardcapture.search.table import Table
from cardcapture.search.workspace import Workspace

_LONGEST_SLICE = 2**17  # nodes between two looks at the clock and at Ctrl-C
_FIRST_SLICE = 2**12
_WORTH_THREADS = 2**15  # nodes
_TABLE_SHARE = 0.75  # of the memory; beams get the rest
_SACRIFICE_COST = 4  # a beam's node that may sacrifice has many more children to rate
_SHORTEST_RESTART = 2**10
_NOISE = 60
# Rating moves is half the cost of a node, and no help in a refutation. Longer searches leave wins to the beam.
_WORTH_RATING = 2**13


class Stop(Protocol):
    def is_set(self) -> bool: ...


class Budget(NamedTuple):
    """The question "is there a win that spends at most this?". Fewer sacrifices is the better line."""

    sacrifices: int
    retreats: int


ANY_WIN = Budget(UNLIMITED, UNLIMITED)


class Answer(NamedTuple):
    """A line, or a proof that there is none within the budget, or neither."""

    line: Line | None = None
    refuted: bool = False


class OutOfLimitsError(Exception):
    """The time or the nodes are spent, or the caller said stop."""


class Effort:
    def __init__(self, game: Game, limits: Limits, threads: int = 1, stop: Stop | None = None) -> None:
        self._game, self._limits, self._threads, self._stop = game, limits, threads, stop
        self._deadline = time.monotonic() + (limits.seconds or float("inf"))
        self._workspaces: list[Workspace] = []
        self._pool: ThreadPoolExecutor | None = None
        self._attempts = 0
        self._restarts = count(1)
        self._sweeps: dict[Budget, Iterator[int]] = defaultdict(count)
        self.nodes_elsewhere = 0
        self.on_pause: Callable[[], None] = lambda: None

    @property
    def nodes(self) -> int:
        return self.nodes_elsewhere + sum(workspace.nodes for workspace in self._workspaces)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()

    def exhaust(self, budget: Budget, nodes: int) -> Answer:
        """Search depth first, for about so many nodes a thread.

        Threads take the moves in different orders and share their refutations, so each spares the others work. A later
        call starts again, and skips what the table holds.
        """
        return self._descend(self._team(nodes, rates_moves=nodes < _WORTH_RATING, shakes_all=False), budget, nodes)

    def scatter(self, budget: Budget, nodes: int) -> Answer:
        """Many short depth-first searches, each in another order. They find wins that the beam's taste passes over."""
        answer, done = Answer(), 0
        while answer == Answer() and done < nodes:
            restart = next(self._restarts)
            length = min(_SHORTEST_RESTART * (restart & -restart), nodes - done)
            answer = self._descend(self._team(nodes, rates_moves=True, shakes_all=True), budget, length)
            done += length
        return answer

    def sweep(self, budget: Budget, nodes: int) -> Answer:
        """Look for a win with a beam of about so many nodes a thread."""
        budget = self._within_rules(budget)
        attempt = next(self._sweeps[budget])
        team = self._team(nodes, rates_moves=True, shakes_all=attempt % 2 == 1)
        memory = int(self._limits.memory * (1 - _TABLE_SHARE)) // len(team)
        width = nodes // (self._game.view().enemies_left * tiers_in_use(*budget))
        width //= _SACRIFICE_COST if budget.sacrifices else 1
        width = max(1, min(width, widest_beam(*budget, memory)))
        beams = [(new_beam(*budget, width, attempt + 2 * number),) for number in range(len(team))]
        while True:
            statuses = self._run(team, _LONGEST_SLICE, sweep, beams)
            if WON in statuses:
                return Answer(team[statuses.index(WON)].line())
            if PAUSED not in statuses:
                return Answer()

    def _descend(self, team: list[Workspace], budget: Budget, nodes: int) -> Answer:
        asked: tuple[int, int] = self._within_rules(budget)
        done = 0
        while done < nodes:
            self._table.make_room(sum(int(each.fields["stored"]) for each in self._workspaces), self._must_stop)
            step = min(nodes - done, _LONGEST_SLICE, max(_FIRST_SLICE, len(self._table.words) // 8))
            statuses = self._run(team, step, ask, [(self._table.words, *asked)] * len(team))
            if WON in statuses:
                return Answer(team[statuses.index(WON)].line())
            if REFUTED in statuses:
                return Answer(refuted=True)
            asked, done = (RESUME, RESUME), done + step
        return Answer()

    def _within_rules(self, budget: Budget) -> Budget:
        return budget._replace(retreats=0) if self._game.rules.retreat == "no" else budget

    @cached_property
    def _table(self) -> Table:
        return Table(int(self._limits.memory * _TABLE_SHARE))

    def _team(self, nodes: int, *, rates_moves: bool, shakes_all: bool) -> list[Workspace]:
        """The workspaces for one attempt, each with a move order of its own."""
        size = self._threads if nodes >= _WORTH_THREADS else 1
        while len(self._workspaces) < size:
            self._workspaces.append(Workspace(self._game.rules, "thrift"))
            self._workspaces[-1].load(self._game)
        self._attempts += 1
        for number, workspace in enumerate(self._workspaces[:size]):
            workspace.fields["random"] = self._attempts << 16 | number
            workspace.fields["noise"] = _NOISE if number or shakes_all else 0
            workspace.fields["rates_moves"] = rates_moves
        return self._workspaces[:size]

    def _run(
        self, team: list[Workspace], nodes: int, search: Callable[..., int], arguments: Sequence[tuple[object, ...]]
    ) -> list[int]:
        """One slice on each workspace, all at once."""
        self.on_pause()
        if self._limits.nodes is not None:
            nodes = min(nodes, (self._limits.nodes - self.nodes) // len(team))
        if nodes <= 0 or self._must_stop():
            raise OutOfLimitsError
        first, *others = ((each.array, *given, each.nodes + nodes) for each, given in zip(team, arguments, strict=True))
        if not others:
            return [search(*first)]
        self._pool = self._pool or ThreadPoolExecutor(self._threads - 1)
        helpers = [self._pool.submit(search, *call) for call in others]
        return [search(*first), *(helper.result() for helper in helpers)]

    def _must_stop(self) -> bool:
        return time.monotonic() > self._deadline or (self._stop is not None and self._stop.is_set())
