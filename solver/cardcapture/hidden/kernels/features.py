"""What the network reads: words of bits, four for each suit and five for the table as a whole.

Every suit is described in the same way, so one set of weights reads all four. A count sets one bit of its own field;
the number added to it is where that field starts. The weights are tied to this layout: a change needs new training.
"""

from cardcapture.engine.moves import ACE, FIRST_FACE_RANK, reach, ways
from cardcapture.engine.rules import IN_HAND, LAST_RESORT, LOW_ONLY, NO_RETREAT
from cardcapture.engine.table import (
    FACES,
    JOKERS,
    ONE_CARD,
    ONE_SUIT,
    SUIT_SIZE,
    Array,
    Table,
    awaits_deal,
    row_card,
    row_mask,
)
from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount

SUITS = 4
SUIT_WORDS, TABLE_FEATURE_WORDS = 4, 5
FEATURE_WORDS = SUITS * SUIT_WORDS + TABLE_FEATURE_WORDS
FEATURES = 64 * (SUIT_WORDS + TABLE_FEATURE_WORDS)
_FIRST_ENEMY_RANK = 3
_ENEMY_RANKS = SUIT_SIZE - _FIRST_ENEMY_RANK
#: A chance of 1. Chances are whole numbers here, so that every machine sets the same bits.
_SURE = 2**15


@inline
def group_of(word: int) -> int:
    """The suit that a word describes, or `SUITS` for the whole table."""
    return min(word // SUIT_WORDS, SUITS)


@inline
def first_feature(word: int) -> int:
    return 64 * (word % SUIT_WORDS if word < SUITS * SUIT_WORDS else word - (SUITS - 1) * SUIT_WORDS)


@kernel
def describe(table: Table, acted: bool, words: Array) -> None:
    """Describes the table just after an action, or else just after a discard."""
    hand, draw, discard = table.hand, table.draw, table.discard
    owned, row = hand | draw | discard, row_mask(table.row)
    enemies = row | table.enemy | table.buried
    jokers_held, jokers_owned = popcount(hand & JOKERS), popcount(owned & JOKERS)
    # With no joker left the rule for them is idle, and what is learnt under one serves all three.
    joker_rule = 0 if not jokers_owned else 2 if table.rules & LOW_ONLY else 1 if table.rules & IN_HAND else 0
    retreat_rule = 2 if table.rules & NO_RETREAT else 1 if table.rules & LAST_RESORT else 0
    returning = 0 if table.enemy else 1 << (table.queue[0] & ONE_CARD)
    outs, can_capture = 0, False  # outs are the cards of the draw pile that would each complete a capture
    failure = _SURE  # the chance that the next hand captures nothing

    for suit in range(SUITS):
        start = SUIT_SIZE * suit
        held, coming, mine = hand >> start & ONE_SUIT, draw >> start & ONE_SUIT, owned >> start & ONE_SUIT
        attack, best_attack = reach(table.rules, jokers_held, held), reach(table.rules, jokers_owned, mine)
        own_cards = held | coming << 13 | (discard >> start & ONE_SUIT) << 26 | (table.enemy >> start & ONE_SUIT) << 39
        own_cards |= _one_of(popcount(mine), 12) << 52
        enemy_cards = _enemy_ranks(table.buried, start) << 40 | _enemy_ranks(returning, start) << 50
        enemy_cards |= 1 << popcount((enemies >> start & ONE_SUIT) >> FIRST_FACE_RANK) >> 1 << 60
        prospects = 1 << attack | 1 << 15 + best_attack | _one_of(popcount(coming), 8) << 44
        growth = _growth(mine, enemies >> start & ONE_SUIT, best_attack)

        if row >> start & ONE_SUIT:
            for slot in range(ROW_SIZE):
                rank = row_card(table.row, slot) - start
                if _FIRST_ENEMY_RANK <= rank < SUIT_SIZE:
                    enemy_cards |= 1 << _ENEMY_RANKS * slot + rank - _FIRST_ENEMY_RANK
                    prospects |= (attack >= rank + 2) << 30 + slot | (best_attack < rank + 2) << 34 + slot
            weakest = lowest_bit(row >> start) + 2
            if attack >= weakest:
                can_capture, failure = True, 0
            else:
                needed = weakest - attack
                if not held and not table.rules & LOW_ONLY:
                    needed = (weakest + jokers_held) // (1 + jokers_held)
                enough = coming & -1 << max(needed - 2, 0)
                outs |= enough << start
                if reach(table.rules, min(jokers_held + 1, 2), held) >= weakest:
                    outs |= draw & JOKERS
                before_reshuffle = reach(table.rules, popcount((hand | draw) & JOKERS), held | coming)
                prospects |= _one_of(popcount(enough), 6) << 38 | (before_reshuffle >= weakest) << 52
                prospects |= _one_of(needed - 1, 11) << 53
                # Before a discard only one suit can be waited for. After it, any may come.
                kept = popcount(held) + jokers_held if acted else popcount(hand)
                miss = _miss_chance(table, start, weakest, enough, HAND_SIZE - kept)
                failure = min(failure, miss) if acted else failure * miss // _SURE
                growth |= 1 << 32 + 16 * acted + _share(miss)
        words[SUIT_WORDS * suit] = own_cards
        words[SUIT_WORDS * suit + 1] = enemy_cards
        words[SUIT_WORDS * suit + 2] = prospects
        words[SUIT_WORDS * suit + 3] = growth

    size, pile, faces_held, faces_coming = (
        popcount(hand),
        popcount(draw),
        popcount(hand & FACES),
        popcount(draw & FACES),
    )
    draws = min(HAND_SIZE - size, pile)
    hands = ways(pile, draws)
    misses = 0 if can_capture else ways(pile - popcount(outs), draws)
    # With three faces or more in the hand, there is nothing to sacrifice.
    clogged = 0
    for faces in range(max(3 - faces_held, 0), draws + 1):
        clogged += ways(faces_coming, faces) * ways(pile - faces_coming, draws - faces)

    first = SUITS * SUIT_WORDS
    words[first] = (
        1 << 5 * acted + size
        | 1 << 10 + jokers_held
        | 1 << 13 + popcount(draw & JOKERS)
        | 1 << 16 + popcount(discard & JOKERS)
        | 1 << 19 + joker_rule
        | 1 << 22 + popcount(enemies)
        | (FACES >> row_card(table.row, 0) & 1) << 63
    )
    words[first + 1] = (
        _one_of(pile, 24)
        | _one_of(popcount(discard) + 1 >> 1, 16) << 24
        | 1 << 40 + popcount(enemies & FACES)
        | 1 << 57 + faces_held
        | awaits_deal(table) << 62
        | can_capture << 63
    )
    words[first + 2] = (
        _one_of(popcount(owned & ~FACES), 28)
        | _one_of(faces_coming, 12) << 28
        | _one_of(pile - faces_coming, 16) << 40
        | 1 << 56 + popcount(row & FACES)
    )
    words[first + 3] = (
        1 << 16 * acted + _rarity(misses, hands)
        | (0 if acted else 1 << 32 + _rarity(clogged, hands))
        | 1 << 48 + 3 * joker_rule + jokers_owned
        | _one_of(popcount(table.buried), 7) << 57
    )
    words[first + 4] = (
        1 << 16 * acted + _share(failure)
        | (0 if acted else 1 << 32 + _rarity(failure, _SURE))
        | 1 << 48 + 3 * jokers_owned + retreat_rule
        | 1 << 57 + retreat_rule
    )


@inline
def _growth(mine: int, theirs: int, best_attack: int) -> int:
    """How far a suit is from taking its faces with ease. Without jokers, this is most of the game."""
    if not theirs >> FIRST_FACE_RANK:
        return 0
    top = highest_bit(mine)
    pair = top + highest_bit(mine & ~(1 << max(top, 0))) + 4 if mine & mine - 1 else 0
    bits = 1 << pair if pair < ACE else 0
    if best_attack < ACE:
        bits |= _one_of(popcount(theirs & (1 << best_attack) - 1 >> 1), 7) << 14
        bits |= _one_of(max(best_attack - lowest_bit(theirs) - 2, 0), 8) << 21
    return bits


@inline
def _miss_chance(table: Table, start: int, target: int, enough: int, room: int) -> int:
    """That filling the hand's `room` from the draw pile leaves a suit short of the value `target`.

    `enough` are the ranks of which one would do, so only sets of the others need trying.
    """
    held, coming = table.hand >> start & ONE_SUIT, table.draw >> start & ONE_SUIT
    jokers_held, jokers_coming = popcount(table.hand & JOKERS), popcount(table.draw & JOKERS)
    pile = popcount(table.draw)
    draws, others = min(room, pile), pile - popcount(coming) - jokers_coming
    misses, drawn = 0, coming ^ enough
    while True:
        while popcount(drawn) > draws:
            drawn &= drawn - 1
        left = draws - popcount(drawn)
        for jokers in range(min(jokers_coming, left) + 1):
            if reach(table.rules, jokers_held + jokers, held | drawn) < target:
                misses += ways(jokers_coming, jokers) * ways(others, left - jokers)
        if not drawn:
            return _SURE * misses // ways(pile, draws)
        drawn = drawn - 1 & (coming ^ enough)


@inline
def _share(chance: int) -> int:
    """0 for impossible, 15 for certain, and fourteen even steps between."""
    return 1 + 14 * chance // _SURE if chance else 0


@inline
def _one_of(count: int, width: int) -> int:
    return 1 << min(count, width - 1)


@inline
def _enemy_ranks(cards: int, start: int) -> int:
    return (cards >> start & ONE_SUIT) >> _FIRST_ENEMY_RANK


@inline
def _rarity(cases: int, total: int) -> int:
    """0 for certain, 15 for impossible, and between them two steps for each halving of the chance."""
    if cases == 0 or cases == total:
        return 0 if cases else 15
    return min(1 + highest_bit(total * total // (cases * cases)), 14)
