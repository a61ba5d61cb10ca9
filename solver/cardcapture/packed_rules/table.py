"""What a player can know, packed, and how moves change it.

A pile is a mask with one bit for each card number. The row and the queue of buried cards are lists of six-bit card
numbers, position 1 and the first to return in the lowest bits. No enemy has the number 0, so 0 ends a list.

A discard is the mask of its cards. An action adds its target's slot in the row (0 is position 1) and its kind:

    bit   56 57   54 55   0 … 53
          kind    slot    cards
"""

from typing import Any, NamedTuple, TypeAlias

from cardcapture.game import ENEMIES, HAND_SIZE, PACK, ROW_SIZE
from cardcapture.jit import inline, lowest_bit, popcount

#: A numpy record or array, as compiled code sees it.
Record: TypeAlias = Any
Array: TypeAlias = Any

ALL_CARDS = (1 << len(PACK)) - 1
ALL_ENEMIES = sum(1 << card.number for card in ENEMIES)
FACES = sum(1 << card.number for card in PACK if card.is_face)
JOKERS = sum(1 << card.number for card in PACK if card.is_joker)
SUIT_SIZE = 13
ONE_SUIT = (1 << SUIT_SIZE) - 1
CARD_BITS = 6
ONE_CARD = (1 << CARD_BITS) - 1
CARDS_A_WORD = 10
SLOT_SHIFT, KIND_SHIFT = 54, 56
CAPTURE, RETREAT, SACRIFICE = range(3)
_LAST_SLOT = CARD_BITS * (ROW_SIZE - 1)
_LAST_IN_WORD = CARD_BITS * (CARDS_A_WORD - 1)

Queue = tuple[int, int, int, int]


class Table(NamedTuple):
    """All that the no-peek player is given. It has no room for a seed or an unseen order."""

    hand: int
    draw: int
    discard: int
    enemy: int
    row: int
    buried: int
    queue: Queue
    rules: int  #: see `packed_rules.rules`


TABLE_WORDS = 11


@inline
def load_table(words: Array) -> Table:
    queue = (words[6], words[7], words[8], words[9])
    return Table(words[0], words[1], words[2], words[3], words[4], words[5], queue, words[10])


@inline
def save_table(words: Array, table: Table) -> None:
    words[0], words[1], words[2], words[3], words[4], words[5] = table[:6]
    words[6], words[7], words[8], words[9] = table.queue
    words[10] = table.rules


@inline
def row_card(row: int, slot: int) -> int:
    return (row >> (CARD_BITS * slot)) & ONE_CARD


@inline
def action_parts(action: int) -> tuple[int, int, int]:
    """Its kind, its target's slot, and its cards."""
    return action >> KIND_SHIFT, (action >> SLOT_SHIFT) & 3, action & ALL_CARDS


@inline
def row_mask(row: int) -> int:
    cards = 0
    while row:
        cards |= 1 << (row & ONE_CARD)
        row >>= CARD_BITS
    return cards


@inline
def enemies_of(table: Table) -> int:
    return table.enemy | table.buried | row_mask(table.row)


@inline
def awaits_deal(table: Table) -> bool:
    return table.enemy != 0 and (table.row >> _LAST_SLOT) == 0


@inline
def cards_to_draw(table: Table) -> int:
    """How many cards chance has yet to add to the hand after a discard."""
    return HAND_SIZE - popcount(table.hand) if table.draw else 0


@inline
def with_own_cards(table: Table, hand: int, draw: int, discard: int) -> Table:
    return Table(hand, draw, discard, table.enemy, table.row, table.buried, table.queue, table.rules)


@inline
def with_drawn(table: Table, cards: int) -> Table:
    return with_own_cards(table, table.hand | cards, table.draw ^ cards, table.discard)


@inline
def with_dealt(table: Table, card: int) -> Table:
    enemy, row = table.enemy ^ (1 << card), table.row | (card << _LAST_SLOT)
    return Table(table.hand, table.draw, table.discard, enemy, row, table.buried, table.queue, table.rules)


@inline
def after_discard(table: Table, cards: int) -> Table:
    """Also draws every card that is certain to be drawn, and reshuffles if the draw pile falls short."""
    hand, draw, discard = table.hand ^ cards, table.draw, table.discard | cards
    if popcount(hand | draw) < HAND_SIZE:
        hand, draw, discard = hand | draw, discard, 0
    if popcount(hand | draw) <= HAND_SIZE:
        hand, draw = hand | draw, 0
    return with_own_cards(table, hand, draw, discard)


@inline
def after_action(table: Table, action: int) -> Table:
    """Also deals the next enemy if it is certain; otherwise the table `awaits_deal`."""
    kind, slot, cards = action_parts(action)
    target = row_card(table.row, slot)
    nearer = (1 << (CARD_BITS * slot)) - 1
    row = (table.row & nearer) | ((table.row >> CARD_BITS) & ~nearer)
    discard, enemy, buried, queue = table.discard, table.enemy, table.buried, table.queue
    if kind == CAPTURE:
        discard |= cards | (1 << target)
    elif kind == SACRIFICE:
        queue = enqueued(queue, popcount(buried), target)
        buried |= 1 << target
    if popcount(enemy) == 1:
        row, enemy = row | (lowest_bit(enemy) << _LAST_SLOT), 0
    elif enemy == 0 and buried:
        returning = queue[0] & ONE_CARD
        row |= returning << (CARD_BITS * popcount(row_mask(row)))
        buried, queue = buried ^ (1 << returning), _dequeued(queue)
    return Table(table.hand ^ cards, table.draw, discard, enemy, row, buried, queue, table.rules)


@inline
def enqueued(queue: Queue, length: int, card: int) -> Queue:
    word, placed = length // CARDS_A_WORD, card << (CARD_BITS * (length % CARDS_A_WORD))
    first, second, third, fourth = queue
    return (
        first | (placed if word == 0 else 0),
        second | (placed if word == 1 else 0),
        third | (placed if word == 2 else 0),
        fourth | (placed if word == 3 else 0),
    )


@inline
def _dequeued(queue: Queue) -> Queue:
    first, second, third, fourth = queue
    return (
        (first >> CARD_BITS) | ((second & ONE_CARD) << _LAST_IN_WORD),
        (second >> CARD_BITS) | ((third & ONE_CARD) << _LAST_IN_WORD),
        (third >> CARD_BITS) | ((fourth & ONE_CARD) << _LAST_IN_WORD),
        fourth >> CARD_BITS,
    )
