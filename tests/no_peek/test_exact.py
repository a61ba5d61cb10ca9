"""Exact chances, against the recorded values and against expectimax on the plain rules."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest
from hypothesis import given, settings

import cardcapture
from cardcapture.game import HAND_SIZE, PACK, Discard, Game, Outcome, Phase, Rules, Shuffle, View, in_order
from cardcapture.game.rules import OPTIONS
from cardcapture.no_peek import rank_choices
from cardcapture.no_peek.budget import Budget
from cardcapture.no_peek.kernels.solving import ADVICE
from cardcapture.no_peek.ranking import Endgames, Ranking
from cardcapture.runtime.limits import MIN_MEMORY, Limits
from known import CASES, cases
from strategies import endgames

AMPLE = Limits(nodes=10**8)
SHUFFLES = ("keys", "turn-over")


def outcomes(view, move):
    """Every way that the cards can turn up after a move; all are equally likely."""
    if not isinstance(move, Discard):
        return [(card,) for card in view.enemy] or [None]
    wanted = HAND_SIZE - len(view.hand) + len(move.cards)
    if wanted <= len(view.draw):
        return list(combinations(view.draw, wanted))
    pile = view.discard + move.cards
    return [view.draw + cards for cards in combinations(pile, min(wanted - len(view.draw), len(pile)))]


def plain_chance_after(view, move):
    views = [Game(view).play(move, cards).view() for cards in outcomes(view, move)]
    return Fraction(sum(plain_chance(replace(after, reshuffles=0)) for after in views), len(views))


@cache
def plain_chance(view):
    best = int(view.outcome is Outcome.WON)
    for move in view.moves():
        if best < 1:
            best = max(best, plain_chance_after(view, move))
    return best


def assert_agrees_with_plain_rules(view):
    for choice in rank_choices(view, AMPLE):
        expected = plain_chance_after(view, choice.move)
        assert choice.exact
        assert choice.chance == pytest.approx(float(expected), abs=1e-12)
        assert (choice.chance == 0, choice.chance == 1) == (expected == 0, expected == 1)


def small_table(rules, **piles):
    """No whole pack has so few cards left, but the rules do not mind, and the plain expectimax is then quick."""
    view = View(Rules.parse(rules), Phase.DISCARD, *[()] * 7)
    cards = {name: tuple(map(cardcapture.Card, text.split())) for name, text in piles.items()}
    return replace(view, **cards)


@pytest.mark.parametrize("case", cases("hidden"))
def test_recorded_endgames(case):
    hint = cardcapture.hint(case["game"])
    assert hint.exact
    assert hint.choices[0].chance == pytest.approx(case["exact"], abs=1e-9)
    assert (hint.choices[0].chance in (0, 1)) == (case["exact"] in (0, 1))


@pytest.mark.parametrize("rules", ["mars", "rulebook", "guide"])
@pytest.mark.parametrize(
    "piles",
    [
        {"row": "QH 9H", "hand": "X1", "draw": "3H 6H JC", "discard": "KS 2D"},
        {"row": "7C JD", "hand": "8C", "draw": "4D QS X2 KS", "discard": "5D"},
        {"row": "QC KC JD JS", "enemy": "QD KS", "hand": "AC", "draw": "2C", "discard": "AS KD"},
        {"row": "JC QC 6D KD", "buried": "JS 5S", "hand": "AC", "draw": "AD 2H", "discard": "QS 3H"},
    ],
)
def test_every_move_of_small_tables(rules, piles):
    assert_agrees_with_plain_rules(small_table(rules, **piles))


def random_small_table(rules, chooser):
    """Two suits hold most of its cards, so that captures, overpaying and cards that are alike all come up."""
    cards = [card for card in PACK[:26] if chooser.random() < 0.9] + chooser.sample(PACK[26:52], 4)
    enemies = chooser.sample([card for card in cards if card.value > 4], chooser.choice((2, 2, 3)))
    jokers = rules.pack[52:]
    own = [*chooser.sample([card for card in cards if card not in enemies], 5 - len(jokers)), *jokers]
    chooser.shuffle(own)
    held, cut = chooser.randint(0, 3), chooser.randint(3, 5)
    piles = {"hand": own[:held], "draw": own[held:cut], "discard": own[cut:]}
    piles = {name: " ".join(in_order(pile)) for name, pile in piles.items()}
    return small_table(str(rules), row=" ".join(enemies), **piles)


@pytest.mark.parametrize("tables", [1, pytest.param(12, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "options", list(product(OPTIONS["joker"], OPTIONS["jokers"], OPTIONS["retreat"])), ids="-".join
)
def test_every_move_under_every_rule_of_play(options, tables):
    rules = Rules("no-faces", "no", *options)
    chooser = random.Random(str(rules))
    for _ in range(tables):
        assert_agrees_with_plain_rules(random_small_table(rules, chooser))


def test_holding_a_card_can_forbid_a_retreat():
    piles = {"row": "QC AC 5D", "draw": "9C TD QD AS", "discard": "4C"}
    free, strict = (small_table(f"mars,retreat={retreat}", **piles) for retreat in ("yes", "last-resort"))
    assert_agrees_with_plain_rules(strict)
    assert [rank_choices(view, AMPLE)[0].chance for view in (free, strict)] == pytest.approx([0.8, 0.74])


def test_the_suit_bound_decides_every_move_without_a_node():
    view = small_table("mars", row="KD 5C 6C 7C", enemy="8C 9C", hand="2D 3C", draw="4C 2H 3H 4H 2S 3S")
    assert {(choice.chance, choice.exact) for choice in rank_choices(view, Limits(nodes=1))} == {(0, True)}


@pytest.mark.slow
@given(endgames(max_enemies=3, max_own=20))
def test_every_move_of_random_small_tables(game):
    view = game.view()
    assert_agrees_with_plain_rules(replace(view, draw=view.draw[::8][:2], discard=view.discard[::8][:2]))


@settings(max_examples=12)
@given(endgames(max_enemies=4, max_own=2))
def test_a_crowded_memo_changes_no_chance(game):
    roomy, crowded = (rank_choices(game.view(), limits) for limits in (AMPLE, replace(AMPLE, memory=MIN_MEMORY)))
    assert crowded == roomy


def test_a_limit_gives_estimates_that_are_never_certain():
    hint = cardcapture.hint(cases("hidden")[-1]["game"], node_limit=1)
    estimates = [choice.chance for choice in hint.choices if not choice.exact]
    assert not hint.exact
    assert 0 < min(estimates) <= max(estimates) < 1


@pytest.mark.parametrize(
    ("rules", "piles"),
    [
        ("mars", {"row": "AH 9H", "hand": "5H", "draw": "8H TH JC KS", "discard": "JH KH QC"}),
        ("mars", {"row": "AH KH", "hand": "5H", "draw": "8H 9H JC KS", "discard": "QC QS"}),
        ("guide,retreat=no", {"row": "8H", "hand": "X1 5H", "draw": "JC JD QD 4H QS KS"}),
    ],
)
def test_cards_that_pair_alike_but_do_not_capture_alike_are_kept_apart(rules, piles):
    assert_agrees_with_plain_rules(small_table(rules, **piles))


def move_key(choice):
    return choice.get("action"), choice.get("target"), frozenset(choice.get("cards") or choice.get("discard", ()))


#: The thin endgames in which the network's own first choice costs over a point.
MISJUDGED = (11, 22, 30, 40, 49, 61, 66, 70)


@pytest.mark.parametrize("places", [MISJUDGED, pytest.param(range(85), marks=pytest.mark.slow)])
def test_thin_endgames_get_a_good_answer_from_too_few_nodes(places):
    costs, estimated = [], 0
    for case in map(cases("thin-endgames").__getitem__, places):
        true = {move_key(each): each["chance"] for each in case["choices"]}
        choices = cardcapture.hint(case["game"], node_limit=100_000).to_json()["choices"]
        assert all(each["chance"] == pytest.approx(true[move_key(each)], abs=1e-9) for each in choices if each["exact"])
        costs.append(max(true.values()) - true[move_key(choices[0])])
        estimated += not choices[0]["exact"]
    assert sum(cost > 0.01 for cost in costs) <= 1 < estimated


@pytest.mark.slow
def test_thin_endgames_are_exact_by_default():
    assert all(cardcapture.hint(case["game"]).exact for case in cases("thin-endgames"))


def test_more_nodes_bring_the_estimates_closer():
    def error(nodes):
        tables = [cases("thin-endgames")[place] for place in (4, 16, 20, 26, 54, 63, 72)]
        hints = [cardcapture.hint(case["game"], node_limit=nodes) for case in tables]
        assert not any(hint.exact for hint in hints)
        return sum(
            abs(hint.choices[0].chance - case["choices"][0]["chance"]) for hint, case in zip(hints, tables, strict=True)
        )

    assert error(100_000) < 0.6 * error(1)


def test_a_table_too_large_to_solve_is_given_up_early():
    game = cardcapture.deal(1)
    while game.view().enemies_left > 4:
        game = game.play(cardcapture.rule_of_thumb(game.view()))
    search, ranking = Endgames(Budget(Limits(nodes=2_000_000))), Ranking(game.view())
    search.solve(ranking, 2_000_000, ADVICE)
    assert (ranking.choices()[0].exact, search.nodes < 250_000) == (False, True)


def test_under_turn_over_a_chance_that_needs_a_fair_reshuffle_is_not_exact():
    game = json.loads((CASES / "faults" / "turn-over-exact.json").read_text(encoding="utf-8"))
    fair = cardcapture.hint(game | {"shuffle": "keys"})
    turned = cardcapture.hint(game)
    assert (fair.exact, any(choice.exact for choice in turned.choices)) == (True, False)
    assert [choice.chance for choice in turned.choices] == [choice.chance for choice in fair.choices]
    assert "exact" not in cardcapture.check(game, samples=5).to_json()
    line = [{"action": "capture", "target": "AH", "cards": ["JH", "QH"]}]
    assert [cardcapture.review(game | {"line": line, "shuffle": name}).choices[0].exact for name in SHUFFLES] == [
        True,
        False,
    ]


@pytest.mark.parametrize(("reshuffles", "is_exact"), [(0, True), (1, False)])
def test_under_turn_over_a_chance_is_exact_until_a_pile_has_been_turned(reshuffles, is_exact):
    """One draw decides this game. Once the draw pile is a turned-over discard pile, a player could know that draw."""
    view = replace(small_table("mars", row="QH", hand="JC QC KC", draw="KH JS QS KS AS"), reshuffles=reshuffles)
    choices = rank_choices(view, AMPLE, Shuffle("turn-over"))
    assert (choices[0].chance, choices[0].exact) == (pytest.approx(4 / 5), is_exact)
    sure = replace(small_table("mars", row="QH", hand="JC", draw="KH AH JS QS"), reshuffles=reshuffles)
    assert {(choice.chance, choice.exact) for choice in rank_choices(sure, AMPLE, Shuffle("turn-over"))} == {(1, True)}
