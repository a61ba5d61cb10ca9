"""From one state to the next: the action, the enemy phase, and the draw."""

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import inline, lowest_bit, popcount
from cardcapture.jit.lanes import lanes_at, put_lanes
from cardcapture.packed_rules.table import CAPTURE, RETREAT, SACRIFICE
from cardcapture.search.hands import CARDS_WANTED, add_card
from cardcapture.search.layout import SUIT_COUNT, Work
from cardcapture.search.piles import piles_of
from cardcapture.search.state import (
    ACTION_KIND,
    ACTION_LOSES,
    ACTION_POSITION,
    CARD_BIT,
    JOKER_SUIT,
    NO_ACTION,
    State,
    budget_after,
    cards_in_slots,
    kind_of,
    list_length,
    load_state,
    move_parts,
    save_state,
)

_FIRST_TEN = 2**60 - 1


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
        discard = piles_of(work).with_captured(work, state, target)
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
        row |= work.deck[cursor] << (6 * (ROW_SIZE - 1))
        cursor = (cursor + 1) & 63
    elif buried:
        row |= (buried & 63) << (6 * list_length(row))
        buried = (buried >> 6) | ((buried_more << 54) & _FIRST_TEN)
        buried_more >>= 6
    return State(hand, draw, discard, owned, enemies, row, cursor, pile, buried, buried_more)


@inline
def after_move(work: Work, state: State, move: int) -> State:
    action, kept, paid = move_parts(move)
    kept, paid = cards_in_slots(state.hand, kept), cards_in_slots(state.hand, paid)
    child: State = piles_of(work).draw_up(work, act(work, state, action), kept, paid)
    return child


@inline
def push_move(work: Work, depth: int, move: int) -> State:
    """Adds a move to the line being tried."""
    child = after_move(work, load_state(work.states, depth), move)
    work.move[depth] = move
    save_state(work.states, depth + 1, child)
    work.sacrifices[depth + 1] = budget_after(work.sacrifices[depth], kind_of(move) == SACRIFICE)
    work.retreats[depth + 1] = budget_after(work.retreats[depth], kind_of(move) == RETREAT)
    return child


@inline
def foresee_draws(work: Work, state: State) -> None:
    """What all of a node's children share: the cards of each way of keeping, and of each draw short of a reshuffle."""
    hand, draw, drawn = state.hand, state.draw, 0
    work.drawn[0, 1] = draw
    for slot in range(HAND_SIZE):
        for lower in range(1 << slot):
            work.kept_cards[(1 << slot) + lower] = work.kept_cards[lower] | (hand & -hand)
        drawn |= CARD_BIT[piles_of(work).card_at(work, state.pile, lowest_bit(draw))]
        hand, draw = hand & (hand - 1), draw & (draw - 1)
        work.drawn[slot + 1, 0], work.drawn[slot + 1, 1] = drawn, draw


@inline
def weigh_next_hands(work: Work, hand: int, action: int, after_action: State) -> None:
    """`work.attacks` gets each suit's attack after the draw, by the slots kept. `hand` is that before the action."""
    for suit in range(JOKER_SUIT + 1):
        put_lanes(work.sums, suit, lanes_at(work.kept_sums, suit))
        put_lanes(work.tops, suit, lanes_at(work.kept_tops, suit))
    draw = after_action.draw
    for drawn in range(HAND_SIZE):
        card = piles_of(work).card_at(work, after_action.pile, lowest_bit(draw))
        add_card(work, work.sums, work.tops, card, lanes_at(CARDS_WANTED, 0) > drawn)
        draw &= draw - 1
    if popcount(after_action.draw) < HAND_SIZE:
        piles_of(work).add_reshuffled_cards(work, hand, action, after_action)
    jokers = lanes_at(work.sums, JOKER_SUIT)
    for suit in range(SUIT_COUNT):
        put_lanes(work.attacks, suit, lanes_at(work.sums, suit) + jokers * lanes_at(work.tops, suit))
