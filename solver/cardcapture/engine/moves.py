"""What cards can capture, and the moves worth considering."""

import numpy as np

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.game.cards import HIGHEST_STARTER, LOWEST_FACE
from cardcapture.hidden.kernels.table import (
    CAPTURE,
    FACES,
    IN_HAND,
    JOKERS,
    KIND_SHIFT,
    LOW_ONLY,
    ONE_SUIT,
    RETREAT,
    SACRIFICE,
    SLOT_SHIFT,
    SUIT_SIZE,
    Array,
    Table,
    enemies_of,
    row_card,
)
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount

#: Six least captures of each target, four retreats and 24 sacrifices.
MAX_MOVES = 52
NO_MOVE = -1
ACE = 14
FIRST_FACE_RANK = LOWEST_FACE - 2
_STARTER_RANKS = (1 << HIGHEST_STARTER - 1) - 1


def _tabulate_reach() -> Array:
    """By whether jokers copy only starters, the number of jokers, and the cards of a suit."""
    values = (np.arange(ONE_SUIT + 1)[:, None] >> np.arange(SUIT_SIZE) & 1) * np.arange(2, ACE + 1)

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
def reach(rule: int, jokers: int, ranks: int) -> int:
    """The highest enemy that the best hand out of these cards of its suit can capture."""
    return np.int64(_REACH[np.uint64(((rule == LOW_ONLY) * 3 + jokers) << SUIT_SIZE | ranks)])  # type: ignore[return-value]


@inline
def value_of(card: int) -> int:
    return card % SUIT_SIZE + 2


@inline
def suit_start(card: int) -> int:
    return card - card % SUIT_SIZE


@inline
def ways(cards: int, chosen: int) -> int:
    """The binomial coefficient, for up to four chosen."""
    pairs = cards * (cards - 1) >> 1
    triples = pairs * (cards - 2) // 3
    return (1, cards, pairs, triples, triples * (cards - 3) >> 2)[chosen]


@inline
def pack_action(kind: int, slot: int, cards: int) -> int:
    return kind << KIND_SHIFT | slot << SLOT_SHIFT | cards


@kernel
def is_hopeless(table: Table) -> bool:
    """Some face stays out of reach even with ideal hands and every smaller enemy of its suit captured."""
    owned, enemies = table.hand | table.draw | table.discard, enemies_of(table)
    jokers = popcount(owned & JOKERS)
    for start in range(0, 4 * SUIT_SIZE, SUIT_SIZE):
        mine, theirs = owned >> start & ONE_SUIT, enemies >> start & ONE_SUIT
        while theirs >> FIRST_FACE_RANK:
            gained = theirs & ((1 << reach(table.joker, jokers, mine)) - 1) >> 1
            if not gained:
                return True
            mine, theirs = mine | gained, theirs ^ gained
    return False


@inline
def list_discards(table: Table, moves: Array) -> int:
    count, cards = 0, table.hand
    while True:
        moves[count] = cards
        count += 1
        if not cards:
            return count
        cards = cards - 1 & table.hand


@kernel
def list_actions(table: Table, moves: Array) -> int:
    """Captures, retreats, then sacrifices; the cheapest cards are given up first.

    Overpaid captures are left out: keeping the spare card, with the choice of discarding it, is never worse.
    """
    count = slots = 0
    while slots < ROW_SIZE and row_card(table.row, slots):
        target = row_card(table.row, slots)
        start = suit_start(target)
        if reach(table.joker, popcount(table.hand & JOKERS), table.hand >> start & ONE_SUIT) >= value_of(target):
            usable = cards = table.hand & (ONE_SUIT << start | JOKERS)
            while cards:
                if _is_least_capture(table, cards, target):
                    moves[count] = pack_action(CAPTURE, slots, cards)
                    count += 1
                cards = cards - 1 & usable
        slots += 1

    spare = table.hand & ~FACES
    rest = 0 if FACES >> row_card(table.row, 0) & 1 else spare
    while rest:
        card = _cheapest(rest)
        moves[count] = RETREAT << KIND_SHIFT | card
        count, rest = count + 1, rest ^ card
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
def _cheapest(cards: int) -> int:
    """The mask of a card of the lowest value; a joker only if there is nothing else."""
    plain = cards & ~JOKERS
    if plain:
        ranks = plain | plain >> SUIT_SIZE | plain >> 2 * SUIT_SIZE | plain >> 3 * SUIT_SIZE
        cards = plain & (1 | 1 << SUIT_SIZE | 1 << 2 * SUIT_SIZE | 1 << 3 * SUIT_SIZE) << lowest_bit(ranks)
    return cards & -cards


@inline
def _is_least_capture(table: Table, cards: int, target: int) -> bool:
    rest = cards
    while rest:
        if _captures(table, cards ^ rest & -rest, target):
            return False
        rest &= rest - 1
    return _captures(table, cards, target)


@inline
def _captures(table: Table, cards: int, target: int) -> bool:
    start, jokers = suit_start(target), popcount(cards & JOKERS)
    ranks = cards >> start & ONE_SUIT
    models = table.hand >> start & ONE_SUIT if table.joker == IN_HAND else ranks
    if table.joker == LOW_ONLY:
        models &= _STARTER_RANKS
    if jokers and not models:
        return False
    return reach(table.joker, 0, ranks) + jokers * (highest_bit(models) + 2) >= value_of(target)
