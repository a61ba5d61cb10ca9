"""The move generator that the beam and the depth-first search share. It filters and scores children in lanes."""

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import Lanes, in_all_lanes, lanes_at, put_lanes, true_lanes
from cardcapture.packed_rules.rules import LAST_RESORT, NO_RETREAT
from cardcapture.packed_rules.table import CAPTURE, FACES, JOKERS, RETREAT, SACRIFICE, row_card
from cardcapture.search.bounds import Spare, gave_up_too_much, losable_cards, spare_cards, uses
from cardcapture.search.evaluate import rate_hands, rate_table, weights_for, with_noise
from cardcapture.search.hands import CARDS_WANTED, HAS_NONE_OF, NEEDS, cheapest_payment, find_captures, weigh_hand
from cardcapture.search.layout import ALL_SLOTS, CUT_SPARE, CUT_STUCK, FOR_SEARCHES, Work
from cardcapture.search.piles import piles_of
from cardcapture.search.state import (
    ACTION_KIND,
    ACTION_LOSES,
    ACTIONS,
    NO_ACTION,
    SUIT,
    SUIT_CARDS,
    State,
    budget_after,
    empty_slots,
    list_length,
    load_state,
    pack_move,
    save_state,
)
from cardcapture.search.steps import act, foresee_draws, weigh_next_hands


def _actions_within(kind: int, slots: int, row_size: int) -> int:
    return sum(
        1 << action
        for action, (its_kind, position, loses) in enumerate(ACTIONS)
        if its_kind == kind and position < row_size and not loses & ~slots
    )


# A bit for each action, by kind, the slots that may be lost, and the size of the row.
_OPEN_ACTIONS = np.array(
    [
        [[_actions_within(kind, slots, size) for size in range(ROW_SIZE + 1)] for slots in range(ALL_SLOTS + 1)]
        for kind in range(NO_ACTION + 1)
    ],
    np.int64,
)


@kernel
def list_children(work: Work, depth: int, kind: int) -> int:
    """Lists the actions of one kind that have a child worth trying, and returns how many.

    Each gets a row of `work.actions`, `after_action`, `lanes` (a bit for each way of keeping cards) and `scores`.
    """
    depth &= 63
    state = load_state(work.states, depth)
    sacrifices = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    retreats = budget_after(work.retreats[depth], kind == RETREAT)
    actions, count, weighed = _open_actions(work, state, kind), 0, -1
    while actions:
        action, actions = lowest_bit(actions), actions & (actions - 1)
        after = act(work, state, action)
        if kind != CAPTURE and gave_up_too_much(work, after, sacrifices, retreats):
            continue
        save_state(work.after_action, count, after)
        can_retreat = may_retreat(after.row, retreats)
        must_capture = not sacrifices and not can_retreat and uses(work, CUT_STUCK)
        must_spare = not after.owned & JOKERS and uses(work, CUT_SPARE)
        # What is drawn depends on the action only at a reshuffle, through the cards owned.
        is_stale = weighed < 0 or (weighed != after.owned and popcount(state.draw) < HAND_SIZE)
        if is_stale and (work.rates_moves or must_capture or must_spare):
            weigh_next_hands(work, state.hand, action, after)
            weighed = after.owned
        lanes = true_lanes(legal_lanes(work, state.hand, action))
        if after.row and (must_capture or must_spare):
            # A child whose hand takes nothing is lost, unless it can pay for a retreat or a sacrifice.
            stuck = lanes & _lanes_without_a_capture(work, after, kind)
            if stuck and not must_capture:
                stuck = _lanes_with_nothing_to_spare(work, count, stuck, can_retreat)
            lanes ^= stuck
        if lanes:
            put_lanes(work.scores, count, _scores(work, state, after, kind) if work.rates_moves else in_all_lanes(0))
            work.actions[count], work.lanes[count] = action, lanes
            count += 1
    return count


@inline
def usual_move(work: Work, state: State, action: int, kept: int) -> int:
    """For searches that try one payment for each capture. `weigh_hand` has run."""
    names_payment = piles_of(work).KEEPS_ORDER and ACTION_KIND[action] == CAPTURE
    return pack_move(action, kept, cheapest_payment(work, row_card(state.row, action), kept) if names_payment else 0)


@inline
def _open_actions(work: Work, state: State, kind: int) -> int:
    """A bit for each action of this kind that the rules and the spare cut allow. It also weighs the hand."""
    piles_of(work).prepare(work, state.pile)
    actions = 0 if kind == CAPTURE else _other_actions(work, state, kind)
    if kind != CAPTURE and not actions:
        return 0
    weigh_hand(work, state.hand)
    if kind == CAPTURE or (kind == RETREAT and work.rules & LAST_RESORT):
        captures = find_captures(work, state.row)
        actions = captures if kind == CAPTURE else 0 if captures else actions
    if actions:
        foresee_draws(work, state)
    return actions


@inline
def _scores(work: Work, state: State, after_action: State, kind: int) -> Lanes:
    weights = weights_for(work, FOR_SEARCHES, state)
    return with_noise(work, rate_hands(work, after_action, weights) + rate_table(work, after_action, kind, weights))


@inline
def legal_lanes(work: Work, hand: int, action: int) -> Lanes:
    """The ways of keeping cards that go with an action. For a capture, `find_captures` has run."""
    legal = lanes_at(HAS_NONE_OF, empty_slots(hand) | ACTION_LOSES[action])
    return legal & lanes_at(work.payable, action) if ACTION_KIND[action] == CAPTURE else legal


@inline
def may_retreat(row: int, retreats: int) -> bool:
    return retreats > 0 and not (FACES >> row_card(row, 0)) & 1


@inline
def _other_actions(work: Work, state: State, kind: int) -> int:
    if kind == RETREAT and (work.rules & NO_RETREAT or not may_retreat(state.row, 1)):
        return 0
    slots, hand, losable = 0, state.hand, losable_cards(work, state)
    for slot in range(HAND_SIZE):
        slots |= ((hand & -hand & losable) != 0) << slot
        hand &= hand - 1
    actions: int = _OPEN_ACTIONS[kind, slots, list_length(state.row)]
    return actions


@inline
def _lanes_without_a_capture(work: Work, after_action: State, kind: int) -> int:
    """Those whose next hand is sure to take nothing."""
    able = in_all_lanes(0)
    for position in range(ROW_SIZE):
        target = row_card(after_action.row, position)
        able |= lanes_at(work.attacks, SUIT[target]) >= NEEDS[target]
    if piles_of(work).KEEPS_ORDER and kind == CAPTURE:
        # Only one payment was weighed, and after a reshuffle another may give a better hand.
        able |= lanes_at(CARDS_WANTED, 0) > popcount(after_action.draw)
    return ~true_lanes(able)


@kernel
def _lanes_with_nothing_to_spare(work: Work, row: int, lanes: int, can_retreat: bool) -> int:
    """Those of the lanes whose next hand has no card to spare for a retreat, or else no two for a sacrifice."""
    after = load_state(work.after_action, row)
    spare, stuck = spare_cards(work, after.owned, after.enemies), 0
    while lanes:
        kept = lowest_bit(lanes)
        lanes &= lanes - 1
        cards, wanted = work.kept_cards[kept & ALL_SLOTS], HAND_SIZE - popcount(kept)
        # The cards drawn before a reshuffle are often enough, and far quicker to tell.
        cannot_pay = _cannot_pay(cards | work.drawn[wanted & 7, 0], spare, can_retreat)
        if cannot_pay & (wanted > popcount(after.draw)):
            cannot_pay = _cannot_pay(piles_of(work).draw_up(work, after, cards, 0).hand, spare, can_retreat)
        stuck |= cannot_pay << kept
    return stuck


@inline
def _cannot_pay(hand: int, spare: Spare, can_retreat: bool) -> bool:
    first = hand & spare.losable
    second = first & (first - 1) & ~(spare.only_singly & SUIT_CARDS[lowest_bit(first)])
    return bool((first if can_retreat else second) == 0)
