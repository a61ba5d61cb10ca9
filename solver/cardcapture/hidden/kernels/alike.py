"""Merging the player's cards that can no longer differ in effect, which shrinks an endgame many times over.

Enemies only ever leave, so cards that are alike now stay so. There are three sorts: the jokers; cards of suits with no
enemy left, which can only be given up; and the cards of one suit above its highest enemy, each of which captures any
of them alone. Faces are never like other cards, since they cannot be given up.
"""

from cardcapture.engine.table import FACES, JOKERS, ONE_SUIT, SUIT_SIZE, Table, enemies_of, with_own_cards
from cardcapture.jit import highest_bit, inline, kernel, popcount


@kernel
def merged(table: Table) -> Table:
    """The one table that stands for all those that differ from this one only by swapping cards that are alike."""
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
def alike(enemies: int, card: int) -> int:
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
    return group & (FACES if card & FACES else ~FACES) if card & group else card


@inline
def _above(enemies: int, suit: int) -> int:
    return suit & -2 << highest_bit(enemies & suit)


@inline
def _renamed(table: Table, group: int) -> Table:
    """The group's lowest names go to its cards in the hand, the next to the draw pile, and the next to the discards."""
    after_hand = _without_lowest(group, popcount(table.hand & group))
    after_draw = _without_lowest(after_hand, popcount(table.draw & group))
    unused = _without_lowest(after_draw, popcount(table.discard & group))
    hand = table.hand & ~group | group ^ after_hand
    draw = table.draw & ~group | after_hand ^ after_draw
    return with_own_cards(table, hand, draw, table.discard & ~group | after_draw ^ unused)


@inline
def _without_lowest(cards: int, count: int) -> int:
    for _ in range(count):
        cards &= cards - 1
    return cards
