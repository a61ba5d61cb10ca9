"""The shuffles under which order matters."""

import dataclasses
import json
import random

import pytest
from hypothesis import given, settings

import cardcapture
from any_input import record_from_text
from cardcapture.errors import InputError
from cardcapture.formats import game_to_json, line_from_json, line_to_json, narrate, record_from_dict
from cardcapture.game import ENEMIES, KEYS, MARS, STARTERS, Action, Discard, Outcome, Shuffle, new_game, replay
from commands import cli
from known import cases
from strategies import all_shuffles, dealt_game, random_line

KNOWN = cases("shuffles")
WITH_LINES = [case for case in KNOWN if "line" in case]
STACKS = {"enemy_order": ENEMIES, "draw_order": STARTERS}
LISTED = STACKS | {"shuffle": "listed", "random": [0.5] * 300}


def test_the_known_piles_are_dealt():
    for case in KNOWN:
        record = record_from_dict(case["game"])
        assert record.keys() == case["game"] | {"rules": str(record.start.rules)}
        assert [" ".join(pile) for pile in record.piles_before_set_up()] == [case["enemies"], case["starters"]]


@pytest.mark.parametrize("case", WITH_LINES)
def test_a_known_line_meets_the_known_hands_through_a_file_at_every_round(case):
    game = cardcapture.deal(case["game"])
    for round_, hand in zip(case["line"], case["hands"], strict=True):
        game = game.play(Discard(round_["discard"]))
        assert " ".join(game.hand_order) == hand
        assert cardcapture.deal(json.loads(json.dumps(game_to_json(game)))) == cardcapture.deal(game) == game
        game = game.play(Action(round_["action"], round_["target"], round_["cards"]))
    assert game.outcome is Outcome.WON


@pytest.mark.parametrize("case", WITH_LINES)
def test_cards_are_written_in_the_order_of_the_hand(case):
    start, line = cardcapture.deal(case["game"]), line_from_json(case["line"])
    held = list(start.hand_order)
    for written, story, hand in zip(line_to_json(line, start), narrate(start, line), case["hands"], strict=True):
        assert written["discard"] == list(story.discard) == [card for card in held if card in written["discard"]]
        assert written["cards"] == [card for card in hand.split() if card in written["cards"]]
        held = [card for card in hand.split() if card not in written["cards"]]
    assert replay(start, line_from_json(line_to_json(line, start))).outcome is Outcome.WON


@settings(max_examples=50)
@given(all_shuffles)
def test_a_shuffle_is_read_back_from_its_name(shuffle):
    assert Shuffle.parse(str(shuffle)) == shuffle


def test_one_shuffle_has_one_name():
    assert str(Shuffle.parse("Mulberry32, reseed=-1, ace=high, suits=hdcs")) == "mulberry32,reseed=0xffffffff"
    assert Shuffle.parse("mulberry32,reseed=none") == Shuffle("mulberry32") != Shuffle.parse("mulberry32,reseed=0")
    assert (Shuffle.parse("keys"), "shuffle" in game_to_json(new_game(1))) == (KEYS, False)


def test_a_stacked_pile_leaves_the_stream_as_it_was():
    dealt = cardcapture.deal(5, shuffle="mulberry32")
    stacked = cardcapture.deal({"seed": 5, "shuffle": "mulberry32", "draw_order": STARTERS})
    assert (stacked.enemy_order, stacked.random_used, stacked.draw_order) == (dealt.enemy_order, 52, STARTERS)


@pytest.mark.parametrize(
    ("keys", "is_determined"),
    [
        (STACKS | {"shuffle": "turn-over"}, True),
        (LISTED, True),
        (STACKS | {"shuffle": "mulberry32"}, False),
        (STACKS, False),
        ({"enemy_order": ENEMIES, "shuffle": "turn-over"}, False),
    ],
)
def test_which_games_need_no_seed(keys, is_determined):
    assert cardcapture.deal(keys).is_determined is is_determined


def test_a_record_of_unknown_stacks_learns_the_order_of_a_turned_pile():
    game = dealt_game(3, MARS, Shuffle("turn-over"))
    line, end = random_line(game, random.Random(1), 9, recorded=True)
    table = game_to_json(cardcapture.deal(game.view())) | {"shuffle": "turn-over", "line": line_to_json(line, game)}
    learnt = cardcapture.deal(table)
    assert end.view().reshuffles > 0
    assert (learnt.draw_order, learnt.discard_order, learnt.enemy_order) == (end.draw_order, end.discard_order, None)


def test_a_view_shows_no_order_whatever_the_shuffle():
    game = cardcapture.deal(3, shuffle="turn-over").play(Discard())
    assert game.view() == cardcapture.deal(3).play(Discard()).view()
    assert cardcapture.deal(game.view(), shuffle="turn-over").shuffle == KEYS
    with pytest.raises(InputError, match="a View shows no order"):
        cardcapture.deal(game.view(), shuffle="turn-over", seed=3)


MID_GAME = game_to_json(cardcapture.deal(1, shuffle="mulberry32")) | {"reshuffles": 1}
LISTED_TABLE = game_to_json(cardcapture.deal(LISTED))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"seed": 1, "shuffle": "mulbery32"}, "did you mean 'mulberry32'"),
        ({"seed": 1, "shuffle": "ace=low"}, "starts with its generator"),
        ({"seed": 1, "shuffle": "turn-over,top=first"}, "turn-over has no option top"),
        ({"seed": 1, "shuffle": "keys,captured=first"}, "keys has no option captured"),
        ({"seed": 1, "shuffle": "mulberry32,ace=wild"}, "choose from high, low"),
        ({"seed": 1, "shuffle": "mulberry32,suits=HHCS"}, "name each once"),
        ({"seed": 1, "shuffle": "mulberry32,reseed=1.5"}, "not a whole number"),
        ({"seed": 2**32, "shuffle": "mulberry32"}, "from 0 to 4294967295"),
        ({"seed": 1, "shuffle": "listed"}, "needs a file that gives enemy_order, draw_order, random"),
        ({"seed": 1, "random": [0.5] * 300}, "random is for the shuffle listed"),
        ({"seed": 1, "shuffle": "mulberry32", "random_used": 7}, "it is for a table in mid-game"),
        (LISTED | {"random": [0.5] * 299}, "too few numbers, 299"),
        (LISTED | {"random": [0.5] * 299 + [1.0]}, "number 300 of random is 1.0"),
        (LISTED | {"random": [float("nan")] * 300}, "number 1 of random is nan"),
        (LISTED | {"random": "0.5 half"}, "'half' is not a number"),
        (LISTED_TABLE | {"random_used": 200}, "too few numbers, 300: after the 200 used"),
        (MID_GAME | {"random_used": None}, "random_used is missing"),
        (MID_GAME | {"draw_order": None}, "give draw_order"),
        (MID_GAME | {"shuffle": "turn-over"}, "random_used is for"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_recipe_is_refused_with_its_cause(keys, message):
    with pytest.raises(InputError, match=message):
        cardcapture.deal(keys)


def test_a_game_keeps_its_own_shuffle():
    with pytest.raises(InputError, match="the game's shuffle is keys, but --shuffle is turn-over"):
        cardcapture.deal(new_game(1), shuffle="turn-over")
    with pytest.raises(InputError, match="not a seed of mulberry32"):
        cardcapture.deal(dataclasses.replace(cardcapture.deal(1, shuffle="mulberry32"), seed=2**32))


def test_deal_shows_a_maker_the_piles_before_set_up():
    keys = KNOWN[0]["game"] | {"name": "Day\n1 \x1b[31m"}
    text = cli("deal", "-", stdin=keys).out
    assert f"Enemies before set-up: {KNOWN[0]['enemies']}\n" in text
    assert f"Starters before set-up: {KNOWN[0]['starters']}\n" in text
    assert text.startswith('# Seed 54 "Day\\n1 \\x1b[31m", mars rules, mulberry32 shuffle.')
    again = cli("deal", "-", "--json", stdin=text).object
    assert (again["name"], cardcapture.deal(again)) == (keys["name"], cardcapture.deal(keys))


def test_a_fault_in_the_numbers_is_placed_at_their_line():
    with pytest.raises(InputError, match="line 3: random is for the shuffle listed"):
        record_from_text("seed: 1\nrules: mars\nrandom: 0.5")


def test_a_table_that_shows_a_reshuffle_must_say_how_many_numbers_were_used():
    case = next(case for case in cases("shuffles") if case["game"]["shuffle"] == "mulberry32" and "line" in case)
    keys = game_to_json(cardcapture.deal(case["game"] | {"line": case["line"][:15]}))
    with pytest.raises(InputError, match="random_used is missing"):
        cardcapture.deal(keys | {"reshuffles": None, "random_used": None})
