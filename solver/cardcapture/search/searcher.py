"""One game's search: its threads, its transposition table, and what it may still spend."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, Protocol

from cardcapture.findings import Limits
from cardcapture.game import Game, Line
from cardcapture.search.beam import new_beam, search_beam, tiers_in_use, widest_beam
from cardcapture.search.dfs import RESUME, search_depth_first
from cardcapture.search.layout import PAUSED, REFUTED, UNLIMITED, WON
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.transposition import TranspositionTable
from cardcapture.threads import DaemonPool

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


class Cost(NamedTuple):
    """What a line spends, or as a budget the most that it may. Fewer sacrifices is the better line."""

    sacrifices: int
    retreats: int


ANY_WIN = Cost(UNLIMITED, UNLIMITED)


class Reply(NamedTuple):
    """A line, or a proof that there is none within the budget, or neither."""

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
        self._restarts = count(1)
        self._beams: dict[Cost, Iterator[int]] = defaultdict(count)

    @property
    def nodes(self) -> int:
        return self._earlier_nodes + sum(data.nodes for data in self._data)

    def close(self) -> None:
        self._pool.shutdown()

    def depth_first(self, budget: Cost, nodes: int) -> Reply:
        """Search depth first, for about so many nodes a thread.

        Threads take the moves in different orders and share their refutations, so each spares the others work. A later
        call starts again, and skips what the table holds.
        """
        return self._descend(self._team(nodes, rates_moves=nodes < _WORTH_RATING, all_noisy=False), budget, nodes)

    def restarts(self, budget: Cost, nodes: int) -> Reply:
        """Many short depth-first searches, each in another order. They find wins that the beam's taste passes over."""
        reply, done = Reply(), 0
        while reply == Reply() and done < nodes:
            restart = next(self._restarts)
            length = min(_SHORTEST_RESTART * (restart & -restart), nodes - done)
            reply = self._descend(self._team(nodes, rates_moves=True, all_noisy=True), budget, length)
            done += length
        return reply

    def beam(self, budget: Cost, nodes: int) -> Reply:
        """Look for a win with a beam of about so many nodes a thread."""
        budget = self._within_rules(budget)
        attempt = next(self._beams[budget])
        team = self._team(nodes, rates_moves=True, all_noisy=attempt % 2 == 1)
        memory = int(self._limits.memory * (1 - _TABLE_SHARE)) // len(team)
        width = nodes // (self._game.view().enemies_left * tiers_in_use(*budget))
        width //= _SACRIFICE_COST if budget.sacrifices else 1
        width = max(1, min(width, widest_beam(*budget, memory)))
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
                return Reply(team[statuses.index(WON)].line())
            if REFUTED in statuses:
                return Reply(refuted=True)
            asked, done = (RESUME, RESUME), done + step
        return Reply()

    def _within_rules(self, budget: Cost) -> Cost:
        return budget._replace(retreats=0) if self._game.rules.retreat == "no" else budget

    def _team(self, nodes: int, *, rates_moves: bool, all_noisy: bool) -> list[ThreadData]:
        """The threads for one attempt, each with a move order of its own."""
        size = self._threads if nodes >= _WORTH_THREADS else 1
        while len(self._data) < size:
            self._data.append(ThreadData(self._game.rules, "thrift"))
            self._data[-1].load(self._game)
        self._attempts += 1
        for number, data in enumerate(self._data[:size]):
            data.fields["random"] = (self._attempts << 16) | number
            data.fields["noise"] = _NOISE if number or all_noisy else 0
            data.fields["rates_moves"] = rates_moves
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
