"""The move generator that the beam and the depth-first search share. It filters and scores children in lanes."""

import numpy as np

from cardcapture.engine.rules import LAST_RESORT, NO_RETREAT
from cardcapture.engine.table import CAPTURE, FACES, JOKERS, RETREAT, SACRIFICE, row_card
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import Lanes, in_all_lanes, lanes_at, put_lanes, true_lanes
from cardcapture.search.bounds import Spare, gave_up_too_much, losable_cards, spare_cards
from cardcapture.search.evaluate import rate_hands, rate_table, stage_of, with_noise
from cardcapture.search.hands import (
    KEEPS_NONE_OF,
    NEEDS,
    find_captures,
    foresee_draws,
    weigh_kept_cards,
    weigh_next_hands,
)
from cardcapture.search.layout import CUT_SPARE, CUT_STUCK, Work
from cardcapture.search.piles import prepare_piles
from cardcapture.search.state import (
    ACTION_KIND,
    ACTION_LOSES,
    ACTIONS,
    SUIT,
    SUIT_CARDS,
    State,
    act,
    budget_after,
    draw_up,
    list_length,
    load_state,
    save_state,
)


def _actions_within(kind: int, slots: int, row_size: int) -> int:
    return sum(
        1 << action
        for action, (its_kind, position, loses) in enumerate(ACTIONS)
        if its_kind == kind and position < row_size and not loses & ~slots
    )


# A bit for each action, by kind, the slots that may be lost, and the size of the row.
_OPEN_ACTIONS = np.array(
    [[[_actions_within(kind, slots, size) for size in range(5)] for slots in range(16)] for kind in range(4)], np.int64
)


@kernel
def list_children(work: Work, depth: int, kind: int) -> int:
    """List the actions of one kind that have a child worth trying, and return how many.

    Each gets a row of `work.actions`, `acted` (the state before the draw), `lanes` (a bit for each child) and `scores`.
    """
    depth &= 63
    state = load_state(work.states, depth)
    sacrifices = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    retreats = budget_after(work.retreats[depth], kind == RETREAT)
    prepare_piles(work, state.pile)
    actions = 0 if kind == CAPTURE else _other_actions(work, state, kind)
    if kind != CAPTURE and not actions:
        return 0
    weigh_kept_cards(work, state.hand)
    if kind == CAPTURE:
        actions = find_captures(work, state.row)
    elif kind == RETREAT and work.rules & LAST_RESORT and find_captures(work, state.row):
        return 0
    count, weighed = 0, -1
    if actions:
        foresee_draws(work, state)
    while actions:
        action = lowest_bit(actions)
        actions &= actions - 1
        acted = act(work, state, action)
        if kind != CAPTURE and gave_up_too_much(work, acted, sacrifices, retreats):
            continue
        save_state(work.acted, count, acted)
        can_retreat = may_retreat(acted.row, retreats)
        must_capture = not sacrifices and not can_retreat and (work.cuts & CUT_STUCK) != 0
        must_spare = not acted.owned & JOKERS and (work.cuts & CUT_SPARE) != 0
        # What is drawn depends on the action only at a reshuffle, through the cards owned.
        is_stale = weighed < 0 or (weighed != acted.owned and popcount(state.draw) < 4)
        if is_stale and (work.rates_moves or must_capture or must_spare):
            weigh_next_hands(work, state.hand, acted)
            weighed = acted.owned
        lanes = true_lanes(legal_lanes(work, state.hand, action))
        if acted.row and (must_capture or must_spare):
            # A child whose hand takes nothing is lost, unless it can pay for a retreat or a sacrifice.
            stuck = lanes & ~_lanes_that_capture(work, acted.row)
            if stuck and not must_capture:
                stuck = _lanes_too_poor(work, count, stuck, can_retreat)
            lanes ^= stuck
        if lanes:
            scores = in_all_lanes(0)
            if work.rates_moves:
                scores = with_noise(
                    work, rate_hands(work, acted, stage_of(state)) + rate_table(work, acted, kind, stage_of(state))
                )
            put_lanes(work.scores, count, scores)
            work.actions[count], work.lanes[count] = action, lanes
            count += 1
    return count


@inline
def legal_lanes(work: Work, hand: int, action: int) -> Lanes:
    """The ways of keeping cards that go with an action. For a capture, `find_captures` has run."""
    legal = lanes_at(KEEPS_NONE_OF, ((15 << popcount(hand)) & 15) | ACTION_LOSES[action])
    return legal & lanes_at(work.payable, action) if ACTION_KIND[action] == CAPTURE else legal


@inline
def may_retreat(row: int, retreats: int) -> bool:
    return retreats > 0 and not (FACES >> row_card(row, 0)) & 1


@inline
def _other_actions(work: Work, state: State, kind: int) -> int:
    if kind == RETREAT and (work.rules & NO_RETREAT or not may_retreat(state.row, 1)):
        return 0
    slots, hand, losable = 0, state.hand, losable_cards(work, state)
    for slot in range(4):
        slots |= int((hand & -hand & losable) != 0) << slot
        hand &= hand - 1
    actions: int = _OPEN_ACTIONS[kind, slots, list_length(state.row)]
    return actions


@inline
def _lanes_that_capture(work: Work, row: int) -> int:
    able = in_all_lanes(0)
    for position in range(4):
        target = row_card(row, position)
        able |= lanes_at(work.attacks, SUIT[target]) >= NEEDS[target]
    return true_lanes(able)


@kernel
def _lanes_too_poor(work: Work, row: int, lanes: int, can_retreat: bool) -> int:
    """Those of the lanes whose next hand has no card to spare for a retreat, or else no two for a sacrifice."""
    acted = load_state(work.acted, row)
    spare, poor = spare_cards(work, acted.owned, acted.enemies), 0
    while lanes:
        kept = lowest_bit(lanes)
        lanes &= lanes - 1
        cards, wanted = work.kept_cards[kept & 15], 4 - popcount(kept)
        # The cards drawn before a reshuffle are often enough, and far quicker to tell.
        is_poor = _is_poor(cards | work.drawn[wanted & 7, 0], spare, can_retreat)
        if is_poor & (wanted > popcount(acted.draw)):
            is_poor = _is_poor(draw_up(work, acted, cards).hand, spare, can_retreat)
        poor |= int(is_poor) << kept
    return poor


@inline
def _is_poor(hand: int, spare: Spare, can_retreat: bool) -> bool:
    first = hand & spare.losable
    second = first & (first - 1) & ~(spare.only_singly & SUIT_CARDS[lowest_bit(first)])
    return bool((first if can_retreat else second) == 0)
