"""The network's input: the table described in 64-bit words, six for each suit and eight for the table as a whole.

Each bit is one feature. Every suit is described in the same way, so one set of weights reads all four. The weights are
tied to this layout: any change to it needs new training.
"""

from cardcapture.jit import inline, kernel
from cardcapture.no_peek.kernels.features.fields import SURE, up_to
from cardcapture.no_peek.kernels.features.suit import (
    chase,
    enemy_cards,
    growth,
    needed_cards,
    own_cards,
    strength,
    suit_of,
    targets,
)
from cardcapture.no_peek.kernels.features.whole_table import (
    Summary,
    capture_chances,
    dangers,
    enemy_counts,
    hand_and_rules,
    pile_sizes,
    row_kinds,
    spare_cards,
    unseen_enemies,
)
from cardcapture.packed_rules.table import SUIT_SIZE, Array, Table, row_mask

SUITS = 4
SUIT_WORDS, TABLE_FEATURE_WORDS = 6, 8
FEATURE_WORDS = SUITS * SUIT_WORDS + TABLE_FEATURE_WORDS
FEATURES = 64 * (SUIT_WORDS + TABLE_FEATURE_WORDS)


@inline
def group_of(word: int) -> int:
    """The suit that a word describes, or `SUITS` for the whole table."""
    return min(word // SUIT_WORDS, SUITS)


@inline
def first_feature(word: int) -> int:
    """The feature that a word's lowest bit stands for."""
    return 64 * (word % SUIT_WORDS if word < SUITS * SUIT_WORDS else word - (SUITS - 1) * SUIT_WORDS)


@kernel
def describe(table: Table, is_after_action: bool, words: Array) -> None:
    """Fills `words` for the table just after a move, before any card turns up. The move was an action or a discard."""
    row, summary = row_mask(table.row), Summary(0, 0, 0, 0, 0)
    no_capture = SURE  # the chance that the next hand captures nothing
    for number in range(SUITS):
        suit, first = suit_of(table, row, SUIT_SIZE * number), SUIT_WORDS * number
        useful, vital = needed_cards(table, suit)
        prospects, outs, miss = chase(table, suit, is_after_action)
        words[first] = own_cards(table, suit)
        words[first + 1] = enemy_cards(table, suit)
        words[first + 2] = strength(table, suit)
        words[first + 3] = growth(table, suit, vital)
        words[first + 4] = targets(table, suit, is_after_action)
        words[first + 5] = prospects
        # Before a discard the player picks one suit to wait for. After it, any suit may come.
        no_capture = min(no_capture, miss) if is_after_action else no_capture * miss // SURE
        summary = Summary(
            summary.within_attack | up_to(suit.attack) << suit.start,
            summary.within_best_attack | up_to(suit.best_attack) << suit.start,
            summary.useful | useful << suit.start,
            summary.vital | vital << suit.start,
            summary.outs | outs,
        )
    first = SUITS * SUIT_WORDS
    words[first] = hand_and_rules(table, summary, is_after_action)
    words[first + 1] = pile_sizes(table)
    words[first + 2] = spare_cards(table, summary)
    words[first + 3] = enemy_counts(table, row)
    words[first + 4] = row_kinds(table, row, summary)
    words[first + 5] = unseen_enemies(table, summary)
    words[first + 6] = capture_chances(table, row, summary, no_capture, is_after_action)
    words[first + 7] = 0 if is_after_action else dangers(table, summary, no_capture)
