"""Every figure in a reason, held to plain enumeration by the plain rules."""

import random
import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import cardcapture
from cardcapture.api.advice.causes import lost_suits
from cardcapture.api.advice.reasons import IN_A_HINT, why
from cardcapture.formats import card_label
from cardcapture.game import Action, Discard, Game, Kind, Phase, Round, faces_lost, play_round
from cardcapture.game.actions import legal_actions, subsets
from cardcapture.no_peek import compare
from cardcapture.result_types import gains
from known import cases

RULES = ["mars", "rulebook", "guide", "mars,jokers=0", "guide,jokers=1,retreat=no", "mars,retreat=last-resort"]
KIND_NAMES = {getattr(gains, name): name for name in reversed(vars(gains)) if name.isupper() and name != "KINDS"}
EXAMPLES_EACH = 6
LAST_ENEMY = {
    "row": "QH",
    "hand": "KH AH 2C 3C",
    "draw": "JC QC KC AC JD QD KD AD JH JS QS KS AS",
    "enemy": "",
    "lost": "rest",
}


@cache
def tables():
    """Of rule-of-thumb games with slips, and of endgames. Their piles are short enough to enumerate quickly."""
    chooser, views = random.Random(0), [cardcapture.deal(case["game"]).view() for case in cases("hidden")]
    for seed, rules in enumerate(RULES * 3):
        game = cardcapture.deal(seed, rules=rules)
        while not game.outcome:
            view = game.view()
            views += [view] * (4 <= len(view.draw) <= 7 or len(view.draw + view.discard) <= 8)
            game = game.play(
                chooser.choice(view.moves()) if chooser.random() < 0.03 else cardcapture.rule_of_thumb(view)
            )
    return views


@cache
def examples():
    chooser, found = random.Random(0), defaultdict(list)
    for view in chooser.sample(tables(), len(tables())):
        moves = view.moves()
        blunders = (
            [Action("retreat", view.row[-1], view.hand[-1:])] if view.rules.retreat == "yes" and view.hand else []
        )
        for _ in range(4):
            ours, theirs = chooser.choice(moves), chooser.choice([*moves, *blunders * (view.phase is Phase.CAPTURE)])
            for gain in compare(view, ours, theirs).gains:
                found[gain.kind].append((view, ours, theirs, gain))
    view, moves = (
        cardcapture.deal(LAST_ENEMY).view(),
        (Action("capture", "QH", "KH"), Action("sacrifice", "QH", "2C 3C")),
    )
    found[gains.WINS] += [(view, *moves, gain) for gain in compare(view, *moves).gains]
    return found
    return found


def after(view, move):
    """The table after an action, with an enemy that chance has yet to deal left in the deck."""
    if isinstance(move, Discard):
        return view
    dealt = (view.enemy + view.buried + (move.target,) * (move.kind is Kind.SACRIFICE))[:1]
    table = play_round(Game(view), Round((), move, dealt=dealt[0] if dealt else None))[1].view()
    return replace(table, row=table.row[1:], enemy=view.enemy) if len(view.enemy) > 1 else table


def hands(view, discard):
    kept = tuple(card for card in view.hand if card not in discard)
    if len(kept + view.draw) >= 4:
        return [kept + drawn for drawn in combinations(view.draw, 4 - len(kept))]
    pile = view.discard + discard
    return [kept + view.draw + drawn for drawn in combinations(pile, min(4 - len(kept + view.draw), len(pile)))]


def owned(view):
    return view.hand + view.draw + view.discard


def enemies(view):
    return view.row + view.enemy + view.buried


def can_take(view, hand, row):
    return any(action.kind is Kind.CAPTURE for action in legal_actions(view.rules, row, hand))


def chance(view, discard, gain):
    """The hits and the cases."""
    tests = {
        gains.HAS_ACTION: lambda hand: [any(legal_actions(view.rules, view.row, hand))],
        gains.SURVIVES: lambda hand: [
            any(
                move.kind is Kind.CAPTURE or not lost_suits(view, move)
                for move in legal_actions(view.rules, view.row, hand)
            )
        ],
        gains.CAPTURES: lambda hand: [can_take(view, hand, view.row)],
        gains.CAPTURES_ENEMY: lambda hand: [gain.enemy in view.row and can_take(view, hand, (gain.enemy,))],
        gains.CAN_SACRIFICE: lambda hand: [sum(not card.is_face for card in hand) >= 2],
        gains.MEETS_NEWCOMER: lambda hand: [can_take(view, hand, (enemy,)) for enemy in view.enemy],
    }
    results = [result for hand in hands(view, discard) for result in tests[gain.kind](hand)]
    return sum(results), len(results)


@pytest.mark.parametrize("kind", range(gains.LAST_CHANCE + 1), ids=KIND_NAMES.get)
def test_a_chance_is_a_count_of_draws(kind):
    assert {view.phase for view, *_ in examples()[kind]} >= {Phase.DISCARD}
    for phase in Phase:
        for view, ours, theirs, gain in [each for each in examples()[kind] if each[0].phase is phase][:EXAMPLES_EACH]:
            if phase is Phase.DISCARD:
                assert (gain.ours, gain.theirs) == (chance(view, ours.cards, gain), chance(view, theirs.cards, gain))
            else:
                table, other = after(view, ours), after(view, theirs)
                assert gain.ours == chance(table, tuple(card for card in table.hand if card not in gain.cards), gain)
                counts = [chance(other, discard, gain) for discard in subsets(other.hand)]
                assert gain.theirs in counts
                assert Fraction(*gain.theirs) == max(Fraction(*count) for count in counts)
            assert Fraction(*gain.ours) > Fraction(*gain.theirs)
            stated = re.search(r"from (.*?)%.* to (.*?)%", why(view, (gain,), 0, IN_A_HINT)).groups()
            for text, count in zip(stated, (gain.theirs, gain.ours), strict=True):
                share = 1 - Fraction(*count) if kind <= gains.SURVIVES else Fraction(*count)
                assert abs(int(text.split()[-1]) - 100 * share) <= (0.5 if text.isdigit() else 1)
                assert (text in ("0", "100")) == (share in (0, 1))


def holds(view, ours, theirs, gain):
    """Whether the cards bear out a fact that is no chance."""
    mine, other, figures = after(view, ours), after(view, theirs), (gain.ours[0], gain.theirs[0])
    held, suit = set(theirs.cards) - set(ours.cards), gain.enemy and gain.enemy.suit

    def count(test):
        return tuple(sum(map(test, owned(table))) for table in (mine, other))

    def total(table, suit):
        return sum(card.value for card in owned(table) if card.suit == suit)

    return {
        gains.WINS: lambda: mine.outcome == "won",
        gains.SAVES_FACE: lambda: set(gain.cards) == set(faces_lost(theirs)),
        gains.SAVES_SUIT: lambda: not lost_suits(mine) and any(gain.enemy in each.faces for each in lost_suits(other)),
        gains.SAVES_JOKER: lambda: int.__gt__(*count(lambda card: card.is_joker)),
        gains.SAVES_CARDS: lambda: set(gain.cards) <= set(owned(mine)) & set(other.lost),
        gains.SAVES_ROUND: lambda: (
            mine.enemies_left < other.enemies_left and figures[0] == len(set(owned(view)) - set(owned(mine)))
        ),
        gains.STRENGTHENS_SUIT: lambda: (
            figures == (total(mine, suit), total(other, suit))
            and figures[0] > figures[1]
            and set(gain.cards) == {card for card in enemies(mine) if card.is_face and card.suit == suit}
        ),
        gains.TAKES_FACE: lambda: gain.enemy.is_face and gain.enemy in set(owned(mine)) - set(owned(other)),
        gains.TAKES_HIGHER: lambda: (
            gain.enemy in owned(mine) and gain.cards[0] in owned(other) and gain.enemy.value > gain.cards[0].value
        ),
        gains.BURIES_FACE: lambda: mine.buried[-1] == gain.enemy and figures[0] == len(view.enemy + view.buried),
        gains.BURIES_HARDER_FACE: lambda: (
            (mine.buried[-1], other.buried[-1]) == (gain.enemy, *gain.cards)
            and figures == (total(view, suit), total(view, gain.cards[0].suit))
            and figures[0] < figures[1]
        ),
        gains.ALLOWS_RETREAT: lambda: other.row[-1] == gain.enemy and gain.enemy.is_face > mine.row[-1].is_face,
        gains.SHEDS_STARTERS: lambda: (
            figures == count(lambda card: 2 <= card.value <= 4) and set(gain.cards) <= set(mine.lost) - set(other.lost)
        ),
        gains.THINS_DECK: lambda: figures == count(lambda _: True) and figures[0] < figures[1],
        gains.OWNS_PAYERS: lambda: figures == count(lambda card: not card.is_face) and figures[0] > figures[1],
        gains.HOLDS_JOKER: lambda: (
            sum(card.is_joker for card in ours.cards) < sum(card.is_joker for card in theirs.cards)
        ),
        gains.HOLDS_CARD: lambda: (
            gain.cards[0] in held and figures[0] == sum(card.suit == gain.cards[0].suit for card in enemies(mine)) > 0
        ),
        gains.HOLDS_PAYER: lambda: set(gain.cards) <= {card for card in held if not card.is_face},
        gains.DRAWS_MORE: lambda: (
            figures
            == tuple(len(hands(view, move.cards)[0]) - len(view.hand) + len(move.cards) for move in (ours, theirs))
            and gain.cards[0] in view.discard
        ),
    }[gain.kind]()


@pytest.mark.parametrize("kind", range(gains.LAST_CHANCE + 1, gains.KINDS), ids=KIND_NAMES.get)
def test_any_other_fact_can_be_read_off_the_cards(kind):
    assert examples()[kind]
    for view, ours, theirs, gain in examples()[kind][:40]:
        assert holds(view, ours, theirs, gain), (view, ours, theirs, gain)
        text = why(view, (gain,), 0, IN_A_HINT)
        assert set(re.findall(r"\w+[♣♦♥♠]", text)) <= set(map(card_label, filter(None, (gain.enemy, *gain.cards))))
        assert "None" not in text


def test_the_chance_of_a_capture_after_each_discard():
    views = [view for view in tables() if view.phase is Phase.DISCARD and view.hand]
    for view in views[:: len(views) // 30]:
        for choice in cardcapture.hint(view, node_limit=1).to_json()["choices"]:
            results = [can_take(view, hand, view.row) for hand in hands(view, Discard(choice["discard"]).cards)]
            assert choice["capture_chance"] == sum(results) / len(results)


@pytest.mark.parametrize(("lead", "words"), [(0.001, "either move will do"), (0.131, "about 13 more games in 100")])
def test_a_gain_that_the_next_hand_does_not_show_is_not_dressed_up(lead, words):
    assert words in why(tables()[0], (), lead, IN_A_HINT)
