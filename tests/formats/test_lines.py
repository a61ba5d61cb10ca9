import json
import random
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings

from any_input import record_from_text, record_to_text
from as_the_page_writes import sentences_of
from cardcapture.errors import IllegalMoveError, InputError
from cardcapture.formats import (
    Claims,
    GameRecord,
    card_label,
    describe_move,
    line_to_json,
    narrate,
    record_from_dict,
)
from cardcapture.game import Action, Discard, Phase, Round, game_at, new_game, play_round
from cardcapture.result_types.verdicts import Verdict
from strategies import all_shuffles, choosers, random_line, reachable_games

DATA = Path(__file__).parents[2] / "data"
# Seed 1 has the row TD 7S 7H 8D, draws 4D 3H 3S 4C, and deals TC next.
RETREAT = Action("retreat", "8D", "4C")
LINE, _ = random_line(new_game(1), random.Random(0), 4)


@pytest.mark.parametrize(
    "typed",
    [
        "line:\nretreat 8D with 4C",
        "line: discard nothing; retreat 8D with 4C",
        "Line:\n  1. Retreat 8♦ with four of clubs  # a pity\n\n",
        "line:\n- round 1: discard -, retreat: 8d with 4c",
        "line:\ndiscard: none; retreat: 8D with 4C",
        "line:\ndiscard\nretreat 8D with 4C",
        "line:\nretreat: lose 4C and 8D",
        "line:\n1. draw\n1. Retreat: lose 4♣ and 8♦.\nA poor start",
        "line:\n 1  retreat: lose 4♣ and 8♦",
    ],
)
def test_typed_rounds(typed):
    assert record_from_text(f"seed: 1\n{typed}").line == (Round((), RETREAT),)
    assert record_from_text(f"{typed}\nseed: 1").line == (Round((), RETREAT),)


def test_a_round_may_record_what_turned_up():
    record = record_from_text("seed: 1\nline:\ndrawn 4D 3H 3S 4C; retreat 8D with 4C; dealt 10c\ndiscard 4D")
    assert record.line == (Round((), RETREAT, ("4D", "3H", "3S", "4C"), "TC"), Round(("4D",)))
    assert record.current().phase is Phase.CAPTURE


def test_an_unnumbered_joker_is_whichever_is_in_the_hand():
    record = record_from_text("row: 8H\nhand: 4H X2 2C 3C\ndiscard: X1\nenemy:\nline: capture 8H with 4H joker")
    assert record.line[0].action.cards == ("4H", "X2")


@given(reachable_games(max_rounds=6), choosers)
def test_a_real_game_needs_no_joker_numbers(game, chooser):
    line, end = random_line(game, chooser, 15, recorded=True)
    text = record_to_text(GameRecord(game_at(game.view()), line))
    view = record_from_text(text.replace("X1", "X").replace("X2", "X")).current().view()
    for pile in ("row", "hand", "draw", "discard", "lost"):
        assert [card.value for card in getattr(view, pile)] == [card.value for card in getattr(end.view(), pile)]


@pytest.mark.parametrize(
    "typed",
    [
        *("4D + joker = 8 takes 8D", "1. 4♦ + joker = 8 takes 8♦", " 1  joker + 4D = 8 takes 8D", "* 4D X takes 8D"),
        *("discard nothing; 4D + joker takes 8D", "draw; 4D + joker = 8 takes 8D", "Capture: 4♦ + joker = 8 takes 8♦."),
    ],
)
def test_a_capture_as_the_commands_word_it(typed):
    assert record_from_text(f"seed: 0\nline:\n{typed}").line == (Round((), Action("capture", "8D", ("4D", "X2"))),)


def as_the_commands_word_it(game, line, signs):
    """A move a line, as `hint` and `review` print them. The actions of `solve` are the same."""
    for round_ in line:
        at_capture, after = play_round(game, round_)
        for table, move in ((game, Discard(round_.discard)), (at_capture, round_.action)):
            if move and (table.phase is Phase.DISCARD) == isinstance(move, Discard):
                yield describe_move(table.view(), move, partial(card_label, signs=signs), table.hand_order)
        game = after


def without_joker_numbers(line):
    names = json.dumps(line_to_json(line)).replace("X1", "X").replace("X2", "X")
    return [{key: value for key, value in keys.items() if key not in ("drawn", "dealt")} for keys in json.loads(names)]


@settings(max_examples=25)
@given(reachable_games(max_rounds=3, shuffles=all_shuffles), choosers)
def test_our_own_wordings_are_read_back(game, chooser):
    line = tuple(round_ for round_ in random_line(game, chooser, 25)[0] if round_.action)
    stories = list(map(sentences_of, narrate(game, line)))
    texts = ["\n".join(as_the_commands_word_it(game, line, signs)) for signs in (False, True)]
    for text in (*texts, "\n".join(map(" ".join, stories)), "\n".join(map("\n".join, stories))):
        read = record_from_text(f"{record_to_text(GameRecord(game))}line:\n{text}").line
        assert without_joker_numbers(read) == without_joker_numbers(line)


def test_a_joker_is_the_one_that_keeps_the_whole_line_legal():
    """With both in the hand, only a later reshuffle shows which was meant."""
    wins = map(json.loads, (DATA / "catalogue" / "easy.jsonl").read_text().splitlines()[:30])
    for win in wins:
        typed = json.loads(json.dumps(win).replace("X1", "joker").replace("X2", "joker"))
        assert record_from_dict({"seed": win["seed"], "line": typed["line"]}).current().outcome == "won"


def test_a_seed_says_which_joker_is_drawn():
    text = "seed: 0\nline:\ndrawn X 4H 4D 3D; capture 8D with 4D X"
    assert record_from_text(text).line[0].action.cards == ("4D", "X2")


@pytest.mark.parametrize(
    ("rounds", "message"),
    [
        ("retreat 8D with 4C\n\n# why\ncapture 7H with 3H", "line 6: round 2: 3H is worth 3, and 7H needs 7"),
        ("retreat 8D with 4C; dealt 9C", "line 3: round 1: the game has TC dealt here"),
        ("capture 8D with 4D 4D\ndiscard", "line 3: round 1: a card is named twice in 4D 4D"),
        ("retreat 8D with 4C\ndiscard 4D\n3H takes 7H", "line 4: round 2: 3H is worth 3"),
        ("discard\ndiscard", "line 3: round 1: it has no action"),
    ],
)
def test_an_illegal_round_is_located(rounds, message):
    text = f"seed: 1\nline:\n{rounds}"
    with pytest.raises(IllegalMoveError, match=message):
        record_from_text(text)
    assert record_from_text(text, check_line=False).line


def test_an_illegal_round_is_located_in_json():
    rounds = ",\n".join(map(json.dumps, line_to_json((*LINE[:2], LINE[0]))))
    with pytest.raises(IllegalMoveError, match="line 5: round 3: "):
        record_from_text(f'{{"seed": 1,\n"line": [\n{rounds}]}}')


def test_no_round_follows_the_end():
    with pytest.raises(IllegalMoveError, match="round 2: the game is already won"):
        record_from_text("row: 5C\nhand: 2C 3C 4C 2D\nenemy:\nline: retreat 5C with 2C | discard 3C")


@pytest.mark.parametrize(
    ("rounds", "message"),
    [
        ("retreat 8D with 4C\ncaptur 7H with 3H", "round 2: 'captur 7H with 3H' is no step: did you mean 'capture'"),
        ("discard 4D; captur 7H with 3H", "round 1: 'captur' is not a card"),
        ("retreat 8D 4C", "needs a target and the cards played"),
        ("retreat 8D 7H with 4C", "the target is one card, not 2"),
        ("dealt TC", "has no action before it"),
        ("discard X X X", "more than two jokers"),
        ([{"action": "retreat", "target": "8D", "card": ["4C"]}], "unknown key 'card': did you mean 'cards'"),
        ([{"target": "8D", "cards": ["4C"]}], "the action is missing"),
        ([{"discard": [[]], "action": "retreat", "target": "8D", "cards": ["4C"]}], "a list is not a card"),
        ([{"discard": [], "Discard": []}], "repeated"),
        ([7], "7 is not a round"),
        (7, "7 is not a line"),
        ([{}] * 1001, "at most 1,000 rounds"),
    ],
)
def test_a_malformed_round_is_refused(rounds, message):
    with pytest.raises(InputError, match=message):
        record_from_dict({"seed": 1, "line": rounds}, check_line=False)


def test_a_result_keeps_only_its_played_rounds():
    result = {"format": 1, "seed": 1, "verdict": "winnable", "played": 1, "rounds": 4, "line": line_to_json(LINE)}
    record = record_from_dict(result | {"optimal": True, "added_later": {}})
    assert (record.line, record.played_line) == (LINE, LINE[:1])
    assert record.claims == Claims(Verdict.WINNABLE, rounds=4, optimal=True)
    assert record_from_dict({"seed": 1, "verdict": "winnable", "line": result["line"]}).played_line == ()
    assert record_from_dict({"seed": 1, "line": result["line"]}).played_line == LINE


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"format": 2}, "newer release"),
        ({"format": 1, "rule": "guide"}, "did you mean 'rules'"),
        ({"played": 2}, "played is 2, but the line has 0 rounds"),
        ({"rounds": True}, "true is not a count"),
    ],
)
def test_a_doubtful_result_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        record_from_dict({"seed": 1} | keys)
