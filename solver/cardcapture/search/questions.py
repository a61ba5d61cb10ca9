"""What the rest of the program asks of the search. Games are determined, and the caller replays the lines."""

import threading
import time
from collections.abc import Callable
from functools import cache, partial

from cardcapture.errors import MachineError
from cardcapture.findings import DEFAULT_MEMORY, Bound, Finding, Limits, SearchInterrupted, Tally, Verdict
from cardcapture.game import ENEMIES, MARS, Game, Line, Outcome, Rules, new_game
from cardcapture.search.beam import new_beam
from cardcapture.search.effort import ANY_WIN, Effort, OutOfLimitsError, Stop
from cardcapture.search.kernels.beam import sweep
from cardcapture.search.kernels.dfs import RESUME, ask
from cardcapture.search.kernels.dive import LOADED_GAME, dive_into_seeds
from cardcapture.search.kernels.table import spread_buckets
from cardcapture.search.strategy import PERFECT, Knowledge, optimise, settle
from cardcapture.search.table import Table
from cardcapture.search.workspace import Workspace

Progress = Callable[[Finding], None]

_DIVE_NODES_AN_ENEMY = 200  # before a game is handed to the table and the beam
_SEEDS_A_CALL = 2**13
_PROGRESS_SECONDS = 0.1
_per_thread = threading.local()


@cache
def prepare(*, optimal: bool = False) -> None:
    """Load or compile the kernels now. Nearly every win needs only the dive, so the rest waits unless `optimal`."""
    works = _diving_workspace(MARS).array
    dive_into_seeds(works, 0, 0, 0)
    if optimal:
        table = Table(0).words
        spread_buckets(table, 0, 0)
        ask(works, table, RESUME, RESUME, 0)
        sweep(works, new_beam(0, 0, 1), 0)


def find_win(
    game: Game, limits: Limits, *, threads: int = 1, stop: Stop | None = None, on_progress: Progress | None = None
) -> Finding:
    """Any win, or the proof that there is none."""
    found = _dive(game, limits)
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

    def plan(effort: Effort, knowledge: Knowledge) -> None:
        if knowledge.line is None:
            settle(ANY_WIN, effort, knowledge)
        if not knowledge.unwinnable:
            optimise(effort, knowledge)

    return _pursue(game, limits, found, plan, threads, stop, on_progress)


def find_perfect(game: Game, limits: Limits, *, stop: Stop | None = None) -> Finding:
    """A win by captures alone. If there is none, the verdict stays unknown and the bound has one retreat."""
    if game.outcome:
        return _dive(game, limits)
    return _pursue(game, limits, Finding(Verdict.UNKNOWN), partial(settle, PERFECT), 1, stop, None)


def tally_seeds(
    seeds: range, rules: Rules, node_limit: int, *, sample_every: int, memory: int = DEFAULT_MEMORY
) -> Tally:
    """What `find_win` says of each of a run of seeds, with the lines of the won multiples of `sample_every`."""
    assert seeds.step == 1 or len(seeds) < 2
    workspace, limits = _diving_workspace(rules), Limits(nodes=node_limit, memory=memory)
    unwon: dict[Verdict, list[int]] = {Verdict.UNWINNABLE: [], Verdict.UNKNOWN: []}
    sample: list[tuple[int, Line]] = []
    seed, stop, nodes = seeds.start, seeds.start + len(seeds), 0
    dive_nodes = _dive_nodes(len(ENEMIES), limits)
    while seed < stop:
        # A batch ends on a sampled seed, whose line is then still on the stack.
        count = min(stop - seed, -seed % sample_every + 1, _SEEDS_A_CALL)
        before = workspace.nodes
        won = dive_into_seeds(workspace.array, seed, count, dive_nodes)
        nodes += workspace.nodes - before
        last = seed + min(won, count - 1)
        seed = last + 1
        if won == count:
            line = workspace.line() if last % sample_every == 0 else None
        else:
            found = find_win(new_game(last, rules), limits)
            line, nodes = found.line, nodes + found.nodes - dive_nodes
            if line is None:
                unwon[found.verdict].append(last)
        if line and last % sample_every == 0:
            sample.append((last, line))
    lost, unknown = tuple(unwon[Verdict.UNWINNABLE]), tuple(unwon[Verdict.UNKNOWN])
    return Tally(len(seeds) - len(lost) - len(unknown), lost, unknown, nodes, tuple(sample))


def _diving_workspace(rules: Rules) -> Workspace:
    """Making one costs more than most dives, so each thread keeps its last."""
    workspace: Workspace | None = getattr(_per_thread, "workspace", None)
    if workspace is None or workspace.rules != rules:
        workspace = _per_thread.workspace = Workspace(rules, "win")
    return workspace


def _dive_nodes(enemies: int, limits: Limits) -> int:
    usual = _DIVE_NODES_AN_ENEMY * enemies
    return min(usual, limits.nodes or usual)


def _dive(game: Game, limits: Limits) -> Finding:
    if game.outcome is Outcome.WON:
        return Finding(Verdict.WINNABLE, (), True, Bound(0, 0))
    if game.outcome is Outcome.LOST:
        return Finding(Verdict.UNWINNABLE)
    workspace = _diving_workspace(game.rules)
    workspace.load(game)
    before = workspace.nodes
    knowledge = Knowledge(game.view())
    if dive_into_seeds(workspace.array, LOADED_GAME, 1, _dive_nodes(game.view().enemies_left, limits)):
        knowledge.line = workspace.line()
    return knowledge.finding(workspace.nodes - before)


def _pursue(
    game: Game,
    limits: Limits,
    found: Finding,
    plan: Callable[[Effort, Knowledge], None],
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
    effort = Effort(game, limits, threads, stop)
    effort.nodes_elsewhere = found.nodes
    next_report = 0.0

    def report() -> None:
        nonlocal next_report
        if on_progress and time.monotonic() >= next_report:
            next_report = time.monotonic() + _PROGRESS_SECONDS
            on_progress(knowledge.finding(effort.nodes))

    effort.on_pause = report
    try:
        plan(effort, knowledge)
    except OutOfLimitsError:
        pass
    except MemoryError:
        raise MachineError(f"this machine cannot spare {limits.memory >> 20} MiB: lower the memory limit") from None
    except KeyboardInterrupt:
        raise SearchInterrupted(knowledge.finding(effort.nodes)) from None
    finally:
        effort.close()
    return knowledge.finding(effort.nodes)
