"""What the hand can take, for all sixteen ways of keeping cards at once: lane n keeps the slots in the bits of n."""

import numpy as np

from cardcapture.engine.rules import IN_HAND
from cardcapture.engine.table import Array, row_card
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import LANES, Lanes, in_all_lanes, lane_max, lanes_at, mirrored, put_lanes, true_lanes
from cardcapture.search.layout import Work
from cardcapture.search.state import CARD_BIT, JOKER_SUIT, NO_CARD, SUIT, State, by_place

_ALL_KEPT = LANES - 1
_KEEPS_SLOT = np.array([[-((lane >> slot) & 1) for lane in range(LANES)] for slot in range(4)], np.int16)
#: Row n is true in the lanes that keep none of the slots in the bits of n.
KEEPS_NONE_OF = np.array([[-((lane & slots) == 0) for lane in range(LANES)] for slots in range(16)], np.int16)
CARDS_WANTED = np.array([4 - lane.bit_count() for lane in range(LANES)], np.int16)
# A joker counts 1 in a suit of its own, so that suit's sum is the number of jokers.
_WORTH = np.array([card % 13 + 2 if card < 52 else card < 54 for card in range(NO_CARD + 1)], np.int16)
#: The attack that takes an enemy. Nothing takes an empty position.
NEEDS = np.array([99, *(card % 13 + 2 for card in range(1, 64))], np.int16)


@inline
def _hold(work: Work, sums: Array, tops: Array, card: int, holders: Lanes) -> None:
    suit = SUIT[card]
    put_lanes(sums, suit, lanes_at(sums, suit) + (holders & _WORTH[card]))
    put_lanes(tops, suit, lane_max(lanes_at(tops, suit), holders & work.copy_value[card]))


@inline
def weigh_kept_cards(work: Work, hand: int) -> None:
    """Each suit's sum, and the best card for a joker to copy, among the kept cards."""
    for suit in range(JOKER_SUIT + 1):
        put_lanes(work.kept_sums, suit, in_all_lanes(0))
        put_lanes(work.kept_tops, suit, in_all_lanes(0))
    for slot in range(4):
        _hold(work, work.kept_sums, work.kept_tops, lowest_bit(hand), lanes_at(_KEEPS_SLOT, slot))
        hand &= hand - 1


@inline
def paying_lanes(work: Work, target: int) -> Lanes:
    """The lanes whose unkept cards take the target."""
    suit = SUIT[target]
    copied = lanes_at(work.kept_tops, suit)
    if work.rules & IN_HAND:
        copied = in_all_lanes(work.kept_tops[suit, _ALL_KEPT])
    # The cards that lane n plays are those that lane 15 - n keeps.
    paid = mirrored(lanes_at(work.kept_sums, suit) + lanes_at(work.kept_sums, JOKER_SUIT) * copied)
    return paid >= int(NEEDS[target])


@inline
def find_captures(work: Work, row: int) -> int:
    """A bit for each position that the hand takes. `work.payable` gets the `paying_lanes` of each."""
    positions = 0
    for position in range(4):
        payable = paying_lanes(work, row_card(row, position))
        put_lanes(work.payable, position, payable)
        positions |= (true_lanes(payable) & 1) << position
    return positions


@inline
def foresee_draws(work: Work, state: State) -> None:
    """What all of a node's children share: the cards of each way of keeping, and of each draw short of a reshuffle."""
    hand, draw, drawn = state.hand, state.draw, 0
    work.drawn[0, 1] = draw
    for slot in range(4):
        for lower in range(1 << slot):
            work.kept_cards[(1 << slot) + lower] = work.kept_cards[lower] | (hand & -hand)
        drawn |= CARD_BIT[work.card_at[state.pile, lowest_bit(draw)]]
        hand, draw = hand & (hand - 1), draw & (draw - 1)
        work.drawn[slot + 1, 0], work.drawn[slot + 1, 1] = drawn, draw


@inline
def weigh_next_hands(work: Work, hand: int, acted: State) -> None:
    """`work.attacks` gets each suit's attack after the draw. `hand` is the hand before the action."""
    for suit in range(JOKER_SUIT + 1):
        put_lanes(work.sums, suit, lanes_at(work.kept_sums, suit))
        put_lanes(work.tops, suit, lanes_at(work.kept_tops, suit))
    draw = acted.draw
    for drawn in range(4):
        card = work.card_at[acted.pile, lowest_bit(draw)]
        _hold(work, work.sums, work.tops, card, lanes_at(CARDS_WANTED, 0) > drawn)
        draw &= draw - 1
    if popcount(acted.draw) < 4:
        _draw_after_reshuffle(work, hand, acted.hand, acted.discard, acted.pile + 1, popcount(acted.draw))
    jokers = lanes_at(work.sums, JOKER_SUIT)
    for suit in range(4):
        put_lanes(work.attacks, suit, lanes_at(work.sums, suit) + jokers * lanes_at(work.tops, suit))


@kernel
def _draw_after_reshuffle(work: Work, hand: int, unlost: int, discard: int, pile: int, drawn: int) -> None:
    """Each lane's new pile is the discards and the cards that it did not keep, so it passes over those that it did."""
    wanted = lanes_at(CARDS_WANTED, 0) - drawn
    places = discard | by_place(work, pile, unlost)
    while places and true_lanes(wanted > 0):
        card = work.card_at[pile, lowest_bit(places)]
        slot_bit = ((hand >> card) & 1) << popcount(hand & ((1 << card) - 1))
        holders = (wanted > 0) & lanes_at(KEEPS_NONE_OF, slot_bit)
        _hold(work, work.sums, work.tops, card, holders)
        wanted += holders
        places &= places - 1
