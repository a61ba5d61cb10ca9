"""The packed state, and the two steps that lead from one state to the next.

A state is a capture phase. A move is an action and the cards kept into the next draw:

    move = 16 * action + kept       kept: a bit for each slot of the hand, whose cards are in order of number
    action  0..3   capture that position        8..31  sacrifice: six pairs of slots by four positions
            4..7   retreat with that slot       32     none: the search starts at a discard phase

A capture is paid by the cards that are not kept. Overpaying and discarding next round put the same cards on the same
pile, so they are one move.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardcapture.engine.table import CAPTURE, ONE_SUIT, RETREAT, SACRIFICE, Array
from cardcapture.jit import highest_bit, inline, lowest_bit, popcount
from cardcapture.search.layout import UNLIMITED, Work

NO_CARD = 64  # what `lowest_bit` gives for an empty mask
JOKER_SUIT, NO_SUIT = 4, 5
CARD_BIT = np.array([1 << card if card < 54 else 0 for card in range(NO_CARD + 1)], np.int64)
SUIT = np.array([card // 13 if card < 54 else NO_SUIT for card in range(NO_CARD + 1)], np.int8)
SUIT_CARDS = np.array([ONE_SUIT << (13 * (card // 13)) if card < 52 else 0 for card in range(NO_CARD + 1)], np.int64)
RANK = np.array([card % 13 for card in range(NO_CARD + 1)], np.int8)

NO_ACTION = SACRIFICE + 1
_PAIRS = [(1 << first) | (1 << second) for first, second in combinations(range(4), 2)]
#: Each action's kind, the position of its target, and the slots of the hand that it loses.
ACTIONS = (
    *((CAPTURE, position, 0) for position in range(4)),
    *((RETREAT, 0, 1 << slot) for slot in range(4)),
    *((SACRIFICE, position, pair) for pair in _PAIRS for position in range(4)),
    (NO_ACTION, 0, 0),
)
ACTION_KIND, ACTION_POSITION, ACTION_LOSES = (np.array(column, np.int8) for column in zip(*ACTIONS, strict=True))
FIRST_RETREAT, OPENING = ACTIONS.index((RETREAT, 0, 1)), len(ACTIONS) - 1
#: By the pair of slots: the sacrifice against position 1. The other positions follow it.
SACRIFICE_OF = np.array(
    [ACTIONS.index((SACRIFICE, 0, slots)) if slots in _PAIRS else 0 for slots in range(16)], np.int8
)

_FIRST_TEN = 2**60 - 1


class State(NamedTuple):
    """Lists of enemies take six bits a card, first card lowest. Card 0 is no enemy, so it ends a list."""

    hand: int  #: bit n is card n
    draw: int  #: bit n is the card at place n of this pile's order, so the lowest bit is the top card
    discard: int  #: likewise for the next pile's order, so a reshuffle is an assignment
    owned: int  #: hand, draw and discard by card number
    enemies: int  #: row, deck and buried by card number
    row: int  #: a list, position 1 first
    cursor: int  #: how many cards of `work.deck` have been dealt
    pile: int  #: reshuffles since the search's start
    buried: int  #: a list of the first ten enemies that this line has sent under `work.deck`
    buried_more: int  #: and of the rest


@inline
def load_state(rows: Array, index: int) -> State:
    """The masks tell the compiler that an index is not negative, which spares it a test at each use."""
    return State(
        rows[index, 0],
        rows[index, 1],
        rows[index, 2],
        rows[index, 3],
        rows[index, 4],
        rows[index, 5],
        rows[index, 6] & 63,
        rows[index, 7] & 127,
        rows[index, 8],
        rows[index, 9],
    )


@inline
def save_state(rows: Array, index: int, state: State) -> None:
    for word in range(len(state)):
        rows[index, word] = state[word]


@inline
def list_length(cards: int) -> int:
    return (highest_bit(cards) + 6) // 6


@inline
def cards_in_slots(hand: int, slots: int) -> int:
    cards = 0
    for slot in range(4):
        card = hand & -hand
        cards |= card & -((slots >> slot) & 1)
        hand ^= card
    return cards


@inline
def by_place(work: Work, pile: int, hand: int) -> int:
    """Up to four cards, as a mask in a pile's order."""
    places = 0
    for _ in range(4):
        places |= int(hand != 0) << work.place_of[pile, lowest_bit(hand)]
        hand &= hand - 1
    return places


@inline
def budget_after(budget: int, spends: bool) -> int:
    return budget - 1 if spends and budget != UNLIMITED else budget


@inline
def act(work: Work, state: State, action: int) -> State:
    """After the action and the enemy phase. Cards that pay for a capture stay in the hand until `draw_up`."""
    kind = ACTION_KIND[action]
    if kind == NO_ACTION:
        return state
    hand, draw, discard, owned, enemies, row, cursor, pile, buried, buried_more = state
    shift = 6 * ACTION_POSITION[action]
    target = (row >> shift) & 63
    row = (row & ((1 << shift) - 1)) | ((row >> (shift + 6)) << shift)
    if kind == CAPTURE:
        discard |= 1 << work.place_of[pile + 1, target]
        owned |= 1 << target
    else:
        lost = cards_in_slots(hand, ACTION_LOSES[action])
        hand ^= lost
        owned ^= lost
    if kind != SACRIFICE:
        enemies ^= 1 << target
    elif list_length(buried) < 10:
        buried |= target << (6 * list_length(buried))
    else:
        buried_more |= target << (6 * list_length(buried_more))
    if cursor < work.deck_size:
        row |= work.deck[cursor] << 18
        cursor = (cursor + 1) & 63
    elif buried:
        row |= (buried & 63) << (6 * list_length(row))
        buried = (buried >> 6) | ((buried_more << 54) & _FIRST_TEN)
        buried_more >>= 6
    return State(hand, draw, discard, owned, enemies, row, cursor, pile, buried, buried_more)


@inline
def draw_up(work: Work, state: State, kept: int) -> State:
    """Discard all but the kept cards, and draw to four."""
    hand, draw, discard, owned, enemies, row, cursor, pile, buried, buried_more = state
    discard |= by_place(work, pile + 1, hand ^ kept)
    wanted = 4 - popcount(kept)
    if popcount(draw) < wanted and discard:
        wanted -= popcount(draw)
        for _ in range(3):
            kept |= CARD_BIT[work.card_at[pile, lowest_bit(draw)]]
            draw &= draw - 1
        draw, discard, pile = discard, 0, (pile + 1) & 127
    for count in range(4):
        top = draw & -draw & -int(count < wanted)
        kept |= CARD_BIT[work.card_at[pile, lowest_bit(top)]]
        draw ^= top
    return State(kept, draw, discard, owned, enemies, row, cursor, pile, buried, buried_more)


@inline
def after_move(work: Work, state: State, move: int) -> State:
    return draw_up(work, act(work, state, move >> 4), cards_in_slots(state.hand, move & 15))


@inline
def push_move(work: Work, depth: int, move: int) -> State:
    child = after_move(work, load_state(work.states, depth), move)
    kind = ACTION_KIND[move >> 4]
    work.move[depth] = move
    save_state(work.states, depth + 1, child)
    work.sacrifices[depth + 1] = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    work.retreats[depth + 1] = budget_after(work.retreats[depth], kind == RETREAT)
    return child
