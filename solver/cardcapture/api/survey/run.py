"""Running a survey: reuse the stored chunks, share out the rest, and store each as it finishes."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from itertools import chain, starmap

from cardcapture.api.candidates import DealsLike, listed_deals
from cardcapture.api.inputs import RulesLike, ShuffleLike, as_rules, as_shuffle
from cardcapture.api.limits import job_count, make_limits
from cardcapture.api.survey.bot import Bot, total_bot_game
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, PLAYERS, SEARCH_MEMORY, Aim, Chunk, Deal, Study
from cardcapture.api.survey.totals import RunningTotals, Survey, SurveyRow, Totals
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, SeedDeal, parse_seeds, raising
from cardcapture.game import Rules, Shuffle, require_seed
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order
from cardcapture.store import Store, open_store

Finished = Generator[tuple[Chunk, Totals], None, None]
OnRow = Callable[[SurveyRow], object]
OnProgress = Callable[[int, int], None]

_log = logging.getLogger("cardcapture")


def survey(
    seeds: DealsLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    player: str | Bot = "foresight",
    optimal: bool = False,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
    on_row: OnRow | None = None,
    on_progress: OnProgress | None = None,
) -> Survey:
    """Count the wins over some seeds or new determined games, a file of them, or a text such as ``"1..1000"``.

    `player` is ``"foresight"`` (can the deal be won, with every shuffle known?), ``"fair"`` (does the no-peek player
    win it?), ``"ten-rules"``, ``"casual"``, or a function from a `View` to a move, which is called in this thread and
    has nothing stored.
    `optimal` adds the lengths of the best lines. `scheduler` is the address of a dask.distributed cluster.
    `on_row` is given each seed's `SurveyRow`, in order. `on_progress(games, reused)` is called after each chunk, with
    the games so far and those of them that were stored. Both are called in this thread.

    The same version and arguments give the same totals and rows, whatever the `jobs`, `scheduler` and `cache`.
    """
    aim = aim_of(player, optimal)
    deals, rules, shuffle = _deals(seeds, as_rules(rules), as_shuffle(shuffle))
    study, jobs = _plan(Study(aim, rules, shuffle), node_limit, memory, job_count(jobs), local=scheduler is None)
    if study.aim is Aim.BOT and scheduler is not None:
        raise InputError("a player's function runs in this process, so it cannot use a scheduler")
    chunks = study.chunks(deals)
    first = next(chunks)
    with open_store(cache and study.aim is not Aim.BOT) as store:
        run = _Run(study, store, with_rows=on_row is not None)
        run.tell_of_other_versions(first)
        with closing(run.share_out(chain([first], chunks), player, jobs, scheduler)) as finished:
            return _added_up(finished, on_row, on_progress).to_survey(study)


def _added_up(finished: Finished, on_row: OnRow | None, on_progress: OnProgress | None) -> RunningTotals:
    running = RunningTotals()
    for chunk, totals in finished:
        if on_row:
            for row in totals.unpack_rows(chunk):
                on_row(row)
        running.add(totals)
        running.has_deals |= isinstance(chunk[0], Deal)
        if on_progress:
            on_progress(running.games, running.reused)
    return running


def require_extra(module: str, extra: str, purpose: str) -> None:
    """Checks that an optional package is installed, without the delay of importing it."""
    if find_spec(module) is None:
        raise InputError(f'{purpose} needs {module}. In your clone of the solver, run: pip install ".[{extra}]"')


@dataclass(frozen=True, slots=True)
class _Run:
    """Gets each chunk's totals, from the store or by playing its seeds.

    `work` is imported only when a chunk must be played, so that a survey that is wholly stored starts without numpy.
    """

    study: Study
    store: Store
    with_rows: bool

    def share_out(self, chunks: Iterator[Chunk], player: str | Bot, jobs: int, scheduler: str | None) -> Finished:
        if callable(player):
            return ((chunk, total_bot_game(self.study, chunk[0], player)) for chunk in chunks)
        if scheduler is not None:
            require_extra("distributed", "cluster", "a survey on a cluster")
            from cardcapture.api.survey.work import total_chunk
            from cardcapture.runtime.cluster import map_on_cluster

            task = partial(total_chunk, self.study, with_rows=self.with_rows)
            return map_on_cluster(task, chunks, address=scheduler, recall=self._recall, keep=self._keep)
        stop = threading.Event()
        return map_in_order(partial(self._total_here, stop), chunks, jobs=jobs, stop=stop)

    def tell_of_other_versions(self, chunk: Chunk) -> None:
        """If another version of the solver stored this chunk, tells the user why the survey does not resume."""
        if not isinstance(chunk, range) or self.store.get_chunk(self.study.key(chunk), bool):
            return
        if self.store.has_chunk_ending(f" {self.study.name(chunk)}"):
            _log.info("Another version of the solver began this survey. Its totals may differ, so this starts afresh.")

    def _total_here(self, stop: threading.Event, chunk: Chunk) -> tuple[Chunk, Totals]:
        totals = self._recall(chunk)
        if totals is None:
            from cardcapture.api.survey.work import total_chunk

            totals = total_chunk(self.study, chunk, with_rows=self.with_rows, stop=stop)
            self._keep(chunk, totals)
        return chunk, totals

    def _recall(self, chunk: Chunk) -> Totals | None:
        """The stored totals, if they have the rows that are wanted. Only chunks of consecutive seeds are stored."""
        if not isinstance(chunk, range):
            return None
        totals = self.store.get_chunk(self.study.key(chunk), partial(Totals.of_fields, games=len(chunk)))
        return totals if totals and (totals.rows or not self.with_rows) else None

    def _keep(self, chunk: Chunk, totals: Totals) -> None:
        if isinstance(chunk, range):
            self.store.put_chunk(self.study.key(chunk), totals.to_fields())


def _deals(
    given: DealsLike, rules: Rules | None, shuffle: Shuffle | None
) -> tuple[Iterable[int | Deal], Rules, Shuffle]:
    """The deals, with their rules and shuffle, which a list may state for itself. A list is checked as it is read."""
    if isinstance(given, str) and not os.path.exists(given):
        given = parse_seeds(given)
    listed = raising(listed_deals(given, rules, shuffle))
    if (first := next(listed, None)) is None:
        raise InputError("there are no seeds to survey")
    recipe = first if isinstance(first, SeedDeal) else first.start
    if isinstance(given, range):
        require_seed(given[-1], recipe.shuffle)
        return given, recipe.rules, recipe.shuffle
    return starmap(_as_deal, enumerate(chain([first], listed), 1)), recipe.rules, recipe.shuffle


def _as_deal(number: int, deal: SeedDeal | GameRecord) -> int | Deal:
    if isinstance(deal, SeedDeal):
        return deal.seed
    return Deal(deal.label or f"deal {number}", deal.start)


def aim_of(player: str | Bot, optimal: bool = False) -> Aim:
    if player == "foresight":
        return Aim.OPTIMAL if optimal else Aim.WINNABLE
    if player not in PLAYERS and not callable(player):
        raise InputError(f"{player!r:.40} is not a player: give {', '.join(PLAYERS)}, or a function of a view")
    if optimal:
        raise InputError("optimal lines need foresight, so they cannot be counted for another player")
    return Aim.BOT if callable(player) else Aim(player)


def _plan(
    study: Study, node_limit: int | None, memory: int | str | None, jobs: int, *, local: bool
) -> tuple[Study, int]:
    """The study with its limits, and the number of searches that the memory allows at once."""
    each = SEARCH_MEMORY.get(study.aim)
    default = Limits(nodes=DEFAULT_NODE_LIMIT.get(study.aim), memory=each * jobs) if each else Limits()
    limits = make_limits(default, node_limit=node_limit, memory=memory)
    if not each:
        if node_limit is not None:
            raise InputError("a node limit is for the foresight search, and does not apply to another player")
        return study, jobs
    each = min(each, limits.memory)
    fitting = min(jobs, limits.memory // each)
    if local and fitting < jobs:
        _log.info("Using %d of %d cores: each needs %d MiB of the memory allowed.", fitting, jobs, each >> 20)
    return replace(study, node_limit=limits.nodes, memory=each), fitting
