"""Building a word of features field by field, and turning chances into counts that a field can hold."""

from cardcapture.jit import highest_bit, inline, popcount
from cardcapture.packed_rules.table import JOKERS, Table

#: A chance of 1. Chances are whole numbers here, so that every machine sets the same bits.
SURE = 2**15
#: How many values `even_level` and `rarity_level` can give.
LEVELS = 16


@inline
def add_bits(word: int, bits: int, width: int) -> int:
    return word << width | bits


@inline
def add_count(word: int, count: int, width: int) -> int:
    """Adds a field with one bit for each count from 1 to `width`. A greater count sets the last, and 0 sets none."""
    return word << width | 1 << min(count, width) >> 1


@inline
def even_level(chance: int) -> int:
    """1 for impossible, 16 for certain, and fourteen even steps between."""
    return 2 + 14 * chance // SURE if chance else 1


@inline
def rarity_level(chance: int) -> int:
    """1 for certain, 16 for impossible, and between them two steps for each halving of the chance."""
    if chance == 0 or chance == SURE:
        return 1 if chance else LEVELS
    return min(31 - highest_bit(chance * chance), LEVELS - 1)


@inline
def jokers_owned(table: Table) -> int:
    return popcount((table.hand | table.draw | table.discard) & JOKERS)


@inline
def up_to(value: int) -> int:
    """The ranks that are worth at most this."""
    return (1 << value) - 1 >> 1
