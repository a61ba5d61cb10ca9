"""Suits that cannot spare some card. Most games that people lose end with such a card given up."""

from dataclasses import dataclass
from typing import Any

from cardcapture.api.advice.words import named, say
from cardcapture.formats import card_label
from cardcapture.game import Cards, View, in_order
from cardcapture.game.cards import SUIT_NAMES


@dataclass(frozen=True, slots=True)
class ThinSuit:
    """To give up any one of `cards` is to give up the suit: one of its faces could then never be captured."""

    suit: str  #: its letter
    cards: Cards
    text: str
    round: int | None = None  #: in a review, the round whose action made it thin, or 0 if it began so

    def to_json(self) -> dict[str, Any]:
        keys = {"suit": self.suit, "cards": list(map(str, self.cards)), "text": self.text}
        return keys if self.round is None else {"round": self.round, **keys}


def thin_suit(view: View, suit: str, cards: Cards, since_round: int | None = None) -> ThinSuit:
    highest = in_order(card for card in view.row + view.enemy + view.buried if card.suit == suit)[-1]
    sentence = "thin_now" if since_round is None else "thin_from_round" if since_round else "thin_from_start"
    text = say(sentence, round=since_round, suit=SUIT_NAMES[suit], cards=named(cards, "or"), face=card_label(highest))
    return ThinSuit(suit, cards, text, since_round)
