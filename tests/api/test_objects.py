"""The library's objects at a Python prompt."""

import copy
import pickle
import re

import pytest

import cardcapture
from cardcapture import Action, Discard, IllegalMoveError, InputError
from cardcapture.formats import describe_move
from cardcapture.game import replay
from commands import cli

TABLE = {"row": "7H 8H 7C TS", "hand": "4H X2 3C 3S", "discard": "8D", "buried": "KS", "enemy_count": 35}


def played(seed, moves, **recipe):
    game = cardcapture.deal(seed, **recipe)
    for _ in range(moves):
        game = game.play(cardcapture.rule_of_thumb(game.view()))
    return game


@pytest.mark.parametrize("shuffle", ["keys", "turn-over", "mulberry32"])
def test_a_game_prints_as_deal_does_and_reads_back_from_its_json(shuffle):
    game = played(42, 7, shuffle=shuffle)
    assert game.to_json() == cli("deal", "-", "--json", stdin=game.to_json()).object
    assert cardcapture.deal(game.to_json()) == game
    assert cardcapture.deal(game.view().to_json()).view() == game.view()
    shown = cli("deal", "-", stdin=game.to_json(), terminal=True).out
    assert str(game).splitlines()[1:] == shown.splitlines()[1:]
    assert "after 3 rounds" in str(game)
    assert (game.row, game.hand) == (game.view().row, game.view().hand)


def test_a_result_prints_as_its_command_does():
    assert f"{cardcapture.check(42)}\n" == cli("check", 42).out
    assert f"{cardcapture.check(42, line=True)}\n" == cli("check", 42, "--line").out
    assert f"{cardcapture.solve(1)}\n" == cli("solve", 1).out


def test_a_repr_is_one_short_line():
    game = cardcapture.deal(42)
    assert repr(game) == "<Game seed 42, mars: row 8D TC 7C 5C, hand nothing, to discard>"
    assert repr(game.view()) == "<View mars: row 8D TC 7C 5C, hand nothing, to discard>"
    assert repr(cardcapture.solve(1)) == "<Result Seed 1, mars rules: winnable in 40 rounds, 2 retreats (optimal)>"


def test_a_notebook_draws_the_table_and_no_hidden_order():
    game = played(42, 1)
    drawn = game._repr_html_()
    assert re.findall(r">([^<>]+)</b>", re.search("Row</th>(.*?)</tr>", drawn)[1]) == ["8♦", "10♣", "7♣", "5♣"]
    assert drawn.partition("</caption>")[2] == game.view()._repr_html_().partition("</caption>")[2]


@pytest.mark.parametrize("rules", ["mars", "guide"])
def test_every_move_can_be_given_as_its_own_text_or_as_the_commands_word_it(rules):
    game = cardcapture.deal(5, rules=rules)
    for _ in range(16):
        for move in game.moves():
            assert game.play(str(move)) == game.play(move)
            if not {"X1", "X2"} <= set(game.hand):  # the wording does not tell the jokers apart
                assert game.play(describe_move(game.view(), move)) == game.play(move)
        game = game.play(cardcapture.rule_of_thumb(game.view()))


def test_a_text_may_say_what_turned_up_and_its_joker_is_the_one_held():
    game = cardcapture.deal(TABLE)
    expected = game.play(Action("capture", "8H", "4H X2"), ["9C"])
    assert game.play("4♥ + joker = 8 takes 8♥", ["9C"]) == expected
    assert game.play("capture 8H with 4H X; dealt 9C") == expected


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("", InputError, "not one move"),
        ("discard 3C; capture 8H with 4H X", InputError, "not one move"),
        ("captur 8H", InputError, "did you mean 'capture'"),
        ("capture 8H with 4H", IllegalMoveError, "8H needs 8"),
        ("discard 3C", IllegalMoveError, "an action is due"),
    ],
)
def test_a_bad_text_is_told_why(text, error, words):
    with pytest.raises(error, match=words):
        cardcapture.deal(TABLE).play(text)


def test_a_game_remembers_its_moves_and_equality_ignores_them():
    game = played(42, 9)
    start, line = game.history()
    assert (start, len(line), replay(start, line)) == (cardcapture.deal(42), 5, game)
    assert len({game, cardcapture.deal(game.to_json()), copy.deepcopy(game)}) == 1
    assert pickle.loads(pickle.dumps(game)).history() == (start, line)
    hidden = cardcapture.deal(TABLE).play("capture 8H with 4H X", ["9C"]).play(Discard(), ["2C", "2D"])
    assert replay(*hidden.history()) == hidden
