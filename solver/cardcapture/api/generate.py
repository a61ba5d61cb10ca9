"""`generate`: seeds that pass some filters, each with its certificate."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from cardcapture.api.inputs import RulesLike, as_rules
from cardcapture.api.limits import job_count, make_limits, require_count
from cardcapture.api.results import Result
from cardcapture.errors import InputError
from cardcapture.findings import Finding, Limits, Verdict
from cardcapture.formats import parse_seed, record_of_game
from cardcapture.game import MARS, MAX_SEED, Game, Rules, new_game, require_win
from cardcapture.odds import Grade
from cardcapture.workers import map_in_order

Shown = TypeVar("Shown")

# The table's size can change what a node limit decides, so it does not depend on the number of cores.
SEED_LIMITS = Limits(nodes=20_000_000, memory=64 * 2**20)
GRADES = tuple(grade.value for grade in Grade)

_log = logging.getLogger("cardcapture")


class _Miss(Enum):
    FAILED = auto()
    UNDECIDED = auto()


@dataclass(frozen=True, slots=True)
class Sieve:
    """The tests that a seed must pass. It can be sent to a worker process."""

    rules: Rules
    limits: Limits
    perfect: bool
    fair: bool
    difficulty: str | None

    def prepare(self) -> None:
        """On a first run, workers would otherwise each compile their own kernels."""
        if self.fair or self.difficulty:
            from cardcapture import hidden

            hidden.prepare(odds=False, fair=self.fair, grades=bool(self.difficulty))
        if self.perfect or not self.fair:
            from cardcapture import search

            search.prepare(optimal=self.perfect)

    def test(self, show: Callable[[Result], Shown], seed: int) -> Shown | _Miss:
        game, difficulty, fair_line = new_game(seed, self.rules), None, None
        if self.difficulty:
            from cardcapture.hidden import grade

            if (difficulty := grade(seed, self.rules)).grade != self.difficulty:
                return _Miss.FAILED
        if self.fair:
            from cardcapture.hidden import play_fair

            if (fair_line := play_fair(game)) is None:
                return _Miss.FAILED
        found = self._search(game) if self.perfect or fair_line is None else Finding(Verdict.WINNABLE, fair_line)
        if isinstance(found, _Miss):
            return found
        require_win(game, found.line or ())
        fair = True if found.line == fair_line else None
        proof = (found.optimal, found.lower_bound, found.nodes)
        return show(Result(record_of_game(game), found.verdict, found.line, *proof, difficulty=difficulty, fair=fair))

    def _search(self, game: Game) -> Finding | _Miss:
        from cardcapture.search import find_perfect, find_win

        found = find_perfect(game, self.limits) if self.perfect else find_win(game, self.limits)
        if found.line is not None:
            return found
        is_imperfect = self.perfect and found.lower_bound is not None and found.lower_bound.retreats > 0
        return _Miss.FAILED if is_imperfect or found.verdict is Verdict.UNWINNABLE else _Miss.UNDECIDED


def generate(
    count: int = 10,
    *,
    start: int = 0,
    rules: RulesLike = None,
    perfect: bool = False,
    fair: bool = False,
    difficulty: str | None = None,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
) -> Generator[Result, None, None]:
    """The first `count` winnable seeds from `start` that pass the filters, in order, each as soon as it is found.

    The same version and arguments give the same results. A seed that the node limit leaves undecided is skipped,
    and named in a warning on the ``cardcapture`` logger.
    """
    return generate_shown(
        _itself,
        count=count,
        start=start,
        rules=rules,
        perfect=perfect,
        fair=fair,
        difficulty=difficulty,
        node_limit=node_limit,
        memory=memory,
        jobs=jobs,
    )


def generate_shown(
    show: Callable[[Result], Shown],
    *,
    count: int,
    start: int,
    rules: RulesLike,
    perfect: bool,
    fair: bool,
    difficulty: str | None,
    node_limit: int | None,
    memory: int | str | None,
    jobs: int | None,
) -> Generator[Shown, None, None]:
    """`generate`, with `show` applied to each result in the process that found it. Arguments are checked at once."""
    require_count(count, "the count")
    seeds = range(parse_seed(start), MAX_SEED + 1)
    if difficulty is not None and difficulty not in GRADES:
        raise InputError(f"{difficulty!r:.40} is not a difficulty: choose from {', '.join(GRADES)}")
    limits, jobs = make_limits(SEED_LIMITS, node_limit=node_limit, memory=memory), job_count(jobs)
    if memory is not None:
        each = min(limits.memory, SEED_LIMITS.memory)
        limits, jobs = replace(limits, memory=each), min(jobs, limits.memory // each)
    return _passing(Sieve(as_rules(rules) or MARS, limits, perfect, fair, difficulty), show, seeds, count, jobs)


def _passing(
    sieve: Sieve, show: Callable[[Result], Shown], seeds: range, count: int, jobs: int
) -> Generator[Shown, None, None]:
    sieve.prepare()
    found = 0
    with closing(map_in_order(partial(sieve.test, show), seeds, jobs=jobs)) as outcomes:
        for seed, outcome in zip(seeds, outcomes, strict=True):
            if outcome is _Miss.UNDECIDED:
                _log.warning("Seed %d is skipped: the node limit left it undecided.", seed)
            elif not isinstance(outcome, _Miss):
                yield outcome
                found += 1
                if found == count:
                    return
    raise InputError(f"the seeds end at {MAX_SEED}, and only {found} of them from {seeds.start} pass: start lower")


def _itself(result: Result) -> Result:
    return result
