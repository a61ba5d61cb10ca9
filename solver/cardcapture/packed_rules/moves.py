"""What cards can capture, and the moves worth considering."""

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.game.cards import HIGHEST_STARTER, LOWEST_FACE
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.packed_rules.rules import IN_HAND, LAST_RESORT, LOW_ONLY, NO_RETREAT
from cardcapture.packed_rules.table import (
    CAPTURE,
    CARD_BITS,
    FACES,
    JOKERS,
    KIND_SHIFT,
    ONE_SUIT,
    RETREAT,
    SACRIFICE,
    SLOT_SHIFT,
    SUIT_SIZE,
    Array,
    Table,
    action_parts,
    enemies_of,
    row_card,
    row_mask,
)

#: Fifteen captures of each target, four retreats and 24 sacrifices.
MAX_MOVES = 88
NO_MOVE = -1
ACE = 14
FIRST_FACE_RANK = LOWEST_FACE - 2
_STARTER_RANKS = (1 << (HIGHEST_STARTER - 1)) - 1
_TWOS = sum(1 << (SUIT_SIZE * suit) for suit in range(4))


def _tabulate_reach() -> Array:
    """The table behind `reach`, indexed by whether jokers copy only starters, the jokers, and a suit's cards."""
    values = ((np.arange(ONE_SUIT + 1)[:, None] >> np.arange(SUIT_SIZE)) & 1) * np.arange(2, ACE + 1)

    def best(cards: Array, count: int) -> Array:
        return np.sort(cards)[:, -count:].sum(axis=1)

    table = np.empty((2, 3, ONE_SUIT + 1), np.uint8)
    table[:, 0] = np.minimum(best(values, HAND_SIZE), ACE)
    for low_only, models in enumerate((values, values[:, : HIGHEST_STARTER - 1])):
        model = models.max(axis=1)
        others = np.where(values == model[:, None], 0, values)
        for jokers in (1, 2):
            total = model * (1 + jokers) + best(others, HAND_SIZE - 1 - jokers)
            table[low_only, jokers] = np.clip(total, table[low_only, jokers - 1], ACE)
    return table.ravel()


_REACH = _tabulate_reach()


@inline
def reach(rules: int, jokers: int, ranks: int) -> int:
    """The highest value that any four cards can capture, out of these ranks of one suit and so many jokers."""
    return np.int64(_REACH[np.uint64(((((rules & LOW_ONLY) != 0) * 3 + jokers) << SUIT_SIZE) | ranks)])  # type: ignore[return-value]


@inline
def value_of(card: int) -> int:
    return card % SUIT_SIZE + 2


@inline
def suit_start(card: int) -> int:
    return card - card % SUIT_SIZE


@inline
def ways(cards: int, chosen: int) -> int:
    """The binomial coefficient, for up to four chosen."""
    pairs = (cards * (cards - 1)) >> 1
    triples = pairs * (cards - 2) // 3
    return (1, cards, pairs, triples, (triples * (cards - 3)) >> 2)[chosen]


@inline
def pack_action(kind: int, slot: int, cards: int) -> int:
    return (kind << KIND_SHIFT) | (slot << SLOT_SHIFT) | cards


@kernel
def some_face_is_out_of_reach(rules: int, owned: int, enemies: int) -> bool:
    """The suit bound. Every face must be captured, by cards of its suit and jokers.

    Grant the player any hand of their own cards, and every enemy that such a hand takes, over and over. Real play
    owns no more than that, so a face that is still untaken is never taken.
    """
    jokers = popcount(owned & JOKERS)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        mine, theirs = (owned >> start) & ONE_SUIT, (enemies >> start) & ONE_SUIT
        while theirs >> FIRST_FACE_RANK:
            taken = theirs & (((1 << reach(rules, jokers, mine)) - 1) >> 1)
            if not taken:
                return True
            mine, theirs = mine | taken, theirs ^ taken
    return False


@inline
def is_hopeless(table: Table) -> bool:
    return some_face_is_out_of_reach(table.rules, table.hand | table.draw | table.discard, enemies_of(table))


@inline
def can_capture(table: Table) -> bool:
    row = table.row
    while row:
        if is_in_reach(table, row_card(row, 0)):
            return True
        row >>= CARD_BITS
    return False


@inline
def may_retreat(table: Table) -> bool:
    """Whether the rules allow a retreat now. If so, any card of the hand but a face may pay for it."""
    if table.rules & NO_RETREAT or (FACES >> row_card(table.row, 0)) & 1:
        return False
    return not (table.rules & LAST_RESORT and can_capture(table))


@inline
def is_legal_action(table: Table, action: int) -> bool:
    kind, slot, cards = action_parts(action)
    target = row_card(table.row, slot)
    if not target or cards & ~table.hand:
        return False
    if kind == CAPTURE:
        return not cards & ~((ONE_SUIT << suit_start(target)) | JOKERS) and _captures(table, cards, target)
    if cards & FACES:
        return False
    if kind == RETREAT:
        return popcount(cards) == 1 and slot == 0 and may_retreat(table)
    return kind == SACRIFICE and popcount(cards) == 2


@inline
def list_discards(table: Table, moves: Array) -> int:
    count, cards = 0, table.hand
    while True:
        moves[count] = cards
        count += 1
        if not cards:
            return count
        cards = (cards - 1) & table.hand


@kernel
def list_actions(table: Table, moves: Array) -> int:
    """The actions for a no-peek player to consider: captures, retreats, then sacrifices, with the cheapest cards first.

    Overpaid captures are left out: keeping the spare card, with the choice of discarding it, is never worse.
    """
    count = 0
    for index in range(add_captures(table, moves, 0)):
        if is_least_capture(table, moves[index]):
            moves[count] = moves[index]
            count += 1
    return add_sacrifices(table, moves, add_retreats(table, moves, count))


@inline
def add_captures(table: Table, moves: Array, count: int) -> int:
    """Writes every legal capture after the first `count` moves, and returns the new count. So do the next two."""
    for slot in range(ROW_SIZE):
        target = row_card(table.row, slot)
        if target and is_in_reach(table, target):
            usable = cards = table.hand & ((ONE_SUIT << suit_start(target)) | JOKERS)
            while cards:
                if _captures(table, cards, target):
                    moves[count] = pack_action(CAPTURE, slot, cards)
                    count += 1
                cards = (cards - 1) & usable
    return count


@inline
def add_retreats(table: Table, moves: Array, count: int) -> int:
    spare = (table.hand & ~FACES) if may_retreat(table) else 0
    while spare:
        card = _cheapest(spare)
        moves[count] = pack_action(RETREAT, 0, card)
        count, spare = count + 1, spare ^ card
    return count


@inline
def add_sacrifices(table: Table, moves: Array, count: int) -> int:
    spare, slots = table.hand & ~FACES, popcount(row_mask(table.row))
    while spare:
        first = _cheapest(spare)
        rest = spare = spare ^ first
        while rest:
            second = _cheapest(rest)
            rest ^= second
            for slot in range(slots):
                moves[count] = pack_action(SACRIFICE, slot, first | second)
                count += 1
    return count


@inline
def is_in_reach(table: Table, target: int) -> bool:
    """Whether the hand can capture this enemy."""
    ranks = (table.hand >> suit_start(target)) & ONE_SUIT
    return reach(table.rules, popcount(table.hand & JOKERS), ranks) >= value_of(target)


@inline
def _cheapest(cards: int) -> int:
    """The mask of a card of the lowest value; a joker only if there is nothing else."""
    plain = cards & ~JOKERS
    if plain:
        ranks = plain | (plain >> SUIT_SIZE) | (plain >> (2 * SUIT_SIZE)) | (plain >> (3 * SUIT_SIZE))
        cards = plain & (_TWOS << lowest_bit(ranks))
    return cards & -cards


@inline
def is_least_capture(table: Table, capture: int) -> bool:
    """Whether the capture needs every one of its cards."""
    _, slot, cards = action_parts(capture)
    rest = cards
    while rest:
        if _captures(table, cards ^ (rest & -rest), row_card(table.row, slot)):
            return False
        rest &= rest - 1
    return True


@inline
def _captures(table: Table, cards: int, target: int) -> bool:
    start, jokers = suit_start(target), popcount(cards & JOKERS)
    ranks = (cards >> start) & ONE_SUIT
    models = ((table.hand >> start) & ONE_SUIT) if table.rules & IN_HAND else ranks
    if table.rules & LOW_ONLY:
        models &= _STARTER_RANKS
    if jokers and not models:
        return False
    return reach(table.rules, 0, ranks) + jokers * (highest_bit(models) + 2) >= value_of(target)
