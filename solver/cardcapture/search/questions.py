"""What the rest of the program asks of the search. Games are determined, and the caller replays the lines."""

from functools import cache
from threading import Event

import numpy as np
from numpy.typing import NDArray

from cardcapture import jit
from cardcapture.game import ENEMIES, KEYS, MARS, Game, Rules, Shuffle
from cardcapture.game.packed import unpack_line
from cardcapture.result_types.verdicts import FINISHED, Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.search.beam import new_beam
from cardcapture.search.dive import Dives, dive_into_seeds, load_game, new_dives, run_dives
from cardcapture.search.schedule import SCHEDULE, plan_turn
from cardcapture.search.searcher import searcher_for
from cardcapture.search.thread_data import borrowed_works, new_works
from cardcapture.search.transposition import TranspositionTable, rehash
from cardcapture.search.turns import play_turn
from cardcapture.search_driver import ANY_WIN, PERFECT, Cost, Driver, Progress

# Before a game is handed to the other searches. Without jokers many games need them, however long the dive.
_DIVE_NODES_AN_ENEMY, _WITHOUT_JOKERS = 200, 50


def prepare(*, optimal: bool = False, shuffle: Shuffle = KEYS, threads: int = 1) -> None:
    """Loads or compiles the kernels now. Nearly every win needs only the dive, so the rest waits unless `optimal`."""
    _prepare(optimal, shuffle.keeps_order, threads > 1)


def dive_seeds(
    seeds: NDArray[np.int64], rules: Rules, shuffle: Shuffle, limits: Limits, *, line_every: int = 1
) -> Dives:
    """For each seed, what the dive with which `find_win` begins gives."""
    with borrowed_works(rules, shuffle) as works:
        return run_dives(works, np.array(seeds, np.int64), _dive_nodes(rules, len(ENEMIES), limits), line_every)


def find_win(game: Game, limits: Limits, *, stop: Event | None = None, on_progress: Progress | None = None) -> Finding:
    """Any win, or the proof that there is none."""
    if game.outcome:
        return FINISHED[game.outcome]
    return Driver(game, limits, stop, on_progress).run(lambda driver: _search(driver, optimal=False))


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
    if known and known.verdict is not Verdict.UNKNOWN:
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


def _search(driver: Driver, *, optimal: bool) -> None:
    """A dive, then the other searches until the game has a verdict, and then on until its line is `optimal`."""
    game, limits = driver.game, driver.limits
    driver.off_the_clock(lambda: prepare(optimal=optimal, shuffle=game.shuffle, threads=limits.threads))
    with borrowed_works(game.rules, game.shuffle) as works:
        is_open = driver.line is None and not driver.unwinnable
        dives = load_game(works, game, _dive_nodes(game.rules, game.view().enemies_left, limits) if is_open else 0)
        driver.nodes += int(dives.nodes[0])
        if dives.won[0]:
            driver.accept(unpack_line(dives.lines[0].tobytes()))
        if driver.unwinnable or (driver.line is not None and not optimal):
            return
        driver.off_the_clock(lambda: prepare(optimal=True, shuffle=game.shuffle, threads=limits.threads))
        with searcher_for(driver, works) as searcher:
            if driver.line is None:
                searcher.settle(ANY_WIN)
            if optimal:
                searcher.optimise()


def _dive_nodes(rules: Rules, enemies: int, limits: Limits) -> int:
    usual = (_WITHOUT_JOKERS if rules.jokers == "0" else _DIVE_NODES_AN_ENEMY) * enemies
    return min(usual, limits.nodes or usual)


@cache
def _prepare(optimal: bool, keeps_order: bool, may_use_a_second_core: bool) -> None:
    works = new_works(MARS, Shuffle("turn-over") if keeps_order else KEYS)
    diving: list[jit.Call] = [(dive_into_seeds, (works, np.zeros(0, np.int64), new_dives(1, 1), 0, 1, 0))]
    if not optimal:
        jit.prepare(diving)
        return
    table, schedules = TranspositionTable(0).words, np.zeros(1, SCHEDULE)
    searching: list[jit.Call] = [(play_turn, (works, schedules, table, new_beam(1, keeps_order), 0))]
    others: list[jit.Call] = [*diving, (plan_turn, (schedules, 0, 0, 0, 0, 0)), (rehash, (table, table, 0, 0))]
    if may_use_a_second_core:
        jit.prepare(searching, beside=others)
    else:
        jit.prepare([*searching, *others])
