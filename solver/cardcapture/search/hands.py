"""What the hand can take, for all sixteen sets of its cards at once: lane n stands for the slots in the bits of n."""

from itertools import combinations

import numpy as np

from cardcapture.game import HAND_SIZE, PACK, ROW_SIZE
from cardcapture.jit import inline, lowest_bit
from cardcapture.jit.lanes import (
    LANES,
    Lanes,
    in_all_lanes,
    lane_max,
    lanes_at,
    largest_lane,
    mirrored,
    put_lanes,
    true_lanes,
)
from cardcapture.packed_rules.rules import IN_HAND, LOW_ONLY
from cardcapture.packed_rules.table import Array, row_card
from cardcapture.search.layout import ALL_SLOTS, Work
from cardcapture.search.state import JOKER_SUIT, NO_CARD, SLOT_BITS, SUIT

_HAS_SLOT = np.array([[-((lane >> slot) & 1) for lane in range(LANES)] for slot in range(HAND_SIZE)], np.int16)
#: Row n is true in the lanes that have none of the slots in the bits of n.
HAS_NONE_OF = np.array([[-((lane & slots) == 0) for lane in range(LANES)] for slots in range(LANES)], np.int16)
#: How many cards a lane draws after keeping its own.
CARDS_WANTED = np.array([HAND_SIZE - lane.bit_count() for lane in range(LANES)], np.int16)
# A joker counts 1 in a suit of its own, so that suit's sum is the number of jokers.
_WORTH = np.array([card % 13 + 2 if card < 52 else card < 54 for card in range(NO_CARD + 1)], np.int16)
# What a joker is worth as a copy of each card: under the other rules, and then under `low-only`.
_AS_COPIED = np.zeros((2, NO_CARD + 1), np.int16)
_AS_COPIED[:, : len(PACK)] = [card.value for card in PACK], [card.value * card.is_starter for card in PACK]
#: The attack that takes an enemy. Nothing takes an empty position.
NEEDS = np.array([99, *(card % 13 + 2 for card in range(1, 64))], np.int16)
_FEWEST_FIRST = [sum(slots) for size in range(HAND_SIZE + 1) for slots in combinations(SLOT_BITS, size)]
# For each set of slots: how early it comes in that list, and in the low four bits the set itself.
_THRIFT = np.array([LANES * (LANES - _FEWEST_FIRST.index(slots)) + slots for slots in range(LANES)], np.int16)


@inline
def add_card(work: Work, sums: Array, tops: Array, card: int, holders: Lanes) -> None:
    """Gives a card to some lanes. By suit, `sums` has their totals, and `tops` their best cards for a joker to copy."""
    suit, as_copied = SUIT[card], _AS_COPIED[1 if work.rules & LOW_ONLY else 0, card]
    put_lanes(sums, suit, lanes_at(sums, suit) + (holders & _WORTH[card]))
    put_lanes(tops, suit, lane_max(lanes_at(tops, suit), holders & as_copied))


@inline
def weigh_hand(work: Work, hand: int) -> None:
    """Fills `work.kept_sums` and `work.kept_tops`, which the functions below read."""
    for suit in range(JOKER_SUIT + 1):
        put_lanes(work.kept_sums, suit, in_all_lanes(0))
        put_lanes(work.kept_tops, suit, in_all_lanes(0))
    for slot in range(HAND_SIZE):
        add_card(work, work.kept_sums, work.kept_tops, lowest_bit(hand), lanes_at(_HAS_SLOT, slot))
        hand &= hand - 1


@inline
def joker_worth(work: Work, target: int) -> Lanes:
    """What each joker adds when a lane's cards are played against the target."""
    if work.rules & IN_HAND:
        return in_all_lanes(work.kept_tops[SUIT[target], ALL_SLOTS])
    return lanes_at(work.kept_tops, SUIT[target])


@inline
def lanes_that_pay(work: Work, target: int) -> Lanes:
    """The lanes with enough among their cards to take the target."""
    jokers = lanes_at(work.kept_sums, JOKER_SUIT)
    pays: Lanes = lanes_at(work.kept_sums, SUIT[target]) + jokers * joker_worth(work, target) >= NEEDS[target]
    return pays


@inline
def cheapest_payment(work: Work, target: int, kept: int) -> int:
    """The fewest slots that take the target, of those that are not kept."""
    payments = lanes_that_pay(work, target) & lanes_at(HAS_NONE_OF, kept)
    return largest_lane(payments & lanes_at(_THRIFT, 0)) & ALL_SLOTS


@inline
def find_captures(work: Work, row: int) -> int:
    """A bit for each position that the hand takes. For each, `work.payable` gets the lanes that can be kept."""
    positions = 0
    for position in range(ROW_SIZE):
        # To keep a set of slots is to spend the others, whose lane is its mirror image.
        payable = mirrored(lanes_that_pay(work, row_card(row, position)))
        put_lanes(work.payable, position, payable)
        positions |= (true_lanes(payable) & 1) << position
    return positions
