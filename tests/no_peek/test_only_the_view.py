"""Odds depend on all that the player has seen, and on nothing else."""

from dataclasses import replace

import pytest

import cardcapture
from cardcapture.game import KEYS, MARS, Card, Phase, View
from cardcapture.no_peek.ranking import rank_in_turn
from cardcapture.runtime.limits import Limits

LIMITS = {"node_limit": 20_000}


@pytest.mark.parametrize("shuffle", ["keys", "turn-over"])
def test_two_seeds_with_the_same_view_get_the_same_odds(shuffle):
    """Without jokers many games are lost, so a look at the orders would show in the odds."""
    first, second = (cardcapture.deal(seed, rules="mars,jokers=0", shuffle=shuffle) for seed in (3175, 3621))
    assert first.view() == second.view()
    odds = [cardcapture.check(game, hidden=True, samples=15, **LIMITS).odds for game in (first, second, first.view())]
    assert odds[0] == odds[1] == odds[2]


def test_other_unseen_orders_get_the_same_hint():
    game = cardcapture.deal(4, rules="guide,jokers=0")
    other = replace(game, seed=5, enemy_order=game.enemy_order[::-1], draw_order=game.draw_order[::-1])
    assert cardcapture.hint(game, **LIMITS).choices == cardcapture.hint(other, **LIMITS).choices


def cards(text):
    return tuple(map(Card, text.split()))


@pytest.mark.parametrize(
    ("row", "buried", "hand", "draw", "chances"),
    [("KC TC 9C TD", "7C QC", "2C 5D", "5C", [1, 0]), ("7C QD TC AC", "7D JD", "9C 5D", "2D 3D", [1, 0.6])],
)
def test_remembered_endgames_are_told_apart_by_the_order_of_their_buried_cards(row, buried, hand, draw, chances):
    """No whole pack has so few cards left, but the rules do not mind. Views ranked in turn share one memo."""
    piles = {"row": cards(row), "hand": cards(hand), "draw": cards(draw)}
    table = replace(View(MARS, Phase.DISCARD, *[()] * 7), **piles)
    views = [replace(table, buried=order) for order in (cards(buried), cards(buried)[::-1])]
    best = [ranking.choices()[0] for ranking in rank_in_turn(views, Limits(nodes=10**6), KEYS)]
    assert [(choice.chance, choice.exact) for choice in best] == [(pytest.approx(each), True) for each in chances]
