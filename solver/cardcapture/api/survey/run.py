"""Running a survey: reuse the stored chunks, share out the rest, and record each as it finishes."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial

from cardcapture.api.inputs import RulesLike, as_rules
from cardcapture.api.limits import job_count, make_limits
from cardcapture.api.survey.result import Survey, conclude
from cardcapture.api.survey.study import DEFAULT_NODE_LIMIT, SEARCH_MEMORY, Chunk, Question, Study
from cardcapture.api.survey.totals import Ledger, Totals
from cardcapture.api.survey.work import Bot, total_bot_games, total_chunk
from cardcapture.errors import InputError
from cardcapture.findings import Limits
from cardcapture.formats import parse_seeds
from cardcapture.game import MARS, require_seed
from cardcapture.store import open_store
from cardcapture.workers.threads import map_on_threads

_log = logging.getLogger("cardcapture")


def survey(
    seeds: Iterable[int] | str,
    *,
    rules: RulesLike = None,
    player: str | Bot = "foresight",
    optimal: bool = False,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
    on_progress: Callable[[int, int], None] | None = None,
) -> Survey:
    """Count the wins over a range, any other iterable of seeds, or a text such as ``"1..1000"``.

    `player` is ``"foresight"`` (can the deal be won, with every shuffle known?), ``"fair"`` (does the no-peek player
    win it?), or a function from a `View` to a move, which is called in this thread and has nothing stored.
    `optimal` adds the lengths of the best lines. `scheduler` is the address of a dask.distributed cluster.
    `on_progress(games, reused)` is called after each chunk, with the games so far and those of them that were stored.

    The same version and arguments give the same totals, whatever the `jobs`, `scheduler` and `cache`.
    """
    seeds = _checked_seeds(seeds)
    question = _question(player, optimal)
    study, jobs = _plan(question, rules, node_limit, memory, job_count(jobs), local=scheduler is None)
    if question is Question.BOT and scheduler is not None:
        raise InputError("a player's function runs in this process, so it cannot use a scheduler")
    ledger = Ledger()

    def record(chunk: Chunk, totals: Totals) -> None:
        ledger.add(chunk.place, totals)
        if on_progress:
            on_progress(ledger.games, ledger.reused)

    with open_store(cache and question is not Question.BOT) as store:

        def unfinished() -> Iterator[Chunk]:
            for chunk in study.chunks(seeds):
                key = study.key(chunk.seeds)
                if key and (stored := store.get_chunk(key, partial(Totals.from_entry, games=len(chunk.seeds)))):
                    ledger.reused += len(chunk.seeds)
                    record(chunk, stored)
                else:
                    yield chunk

        with closing(_share_out(study, unfinished(), player, jobs, scheduler)) as finished:
            for chunk, totals in finished:
                if key := study.key(chunk.seeds):
                    store.put_chunk(key, totals.to_entry())
                record(chunk, totals)
    if not ledger.games:
        raise InputError("there are no seeds to survey")
    return conclude(study, ledger)


def _checked_seeds(seeds: Iterable[int] | str) -> Iterable[int]:
    if isinstance(seeds, str):
        return parse_seeds(seeds)
    if not isinstance(seeds, Iterable) or isinstance(seeds, (bytes, Mapping)):
        raise InputError(f"{seeds!r:.40} is not a set of seeds: give such as range(1000) or [4, 8, 15]")
    if isinstance(seeds, range):
        if not seeds:
            return ()
        require_seed(seeds[0])
        require_seed(seeds[-1])
    return seeds


def _question(player: str | Bot, optimal: bool) -> Question:
    if player == "foresight":
        return Question.OPTIMAL if optimal else Question.WINNABLE
    if player != "fair" and not callable(player):
        raise InputError(f"{player!r:.40} is not a player: give 'foresight', 'fair', or a function of a view")
    if optimal:
        raise InputError("optimal lines need foresight, so they cannot be counted for another player")
    return Question.BOT if callable(player) else Question.FAIR


def _plan(
    question: Question, rules: RulesLike, node_limit: int | None, memory: int | str | None, jobs: int, *, local: bool
) -> tuple[Study, int]:
    """The study, and the number of searches that the memory allows at once."""
    chosen = as_rules(rules) or MARS
    each = SEARCH_MEMORY.get(question)
    default = Limits(nodes=DEFAULT_NODE_LIMIT.get(question), memory=each * jobs) if each else Limits()
    limits = make_limits(default, node_limit=node_limit, memory=memory)
    if not each:
        if node_limit is not None:
            raise InputError("a node limit is for the foresight search, and does not apply to another player")
        return Study(question, chosen), jobs
    each = min(each, limits.memory)
    fitting = min(jobs, limits.memory // each)
    if local and fitting < jobs:
        _log.info("Using %d of %d cores: each needs %d MiB of the memory allowed.", fitting, jobs, each >> 20)
    return Study(question, chosen, limits.nodes, each), fitting


def _share_out(
    study: Study, chunks: Iterator[Chunk], player: str | Bot, jobs: int, scheduler: str | None
) -> Generator[tuple[Chunk, Totals], None, None]:
    if callable(player):
        return ((chunk, total_bot_games(study, chunk, player)) for chunk in chunks)
    if scheduler is not None:
        from cardcapture.workers.cluster import map_on_cluster

        return map_on_cluster(partial(total_chunk, study), chunks, address=scheduler)
    stop = threading.Event()
    return map_on_threads(partial(total_chunk, study, stop=stop), chunks, jobs=jobs, stop=stop)
