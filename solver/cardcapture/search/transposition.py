"""The transposition table, of refuted states. Keys are exact: the hash only chooses a bucket of two entries.

    word 0   the player's piles: see `key_after_draw` in `piles`
    word 1   cursor:6  owned:54
    word 2   more of the piles:12  row:24  hand:28
    word 3   effort:6 at bit 57, retreats:6 at 51, sacrifices:5 at 46, ordered:1 at 45, buried:45

The cursor fixes what is left of the deck. So two states of one game with the same key differ only in what the
refutation never looked at: cards deep in the piles (see `piles.ordered`), or the order of the buried cards when
`ordered` is 0. Then `buried` is their set; otherwise it is their list. The state has no win within these sacrifices and
retreats. `effort` is log2 of the nodes that it took to prove that.

If word 0 has the bit `HAS_NOTE`, its next three bits are no part of the key: they are a note for the caller.

Threads share the table. One that reads or writes an entry first swaps word 3 for `_LOCKED`, so no entry is ever seen
half written. Finding it locked counts as a miss.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cardcapture.game import ENEMIES, HAND_SIZE, ROW_SIZE
from cardcapture.game.cards import FACES
from cardcapture.jit import entry, exchange, highest_bit, inline, kernel, lowest_bit, prefetch, publish, shift_right
from cardcapture.packed_rules.packing import new_zeros
from cardcapture.packed_rules.table import CARD_BITS, SUIT_SIZE, Array
from cardcapture.search.layout import PACK_SIZE, SUIT_COUNT
from cardcapture.search.state import State
from cardcapture.search_driver import UNLIMITED

HAS_NOTE, NOTE_AT, LARGEST_NOTE = -(2**63), 60, 7
_BITS_A_SLOT = 7  # a slot of the hand holds a card, or `NO_CARD`
_ROW_AT = _BITS_A_SLOT * HAND_SIZE
#: Where the bits of word 2 begin that are left for the piles.
FREE_BITS_AT = _ROW_AT + CARD_BITS * ROW_SIZE
#: No key has this as its word 0.
NO_ENTRY = 2**63 - 1
ENTRY_WORDS = 4
BUCKET_WORDS = 2 * ENTRY_WORDS
_ORDERED = 1 << 45
_KEY_BITS = 2 * _ORDERED - 1
_SACRIFICES_AT, _RETREATS_AT, _EFFORT_AT = 46, 51, 57
_ANY_SACRIFICES = 31  # more than a game has room for
_LOCKED = -1
FIRST_BUCKETS = 2**12
_MAX_BUCKETS = 2**31
_WORDS_A_CALL = 2**22
#: A list of buried cards fits the key if it is below this.
ORDER_FITS_BELOW = 1 << 42
_ENEMY_RANKS = len(ENEMIES) // SUIT_COUNT  # the highest of each suit

# A field that overflowed would give two states one key, and so a false proof.
assert len(ENEMIES) + len(FACES) < 2**6 <= 2 ** (64 - PACK_SIZE), "the cursor; an opening face lies twice in the deck"
assert FREE_BITS_AT <= 64, "the hand and the row"
assert max(2 ** len(ENEMIES), ORDER_FITS_BELOW) <= _ORDERED, "the buried cards"
assert _ANY_SACRIFICES.bit_length() <= _RETREATS_AT - _SACRIFICES_AT
assert UNLIMITED.bit_length() <= _EFFORT_AT - _RETREATS_AT


class TranspositionTable:
    """It starts small, so that it stays in the processor's cache, and doubles up to its limit."""

    def __init__(self, memory: int) -> None:
        limit = max(1, min(memory // (8 * BUCKET_WORDS), _MAX_BUCKETS))
        # It starts at between one and two times `FIRST_BUCKETS`, so that doubling ends just within the limit.
        doublings = max(0, (limit // FIRST_BUCKETS).bit_length() - 1)
        self.words = new_zeros(((limit >> doublings) * BUCKET_WORDS,), np.int64)
        self._most_words = len(self.words) << doublings

    def is_crowded(self, entries: int) -> bool:
        """Whether it could grow, and has room for less than half of the entries ever stored.

        Most hits are on recent entries, so a larger table would cost more in cache misses than it saves in nodes.
        """
        room = len(self.words) // ENTRY_WORDS
        return len(self.words) < self._most_words and entries > 2 * room

    def make_room(self, entries: int, should_stop: Callable[[], bool]) -> None:
        """Grows while no thread is searching. If it is stopped part-way, some entries are lost.

        The last step is fourfold, so that the old table fits in the memory that is kept for beams.
        """
        while self.is_crowded(entries):
            old = self.words
            self.words = new_zeros((self._most_words if 4 * len(old) >= self._most_words else 2 * len(old),), np.int64)
            for first in range(0, len(old), _WORDS_A_CALL):
                if should_stop():
                    return
                rehash(old, self.words, first, min(len(old), first + _WORDS_A_CALL))


class Key(NamedTuple):
    piles: int
    owned: int
    table: int
    buried: int
    hashed: int  #: 32 bits, which choose the bucket


@inline
def key_of(state: State, hand_word: int, piles_word: int) -> Key:
    """For any order of the buried cards. The two words stand in for the state's own hand and piles."""
    owned, table = state.owned | (state.cursor << PACK_SIZE), hand_word | (state.row << _ROW_AT)
    return _hashed(piles_word, owned, table, _without_starters(state.enemies))


@inline
def sorted_slots(hand: int) -> int:
    slots = 0
    for _ in range(HAND_SIZE):
        slots = (slots << _BITS_A_SLOT) | lowest_bit(hand)
        hand &= hand - 1
    return slots


@inline
def in_buried_order(key: Key, buried: int) -> Key:
    return _hashed(key.piles, key.owned, key.table, buried | _ORDERED)


@inline
def _hashed(piles: int, owned: int, table: int, buried: int) -> Key:
    mixed = piles * 0x2545F4914F6CDD1D + owned * 0x5851F42D4C957F2D
    mixed += table * 0x369DEA0F31A53F85 + buried * 0x61C8864680B583EB
    return Key(piles, owned, table, buried, shift_right((mixed ^ shift_right(mixed, 29)) * 0x4F1BBCDCBFA53E0B, 32))


@inline
def _without_note(piles_word: int) -> int:
    all_if_noted = piles_word >> 63  # `HAS_NOTE` is the sign bit
    return piles_word & ~(all_if_noted & (LARGEST_NOTE << NOTE_AT))


@inline
def _without_starters(enemies: int) -> int:
    """All the enemies, in 40 bits. With the row and the cursor, this tells which are buried."""
    packed = 0
    for suit in range(SUIT_COUNT):
        ranks = (enemies >> (SUIT_SIZE * (suit + 1) - _ENEMY_RANKS)) & ((1 << _ENEMY_RANKS) - 1)
        packed |= ranks << (_ENEMY_RANKS * suit)
    return packed


@inline
def _bucket(words: int, key: Key) -> int:
    """The first word of the key's bucket. When the table doubles, bucket n's keys go to 2n and 2n + 1."""
    return shift_right(key.hashed * shift_right(words, 3), 32) * BUCKET_WORDS


@inline
def _holds(table: Array, at: int, key: Key, last: int) -> bool:
    differences = (_without_note(table[at]) ^ key.piles) | (table[at + 1] ^ key.owned) | (table[at + 2] ^ key.table)
    return bool((differences | ((last & _KEY_BITS) ^ key.buried)) == 0)


@inline
def expect_probe(table: Array, key: Key) -> None:
    prefetch(table, _bucket(len(table), key))


@inline
def find_refutation(table: Array, key: Key, sacrifices: int, retreats: int, is_shared: bool) -> int:
    """Word 0 of the state's entry, or `NO_ENTRY`. An entry for a larger budget also refutes a smaller one."""
    at = _bucket(len(table), key)
    at += ENTRY_WORDS * (not _holds(table, at, key, table[at + 3]))
    piles_word, last = table[at], table[at + 3]
    found = _holds(table, at, key, last)
    if is_shared and found:
        last = exchange(table, at + 3, _LOCKED)
        if last == _LOCKED:
            return NO_ENTRY
        piles_word, found = table[at], _holds(table, at, key, last)
        publish(table, at + 3, last)
    covers_sacrifices = ((last >> _SACRIFICES_AT) & 31) >= min(sacrifices, _ANY_SACRIFICES)
    covers_retreats = ((last >> _RETREATS_AT) & 63) >= retreats
    return piles_word if found & covers_sacrifices & covers_retreats else NO_ENTRY


@kernel
def record_refutation(table: Array, key: Key, piles_word: int, budget: tuple[int, int], nodes: int) -> None:
    """It replaces the same state's entry, or else the one that cost less to prove. `piles_word` may add a note."""
    at = _bucket(len(table), key)
    other = at + ENTRY_WORDS
    if not _holds(table, at, key, table[at + 3]) and (
        _holds(table, other, key, table[other + 3]) or (table[other + 3] >> _EFFORT_AT) < (table[at + 3] >> _EFFORT_AT)
    ):
        at = other
    if exchange(table, at + 3, _LOCKED) == _LOCKED:
        return
    table[at], table[at + 1], table[at + 2] = piles_word, key.owned, key.table
    budgets = (min(budget[0], _ANY_SACRIFICES) << _SACRIFICES_AT) | (budget[1] << _RETREATS_AT)
    publish(table, at + 3, key.buried | budgets | ((highest_bit(nodes) + 2) << _EFFORT_AT))


@entry
def rehash(old: Array, new: Array, first: int, end: int) -> None:
    """Copy the entries in a run of words to a larger table, whose buckets each take from one old bucket."""
    for source in range(first, end, ENTRY_WORDS):
        last = old[source + 3]
        if last:
            key = _hashed(_without_note(old[source]), old[source + 1], old[source + 2], last & _KEY_BITS)
            at = _bucket(len(new), key)
            at += ENTRY_WORDS if new[at + 3] else 0
            for word in range(ENTRY_WORDS):
                new[at + word] = old[source + word]
