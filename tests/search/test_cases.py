"""The search against values from an independent solver."""

import pytest

from cardcapture.formats import record_from_dict
from cardcapture.game import Outcome, counts_of, replay
from cardcapture.result_types.verdicts import Bound
from cardcapture.runtime.limits import Limits
from cardcapture.search import find_optimal, find_win, find_within
from known import cases

OPTIMAL = cases("optimal")


def game_of(case):
    return record_from_dict(case["game"]).start


def assert_agrees(case):
    game = game_of(case)
    found = find_optimal(game, Limits())
    assert found.verdict == find_win(game, Limits()).verdict == case["verdict"]
    if case["verdict"] == "winnable":
        assert replay(game, found.line).outcome is Outcome.WON
        assert (len(found.line), counts_of(found.line).retreats) == (case["rounds"], case["retreats"])
        assert found.optimal
        assert found.lower_bound == Bound(case["rounds"], case["retreats"])


@pytest.mark.parametrize("case", OPTIMAL + cases("positions"))
def test_verdict_and_optimum(case):
    assert_agrees(case)


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=[pytest.mark.slow] * (case["nodes"] > 500_000)) for case in cases("packs")]
)
def test_other_packs_and_retreat_rules(case):
    if "rounds" in case or case["verdict"] == "unwinnable":
        assert_agrees(case)
    else:
        assert replay(game_of(case), find_win(game_of(case), Limits()).line).outcome is Outcome.WON


@pytest.mark.parametrize("case", cases("shuffles"))
def test_other_shuffles(case):
    if "rounds" in case or case["verdict"] == "unwinnable":
        assert_agrees(case)
    else:
        assert replay(game_of(case), find_win(game_of(case), Limits()).line).outcome is Outcome.WON


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("case", cases("unwinnable"))
def test_unwinnable_decks(case, threads):
    found = find_win(game_of(case), Limits(threads=threads))
    assert (found.verdict, found.line) == ("unwinnable", None)


def test_threads_prove_the_same_optimum():
    for case in (
        sorted(OPTIMAL, key=lambda case: case["nodes"])[-40::4]
        + [case for case in cases("shuffles") if "rounds" in case][::4]
    ):
        found = find_optimal(game_of(case), Limits(threads=3))
        assert found.optimal
        assert found.lower_bound == Bound(case["rounds"], case["retreats"])


def test_perfect_deals_are_those_whose_optimum_spends_nothing():
    for case in OPTIMAL:
        found = find_within(game_of(case), Limits())
        if (case["rounds"], case["retreats"]) == (40, 0):
            assert found.optimal
            assert counts_of(found.line) == (40, 0, 0)
        else:
            assert (found.verdict, found.lower_bound) == ("unknown", Bound(40, 1))
