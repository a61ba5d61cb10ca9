"""`calendar`: a certified, fair deal for each day, at the level of its weekday."""

from __future__ import annotations

import datetime
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field, fields
from numbers import Integral
from threading import Event
from typing import Any

from cardcapture.api.dates import FIRST_DATE, DatesLike, as_dates
from cardcapture.api.generate import SEED_LIMITS, SeedFilter
from cardcapture.api.inputs import RulesLike, ShuffleLike, as_rules, as_shuffle
from cardcapture.api.limits import job_count
from cardcapture.api.results import Result, result_of
from cardcapture.errors import InputError, ShortageError
from cardcapture.formats import GameRecord, parse_seed
from cardcapture.game import KEYS, MARS, Rules, Shuffle, new_game, require_win
from cardcapture.game.shuffle import mix
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits
from cardcapture.runtime.threads import map_in_order
from cardcapture.version import __version__

LEVELS = range(1, 8)
BEST_LIMITS = Limits(nodes=1_000_000, memory=SEED_LIMITS.memory)
SEEDS_A_DAY = 2**14
#: These describe the line, so they are written only beside it, which keeps a year's file small.
_LINE_KEYS = ("played", "played_discard", "optimal", "nodes")


@dataclass(frozen=True, kw_only=True)
class Day(Result):
    """One day of a calendar. Its `line` is the no-peek player's, and `best` is what a search with foresight found.

    `level` runs from 1, among the easiest deals under these rules, to 7.
    """

    date: datetime.date
    level: int
    best: Result = field(repr=False)

    @property
    def par(self) -> int:
        """How many rounds good play takes without peeking."""
        return self.rounds or 0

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
    level: int | None = None,
    line: bool = False,
    jobs: int | None = None,
) -> Generator[Day, None, None]:
    """A deal that the no-peek player wins for each date, in order, each as soon as it is found.

    `dates` is a year, a date, a pair of first and last dates, or a text such as ``"2027-01-01..2027-03-31"``. Levels
    rise from Monday to Sunday, unless `level` fixes one. Another `start` gives another calendar. A day always has its
    `line`, and ``line=True`` adds it to `to_json`.

    The same version and arguments give the same deal for a date, whatever other dates are asked for.
    """
    days, jobs = as_dates(dates), job_count(jobs)
    if level is not None and (isinstance(level, bool) or not isinstance(level, Integral) or level not in LEVELS):
        raise InputError(f"the level must be a whole number from 1 (easiest) to 7 (hardest), not {level!r:.40}")
    recipe = as_rules(rules) or MARS, as_shuffle(shuffle) or KEYS
    planner = _Planner(*recipe, parse_seed(start), None if level is None else int(level), line)
    new_game(planner.start, planner.rules, shuffle=planner.shuffle)  # a shuffle that cannot deal this seed says why
    return map_in_order(planner.day, days, jobs=jobs, stop=planner.stop)


def seeds_of(date: datetime.date, start: int, shuffle: Shuffle) -> Iterator[int]:
    """The seeds that a day tries: a block that no other day has.

    It enters the block at a place that follows from `start`, so that even neighbouring starts give other deals.
    """
    block = start + (date - FIRST_DATE).days * SEEDS_A_DAY
    for tried in range(SEEDS_A_DAY):
        yield (block + (mix(start) + tried) % SEEDS_A_DAY) % (shuffle.max_seed + 1)


@dataclass(frozen=True, slots=True)
class _Planner:
    rules: Rules
    shuffle: Shuffle
    start: int
    level: int | None
    writes_line: bool
    stop: Event = field(default_factory=Event)

    def day(self, date: datetime.date) -> Day:
        level = self.level or date.isoweekday()
        fair = self._first_fair_deal(date, level)
        inherited = {each.name: getattr(fair, each.name) for each in fields(Result)}
        inherited["writes_line"] = self.writes_line
        return Day(**inherited, date=date, level=level, best=self._best(fair))

    def _first_fair_deal(self, date: datetime.date, level: int) -> Result:
        from cardcapture.no_peek.difficulty import level_band, panel_score

        lowest, highest = level_band(level, self.rules, self.shuffle)
        for seed in seeds_of(date, self.start, self.shuffle):
            self._heed_stop()
            game = new_game(seed, self.rules, shuffle=self.shuffle)
            if lowest <= panel_score(game) <= highest:
                found = SeedFilter(fair=True, grade=True).test(GameRecord(game), self.stop)
                if isinstance(found, Result):
                    return found
        tried = f"none of its {SEEDS_A_DAY:,} seeds is a fair deal of level {level} under {self.rules}"
        raise ShortageError(f"the calendar stops before {date}, since {tried}: try another level or start")

    def _best(self, fair: Result) -> Result:
        from cardcapture.search import find_optimal

        found = find_optimal(fair.game, BEST_LIMITS, known=Finding(Verdict.WINNABLE, fair.line), stop=self.stop)
        self._heed_stop()
        require_win(fair.game, found.line or ())
        return result_of(fair.record, found)

    def _heed_stop(self) -> None:
        if self.stop.is_set():
            raise KeyboardInterrupt
