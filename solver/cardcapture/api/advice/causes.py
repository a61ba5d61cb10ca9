"""Why a game is lost, in sentences that a player can check against the cards. Importing this costs no numba."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from cardcapture.api.advice.words import SENTENCES, in_words, labels, say
from cardcapture.formats import card_label
from cardcapture.game import (
    HAND_SIZE,
    Action,
    Card,
    Cards,
    Game,
    Kind,
    Move,
    Outcome,
    Phase,
    Rules,
    View,
    in_order,
    joker_value,
)
from cardcapture.game.cards import SUIT_NAMES, SUITS
from cardcapture.result_types.verdicts import Cause, CauseKind


class LostSuit(NamedTuple):
    """A suit with faces that no hand can ever capture."""

    suit: str
    faces: Cards
    owned: Cards  #: the player's cards of the suit
    jokers: int
    gains: Cards  #: the enemies of the suit that could still be captured
    strength: int  #: the most that a capture in the suit could ever be worth

    @property
    def name(self) -> str:
        return SUIT_NAMES[self.suit]


def cause_of(game: Game | View) -> Cause:
    """Why a game that is lost, or proved unwinnable, cannot be won. Give a view if the proof did not use the orders."""
    game = Game(game) if isinstance(game, View) else game
    text = say("searched", scope=scope_of_proof(game.is_determined))
    return evident_cause(game.view()) or Cause(CauseKind.SEARCH, (), text)


def scope_of_proof(knows_orders: bool) -> str:
    return say("with_orders" if knows_orders else "without_orders")


def evident_cause(view: View) -> Cause | None:
    """The cause of a loss that the table shows with no search, if there is one."""
    if faces := _faces(view.lost):
        verb = "is" if len(faces) == 1 else "are"
        return Cause(CauseKind.FACE_LOST, faces, say("face_lost", faces=labels(faces), verb=verb))
    if view.outcome is Outcome.LOST:
        return _no_action_cause(view)
    if suits := lost_suits(view):
        text = " ".join(_suit_sentence(each, view.rules) for each in suits)
        return Cause(CauseKind.SUIT, _faces_of(suits), text)
    if view.phase is Phase.CAPTURE and view.row:
        return _no_way_out_cause(view)
    return None


def lost_suits(view: View, move: Move | None = None) -> tuple[LostSuit, ...]:
    """The suits that are beyond saving at a table, or after a move from it, whatever turns up."""
    owned, enemies = frozenset(view.hand + view.draw + view.discard), frozenset(view.row + view.enemy + view.buried)
    # A discard or a capture changes nothing here: the test already counts every card that is owned or can be captured.
    if isinstance(move, Action) and move.kind is not Kind.CAPTURE:
        owned = owned.difference(move.cards)
        if move.kind is Kind.RETREAT:
            enemies -= {move.target}
    return _lost_suits(view.rules, owned, enemies)


@lru_cache(maxsize=2**10)
def _lost_suits(rules: Rules, owned: frozenset[Card], enemies: frozenset[Card]) -> tuple[LostSuit, ...]:
    jokers = _of_suit(owned, "")
    verdicts = (_lost_suit(rules, _of_suit(owned, suit), jokers, _of_suit(enemies, suit)) for suit in SUITS)
    return tuple(filter(None, verdicts))


def _lost_suit(rules: Rules, owned: Cards, jokers: Cards, enemies: Cards) -> LostSuit | None:
    """Suppose that the player could pick any hand from their cards, and capture whatever it beats, again and again.

    Real play can do no better, so a face that this leaves uncaptured can never be captured.
    """
    gains: Cards = ()
    while faces := _faces(enemies):
        strength = _strength(rules, in_order(owned + gains), jokers, faces[0])
        taken = tuple(card for card in enemies if card.value <= strength)
        if not taken:
            return LostSuit(faces[0].suit, faces, owned, len(jokers), gains, strength)
        gains, enemies = gains + taken, enemies[len(taken) :]
    return None


@lru_cache(maxsize=2**10)
def _strength(rules: Rules, cards: Cards, jokers: Cards, target: Card) -> int:
    """What the best hand is worth, or at least 14. The highest four cards and the jokers are enough to try."""
    useful = cards[-HAND_SIZE:] + jokers
    return max(
        sum(card.value or joker_value(rules, hand, hand, target) for card in hand)
        for hand in combinations(useful, min(HAND_SIZE, len(useful)))
    )


def _suit_sentence(lost: LostSuit, rules: Rules) -> str:
    if not lost.owned:
        facts = say("suit_empty", suit=lost.name) + (say("nothing_to_copy") if lost.jokers else "")
        return say("suit_lost", facts=facts, faces=labels(lost.faces))
    ranks = in_words([card_label(card).rstrip("♣♦♥♠") for card in lost.owned])
    cards = f"{lost.name.removesuffix('s')} is" if len(lost.owned) == 1 else f"{lost.name} are"
    facts = say("suit_weak", jokers=SENTENCES["jokers_owned"][lost.jokers], cards=cards, ranks=ranks)
    if lost.jokers and rules.joker == "low-only" and not lost.owned[0].is_starter:
        facts += say("cannot_copy")
    if lost.gains:
        facts += say("even_after", gains=labels(lost.gains), strength=lost.strength)
    elif lost.strength > lost.owned[-1].value:
        facts += say("together", strength=lost.strength)
    return say("suit_lost", facts=facts, faces=labels(lost.faces))


def _no_action_cause(view: View) -> Cause:
    if not view.hand:
        return Cause(CauseKind.NO_ACTION, (), say("no_cards"))
    faces = _faces(view.hand)
    if view.rules.retreat == "no":
        retreat = say("no_retreats")
    else:
        faces = view.row[-1:] if view.row[-1].is_face else faces
        retreat = say("retreat_loses", faces=in_words(list(map(card_label, faces)), "or"))
    return Cause(CauseKind.NO_ACTION, faces, say("no_action", hand=labels(view.hand), retreat=retreat))


def _no_way_out_cause(view: View) -> Cause | None:
    """The cause at a capture phase whose every action gives up a suit."""
    given_up: list[LostSuit] = []
    for move in view.moves():
        suits = lost_suits(view, move)
        if not suits:
            return None
        given_up += suits
    names = in_words(sorted({each.name for each in given_up}), "or")
    return Cause(CauseKind.SEARCH, _faces_of(given_up), say("no_way_out", suits=names))


def _of_suit(cards: frozenset[Card], suit: str) -> Cards:
    return in_order([card for card in cards if card.suit == suit])


def _faces(cards: Cards) -> Cards:
    return tuple(card for card in cards if card.is_face)


def _faces_of(suits: Sequence[LostSuit]) -> Cards:
    return in_order({face for each in suits for face in each.faces})
