"""`check` on hidden games."""

from collections import Counter
from itertools import permutations

import pytest

import cardcapture
from cardcapture.findings import Limits, Verdict
from cardcapture.game import game_at, new_game
from cardcapture.hidden import assess
from cardcapture.hidden.assessment import FIRST_SAMPLE_SEED, determinised
from cardcapture.odds import Foresight, wilson
from known import cases

LIMITS = Limits(nodes=10**7)

OTHER_FACES = "JC QC KC AC JD QD KD AD JS QS KS AS"
# The queen falls only if the king is among the four cards drawn.
ONE_DRAW = {"row": "QH", "enemy": "", "discard": "JH AH", "lost": "rest"}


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
