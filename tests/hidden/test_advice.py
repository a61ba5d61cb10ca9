"""`hint` and `review`, in the library and at the command line."""

import random

import pytest

import cardcapture
from cardcapture.formats import game_to_json, line_to_json
from cardcapture.game import Discard, Outcome, Phase, game_at, new_game, replay
from cardcapture.hidden import play_fair
from commands import assert_refused, cli
from known import CASES, cases
from strategies import random_line

FEW_NODES = ("--node-limit", 20_000)
OTHER_FACES = "JC QC KC AC JD QD KD AD JS QS KS AS"
# Keeping the king wins for certain. Discarding it draws four faces that can do nothing.
BLUNDER = {
    "row": "QH",
    "hand": "KH",
    "draw": OTHER_FACES,
    "discard": "JH AH",
    "enemy": "",
    "lost": "rest",
    "line": [{"discard": ["KH"], "drawn": ["JC", "QC", "KC", "AC"]}],
}


def careless_game(seed, rounds=60):
    line, end = random_line(new_game(seed), random.Random(seed), rounds, recorded=True)
    return {"seed": seed, "line": line_to_json(line)}, line, end


def test_every_move_is_ranked_in_both_phases():
    _, _, game = careless_game(3, rounds=4)
    for view in (game.view(), game.play(Discard()).view()):
        hint = cardcapture.hint(view, node_limit=1000)
        chances = [choice.chance for choice in hint.choices]
        assert sorted(map(str, view.moves())) == sorted(str(choice.move) for choice in hint.choices)
        assert chances == sorted(chances, reverse=True)
        assert (hint.phase, hint.exact, hint.best) == (view.phase, False, hint.choices[0].move)


def test_an_empty_hand_is_passed_over_only_where_a_seed_fixes_the_draw():
    assert cardcapture.hint(42, node_limit=1).view == new_game(42).play(Discard()).view()
    hidden = cardcapture.hint(new_game(42).view(), node_limit=1)
    assert (hidden.phase, hidden.best) == (Phase.DISCARD, Discard())


def test_the_command_gives_the_json_of_the_library():
    table = CASES / "typed" / "table-clean.txt"
    result = cli("hint", table, "--json", "--no-cache", "--jobs", 1, *FEW_NODES)
    assert (result.status, result.object) == (0, cardcapture.hint(table, node_limit=FEW_NODES[1]).to_json())
    assert result.object["choices"][0].keys() == {"action", "target", "cards", "chance", "exact"}


def test_the_text_labels_each_chance_and_shows_no_hidden_order():
    estimated, exact = cli("hint", 42, *FEW_NODES).out, cli("hint", "-", stdin=cases("hidden")[10]["game"]).out
    assert "estimated" in estimated
    assert "top first" not in estimated
    assert len(set(filter(None, estimated.splitlines()))) == len(list(filter(None, estimated.splitlines())))
    assert "47.6%  exact" in exact


def test_a_finished_game_has_no_choices():
    game, _, end = careless_game(3)
    assert end.outcome is Outcome.LOST
    assert cli("hint", "-", "--json", stdin=game).object["choices"] == []
    assert "The game is lost" in cli("hint", "-", stdin=game).out


def test_a_blunder_at_a_real_table():
    review = cardcapture.review(BLUNDER)
    (mistake,) = review.mistakes
    assert (mistake.played, mistake.chance, mistake.best, mistake.best_chance) == (Discard("KH"), 0, Discard(), 1)
    assert (mistake.round, mistake.exact, review.outcome, review.last_winnable_round) == (1, True, Outcome.LOST, None)
    text = cli("review", "-", stdin=BLUNDER)
    assert text.status == 0
    assert "Round 1 cost 100.0 points" in text.prose
    assert "better 100% discard nothing" in text.prose


@pytest.mark.parametrize("seed", [3, 4])
def test_the_last_winnable_round_agrees_with_check(seed):
    game, line, _ = careless_game(seed)
    review = cardcapture.review(game, node_limit=10**6)
    last = review.last_winnable_round
    before, after = (cardcapture.check(replay(new_game(seed), line[:rounds]), jobs=1) for rounds in (last - 1, last))
    assert (before.verdict, after.verdict, review.last_winnable_proved) == ("winnable", "unwinnable", True)
    assert all(choice.cost >= 0 for choice in review.choices)
    assert [choice.played for choice in review.choices if choice.phase is Phase.CAPTURE] == [
        round_.action for round_ in line if round_.action
    ]


def test_a_limit_proves_no_last_round():
    review = cardcapture.review(careless_game(3, rounds=3)[0], time_limit=1e-9)
    assert (review.last_winnable_round, review.last_winnable_proved) == (None, False)


def test_the_seed_changes_no_chance():
    game, line, _ = careless_game(3, rounds=5)
    at_a_table = game_to_json(game_at(new_game(3).view())) | {"line": line_to_json(line)}
    seeded, hidden = (cardcapture.review(each, node_limit=10_000) for each in (game, at_a_table))
    assert seeded.choices == hidden.choices
    assert (seeded.last_winnable_round, hidden.last_winnable_round) == (6, None)


def test_a_result_is_reviewed_whole():
    line = play_fair(new_game(42))
    result = {"format": 1, "seed": 42, "verdict": "winnable", "played": 0, "line": line_to_json(line)}
    review = cli("review", "-", "--json", *FEW_NODES, stdin=result).object
    assert (review["outcome"], review["last_winnable_round"]) == ("won", len(line))
    assert (review["choices"][-1]["round"], review["choices"][-1]["chance"]) == (len(line), 1)


def test_bad_input():
    assert_refused(cli("review", 42), "nothing to review")
    assert_refused(cli("review", "-", stdin=BLUNDER | {"line": [{"discard": ["KH"]}]}), "round 1", "drawn")
    wrong = {"format": 1, "seed": 42, "played": 0, "line": [{"discard": ["AS"]}]}
    assert_refused(cli("review", "-", stdin=wrong), "round 1")
    assert_refused(cli("hint", 42, "--time-limit", 0), "time limit")
