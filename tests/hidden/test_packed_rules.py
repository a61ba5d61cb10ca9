"""The kernels' rules against the plain ones."""

import numba
import numpy as np
import pytest
from hypothesis import given

from cardcapture.engine.dealer import DEALER, play_move, set_up, shuffle
from cardcapture.engine.moves import MAX_MOVES, list_actions, list_discards
from cardcapture.engine.packing import pack_move, pack_rules, pack_view
from cardcapture.engine.table import TABLE_WORDS, load_table, save_table
from cardcapture.game import Action, Discard, Kind, Phase, View, game_at, new_game
from cardcapture.game.cards import ENEMIES, STARTERS
from strategies import choosers, reachable_games, rule_sets, seeds

# These wrappers compile on every run. The everyday tests reach the same kernels through whole games and endgames.
pytestmark = pytest.mark.slow


@numba.njit
def packed_deal(dealers, seed, rules, words):
    save_table(words, set_up(dealers[0], seed, rules[0]))


@numba.njit
def packed_moves(words, acting, moves):
    table = load_table(words)
    return list_actions(table, moves) if acting else list_discards(table, moves)


@numba.njit
def packed_play(dealers, seed, words, acting, move):
    table = load_table(words)
    shuffle(dealers[0], table, seed)
    save_table(words, play_move(dealers[0], table, acting, move))


def assert_plays_alike(game, move):
    view, dealer = game.view(), np.zeros(1, DEALER)
    dealer["reshuffles"], words = view.reshuffles, pack_view(view)
    packed_play(dealer, game.seed, words, view.phase is Phase.CAPTURE, pack_move(view, move))
    after = game.play(move).view()
    assert words.tolist() == pack_view(after).tolist()
    assert dealer["reshuffles"] == after.reshuffles


def is_overpaid(move, moves):
    captures = [each for each in moves if isinstance(each, Action) and each.kind is Kind.CAPTURE]
    return move in captures and any(
        each.target == move.target and set(each.cards) < set(move.cards) for each in captures
    )


@given(seeds, rule_sets)
def test_the_same_deal(seed, rules):
    words = np.zeros(TABLE_WORDS, np.int64)
    packed_deal(np.zeros(1, DEALER), seed, pack_rules(rules), words)
    assert words.tolist() == pack_view(new_game(seed, rules).view()).tolist()


@given(reachable_games())
def test_the_same_moves_but_for_overpaid_captures(game):
    view, moves = game.view(), np.zeros(MAX_MOVES, np.int64)
    if view.row:
        count = packed_moves(pack_view(view), view.phase is Phase.CAPTURE, moves)
        legal = view.moves()
        assert sorted(moves[:count]) == sorted(pack_move(view, move) for move in legal if not is_overpaid(move, legal))


@given(reachable_games())
def test_the_same_table_after_every_move(game):
    for move in game.moves():
        assert_plays_alike(game, move)


@given(choosers, seeds)
def test_a_long_queue_of_buried_cards_keeps_its_order(chooser, seed):
    enemies, view = chooser.sample(ENEMIES, len(ENEMIES)), new_game(0).view()
    piles = (tuple(enemies[:4]), (), STARTERS, (), (), tuple(enemies[4:]), ())
    game = game_at(View(view.rules, Phase.DISCARD, *piles), seed).play(Discard())
    for move in game.moves():
        assert_plays_alike(game, move)
