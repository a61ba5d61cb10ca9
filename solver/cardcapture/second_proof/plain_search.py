"""The plain search: try every line. A second proof rests on this and `packed_rules/`, and not on `search/`.

It answers one question: is there a win that spends at most this `Cost`? It tries every discard and every action,
and calls a state lost for only three reasons: every move from it is lost; the transposition table holds that very
state; or the suit bound says so. Every round removes an enemy or two cards, so no line comes back to a state.
"""

import numpy as np

from cardcapture.game import Game, Line, Phase, new_game
from cardcapture.jit import entry, inline, kernel, lowest_bit, popcount, shift_right
from cardcapture.packed_rules.dealer import KEYED, MAX_DECISIONS, Mark, mark_of, play_move, rewind, shuffle
from cardcapture.packed_rules.moves import (
    MAX_MOVES,
    add_captures,
    add_retreats,
    add_sacrifices,
    is_hopeless,
    list_discards,
)
from cardcapture.packed_rules.packing import dealer_of, new_records, pack_view, require_numbers, unpack_moves
from cardcapture.packed_rules.shuffle import mix
from cardcapture.packed_rules.table import (
    CARD_BITS,
    KIND_SHIFT,
    ONE_CARD,
    RETREAT,
    SACRIFICE,
    TABLE_WORDS,
    Array,
    Record,
    Table,
    load_table,
    row_card,
    save_table,
)
from cardcapture.search_driver import ANY_WIN, UNLIMITED, Cost

PAUSED, WON, REFUTED = range(3)

_KEY_WORDS = 8
#: A whole state, byte by byte: see `write_key`. The table compares its words. No state's key is all zeros.
KEY = np.dtype({"names": ["words", "bytes"], "formats": [(np.int64, _KEY_WORDS), (np.uint8, 64)], "offsets": [0, 0]})
#: One decision of the line that is being tried.
_FRAME = np.dtype(
    [
        ("key", KEY),
        ("table", np.int64, TABLE_WORDS),
        ("mark", np.int64, 3),
        ("acting", np.int64),
        ("sacrifices", np.int64),
        ("retreats", np.int64),
        ("tried", np.int64),
        ("count", np.int64),
        ("moves", np.int64, MAX_MOVES),
    ]
)
_STACK = np.dtype([("frames", _FRAME, MAX_DECISIONS), ("depth", np.int64), ("nodes", np.int64)])
_FIRST_SLOTS = 2**12
_GROWTH = 4


def prepare() -> None:
    """Loads or compiles the kernels now."""
    PlainSearch(new_game(0), ANY_WIN, KEY.itemsize).run(0)


class PlainSearch:
    """The search for a win within one budget, in a determined, unfinished game. It can be paused and resumed."""

    def __init__(self, game: Game, budget: Cost, memory: int) -> None:
        self._dealers, self._stacks, self._phase = dealer_of(game), np.zeros(1, _STACK), game.phase
        self._most_slots = memory // KEY.itemsize
        self._lost = new_records(KEY, min(_FIRST_SLOTS, self._most_slots))
        _begin(self._stacks, self._dealers, self._lost, pack_view(game.view()), game.phase is Phase.CAPTURE, budget)

    @property
    def nodes(self) -> int:
        return int(self._stacks["nodes"][0])

    def run(self, nodes: int) -> int:
        """Searches at most so many more nodes, and returns `PAUSED`, `WON` or `REFUTED`."""
        slots = len(self._lost)
        if slots < self._most_slots and self.nodes + nodes > slots // 2:
            # The old entries are dropped, and proved again if needed. So the two tables never take memory at once.
            del self._lost
            self._lost = new_records(KEY, min(max(_GROWTH * slots, 2 * nodes), self._most_slots))
        status = _search(self._stacks, self._dealers, self._lost, self.nodes + nodes)
        require_numbers(self._dealers)
        return status

    def line(self) -> Line:
        """The winning line, once `run` has returned `WON`."""
        frames = self._stacks["frames"][0, : self._stacks["depth"][0] + 1]
        moves = frames["moves"][np.arange(len(frames)), frames["tried"] - 1]
        return unpack_moves(moves, frames["table"][:, Table._fields.index("row")], self._phase)


@entry
def _begin(stacks: Array, dealers: Array, lost: Array, words: Array, acting: bool, budget: Cost) -> None:
    table = load_table(words)
    shuffle(dealers[0], table, dealers[0].seed)
    is_open = _open(stacks[0].frames[0], dealers[0], lost, table, acting, budget)
    stacks[0].depth = 0 if is_open and not is_hopeless(table) else -1


@entry
def _search(stacks: Array, dealers: Array, lost: Array, last_node: int) -> int:
    stack, dealer = stacks[0], dealers[0]
    while stack.depth >= 0:
        frame = stack.frames[stack.depth]
        if frame.tried == frame.count:
            _remember(lost, frame.key)
            stack.depth -= 1
            continue
        move = frame.moves[frame.tried]
        frame.tried += 1
        rewind(dealer, Mark(frame.mark[0], frame.mark[1], frame.mark[2]))
        table = play_move(dealer, load_table(frame.table), frame.acting != 0, move)
        if table.row == 0:
            return WON
        if (move >> KIND_SHIFT) in (RETREAT, SACRIFICE) and is_hopeless(table):
            continue
        if stack.nodes >= last_node:
            frame.tried -= 1
            return PAUSED
        budget = _left_after(Cost(frame.sacrifices, frame.retreats), move)
        if _open(stack.frames[stack.depth + 1], dealer, lost, table, frame.acting == 0, budget):
            stack.depth += 1
            stack.nodes += 1
    return REFUTED


@inline
def _open(frame: Record, dealer: Record, lost: Array, table: Table, acting: bool, budget: Cost) -> bool:
    """Fills the frame with a state and its moves. False if the state is lost without a search."""
    count = _list_affordable(table, budget, frame.moves) if acting else list_discards(table, frame.moves)
    if count == 0:
        return False
    write_key(frame.key, dealer, table, acting, budget)
    if _is_remembered(lost, frame.key):
        return False
    save_table(frame.table, table)
    frame.mark[0], frame.mark[1], frame.mark[2] = mark_of(dealer)
    frame.acting, frame.tried, frame.count = acting, 0, count
    frame.sacrifices, frame.retreats = budget
    return True


@inline
def _list_affordable(table: Table, budget: Cost, moves: Array) -> int:
    """Every legal action that the budget allows."""
    count = add_captures(table, moves, 0)
    if budget.retreats:
        count = add_retreats(table, moves, count)
    if budget.sacrifices:
        count = add_sacrifices(table, moves, count)
    return count


@inline
def _left_after(budget: Cost, move: int) -> Cost:
    """A discard has no kind, so it costs what a capture does: nothing."""
    sacrifices, retreats = budget
    if (move >> KIND_SHIFT) == SACRIFICE and sacrifices != UNLIMITED:
        sacrifices -= 1
    if (move >> KIND_SHIFT) == RETREAT and retreats != UNLIMITED:
        retreats -= 1
    return Cost(sacrifices, retreats)


@kernel
def write_key(key: Record, dealer: Record, table: Table, acting: bool, budget: Cost) -> None:
    """All that the rest of the game depends on: ten bytes of counts, then up to 54 cards.

    The unseen enemies never change order, so their count identifies them. Two bytes are enough for the stream's
    position, since it moves by less than 2^16 in a game.
    """
    for word in range(_KEY_WORDS):
        key.words[word] = 0
    out, held, to_draw, discarded = key.bytes, popcount(table.hand), popcount(table.draw), popcount(table.discard)
    out[0], out[1], out[2] = 1 + acting, budget.sacrifices, budget.retreats
    out[3], out[4] = dealer.stream & 0xFF, (dealer.stream >> 8) & 0xFF
    out[5], out[6], out[7], out[8], out[9] = held, to_draw, discarded, popcount(table.enemy), popcount(table.buried)
    end = 10
    if dealer.generator == KEYED:
        # Under `keys`, a pile's order follows from its set of cards, the seed and the count of reshuffles.
        end = _write_sorted(out, _write_sorted(out, _write_sorted(out, end, table.hand), table.draw), table.discard)
    else:
        for slot in range(held):
            out[end + slot] = row_card(dealer.hand, slot)
        for place in range(to_draw + discarded):
            out[end + held + place] = dealer.tape[dealer.split - to_draw + place]
        end += held + to_draw + discarded
    words = (*table.queue, table.row)  # inside the `for`, Python 3.15 would make this a list, which cannot compile
    for enemies in words:
        while enemies:
            out[end] = enemies & ONE_CARD
            end, enemies = end + 1, enemies >> CARD_BITS


@inline
def _write_sorted(out: Array, end: int, cards: int) -> int:
    while cards:
        out[end] = lowest_bit(cards)
        end, cards = end + 1, cards & (cards - 1)
    return end


@inline
def _hash_of(key: Record) -> int:
    total = 0
    for word in range(_KEY_WORDS):
        total += mix(key.words[word] + word)
    return total


@inline
def _slot_for(lost: Array, key: Record) -> Record:
    """The hash only picks a slot. Whatever lies there is compared whole, or replaced."""
    return lost[(shift_right(_hash_of(key), 33) * len(lost)) >> 31]


@inline
def _is_remembered(lost: Array, key: Record) -> bool:
    slot, difference = _slot_for(lost, key), 0
    for word in range(_KEY_WORDS):
        difference |= slot.words[word] ^ key.words[word]
    return difference == 0


@inline
def _remember(lost: Array, key: Record) -> None:
    slot = _slot_for(lost, key)
    for word in range(_KEY_WORDS):
        slot.words[word] = key.words[word]
