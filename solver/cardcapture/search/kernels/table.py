"""The table of refuted states. Keys are exact: the hash only chooses a bucket of two entries.

    word 0   pile:7    draw:54
    word 1   cursor:6  discard:54
    word 2   row:24    hand:4 x 7
    word 3   effort:6 at bit 57, retreats:6 at 51, sacrifices:5 at 46, ordered:1 at 45, buried:45

The pile and the cursor fix what the masks mean and what is left of the deck, so two states of one game with the same
key are the same, but for the order of the buried cards when `ordered` is 0. Then `buried` is their set; otherwise it
is their list. The budgets are those within which the state has no win. `effort` is log2 of the nodes that this took.

Threads share the table. One that reads or writes an entry first swaps word 3 for `_LOCKED`, so no entry is ever seen
half written. Finding it locked counts as a miss.
"""

from typing import NamedTuple

from cardcapture.jit import entry, highest_bit, inline, kernel, lowest_bit, shift_right
from cardcapture.jit.memory import exchange, prefetch, publish
from cardcapture.search.kernels.layout import Array
from cardcapture.search.kernels.state import State

ENTRY_WORDS = 4
BUCKET_WORDS = 2 * ENTRY_WORDS
_ORDERED = 1 << 45
_KEY_BITS = 2 * _ORDERED - 1
_SACRIFICES_AT, _RETREATS_AT, _EFFORT_AT = 46, 51, 57
_ANY_SACRIFICES = 31  # more than a game has room for
_LOCKED = -1
#: A list of buried cards fits the key if it is below this.
ORDER_FITS_BELOW = 1 << 42


class Key(NamedTuple):
    draw: int
    discard: int
    table: int
    buried: int


@inline
def key_of(state: State, ordered: bool) -> Key:
    slots, hand = 0, state.hand
    for _ in range(4):
        slots = slots << 7 | lowest_bit(hand)
        hand &= hand - 1
    buried = state.buried | _ORDERED if ordered else _without_starters(state.enemies)
    return Key(state.draw | state.pile << 54, state.discard | state.cursor << 54, slots | state.row << 28, buried)


@inline
def _without_starters(enemies: int) -> int:
    """All the enemies, in 40 bits. With the row and the cursor, this tells which are buried."""
    packed = 0
    for suit in range(4):
        packed |= (enemies >> 13 * suit + 3 & 1023) << 10 * suit
    return packed


@inline
def _bucket(words: int, key: Key) -> int:
    """The first word of the key's bucket. When the table doubles, bucket n's keys go to 2n and 2n + 1."""
    mixed = key.draw * 0x2545F4914F6CDD1D + key.discard * 0x5851F42D4C957F2D
    mixed += key.table * 0x369DEA0F31A53F85 + key.buried * 0x61C8864680B583EB
    mixed = (mixed ^ shift_right(mixed, 29)) * 0x4F1BBCDCBFA53E0B
    return shift_right(shift_right(mixed, 32) * shift_right(words, 3), 32) * BUCKET_WORDS


@inline
def _holds(table: Array, at: int, key: Key, last: int) -> bool:
    differences = table[at] ^ key.draw | table[at + 1] ^ key.discard | table[at + 2] ^ key.table
    return bool(differences | last & _KEY_BITS ^ key.buried == 0)


@inline
def expect_probe(table: Array, key: Key) -> None:
    prefetch(table, _bucket(len(table), key))


@inline
def is_refuted(table: Array, key: Key, sacrifices: int, retreats: int) -> bool:
    """A state with no win within some budgets has none within smaller ones."""
    at = _bucket(len(table), key)
    if not _holds(table, at, key, table[at + 3]):
        at += ENTRY_WORDS
        if not _holds(table, at, key, table[at + 3]):
            return False
    last = exchange(table, at + 3, _LOCKED)
    if last == _LOCKED:
        return False
    found = _holds(table, at, key, last)
    publish(table, at + 3, last)
    covers_sacrifices = last >> _SACRIFICES_AT & 31 >= min(sacrifices, _ANY_SACRIFICES)
    return found and covers_sacrifices and last >> _RETREATS_AT & 63 >= retreats


@kernel
def record_refutation(table: Array, key: Key, sacrifices: int, retreats: int, nodes: int) -> None:
    """It replaces the same state's entry, or else the one that cost less to prove."""
    at = _bucket(len(table), key)
    other = at + ENTRY_WORDS
    if not _holds(table, at, key, table[at + 3]) and (
        _holds(table, other, key, table[other + 3]) or table[other + 3] >> _EFFORT_AT < table[at + 3] >> _EFFORT_AT
    ):
        at = other
    if exchange(table, at + 3, _LOCKED) == _LOCKED:
        return
    table[at], table[at + 1], table[at + 2] = key.draw, key.discard, key.table
    budgets = min(sacrifices, _ANY_SACRIFICES) << _SACRIFICES_AT | retreats << _RETREATS_AT
    publish(table, at + 3, key.buried | budgets | highest_bit(nodes) + 2 << _EFFORT_AT)


@entry
def spread_buckets(table: Array, first: int, end: int) -> None:
    """Part of doubling in place: `table` has its new size, and every old bucket from `end` on has moved already."""
    for old in range((end - 1) * BUCKET_WORDS, first * BUCKET_WORDS - 1, -BUCKET_WORDS):
        pair = (_take_entry(table, old), _take_entry(table, old + ENTRY_WORDS))
        for draw, discard, cards, last in pair:
            if last:
                at = _bucket(len(table), Key(draw, discard, cards, last & _KEY_BITS))
                at += ENTRY_WORDS if table[at + 3] else 0
                table[at], table[at + 1], table[at + 2], table[at + 3] = draw, discard, cards, last


@inline
def _take_entry(table: Array, at: int) -> tuple[int, int, int, int]:
    words = table[at], table[at + 1], table[at + 2], table[at + 3]
    table[at] = table[at + 1] = table[at + 2] = table[at + 3] = 0
    return words
