"""Whole games of the no-peek player against a dealer."""

import numpy as np

from cardcapture.engine.dealer import MAX_DECISIONS, play_move, set_up, shuffle
from cardcapture.engine.moves import NO_MOVE
from cardcapture.engine.table import TABLE_WORDS, Array, Record, Table, load_table
from cardcapture.hidden.kernels.player import choose
from cardcapture.jit import entry, inline

#: Where each game starts: at a new deal if `is_new`, else at `table`.
START = np.dtype([("is_new", np.int64), ("rules", np.int64), ("table", np.int64, TABLE_WORDS), ("acting", np.int64)])
PLAYED_GAME = np.dtype(
    [("won", np.int64), ("length", np.int64), ("moves", np.int64, MAX_DECISIONS), ("rows", np.int64, MAX_DECISIONS)]
)


@entry
def play_games(networks: Array, thoughts: Array, starts: Array, dealers: Array, seeds: Array, games: Array) -> None:
    """Plays once with each seed, and writes down each game."""
    start, dealer = starts[0], dealers[0]
    for index in range(len(seeds)):
        table, acting, game = _begin(start, dealer, seeds[index]), start.acting != 0, games[index]
        game.length = 0
        while table.row:
            move = choose(networks[0], thoughts[0], table, acting)
            if move == NO_MOVE:
                break
            game.moves[game.length], game.rows[game.length] = move, table.row
            game.length += 1
            table, acting = play_move(dealer, table, acting, move), not acting
        game.won = table.row == 0


@inline
def _begin(start: Record, dealer: Record, seed: int) -> Table:
    if start.is_new:
        return set_up(dealer, seed, start.rules)
    table = load_table(start.table)
    shuffle(dealer, table, seed)
    return table
