"""Cards that can no longer differ in effect. Treating them as one shrinks an endgame many times over.

There are three sorts of *alike* cards: the jokers; cards of suits with no enemy left, which can only be given up; and a
suit's *strong* cards that have no enemy between them. Faces are never like other cards, since they cannot be given up.
Swapping alike cards changes no hand's captures, so it forbids no retreat either. Enemies only ever leave, and a suit's
lowest card only ever rises, so cards that are alike now stay so.
"""

from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.moves import suit_start, value_of
from cardcapture.packed_rules.table import (
    ALL_ENEMIES,
    FACES,
    JOKERS,
    ONE_SUIT,
    SUIT_SIZE,
    Table,
    enemies_of,
    with_own_cards,
)


@kernel
def merged(table: Table, with_pairs: bool) -> Table:
    """The canonical form of a table: tables that differ only by swapping alike cards share one."""
    enemies = enemies_of(table)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        strong = _strong(table, enemies, start, with_pairs)
        while strong:
            group = _run_around(strong & -strong, strong, enemies)
            strong ^= group
            if group & (group - 1):
                table = _renamed(table, group)
    idle = idle_suits(enemies)
    return _renamed(_renamed(_renamed(table, idle & FACES), idle & ~FACES), JOKERS)


@inline
def alike(table: Table, enemies: int, card: int, with_pairs: bool) -> int:
    """The mask of every card like this one, which is itself given as a mask."""
    if card & JOKERS:
        return JOKERS
    idle = idle_suits(enemies)
    if card & idle:
        return idle & (FACES if card & FACES else ~FACES)
    strong = _strong(table, enemies, suit_start(lowest_bit(card)), with_pairs)
    return _run_around(card, strong, enemies) if card & strong else card


@inline
def idle_suits(enemies: int) -> int:
    """Every card of each suit that has none of these enemies."""
    idle = 0
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        if not enemies & (ONE_SUIT << start):
            idle |= ONE_SUIT << start
    return idle


@inline
def _strong(table: Table, enemies: int, start: int, with_pairs: bool) -> int:
    """A suit's cards that capture its highest enemy alone or, `with_pairs`, together with any other of its cards.

    Such a card takes the enemies below it alone, and the rest with any help at all. A starter is never counted, since
    under some rules a joker copies it and not its betters.
    """
    suit = ONE_SUIT << start
    if not enemies & suit:
        return 0
    highest = value_of(highest_bit(enemies & suit))
    lowest = value_of(lowest_bit((enemies | table.hand | table.draw | table.discard) & suit))
    least = max(lowest, highest - lowest) if with_pairs else highest
    return suit & ALL_ENEMIES & ~enemies & (-1 << (start + least - 2))


@inline
def _run_around(card: int, strong: int, enemies: int) -> int:
    """The strong cards that no enemy parts from this one, and that are faces if it is."""
    above, below = enemies & -card, enemies & (card - 1)
    between = ((above & -above) - 1) & (-1 << highest_bit(below | 1))
    return strong & between & (FACES if card & FACES else ~FACES)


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
