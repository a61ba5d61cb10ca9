"""The packed state, and how moves are numbered.

A state is a capture phase. A move is an action, the cards that pay for a capture, and those kept into the next draw.
Cards are named by their slots in the hand, one bit each, and the slots are in order of card number.

    bit   10 … 13   4 … 9    0 … 3
          paid      action   kept

    action  0..3   capture that position        8..31  sacrifice: six pairs of slots by four positions
            4..7   retreat with that slot       32     none: the search starts at a discard phase

Under the `keys` shuffle `paid` is left at 0, and a capture is paid by the cards that are not kept. There, overpaying
and discarding next round put the same cards on the same pile, so they are one move.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import highest_bit, inline, kernel, popcount
from cardcapture.packed_rules.dealer import coming_enemy
from cardcapture.packed_rules.table import CAPTURE, ONE_SUIT, RETREAT, SACRIFICE, Array, Table, enemies_of
from cardcapture.search.layout import ALL_SLOTS, SUIT_COUNT, Work
from cardcapture.search_driver import UNLIMITED

NO_CARD = 64  # what `lowest_bit` gives for an empty mask
JOKER_SUIT, NO_SUIT = SUIT_COUNT, SUIT_COUNT + 1
CARD_BIT = np.array([1 << card if card < 54 else 0 for card in range(NO_CARD + 1)], np.int64)
SUIT = np.array([card // 13 if card < 54 else NO_SUIT for card in range(NO_CARD + 1)], np.int8)
SUIT_CARDS = np.array([ONE_SUIT << (13 * (card // 13)) if card < 52 else 0 for card in range(NO_CARD + 1)], np.int64)
RANK = np.array([card % 13 for card in range(NO_CARD + 1)], np.int8)

_ACTION_AT, _PAID_AT, MOVE_BITS = HAND_SIZE, HAND_SIZE + 6, 2 * HAND_SIZE + 6
NO_ACTION = SACRIFICE + 1
SLOT_BITS = [1 << slot for slot in range(HAND_SIZE)]
_PAIRS = [sum(pair) for pair in combinations(SLOT_BITS, 2)]
#: Each action's kind, the position of its target, and the slots of the hand that it loses.
ACTIONS = (
    *((CAPTURE, position, 0) for position in range(ROW_SIZE)),
    *((RETREAT, 0, slot) for slot in SLOT_BITS),
    *((SACRIFICE, position, pair) for pair in _PAIRS for position in range(ROW_SIZE)),
    (NO_ACTION, 0, 0),
)
assert len(ACTIONS) <= 2 ** (_PAID_AT - _ACTION_AT)
assert MOVE_BITS <= 16, "the depth-first search keeps a move below its score"
ACTION_KIND, ACTION_POSITION, ACTION_LOSES = (np.array(column, np.int8) for column in zip(*ACTIONS, strict=True))
FIRST_RETREAT, OPENING = ACTIONS.index((RETREAT, 0, 1)), len(ACTIONS) - 1
#: By the pair of slots: the sacrifice against position 1. The other positions follow it.
SACRIFICE_OF = np.array(
    [ACTIONS.index((SACRIFICE, 0, slots)) if slots in _PAIRS else 0 for slots in range(ALL_SLOTS + 1)], np.int8
)


class State(NamedTuple):
    """Lists of enemies take six bits a card, first card lowest. Card 0 is no enemy, so it ends a list."""

    hand: int  #: bit n is card n
    draw: int  #: a bit for each place of the draw pile that holds a card; the lowest is the top card's
    discard: int  #: the discard pile, in a form that depends on the shuffle: see `piles`
    owned: int  #: hand, draw and discard by card number
    enemies: int  #: row, deck and buried by card number
    row: int  #: a list, position 1 first
    cursor: int  #: how many cards of `work.deck` have been dealt
    pile: int  #: tells `piles.card_at` which cards lie at the places of `draw`
    buried: int  #: a list of the first ten enemies that this line has sent under `work.deck`
    buried_more: int  #: and of the rest


@inline
def load_state(rows: Array, index: int) -> State:
    """The masks tell the compiler that an index is not negative, which spares it a test at each use."""
    row = rows[index]
    return State(row[0], row[1], row[2], row[3], row[4], row[5], row[6] & 63, row[7] & 1023, row[8], row[9])


@inline
def save_state(rows: Array, index: int, state: State) -> None:
    for word in range(len(state)):
        rows[index, word] = state[word]


@inline
def with_piles(state: State, hand: int, draw: int, discard: int, pile: int) -> State:
    _, _, _, owned, enemies, row, cursor, _, buried, buried_more = state
    return State(hand, draw, discard, owned, enemies, row, cursor, pile, buried, buried_more)


@kernel
def load_enemies(work: Work, table: Table) -> State:
    """Copies the enemy deck from the dealer. Returns the table as a state whose two piles are still to be filled in."""
    size = popcount(table.enemy)
    for place in range(size):
        work.deck[place] = coming_enemy(work.dealer, table.enemy, place)
    for cards in table.queue:
        while cards:
            work.deck[size], size, cards = cards & 63, size + 1, cards >> 6
    work.deck[size] = work.deck[size + 1] = 0
    work.deck_size = size
    work.games_loaded += 1
    return State(table.hand, 0, 0, table.hand | table.draw | table.discard, enemies_of(table), table.row, 0, 0, 0, 0)


@inline
def pack_move(action: int, kept: int, paid: int) -> int:
    return (paid << _PAID_AT) | (action << _ACTION_AT) | kept


@inline
def move_parts(move: int) -> tuple[int, int, int]:
    """Its action, the slots kept, and the slots paid."""
    return (move >> _ACTION_AT) & 63, move & ALL_SLOTS, (move >> _PAID_AT) & ALL_SLOTS


@inline
def kind_of(move: int) -> int:
    return np.int64(ACTION_KIND[(move >> _ACTION_AT) & 63])  # type: ignore[return-value]


@inline
def list_length(cards: int) -> int:
    return (highest_bit(cards) + 6) // 6


@inline
def cards_in_slots(hand: int, slots: int) -> int:
    cards = 0
    for slot in range(HAND_SIZE):
        card = hand & -hand
        cards |= card & -((slots >> slot) & 1)
        hand ^= card
    return cards


@inline
def empty_slots(hand: int) -> int:
    """Those beyond the end of a short hand."""
    return (ALL_SLOTS << popcount(hand)) & ALL_SLOTS


@inline
def budget_after(budget: int, spends: bool) -> int:
    return budget - 1 if spends and budget != UNLIMITED else budget
