"""One question put to many games."""

from __future__ import annotations

import os
import time
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, islice
from threading import Event

from cardcapture.api.blocks import Deals, Resister, dive_into, map_blocks, new_games
from cardcapture.api.inputs import GameLike, RulesLike, ShuffleLike, as_records, as_rules, as_shuffle
from cardcapture.api.limits import job_count, share_memory
from cardcapture.api.question import OnProgress, Question
from cardcapture.api.results import Interrupted, Part, Result, Results, Wins
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, parse_range, read_seeds
from cardcapture.game import KEYS, MARS, MAX_SEED, Game, Rules, Shuffle, new_game
from cardcapture.game.packed import pack_line
from cardcapture.store import open_store

# A short run is answered game by game: the store may settle it with no compiled code, and the plain game judges it.
_FIRST_ALONE = 16
#: A quick win is cheaper to find than to fetch, so only those among a run's first games are stored.
STORED_GAMES = 10_000
_QUICK_NODES = 2_000  # of the plain search; a game that needs more is worth a look at the store
_READING_SECONDS = 0.01  # at a stretch, so that a slow source does not hold back results


@dataclass(frozen=True, slots=True)
class SeedList:
    """A file that is read for its seeds alone, as ``--from`` reads it."""

    source: str


GamesLike = str | os.PathLike[str] | Iterable[GameLike | range | SeedList]
_Item = Deals | GameRecord | InputError


def answer_many(
    question: Question,
    games: GamesLike,
    *,
    rules: RulesLike,
    shuffle: ShuffleLike,
    seed: int | None,
    jobs: int | None,
    cache: bool,
    on_progress: OnProgress | None,
) -> Results:
    """The arguments are checked at once, and the games are read as they are needed."""
    if isinstance(games, (str, os.PathLike, range)):
        games = [games]
    if not isinstance(games, Iterable) or isinstance(games, (bytes, Mapping)):
        raise InputError(f"{games!r:.40} is not a series of games: give such as range(1000) or [4, 'table.txt']")
    items = _gathered(_Reader(as_rules(rules), as_shuffle(shuffle), seed).items(games))
    return Results(_answers(question, items, job_count(jobs), cache, on_progress))


def range_in(game: object) -> range | None:
    """The seeds, if this is a range or is written as one."""
    if not isinstance(game, str):
        return game if isinstance(game, range) else None
    try:
        return parse_range(game)
    except InputError:
        if os.path.isfile(game):  # such as one named after a date
            return None
        raise


@dataclass(frozen=True, slots=True)
class _Reader:
    rules: Rules | None
    shuffle: Shuffle | None
    seed: int | None

    def items(self, games: Iterable[GameLike | range | SeedList]) -> Iterator[_Item]:
        """A bad game or file gives its error, and the others go on."""
        for game in games:
            try:
                yield from self._items_in(game)
            except InputError as error:
                yield error

    def _items_in(self, game: GameLike | range | SeedList) -> Iterator[_Item]:
        rules, shuffle, seeds = self.rules or MARS, self.shuffle or KEYS, range_in(game)
        if (seeds is not None or isinstance(game, SeedList)) and self.seed is not None:
            raise InputError("--seed is for a game file, and cannot go with a range or a list of seeds")
        if isinstance(game, SeedList):
            for listed in read_seeds(game.source, rules=self.rules, shuffle=self.shuffle):
                deals = Deals([listed.seed], listed.rules, listed.shuffle)
                yield deals if listed.name is None else replace(deals.record(listed.seed), name=listed.name)
        elif isinstance(game, range) or seeds:
            if seeds:
                for end in (seeds[0], seeds[-1]):  # so that a bad range is one error, and not one a seed
                    new_game(end, rules, shuffle=shuffle)
                yield Deals(seeds, rules, shuffle)
        elif type(game) is int and 0 <= game <= MAX_SEED and self.seed is None and shuffle == KEYS:
            yield Deals([game], rules, shuffle)
        else:
            yield from as_records(game, rules=self.rules, shuffle=self.shuffle, seed=self.seed)


def _gathered(items: Iterator[_Item]) -> Iterator[_Item]:
    """Joins seeds that come one by one. Only a small share of those read ever waits for a source that has paused."""
    held: Deals | None = None
    seeds: list[int] = []
    try:
        for count, item in enumerate(items):
            lone = item if isinstance(item, Deals) and len(item.seeds) == 1 else None
            if held and not (lone and (lone.rules, lone.shuffle) == (held.rules, held.shuffle)):
                yield held
                held = None
            if not lone:
                yield item
                continue
            if not held:
                seeds, deadline = [], time.monotonic() + _READING_SECONDS
                held = lone._replace(seeds=seeds)
            seeds += lone.seeds
            if len(seeds) >= count // _FIRST_ALONE or time.monotonic() > deadline:
                yield held
                held = None
    except Exception:  # a caller's own iterable has failed, and the games before that are still answered
        yield from filter(None, [held])
        raise
    yield from filter(None, [held])


def _answers(
    question: Question, items: Iterator[_Item], jobs: int, cache: bool, on_progress: OnProgress | None
) -> Generator[Part, None, None]:
    """A lone game has all the cores, and tells `on_progress` of its search."""
    first = list(islice(items, 2))
    with open_store(cache) as store:
        question = replace(question, store=store)
        if len(first) == 1 and not (isinstance(first[0], Deals) and len(first[0].seeds) > 1):
            question = replace(question, threads=jobs, finds_best_try=question.writes_line and not question.optimal)
            yield from _Batch(question, cache, on_progress).answer(first[0], Event())
            return
        limits, jobs = share_memory(question.limits, jobs)
        batch = _Batch(replace(question, limits=limits), cache)
        yield from map_blocks(batch.answer, chain(first, items), jobs=jobs, is_quick=batch.asks_for_any_win)


@dataclass(frozen=True, slots=True)
class _Batch:
    question: Question
    cache: bool
    on_progress: OnProgress | None = None

    @property
    def asks_for_any_win(self) -> bool:
        return not (self.question.optimal or self.question.hidden or self.question.grade)

    def answer(self, item: _Item, stop: Event) -> Iterator[Part]:
        if isinstance(item, Deals):
            yield from self._answer_block(item, stop)
        else:
            yield item if isinstance(item, InputError) else self._answer_one(item, stop)

    def _answer_one(self, record: GameRecord, stop: Event, dived: int | None = None) -> Result | InputError:
        try:
            result = self.question.answer(record, stop=stop, on_progress=self.on_progress, dived=dived)
        except InputError as error:
            return error
        if stop.is_set():
            raise Interrupted(result)
        return result

    def _answer_block(self, deals: Deals, stop: Event) -> Iterator[Part]:
        alone = max(_FIRST_ALONE - deals.place, 0) if self.asks_for_any_win else len(deals.seeds)
        for seed in deals.seeds[:alone]:
            yield self._answer_one(deals.record(seed), stop)
        place = deals.place + alone
        for wins in self._first_wins(deals._replace(seeds=deals.seeds[alone:], place=place)):
            if isinstance(wins, Resister):
                yield self._answer_one(deals.record(wins.seed), stop, wins.dived)
                place += 1
                continue
            start = 0
            for row, game in self._store(wins[: max(STORED_GAMES - place, 0)]):
                yield from _as_parts(wins[start:row])
                yield self._answer_one(GameRecord(game), stop)
                start = row + 1
            yield from _as_parts(wins[start:])
            place += len(wins)

    def _first_wins(self, deals: Deals) -> Iterator[Wins | list[Result] | Resister]:
        """Each run of seeds that are won at once, with no look at the store, and each seed that is not."""
        limits = self.question.limits
        if deals.shuffle == KEYS and deals.seeds:
            yield from dive_into(deals, limits, writes_line=self.question.writes_line)
            return
        limits = replace(limits, nodes=min(limits.nodes or _QUICK_NODES, _QUICK_NODES))
        quick = Question(limits, writes_line=self.question.writes_line)
        wins: list[Result] = []
        for seed in deals.seeds:
            if (result := quick.answer(deals.record(seed))).line is None:
                yield from (wins, Resister(seed))
                wins = []
            else:
                wins.append(result)
        yield wins

    def _store(self, wins: Wins | list[Result]) -> list[tuple[int, Game]]:
        """Returns the rows and games for which the store has a better answer."""
        if not (self.cache and wins):
            return []
        if isinstance(wins, Wins):
            games = new_games(wins.seeds.tolist(), wins.rules)
            lines, nodes = wins.packed_lines(), wins.nodes.tolist()
        else:
            games = [each.game for each in wins]
            lines, nodes = [pack_line(each.line or ()) for each in wins], [each.nodes for each in wins]
        return list(compress(enumerate(games), self.question.store.keep_wins(games, lines, nodes)))


def _as_parts(wins: Wins | list[Result]) -> Sequence[Part]:
    return wins if isinstance(wins, list) else [wins] if wins else []
