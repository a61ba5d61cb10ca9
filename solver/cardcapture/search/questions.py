"""What the rest of the program asks of the search. Games are determined, and the caller replays the lines."""

import threading
import time
import traceback
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from cardcapture import jit
from cardcapture.answers.verdicts import Bound, Finding, SearchInterrupted, Verdict
from cardcapture.errors import MachineError
from cardcapture.game import ENEMIES, MARS, Game, Outcome, Rules
from cardcapture.game.packed import unpack_line
from cardcapture.runtime.limits import Limits
from cardcapture.search.beam import new_beam, search_beam
from cardcapture.search.dfs import RESUME, search_depth_first
from cardcapture.search.dive import LOADED_GAME, Dives, dive_into_seeds, new_dives, run_dives
from cardcapture.search.lines import pack_stacked_line
from cardcapture.search.searcher import ANY_WIN, OutOfLimitsError, Searcher, Stop
from cardcapture.search.strategy import PERFECT, Knowledge, optimise, settle
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.transposition import TranspositionTable, rehash

Progress = Callable[[Finding], None]
Plan = Callable[[Searcher, Knowledge], None]

# Before a game is handed to the other searches. Without jokers many games need them, however long the dive.
_DIVE_NODES_AN_ENEMY, _WITHOUT_JOKERS = 200, 50
_PROGRESS_SECONDS = 0.1
_THE_LOADED_GAME = np.array([LOADED_GAME], np.int64)
_per_thread = threading.local()


@cache
def prepare(*, optimal: bool = False) -> None:
    """Load or compile the kernels now. Nearly every win needs only the dive, so the rest waits unless `optimal`."""
    works, dives = ThreadData(MARS, "dive").array, new_dives(1, 1)
    diving = [(dive_into_seeds, (works, _THE_LOADED_GAME, dives, 0, 1, 0))]
    if not optimal:
        jit.prepare(diving)
        return
    table = TranspositionTable(0).words
    jit.prepare(
        [(search_depth_first, (works, table, RESUME, RESUME, 0)), (search_beam, (works, new_beam(0, 0, 1), 0))],
        [*diving, (pack_stacked_line, (works, dives.lines[0])), (rehash, (table, table, 0, 0))],
    )


def dive_seeds(seeds: NDArray[np.int64], rules: Rules, limits: Limits, *, line_every: int = 1) -> Dives:
    """For each seed, what the dive with which `find_win` begins gives."""
    seeds = np.array(seeds, np.int64)
    return run_dives(_diving_data(rules).array, seeds, _dive_nodes(rules, len(ENEMIES), limits), line_every)


def find_win(
    game: Game,
    limits: Limits,
    *,
    threads: int = 1,
    stop: Stop | None = None,
    on_progress: Progress | None = None,
    dived: int | None = None,
) -> Finding:
    """Any win, or the proof that there is none. `dived` is the nodes of a dive that failed, which is not repeated."""
    found = _dive(game, limits) if dived is None else Finding(Verdict.UNKNOWN, nodes=int(dived))
    if found.verdict is not Verdict.UNKNOWN:
        return found
    return _pursue(game, limits, found, partial(settle, ANY_WIN), threads, stop, on_progress)


def find_optimal(
    game: Game,
    limits: Limits,
    *,
    known: Finding | None = None,
    threads: int = 1,
    stop: Stop | None = None,
    on_progress: Progress | None = None,
) -> Finding:
    """The best win found within the limits, and the bound that was proved. It builds on a `known` verdict."""
    if known and known.verdict is not Verdict.UNKNOWN:
        found = Finding(known.verdict, known.line, known.optimal, known.lower_bound)
    else:
        found = _dive(game, limits)
    if found.optimal or found.verdict is Verdict.UNWINNABLE:
        return found
    return _pursue(game, limits, found, optimise, threads, stop, on_progress)


def find_perfect(game: Game, limits: Limits, *, stop: Stop | None = None) -> Finding:
    """A win by captures alone. If there is none, the verdict stays unknown and the bound rises above a perfect game."""
    if game.outcome:
        return _dive(game, limits)
    return _pursue(game, limits, Finding(Verdict.UNKNOWN), partial(settle, PERFECT), 1, stop, None)


def _diving_data(rules: Rules) -> ThreadData:
    """Making it costs more than most dives, so each thread keeps its last."""
    data: ThreadData | None = getattr(_per_thread, "data", None)
    if data is None or data.rules != rules:
        data = _per_thread.data = ThreadData(rules, "dive")
    return data


def _dive_nodes(rules: Rules, enemies: int, limits: Limits) -> int:
    usual = (_WITHOUT_JOKERS if rules.jokers == "0" else _DIVE_NODES_AN_ENEMY) * enemies
    return min(usual, limits.nodes or usual)


def _dive(game: Game, limits: Limits) -> Finding:
    if game.outcome is Outcome.WON:
        return Finding(Verdict.WINNABLE, (), True, Bound(0, 0))
    if game.outcome is Outcome.LOST:
        return Finding(Verdict.UNWINNABLE)
    data = _diving_data(game.rules)
    data.load(game)
    dives = run_dives(data.array, _THE_LOADED_GAME, _dive_nodes(game.rules, game.view().enemies_left, limits), 1)
    line = unpack_line(dives.lines[0].tobytes()) if dives.won[0] else None
    return Knowledge(game.view(), Finding(Verdict.UNKNOWN, line)).finding(int(dives.nodes[0]))


def _pursue(
    game: Game,
    limits: Limits,
    found: Finding,
    plan: Plan,
    threads: int,
    stop: Stop | None,
    on_progress: Progress | None,
) -> Finding:
    """Follow a plan until it is done or a limit ends it. Only what it proved by then is claimed."""
    knowledge = Knowledge(game.view(), found)
    try:
        prepare(optimal=True)
    except KeyboardInterrupt:
        raise SearchInterrupted(found) from None
    next_report = 0.0

    def report(nodes: int) -> None:
        nonlocal next_report
        if on_progress and time.monotonic() >= next_report:
            next_report = time.monotonic() + _PROGRESS_SECONDS
            on_progress(knowledge.finding(nodes))

    searcher = Searcher(game, limits, found.nodes, threads, stop, report)
    try:
        plan(searcher, knowledge)
        return knowledge.finding(searcher.nodes)
    except OutOfLimitsError:
        return knowledge.finding(searcher.nodes)
    except BaseException as error:
        # Whoever holds on to an exception holds its frames, and with them the table and the beams.
        traceback.clear_frames(error.__traceback__)
        if isinstance(error, MemoryError):
            raise MachineError(f"this machine cannot spare {limits.memory >> 20} MiB: lower the memory limit") from None
        if isinstance(error, KeyboardInterrupt):
            raise SearchInterrupted(knowledge.finding(searcher.nodes)) from None
        raise
    finally:
        searcher.close()
        del searcher
