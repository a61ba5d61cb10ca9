"""Memoised expectimax: the chance that perfect play wins without peeking.

A round has four kinds of node: choose a discard, draw a card, choose an action, and deal an enemy. Cards are drawn one
at a time, so that draws which begin alike share their work. The stack is explicit, so a search can stop at a node limit
and be resumed. Cards that can no longer differ in effect are treated as one, which shrinks an endgame many times over.
"""

import numpy as np

from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount, shift_right
from cardcapture.packed_rules.moves import MAX_MOVES, is_hopeless, list_actions, list_discards
from cardcapture.packed_rules.shuffle import mix
from cardcapture.packed_rules.table import (
    FACES,
    JOKERS,
    ONE_SUIT,
    SUIT_SIZE,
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
    save_table,
    with_dealt,
    with_drawn,
    with_own_cards,
)

#: The chance of a search that has not finished.
UNSOLVED = -1.0
_DISCARD, _ACT, _DRAW, _DEAL = range(4)
#: Seven nodes for each of at most 60 rounds.
_MAX_DEPTH = 420
# Averages are kept within these, so that rounding never turns a mixed outcome into a certain loss or win.
_NEARLY_NONE, _NEARLY_ALL = 1e-300, 1 - 2.0**-53

#: An entry of the cache of solved positions. `key` is the whole position, so two are never confused.
#: `effort` is the nodes that it took to solve, or 0 in an empty entry. The entry with less effort is evicted first.
MEMO = np.dtype([("key", np.int64, 4), ("chance", np.float64), ("effort", np.int64)])
_FRAME = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("stage", np.int64),
        ("branches", np.int64, MAX_MOVES),  # moves, or masks of cards that are alike
        ("count", np.int64),
        ("next", np.int64),
        ("first_node", np.int64),
        ("total", np.float64),
        ("least", np.float64),
        ("most", np.float64),
    ]
)
STACK = np.dtype([("depth", np.int64), ("nodes", np.int64), ("frames", _FRAME, _MAX_DEPTH)])


@kernel
def chance_after(stack: Record, memo: Array, table: Table, acting: bool, move: int, last_node: int) -> float:
    """The chance after a move, or `UNSOLVED` once `stack.nodes` reaches `last_node`.

    Called again, it resumes; set `stack.depth` to 0 to give up instead. `memo` is an even number of entries that
    serve one rule set. It is only a cache, and may be swapped for an empty one at any time.
    """
    if stack.depth == 0:
        if is_hopeless(table):
            return 0.0
        root = _push(stack, table, _ACT * acting)
        root.branches[0], root.count = move, 1
    while True:
        frame = stack.frames[stack.depth - 1]
        table, is_choice = load_table(frame.table), frame.stage <= _ACT
        if frame.next == frame.count or (is_choice and frame.most == 1):
            chance: float = frame.most if is_choice else _average(frame, table)
            stack.depth -= 1
            if stack.depth == 0:
                return chance
            _remember(memo, table, frame.stage, chance, stack.nodes - frame.first_node + 1)
            frame = stack.frames[stack.depth - 1]
        else:
            chance = _visit(stack, memo, table, frame.stage, frame.branches[frame.next])
            if chance == UNSOLVED:
                if stack.nodes >= last_node:
                    return UNSOLVED
                continue
        frame.total += chance * popcount(frame.branches[frame.next])
        frame.least, frame.most = min(frame.least, chance), max(frame.most, chance)
        frame.next += 1


@inline
def _visit(stack: Record, memo: Array, table: Table, stage: int, branch: int) -> float:
    """The chance after a branch, if it needs no search. Otherwise it pushes a frame, and returns `UNSOLVED`."""
    if stage == _ACT:
        table = after_action(table, branch)
        if table.row == 0:
            return 1.0
        if is_hopeless(table):
            return 0.0
        stage = _DEAL if awaits_deal(table) else _DISCARD
    elif stage == _DEAL:
        table, stage = with_dealt(table, lowest_bit(branch)), _DISCARD
    else:
        table = after_discard(table, branch) if stage == _DISCARD else with_drawn(table, branch & -branch)
        stage = _DRAW if cards_to_draw(table) else _ACT
    table = _merged(table)
    chance = _recall(memo, table, stage)
    if chance == UNSOLVED:
        stack.nodes += 1
        frame = _push(stack, table, stage)
        frame.count = _list_branches(table, stage, frame.branches)
    return chance


@inline
def _push(stack: Record, table: Table, stage: int) -> Record:
    frame = stack.frames[stack.depth]
    stack.depth += 1
    save_table(frame.table, table)
    frame.stage, frame.next, frame.first_node = stage, 0, stack.nodes
    frame.total, frame.least, frame.most = 0.0, 1.0, 0.0
    return frame


@inline
def _list_branches(table: Table, stage: int, branches: Array) -> int:
    if stage == _DISCARD:
        return list_discards(table, branches)
    if stage == _ACT:
        return list_actions(table, branches)
    count, enemies, rest = 0, enemies_of(table), table.draw if stage == _DRAW else table.enemy
    while rest:
        branches[count] = rest & _alike(enemies, rest & -rest)
        rest ^= branches[count]
        count += 1
    return count


@inline
def _average(frame: Record, table: Table) -> float:
    chance: float = frame.most
    if frame.least < frame.most:
        mean = frame.total / popcount(table.draw if frame.stage == _DRAW else table.enemy)
        chance = min(max(mean, _NEARLY_NONE), _NEARLY_ALL)
    return chance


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
def _first_slot(memo: Array, key: tuple[int, int, int, int]) -> int:
    """An entry lies here or in the next slot."""
    digest = mix(mix(key[0] + 3 * key[3]) ^ (key[1] + 0x1E3779B97F4A7C15 * key[2]))
    return shift_right(shift_right(digest, 32) * len(memo), 32) & ~1


@inline
def _recall(memo: Array, table: Table, stage: int) -> float:
    key = _key(table, stage)
    first = _first_slot(memo, key)
    for slot in range(first, first + 2):
        kept = memo[slot].key
        if (kept[0], kept[1], kept[2], kept[3]) == key and not table.queue[1]:
            return float(memo[slot].chance)
    return UNSOLVED


@inline
def _remember(memo: Array, table: Table, stage: int, chance: float, effort: int) -> None:
    if not table.queue[1]:
        key = _key(table, stage)
        first = _first_slot(memo, key)
        kept = memo[first + (memo[first + 1].effort < memo[first].effort)]
        kept.key[0], kept.key[1], kept.key[2], kept.key[3] = key
        kept.chance, kept.effort = chance, effort


@kernel
def _merged(table: Table) -> Table:
    """The canonical form of a table: tables that differ only by swapping interchangeable ("alike") cards share one.

    Enemies only ever leave, so cards that are alike now stay so. There are three sorts: the jokers; cards of suits with
    no enemy left, which can only be given up; and the cards of one suit above its highest enemy, each of which captures
    any of them alone. Faces are never like other cards, since they cannot be given up. Swapping alike cards changes no
    hand's captures, so it forbids no retreat either.
    """
    enemies, idle = enemies_of(table), 0
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suit = ONE_SUIT << start
        if enemies & suit:
            above = _above(enemies, suit)
            table = _renamed(_renamed(table, above & FACES), above & ~FACES)
        else:
            idle |= suit
    return _renamed(_renamed(_renamed(table, idle & FACES), idle & ~FACES), JOKERS)


@inline
def _alike(enemies: int, card: int) -> int:
    """The mask of every card like this one, which is itself given as a mask."""
    group, idle = JOKERS, 0
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        suit = ONE_SUIT << start
        if not enemies & suit:
            idle |= suit
        elif card & suit:
            group = _above(enemies, suit)
    if card & idle:
        group = idle
    return (group & (FACES if card & FACES else ~FACES)) if card & group else card


@inline
def _above(enemies: int, suit: int) -> int:
    return suit & (-2 << highest_bit(enemies & suit))


@inline
def _renamed(table: Table, group: int) -> Table:
    """Swaps alike cards so that the hand has the group's lowest, the draw pile the next, and the discards the next."""
    after_hand = _without_lowest(group, popcount(table.hand & group))
    after_draw = _without_lowest(after_hand, popcount(table.draw & group))
    unused = _without_lowest(after_draw, popcount(table.discard & group))
    hand = (table.hand & ~group) | (group ^ after_hand)
    draw = (table.draw & ~group) | (after_hand ^ after_draw)
    return with_own_cards(table, hand, draw, (table.discard & ~group) | (after_draw ^ unused))


@inline
def _without_lowest(cards: int, count: int) -> int:
    for _ in range(count):
        cards &= cards - 1
    return cards
