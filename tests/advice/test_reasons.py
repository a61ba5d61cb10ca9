"""Every reason, held by the plain rules to its figures and to what it implies."""

import random
import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import pytest

import cardcapture
from cardcapture.api.advice.causes import lost_suits
from cardcapture.api.advice.reasons import why
from cardcapture.formats import card_label
from cardcapture.game import Action, Discard, Game, Kind, Phase, Round, faces_lost, play_round
from cardcapture.game.actions import legal_actions, subsets
from cardcapture.game.cards import without
from cardcapture.no_peek import compare
from cardcapture.result_types import gains
from cardcapture.result_types.gains import Comparison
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
            for gain in compare(view, ours, theirs, 1).gains:
                found[gain.kind].append((view, ours, theirs, gain))
    view, moves = (
        cardcapture.deal(LAST_ENEMY).view(),
        (Action("capture", "QH", "KH"), Action("sacrifice", "QH", "2C 3C")),
    )
    found[gains.WINS] += [(view, *moves, gain) for gain in compare(view, *moves, 1).gains]
    return found


@cache
def followed_hints():
    """The hints of whole games that leave the obvious move. Seed 1 without jokers keeps cards that it cannot spare."""
    hints = []
    for seed, rules in [(1, "mars,jokers=0"), (2, "mars,jokers=0"), (5, "guide,jokers=0"), (4, "mars"), (3, RULES[4])]:
        game = cardcapture.deal(seed, rules=rules)
        while not game.outcome:
            hint = cardcapture.hint(game.view(), node_limit=500)
            hints += [hint] * bool(hint.why)
            game = game.play(hint.best)
    return hints


def in_words(view, gain):
    return why(view, Comparison((gain,), None), 1, "hint_names")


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


def chance(view, discard, kind, enemy=None):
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
        gains.CAPTURES_ENEMY: lambda hand: [can_take(view, hand, (enemy,))],
        gains.CAN_SACRIFICE: lambda hand: [
            any(
                move.kind is Kind.SACRIFICE and not lost_suits(view, move)
                for move in legal_actions(view.rules, view.row, hand)
            )
        ],
    }
    results = [result for hand in hands(view, discard) for result in tests[kind](hand)]
    return sum(results), len(results)


@pytest.mark.parametrize("kind", range(gains.LAST_CHANCE + 1), ids=KIND_NAMES.get)
def test_a_chance_is_a_count_of_draws(kind):
    assert {view.phase for view, *_ in examples()[kind]} >= {Phase.DISCARD}
    for phase in Phase:
        for view, ours, theirs, gain in [each for each in examples()[kind] if each[0].phase is phase][:EXAMPLES_EACH]:
            if phase is Phase.DISCARD:
                assert (gain.ours, gain.theirs) == tuple(
                    chance(view, move.cards, kind, gain.enemy) for move in (ours, theirs)
                )
            else:
                table, other = after(view, ours), after(view, theirs)
                assert gain.ours == chance(table, without(table.hand, gain.cards), kind, gain.enemy)
                counts = [chance(other, discard, kind, gain.enemy) for discard in subsets(other.hand)]
                assert gain.theirs in counts
                assert Fraction(*gain.theirs) == max(Fraction(*count) for count in counts)
            assert Fraction(*gain.ours) > Fraction(*gain.theirs)
            stated = re.search(r"from (.*?)%.* to (.*?)%", in_words(view, gain)).groups()
            assert stated[0] != stated[1]
            for text, count in zip(stated, (gain.theirs, gain.ours), strict=True):
                share = 1 - Fraction(*count) if kind <= gains.SURVIVES else Fraction(*count)
                assert abs(float(text) - 100 * share) <= (0.5 if 0.005 < share < 0.995 else 1)
                assert (text in ("0", "100")) == (share in (0, 1))


def spare(view):
    """The cards that could be given up without giving up a suit that is still alive."""
    lost = len(lost_suits(view))
    return {
        card
        for card in owned(view)
        if not card.is_face
        and len(lost_suits(replace(view, hand=(), draw=(), discard=without(owned(view), (card,))))) == lost
    }


def holds(view, ours, theirs, gain):
    """Whether the cards bear out a fact that is no chance, and all that a reader would take it to mean."""
    mine, other, figures = after(view, ours), after(view, theirs), (gain.ours[0], gain.theirs[0])
    kept, their_kept = (set(view.hand) - set(move.cards) for move in (ours, theirs))
    suit, cards = gain.enemy and gain.enemy.suit, set(gain.cards)

    def count(test):
        return tuple(sum(map(test, owned(table))) for table in (mine, other))

    def values(table, suit):
        return sorted(card.value for card in owned(table) if card.suit == suit)

    def total(table, suit):
        return sum(values(table, suit))

    def faces(table, suit):
        return {card for card in enemies(table) if card.is_face and card.suit == suit}

    def is_no_better_than(card, other_card):
        return not card.is_joker and (other_card.is_joker or card.value <= other_card.value)

    return {
        gains.WINS: lambda: mine.outcome == "won",
        gains.SAVES_FACE: lambda: cards == set(faces_lost(theirs)),
        gains.SAVES_SUIT: lambda: not lost_suits(mine) and any(gain.enemy in each.faces for each in lost_suits(other)),
        gains.SAVES_JOKER: lambda: int.__gt__(*count(lambda card: card.is_joker)),
        gains.SAVES_CARDS: lambda: (
            cards <= set(owned(mine)) & set(other.lost) and set(owned(view)) - set(owned(mine)) <= set(other.lost)
        ),
        gains.SAVES_ROUND: lambda: (
            mine.enemies_left < other.enemies_left and figures[0] == len(set(owned(view)) - set(owned(mine)))
        ),
        gains.STRENGTHENS_SUIT: lambda: (
            figures == (total(mine, suit), total(other, suit))
            and figures[1] < min(figures[0], 20)
            and cards == faces(mine, suit)
            and all(
                total(mine, each) >= min(total(other, each), figures[1] + 1) for each in "CDHS" if faces(mine, each)
            )
        ),
        gains.TAKES_FACE: lambda: (
            gain.enemy.is_face and gain.enemy in owned(mine) and int.__gt__(*count(lambda card: card.is_face))
        ),
        gains.TAKES_HIGHER: lambda: (
            gain.enemy in owned(mine) and gain.cards[0] in owned(other) and gain.enemy.value > gain.cards[0].value
        ),
        gains.BURIES_FACE: lambda: (
            mine.buried[-1:] == (gain.enemy,)
            and figures[0] == total(mine, suit) < 20
            and not (
                theirs.kind is Kind.SACRIFICE
                and theirs.target.is_face
                and total(other, theirs.target.suit) <= figures[0]
            )
        ),
        gains.LEAVES_EASY_ENEMY: lambda: (
            gain.enemy in mine.row
            and gain.enemy not in enemies(other)
            and sum(values(mine, suit)[-2:]) >= gain.enemy.value
        ),
        gains.KEEPS_SUIT_USEFUL: lambda: (
            [card for card in enemies(mine) if card.suit == suit] == [gain.enemy]
            and {card.suit for card in enemies(other)} == {card.suit for card in enemies(mine)} - {suit}
            and figures[0] == len(values(other, suit))
        ),
        gains.ALLOWS_RETREAT: lambda: (
            other.row[-1] == gain.enemy
            and gain.enemy.is_face > mine.row[-1].is_face
            and view.rules.retreat != "no"
            and spare(mine)
        ),
        gains.SHEDS_STARTERS: lambda: (
            figures == count(lambda card: 2 <= card.value <= 4)
            and cards == set(owned(other)) - set(owned(mine))
            and all(card.is_starter and card.value < values(other, card.suit)[-1] for card in cards)
        ),
        gains.OWNS_PAYERS: lambda: figures == (len(spare(mine)), len(spare(other))) and figures[1] < min(figures[0], 8),
        gains.HOLDS_JOKER: lambda: sum(card.is_joker for card in kept) > sum(card.is_joker for card in their_kept),
        gains.HOLDS_WEAK_SUIT: lambda: (
            cards <= kept
            and not any(card.suit == suit for card in their_kept)
            and faces(view, suit)
            and figures[0] == total(view, suit) < 20
        ),
        gains.HOLDS_PAYER: lambda: (
            cards <= (kept - their_kept) & spare(view)
            and not all(can_take(view, hand, view.row) for hand in hands(view, ours.cards))
        ),
        gains.DRAWS_MORE: lambda: (
            figures == (4 - len(kept), 4 - len(their_kept))
            and figures[1] <= len(view.draw)
            and gain.cards[0] in view.discard
            and all(
                is_no_better_than(card, gain.cards[0])
                for card in ours.cards
                if card.is_joker or (not card.is_starter and any(card.suit == enemy.suit for enemy in view.row))
            )
        ),
    }[gain.kind]()


@pytest.mark.parametrize("kind", range(gains.LAST_CHANCE + 1, gains.KINDS), ids=KIND_NAMES.get)
def test_any_other_fact_can_be_read_off_the_cards(kind):
    assert examples()[kind]
    for view, ours, theirs, gain in examples()[kind][:40]:
        assert holds(view, ours, theirs, gain), (view, ours, theirs, gain)
        text = in_words(view, gain)
        assert set(re.findall(r"\w+[♣♦♥♠]", text)) <= set(map(card_label, filter(None, (gain.enemy, *gain.cards))))
        assert "None" not in text


def test_no_reason_of_a_whole_game_misleads():
    prices = set()
    for hint in followed_hints():
        view, ours, theirs = hint.view, hint.best, hint.obvious
        first, usual = (next(each for each in hint.choices if each.move == move) for move in (ours, theirs))
        found = compare(view, ours, theirs, 1)
        assert all(holds(view, ours, theirs, gain) for gain in found.gains if gain.kind > gains.LAST_CHANCE), hint.why
        if view.phase is Phase.DISCARD and usual.cost >= 0.001:
            is_lower = first.capture_chance < usual.capture_chance
            assert ("The price is" in hint.why) >= is_lower, hint.why
            prices.add(is_lower)
    assert prices == {False, True}


def test_a_reason_about_the_next_hand_hides_no_lower_chance():
    prices = set()
    for kind, phase in product(range(gains.LAST_CHANCE + 1), Phase):
        for view, ours, theirs, gain in [each for each in examples()[kind] if each[0].phase is phase][:EXAMPLES_EACH]:
            price, mine, other = compare(view, ours, theirs, 1).price, after(view, ours), after(view, theirs)
            discards = [theirs.cards] if phase is Phase.DISCARD else list(subsets(other.hand))
            for event, least in ((gains.SURVIVES, 0.0011), (gains.CAPTURES, 0)):
                figure = chance(mine, without(mine.hand, gain.cards), event)
                best = max(Fraction(*chance(other, discard, event)) for discard in discards)
                if best - Fraction(*figure) > least:
                    assert (price.kind, price.ours, Fraction(*price.theirs)) == (event, figure, best)
                    prices.add(phase)
                    break
            else:
                assert price is None
    assert prices == set(Phase)


def test_a_card_that_a_suit_needs_is_not_kept_to_be_given_up():
    table = {"rules": "mars,jokers=0", "row": "KC QC JC AC", "hand": "3D 4D", "enemy_count": 36}
    kinds = [
        [gain.kind for gain in compare(cardcapture.deal(table | lost).view(), Discard(), Discard("3D"), 1).gains]
        for lost in ({"lost": "2H"}, {"lost": "2D"})
    ]
    assert [gains.HOLDS_PAYER in each for each in kinds] == [True, False]


def test_a_lead_too_small_to_matter_gets_no_reason_but_speed():
    for kind in examples():
        for view, ours, theirs, _ in examples()[kind][:3]:
            assert {gain.kind for gain in compare(view, ours, theirs, 1e-6).gains} <= {gains.WINS, gains.SAVES_ROUND}


def test_the_chance_of_a_capture_after_each_discard():
    views = [view for view in tables() if view.phase is Phase.DISCARD and view.hand]
    for view in views[:: len(views) // 30]:
        for choice in cardcapture.hint(view, node_limit=1).to_json()["choices"]:
            results = [can_take(view, hand, view.row) for hand in hands(view, Discard(choice["discard"]).cards)]
            assert choice["capture_chance"] == sum(results) / len(results)


@pytest.mark.parametrize(
    ("lead", "words"),
    [(0.0005, "either move will do"), (0.0031, "about 3 more games in 1,000"), (0.131, "about 13 more games in 100")],
)
def test_a_gain_that_the_next_hand_does_not_show_is_not_dressed_up(lead, words):
    assert words in why(tables()[0], Comparison((), None), lead, "hint_names")
