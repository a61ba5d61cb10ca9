"""`calendar`: a certified, fair deal for each day, at the level of its weekday."""

from __future__ import annotations

import datetime
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import islice
from numbers import Integral
from threading import Event
from typing import Any

from cardcapture.api.candidates import DealsLike, listed_deals
from cardcapture.api.dates import FIRST_DATE, DatesLike, as_dates
from cardcapture.api.generate import SEED_LIMITS, SeedFilter
from cardcapture.api.inputs import RulesLike, ShuffleLike, as_rules, as_shuffle
from cardcapture.api.limits import job_count
from cardcapture.api.results import Result, result_of
from cardcapture.errors import InputError, ShortageError
from cardcapture.formats import GameRecord, SeedDeal, parse_seed, raising
from cardcapture.game import KEYS, MARS, Game, Shuffle, require_win
from cardcapture.game.shuffle import mix
from cardcapture.result_types.odds import Difficulty
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order
from cardcapture.version import __version__

LEVELS = range(1, 8)
BEST_LIMITS = Limits(nodes=1_000_000, memory=SEED_LIMITS.memory)
SEEDS_A_DAY = 2**14
_SEEDS_A_CALL = 4  # more would be graded in vain, and fewer would cost more in Python
#: These describe the line, so they are written only beside it, which keeps a year's file small.
_LINE_KEYS = ("played", "played_discard", "optimal", "nodes")


@dataclass(frozen=True, kw_only=True, repr=False)
class Day(Result):
    """One day of a calendar. Its `line` is the no-peek player's, and `best` is what a search with foresight found.

    `level` runs from 1, among the easiest deals under these rules, to 7.
    """

    date: datetime.date
    level: int
    best: Result

    @property
    def par(self) -> int:
        """How many rounds good play takes without peeking."""
        return self.rounds or 0

    def __str__(self) -> str:
        return f"{self.date}, level {self.level}, par {self.par}: {super().__str__()}"

    def __repr__(self) -> str:
        return super().__repr__().replace("Day", f"Day {self.date},", 1)

    def to_json(self) -> dict[str, Any]:
        """The command's JSON."""
        result = {key: value for key, value in super().to_json().items() if self.writes_line or key not in _LINE_KEYS}
        best = {"rounds": self.best.rounds, "retreats": self.best.retreats, "optimal": self.best.optimal}
        day = {"date": self.date.isoformat(), "level": self.level, "par": self.par, "best": best}
        return day | {"version": __version__} | result


def calendar(
    dates: DatesLike,
    *,
    rules: RulesLike = None,
    shuffle: ShuffleLike = None,
    start: int = 0,
    seeds: DealsLike | None = None,
    level: int | None = None,
    line: bool = False,
    jobs: int | None = None,
) -> Generator[Day, None, None]:
    """A deal that the no-peek player wins for each date, in order, each as soon as it is found.

    `dates` is a year, a date, a pair of first and last dates, or a text such as ``"2027-01-01..2027-03-31"``. Levels
    rise from Monday to Sunday, unless `level` fixes one. Another `start` gives another calendar. A day always has its
    `line`, and ``line=True`` adds it to `to_json`.

    The same version and arguments give the same deal for a date, whatever other dates are asked for. But `seeds` gives
    the only deals to use, as it does to `generate`, and each day then takes the first unused one at its level.
    """
    days, jobs = as_dates(dates), job_count(jobs)
    if level is not None and (isinstance(level, bool) or not isinstance(level, Integral) or level not in LEVELS):
        raise InputError(f"the level must be a whole number from 1 (easiest) to 7 (hardest), not {level!r:.40}")
    rules, shuffle, start = as_rules(rules), as_shuffle(shuffle), parse_seed(start)
    planner = _Planner(None if level is None else int(level), line)
    if seeds is None:
        first = SeedDeal(start, rules or MARS, shuffle or KEYS)
        first()  # a shuffle that cannot deal this seed says why
        return map_in_order(partial(planner.seeded_day, first), days, jobs=jobs, stop=planner.stop)
    if start:
        raise InputError("give either a list of deals or a start, but not both")
    chosen = planner.choose(raising(listed_deals(seeds, rules, shuffle)), days)
    return map_in_order(lambda choice: planner.day(*choice), chosen, jobs=jobs, stop=planner.stop)


def seeds_of(date: datetime.date, start: int, shuffle: Shuffle) -> Iterator[int]:
    """The seeds that a day tries: a block that no other day has.

    It enters the block at a place that follows from `start`, so that even neighbouring starts give other deals.
    """
    block = start + (date - FIRST_DATE).days * SEEDS_A_DAY
    for tried in range(SEEDS_A_DAY):
        yield (block + (mix(start) + tried) % SEEDS_A_DAY) % (shuffle.max_seed + 1)


@dataclass(frozen=True, slots=True)
class _Planner:
    level: int | None
    writes_line: bool
    stop: Event = field(default_factory=Event)

    def day(self, date: datetime.date, fair: Result) -> Day:
        inherited = {each.name: getattr(fair, each.name) for each in fields(Result)}
        inherited["writes_line"] = self.writes_line
        return Day(**inherited, date=date, level=self._level_of(date), best=self._best(fair))

    def seeded_day(self, start: SeedDeal, date: datetime.date) -> Day:
        from cardcapture.no_peek.difficulty import grade_seeds, level_band

        level, rules, shuffle = self._level_of(date), start.rules, start.shuffle
        band, seeds = level_band(level, rules, shuffle), seeds_of(date, start.seed, shuffle)
        while some := list(islice(seeds, _SEEDS_A_CALL)):
            self._heed_stop()
            for seed, difficulty in zip(some, grade_seeds(some, rules, shuffle, band), strict=True):
                if difficulty and (fair := self._played_fair(SeedDeal(seed, rules, shuffle)(), difficulty)):
                    return self.day(date, fair)
        tried = f"none of its {SEEDS_A_DAY:,} seeds is a fair deal of level {level} under {rules}"
        raise ShortageError(f"the calendar stops before {date}, since {tried}: try another level or start")

    def choose(
        self, deals: Iterator[SeedDeal | GameRecord], dates: list[datetime.date]
    ) -> Iterator[tuple[datetime.date, Result]]:
        """Each date with the first unused fair deal at its level. The deals are read no further than is needed."""
        from cardcapture.no_peek.difficulty import grade, level_band

        waiting = {level: deque[tuple[GameRecord, Difficulty]]() for level in map(self._level_of, dates)}
        used = set[Game]()
        for date in dates:
            level, fair = self._level_of(date), None
            while not fair:
                if waiting[level]:
                    record, difficulty = waiting[level].popleft()
                    fair = None if record.start in used else self._played_fair(record, difficulty)
                    used.add(record.start)
                elif deal := next(deals, None):
                    record = deal() if isinstance(deal, SeedDeal) else deal
                    difficulty = grade(record.start)
                    for each, queue in waiting.items():
                        lowest, highest = level_band(each, record.start.rules, record.start.shuffle)
                        if lowest <= difficulty.score <= highest:
                            queue.append((record, difficulty))
                else:
                    tried = f"the list has no unused fair deal of level {level}"
                    raise ShortageError(f"the calendar stops before {date}, since {tried}: add more deals to its end")
            yield date, fair

    def _level_of(self, date: datetime.date) -> int:
        return self.level or date.isoweekday()

    def _played_fair(self, record: GameRecord, difficulty: Difficulty) -> Result | None:
        found = SeedFilter(fair=True).test(record, self.stop)
        return replace(found, difficulty=difficulty) if isinstance(found, Result) else None

    def _best(self, fair: Result) -> Result:
        from cardcapture.search import find_optimal

        found = find_optimal(fair.game, BEST_LIMITS, known=Finding(Verdict.WINNABLE, fair.line), stop=self.stop)
        self._heed_stop()
        require_win(fair.game, found.line or ())
        return result_of(fair.record, found)

    def _heed_stop(self) -> None:
        if self.stop.is_set():
            raise KeyboardInterrupt
