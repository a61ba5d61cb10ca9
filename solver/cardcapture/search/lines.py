"""From the moves on the stack to a line in the layout of `game.packed`."""

from itertools import combinations

import numpy as np

from cardcapture.engine.table import CAPTURE, Array, row_card
from cardcapture.game.packed import ACTION, END, ROUND
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import LANES, lanes_at, largest_lane, mirrored
from cardcapture.search.hands import KEEPS_NONE_OF, paying_lanes, weigh_kept_cards
from cardcapture.search.layout import Work
from cardcapture.search.state import ACTION_KIND, ACTION_LOSES, ACTION_POSITION, NO_ACTION, load_state

_FEWEST_FIRST = [sum(1 << slot for slot in slots) for size in range(5) for slots in combinations(range(4), size)]
# For each set of slots: how early it comes in that list, above the set itself.
_THRIFT = np.array([LANES * (LANES - _FEWEST_FIRST.index(slots)) + slots for slots in range(LANES)], np.int16)


@entry
def pack_stacked_line(works: Array, line: Array) -> None:
    write_line(works[0], line)


@kernel
def write_line(work: Work, line: Array) -> None:
    """A capture is paid by the fewest cards. The other unkept ones are discarded next round, to the same effect."""
    line[0] = ROUND
    end, last_round = 1, 0
    for depth in range(work.depth):
        state, action, kept = load_state(work.states, depth), work.move[depth] >> 4, work.move[depth] & 15
        unkept = ((1 << popcount(state.hand)) - 1) ^ kept
        if ACTION_KIND[action] != NO_ACTION:
            target, played = row_card(state.row, ACTION_POSITION[action]), ACTION_LOSES[action]
            if ACTION_KIND[action] == CAPTURE:
                weigh_kept_cards(work, state.hand)
                # Mirrored, a lane stands for the slots that it plays.
                pays = mirrored(paying_lanes(work, target)) & lanes_at(KEEPS_NONE_OF, kept)
                played = largest_lane(pays & lanes_at(_THRIFT, 0)) & 15
            line[end] = ACTION * (1 + ACTION_KIND[action]) + target
            last_round = _write_cards(line, end + 1, state.hand, played)
            line[last_round] = ROUND
            end, unkept = last_round + 1, unkept ^ played
        end = _write_cards(line, end, state.hand, unkept)
    for place in range(last_round, end + 1):
        line[place] = END


@inline
def _write_cards(line: Array, end: int, hand: int, slots: int) -> int:
    """Every slot is written and only the chosen ones are kept, since a branch here would be hard to predict."""
    for slot in range(4):
        line[end] = lowest_bit(hand)
        end += (slots >> slot) & 1
        hand &= hand - 1
    return end
