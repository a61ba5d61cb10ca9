"""What the rest of the program asks of the search. Games are determined, and the caller replays the lines."""

import sys
from functools import cache
from threading import Event

import numpy as np
from numpy.typing import NDArray

from cardcapture import jit
from cardcapture.game import ENEMIES, KEYS, MARS, Game, Line, Rules, Shuffle, replay
from cardcapture.game.packed import unpack_line
from cardcapture.packed_rules.table import Array
from cardcapture.result_types.verdicts import FINISHED, Finding
from cardcapture.runtime.limits import Limits
from cardcapture.search.beam import no_beam
from cardcapture.search.dive import Dives, dive_into_seeds, load_game, new_dives, run_dives
from cardcapture.search.schedule import SCHEDULE, plan_turn
from cardcapture.search.searcher import searcher_for
from cardcapture.search.thread_data import borrowed_works, new_works
from cardcapture.search.transposition import TranspositionTable, rehash
from cardcapture.search.turns import play_turn
from cardcapture.search_driver import ANY_WIN, PERFECT, Cost, Driver, Progress, stalls

# Before a game is handed to the other searches. Without jokers many games need them, however long the dive.
DIVE_NODES_AN_ENEMY, WITHOUT_JOKERS = 200, 50
# The short search for a line that does not stall. A line that no dive found is cut so many rounds before its end.
ENDING_NODES, ROUNDS_REPLANNED = 4000, (8, 16, 32)


def prepare(*, optimal: bool = False, shuffle: Shuffle = KEYS, threads: int = 1) -> None:
    """Loads or compiles the kernels now. Nearly every win needs only the dive, so the rest waits unless `optimal`."""
    _prepare(optimal, shuffle.keeps_order, threads > 1)


def dive_seeds(
    seeds: NDArray[np.int64],
    rules: Rules,
    shuffle: Shuffle,
    limits: Limits,
    *,
    line_every: int = 1,
    to_show: bool = False,
) -> Dives:
    """For each seed, what the dive with which `find_win` begins gives."""
    with borrowed_works(rules, shuffle) as works:
        nodes, ending_limit = _dive_limits(rules, len(ENEMIES), limits, to_show)
        return run_dives(works, np.array(seeds, np.int64), nodes, line_every, ending_limit)


def find_win(
    game: Game,
    limits: Limits,
    *,
    to_show: bool = False,
    known: Finding | None = None,
    stop: Event | None = None,
    on_progress: Progress | None = None,
) -> Finding:
    """Any win, or the proof that there is none. It builds on a `known` verdict.

    A line `to_show` sacrifices the last enemy only if a short search finds no other way.
    """
    if game.outcome:
        return FINISHED[game.outcome]
    driver = Driver(game, limits, stop, on_progress)
    driver.build_on(known)
    return driver.run(lambda driver: _search(driver, to_show=to_show))


def find_optimal(
    game: Game,
    limits: Limits,
    *,
    known: Finding | None = None,
    stop: Event | None = None,
    on_progress: Progress | None = None,
) -> Finding:
    """The best win found within the limits, and the bound that was proved. It builds on a `known` verdict."""
    if game.outcome:
        return FINISHED[game.outcome]
    driver = Driver(game, limits, stop, on_progress)
    driver.build_on(known)
    return driver.run(lambda driver: _search(driver, optimal=True))


def find_within(game: Game, limits: Limits, budget: Cost = PERFECT, *, stop: Event | None = None) -> Finding:
    """A win within the budget. If there is none, the verdict may stay unknown, and the bound rises."""

    def plan(driver: Driver) -> None:
        with borrowed_works(game.rules, game.shuffle) as works:
            driver.off_the_clock(lambda: prepare(optimal=True, shuffle=game.shuffle, threads=limits.threads))
            load_game(works, game, nodes=0)
            with searcher_for(driver, works) as searcher:
                searcher.settle(budget)

    return FINISHED[game.outcome] if game.outcome else Driver(game, limits, stop).run(plan)


def _search(driver: Driver, *, optimal: bool = False, to_show: bool = False) -> None:
    """A dive, then the other searches until the game has a verdict, and then on until its line is `optimal`."""
    game, limits = driver.game, driver.limits
    driver.off_the_clock(lambda: prepare(optimal=optimal, shuffle=game.shuffle, threads=limits.threads))
    with borrowed_works(game.rules, game.shuffle) as works:
        is_open = driver.line is None and not driver.unwinnable
        dive_limits = _dive_limits(game.rules, game.view().enemies_left, limits, to_show) if is_open else (0, 0)
        if line := _dive(driver, works, game, *dive_limits):
            driver.accept(line)
            if not optimal:
                return
        if not driver.unwinnable and (driver.line is None or optimal):
            driver.off_the_clock(lambda: prepare(optimal=True, shuffle=game.shuffle, threads=limits.threads))
            with searcher_for(driver, works) as searcher:
                if driver.line is None:
                    searcher.settle(ANY_WIN)
                if optimal:
                    searcher.optimise()
        if to_show and driver.line and stalls(driver.line):
            _replan_ending(driver, works, driver.line)


def _dive(driver: Driver, works: Array, game: Game, nodes: int, ending_limit: int) -> Line:
    """The line, which is empty if the dive finds no win."""
    dives = load_game(works, game, nodes, ending_limit)
    driver.nodes += int(dives.nodes[0])
    return unpack_line(dives.lines[0].tobytes())


def _replan_ending(driver: Driver, works: Array, line: Line) -> None:
    """Dives from ever earlier in a line that stalls, until one wins and does not."""
    for rounds in ROUNDS_REPLANNED:
        opening, nodes = line[:-rounds], driver.next_slice(ENDING_NODES)
        ending = _dive(driver, works, replay(driver.game, opening), nodes, nodes)
        if ending and not stalls(ending):
            driver.accept(opening + ending, at_any_cost=True)
            return


def _dive_limits(rules: Rules, enemies: int, limits: Limits, to_show: bool) -> tuple[int, int]:
    """The nodes for a win, and the nodes in all for one that does not stall."""
    usual = (WITHOUT_JOKERS if rules.jokers == "0" else DIVE_NODES_AN_ENEMY) * enemies
    most = min(usual + ENDING_NODES, limits.nodes or sys.maxsize)
    return min(usual, most), most if to_show else 0


@cache
def _prepare(optimal: bool, keeps_order: bool, may_use_a_second_core: bool) -> None:
    works = new_works(MARS, Shuffle("turn-over") if keeps_order else KEYS)
    diving: list[jit.Call] = [(dive_into_seeds, (works, np.zeros(0, np.int64), new_dives(1, 1), 0, 1, 0, 0))]
    if not optimal:
        jit.prepare(diving)
        return
    table, schedules = TranspositionTable(0).words, np.zeros(1, SCHEDULE)
    searching: list[jit.Call] = [(play_turn, (works, schedules, table, no_beam(keeps_order), 0))]
    others: list[jit.Call] = [*diving, (plan_turn, (schedules, 0, 0, 0, 0, 0)), (rehash, (table, table, 0, 0))]
    if may_use_a_second_core:
        jit.prepare(searching, beside=others)
    else:
        jit.prepare([*searching, *others])
