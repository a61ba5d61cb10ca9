"""`generate`: seeds that pass some filters, each with its certificate."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from cardcapture.api.blocks import Batch
from cardcapture.api.candidates import Candidates, DealsLike, candidates
from cardcapture.api.inputs import RulesLike, ShuffleLike, as_rules, as_shuffle
from cardcapture.api.limits import job_count, make_limits, require_count
from cardcapture.api.results import PERFECT, Result, result_of
from cardcapture.api.stream import Part, Results, Wins
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, parse_seed
from cardcapture.game import Game, require_win
from cardcapture.result_types.odds import Grade
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import unless_stopped

# The table's size can change what a node limit decides, so it does not depend on the number of cores.
SEED_LIMITS = Limits(nodes=20_000_000, memory=64 * 2**20)
DEFAULT_COUNT = 10
GRADES = tuple(grade.value for grade in Grade)

_log = logging.getLogger("cardcapture")


class Miss(NamedTuple):
    """A deal that is not kept."""

    record: GameRecord
    is_undecided: bool = False


@dataclass(frozen=True, slots=True)
class SeedFilter:
    """The tests that a seed must pass. `grade` adds the difficulty of those that do."""

    limits: Limits = SEED_LIMITS
    perfect: bool = False
    fair: bool = False
    difficulty: str | None = None
    grade: bool = False

    def __post_init__(self) -> None:
        if self.difficulty is not None and self.difficulty not in GRADES:
            raise InputError(f"{self.difficulty!r:.40} is not a difficulty: choose from {', '.join(GRADES)}")

    @property
    def needs_only_a_win(self) -> bool:
        return not (self.perfect or self.fair)

    def test(self, record: GameRecord, stop: Event) -> Result | Miss:
        """The cheapest tests come first. Once `stop` is set, a `Miss` means nothing."""
        if self.fair or self.difficulty or self.grade:
            from cardcapture import no_peek

        game = record.start
        difficulty = no_peek.grade(game) if self.difficulty else None
        if difficulty and difficulty.grade != self.difficulty:
            return Miss(record)
        fair_line = no_peek.play_fair(game) if self.fair else None
        if self.fair and fair_line is None:
            return Miss(record)
        is_settled = fair_line is not None and not self.perfect
        found = Finding(Verdict.WINNABLE, fair_line) if is_settled else self._search(game, stop)
        if found.line is None:
            is_imperfect = self.perfect and found.lower_bound is not None and found.lower_bound > PERFECT
            return Miss(record, is_undecided=not is_imperfect and found.verdict is not Verdict.UNWINNABLE)
        require_win(game, found.line)
        difficulty = difficulty or (no_peek.grade(game) if self.grade else None)
        fair = True if found.line == fair_line else None
        return replace(result_of(record, found), difficulty=difficulty, fair=fair)

    def test_unless_stopped(self, record: GameRecord, stop: Event) -> Result | Miss:
        return unless_stopped(self.test(record, stop), stop)

    def _search(self, game: Game, stop: Event) -> Finding:
        from cardcapture.search import find_win, find_within

        if self.perfect:
            return find_within(game, self.limits, stop=stop)
        return find_win(game, self.limits, to_show=True, stop=stop)


def generate(
    count: int | None = None,
    *,
    start: int = 0,
    until: int | None = None,
    seeds: DealsLike | None = None,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    perfect: bool = False,
    fair: bool = False,
    difficulty: str | None = None,
    grade: bool = False,
    node_limit: int | None = None,
    memory: int | str | None = None,
    jobs: int | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Results:
    """The first `count` winnable seeds from `start` that pass the filters, in order, each as soon as it is found.

    `until` is the last seed to try. Or `seeds` gives the only deals to try: seeds or new determined games, in an
    iterable or a file. With either, fewer than `count` may pass, and `count` is by default no limit, and not 10.

    The same version and arguments give the same results. A seed that the node limit leaves undecided is skipped,
    and named in a warning on the ``cardcapture`` logger. `on_progress(tried, kept)` is called as seeds are tried.
    """
    if count is None and until is None and seeds is None:
        count = DEFAULT_COUNT
    count = None if count is None else require_count(count, "the count")
    limits, jobs = make_limits(SEED_LIMITS, node_limit=node_limit, memory=memory), job_count(jobs)
    if memory is not None:
        each = min(limits.memory, SEED_LIMITS.memory)
        limits, jobs = replace(limits, memory=each), min(jobs, limits.memory // each)
    tries = candidates(parse_seed(start), until, seeds, as_rules(rules), as_shuffle(shuffle))
    tests = SeedFilter(limits, perfect, fair, difficulty, grade)
    return Results(_passing(tests, tries, count, jobs, on_progress))


def _passing(
    tests: SeedFilter, tries: Candidates, count: int | None, jobs: int, on_progress: Callable[[int, int], None] | None
) -> Generator[Part, None, None]:
    tried = kept = 0
    limits, grades = tests.limits if tests.needs_only_a_win else None, tests.grade or bool(tests.difficulty)
    batch = Batch(tests.test_unless_stopped, limits, grades=grades, difficulty=tests.difficulty)
    with closing(batch.answers(tries.items, jobs)) as parts:
        for part in parts:
            if isinstance(part, Wins):
                size, part = _wanted(part, tests, count and count - kept)
                tried, kept = tried + size, kept + len(part)
            elif not isinstance(part, InputError):
                tried, kept = tried + 1, kept + isinstance(part, Result)
            if on_progress:
                on_progress(tried, kept)
            if not isinstance(part, Miss):
                yield from filter(None, [part])
            elif part.is_undecided:
                deal = f"{part.record.place}this deal" if part.record.stacked else f"Seed {part.record.start.seed}"
                _log.warning("%s is skipped: the node limit left it undecided.", deal)
            if kept == count:
                return
    if tries.last_seed is not None:
        passing = f"only {kept}" if kept else "none"
        raise InputError(f"the seeds end at {tries.last_seed}, and {passing} of those tried passed: start lower")


def _wanted(wins: Wins, tests: SeedFilter, most: int | None) -> tuple[int, Wins]:
    """How many of the wins it takes to find the `most` that pass, and those."""
    if not tests.difficulty:
        return len(wins[:most]), wins[:most]
    rows = [row for row, difficulty in enumerate(wins.difficulties) if difficulty][:most]
    return rows[-1] + 1 if len(rows) == most else len(wins), wins[rows]
