"""The features of one suit. Its cards are masks of ranks, in which bit 0 is the 2.

A suit's *attack* is the highest value that some cards can capture in it, with the help of jokers.
"""

from typing import NamedTuple

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import highest_bit, inline, kernel, lowest_bit, popcount
from cardcapture.no_peek.kernels.features.fields import (
    LEVELS,
    SURE,
    add_bits,
    add_count,
    even_level,
    jokers_owned,
    up_to,
)
from cardcapture.packed_rules.moves import ACE, FIRST_FACE_RANK, reach, ways
from cardcapture.packed_rules.rules import LOW_ONLY
from cardcapture.packed_rules.table import (
    JOKERS,
    ONE_CARD,
    ONE_SUIT,
    SUIT_SIZE,
    Table,
    after_discard,
    cards_to_draw,
    row_card,
)

_FIRST_ENEMY_RANK = 3
_ENEMY_RANKS = SUIT_SIZE - _FIRST_ENEMY_RANK
_NUMBER_RANKS = (1 << FIRST_FACE_RANK) - 1
_NEVER = 5


class Suit(NamedTuple):
    """One suit's cards, as masks of ranks."""

    start: int  #: the card number of its 2
    held: int
    coming: int  #: in the draw pile
    mine: int  #: in the hand or either of the player's piles
    theirs: int  #: enemies, wherever they are
    in_row: int
    attack: int  #: the highest value that the hand can capture
    best_attack: int  #: the same, for the best hand that the player's cards can make


@inline
def suit_of(table: Table, row: int, start: int) -> Suit:
    owned = table.hand | table.draw | table.discard
    held, mine = _ranks(table.hand, start), _ranks(owned, start)
    attack = reach(table.rules, popcount(table.hand & JOKERS), held)
    best_attack = reach(table.rules, jokers_owned(table), mine)
    theirs = _ranks(row | table.enemy | table.buried, start)
    return Suit(start, held, _ranks(table.draw, start), mine, theirs, _ranks(row, start), attack, best_attack)


@inline
def needed_cards(table: Table, suit: Suit) -> tuple[int, int]:
    """The number cards that a suit with faces left cannot spare: the useful ones, and among them the vital ones.

    Without a useful card, no hand could capture an ace yet. Without a vital one, some face could never be captured.
    """
    useful = vital = 0
    rest = suit.mine & _NUMBER_RANKS if suit.theirs >> FIRST_FACE_RANK else 0
    while rest:
        card = rest & -rest
        rest ^= card
        if reach(table.rules, jokers_owned(table), suit.mine ^ card) < ACE:
            useful |= card
            if _steps_to_faces(table, suit.mine ^ card, suit.theirs) == _NEVER:
                vital |= card
    return useful, vital


@inline
def own_cards(table: Table, suit: Suit) -> int:
    word = add_bits(suit.held, suit.coming, SUIT_SIZE)
    word = add_bits(word, _ranks(table.discard, suit.start), SUIT_SIZE)
    word = add_count(word, popcount(suit.mine), 11)
    return add_count(word, popcount(suit.coming), 7)


@inline
def enemy_cards(table: Table, suit: Suit) -> int:
    word = _enemy_ranks(table.enemy, suit.start)
    word = add_bits(word, _enemy_ranks(table.buried, suit.start), _ENEMY_RANKS)
    for slot in range(ROW_SIZE):
        word = add_bits(word, _enemy_ranks(1 << row_card(table.row, slot), suit.start), _ENEMY_RANKS)
    return add_count(word, popcount(suit.theirs >> FIRST_FACE_RANK), 4)


@inline
def strength(table: Table, suit: Suit) -> int:
    """What the suit can capture: now, before the next reshuffle, at best, and with only two cards."""
    word = add_count(0, suit.attack, ACE)
    word = add_count(word, _attack_before_reshuffle(table, suit), ACE)
    word = add_count(word, suit.best_attack, ACE)
    top = highest_bit(suit.mine)
    pair = top + highest_bit(suit.mine & ~(1 << max(top, 0))) + 4 if popcount(suit.mine) > 1 else 0
    word = add_count(word, pair if pair < ACE and suit.theirs >> FIRST_FACE_RANK else 0, ACE - 1)
    return add_count(word, popcount(_ranks(table.enemy, suit.start) & up_to(suit.attack)), 9)


@inline
def growth(table: Table, suit: Suit, vital: int) -> int:
    """How far the suit is from taking its faces with ease. Without jokers, this is most of the game."""
    returning = 0 if table.enemy else 1 << (table.queue[0] & ONE_CARD)
    within_reach = suit.theirs & up_to(suit.best_attack)
    is_weak = suit.best_attack < ACE and suit.theirs >> FIRST_FACE_RANK != 0
    word = _enemy_ranks(returning, suit.start)
    word = add_count(word, _steps_to_faces(table, suit.mine, suit.theirs), 4)
    word = add_count(word, is_weak * (1 + popcount(within_reach)), 7)
    word = add_count(word, is_weak * (1 + max(suit.best_attack - lowest_bit(suit.theirs) - 2, 0)), 8)
    word = add_count(word, popcount(within_reach & _ranks(table.enemy, suit.start)), 10)
    word = add_count(word, popcount(vital & suit.held), 3)
    word = add_count(word, popcount(vital & suit.coming), 3)
    return add_count(word, popcount(suit.mine & _NUMBER_RANKS & ~vital), 4)


@inline
def targets(table: Table, suit: Suit, is_after_action: bool) -> int:
    """The suit's enemies in the row, and the prospects of taking the strongest that the player's cards can take."""
    if not suit.in_row:
        return 0
    word = 0
    for slot in range(ROW_SIZE):
        card = _ranks(1 << row_card(table.row, slot), suit.start) & suit.in_row
        word = add_bits(word, card & up_to(suit.attack) != 0, 1)
        word = add_bits(word, card & ~up_to(suit.best_attack) != 0, 1)
    takeable = suit.in_row & up_to(suit.best_attack)
    word = add_count(word, popcount(takeable), 3)
    word = add_count(word, popcount(suit.in_row ^ takeable), 3)
    cards_needed = miss_level = attack_with_it = 0
    if takeable:
        weakest, strongest = lowest_bit(takeable) + 2, highest_bit(takeable) + 2
        cards_needed = _fewest_cards(suit.mine, weakest) + HAND_SIZE * min(popcount(suit.held), 3)
        attack_with_it = reach(table.rules, jokers_owned(table), suit.mine | 1 << strongest - 2)
        if strongest > max(weakest, suit.attack):
            miss_level = even_level(_miss_chance(table, suit, strongest, is_after_action))
    word = add_count(word, cards_needed, 4 * HAND_SIZE)
    word = add_count(word, miss_level, LEVELS)
    return add_count(word, attack_with_it, ACE)


@inline
def chase(table: Table, suit: Suit, is_after_action: bool) -> tuple[int, int, int]:
    """The prospects of drawing to the suit's weakest enemy in the row: a word, the outs, and the chance to miss.

    The outs are the cards of the draw pile that would each complete the capture.
    """
    if not suit.in_row:
        return 0, 0, SURE
    weakest = lowest_bit(suit.in_row) + 2
    if suit.attack >= weakest:
        return 0, 0, 0
    needed, miss = _value_needed(table, suit, weakest), _miss_chance(table, suit, weakest, is_after_action)
    enough = suit.coming & ~up_to(needed - 1)
    outs = enough << suit.start
    if reach(table.rules, min(popcount(table.hand & JOKERS) + 1, 2), suit.held) >= weakest:
        outs |= table.draw & JOKERS
    word = add_count(_attack_before_reshuffle(table, suit) >= weakest, popcount(enough), 5)
    word = add_count(word, needed, 11)
    return add_count(word, LEVELS * is_after_action + even_level(miss), 2 * LEVELS), outs, miss


@inline
def _steps_to_faces(table: Table, mine: int, theirs: int) -> int:
    """How many times a suit must grow, by taking every enemy in reach, before its faces are taken. Or `_NEVER`."""
    steps = 0
    while theirs >> FIRST_FACE_RANK:
        taken = theirs & up_to(reach(table.rules, jokers_owned(table), mine))
        if not taken:
            return _NEVER
        mine, theirs, steps = mine | taken, theirs ^ taken, min(steps + 1, _NEVER - 1)
    return steps


@inline
def _attack_before_reshuffle(table: Table, suit: Suit) -> int:
    return reach(table.rules, popcount((table.hand | table.draw) & JOKERS), suit.held | suit.coming)


@inline
def _fewest_cards(ranks: int, target: int) -> int:
    """How many of these cards, with no joker, it takes to reach a value. At most a full hand."""
    count = 0
    while target > 0 and count < HAND_SIZE:
        top = max(highest_bit(ranks), 0)
        ranks, target, count = ranks & ~(1 << top), target - top - 2, count + 1
    return count


@inline
def _value_needed(table: Table, suit: Suit, target: int) -> int:
    """A card of this value or more would bring the hand's attack up to `target`."""
    if suit.held or table.rules & LOW_ONLY:
        return target - suit.attack
    jokers = popcount(table.hand & JOKERS)
    return (target + jokers) // (1 + jokers)


@kernel
def _miss_chance(table: Table, suit: Suit, target: int, is_after_action: bool) -> int:
    """The chance that the next draw leaves the suit's attack short of `target`.

    After an action the discard is still to come, and the player is taken to keep only this suit and jokers.
    A draw that misses has no card that would be enough by itself, so only sets of the lower cards are tried.
    """
    too_low = up_to(_value_needed(table, suit, target) - 1)
    if is_after_action:
        table = after_discard(table, table.hand & ~(ONE_SUIT << suit.start | JOKERS))
    held, coming = _ranks(table.hand, suit.start), _ranks(table.draw, suit.start)
    jokers_held, jokers_coming = popcount(table.hand & JOKERS), popcount(table.draw & JOKERS)
    pile = popcount(table.draw)
    draws, others = cards_to_draw(table), pile - popcount(coming) - jokers_coming
    misses, drawn = 0, coming & too_low
    while True:
        while popcount(drawn) > draws:
            drawn &= drawn - 1
        left = draws - popcount(drawn)
        for jokers in range(min(jokers_coming, left) + 1):
            if reach(table.rules, jokers_held + jokers, held | drawn) < target:
                misses += ways(jokers_coming, jokers) * ways(others, left - jokers)
        if not drawn:
            return SURE * misses // ways(pile, draws)
        drawn = drawn - 1 & coming & too_low


@inline
def _ranks(cards: int, start: int) -> int:
    return cards >> start & ONE_SUIT


@inline
def _enemy_ranks(cards: int, start: int) -> int:
    return _ranks(cards, start) >> _FIRST_ENEMY_RANK
