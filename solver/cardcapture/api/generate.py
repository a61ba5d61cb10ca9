"""`generate`: seeds that pass some filters, each with its certificate."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event
from typing import NamedTuple

from cardcapture.answers.odds import Grade
from cardcapture.answers.verdicts import Finding, Verdict
from cardcapture.api.blocks import Deals, Resister, dive_into, map_blocks
from cardcapture.api.inputs import RulesLike, ShuffleLike, as_rules, as_shuffle
from cardcapture.api.limits import job_count, make_limits, require_count
from cardcapture.api.results import PERFECT, Part, Result, Results, Wins, result_of
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, parse_seed
from cardcapture.game import KEYS, MARS, Game, Rules, Shuffle, new_game, require_win
from cardcapture.runtime.limits import Limits

# The table's size can change what a node limit decides, so it does not depend on the number of cores.
SEED_LIMITS = Limits(nodes=20_000_000, memory=64 * 2**20)
GRADES = tuple(grade.value for grade in Grade)

_log = logging.getLogger("cardcapture")


class Miss(NamedTuple):
    """A seed that is not kept."""

    seed: int
    is_undecided: bool = False


@dataclass(frozen=True, slots=True)
class SeedFilter:
    """The tests that a seed must pass. `grade` adds the difficulty of those that do."""

    rules: Rules
    shuffle: Shuffle = KEYS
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
        return not (self.perfect or self.fair or self.difficulty or self.grade)

    def test_block(self, deals: Deals, stop: Event) -> Iterator[Wins | Result | Miss]:
        dives = self.needs_only_a_win and self.shuffle == KEYS
        for part in dive_into(deals, self.limits, writes_line=True) if dives else deals.seeds:
            if isinstance(part, Wins):
                yield part
                continue
            found = self.test(part.seed, stop, part.dived) if isinstance(part, Resister) else self.test(part, stop)
            if stop.is_set():
                raise KeyboardInterrupt
            yield found

    def test(self, seed: int, stop: Event, dived: int | None = None) -> Result | Miss:
        """The cheapest tests come first. Once `stop` is set, a `Miss` means nothing."""
        if self.fair or self.difficulty or self.grade:
            from cardcapture import hidden

        game = new_game(seed, self.rules, shuffle=self.shuffle)
        fair_line = hidden.play_fair(game) if self.fair else None
        if self.fair and fair_line is None:
            return Miss(seed)
        difficulty = hidden.grade(game) if self.difficulty else None
        if difficulty and difficulty.grade != self.difficulty:
            return Miss(seed)
        is_settled = fair_line is not None and not self.perfect
        found = Finding(Verdict.WINNABLE, fair_line) if is_settled else self._search(game, stop, dived)
        if found.line is None:
            is_imperfect = self.perfect and found.lower_bound is not None and found.lower_bound > PERFECT
            return Miss(seed, is_undecided=not is_imperfect and found.verdict is not Verdict.UNWINNABLE)
        require_win(game, found.line)
        difficulty = difficulty or (hidden.grade(game) if self.grade else None)
        fair = True if found.line == fair_line else None
        return replace(result_of(GameRecord(game), found), difficulty=difficulty, fair=fair)

    def _search(self, game: Game, stop: Event, dived: int | None) -> Finding:
        from cardcapture.api.searching import find_perfect, find_win

        if self.perfect:
            return find_perfect(game, self.limits, stop=stop)
        return find_win(game, self.limits, stop=stop, dived=dived)


def generate(
    count: int = 10,
    *,
    start: int = 0,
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

    The same version and arguments give the same results. A seed that the node limit leaves undecided is skipped,
    and named in a warning on the ``cardcapture`` logger. `on_progress(tried, kept)` is called as seeds are tried.
    """
    count = require_count(count, "the count")
    limits, jobs = make_limits(SEED_LIMITS, node_limit=node_limit, memory=memory), job_count(jobs)
    if memory is not None:
        each = min(limits.memory, SEED_LIMITS.memory)
        limits, jobs = replace(limits, memory=each), min(jobs, limits.memory // each)
    tests = SeedFilter(as_rules(rules) or MARS, as_shuffle(shuffle) or KEYS, limits, perfect, fair, difficulty, grade)
    seeds = range(parse_seed(start), tests.shuffle.max_seed + 1)
    new_game(seeds.start, tests.rules, shuffle=tests.shuffle)  # a shuffle that cannot deal this seed says why
    return Results(_passing(tests, seeds, count, jobs, on_progress))


def _passing(
    tests: SeedFilter, seeds: range, count: int, jobs: int, on_progress: Callable[[int, int], None] | None
) -> Generator[Part, None, None]:
    tried = kept = 0
    deals = [Deals(seeds, tests.rules, tests.shuffle)]
    with closing(map_blocks(tests.test_block, deals, jobs=jobs, is_quick=tests.needs_only_a_win)) as parts:
        for part in parts:
            if isinstance(part, Wins):
                part = part[: count - kept]
            size = len(part) if isinstance(part, Wins) else 1
            tried, kept = tried + size, kept + size * (not isinstance(part, Miss))
            if on_progress:
                on_progress(tried, kept)
            if not isinstance(part, Miss):
                yield part
            elif part.is_undecided:
                _log.warning("Seed %d is skipped: the node limit left it undecided.", part.seed)
            if kept == count:
                return
    passing = f"only {kept}" if kept else "none"
    raise InputError(f"the seeds end at {seeds[-1]}, and {passing} of those from {seeds.start} passed: start lower")
