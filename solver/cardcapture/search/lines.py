"""From the moves on the stack to a line in the layout of `game.packed`."""

from cardcapture.game import HAND_SIZE
from cardcapture.game.packed import ACTION, END, ROUND
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.table import CAPTURE, Array, row_card
from cardcapture.search.hands import cheapest_payment, weigh_hand
from cardcapture.search.layout import Work
from cardcapture.search.piles import piles_of
from cardcapture.search.state import (
    ACTION_KIND,
    ACTION_LOSES,
    ACTION_POSITION,
    NO_ACTION,
    State,
    cards_in_slots,
    load_state,
    move_parts,
)


@kernel
def write_line(work: Work, line: Array) -> None:
    """Where a move does not say what pays for a capture, the fewest cards do, and the rest are discarded next round."""
    line[0] = ROUND
    end, last_round = 1, 0
    for depth in range(work.depth):
        state, (action, kept, played) = load_state(work.states, depth), move_parts(work.move[depth])
        kind, target = ACTION_KIND[action], row_card(state.row, ACTION_POSITION[action])
        if kind == CAPTURE and not played:
            weigh_hand(work, state.hand)
            played = cheapest_payment(work, target, kept)
        played |= ACTION_LOSES[action]
        if kind != NO_ACTION:
            line[end] = ACTION * (1 + kind) + target
            last_round = _write_cards(work, line, end + 1, state, played)
            line[last_round] = ROUND
            end = last_round + 1
        end = _write_cards(work, line, end, state, ((1 << popcount(state.hand)) - 1) ^ kept ^ played)
    for place in range(last_round, end + 1):
        line[place] = END


@inline
def _write_cards(work: Work, line: Array, end: int, state: State, slots: int) -> int:
    """In the hand's order. Every card is written and only the chosen ones are kept, to spare a branch."""
    for nth in range(HAND_SIZE):
        slot = piles_of(work).in_hand_order(state, nth)
        line[end] = lowest_bit(cards_in_slots(state.hand, 1 << slot))
        end += (slots >> slot) & 1
    return end
