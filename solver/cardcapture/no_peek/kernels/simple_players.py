"""Whole games by the players who look no further than the table: the ten rules, and a casual player."""

from cardcapture.jit import entry
from cardcapture.no_peek.kernels.panel import HABITS, habitual_move, load_dice
from cardcapture.no_peek.kernels.player import begin, write_down
from cardcapture.no_peek.kernels.ten_rules import obvious_move
from cardcapture.packed_rules.dealer import play_move, roll
from cardcapture.packed_rules.moves import NO_MOVE
from cardcapture.packed_rules.table import Array


@entry
def play_simple_games(
    is_casual: bool, moves: Array, dice: Array, starts: Array, dealers: Array, seeds: Array, games: Array
) -> None:
    """As `play_games`. The casual player is one of the difficulty panel, drawn by lot for each deal."""
    start, dealer = starts[0], dealers[0]
    for index in range(len(seeds)):
        table, acting, game = begin(start, dealer, seeds[index]), start.acting != 0, games[index]
        load_dice(dice, table)
        habit = int(HABITS * roll(dice))
        while table.row:
            if is_casual:
                move = habitual_move(habit, table, acting, moves, dice)
            else:
                move, _ = obvious_move(table, acting, moves)
            if move == NO_MOVE:
                break
            write_down(game, table, acting, move)
            table, acting = play_move(dealer, table, acting, move), not acting
        game.won = table.row == 0
