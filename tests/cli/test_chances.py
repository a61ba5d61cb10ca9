"""`check` on hidden games, and the filters of `generate` that need the no-peek player or the panel."""

import pytest

import cardcapture
from commands import cli
from known import cases


def test_a_hidden_game_has_odds_and_no_line():
    run = cli("check", 42, "--hidden", "--samples", 20, "--line", "--json")
    result = run.object
    assert (run.status, result["seed"], result["verdict"]) == (0, 42, "chance")
    assert sum(result["foresight"][key] for key in ("won", "lost", "unknown")) == result["no_peek"]["played"] == 20
    assert "line" not in result
    assert cardcapture.check(cardcapture.deal(42).view(), samples=20).odds.to_json().items() <= result.items()


def test_hidden_text_gives_no_order_away_and_labels_the_bound():
    run = cli("check", 42, "--hidden", "--samples", 5)
    assert (run.out.count("order unknown"), run.out.count("35 unseen cards")) == (1, 1)
    assert "upper bound on real play" in run.prose
    assert "of 5 won with foresight" in cli("check", "1..2", "--hidden", "--samples", 5, "--jobs", 1).out


@pytest.mark.parametrize(("exact", "verdict", "status"), [(0, "unwinnable", 1), (1, "winnable", 0)])
def test_a_certain_chance_is_a_verdict(exact, verdict, status):
    game = next(case["game"] for case in cases("hidden") if case["exact"] == exact)
    run = cli("check", "-", "--samples", 5, "--json", stdin=game)
    assert (run.status, run.object["verdict"], run.object["exact"]) == (status, verdict, exact)
    assert cli("deal", "-", stdin=run.out) == cli("deal", "-", stdin=game)


def test_fair_seeds_carry_the_no_peek_players_own_line():
    from cardcapture.no_peek import play_fair

    for result in cardcapture.generate(3, fair=True, rules="guide", jobs=1):
        assert result.to_json()["fair"] is True
        assert result.line == play_fair(result.game)


def test_the_grades_share_out_the_seeds():
    seeds = []
    for grade in ("easy", "medium", "hard"):
        found = cli("generate", "--count", 4, "--difficulty", grade, "--json", "--jobs", 1).objects
        assert {result["difficulty"]["grade"] for result in found} == {grade}
        assert all(map(cardcapture.verify, found))
        seeds += [result["seed"] for result in found]
    assert sorted(seeds)[:4] == [0, 1, 2, 3]
    assert len(set(seeds)) == 12


def test_a_perfect_line_is_not_passed_off_as_fair():
    from cardcapture.no_peek import play_fair

    (result,) = cardcapture.generate(1, fair=True, perfect=True, jobs=1)
    assert (result.rounds, result.retreats) == (40, 0)
    assert bool(result.fair) == (result.line == play_fair(result.game))
