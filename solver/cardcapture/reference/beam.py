"""A beam search, to find wins. It proves nothing, and the plain game replays its lines, so it is free to guess.

Round by round it keeps the most promising capture phases. Look-alikes are marked down, so that they only fill the room
that is left: under a shuffle that keeps order there are hosts of them, and they part only at the next reshuffle.
"""

import numpy as np

from cardcapture.engine.dealer import MAX_DECISIONS, Mark, mark_of, play_move, rewind, shuffle
from cardcapture.engine.moves import (
    MAX_MOVES,
    NO_MOVE,
    can_capture,
    is_hopeless,
    is_least_capture,
    list_discards,
    reach,
    suit_start,
    value_of,
)
from cardcapture.engine.packing import dealer_of, new_records, pack_view, require_numbers, unpack_moves
from cardcapture.engine.table import (
    ALL_ENEMIES,
    CAPTURE,
    FACES,
    JOKERS,
    KIND_SHIFT,
    ONE_SUIT,
    RETREAT,
    SACRIFICE,
    SUIT_SIZE,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    enemies_of,
    load_table,
    row_card,
    save_table,
)
from cardcapture.game import PACK, ROW_SIZE, Game, Line, Phase
from cardcapture.jit import entry, highest_bit, inline, kernel, popcount, shift_right
from cardcapture.jit.shuffle import mix
from cardcapture.reference.exhaustive import (
    KEY,
    PAUSED,
    WON,
    Allowance,
    hash_of,
    left_after,
    list_affordable,
    write_key,
)

DIED_OUT = -1

_CARDS = len(PACK)
_MAX_ROUNDS = MAX_DECISIONS // 2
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
_TALLIES_A_STATE = 16
_TALLY = np.dtype([("exact", np.int64), ("same_cards", np.int32), ("same_row", np.int32)])
_PROGRESS = np.dtype(
    [
        ("key", KEY),
        ("seed", np.int64),
        ("salt", np.int64),
        ("starts_acting", np.int64),
        ("round", np.int64),
        ("size", np.int64),
        ("expanded", np.int64),
        ("children", np.int64),
        ("nodes", np.int64),
        ("was_full", np.int64),
        ("actions", np.int64, MAX_MOVES),
        ("discards", np.int64, MAX_MOVES),
        ("length", np.int64),
        ("line", np.int64, MAX_DECISIONS),
        ("rows", np.int64, MAX_DECISIONS),
        ("w", np.int64, 32),
    ]
)
BYTES_A_STATE = 2 * _STATE.itemsize + _MAX_ROUNDS * _STEP.itemsize + _TALLIES_A_STATE * _TALLY.itemsize + 16
_SLOT_BITS = 24
MAX_WIDTH = 2**_SLOT_BITS
_SLOT = MAX_WIDTH - 1
W = [300, 10, 20, 15, 15, 60, 5, 300, 700, 60, 15, 60, 4, 5, 15, 400, 30, 20, 100, 500, 5, 0, 700, 16]


def widest(memory: int) -> int:
    """The widest beam that fits. Widths are powers of two."""
    return 1 << min((memory // BYTES_A_STATE).bit_length() - 1, _SLOT_BITS)


class BeamAttempt:
    """One attempt at a win within the allowance, a slice at a time."""

    def __init__(self, game: Game, allowance: Allowance, width: int, salt: int) -> None:
        self._dealers, self._progress, self._phase = dealer_of(game), new_records(_PROGRESS), game.phase
        self._words, self._width = pack_view(game.view()), width
        states, steps = np.zeros((2, width), _STATE), np.empty((_MAX_ROUNDS, width), _STEP)
        tallies = np.zeros(_TALLIES_A_STATE * width, _TALLY)
        self._arrays = states, steps, np.zeros((2, width), np.int64), tallies
        progress = self._progress[0]
        progress["seed"], progress["starts_acting"] = game.seed or 0, game.phase is Phase.CAPTURE
        progress["salt"] = salt
        progress["w"][: len(W)] = W
        states[0, 0]["sacrifices"], states[0, 0]["retreats"] = allowance

    @property
    def nodes(self) -> int:
        return int(self._progress["nodes"][0])

    @property
    def had_room(self) -> bool:
        """Whether it kept every child that it could, so that a wider beam would find nothing more."""
        return not self._progress["was_full"][0] and self._width >= W[23]

    def run(self, nodes: int) -> int:
        """Goes on for at most so many more nodes."""
        status = _advance(self._progress, self._dealers, self._words, *self._arrays, self.nodes + nodes)
        require_numbers(self._dealers)
        return status

    def line(self) -> Line:
        """After `WON`."""
        progress = self._progress[0]
        return unpack_moves(progress["line"][: progress["length"]], progress["rows"], self._phase)


@entry
def _advance(
    progresses: Array,
    dealers: Array,
    words: Array,
    states: Array,
    steps: Array,
    heaps: Array,
    tallies: Array,
    last_node: int,
) -> int:
    """A state lies in the slot of its step. A heap holds a score and a slot in each word, the worst on top."""
    progress, dealer = progresses[0], dealers[0]
    if progress.nodes == 0:
        root = states[0, 0]
        shuffle(dealer, load_table(words), progress.seed)
        _save(root, dealer, load_table(words), Allowance(root.sacrifices, root.retreats))
        progress.size = 1
    while progress.size:
        now, children = progress.round % 2, steps[progress.round]
        while progress.expanded < progress.size:
            if progress.nodes >= last_node:
                return PAUSED
            slot = heaps[now, progress.expanded] & _SLOT
            winner = _expand(progress, dealer, states[now], slot, children, heaps[1 - now], tallies)
            if winner != NO_MOVE:
                _write_line(progress, steps, slot, winner, load_table(states[now, slot].table).row)
                return WON
            progress.expanded += 1
        _next_round(progress, dealer, states[now], states[1 - now], children, heaps[1 - now])
        for tally in tallies:
            tally.exact = tally.same_cards = tally.same_row = 0
    return DIED_OUT


@kernel
def _expand(
    progress: Record, dealer: Record, layer: Array, slot: int, children: Array, heap: Array, tallies: Array
) -> int:
    """Offers the heap each action with each discard after it. Returns an action that wins, or `NO_MOVE`."""
    w, state = progress.w, layer[slot]
    table, allowance = _load(state, dealer), Allowance(state.sacrifices, state.retreats)
    count, progress.actions[0] = 1, NO_MOVE
    if progress.round or progress.starts_acting:
        count = list_affordable(table, allowance, progress.actions)
    progress.nodes += 1
    before, hope = mark_of(dealer), _rate_table(table, w) - state.cost + w[22]
    for action in progress.actions[:count]:
        if action >> KIND_SHIFT == CAPTURE:
            if len(heap) < w[23] and not is_least_capture(table, action):
                continue
        elif hope - _cost_of(action, w) < _floor(progress, heap):
            break
        rewind(dealer, before)
        acted = table if action == NO_MOVE else _play(dealer, table, True, action)
        if acted.row == 0:
            return int(action)
        left, after = left_after(allowance, action), mark_of(dealer)
        rating = _rate_table(acted, w) - state.cost - _cost_of(action, w)
        if rating + w[19] < _floor(progress, heap) or (action >> KIND_SHIFT > 0 and is_hopeless(acted)):
            continue
        for discard in progress.discards[: list_discards(acted, progress.discards)]:
            rewind(dealer, after)
            drawn = _play(dealer, acted, False, discard)
            if not (left.sacrifices or left.retreats or can_capture(drawn)):
                continue
            score = rating + _rate_hand(drawn, w)
            if score > _floor(progress, heap):
                score -= _crowding(progress, dealer, drawn, left, tallies)
            if score > _floor(progress, heap):
                child = children[_take_place(progress, heap, score)]
                child.parent, child.row, child.action, child.discard = slot, table.row, action, discard
    return NO_MOVE


@kernel
def _play(dealer: Record, table: Table, acting: bool, move: int) -> Table:
    return play_move(dealer, table, acting, move)


@kernel
def _next_round(progress: Record, dealer: Record, layer: Array, following: Array, children: Array, heap: Array) -> None:
    """Builds the children that were kept, the best first."""
    size = progress.children
    progress.was_full |= size == len(heap)
    for last in range(size - 1, 0, -1):
        worst = heap[0]
        _sift_down(heap, last, heap[last])
        heap[last] = worst
    for place in range(size):
        slot = heap[place] & _SLOT
        child, parent = children[slot], layer[children[slot].parent]
        table = _load(parent, dealer)
        if child.action != NO_MOVE:
            table = _play(dealer, table, True, child.action)
        allowance = left_after(Allowance(parent.sacrifices, parent.retreats), child.action)
        _save(following[slot], dealer, _play(dealer, table, False, child.discard), allowance)
        following[slot].cost = parent.cost + _cost_of(child.action, progress.w)
    progress.round, progress.size, progress.expanded, progress.children = progress.round + 1, size, 0, 0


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
def _floor(progress: Record, heap: Array) -> int:
    """The score that a child must beat."""
    return int(heap[0]) >> _SLOT_BITS if progress.children == len(heap) else -(2**32)


@inline
def _take_place(progress: Record, heap: Array, score: int) -> int:
    """Returns the slot for a new child: a free one, or that of the worst."""
    if progress.children == len(heap):
        slot = int(heap[0]) & _SLOT
        _sift_down(heap, len(heap), (score << _SLOT_BITS) | slot)
        return slot
    slot = place = int(progress.children)
    progress.children += 1
    while place and heap[(place - 1) >> 1] > ((score << _SLOT_BITS) | slot):
        heap[place], place = heap[(place - 1) >> 1], (place - 1) >> 1
    heap[place] = (score << _SLOT_BITS) | slot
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
    """What a child is marked down for the like ones that came before it."""
    w = progress.w
    row = mix(mix(table.row) + (table.hand | table.draw | table.discard))
    cards = mix(mix(row + table.hand) + table.draw)
    write_key(progress.key, dealer, table, True, allowance)
    exact, last = hash_of(progress.key), len(tallies) - 1
    if tallies[exact & last].exact == exact:
        return 2**33
    tallies[exact & last].exact = exact
    same_cards, same_row = tallies[cards & last], tallies[row & last]
    same_cards.same_cards += 1
    same_row.same_row += 1
    return (
        w[15] * highest_bit(same_cards.same_cards)
        + w[16] * highest_bit(same_row.same_row)
        + (shift_right(mix(exact + progress.salt), 58) * w[17] >> 5)
    )


@inline
def _cost_of(action: int, w: Array) -> int:
    kind = action >> KIND_SHIFT
    return w[7] if kind == RETREAT else w[8] if kind == SACRIFICE else 0


@inline
def _rate_table(table: Table, w: Array) -> int:
    owned, enemies = table.hand | table.draw | table.discard, enemies_of(table)
    score = w[0] * popcount(owned & JOKERS)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        mine, theirs = (owned >> start) & ONE_SUIT, (enemies >> start) & ONE_SUIT
        if theirs:
            score -= w[1] * (14 - reach(table.rules, 0, mine)) + w[2] * max(0, highest_bit(theirs) - highest_bit(mine))
            score -= w[6] * popcount(theirs >> (highest_bit(mine) + 1))
    for slot in range(ROW_SIZE):
        card = row_card(table.row, slot)
        if card:
            best = highest_bit((owned >> suit_start(card)) & ONE_SUIT) + 2
            score -= w[3] * value_of(card) + w[4] * max(0, value_of(card) - best)
    return score - w[5] * ((FACES >> row_card(table.row, 0)) & 1)


@inline
def _rate_hand(table: Table, w: Array) -> int:
    jokers, best, score = popcount(table.hand & JOKERS), 0, 0
    for slot in range(ROW_SIZE):
        card = row_card(table.row, slot)
        attack = reach(table.rules, jokers, (table.hand >> suit_start(card)) & ONE_SUIT)
        if card:
            takes = attack >= value_of(card)
            score += w[9] * takes + w[20] * min(attack, value_of(card))
            best = max(best, (w[18] + w[10] * value_of(card)) * takes)
    fresh = table.hand | table.draw
    score += (
        w[11] * popcount(fresh & JOKERS)
        + w[12] * popcount(table.hand & ALL_ENEMIES)
        + w[21] * popcount(table.hand & JOKERS)
    )
    return score + best - w[13] * popcount(table.draw) + w[14] * popcount(fresh & ALL_ENEMIES)
