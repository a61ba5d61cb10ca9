import dataclasses
import pickle
import random

import pytest
from hypothesis import given

from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats import game_to_json, narrate, read_games, record_from_dict
from cardcapture.game import (
    ALL_RULES,
    PACK,
    Action,
    Card,
    Discard,
    Outcome,
    Phase,
    Round,
    game_at,
    join_lines,
    new_game,
    replay,
    shuffled,
)
from cardcapture.game.view import require_possible
from known import CASES, cases
from strategies import choosers, endgames, random_line, reachable_games

FACES_BUT_SPADES = "JC QC KC AC JD QD KD AD JH QH KH AH"


def table(**keys):
    """Every card that is not named is an unseen enemy or lost."""
    return record_from_dict({"row": "JS QS KS AS", "enemy": FACES_BUT_SPADES, "lost": "rest"} | keys).start


def after_one_round(game):
    ready = {game.play(move) for move in game.moves()} if game.phase is Phase.DISCARD else {game}
    return {each.play(action) for each in ready for action in each.moves()}


@pytest.mark.parametrize("rounds", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("case", cases("tables"))
def test_tables_ahead_match_the_known_counts(case, rounds):
    games = {record_from_dict(case["game"]).start}
    for _ in range(rounds):
        games = set().union(*map(after_one_round, games))
    assert len(games) == case["tables_after_round"][rounds - 1]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_cards_are_conserved(rules):
    chooser = random.Random(str(rules))
    game = new_game(chooser.randrange(100), rules)
    while game.outcome is None:
        _, game = random_line(game, chooser, 1)
        view = game.view()
        everywhere = view.row + view.hand + view.draw + view.discard + view.enemy + view.buried + view.lost
        assert sorted(everywhere) == sorted(rules.pack)
        assert (sorted(game.draw_order), sorted(game.enemy_order)) == (sorted(view.draw), sorted(view.enemy))
        require_possible(view)


def test_the_reshuffle_waits_until_a_card_is_needed():
    game = table(seed=9, reshuffles=2, hand="2C 3C 4C", draw="2D", discard="2H 3H 4H")
    just_enough = game.play(Discard()).view()
    assert (just_enough.reshuffles, just_enough.draw, just_enough.discard) == (2, (), ("2H", "3H", "4H"))
    short = game.play(Discard("2C"))
    top, *rest = shuffled(map(Card, ["2C", "2H", "3H", "4H"]), 9, 4)
    assert set(short.view().hand) == {"3C", "4C", "2D", top}
    assert (short.view().reshuffles, short.draw_order, short.view().discard) == (3, tuple(rest), ())


def test_play_goes_on_with_a_short_hand():
    view = table(seed=1, hand="2C", draw="3C").play(Discard()).view()
    assert (view.hand, view.reshuffles, view.outcome) == (("2C", "3C"), 0, None)


@given(reachable_games(), choosers)
def test_a_recorded_line_plays_the_same_without_the_seed(game, chooser):
    line, end = random_line(game, chooser, 12, recorded=True)
    assert replay(game, line) == end
    assert replay(game_at(game.view()), line).view() == end.view()


@pytest.mark.parametrize(
    ("drawn", "reason"),
    [
        (None, "say what was drawn"),
        ("2D", "2 must be drawn here, not 1"),
        ("2D 2D", "named twice"),
        ("2H 3H", "2D must be drawn before the discard pile is reshuffled"),
        ("2D 4S", "4S cannot be drawn"),
    ],
)
def test_a_hidden_draw_must_be_possible(drawn, reason):
    with pytest.raises(InputError, match=reason):
        table(hand="2C 3C", draw="2D", discard="2H 3H").play(Discard(), drawn and drawn.split())


def test_only_what_chance_decides_must_be_recorded():
    game = table(hand="2C 3C", draw="2D 3D").play(Discard())
    assert game.view().hand == ("2C", "3C", "2D", "3D")
    sacrifice = Action("sacrifice", "AS", "2C 3C")
    with pytest.raises(InputError, match="say what was dealt"):
        game.play(sacrifice)
    with pytest.raises(IllegalMoveError, match="AS cannot be dealt"):
        game.play(sacrifice, ["AS"])
    assert game.play(sacrifice, ["KH"]).view().row == ("KH", "JS", "QS", "KS")


def test_a_seed_checks_what_is_recorded():
    with pytest.raises(IllegalMoveError, match="the game has 4D 3H 3S 4C drawn here"):
        new_game(1).play(Discard(), ["2C", "2D", "2H", "2S"])


def test_replay_names_the_bad_round():
    line, _ = random_line(new_game(1), random.Random(0), 3)
    with pytest.raises(IllegalMoveError, match=r"^round 4: .* is not in the"):
        replay(new_game(1), (*line, line[0]))
    with pytest.raises(IllegalMoveError, match=r"^round 2: it has no action"):
        replay(new_game(1), (line[0], Round(), line[1]))


def test_a_continuation_completes_an_unfinished_round():
    line, _ = random_line(new_game(1), random.Random(0), 3)
    assert join_lines(line[:1], line[1:]) == line
    assert join_lines((line[0], Round(line[1].discard)), (Round((), line[1].action), line[2])) == line


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda view: {"lost": view.draw[:1]}, "named twice"),
        (lambda view: {"draw": view.draw[1:]}, "2C missing"),
        (lambda view: {"hand": view.draw[:5], "draw": view.draw[5:]}, "hand has 5"),
        (lambda view: {"row": view.row + view.enemy[:1], "enemy": view.enemy[1:]}, "row has 5"),
        (lambda view: {"enemy": view.enemy + view.draw[:1], "draw": view.draw[1:]}, "2C among the enemies"),
        (lambda view: {"row": view.row[1:], "discard": view.row[:1]}, "enemies are waiting"),
        (lambda view: {"phase": Phase.CAPTURE}, "cards left to draw"),
        (lambda view: {"reshuffles": -1}, "negative"),
    ],
)
def test_an_impossible_table_is_refused(change, reason):
    view = new_game(1).view()
    with pytest.raises(InputError, match=reason):
        game_at(dataclasses.replace(view, **change(view)))


@given(reachable_games() | endgames())
def test_a_game_is_a_value(game):
    copy = pickle.loads(pickle.dumps(game))
    assert {game, copy} == {game}
    assert pickle.loads(pickle.dumps(game.moves())) == copy.moves() == copy.view().moves()
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.seed = 0


@given(reachable_games())
def test_a_view_betrays_no_order(game):
    other = game_at(game.view(), 1, game.enemy_order[::-1], game.draw_order[::-1])
    assert other.view() == game.view()


def test_a_record_may_end_by_losing_a_face():
    (record,) = read_games(CASES / "faults" / "lost-a-face.txt")
    *before, last = record.line
    end = record.current()
    assert (end.outcome, end.moves(), "JH" in end.view().lost) == (Outcome.LOST, (), True)
    assert record_from_dict(game_to_json(end)).start == end
    assert narrate(record.start, record.line)[-1].dealt is None
    at_capture = replay(record.start, (*before, dataclasses.replace(last, action=None)))
    assert last.action not in at_capture.moves()
    with pytest.raises(IllegalMoveError, match="would lose JH"):
        at_capture.play(last.action)
    with pytest.raises(IllegalMoveError, match=r"round 16: this retreat would lose JH.*no round can follow"):
        replay(record.start, (*record.line, Round()))


def test_losing_a_face_is_no_win_and_no_way_round_the_rules():
    table = {"row": "KS", "hand": "2C 3C QH QD", "enemy": "", "draw": "", "lost": "rest"}
    table["discard"] = [card for card in PACK if card.is_face and card not in ("KS", "QH", "QD")]
    retreat, sacrifice = (Round((), Action("retreat", "KS", "2C")),), (Round((), Action("sacrifice", "KS", "2C QH")),)
    for line in (retreat, sacrifice):
        assert replay(record_from_dict(table).start, line).outcome is Outcome.LOST
    with pytest.raises(IllegalMoveError, match="no retreats"):
        replay(record_from_dict(table, rules="mars,retreat=no").start, retreat)
