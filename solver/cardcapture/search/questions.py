"""What the rest of the program asks of the search. Games are determined, and the caller replays the lines."""

import threading
import time
import traceback
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from cardcapture import jit
from cardcapture.errors import MachineError
from cardcapture.findings import DEFAULT_MEMORY, Bound, Finding, Limits, SearchInterrupted, Tally, Verdict
from cardcapture.game import ENEMIES, MARS, Game, Line, Outcome, Rules, new_game
from cardcapture.game.packed import END, LINE_BYTES, unpack_line
from cardcapture.search.beam import new_beam, search_beam
from cardcapture.search.dfs import RESUME, search_depth_first
from cardcapture.search.dive import LOADED_GAME, Dives, dive_into_seeds
from cardcapture.search.lines import pack_stacked_line
from cardcapture.search.searcher import ANY_WIN, OutOfLimitsError, Searcher, Stop
from cardcapture.search.strategy import PERFECT, Knowledge, optimise, settle
from cardcapture.search.thread_data import ThreadData
from cardcapture.search.transposition import TranspositionTable, rehash

Progress = Callable[[Finding], None]
Plan = Callable[[Searcher, Knowledge], None]

_DIVE_NODES_AN_ENEMY = 200  # before a game is handed to the other searches
_PROGRESS_SECONDS = 0.1
_THE_LOADED_GAME = np.array([LOADED_GAME], np.int64)
_per_thread = threading.local()


@cache
def prepare(*, optimal: bool = False) -> None:
    """Load or compile the kernels now. Nearly every win needs only the dive, so the rest waits unless `optimal`."""
    works, dives = ThreadData(MARS, "win").array, _new_dives(1, 1)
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
    return _dive_into(_diving_data(rules), seeds, _dive_nodes(len(ENEMIES), limits), line_every)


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


def tally_seeds(
    seeds: range, rules: Rules, node_limit: int, *, sample_every: int, memory: int = DEFAULT_MEMORY
) -> Tally:
    """What `find_win` says of each of a run of seeds, with the lines of the won multiples of `sample_every`."""
    limits = Limits(nodes=node_limit, memory=memory)
    dives = dive_seeds(np.array(seeds), rules, limits, line_every=max(1, len(seeds)))
    unwon: dict[Verdict, list[int]] = {Verdict.UNWINNABLE: [], Verdict.UNKNOWN: []}
    sample: list[tuple[int, Line]] = []
    nodes = int(dives.nodes[dives.won].sum())
    for index in np.flatnonzero(~dives.won | (np.array(seeds) % sample_every == 0)):
        found = find_win(new_game(seeds[index], rules), limits)
        nodes += 0 if dives.won[index] else found.nodes
        if found.line is None:
            unwon[found.verdict].append(seeds[index])
        elif seeds[index] % sample_every == 0:
            sample.append((seeds[index], found.line))
    lost, unknown = tuple(unwon[Verdict.UNWINNABLE]), tuple(unwon[Verdict.UNKNOWN])
    return Tally(len(seeds) - len(lost) - len(unknown), lost, unknown, nodes, tuple(sample))


def _diving_data(rules: Rules) -> ThreadData:
    """Making it costs more than most dives, so each thread keeps its last."""
    data: ThreadData | None = getattr(_per_thread, "data", None)
    if data is None or data.rules != rules:
        data = _per_thread.data = ThreadData(rules, "win")
    return data


def _dive_nodes(enemies: int, limits: Limits) -> int:
    usual = _DIVE_NODES_AN_ENEMY * enemies
    return min(usual, limits.nodes or usual)


def _new_dives(games: int, line_every: int) -> Dives:
    lines = np.full((-(-games // line_every), LINE_BYTES), END, np.uint8)
    nodes, rounds, retreats, sacrifices = np.zeros((4, games), np.int64)
    return Dives(np.zeros(games, np.bool_), nodes, rounds, retreats, sacrifices, lines)


def _dive_into(data: ThreadData, seeds: NDArray[np.int64], nodes: int, line_every: int) -> Dives:
    dives, done = _new_dives(len(seeds), line_every), 0
    while done < len(seeds):
        done = dive_into_seeds(data.array, seeds, dives, done, line_every, nodes)
    return dives


def _dive(game: Game, limits: Limits) -> Finding:
    if game.outcome is Outcome.WON:
        return Finding(Verdict.WINNABLE, (), True, Bound(0, 0))
    if game.outcome is Outcome.LOST:
        return Finding(Verdict.UNWINNABLE)
    data = _diving_data(game.rules)
    data.load(game)
    dives = _dive_into(data, _THE_LOADED_GAME, _dive_nodes(game.view().enemies_left, limits), 1)
    knowledge = Knowledge(game.view())
    if dives.won[0]:
        knowledge.line = unpack_line(dives.lines[0].tobytes())
    return knowledge.finding(int(dives.nodes[0]))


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
