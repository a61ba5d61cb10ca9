"""A beam search, to find wins. It proves nothing, and the plain game replays its lines, so it is free to guess.

Round by round it keeps the most promising capture phases. Two things keep them varied. States compete in tiers, by how
much of the allowance they have left, since spenders look better now and savers get through a later squeeze. And
look-alikes are marked down: under a shuffle that keeps order there are hosts of them, which part only at a reshuffle.
"""

import numpy as np

from cardcapture.engine.dealer import KEYED, MAX_DECISIONS, Mark, mark_of, on_tape, play_move, rewind, shuffle
from cardcapture.engine.moves import MAX_MOVES, NO_MOVE, can_capture, is_hopeless, is_least_capture, list_discards
from cardcapture.engine.packing import dealer_of, pack_view, require_numbers, unpack_moves
from cardcapture.engine.shuffle import mix
from cardcapture.engine.table import (
    CAPTURE,
    KIND_SHIFT,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    load_table,
    save_table,
)
from cardcapture.game import PACK, Game, Line, Phase
from cardcapture.jit import entry, highest_bit, inline, kernel, popcount
from cardcapture.reference.exhaustive import (
    KEY,
    PAUSED,
    UNLIMITED,
    WON,
    Allowance,
    hash_of,
    left_after,
    list_affordable,
    write_key,
)
from cardcapture.reference.rating import cost_of, rate_hand, rate_table

DIED_OUT = -1

_CARDS = len(PACK)
_MAX_ROUNDS = MAX_DECISIONS // 2
_MAX_TIERS = 3
_SLOT_BITS = 24
_SLOT = (1 << _SLOT_BITS) - 1
_WORST = -(2**32)
#: A narrower beam is after a quick win: it never overpays, and has less hope of an action that looks poor.
_THOROUGH_WIDTH = 16
#: The most that a quick beam expects an action, and then the next hand, to add to a rating.
_ACTION_HOPE, _HAND_HOPE = 200, 800
#: Marks against a state for each doubling of those with the same cards, the same row, or the same first discards.
_SAME_CARDS, _SAME_ROW, _SAME_DISCARDS = 4000, 150, 150
_FIRST_DISCARDS = 14
_NOISE = 31
_TALLIES_A_STATE = 16

_STATE = np.dtype(
    [
        ("table", np.int64, TABLE_WORDS),
        ("hand", np.int64),
        ("stream", np.int64),
        ("sacrifices", np.int64),
        ("retreats", np.int64),
        ("cost", np.int64),
        ("piles", np.uint8, _CARDS),
    ],
    align=True,
)
#: How a state arose from one of the round before, which had this row.
_STEP = np.dtype([("parent", np.int32), ("row", np.int32), ("action", np.int64), ("discard", np.int64)])
_TALLY = np.dtype([("exact", np.int32), ("cards", np.int32), ("row", np.int32), ("discards", np.int32)])
_PROGRESS = np.dtype(
    [
        ("seed", np.int64),
        ("salt", np.int64),
        ("starts_acting", np.int64),
        ("nodes", np.int64),
        ("round", np.int64),
        ("size", np.int64),
        ("expanded", np.int64),
        ("most_left", np.int64),
        ("was_full", np.int64),
        ("children", np.int64, _MAX_TIERS),
        ("key", KEY),
        ("actions", np.int64, MAX_MOVES),
        ("discards", np.int64, MAX_MOVES),
        ("length", np.int64),
        ("line", np.int64, MAX_DECISIONS),
        ("rows", np.int64, MAX_DECISIONS),
    ]
)


def widest(memory: int) -> int:
    """The widest beam that fits. Widths are powers of two."""
    a_state = 2 * _STATE.itemsize + _MAX_ROUNDS * _STEP.itemsize + 16
    return 1 << min(
        (memory // (_MAX_TIERS * a_state + _TALLIES_A_STATE * _TALLY.itemsize)).bit_length() - 1, _SLOT_BITS
    )


class BeamAttempt:
    """One attempt at a win within the allowance, a slice at a time. Each tier keeps `width` states."""

    def __init__(self, game: Game, allowance: Allowance, width: int, salt: int) -> None:
        self._dealers, self._progresses = dealer_of(game), np.zeros(1, _PROGRESS)
        self._progress = progress = self._progresses[0]
        progress["seed"], progress["salt"], progress["starts_acting"] = (
            game.seed or 0,
            salt,
            game.phase is Phase.CAPTURE,
        )
        self._phase, self._width = game.phase, width
        tiers = min(1 + sum(left for left in allowance if left != UNLIMITED), _MAX_TIERS)
        states = np.zeros((2, tiers * width), _STATE)
        root = states[0, 0]
        root["table"], (root["sacrifices"], root["retreats"]) = pack_view(game.view()), allowance
        self._arrays = (
            states,
            np.empty((_MAX_ROUNDS, tiers * width), _STEP),
            np.zeros((tiers, width), np.int64),
            np.zeros(tiers * width, np.int64),
            np.zeros(_TALLIES_A_STATE * width, _TALLY),
        )

    @property
    def nodes(self) -> int:
        return int(self._progress["nodes"])

    @property
    def had_room(self) -> bool:
        """Whether it kept every child, so that a wider beam would find nothing more."""
        return self._width >= _THOROUGH_WIDTH and not self._progress["was_full"]

    def run(self, nodes: int) -> int:
        """Goes on for at most so many more nodes."""
        status = _advance(self._progresses, self._dealers, self.nodes + nodes, *self._arrays)
        require_numbers(self._dealers)
        return status

    def line(self) -> Line:
        """After `WON`."""
        return unpack_moves(self._progress["line"][: self._progress["length"]], self._progress["rows"], self._phase)


@entry
def _advance(
    progresses: Array,
    dealers: Array,
    last_node: int,
    states: Array,
    steps: Array,
    heaps: Array,
    order: Array,
    tallies: Array,
) -> int:
    """A state lies in the slot of its step. A tier's heap has a score and a slot in each word, the worst on top."""
    progress, dealer = progresses[0], dealers[0]
    if progress.nodes == 0:
        root = states[0, 0]
        shuffle(dealer, load_table(root.table), progress.seed)
        _save(root, dealer, load_table(root.table), Allowance(root.sacrifices, root.retreats))
        progress.size, progress.most_left = 1, root.sacrifices + root.retreats
    while progress.size:
        now, children = progress.round % 2, steps[progress.round]
        while progress.expanded < progress.size:
            if progress.nodes >= last_node:
                return PAUSED
            progress.nodes += 1
            slot = order[progress.expanded]
            winner = _expand(progress, dealer, states[now], slot, children, heaps, tallies)
            if winner != NO_MOVE:
                _write_line(progress, steps, slot, winner, load_table(states[now, slot].table).row)
                return WON
            progress.expanded += 1
        _next_round(progress, dealer, states[now], states[1 - now], children, heaps, order)
        for tally in tallies:
            tally.exact = tally.cards = tally.row = tally.discards = 0
    return DIED_OUT


@kernel
def _expand(
    progress: Record, dealer: Record, layer: Array, slot: int, children: Array, heaps: Array, tallies: Array
) -> int:
    """Offers the heaps each action with each discard after it. Returns an action that wins, or `NO_MOVE`."""
    state, (tiers, width) = layer[slot], heaps.shape
    table, allowance = _load(state, dealer), Allowance(state.sacrifices, state.retreats)
    count, progress.actions[0] = 1, NO_MOVE  # a game that starts at a discard phase has no first action
    if progress.round or progress.starts_acting:
        count = list_affordable(table, allowance, progress.actions)
    patience = 2 if width >= _THOROUGH_WIDTH else 1
    before, hope = mark_of(dealer), rate_table(dealer, table) + patience * _ACTION_HOPE
    for action in progress.actions[:count]:
        left, cost = left_after(allowance, action), state.cost + cost_of(action)
        tier = min(progress.most_left - left.sacrifices - left.retreats, tiers - 1)
        heap, is_capture = heaps[tier], (action >> KIND_SHIFT) == CAPTURE
        if is_capture and patience == 1 and not is_least_capture(table, action):
            continue
        if not is_capture and hope - cost < _floor(progress, heap, tier):
            continue
        rewind(dealer, before)
        acted = _act(dealer, table, action)
        if acted.row == 0:
            return int(action)
        after, rating = mark_of(dealer), rate_table(dealer, acted) - cost
        if rating + patience * _HAND_HOPE < _floor(progress, heap, tier) or (not is_capture and is_hopeless(acted)):
            continue
        for discard in progress.discards[: list_discards(acted, progress.discards)]:
            rewind(dealer, after)
            drawn = play_move(dealer, acted, False, discard)
            if not (left.sacrifices or left.retreats or can_capture(drawn)):
                continue
            score = rating + rate_hand(dealer, drawn)
            if score > _floor(progress, heap, tier):
                score -= _crowding(progress, dealer, drawn, left, tallies)
            if score > _floor(progress, heap, tier):
                child = children[tier * width + _take_place(progress, heap, tier, score)]
                child.parent, child.row, child.action, child.discard = slot, table.row, action, discard
    return NO_MOVE


@kernel
def _next_round(
    progress: Record, dealer: Record, layer: Array, following: Array, children: Array, heaps: Array, order: Array
) -> None:
    """Builds the children that were kept, and puts their slots in order: tier by tier, the best first."""
    size = most_left = 0
    for tier in range(len(heaps)):
        heap, count = heaps[tier], progress.children[tier]
        progress.was_full |= count == len(heap)
        for last in range(count - 1, -1, -1):
            order[size + last] = tier * len(heap) + (heap[0] & _SLOT)
            _sift_down(heap, last, heap[last])
        size, progress.children[tier] = size + count, 0
    for slot in order[:size]:
        child, parent = children[slot], layer[children[slot].parent]
        table = play_move(dealer, _act(dealer, _load(parent, dealer), child.action), False, child.discard)
        left = left_after(Allowance(parent.sacrifices, parent.retreats), child.action)
        _save(following[slot], dealer, table, left)
        following[slot].cost = parent.cost + cost_of(child.action)
        most_left = max(most_left, left.sacrifices + left.retreats)
    progress.round, progress.size, progress.expanded, progress.most_left = progress.round + 1, size, 0, most_left


@inline
def _act(dealer: Record, table: Table, action: int) -> Table:
    return table if action == NO_MOVE else play_move(dealer, table, True, action)


@inline
def _write_line(progress: Record, steps: Array, slot: int, winner: int, row: int) -> None:
    at = 2 * progress.round - 1 + progress.starts_acting
    progress.length, progress.line[at], progress.rows[at] = at + 1, winner, row
    for round_ in range(progress.round - 1, -1, -1):
        step = steps[round_, slot]
        progress.line[at - 1] = step.discard
        at, slot = at - 2, step.parent
        if at >= 0:
            progress.line[at], progress.rows[at] = step.action, step.row


@inline
def _save(state: Record, dealer: Record, table: Table, allowance: Allowance) -> None:
    save_table(state.table, table)
    state.hand, state.stream = dealer.hand, dealer.stream
    state.sacrifices, state.retreats = allowance
    piles = dealer.tape[dealer.split - popcount(table.draw) :]
    for place in range(_CARDS):
        state.piles[place] = piles[place]


@inline
def _load(state: Record, dealer: Record) -> Table:
    table = load_table(state.table)
    rewind(dealer, Mark(popcount(table.draw), state.hand, state.stream))
    for place in range(_CARDS):
        dealer.tape[place] = state.piles[place]
    return table


@inline
def _floor(progress: Record, heap: Array, tier: int) -> int:
    """The score that a child must beat."""
    return (int(heap[0]) >> _SLOT_BITS) if progress.children[tier] == len(heap) else _WORST


@inline
def _take_place(progress: Record, heap: Array, tier: int, score: int) -> int:
    """Returns the slot for a new child: a free one, or that of the worst."""
    slot = place = int(progress.children[tier])
    if slot == len(heap):
        slot = int(heap[0]) & _SLOT
        _sift_down(heap, len(heap), (score << _SLOT_BITS) | slot)
        return slot
    progress.children[tier] += 1
    word = (score << _SLOT_BITS) | slot
    while place and heap[(place - 1) // 2] > word:
        heap[place], place = heap[(place - 1) // 2], (place - 1) // 2
    heap[place] = word
    return slot


@kernel
def _sift_down(heap: Array, size: int, word: int) -> None:
    place = 0
    while 2 * place + 1 < size:
        below = 2 * place + 1
        if below + 1 < size and heap[below + 1] < heap[below]:
            below += 1
        if word < heap[below]:
            break
        heap[place], place = heap[below], below
    heap[place] = word


@inline
def _crowding(progress: Record, dealer: Record, table: Table, allowance: Allowance, tallies: Array) -> int:
    """What a child is marked down for the like ones that came before it. A copy is marked out of the beam."""
    write_key(progress.key, dealer, table, True, allowance)
    exact, last = mix(hash_of(progress.key) + progress.salt), len(tallies) - 1
    if tallies[exact & last].exact == exact >> 32:
        return -2 * _WORST
    tallies[exact & last].exact = exact >> 32

    first_discards = 0
    for place in range(0 if dealer.generator == KEYED else min(popcount(table.discard), _FIRST_DISCARDS)):
        first_discards |= 1 << on_tape(dealer, dealer.split + place)
    row = mix(mix(table.row) + (table.hand | table.draw | table.discard))
    cards, discards = (
        mix(mix(row + table.hand) + table.draw) & last,
        mix(mix(first_discards) + allowance.retreats) & last,
    )
    tallies[cards].cards += 1
    tallies[row & last].row += 1
    tallies[discards].discards += 1
    marks = _SAME_CARDS * highest_bit(tallies[cards].cards) + _SAME_ROW * highest_bit(tallies[row & last].row)
    return marks + _SAME_DISCARDS * highest_bit(tallies[discards].discards) + ((exact >> _SLOT_BITS) & _NOISE)
