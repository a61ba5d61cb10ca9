"""`check` on hidden games."""

import gc
import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

import cardcapture
from cardcapture.api.text.odds import odds_lines, odds_summary
from cardcapture.api.text.style import Style
from cardcapture.errors import ContradictionError
from cardcapture.game import Shuffle, game_at, new_game
from cardcapture.no_peek import assess, assessment, rank_choices
from cardcapture.no_peek.assessment import FIRST_SAMPLE_SEED, determinised
from cardcapture.result_types.odds import Foresight, NoPeek, Odds, wilson
from cardcapture.result_types.verdicts import Finding, Verdict
from cardcapture.runtime.limits import Limits
from known import cases

LIMITS = Limits(nodes=10**7)

OTHER_FACES = "JC QC KC AC JD QD KD AD JS QS KS AS"
# The queen falls only if the king is among the four cards drawn.
ONE_DRAW = {"row": "QH", "enemy": "", "discard": "JH AH", "lost": "rest"}
# Lost and won for certain, though it takes a search to see it.
SURE = {exact: next(case["game"] for case in cases("hidden") if case["exact"] == exact) for exact in (0, 1)}


def test_wilson_intervals():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == (0, pytest.approx(0.1611, abs=5e-5))
    assert wilson(20, 20) == (pytest.approx(0.8389, abs=5e-5), 1)
    assert wilson(0, 0) == (0, 1)


def test_unknown_samples_widen_the_interval():
    foresight = Foresight(won=5, lost=2, unknown=3)
    assert (foresight.low, foresight.high) == (wilson(5, 10)[0], wilson(8, 10)[1])


@pytest.mark.parametrize("case", cases("hidden"))
def test_the_three_numbers_fit_together(case):
    odds = assess(cardcapture.deal(case["game"]), LIMITS, samples=40)
    assert odds.exact == pytest.approx(case["exact"], abs=1e-9)
    assert odds.verdict is {0: Verdict.UNWINNABLE, 1: Verdict.WINNABLE}.get(case["exact"], Verdict.CHANCE)
    assert odds.foresight.samples == odds.no_peek.played == 40
    assert odds.no_peek.won <= odds.foresight.won
    assert odds.foresight.won == 0 or odds.exact > 0


def test_the_sampled_chances_surround_the_exact_one():
    odds = assess(cardcapture.deal(ONE_DRAW | {"draw": f"KH {OTHER_FACES}"}), LIMITS, samples=400)
    assert odds.exact == pytest.approx(4 / 13)
    assert odds.no_peek.low < odds.exact < odds.no_peek.high
    assert odds.foresight.won == odds.no_peek.won


@pytest.mark.parametrize(("order", "won"), [(f"KH {OTHER_FACES}", 30), (f"{OTHER_FACES} KH", 0)])
def test_samples_keep_a_given_order_and_exact_does_not(order, won):
    odds = assess(cardcapture.deal(ONE_DRAW | {"draw_order": order}), LIMITS, samples=30)
    assert (odds.foresight.won, odds.no_peek.won) == (won, won)
    assert odds.exact == pytest.approx(4 / 13)


def test_samples_are_uniform_and_leave_buried_cards_in_place():
    game = cardcapture.deal({"row": "5C 6C 7C 8C", "enemy": "5D 6D 7D", "buried": "9H 5H", "draw": "", "lost": "rest"})
    samples = [determinised(game, FIRST_SAMPLE_SEED + index) for index in range(1200)]
    orders = Counter(sample.enemy_order for sample in samples)
    assert all(160 < orders[order] < 240 for order in permutations(game.view().enemy))
    assert {sample.view().buried for sample in samples} == {("9H", "5H")}


def test_the_same_input_gives_the_same_odds():
    game = game_at(new_game(42).view())
    odds = assess(game, Limits(nodes=10**6), samples=30)
    assert odds == assess(game, Limits(nodes=10**6), samples=30)
    assert (odds.exact, odds.verdict, odds.foresight.won) == (None, Verdict.CHANCE, 30)


def test_samples_that_the_time_does_not_reach_are_unknown():
    odds = assess(game_at(new_game(42).view()), Limits(seconds=1e-9), samples=10**9)
    assert (odds.foresight.unknown, odds.no_peek.played, odds.exact) == (10**9, 0, None)


def test_a_table_that_the_suit_bound_decides_costs_no_node():
    result = cardcapture.check(Path(__file__).parents[1] / "cases" / "faults" / "doomed-suit.txt")
    assert result.odds == Odds(Foresight(0, 400, 0), NoPeek(0, 400), exact=0, nodes=0)


@pytest.mark.parametrize("glance", [0, 10**6], ids=["proved after sampling", "proved before"])
@pytest.mark.parametrize("exact", [0, 1])
def test_a_sure_chance_decides_the_samples_that_a_limit_left_open(exact, glance, monkeypatch):
    monkeypatch.setattr(assessment, "GLANCE_NODES", glance)
    monkeypatch.setattr("cardcapture.search.find_win", lambda *_: Finding(Verdict.UNKNOWN))
    monkeypatch.setattr(assessment, "play_out", lambda _: {"won": False})
    odds = assess(cardcapture.deal(SURE[exact]), LIMITS, samples=10)
    assert (odds.exact, odds.foresight) == (exact, Foresight(10 * exact, 10 - 10 * exact, 0))


def test_undecided_samples_are_always_named():
    odds = Odds(Foresight(5, 2, 3), NoPeek(4, 10))
    assert "3 undecided" in odds_summary(odds)
    assert "5 won, 2 lost, 3 undecided" in odds_lines(odds, Style())[0]


def test_a_fair_win_of_an_unwinnable_sample_is_a_fault(monkeypatch):
    monkeypatch.setattr("cardcapture.search.find_win", lambda *_: Finding(Verdict.UNWINNABLE))
    with pytest.raises(ContradictionError, match="no-peek player won sample 1"):
        assess(game_at(new_game(42).view()), LIMITS, samples=3)


@pytest.mark.parametrize(("exact", "verdict"), [(0, Verdict.WINNABLE), (1, Verdict.UNWINNABLE)])
def test_a_sample_that_belies_a_sure_chance_is_a_fault(exact, verdict, monkeypatch):
    monkeypatch.setattr(assessment, "GLANCE_NODES", 0)
    monkeypatch.setattr("cardcapture.search.find_win", lambda *_: Finding(verdict))
    monkeypatch.setattr(assessment, "play_out", lambda _: {"won": False})
    with pytest.raises(ContradictionError, match=f"the exact chance is {exact}"):
        assess(cardcapture.deal(SURE[exact]), LIMITS, samples=3)


@pytest.mark.parametrize("shuffle", ["turn-over", "mulberry32"])
def test_samples_keep_the_shuffle_and_every_order_given(shuffle):
    game = new_game(42, shuffle=Shuffle(shuffle))
    for _ in range(7):
        game = game.play(game.moves()[0])
    view = replace(game.view(), hand=game.hand_order, discard=game.discard_order)
    hidden = game_at(view, draw_order=game.draw_order, shuffle=game.shuffle)
    samples = [determinised(hidden, FIRST_SAMPLE_SEED + index) for index in range(5)]
    kept = {(each.shuffle, each.hand_order, each.discard_order, each.draw_order) for each in samples}
    assert kept == {(game.shuffle, game.hand_order, game.discard_order, game.draw_order)}
    assert len({each.enemy_order for each in samples}) == 5
    assert assess(hidden, Limits(nodes=10**6), samples=5).foresight == Foresight(5, 0, 0)


def test_no_search_keeps_memory_or_waits_for_the_collector():
    game, limits = game_at(new_game(42).view()), Limits(nodes=2 * 10**6)
    assess(game, limits, samples=1)
    gc.disable()
    tracemalloc.start()
    try:
        assess(game, limits, samples=1)
        rank_choices(game.view(), limits)
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert kept < 2**18 < 2**22 < peak
