"""Depth-first search for a win within a budget of sacrifices and retreats.

The stack lives in the workspace, so a search can pause at a node limit and go on later. Every round removes an enemy or
two non-faces, so there are no cycles, and a state is refuted once all its children are.
"""

from cardcapture.engine.table import CAPTURE, RETREAT, SACRIFICE, Array
from cardcapture.jit import entry, inline, lowest_bit
from cardcapture.jit.lanes import lanes_at, largest_lane, true_lanes
from cardcapture.search.bounds import is_out_of_time
from cardcapture.search.evaluate import weigh_coming_enemies
from cardcapture.search.layout import CUT_BURIED_ORDER, PAUSED, REFUTED, WON, Work
from cardcapture.search.movegen import NO_MOVE, list_children, may_retreat
from cardcapture.search.state import ACTION_KIND, NO_ACTION, State, after_move, budget_after, load_state, save_state
from cardcapture.search.transposition import ORDER_FITS_BELOW, expect_probe, is_refuted, key_of, record_refutation

RESUME = -1
_EXHAUSTED = -1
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
        _open(work, 0, NO_ACTION if work.may_discard else CAPTURE)
    depth = work.depth & 63
    while work.nodes < node_limit:
        move = _take_best_child(work, depth)
        if move != _EXHAUSTED:
            child = push_move(work, depth, move)
            depth += 1
            if not child.row:
                work.depth = depth
                return WON
            expect_probe(table, key_of(child, False))
            _open(work, depth, CAPTURE)
            # Probing after the captures are listed gives the bucket time to arrive, and spares dead ends the probe.
            if (
                _is_dead_end(work, depth)
                or _is_known(work, table, depth)
                or is_out_of_time(work, child, work.sacrifices[depth], work.retreats[depth])
            ):
                depth -= 1
            continue
        kind = _next_kind(work, depth)
        if kind != _EXHAUSTED:
            work.kind[depth] = kind
            list_children(work, depth, kind)
        elif depth == 0:
            return REFUTED
        else:
            _remember(work, table, depth)
            depth -= 1
    work.depth = depth
    return PAUSED


@inline
def push_move(work: Work, depth: int, move: int) -> State:
    child = after_move(work, load_state(work.states, depth), move)
    kind = ACTION_KIND[move >> 4]
    work.move[depth] = move
    save_state(work.states, depth + 1, child)
    work.sacrifices[depth + 1] = budget_after(work.sacrifices[depth], kind == SACRIFICE)
    work.retreats[depth + 1] = budget_after(work.retreats[depth], kind == RETREAT)
    return child


@inline
def _open(work: Work, depth: int, kind: int) -> None:
    work.kind[depth], work.nodes_before[depth], work.order_uses_before[depth] = kind, work.nodes, work.order_uses
    work.nodes += 1
    work.order_uses += int(load_state(work.states, depth).cursor == work.deck_size)
    list_children(work, depth, kind)


@inline
def _next_kind(work: Work, depth: int) -> int:
    """Captures are tried first, then retreats, then sacrifices."""
    kind = work.kind[depth]
    if kind == CAPTURE and may_retreat(load_state(work.states, depth).row, work.retreats[depth]):
        return RETREAT
    return SACRIFICE if kind < SACRIFICE and work.sacrifices[depth] else _EXHAUSTED


@inline
def _is_dead_end(work: Work, depth: int) -> bool:
    return bool(work.first_action[depth] == work.first_action[depth + 1] and _next_kind(work, depth) == _EXHAUSTED)


@inline
def _take_best_child(work: Work, depth: int) -> int:
    first, end = work.first_action[depth], work.first_action[depth + 1]
    best = (NO_MOVE << 16) | 0xFFFF
    for row in range(first, end):
        best = max(best, (largest_lane(lanes_at(work.scores, row)) << 16) | row)
    score, row = best >> 16, best & 0xFFFF
    if score == NO_MOVE:
        return _EXHAUSTED
    kept = lowest_bit(true_lanes(lanes_at(work.scores, row) >= score))
    work.scores[row, kept] = NO_MOVE
    move: int = 16 * work.actions[row] + kept
    return move


@inline
def _is_known(work: Work, table: Array, depth: int) -> bool:
    state = load_state(work.states, depth)
    sacrifices, retreats = work.sacrifices[depth], work.retreats[depth]
    if is_refuted(table, key_of(state, False), sacrifices, retreats):
        return True
    # A thread that has used no order has stored no ordered entry, and to miss another thread's is harmless.
    if not _TWO_CARDS <= state.buried < ORDER_FITS_BELOW or (work.cuts & CUT_BURIED_ORDER and not work.order_uses):
        return False
    found = is_refuted(table, key_of(state, True), sacrifices, retreats)
    work.order_uses += int(found)
    return found


@inline
def _remember(work: Work, table: Array, depth: int) -> None:
    """A refutation that never came to the end of the deck holds for any order of the cards buried under it.

    `order_uses` counts the nodes opened with the deck used up, even those that the table then answers, and the hits on
    entries that rest on an order.
    """
    state = load_state(work.states, depth)
    used_order = work.order_uses != work.order_uses_before[depth] or not work.cuts & CUT_BURIED_ORDER
    ordered = state.buried >= _TWO_CARDS and used_order
    if ordered and state.buried >= ORDER_FITS_BELOW:
        return
    nodes = work.nodes - work.nodes_before[depth]
    record_refutation(table, key_of(state, ordered), work.sacrifices[depth], work.retreats[depth], nodes)
    work.stored += 1
