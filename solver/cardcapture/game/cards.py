"""The 54 cards."""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter

from cardcapture.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
HIGHEST_STARTER = 4
LOWEST_FACE = 11


class Card(str):
    """A card. It is also its own name, so ``Card("7H") == "7H"``."""

    __slots__ = ("is_face", "is_joker", "is_starter", "number", "suit", "value")

    number: int  #: 0 to 53, as the shuffle counts them
    suit: str  #: one of ``CDHS``; empty for a joker
    value: int  #: 2 to 14; 0 for a joker
    is_joker: bool
    is_face: bool
    is_starter: bool

    def __new__(cls, name: str) -> Card:
        try:
            return _BY_NAME[name]
        except (KeyError, TypeError):
            raise InputError(f"{name!r} is not a card: write 2C … TC JC QC KC AC (or D, H, S), X1 or X2") from None

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _make_card(number: int) -> Card:
    is_joker = number >= 52
    suit = "" if is_joker else SUITS[number // 13]
    card = str.__new__(Card, f"X{number - 51}" if is_joker else RANKS[number % 13] + suit)
    card.number, card.suit, card.is_joker = number, suit, is_joker
    card.value = 0 if is_joker else number % 13 + 2
    card.is_face = card.value >= LOWEST_FACE
    card.is_starter = card.value <= HIGHEST_STARTER
    return card


Cards = tuple[Card, ...]

PACK: Cards = tuple(_make_card(number) for number in range(54))
STARTERS: Cards = tuple(card for card in PACK if card.is_starter)
ENEMIES: Cards = tuple(card for card in PACK if not card.is_starter)
JOKERS: Cards = PACK[52:]
FACES = frozenset(card for card in PACK if card.is_face)
_BY_NAME: dict[str, Card] = {str(card): card for card in PACK}
_NUMBER = attrgetter("number")


def in_order(cards: Iterable[Card]) -> Cards:
    """The cards sorted by number. A pile is always held like this if its order is unknown or does not matter."""
    return tuple(sorted(cards, key=_NUMBER))


def numbers_of(cards: Iterable[Card]) -> list[int]:
    return [card.number for card in cards]


def without(cards: Cards, removed: Cards) -> Cards:
    remaining = list(cards)
    for card in removed:
        remaining.remove(card)
    return tuple(remaining)


def as_held(cards: Cards, hand: Cards) -> Cards:
    """These cards in the hand's order, which is the order in which they leave it. With no hand, they are unchanged."""
    return tuple([card for card in hand if card in cards]) if hand and len(cards) > 1 else cards


def as_cards(names: Iterable[str]) -> Cards:
    """From names, or from one text of names such as ``"4H X1"``."""
    names = names.split() if isinstance(names, str) else names
    return tuple([name if type(name) is Card else Card(name) for name in names])


def listed(cards: Iterable[Card]) -> str:
    """Cards as a message names them."""
    return " ".join(cards) or "nothing"
