"""What a game's keys mean, and the errors in them."""

import pytest

from any_input import record_from_text
from cardcapture.errors import InputError
from cardcapture.formats import record_from_dict
from cardcapture.game import ENEMIES, PRESETS, STARTERS, Outcome, Phase, new_game, shuffled

TABLE = {"row": "7H 8H 7C TS", "hand": "2D 2H 3C 3S", "discard": "4D X1 8D", "buried": "KS", "enemy_count": 35}


def text_of(**changes):
    return "".join(f"{key}: {value}\n" for key, value in (TABLE | changes).items() if value is not None)


def view_of(**changes):
    return record_from_text(text_of(**changes)).start.view()


def test_with_both_piles_left_out_the_starters_are_the_draw_pile():
    view = view_of()
    assert " ".join(view.draw) == "2C 4C 3D 3H 4H 2S 4S X2"
    assert (len(view.enemy), view.row[-1], view.reshuffles) == (34, "TS", 0)


def test_one_pile_left_out_takes_the_rest():
    view = view_of(draw="2C 4C 3D 3H 4H 2S 4S X2 5H", enemy_count=None)
    assert len(view.enemy) == 33
    assert view_of(enemy=" ".join(view.enemy), enemy_count=34) == view


def test_lost_may_take_the_rest(caplog):
    faces = " ".join(card for card in ENEMIES if card.is_face)
    view = record_from_dict({"row": "5C", "draw": faces, "lost": "rest"}).start.view()
    assert (len(view.lost), view.enemy, view.outcome, caplog.text) == (37, (), None, "")


def test_a_face_among_the_lost_is_a_finished_game_and_a_likely_slip_is_named(caplog):
    assert view_of(lost="AS", enemy_count=34).outcome is Outcome.LOST
    faces = " ".join(card for card in ENEMIES if card.is_face and card != "QD")
    assert record_from_text(f"row: 5C\ndraw: {faces}\nlost: rest").start.outcome is Outcome.LOST
    assert "line 3: `lost: rest` takes QD" in caplog.text


def test_phase_follows_the_hand_unless_given():
    assert view_of().phase is Phase.CAPTURE
    assert view_of(hand="2D").phase is view_of(phase="Discard").phase is Phase.DISCARD


def test_a_seed_orders_the_piles_left_open():
    game = record_from_text(text_of(reshuffles=3), seed=7).start
    assert game.enemy_order == shuffled(game.view().enemy, 7, 0)
    assert game.draw_order == shuffled(game.view().draw, 7, 4)
    stacked = record_from_text(text_of(seed=7, draw_order="X2 2C 4C 3D 3H 4H 2S 4S")).start
    assert stacked.draw_order[:2] == ("X2", "2C")


def test_jokers_are_numbered_hand_first_wherever_it_is_written():
    view = record_from_text("lost: X\nhand: joker\nrow: 5C\nenemy:").start.view()
    assert (view.hand, view.lost) == (("X1",), ("X2",))
    assert view_of(hand="2D X").hand == ("2D", "X2")


def test_a_stacked_deal_keeps_its_keys():
    keys = {"seed": 4, "rules": "guide", "enemy_order": list(ENEMIES), "draw_order": list(STARTERS)}
    record = record_from_dict(keys)
    assert record.start == new_game(4, PRESETS["guide"], ENEMIES, STARTERS)
    assert record.keys() == keys


def test_options_supply_and_may_agree():
    expected = new_game(5, PRESETS["rulebook"])
    assert record_from_dict({"seed": None}, seed=5, rules="rulebook").start == expected
    keys = {"seed": 5, "rules": "mars,joker=in-hand,opening-row=replace-once"}
    assert record_from_dict(keys, seed=5, rules=PRESETS["rulebook"]).keys() == {"seed": 5, "rules": "rulebook"}


@pytest.mark.parametrize(
    ("options", "message"),
    [({"seed": 0}, "line 1: .*seed is 5, but --seed is 0"), ({"rules": "mars"}, "line 2: .*guide")],
)
def test_options_may_not_contradict(options, message):
    with pytest.raises(InputError, match=message):
        record_from_text("seed: 5\nrules: guide", **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rules: mars", "line 1: no seed and no cards"),
        ("seed: 1\nhand: 2C", "line 2: hand is given without a row"),
        ("seed: 1\nrules: rulebok", "line 2: .*did you mean 'rulebook'"),
        ("seed: 1\nseed: 1", "line 2: the key 'seed' is repeated"),
        ("seed: -1", "line 1: seed: '-1' is not a seed"),
        ("seed: 1\ndraw_order: 5C", "line 2: draw_order has 5C"),
        (f"draw_order: {' '.join(STARTERS)}", "the opening row is unknown"),
        ("row:\nhand: 2C", "enemy_count is needed"),
        (text_of(hand="2D 2H 3C 7Z"), "line 2: hand: '7Z' is not a card"),
        (text_of(hand="2D 2D"), "line 2: 2D is named twice, in hand:"),
        (text_of(hand="2D 8D"), "line 3: 8D is named twice, in hand and in discard"),
        (text_of(hand="X X"), "line 2: hand has a joker too many"),
        (text_of(hand="2D 2H 3C 3S 4S"), "line 2: the hand has 5 cards: it holds at most 4"),
        (text_of(row="5C 6C 7C 8C 9C"), "line 1: the row has 5 cards"),
        (text_of(row="7H 8H 7C", enemy_count=36), "line 1: the row has only 3 cards while enemies are waiting"),
        (text_of(buried="4S"), "line 4: 4S among the enemies: .*starters"),
        (text_of(hand="2D", phase="capture"), "line 2: the hand has only 1 cards at a capture phase.* add the"),
        (text_of(phase="captur"), "line 6: .*did you mean 'capture'"),
        (text_of(draw="2C", draw_order="3D"), "line 6: both draw and draw_order"),
        (text_of(draw="2C 4C 3D 3H 4H 2S 4S"), "X2 is missing"),
        (text_of(draw="", enemy="5C"), "2C 4C 6C .* are missing"),
        (text_of(enemy_count=34), "line 5: enemy_count is 34, but the cards leave 35 .* list that whole pile as draw"),
        (text_of(reshuffles=-1), "line 6: reshuffles: .* is not a count"),
        (text_of(colour="red"), "line 6: unknown key 'colour': choose from rules, seed"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        record_from_text(text)


@pytest.mark.parametrize(("jokers", "lost"), [("2", ("X1", "X2")), ("1", ("X1",)), ("0", ())])
def test_an_absent_joker_is_in_no_pile(jokers, lost):
    text = f"rules: mars,jokers={jokers}\nrow: 5C\nhand: 2C 3C 4C 2D\nenemy:\ndraw:\nlost: rest\n"
    assert tuple(card for card in record_from_text(text).start.view().lost if card.is_joker) == lost
    stacks = {
        "rules": f"mars,jokers={jokers}",
        "enemy_order": ENEMIES,
        "draw_order": [*STARTERS[:12], *"X" * len(lost)],
    }
    assert record_from_dict(stacks).start.draw_order[12:] == lost


@pytest.mark.parametrize(
    ("jokers", "keys", "message"),
    [
        (
            "0",
            {"draw_order": STARTERS},
            "draw_order has X1 X2, which is not in the pack, since the rules have jokers=0",
        ),
        ("0", {"row": "5C", "hand": "X"}, "hand has a joker too many, since the rules have jokers=0"),
        ("1", {"row": "5C", "hand": "X2"}, "hand has X2, which is not in the pack, since the rules have jokers=1"),
        ("1", {"row": "5C", "hand": "X", "lost": "X"}, "lost has a joker too many"),
        ("1", {"draw_order": STARTERS[:12]}, "missing X1: it needs all 13 cards"),
    ],
)
def test_naming_an_absent_joker_is_an_error(jokers, keys, message):
    with pytest.raises(InputError, match=message):
        record_from_dict(keys | {"seed": 1, "rules": f"mars,jokers={jokers}"})


@pytest.mark.parametrize("key", ["draw", "draw_order", "enemy", "enemy_order"])
def test_the_advice_for_an_unknown_card_mends_the_file(key):
    pile = getattr(view_of(), key.removesuffix("_order"))
    with pytest.raises(InputError, match="leave out that pile's whole key, and give the row and enemy_count"):
        view_of(**{key: " ".join(("?", *pile[1:]))})
    assert getattr(view_of(**{key: None}), key.removesuffix("_order")) == pile


def test_the_piles_may_have_the_browser_editions_names():
    view = view_of(lost="4S", enemy_count=None, draw="2C 4C 3D 3H 4H 2S X2")
    named = "Front line: 7H 8H 7C TS\nHand: 2D 2H 3C 3S\nDiscard pile: 4D X1 8D\nEnemy capture pile: 4S\nBuried: KS\n"
    for rest in ("Enemy deck: 35", "Draw pile: 2C 4C 3D 3H 4H 2S joker", f"Enemy draw deck: {' '.join(view.enemy)}"):
        assert record_from_text(named + rest).start.view() == view
    keys = {"Front line": view.row, "hand": view.hand, "enemy capture pile": "rest", "personal deck": view.draw}
    assert record_from_dict(keys).start.view().draw == view.draw
