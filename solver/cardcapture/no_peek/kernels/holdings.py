"""What a player's cards amount to, suit by suit, and which of them can be spared."""

from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.moves import some_face_is_out_of_reach, suit_start, value_of
from cardcapture.packed_rules.table import FACES, JOKERS, ONE_SUIT, SUIT_SIZE, Table, enemies_of


@kernel
def needed_by_suit(table: Table, start: int) -> int:
    """The cards of which to give up any one gives up the suit that starts at this card number. A lost suit has none."""
    owned, enemies = owned_at(table), enemies_of(table) & (ONE_SUIT << start)
    if some_face_is_out_of_reach(table.rules, owned, enemies):
        return 0
    needed, rest = 0, owned & ((ONE_SUIT << start) | JOKERS) & ~FACES
    while rest:
        card = rest & -rest
        rest ^= card
        if some_face_is_out_of_reach(table.rules, owned ^ card, enemies):
            needed |= card
    return needed


@kernel
def spare_cards(table: Table) -> int:
    """The player's cards that can be given up: no face, and none that a suit needs."""
    cards = owned_at(table) & ~FACES
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        cards &= ~needed_by_suit(table, start)
    return cards


@inline
def is_mostly_faces(table: Table) -> bool:
    return 2 * popcount(owned_at(table) & FACES) > popcount(owned_at(table))


@kernel
def total_of(cards: int) -> int:
    total = 0
    while cards:
        total, cards = total + value_of(lowest_bit(cards)), cards & (cards - 1)
    return total


@inline
def tops_of(cards: int) -> int:
    """The highest of these cards in each suit."""
    tops = 0
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        if cards & (ONE_SUIT << start):
            tops |= 1 << highest_bit(cards & (ONE_SUIT << start))
    return tops


@inline
def best_pair(cards: int) -> int:
    """What the highest two of these cards of one suit add up to."""
    return total_of(tops_of(cards) | tops_of(cards ^ tops_of(cards)))


@kernel
def best_card(cards: int) -> int:
    """A joker if there is one, and otherwise a card of the highest value."""
    best = highest_bit(cards)
    while cards and not JOKERS >> best & 1:
        best = lowest_bit(cards) if value_of(lowest_bit(cards)) > value_of(best) else best
        cards &= cards - 1
    return best


@inline
def suit_of(card: int) -> int:
    return ONE_SUIT << suit_start(card)


@inline
def owned_at(table: Table) -> int:
    return table.hand | table.draw | table.discard
