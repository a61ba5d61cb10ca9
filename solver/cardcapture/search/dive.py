"""The quickest way to most wins: play greedily, and at a dead end take back some rounds and add noise to the choices.

A dive tries one action a node and remembers nothing, so it can find a win but never rules one out.

A greedy line often *stalls*: it sacrifices the last enemy, which returns at once. That is legal, but looks absurd and
hangs some editions. So for a line that will be shown, the dive goes on a little, with such a sacrifice as a dead end.
"""

from typing import NamedTuple

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE, Game
from cardcapture.game.packed import END, LINE_BYTES
from cardcapture.jit import entry, highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.jit.lanes import Lanes, lane_max, lanes_at, largest_lane, true_lanes
from cardcapture.packed_rules.packing import require_numbers
from cardcapture.packed_rules.rules import NO_RETREAT
from cardcapture.packed_rules.table import FACES, RETREAT, SACRIFICE, Array, load_table, row_card
from cardcapture.search.bounds import gave_up_too_much, losable_cards
from cardcapture.search.evaluate import next_random, rate_hands, rate_loss, rate_target, weights_for, with_noise
from cardcapture.search.hands import find_captures, weigh_hand
from cardcapture.search.layout import FOR_DIVES, Work
from cardcapture.search.lines import write_line
from cardcapture.search.movegen import legal_lanes, usual_move
from cardcapture.search.piles import piles_of
from cardcapture.search.state import (
    FIRST_RETREAT,
    OPENING,
    RANK,
    SACRIFICE_OF,
    State,
    cards_in_slots,
    kind_of,
    list_length,
    load_state,
    move_parts,
    save_state,
)
from cardcapture.search.steps import act, weigh_next_hands
from cardcapture.search.thread_data import put_game
from cardcapture.search_driver import UNLIMITED

#: In place of a seed: the game in `work.table` and `work.dealer`.
LOADED_GAME = -1
_DEAD_END = _NO_STALL = -1
_NODES_A_CALL = 2**15
_NO_MOVE = -(2**15)
_NOISE, _NODES_AT_LOW_NOISE = 16, 256
_ROUNDS_TAKEN_BACK = 6


class Dives(NamedTuple):
    """By the index of the seed. The counts of a game that is not won are 0."""

    won: Array
    nodes: Array
    rounds: Array
    retreats: Array
    sacrifices: Array
    lines: Array  #: row k is the packed line of game `k * line_every`, and empty unless that is won


def new_dives(games: int, line_every: int) -> Dives:
    lines = np.full((-(-games // line_every), LINE_BYTES), END, np.uint8)
    nodes, rounds, retreats, sacrifices = np.zeros((4, games), np.int64)
    return Dives(np.zeros(games, np.bool_), nodes, rounds, retreats, sacrifices, lines)


def run_dives(works: Array, seeds: Array, nodes: int, line_every: int, ending_limit: int = 0) -> Dives:
    dives, done = new_dives(len(seeds), line_every), 0
    while done < len(seeds):
        done = dive_into_seeds(works, seeds, dives, done, line_every, nodes, ending_limit)
    return dives


def load_game(works: Array, game: Game, nodes: int, ending_limit: int = 0) -> Dives:
    """Makes a determined game the root of the record's searches, and dives into it for so many nodes."""
    put_game(works, game)
    dives = run_dives(works, np.array([LOADED_GAME], np.int64), nodes, 1, ending_limit)
    require_numbers(works["dealer"])
    return dives


@entry
def dive_into_seeds(
    works: Array, seeds: Array, dives: Dives, index: int, line_every: int, node_limit: int, ending_limit: int
) -> int:
    """Dive into deals from `index` on, for some milliseconds, and return the index to go on from.

    A win that stalls is retried until the deal has had `ending_limit` nodes in all. The last deal stays loaded.
    """
    work = works[0]
    pause = work.nodes + _NODES_A_CALL
    while index < len(seeds) and work.nodes < pause:
        if seeds[index] == LOADED_GAME:
            save_state(work.states, 0, piles_of(work).load(work, load_table(work.table)))
        else:
            work.may_discard = True
            save_state(work.states, 0, piles_of(work).set_up(work, seeds[index]))
        before = work.nodes
        work.noise = work.random = 0
        # A loop, so that the dive is inlined only once. It goes round again only for a win that stalls.
        start, last_node, may_stall = 0, before + node_limit, True
        while start != _NO_STALL and _dive(work, start, last_node, may_stall):
            _record_win(work, dives, index, line_every)
            start, last_node, may_stall = _first_stall(work), before + ending_limit, False
        dives.nodes[index] = work.nodes - before
        index += 1
    return index


@inline
def _record_win(work: Work, dives: Dives, index: int, line_every: int) -> None:
    retreats = sacrifices = 0
    for depth in range(work.depth):
        kind = kind_of(work.move[depth])
        retreats, sacrifices = retreats + (kind == RETREAT), sacrifices + (kind == SACRIFICE)
    dives.won[index], dives.rounds[index] = True, work.depth - work.may_discard
    dives.retreats[index], dives.sacrifices[index] = retreats, sacrifices
    if index % line_every == 0:
        write_line(work, dives.lines[index // line_every])


@inline
def _first_stall(work: Work) -> int:
    """The depth of the first of the sacrifices that come just before the winning move."""
    depth = last = work.depth - 1
    while depth and kind_of(work.move[depth - 1]) == SACRIFICE:
        depth -= 1
    return int(depth) if depth < last else _NO_STALL


@inline
def _dive(work: Work, depth: int, node_limit: int, may_stall: bool) -> bool:
    """From the state at this depth of the stack. It may take back the moves that led there."""
    failures, patience = 0, work.nodes + _NODES_AT_LOW_NOISE
    state = load_state(work.states, depth)
    while work.nodes < node_limit:
        work.nodes += 1
        piles_of(work).prepare(work, state.pile)
        weigh_hand(work, state.hand)
        captures = find_captures(work, state.row)
        if depth == 0 and work.may_discard:
            action = OPENING
        elif captures:
            action = _best_capture(work, state, captures)
        else:
            action = _least_loss(work, depth, may_stall)
        if action == _DEAD_END:
            # Every second failure goes back twice as far, every fourth four times, and so on.
            failures += 1
            depth = max(0, depth - _ROUNDS_TAKEN_BACK * (failures & -failures))
            # A little noise gets past most dead ends. Where it does not, the dive would only repeat itself.
            doublings = next_random(work) & 3 if work.nodes > patience else 0
            state, work.noise = load_state(work.states, depth), _NOISE << doublings
            continue
        work.move[depth], state = _keep_best_cards(work, state, action)
        depth = (depth + 1) & 63
        save_state(work.states, depth, state)
        if not state.row:
            work.depth = depth
            return True
    return False


@inline
def _keep_best_cards(work: Work, state: State, action: int) -> tuple[int, State]:
    """The whole move, and the state after it."""
    after = act(work, state, action)
    weigh_next_hands(work, state.hand, action, after)
    scores = with_noise(work, rate_hands(work, after, weights_for(work, FOR_DIVES, after)))
    scores = _only_where(legal_lanes(work, state.hand, action), scores)
    move = usual_move(work, state, action, lowest_bit(true_lanes(scores >= largest_lane(scores))))
    _, kept, paid = move_parts(move)
    return move, piles_of(work).draw_up(work, after, cards_in_slots(state.hand, kept), cards_in_slots(state.hand, paid))


@inline
def _only_where(legal: Lanes, scores: Lanes) -> Lanes:
    """The other lanes get a score below every real one."""
    return ((lane_max(scores, _NO_MOVE + 1) ^ _NO_MOVE) & legal) ^ _NO_MOVE


@inline
def _best_capture(work: Work, state: State, captures: int) -> int:
    noise = next_random(work) if work.noise else 0
    best = -(2**32)  # a score, with its position as the remainder
    for position in range(ROW_SIZE):
        # The more lanes can pay, the fewer cards the capture takes.
        spare_cards = highest_bit(popcount(true_lanes(lanes_at(work.payable, position))) | 1)
        score = rate_target(work, state, position, spare_cards) + ((noise >> (8 * position)) & 255)
        is_out_of_reach = (~captures >> position) & 1
        best = max(best, ROW_SIZE * score + position - (is_out_of_reach << 30))
    return best % ROW_SIZE


@kernel
def _least_loss(work: Work, depth: int, may_stall: bool) -> int:
    """Retreat with the least useful card, or else sacrifice the two least useful against the highest enemy."""
    state = load_state(work.states, depth)
    unset = 2**32
    least = second = unset  # losses, each with its slot as the remainder
    hand, losable = state.hand, losable_cards(work, state)
    for slot in range(popcount(hand)):
        card = lowest_bit(hand)
        hand &= hand - 1
        if (losable >> card) & 1:
            loss = HAND_SIZE * rate_loss(work, state, card) + slot
            least, second = min(least, loss), min(second, max(least, loss))
    if least != unset and not work.rules & NO_RETREAT and not (FACES >> row_card(state.row, 0)) & 1:
        action: int = FIRST_RETREAT + least % HAND_SIZE
    elif second != unset and (may_stall or list_length(state.row) > 1):
        slots = (1 << (least % HAND_SIZE)) | (1 << (second % HAND_SIZE))
        action = SACRIFICE_OF[slots] + _highest_position(work, state.row)
    else:
        return _DEAD_END
    retreats = 0 if work.rules & NO_RETREAT else UNLIMITED
    return _DEAD_END if gave_up_too_much(work, act(work, state, action), UNLIMITED, retreats) else action


@inline
def _highest_position(work: Work, row: int) -> int:
    highest = best = 0
    for position in range(list_length(row)):
        rank = RANK[row_card(row, position)] + (next_random(work) & 7 if work.noise > _NOISE else 0)
        if rank > highest:
            highest, best = rank, position
    return best
