"""What JavaScript's hints and reviews add to the chances, against Python's."""

import json

import pytest

import cardcapture
from cardcapture.formats import describe_move, game_to_json, line_to_json, move_to_json
from cardcapture.game import game_at
from known import CASES, cases

NODES = 30_000
TWO_JOKERS = {"row": "9D 8D 6D KS", "hand": "4D 2S X1 X2", "lost": "", "enemy_count": 36}
TURNED_OVER = json.loads((CASES / "faults" / "turn-over-exact.json").read_text(encoding="utf-8"))


def assert_alike(js_solver, call, questions):
    """Each question is a game, and the options besides the node limit."""
    theirs = js_solver("asked", [[call, game, options | {"nodeLimit": NODES}] for game, options in questions])
    for (game, options), answer in zip(questions, theirs, strict=True):
        ours = getattr(cardcapture, call)(game, node_limit=NODES, **options).to_json()
        assert answer == json.loads(json.dumps(ours))


def game_by_the_rules(seed):
    game, views = cardcapture.deal(seed, rules="mars,jokers=0"), []
    while not game.outcome:
        views.append(game.view())
        game = game.play(cardcapture.rule_of_thumb(game.view()))
    return game, views


def test_why_not_a_move_in_each_of_its_forms(js_solver):
    questions = [(TWO_JOKERS, {"move": move}) for move in ("retreat KS with 2S", "capture 8D with 4D X")]
    for place, view in enumerate(game_by_the_rules(15)[1][:30]):
        move = view.moves()[place * 7 % len(view.moves())]
        form = (str(move), describe_move(view, move), move_to_json(move))[place % 3]
        questions.append((game_to_json(game_at(view)), {"move": form}))
    assert_alike(js_solver, "hint", questions)


@pytest.mark.parametrize("move", ["discard 4D", "4D takes 8D", "sacrifice 9D with 2C 3C", "pass", {"cards": []}])
def test_a_move_that_cannot_be_made_is_refused(js_solver, move):
    [answer] = js_solver("asked", [["hint", TWO_JOKERS, {"move": move}]])
    assert list(answer) == ["refused"]


def test_endgames_that_the_nodes_cannot_solve(js_solver):
    assert_alike(js_solver, "hint", [(case["game"], {}) for case in cases("thin-endgames")[:6]])


def test_a_pile_that_is_turned_over(js_solver):
    assert_alike(js_solver, "hint", [(TURNED_OVER, {}), (TURNED_OVER | {"reshuffles": 1}, {})])
    [answer] = js_solver("asked", [["check", TURNED_OVER, {"samples": 5}]])
    assert (answer["verdict"], "exact" in answer) == ("chance", False)


def test_thin_suits_and_quiet_rounds_of_a_review(js_solver):
    start, line = game_by_the_rules(15)[0].history()
    assert_alike(js_solver, "review", [(game_to_json(start) | {"line": line_to_json(line)}, {})])
