"""One game's search: its threads, their beams and their transposition table."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import numpy as np

from cardcapture.game.packed import unpack_line
from cardcapture.packed_rules.packing import require_numbers
from cardcapture.packed_rules.table import Array
from cardcapture.runtime.threads import DaemonPool
from cardcapture.search.beam import Beam, beam_states, most_beam_states, new_beam, no_beam
from cardcapture.search.dive import load_game
from cardcapture.search.layout import PAUSED, REFUTED, WON
from cardcapture.search.schedule import NO_LINE, SCHEDULE, plan_turn
from cardcapture.search.thread_data import borrowed_works
from cardcapture.search.transposition import TranspositionTable
from cardcapture.search.turns import play_turn
from cardcapture.search_driver import Cost, Driver

_FIRST_SLICE, _LONGEST_SLICE = 2**12, 2**16  # nodes between two looks at the clock and at Ctrl-C
_WORTH_THREADS = 2**11  # nodes in a turn
_FIRST_BEAM_STATES = 2**8  # to make room again for each narrow beam would cost more than its search
TABLE_SHARE = 0.75  # of the memory; beams get the rest


@contextmanager
def searcher_for(driver: Driver, works: Array) -> Iterator["Searcher"]:
    """`works` holds the driver's game."""
    with ExitStack() as cleanup:
        yield Searcher(driver, works, cleanup)


class Searcher:
    """Runs the schedule's turns, and tells the driver of each line and each refutation."""

    def __init__(self, driver: Driver, works: Array, cleanup: ExitStack) -> None:
        self._driver, self._cleanup, self._keeps_order = driver, cleanup, driver.game.shuffle.keeps_order
        self._table = TranspositionTable(int(driver.limits.memory * TABLE_SHARE))
        self._schedules = np.zeros(1, SCHEDULE)
        self._schedules["keeps_order"] = self._keeps_order
        self._turn = self._schedules[0]["turn"]
        self._team: list[Array] = [works]
        self._beams: dict[int, Beam] = {}  # by thread
        self._pool: DaemonPool | None = None
        works["threads"] = driver.limits.threads

    def settle(self, budget: Cost) -> None:
        """Finds a win within the budget, or proves that there is none."""
        while not self._take_turn(budget, Cost(NO_LINE, 0)):
            pass

    def optimise(self) -> None:
        """Closes the gap between a winning line and the floor, from both sides."""
        driver = self._driver
        while driver.best and driver.best != driver.floor:
            self._take_turn(driver.floor, driver.best)

    def _take_turn(self, floor: Cost, best: Cost) -> bool:
        """True if the turn answered its question."""
        driver, turn = self._driver, self._turn
        plan_turn(self._schedules, driver.nodes, *floor, *best)
        budget = Cost(int(turn["sacrifices"]), int(turn["retreats"]))
        threads = driver.limits.threads if turn["nodes"] >= _WORTH_THREADS else 1
        while len(self._team) < threads:
            self._add_thread()
        if turn["width"]:
            self._make_beams(threads, beam_states(*budget, int(turn["width"])))
        playing = list(range(threads))
        while playing:
            statuses = dict(zip(playing, self._play_slice(playing), strict=True))
            for thread, status in statuses.items():
                if status == WON:
                    driver.accept(unpack_line(self._team[thread]["line"].tobytes()))
                elif status == REFUTED:
                    driver.rule_out(budget)
            if {WON, REFUTED} & set(statuses.values()):
                return True
            playing = [thread for thread, status in statuses.items() if status == PAUSED]
        return False

    def _play_slice(self, playing: list[int]) -> list[int]:
        """One slice of the turn on each of these threads, all at once. Returns how each ended."""
        driver, table = self._driver, self._table
        if not self._turn["width"] and table.is_crowded(entries := self._total("stored")):
            self._beams.clear()  # growing borrows their memory
            table.make_room(entries, driver.must_stop)
        # While the table is small, slices are short, so that it can grow in time.
        nodes = driver.next_slice(min(max(_FIRST_SLICE, len(table.words) // 8), _LONGEST_SLICE), len(playing))
        before, none = self._total("nodes"), no_beam(self._keeps_order)
        first, *others = (
            (self._team[each], self._schedules, table.words, self._beams.get(each, none), nodes) for each in playing
        )
        helpers = [self._pool.submit(play_turn, *call) for call in others] if self._pool else []
        statuses = [play_turn(*first), *(helper.result() for helper in helpers)]
        driver.nodes += self._total("nodes") - before
        if driver.game.random is not None:
            for works in self._team:
                require_numbers(works["dealer"])
        return statuses

    def _total(self, count: str) -> int:
        return sum(works[count].item() for works in self._team)

    def _add_thread(self) -> None:
        game, threads = self._driver.game, self._driver.limits.threads
        works = self._cleanup.enter_context(borrowed_works(game.rules, game.shuffle))
        load_game(works, game, nodes=0)
        works["thread"], works["threads"] = len(self._team), threads
        self._team.append(works)
        if not self._pool:
            self._pool = DaemonPool(threads - 1)
            self._cleanup.callback(self._pool.shutdown)

    def _make_beams(self, threads: int, states: int) -> None:
        """A beam narrows itself to the room that it is given."""
        memory = int(self._driver.limits.memory * (1 - TABLE_SHARE)) // self._driver.limits.threads
        states = min(max(states, _FIRST_BEAM_STATES), most_beam_states(memory, self._keeps_order))
        for thread in range(threads):
            if thread not in self._beams or self._beams[thread].trail.shape[1] < states:
                self._beams.pop(thread, None)  # so that the old and the new never add up
                self._beams[thread] = new_beam(states, self._keeps_order)
