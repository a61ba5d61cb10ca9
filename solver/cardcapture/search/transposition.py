"""The transposition table, of refuted states. Keys are exact: the hash only chooses a bucket of two entries.

    word 0   pile:7    draw:54
    word 1   cursor:6  owned:54
    word 2   row:24    hand:4 x 7
    word 3   work:6 at bit 57, retreats:6 at 51, sacrifices:5 at 46, ordered:1 at 45, buried:45

The pile and the cursor fix what the masks mean and what is left of the deck, so two states of one game with the same
key are the same, but for the order of the buried cards when `ordered` is 0. Then `buried` is their set; otherwise it
is their list. The budgets are those within which the state has no win. `work` is log2 of the nodes that this took.

Threads share the table. One that reads or writes an entry first swaps word 3 for `_LOCKED`, so no entry is ever seen
half written. Finding it locked counts as a miss.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cardcapture.engine.table import Array
from cardcapture.jit import entry, exchange, highest_bit, inline, kernel, lowest_bit, prefetch, publish, shift_right
from cardcapture.search.layout import new_zeros
from cardcapture.search.state import State

ENTRY_WORDS = 4
BUCKET_WORDS = 2 * ENTRY_WORDS
_ORDERED = 1 << 45
_KEY_BITS = 2 * _ORDERED - 1
_SACRIFICES_AT, _RETREATS_AT, _WORK_AT = 46, 51, 57
_ANY_SACRIFICES = 31  # more than a game has room for
_LOCKED = -1
_FIRST_BUCKETS = 2**12
_MAX_BUCKETS = 2**31
_WORDS_A_CALL = 2**22
#: A list of buried cards fits the key if it is below this.
ORDER_FITS_BELOW = 1 << 42


class TranspositionTable:
    """It starts small, so that it stays in the processor's cache, and doubles up to its limit."""

    def __init__(self, memory: int) -> None:
        limit = max(1, min(memory // (8 * BUCKET_WORDS), _MAX_BUCKETS))
        doublings = max(0, (limit // _FIRST_BUCKETS).bit_length() - 1)
        self.words = new_zeros(((limit >> doublings) * BUCKET_WORDS,), np.int64)
        self._most_words = len(self.words) << doublings

    def make_room(self, entries: int, should_stop: Callable[[], bool]) -> None:
        """Grow until there is room for half of the entries ever stored. No thread may be searching.

        Most hits are on recent entries, so a larger table would cost more in cache misses than it saves in nodes.
        The last step is fourfold, so that the old table fits in what beams leave free. If it is stopped part-way, some
        entries are lost, which costs only time.
        """
        while entries * ENTRY_WORDS > 2 * len(self.words) < 2 * self._most_words:
            old = self.words
            self.words = new_zeros((self._most_words if 4 * len(old) >= self._most_words else 2 * len(old),), np.int64)
            for first in range(0, len(old), _WORDS_A_CALL):
                if should_stop():
                    return
                rehash(old, self.words, first, min(len(old), first + _WORDS_A_CALL))


class Key(NamedTuple):
    draw: int
    owned: int
    table: int
    buried: int
    hashed: int  #: 32 bits, which choose the bucket


@inline
def key_of(acted: State, hand: int, draw: int, pile: int) -> Key:
    """Of the state that a draw makes of `acted`, for any order of the buried cards."""
    slots = 0
    for _ in range(4):
        slots = (slots << 7) | lowest_bit(hand)
        hand &= hand - 1
    owned, table = acted.owned | (acted.cursor << 54), slots | (acted.row << 28)
    return _hashed(draw | (pile << 54), owned, table, _without_starters(acted.enemies))


@inline
def in_buried_order(key: Key, buried: int) -> Key:
    return _hashed(key.draw, key.owned, key.table, buried | _ORDERED)


@inline
def _hashed(draw: int, owned: int, table: int, buried: int) -> Key:
    mixed = draw * 0x2545F4914F6CDD1D + owned * 0x5851F42D4C957F2D
    mixed += table * 0x369DEA0F31A53F85 + buried * 0x61C8864680B583EB
    return Key(draw, owned, table, buried, shift_right((mixed ^ shift_right(mixed, 29)) * 0x4F1BBCDCBFA53E0B, 32))


@inline
def _without_starters(enemies: int) -> int:
    """All the enemies, in 40 bits. With the row and the cursor, this tells which are buried."""
    packed = 0
    for suit in range(4):
        packed |= ((enemies >> (13 * suit + 3)) & 1023) << (10 * suit)
    return packed


@inline
def _bucket(words: int, key: Key) -> int:
    """The first word of the key's bucket. When the table doubles, bucket n's keys go to 2n and 2n + 1."""
    return shift_right(key.hashed * shift_right(words, 3), 32) * BUCKET_WORDS


@inline
def _holds(table: Array, at: int, key: Key, last: int) -> bool:
    differences = (table[at] ^ key.draw) | (table[at + 1] ^ key.owned) | (table[at + 2] ^ key.table)
    return bool((differences | ((last & _KEY_BITS) ^ key.buried)) == 0)


@inline
def expect_probe(table: Array, key: Key) -> None:
    prefetch(table, _bucket(len(table), key))


@inline
def is_refuted(table: Array, key: Key, sacrifices: int, retreats: int, is_shared: bool) -> bool:
    """A state with no win within some budgets has none within smaller ones."""
    at = _bucket(len(table), key)
    at += ENTRY_WORDS * int(not _holds(table, at, key, table[at + 3]))
    last = table[at + 3]
    found = _holds(table, at, key, last)
    if is_shared and found:
        last = exchange(table, at + 3, _LOCKED)
        if last == _LOCKED:
            return False
        found = _holds(table, at, key, last)
        publish(table, at + 3, last)
    covers_sacrifices = ((last >> _SACRIFICES_AT) & 31) >= min(sacrifices, _ANY_SACRIFICES)
    covers_retreats = ((last >> _RETREATS_AT) & 63) >= retreats
    return bool(found & covers_sacrifices & covers_retreats)


@kernel
def record_refutation(table: Array, key: Key, sacrifices: int, retreats: int, nodes: int) -> None:
    """It replaces the same state's entry, or else the one that cost less to prove."""
    at = _bucket(len(table), key)
    other = at + ENTRY_WORDS
    if not _holds(table, at, key, table[at + 3]) and (
        _holds(table, other, key, table[other + 3]) or (table[other + 3] >> _WORK_AT) < (table[at + 3] >> _WORK_AT)
    ):
        at = other
    if exchange(table, at + 3, _LOCKED) == _LOCKED:
        return
    table[at], table[at + 1], table[at + 2] = key.draw, key.owned, key.table
    budgets = (min(sacrifices, _ANY_SACRIFICES) << _SACRIFICES_AT) | (retreats << _RETREATS_AT)
    publish(table, at + 3, key.buried | budgets | ((highest_bit(nodes) + 2) << _WORK_AT))


@entry
def rehash(old: Array, new: Array, first: int, end: int) -> None:
    """Copy the entries in a run of words to a larger table, whose buckets each take from one old bucket."""
    for source in range(first, end, ENTRY_WORDS):
        last = old[source + 3]
        if last:
            at = _bucket(len(new), _hashed(old[source], old[source + 1], old[source + 2], last & _KEY_BITS))
            at += ENTRY_WORDS if new[at + 3] else 0
            for word in range(ENTRY_WORDS):
                new[at + word] = old[source + word]
