"""From whatever a caller gives as a game to a `GameRecord`, and `deal`, which does no more than that."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any, SupportsIndex, TypeVar, Unpack

from cardcapture.api.puzzles.puzzle import Puzzle
from cardcapture.api.results import Result
from cardcapture.errors import InputError
from cardcapture.formats import (
    GameRecord,
    Given,
    line_to_json,
    parse_range,
    parse_seed,
    parse_seeds,
    raising,
    read_each_game,
    record_from_dict,
)
from cardcapture.game import KEYS, MARS, Game, Rules, Shuffle, View, checked, game_at, new_game, require_seed

_NUMERIC = re.compile(r"[-+]?[0-9][-+0-9.,/_eE ]*")

GameLike = int | str | os.PathLike[str] | Game | View | Mapping[str, Any] | GameRecord | Result | Puzzle
RulesLike = Rules | str | None
ShuffleLike = Shuffle | str | None
_Recipe = TypeVar("_Recipe", Rules, Shuffle)


def as_rules(rules: RulesLike) -> Rules | None:
    return _parsed(Rules, rules, "a rule set: give a name such as 'mars', or a Rules")


def as_shuffle(shuffle: ShuffleLike) -> Shuffle | None:
    return _parsed(Shuffle, shuffle, "a shuffle: give a name such as 'turn-over', or a Shuffle")


def as_series(items: object, expected: str) -> Iterable[Any]:
    """Bytes and dicts can be iterated, but a caller who gives one has made a mistake."""
    if not isinstance(items, Iterable) or isinstance(items, (bytes, Mapping)):
        raise InputError(f"{items!r:.40} is not {expected}")
    return items


def as_source(game: object) -> str | os.PathLike[str] | None:
    """The game, if it names a file. In a text, digits are a seed and ``-`` is standard input."""
    return game if isinstance(game, os.PathLike) or (isinstance(game, str) and not _is_meant_as_seed(game)) else None


def as_records(game: GameLike, **given: Unpack[Given]) -> Iterator[GameRecord]:
    """As `records_or_errors`, but a bad game raises."""
    return raising(records_or_errors(game, **given))


def records_or_errors(game: GameLike, **given: Unpack[Given]) -> Iterator[GameRecord | InputError]:
    """The games, lazily, with each bad one given as its error. Only a file can hold several."""
    given |= {"rules": as_rules(given.get("rules")), "shuffle": as_shuffle(given.get("shuffle"))}
    try:
        source = as_source(game)
        yield from [_record(game, given)] if source is None else read_each_game(source, **given)
    except InputError as error:
        yield error


def _record(game: GameLike, given: Given) -> GameRecord:
    rules, shuffle, seed = as_rules(given.get("rules")), as_shuffle(given.get("shuffle")), given.get("seed")
    if isinstance(game, str):
        if parse_range(game):
            raise InputError(f"{game} is a range of seeds, and one game is needed here")
        (game,) = parse_seeds(game)
    if isinstance(game, Puzzle):
        game = game.view
    if isinstance(game, (Game, View, GameRecord)):
        return _with_options(game, rules, shuffle, seed)
    if isinstance(game, Result):
        game = replace(game, writes_line=True).to_json()
    if isinstance(game, Mapping):
        keys = {key: value.tolist() if hasattr(value, "tolist") else value for key, value in game.items()}  # numpy's
        return record_from_dict(keys, **given)
    if not isinstance(game, SupportsIndex) or getattr(game, "ndim", None):
        raise InputError(f"{game!r:.40} is not a game: give a seed, a path, a dict, a Game, a View or a Result")
    number = require_seed(game if isinstance(game, int) else game.__index__())
    if seed is not None and parse_seed(seed) != number:
        raise InputError(f"the game is seed {number}, so it cannot also have seed {seed}")
    return GameRecord(new_game(number, rules or MARS, shuffle=shuffle or KEYS))


def as_record(game: GameLike, **given: Unpack[Given]) -> GameRecord:
    """As `as_records`, for a caller that needs exactly one game."""
    records = list(islice(as_records(game, **given), 2))
    if len(records) != 1:
        raise InputError(f"{game} holds {'several games' if records else 'no game'}, and one is needed here")
    return records[0]


def deal(game: GameLike, *, rules: RulesLike = None, shuffle: ShuffleLike = None, seed: int | None = None) -> Game:
    """The game that a seed deals, or that a file or dict describes, after any rounds that it has played."""
    return as_record(game, rules=rules, shuffle=shuffle, seed=seed).current()


def _parsed(kind: type[_Recipe], value: _Recipe | str | None, expected: str) -> _Recipe | None:
    if not isinstance(value, kind | str | None):
        raise InputError(f"{value!r:.40} is not {expected}")
    return kind.parse(value) if isinstance(value, str) else value


def _is_meant_as_seed(text: str) -> bool:
    """Digits are a seed. A text such as ``1.5`` is taken for a bad seed, unless a file has that name."""
    return (text.isascii() and text.isdigit()) or (bool(_NUMERIC.fullmatch(text)) and not os.path.exists(text))


def _with_options(
    game: Game | View | GameRecord, rules: Rules | None, shuffle: Shuffle | None, seed: int | None
) -> GameRecord:
    if isinstance(game, View):
        if seed is not None and shuffle and shuffle.keeps_order:
            raise InputError(f"a View shows no order, so a seed cannot deal on from it under {shuffle}: give the Game")
        game, shuffle = game_at(game), None
    record = GameRecord(checked(game)) if isinstance(game, Game) else game
    start = record.start
    if rules in (None, start.rules) and shuffle in (None, start.shuffle) and seed in (None, start.seed):
        return record
    keys = record.keys() | {"shuffle": str(start.shuffle), "line": line_to_json(record.played_line)}
    return record_from_dict(keys, rules=rules, shuffle=shuffle, seed=seed)
