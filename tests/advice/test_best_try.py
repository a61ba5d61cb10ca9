"""The best try at a lost game, held to brute force by the plain rules."""

from functools import cache

import pytest

import cardcapture
from cardcapture.api.advice.best_try import best_try
from cardcapture.api.advice.causes import evident_cause, lost_suits
from cardcapture.api.inputs import as_record
from cardcapture.errors import ContradictionError
from cardcapture.game import Action, replay
from commands import cli
from known import CASES, cases

LOST_DEAL = {"seed": 4, "rules": "guide,jokers=0"}
THROWN_AWAY = [
    "retreat 9H with 2D",
    "discard 3D; retreat 6H with 2S",
    "discard 3H; retreat 8S with 4C",
    "discard 4H; retreat 7C with 2H",
    "sacrifice KS with 3C 3S",
]
HIDDEN_TO_DRAW = next(c["game"] for c in cases("hidden") if c["exact"] == 0)


@cache
def most_rounds(game):
    """The most actions in a row that give up no suit."""
    tables = [(isinstance(move, Action), game.play(move)) for move in game.moves()]
    return max((acts + most_rounds(table) for acts, table in tables if not lost_suits(table.view())), default=0)


def test_it_is_as_long_as_brute_force_finds():
    lengths = set()
    for case in cases("positions"):
        game = cardcapture.deal(case["game"])
        if case["verdict"] == "unwinnable" and case.get("nodes", 0) < 60 and not evident_cause(game.view()):
            tried = best_try(as_record(game))
            assert len(tried.line) == most_rounds(game) + 1
            assert tried.cause.cards
            lengths.add(len(tried.line))
    assert len(lengths) >= 3


@pytest.mark.parametrize(
    "game",
    [
        LOST_DEAL,
        LOST_DEAL | {"line": "discard nothing"},
        {"seed": 4, "rules": "guide,jokers=0,retreat=no", "shuffle": "turn-over"},
        CASES / "faults" / "doomed-suit.txt",
        HIDDEN_TO_DRAW,
    ],
    ids=["deal", "begun", "ordered", "hidden, to act", "hidden, to draw"],
)
def test_its_line_leads_to_its_cause(game):
    result = cardcapture.check(game, line=True, jobs=1)
    keys, tried = result.to_json(), result.to_json()["best_try"]
    assert (keys["verdict"], keys["cause"]["kind"]) == ("unwinnable", "search")
    ending = cardcapture.check(result.record.keys() | {"line": tried["line"]}, jobs=1).to_json()["cause"]
    assert (ending, bool(ending["cards"])) == (tried["cause"], True)
    assert not lost_suits(replay(result.game, result.best_try.line[:-1]).view())
    assert cardcapture.deal(keys) == cardcapture.deal({key: keys[key] for key in keys if key != "best_try"})


def test_only_check_with_a_line_of_one_game_has_it():
    def run(*arguments):
        return cli("check", *arguments, "--rules", LOST_DEAL["rules"])

    assert run(4, "--line", "--json").object["best_try"]["cause"]["kind"] == "suit"
    assert "best_try" not in run(4, "--json").out + run(4, 23, "--line", "--json").out
    assert "--line" in run(4).prose
    assert "can never be captured" in run(4, "--line").prose


def test_a_win_met_on_the_way_is_loud():
    with pytest.raises(ContradictionError):
        best_try(as_record(1))


@pytest.mark.parametrize("line", [[], "discard nothing"])
def test_an_unwinnable_deal_is_not_called_hard(line):
    game = LOST_DEAL | {"line": line}
    assert cardcapture.check(game, grade=True, jobs=1).to_json()["difficulty"]["grade"] == "unwinnable"
    assert (
        "hard"
        not in cli("check", "-", "--grade", stdin=game).out
        + cli("check", 4, 23, "--grade", "--rules", game["rules"]).out
    )


def test_a_deal_that_was_thrown_away_keeps_its_grade():
    game = {"seed": 6, "rules": "mars,jokers=0", "line": THROWN_AWAY}
    result = cardcapture.check(game, grade=True, jobs=1)
    assert (result.verdict, result.difficulty) == (
        "unwinnable",
        cardcapture.check(6, rules=game["rules"], grade=True).difficulty,
    )
