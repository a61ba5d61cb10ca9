"""Depth-first search for a win within a budget of sacrifices and retreats.

The stack lives in the thread's record, so a search can pause at a node limit and go on later. Every round removes an
enemy or two non-faces, so there are no cycles, and a state is refuted once all its children are.

Most children have been refuted by another path already. So a node lists only its children's keys, and starts fetching
their buckets; a child is built, and counted as a node, only if the table does not know it.
"""

from cardcapture.engine.table import CAPTURE, RETREAT, SACRIFICE, Array
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount
from cardcapture.search.bounds import is_out_of_time
from cardcapture.search.evaluate import next_random, weigh_coming_enemies
from cardcapture.search.layout import CUT_BURIED_ORDER, PAUSED, REFUTED, UNLIMITED, WON, Work
from cardcapture.search.movegen import list_children, may_retreat
from cardcapture.search.state import (
    NO_ACTION,
    State,
    budget_after,
    draw_up,
    load_state,
    push_move,
)
from cardcapture.search.transposition import (
    ORDER_FITS_BELOW,
    Key,
    expect_probe,
    in_buried_order,
    is_refuted,
    key_of,
    record_refutation,
)

RESUME = -1
_EXHAUSTED = -1
_NEVER = 2**62
_ROUNDS_TAKEN_BACK, _LEAST_NOISE = 4, 60
_TWO_CARDS = 64  # a list from this up has two cards or more, and so an order


@entry
def search_depth_first(works: Array, table: Array, sacrifices: int, retreats: int, node_limit: int) -> int:
    """Search until `work.nodes` reaches the limit. Budgets of `RESUME` go on with the paused question.

    A win leaves its line on the stack.
    """
    work = works[0]
    if sacrifices != RESUME:
        weigh_coming_enemies(work)
        work.depth, work.sacrifices[0], work.retreats[0] = 0, sacrifices, retreats
        work.next_restart = 0
    depth = work.depth & 63
    while work.nodes < node_limit:
        frame = work.frames[depth]
        if work.nodes >= work.next_restart:
            depth = _restart(work, depth)
            _open(work, depth)
            kind = NO_ACTION if work.may_discard and not depth else CAPTURE
        elif frame.next_child < frame.end_child:
            # Unrated children are in no order. Taking them from either end at random keeps threads apart.
            from_end = next_random(work) >> 31 if work.noise and not work.rates_moves else 0
            frame.child = frame.end_child - 1 if from_end else frame.next_child
            frame.next_child, frame.end_child = frame.next_child + 1 - from_end, frame.end_child - from_end
            move, key = work.children[frame.child, 0] & 0xFFFF, _stacked_key(work, frame.child)
            if _is_known(work, table, key, depth):
                continue
            child = push_move(work, depth, move)
            if not child.row:
                work.depth = depth + 1
                return WON
            if _is_refuted_in_order(work, table, child, key, depth):
                continue
            depth, kind = depth + 1, CAPTURE
            _open(work, depth)
            if is_out_of_time(work, child, frame.child_sacrifices, frame.child_retreats):
                kind = _EXHAUSTED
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
    return int(max(0, depth - _ROUNDS_TAKEN_BACK * (work.restarts & -work.restarts)))


@inline
def _open(work: Work, depth: int) -> None:
    frame = work.frames[depth]
    frame.nodes_before, frame.order_uses_before = work.nodes, work.order_uses
    work.nodes += 1
    work.order_uses += int(load_state(work.states, depth).cursor == work.deck_size)


@kernel
def _stack_children(work: Work, table: Array, depth: int, kind: int) -> None:
    """The children that a kind of action gives, best first: each one's score and move, and its key."""
    depth &= 63
    frame = work.frames[depth]
    first = end = work.frames[depth - 1].top if depth else 0
    # With no budget to mind, a good sacrifice should not wait until every retreat is refuted.
    is_free = work.sacrifices[depth] == work.retreats[depth] == UNLIMITED
    last_kind = SACRIFICE if kind == RETREAT and is_free and work.rates_moves else kind
    for each in range(kind, last_kind + 1):
        end = _insert_children(work, table, depth, each, first, end)
    frame.kind, frame.next_child, frame.end_child, frame.top = last_kind, first, end, end
    frame.child_sacrifices = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    frame.child_retreats = budget_after(work.retreats[depth], kind == RETREAT)


@inline
def _insert_children(work: Work, table: Array, depth: int, kind: int, first: int, end: int) -> int:
    """Returns the new end of the node's children."""
    actions = list_children(work, depth, kind)
    for row in range(actions):
        acted, lanes = load_state(work.acted, row), work.lanes[row]
        while lanes:
            kept = lowest_bit(lanes)
            lanes &= lanes - 1
            key = _key_after_draw(work, acted, kept)
            expect_probe(table, key)
            score, place = work.scores[row, kept], end
            while place > first and (work.children[place - 1, 0] >> 16) < score:
                for word in range(1 + len(key)):
                    work.children[place, word] = work.children[place - 1, word]
                place -= 1
            work.children[place, 0] = (score << 16) | (16 * work.actions[row] + kept)
            for word in range(len(key)):
                work.children[place, 1 + word] = key[word]
            end += 1
    return end


@inline
def _key_after_draw(work: Work, acted: State, kept: int) -> Key:
    wanted, cards = 4 - popcount(kept), work.kept_cards[kept & 15]
    hand, draw, pile = cards | work.drawn[wanted & 7, 0], work.drawn[wanted & 7, 1], acted.pile
    if wanted > popcount(acted.draw):
        child = draw_up(work, acted, cards)
        hand, draw, pile = child.hand, child.draw, child.pile
    return key_of(acted, hand, draw, pile)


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
    return is_refuted(table, key, frame.child_sacrifices, frame.child_retreats, work.shares_table != 0)


@inline
def _is_refuted_in_order(work: Work, table: Array, child: State, key: Key, depth: int) -> bool:
    # A thread that has used no order has stored no ordered entry, and to miss another thread's is harmless.
    if not _TWO_CARDS <= child.buried < ORDER_FITS_BELOW or (work.cuts & CUT_BURIED_ORDER and not work.order_uses):
        return False
    found = _is_known(work, table, in_buried_order(key, child.buried), depth)
    work.order_uses += int(found)
    return found


@inline
def _remember(work: Work, table: Array, depth: int) -> None:
    """A refutation that never came to the end of the deck holds for any order of the cards buried under it.

    `order_uses` counts the nodes opened with the deck used up, and the hits on entries that rest on an order.
    """
    frame, buried = work.frames[depth], load_state(work.states, depth).buried
    key = _stacked_key(work, work.frames[depth - 1].child)
    if buried >= _TWO_CARDS and (work.order_uses != frame.order_uses_before or not work.cuts & CUT_BURIED_ORDER):
        if buried >= ORDER_FITS_BELOW:
            return
        key = in_buried_order(key, buried)
    record_refutation(table, key, work.sacrifices[depth], work.retreats[depth], work.nodes - frame.nodes_before)
    work.stored += 1
