"""`check_many` and `solve_many`: reading a caller's games, and handing them to a `Batch`."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from threading import Event

from cardcapture.api.blocks import Batch, Deals, Item
from cardcapture.api.inputs import (
    GameLike,
    RulesLike,
    ShuffleLike,
    as_records,
    as_rules,
    as_series,
    as_shuffle,
    as_source,
)
from cardcapture.api.limits import job_count, share_memory
from cardcapture.api.question import OnProgress, Question
from cardcapture.api.results import Interrupted, Result
from cardcapture.api.stream import Part, Results
from cardcapture.errors import InputError
from cardcapture.formats import GameRecord, SeedDeal, parse_range, read_deals
from cardcapture.game import KEYS, MARS, Rules, Shuffle, new_game
from cardcapture.store import open_store


@dataclass(frozen=True, slots=True)
class SeedList:
    """A file that is read for its deals alone, as ``--from`` reads it."""

    source: str


GamesLike = str | os.PathLike[str] | Iterable[GameLike | range | SeedList]


def answer_many(
    question: Question, items: Iterator[Item], jobs: int | None, cache: bool, on_progress: OnProgress | None
) -> Results:
    """The answers in input order, each worked out when it is needed or a little sooner."""
    return Results(_answers(question, items, job_count(jobs), cache, on_progress))


def read_items(games: GamesLike, rules: RulesLike, shuffle: ShuffleLike, seed: int | None) -> Iterator[Item]:
    """The arguments are checked at once, and the games are read as they are needed."""
    if isinstance(games, (str, os.PathLike, range)):
        games = [games]
    games = as_series(games, "a series of games: give such as range(1000) or [4, 'table.txt']")
    return chain.from_iterable(map(partial(_items_or_error, as_rules(rules), as_shuffle(shuffle), seed), games))


def range_in(game: object) -> range | None:
    """The seeds of a `range`, or of a text such as ``1..100``. None for any other game."""
    if not isinstance(game, str):
        return game if isinstance(game, range) else None
    try:
        return parse_range(game)
    except InputError:
        if os.path.isfile(game):  # a file may have a name that is a bad range, such as 2027-01-01
            return None
        raise


def _items_or_error(
    rules: Rules | None, shuffle: Shuffle | None, seed: int | None, game: GameLike | range | SeedList
) -> Iterator[Item]:
    try:
        seeds, recipe = range_in(game), (rules or MARS, shuffle or KEYS)
        if (seeds is not None or isinstance(game, SeedList)) and seed is not None:
            raise InputError("--seed is for a game file, and cannot go with a range or a list of seeds")
        if isinstance(game, SeedList):
            yield from read_deals(game.source, rules=rules, shuffle=shuffle)
        elif isinstance(game, range) or seeds:
            if seeds:
                for end in (seeds[0], seeds[-1]):  # a bad range then gives one error, and not one for each seed
                    new_game(end, recipe[0], shuffle=recipe[1])
                yield Deals(seeds, *recipe)
        elif type(game) is int and 0 <= game <= recipe[1].max_seed and seed is None and recipe[1].generator != "listed":
            yield SeedDeal(game, *recipe)
        elif (source := as_source(game)) is not None:
            yield from read_deals(source, keeps_play=True, rules=rules, shuffle=shuffle, seed=seed)
        else:
            yield from as_records(game, rules=rules, shuffle=shuffle, seed=seed)
    except InputError as error:
        yield error


def _answers(
    question: Question, items: Iterator[Item], jobs: int, cache: bool, on_progress: OnProgress | None
) -> Generator[Part, None, None]:
    """A file may turn out to hold one game, which is then answered as `check` or `solve` would answer it."""
    first = list(islice(items, 2))
    is_lone = len(first) == 1 and not (isinstance(first[0], Deals) and len(first[0].seeds) > 1)
    if is_lone:
        question, jobs = question.alone(jobs), 1
    else:
        (limits, jobs), on_progress = share_memory(question.limits, jobs), None
        question = replace(question, limits=limits)
    needs_only_a_win = not (is_lone or question.optimal or question.hidden)
    with open_store(cache) as store:
        answer = partial(_answer_alone, replace(question, store=store), on_progress)
        batch = Batch(answer, question.limits if needs_only_a_win else None, question.writes_line, question.grade)
        yield from batch.answers(chain(first, items), jobs)


def _answer_alone(
    question: Question, on_progress: OnProgress | None, record: GameRecord, stop: Event
) -> Result | InputError:
    try:
        result = question.answer(record, stop=stop, on_progress=on_progress)
    except InputError as error:
        return error
    if stop.is_set():
        raise Interrupted(result)
    return result
