"""Games played without peeking: by the no-peek player, or by a simpler one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cardcapture import jit
from cardcapture.errors import InputError
from cardcapture.game import KEYS, Game, Line, Outcome, Phase, Rules, Shuffle
from cardcapture.no_peek.kernels.network import ROUND_COST
from cardcapture.no_peek.kernels.player import PLAYED_GAME, START, play_games
from cardcapture.no_peek.kernels.simple_players import play_simple_games
from cardcapture.no_peek.weights import own_player
from cardcapture.packed_rules.moves import MAX_MOVES
from cardcapture.packed_rules.packing import (
    dealer_of,
    new_dealer,
    new_records,
    pack_view,
    require_numbers,
    unpack_moves,
)
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import Array, Record

#: Ctrl-C is noticed only between compiled calls, so each plays no more games than this.
_GAMES_A_CALL = 16
#: The `ROUND_COST` of the second, hurried try at a won game, which looks for a shorter line to show.
HURRIED_ROUND_COST = 2e-4


class FairGames(NamedTuple):
    """The results of many games, as arrays in the order of the seeds. A lost game counts the rounds it completed."""

    won: Array
    rounds: Array
    retreats: Array
    sacrifices: Array
    lines: dict[int, Line]  #: by the seed's index. They are not yet replayed


def prepare_playing() -> None:
    """Load or compile the kernels, so that no limit pays for it."""
    nothing = np.zeros(0, np.int64), np.zeros(0, PLAYED_GAME)
    jit.prepare([(play_games, (own_player(), new_records(START), new_dealer(), *nothing))])


def play_fair(game: Game) -> Line | None:
    """A line played without peeking, if the no-peek player wins this determined game. It is not yet replayed.

    Sacrifices buy safety but make a long line. So the player tries again in a hurry, and the shorter win is given.
    """
    if not game.is_determined:
        raise InputError("the no-peek player needs a seed to play with: a hidden game has only odds")
    if game.outcome:
        return () if game.outcome is Outcome.WON else None
    played = play_out(game)
    if not played["won"]:
        return None
    hurried = play_out(game, HURRIED_ROUND_COST)
    return line_of(hurried if hurried["won"] and hurried["rounds"] < played["rounds"] else played, game.phase)


def play_seeds(
    seeds: Sequence[int] | Array, rules: Rules, shuffle: Shuffle = KEYS, *, player: str = "fair", line_every: int = 0
) -> FairGames:
    """The results of `fair`, `ten-rules` or `casual`. It has the line of one seed in `line_every`, if that is won."""
    start, numbers = new_records(START), np.array(seeds, np.int64)
    start["is_new"], start["rules"] = True, pack_rules(rules)
    games = _play(_entry_of(player, ROUND_COST), start, new_dealer(shuffle), numbers)
    wanted = (np.flatnonzero(games["won"][::line_every]) * line_every).tolist() if line_every else []
    lines = {index: line_of(games[index], Phase.DISCARD) for index in wanted}
    won, rounds, retreats, sacrifices = (games[name].copy() for name in ("won", "rounds", "retreats", "sacrifices"))
    return FairGames(won, rounds, retreats, sacrifices, lines)


def play_out(game: Game, round_cost: float = ROUND_COST, *, player: str = "fair") -> Record:
    """The `PLAYED_GAME` from a determined game that is not over."""
    start = new_records(START)
    start["table"], start["acting"] = pack_view(game.view()), game.phase is Phase.CAPTURE
    return _play(_entry_of(player, round_cost), start, dealer_of(game), np.array([game.seed or 0], np.int64))[0]


def line_of(played: Record, first_phase: Phase) -> Line:
    """The line of a `PLAYED_GAME`. If the game was lost, it ends at the capture phase that had no action."""
    return unpack_moves(played["moves"][: played["length"]], played["rows"], first_phase)


def _entry_of(player: str, round_cost: float) -> Callable[..., None]:
    """The entry that plays this player's games, with its working memory."""
    if player == "fair":
        return partial(play_games, own_player(round_cost))
    return partial(play_simple_games, player == "casual", np.empty(MAX_MOVES, np.int64), np.empty(1, np.int64))


def _play(play: Callable[..., None], start: Array, dealers: Array, seeds: Array) -> Array:
    games = np.zeros(len(seeds), PLAYED_GAME)
    for first in range(0, len(seeds), _GAMES_A_CALL):
        batch = slice(first, first + _GAMES_A_CALL)
        play(start, dealers, seeds[batch], games[batch])
    require_numbers(dealers)
    return games
