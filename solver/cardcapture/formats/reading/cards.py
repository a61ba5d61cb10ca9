"""Cards as people type them."""

import re
from collections.abc import Iterable, Iterator

from cardcapture.errors import InputError
from cardcapture.formats.reading.values import plain_key, plain_text, quoted
from cardcapture.game import JOKERS, PACK, Card, Cards
from cardcapture.game.cards import RANKS, SUIT_NAMES
from cardcapture.game.shared import refusal

#: None stands for a joker that was given no number.
TypedCards = tuple[Card | None, ...]

MAX_LISTED_CARDS = 200

CARDS_BY_NAME: dict[str, Card] = {str(card): card for card in PACK}

_RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_RANKS = {"10": "T", "deuce": "2"} | dict(zip(_RANK_WORDS, RANKS, strict=True)) | {rank.lower(): rank for rank in RANKS}
_PIPS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
_SUITS = {
    spelling: suit for suit, name in SUIT_NAMES.items() for spelling in (name, name[:-1], suit.lower(), *_PIPS[suit])
}
# Unicode's playing cards: sixteen code points a suit, from the ace up, with a knight that this pack lacks.
_PICTURES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("shdc")
    for column, rank in enumerate("a23456789tj qk")
    if rank != " "
}

_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_SUIT = "|".join(sorted(_SUITS, key=len, reverse=True))
_END = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"  # a pip ends a card by itself, so 7♥8♥ needs no space
_CARD = re.compile(
    rf"""(?: (?P<rank>{_RANK}) (?:\ ?of\ |-of-|\ )? (?P<suit>{_SUIT})
           | (?P<suit_first>{_SUIT}) \ ? (?P<rank_last>{_RANK})
           | (?:joker|jkr?|x) (?P<number>[12])
           | (?:joker\ |[*🃏🂿🃟]) (?P<loose_number>[12]) (?!\ ?(?:of\ |(?:{_SUIT}){_END}))
           | joker | jkr? | x | [*🃏🂿🃟]
         ){_END}""",
    re.VERBOSE,
)
_SEPARATORS = re.compile(r"""(?:[ ,;/|+&.()\[\]"'“”‘’–—-]|\b(?:and|the)\b)*""")
_WORD = re.compile(r"[^ ,;]+(?: of [^ ,;]+)?", re.IGNORECASE)
_MENTION = re.compile(
    r"\b[TJQKA][CDHS]\b|[♣♧♦♢♥♡❤♠♤]|[🂡-🃟]|(?i:\b(?:(?:[2-9tjqk]|10)[cdhs]|[cdhs](?:[2-9]|10)|x[12]|joker)\b"
    r"|\b(?:club|diamond|heart|spade)s\b)"
)
_NO_CARDS = ("nothing", "none", "empty")


def parse_cards(value: object) -> TypedCards:
    """Cards from a text, or from a list of texts."""
    if not isinstance(value, str | list | tuple):
        raise InputError(refusal("not_cards", value=quoted(value)))
    cards: list[Card | None] = []
    for item in (value,) if isinstance(value, str) else value:
        if not isinstance(item, str):
            raise _no_card(item)
        for card in (CARDS_BY_NAME[item],) if item in CARDS_BY_NAME else _cards_in(item):
            cards.append(card)
            if len(cards) > MAX_LISTED_CARDS:
                raise InputError(f"over {MAX_LISTED_CARDS} cards are listed: the pack has {len(PACK)}")
    return tuple(cards)


def parse_lost(value: object) -> TypedCards | None:
    """As `parse_cards`, but None for ``rest``."""
    word = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    return None if isinstance(word, str) and plain_key(word[:20]) in ("rest", "the_rest") else parse_cards(value)


def mentions_cards(text: str) -> bool:
    """Whether a card stands anywhere in the text. Cards that are also words, such as AS and AD, need capitals."""
    return bool(_MENTION.search(text))


def number_jokers(cards: TypedCards, preferred: Iterable[Card] = ()) -> Cards:
    """Make each unnumbered joker the first of `preferred`, or else the lowest, that `cards` does not name already."""
    free = [card for card in dict.fromkeys((*preferred, *JOKERS)) if card.is_joker and card not in cards]
    if cards.count(None) > len(free):
        raise InputError("more than two jokers are named: the pack has X1 and X2")
    return tuple(card or free.pop(0) for card in cards)


def _cards_in(typed: str) -> Iterator[Card | None]:
    shown = " ".join(plain_text(typed).translate(_PICTURES).split())
    text = shown.lower()
    if text.strip("()\"'.,; ") in _NO_CARDS:
        return
    at = 0
    while (at := next(_SEPARATORS.finditer(text, at)).end()) < len(text):
        if not (match := _CARD.match(text, at)):
            # A few letters change length in lower case, and then only the lower-case text can be quoted.
            word = _WORD.match(shown if len(shown) == len(text) else text, at)
            raise _no_card(word[0] if word else text[at:])
        yield _card_of(match)
        at = match.end()


def _card_of(match: re.Match[str]) -> Card | None:
    if rank := match["rank"] or match["rank_last"]:
        return CARDS_BY_NAME[_RANKS[rank] + _SUITS[match["suit"] or match["suit_first"]]]
    number = match["number"] or match["loose_number"]
    return JOKERS[int(number) - 1] if number else None


def _no_card(value: object) -> InputError:
    fix = "write a rank and a suit, such as 7H, 10♠ or queen of clubs, or X for a joker"
    if isinstance(value, str) and (match := re.fullmatch(rf"(1|1[1-4])({_SUIT})", value.lower())):
        rank = "A" if match[1] == "1" else RANKS[int(match[1]) - 2]
        fix = f"did you mean {rank}{_SUITS[match[2]]}?"
    elif isinstance(value, str) and not value.strip("?"):
        fix = (
            "an unknown card cannot be written. If it is in the draw pile or the enemy deck, leave out that pile's "
            "whole key, and give the row and enemy_count. A card anywhere else must be named"
        )
    elif isinstance(value, str) and "?" in value:
        fix = "if a suit sign was lost in saving, save the file as UTF-8 or write C, D, H and S"
    return InputError(f"{quoted(value)} is not a card: {fix}")
