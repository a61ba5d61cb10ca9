"""The compiled rules and dealer against the plain game."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardcapture.errors import InputError
from cardcapture.game import (
    ALL_RULES,
    ENEMIES,
    MARS,
    PACK,
    STARTERS,
    Discard,
    Kind,
    Phase,
    Shuffle,
    View,
    game_at,
    new_game,
)
from cardcapture.jit import entry
from cardcapture.packed_rules.dealer import mark_of, play_move, rewind, set_up, shuffle
from cardcapture.packed_rules.moves import (
    MAX_MOVES,
    add_captures,
    add_retreats,
    add_sacrifices,
    is_legal_action,
    list_actions,
    list_discards,
    pack_action,
)
from cardcapture.packed_rules.packing import dealer_of, new_dealer, pack_move, pack_view, require_numbers, unpack_moves
from cardcapture.packed_rules.rules import pack_rules
from cardcapture.packed_rules.table import TABLE_WORDS, load_table, save_table
from strategies import all_shuffles, choosers, dealt_game, endgames, random_line, reachable_games, seeds

RECIPES = [
    "keys",
    "turn-over,captured=first",
    "mulberry32",
    "mulberry32,ace=low,reseed=0x9e3779b9",
    "mulberry32,first=enemies,top=last,suits=CDHS,captured=first",
    "listed,top=last",
]


@entry
def start(dealers, words, seed, rules):
    """At a new deal if there are rules, else at the table."""
    if rules:
        save_table(words, set_up(dealers[0], seed, rules))
    else:
        shuffle(dealers[0], load_table(words), seed)


@entry
def play(dealers, words, acting, move, takes_back):
    mark, table = mark_of(dealers[0]), play_move(dealers[0], load_table(words), acting, move)
    if takes_back:
        rewind(dealers[0], mark)
    else:
        save_table(words, table)


@entry
def list_moves(words, acting, every, least, judged):
    table = load_table(words)
    if not acting:
        return list_discards(table, every), list_discards(table, least), list_discards(table, judged)
    legal = 0
    for cards in least[: list_discards(table, least)]:
        for kind in range(3):
            for slot in range(4):
                judged[legal] = pack_action(kind, slot, cards)
                legal += is_legal_action(table, judged[legal])
    count = add_sacrifices(table, every, add_retreats(table, every, add_captures(table, every, 0)))
    return count, list_actions(table, least), legal


def loaded(game, seed=None):
    dealers, words = dealer_of(game), pack_view(game.view())
    start(dealers, words, seed or game.seed or 0, 0)
    return dealers, words


def assert_alike(dealers, words, game):
    view, dealer = game.view(), dealers[0]
    assert words.tolist() == pack_view(view).tolist()
    tape = [PACK[number] for number in dealer["tape"][dealer["split"] - len(view.draw) :][: len(PACK)]]
    assert tuple(tape[: len(view.draw)]) == game.draw_order
    assert tuple(PACK[number] for number in dealer["enemies"][len(ENEMIES) - len(view.enemy) :]) == game.enemy_order
    if game.shuffle.keeps_order:
        assert tuple(tape[len(view.draw) :][: len(view.discard)]) == game.discard_order
        assert dealer["hand"] == sum(card.number << (6 * slot) for slot, card in enumerate(game.hand_order))


def assert_plays_alike(dealers, words, game, chooser):
    """Along a random line, which favours captures. Each step first tries another move and takes it back."""
    assert_alike(dealers, words, game)
    while moves := game.moves():
        acting = game.phase is Phase.CAPTURE
        captures = [move for move in moves if acting and move.kind is Kind.CAPTURE]
        move = chooser.choice(captures if captures and chooser.random() < 0.9 else moves)
        play(dealers, words, acting, pack_move(game.view(), chooser.choice(moves)), True)
        play(dealers, words, acting, pack_move(game.view(), move), False)
        game = game.play(move)
        assert_alike(dealers, words, game)
    require_numbers(dealers)


def assert_same_moves(view):
    acting, lists = view.phase is Phase.CAPTURE, np.zeros((3, MAX_MOVES + 1), np.int64)
    counts = list_moves(pack_view(view), acting, *lists)
    every, least, judged = (sorted(moves[:count]) for moves, count in zip(lists, counts, strict=True))
    legal = view.moves()
    captures = [move for move in legal if acting and move.kind is Kind.CAPTURE]
    overpaid = [a for a in captures if any(a.target == b.target and set(b.cards) < set(a.cards) for b in captures)]
    assert every == judged == sorted(pack_move(view, move) for move in legal)
    assert least == sorted(pack_move(view, move) for move in legal if move not in overpaid)


@pytest.mark.parametrize("recipe", [Shuffle.parse(text) for text in RECIPES], ids=str)
def test_the_same_deal_and_the_same_game_under_every_rule_set(recipe):
    chooser, dealers = random.Random(str(recipe)), new_dealer(recipe)
    for rules in ALL_RULES:
        game, words = dealt_game(chooser.randint(0, recipe.max_seed), rules, recipe), np.zeros(TABLE_WORDS, np.int64)
        if recipe.generator != "listed":
            start(dealers, words, game.seed, pack_rules(rules))
        else:
            dealers, words = loaded(game)
        assert_plays_alike(dealers, words, game, chooser)


def test_the_same_moves_under_every_rule_set():
    chooser = random.Random(0)
    for seed, rules in enumerate(ALL_RULES):
        game = new_game(seed, rules)
        while moves := game.moves():
            assert_same_moves(game.view())
            game = game.play(chooser.choice(moves[:3]))


@given(endgames())
def test_the_same_moves_with_strong_hands_and_short_rows(game):
    assert_same_moves(game.view())


@settings(max_examples=300)
@given(reachable_games(shuffles=all_shuffles) | endgames(shuffles=all_shuffles), choosers)
def test_the_same_game_from_any_table(game, chooser):
    assert_plays_alike(*loaded(game), game, chooser)


@given(choosers, seeds)
def test_a_long_queue_of_buried_cards_keeps_its_order(chooser, seed):
    enemies = chooser.sample(ENEMIES, len(ENEMIES))
    game = game_at(View(MARS, Phase.DISCARD, tuple(enemies[:4]), (), STARTERS, (), (), tuple(enemies[4:]), ()), seed)
    assert_plays_alike(*loaded(game), game, chooser)


@given(reachable_games(), st.booleans(), st.booleans(), choosers)
def test_each_sample_keeps_the_orders_that_are_given(game, keeps_enemies, keeps_draw, chooser):
    orders = game.enemy_order if keeps_enemies else None, game.draw_order if keeps_draw else None
    dealers = dealer_of(game_at(game.view(), None, *orders))
    for seed in (1, 2):
        words = pack_view(game.view())
        start(dealers, words, seed, 0)
        assert_plays_alike(dealers, words, game_at(game.view(), seed, *orders), chooser)


def test_running_out_of_listed_numbers_is_an_error():
    game = dealt_game(0, MARS, Shuffle.parse("listed"))
    dealers, words = loaded(replace(game, random_used=len(game.random) - 5))
    for _ in range(3):
        play(dealers, words, False, words[0], False)
    require_numbers(dealers)
    play(dealers, words, False, words[0], False)
    with pytest.raises(InputError, match="too few numbers"):
        require_numbers(dealers)


@given(seeds, choosers)
def test_moves_unpack_to_the_line_that_was_played(seed, chooser):
    game = new_game(seed)
    line, _ = random_line(game, chooser, 40)
    moves, rows = [], []
    for move in [move for round_ in line for move in (Discard(round_.discard), round_.action) if move]:
        moves.append(pack_move(game.view(), move))
        rows.append(pack_view(game.view())[4])
        game = game.play(move)
    assert unpack_moves(np.array(moves), np.array(rows), Phase.DISCARD) == line
