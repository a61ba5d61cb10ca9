"""Depth-first search for a win within a budget of sacrifices and retreats.

The stack lives in the thread's record, so a search can pause at a node limit and go on later. Every round removes an
enemy or two non-faces, so there are no cycles, and a state is refuted once all its children are.

Most children have been refuted by another path already. So a node lists only its children's keys, and starts fetching
their buckets; a child is built, and counted as a node, only if the table does not know it.
"""

from cardcapture.game import HAND_SIZE
from cardcapture.jit import inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.table import CAPTURE, RETREAT, SACRIFICE, Array, row_card
from cardcapture.search.bounds import gave_up_too_much, is_out_of_time, uses
from cardcapture.search.evaluate import next_random
from cardcapture.search.layout import CUT_BURIED_ORDER, PAUSED, REFUTED, WON, Work
from cardcapture.search.movegen import list_children, may_retreat
from cardcapture.search.piles import piles_of
from cardcapture.search.state import NO_ACTION, State, budget_after, load_state, move_parts, pack_move
from cardcapture.search.steps import push_move
from cardcapture.search.transposition import (
    NO_ENTRY,
    ORDER_FITS_BELOW,
    Key,
    expect_probe,
    find_refutation,
    in_buried_order,
    record_refutation,
)
from cardcapture.search_driver import UNLIMITED

_EXHAUSTED = -1
_NEVER = 2**62
_ROUNDS_TAKEN_BACK, _LEAST_NOISE = 4, 60
_TWO_CARDS = 64  # a list from this up has two cards or more, and so an order


@kernel
def search_depth_first(work: Work, table: Array, node_limit: int) -> int:
    """Goes on from `work.depth` until `work.nodes` reaches the limit. A win leaves its line on the stack.

    A new search has its budget at depth 0, and `work.depth` and `work.next_restart` at 0.
    """
    depth = work.depth & 63
    while work.nodes < node_limit:
        frame = work.frames[depth]
        if work.nodes >= work.next_restart:
            depth = _restart(work, depth)
            if not depth and gave_up_too_much(work, load_state(work.states, 0), work.sacrifices[0], work.retreats[0]):
                return REFUTED
            kind = _open(work, depth)
        elif frame.next_child < frame.end_child:
            move, key = _take_child(work, depth)
            if _is_known(work, table, key, depth):
                continue
            child = push_move(work, depth, move)
            if not child.row:
                work.depth = depth + 1
                return WON
            if _is_refuted_in_order(work, table, child, key, depth):
                continue
            depth += 1
            kind = _open(work, depth)
        else:
            kind = _next_kind(work, depth)
        if kind != _EXHAUSTED:
            _stack_children(work, table, depth, kind)
        elif depth == 0:
            return REFUTED
        else:
            _remember(work, table, depth)
            depth -= 1
    work.depth = depth
    return PAUSED


@inline
def _restart(work: Work, depth: int) -> int:
    """The depth to go back to. Its node is opened afresh, so it is still refuted only once all its children are.

    Every second restart goes back twice as far, every fourth four times, and so on. To go back to the root each time
    would throw away a rare path through the opening for the sake of a bad endgame.
    """
    if not work.patience:
        work.next_restart = _NEVER
        return 0
    work.restarts += 1
    work.next_restart, work.noise = work.nodes + work.patience, _LEAST_NOISE << (next_random(work) % 3)
    back: int = _ROUNDS_TAKEN_BACK * (work.restarts & -work.restarts)
    return max(0, depth - back)


@inline
def _open(work: Work, depth: int) -> int:
    """Counts a node, and returns the first kind of action to try there."""
    frame, state = work.frames[depth], load_state(work.states, depth)
    frame.nodes_before, frame.order_uses_before = work.nodes, work.order_uses
    work.nodes += 1
    work.order_uses += state.cursor == work.deck_size
    sacrifices, may_discard = work.sacrifices[depth], work.may_discard and not depth
    is_cut = not may_discard and is_out_of_time(work, state, sacrifices, work.retreats[depth])
    # The horizon bound reads a hand of cards for each draw phase that is left. Listing children reads the next hand.
    hands_read = popcount(state.enemies) + sacrifices - 1 if is_cut else 1
    piles_of(work).note_reading(work, depth, HAND_SIZE * hands_read)
    return _EXHAUSTED if is_cut else NO_ACTION if may_discard else CAPTURE


@kernel
def _stack_children(work: Work, table: Array, depth: int, kind: int) -> None:
    """The children that a kind of action gives, best first: each one's score and move, and its key."""
    depth &= 63
    frame = work.frames[depth]
    first = end = work.frames[depth - 1].top if depth else 0
    # With no budget to mind, a good sacrifice should not wait until every retreat is refuted.
    is_free = work.sacrifices[depth] == work.retreats[depth] == UNLIMITED
    last_kind = SACRIFICE if kind == RETREAT and is_free and work.rates_moves else kind
    state, piles = load_state(work.states, depth), piles_of(work)
    for each in range(kind, last_kind + 1):
        for row in range(list_children(work, depth, each)):
            action, after_action, lanes = work.actions[row], load_state(work.after_action, row), work.lanes[row]
            while lanes:
                kept, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                payments = piles.payments(work, state.hand, row_card(state.row, action), kept) if each == CAPTURE else 1
                while payments:
                    paid, payments = lowest_bit(payments), payments & (payments - 1)
                    key = piles.key_after_draw(work, after_action, kept, paid)
                    expect_probe(table, key)
                    _insert(work, first, end, (work.scores[row, kept] << 16) | pack_move(action, kept, paid), key)
                    end += 1
    frame.kind, frame.next_child, frame.end_child, frame.top = last_kind, first, end, end
    frame.child_sacrifices = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    frame.child_retreats = budget_after(work.retreats[depth], kind == RETREAT)


@inline
def _insert(work: Work, first: int, place: int, scored_move: int, key: Key) -> None:
    """One step of an insertion sort of the children from `first` to `place`."""
    while place > first and (work.children[place - 1, 0] >> 16) < (scored_move >> 16):
        for word in range(1 + len(key)):
            work.children[place, word] = work.children[place - 1, word]
        place -= 1
    work.children[place, 0] = scored_move
    for word in range(len(key)):
        work.children[place, 1 + word] = key[word]


@inline
def _take_child(work: Work, depth: int) -> tuple[int, Key]:
    """Unrated children are in no order. Taking them from either end at random keeps threads apart."""
    frame = work.frames[depth]
    from_end = next_random(work) >> 31 if work.noise and not work.rates_moves else 0
    frame.child = frame.end_child - 1 if from_end else frame.next_child
    frame.next_child, frame.end_child = frame.next_child + 1 - from_end, frame.end_child - from_end
    return work.children[frame.child, 0] & 0xFFFF, _stacked_key(work, frame.child)


@inline
def _stacked_key(work: Work, child: int) -> Key:
    words = work.children[child]
    return Key(words[1], words[2], words[3], words[4], words[5])


@inline
def _next_kind(work: Work, depth: int) -> int:
    """Captures are tried first, then retreats, then sacrifices."""
    kind = work.frames[depth].kind
    if kind == CAPTURE and may_retreat(load_state(work.states, depth).row, work.retreats[depth]):
        return RETREAT
    return SACRIFICE if kind < SACRIFICE and work.sacrifices[depth] else _EXHAUSTED


@inline
def _is_known(work: Work, table: Array, key: Key, depth: int) -> bool:
    """Whether the table refutes a child of the node at this depth."""
    frame = work.frames[depth]
    piles_word = find_refutation(table, key, frame.child_sacrifices, frame.child_retreats, work.threads > 1)
    if piles_word == NO_ENTRY:
        return False
    _, kept, _ = move_parts(work.children[frame.child, 0])
    piles_of(work).note_entry(work, depth, HAND_SIZE - popcount(kept), piles_word)
    return True


@inline
def _is_refuted_in_order(work: Work, table: Array, child: State, key: Key, depth: int) -> bool:
    # A thread that has used no order has stored no ordered entry, and to miss another thread's is harmless.
    if not _TWO_CARDS <= child.buried < ORDER_FITS_BELOW or (uses(work, CUT_BURIED_ORDER) and not work.order_uses):
        return False
    found = _is_known(work, table, in_buried_order(key, child.buried), depth)
    work.order_uses += found
    return found


@inline
def _remember(work: Work, table: Array, depth: int) -> None:
    """A refutation that never came to the end of the deck holds for any order of the cards buried under it.

    `order_uses` counts the nodes opened with the deck used up, and the hits on entries that rest on an order.
    """
    frame, buried = work.frames[depth], load_state(work.states, depth).buried
    key = _stacked_key(work, work.frames[depth - 1].child)
    piles_word = piles_of(work).word_to_store(work, depth, key.piles)
    if buried >= _TWO_CARDS and (work.order_uses != frame.order_uses_before or not uses(work, CUT_BURIED_ORDER)):
        if buried >= ORDER_FITS_BELOW:
            return
        key = in_buried_order(key, buried)
    if piles_word != NO_ENTRY:
        budget = work.sacrifices[depth], work.retreats[depth]
        record_refutation(table, key, piles_word, budget, work.nodes - frame.nodes_before)
        work.stored += 1
