"""Memoised expectimax: the chance that perfect play wins without peeking.

A round has four kinds of node: choose a discard, draw a card, choose an action, and deal an enemy. Cards are drawn one
at a time, so that draws which begin alike share their work. The stack is explicit, so a search can stop at a node limit
and be resumed.

A search goes to the end of the game, or only to a *horizon* of so many actions, where the network guesses the rest.
A node's *floor* is the chance that another choice already offers. Once a node cannot beat it, its search stops, and
gives only an upper bound (Ballard's Star1 pruning).
"""

import numpy as np

from cardcapture.jit import inline, kernel, lowest_bit, popcount, shift_right
from cardcapture.no_peek.kernels.alike import alike, idle_suits, merged
from cardcapture.no_peek.kernels.network import evaluate, risk_of
from cardcapture.packed_rules.moves import MAX_MOVES, can_capture, is_hopeless, list_actions, list_discards
from cardcapture.packed_rules.shuffle import mix
from cardcapture.packed_rules.table import (
    FACES,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    after_action,
    after_discard,
    awaits_deal,
    cards_to_draw,
    enemies_of,
    load_table,
    row_mask,
    save_table,
    with_dealt,
    with_drawn,
)

#: The chance of a search that has not finished.
UNSOLVED = -1.0
#: The horizon of a search that has none; and that of a chance which rests on no guess, and so serves any search.
TO_THE_END, PROVED = 100, 101
#: An estimate stays this far from 0 and 1, which are kept for what is proved.
DOUBT = 1e-9
_DISCARD, _ACT, _DRAW, _DEAL = range(4)
#: Seven nodes for each of at most 60 rounds.
_MAX_DEPTH = 420
# Averages are kept within these, so that rounding never turns a mixed outcome into a certain loss or win.
_NEARLY_NONE, _NEARLY_ALL = 1e-300, 1 - 2.0**-53
_NO_FLOOR = -1.0
#: The network takes as long over a table as the search does over this many nodes.
_NODES_A_GUESS = 3
_MOST_EFFORT = 2**31 - 1

#: An entry of the cache of searched positions. `key` is the whole position, so two are never confused.
#: `effort` is the nodes that it took, or 0 in an empty entry. The entry with less effort is evicted first.
MEMO = np.dtype(
    [("key", np.int64, 4), ("chance", np.float64), ("effort", np.int32), ("horizon", np.int16), ("is_bound", np.int16)]
)
_FRAME = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("stage", np.int64),
        ("horizon", np.int64),
        ("branches", np.int64, MAX_MOVES),  # moves, or masks of cards that are alike
        ("count", np.int64),
        ("next", np.int64),
        ("cards_left", np.int64),  # at a draw or a deal: those of the branches from `next` on
        ("first_node", np.int64),
        ("first_guess", np.int64),
        ("floor", np.float64),
        ("total", np.float64),
        ("least", np.float64),
        ("most", np.float64),
    ]
)
#: `prunes` turns on every short cut. The no-peek player goes without them, since they would let its few nodes reach
#: further, and so change which seeds are fair. With `turns_over`, to take a reshuffle as fair is a guess.
STACK = np.dtype(
    [
        ("prunes", np.int64),
        ("turns_over", np.int64),
        ("depth", np.int64),
        ("nodes", np.int64),
        ("guesses", np.int64),
        ("failures", np.int64),  # the tables that it could not solve
        ("frames", _FRAME, _MAX_DEPTH),
    ]
)


@kernel
def chance_after(
    network: Record, stack: Record, memo: Array, table: Table, acting: bool, move: int, horizon: int, last_node: int
) -> float:
    """The chance after a move, or `UNSOLVED` once `stack.nodes` reaches `last_node`. It is exact if no `guesses` were.

    Called again, it resumes; set `stack.depth` to 0 to give up instead. `memo` is an even number of entries that
    serve one rule set and shuffle. It is only a cache, and may be swapped for an empty one at any time.
    """
    if stack.depth == 0:
        stack.guesses = 0
        if is_hopeless(table):
            return 0.0
        root = _push(stack, table, _ACT * acting, horizon, _NO_FLOOR)
        root.branches[0], root.count = move, 1
    while True:
        frame = stack.frames[stack.depth - 1]
        if frame.next == frame.count or (frame.stage <= _ACT and frame.most == 1):
            chance = _pop(stack, memo, frame)
            if stack.depth == 0:
                return chance
            frame = stack.frames[stack.depth - 1]
        else:
            chance = _visit(network, stack, memo, frame)
            if chance == UNSOLVED:
                if stack.nodes >= last_node:
                    return UNSOLVED
                continue
        _add_branch(stack, frame, chance)


@inline
def _visit(network: Record, stack: Record, memo: Array, frame: Record) -> float:
    """The chance after the next branch, if it needs no search. Otherwise it pushes a frame, and returns `UNSOLVED`."""
    before, branch, horizon = load_table(frame.table), frame.branches[frame.next], frame.horizon
    if frame.stage == _ACT:
        table = after_action(before, branch)
        if table.row == 0:
            return 1.0
        if is_hopeless(table):
            return 0.0
        stage = _DEAL if awaits_deal(table) else _DISCARD
        horizon -= horizon < TO_THE_END
    elif frame.stage == _DEAL:
        table, stage = with_dealt(before, lowest_bit(branch)), _DISCARD
    else:
        table = after_discard(before, branch) if frame.stage == _DISCARD else with_drawn(before, branch & -branch)
        stage = _DRAW if cards_to_draw(table) else _ACT
        stack.guesses += stack.turns_over and table.draw & ~before.draw != 0
    if stack.prunes and popcount(enemies_of(table)) == 1 and can_capture(table):
        return 1.0
    table, floor = merged(table, stack.prunes != 0), _floor_of_branch(stack, frame)
    chance = _recall(stack, memo, table, stage, horizon, floor)
    if chance != UNSOLVED:
        return chance
    if horizon == 0:
        stack.nodes += _NODES_A_GUESS
        stack.guesses += 1
        return min(max(1 - risk_of(evaluate(network, before, True, branch)), DOUBT), 1 - DOUBT)
    stack.nodes += 1
    child = _push(stack, table, stage, horizon, floor)
    child.count = _list_branches(table, stage, child.branches, stack.prunes != 0)
    return UNSOLVED


@inline
def _push(stack: Record, table: Table, stage: int, horizon: int, floor: float) -> Record:
    frame = stack.frames[stack.depth]
    stack.depth += 1
    save_table(frame.table, table)
    frame.stage, frame.horizon, frame.floor = stage, horizon, floor
    frame.next, frame.first_node, frame.first_guess = 0, stack.nodes, stack.guesses
    frame.cards_left, frame.total = popcount(_pile(table, stage)), 0.0
    frame.least, frame.most = 1.0, 0.0
    return frame


@inline
def _floor_of_branch(stack: Record, frame: Record) -> float:
    """What the next branch must beat for the frame to beat its own floor, even if every later branch wins."""
    floor: float = frame.floor
    if not stack.prunes:
        return _NO_FLOOR
    if frame.stage <= _ACT:
        return max(floor, float(frame.most))
    cards = popcount(frame.branches[frame.next])
    wanted: float = floor * popcount(_pile(load_table(frame.table), frame.stage)) - frame.total
    return min((wanted - (frame.cards_left - cards)) / cards, _NEARLY_ALL)


@inline
def _add_branch(stack: Record, frame: Record, chance: float) -> None:
    is_pruned = frame.stage > _ACT and chance <= _floor_of_branch(stack, frame)
    cards = popcount(frame.branches[frame.next])
    frame.total += chance * cards
    frame.cards_left -= cards
    frame.least, frame.most = min(frame.least, chance), max(frame.most, chance)
    frame.next += 1
    if is_pruned:
        bound = (frame.total + frame.cards_left) / popcount(_pile(load_table(frame.table), frame.stage))
        frame.least = frame.most = min(bound, frame.floor)
        frame.next = frame.count


@inline
def _pop(stack: Record, memo: Array, frame: Record) -> float:
    """Remembers and returns the chance of a frame that is finished."""
    table = load_table(frame.table)
    chance: float = frame.most
    if frame.stage > _ACT and frame.least < frame.most:
        chance = min(max(frame.total / popcount(_pile(table, frame.stage)), _NEARLY_NONE), _NEARLY_ALL)
    # No guess is a certainty, and a certainty holds for every order of the cards.
    if chance in (0.0, 1.0):
        stack.guesses = frame.first_guess
    stack.depth -= 1
    if stack.depth and not table.queue[1]:
        kept = _entry_for(memo, _key(table, frame.stage))
        kept.chance, kept.is_bound = chance, 0 < chance <= frame.floor
        kept.horizon = PROVED if stack.guesses == frame.first_guess else frame.horizon
        kept.effort = min(stack.nodes - frame.first_node + 1, _MOST_EFFORT)
    return chance


@inline
def _pile(table: Table, stage: int) -> int:
    return table.draw if stage == _DRAW else table.enemy


@inline
def _list_branches(table: Table, stage: int, branches: Array, prunes: bool) -> int:
    """Pruning comes soonest if the likeliest discard is tried first, and the most useless draw."""
    if stage == _ACT:
        return list_actions(table, branches)
    if stage == _DISCARD:
        count = list_discards(table, branches)
        kept = table.hand & ~idle_suits(row_mask(table.row)) if prunes else 0
        for place in range(count):
            branches[place] ^= kept
        return count
    count, enemies, rest = 0, enemies_of(table), _pile(table, stage)
    useless = FACES & idle_suits(enemies) if prunes else 0
    while rest:
        cards = (rest & useless) or rest
        branches[count] = rest & alike(table, enemies, cards & -cards, prunes)
        rest ^= branches[count]
        count += 1
    return count


@inline
def _key(table: Table, stage: int) -> tuple[int, int, int, int]:
    """The position in four words.

    Two masks say which of the three piles holds each of the player's cards. The row's 24 bits and the stage go in the
    spare top bits. Only the first word of the buried cards' queue fits, so a table with more than ten buried cards is
    never cached.
    """
    return (
        table.hand | table.draw | ((table.row & 0x3FF) << 54),
        table.hand | table.discard | (((table.row >> 10) & 0x3FF) << 54),
        table.enemy | ((table.row >> 20) << 54) | (stage << 58),
        table.queue[0],
    )


@inline
def _slot_of(memo: Array, key: tuple[int, int, int, int]) -> tuple[int, bool]:
    """The slot that holds the key, or else the one to evict for it; and which of those it is."""
    digest = mix(mix(key[0] + 3 * key[3]) ^ (key[1] + 0x1E3779B97F4A7C15 * key[2]))
    first = shift_right(shift_right(digest, 32) * len(memo), 32) & ~1
    for slot in range(first, first + 2):
        kept = memo[slot].key
        if (kept[0], kept[1], kept[2], kept[3]) == key:
            return slot, True
    return first + (memo[first + 1].effort < memo[first].effort), False


@inline
def _entry_for(memo: Array, key: tuple[int, int, int, int]) -> Record:
    kept = memo[_slot_of(memo, key)[0]]
    kept.key[0], kept.key[1], kept.key[2], kept.key[3] = key
    return kept


@inline
def _recall(stack: Record, memo: Array, table: Table, stage: int, horizon: int, floor: float) -> float:
    slot, is_found = _slot_of(memo, _key(table, stage))
    kept = memo[slot]
    if not is_found or table.queue[1] or kept.horizon < horizon or (kept.is_bound and kept.chance > floor):
        return UNSOLVED
    stack.guesses += kept.horizon < PROVED
    return float(kept.chance)
