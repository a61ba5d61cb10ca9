"""From whatever a caller gives as a game to a `GameRecord`."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from cardcapture.api.results import Result
from cardcapture.errors import InputError
from cardcapture.formats import (
    GameRecord,
    line_to_json,
    parse_range,
    parse_seed,
    parse_seeds,
    read_games,
    record_from_dict,
    record_of_game,
)
from cardcapture.game import MARS, Game, Rules, View, game_at, new_game, require_seed

_NUMERIC = re.compile(r"[-+]?[0-9][-+0-9.,/_eE ]*")

GameLike = int | str | os.PathLike[str] | Game | View | Mapping[str, Any] | GameRecord | Result
RulesLike = Rules | str | None


def as_rules(rules: RulesLike) -> Rules | None:
    if rules is None or isinstance(rules, Rules):
        return rules
    if not isinstance(rules, str):
        raise InputError(f"{rules!r:.40} is not a rule set: give a name such as 'mars', or a Rules")
    return Rules.parse(rules)


def as_records(
    game: GameLike, *, rules: RulesLike = None, seed: int | None = None, check_line: bool = True
) -> Iterator[GameRecord]:
    """The games, lazily; only a file can hold several. In a text, digits are a seed and ``-`` is standard input."""
    chosen = as_rules(rules)
    if isinstance(game, str) and _is_meant_as_seed(game):
        if parse_range(game):
            raise InputError(f"{game} is a range of seeds, and one game is needed here")
        (game,) = parse_seeds(game)
    if isinstance(game, (str, os.PathLike)):
        yield from read_games(game, rules=chosen, seed=seed, check_line=check_line)
    elif isinstance(game, (Game, View, GameRecord)):
        yield _with_options(game, chosen, seed)
    elif isinstance(game, Mapping):
        yield record_from_dict(dict(game), rules=chosen, seed=seed, check_line=check_line)
    elif hasattr(game, "__index__"):
        number = require_seed(game if isinstance(game, int) else game.__index__())
        if seed is not None and parse_seed(seed) != number:
            raise InputError(f"the game is seed {number}, so it cannot also have seed {seed}")
        yield record_of_game(new_game(number, chosen or MARS))
    elif isinstance(game, Result):
        keys = replace(game, writes_line=True).to_json()
        yield record_from_dict(keys, rules=chosen, seed=seed, check_line=check_line)
    else:
        raise InputError(f"{game!r:.40} is not a game: give a seed, a path, a dict, a Game, a View or a Result")


def as_record(
    game: GameLike, *, rules: RulesLike = None, seed: int | None = None, check_line: bool = True
) -> GameRecord:
    """The one game that is meant."""
    records = list(islice(as_records(game, rules=rules, seed=seed, check_line=check_line), 2))
    if len(records) != 1:
        raise InputError(f"{game} holds {'several games' if records else 'no game'}, and one is needed here")
    return records[0]


def _is_meant_as_seed(text: str) -> bool:
    """Such as ``1.5`` or a date is a path, but with no such file, why it is no seed is the better message."""
    return (text.isascii() and text.isdigit()) or (bool(_NUMERIC.fullmatch(text)) and not os.path.exists(text))


def _with_options(game: Game | View | GameRecord, rules: Rules | None, seed: int | None) -> GameRecord:
    if isinstance(game, Game):  # checked again, since a caller can build or `replace` one
        game = record_of_game(game_at(game.view(), game.seed, game.enemy_order, game.draw_order))
    record = record_of_game(game_at(game)) if isinstance(game, View) else game
    if rules in (None, record.start.rules) and seed in (None, record.start.seed):
        return record
    keys = record.keys() | {"line": line_to_json(record.played_line)}
    return record_from_dict(keys, rules=rules, seed=seed)
