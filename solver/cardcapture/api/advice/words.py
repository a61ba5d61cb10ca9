"""The sentences of advice, which JavaScript shares, and cards as they name them."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cardcapture.formats import card_label
from cardcapture.game import Cards

SENTENCES: dict[str, Any] = json.loads(Path(__file__).with_name("sentences.json").read_text(encoding="utf-8"))


def say(name: str, /, **values: object) -> str:
    return str(SENTENCES[name].format(**values))


def labels(cards: Cards) -> str:
    return " ".join(map(card_label, cards))


def in_words(items: Sequence[str], conjunction: str = "and") -> str:
    """``clubs, hearts and spades``."""
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def named(cards: Cards, conjunction: str = "and") -> str:
    """``4♠, 9♠ and a joker``."""
    names = [card_label(card) for card in cards if not card.is_joker]
    jokers = len(cards) - len(names)
    if jokers:
        names.append("both jokers" if jokers == 2 and conjunction == "and" else "a joker")
    return in_words(names, conjunction)
