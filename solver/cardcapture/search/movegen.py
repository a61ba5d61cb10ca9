"""The move generator that every search shares. It scores children without building them."""

import numpy as np

from cardcapture.engine.moves import some_face_is_out_of_reach
from cardcapture.engine.rules import LAST_RESORT, NO_RETREAT
from cardcapture.engine.table import CAPTURE, FACES, RETREAT, SACRIFICE, row_card
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import Lanes, in_all_lanes, lane_max, lanes_at, put_lanes, true_lanes
from cardcapture.search.evaluate import rate_hands, rate_table, with_noise
from cardcapture.search.hands import KEEPS_NONE_OF, NEEDS, find_captures, weigh_kept_cards, weigh_next_hands
from cardcapture.search.layout import CUT_STUCK, CUT_SUIT, Work
from cardcapture.search.piles import prepare_piles
from cardcapture.search.state import (
    ACTION_KIND,
    ACTION_LOSES,
    ACTIONS,
    SUIT,
    State,
    act,
    budget_after,
    list_length,
    load_state,
)

#: The score of a lane that is no move, or that has been tried.
NO_MOVE = -(2**15)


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
def list_children(work: Work, depth: int, kind: int) -> None:
    """Put the children that one kind of action gives on the stack: a row of scores for each action."""
    depth &= 63
    state = load_state(work.states, depth)
    sacrifices = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    retreats = budget_after(work.retreats[depth], kind == RETREAT)
    prepare_piles(work, state.pile)
    weigh_kept_cards(work, state.hand)
    actions = find_captures(work, state.row) if kind == CAPTURE else _other_actions(work, state, kind)
    end = work.first_action[depth]
    hands_are_weighed = False
    while actions:
        action = lowest_bit(actions)
        actions &= actions - 1
        acted = act(work, state, action)
        legal = legal_lanes(work, state.hand, action)
        if (
            kind != CAPTURE
            and work.cuts & CUT_SUIT
            and some_face_is_out_of_reach(work.rules, acted.owned, acted.enemies)
        ):
            continue
        must_capture = (work.cuts & CUT_STUCK) != 0 and _must_capture(acted, sacrifices, retreats)
        if (must_capture or work.rates_moves) and not hands_are_weighed:
            weigh_next_hands(work, state.hand, acted)
            # Short of a reshuffle, what is drawn does not depend on the action.
            hands_are_weighed = popcount(state.draw) >= 4
        if must_capture:
            legal &= _can_capture(work, acted.row)
            if not true_lanes(legal):
                continue
        scores = rate_hands(work, acted) + rate_table(work, acted) if work.rates_moves else in_all_lanes(0)
        put_lanes(work.scores, end, only_where(legal, with_noise(work, scores)))
        work.actions[end] = action
        end += 1
    work.first_action[depth + 1] = end


@inline
def legal_lanes(work: Work, hand: int, action: int) -> Lanes:
    """The ways of keeping cards that go with an action. For a capture, `find_captures` has run."""
    legal = lanes_at(KEEPS_NONE_OF, ((15 << popcount(hand)) & 15) | ACTION_LOSES[action])
    return legal & lanes_at(work.payable, action) if ACTION_KIND[action] == CAPTURE else legal


@inline
def only_where(legal: Lanes, scores: Lanes) -> Lanes:
    return ((lane_max(scores, NO_MOVE + 1) ^ NO_MOVE) & legal) ^ NO_MOVE


@inline
def may_retreat(row: int, retreats: int) -> bool:
    return retreats > 0 and not (FACES >> row_card(row, 0)) & 1


@inline
def _other_actions(work: Work, state: State, kind: int) -> int:
    if kind == RETREAT and (work.rules & NO_RETREAT or not may_retreat(state.row, 1)):
        return 0
    if kind == RETREAT and work.rules & LAST_RESORT and find_captures(work, state.row):
        return 0
    expendable, hand = 0, state.hand
    for slot in range(4):
        expendable |= int((hand & -hand & ~FACES) != 0) << slot
        hand &= hand - 1
    actions: int = _OPEN_ACTIONS[kind, expendable, list_length(state.row)]
    return actions


@inline
def _must_capture(acted: State, sacrifices: int, retreats: int) -> bool:
    """If so, a hand that takes nothing has no move within the budget, and its child is lost."""
    return acted.row != 0 and sacrifices == 0 and not may_retreat(acted.row, retreats)


@inline
def _can_capture(work: Work, row: int) -> Lanes:
    able = in_all_lanes(0)
    for position in range(4):
        target = row_card(row, position)
        able |= lanes_at(work.attacks, SUIT[target]) >= NEEDS[target]
    return able
