"""Every kind of cause, held to brute force by the plain rules."""

import re
from functools import cache
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import cardcapture
from cardcapture.api.advice.causes import cause_of, evident_cause, lost_suits
from cardcapture.formats import card_label
from cardcapture.game import ENEMIES, PACK, Kind, Phase, View, game_at, in_order
from cardcapture.game.actions import legal_actions
from cardcapture.game.cards import SUIT_NAMES
from known import CASES, cases
from strategies import choosers, rule_sets, seeds

FACES = [card for card in ENEMIES if card.is_face]


@st.composite
def thin_games(draw):
    """Tables on the edge of losing a suit: a few enemies in one or two suits, and few low cards to take them."""
    chooser, rules = draw(choosers), draw(rule_sets)
    suits = chooser.sample("CDHS", chooser.randint(1, 2))
    enemies = [card for card in FACES if card.suit in suits]
    if len(suits) == 1:
        enemies = chooser.sample(enemies, chooser.choice((3, 4, 4, 4)))
    low = [card for card in rules.pack if card.suit in ("", *suits) and card.value <= chooser.randint(4, 10)]
    own = chooser.sample(low, min(len(low), chooser.randint(0, 3 * len(suits) + 1)))
    enemies += [card for card in low if card not in own and not card.is_starter][: chooser.randint(0, 2)]
    spare = [card for card in rules.pack if card.suit not in ("", *suits) and not card.is_face]
    own += chooser.sample(spare, chooser.randint(0, 3))
    faces = [card for card in FACES if card not in enemies]
    for pile in (enemies, own, faces):
        chooser.shuffle(pile)
    cards = [*faces[: chooser.randint(0, 4)], *own]
    cards += [card for card in faces if card not in cards]
    phase = draw(st.sampled_from(Phase))
    held = 4 if phase is Phase.CAPTURE else chooser.randint(0, 3)
    cut = held + chooser.randint(0, 5)
    piles = (enemies[:4], cards[:held], cards[held:cut], cards[cut:], enemies[4:], ())
    lost = tuple(card for card in rules.pack if card not in cards + enemies)
    return game_at(View(rules, phase, *map(tuple, piles), lost), draw(seeds))


def owned(view):
    return view.hand + view.draw + view.discard


def reach(view, suit):
    """The enemies of a suit that no hand ever takes, and the cards then owned, by trying each hand on each enemy."""
    mine = [card for card in owned(view) if card.suit in (suit, "")]
    return _reach(
        view.rules, in_order(mine), in_order(c for c in view.row + view.enemy + view.buried if c.suit == suit)
    )


@cache
def _reach(rules, mine, theirs):
    for target in theirs:
        if can_take(rules, mine, target):
            return _reach(rules, in_order((*mine, target)), tuple(card for card in theirs if card != target))
    return theirs, mine


def can_take(rules, cards, target):
    hands = combinations(cards, min(4, len(cards)))
    return any(action.kind is Kind.CAPTURE for hand in hands for action in legal_actions(rules, (target,), hand))


def untakable_faces(view):
    return in_order(card for suit in "CDHS" for card in reach(view, suit)[0] if card.is_face)


def table(**keys):
    return cardcapture.deal({"enemy": "", "discard": "", "lost": "rest"} | keys)


def other_faces(*named):
    return [card for card in FACES if card not in " ".join(named)]


@settings(max_examples=400)
@given(thin_games())
def test_the_kind_is_the_first_that_holds(game):
    view, cause = game.view(), evident_cause(game.view())
    if view.phase is Phase.CAPTURE and not view.moves():
        assert cause.kind == "no-action"
    elif faces := untakable_faces(view):
        assert (cause.kind, cause.cards) == ("suit", faces)
    elif view.phase is Phase.CAPTURE and all(
        after := [untakable_faces(game.play(move).view()) for move in view.moves()]
    ):
        assert (cause.kind, cause.cards) == ("search", in_order(set().union(*after)))
        assert all(move.kind is not Kind.CAPTURE for move in view.moves())
        assert {name for name in SUIT_NAMES.values() if name in cause.text} == {SUIT_NAMES[c.suit] for c in cause.cards}
    else:
        assert cause is None


@settings(max_examples=150)
@given(thin_games())
def test_a_move_gives_up_the_suits_that_are_lost_after_it(game):
    for move in game.moves():
        faces = in_order(face for suit in lost_suits(game.view(), move) for face in suit.faces)
        assert faces == untakable_faces(game.play(move).view())


@settings(max_examples=250)
@given(thin_games())
def test_each_fact_about_a_suit_is_true(game):
    view = game.view()
    assume(not game.outcome and untakable_faces(view))
    sentences = cause_of(view).text.split("never be captured.")[:-1]
    suits = sorted({face.suit for face in untakable_faces(view)})
    for suit, text in zip(suits, sentences, strict=True):
        untaken, at_most = reach(view, suit)
        mine = [card for card in in_order(owned(view)) if card.suit == suit]
        jokers = sum(card.is_joker for card in owned(view))
        assert f"so {' '.join(card_label(card) for card in untaken if card.is_face)} can" in text
        if not mine:
            assert f"no {SUIT_NAMES[suit]} left" in text
            continue
        assert ("no joker", "one joker", "both jokers")[jokers] in text
        ranks = re.search(r"(?:is|are) the (.*?)(?:, so|, which|\.)", text)[1]
        assert re.split(", | and ", ranks) == [card_label(card)[:-1] for card in mine]
        gains = re.search("after taking (.*) they", text)
        assert (gains[1].split() if gains else []) == [card_label(c) for c in at_most if c not in owned(view)]
        is_useless = view.rules.joker == "low-only" and not any(card.is_starter for card in mine)
        assert ("cannot copy" in text) == bool(jokers and is_useless)
        stated = re.search(r"make (?:at most )?(\d+)", text)
        takes = [card.value for card in PACK if card.suit == suit and can_take(view.rules, at_most, card)]
        assert max(takes) == (int(stated[1]) if stated else mine[-1].value)


@settings(max_examples=100)
@given(thin_games())
def test_each_fact_about_a_hand_with_no_action_is_true(game):
    assume(game.outcome)
    view, cause = game.view(), cause_of(game)
    assert not any(can_take(view.rules, view.hand, target) for target in view.row)
    assert sum(not card.is_face for card in view.hand) < 2
    assert ("no retreats" in cause.text) == (view.rules.retreat == "no")
    assert all(card.is_face and card_label(card) in cause.text for card in cause.cards)
    assert cause.cards or len(view.hand) < 2
    if view.rules.retreat != "no":
        assert all({card, view.row[-1]} & set(cause.cards) for card in view.hand)


def test_no_winnable_case_has_an_evident_cause():
    for name in ("positions", "packs", "hidden"):
        for case in cases(name):
            if case.get("verdict") == "winnable" or case.get("exact"):
                assert evident_cause(cardcapture.deal(case["game"]).view()) is None


def test_the_sentences():
    stuck = table(row="5C AD", hand="2H JH QH KH", draw=other_faces("AD JH QH KH"))
    assert cause_of(stuck).to_json() == {
        "kind": "no-action",
        "cards": ["AD"],
        "text": "Your hand (2♥ J♥ Q♥ K♥) can capture nothing, a retreat would lose A♦, and a sacrifice needs two cards"
        " that are not faces.",
    }
    weak = table(row="JD QD KD AD", hand="2D", draw=other_faces("JD QD KD AD"))
    assert (
        cause_of(weak).text == "You have no joker and your only diamond is the 2, so J♦ Q♦ K♦ A♦ can never be captured."
    )
    lost = cause_of(table(row="5C", hand="JH", draw=other_faces("JH AS")))
    assert (lost.kind, lost.cards, lost.text) == ("face-lost", ("AS",), "A♠ is lost, and losing a face loses the game.")
    doomed = cause_of(cardcapture.deal(CASES / "faults" / "doomed-suit.txt"))
    assert "every choice in this round gives up a suit: it leaves your clubs, diamonds, hearts or spades" in doomed.text


@pytest.mark.parametrize(("hand", "words"), [("", "no cards left"), ("2C", "a retreat would lose J♣")])
def test_a_short_hand(hand, words):
    enemies = " ".join(FACES[4:])
    game = table(row="AC KC QC JC", hand=hand, draw="", enemy=enemies, phase="capture")
    assert words in cause_of(game).text
