"""The kinds of thing that one move can gain over another. Kernels find them, and `api/advice/reasons.py` words them."""

from typing import NamedTuple

from cardcapture.game import Card, Cards

KINDS = 25
(
    # What the next hand is more likely to do. Each figure is the draws in which it does, out of all the draws.
    HAS_ACTION,
    SURVIVES,
    CAPTURES,
    CAPTURES_ENEMY,
    CAN_SACRIFICE,
    MEETS_NEWCOMER,
    # What an action achieves or saves.
    WINS,
    SAVES_FACE,
    SAVES_SUIT,
    SAVES_JOKER,
    SAVES_CARDS,
    SAVES_ROUND,
    STRENGTHENS_SUIT,
    TAKES_FACE,
    TAKES_HIGHER,
    BURIES_FACE,
    BURIES_HARDER_FACE,
    ALLOWS_RETREAT,
    SHEDS_STARTERS,
    THINS_DECK,
    OWNS_PAYERS,
    # What either kind of move leaves in the hand, and what a discard draws.
    HOLDS_JOKER,
    HOLDS_CARD,
    HOLDS_PAYER,
    DRAWS_MORE,
) = range(KINDS)
LAST_CHANCE, FIRST_HELD = MEETS_NEWCOMER, HOLDS_JOKER


class Gain(NamedTuple):
    """`ours` and `theirs` are a figure after each of two moves: a count, and for a chance what it is out of."""

    kind: int
    enemy: Card | None
    cards: Cards
    ours: tuple[int, int]
    theirs: tuple[int, int]
