"""Whole games of the no-peek player against a dealer."""

import numpy as np

from cardcapture.engine.dealer import DEALER, MAX_DECISIONS, play_move, set_up, shuffle
from cardcapture.engine.moves import NO_MOVE
from cardcapture.engine.table import SLOT_SHIFT, TABLE_WORDS, Array, Record, Table, load_table, row_card
from cardcapture.game import PACK
from cardcapture.hidden.kernels.player import choose
from cardcapture.jit import entry, inline

#: Where each game starts: at a new deal if `is_new`, else at `table`. A place counts from 1 at the top of its pile,
#: and is 0 where the seed decides.
START = np.dtype(
    [
        ("is_new", np.int64),
        ("rules", np.int64),
        ("table", np.int64, TABLE_WORDS),
        ("acting", np.int64),
        ("reshuffles", np.int64),
        ("enemy_places", np.int64, len(PACK)),
        ("draw_places", np.int64, len(PACK)),
        ("dealer", DEALER),
    ]
)
#: A target means something only beside an action.
PLAYED_GAME = np.dtype(
    [("won", np.int64), ("length", np.int64), ("moves", np.int64, MAX_DECISIONS), ("targets", np.int64, MAX_DECISIONS)]
)


@entry
def play_games(networks: Array, thoughts: Array, starts: Array, seeds: Array, games: Array) -> None:
    """Plays once with each seed, and writes down each game."""
    start = starts[0]
    for index in range(len(seeds)):
        table, acting, game = _begin(start, seeds[index]), start.acting != 0, games[index]
        game.length = 0
        while table.row:
            move = choose(networks[0], thoughts[0], table, acting)
            if move == NO_MOVE:
                break
            game.moves[game.length], game.targets[game.length] = move, row_card(table.row, move >> SLOT_SHIFT & 3)
            game.length += 1
            table, acting = play_move(start.dealer, table, acting, move), not acting
        game.won = table.row == 0


@inline
def _begin(start: Record, seed: int) -> Table:
    dealer = start.dealer
    if start.is_new:
        return set_up(dealer, seed, start.rules)
    table = load_table(start.table)
    dealer.reshuffles = start.reshuffles
    shuffle(dealer, table, seed)
    for card in range(len(start.enemy_places)):
        dealer.enemy_keys[card] = start.enemy_places[card] or dealer.enemy_keys[card]
        dealer.draw_keys[card] = start.draw_places[card] or dealer.draw_keys[card]
    return table
