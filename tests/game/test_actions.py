from itertools import product

import pytest
from hypothesis import given

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats import record_from_dict
from cardcapture.game import Action, Discard, Kind, Outcome, Phase
from cardcapture.game.actions import subsets
from strategies import reachable_games


def table(row, hand, joker="played", **keys):
    """The last enemies, with every card that is not named in the draw pile."""
    return record_from_dict({"rules": f"joker={joker}", "row": row, "hand": hand, "enemy": ""} | keys).start


@pytest.mark.parametrize(
    ("hand", "played", "target", "allowed_under"),
    [
        ("4H X1 X2 2C", "4H X1 X2", "QH", {"played", "in-hand", "low-only"}),
        ("4H X1 X2 2C", "4H X1 X2", "KH", set()),
        ("7H X1 2C 3C", "7H X1", "AH", {"played", "in-hand"}),
        ("7H 3H X1 2C", "7H 3H X1", "KH", {"played", "in-hand", "low-only"}),
        ("7H 3H X1 2C", "7H 3H X1", "AH", {"played", "in-hand"}),
        ("9H 2H X1 2C", "2H X1", "JH", {"in-hand"}),
        ("9H X1 2C 3C", "X1", "8H", {"in-hand"}),
        ("9H X1 2C 3C", "9H X1", "5H", {"played", "in-hand"}),
        ("9C X1 X2 3C", "X1 X2", "5H", set()),
    ],
)
def test_what_a_joker_copies(hand, played, target, allowed_under):
    capture = Action("capture", target, played)
    options = ("played", "in-hand", "low-only")
    assert {joker for joker in options if capture in table(target, hand, joker).moves()} == allowed_under


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Action("capture", "9H", "3H"), "3H is not in the hand"),
        (Action("capture", "8H", "4H"), "8H is not in the row"),
        (Action("capture", "9H", ""), "at least one card"),
        (Action("capture", "9H", "4H 2C"), "2C cannot capture 9H: only hearts"),
        (Action("capture", "9H", "4H X1"), "worth 8, and 9H needs 9"),
        (Action("capture", "9H", "X1"), "X1 has nothing to copy"),
        (Action("retreat", "QS", "4H 2C"), "exactly one card"),
        (Action("retreat", "9H", "4H"), "position 1, which is QS"),
        (Action("retreat", "QS", "4H"), "would lose QS"),
        (Action("sacrifice", "QS", "4H"), "exactly two cards"),
        (Action("sacrifice", "9H", "4H KD"), "would lose KD"),
        (Discard("4H"), "an action is due"),
        ("capture", "needs a target"),
        (7, "is not a move"),
    ],
)
def test_a_refused_action_gives_its_reason(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        table("9H QS", "4H 2C KD X1").play(move)


@pytest.mark.parametrize(
    ("keys", "move", "reason"),
    [
        ({}, Action("retreat", "9H", "4H"), "a discard is due"),
        ({}, Discard("2C"), "2C cannot be discarded"),
        ({"lost": "KS"}, Discard(), "already lost"),
        ({"row": ""}, Discard(), "already won"),
    ],
)
def test_a_move_out_of_turn_gives_its_reason(keys, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        table(**{"row": "9H", "hand": "4H"} | keys).play(move)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("pass", "9H", ""), "not an action"),
        (("capture", "1H", ""), "not a card"),
        (("capture", "9H", "4H 4H"), "twice"),
    ],
)
def test_a_malformed_action_cannot_be_made(arguments, reason):
    with pytest.raises(InputError, match=reason):
        Action(*arguments)


def test_where_each_action_puts_the_cards():
    game = table("5H 9C", "2H 3H 4H 2C")
    captured = game.play(Action("capture", "5H", "2H 3H 4H")).view()
    assert (captured.row, captured.hand, captured.discard) == (("9C",), ("2C",), ("2H", "3H", "4H", "5H"))
    retreated = game.play(Action("retreat", "9C", "2C")).view()
    assert (retreated.row, retreated.lost) == (("5H",), ("2C", "9C"))
    # Under an empty deck, the target comes straight back on the left.
    sacrificed = game.play(Action("sacrifice", "9C", "2C 2H")).view()
    assert (sacrificed.row, sacrificed.buried, sacrificed.lost) == (("9C", "5H"), (), ("2C", "2H"))


def test_buried_cards_return_in_order_after_the_unseen():
    game = table("5C 6C 7C 8C", "2C 2D 2H 2S", enemy="9C", buried="KS")
    view = game.play(Action("sacrifice", "6C", "2C 2D")).view()
    assert (view.row, view.buried) == (("9C", "5C", "7C", "8C"), ("KS", "6C"))


@pytest.mark.parametrize("last", [Action("capture", "5H", "6H"), Action("retreat", "5H", "2C")])
def test_a_capture_or_a_retreat_may_win(last):
    won = table("5H", "6H 2C 3C 4C").play(last)
    assert (won.outcome, won.moves()) == (Outcome.WON, ())


def test_a_capture_phase_with_no_action_is_lost():
    game = table("AS", "KH QH JH 2C")
    assert (game.outcome, game.moves()) == (Outcome.LOST, ())


@given(reachable_games())
def test_play_accepts_exactly_the_moves_offered(game):
    view = game.view()
    tried = [Discard(cards) for cards in subsets(view.hand)]
    tried += [Action(*parts) for parts in product(Kind, view.row, subsets(view.hand))]
    accepted = []
    for move in tried:
        try:
            after = game.play(move)
        except IllegalMoveError:
            continue
        accepted.append(move)
        assert after.phase is (Phase.CAPTURE if view.phase is Phase.DISCARD else Phase.DISCARD)
    assert sorted(accepted, key=str) == sorted(game.moves(), key=str)
