"""The features of the table as a whole. Each function gives one word."""

from typing import NamedTuple

from cardcapture.game import HAND_SIZE, ROW_SIZE
from cardcapture.jit import inline, popcount
from cardcapture.no_peek.kernels.features.fields import LEVELS, SURE, add_count, even_level, jokers_owned, rarity_level
from cardcapture.packed_rules.moves import suit_start, ways
from cardcapture.packed_rules.rules import IN_HAND, LAST_RESORT, LOW_ONLY, NO_RETREAT
from cardcapture.packed_rules.table import FACES, JOKERS, Table, awaits_deal, row_card


class Summary(NamedTuple):
    """What was found for each suit, gathered into masks of cards."""

    within_attack: int  #: cards that the hand could capture
    within_best_attack: int  #: cards that the best hand which the player's cards can make could capture
    useful: int  #: see `suit.needed_cards`
    vital: int
    outs: int  #: cards of the draw pile that would each complete a capture


@inline
def hand_and_rules(table: Table, summary: Summary, is_after_action: bool) -> int:
    jokers, numbers = jokers_owned(table), table.hand & ~FACES
    # With no joker left the rule for them does not matter, and what is learnt under one serves all three.
    joker_rule = 0 if not jokers else 2 if table.rules & LOW_ONLY else 1 if table.rules & IN_HAND else 0
    retreat_rule = 2 if table.rules & NO_RETREAT else 1 if table.rules & LAST_RESORT else 0
    word = add_count(awaits_deal(table), 1 + 5 * is_after_action + popcount(table.hand), 10)
    word = add_count(word, 1 + 5 * is_after_action + popcount(numbers & ~summary.vital), 10)
    word = add_count(word, popcount(numbers & ~summary.useful), 3)
    word = add_count(word, popcount(table.hand & FACES), 4)
    for pile in (table.hand, table.draw, table.discard):
        word = add_count(word, popcount(pile & JOKERS), 2)
    word = add_count(word, joker_rule, 2)
    word = add_count(word, retreat_rule, 2)
    word = add_count(word, 2 * joker_rule + jokers, 6)
    return add_count(word, 1 + 3 * jokers + retreat_rule, 9)


@inline
def pile_sizes(table: Table) -> int:
    word = add_count(0, popcount(table.draw), 23)
    word = add_count(word, popcount(table.draw & FACES), 11)
    word = add_count(word, popcount(table.draw & ~FACES), 15)
    return add_count(word, popcount(table.discard) + 1 >> 1, 15)


@inline
def spare_cards(table: Table, summary: Summary) -> int:
    """The cards that could pay for retreats and sacrifices."""
    numbers = (table.hand | table.draw | table.discard) & ~FACES
    word = add_count(0, popcount(numbers), 27)
    word = add_count(word, popcount(numbers & ~summary.vital), 13)
    word = add_count(word, popcount(numbers & ~summary.vital & table.draw), 9)
    return add_count(word, popcount(numbers & ~summary.useful), 9)


@inline
def enemy_counts(table: Table, row: int) -> int:
    enemies = row | table.enemy | table.buried
    word = add_count(0, popcount(enemies), 40)
    word = add_count(word, popcount(enemies & FACES), 16)
    return add_count(word, popcount(table.buried), 8)


@inline
def row_kinds(table: Table, row: int, summary: Summary) -> int:
    """For each position: whether it holds a face, and whether that card can be taken now, later, or not yet."""
    word = suits = 0
    for slot in range(ROW_SIZE):
        card = row_card(table.row, slot)
        kind = 1 + (summary.within_attack >> card & 1) + (summary.within_best_attack >> card & 1)
        word = add_count(word, kind + 3 * (FACES >> card & 1) if card else 0, 6)
        suits |= (card != 0) << suit_start(card)
    word = add_count(word, popcount(suits), 4)
    word = add_count(word, popcount(row & FACES), 4)
    word = add_count(word, popcount(row & summary.within_attack), 3)
    word = add_count(word, popcount(row & summary.within_best_attack), 4)
    return add_count(word, max(popcount(summary.within_best_attack) - 24, 0) >> 1, 14)


@inline
def unseen_enemies(table: Table, summary: Summary) -> int:
    """What the next enemy is likely to be."""
    unseen = popcount(table.enemy)
    if not unseen:
        return 0
    word = add_count(0, 1 + 15 * popcount(table.enemy & FACES) // unseen, 16)
    word = add_count(word, 1 + 15 * popcount(table.enemy & summary.within_best_attack) // unseen, 16)
    return add_count(word, popcount(table.enemy & summary.within_attack), 9)


@inline
def capture_chances(table: Table, row: int, summary: Summary, no_capture: int, is_after_action: bool) -> int:
    """Two estimates that the next hand captures nothing: from each suit's chances, and from the outs alone."""
    no_out = 0 if row & summary.within_attack else _chance_of_fewer(table, summary.outs, 1)
    word = add_count(0, LEVELS * is_after_action + even_level(no_capture), 2 * LEVELS)
    return add_count(word, LEVELS * is_after_action + rarity_level(no_out), 2 * LEVELS)


@inline
def dangers(table: Table, summary: Summary, no_capture: int) -> int:
    """After a discard: the chances that the hand, once drawn up, cannot capture or cannot pay for a sacrifice."""
    spare = ~FACES & ~summary.vital
    no_pair = _chance_of_fewer(table, table.draw & ~FACES, 2 - popcount(table.hand & ~FACES))
    no_spare_pair = _chance_of_fewer(table, table.draw & spare, 2 - popcount(table.hand & spare))
    word = add_count(0, rarity_level(no_capture), LEVELS)
    word = add_count(word, rarity_level(no_pair), LEVELS)
    word = add_count(word, even_level(no_spare_pair), LEVELS)
    return add_count(word, rarity_level(no_capture * no_spare_pair // SURE), LEVELS)


@inline
def _chance_of_fewer(table: Table, cards: int, wanted: int) -> int:
    """The chance that drawing the hand up brings fewer than `wanted` of these cards of the draw pile."""
    pile, count = popcount(table.draw), popcount(cards)
    draws, cases = min(HAND_SIZE - popcount(table.hand), pile), 0
    for drawn in range(min(wanted, draws + 1)):
        cases += ways(count, drawn) * ways(pile - count, draws - drawn)
    return SURE * cases // ways(pile, draws)
