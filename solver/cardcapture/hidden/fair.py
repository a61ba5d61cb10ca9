"""The no-peek player's games."""

from collections.abc import Iterator

import numpy as np

from cardcapture.engine.packing import dealer_of, new_dealer, new_records, pack_view, require_numbers, unpack_moves
from cardcapture.engine.rules import pack_rules
from cardcapture.engine.table import Array, Record
from cardcapture.errors import InputError
from cardcapture.findings import Tally
from cardcapture.game import Game, Line, Outcome, Phase, Rules
from cardcapture.hidden.kernels.games import PLAYED_GAME, START, play_games
from cardcapture.hidden.workspace import workspace

_GAMES_A_CALL = 16


def play_fair(game: Game) -> Line | None:
    """The no-peek player's line in a determined game, if it wins. The line is not yet replayed."""
    if game.seed is None:
        raise InputError("the no-peek player needs a seed to play with: a hidden game has only odds")
    if game.outcome:
        return () if game.outcome is Outcome.WON else None
    played = next(play_from(game, range(game.seed, game.seed + 1)))
    return line_of(played, game.phase) if played["won"] else None


def tally_fair(seeds: range, rules: Rules, *, sample_every: int) -> Tally:
    """The no-peek player's results, with its lines for the won seeds that `sample_every` divides."""
    start = new_records(START)
    start["is_new"], start["rules"] = True, pack_rules(rules)
    lost, sample = [], []
    for seed, played in zip(seeds, _play(start, new_dealer(), seeds), strict=True):
        if not played["won"]:
            lost.append(seed)
        elif seed % sample_every == 0:
            sample.append((seed, line_of(played, Phase.DISCARD)))
    return Tally(len(seeds) - len(lost), tuple(lost), (), 0, tuple(sample))


def play_from(game: Game, seeds: range) -> Iterator[Record]:
    """A `PLAYED_GAME` for each seed, which fixes the reshuffles and any order that the unfinished game leaves open."""
    view, start = game.view(), new_records(START)
    start["table"], start["acting"] = pack_view(view), view.phase is Phase.CAPTURE
    return _play(start, dealer_of(game), seeds)


def line_of(played: Record, first_phase: Phase) -> Line:
    """A lost game's line ends at the capture phase that had no action."""
    return unpack_moves(played["moves"][: played["length"]], played["rows"], first_phase)


def _play(start: Array, dealers: Array, seeds: range) -> Iterator[Record]:
    for first in range(0, len(seeds), _GAMES_A_CALL):
        batch = np.array(seeds[first : first + _GAMES_A_CALL], np.int64)
        games, memory = np.empty(len(batch), PLAYED_GAME), workspace()
        play_games(memory.network, memory.thoughts, start, dealers, batch, games)
        require_numbers(dealers)
        yield from games
